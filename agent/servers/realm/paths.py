"""Flood fills, routes, and whether a new obstacle would shut anything in."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np
from tcod.path import AStar

from agent.core.relations import Cell
from agent.servers.realm.state import RealmState
from agent.servers.realm.things import Being, Facing, Fixture

FACINGS: dict[Cell, Facing] = {(0, -1): "north", (1, 0): "east", (0, 1): "south", (-1, 0): "west"}
DETOUR = 200  # cells searched for a way round
ENCLOSURE = 400  # cells in the largest space that counts as shut in


def beside(cell: Cell) -> list[Cell]:
    x, y = cell
    return [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]


def flood(start: Cell, admits: Callable[[Cell], bool]) -> Iterator[Cell]:
    """The start and all cells joined to it, nearest first."""
    seen, edge = {start}, deque([start])
    while edge:
        yield (cell := edge.popleft())
        for other in beside(cell):
            if other not in seen and admits(other):
                seen.add(other)
                edge.append(other)


def would_cut(realm: RealmState, cell: Cell) -> bool:
    """Whether filling this cell would part its neighbours, or close a side of a structure."""
    if any(isinstance(realm.blocker(other), Fixture) for other in beside(cell)):
        return True
    sides = [other for other in beside(cell) if realm.passable(other)]
    if len(sides) < 2:
        return False
    for reached in islice(flood(sides[0], lambda other: other != cell and realm.passable(other)), DETOUR):
        if reached in sides:
            sides.remove(reached)
            if not sides:
                return False
    return True


def shut_in(realm: RealmState, cell: Cell) -> bool:
    return len(list(islice(flood(cell, realm.passable), ENCLOSURE))) < ENCLOSURE


def nearest_free(realm: RealmState, cell: Cell) -> Cell:
    """The cell itself if it is free, else the nearest that is, by foot if possible."""
    floods = (flood(cell, realm.passable), flood(cell, realm.inside))
    return next((other for cells in floods for other in cells if realm.free(other)), cell)


def route(realm: RealmState, start: Cell, goal: Cell) -> list[Cell]:
    """The steps to a nearby goal, or up to it if it is solid, last step first. Empty if there is no short way."""
    radius = max(abs(start[0] - goal[0]), abs(start[1] - goal[1])) // 2 + 5
    middle = (start[0] + goal[0]) // 2, (start[1] + goal[1]) // 2
    rows, columns = realm.window(middle, radius)
    left, top = columns.start, rows.start
    cost = realm.safe.take(realm.terrain[rows, columns]).astype(np.int8)
    for thing in realm.around(middle, radius):
        if thing.kind in realm.rules.structures:
            cost[thing.at[1] - top, thing.at[0] - left] = 0
    cost[goal[1] - top, goal[0] - left] = 1
    # Not dijkstra2d, which leaks 4 kB a call in tcod 21.
    path = AStar(cost, diagonal=0).get_path(start[1] - top, start[0] - left, goal[1] - top, goal[0] - left)
    steps = [(left + x, top + y) for y, x in reversed(path)]
    return steps if realm.passable(goal) else steps[1:]


def face(being: Being, cell: Cell) -> None:
    dx, dy = cell[0] - being.at[0], cell[1] - being.at[1]
    if dx or dy:
        being.facing = FACINGS[(dx // abs(dx), 0) if abs(dx) > abs(dy) else (0, dy // abs(dy))]
