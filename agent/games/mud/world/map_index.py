"""Look-ups over the known rooms, kept up as each is written, so that none has to read the whole map."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import TypeVar

from agent.memory.cells import PlaceRecord
from agent.memory.ledger import Ledger

Group = TypeVar("Group")
Member = TypeVar("Member")


class MapIndex:
    """The keys of its dictionaries are sets that keep their order: the latest written comes last."""

    def __init__(self, places: Ledger[PlaceRecord]) -> None:
        self.version = places.version
        self.named: dict[str, dict[str, None]] = defaultdict(dict)
        self.worded: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)  # by name and text
        self.entrances: dict[str, dict[tuple[str, str], None]] = defaultdict(dict)  # each a room and its exit
        self.texts: Counter[str] = Counter()
        self.changed = dict.fromkeys(places)  # since the chart was last drawn
        for key, place in places.items():
            self.add(key, place)

    def add(self, key: str, place: PlaceRecord) -> None:
        self.named[place.name][key] = self.worded[place.name, place.text][key] = self.changed[key] = None
        self.texts[place.text] += 1
        for way, beyond in _walked(place):
            self.entrances[beyond][key, way] = None

    def remove(self, key: str, place: PlaceRecord) -> None:
        self.changed[key] = None
        _discard(self.named, place.name, key)
        _discard(self.worded, (place.name, place.text), key)
        self.texts[place.text] -= 1
        if not self.texts[place.text]:
            del self.texts[place.text]
        for way, beyond in _walked(place):
            _discard(self.entrances, beyond, (key, way))


def _walked(place: PlaceRecord) -> Iterator[tuple[str, str]]:
    return ((way, beyond) for way, beyond in place.exits.items() if beyond)


def _discard(groups: dict[Group, dict[Member, None]], group: Group, member: Member) -> None:
    del groups[group][member]
    if not groups[group]:
        del groups[group]
