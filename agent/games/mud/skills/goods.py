"""Handling things: an intent becomes the exact command, in the server's own way of naming and numbering."""

from collections.abc import Sequence
from functools import lru_cache

from agent.core.option import Option, impossible
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import one_line, spoken
from agent.games.mud.profile import fill
from agent.games.mud.skills.options import answers_to, checked, held, namings, offer, one_command, pick, send_about
from agent.games.mud.words import bare, content_words, group, keyword, singular, stems
from agent.games.mud.world.map import Thing
from agent.games.mud.world.refusals import ANYWHERE
from agent.games.mud.world.state import MudState
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.memory import Memory

MOST_AT_ONCE = 20
MOST_TOLD = 200  # characters of a description, on the order's card
MOST_LOOTED = 4  # namesakes
Named = tuple[Thing, list[str]]


def is_a(name: str, nouns: Sequence[str]) -> bool:
    """A longsword is a sword, and the corpse of a guard no guard."""
    return _is_among(keyword(name), tuple(nouns))


@lru_cache(maxsize=8192)
def _is_among(head: str, nouns: tuple[str, ...]) -> bool:
    return any(noun == head or (len(noun) > 4 and head.endswith(noun)) for noun in nouns)


def is_name_for(said: str, name: str) -> bool:
    """Boots are a pair of leather boots, bread a loaf of bread, and a waterskin a water skin."""
    words, name = stems(said), bare(name)
    if said == name or (len(said) > 4 and is_a(name, [singular(said)])):
        return True
    if " " not in said and len(name.split()) > 1 and "".join(name.split()[-2:]) == singular(said):
        return True
    stuff = "" if keyword(name) == "corpse" else name.partition(" of ")[2]
    heads = {singular(keyword(name)), singular(keyword(stuff))}
    return words <= stems(name) and bool(words & heads)


def stocktake(state: MudState, worn: bool = False, room: bool = True) -> Skill:
    commands = state.profile.commands
    lists = not state.pack.is_reported
    for command, wanted in ((commands.inventory, lists), (commands.equipment, lists and worn), (commands.look, room)):
        if command and wanted:
            yield command
    return DONE


def why_not(state: MudState, outcome: Outcome) -> str:
    """In the server's words. A shopkeeper's come as speech."""
    hear = state.profile.hear
    spoken = (hear.tell.search(line) or hear.speech.search(line) for line in state.replies.last.lines)
    said = next((found[0] for found in spoken if found and state.location.is_npc(group(found, "who"))), "")
    words = said or state.replies.last.text or " ".join(state.replies.last.lines)
    return outcome.detail or one_line(words, 120) or "the server gave no answer"


def exchange(state: MudState, intent: Intent, template: str, named: Named, times: int = 1) -> Option:
    """A command that should add to the pack, or move a thing into or out of use. The lists are what counts."""
    thing, words = named
    command = fill(template, thing=words[0])
    is_gain, is_refit = intent.verb in ("take", "loot"), intent.verb in ("equip", "unequip")

    def skill() -> Skill:
        room, outcome, before = state.here, DONE, state.pack.loose()
        for _ in range(min(times, MOST_AT_ONCE)):
            if not (outcome := (yield from send_about(state, template, thing, words))):
                break
        reason, said = why_not(state, outcome), state.replies.last.text
        got_coins = is_gain and outcome and content_words(f"{said} {thing.name}") & set(state.profile.words.money)
        if outcome or times > 1 or intent.verb == "loot":  # one thing may be refused, and the rest taken
            yield from stocktake(state, worn=is_refit, room=intent.verb == "take" or state.location.dark)
        if got_coins:
            yield state.profile.commands.vitals or None
        gained = state.pack.loose() - before
        if is_gain:
            state.pack.note_spoils(gained, intent.args.get("from", ""))
        changed = before - state.pack.loose() if intent.verb == "equip" else gained
        if changed or got_coins or (outcome and state.pack.carried is None):
            if intent.verb in ("take", "buy") and intent.noun and not gained[intent.noun]:
                count_unlisted(state, intent.noun, min(times, gained.total() or times))
            return DONE
        state.refusals.note(room, command, reason)
        if intent.verb in ("equip", "take") and not state.pack.is_full:
            state.refusals.bar(ANYWHERE, f"{intent.verb} {bare(intent.noun)}", reason)
        return Outcome(End.REFUSED, reason)

    return checked(state, offer(intent, skill), command)


def unlisted(memory: Memory, name: str) -> int:
    """How many the hero has got that the pack does not list by that name: coins, or a "loaf" that is "bread" there."""
    return memory.counters.get(f"unlisted {name}", 0)


def count_unlisted(state: MudState, name: str, count: int) -> None:
    state.memory.counters.put(f"unlisted {name}", unlisted(state.memory, name) + count)


def times(intent: Intent, among: Sequence[Thing], name: str) -> int:
    alike = [thing for thing in among if bare(thing.name) == bare(name)]
    return max(1, len(alike)) if intent.wants_all else intent.number("count", 1)


def as_it_lies(state: MudState, name: str) -> str:
    """A room may call a thing by another name than the pack does: "loaf of bread" for "bread"."""
    lying = [thing.noun for thing in state.location.items()]
    kin = [other for other in lying if is_name_for(spoken(name), other) or is_name_for(other, name)]
    kin += [other for other in lying if other.endswith(f" of {name}")]
    return name if name in lying else next((other for other in kin if keyword(other) != "corpse"), name)


def at_hand(state: MudState, name: str, ordinal: int = 1) -> Named:
    """Lying here or carried."""
    return pick(state, [*state.location.items(), *held(state.pack.carried)], name, ordinal)


def _emptying(state: MudState, container: str) -> Effect:
    """Anything but a creature's corpse may have been stocked by a player."""
    of_a_player = content_words(container) & {*state.location.players, state.name.lower()}
    return Effect.GAINS if keyword(container) == "corpse" and not of_a_player else Effect.UNPACKS


def take(state: MudState, intent: Intent) -> Option:
    commands, lying = state.profile.commands, state.location.items()
    ordinal = intent.number("ordinal", 1)
    if "from" in intent.args:
        container = at_hand(state, intent.args["from"])
        effect = _emptying(state, container[0].name)
        if not intent.noun:
            return exchange(state, intent, commands.loot, container).but(effect=effect)
        thing, template = Thing(intent.noun, "item"), fill(commands.take_from, container=container[1][0])
        named = thing, namings(state, thing, ordinal)
        count = MOST_AT_ONCE if intent.wants_all else intent.number("count", 1)  # until one is refused
        return exchange(state, intent, template, named, count).but(effect=effect)
    if not intent.noun:
        return exchange(state, intent, commands.take, (Thing("all", "item"), ["all"]))
    name = as_it_lies(state, intent.noun)
    return exchange(state, intent, commands.take, pick(state, lying, name, ordinal), times(intent, lying, name))


def loot(state: MudState, intent: Intent) -> Option:
    commands, lying = state.profile.commands, state.location.items()
    name = intent.noun or next((one.name for one in lying if is_a(one.name, state.profile.words.containers)), "corpse")
    if hazard := state.quirks.hazard(fill(commands.loot, thing=keyword(name))):
        return impossible(intent, hazard)
    first = intent.number("ordinal", 1)
    if commands.loot_each and not commands.loot:
        container = pick(state, lying, name, first)
        return offer(intent, lambda: _loot_one_by_one(state, container)).but(effect=_emptying(state, name))
    ordinals = range(first, first + min(times(intent, lying, name), MOST_LOOTED))
    option, *others = (exchange(state, intent, commands.loot, pick(state, lying, name, nth)) for nth in ordinals)

    def skill() -> Skill:
        state.fight.forget_corpse()
        outcome = yield from option.skill()
        for other in others:
            outcome = (yield from other.skill()) or outcome
        if keyword(name) == "corpse" and not outcome:  # many carry nothing
            return Outcome(End.DONE, outcome.detail)
        return outcome

    return option.but(skill=skill, effect=_emptying(state, name))


def _loot_one_by_one(state: MudState, container: Named) -> Skill:
    """Where the server has no word for all that a thing holds."""
    state.fight.forget_corpse()
    outcome = yield from send_about(state, state.profile.commands.examine, *container)
    for name in state.replies.glimpsed[:MOST_AT_ONCE]:
        intent, thing = Intent("take", name), Thing(name, "item")
        template = fill(state.profile.commands.loot_each, container=container[1][0])
        yield from exchange(state, intent, template, (thing, namings(state, thing))).skill()
    return outcome


def refit(state: MudState, intent: Intent) -> Option:
    """Equip or unequip."""
    commands, words = state.profile.commands, state.profile.words
    if intent.verb == "unequip":
        return exchange(state, intent, commands.remove, pick(state, held(state.pack.worn), intent.noun))
    is_weapon, is_light = is_a(intent.noun, words.weapons), is_a(intent.noun, words.lights)
    template = commands.wield if is_weapon else (commands.hold or commands.light) if is_light else commands.wear
    return exchange(state, intent, template, _unmistakably(state, held(state.pack.carried), intent.noun))


def _unmistakably(state: MudState, among: Sequence[Thing], name: str) -> Named:
    """Words of its own go before a number, since a list that folds twins hides the server's order."""
    thing, words = pick(state, among, name)
    others = [other for other in among if bare(other.name) != bare(name)]
    own = [word for word in namings(state, thing) if not any(answers_to(other, word) for other in others)]
    has_twins = len(set(others)) < len(others)
    return thing, list(dict.fromkeys([*own, *words])) if has_twins else words


def handle(state: MudState, intent: Intent, template: str) -> Option:
    """A command about something here, be it listed, carried or only mentioned. Its reply is told."""
    among = [*state.room.things, *held(state.pack.carried), *held(state.pack.worn)]
    if not any(bare(thing.name) == bare(intent.noun) for thing in among):
        among = [Thing(intent.noun, "item")]
    thing, words = pick(state, among, intent.noun, intent.number("ordinal", 1))

    def skill() -> Skill:
        state.replies.want_next()
        outcome = yield from send_about(state, template, thing, words)
        state.replies.want_next(False)
        if not outcome:
            return outcome
        if intent.verb != "examine":
            state.refusals.lift_all(state.here)
            return outcome
        if state.replies.glimpsed:
            state.pack.note_contents(bare(thing.name), state.replies.glimpsed)
        return Outcome(End.DONE, one_line(state.replies.last.text, MOST_TOLD))

    return checked(state, offer(intent, skill), fill(template, thing=words[0]))


def examine(state: MudState, intent: Intent) -> Option:
    commands = state.profile.commands
    words = state.profile.words
    if not intent.noun:
        return one_command(state, intent, commands.look)
    looking = handle(state, intent, commands.examine)
    if not (commands.look_in and is_a(intent.noun, (*words.containers, *words.flasks))):
        return looking

    def skill() -> Skill:
        outside = yield from looking.skill()
        inside = outside and (yield from handle(state, intent, commands.look_in).skill())
        if inside or state.profile.hear.closed.search(inside.detail):
            return inside and Outcome(End.DONE, f"{outside.detail} {inside.detail}")
        return outside

    return looking.but(skill=skill)


def report(state: MudState, intent: Intent) -> Option:
    """Ask the server for the score, the pack, the equipment, the exits, or who is playing."""
    command = getattr(state.profile.commands, "vitals" if intent.verb == "score" else intent.verb)
    return one_command(state, intent, command, told=True)
