"""Ways between areas, and the choice of where to go next."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from agent.core.relations import Cell
from agent.games.crossfire.naming import slug
from agent.games.crossfire.world.atlas import PAYING, Area, Exit, apart
from agent.games.crossfire.world.location import PATIENCE
from agent.games.crossfire.world.pictures import stem
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles.pathfinding import FAR
from agent.games.tiles.state import START
from agent.rpg import graph

# All in steps, or ticks, which come to about the same.
HOP_COST = 5
SEARCH_COST = 30
REPEAT_COST = 15  # by the square of the times that an exit has been taken in vain, which ends a loop
FAILURE_COST = 300
UNSAFE_COST = 100_000
DEPTH_COST = 60
MISLEADING_COST = 150  # at most, for the picture of an exit whose name is known: a den may look like a tavern
DISAPPOINTMENT_COST = 20
SECOND_CHANCE_COST = 200
STREETS_COST, STREETS_GROWTH = 25, 1.25  # for each outing
REFILL_COST = 1500
SPENT_COST, FALLOW_COST = 6000, 90_000
RENEWAL_COST = 150
LOST_COST = 300
SHUT_OUT_COST, FAR_SIDE = 20_000, 50  # a way up at the far side of a dungeon may come out beyond the town's wall
RIPE_GAIN = 100
MOST_FAILURES = 3
RENEWALS_AWAITED = 3
LEVELS_A_DEATH = 2  # more, before the hero makes a point of going back
REFILL_SECONDS = 7500  # for which most maps must be left alone; a visit begins the wait anew
FALLOW_SECONDS = 600  # of that wait, after which it is not thrown away for what may be left
UPWARD = re.compile(r"_up(?![a-z])")  # in a picture's name


class Trip(NamedTuple):
    cost: float
    first: Exit | None  # to take from the present area; none if the trip ends here
    area: Area
    exit: Exit | None = None  # at which it ends; none if it ends on arriving


class Stop(NamedTuple):
    """Where a trip can end: at an entrance of an area, or beyond one of its untried exits."""

    area: str
    entrance: Cell | None = None
    untried: str = ""


def _exit_cost(state: CrossfireState, area: Area, exit: Exit) -> float:
    cost = HOP_COST + FAILURE_COST * exit.failures + REPEAT_COST * state.location.hops[area.id, exit.at] ** 2
    if exit.by == "search":
        cost += SEARCH_COST
    if (beyond := state.atlas.areas.get(exit.to)) and is_unsafe(state, beyond):
        cost += UNSAFE_COST
    return cost


def _walks(state: CrossfireState, stop: Stop) -> Iterator[tuple[Exit, int]]:
    """To the exits that can be reached from a stop. With no entrance, that is from where the hero stands."""
    area = state.atlas.areas[stop.area]
    for key, exit in area.exits.items():
        if stop.entrance:
            if area.zone_at(stop.entrance) in (None, area.zones.get(key)):
                yield exit, apart(stop.entrance, exit.at)
        elif (steps := min(map(state.ways.cost_to, exit.cells))) < FAR:
            yield exit, steps


def trips(state: CrossfireState) -> Iterator[Trip]:
    """To every part of an area, and every untried exit, that a known way leads to, the nearest first."""
    areas = state.atlas.areas
    nearest_stops = {(state.area.id, state.area.zone_at(state.area.entrance)): Stop(state.area.id)}

    def is_nearest_of_its_zone(stop: Stop) -> bool:
        zone = stop.area, areas[stop.area].zone_at(stop.entrance or state.area.entrance)
        return nearest_stops.setdefault(zone, stop) == stop

    def ways_from(stop: Stop) -> Iterator[tuple[Exit, Stop, float]]:
        if stop.untried or not is_nearest_of_its_zone(stop):
            return
        for exit, steps in _walks(state, stop):
            if exit.failures < MOST_FAILURES:
                beyond = Stop(exit.to, exit.arrives) if exit.to in areas else Stop(stop.area, untried=exit.key)
                yield exit, beyond, steps + _exit_cost(state, areas[stop.area], exit)

    for route in graph.routes(Stop(state.area.id), ways_from):
        if route.end.untried:
            yield Trip(route.cost, route.first, areas[route.end.area], route.last)
        elif is_nearest_of_its_zone(route.end):
            yield Trip(route.cost, route.first, areas[route.end.area])


def is_unsafe(state: CrossfireState, area: Area) -> bool:
    return state.body["level"] < area.unsafe_below


def is_ripe(state: CrossfireState, area: Area) -> bool:
    """The hero has grown a match for a foe that it left alone there, or for what drove it out."""
    has_outgrown = 0 < area.unsafe_below <= state.body["level"] - LEVELS_A_DEATH * area.deaths
    return has_outgrown or (0 < area.daunt <= state.body["max_health"] and not is_unsafe(state, area))


def _sort_of(exit: Exit) -> str:
    """Such as "house" or "well"."""
    return slug(exit.name).rstrip("_0123456789").rpartition("_")[2] or stem(exit.picture)


def _letdowns(state: CrossfireState) -> Counter[str]:
    """By the sort of building, how many more have held nothing to fight than have paid."""
    areas, letdowns = state.atlas.areas, Counter[str]()
    for exit in (exit for street in areas.values() if not street.depth for exit in street.exits.values()):
        if exit.to in areas:
            letdowns[_sort_of(exit)] += 1 if areas[exit.to].is_barren else -1
    return letdowns


def _is_street(state: CrossfireState, area: Area) -> bool:
    """Also one beyond a gate, if it lies on the map where the hero began."""
    start = state.memory.cells.names.get(START)
    home = state.atlas.areas.get(start.area) if start else None
    return not area.depth or bool(home and home.path == area.path)


def _doubt_of_exit(state: CrossfireState, area: Area, exit: Exit, letdowns: Counter[str]) -> float:
    doubt = state.rules.doubt(f"{exit.name} {stem(exit.picture)}")
    if _is_street(state, area):
        if exit.name:
            doubt = min(doubt, state.rules.doubt(exit.name) + MISLEADING_COST)
        doubt += DISAPPOINTMENT_COST * max(0, letdowns[_sort_of(exit)])
    elif area.is_barren:
        doubt += DEPTH_COST * area.depth**2 + max(0, state.rules.doubt(area.name))
    if area.depth and apart(exit.at, area.entrance) <= 2:  # it is likely to lead back
        doubt += SECOND_CHANCE_COST
    if area.depth and apart(exit.at, area.entrance) > FAR_SIDE and UPWARD.search(exit.picture):
        doubt += SHUT_OUT_COST
    if area.is_shop:
        doubt += REFILL_COST
    return doubt


def _doubt_of_area(area: Area, now: float, is_here: bool, unexplored: bool) -> float:
    if area.is_shop:
        return FAR
    if unexplored and not is_here and area.idle < PATIENCE:
        return 0
    if area.depth and area.earned >= PAYING and not is_here:
        is_spent = area.returns or not (unexplored or area.renews)
        if now - area.left > REFILL_SECONDS:
            return REFILL_COST * PAYING / area.earned
        if now - area.left > FALLOW_SECONDS and is_spent:
            return FALLOW_COST
    if area.renews and area.returns < RENEWALS_AWAITED and not is_here:
        return RENEWAL_COST * 3.0**area.returns
    if unexplored and not area.depth:  # more streets give a better choice of doors
        return STREETS_COST * STREETS_GROWTH ** min(60, area.returns)
    if unexplored:
        doublings = area.returns + 2 if area.is_barren else area.returns
        return SECOND_CHANCE_COST * 2.0 ** min(20, doublings)
    return SPENT_COST * (1 + area.returns)


def best_trip(state: CrossfireState, now: float, unexplored_here: bool) -> Trip:
    """The cheapest, with what speaks against its end counted in."""
    home = way_home(state)
    if not home:
        return _best_escape(state, unexplored_here)
    letdowns = _letdowns(state)

    def cost(trip: Trip) -> float:
        area, is_here = trip.area, not trip.first
        if trip.exit:
            doubt = _doubt_of_exit(state, area, trip.exit, letdowns)
        elif is_ripe(state, area) and not is_here:
            doubt = -RIPE_GAIN
        else:
            doubt = _doubt_of_area(area, now, is_here, unexplored_here if is_here else area.unexplored)
        if area.id == state.area.id and is_unsafe(state, area):
            doubt += UNSAFE_COST
        return trip.cost + doubt

    best = min(trips(state), key=cost)
    is_cut_off = home.cost >= UNSAFE_COST and cost(best) > REFILL_COST
    return home if is_cut_off else best


def _best_escape(state: CrossfireState, unexplored_here: bool) -> Trip:
    """With no way home: whatever is untried, or else the place where the way was lost, until that has had its share."""
    everywhere = list(trips(state))
    reached = {"", *(trip.area.id for trip in everywhere)}

    def cost(trip: Trip) -> float:
        area, is_here = trip.area, not trip.first
        if trip.exit:
            return trip.cost + min(LOST_COST, _doubt_of_exit(state, area, trip.exit, Counter()))
        has_lost_exit = any(exit.to not in reached for exit in area.exits.values())
        is_promising = has_lost_exit or (unexplored_here if is_here else area.unexplored)
        idle = state.visit.idle if is_here else area.idle
        return trip.cost + max(0, idle) / 2 + (0 if is_promising else LOST_COST)

    return min(everywhere, key=cost)


def has_found_trigger(state: CrossfireState, before: Area) -> bool:
    """Whether an area is now known to have one more exit that works when stepped on."""
    return len(state.atlas.areas.get(before.id, before).triggers) > len(before.triggers)


def ways_to(state: CrossfireState, area: str) -> Iterator[Trip]:
    """One for each part of it that cannot be walked to from another."""
    return (trip for trip in trips(state) if trip.area.id == area and not trip.exit)


def way_to(state: CrossfireState, area: str) -> Trip | None:
    return next(ways_to(state, area), None)


def way_home(state: CrossfireState) -> Trip | None:
    """To the ground where the hero began. With none, it is shut in."""
    return next((trip for trip in trips(state) if not trip.exit and not trip.area.depth), None)


def is_shut_in(state: CrossfireState) -> bool:
    """A way that has failed before does not count."""
    way = way_home(state)
    return not way or bool(way.first and way.first.failures) or state.escape.stuck_since is not None


def way_out(state: CrossfireState) -> Trip | None:
    """To the nearest other area that is not known to be unsafe."""
    return next((trip for trip in trips(state) if trip.first and not trip.exit and trip.cost < UNSAFE_COST), None)
