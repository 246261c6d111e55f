"""Looking for what has not been seen: anywhere, in a direction, or where some terrain is likely to be."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from agent.core.option import Option
from agent.core.relations import COMPASS, Cell, shifted
from agent.core.skill import DONE, End, Outcome, Skill
from agent.games.tiles.headway import in_the_way
from agent.games.tiles.map import UNKNOWN
from agent.games.tiles.moves import travel
from agent.games.tiles.pathfinding import DistanceMap, count_around, least_beside, surrounds
from agent.games.tiles.state import WorldState
from agent.language.intent import Intent

OUTING = 40  # ticks, after which it is time to think again
WORTHWHILE = 6  # unknown cells, of the 49 around a frontier


def frontier(
    state: WorldState, heading: str = "", near: str = "", revisit: bool = True, start: Cell | None = None
) -> Cell | None:
    """The best cell to walk to: open ground at the edge of the unknown, else the ground that was seen longest ago.

    A member of a party keeps to its own line from the `start` of the outing.
    """
    tiles = state.map
    fallback = None
    for distances in state.ways.distance_maps():
        glyphs = tiles.glyphs[distances.area]
        standing = tiles.walks.take(glyphs) & ~state.landmarks.solid[distances.area]
        if distances.holds(state.at):
            standing[distances.local(state.at)] = False
        unknown = glyphs == UNKNOWN
        edge = standing & ~least_beside(~unknown, True, state.ways.searcher.diagonal)
        likely = surrounds(glyphs == tiles.codes[near]) if near in tiles.codes else standing
        if fallback and not (edge & likely).any():
            continue
        gain = count_around(unknown, 3)
        detour = -(gain // 3)
        if heading:
            along, across = _beside_line(distances, state.at, COMPASS[heading])
            standing &= along > across
            detour = detour + across - np.minimum(along, 10)
        elif start and (course := state.company.course(state.you.name)):
            along, across = _beside_line(distances, start, course)
            detour = detour + across - np.minimum(along, OUTING)
        edge &= standing & (gain >= WORTHWHILE)
        if (edge & likely if fallback else edge).any():
            cost = distances.distance + detour
            if found := distances.least(edge & likely, cost):
                return found[0]
            fallback = fallback or distances.least(edge, cost)
    if revisit and not fallback:
        cost = distances.distance + detour - np.minimum(state.frame.tick - tiles.seen[distances.area], 6000) // 15
        stale = standing & (distances.distance > 3)
        fallback = distances.least(stale & likely, cost) or distances.least(stale, cost)
    return fallback[0] if fallback else None


def _beside_line(distances: DistanceMap, start: Cell, way: tuple[float, float]) -> tuple[NDArray[Any], NDArray[Any]]:
    """For each cell, how far along the line it lies, and how far off it."""
    (dx, dy), (xs, ys) = way, distances.offsets(start)
    return xs * dx + ys * dy, abs(xs * dy - ys * dx)


def unexplored(state: WorldState) -> Cell | None:
    return frontier(state, revisit=False)


def _dead_end(state: WorldState, heading: str) -> str:
    if not heading:
        return "there is no way on"
    return f"there is no way on: {in_the_way(state, shifted(state.at, COMPASS[heading], OUTING))}"


def roam(
    state: WorldState,
    heading: str = "",
    near: str = "",
    found: Callable[[], object] = lambda: False,
    revisit: bool = True,
) -> Skill:
    began, start = state.frame.tick, state.at
    while not found() and state.frame.tick < began + OUTING:
        goal = frontier(state, heading, near, revisit, start)
        if goal is None:
            return Outcome(End.DONE if state.frame.tick > began else End.NO_PATH, _dead_end(state, heading))
        unseen = [cell for step in state.ways.searcher.steps if not state.map.known(cell := shifted(goal, step))]

        def pointless(unseen: list[Cell] = unseen) -> object:
            return found() or (unseen and all(map(state.map.known, unseen)))

        if not (outcome := (yield from travel(state, goal, until=pointless))):
            return outcome
    return DONE


def explore(state: WorldState, intent: Intent) -> Option:
    heading = intent.noun if intent.noun in COMPASS else ""
    why = "" if heading else "the nearest unknown ground"
    return Option(f"explore_{heading}".strip("_"), intent.order, intent, lambda: roam(state, heading), why)


def short(item: str) -> str:
    return item.removesuffix("_ore")
