"""Event memory: the recent in full, the older as a short summary, and who helped or cheated the hero."""

from dataclasses import dataclass, replace

from agent.core.relations import Place
from agent.core.skill import Event
from agent.core.text import one_line, spoken
from agent.memory.ledger import Ledger

SERIAL = r"\d+"
SUMMED_UP = {"death": "deaths", "kill": "foes slain", "trade": "trades", "milestone": "milestones"}


@dataclass(frozen=True)
class Happening:
    kind: str
    text: str
    who: str
    when: float


@dataclass(frozen=True)
class Regard:
    helped: int = 0
    cheated: int = 0
    last: str = ""


@dataclass(frozen=True)
class Person:
    """Somebody met."""

    kind: str
    id: int
    at: Place
    when: float
    talks: int = 0
    trades: int = 0
    gifts: int = 0  # from the hero
    offered: int = 0  # the value of all that they have offered, and of all that they have asked for it
    asked: int = 0
    said: str = ""  # their greeting


class Events:
    def __init__(self) -> None:
        self.recent = Ledger(Happening, 30, SERIAL)
        self.speech = Ledger(Happening, 20, SERIAL)  # apart, so that a busy day does not push a conversation out
        self.totals = Ledger(int, 200)
        self.regard = Ledger(Regard, 100)
        self.people = Ledger(Person, 100)

    def add(self, event: Event, now: float) -> None:
        if event.kind == "gain":
            for item, count in event.data.get("items", {}).items():
                self._count(f"got {spoken(item)}", count)
            return
        if event.kind in SUMMED_UP:
            self._count(SUMMED_UP[event.kind], 1)
        if event.kind in ("helped", "cheated"):
            was = self.regard.get(event.who, Regard())
            now_is = (
                replace(was, helped=was.helped + 1) if event.kind == "helped" else replace(was, cheated=was.cheated + 1)
            )
            self.regard.put(event.who, replace(now_is, last=event.text))
        ledger = self.speech if event.kind == "speech" else self.recent
        number = int(next(reversed(list(ledger)), 0)) + 1
        ledger.put(str(number), Happening(event.kind, one_line(event.text, 300), event.who, now))

    def _count(self, name: str, count: int) -> None:
        self.totals.put(name, self.totals.get(name, 0) + count)

    def summary(self) -> str:
        """The whole past in a line."""
        deeds = [f"{name}: {self.totals[name]}" for name in SUMMED_UP.values() if name in self.totals]
        gains = sorted((name for name in self.totals if name.startswith("got ")), key=lambda name: -self.totals[name])
        most = ", ".join(f"{self.totals[name]} {name.removeprefix('got ')}" for name in gains[:3])
        return "; ".join([*deeds, f"most got: {most}"] if most else deeds)

    def grudge(self, who: str) -> str:
        """Why the hero distrusts somebody, or nothing."""
        regard = self.regard.get(who, Regard())
        return regard.last if regard.cheated > regard.helped else ""
