"""Getting about: a step, a journey, and keeping up with something that moves."""

from collections.abc import Callable

from agent.core.relations import STEPS, Cell, bearing, shifted, steps_between, within
from agent.core.skill import DONE, End, Outcome, Skill, attempt
from agent.core.text import spoken
from agent.games.tiles.crafting.room import make_room
from agent.games.tiles.headway import in_the_way
from agent.games.tiles.pathfinding import FAR
from agent.games.tiles.snapshot import Thing
from agent.games.tiles.state import WorldState
from agent.games.tiles.targets import called

LONGEST_JOURNEY = 1500
PATIENCE = 12  # ticks without getting any further
NUDGE_AFTER = 4  # of those, after which whoever stands in the way is bumped into, and may take the hint
GIVING_WAY = 2  # ticks for which another member of the party is left to go round, or both would step the same way
NO_PATH = Outcome(End.NO_PATH)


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
    distances = next(state.ways.distance_maps())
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
    way = [stand] if start == state.at else next(state.ways.distance_maps()).path(start, beside=False)
    ground = state.map.terrain(way[0]) if way and cost < FAR else None
    return (yield from step(state, way[0])) if way and ground and not ground.deadly else NO_PATH


def step(state: WorldState, cell: Cell) -> Skill:
    """One tick's progress into the next cell, which may have to be cleared first."""
    if state.occupied(cell):
        state.company.held_up = state.frame.tick, state.path
        yield None
        return NO_PATH
    if state.map.walkable(cell):
        return (yield from attempt(bearing(state.at, cell)))
    if not faces(state, cell):
        return (yield from turn_to(state, cell))
    if (ground := state.map.terrain(cell)) and ground.bridge and not state.ways.is_best_dug(ground):
        state.ways.bridging = cell
        return (yield from toward(state, f"build {ground.bridge}", cell))
    if state.room < 1:
        if not (outcome := (yield from make_room(state))):
            state.ways.set_laden(True)
        return outcome
    return (yield from toward(state, "gather", cell))


def _open(state: WorldState, cells: list[Cell], bold: bool) -> bool:
    cost, glyph = state.ways.costs(bold).item, state.map.glyphs.item
    return all(cost(glyph(cell)) and not (state.landmarks.solid[cell] or state.ways.barred[cell]) for cell in cells)


def travel(
    state: WorldState, goal: Cell, beside: bool = False, until: Callable[[], object] = lambda: False, bold: bool = False
) -> Skill:
    """Walk onto a cell, or up to it, and stop early if `until` comes true."""
    path: list[Cell] | None = None
    stuck = 0
    for _ in range(LONGEST_JOURNEY):
        if state.steps(state.at, goal) == (1 if beside else 0) or until():
            return DONE
        astray = not path or state.steps(state.at, path[0]) != 1 or state.unsettled
        ahead = path[:2] if path else []
        gives_way = not astray and stuck < GIVING_WAY and state.company.has_right_of_way(ahead[0], state.you.name)
        if astray or (state.occupied(ahead[0]) and not gives_way) or not _open(state, ahead, bold):
            path = state.ways.route(goal, beside, bold)
        if not path or stuck > PATIENCE:
            return Outcome(End.NO_PATH, hindrance(state, path[0] if path else goal))
        state.path, state.target = path, goal
        nudge = stuck == NUDGE_AFTER and state.occupied(path[0])
        outcome = yield from attempt(bearing(state.at, path[0])) if nudge else step(state, path[0])
        if nudge and outcome and state.at != path[0]:  # some servers do not say that it was in vain
            outcome = NO_PATH
        stuck = 0 if outcome else stuck + (1 if outcome.end is End.NO_PATH else 5)
        if state.at == path[0]:
            path = path[1:]
    return Outcome(End.TIMED_OUT, f"it still lies {state.where(goal)}")


def hindrance(state: WorldState, goal: Cell) -> str:
    clause = state.balk() or in_the_way(state, goal)
    return f"{clause}, and the pack is too full to dig" if state.ways.laden else clause


def approach(state: WorldState, thing: Thing) -> Skill:
    """Come within reach of a landmark, across unknown ground if no known way leads there."""

    def there() -> bool:
        return within(state.at, thing.at, 1) or not state.landmarks.again(thing)

    outcome = (yield from travel(state, thing.at, True, there)) or (
        yield from travel(state, thing.at, True, there, bold=True)
    )
    return outcome if state.landmarks.again(thing) else Outcome(End.NO_PATH, f"the {spoken(thing.kind)} is gone")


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
