"""Time is passed in, so that the same code runs on the wall clock and on a virtual one."""

from collections.abc import Callable

Clock = Callable[[], float]  # seconds since the epoch

TICK_SECONDS = 0.45


class VirtualClock:
    def __init__(self, now: float = 1_767_268_800.0) -> None:
        self.now = now

    def __call__(self) -> float:
        return self.now


def duration(seconds: float) -> str:
    """Such as "40 s", "12 min" or "3.5 h"."""
    if seconds < 120:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:.1f} h"
