"""Companions on the real ROM port, each on a session of its own."""

import json
import os
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

from bench.company.pairs import COMPANION, names
from tests.live import rig
from tests.mud.rig import SECRETS
from tests.mud.rom import Player, copy_of_the_game, python

TWO_ROUNDS = 6.0  # seconds


def _profile(folder, speed):
    """The default profile's pace, in the game's time."""
    path = folder / "profile.toml"
    path.write_text(f"[limits]\npace = {1.0 / speed}\nquiet = {0.3 / speed}\n")
    return str(path)


def outings(seeds, speed, story=None):
    """Those of even seeds are clerics."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        game = copy_of_the_game(folder)
        env = os.environ | {"TIME_SCALE": str(speed), "PYTHONPATH": str(game)}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        command = [python(), "-P", Path(__file__).with_name("rom_stage.py")]
        server = stack.enter_context(subprocess.Popen(command, cwd=game, env=env, **pipes))
        stack.callback(server.kill)
        url = f"telnet://127.0.0.1:{int(server.stdout.readline())}"
        shared = {"env": SECRETS, "profile": _profile(folder, speed), "create": True}

        def call(*words):
            print(json.dumps(words), file=server.stdin, flush=True)
            return json.loads(server.stdout.readline())

        companions = []
        for seed in seeds:
            (owner, name), is_healer = names(seed), seed % 2 == 0
            stack.enter_context(rig.playing(url, folder / owner, name=owner, model=["none"], reflexes=False, **shared))
            own = {"owner": [owner], "prompts": COMPANION, "character": "cleric" if is_healer else "warrior"}
            session = stack.enter_context(
                rig.playing(url, folder / name, name=name, model=["autopilot"], **own, **shared)
            )
            call("prepare", owner, name, is_healer)
            Player(session).do(commands=("look", "practice", "spells"))  # the stage works unannounced
            companions.append(session)
        if story:
            story(companions[0].bot.controller)
        return call("play", [(*names(seed), seed) for seed in seeds])
