"""Crafter changes fast, so a step lasts only as long as the reasons for which it was chosen."""

from contextlib import closing

from agent.core.clock import TICK_SECONDS
from agent.core.option import Option
from agent.core.skill import End, Outcome, Skill
from agent.games.crafter.fighting import vetted
from agent.games.crafter.state import CrafterState
from agent.games.crafter.upkeep import Upkeep
from agent.memory.scarcity import Lack

SIGHTS = ("water", "tree", "stone", "coal", "iron", "diamond")
LULL = 10 * TICK_SECONDS


def _outlook(state: CrafterState) -> object:
    """When this changes, another step may have become the best."""
    you, counts, codes = state.you, state.map.counts, state.map.codes
    finds = [bool(counts[codes[name]]) for name in SIGHTS], counts[codes["iron"]], counts[codes["diamond"]]
    is_looking = you.food < 8 or state.beliefs.doubted
    kinds = {being.kind for being in (state.beings if is_looking else state.foes) if not being.facing}
    vitals = you.health, you.food, state.doing == "drink" or you.drink, you.energy > 4 or you.energy
    awake = you.asleep or (vitals, kinds, state.night, state.curfew)
    return awake, finds, bool(state.plant), state.beliefs.doubted and state.beliefs.revision


def _alert(state: CrafterState, skill: Skill) -> Skill:
    """Carry on with a skill only while nothing has changed and no reflex has cut in."""
    outlook, tick = _outlook(state), state.frame.tick
    try:
        command = next(skill)
    except StopIteration as ended:
        return ended.value and Outcome(End.NO_PATH, "there was nothing to do")
    while True:
        safe, state.vetted_at = vetted(state, command), state.frame.tick
        events = yield safe
        tick += 1
        if safe != command or state.frame.tick != tick or (_outlook(state) != outlook and not state.ways.lent):
            return Outcome(End.REPLACED)
        try:
            command = skill.send(events)
        except StopIteration as ended:
            outcome: Outcome = ended.value
            return outcome


def _patiently(upkeep: Upkeep, option: Option) -> Skill:
    """Ways open and close with the hour, so a dead end earns a short lull and not a growing ban."""
    state = upkeep.state
    state.doing = option.id
    upkeep.resolve()
    try:
        with closing(option.skill()) as skill:
            outcome = yield from _alert(state, skill)
    finally:
        state.doing, state.did = "", option.id
    if outcome.end is not End.NO_PATH:
        return outcome
    state.memory.scarcity.lacks.put(option.id, Lack(str(outcome), "a moment has passed", state.now + LULL))
    return Outcome(End.REPLACED, outcome.detail or "no path")


def watchful(upkeep: Upkeep, option: Option) -> Option:
    return option.but(skill=lambda: _patiently(upkeep, option), restful=True)
