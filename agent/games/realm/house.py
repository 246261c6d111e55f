"""A walled house: a square of walls with a gap for a door, on the nearest open ground."""

from collections.abc import Iterator

from agent.core.intent import Intent
from agent.core.option import Option
from agent.core.relations import Cell, shifted, steps_between
from agent.core.skill import DONE, Skill
from agent.games.tiles.exploring import explore
from agent.games.tiles.making import lacking, raise_at
from agent.games.tiles.obtaining import STEP, Leads, next_steps, work_through
from agent.games.tiles.pathfinding import count_around
from agent.games.tiles.placing import is_free
from agent.games.tiles.recipe_tree import RecipeTree
from agent.games.tiles.state import WorldState

HALF = 2
DOOR = (0, HALF)
SPAN = range(-HALF, HALF + 1)
RING = [(dx, dy) for dx in SPAN for dy in SPAN if HALF in (abs(dx), abs(dy)) and (dx, dy) != DOOR]
LOAD = 8  # walls' worth of stone carried at a time


def site(state: WorldState) -> Cell | None:
    noted = state.memory.notes.get("house", "")
    x, _, y = noted.partition(",")
    return (int(x), int(y)) if noted else None


def _survey(state: WorldState) -> Cell | None:
    """Open ground with room to walk all round."""
    for distances in state.distance_maps():
        clear = state.map.walks[state.map.glyphs[distances.area]] & ~state.landmarks.solid[distances.area]
        if found := distances.least(count_around(clear, HALF + 1) == (2 * HALF + 3) ** 2, distances.distance):
            state.memory.notes.put("house", f"{found[0][0]},{found[0][1]}")
            return found[0]
    return None


def gaps(state: WorldState, centre: Cell) -> list[Cell]:
    """Where a wall is still wanted. A tree that has grown there does as well."""
    cells = (shifted(centre, offset) for offset in RING)
    return [cell for cell in cells if state.map.walkable(cell) and not state.landmarks.solid[cell]]


def finished(state: WorldState) -> bool:
    centre = site(state)
    return centre is not None and not gaps(state, centre)


def _lay(state: WorldState, centre: Cell) -> Skill:
    while (recipe := state.recipe("wall")) and not lacking(state, recipe):
        free = [cell for cell in gaps(state, centre) if is_free(state, cell)]
        if not free:
            break
        if not (
            outcome := (
                yield from raise_at(state, "wall", min(free, key=lambda cell: abs(steps_between(state.at, cell) - 1)))
            )
        ):
            return outcome
    return DONE


def house_steps(state: WorldState, leads: Leads) -> Iterator[Option]:
    centre = site(state) or _survey(state)
    recipe = state.recipe("wall")
    if not centre or not recipe:
        yield explore(state, Intent("explore")).but(why="to find open ground", score=STEP)
        return
    left = len(gaps(state, centre))
    steps = [
        step for step in next_steps(state, RecipeTree(state, "wall", min(left, LOAD)), leads) if step.id != "build_wall"
    ]
    yield from steps
    if left and not lacking(state, recipe):
        at_the_site = steps_between(state.at, centre) <= 2 * HALF + 2
        why = f"{left} walls to go, {state.where(centre)}"
        score = STEP + 20 if at_the_site or not steps else STEP - 35
        intent = Intent("build", "house")
        yield Option(
            "build_house",
            "lay the house's walls",
            intent,
            lambda: _lay(state, centre),
            why,
            score,
            spends=tuple(recipe.needs),
        )


def build(state: WorldState, intent: Intent, leads: Leads) -> Option:
    """A whole house, as one order."""

    def skill() -> Skill:
        if finished(state):
            state.memory.notes.drop("house")
        return (yield from work_through(state, lambda: [] if finished(state) else list(house_steps(state, leads))))

    return Option("build_house", "build a walled house", intent, skill)
