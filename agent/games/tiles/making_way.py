"""Stepping aside for another member of the party."""

from collections.abc import Callable, Iterator

import numpy as np

from agent.core.option import Option
from agent.core.relations import Cell
from agent.core.skill import Skill, linger
from agent.games.tiles.company import Bearing
from agent.games.tiles.moves import travel
from agent.games.tiles.state import WorldState
from agent.language.effect import Effect
from agent.language.intent import Intent

FURTHEST = 12  # steps
PASSING = 2  # ticks


def making_way(state: WorldState) -> Iterator[Option]:
    for mate in state.company.mates.values():
        if _is_held_up(state, mate) and (aside := _aside(state, mate)):
            intent = Intent("go", place=state.place_of(aside))
            yield Option("make_way", f"make way for {mate.name}", intent, _stepping(state, aside), effect=Effect.MOVES)


def _is_held_up(state: WorldState, mate: Bearing) -> bool:
    """Of two who meet head on, the later by name gives way."""
    is_mutual = state.way_ahead[:1] == [mate.at]
    is_walking_on = bool(state.way_ahead) and not is_mutual
    return mate.path[:1] == (state.at,) and not is_walking_on and (not is_mutual or mate.name < state.you.name)


def _aside(state: WorldState, mate: Bearing) -> Cell | None:
    distances = next(state.ways.distance_maps())
    free = state.map.walks[state.map.glyphs[distances.area]] & (distances.distance <= FURTHEST)
    for cell in filter(distances.holds, (*mate.path, *(being.at for being in state.beings))):
        free[distances.local(cell)] = np.False_
    found = distances.least(free, distances.distance)
    return found[0] if found else None


def _stepping(state: WorldState, aside: Cell) -> Callable[[], Skill]:
    def skill() -> Skill:
        return (yield from travel(state, aside)) and (yield from linger(PASSING))

    return skill
