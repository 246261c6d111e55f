"""Growing a plant: any cow or monster next to it kills it, so it goes in a nook and is walled in."""

from collections.abc import Iterator

import numpy as np

from agent.core.option import Option, impossible
from agent.core.relations import Cell
from agent.core.skill import DONE, End, Outcome, Skill
from agent.games.crafter.state import CrafterState
from agent.games.crafter.ways import sides
from agent.games.tiles.combat import cut_short
from agent.games.tiles.crafting.making import set_down, used_up
from agent.games.tiles.crafting.recipe_tree import RecipeTree, tree_of
from agent.games.tiles.map import UNKNOWN
from agent.games.tiles.moves import NO_PATH, toward, travel
from agent.games.tiles.snapshot import Thing
from agent.language.effect import Effect
from agent.language.intent import Intent

A_WALL = 5  # ticks to set one
SHY = 4  # steps kept from any creature, since the plant stands open until its walls are up
NEAR = 13  # steps, well within those at which it grows
CLOSE = 4  # steps from which to begin


def _open_sides(state: CrafterState, cell: Cell) -> list[Cell]:
    return [side for side in sides(cell) if state.map.walkable(side) and not state.landmarks.solid[side]]


def gaps(state: CrafterState) -> list[Cell]:
    return _open_sides(state, state.plant.at) if state.plant else []


def _stone_wanted(state: CrafterState) -> int:
    cell = state.plant.at if state.plant else _nook(state)
    return len(_open_sides(state, cell)) if cell else 0


def _goods(state: CrafterState) -> dict[str, int]:
    for_a_shelter = 0 if state.plant else 1
    goods, seed = state.masonry(_stone_wanted(state) + for_a_shelter), state.recipe("plant")
    for item, count in seed.needs.items() if seed and not state.plant else ():
        goods[item] = min(state.rules.hero.stack, goods.get(item, 0) + count)
    return goods


def makings(state: CrafterState) -> RecipeTree | None:
    return tree_of(state, _goods(state))


def _nook(state: CrafterState) -> Cell | None:
    gaping = state.map.table(lambda ground: 2 if ground.bridge else ground.walk)  # arrows cross water
    gaping[UNKNOWN] = 1
    beds = [state.map.codes[name] for name in state.rules.structures["plant"].on]
    for distances in state.ways.distance_maps():
        glyphs = state.map.glyphs[distances.area]
        gapes = gaping[glyphs]
        open_sides = np.full_like(gapes, 4)
        open_sides[1:-1, 1:-1] = gapes[2:, 1:-1] + gapes[:-2, 1:-1] + gapes[1:-1, 2:] + gapes[1:-1, :-2]
        grass = np.isin(glyphs, beds) & ~(state.landmarks.solid | state.ways.barred)[distances.area]
        for being in state.beings:
            xs, ys = distances.offsets(being.at)
            grass &= abs(xs) + abs(ys) > SHY
        if found := distances.least(grass, distances.beside + A_WALL * open_sides.clip(1)):
            return found[0]
    return None


def _come_to(state: CrafterState, cell: Cell) -> Skill:
    return travel(
        state, cell, True, lambda: next(state.ways.distance_maps()).cost(cell) <= CLOSE or state.at in sides(cell)
    )


def _sow(state: CrafterState) -> Skill:
    if not (nook := _nook(state)):
        return Outcome(End.NO_PATH, "no grass is within reach")
    return (yield from _come_to(state, nook)) and (yield from set_down(state, "plant", lambda: [nook]))


def _fence(state: CrafterState) -> Skill:
    while gaps(state) and state.walls:
        outcome = (yield from _come_to(state, gaps(state)[0])) and (
            yield from set_down(state, "wall", lambda: gaps(state))
        )
        if not outcome:
            return outcome
    return cut_short(state, "you have nothing left to build a wall of") if gaps(state) else DONE


def _draw_near(state: CrafterState, cell: Cell, steps: int) -> Skill:
    """The plant's walls are barred, so there is no route to the plant itself."""
    for distances in state.ways.distance_maps():
        xs, ys = distances.offsets(cell)
        if found := distances.least(abs(xs) + abs(ys) <= steps, distances.distance):
            return (yield from travel(state, found[0]))
    return NO_PATH


def revisit(state: CrafterState, plant: Thing) -> Option:
    intent, why = Intent("go", "plant"), "it grows only while you are near"
    return Option("go_plant", "go back to the plant", intent, lambda: _draw_near(state, plant.at, NEAR), why)


def _pick(state: CrafterState, cell: Cell) -> Skill:
    state.unguard()
    outcome = yield from travel(state, cell, True, lambda: not (state.plant and state.ripe))
    if outcome and not (state.plant and state.plant.ripe):
        return cut_short(state, "the plant is gone, or not ripe after all")
    return outcome and (yield from toward(state, "gather", cell))


def eat(state: CrafterState) -> Option:
    plant, intent = state.plant, Intent("eat", "plant")
    if not (plant and state.ripe):
        return impossible(intent, "no plant is ripe", "one is")
    option = Option("eat_plant", "eat the plant", intent, lambda: _pick(state, plant.at), state.where(plant.at))
    return option.but(effect=Effect.CONSUMES)


def sow(state: CrafterState) -> Option:
    option = Option("sow", "plant a sapling", Intent("build", "plant"), lambda: _sow(state), "in a nook")
    if seed := state.recipe("plant"):
        option = option.but(spends=seed.needs)
    if state.chasers:
        option = option.withhold(f"a {state.chasers[0].kind} would trample it", "none is in sight")
    ready = state.recipe("plant") and all(state.has(item) >= count for item, count in _goods(state).items())
    return option if ready else option.withhold("it takes a sapling, and stone for its walls", "you have them")


def fence(state: CrafterState, intent: Intent) -> Option:
    wall = state.recipe("wall")
    stone = used_up(state, wall, len(gaps(state))) if wall else {}
    option = Option("guard_plant", "wall in the plant", intent, lambda: _fence(state), spends=stone)
    if not gaps(state):
        return option.withhold("no plant stands open")
    return option if state.walls else option.withhold("you have nothing to build a wall of")


def tend(state: CrafterState) -> Iterator[Option]:
    """The next thing to do for the plant, if there is one."""
    if not state.plant:
        yield sow(state)
    elif state.ripe:
        yield eat(state)
    elif gaps(state):
        yield fence(state, Intent("fence"))
