"""Which spell or skill is worth using now, in a fight and between fights."""

from collections.abc import Sequence

from agent.core.skill import DONE, Skill
from agent.games.mud.skills import casting
from agent.games.mud.skills.walking import send
from agent.games.mud.world.state import MudState

RELIABLE = 50  # a grade at which it works more often than not
USABLE = 25
LIKELY_COST = 30  # of a spell whose cost is not known yet
SKILL_ABOVE = 0.7  # of its health: a skill's delay would keep a hurt hero from fleeing
SPELL_ABOVE = 0.4
CURE_BELOW = 0.55
SKILL_PAUSE = 7.0
WARD_LASTS = 1500.0  # seconds, unless the server says that it has worn off
READY = 0.5  # of its mana, with which a caster begins a hard fight
SPARE_ABOVE = 0.75  # of its mana: the rest is kept for hard fights and cures


def usable(state: MudState, names: Sequence[str], verb: str = "cast") -> list[str]:
    """In the same order, but the reliable first. None that a standing rule forbids."""
    allowed = [name for name in names if not any(rule.speaks_of(verb, {name}) for rule in state.rules)]
    known = [name for name in allowed if state.body.grade(name) >= USABLE]
    return sorted(known, key=lambda name: state.body.grade(name) < RELIABLE)


def spell(state: MudState, names: Sequence[str]) -> str:
    """The first of these that the hero knows and has the mana for."""
    mana, costs = state.body.stats.get("mana", 0), state.spellbook.costs
    affordable = (name for name in usable(state, names) if costs.get(name, LIKELY_COST) <= mana)
    return next(affordable, "") if state.profile.commands.cast else ""


def lapsed_ward(state: MudState) -> str:
    since = state.spellbook.wards
    wards = state.profile.levelling.wards
    return spell(state, [name for name in wards if name not in since or state.now - since[name] > WARD_LASTS])


def is_spent(state: MudState) -> bool:
    """What its fights have cost was with spells, so without mana a caster would misjudge the next."""
    return state.body.share("mana") < READY and bool(usable(state, state.profile.levelling.attack_spells))


def strike(state: MudState, is_easy: bool) -> Skill:
    """One turn of a fight that goes on by itself."""
    plan, health = state.profile.levelling, state.body.share("health")
    cure = spell(state, plan.healing_spells) if health < CURE_BELOW else ""
    attack = "" if is_easy and state.body.share("mana") < SPARE_ABOVE else spell(state, plan.attack_spells)
    can_bear_delay = health > SKILL_ABOVE and not state.fight.is_outnumbered
    if state.memory.friends.company.names and usable(state, plan.healing_spells):  # its mana and its turns are theirs
        yield None
    elif health > SPELL_ABOVE and (name := cure or attack):
        outcome = yield from casting.try_once(state, name)
        if not outcome and outcome is not casting.MISCAST:
            yield from _let_blows_fall(state)
    elif can_bear_delay and (names := usable(state, plan.attack_skills, "fight")):
        yield from send(state, names[0])
        yield from _let_blows_fall(state)
    else:
        yield None
    return DONE


def _let_blows_fall(state: MudState) -> Skill:
    until = state.now + SKILL_PAUSE
    while state.fight.foe and state.now < until:
        yield None
    return DONE
