"""Tells each page when to poll again, so that many pages together cost the game no more than three."""

SOONEST = 0.11  # seconds: a new picture is made every 0.1
APART = 0.04
LATEST = 2.0


class Turns:
    """It takes no lock, since a turn that is given twice does no harm."""

    def __init__(self) -> None:
        self._last = 0.0

    def wait(self, now: float) -> float:
        self._last = min(max(now + SOONEST, self._last + APART), now + LATEST)
        return round(self._last - now, 3)
