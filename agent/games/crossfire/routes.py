"""Ways between areas, and the choice of where to go next."""

import heapq
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from agent.games.crossfire.arrivals import PATIENCE, PAYING
from agent.games.crossfire.atlas import Area, Exit, key_of
from agent.games.crossfire.creatures import apart
from agent.games.crossfire.pictures import stem
from agent.games.crossfire.state import CrossfireState
from agent.games.tiles.pathfinding import FAR

# All in steps, or ticks, which come to about the same.
HOP_COST = 5
SEARCH_COST = 30
REPEAT_COST = 15  # by the square of the times that an exit has been taken in vain, which ends a loop
FAILURE_COST = 300
UNSAFE_COST = 100_000
DEPTH_COST = 60
SECOND_CHANCE_COST = 200
REFILL_COST = 1500
LOST_COST = 300
MOST_FAILURES = 3
REFILL_SECONDS = 3600


class Trip(NamedTuple):
    cost: float
    first: Exit | None  # to take from the present area; none if the trip ends here
    area: Area
    exit: Exit | None = None  # at which it ends; none if it ends on arriving


def trips(state: CrossfireState) -> Iterator[Trip]:
    """To every area and every untried exit that a known way leads to, the nearest first."""
    areas, order = state.atlas.areas, count()
    waiting: list[tuple[float, int, Trip]] = []
    reached = {(state.area.id, state.area.zones.get(key_of(state.area.entrance)))}

    def add(cost: float, first: Exit, area: Area, exit: Exit) -> None:
        cost += SEARCH_COST * (exit.by == "search")
        cost += HOP_COST + FAILURE_COST * exit.failures + REPEAT_COST * state.hops[area.id, exit.at] ** 2
        if exit.failures < MOST_FAILURES:
            heapq.heappush(waiting, (cost, next(order), Trip(cost, first, area, exit)))

    yield Trip(0, None, state.area)
    for exit in state.area.exits.values():
        if (cost := min(map(state.cost_to, exit.cells))) < FAR:
            add(cost, exit, state.area, exit)
    while waiting:
        trip = heapq.heappop(waiting)[2]
        assert trip.exit and trip.first
        area, entrance = areas.get(trip.exit.to), trip.exit.arrives
        if not area:
            yield trip
        elif (area.id, zone := area.zones.get(key_of(entrance))) not in reached:
            reached.add((area.id, zone))
            spent = trip.cost + UNSAFE_COST * is_unsafe(state, area)
            yield Trip(spent, trip.first, area)
            for key, exit in area.exits.items():
                if zone is None or area.zones.get(key) == zone:
                    add(spent + apart(entrance, exit.at), trip.first, area, exit)


def is_unsafe(state: CrossfireState, area: Area) -> bool:
    return state.hero["level"] < area.unsafe_below


def _doubt_of_exit(state: CrossfireState, area: Area, exit: Exit) -> float:
    paid = area.earned >= PAYING
    beside_way_in = area.depth and apart(exit.at, area.entrance) <= 2
    barren = 0 if paid else DEPTH_COST * area.depth**2 + max(0, state.rules.doubt(area.name)) * bool(area.depth)
    return (
        state.rules.doubt(f"{exit.name} {stem(exit.picture)}")
        + barren
        + SECOND_CHANCE_COST * beside_way_in
        + REFILL_COST * area.is_shop
    )


def _doubt_of_area(state: CrossfireState, area: Area, now: float, is_here: bool, unexplored: bool) -> float:
    if area.is_shop:
        return FAR
    if unexplored and not is_here and area.idle < PATIENCE:
        return 0
    if unexplored:
        barren = area.depth > 0 and area.earned < PAYING
        return SECOND_CHANCE_COST * 2.0 ** min(20, area.returns + 2 * barren)
    refilled = 0 if is_here else min(0.9, (now - area.left) / REFILL_SECONDS)
    return REFILL_COST * (1 + area.returns) * (1 - refilled) * (1 if area.earned >= PAYING else 4)


def best_trip(state: CrossfireState, now: float, unexplored_here: bool) -> Trip:
    """The cheapest, with what speaks against its end counted in."""
    home = way_home(state)
    if not home:
        return _best_escape(state, unexplored_here)

    def cost(trip: Trip) -> float:
        area, is_here = trip.area, not trip.first
        unsafe = UNSAFE_COST * (area.id == state.area.id and is_unsafe(state, area))
        if trip.exit:
            return trip.cost + unsafe + _doubt_of_exit(state, area, trip.exit)
        return (
            trip.cost
            + unsafe
            + _doubt_of_area(state, area, now, is_here, unexplored_here if is_here else area.unexplored)
        )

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
            return trip.cost + min(LOST_COST, _doubt_of_exit(state, area, trip.exit))
        has_lost_exit = any(exit.to not in reached for exit in area.exits.values())
        is_promising = has_lost_exit or (unexplored_here if is_here else area.unexplored)
        return trip.cost + max(0, state.idle if is_here else area.idle) / 2 + LOST_COST * (not is_promising)

    return min(everywhere, key=cost)


def has_found_trigger(state: CrossfireState, before: Area) -> bool:
    """Whether an area is now known to have one more exit that works when stepped on."""
    now = state.atlas.areas.get(before.id, before)
    return sum(it.by == "step" for it in now.exits.values()) > sum(it.by == "step" for it in before.exits.values())


def way_to(state: CrossfireState, area: str) -> Trip | None:
    return next((trip for trip in trips(state) if trip.area.id == area and not trip.exit), None)


def way_home(state: CrossfireState) -> Trip | None:
    """To the ground where the hero began. With none, it is shut in."""
    return next((trip for trip in trips(state) if not trip.exit and not trip.area.depth), None)


def is_shut_in(state: CrossfireState) -> bool:
    """A way that has failed before does not count."""
    way = way_home(state)
    return not way or bool(way.first and way.first.failures) or state.stuck_since is not None


def way_out(state: CrossfireState) -> Trip | None:
    """To the nearest other area that is not known to be unsafe."""
    return next((trip for trip in trips(state) if trip.first and not trip.exit and trip.cost < UNSAFE_COST), None)
