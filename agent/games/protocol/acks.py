"""Keeps the hero in step with the server: one action at a time, and each `ack` matched to its own."""

from functools import lru_cache

from agent.games.protocol.commands import words_of

MAX_LINE_BYTES = 1024  # a server skips a longer line
OVERDUE_TICKS = 10


@lru_cache(256)  # it is asked on every tick, and mostly of the same few commands
def is_action(line: str) -> bool:
    """Whether the server will count it in `ack`."""
    words = words_of(line)
    return bool(words) and words[0] != "say" and len(line.encode(errors="replace")) <= MAX_LINE_BYTES


class Acks:
    """Of one connection. Nothing on it is ever taken for lost, since a late action would then be counted twice."""

    def __init__(self) -> None:
        self.acked = 0
        self._earlier = 0  # the ack before that
        self._sent = 0
        self._command = ""  # the action that has yet to be answered
        self._sent_at = 0.0
        self._ticks_waited = 0

    @property
    def settled(self) -> bool:
        return self.acked >= self._sent

    def sent(self, command: str, now: float) -> None:
        # A server may count more than we do. That is believed once two frames agree, and one odd value is not.
        self._sent = max(self._sent, min(self._earlier, self.acked)) + 1
        self._command, self._sent_at, self._ticks_waited = command, now, 0

    def hear(self, ack: int) -> str:
        """The action that this frame answers, if any."""
        self._earlier, self.acked = self.acked, ack
        if not self.settled:
            self._ticks_waited += 1
            return ""
        answered, self._command = self._command, ""
        return answered

    def overdue(self, now: float, seconds: float) -> bool:
        """The world has gone on for so long without our action."""
        return not self.settled and self._ticks_waited > OVERDUE_TICKS and now - self._sent_at > seconds
