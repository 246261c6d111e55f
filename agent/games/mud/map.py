"""The graph of rooms in cell memory. An exit is known to lead somewhere only once it has been walked that way."""

import re
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from agent.games.mud.words import DIRECTIONS, OPPOSITE, directions_in, keyword
from agent.memory.cells import Place, Sighting
from agent.memory.ledger import Ledger

DARK = "a dark place"
MOST_TWINS = 200  # a maze that defies geometry must not unroll for ever
Offset = tuple[int, ...]


@dataclass(frozen=True)
class Thing:
    name: str  # as the server shows it
    kind: str  # creature, person, item, or thing where the server does not say which
    words: tuple[str, ...] = ()  # keywords that the server gave for it, the likeliest first
    busy: bool = False  # in a fight


@dataclass
class Room:
    """A room as the server showed it."""

    name: str
    text: str = ""
    exits: list[str] | None = None  # None: it listed none, which is not to say that there are none
    things: list[Thing] = field(default_factory=list)
    id: str = ""  # the server's own, if it gives one


@dataclass(frozen=True)
class Route:
    steps: int
    first: str  # the exit to take from here


class RoomMap:
    def __init__(self, places: Ledger[Place]) -> None:
        self.places = places

    def enter(self, room: Room, origin: str, way: str, now: float) -> str:
        """Record a room, reached from `origin` by `way` (none: by a look, or by surprise), and give its key."""
        key = room.id or self._recognise(room, origin, way) or self._new_key(room.name)
        known = self.places.get(key, Place(room.name, now))
        if room.exits is None:
            exits = dict.fromkeys(_guesses(room, way), "") | dict(known.exits)
        else:
            exits = {name: known.exits.get(name, "") for name in room.exits}
        things = tuple(Sighting(thing.kind, thing.name) for thing in room.things)
        name = known.name if room.name == DARK else room.name
        self.places.put(key, Place(name, now, things, exits, room.text or known.text))
        if way:
            self.link(origin, way, key)
        return key

    def link(self, origin: str, way: str, key: str) -> None:
        if place := self.places.get(origin):
            self.places.put(origin, replace(place, exits={**place.exits, way: key}))

    def _new_key(self, name: str) -> str:
        return next(key for number in range(1, len(self.places) + 2) if (key := f"{name} {number}") not in self.places)

    def _recognise(self, room: Room, origin: str, way: str) -> str:
        """Which known room this is, on a server that gives no ids."""
        places = self.places
        expected = places[origin].exits.get(way, "") if way and origin in places else origin
        named = [key for key, place in places.items() if place.name == room.name]
        if room.name == DARK:
            back = [key for key in named if places[key].exits.get(OPPOSITE.get(way, "")) == origin]
            return expected if expected in named else next(iter(back), "")
        alike = [key for key in named if _opening(places[key].text) == _opening(room.text)]
        if expected in (alike or named):
            return expected
        if way not in DIRECTIONS:
            return next((key for key in reversed(alike) if key != origin or len(alike) == 1), "")
        unique = len(alike) == 1 and origin not in alike
        if room.exits and all(name in DIRECTIONS for name in room.exits):
            alike = [key for key in alike if set(places[key].exits) == set(room.exits)]
        if unique and alike:
            return alike[0]
        # Twins are told apart by dead reckoning.
        offsets = self._offsets(origin) if alike else {}
        fitting = [key for key in alike if offsets.get(key) == DIRECTIONS[way]]
        return next(iter(fitting or alike[MOST_TWINS:]), "")

    def _offsets(self, origin: str) -> dict[str, Offset]:
        offsets: dict[str, Offset] = {origin: (0, 0, 0)}
        for near, way, far in self.spread(origin, compass=True):
            offsets[far] = tuple(a + b for a, b in zip(offsets[near], DIRECTIONS[way], strict=True))
        return offsets

    def spread(self, origin: str, compass: bool = False) -> Iterator[tuple[str, str, str]]:
        """Outward along walked exits, also against their direction: each room with its neighbour and the way."""
        touching: dict[str, list[tuple[str, str]]] = {}
        for key, place in self.places.items():
            for way, beyond in place.exits.items():
                if beyond in self.places and (way in DIRECTIONS or not compass):
                    touching.setdefault(key, []).append((way, beyond))
                    touching.setdefault(beyond, []).append((OPPOSITE.get(way, ""), key))
        queue, seen = deque([origin]), {origin}
        while queue:
            near = queue.popleft()
            for way, far in touching.get(near, ()):
                if far not in seen:
                    seen.add(far)
                    queue.append(far)
                    yield near, way, far

    def ways_back(self) -> dict[tuple[str, str], str]:
        """Where exits are likely to lead: south from a room entered by going north, or "to the inn" from its yard."""
        likely = {}
        for key, place in self.places.items():
            for way, beyond in place.exits.items():
                if way in OPPOSITE:
                    likely[beyond, OPPOSITE[way]] = key
                elif beyond in self.places:
                    named = [back for back in self.places[beyond].exits if keyword(place.name) in back.lower().split()]
                    likely |= {(beyond, back): key for back in named}
        return likely

    def routes(self, origin: str, barred: Callable[[str, str], object]) -> dict[str, Route]:
        """Every room within reach, the nearest first. A likely way back counts until it proves to be none."""
        likely = self.ways_back()
        routes = {origin: Route(0, "")} if origin in self.places else {}
        queue = deque(routes)
        while queue:
            key = queue.popleft()
            for way, beyond in self.places[key].exits.items():
                beyond = beyond or likely.get((key, way), "")
                if beyond in self.places and beyond not in routes and not barred(key, way):
                    routes[beyond] = Route(routes[key].steps + 1, routes[key].first or way)
                    queue.append(beyond)
        return routes


def _opening(text: str) -> str:
    """The first sentence: weather and moods come later."""
    return re.split(r"(?<=[.!?]) ", text, maxsplit=1)[0]


def _guesses(room: Room, way: str) -> list[str]:
    """Ways to try from a room that lists none: straight on, those that its text names, and their opposites."""
    back = [OPPOSITE[way]] if way in OPPOSITE else []
    if room.name == DARK:
        return back
    named = directions_in(room.text)
    ways = [*([way] if back else []), *named, *(OPPOSITE[name] for name in named), *back]
    return ways or ["north", "east", "south", "west"]
