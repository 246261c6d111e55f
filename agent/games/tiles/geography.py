"""The lie of the land, found in the ground that has been seen: lakes, rivers, forests, caves and their mouths."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from agent.core.relations import COMPASS, Cell, steps_between
from agent.games.tiles.map import Area, Mask, TileMap
from agent.games.tiles.pathfinding import count_around, least_beside, surrounds
from agent.memory.ledger import Ledger

WATER, TREES, CAVE_FLOOR = ("water",), ("tree",), ("floor", "path")  # as rulebooks name them
SMALLEST = {"lake": 30, "pond": 12, "river": 8, "forest": 10, "cave": 12, "cave_mouth": 1}  # cells
WOODED = 6  # trees, of the 25 cells around
CAVERNOUS = 6  # cells of floor, of the 49 around, for an opening to be a cave's
SURVEYED = 96  # cells from the hero
REGIONS = (("north_west", "north", "north_east"), ("west", "middle", "east"), ("south_west", "south", "south_east"))


@dataclass(frozen=True)
class Feature:
    kind: str
    name: str  # by where in the world it lies, such as north_lake, so that it holds while the hero moves
    cells: tuple[Cell, ...]

    def nearest(self, cell: Cell) -> Cell:
        return min(self.cells, key=lambda own: steps_between(cell, own))


class Geography:
    def __init__(self, tiles: TileMap, dug: Ledger[Cell]) -> None:
        self.map = tiles
        self._dug = dug
        self._found: tuple[object, list[Feature]] = None, []

    def features(self, hero: Cell) -> list[Feature]:
        area = self.map.around(hero, SURVEYED)
        if self._found[0] != (stamp := (self.map.version, self._dug.version, area)):
            self._found = stamp, list(self._survey(area))
        return self._found[1]

    def of(self, noun: str, hero: Cell) -> Feature | None:
        """The one of that name, or the nearest of that kind."""
        if not any(kind in noun for kind in SMALLEST):
            return None
        fitting = [feature for feature in self.features(hero) if noun in (feature.kind, feature.name)]
        return min(fitting, key=lambda feature: steps_between(hero, feature.nearest(hero)), default=None)

    def mask(self, area: Area, terrains: tuple[str, ...]) -> Mask:
        return np.isin(self.map.glyphs[area], [self.map.codes[name] for name in terrains if name in self.map.codes])

    def _survey(self, area: Area) -> Iterator[Feature]:
        water, trees, floor = (self.mask(area, terrains) for terrains in (WATER, TREES, CAVE_FLOOR))
        outdoors = self.map.walks[self.map.glyphs[area]] & ~floor
        for x, y in self._dug.values():  # a quarry is no cave
            if area[0].start <= x < area[0].stop and area[1].start <= y < area[1].stop:
                floor[x - area[0].start, y - area[1].start] = False
        lakes = surrounds(count_around(water, 1) == 9)
        masks = {
            "lake": lakes,
            "river": water & ~surrounds(lakes),
            "forest": surrounds(trees & (count_around(trees, 2) >= WOODED)),
            "cave": floor,
            "cave_mouth": floor & ~least_beside(~outdoors, True) & (count_around(floor, 3) >= CAVERNOUS),
        }
        names: Counter[str] = Counter()
        for found, mask in masks.items():
            for cells in _patches(mask, (area[0].start, area[1].start)):
                kind = "pond" if found == "lake" and len(cells) < SMALLEST["lake"] else found
                if len(cells) >= SMALLEST[kind]:
                    name = f"{self._region(cells)}_{kind}"
                    names[name] += 1
                    yield Feature(kind, name if names[name] == 1 else f"{name}_{names[name]}", cells)

    def _region(self, cells: tuple[Cell, ...]) -> str:
        column, row = (
            3 * sum(along) // len(cells) // side
            for along, side in zip(zip(*cells, strict=True), self.map.size, strict=True)
        )
        return REGIONS[row][column]


def _patches(mask: Mask, corner: Cell) -> Iterator[tuple[Cell, ...]]:
    """The cells of a mask, in groups that touch."""
    left = dict.fromkeys((x + corner[0], y + corner[1]) for x, y in np.argwhere(mask).tolist())
    while left:
        patch = [left.popitem()[0]]
        for x, y in patch:
            for dx, dy in COMPASS.values():
                if (beside := (x + dx, y + dy)) in left:
                    del left[beside]
                    patch.append(beside)
        yield tuple(patch)
