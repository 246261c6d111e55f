"""The cost of getting from one cell to every other in an area, and the ways there."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tcod.path import Pathfinder, SimpleGraph, hillclimb2d

from agent.core.relations import COMPASS, STEPS, Cell, shifted
from agent.games.tiles.map import Area, Mask

FAR = 1_000_000
UNREACHED = np.iinfo(np.int32).max
SIZES_APART = 36  # cells, between the squares that are searched


def least_beside(values: NDArray[Any], beyond: Any, diagonal: bool = False) -> NDArray[Any]:
    """For each cell, the least of its four neighbours' values, or of its eight."""
    least = np.empty_like(values)
    least[0], least[1:] = beyond, values[:-1]
    np.minimum(least[:-1], values[1:], out=least[:-1])
    across = np.minimum(least, values) if diagonal else values
    np.minimum(least[:, 1:], across[:, :-1], out=least[:, 1:])
    np.minimum(least[:, :-1], across[:, 1:], out=least[:, :-1])
    return least


def surrounds(mask: Mask) -> Mask:
    """The cells of the mask, and the eight around each."""
    wider = mask.copy()
    wider[1:] |= mask[:-1]
    wider[:-1] |= mask[1:]
    whole = wider.copy()
    whole[:, 1:] |= wider[:, :-1]
    whole[:, :-1] |= wider[:, 1:]
    return whole


def count_around(values: NDArray[Any], radius: int, down: int = 0) -> NDArray[np.int32]:
    """For each cell, the sum of the square around it, or of a box that reaches another distance up and `down`."""
    down = down or radius
    wide, high = 2 * radius + 1, 2 * down + 1
    sums = np.zeros((values.shape[0] + wide, values.shape[1] + high), np.int32)
    sums[radius + 1 : -radius, down + 1 : -down] = values
    sums = sums.cumsum(0, dtype=np.int32).cumsum(1, dtype=np.int32)
    counts: NDArray[np.int32] = sums[wide:, high:] - sums[:-wide, high:] - sums[wide:, :-high] + sums[:-wide, :-high]
    return counts


def _side(costs: NDArray[np.int32]) -> int:
    """Of the square in which they are searched."""
    return int(max(costs.shape) // SIZES_APART + 1) * SIZES_APART


class Searcher:
    """Keeps its pathfinders, since making one costs more than a short search. tcod's dijkstra2d leaks 4 kB a call."""

    def __init__(self, diagonal: bool = False) -> None:
        self.diagonal = diagonal
        self.steps = tuple((COMPASS if diagonal else STEPS).values())
        self._kept: dict[tuple[int, bool], tuple[NDArray[np.int32], Pathfinder]] = {}
        self._last: dict[int, tuple[object, NDArray[np.int32]]] = {}

    def _search(self, costs: NDArray[np.int32], origin: Cell, goal: Cell | None = None) -> Pathfinder:
        side = _side(costs)
        if (side, not goal) not in self._kept:
            square = np.zeros((side, side), np.int32)
            graph = SimpleGraph(cost=square, cardinal=1, diagonal=1 if self.diagonal else 0)
            self._kept[side, not goal] = square, Pathfinder(graph)
        square, finder = self._kept[side, not goal]
        square.fill(0)
        square[: costs.shape[0], : costs.shape[1]] = costs
        finder.distance.fill(UNREACHED)
        if goal:
            square[goal] = square[goal] or 1
            finder.rebuild_frontier()  # only a search that stops at a goal leaves one behind
        finder.add_root(origin)
        finder.resolve(goal)
        return finder

    def distances(self, costs: NDArray[np.int32], origin: Cell) -> NDArray[np.int32]:
        """A hero who stands to craft or to sleep asks the same question again."""
        question, side = (origin, costs.shape, costs.tobytes()), _side(costs)
        if side not in self._last or self._last[side][0] != question:
            distance = self._search(costs, origin).distance[: costs.shape[0], : costs.shape[1]]
            self._last[side] = question, np.minimum(distance, FAR)
        return self._last[side][1]

    def way(self, costs: NDArray[np.int32], origin: Cell, goal: Cell) -> list[Cell] | None:
        """From the origin to the goal, which may be a cell with no way in."""
        finder, cells = self._search(costs, origin, goal), [goal]
        if finder.distance.item(goal) == UNREACHED:
            return None
        came_from = finder.traversal.item  # `path_to` would resolve again, which costs more than a short way
        while (cell := cells[-1]) != origin:
            cells.append((came_from(*cell, 0), came_from(*cell, 1)))
        return cells[::-1]


class DistanceMap:
    """`costs` is the price of entering each cell of the area, and 0 where there is no way in."""

    def __init__(self, area: Area, costs: NDArray[np.int32], origin: Cell, searcher: Searcher) -> None:
        self.area = area
        self.costs = costs
        self.corner: Cell = area[0].start, area[1].start
        self.nearest: dict[str, tuple[Cell, float] | None] = {}  # by terrain, once it has been looked for
        self._origin, self._searcher = origin, searcher

    @cached_property
    def distance(self) -> NDArray[np.int32]:
        return self._searcher.distances(self.costs, self.local(self._origin))

    def local(self, cell: Cell) -> Cell:
        return cell[0] - self.corner[0], cell[1] - self.corner[1]

    def holds(self, cell: Cell) -> bool:
        x, y = self.local(cell)
        return bool(0 <= x < self.costs.shape[0] and 0 <= y < self.costs.shape[1])

    def cost(self, cell: Cell) -> int:
        return self.distance.item(self.local(cell)) if self.holds(cell) else FAR

    def price(self, cell: Cell) -> int:
        """Of entering the cell from the next."""
        return (self.holds(cell) and self.costs.item(self.local(cell))) or FAR

    @cached_property
    def beside(self) -> NDArray[np.int32]:
        """The cost of standing next to each cell."""
        return least_beside(self.distance, FAR, self._searcher.diagonal)

    def offsets(self, origin: Cell) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Each cell's x and y as counted from `origin`, shaped to broadcast."""
        x, y = self.local(origin)
        return np.arange(self.costs.shape[0])[:, None] - x, np.arange(self.costs.shape[1])[None, :] - y

    def least(self, mask: Mask, values: NDArray[Any]) -> tuple[Cell, float] | None:
        """Among the cells of the mask that can be reached, the one with the least value."""
        masked = np.where(mask, values, FAR)
        x, y = divmod(int(masked.argmin()), masked.shape[1])
        least = masked.item(x, y)
        return (shifted((x, y), self.corner), least) if least < FAR / 2 else None

    def way(self, goal: Cell, beside: bool) -> list[Cell] | None:
        """As `path`, by a search for that one goal, which is far quicker than a whole flood."""
        if not (self.holds(goal) and (beside or self.price(goal) < FAR or goal == self._origin)):
            return None
        cells, (left, top) = self._searcher.way(self.costs, self.local(self._origin), self.local(goal)), self.corner
        if cells is None:
            return None
        return [(x + left, y + top) for x, y in (cells[1:-1] if beside else cells[1:])]

    def path(self, goal: Cell, beside: bool) -> list[Cell] | None:
        """The cells to step on, in order."""
        if beside:
            goal = min((shifted(goal, step) for step in self._searcher.steps), key=self.cost)
        if self.cost(goal) >= FAR:
            return None
        cells = hillclimb2d(self.distance, self.local(goal), True, self._searcher.diagonal)[-2::-1] + self.corner
        return [(x, y) for x, y in cells.tolist()]
