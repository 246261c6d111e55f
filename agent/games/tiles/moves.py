"""Getting about: a step, a journey, and keeping up with something that moves."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from agent.core.option import Option, impossible
from agent.core.relations import COMPASS, STEPS, Cell, Place, bearing, shifted, steps_between, within
from agent.core.skill import DONE, End, Outcome, Skill, attempt
from agent.core.text import spoken
from agent.games.tiles.geography import SMALLEST
from agent.games.tiles.headway import Headway, in_the_way, obstacle_at
from agent.games.tiles.pathfinding import FAR
from agent.games.tiles.places import EDGES, locate
from agent.games.tiles.placing import no_spot, spots
from agent.games.tiles.room import make_room
from agent.games.tiles.snapshot import Thing
from agent.games.tiles.state import WorldState
from agent.language.intent import Intent, Pins

LONGEST_JOURNEY = 1500
PATIENCE = 12  # ticks without getting any further
NUDGE_AFTER = 4  # of those, after which whoever stands in the way is bumped into, and may take the hint
NEAR_ENOUGH = 8  # steps
WIDE = 3  # steps from which the hero is at a lake, a forest or an edge
DETOURS = 30
DETOUR, LONG_DETOUR = 60, 300  # ticks without coming nearer, on a walk of so many steps and on one to an edge
NO_PATH = Outcome(End.NO_PATH)
FOLLOWING = 180  # seconds, unless the order says


def toward(state: WorldState, verb: str, cell: Cell) -> Skill:
    """Do something to the next cell."""
    for _ in range(PATIENCE):
        if faces(state, cell):
            return (yield from attempt(f"{verb} {bearing(state.at, cell)}"))
        if not (outcome := (yield from turn_to(state, cell))):
            return outcome
    return NO_PATH


def faces(state: WorldState, cell: Cell) -> bool:
    """A hero who can turn does so in the same action."""
    return state.rules.hero.turns or state.faced == cell


def _stops(state: WorldState, cell: Cell) -> bool:
    """Whether a step toward the cell would only turn the hero."""
    ground = state.map.terrain(cell)
    return not (ground and ground.walk) or bool(state.landmarks.solid[cell]) or state.occupied(cell)


def run_up(state: WorldState, cell: Cell) -> tuple[int, Cell, Cell]:
    """The cheapest way to face a cell without a turn action: its cost, where to start, and where to step from there."""
    if state.faced == cell:
        return 0, state.at, state.at
    distances = next(state.distance_maps())
    stands = [(shifted(cell, side), shifted(cell, side, 2)) for side in STEPS.values()]
    ways = [(distances.cost(start) + distances.price(stand), start, stand) for stand, start in stands]
    if _stops(state, cell):
        ways += [(distances.cost(stand) + 1, stand, cell) for stand, _ in stands]
    return min(ways)


def turn_to(state: WorldState, cell: Cell) -> Skill:
    """One tick's progress toward facing a cell."""
    if steps_between(state.at, cell) == 1 and _stops(state, cell):
        return (yield from attempt(bearing(state.at, cell)))
    cost, start, stand = run_up(state, cell)
    way = [stand] if start == state.at else next(state.distance_maps()).path(start, beside=False)
    ground = state.map.terrain(way[0]) if way and cost < FAR else None
    return (yield from step(state, way[0])) if way and ground and not ground.deadly else NO_PATH


def step(state: WorldState, cell: Cell) -> Skill:
    """One tick's progress into the next cell, which may have to be cleared first."""
    if state.occupied(cell):
        yield None
        return NO_PATH
    if state.map.walkable(cell):
        return (yield from attempt(bearing(state.at, cell)))
    if not faces(state, cell):
        return (yield from turn_to(state, cell))
    if (ground := state.map.terrain(cell)) and ground.bridge:
        state.bridging = cell
        return (yield from toward(state, f"build {ground.bridge}", cell))
    if state.room < 1:
        if not (outcome := (yield from make_room(state))):
            state.set_laden(True)
        return outcome
    return (yield from toward(state, "gather", cell))


def _open(state: WorldState, cells: list[Cell], bold: bool) -> bool:
    cost, glyph = state.costs(bold).item, state.map.glyphs.item
    return all(cost(glyph(cell)) and not (state.landmarks.solid[cell] or state.barred[cell]) for cell in cells)


def travel(
    state: WorldState, goal: Cell, beside: bool = False, until: Callable[[], object] = lambda: False, bold: bool = False
) -> Skill:
    """Walk onto a cell, or up to it, and stop early if `until` comes true."""
    path: list[Cell] | None = None
    stuck = 0
    for _ in range(LONGEST_JOURNEY):
        if state.steps(state.at, goal) == beside or until():
            return DONE
        astray = not path or state.steps(state.at, path[0]) != 1 or state.unsettled
        ahead = path[:2] if path else []
        if astray or state.occupied(ahead[0]) or not _open(state, ahead, bold):
            path = state.route(goal, beside, bold)
        if not path or stuck > PATIENCE:
            return Outcome(End.NO_PATH, _hindrance(state, path[0] if path else goal))
        state.path, state.target = path, goal
        nudge = stuck == NUDGE_AFTER and state.occupied(path[0])
        outcome = yield from attempt(bearing(state.at, path[0])) if nudge else step(state, path[0])
        if nudge and outcome and state.at != path[0]:  # some servers do not say that it was in vain
            outcome = NO_PATH
        stuck = 0 if outcome else stuck + (1 if outcome.end is End.NO_PATH else 5)
        if state.at == path[0]:
            path = path[1:]
    return Outcome(End.TIMED_OUT, f"it still lies {state.where(goal)}")


def _hindrance(state: WorldState, goal: Cell) -> str:
    clause = in_the_way(state, goal)
    return f"{clause}, and the pack is too full to dig" if state.laden else clause


def _taken(state: WorldState, cell: Cell) -> bool:
    """Whether the hero is next to a cell on which somebody stands."""
    return within(state.at, cell, 1) and state.occupied(cell)


def _closest(state: WorldState, goal: Cell, reach: int = FAR) -> Cell | None:
    """The cell that the hero can get to which lies nearest to the goal."""
    *_, distances = state.distance_maps()
    xs, ys = distances.offsets(goal)
    apart = abs(xs) + abs(ys)
    found = distances.least((apart <= reach) & (distances.distance < FAR), apart + distances.distance / 100)
    return found[0] if found else None


def travel_near(state: WorldState, goal: Cell, until: Callable[[], object] = lambda: False) -> Skill:
    """To a cell or, if it turns out to be taken or out of reach, to the nearest that is not."""

    def far_enough() -> object:
        return until() or _taken(state, goal)

    if state.map.holds(goal) and (
        yield from travel(state, goal, _blocked(state, goal), far_enough, not state.map.known(goal))
    ):
        return DONE
    if closest := _closest(state, goal, NEAR_ENOUGH):
        return (yield from travel(state, closest, until=until))
    return Outcome(End.NO_PATH, f"{_hindrance(state, goal)}; it lies {state.where(goal)}")


def _arrival(state: WorldState, goal: Cell, reach: int) -> Outcome:
    """Next to a cell will do only if it cannot be entered."""
    if state.at == goal or (within(state.at, goal, reach) and reach > 1):
        return DONE
    if within(state.at, goal, 1) and (obstacle := obstacle_at(state, goal)):
        return Outcome(End.DONE, f"you stand next to it, since {obstacle} is there")
    return Outcome(End.NO_PATH, f"{_hindrance(state, goal)}; it still lies {state.where(goal)}")


def _visit(state: WorldState, goal: Cell, reach: int) -> Skill:
    yield from travel_near(state, goal)
    return _arrival(state, goal, reach)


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
    return Outcome(End.NO_PATH, f"{_hindrance(state, goal)}, after {gone} of {steps} steps {spoken(point)}")


def approach(state: WorldState, thing: Thing) -> Skill:
    """Come within reach of a landmark, across unknown ground if no known way leads there."""

    def there() -> bool:
        return within(state.at, thing.at, 1) or not state.landmarks.again(thing)

    outcome = (yield from travel(state, thing.at, True, there)) or (
        yield from travel(state, thing.at, True, there, bold=True)
    )
    return outcome if state.landmarks.again(thing) else Outcome(End.NO_PATH, f"the {spoken(thing.kind)} is gone")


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
        *_, widest = state.distance_maps(bold=True)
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
    return Outcome(End.NO_PATH, f"{_hindrance(state, ahead)}; the edge still lies {state.where(ahead)}")


def chase(state: WorldState, being: Thing, reach: int = 1, give_up: Callable[[], object] = lambda: False) -> Skill:
    """Come within so many steps of somebody, going to where they were last seen if they are out of sight."""
    for _ in range(200):
        seen = state.being(being.id)
        if seen and state.distance(seen) <= reach:
            return DONE
        being = seen or being
        if being.id in state.fallen or (not seen and (state.distance(being) <= 1 or give_up())):
            break

        def moved(last: Thing = being) -> bool:
            now = state.being(last.id)
            changed = now.at != last.at or state.distance(now) <= reach if now else give_up()
            return last.id in state.fallen or bool(changed)

        outcome = yield from travel(state, being.at, True, moved)
        if not outcome and being.name:  # somebody across the water is worth a way round through the unknown
            outcome = yield from travel(state, being.at, True, moved, bold=True)
        if not outcome:
            return outcome
    return Outcome(End.NO_PATH, f"{called(being)} is no longer where last seen")


def called(thing: Thing) -> str:
    if thing.kind == "corpse" and thing.name:
        return f"{thing.name}'s corpse"
    return thing.name or f"the {spoken(thing.kind)}"


def tag(thing: Thing) -> str:
    """For an option's id."""
    return (thing.kind if thing.kind == "corpse" else thing.name or thing.kind).lower().replace(" ", "_")


def chosen(things: Sequence[Thing], intent: Intent) -> Thing | None:
    """The one that the intent is pinned to, else the nearest or second nearest, as it says."""
    if intent.target:
        return next((thing for thing in things if thing.id == intent.target), None)
    return next(iter(things[max(1, intent.number("ordinal", 1)) - 1 :]), None)


def naming(verb: str, noun: str, things: Sequence[Thing], thing: Thing) -> Intent:
    """The intent for which `chosen` gives this one."""
    place = things.index(thing)
    return Intent(verb, noun, {"ordinal": str(place + 1)} if place else {})


def missing(state: WorldState, intent: Intent, noun: str) -> Option:
    if noun == "me":
        return impossible(intent, "the operator has no body in this world; `party --me NAME` gives you one")
    which = "such " * (intent.number("ordinal", 1) > 1)
    hint = f'; "find a {spoken(noun)}" searches for one' * (noun in state.rules.creatures)
    return impossible(intent, f"you know of no {which}{spoken(noun)} about{hint}", "one is seen")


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
        return option.but(concerns=(thing.kind, thing.name))
    if intent.target and noun in state.memory.events.people and state.find(noun):  # who has joined anew
        return go(state, replace(intent, target=0))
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
        if noun in COMPASS:
            return _stride(state, cell, noun, intent.number("count", 1))
        is_land = any(kind in noun for kind in SMALLEST) and noun not in state.memory.cells.names
        return _visit(state, cell, WIDE if is_land else 1)

    option = Option(
        f"go_{noun or 'there'}",
        intent.order if noun or "relation" in intent.args else f"go {state.where(cell)}",
        intent,
        skill,
        pins=Pins(Place(cell=cell)),
    )
    if noun or cell == state.at or state.route(cell, _blocked(state, cell), not state.map.known(cell)) is not None:
        return option
    return option.withhold(f"no way there is known: {_hindrance(state, cell)}")


def follow(state: WorldState, intent: Intent) -> Option:
    being = chosen(state.find_all(intent.noun), intent)
    lost = f"you have lost sight of {called(being) if being else spoken(intent.noun)}"
    if not being:
        return missing(state, intent, intent.noun).but(amiss=lost)
    seconds = intent.seconds or FOLLOWING

    def skill() -> Skill:
        last, end = being, state.now + seconds
        while state.now < end:
            last = state.being(last.id) or last
            if not (outcome := (yield from chase(state, last, 2))):
                return outcome
            yield None
        return DONE

    pins = Pins(target=being.id, seconds=seconds)
    option = Option(f"follow_{tag(being)}", intent.order, intent, skill, restful=True, concerns=(being.kind,))
    return option.but(pins=pins, amiss="" if state.being(being.id) else lost)
