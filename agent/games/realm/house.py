"""A walled house: a square of walls with a gap for a door, on the nearest open ground."""

from collections.abc import Iterable, Iterator

from agent.core.option import Option, impossible
from agent.core.relations import Cell, Place, shifted, steps_between
from agent.core.skill import DONE, End, Outcome, Skill, linger
from agent.games.realm.leads import leads
from agent.games.realm.state import RealmState
from agent.games.tiles.crafting.making import lacking, raise_at, used_up, why_short
from agent.games.tiles.crafting.obtaining import STEP, construct, next_steps, owned
from agent.games.tiles.crafting.recipe_tree import RecipeTree
from agent.games.tiles.exploring import explore
from agent.games.tiles.pathfinding import FAR, count_around
from agent.games.tiles.places import locate
from agent.games.tiles.placing import is_free, no_spot, spots
from agent.language.effect import Effect
from agent.language.intent import Intent, Pins

HALF = 2
DOOR = (0, HALF)
SPAN = range(-HALF, HALF + 1)
RING = [(dx, dy) for dx in SPAN for dy in SPAN if HALF in (abs(dx), abs(dy)) and (dx, dy) != DOOR]
BUSY_SITE = 3  # ticks to wait while the last gaps are others'
LOAD = 8  # walls' worth of stone carried at a time
AT_THE_SITE, FROM_AFAR = STEP + 20, STEP - 35  # the scores of laying walls


def site(state: RealmState) -> Cell | None:
    return locate(state, "house")


def _survey(state: RealmState, near: Cell | None = None) -> Cell | None:
    """Open ground with room to walk all round."""
    for distances in state.ways.distance_maps():
        clear = state.map.walks[state.map.glyphs[distances.area]] & ~state.landmarks.solid[distances.area]
        roomy = count_around(clear, HALF + 1) == (2 * HALF + 3) ** 2
        xs, ys = distances.offsets(near or state.at)
        cost = abs(xs) + abs(ys) + distances.distance // 100 if near else distances.distance
        if distances.holds(near or state.at) and (found := distances.least(roomy & (distances.distance < FAR), cost)):
            return found[0]
    return None


def gaps(state: RealmState, centre: Cell) -> list[Cell]:
    """Where a wall is still wanted. A tree that has grown there does as well."""
    cells = (shifted(centre, offset) for offset in RING)
    return [cell for cell in cells if state.map.walkable(cell) and not state.landmarks.solid[cell]]


def finished(state: RealmState) -> bool:
    centre = site(state)
    return centre is not None and not gaps(state, centre)


def makings(state: RealmState, centre: Cell | None) -> RecipeTree:
    wanted = len(gaps(state, centre) if centre else RING)
    return RecipeTree(state, "wall", min(LOAD, -(-wanted // state.company.hands_at(state.work.step))))


def _lay(state: RealmState, centre: Cell) -> Skill:
    state.memory.notes.put("house", f"{centre[0]},{centre[1]}")
    while (recipe := state.recipe("wall")) and not lacking(state, recipe):
        free = [cell for cell in gaps(state, centre) if is_free(state, cell) and not state.company.is_taken(cell)]
        if not free:
            yield from linger(BUSY_SITE if state.company.mates else 0)
            break
        handiest = min(free, key=lambda cell: abs(steps_between(state.at, cell) - 1))
        with state.claiming(handiest):
            if not (outcome := (yield from raise_at(state, "wall", handiest))):
                return outcome
    left = len(gaps(state, centre))
    return Outcome(End.DONE, f"{left} walls are still to go") if left else DONE


def lay(state: RealmState, intent: Intent, centre: Cell | None = None) -> Option:
    """As many of the house's walls as there is stone for."""
    centre, recipe = centre or site(state) or _survey(state), state.recipe("wall")
    if not centre or not recipe:
        return impossible(intent, "you know of no open ground for it")
    why = f"{len(gaps(state, centre))} walls to go, {state.where(centre)}"
    option = Option("build_house", "lay the walls", intent, lambda: _lay(state, centre), why, effect=Effect.SETS_UP)
    option = option.but(spends=used_up(state, recipe, len(gaps(state, centre))))
    return option.withhold(why_short(state, recipe), "you have some") if lacking(state, recipe) else option


def house_steps(state: RealmState, centre: Cell | None = None) -> Iterator[Option]:
    if not (centre := centre or site(state) or _survey(state)):
        yield explore(state, Intent("explore")).but(why="to find open ground", score=STEP)
    elif gaps(state, centre):
        steps = [step for step in next_steps(state, makings(state, centre), leads) if step.id != "build_wall"]
        near = steps_between(state.at, centre) <= 2 * HALF + 2
        yield from steps
        yield lay(state, Intent("lay"), centre).but(score=AT_THE_SITE if near or not steps else FROM_AFAR)


def build(state: RealmState, intent: Intent) -> Option:
    """Any structure, or a whole house: the one begun, else a new one on the open ground nearest to the place named."""
    if intent.noun != "house":
        return construct(state, intent, leads)
    if intent.cell:
        centre: Cell | None = intent.cell
    elif "relation" in intent.args:
        if not (spot := next(spots(state, intent), None)):
            return impossible(intent, no_spot(state, intent))
        centre = _survey(state, spot)
    else:
        centre = (not finished(state) and site(state)) or _survey(state)
    if intent.number("count", 1) > 1:
        return impossible(intent, "houses are built one at a time")
    option = Option("build_house", intent.order, intent, parts=lambda: _parts(state, centre))
    return option.but(pins=Pins(Place(cell=centre)) if centre else None)


def _parts(state: RealmState, centre: Cell | None) -> Iterable[Option]:
    return house_steps(state, centre) if centre else [explore(state, Intent("explore"))]


def built(state: RealmState, intent: Intent) -> int | None:
    return None if intent.noun == "house" else owned(state, intent)
