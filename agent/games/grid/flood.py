"""The cost of getting from one cell to every other in an area, and the ways there."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tcod.path import Pathfinder, SimpleGraph, hillclimb2d

from agent.core.relations import STEPS, Cell, shifted
from agent.games.grid.atlas import Area, Mask

FAR = 1_000_000


def least_beside(values: NDArray[Any], beyond: Any) -> NDArray[Any]:
    """For each cell, the least of its four neighbours' values."""
    least = np.full_like(values, beyond)
    least[1:] = values[:-1]
    np.minimum(least[:-1], values[1:], out=least[:-1])
    np.minimum(least[:, 1:], values[:, :-1], out=least[:, 1:])
    np.minimum(least[:, :-1], values[:, 1:], out=least[:, :-1])
    return least


def count_around(values: NDArray[Any], radius: int, down: int = 0) -> NDArray[np.int32]:
    """For each cell, the sum of the square around it, or of a box that reaches another distance up and `down`."""
    down = down or radius
    wide, high = 2 * radius + 1, 2 * down + 1
    sums = np.zeros((values.shape[0] + wide, values.shape[1] + high), np.int32)
    sums[radius + 1 : -radius, down + 1 : -down] = values
    sums = sums.cumsum(0, dtype=np.int32).cumsum(1, dtype=np.int32)
    counts: NDArray[np.int32] = sums[wide:, high:] - sums[:-wide, high:] - sums[wide:, :-high] + sums[:-wide, :-high]
    return counts


def _finder(costs: NDArray[np.int32], origin: Cell) -> Pathfinder:
    """Not tcod's dijkstra2d, which leaks 4 kB a call."""
    finder = Pathfinder(SimpleGraph(cost=costs, cardinal=1, diagonal=0))
    finder.add_root(origin)
    return finder


def find_way(area: Area, costs: NDArray[np.int32], origin: Cell, goal: Cell, beside: bool) -> list[Cell] | None:
    """The cells to step on to reach one goal, or the cell before it. Far quicker than a whole flood."""
    corner = area[0].start, area[1].start
    x, y = shifted(goal, corner, -1)
    if not (0 <= x < costs.shape[0] and 0 <= y < costs.shape[1] and (beside or costs[x, y] or goal == origin)):
        return None
    costs[x, y] = costs[x, y] or 1
    cells = _finder(costs, shifted(origin, corner, -1)).path_to((x, y)) + corner
    path = [(x, y) for x, y in cells.tolist()]
    return path[1 : len(path) - beside] if path[0] == origin else None


class Flood:
    """`costs` is the price of entering each cell of the area, and 0 where there is no way in."""

    def __init__(self, area: Area, costs: NDArray[np.int32], origin: Cell) -> None:
        self.area = area
        self.costs = costs
        self.corner: Cell = area[0].start, area[1].start
        finder = _finder(costs, self.local(origin))
        finder.resolve()
        self.distance: NDArray[np.int32] = np.minimum(finder.distance, FAR)

    def local(self, cell: Cell) -> Cell:
        return shifted(cell, self.corner, -1)

    def holds(self, cell: Cell) -> bool:
        x, y = self.local(cell)
        return bool(0 <= x < self.distance.shape[0] and 0 <= y < self.distance.shape[1])

    def cost(self, cell: Cell) -> int:
        return int(self.distance[self.local(cell)]) if self.holds(cell) else FAR

    def price(self, cell: Cell) -> int:
        """Of entering the cell from the next."""
        return (self.holds(cell) and int(self.costs[self.local(cell)])) or FAR

    @cached_property
    def beside(self) -> NDArray[np.int32]:
        """The cost of standing next to each cell."""
        return least_beside(self.distance, FAR)

    def offsets(self, origin: Cell) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Each cell's x and y as counted from `origin`, shaped to broadcast."""
        x, y = self.local(origin)
        return np.arange(self.distance.shape[0])[:, None] - x, np.arange(self.distance.shape[1])[None, :] - y

    def least(self, mask: Mask, values: NDArray[Any]) -> tuple[Cell, float] | None:
        """Among the cells of the mask that can be reached, the one with the least value."""
        masked = np.where(mask, values, FAR)
        x, y = divmod(int(masked.argmin()), masked.shape[1])
        return (shifted((x, y), self.corner), float(masked[x, y])) if masked[x, y] < FAR / 2 else None

    def path(self, goal: Cell, beside: bool) -> list[Cell] | None:
        """The cells to step on, in order."""
        if beside:
            goal = min((shifted(goal, step) for step in STEPS.values()), key=self.cost)
        if self.cost(goal) >= FAR:
            return None
        cells = hillclimb2d(self.distance, self.local(goal), True, False)[-2::-1] + self.corner
        return [(x, y) for x, y in cells.tolist()]
