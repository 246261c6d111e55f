"""Runs a bot on its real threads, for the tests of games that we do not host."""

import time
from contextlib import contextmanager

from agent.session.live import Session
from agent.settings import Settings

GEMINI = "gemini:gemini-3.5-flash-lite"


@contextmanager
def playing(home, **settings):
    session = Session(Settings(home=home, **settings))
    session.start()
    try:
        yield session
    finally:
        session.stop()


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result
