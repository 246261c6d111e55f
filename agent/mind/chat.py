"""Whom the hero answers, and when it has said enough."""

from collections import deque

from agent.core.state import Remark

PATIENCE = 30.0  # seconds after which an answer would come too late
WINDOW = 600.0
MOST_TO_ONE = 8  # answers in a window: two bots that address each other fall silent
MOST_IN_ALL = 24


class Manners:
    def __init__(self) -> None:
        self.partnered = False  # every remark is answered, in order
        self._heard = 0
        self._waiting: dict[str, tuple[Remark, float]] = {}  # the last words of each speaker, and when
        self._answered: deque[tuple[str, float]] = deque()

    def next(self, remarks: tuple[Remark, ...], now: float) -> Remark | None:
        if self.partnered:
            return next((remark for remark in remarks if remark.number > self._heard), None)
        for remark in remarks:
            if remark.number > self._heard:
                self._heard = remark.number
                self._waiting[remark.who] = remark, now
        while self._answered and now - self._answered[0][1] > WINDOW:
            self._answered.popleft()
        for who, (remark, when) in list(self._waiting.items()):
            answers = sum(name == who for name, _ in self._answered)
            if now - when < PATIENCE and answers < MOST_TO_ONE and len(self._answered) < MOST_IN_ALL:
                return remark
            del self._waiting[who]
        return None

    def answered(self, remark: Remark, now: float) -> None:
        if self.partnered:
            self._heard = remark.number
            return
        self._waiting.pop(remark.who, None)
        self._answered.append((remark.who, now))
