"""What it costs to get about the present area, with those who stand in the way."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from agent.core.relations import Cell
from agent.core.rulebook import Terrain
from agent.games.tiles.map import Area
from agent.games.tiles.pathfinding import FAR, DistanceMap
from agent.games.tiles.snapshot import Thing
from agent.games.tiles.ways import Ways

if TYPE_CHECKING:
    from agent.games.crossfire.world.state import CrossfireState

PUSHING_COST = 30  # of a way through somebody peaceful
WEAK_ARM = 3  # times as long, to break a door
DREAD_COST, DREAD_REACH = 15, 3


class CrossfireWays(Ways):
    state: "CrossfireState"
    _whole: DistanceMap | None = None

    def forget(self) -> None:
        super().forget()
        self._whole = None

    def entry_cost(self, ground: Terrain) -> int:
        state, rules = self.state, self.state.rules
        terrain = rules.legend[ground.glyph]
        is_slow_work = terrain == "barrier" and state.body.is_feeble
        return rules.costs.get(terrain, 0) * (WEAK_ARM if is_slow_work else 1)

    def _toll(self, being: Thing) -> int | None:
        """The cost of a way through somebody. None if there is to be no such way."""
        state = self.state
        if state.fight.can_cut_through(being):
            return min(PUSHING_COST, round(state.bestiary[being.kind].effort))
        is_folk = state.bestiary.nature(being.kind) == "folk" and not state.visit.trapped  # not even to be pushed
        will_not_budge = ("shove", being.at) in state.visit.handled
        return None if state.fight.is_hostile(being) or is_folk or will_not_budge else PUSHING_COST

    def prices(self, area: Area, bold: bool) -> NDArray[np.int32]:
        state = self.state
        costs: NDArray[np.int32] = self.costs(bold).take(state.map.glyphs[area])
        left, top = area[0].start, area[1].start
        for being in state.beings:
            toll = self._toll(being)
            for cell in state.tracker.creatures[being.id].cells:
                x, y = cell[0] - left, cell[1] - top
                if 0 <= x < costs.shape[0] and 0 <= y < costs.shape[1] and (cost := costs.item(x, y)):
                    costs[x, y] = 0 if toll is None else cost + toll
            if toll is None and state.fight.is_hostile(being) and state.bestiary.nature(being.kind) != "generator":
                reach = min(DREAD_REACH, state.distance(being) - 1)  # the way out must not look dear
                near = costs[_around(being.at[0] - left, reach), _around(being.at[1] - top, reach)]
                near[near > 0] += DREAD_COST
        return costs

    @property
    def whole(self) -> DistanceMap:
        """From the hero to all that is known of the area."""
        if self._whole is None:
            *_, self._whole = self.distance_maps()
        return self._whole

    def can_walk_to(self, cell: Cell) -> bool:
        return self.whole.cost(cell) < FAR

    def cost_to(self, cell: Cell) -> int:
        """Of stepping onto a cell, also one that no way leads through. FAR or more if it cannot be reached."""
        if cell == self.state.at:
            return 0
        (left, top), beside = self.whole.corner, self.whole.beside
        x, y = cell[0] - left, cell[1] - top
        is_known = 0 <= x < beside.shape[0] and 0 <= y < beside.shape[1]
        return beside.item(x, y) + 1 if is_known else FAR

    def nearest_of(self, cells: Iterable[Cell], within: int = FAR - 1) -> Cell | None:
        cost, cell = min(((self.cost_to(cell), cell) for cell in cells), default=(FAR, None))
        return cell if cost <= within else None


def _around(middle: int, reach: int) -> slice:
    return slice(max(0, middle - reach), max(0, middle + reach + 1))
