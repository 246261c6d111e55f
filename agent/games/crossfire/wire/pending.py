"""The commands that the server has yet to acknowledge. It does them in order, so each answer is the oldest one's."""

from collections import deque

from agent.games.crossfire.wire.link import ASIDE, ASIDE_NUMBER, TURN_NUMBER
from agent.games.crossfire.wire.pace import Pace


def _number(line: str) -> int:
    return ASIDE_NUMBER if line.startswith(ASIDE) else TURN_NUMBER


class Pending:
    def __init__(self) -> None:
        self.waited = 0  # ticks, for the oldest
        self.pace = Pace()
        self._ticks = 0
        self._lines: deque[str] = deque()
        self._sent: deque[tuple[int, float]] = deque()  # the tick and the time of each

    def __len__(self) -> int:
        return len(self._lines)

    @property
    def oldest(self) -> str:
        return self._lines[0] if self._lines else ""

    @property
    def has_turn(self) -> bool:
        return TURN_NUMBER in map(_number, self._lines)

    def has_aside(self, word: str) -> bool:
        return any(line.startswith(ASIDE + word) for line in self._lines)

    def add(self, line: str, now: float) -> None:
        self._lines.append(line)
        self._sent.append((self._ticks, now))

    def tick(self) -> None:
        self._ticks += 1
        self.waited = self.waited + 1 if self._lines else 0

    def acknowledge(self, number: int, now: float) -> int:
        """Gives the number of turns that the server has dropped, as it does while it asks a question."""
        numbers = list(map(_number, self._lines))
        if number not in numbers:
            return 0
        dropped = numbers[: numbers.index(number)]
        for _ in range(len(dropped) + 1):
            self._lines.popleft()
            tick, sent = self._sent.popleft()
        self.pace.note_answer(self._ticks - tick, now - sent)
        self.waited = 0
        return dropped.count(TURN_NUMBER)
