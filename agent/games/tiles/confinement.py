"""Notices when the hero is walled in, finds a structure to take down, and says when there is no way out."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from agent.core.option import Option
from agent.core.relations import STEPS, Cell
from agent.core.skill import Event
from agent.core.text import spoken
from agent.games.tiles.crafting.making import dismantle
from agent.games.tiles.map import UNKNOWN
from agent.games.tiles.snapshot import Thing
from agent.games.tiles.state import WorldState
from agent.games.tiles.targets import naming

LARGEST_ENCLOSURE = 150  # cells
LOOK_EVERY = 20  # ticks
GIVE_UP_AFTER = 100  # ticks in which the hero has got neither out nor anything new, such as a pickaxe
ESCAPE_SCORE = 1000  # above any step toward an aim


class Confinement:
    def __init__(self, state: WorldState) -> None:
        self.stuck = ""  # why no decision can help
        self._state = state
        self._inside: set[Cell] = set()
        self._pack: Mapping[str, int] = {}
        self._looked = self._progressed = state.frame.tick

    def update(self) -> Iterator[Event]:
        state, tick = self._state, self._state.frame.tick
        if not self._inside and abs(tick - self._looked) < LOOK_EVERY:
            return
        was_inside, had = self._inside, self._pack
        self._inside, self._pack, self._looked = enclosure(state), state.pack, tick
        if self._inside != was_inside or any(count > had.get(item, 0) for item, count in state.pack.items()):
            self._progressed, self.stuck = tick, ""
        if self._inside and not was_inside:
            yield Event("confined", f"Walled in by {self._walls()}", important=True)
        elif was_inside and not self._inside:
            yield Event("confined", "No longer walled in", important=True)
        elif self._inside and not self.stuck and tick - self._progressed >= GIVE_UP_AFTER:
            self.stuck = f"The hero is walled in by {self._walls()}, and has found no way out."
            yield Event("confined", f"{self.stuck} Give it an order, or a way out.")

    def escapes(self) -> list[Option]:
        """Taking down the structure that is the likeliest to open a way, if the hero is walled in by any."""
        state = self._state
        around = (thing for cell in self._border() for thing in state.landmarks.at(cell))
        things = [thing for thing in around if thing.kind in state.rules.structures and self._beyond(thing)]
        if not things:
            return []
        thing = min(things, key=self._cost)
        intent = naming("dismantle", thing.kind, state.find_all(thing.kind), thing)
        if thing.items:  # nothing else is in the way, and the hero is there to pick it up
            intent = replace(intent, anyway=True)
        return [dismantle(state, intent).but(why="you are walled in", score=ESCAPE_SCORE, irreversible="")]

    def _cost(self, thing: Thing) -> tuple[int, ...]:
        return thing.kind != "wall", bool(thing.items), not self._last_layer(thing), self._state.distance(thing)

    def _border(self) -> list[Cell]:
        return sorted({other for cell in self._inside for other in _beside(self._state, cell)} - self._inside)

    def _beyond(self, thing: Thing) -> list[Cell]:
        """The cells outside to which its place would lead."""
        state, costs = self._state, self._state.ways.costs(bold=True)
        return [cell for cell in _beside(state, thing.at) if cell not in self._inside and costs[state.map.glyphs[cell]]]

    def _last_layer(self, thing: Thing) -> bool:
        return any(not self._state.landmarks.solid[cell] for cell in self._beyond(thing))

    def _walls(self) -> str:
        state = self._state
        kinds = [
            next((thing.kind for thing in state.landmarks.at(cell)), state.map.legend.get(chr(state.map.glyphs[cell])))
            for cell in self._border()
        ]
        return " and ".join(spoken(kind) for kind in dict.fromkeys(kinds) if kind) or "the edge of the world"


def enclosure(state: WorldState) -> set[Cell]:
    """All that the hero can walk or dig to, if that is little and all known. Empty for a hero who is free."""
    reached, edge, costs = {state.at}, [state.at], state.ways.costs(bold=True)
    glyphs, solid = state.map.glyphs, state.landmarks.solid
    while edge:
        for cell in _beside(state, edge.pop()):
            if cell not in reached and costs.item(glyph := glyphs.item(cell)) and not solid.item(cell):
                if glyph == UNKNOWN or len(reached) >= LARGEST_ENCLOSURE:
                    return set()
                reached.add(cell)
                edge.append(cell)
    return reached


def _beside(state: WorldState, cell: Cell) -> list[Cell]:
    (x, y), (width, height) = cell, state.map.size
    return [(x + dx, y + dy) for dx, dy in STEPS.values() if 0 <= x + dx < width and 0 <= y + dy < height]
