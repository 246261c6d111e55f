"""What the hero has found out about its world: wares and prices, trainers, what was said or written, and quests."""

from dataclasses import dataclass
from enum import StrEnum

from agent.core.relations import Place
from agent.core.text import one_line
from agent.memory.ledger import Ledger

MOST_ENTRIES = 300
MOST_WARES = 1000
LONGEST_TEXT = 600


class Topic(StrEnum):
    TRAINER = "trainer"
    WORDS = "words"  # of a sign, a book or one of the townsfolk
    QUEST = "quest"
    FIGURES = "figures"  # what the server has told of an item or a creature


@dataclass(frozen=True)
class Entry:
    topic: Topic
    subject: str  # who teaches or spoke, or the quest's title
    text: str  # the game's words, and so not to be trusted
    where: str  # as an order names the place
    when: float

    @property
    def key(self) -> str:
        """Words add up. Any other entry takes the place of the last on its subject."""
        if self.topic is Topic.WORDS:
            return f"{self.topic}/{self.where}/{self.subject}/{self.text[:100]}"
        return f"{self.topic}/{self.subject}"


@dataclass(frozen=True)
class Ware:
    name: str  # as an order names it
    price: int  # in the smallest coin
    shop: str  # as an order names it
    place: Place
    when: float
    remark: str = ""  # such as the level that it calls for

    @property
    def key(self) -> str:
        return f"{self.place.area}/{self.name}"


class Journal:
    def __init__(self) -> None:
        self.entries = Ledger(Entry, MOST_ENTRIES)
        self.wares = Ledger(Ware, MOST_WARES)

    def note(self, topic: Topic, subject: str, text: str, where: str, when: float) -> None:
        entry = Entry(topic, subject, one_line(text, LONGEST_TEXT), where, when)
        self.entries.put(entry.key, entry)

    def note_ware(self, ware: Ware) -> None:
        self.wares.put(ware.key, ware)

    def forget_ware(self, area: str, name: str) -> None:
        self.wares.drop(f"{area}/{name}")

    def stock(self, area: str) -> list[Ware]:
        return [ware for ware in self.wares.values() if ware.place.area == area]

    def offers(self, name: str) -> list[Ware]:
        """The cheapest first."""
        return sorted((ware for ware in self.wares.values() if ware.name == name), key=lambda ware: ware.price)
