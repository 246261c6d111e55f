"""The commands that the server has yet to acknowledge. It does them in order, so each answer is the oldest one's."""

from collections import deque

from agent.games.crossfire.wire.link import ASIDE, ASIDE_NUMBER, TURN_NUMBER


def _number(line: str) -> int:
    return ASIDE_NUMBER if line.startswith(ASIDE) else TURN_NUMBER


class Pending:
    def __init__(self) -> None:
        self.waited = 0  # ticks, for the oldest
        self._lines: deque[str] = deque()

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

    def add(self, line: str) -> None:
        self._lines.append(line)

    def tick(self) -> None:
        self.waited = self.waited + 1 if self._lines else 0

    def acknowledge(self, number: int) -> list[str]:
        """Gives the lines that the server has dropped, as it does while it asks a question."""
        numbers = list(map(_number, self._lines))
        if number not in numbers:
            return []
        dropped = [self._lines.popleft() for _ in range(numbers.index(number))]
        self._lines.popleft()
        self.waited = 0
        return dropped
