"""Crafter's routes keep away from foes and their arrows."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from agent.core.relations import STEPS, Cell
from agent.games.tiles.map import Area
from agent.games.tiles.ways import Ways

if TYPE_CHECKING:
    from agent.games.crafter.state import CrafterState

BOWSHOT = 5
HEALTHY = 7
# What a cell costs on top of its steps.
BY_A_ZOMBIE = {1: 12, 2: 6, 3: 1}  # by distance
IN_AN_ARCHERS_LINE = 3
BEFORE_AN_ARROW = 14


def sides(cell: Cell) -> list[Cell]:
    x, y = cell
    return [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]


class WaryWays(Ways):
    state: "CrafterState"
    _dangers: list[tuple[Cell, int]] | None = None  # in this frame

    def see(self) -> None:
        super().see()
        self._dangers = None

    def prices(self, area: Area, bold: bool) -> NDArray[np.int32]:
        costs = super().prices(area, bold)
        fear = 4 if self.state.you.health <= 4 else 2 if self.state.you.health < HEALTHY else 1
        if self._dangers is None:
            self._dangers = self._danger_costs()
        for (x, y), danger in self._dangers:
            x, y = x - area[0].start, y - area[1].start
            if 0 <= x < costs.shape[0] and 0 <= y < costs.shape[1] and costs[x, y]:
                costs[x, y] += danger * fear
        return costs

    def _danger_costs(self) -> list[tuple[Cell, int]]:
        state, costs = self.state, []
        for being in state.beings:
            if being in state.chasers:
                reached = ring = [being.at]
                for cost in BY_A_ZOMBIE.values():
                    beyond = dict.fromkeys(side for cell in ring for side in sides(cell))
                    fresh = [cell for cell in beyond if cell not in reached]
                    costs += [(cell, cost) for cell in fresh]  # to dig one out lets the zombie in
                    reached, ring = reached + fresh, list(filter(state.map.walkable, fresh))
            elif being.kind in state.rules.creatures and state.rules.creatures[being.kind].shoots:
                lines = (state.line(being.at, step, BOWSHOT)[1:] for step in STEPS.values())
                costs += [(cell, IN_AN_ARCHERS_LINE) for line in lines for cell in line]
            elif being.facing:
                costs += [(cell, BEFORE_AN_ARROW) for cell in state.line(being.at, STEPS[being.facing], BOWSHOT)]
        return costs
