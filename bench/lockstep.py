"""Crossfire as fast as the machine allows, with no tick missed because it is busy.

The server keeps its usual tick, but each is cut short once the client has answered it. A signal does that: it ends the
server's wait for commands.
"""

import os
import signal
import threading
import time
from contextlib import suppress
from pathlib import Path

from tests.crossfire.tap import Score

TICK_SECONDS = 0.12
MOST_AHEAD = 8000  # ticks. The server waits for the time that it has gained too, and overflows at 35 minutes


def _status(pid):
    """Its state and its parent."""
    state, parent = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[:2]
    return state, int(parent)


class Lockstep(Score):
    def __init__(self, server):
        super().__init__()
        self._server = server
        self._news = threading.Condition()
        self._answered = -1  # the last tick on which a command was on its way
        self._clock_set = 0  # the tick
        threading.Thread(target=self._drive, daemon=True).start()

    def sent(self, line):
        super().sent(line)
        self._note_answer()

    def received(self, line):
        super().received(line)
        if line.startswith("tick "):
            self._note_answer()

    def _note_answer(self):
        if self._in_flight > 0:
            with self._news:
                self._answered = self.ticks
                self._news.notify()

    def _drive(self):
        pid, ended = self._server.pid, -1
        bridge = _status(pid)[1]
        with suppress(OSError):  # the server has stopped
            while True:
                with self._news:
                    self._news.wait_for(lambda ended=ended: self._answered > ended, TICK_SECONDS)
                while _status(bridge)[0] != "S" or _status(pid)[0] != "S":  # the command has yet to be read
                    time.sleep(0.0002)
                ended = self.ticks
                os.kill(pid, signal.SIGHUP)

    def mind_the_clock(self):
        """To be called every few seconds."""
        if self.ticks - self._clock_set > MOST_AHEAD:
            self._clock_set = self.ticks
            self._server.hasten(1)
