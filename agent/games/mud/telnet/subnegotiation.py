"""A telnet subnegotiation (IAC SB ... IAC SE) that never ends would swallow all the text that follows it."""

import asyncio
import re
from collections.abc import Callable

START = b"\xff\xfa"
# Text and whole commands, up to a subnegotiation that has not ended or a command that is cut off.
COMPLETE = re.compile(rb"(?:[^\xff]+|\xff[\xfb-\xfe].|\xff\xfa(?:[^\xff]|\xff\xff)*+\xff\xf0|\xff[^\xfa-\xfe])*+", re.S)
INTERRUPTED = re.compile(rb"\xff\xfa(?:[^\xff]|\xff\xff)*+\xff[^\xf0]", re.S)
PATIENCE = 2.0
MOST_HELD = 65_536


class SubnegotiationGuard:
    """Holds a subnegotiation back until its end has come. If none comes, what followed its start is text."""

    def __init__(self, deliver: Callable[[bytes], None]) -> None:
        self._deliver = deliver
        self._held = b""
        self._first_packet = 0  # how much of it came with its start
        self._timer: asyncio.TimerHandle | None = None

    def feed(self, data: bytes) -> None:
        self._held += data
        self._pass_on()
        while INTERRUPTED.match(self._held) or len(self._held) > MOST_HELD:
            self._drop_start()
            self._pass_on()

    def _pass_on(self) -> None:
        complete = COMPLETE.match(self._held)
        if complete and complete[0]:
            self._stop_waiting()
            self._held = self._held[complete.end() :]
            self._deliver(complete[0])
        if self._held.startswith(START) and not self._timer:
            self._first_packet = len(self._held)
            self._timer = asyncio.get_running_loop().call_later(PATIENCE, self._give_up)

    def _give_up(self) -> None:
        self._drop_start()
        self.feed(b"")

    def _drop_start(self) -> None:
        """A first packet without a line end or another command holds nothing but the broken message."""
        self._stop_waiting()
        broken = self._held[len(START) : self._first_packet]
        holds_more = b"\n" in broken or b"\xff" in broken
        self._held = self._held[len(START) + 1 if holds_more else self._first_packet :]

    def _stop_waiting(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
