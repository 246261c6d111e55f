"""Tells each page when to poll again, so that no poll holds up a command, and many pages cost no more than three."""

SOONEST = 0.11  # seconds: a new picture is made every 0.1
APART = 0.04
LATEST = 2.0
CLEARANCE = 0.02  # either side of the line that the reader expects


class Turns:
    """It takes no lock, since a turn that is given twice does no harm."""

    def __init__(self) -> None:
        self._last = 0.0

    def wait(self, now: float, next_line: float) -> float:
        self._last = min(max(now + SOONEST, self._last + APART), now + LATEST)
        if abs(self._last - next_line) < CLEARANCE:
            self._last = next_line + CLEARANCE
        return round(self._last - now, 3)
