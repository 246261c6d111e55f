"""What the hero has written for its operator, and the last deeds, from which code writes a report."""

from dataclasses import dataclass

from agent.memory.events import SERIAL
from agent.memory.ledger import Ledger

MOST_REPORTS = 20
MOST_DEEDS = 15


@dataclass(frozen=True)
class Report:
    number: int
    text: str
    author: str  # model, code or operator
    ending: str  # of the goal, if it ends one: done, impossible or failed
    when: float


class Reports:
    def __init__(self) -> None:
        self.written = Ledger(Report, MOST_REPORTS, SERIAL)
        self.deeds = Ledger(int, MOST_DEEDS)  # how often each has ended so, since the goal was set

    @property
    def latest(self) -> Report | None:
        return next(iter(self.written.latest(1)), None)

    def keep(self, report: Report) -> None:
        self.written.put(str(report.number), report)

    def note_deed(self, words: str) -> None:
        self.deeds.put(words, self.deeds.get(words, 0) + 1)

    def forget_deeds(self) -> None:
        for words in list(self.deeds):
            self.deeds.drop(words)
