"""Wrappers for skills. Any step may turn out to be an exit, and a skill's cells mean nothing beyond it."""

from collections import Counter
from collections.abc import Callable

from agent.core.relations import Cell
from agent.core.skill import End, Outcome, Skill, stopping
from agent.games.crossfire.world.state import CrossfireState

MOST_RETURNS = 12  # to one cell, in one skill
STRAYED = Outcome(End.NO_PATH, "the hero has come to another place")


def in_this_area(
    state: CrossfireState, skill: Skill, otherwise: Outcome = STRAYED, until: Callable[[], object] = bool
) -> Skill:
    arrivals, last, trodden = state.location.arrivals, state.at, Counter[Cell]()

    def ending() -> Outcome | None:
        nonlocal last
        if state.location.arrivals != arrivals or until():
            return otherwise
        if state.at != last:
            last = state.at
            trodden[last] += 1
        return Outcome(End.TIMED_OUT, "it was going in circles") if trodden[last] > MOST_RETURNS else None

    return (yield from stopping(skill, ending))
