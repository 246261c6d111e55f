"""A walk can turn into a fight, a forced door or a way of no return. On a stranger's errand it stops short of those."""

from collections.abc import Sequence

from agent.core.option import Option
from agent.core.relations import COMPASS, shifted
from agent.core.skill import End, Event, Outcome, Skill
from agent.games.crossfire import commands
from agent.games.crossfire.world.atlas import apart
from agent.games.crossfire.world.state import CrossfireState
from agent.language.effect import Effect

HARMLESS = (Effect.NONE, Effect.MOVES, Effect.GAINS, Effect.HANDS_OVER)


def _effect(state: CrossfireState, command: str) -> Effect:
    """A step that brings a foe within reach is as good as a fight, since the hero hits back."""
    if step := COMPASS.get(command):
        ahead = shifted(state.at, step)
        if any(apart(foe.at, ahead) <= 1 < state.distance(foe) for foe in state.foes):
            return Effect.ATTACKS
    return commands.judge(state, command).effect or Effect.UNKNOWN


def _watched(state: CrossfireState, skill: Skill) -> Skill:
    heard: Sequence[Event] | None = None
    try:
        while True:
            command = next(skill) if heard is None else skill.send(heard)
            effect = _effect(state, command) if command else Effect.NONE
            if effect is Effect.UNKNOWN:
                return Outcome(End.REFUSED, "I do not know that the way is safe")
            if effect not in HARMLESS:
                return Outcome(End.REFUSED, f"I would have to {effect}")
            heard = yield command
    except StopIteration as ended:
        outcome: Outcome = ended.value
        return outcome


def careful(state: CrossfireState, option: Option) -> Option:
    whole = option.but(skill=lambda: _watched(state, option.skill()))
    parts = option.parts
    return whole.but(parts=lambda: [careful(state, part) for part in parts()]) if parts else whole
