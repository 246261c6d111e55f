"""Walling up a cave's mouth."""

from collections.abc import Iterator
from contextlib import closing

from agent.core.option import Option, impossible
from agent.core.relations import STEPS, Cell, Place, shifted, steps_between, within
from agent.core.skill import Skill, linger
from agent.games.realm.house import LOAD
from agent.games.realm.leads import leads
from agent.games.realm.state import RealmState
from agent.games.tiles.crafting.goods import loot
from agent.games.tiles.crafting.making import dismantle, lacking, raise_at
from agent.games.tiles.crafting.obtaining import STEP, next_steps
from agent.games.tiles.crafting.recipe_tree import RecipeTree
from agent.games.tiles.geography import CAVE_FLOOR
from agent.games.tiles.landmarks import UNDERFOOT
from agent.games.tiles.moves import travel
from agent.games.tiles.searching import search_for
from agent.language.intent import Intent, Pins

SPAN = 3  # cells from a mouth, within which another opening belongs to it
UNTOUCHED = 7  # and within which no stone is dug, since that would open the cave again


def openings(state: RealmState, mouth: Cell) -> list[Cell]:
    """The cells still to be walled, nearest first."""
    mouths = [feature.cells for feature in state.geography.features(state.at) if feature.kind == "cave_mouth"]
    cells = [cell for cells in mouths if any(within(cell, mouth, SPAN) for cell in cells) for cell in cells]
    return sorted(
        (cell for cell in cells if not state.landmarks.solid[cell]), key=lambda it: steps_between(state.at, it)
    )


def _from_outside(state: RealmState, cell: Cell) -> Skill:
    anyway = bool(state.work.step and state.work.step.anyway)
    floors = [state.rules.terrain.get(name) for name in CAVE_FLOOR]
    sides = [side for step in STEPS.values() if state.map.walkable(side := shifted(cell, step))]
    outsides = [side for side in sides if state.map.terrain(side) not in floors] or sides
    outside = min(outsides, key=lambda side: state.landmarks.solid[side])
    if state.landmarks.solid[outside]:  # such as a workbench, built for the pickaxe that won the stone
        thing = next(thing for thing in state.landmarks.at(outside) if thing.kind not in UNDERFOOT)
        return (yield from dismantle(state, Intent("dismantle", thing.kind, target=thing.id, anyway=anyway)).skill())
    if not (outcome := (yield from travel(state, outside))):
        return outcome
    if heap := next(iter(state.landmarks.at(cell)), None):
        return (yield from loot(state, Intent("loot", heap.kind, target=heap.id)).skill())
    if state.occupied(cell):
        return (yield from linger(5))
    return (yield from raise_at(state, "wall", cell))


def _sparing(state: RealmState, mouth: Cell, option: Option) -> Option:
    def skill() -> Skill:
        with state.unmined(mouth, UNTOUCHED), closing(option.skill()) as work:
            return (yield from work)

    return option.but(skill=skill)


def _parts(state: RealmState, mouth: Cell) -> Iterator[Option]:
    cells, recipe = openings(state, mouth), state.recipe("wall")
    if not (cells and recipe):
        return
    tree = RecipeTree(state, "wall", min(LOAD, len(cells)))
    with state.unmined(mouth, UNTOUCHED):
        fetching = [step for step in next_steps(state, tree, leads) if step.id != "build_wall"]
    yield from (_sparing(state, mouth, step) for step in fetching)
    if not lacking(state, recipe):
        score = 2 * STEP if not fetching or within(state.at, mouth, SPAN) else 0
        wall = Intent("build", "wall")
        yield Option(
            "wall_up",
            "wall up the opening",
            wall,
            lambda: _from_outside(state, cells[0]),
            "",
            score,
            spends=recipe.needs,
        )


def wall_up(state: RealmState, intent: Intent) -> Option:
    """A cave mouth, or the one nearest to a place that the hero has named."""
    if intent.cell:
        mouth = intent.cell
        return Option("wall_up", intent.order, intent, parts=lambda: _parts(state, mouth))
    origin = state.memory.cells.names.get(intent.noun, Place()).cell
    if not (origin or "cave" in intent.noun):
        return impossible(intent, 'only a cave mouth can be walled up; "build a house next to" it walls in a place')
    feature = state.geography.of(intent.noun if "cave_mouth" in intent.noun else "cave_mouth", origin or state.at)
    if not feature:
        return Option("wall_up", intent.order, intent, parts=lambda: [search_for(state, "cave_mouth")])
    x, y = feature.nearest(origin or state.at)
    return Option("wall_up", intent.order, intent, pins=Pins(Place(cell=(x, y))))
