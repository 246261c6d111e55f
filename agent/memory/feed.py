"""The end of the feed, kept so that the page can show it after a restart. No prompt reads it."""

from dataclasses import dataclass
from typing import Any

from agent.core.skill import Event
from agent.memory.events import SERIAL
from agent.memory.ledger import Ledger

MOST_LINES = 150
LONGEST_TEXT = 2000
SHOWN_DATA = ("items", "command", "number", "author")


@dataclass(frozen=True)
class FeedLine:
    kind: str
    text: str
    who: str
    at: float  # Unix time
    data: dict[str, Any]


class KeptFeed:
    def __init__(self) -> None:
        self.lines = Ledger(FeedLine, MOST_LINES, SERIAL)

    def add(self, event: Event, now: float) -> None:
        data = {name: event.data[name] for name in SHOWN_DATA if name in event.data}
        number = int(next(reversed(list(self.lines)), 0)) + 1
        self.lines.put(str(number), FeedLine(event.kind, event.text[:LONGEST_TEXT], event.who, now, data))
