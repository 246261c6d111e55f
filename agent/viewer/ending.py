"""Lets open pages hear that the run has ended, which they could not otherwise tell from a crash."""

import time
from collections.abc import Callable
from math import inf

SLOWEST_POLL = 1.2  # seconds; a hidden tab asks once a second


class Ending:
    def __init__(self, reason: Callable[[], str] = str) -> None:
        self._reason = reason
        self._ended = False
        self._polled = -inf

    def poll(self) -> str | None:
        """None while the run goes on. Then the game's reason, or nothing if the run was merely stopped."""
        self._polled = time.monotonic()
        return self._reason() if self._ended else None

    def announce(self) -> None:
        """Waits for every page's next poll, if a page is open."""
        self._ended = True
        if time.monotonic() - self._polled < SLOWEST_POLL:
            time.sleep(SLOWEST_POLL)
