"""When health and moves come back. Many servers give them at a fixed beat, by how the hero lies at that moment."""

from collections import deque

JITTER = 3.0  # seconds
SHORTEST, LONGEST = 30.0, 120.0  # of a beat that is worth minding
TRUSTED_FOR = 6  # beats after the last that was seen


class Ticks:
    def __init__(self) -> None:
        self._seen: deque[float] = deque(maxlen=3)
        self.period = 0.0  # until two gaps running have been alike

    @property
    def last(self) -> float:
        return self._seen[-1] if self._seen else float("-inf")

    def note(self, now: float) -> None:
        if now - self.last < JITTER:
            return
        self._seen.append(now)
        if len(self._seen) == self._seen.maxlen:
            first, second, third = self._seen
            is_steady = abs((third - second) - (second - first)) < JITTER
            if is_steady and SHORTEST <= third - second <= LONGEST:
                self.period = (third - first) / 2

    def until_next(self, now: float) -> float:
        """In seconds. Infinite where there is no telling."""
        if not self.period or now - self.last > TRUSTED_FOR * self.period:
            return float("inf")
        return self.period - (now - self.last) % self.period
