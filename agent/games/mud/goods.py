"""Handling things: an intent becomes the exact command, in the server's own way of naming and numbering."""

from collections import Counter
from collections.abc import Sequence

from agent.core.option import Option, impossible
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import one_line
from agent.games.mud.map import Thing
from agent.games.mud.options import checked, held, namings, offer, one_command, pick, send_about
from agent.games.mud.profile import fill
from agent.games.mud.state import MudState
from agent.games.mud.words import bare, content_words, group, keyword
from agent.language.effect import Effect
from agent.language.intent import Intent

MOST_AT_ONCE = 20
MOST_LOOTED = 4  # namesakes
ANYWHERE = ""  # for a refusal that another room will not lift
Named = tuple[Thing, list[str]]


def is_a(name: str, nouns: Sequence[str]) -> bool:
    """A longsword is a sword, and the corpse of a guard no guard."""
    head = keyword(name)
    return any(noun == head or (len(noun) > 4 and head.endswith(noun)) for noun in nouns)


def stocktake(state: MudState, worn: bool = False, room: bool = True) -> Skill:
    commands = state.profile.commands
    for command, wanted in ((commands.inventory, True), (commands.equipment, worn), (commands.look, room)):
        if command and wanted:
            yield command
    return DONE


def goods_of(state: MudState, worn_too: bool) -> Counter[str]:
    return state.pack() + Counter(map(bare, state.worn if worn_too else ()))


def why_not(state: MudState, outcome: Outcome) -> str:
    """In the server's words. A shopkeeper's come as speech."""
    hear = state.profile.hear
    spoken = (hear.tell.search(line) or hear.speech.search(line) for line in state.answer)
    said = next((found[0] for found in spoken if found and state.is_npc(group(found, "who"))), "")
    return outcome.detail or one_line(said or state.reply, 120) or "nothing came of it"


def exchange(state: MudState, intent: Intent, template: str, named: Named, times: int = 1) -> Option:
    """A command that should add to the pack, or move a thing into or out of use. The lists are what counts."""
    thing, words = named
    command = fill(template, thing=words[0])
    gains, dresses = intent.verb in ("take", "loot"), intent.verb in ("equip", "unequip")

    def skill() -> Skill:
        room, outcome, before = state.here, DONE, state.pack()
        for _ in range(min(times, MOST_AT_ONCE)):
            if not (outcome := (yield from send_about(state, template, thing, words))):
                break
        reason, said = why_not(state, outcome), state.reply
        got_coins = gains and outcome and content_words(f"{said} {thing.name}") & set(state.profile.words.money)
        if outcome or times > 1 or intent.verb == "loot":  # one thing may be refused, and the rest taken
            yield from stocktake(state, worn=dresses, room=intent.verb == "take" or state.dark)
        if gains:
            state.spoils += state.pack() - before
        if intent.args.get("from") in state.belongings.contents:
            state.belongings.contents[intent.args["from"]] -= state.pack() - before
        changed = before - state.pack() if intent.verb == "equip" else state.pack() - before
        if changed or got_coins or (outcome and state.carried is None):
            return DONE
        state.refused(room, command, reason)
        if intent.verb in ("equip", "take"):
            state.bar(ANYWHERE, f"{intent.verb} {bare(intent.noun)}", reason)
        return Outcome(End.REFUSED, reason)

    return checked(state, offer(intent, skill), command)


def times(intent: Intent, among: Sequence[Thing]) -> int:
    alike = sum(bare(thing.name) == bare(intent.noun) for thing in among)
    return max(1, alike) if intent.args.get("count") == "all" else intent.number("count", 1)


def at_hand(state: MudState, name: str, ordinal: int = 1) -> Named:
    """Lying here or carried."""
    return pick(state, [*state.things("item", "thing"), *held(state.carried)], name, ordinal)


def _emptying(state: MudState, container: str) -> Effect:
    """Anything but a creature's corpse may have been stocked by a player."""
    of_a_player = content_words(container) & {*state.players, state.name.lower()}
    return Effect.GAINS if keyword(container) == "corpse" and not of_a_player else Effect.UNPACKS


def take(state: MudState, intent: Intent) -> Option:
    commands, lying = state.profile.commands, state.things("item", "thing")
    ordinal = intent.number("ordinal", 1)
    if "from" in intent.args:
        container = at_hand(state, intent.args["from"])
        effect = _emptying(state, container[0].name)
        if not intent.noun:
            return exchange(state, intent, commands.loot, container).but(effect=effect)
        thing, template = Thing(intent.noun, "item"), fill(commands.take_from, container=container[1][0])
        named = thing, namings(state, thing, ordinal)
        return exchange(state, intent, template, named, intent.number("count", 1)).but(effect=effect)
    if not intent.noun:
        return exchange(state, intent, commands.take, (Thing("all", "item"), ["all"]))
    return exchange(state, intent, commands.take, pick(state, lying, intent.noun, ordinal), times(intent, lying))


def loot(state: MudState, intent: Intent) -> Option:
    commands, lying = state.profile.commands, state.things("item", "thing")
    name = intent.noun or next((one.name for one in lying if is_a(one.name, state.profile.words.containers)), "corpse")
    if hazard := state.hazard(fill(commands.loot, thing=keyword(name))):
        return impossible(intent, hazard)
    first = intent.number("ordinal", 1)
    if commands.loot_each and not commands.loot:
        container = pick(state, lying, name, first)
        return offer(intent, lambda: _loot_one_by_one(state, container)).but(effect=_emptying(state, name))
    ordinals = range(first, first + min(times(intent, lying), MOST_LOOTED))
    option, *others = (exchange(state, intent, commands.loot, pick(state, lying, name, nth)) for nth in ordinals)

    def skill() -> Skill:
        state.unlooted = "", ""
        outcome = yield from option.skill()
        for other in others:
            outcome = (yield from other.skill()) or outcome
        if keyword(name) == "corpse" and not outcome:  # many carry nothing
            return Outcome(End.DONE, outcome.detail)
        return outcome

    return option.but(skill=skill, effect=_emptying(state, name))


def _loot_one_by_one(state: MudState, container: Named) -> Skill:
    """Where the server has no word for all that a thing holds."""
    state.unlooted = "", ""
    outcome = yield from send_about(state, state.profile.commands.examine, *container)
    for name in state.glimpsed[:MOST_AT_ONCE]:
        intent, thing = Intent("take", name), Thing(name, "item")
        template = fill(state.profile.commands.loot_each, container=container[1][0])
        yield from exchange(state, intent, template, (thing, namings(state, thing))).skill()
    return outcome


def refit(state: MudState, intent: Intent) -> Option:
    """Equip or unequip."""
    commands, words = state.profile.commands, state.profile.words
    if intent.verb == "unequip":
        return exchange(state, intent, commands.remove, pick(state, held(state.worn), intent.noun))
    is_weapon, is_light = is_a(intent.noun, words.weapons), is_a(intent.noun, words.lights)
    template = commands.wield if is_weapon else (commands.hold or commands.light) if is_light else commands.wear
    return exchange(state, intent, template, pick(state, held(state.carried), intent.noun))


def handle(state: MudState, intent: Intent, template: str) -> Option:
    """A command about something here, be it listed, carried or only mentioned. Its reply is told."""
    among = [*state.room.things, *held(state.carried), *held(state.worn)]
    if not any(bare(thing.name) == bare(intent.noun) for thing in among):
        among = [Thing(intent.noun, "item")]
    thing, words = pick(state, among, intent.noun, intent.number("ordinal", 1))

    def skill() -> Skill:
        state.curious = True
        outcome = yield from send_about(state, template, thing, words)
        state.curious = False
        if outcome and state.glimpsed and intent.verb == "examine" and state.pack()[bare(thing.name)]:
            state.belongings.contents[bare(thing.name)] = Counter(state.glimpsed)
        if outcome and intent.verb != "examine":
            state.lift_refusals()
        return outcome

    return checked(state, offer(intent, skill), fill(template, thing=words[0]))


def examine(state: MudState, intent: Intent) -> Option:
    commands = state.profile.commands
    return handle(state, intent, commands.examine) if intent.noun else one_command(state, intent, commands.look)


def report(state: MudState, intent: Intent) -> Option:
    """Ask the server for the score, the pack, the equipment or the exits."""
    command = getattr(state.profile.commands, "vitals" if intent.verb == "score" else intent.verb)
    return one_command(state, intent, command, told=True)
