"""Crossfire as fast as the machine allows, with no tick missed because it is busy.

The server keeps its usual tick, but each is cut short once the client has answered it. A signal does that: it ends the
server's wait for commands.
"""

import os
import signal
import threading
import time
from collections import deque
from contextlib import suppress
from pathlib import Path

from agent.games.crossfire.wire.link import RAW
from tests.crossfire.rig import Player
from tests.crossfire.tap import Score

TICK_SECONDS = 0.12
LONGEST_WAIT = 1  # second. On a busy machine the client may need far longer than a tick
MOST_AHEAD = 8000  # ticks. The server waits for the time that it has gained too, and overflows at 35 minutes


def _status(pid):
    """Its state and its parent."""
    with Path(f"/proc/{pid}/stat").open("rb", buffering=0) as stat:
        state, parent = stat.read(200).rpartition(b")")[2].split()[:2]
    return state.decode(), int(parent)


def _let_it_read(pid):
    """Wait until the server, and the bridge to it, have nothing left to do."""
    bridge = _status(pid)[1]
    while _status(bridge)[0] != "S" or _status(pid)[0] != "S":
        time.sleep(0.0002)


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
        with suppress(OSError):  # the server has stopped
            while True:
                with self._news:
                    self._news.wait_for(lambda ended=ended: self._answered > ended, LONGEST_WAIT)
                _let_it_read(pid)
                ended = self.ticks
                os.kill(pid, signal.SIGHUP)

    def mind_the_clock(self):
        """To be called every few seconds."""
        if self.ticks - self._clock_set > MOST_AHEAD:
            self._clock_set = self.ticks
            self._server.hasten(1)


class SteppedPlayer(Player):
    """Its commands are held for `delay` ticks, which to it is the same as a round trip of that length.

    Once it has been resumed, each of its steps is one tick, and the game's ticks are its clock.
    """

    def __init__(self, server, delay, **settings):
        self._delay = delay
        self._held = deque()  # commands, each with the tick after which it arrives
        self._ticks = 0
        self._began = time.time()
        self._drives = False
        super().__init__(server, **settings)

    def resume(self):
        super().resume()
        self._drives = True

    def step(self, wait=0.05):
        lines = self._next_tick() if self._drives else self._link.receive(wait)
        self.lines += lines
        self._ticks += sum(line.startswith("tick ") for line in lines)
        commands = self.controller.step(lines, self._began + self._ticks * TICK_SECONDS)
        for command in commands:
            if command.startswith(f"{RAW}reply" if self._ticks else RAW):  # no tick comes until the server has it
                self._link.send(command)
            else:
                self._held.append((self._ticks + self._delay, command))
        while self._held and self._held[0][0] <= self._ticks:
            self._link.send(self._held.popleft()[1])

    def _next_tick(self):
        lines = []
        while not any(line.startswith("tick ") for line in lines):
            _let_it_read(self.server.pid)
            os.kill(self.server.pid, signal.SIGHUP)
            while more := self._link.receive(TICK_SECONDS):
                lines += more
                if any(line.startswith("tick ") for line in more):
                    break
            else:
                break  # no tick comes while the server waits for a reply
        return lines
