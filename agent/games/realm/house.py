"""A walled house: a square of walls with a gap for a door, on the nearest open ground."""

from collections.abc import Iterator

from agent.core.intent import Intent
from agent.core.option import Option
from agent.core.relations import Cell, shifted, steps_between
from agent.core.skill import DONE, Skill
from agent.games.grid.bill import Bill
from agent.games.grid.exploring import explore
from agent.games.grid.flood import count_around
from agent.games.grid.making import lacking, raise_at
from agent.games.grid.obtaining import STEP, Leads, next_steps, work_through
from agent.games.grid.placing import is_free
from agent.games.grid.scene import Scene

HALF = 2
DOOR = (0, HALF)
SPAN = range(-HALF, HALF + 1)
RING = [(dx, dy) for dx in SPAN for dy in SPAN if HALF in (abs(dx), abs(dy)) and (dx, dy) != DOOR]
LOAD = 8  # walls' worth of stone carried at a time


def site(scene: Scene) -> Cell | None:
    noted = scene.memory.notes.get("house", "")
    x, _, y = noted.partition(",")
    return (int(x), int(y)) if noted else None


def _survey(scene: Scene) -> Cell | None:
    """Open ground with room to walk all round."""
    for flood in scene.floods():
        clear = scene.atlas.walks[scene.atlas.glyphs[flood.area]] & ~scene.landmarks.solid[flood.area]
        if found := flood.least(count_around(clear, HALF + 1) == (2 * HALF + 3) ** 2, flood.distance):
            scene.memory.notes.put("house", f"{found[0][0]},{found[0][1]}")
            return found[0]
    return None


def gaps(scene: Scene, centre: Cell) -> list[Cell]:
    """Where a wall is still wanted. A tree that has grown there does as well."""
    cells = (shifted(centre, offset) for offset in RING)
    return [cell for cell in cells if scene.atlas.walkable(cell) and not scene.landmarks.solid[cell]]


def finished(scene: Scene) -> bool:
    centre = site(scene)
    return centre is not None and not gaps(scene, centre)


def _lay(scene: Scene, centre: Cell) -> Skill:
    while (recipe := scene.recipe("wall")) and not lacking(scene, recipe):
        free = [cell for cell in gaps(scene, centre) if is_free(scene, cell)]
        if not free:
            break
        if not (
            outcome := (
                yield from raise_at(scene, "wall", min(free, key=lambda cell: abs(steps_between(scene.at, cell) - 1)))
            )
        ):
            return outcome
    return DONE


def house_steps(scene: Scene, leads: Leads) -> Iterator[Option]:
    centre = site(scene) or _survey(scene)
    recipe = scene.recipe("wall")
    if not centre or not recipe:
        yield explore(scene, Intent("explore")).but(why="to find open ground", score=STEP)
        return
    left = len(gaps(scene, centre))
    steps = [step for step in next_steps(scene, Bill(scene, "wall", min(left, LOAD)), leads) if step.id != "build_wall"]
    yield from steps
    if left and not lacking(scene, recipe):
        at_the_site = steps_between(scene.at, centre) <= 2 * HALF + 2
        why = f"{left} walls to go, {scene.where(centre)}"
        score = STEP + 20 if at_the_site or not steps else STEP - 35
        intent = Intent("build", "house")
        yield Option(
            "build_house",
            "lay the house's walls",
            intent,
            lambda: _lay(scene, centre),
            why,
            score,
            spends=tuple(recipe.needs),
        )


def build(scene: Scene, intent: Intent, leads: Leads) -> Option:
    """A whole house, as one order."""

    def skill() -> Skill:
        if finished(scene):
            scene.memory.notes.drop("house")
        return (yield from work_through(scene, lambda: [] if finished(scene) else list(house_steps(scene, leads))))

    return Option("build_house", "build a walled house", intent, skill)
