"""Following an edge, such as a shore, until all of it that can be reached has been seen."""

from functools import partial

from agent.core.option import Option
from agent.core.relations import COMPASS, Cell, shifted
from agent.core.skill import End, Outcome, Skill
from agent.games.tiles.geography import CAVE_FLOOR, TREES, WATER
from agent.games.tiles.map import UNKNOWN
from agent.games.tiles.moves import travel
from agent.games.tiles.pathfinding import surrounds
from agent.games.tiles.searching import search_for
from agent.games.tiles.state import WorldState
from agent.language.intent import Intent

GROUND = {
    "lake": WATER,
    "pond": WATER,
    "river": WATER,
    "water": WATER,
    "forest": TREES,
    "cave": CAVE_FLOOR,
    "edge": ("bedrock",),
}
MOST_LEGS = 600


def _ground(noun: str) -> tuple[str, ...]:
    return next((ground for kind, ground in GROUND.items() if kind in noun), (noun,))


def _loose_end(state: WorldState, ground: tuple[str, ...], tried: set[Cell]) -> Cell | None:
    """The nearest cell to stand on that is by this ground, and by the unknown."""
    for distances in state.ways.distance_maps():
        glyphs = state.map.glyphs[distances.area]
        along = surrounds(surrounds(state.geography.mask(distances.area, ground)))
        ends = along & surrounds(along & (glyphs == UNKNOWN)) & (distances.costs > 0)
        for cell in filter(distances.holds, tried):
            ends[distances.local(cell)] = False
        if found := distances.least(ends, distances.distance):
            return found[0]
    return None


def _all_seen(state: WorldState, cell: Cell) -> bool:
    return all(state.map.known(shifted(cell, step)) for step in COMPASS.values())


def _trace(state: WorldState, ground: tuple[str, ...]) -> Skill:
    tried: set[Cell] = set()
    while len(tried) < MOST_LEGS:
        if not (end := _loose_end(state, ground, tried)):
            return Outcome(End.DONE, "every stretch that you can reach has been seen; others may lie apart")
        tried.add(end)
        yield from travel(state, end, until=partial(_all_seen, state, end))
    return Outcome(End.TIMED_OUT, "there is more of it")


def trace(state: WorldState, intent: Intent) -> Option:
    ground = _ground(intent.noun)
    option = Option(f"trace_{intent.noun}", intent.order, intent, lambda: _trace(state, ground))
    if intent.noun == "lake" and not state.geography.of("lake", state.at):  # a pond will not do
        return option.but(parts=lambda: [search_for(state, "lake")])
    if any(map(state.knows_of, ground)):
        return option
    return option.but(parts=lambda: [search_for(state, ground[0])])
