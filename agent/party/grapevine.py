"""Takes in what the other members have found out."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from agent.core.relations import Place
from agent.memory import Rows
from agent.party.interpreter import Interpreter
from agent.party.notices import Card, Charts, Party
from agent.rpg.capabilities import Parcel
from agent.rpg.hero import Hero


class Grapevine:
    def __init__(self, party: Party, listener: str) -> None:
        self._seats = {name: seat for name, seat in party.seats.items() if name != listener}
        self._cursors: Counter[str] = Counter()

    def news(self, world: str) -> Iterator[tuple[str, Card, object]]:
        for name, seat in self._seats.items():
            if (card := seat.card) and card.world == world:
                for number, finding in seat.findings.since(self._cursors[name]):
                    self._cursors[name] = number
                    yield name, card, finding


class Listener:
    """A member's end of the grapevine, for one world."""

    def __init__(self, party: Party, name: str, hero: Hero) -> None:
        self.world = hero.memory.world
        self.interpreters = {other: Interpreter(hero.sharing) for other in party.seats if other != name}
        self.parcels: list[Parcel] = []  # that the hero has yet to go for
        self._name = name
        self._grapevine = Grapevine(party, name)

    def listen(self, hero: Hero, mates: Mapping[str, Card], now: float) -> list[Rows]:
        """Gives the rows that it has taken in."""
        heard: list[Rows] = []
        for name, _, finding in self._grapevine.news(self.world):
            if isinstance(finding, Rows):
                heard.append(self.interpreters[name].hear_rows(finding))
                hero.memory.adopt(heard[-1])
            elif isinstance(finding, Charts):
                self.interpreters[name].hear_charts(finding.charts)
            elif isinstance(finding, Parcel):
                self._note_parcel(name, finding)
            else:
                hero.sharing.take_in(finding)
        for name, interpreter in self.interpreters.items():
            interpreter.sharing = hero.sharing
            interpreter.retry(mates[name].being.place.area if name in mates else "", now)
            if interpreter.is_busy:
                with hero.memory.hearsay():
                    for rows in interpreter.work():
                        heard.append(rows)
                        hero.memory.adopt(rows)
        return heard

    def _note_parcel(self, giver: str, parcel: Parcel) -> None:
        if parcel.to.lower() == self._name.lower():
            self.parcels.append(replace(parcel, place=self.interpreters[giver].place(parcel.place) or Place()))

    def places(self, mates: Mapping[str, Card]) -> dict[str, Place]:
        """Where they are, of those whose place the hero knows."""
        here = {name: card.being.place for name, card in mates.items() if card.world == self.world}
        return {name: place for name, theirs in here.items() if (place := self.interpreters[name].place(theirs))}
