"""Crossfire as fast as the machine allows, with no tick missed because it is busy.

The server keeps its usual tick, but each is cut short once the client has answered it. A signal does that: it ends the
server's wait for commands. Maps refill by the time of day, so the server is given one that goes by the ticks.
"""

import os
import signal
import sys
import threading
import time
from collections import deque
from pathlib import Path

from agent.games.crossfire.wire.link import RAW
from agent.servers.crossfire.package import PROGRAM
from tests.crossfire.rig import Player
from tests.crossfire.server import Server

TICK_SECONDS = 0.12
MOST_AHEAD = 8000  # ticks. The server waits for the time that it has gained too, and overflows at 35 minutes
CLOCK_TICKS = 25  # between settings of the time of day
LAUNCHER = """#!/bin/sh
export FAKETIME_TIMESTAMP_FILE=clock FAKETIME_FMT=%s FAKETIME_NO_CACHE=1 FAKETIME_DONT_FAKE_MONOTONIC=1
LD_PRELOAD={library} exec "$0.real" "$@"
"""


class ClockedServer(Server):
    """Its time of day stands still until it is set. libfaketime reads it from a file."""

    def __init__(self, package):
        library = next(Path("/usr/lib").glob("*/faketime/libfaketime.so.1"), None)
        if not library:
            sys.exit("Lockstep needs libfaketime. Run `sudo apt-get install libfaketime`.")
        super().__init__(package)
        program = self.folder / "package" / PROGRAM
        program.rename(program.with_suffix(".real"))
        program.write_text(LAUNCHER.format(library=library))
        program.chmod(0o755)
        self.set_time(time.time())

    def set_time(self, now):
        draft = self.folder / "clock.part"
        draft.write_text(f"{int(now)}\n")
        draft.chmod(0o644)
        draft.replace(self.folder / "clock")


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
        """The keeper comes on a thread, since it is served only while the ticks go on."""
        if isinstance(self.server, ClockedServer) and self._ticks % CLOCK_TICKS == 0:
            self.server.set_time(self._began + self._ticks * TICK_SECONDS)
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
