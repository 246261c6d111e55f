"""Growing a plant: any cow or monster next to it kills it, so it goes in a nook and is walled in."""

from collections.abc import Iterator

import numpy as np

from agent.core.intent import Intent
from agent.core.option import Option, impossible
from agent.core.relations import Cell
from agent.core.skill import DONE, End, Outcome, Skill
from agent.games.crafter.wilds import Wilds, sides
from agent.games.grid.atlas import UNKNOWN
from agent.games.grid.bill import Bill
from agent.games.grid.frames import Thing
from agent.games.grid.making import set_down
from agent.games.grid.moves import NO_PATH, toward, travel

A_WALL = 5  # ticks to set one
SHY = 4  # steps kept from any creature, since the plant stands open until its walls are up
NEAR = 13  # steps, well within those at which it grows
CLOSE = 4  # steps from which to begin


def _open_sides(scene: Wilds, cell: Cell) -> list[Cell]:
    return [side for side in sides(cell) if scene.atlas.walkable(side) and not scene.landmarks.solid[side]]


def gaps(scene: Wilds) -> list[Cell]:
    return _open_sides(scene, scene.plant.at) if scene.plant else []


def _stone_wanted(scene: Wilds) -> int:
    cell = scene.plant.at if scene.plant else _nook(scene)
    return len(_open_sides(scene, cell)) if cell else 0


def makings(scene: Wilds) -> Bill:
    bill = Bill(scene, "stone", _stone_wanted(scene) + (not scene.plant))  # one is kept for a shelter
    if not scene.plant:
        bill.also("sapling", 1)
    return bill


def _nook(scene: Wilds) -> Cell | None:
    gaping = scene.atlas.table(lambda ground: 2 if ground.bridge else ground.walk)  # arrows cross water
    gaping[UNKNOWN] = 1
    for flood in scene.floods():
        glyphs = scene.atlas.glyphs[flood.area]
        gapes = gaping[glyphs]
        open_sides = np.full_like(gapes, 4)
        open_sides[1:-1, 1:-1] = gapes[2:, 1:-1] + gapes[:-2, 1:-1] + gapes[1:-1, 2:] + gapes[1:-1, :-2]
        grass = (glyphs == scene.atlas.codes["grass"]) & (flood.costs > 0)
        for being in scene.beings:
            xs, ys = flood.offsets(being.at)
            grass &= abs(xs) + abs(ys) > SHY
        if found := flood.least(grass, flood.beside + A_WALL * open_sides.clip(1)):
            return found[0]
    return None


def _come_to(scene: Wilds, cell: Cell) -> Skill:
    return travel(scene, cell, True, lambda: next(scene.floods()).cost(cell) <= CLOSE or scene.at in sides(cell))


def _sow(scene: Wilds) -> Skill:
    if not (nook := _nook(scene)):
        return Outcome(End.NO_PATH, "no grass is within reach")
    return (yield from _come_to(scene, nook)) and (yield from set_down(scene, "plant", lambda: [nook]))


def _fence(scene: Wilds) -> Skill:
    while gaps(scene) and scene.has("stone"):
        outcome = (yield from _come_to(scene, gaps(scene)[0])) and (
            yield from set_down(scene, "wall", lambda: gaps(scene))
        )
        if not outcome:
            return outcome
    return DONE


def _draw_near(scene: Wilds, cell: Cell, steps: int) -> Skill:
    """The plant's walls are barred, so there is no route to the plant itself."""
    for flood in scene.floods():
        xs, ys = flood.offsets(cell)
        if found := flood.least(abs(xs) + abs(ys) <= steps, flood.distance):
            return (yield from travel(scene, found[0]))
    return NO_PATH


def revisit(scene: Wilds, plant: Thing) -> Option:
    intent, why = Intent("go", "plant"), "it grows only while you are near"
    return Option("go_plant", "go back to the plant", intent, lambda: _draw_near(scene, plant.at, NEAR), why)


def _pick(scene: Wilds, cell: Cell) -> Skill:
    scene.unguard()
    outcome = yield from travel(scene, cell, True, lambda: not (scene.plant and scene.ripe))
    return (yield from toward(scene, "gather", cell)) if outcome and scene.plant and scene.plant.ripe else outcome


def eat(scene: Wilds) -> Option:
    plant, intent = scene.plant, Intent("eat", "plant")
    if not (plant and scene.ripe):
        return impossible(intent, "no plant is ripe", "one is")
    return Option("eat_plant", "eat the ripe plant", intent, lambda: _pick(scene, plant.at), scene.where(plant.at))


def tend(scene: Wilds) -> Iterator[Option]:
    """The next thing to do for the plant, if there is one."""
    plant = scene.plant
    if not plant:
        option = Option("sow", "plant a sapling in a nook", Intent("build", "plant"), lambda: _sow(scene))
        if scene.all("zombie"):
            option = option.withhold("a zombie would trample it", "none is in sight")
        ready = scene.has("sapling") and scene.has("stone") > _stone_wanted(scene)
        yield option if ready else option.withhold("it takes a sapling, and stone for its walls", "you have them")
    elif scene.ripe:
        yield eat(scene)
    elif gaps(scene):
        option = Option("guard_plant", "wall in the plant", Intent("build", "wall"), lambda: _fence(scene))
        yield option.but(spends=("stone",)) if scene.has("stone") else option.withhold("you have no stone")
