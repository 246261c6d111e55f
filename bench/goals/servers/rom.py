"""A fresh copy of the ROM port, with its town and its school, staged for a goal."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from agent.core.errors import Problem
from bench.goals.servers.account import Account, Deed, Thing
from tests.mud.rom import call, copy_of_the_game, python

PULSES_A_SECOND = 4  # at any speed: a faster game does more in each
COINS = {"gold": 100, "silver": 1}
# In the game's time. A fast game on a busy machine answers more slowly than the usual profile allows for.
PROFILE = 'base = "rom"\n[limits]\nquiet = 0.5\npatience = 12\n'


class RomStage:
    def __init__(self, process, profile, speed):
        self._speed = speed
        self._process, self.pid = process, process.pid
        port = int(process.stdout.readline())
        if unknown := call(process, "unknown_numbers"):
            raise Problem(f"The town and the school have no {' and no '.join(unknown)}. Mend the goal.")
        self.settings = {"url": f"telnet://127.0.0.1:{port}", "profile": str(profile)}
        self.account = Account(COINS)

    def call(self, *words):
        return call(self._process, *words)

    def overhear(self, lines):
        """The scribe sees more than the wire shows."""

    def update(self):
        if not (told := self.call("account")):
            return
        account = self.account
        account.place, account.figures, account.prices = told["place"], told["figures"], told["prices"]
        account.seconds = told["pulses"] * self._speed / PULSES_A_SECOND
        account.things = [Thing(*thing) for thing in told["things"]]
        account.deeds = [Deed(*deed) for deed in told["deeds"]]


@contextmanager
def staged(goal, speed, scratch):
    game = copy_of_the_game(scratch)
    (profile := scratch / "profile.toml").write_text(PROFILE)
    command = [python(), "-P", Path(__file__).with_name("rom_scribe.py"), goal.model_dump_json()]
    env = os.environ | {"TIME_SCALE": str(speed), "PYTHONPATH": str(game)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        (scratch / "server.log").open("w") as log,
        subprocess.Popen(command, cwd=game, env=env, stderr=log, **pipes) as process,
    ):
        try:
            yield RomStage(process, profile, speed)
        finally:
            process.kill()
