"""Learning spells, and getting mana and health back."""

import re

from agent.core.relations import COMPASS, bearing, shifted
from agent.core.skill import End, Outcome, Skill
from agent.games.crossfire.ranged import arms, firing, lines
from agent.games.crossfire.ranged.arms import Arm
from agent.games.crossfire.ranged.spells import nature_of, spell_in
from agent.games.crossfire.wire.frames import Item
from agent.games.crossfire.world import figures, pack
from agent.games.crossfire.world.body import GIFTED
from agent.games.crossfire.world.items import SPELLBOOKS, UNPAID, noun_of
from agent.games.crossfire.world.state import CrossfireState
from agent.rpg.capabilities import Purpose

PRAYER = "use_skill praying"
SKILL_TOOL = re.compile("talisman|holy symbol")
FUMBLED = "You fail to learn"  # which uses the book up
TEACHING = (*SPELLBOOKS, 1021)  # types. Those between improve gear
REFILLED = 0.95  # of a pool
WORTH_HEALING = 5  # health


def books(state: CrossfireState) -> list[Item]:
    """And scrolls that teach a skill. Those of spells that are known already are left out."""
    known = {spell.name for spell in state.body.spells.values()}
    carried = (item for item in state.goods.carried if item.type in TEACHING and not item.flags & UNPAID)
    return [item for item in carried if spell_in(item.name) not in known]


def skill_lacked(state: CrossfireState, book: Item) -> str:
    """A talisman or a holy symbol lends a skill that the hero's figures do not show."""
    has_tool = any(SKILL_TOOL.search(item.name) for item in state.goods.carried)
    return "" if has_tool else figures.skill_lacked(state.goods.figures_of(book) or {}, state.body.skills)


def unread_book(state: CrossfireState) -> Item | None:
    """One that is safe to read. What is beyond the hero is tried again at its next level."""
    untried = (book for book in books(state) if (book.name, state.body["level"]) not in state.fight.shots.studied)
    safe = pack.unkept(state, (it for it in untried if state.goods.is_uncursed(it) and not skill_lacked(state, it)))
    return safe[0] if safe and "literacy" in state.body.skills else None


def _copy_of(state: CrossfireState, book: Item) -> Item | None:
    copies = (it for it in pack.unkept(state, books(state)) if it.name == book.name)
    return next(filter(state.goods.is_uncursed, copies), None)


def study(state: CrossfireState, book: Item) -> Skill:
    def lore() -> set[str]:
        return {*state.body.skills, *(spell.name for spell in state.body.spells.values())}

    before = lore()
    state.fight.shots.note_study(book.name, state.body["level"])
    state.count_attempt()
    result = yield from state.send(f"apply {book.tag}")
    while FUMBLED in result.reason and (copy := _copy_of(state, book)):
        result = yield from state.send(f"apply {copy.tag}")
    if result.gained[noun_of(book)] < 0 and lore() == before:
        yield "rest"  # a skill shows a tick later
    learned = lore() - before
    return Outcome(End.DONE, f"learned {', '.join(sorted(learned))}") if learned else result.refusal


def is_on_altar(state: CrossfireState) -> bool:
    underfoot = (f"{item.name} {state.pictures.name(item.face)}" for item in state.goods.underfoot)
    return any("altar" in name.lower() for name in (*underfoot, *state.survey.pictures_at(state.at)))


def _lacks(state: CrossfireState, pool: str) -> bool:
    is_used = any(arms.pool_of(spell) == pool for spell in state.body.spells.values())
    return is_used and state.body[pool] < REFILLED * state.body[f"max_{pool}"]


def _needs_prayer(state: CrossfireState) -> bool:
    """Rest brings back only half of the grace."""
    is_devout = "praying" in state.body.skills and state.body["wisdom"] >= GIFTED
    return is_devout and _lacks(state, "grace") and _praying(state) is not None


def wants_power(state: CrossfireState) -> bool:
    return (_lacks(state, "mana") and state.you.food > 0) or _needs_prayer(state)


def _praying(state: CrossfireState) -> str | None:
    """A prayer on an altar would make its god the hero's, so it steps off first."""
    if not state.may("pray", ""):
        return None
    if not is_on_altar(state):
        return PRAYER
    around = (shifted(state.at, step) for step in COMPASS.values())
    bare = (cell for cell in around if state.survey.terrain.get(cell) == "floor" and not state.tracker.at(cell))
    aside = next((cell for cell in bare if "altar" not in state.survey.scenery.get(cell, "")), None)
    return bearing(state.at, aside) if aside else None


def healing_spell(state: CrossfireState) -> Arm | None:
    """The cheapest that can be cast now."""
    spells = (spell for spell in state.body.spells.values() if nature_of(spell.name).purpose is Purpose.HEALS)
    ranked = map(arms.of_spell, sorted(spells, key=arms.cost_of))
    allowed = (arm for arm in ranked if state.may("cast", arm.name) and arms.can_pay(state, arm))
    return next((arm for arm in allowed if not state.fight.shots.has_balked(arm.name, state.tick)), None)


def recovering(state: CrossfireState) -> str | None:
    """The next command that does more than resting would."""
    if state.you.max_health - state.you.health >= WORTH_HEALING and (arm := healing_spell(state)):
        return arms.readying(state, arm) or firing.trigger(lines.SELF)
    return _praying(state) if _needs_prayer(state) else None
