"""Coming up to somebody, who may leave the map, and searching for whoever is out of sight."""

from collections.abc import Callable, Container
from functools import partial

from agent.core.relations import Cell, Place
from agent.core.skill import DONE, End, Outcome, Skill, linger, stopping
from agent.core.text import spoken
from agent.games.crossfire.moving.confining import in_this_area
from agent.games.crossfire.moving.exits import take_exit
from agent.games.crossfire.moving.journeys import returning, travel
from agent.games.crossfire.naming import slug
from agent.games.crossfire.world import routes
from agent.games.crossfire.world.atlas import apart
from agent.games.crossfire.world.location import PATIENCE
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles import moves
from agent.games.tiles.exploring import roam, unexplored
from agent.games.tiles.pathfinding import FAR
from agent.games.tiles.snapshot import Thing
from agent.language.words import singular
from agent.rpg.capabilities import Being

NAMING_TICKS = 8  # in which those in sight are looked at
LATELY = 300  # ticks
WALKS = 60  # of one search
LEFT = Outcome(End.DONE, "the search has led to another place")


def thing_of(state: CrossfireState, being: Being) -> Thing:
    """As it is now, or else as it was last seen."""
    last = Thing.model_construct(id=being.id, kind=being.kind, at=being.place.cell or state.at)
    return state.being(being.id) or last


def last_seen(state: CrossfireState, name: str) -> Place | None:
    """Until the hero has looked there."""
    person = state.memory.events.people.get(name)
    return person.at if person and state.location.sought.get(name) != person.when else None


def _go_after(state: CrossfireState, name: str) -> Skill:
    """Through the exit by which somebody was last seen, if there is one."""
    place = last_seen(state, name)
    if not (place and place.cell and place.area == state.area.id):
        return DONE
    state.location.follow_up(name, state.memory.events.people[name].when)
    shown = (exit for exit in state.area.exits.values() if exit.by != "search")
    gaps = {exit: min(apart(cell, place.cell) for cell in exit.cells) for exit in shown}
    exit = min(gaps, key=gaps.__getitem__, default=None)
    if exit and gaps[exit] <= 1 and (yield from take_exit(state, exit)):
        yield from linger(NAMING_TICKS)
    return DONE


def approach(state: CrossfireState, being: Being, reach: int) -> Skill:
    """Nobody keeps their id from one map to the next, so there they are known by name."""
    lost = Outcome(End.NO_PATH, f"{spoken(being.name)} is no longer in sight")

    def anew() -> Skill:
        yield from linger(NAMING_TICKS)
        found = next((thing for thing in state.in_sight if being.name in state.names_of(thing)), None)
        return (yield from in_this_area(state, moves.chase(state, found, reach))) if found else lost

    if being.place.area != state.area.id:
        return (yield from anew())
    outcome = yield from returning(state, moves.chase(state, thing_of(state, being), reach), anew)
    if outcome or state.being(being.id) in state.in_sight:
        return outcome
    yield from _go_after(state, being.name)
    return (yield from anew())


def _unwatched(state: CrossfireState) -> Cell | None:
    """The nearest open ground that has not been in sight lately."""
    tiles, distances = state.map, state.ways.whole
    is_stale = tiles.seen[distances.area] < max(2, state.tick - LATELY)  # what is only remembered counts as 1
    is_open = tiles.walks[tiles.glyphs[distances.area]] & (distances.distance < FAR)
    found = distances.least(is_stale & is_open, distances.distance)
    return found[0] if found else None


def _comb(state: CrossfireState) -> Skill:
    """It fails once there is nowhere left to look."""
    for _ in range(WALKS):
        if cell := _unwatched(state):
            yield from moves.travel(state, cell, until=partial(state.map.in_sight, cell))
        elif cell := unexplored(state):
            yield from moves.travel(state, cell)
        else:
            yield from linger(NAMING_TICKS)
            return Outcome(End.NO_PATH, f"all of {spoken(state.area.id)} that can be reached has been searched")
        yield None
    return DONE


def look_through(state: CrossfireState, found: Callable[[], object]) -> Skill:
    """It comes back from a hidden exit that it has stepped on."""

    def comb() -> Skill:
        return returning(state, _comb(state), comb, LEFT)

    area = state.area.id
    return stopping(comb(), lambda: DONE if state.area.id == area and found() else None)


def search(state: CrossfireState, name: str, found: Callable[[], object]) -> Skill:
    """Beyond the exit by which somebody was last seen, or else in this area."""
    yield from _go_after(state, name)
    return (yield from look_through(state, found))


def _venture(state: CrossfireState) -> Skill:
    """One stretch of the way that the autopilot would take to a fight. It fails if there is none."""
    area, is_all_seen = state.area, not unexplored(state)
    is_promising = state.visit.idle < PATIENCE and not area.is_shop and not routes.is_unsafe(state, area)
    trip = routes.best_trip(state, state.clock, unexplored_here=not is_all_seen)
    if trip.first and (is_all_seen or not is_promising):
        yield from take_exit(state, trip.first)
    elif is_all_seen:
        return (yield from look_through(state, bool))
    else:
        yield from in_this_area(state, roam(state))
    return DONE


def _way_deeper(state: CrossfireState, entered: Container[str]) -> routes.Trip | None:
    untried = (trip for trip in routes.trips(state) if trip.exit and trip.area.id in entered)
    return next((it for it in untried if it.exit and state.rules.doubt(it.exit.name) < routes.REFILL_COST), None)


def _search_building(state: CrossfireState) -> Skill:
    """Its first rooms may be empty. A hero who has been sent into one is meant to hunt there."""
    entered = {state.area.id}
    for _ in range(WALKS):
        if not state.area.depth or state.area.is_shop or routes.is_unsafe(state, state.area):
            break
        entered.add(state.area.id)
        if unexplored(state):
            yield from returning(state, roam(state, revisit=False), lambda: linger(1))
        elif (trip := _way_deeper(state, entered)) and trip.first:
            yield from take_exit(state, trip.first)
        else:
            break
        yield None
    return DONE


def _hunt(state: CrossfireState, kind: str) -> Skill:
    yield from _search_building(state)
    haunts = state.fight.haunts
    if known := next((name for name in haunts if singular(name) == singular(slug(kind))), None):
        if (yield from travel(state, haunts[known])):
            yield from look_through(state, bool)
        haunts.drop(known)
    for _ in range(WALKS):
        if not (outcome := (yield from _venture(state))):
            return outcome
        yield None
    return DONE


def hunt(state: CrossfireState, kind: str, found: Callable[[], object]) -> Skill:
    """In this building, where such a monster was last seen, and then through one dungeon after another."""
    return stopping(_hunt(state, kind), lambda: DONE if found() else None)
