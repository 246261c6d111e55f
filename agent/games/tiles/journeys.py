"""Going where an order says, and telling truly how near the hero came."""

from collections.abc import Callable

from agent.core.option import Option, impossible
from agent.core.relations import COMPASS, Cell, shifted, steps_between, within
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.games.tiles.geography import SMALLEST
from agent.games.tiles.headway import Headway, in_the_way, obstacle_at
from agent.games.tiles.moves import approach, chase, hindrance, travel
from agent.games.tiles.pathfinding import FAR
from agent.games.tiles.places import CORNERS, EDGES, locate
from agent.games.tiles.placing import no_spot, spots
from agent.games.tiles.state import WorldState
from agent.games.tiles.targets import called, chosen, missing, tag
from agent.language.intent import Intent, Pins

NEAR_ENOUGH = 8  # steps
WIDE = 3  # steps from which the hero is at a lake, a forest or an edge
DETOURS = 30
DETOUR, LONG_DETOUR = 60, 300  # ticks without coming nearer, on a walk of so many steps and on one to an edge


def _taken(state: WorldState, cell: Cell) -> bool:
    """Whether the hero is next to a cell on which somebody stands."""
    return within(state.at, cell, 1) and state.occupied(cell)


def _closest(state: WorldState, goal: Cell, reach: int = FAR) -> Cell | None:
    """The cell that the hero can get to which lies nearest to the goal."""
    *_, distances = state.ways.distance_maps()
    xs, ys = distances.offsets(goal)
    apart = abs(xs) + abs(ys)
    found = distances.least((apart <= reach) & (distances.distance < FAR), apart + distances.distance / 100)
    return found[0] if found else None


def travel_near(state: WorldState, goal: Cell, until: Callable[[], object] = lambda: False) -> Skill:
    """To a cell or, if it turns out to be taken or out of reach, to the nearest that is not."""

    def far_enough() -> object:
        return until() or _taken(state, goal)

    beside, bold = _blocked(state, goal), not state.map.known(goal)
    if state.map.holds(goal) and (yield from travel(state, goal, beside, far_enough, bold)):
        return DONE
    if (closest := _closest(state, goal, NEAR_ENOUGH)) and closest != goal:  # else somebody is barring the way
        return (yield from travel(state, closest, until=until))
    return Outcome(End.NO_PATH, f"{hindrance(state, goal)}; it lies {state.where(goal)}")


def _arrival(state: WorldState, goal: Cell, reach: int) -> Outcome:
    """Next to a cell will do only if it cannot be entered."""
    if state.at == goal or (within(state.at, goal, reach) and reach > 1):
        return DONE
    if within(state.at, goal, 1) and (obstacle := obstacle_at(state, goal)):
        return Outcome(End.DONE, f"you stand next to it, since {obstacle} is there")
    return Outcome(End.NO_PATH, f"{hindrance(state, goal)}; it still lies {state.where(goal)}")


def _visit(state: WorldState, goal: Cell, reach: int) -> Skill:
    yield from travel_near(state, goal)
    return _arrival(state, goal, reach)


def _to_corner(state: WorldState, corner: Cell) -> Skill:
    """It often lies in rock or water."""
    outcome = yield from _visit(state, corner, NEAR_ENOUGH)
    if outcome and state.at != corner:
        return Outcome(End.DONE, f"you stand as near as you can get; it lies {state.where(corner)}")
    return outcome


def _stride(state: WorldState, goal: Cell, point: str, steps: int) -> Skill:
    """So many steps in a direction: round what is small, and else up to what blocks the way."""
    (dx, dy), headway = COMPASS[point], Headway(state, DETOUR)
    inside = min(max(goal[0], 0), state.map.size[0] - 1), min(max(goal[1], 0), state.map.size[1] - 1)

    def lost() -> bool:
        return headway.is_lost(steps_between(state.at, goal))

    # The cell may turn out to be one that can only be stood beside.
    yield from travel(state, inside, False, lambda: lost() or _taken(state, inside) or _blocked(state, inside), True)
    if _blocked(state, inside):
        yield from travel(state, inside, True, lost, bold=True)
    if not (arrival := _arrival(state, goal, 1)) and (closest := _closest(state, goal)):
        yield from travel(state, closest)
        arrival = _arrival(state, goal, 1)
    if arrival:
        return arrival
    left = ((goal[0] - state.at[0]) * dx + (goal[1] - state.at[1]) * dy) // (abs(dx) + abs(dy))
    gone = min(steps, max(0, steps - left))
    return Outcome(End.NO_PATH, f"{hindrance(state, goal)}, after {gone} of {steps} steps {spoken(point)}")


def travel_to_edge(state: WorldState, goal: Cell, across: Cell) -> Skill:
    """Any cell in line with the goal will do, so a lake or a rock before it is no end of the way."""
    edge, headway = goal, Headway(state, LONG_DETOUR)

    def left() -> int:
        return (edge[0] - state.at[0]) * across[0] + (edge[1] - state.at[1]) * across[1]

    def hopeless() -> bool:
        return headway.is_lost(left()) or _blocked(state, goal)

    for _ in range(DETOURS):
        yield from travel(state, goal, until=hopeless, bold=True)
        if left() <= 0:
            return DONE
        *_, widest = state.ways.distance_maps(bold=True)
        xs, ys = widest.offsets(goal)
        on_the_edge = (xs * across[0] + ys * across[1] == 0) & (widest.distance < FAR)
        if headway.is_lost(left()) or not (found := widest.least(on_the_edge, widest.distance)):
            break
        goal = found[0]
    if closest := _closest(state, goal):
        yield from travel(state, closest)
    if left() <= WIDE:
        return DONE
    ahead = shifted(state.at, across, left())
    return Outcome(End.NO_PATH, f"{hindrance(state, ahead)}; the edge still lies {state.where(ahead)}")


def go(state: WorldState, intent: Intent) -> Option:
    """To a thing, a person, a terrain, a place told by relation, a cell (`x`, `y`), or some steps in a direction."""
    noun, args = intent.noun, intent.args
    if intent.cell:
        return go_to(state, intent, intent.cell)
    if "relation" in args:
        return _go_by(state, intent)
    if noun in COMPASS:
        steps = intent.number("count", 1)
        cell = shifted(state.at, COMPASS[noun], steps)
        if steps == 1 and _blocked(state, cell):
            return impossible(intent, in_the_way(state, cell))
        return go_to(state, intent, cell)
    if thing := chosen(state.find_all(noun), intent):
        skill = approach if state.landmarks.again(thing) else chase
        why, pins = state.where(thing.at), Pins(target=thing.id)
        option = Option(f"go_{tag(thing)}", intent.order, intent, lambda: skill(state, thing), why, pins=pins)
        return option.but(concerns=(thing.noun, thing.name))
    place = locate(state, noun) if intent.number("ordinal", 1) == 1 and not state.find(noun) else None
    return go_to(state, intent, place) if place else missing(state, intent, noun)


def _go_by(state: WorldState, intent: Intent) -> Option:
    """To a spot told by relation. One that is told by somebody who moves is worked out again on arrival."""
    if not (spot := next(spots(state, intent), None)):
        return impossible(intent, no_spot(state, intent))
    option, being = go_to(state, intent, spot), state.find(intent.args.get("reference", ""))
    if not being or state.landmarks.again(being):
        return option

    def skill() -> Skill:
        for _ in range(DETOURS):
            if not (outcome := (yield from chase(state, state.being(being.id) or being, WIDE))):
                return outcome
            stood = state.being(being.id)
            if not (spot := next(spots(state, intent), None)):
                return Outcome(End.NO_PATH, no_spot(state, intent))
            outcome = yield from _visit(state, spot, 1)
            if stood and (now := state.being(being.id)) and within(now.at, stood.at, 1):
                return outcome
        return Outcome(End.TIMED_OUT, f"{called(being)} does not stand still")

    return option.but(skill=skill, pins=None)


def _blocked(state: WorldState, cell: Cell) -> bool:
    return state.map.known(cell) and (not state.map.walkable(cell) or bool(state.landmarks.solid[cell]))


def go_to(state: WorldState, intent: Intent, cell: Cell) -> Option:
    """Onto a cell, or up to it if it cannot be entered."""
    noun = intent.noun

    def skill() -> Skill:
        if noun in EDGES:
            return travel_to_edge(state, cell, EDGES[noun])
        if noun in CORNERS:
            return _to_corner(state, cell)
        if noun in COMPASS:
            return _stride(state, cell, noun, intent.number("count", 1))
        is_land = any(kind in noun for kind in SMALLEST) and noun not in state.memory.cells.names
        return _visit(state, cell, WIDE if is_land else 1)

    option = Option(
        f"go_{noun or 'there'}",
        intent.order if noun or "relation" in intent.args else f"go {state.where(cell)}",
        intent,
        skill,
        pins=Pins(state.place_of(cell)),
    )
    if noun or cell == state.at or state.ways.route(cell, _blocked(state, cell), not state.map.known(cell)) is not None:
        return option
    return option.withhold(f"no way there is known: {hindrance(state, cell)}")
