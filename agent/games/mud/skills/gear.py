"""Which of the things in the pack are worth wearing, and which are spare."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cmp_to_key, partial

from agent.core.option import Option
from agent.core.skill import End, Outcome, Skill
from agent.games.mud.skills import goods
from agent.games.mud.skills.goods import is_a
from agent.games.mud.skills.options import Missing, held, offer, pick, send_about
from agent.games.mud.words import bare, content_words, keyword
from agent.games.mud.world.refusals import ANYWHERE
from agent.games.mud.world.state import MudState
from agent.language.intent import Intent
from agent.rpg.deeds import as_option_for, by_parts

PER_LEVEL = 0.5  # of merit


def kind_of(state: MudState, name: str) -> str:
    """Things of one kind take each other's place."""
    words = state.profile.words
    if is_a(name, words.weapons):
        return "weapon"
    if is_a(name, words.lights):
        return "light"
    return next((nouns[0] for nouns in words.slots if is_a(name, nouns)), keyword(name))


def merit(state: MudState, name: str) -> float:
    """A guess from the name, and the level that it calls for. A weapon that the hero is trained in beats any other."""
    words, told = state.profile.words, content_words(name)
    quality = len(told & set(words.fine)) - len(told & set(words.poor))
    rank = max((at for at, noun in enumerate(words.weapons) if is_a(name, [noun])), default=0)
    level = state.appraisals.get(bare(name)).level
    return training(state, name) + quality + PER_LEVEL * level + 4 * rank / max(1, len(words.weapons))


def training(state: MudState, name: str) -> int:
    return max((skill for noun, skill in (state.body.skills or {}).items() if is_a(name, [noun])), default=0)


def is_better(state: MudState, name: str, worn: str, margin: float = 0) -> bool:
    """By the server's figures where it has told those of both. Otherwise its merit must be greater by the margin."""
    new, old = (state.appraisals.get(bare(it)).power for it in (name, worn))
    if new is None or old is None or training(state, name) != training(state, worn):
        return merit(state, name) > merit(state, worn) + margin
    return new > old


def best_first(state: MudState, names: Iterable[str]) -> list[str]:
    def compare(one: str, other: str) -> int:
        return -1 if is_better(state, one, other) else 0

    by_merit = sorted(names, key=lambda name: -merit(state, name))
    return sorted(by_merit, key=cmp_to_key(compare))


def rival(state: MudState, name: str) -> str:
    """What is in use in its place, if anything."""
    kind = kind_of(state, name)
    slot = {"weapon": "wield", "light": "light"}.get(kind)
    in_slot = [worn for worn, place in state.pack.equipment if slot and slot in place]
    only_held = [worn for worn, place in state.pack.equipment if kind == "weapon" and place == "held"]
    rivals = in_slot or [worn for worn in state.pack.worn if kind_of(state, worn) == kind and worn not in only_held]
    return min(rivals, key=lambda worn: merit(state, worn), default="")


def has_light(state: MudState) -> bool:
    return bool(rival(state, "torch"))


def upgrades(state: MudState) -> list[str]:
    """Gear in the pack that has not been tried, and fills a gap or may be better than what is in use."""
    words = state.profile.words
    gear = [name for name in state.pack.loose() if is_a(name, (*words.weapons, *words.garments, *words.lights))]
    uncursed = [name for name in gear if "cursed" not in name.split()]
    untried = [name for name in uncursed if not state.refusals.find(ANYWHERE, f"equip {name}")]
    return best_first(state, (name for name in untried if _may_be_better(state, name)))


def _may_be_better(state: MudState, name: str) -> bool:
    if not (worn := rival(state, name)):
        return True
    if kind_of(state, name) == "light" or bare(worn) == bare(name):
        return False
    is_guess = any(state.appraisals.get(bare(it)).power is None for it in (name, worn))
    if state.refusals.find(ANYWHERE, f"swap {name}") and (is_guess or not is_better(state, name, worn)):
        return False
    doubt = 1 if state.profile.commands.compare else 0  # the server will judge a close case
    return is_better(state, name, worn, -doubt)


def equip(state: MudState, intent: Intent) -> Option:
    """Where the server will not swap two things by itself, the old one is taken off first, and back on at need."""
    option, commands = goods.refit(state, intent), state.profile.commands

    def skill() -> Skill:
        worn = rival(state, intent.noun)
        outcome = yield from option.skill()
        if outcome or not (worn and commands.remove):
            return outcome
        yield from send_about(state, commands.remove, *pick(state, held(state.pack.worn), worn))
        if state.pack.is_full:
            state.refusals.bar(ANYWHERE, f"equip {bare(intent.noun)}", "only room was lacking", 0)
            return Outcome(End.REFUSED, f"the pack has no room for {worn}")
        yield from goods.stocktake(state, worn=True, room=False)  # the old one may answer to the same word now
        if not (outcome := (yield from goods.refit(state, intent).skill())) and state.pack.loose()[bare(worn)]:
            yield from goods.refit(state, Intent("equip", bare(worn))).skill()
        return outcome

    return option.but(skill=skill)


def upgrade(state: MudState, intent: Intent) -> Option:
    """Equip a thing unless the server, asked to compare, finds it no better."""
    option, compare = equip(state, Intent("equip", intent.noun)), state.profile.commands.compare

    def skill() -> Skill:
        worn = rival(state, intent.noun)
        if worn and compare:
            outcome = yield from send_about(state, compare, *pick(state, held(state.pack.carried), intent.noun))
            by_name = not outcome and is_better(state, intent.noun, worn)
            if not (by_name or state.profile.hear.better.search(state.replies.last.text)):
                state.refusals.bar(ANYWHERE, f"equip {bare(intent.noun)}", "it is no better")
                return Outcome(End.DONE, "it is no better")
        if worn:
            state.refusals.bar(ANYWHERE, f"swap {bare(worn)}", "it was replaced")
        if not (outcome := (yield from option.skill())) and worn:
            state.refusals.forget(ANYWHERE, f"swap {bare(worn)}")
        return Outcome(End.DONE, outcome.detail)  # it was only a try

    return offer(intent, skill, "it may be better than what is in use", restful=True).withhold(option.withheld)


def dress(state: MudState, intent: Intent) -> Option:
    return as_option_for(intent, by_parts(lambda: [upgrade(state, Intent("upgrade", it)) for it in upgrades(state)]))


def rearming(state: MudState) -> Iterator[Option]:
    """Pick up and put back on what has been knocked off. It is tried once."""
    for name in state.pack.knocked_off:
        with suppress(Missing):
            if state.pack.loose()[name]:
                first = equip(state, Intent("equip", name))
            else:
                first = goods.take(state, Intent("take", name))
            yield first.but(skill=partial(_rearm, state, name, first), why="it was knocked off", score=10)


def _rearm(state: MudState, name: str, first: Option) -> Skill:
    outcome = yield from first.skill()
    if state.pack.loose()[name] and first.intent.verb == "take":
        state.pack.keep_from_sale(name)
        outcome = yield from equip(state, Intent("equip", name)).skill()
    state.pack.stop_missing(name)
    return outcome


def _one_will_do(state: MudState, name: str) -> bool:
    return is_a(name, (*state.profile.words.keys, *state.profile.words.weapons))


def reserve(state: MudState) -> list[str]:
    """The next best weapon, if its figures are known: the one in use may be lost, or turn against its bearer."""
    weapons = [name for name in state.pack.loose() if kind_of(state, name) == "weapon"]
    proven = [name for name in weapons if state.appraisals.get(name).power and not state.pack.in_use()[name]]
    return [] if state.wants_money else best_first(state, proven)[:1]


def spare(state: MudState) -> dict[str, int]:
    """What the hero has picked up and has no use for."""
    words = state.profile.words
    useful = (*words.lights, *words.foods, *words.flasks, *words.keys)
    wanted, spoils = [*upgrades(state), *reserve(state)], state.pack.loose() & state.pack.spoils
    twins = {name: count - 1 for name, count in spoils.items() if count > 1 and _one_will_do(state, name)}
    return twins | {name: count for name, count in spoils.items() if not is_a(name, useful) and name not in wanted}


def worth_taking(state: MudState) -> list[str]:
    """What lies here and is of use or may sell. A corpse that the hero did not make is somebody else's."""
    words = state.profile.words
    useful = (*words.weapons, *words.garments, *words.lights, *words.keys, *words.money, *words.foods)
    names = [bare(thing.name) for thing in state.location.items() if is_a(thing.name, useful)]
    wanted = [name for name in names if state.pack.loose()[name] < 2]
    if state.pack.is_full or state.refusals.find(state.here, "gleaning"):
        return []
    no_junk = [name for name in wanted if not state.refusals.find(ANYWHERE, f"glean {keyword(name)}")]
    return [name for name in no_junk if not state.refusals.find(ANYWHERE, f"take {name}")]
