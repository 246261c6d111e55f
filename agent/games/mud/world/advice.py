"""The commands that the game has told a newcomer to type here, in the order told."""

from collections import Counter
from collections.abc import Callable

MOST_WAITING = 12
MOST_IN_A_ROOM = 3  # times that a teacher's hint is followed. One in writing is followed once
MOST_IN_ALL = 8
MOST_COUNTED = 2000
IN_CLASS = 20.0  # seconds after a lesson


class Advice:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._waiting: dict[str, bool] = {}  # each with whether a creature spoke it
        self._followed: Counter[tuple[str, str]] = Counter()  # by room and command
        self._in_all: Counter[str] = Counter()
        self._taught_at = float("-inf")

    def note(self, command: str, is_spoken: bool) -> None:
        if len(self._waiting) < MOST_WAITING and len(self._followed) < MOST_COUNTED:
            self._waiting[command] = is_spoken or self._waiting.get(command, False)

    def waiting(self, room: str) -> list[str]:
        return [
            command
            for command, is_spoken in self._waiting.items()
            if self._followed[room, command] < (MOST_IN_A_ROOM if is_spoken else 1)
            and self._in_all[command] < MOST_IN_ALL
        ]

    def follow(self, room: str, command: str) -> None:
        if self._waiting.pop(command, False):
            self._taught_at = self._clock()
        self._followed[room, command] += 1
        self._in_all[command] += 1

    def since_lesson(self) -> float:
        """Seconds since the hero did as a teacher said."""
        return self._clock() - self._taught_at

    @property
    def is_in_class(self) -> bool:
        return self.since_lesson() < IN_CLASS

    def leave_behind(self) -> None:
        self._waiting.clear()
