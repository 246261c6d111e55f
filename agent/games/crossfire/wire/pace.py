"""How many turns may be on their way at once, and how fast they may follow each other."""

from collections import deque

MOST_IN_FLIGHT = 5
SAMPLES = 64
NEAR_SECONDS = 0.05  # a server that can answer so soon is not far, however many ticks that is


class Pace:
    def __init__(self) -> None:
        self._lags: deque[tuple[float, int]] = deque(maxlen=SAMPLES)  # in seconds, and in ticks
        self._credit = 0.0  # as the server counts a player's time to act

    @property
    def window(self) -> int:
        """The quickest answer tells the distance. By the clock, since a server that stalls counts too few ticks."""
        seconds, ticks = min(self._lags, default=(0.0, 0))
        return min(MOST_IN_FLIGHT, 1 + ticks) if seconds > NEAR_SECONDS else 1

    @property
    def has_time(self) -> bool:
        """A step that went sooner would only wait at the server, and be decided on older news."""
        return self._credit >= 0

    def note_answer(self, ticks: int, seconds: float) -> None:
        self._lags.append((seconds, ticks))

    def tick(self, speed: float) -> None:
        """`speed` is in steps a tick."""
        self._credit = min(speed, self._credit + speed)

    def note_step(self) -> None:
        self._credit = max(-1.0, self._credit - 1)
