"""Things that stay where they are: stations, chests, walls, piles and corpses, in sight or remembered."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from agent.core.relations import Cell
from agent.games.tiles.map import CHUNK, Area, Mask, TileMap, chunks_of
from agent.games.tiles.snapshot import Thing
from agent.memory.cells import CELL, Cells, PlaceRecord, Sighting

UNDERFOOT = ("pile", "corpse")


class Landmarks:
    def __init__(self, tiles: TileMap, cells: Cells) -> None:
        self.solid = np.zeros(tiles.size, np.bool_)
        self.by_kind: dict[str, dict[int, Thing]] = {}
        self._by_chunk: dict[Cell, set[Cell]] = {}
        self._at: dict[Cell, list[Thing]] = {}
        self._map = tiles
        self._places = cells.places
        for key, place in self._places.items():
            if not re.fullmatch(CELL, key):
                continue
            x, y = map(int, key.split(","))
            if tiles.holds((x, y)):
                self._set((x, y), [_recalled(sighting, (x, y)) for sighting in place.things])

    def at(self, cell: Cell) -> list[Thing]:
        return self._at.get(cell, [])

    def of(self, *kinds: str) -> list[Thing]:
        return [thing for kind in kinds for thing in self.by_kind.get(kind, {}).values()]

    def again(self, thing: Thing) -> Thing | None:
        """The same thing as it is known now, unless it is gone."""
        return self.by_kind.get(thing.kind, {}).get(thing.id)

    def see(self, things: Sequence[Thing], now: float) -> None:
        near = [cell for chunk in self._map.chunks for cell in self._by_chunk.get(chunk, ())]
        if near or things:
            self._update(filter(self._map.in_sight, near), things, now)

    def hear(self, area: Area, newer: Mask, things: Sequence[Thing], now: float) -> None:
        """What another has seen in an area. It holds for the `newer` cells."""

        def is_newer(cell: Cell) -> bool:
            x, y = cell[0] - area[0].start, cell[1] - area[1].start
            return 0 <= x < newer.shape[0] and 0 <= y < newer.shape[1] and newer.item(x, y)

        near = [cell for chunk in chunks_of(area) for cell in self._by_chunk.get(chunk, ())]
        self._update(filter(is_newer, near), [thing for thing in things if is_newer(thing.at)], now)

    def _update(self, cells: Iterable[Cell], things: Sequence[Thing], now: float) -> None:
        """Those cells hold nothing but these things."""
        shown: dict[Cell, list[Thing]] = {cell: [] for cell in sorted(cells)}
        for thing in things:
            was = self.again(thing)
            # What is inside shows only from close by.
            kept = (
                thing.model_copy(update={"items": was.items})
                if was and thing.items is None and was.items is not None
                else thing
            )
            shown.setdefault(thing.at, []).append(kept)
        for cell, here in shown.items():
            if list(map(vars, here)) != list(map(vars, self.at(cell))):  # quicker than comparing models
                self._set(cell, here)
                key = f"{cell[0]},{cell[1]}"
                if here:
                    self._places.put(key, PlaceRecord(here[0].kind, now, tuple(map(_sighting, here))))
                else:
                    self._places.drop(key)

    def _set(self, cell: Cell, things: list[Thing]) -> None:
        for thing in self._at.pop(cell, ()):
            self.by_kind[thing.kind].pop(thing.id, None)
        for thing in things:
            self.by_kind.setdefault(thing.kind, {})[thing.id] = thing
            self._at[cell] = things
        noted = self._by_chunk.setdefault((cell[0] // CHUNK, cell[1] // CHUNK), set())
        (noted.add if things else noted.discard)(cell)
        self.solid[cell] = any(thing.kind not in UNDERFOOT for thing in things)


def _sighting(thing: Thing) -> Sighting:
    return Sighting(thing.kind, thing.name, thing.id, thing.items, thing.burning > 0)


def _recalled(sighting: Sighting, cell: Cell) -> Thing:
    items = None if sighting.items is None else dict(sighting.items)
    return Thing(id=sighting.id, kind=sighting.kind, at=cell, name=sighting.name, items=items, burning=sighting.busy)
