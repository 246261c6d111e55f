"""A game that we host for ourselves, in a process of its own. It ends when its stdin does, so it is never orphaned."""

import json
import os
import re
import subprocess
import sys
import threading
from collections import deque
from contextlib import suppress
from pathlib import Path

from agent.core.errors import Problem
from agent.core.files import ROOT
from agent.settings import Settings

STOP_WITHIN = 15.0  # seconds, for its last save


class HostedGame:
    def __init__(self, settings: Settings, save: Path | None = None) -> None:
        self.rulebook = ""  # as TOML, if the world has one of its own
        self.paused = False
        self.tick = settings.tick
        self._complaints: deque[str] = deque(maxlen=50)
        self._listener = threading.Thread(target=self._listen, name="hosted game", daemon=True)
        words = ["serve", settings.game, "--steered", "--host=127.0.0.1", "--port=0", f"--tick={settings.tick}"]
        words.append("--sync" if settings.sync else "--no-sync")
        if settings.rules:
            words.append(f"--rules={settings.rules}")
        if settings.seed is not None:
            words.append(f"--seed={settings.seed}")
        if save:
            words.append(f"--save={save}")
        else:
            words += [f"--save={settings.home / f'realm-{settings.name.lower()}.json'}", "--renew"]
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "agent", *words],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            env={**os.environ, "PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8"},
            # Ctrl-C and the closing of the console are for us, since the game must outlive the hero's last save.
            # Each system ignores one of these.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    def ready(self) -> tuple[str, int]:
        """Wait until it listens. Gives its URL and its seed."""
        assert self._process.stdout
        line = ""
        for line in self._process.stdout:
            if line.startswith("Rulebook: "):
                self.rulebook = json.loads(line.removeprefix("Rulebook: "))
            elif found := re.search(r"seed (\d+), at (tcp://\S+)", line):
                self._listener.start()
                return found[2], int(found[1])
        raise Problem(line.strip() or "The game ended as soon as it started. Run `questling serve` to see why.")

    def _listen(self) -> None:
        assert self._process.stdout
        for line in self._process.stdout:
            self._complaints.append(line)

    def complaints(self) -> list[str]:
        """What it has printed since the last time, such as that it cannot save."""
        return [self._complaints.popleft() for _ in range(len(self._complaints))]

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    @property
    def failed(self) -> bool:
        """It has ended without its last save."""
        return bool(self._process.poll())

    def steer(self, paused: bool, tick: float) -> None:
        assert self._process.stdin
        self.paused, self.tick = paused, tick
        with suppress(OSError):
            print("pause" if paused else "resume", f"tick {tick}", sep="\n", file=self._process.stdin, flush=True)

    def stop(self) -> None:
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()
        try:
            self._process.wait(STOP_WITHIN)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
            self._complaints.append("The game that we host would not stop, so its last moments may not be saved.")
        if self._listener.is_alive():
            self._listener.join(STOP_WITHIN)
