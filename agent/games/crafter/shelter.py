"""Digging in: two cells into rock or out into a lake, a step back, and a stone in the gap. Then sleep is safe."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from agent.core.intent import Intent
from agent.core.option import Option
from agent.core.relations import STEPS, Cell, shifted, steps_between
from agent.core.skill import DONE, End, Outcome, Skill, attempt
from agent.games.crafter.wilds import AWAKE_WITHIN, BOWSHOT, Wilds, sides
from agent.games.grid.atlas import UNKNOWN
from agent.games.grid.flood import FAR, Flood, count_around, least_beside
from agent.games.grid.making import set_down
from agent.games.grid.moves import step, toward, travel

AWAY_FROM_THE_PLANT = 10  # steps that a den is worth if the plant grows meanwhile
WATERSIDE = 3  # and if the hero can drink in it
IN_THE_MOUNTAINS = 7  # and if there is mining to be done from it
A_WALL = 5  # ticks to build one
NO_WALL = 9  # more than a den has
RESOLVE = 4  # steps by which another den must be better than the one begun
CLOSE = 3
LONGEST_DIG = 120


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


def _holes(scene: Wilds, flood: Flood) -> NDArray[np.int32]:
    """The walls that each cell lacks, were it the side of a den."""
    glyphs, codes = scene.atlas.glyphs[flood.area], scene.atlas.codes
    holes = scene.atlas.walks[glyphs].astype(np.int32)
    for archer in scene.archers:
        xs, ys = flood.offsets(archer)
        holes |= (glyphs == codes["water"]) & (abs(xs) + abs(ys) <= BOWSHOT)
    for cell in filter(flood.holds, scene.shot_over):
        holes[flood.local(cell)] |= scene.flown_over(cell)
    holes[(glyphs == UNKNOWN) | (glyphs == codes["lava"]) | scene.landmarks.solid[flood.area]] = NO_WALL
    return holes


def _drawbacks(scene: Wilds, flood: Flood) -> NDArray[np.int32]:
    """In steps. A night is better spent near the plant, beside water, or where there is mining to be done."""
    glyphs, codes = scene.atlas.glyphs[flood.area], scene.atlas.codes
    costs, mining = np.zeros_like(flood.costs), scene.lacks("collect_diamond")
    if scene.growing:
        xs, ys = flood.offsets(scene.growing.at)
        costs += AWAY_FROM_THE_PLANT * (1 if mining or scene.beset else 2) * (abs(xs) + abs(ys) >= AWAKE_WITHIN)
    if scene.you.drink < 8:
        costs -= WATERSIDE * ~least_beside(glyphs != codes["water"], True)
    if scene.night and mining and not scene.beset:
        costs -= np.minimum(count_around(glyphs == codes["stone"], 4) // 4, IN_THE_MOUNTAINS)
    return costs


def _den_in(scene: Wilds, flood: Flood) -> Den | None:
    """Every cell is weighed as the back of a den, in each direction, with the walls that would have to be built."""
    lacking = _framed(_holes(scene, flood), NO_WALL)
    prices = np.where(flood.costs > 0, flood.costs, FAR)
    price, distance = _framed(prices, FAR), _framed(flood.distance, FAR)
    width, height = flood.costs.shape
    astray = _drawbacks(scene, flood)

    def off(dx: int, dy: int) -> tuple[slice, slice]:
        return np.s_[2 + dx : 2 + dx + width, 2 + dy : 2 + dy + height]

    dens = []
    for dx, dy in STEPS.values():
        walls = lacking[off(dx, dy)] + lacking[off(dy, dx)] + lacking[off(-dy, -dx)]
        walls += lacking[off(dy - dx, dx - dy)] + lacking[off(-dy - dx, -dx - dy)]
        porch, gap = off(-dx, -dy), off(-2 * dx, -2 * dy)
        way = np.where(distance[porch] == 0, 0, distance[gap] + price[porch]) + prices
        costs = np.where(flood.distance == 0, price[porch], way) + A_WALL * (1 + scene.beset) * walls + astray
        if scene.den and scene.den[1] == (dx, dy) and flood.holds(scene.den[0]):
            costs[flood.local(scene.den[0])] -= RESOLVE
        if found := flood.least(walls <= max(0, min(5, scene.has("stone") - 1)), costs):
            dens.append(Den(found[0], (dx, dy), int(found[1])))
    return min(dens, key=lambda den: den.cost, default=None)


def _framed(values: NDArray[np.int32], beyond: int) -> NDArray[np.int32]:
    framed = np.full((values.shape[0] + 4, values.shape[1] + 4), beyond, np.int32)
    framed[2:-2, 2:-2] = values
    return framed


def _closes(scene: Wilds) -> bool:
    return bool(scene.has("stone") and not scene.occupied(scene.faced) and scene.shut_in(plug=scene.faced))


def _work_on(scene: Wilds, den: Den) -> Skill:
    """Until the den is made, or it is time to weigh it again."""

    def holes() -> list[Cell]:
        return list(filter(scene.leaks, den.walls))

    def enough() -> bool:
        return scene.frame.tick > began and (scene.unsettled or _closes(scene))

    began = scene.frame.tick
    if holes() and steps_between(scene.at, den.back) <= CLOSE:
        return (yield from set_down(scene, "wall", holes))
    if scene.at == den.back:
        return (yield from step(scene, den.porch))
    return (
        yield from travel(
            scene, den.back, until=lambda: enough() or (holes() and steps_between(scene.at, den.back) <= CLOSE)
        )
    )


def dig_in(scene: Wilds) -> Skill:
    for _ in range(LONGEST_DIG):
        if scene.sealed:
            return DONE
        if _closes(scene):
            yield from toward(scene, "build wall", scene.faced)
            continue
        den = next(filter(None, (_den_in(scene, flood) for flood in scene.floods())), None)
        if not den or (scene.at == den.back and not scene.has("stone")):
            return Outcome(End.NO_PATH, "there is nowhere to dig in, or no stone for the gap")
        scene.den = den.back, den.inward
        with scene.sparing(den.walls):
            if not (outcome := (yield from _work_on(scene, den))):
                return outcome
    return Outcome(End.TIMED_OUT)


def _rest(scene: Wilds, ticks: int) -> Skill:
    if not scene.you.asleep and not (outcome := (yield from dig_in(scene))):
        return outcome
    if scene.you.energy < scene.rules.hero.stack and not scene.you.asleep:
        yield from attempt("sleep")
    while scene.you.asleep or (ticks := ticks - 1) >= 0:
        yield None
    return DONE


def shelter(scene: Wilds, intent: Intent) -> Option:
    option = Option("shelter", "dig in and close the gap", intent, lambda: dig_in(scene), restful=True)
    if scene.sealed:
        return option.withhold("you are shut in already")
    return option if scene.has_tool else option.withhold("it takes a pickaxe", "you have one")


def sleep(scene: Wilds, intent: Intent) -> Option:
    """Sleep heals twice as fast and halves hunger, so a resting hero sleeps whenever the game allows."""
    ticks = 0 if scene.you.asleep or scene.you.energy < scene.rules.hero.stack else 9
    option = Option("sleep", "sleep in a closed shelter", intent, lambda: _rest(scene, ticks), restful=True)
    able = scene.has_tool or scene.sealed or scene.you.asleep
    return option if able else option.withhold("a shelter takes a pickaxe", "you have one")
