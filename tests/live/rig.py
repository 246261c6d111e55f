"""Real servers, sessions and processes, on the wall clock."""

import subprocess
import sys
import threading
import time
from concurrent.futures import Future
from contextlib import contextmanager

from agent.servers.server import Stats, serve
from agent.session.live import Session
from agent.settings import Settings

QUESTLING = [sys.executable, "-m", "agent"]


def until(condition, seconds=60):
    end = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < end, "it never came to pass"
        time.sleep(0.01)
    return found


class Served:
    """A world on a loopback port, served by a thread."""

    def __init__(self, world, tick=0.02, port=0, sync=False):
        self.world, self.stats, self._stop, ready = world, Stats(), threading.Event(), Future()
        options = {"stop": self._stop, "on_ready": ready.set_result, "stats": self.stats}
        self._thread = threading.Thread(target=serve, args=(world, "127.0.0.1", port, tick, sync), kwargs=options)
        self._thread.start()
        self.port = ready.result(10)
        self.url = f"tcp://127.0.0.1:{self.port}"

    def close(self):
        self._stop.set()
        self._thread.join()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


@contextmanager
def playing(url, home, wait=True, **settings):
    session = Session(Settings(**{"name": "Ada", "url": url, "home": home, **settings}))
    session.warm()
    session.start()
    try:
        until(lambda: not wait or session.board.state.status == "playing" or session.stopping.is_set())
        yield session
    finally:
        session.stop()


def questling(*words, **options):
    return subprocess.run([*QUESTLING, *map(str, words)], capture_output=True, text=True, timeout=120, **options)


@contextmanager
def started(*words, **options):
    command = [*QUESTLING, *map(str, words)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def read_until(process, words):
    """The first line of its output that holds the words."""
    seen = []
    for line in process.stdout:
        if words in line:
            return line
        seen.append(line)
    raise AssertionError(f"it ended without saying '{words}': {''.join(seen)}")
