"""Takes in what the other members have found out."""

from collections import Counter
from collections.abc import Iterator

from agent.party.notices import Party


class Grapevine:
    def __init__(self, party: Party, listener: str) -> None:
        self._seats = {name: seat for name, seat in party.seats.items() if name != listener}
        self._cursors: Counter[str] = Counter()

    def news(self, world: str) -> Iterator[object]:
        for name, seat in self._seats.items():
            if (card := seat.card) and card.world == world:
                for number, finding in seat.findings.since(self._cursors[name]):
                    self._cursors[name] = number
                    yield finding
