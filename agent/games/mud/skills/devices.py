"""Potions, pills, scrolls, wands and staves. What one holds can only be guessed from its name."""

from itertools import product

from agent.core.option import Option
from agent.core.skill import End, Outcome, Skill
from agent.core.text import one_line
from agent.games.mud.profile import fill
from agent.games.mud.skills import casting
from agent.games.mud.skills.goods import exchange, is_a, stocktake, why_not
from agent.games.mud.skills.options import NO_COMMAND, Missing, held, pick
from agent.games.mud.skills.walking import pause, send
from agent.games.mud.words import bare
from agent.games.mud.world.refusals import ANYWHERE
from agent.games.mud.world.spellbook import is_benign, purpose_of
from agent.games.mud.world.state import MudState
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.rpg.capabilities import Being, Item, Purpose
from agent.rpg.deeds import cannot, deed

MOST_KEYWORDS = 3
MOST_TOLD = 200  # characters


def _spell_in(name: str) -> str:
    """ "cure light" in "a potion of cure light", and "healing" in "a healing potion"."""
    return name.partition(" of ")[2] or name.rpartition(" ")[0]


def cures(state: MudState) -> list[str]:
    """What is carried that may heal when it is swallowed."""
    magic = state.profile.magic
    swallowed = [noun for device in magic.devices if device.reach == "self" for noun in device.nouns]
    names = [name for name in state.pack.loose() if is_a(name, swallowed)]
    allowed = [name for name in names if not state.refusals.find(ANYWHERE, f"use {name}")]
    return [name for name in allowed if purpose_of(magic, _spell_in(name)) is Purpose.HEALS]


def is_device(state: MudState, name: str) -> bool:
    return any(is_a(name, device.nouns) for device in state.profile.magic.devices)


def use(state: MudState, name: str, target: Being | Item | None) -> Option:
    magic = state.profile.magic
    device = next((device for device in magic.devices if is_a(name, device.nouns)), None)
    if not device:
        return cannot(f"the {name} is no potion, pill, scroll, wand or staff")
    if target and device.reach == "self":
        return cannot(f"the {name} works only on whoever takes it")
    benign = is_benign(magic, _spell_in(name))
    harms = device.reach != "self" and purpose_of(magic, _spell_in(name)) is Purpose.HARMS
    at_the_foe = not (target or benign) and (harms or (device.held and bool(state.fight.foe)))

    def targets() -> list[str]:
        """Drawn up again at the last moment, since a player may have come in."""
        aim = casting.aim_at(state, target, benign)
        sweeps = device.reach == "room" or bool(magic.sweeps.search(_spell_in(name)))
        if not benign and device.reach != "self" and (reason := casting.hazard(state, aim, sweeps)):
            raise Missing(reason)
        if aim or device.reach != "target":
            return aim[1] if aim else [""]
        if not (target or at_the_foe):
            return [magic.oneself]
        if not (state.fight.foe and state.fight.target):
            raise Missing("there is no foe; name one")
        return casting.keywords_of(state, state.fight.target)

    def skill() -> Skill:
        if device.held and not state.pack.in_use()[name] and not (outcome := (yield from _hold(state, name))):
            return outcome
        try:
            return (yield from _set_off(state, name, device.command, targets()))
        except Missing as missing:
            return Outcome(End.REFUSED, str(missing))

    try:
        targets()
    except Missing as missing:
        return cannot(str(missing))
    at_somebody = isinstance(target, Being)
    may_harm = not benign and (at_somebody or at_the_foe or device.reach == "room")
    effect = Effect.ATTACKS if may_harm else Effect.CONSUMES
    if benign and at_somebody:
        effect = Effect.AIDS
    return deed(skill, spends=(name,), effect=effect, restful=True).withhold("" if device.command else NO_COMMAND)


def _hold(state: MudState, name: str) -> Skill:
    """Not every server frees the hand by itself."""
    commands, pack = state.profile.commands, state.pack
    for other in [worn for worn, slot in pack.equipment if state.profile.magic.held_slot.search(slot)]:
        named = pick(state, held(pack.worn), other)
        yield from exchange(state, Intent("unequip", bare(other)), commands.remove, named).skill()
    named = pick(state, held(pack.carried), name)
    return (yield from exchange(state, Intent("equip", name), commands.hold, named).skill())


def _set_off(state: MudState, name: str, template: str, targets: list[str]) -> Skill:
    magic, before, is_held = state.profile.magic, state.pack.owned()[name], bool(state.pack.in_use()[name])
    _, words = pick(state, held(state.pack.worn if is_held else state.pack.carried), name)
    tries = product(words[:MOST_KEYWORDS], targets[:MOST_KEYWORDS])
    for command in dict.fromkeys(fill(template, thing=word, target=target).strip() for word, target in tries):
        outcome = yield from send(state, command, may_part=True, any_verb=True)
        if not any(map(state.profile.hear.absent.search, state.replies.last.lines[:3])):
            break
    lines, reason = state.replies.last.lines, why_not(state, outcome)
    was_invoked = any(map(magic.invoked.search, lines))
    if was_invoked:
        yield from pause(state, casting.RECOVERY)
    yield from stocktake(state, worn=is_held, room=False)
    if dud := next(filter(magic.fizzled.search, lines), ""):
        return Outcome(End.REFUSED, one_line(dud, MOST_TOLD))
    if was_invoked or state.pack.owned()[name] < before:
        return Outcome(End.DONE, one_line(" ".join(lines), MOST_TOLD))
    state.refusals.bar(ANYWHERE, f"use {name}", reason)
    return Outcome(End.REFUSED, reason)
