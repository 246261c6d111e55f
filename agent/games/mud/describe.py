"""The scene in words for a model, and as a map for the page."""

from collections import Counter, deque
from itertools import islice
from typing import Any

from agent.core.game import Observation
from agent.core.text import one_line
from agent.games.mud.aims import MOST_EXITS
from agent.games.mud.state import MudState
from agent.games.mud.words import DIRECTIONS, directions_in, quoted, steps

MOST_TEXT = 700
MOST_KNOWN = 6
MAPPED = 120  # rooms drawn around the hero
LOG_LINES = 80
AROUND = sorted(((x, y) for x in range(-3, 4) for y in range(-3, 4)), key=lambda at: (at[0] ** 2 + at[1] ** 2, -at[0]))
Spot = tuple[int, int]


def observe(state: MudState) -> Observation:
    room, stats, rumours = state.room, state.stats, state.memory.cells.rumours.latest(2)
    half = MOST_TEXT // 2  # a room's text sets the scene first and gives its hints last
    text = room.text if len(room.text) <= MOST_TEXT else f"{room.text[:half]} ... {room.text[-half:]}"
    notes = [
        f"You are in {room.name}" + (f": {quoted(text)}" if text else "."),
        "It lists no exits, so those on the menu are guesses." * (room.exits is None),
        f"Its exits, each a command: {', '.join(state.exits()[:20])}." * (len(state.exits()) > MOST_EXITS),
        f"You are fighting {state.foe}." * bool(state.foe),
        f"You use {', '.join(state.worn)}." * bool(state.worn),
        f"You are level {stats.get('level')}." * ("level" in stats),
        f"Rooms known: {len(state.places)}.",
    ]
    counted = Counter(
        thing.name + " (a player)" * (thing.kind == "person") + " (it has attacked you)" * state.hostile(thing.name)
        for thing in room.things
    )
    gauges = [name for name in ("health", "mana", "moves") if name in stats and f"max_{name}" in stats]
    return Observation(
        inventory=dict(state.pack()),
        vitals={name: (stats[name], stats[f"max_{name}"]) for name in gauges},
        situation=" ".join(note for note in notes if note),
        sees=tuple(name + f" x{count}" * (count > 1) for name, count in islice(counted.items(), 12)),
        knows=(*state.learned, *_known(state), *(f"{told.who}: {told.text}" for told in rumours)),
    )


def _known(state: MudState) -> list[str]:
    """The nearest rooms, each name once."""
    lines: dict[str, str] = {}
    for key, route in islice(state.routes().items(), 1, 30):
        place = state.places[key]
        things = ", ".join(list(dict.fromkeys(thing.name for thing in place.things))[:2])
        lines.setdefault(place.name, f"{place.name}, {steps(route.steps)}" + f" ({things})" * bool(things))
    return list(lines.values())[:MOST_KNOWN]


class Chart:
    """The page's picture. The hero's room keeps its spot, so that the map does not jump."""

    def __init__(self, state: MudState) -> None:
        self.state = state
        self._log: deque[tuple[str, dict[str, str]]] = deque(maxlen=LOG_LINES)
        self._logged = 0
        self._spots: dict[str, Spot] = {}
        self._drawn: tuple[object, dict[str, Any]] = None, {}

    def log(self, kind: str, text: str) -> None:
        if text := one_line(text, 1200):
            self._logged += 1
            self._log.append((str(self._logged), {"kind": kind, "text": text}))

    def view(self) -> dict[str, Any]:
        state = self.state
        if self._drawn[0] != (moment := (state.places.version, state.here)):
            self._drawn = moment, self._rooms()
        return {"kind": "rooms", "here": state.here, "foe": state.foe, "rooms": self._drawn[1], "log": dict(self._log)}

    def _rooms(self) -> dict[str, Any]:
        places = self.state.places
        self._spots = self._laid_out() if self.state.here in places else {}
        return {
            key: {
                "name": places[key].name,
                "at": list(spot),
                "exits": dict(places[key].exits),
                "holds": sorted({thing.kind for thing in places[key].things}),
            }
            for key, spot in self._spots.items()
        }

    def _laid_out(self) -> dict[str, Spot]:
        """Few MUDs are flat. So the map grows outward from the hero, and leaves out what would overlap."""
        here, was = self.state.here, self._spots
        spots, stairs = {here: was.get(here, (0, 0))}, set()
        for near, way, far in islice(self.state.map.spread(here), MAPPED):
            if near not in spots or near in stairs:
                continue
            x, y, z = DIRECTIONS.get(way) or DIRECTIONS[_bearing(way, far)]
            wish = spots[near][0] + x + z, spots[near][1] + y - z
            choices = [wish]
            if z or way not in DIRECTIONS:
                choices = [was.get(far, wish) if not z else wish, *((wish[0] + dx, wish[1] + dy) for dx, dy in AROUND)]
            if spot := next((spot for spot in choices if spot not in spots.values()), None):
                spots[far] = spot
            if z:
                stairs.add(far)  # another floor is shown by its first room only
        return spots


def _bearing(way: str, key: str) -> str:
    """For an exit that is a phrase: the compass point in it, else one that is always the same for that room."""
    return next(iter(directions_in(way)), list(DIRECTIONS)[sum(map(ord, key)) % 4])
