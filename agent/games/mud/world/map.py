"""The graph of rooms in cell memory. An exit is known to lead somewhere only once it has been walked that way."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count, islice
from typing import NamedTuple

from agent.games.mud.words import DIRECTIONS, OPPOSITE, bare, directions_in, keyword
from agent.games.mud.world.map_index import MapIndex
from agent.memory.cells import PlaceRecord, Sighting
from agent.memory.ledger import Ledger
from agent.rpg import graph

DARK = "a dark place"
CARDINAL = ("north", "east", "south", "west")
DOOR = re.compile(r"\b(door|gate|grate|hatch)", re.IGNORECASE)
HORIZON = 400  # the nearest rooms, among which the hero looks for whatever it needs
MOST_TWINS = 30  # a maze that defies geometry must not unroll for ever
Offset = tuple[int, ...]


@dataclass(frozen=True)
class Thing:
    name: str  # as the server shows it
    kind: str  # creature, person, item, or thing where the server does not say which
    words: tuple[str, ...] = ()  # keywords that the server gave for it, the likeliest first
    busy: bool = False  # in a fight with somebody else
    line: str = ""  # the whole sentence, where the room lists it by one
    is_friendly: bool = False  # the server marks it as somebody's companion, or as a shopkeeper

    @property
    def noun(self) -> str:
        """Its one name in orders, in prompts and on the page."""
        return noun_of(self.name, self.kind)


def noun_of(name: str, kind: str) -> str:
    return name if kind == "person" else bare(name)


class Exit(NamedTuple):
    room: str
    way: str


@dataclass
class Room:
    """A room as the server showed it."""

    name: str
    text: str = ""
    exits: list[str] | None = None  # None: it listed none, which is not to say that there are none
    things: list[Thing] = field(default_factory=list)
    id: str = ""  # the server's own, if it gives one


@dataclass(frozen=True)
class Underway:
    """A step whose room has not been shown, though it may yet be."""

    way: str
    due: float  # until when it is waited for
    until: float  # and until when a new room is put down to it
    is_over: bool = False  # a room has come, but one that a player could have forged


class RoomMap:
    def __init__(self, places: Ledger[PlaceRecord], fixed_text: bool = False, hidden_doors: bool = False) -> None:
        self.places = places
        self.fixed_text = fixed_text
        self.hidden_doors = hidden_doors
        self._index = MapIndex(places)

    @property
    def index(self) -> MapIndex:
        if self._index.version != self.places.version:  # the memories have been loaded
            self._index = MapIndex(self.places)
        return self._index

    def place(self, key: str) -> PlaceRecord:
        """A blank one before the hero is anywhere."""
        return self.places.get(key, PlaceRecord("", 0))

    def put(self, key: str, place: PlaceRecord) -> None:
        index, places = self.index, self.places
        if key in places:
            index.remove(key, places[key])
        elif len(places) >= places.limit:
            oldest = next(iter(places))
            index.remove(oldest, places[oldest])
            places.drop(oldest)
        places.put(key, place)
        index.add(key, place)
        index.version = places.version

    def key_for(self, room: Room, origin: str, way: str) -> str:
        """Of a room reached from `origin` by `way` (none: by a look, or by surprise)."""
        return room.id or self._recognise(room, origin, way) or self.new_key(room.name)

    def enter(self, room: Room, origin: str, way: str, now: float, key: str = "") -> str:
        """Record a room, and give its key."""
        key = key or self.key_for(room, origin, way)
        known = self.places.get(key, PlaceRecord(room.name, now))
        if room.name == DARK and known.name != DARK and room.exits is None:
            place = replace(known, when=now)
        else:
            things = tuple(Sighting(thing.kind, thing.name) for thing in room.things)
            name = known.name if room.name == DARK else room.name
            place = PlaceRecord(name, now, things, self._exits(room, known, way), room.text or known.text)
        self.put(key, place)
        if way:
            self.link(origin, way, key)
        return key

    def _exits(self, room: Room, known: PlaceRecord, way: str) -> dict[str, str]:
        if room.exits is None:
            began_blind = room.name == DARK and self.fixed_text and not (way or known.exits)
            return dict.fromkeys(CARDINAL if began_blind else _guesses(room, way), "") | dict(known.exits)
        ways = list(room.exits)
        if self.hidden_doors:  # a shut door is not listed, and only the text hints at it
            hinted = directions_in(room.text) if DOOR.search(room.text) else []
            untested = [name for name in hinted if name in known.exits or room.text != known.text]
            ways += [*untested, *(name for name, beyond in known.exits.items() if beyond)]
        return {name: known.exits.get(name, "") for name in ways}

    def forget_exit(self, key: str, way: str) -> None:
        if place := self.places.get(key):
            self.put(key, replace(place, exits={name: to for name, to in place.exits.items() if name != way}))

    def link(self, origin: str, way: str, key: str) -> None:
        if place := self.places.get(origin):
            self.put(origin, replace(place, exits={**place.exits, way: key}))

    def new_key(self, name: str) -> str:
        numbers = count(len(self.index.named.get(name, ())) + 1)
        return next(key for number in numbers if (key := f"{name} {number}") not in self.places)

    def _namesakes(self, room: Room, origin: str) -> list[str]:
        """Where there are very many: those around `origin`, the latest, and the latest with the same text."""
        named = self.index.named.get(room.name, {})
        if len(named) <= HORIZON:
            return list(named)
        around = [origin, *(far for _, _, far in islice(self.spread(origin), HORIZON))]
        groups = named, self.index.worded.get((room.name, room.text), {})
        latest = [key for group in groups for key in islice(reversed(group), HORIZON)]
        return [key for key in dict.fromkeys([*around, *latest]) if key in named]

    def alike(self, room: Room) -> list[str]:
        """The known rooms with its name and text."""
        return [key for key in self._namesakes(room, "") if self._same_text(self.places[key].text, room.text)]

    def _recognise(self, room: Room, origin: str, way: str) -> str:
        """Which known room this is, on a server that gives no ids."""
        places = self.places
        expected = places[origin].exits.get(way, "") if way and origin in places else origin
        named = self._namesakes(room, origin)
        if room.name == DARK:
            expected = expected or self.way_back(origin, way)
            return expected if expected in (places if self.fixed_text else named) else ""
        alike = [key for key in named if self._same_text(places[key].text, room.text)]
        if expected in alike or (expected in named and not alike and not (self.fixed_text and way)):
            return expected
        now_lit = self.fixed_text and expected in places and places[expected].name == DARK
        return self._among_twins(room, alike, origin, way) or (expected if now_lit else "")

    def _same_text(self, known: str, shown: str) -> bool:
        """A line of the listing may have been taken for the end of either."""
        if not self.fixed_text:
            return _opening(known) == _opening(shown)
        return known.startswith(shown) or (bool(known) and shown.startswith(known))

    def _among_twins(self, room: Room, alike: list[str], origin: str, way: str) -> str:
        places = self.places
        if way not in DIRECTIONS:
            others = [key for key in reversed(alike) if key != origin or len(alike) == 1]
            beside = [key for key in others if origin in places and key in places[origin].exits.values()]
            return next(iter(beside or others), "")
        has_no_way_back = room.exits and OPPOSITE[way] not in room.exits
        items = [thing.name for thing in room.things if thing.kind == "item"]
        has_same_items = (
            origin in alike and items and items == [it.name for it in places[origin].things if it.kind == "item"]
        )
        if (
            origin in alike
            and (has_no_way_back or has_same_items)
            and self._same_exits(places[origin], room.exits or [])
        ):
            return origin  # the exit loops
        unique = len(alike) == 1 and origin not in alike
        if unique and self.way_back(origin, way) == alike[0]:  # though its exits may have changed
            return alike[0]
        if room.exits and all(name in DIRECTIONS for name in room.exits):
            alike = [key for key in alike if self._same_exits(places[key], room.exits)]
        if unique and alike and not self._leads_elsewhere(alike[0], OPPOSITE[way], origin):
            return alike[0]
        if leading_back := [key for key in alike if places[key].exits.get(OPPOSITE[way]) == origin]:
            return leading_back[0]
        # Twins are told apart by dead reckoning.
        offsets = self._offsets(origin) if alike else {}
        fitting = [key for key in alike if offsets.get(key) == DIRECTIONS[way]]
        return next(iter(fitting or alike[MOST_TWINS:]), "")

    def _same_exits(self, place: PlaceRecord, listed: list[str]) -> bool:
        return set(listed) <= set(place.exits) if self.hidden_doors else set(listed) == set(place.exits)

    def _leads_elsewhere(self, key: str, back: str, origin: str) -> bool:
        """Whether a room's way back goes to a namesake of `origin`, as along a road of rooms that repeat."""
        beyond = self.places.get(self.places[key].exits.get(back, ""))
        here = self.places.get(origin)
        return bool(beyond and here and beyond.name == here.name and beyond.text != here.text)

    def _offsets(self, origin: str) -> dict[str, Offset]:
        offsets: dict[str, Offset] = {origin: (0, 0, 0)}
        for near, way, far in islice(self.spread(origin, compass=True), HORIZON):
            offsets[far] = tuple(a + b for a, b in zip(offsets[near], DIRECTIONS[way], strict=True))
        return offsets

    def spread(self, origin: str, compass: bool = False) -> Iterator[tuple[str, str, str]]:
        """Outward along walked exits, also against their direction: each room with its neighbour and the way."""

        def neighbours(near: str) -> Iterator[tuple[Exit, str, float]]:
            inward = [(OPPOSITE.get(way, ""), key) for key, way in self.index.entrances.get(near, ())]
            for way, far in (*self.places[near].exits.items(), *inward):
                if far in self.places and (way in DIRECTIONS or not compass):
                    yield Exit(near, way), far, 1

        for route in graph.routes(origin, neighbours) if origin in self.places else ():
            if route.last:
                yield route.last.room, route.last.way, route.end

    def way_back(self, key: str, back: str) -> str:
        """Where an exit is likely to lead: south from a room entered by going north, or "to the inn" from its yard."""
        for origin, way in reversed(self.index.entrances.get(key, {})):
            if OPPOSITE[way] == back if way in OPPOSITE else keyword(self.places[origin].name) in back.lower().split():
                return origin
        return ""

    def onward(self, key: str) -> Iterator[tuple[str, str]]:
        """Each exit with the known room beyond it. A likely way back counts until it proves to be none."""
        for way, beyond in self.places[key].exits.items() if key in self.places else ():
            if (beyond := beyond or self.way_back(key, way)) in self.places:
                yield way, beyond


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
    return ways or list(CARDINAL)
