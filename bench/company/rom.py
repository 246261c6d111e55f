"""Companions on the real ROM port, each on a session of its own."""

import tempfile
from contextlib import ExitStack
from pathlib import Path

from agent.core.messages import Control, Order
from bench.company.pairs import COMPANION, names
from bench.rom_server import start_rom
from tests.live import rig
from tests.mud.rig import SECRETS
from tests.mud.rom import call

TWO_ROUNDS = 6.0  # seconds


def _profile(folder, speed):
    """The default profile's pace, in the game's time."""
    path = folder / "profile.toml"
    path.write_text(f"[limits]\npace = {1.0 / speed}\nquiet = {0.3 / speed}\n")
    return str(path)


def _has_obeyed(session):
    return any(card["status"] == "done" for card in session.board.state.orders)


def outings(seeds, speed, story=None, mishaps=False):
    """Those of even seeds are clerics."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server, url = start_rom(Path(__file__).with_name("rom_stage.py"), folder, speed, stack)
        shared = {"env": SECRETS, "profile": _profile(folder, speed), "create": True}

        def logging_in(name, **settings):
            return stack.enter_context(rig.playing(url, folder / name, wait=False, name=name, **settings, **shared))

        owners, companions = [], []
        for seed in seeds:
            (owner, name), career = names(seed), "warrior" if seed % 2 else "cleric"
            owners.append(logging_in(owner, model=["none"], reflexes=False))
            companions.append(logging_in(name, model=["autopilot"], owner=[owner], prompts=COMPANION, character=career))
            companions[-1].board.post(Control("manual"))
        rig.until(lambda: all(it.board.state.status in ("playing", "manual") for it in (*owners, *companions)), 180)
        for seed, session in zip(seeds, companions, strict=True):
            call(server, "prepare", *names(seed), seed % 2 == 0)
            session.board.post(Order(commands=("look", "practice", "spells")))  # the stage works unannounced
        rig.until(lambda: all(map(_has_obeyed, companions)))
        for session in companions:
            session.board.post(Control("resume"))
            if story:
                story(session.bot.controller)
        return call(server, "play", [(*names(seed), seed) for seed in seeds], mishaps)
