"""The lakes, coasts and caves of a realm as it was made. A tunnel that the hero digs later is no cave."""

from collections.abc import Iterator
from functools import cached_property
from itertools import product

from agent.core.relations import Cell, shifted
from agent.servers.realm import Realm
from agent.servers.realm.mapgen import cells_of
from agent.servers.realm.paths import beside, flood

LAKE_WIDTH = 4  # water this wide both ways is no river


def terrain_cells(realm: Realm, *terrains: str) -> set[Cell]:
    glyphs = [ord(realm.rules.terrain[name].glyph) for name in terrains]
    return {cell for glyph in glyphs for cell in cells_of(realm.terrain == glyph)}


def regions(area: set[Cell]) -> Iterator[set[Cell]]:
    left = set(area)
    while left:
        region = set(flood(min(left), area.__contains__))
        left -= region
        yield region


class Geography:
    def __init__(self, realm: Realm) -> None:
        self.water = terrain_cells(realm, "water", "clay_bank")
        self.caves = terrain_cells(realm, "floor")
        self.outdoors = terrain_cells(realm, "grass", "mud")

    @cached_property
    def lakes(self) -> set[Cell]:
        square = list(product(range(LAKE_WIDTH), range(LAKE_WIDTH)))
        squares = ({shifted(corner, step) for step in square} for corner in self.water)
        return {cell for cells in squares if cells <= self.water for cell in cells}

    @cached_property
    def coasts(self) -> list[set[Cell]]:
        """For each lake, its water that can be stood beside."""
        found = []
        for lake in regions(self.lakes):
            ragged_edge = {side for cell in lake for side in beside(cell)} & self.water
            found.append({cell for cell in lake | ragged_edge if self.outdoors.intersection(beside(cell))})
        return found
