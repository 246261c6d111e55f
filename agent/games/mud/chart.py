"""The page's picture: the map, the hero, the fight and the latest text."""

from collections import deque
from collections.abc import Iterator
from itertools import count
from typing import Any

from agent.core.text import one_line
from agent.games.mud.words import DIRECTIONS, directions_in
from agent.games.mud.world.map import CARDINAL
from agent.games.mud.world.state import MudState
from agent.memory.cells import PlaceRecord

LOG_LINES = 80
RATE_AFTER = 60.0  # seconds before which experience an hour would be noise
Spot = tuple[int, int, int]  # x, y and the floor


class Chart:
    """A room keeps the spot that it was first given, so that the map does not jump."""

    def __init__(self, state: MudState) -> None:
        self.state = state
        self._log: deque[tuple[str, dict[str, str]]] = deque(maxlen=LOG_LINES)
        self._logged = 0
        self._spots: dict[str, Spot] = {}
        self._drawn: dict[str, dict[str, Any]] = {}
        self._taken: set[Spot] = set()
        self._right_edge = 0

    def log(self, kind: str, text: str) -> None:
        if text := one_line(text, 1200):
            self._logged += 1
            self._log.append((str(self._logged), {"kind": kind, "text": text}))

    def view(self) -> dict[str, Any]:
        state, fight = self.state, self.state.fight
        self._redraw()
        card = {"foe": fight.foe, "foe_health": fight.foe_health, "seconds": round(state.now - fight.began)}
        return {
            "kind": "rooms",
            "here": state.here,
            "foe": fight.foe,
            "rooms": self._drawn,
            "log": dict(self._log),
            "hero": self._hero(),
            "equipment": [{"slot": slot, "name": name} for name, slot in state.pack.equipment],
            "fight": card if fight.foe else None,
        }

    def _redraw(self) -> None:
        """Only the rooms that have changed, and those whose danger may have passed."""
        places, sites, changed = self.state.places, self.state.sites, self.state.map.index.changed
        dangers = [key for key, _ in sites.marked() if key in self._drawn]
        stale = [key for key in dangers if self._drawn[key]["danger"] != self.state.ways.is_dangerous(key)]
        keys = [*changed, *stale]
        changed.clear()
        if keys:
            self._drawn = dict(self._drawn)
        for key in keys:
            if key in places:
                self._lay_out(key)
                self._drawn[key] = self._room(key, places[key])
            elif self._drawn.pop(key, None):
                self._taken.discard(self._spots.pop(key))

    def _hero(self) -> dict[str, Any]:
        state = self.state
        numbers = ("level", "experience", "experience_to_level", "gold")
        hero: dict[str, Any] = {name: state.body.stats[name] for name in numbers if name in state.body.stats}
        if state.body.earned and (seconds := state.now - state.body.earned[0]) >= RATE_AFTER:
            hero["experience_per_hour"] = round(3600 * state.body.earned[1] / seconds)
        return hero | {name: name in state.body.conditions for name in ("hungry", "thirsty")}

    def _room(self, key: str, place: PlaceRecord) -> dict[str, Any]:
        """The same object as before while nothing has changed, which spares the comparison for the page."""
        x, y, floor = self._spots[key]
        room = {
            "name": place.name,
            "at": [x, y],
            "floor": floor,
            "exits": dict(place.exits),
            "holds": sorted({thing.kind for thing in place.things}),
            "danger": self.state.ways.is_dangerous(key),
        }
        return self._drawn[key] if room == self._drawn.get(key) else room

    def _lay_out(self, key: str) -> None:
        """Give a room its spot, along the walked exits from the nearest that has one."""
        if key in self._spots:
            return
        spread = self.state.map.spread
        anchor = next((far for _, _, far in spread(key) if far in self._spots), key)
        if anchor == key:  # no walked exit joins it to the rest
            self._put(key, (self._right_edge, 0, 0))
        for near, way, far in spread(anchor):
            if key in self._spots:
                return
            if far not in self._spots:
                (x, y, floor), (dx, dy, up) = self._spots[near], DIRECTIONS.get(way) or DIRECTIONS[_bearing(way, far)]
                self._put(far, (x + dx, y + dy, floor + up))

    def _put(self, key: str, wish: Spot) -> None:
        """Few MUDs are flat. A room whose spot is taken gets the nearest free one."""
        spot = self._spots[key] = next(spot for spot in _around(wish) if spot not in self._taken)
        self._taken.add(spot)
        self._right_edge = max(self._right_edge, spot[0] + 3)


def _around(wish: Spot) -> Iterator[Spot]:
    x, y, floor = wish
    for reach in count():
        span = range(-reach, reach + 1)
        ring = {(dx, dy) for edge in (-reach, reach) for along in span for dx, dy in ((edge, along), (along, edge))}
        yield from ((x + dx, y + dy, floor) for dx, dy in sorted(ring, key=lambda at: (abs(at[0]) + abs(at[1]), at)))


def _bearing(way: str, key: str) -> str:
    """For an exit that is a phrase: the compass point in it, else one that is always the same for that room."""
    points = directions_in(way)
    return points[0] if points else CARDINAL[sum(map(ord, key)) % len(CARDINAL)]
