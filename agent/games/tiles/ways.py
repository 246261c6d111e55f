"""What it costs to get about the known ground, by walking, digging and bridging, and the cheapest routes."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from agent.core.relations import Cell, within
from agent.core.rulebook import Terrain
from agent.games.tiles.map import UNKNOWN, Area, Mask
from agent.games.tiles.pathfinding import DistanceMap, Searcher

if TYPE_CHECKING:
    from agent.games.tiles.state import WorldState

RADII = (16, 56, 4096)  # a search is widened only when the answer is not near, so a big world costs little more
UNKNOWN_COST = 4
CROWD_COST = 12
DEADLY_COST = 20  # of bridging what would kill
WOUND = 12  # the cost of a point of health
LEAST_HEALTH = 3  # that a step may leave
MOST_LAYERS = 4
BERTH = 3  # cells kept from a creature that a rule says to avoid


class Ways:
    barred: Mask  # neither to be entered nor dug

    def __init__(self, state: "WorldState") -> None:
        self.state = state
        self.searcher = Searcher(state.rules.hero.diagonal)
        self.laden = False  # no room can be made for what digging gives, so ways go round
        self.bridging: Cell | None = None  # the cell last filled in
        self._distance_maps: dict[tuple[int, bool], DistanceMap] = {}
        self._stamp: object = None  # all on which the costs by glyph depend

    def see(self) -> None:
        self.laden = self.laden and self.state.room < 1
        self.forget()

    def forget(self) -> None:
        """Whatever changes the prices of cells calls this."""
        self._distance_maps.clear()

    def set_laden(self, laden: bool) -> None:
        if laden != self.laden:
            self.laden = laden
            self.forget()

    def entry_cost(self, ground: Terrain) -> int:
        return self._cost(ground, MOST_LAYERS)

    def _cost(self, ground: Terrain, layers: int) -> int:
        if ground.walk and not ground.deadly:
            is_too_dear = ground.hurts and self.state.you.health - ground.hurts < LEAST_HEALTH
            return 0 if is_too_dear else 1 + WOUND * ground.hurts
        costs = (self.digging_cost(ground, layers), self._bridge_cost(ground, layers)) if layers else ()
        return min(filter(None, costs), default=0)

    def is_best_dug(self, ground: Terrain) -> bool:
        return 0 < self.digging_cost(ground) == self.entry_cost(ground)

    def digging_cost(self, ground: Terrain, layers: int = MOST_LAYERS) -> int:
        """What a ground leaves may have to be cleared in its turn."""
        rules = self.state.rules
        if self.laden or not (ground.leaves and (blows := self.state.blows(ground))):
            return 0
        beneath = self._cost(rules.terrain[ground.leaves], layers - 1)
        return blows + rules.hero.digging + beneath - 1 if beneath else 0

    @property
    def lent(self) -> bool:
        """Whether a block lies in the bridge ahead, to be won back."""
        return self.bridging == self.state.faced and not self.state.map.walkable(self.state.faced)

    def _bridge_cost(self, ground: Terrain, layers: int) -> int:
        """A bridge is a block that is set down and then dug through."""
        state = self.state
        if not (kind := ground.bridge):
            return 0
        recipe, block = state.recipe(kind), state.rules.structures[kind].becomes
        if not (recipe and block and state.may("build", kind)):
            return 0
        won_back = 1 if self.lent else 0
        if any(state.has(item) + won_back - state.must_keep(item) < count for item, count in recipe.needs.items()):
            return 0
        through = self._cost(state.rules.terrain[block], layers - 1)
        return through + 1 + (DEADLY_COST if ground.deadly else 0) if through else 0

    def costs(self, bold: bool) -> NDArray[np.int32]:
        """By glyph. Digging through is a way too. The bold take the unknown to be passable."""
        state = self.state
        # Under other rules a bridge may take more than one of a thing, and a step may hurt.
        carried = (*state.pack.items(), state.you.health) if state.beliefs.doubted else tuple(state.pack)
        stamp = carried, self.lent, self.laden, state.standing_rules, state.beliefs.revision
        if self._stamp != stamp:
            self._stamp = stamp
            self._wary = state.map.table(self.entry_cost)
            self._daring = self._wary.copy()
            self._daring[UNKNOWN] = UNKNOWN_COST
        return self._daring if bold else self._wary

    def prices(self, area: Area, bold: bool) -> NDArray[np.int32]:
        state = self.state
        costs: NDArray[np.int32] = self.costs(bold).take(state.map.glyphs[area])
        costs[state.landmarks.solid[area] | self.barred[area]] = 0
        for being in state.beings:
            x, y = being.at[0] - area[0].start, being.at[1] - area[1].start
            if 0 <= x < costs.shape[0] and 0 <= y < costs.shape[1] and costs[x, y]:
                costs[x, y] += CROWD_COST
        for being in state.shunned:
            if within(being.at, state.at, BERTH):
                continue  # too late to walk round it, and the way out must not look dear
            x, y = being.at[0] - area[0].start, being.at[1] - area[1].start
            near = costs[max(0, x - BERTH) : max(0, x + BERTH + 1), max(0, y - BERTH) : max(0, y + BERTH + 1)]
            near[near > 0] += CROWD_COST
        return costs

    def _areas(self) -> Iterator[tuple[int, Area]]:
        last = None
        for radius in RADII:
            if (area := self.state.map.around(self.state.at, radius)) != last:
                yield radius, area
            last = area

    def _distance_map(self, radius: int, area: Area, bold: bool) -> DistanceMap:
        if (radius, bold) not in self._distance_maps:
            self._distance_maps[radius, bold] = DistanceMap(area, self.prices(area, bold), self.state.at, self.searcher)
        return self._distance_maps[radius, bold]

    def distance_maps(self, bold: bool = False) -> Iterator[DistanceMap]:
        """From the hero, each wider than the last."""
        for radius, area in self._areas():
            yield self._distance_map(radius, area, bold)

    def route(self, goal: Cell, beside: bool, bold: bool = False) -> list[Cell] | None:
        """The cells to step on. Toward a goal deep in the unknown, the bold get as much of the way as can be told."""
        if beside and goal == self.state.at:
            return next(self.distance_maps(bold)).path(goal, beside)
        for radius, area in self._areas():
            if (
                within(goal, self.state.at, radius)
                and (path := self._distance_map(radius, area, bold).way(goal, beside)) is not None
            ):
                return path
        if not (bold and self.state.map.holds(goal)):
            return None
        *_, distances = self.distance_maps(bold)
        if distances.holds(goal):
            return None
        xs, ys = distances.offsets(goal)
        unseen = self.state.map.glyphs[distances.area] == UNKNOWN  # on known ground it would pace up and down a shore
        nearer = distances.least(unseen, distances.distance + (UNKNOWN_COST + 1) * (abs(xs) + abs(ys)))
        return self.route(nearer[0], beside=False, bold=True) if nearer else None

    def nearest(self, terrain: str) -> tuple[Cell, int] | None:
        """The cell of a terrain that is quickest to stand beside, and the cost of getting there."""
        state = self.state
        if not state.knows_of(terrain):
            return None
        code, faced = state.map.codes[terrain], state.faced
        ahead = not state.rules.hero.turns and state.map.holds(faced) and state.map.glyphs[faced] == code
        if ahead and not (self.barred[faced] or state.landmarks.solid[faced] or state.occupied(faced)):
            return faced, 0
        for distances in self.distance_maps():
            if terrain not in distances.nearest:
                free = (state.map.glyphs[distances.area] == code) & ~self.barred[distances.area]
                if state.map.walks[code] or state.beliefs.doubted:  # under other rules, a floor may not be walked on
                    free &= ~state.landmarks.solid[distances.area]
                is_massive = state.rules.terrain[terrain].within == terrain
                state.company.leave_theirs(free, distances, state.frame.tick, is_massive)
                distances.nearest[terrain] = distances.least(free, distances.beside) if free.any() else None
            if found := distances.nearest[terrain]:
                return found[0], int(found[1])
        return None
