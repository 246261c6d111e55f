"""Digging in: two cells into rock or out into a lake, a step back, and a stone in the gap. Then sleep is safe."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from agent.core.option import Option
from agent.core.relations import STEPS, Cell, shifted, steps_between
from agent.core.skill import DONE, End, Outcome, Skill, attempt
from agent.games.crafter.state import AWAKE_WITHIN, CrafterState
from agent.games.crafter.ways import BOWSHOT, sides
from agent.games.tiles.combat import cut_short
from agent.games.tiles.crafting.making import set_down, used_up
from agent.games.tiles.map import UNKNOWN
from agent.games.tiles.moves import step, toward, travel
from agent.games.tiles.pathfinding import FAR, DistanceMap, count_around, least_beside
from agent.language.intent import Intent

AWAY_FROM_THE_PLANT = 10  # steps that a den is worth if the plant grows meanwhile
WATERSIDE = 3  # and if the hero can drink in it
IN_THE_MOUNTAINS = 7  # and if there is mining to be done from it
A_WALL = 5  # ticks to build one
MOST_WALLS = 6  # of a den, with its gap
NO_WALL = 9  # more than a den has
RESOLVE = 4  # steps by which another den must be better than the one begun
CLOSE = 3
LONGEST_DIG = 120
NO_DIGGING = "a shelter takes a pickaxe, and stone that it can dig through"


@dataclass(frozen=True)
class Den:
    back: Cell
    inward: Cell  # the step from the porch to the back
    cost: int

    @property
    def porch(self) -> Cell:
        """Where the hero ends up, facing the gap."""
        return shifted(self.back, self.inward, -1)

    @property
    def walls(self) -> list[Cell]:
        inside = self.porch, self.back, shifted(self.porch, self.inward, -1)
        return [cell for cell in sides(self.porch) + sides(self.back) if cell not in inside]


def _holes(state: CrafterState, distances: DistanceMap) -> NDArray[np.int32]:
    """The walls that each cell lacks, were it the side of a den."""
    glyphs, codes = state.map.glyphs[distances.area], state.map.codes
    holes = state.map.walks[glyphs].astype(np.int32)
    for archer in state.archers:
        xs, ys = distances.offsets(archer)
        holes |= (glyphs == codes["water"]) & (abs(xs) + abs(ys) <= BOWSHOT)
    for cell in filter(distances.holds, state.shot_over):
        holes[distances.local(cell)] |= state.flown_over(cell)
    deadly = state.map.table(lambda ground: ground.deadly)[glyphs] > 0
    holes[(glyphs == UNKNOWN) | deadly | state.landmarks.solid[distances.area]] = NO_WALL
    return holes


def _drawbacks(state: CrafterState, distances: DistanceMap) -> NDArray[np.int32]:
    """In steps. A night is better spent near the plant, beside water, or where there is mining to be done."""
    glyphs, codes = state.map.glyphs[distances.area], state.map.codes
    costs, mining = np.zeros_like(distances.costs), bool(state.uncollected)
    if state.growing:
        xs, ys = distances.offsets(state.growing.at)
        costs[abs(xs) + abs(ys) >= AWAKE_WITHIN] += AWAY_FROM_THE_PLANT * (1 if mining or state.beset else 2)
    if state.you.drink < 8:
        costs[~least_beside(glyphs != codes["water"], True)] -= WATERSIDE
    if state.night and mining and not state.beset:
        costs -= np.minimum(count_around(glyphs == codes["stone"], 4) // 4, IN_THE_MOUNTAINS)
    return costs


def _den_in(state: CrafterState, distances: DistanceMap) -> Den | None:
    """Every cell is weighed as the back of a den, in each direction, with the walls that would have to be built."""
    lacking = _framed(_holes(state, distances), NO_WALL)
    prices = np.where(distances.costs > 0, distances.costs, FAR)
    price, distance = _framed(prices, FAR), _framed(distances.distance, FAR)
    width, height = distances.costs.shape
    astray, a_wall = _drawbacks(state, distances), 2 * A_WALL if state.beset else A_WALL

    def off(dx: int, dy: int) -> tuple[slice, slice]:
        return np.s_[2 + dx : 2 + dx + width, 2 + dy : 2 + dy + height]

    dens = []
    for dx, dy in STEPS.values():
        walls = lacking[off(dx, dy)] + lacking[off(dy, dx)] + lacking[off(-dy, -dx)]
        walls += lacking[off(dy - dx, dx - dy)] + lacking[off(-dy - dx, -dx - dy)]
        porch, gap = off(-dx, -dy), off(-2 * dx, -2 * dy)
        way = np.where(distance[porch] == 0, 0, distance[gap] + price[porch]) + prices
        costs = np.where(distances.distance == 0, price[porch], way) + a_wall * walls + astray
        if state.den and state.den[1] == (dx, dy) and distances.holds(state.den[0]):
            costs[distances.local(state.den[0])] -= RESOLVE
        if found := distances.least(walls <= max(0, min(MOST_WALLS, state.walls) - 1), costs):
            dens.append(Den(found[0], (dx, dy), int(found[1])))
    return min(dens, key=lambda den: den.cost, default=None)


def _framed(values: NDArray[np.int32], beyond: int) -> NDArray[np.int32]:
    framed = np.full((values.shape[0] + 4, values.shape[1] + 4), beyond, np.int32)
    framed[2:-2, 2:-2] = values
    return framed


def _closes(state: CrafterState) -> bool:
    is_free = not (state.occupied(state.faced) or state.landmarks.at(state.faced))
    return bool(state.walls and is_free and state.shut_in(plug=state.faced))


def _work_on(state: CrafterState, den: Den) -> Skill:
    """Until the den is made, or it is time to weigh it again."""

    def holes() -> list[Cell]:
        return list(filter(state.leaks, den.walls))

    def enough() -> bool:
        return state.frame.tick > began and (state.unsettled or _closes(state))

    began = state.frame.tick
    if holes() and steps_between(state.at, den.back) <= CLOSE:
        return (yield from set_down(state, "wall", holes))
    if state.at == den.back:
        return (yield from step(state, den.porch))
    return (
        yield from travel(
            state, den.back, until=lambda: enough() or (holes() and steps_between(state.at, den.back) <= CLOSE)
        )
    )


def dig_in(state: CrafterState) -> Skill:
    for _ in range(LONGEST_DIG):
        if state.sealed:
            return DONE
        if _closes(state):
            yield from toward(state, "build wall", state.faced)
            continue
        den = next(filter(None, (_den_in(state, distances) for distances in state.ways.distance_maps())), None)
        if not den or (state.at == den.back and not state.walls):
            return Outcome(End.NO_PATH, "there is nowhere to dig in, or no stone for the gap")
        state.den = den.back, den.inward
        with state.sparing(den.walls):
            if not (outcome := (yield from _work_on(state, den))):
                return outcome
    return Outcome(End.TIMED_OUT)


def _rest(state: CrafterState, ticks: int, rough: bool = False) -> Skill:
    if not (state.you.asleep or rough) and not (outcome := (yield from dig_in(state))):
        return outcome
    if state.you.energy < state.rules.hero.stack and not state.you.asleep:
        yield from attempt("sleep")
    slept = state.you.asleep
    while state.you.asleep or (ticks := ticks - 1) >= 0:
        yield None
    if state.you.energy >= state.rules.hero.stack:
        return DONE if slept else Outcome(End.DONE, "you rested, but are not tired enough to sleep")
    return cut_short(state, "you were woken") if slept else Outcome(End.DONE, "you rested without sleeping")


def _walling(state: CrafterState) -> dict[str, int]:
    """The most that closing a den can take of what is carried."""
    wall = state.recipe("wall")
    if state.sealed or state.you.asleep or not (wall and state.walls):
        return {}
    return used_up(state, wall, MOST_WALLS)


def shelter(state: CrafterState, intent: Intent) -> Option:
    option = Option("shelter", "shelter", intent, lambda: dig_in(state), "dig in and close the gap", restful=True)
    option = option.but(spends=_walling(state))
    if state.sealed:
        return option.withhold("you are shut in already")
    return option if state.can_dig_in else option.withhold(NO_DIGGING, "you can")


def sleep(state: CrafterState, intent: Intent) -> Option:
    """Sleep heals twice as fast and halves hunger, so a resting hero sleeps whenever the game allows."""
    ticks = 0 if state.you.asleep or state.you.energy < state.rules.hero.stack else 9
    option = Option("sleep", "sleep", intent, lambda: _rest(state, ticks), "in a closed shelter", restful=True)
    option = option.but(spends=_walling(state))
    if state.can_dig_in or state.sealed or state.you.asleep:
        return option
    return doze(state) if state.beliefs.doubted else option.withhold(NO_DIGGING, "you can")


def hide(state: CrafterState) -> Option:
    """With no walls to be had, the next best is to be far from where the night's foes appear."""

    def skill() -> Skill:
        for distances in state.ways.distance_maps():
            secluded = count_around(~state.cover().covered, 3)[distances.area] == 0
            if found := distances.least(secluded, distances.distance):
                return (yield from travel(state, found[0]))
        return Outcome(End.NO_PATH, "all that is in reach lies open")

    return Option("hide", "shelter", Intent("shelter"), skill, "away from the grass", restful=True)


def doze(state: CrafterState) -> Option:
    """In the open, where the rules may allow no shelter."""
    option = Option("doze", "sleep", Intent("rest"), lambda: _rest(state, 0, rough=True), "in the open", restful=True)
    if state.you.energy >= state.rules.hero.stack:
        return option.withhold("you are not tired")
    is_unsafe = state.chasers or state.missiles or (state.night and state.you.energy)
    return option.advise("a foe would find you asleep", "all is quiet") if is_unsafe else option
