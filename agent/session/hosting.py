"""A game that we host for ourselves, in a process of its own. It ends when its stdin does, so it is never orphaned."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import agent
from agent.core.errors import Problem
from agent.settings import Settings


class HostedGame:
    def __init__(self, settings: Settings) -> None:
        self.paused = False
        self.tick = settings.tick
        words = ["serve", settings.game, "--steered", "--host=127.0.0.1", "--port=0", f"--tick={settings.tick}"]
        words.append("--sync" if settings.sync else "--no-sync")
        if settings.rules:
            words.append(f"--rules={settings.rules}")
        if settings.seed is not None:
            words.append(f"--seed={settings.seed}")
        elif not settings.rules:
            words.append(f"--save={settings.home / f'realm-{settings.name.lower()}.json'}")
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "agent", *words],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env={**os.environ, "PYTHONPATH": str(Path(agent.__file__).parent.parent), "PYTHONUTF8": "1"},
            start_new_session=True,  # Ctrl-C is for us: the game must outlive the hero's last save
        )

    def ready(self) -> tuple[str, int]:
        """Wait until it listens. Gives its URL and its seed."""
        assert self._process.stdout
        line = ""
        for line in self._process.stdout:
            if found := re.search(r"seed (\d+), at (tcp://\S+)", line):
                return found[2], int(found[1])
        raise Problem(line.strip() or "The game ended as soon as it started. Run `questling serve` to see why.")

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def steer(self, paused: bool, tick: float) -> None:
        assert self._process.stdin
        self.paused, self.tick = paused, tick
        with suppress(OSError):
            print("pause" if paused else "resume", f"tick {tick}", sep="\n", file=self._process.stdin, flush=True)

    def stop(self) -> None:
        try:
            self._process.communicate(timeout=1.5)
        except subprocess.TimeoutExpired:
            self._process.kill()
