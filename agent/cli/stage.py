"""Runs bots until it is time to stop: their game if we host it, their sessions, the viewer and the terminal."""

import gc
import math
import threading
import time
import webbrowser
from collections import deque
from collections.abc import Sequence
from contextlib import ExitStack

from agent.cli.app import check_writable, say, stop_on_signals, write_json
from agent.core.errors import Problem
from agent.session.hosting import Hosted
from agent.settings import Settings


def run(heroes: Sequence[Settings]) -> None:
    """The first hero's settings say where they all play, and how it is shown."""
    gc.set_threshold(20_000)  # imports make many objects and no garbage, and the reader collects between its steps
    settings = heroes[0]
    check_writable(settings.json_file)
    stopping = threading.Event()
    with ExitStack() as stack:
        hosted = None
        if not settings.url:
            hosted = Hosted(settings)
            stack.callback(hosted.stop)

        # Imported while the game starts, since both take a while.
        from agent.cli.narrator import Narrator
        from agent.games import BY_NAME, shipped_game
        from agent.session.bot import with_default_models
        from agent.session.live import Session
        from agent.session.recording import start_recording
        from agent.session.viewer import open_viewer

        if hosted and settings.game in BY_NAME:
            shipped_game(settings.game)
        url, seed = hosted.ready() if hosted else (settings.url, settings.seed)
        heroes = [with_default_models(hero).model_copy(update={"url": url, "seed": seed}) for hero in heroes]
        askers = sum(any(":" in spec for spec in hero.model) for hero in heroes)
        sessions = [Session(hero, hosted, share=1 / max(1, askers)) for hero in heroes]
        for session in sessions:
            if settings.record:
                stack.callback(start_recording(session).close)
            stack.callback(session.stop)
        viewer = open_viewer(sessions, settings, stopping.set)
        stack.callback(viewer.stop)
        for session in sessions:
            session.warm()
        stop_on_signals(stopping)
        for session in sessions:
            session.start()
        viewer.start()
        say(f"Playing at {url}" + (f" (our own {settings.game}, seed {seed})." if hosted else "."))
        say(f"Watch at {viewer.url} and stop with Ctrl-C.")
        if settings.browser:
            threading.Thread(target=webbrowser.open, args=(viewer.url,), name="browser", daemon=True).start()

        overheard: deque[object] = deque(maxlen=50)
        narrators = [Narrator(session, overheard, named=len(sessions) > 1) for session in sessions]
        end = time.monotonic() + (math.inf if settings.seconds is None else settings.seconds)
        while time.monotonic() < end and not stopping.wait(0.1):
            for narrator in narrators:
                narrator.narrate()
            if any(session.stopping.is_set() for session in sessions):
                break
            if hosted and not hosted.alive:
                raise Problem("The game that we host has ended. Run `questling serve` to see why.")
        for session in sessions:
            session.stopping.set()
    for narrator in narrators:
        narrator.sum_up()
    if settings.json_file:
        episodes = [session.bot.report() for session in sessions]
        write_json(settings.json_file, {"game": sessions[0].bot.game.name, "episodes": episodes})
