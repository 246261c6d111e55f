"""Lines of fire: whom a shot could reach, and where to stand for one."""

from collections.abc import Iterator

from agent.core.relations import COMPASS, Cell, shifted
from agent.games.crossfire.ranged.spells import POINT_BLANK, WILD, Shape
from agent.games.crossfire.world.atlas import apart
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles.snapshot import Thing

SELF = 0, 0
WAYS = {"stay": SELF} | {name.replace("_", ""): step for name, step in COMPASS.items()}  # in the server's words
WORDS = {step: word for word, step in WAYS.items()}
DETOUR = 3  # steps
OPEN = "floor", "exit", "hazard", "trigger"


def way_to(origin: Cell, cell: Cell) -> Cell | None:
    """If it lies on one of the eight lines."""
    steps = apart(origin, cell)
    return next((way for way in COMPASS.values() if steps and shifted(origin, way, steps) == cell), None)


def is_exposed(shape: Shape, origin: Cell, way: Cell, cell: Cell) -> bool:
    """Walls count for nothing, since water looks like one and a door may open."""
    if way == SELF:
        return apart(origin, cell) <= WILD.spread
    dx, dy = shifted(cell, origin, -1)
    if not shape.turns_back and dx * way[0] + dy * way[1] < 0:
        return False
    return any(apart(shifted(origin, way, steps), cell) <= shape.spread for steps in range(1, shape.flight + 1))


def exposed(state: CrossfireState, shape: Shape, origin: Cell, way: Cell) -> list[Thing]:
    """Those who were seen a while ago too."""
    return [being for being in state.beings if is_exposed(shape, origin, way, being.at)]


def bystander(state: CrossfireState, shape: Shape, origin: Cell, way: Cell) -> Thing | None:
    """Somebody whom the shot must not touch, and might."""
    is_point_blank = not shape.is_wide and state.tracker.at(shifted(origin, way))

    def is_at_risk(being: Thing) -> bool:
        """Whoever has a name gets a wide berth in any case: it takes a while to learn who is a player."""
        is_safe_aside = is_point_blank and not being.name
        return is_exposed(POINT_BLANK if is_safe_aside else shape, origin, way, being.at)

    return next((being for being in state.beings if not state.fight.may_shoot(being) and is_at_risk(being)), None)


def _stands(state: CrossfireState, shape: Shape, target: Cell) -> Iterator[tuple[Cell, Cell]]:
    """The cells with an open line to the target, each with its way."""
    for way in COMPASS.values():
        for steps in range(1, shape.reach + 1):
            cell = shifted(target, way, -steps)
            if cell != state.at and state.survey.terrain.get(cell) not in OPEN:
                break
            if shape.needs_clear_line and state.tracker.at(cell):
                break
            if steps >= shape.nearest:
                yield cell, way


def aim(state: CrossfireState, shape: Shape, target: Cell) -> Cell | None:
    """The way to fire from where the hero stands, if that is open and safe."""
    way = way_to(state.at, target)
    is_open = way and (state.at, way) in _stands(state, shape, target)
    return way if way and is_open and not bystander(state, shape, state.at, way) else None


def is_in_reach_of_foes(state: CrossfireState, cell: Cell) -> bool:
    return any(apart(foe.at, cell) <= 1 for foe in state.foes)


def best_stand(state: CrossfireState, shape: Shape, target: Cell) -> Cell | None:
    """The nearest from which a shot is open and safe. A few more steps are worth it, to keep out of reach."""
    ways = state.ways

    def drawbacks(stand: tuple[Cell, Cell]) -> tuple[int, int]:
        cell = stand[0]
        return ways.cost_to(cell) + (DETOUR if is_in_reach_of_foes(state, cell) else 0), -apart(cell, target)

    bare = (it for it in _stands(state, shape, target) if state.survey.terrain.get(it[0]) == "floor")
    stands = (it for it in bare if ways.can_walk_to(it[0]) and not state.tracker.at(it[0]))
    return next((it for it, way in sorted(stands, key=drawbacks) if not bystander(state, shape, it, way)), None)
