"""Crossfire as fast as the machine allows, with no tick missed because it is busy.

The server keeps its usual tick, but each is cut short once the client has answered it. A signal does that: it ends the
server's wait for commands.
"""

import os
import signal
import threading
import time
from collections import deque
from pathlib import Path

from agent.games.crossfire.wire.link import RAW
from tests.crossfire.rig import Player

TICK_SECONDS = 0.12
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


class SteppedPlayer(Player):
    """Its commands are held for `delay` ticks, which to it is the same as a round trip of that length.

    Once it has been resumed, each of its steps is one tick, and the game's ticks are its clock.
    """

    def __init__(self, server, delay, **settings):
        self._delay = delay
        self._held = deque()  # commands, each with the tick after which it arrives
        self._ticks = self._clock_set = 0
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

    def _mind_the_clock(self):
        """On a thread, since the keeper is served only while the ticks go on."""
        if self._ticks - self._clock_set > MOST_AHEAD:
            self._clock_set = self._ticks
            threading.Thread(target=self.server.hasten, args=(1,), daemon=True).start()

    def _next_tick(self):
        self._mind_the_clock()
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
