"""Handling things: an intent becomes the exact command, in the server's own way of naming and numbering."""

from collections.abc import Sequence

from agent.core.intent import Intent
from agent.core.option import Option, impossible
from agent.core.skill import DONE, End, Outcome, Skill
from agent.games.mud.manners import objection
from agent.games.mud.map import Thing
from agent.games.mud.moves import send
from agent.games.mud.profile import fill
from agent.games.mud.state import MudState
from agent.games.mud.words import bare, keyword, slug

WEAPONS = ("sword", "dagger", "knife", "axe", "mace", "club", "spear", "staff", "hammer", "whip", "blade", "flail")
GARMENTS = ("armor", "armour", "mail", "tunic", "shirt", "vest", "cloak", "robe", "helm", "helmet", "boots", "shield")
CONTAINERS = ("corpse", "chest", "box", "crate", "bag", "sack", "coffer")
MOST_AT_ONCE = 20
ANYWHERE = ""  # for a refusal that another room will not lift


class Missing(Exception):
    """Why an intent names nothing that a command could."""


def held(names: Sequence[str] | None) -> list[Thing]:
    return [Thing(name, "item") for name in names or ()]


def pick(state: MudState, among: Sequence[Thing], name: str, ordinal: int = 1) -> tuple[Thing, list[str]]:
    """The thing that is meant, and what to call it."""
    meant, ordinal = [thing for thing in among if bare(thing.name) == bare(name)], max(1, ordinal)
    if not meant:
        raise Missing(f"there is no {bare(name)} at hand" if name else "nothing is named")
    if len(meant) < ordinal:
        raise Missing(f"there {'is' if len(meant) == 1 else 'are'} only {len(meant)} here")
    thing = meant[ordinal - 1]
    if state.numbered and not state.profile.dialect.whole_names and not thing.words:
        # The server counts all that share the keyword: a rusty dagger is 2.dagger if a fine one lies before it.
        meant = [other for other in among if keyword(other.name) == keyword(name)]
        ordinal = next(at for at, other in enumerate(meant, 1) if other is thing)
    return thing, _namings(state, thing, ordinal, len(meant))


def _namings(state: MudState, thing: Thing, ordinal: int, twins: int = 1) -> list[str]:
    if ordinal > 1 and not state.numbered:
        raise Missing("this server cannot tell apart things of one name")
    if namings := state.namings(thing, ordinal, twins):
        return namings
    raise Missing("it has no name that a command could use")


def word_for(state: MudState, among: Sequence[Thing], name: str, ordinal: int = 1) -> str:
    return pick(state, among, name, ordinal)[1][0]


def deed(state: MudState, intent: Intent, command: str) -> Option:
    """An option of one command, withheld where manners or an earlier refusal stand against it."""
    option = Option(f"{intent.verb}_{slug(intent.noun)}", str(intent), intent, lambda: send(state, command, True))
    if not command:
        return option.withhold("this server has no command for it")
    if lack := state.lack(state.here, command):
        return option.withhold(lack.reason, lack.until)
    return option.withhold(objection(state, command, by_operator=True))


def stocktake(state: MudState, worn: bool = False) -> Skill:
    commands = state.profile.commands
    for command in (commands.inventory, commands.equipment if worn else commands.look):
        if command:
            yield command
    return DONE


def exchange(state: MudState, intent: Intent, command: str, times: int = 1) -> Option:
    """A command that should change the pack. Servers word their refusals freely, so the pack is what counts."""

    def skill() -> Skill:
        before, room, outcome = state.pack(), state.here, DONE
        for _ in range(min(times, MOST_AT_ONCE)):
            if not (outcome := (yield from send(state, command, by_operator=True))):
                break
        if outcome or times > 1:
            yield from stocktake(state, worn=intent.verb in ("equip", "unequip"))
        if state.pack() != before or (outcome and state.carried is None):
            return DONE
        if outcome:
            state.bar(room, command, "nothing came of it")
        if intent.verb == "equip":
            state.bar(ANYWHERE, f"equip {bare(intent.noun)}", outcome.detail or "nothing came of it")
        return Outcome(End.REFUSED, outcome.detail or "nothing came of it")

    return deed(state, intent, command).but(skill=skill)


def times(intent: Intent, among: Sequence[Thing]) -> int:
    alike = sum(bare(thing.name) == bare(intent.noun) for thing in among)
    return max(1, alike) if intent.args.get("count") == "all" else intent.number("count", 1)


def take(state: MudState, intent: Intent) -> Option:
    commands, lying = state.profile.commands, state.things("item", "thing")
    ordinal = intent.number("ordinal", 1)
    if "from" in intent.args:
        container = word_for(state, [*lying, *held(state.carried)], intent.args["from"])
        if not intent.noun:
            return exchange(state, intent, fill(commands.loot, thing=container))
        word = _namings(state, Thing(intent.noun, "item"), ordinal)[0]
        command = fill(commands.take_from, thing=word, container=container)
        return exchange(state, intent, command, intent.number("count", 1))
    if not intent.noun:
        return exchange(state, intent, fill(commands.take, thing="all"))
    word = word_for(state, lying, intent.noun, ordinal)
    return exchange(state, intent, fill(commands.take, thing=word), times(intent, lying))


def loot(state: MudState, intent: Intent) -> Option:
    lying = state.things("item", "thing")
    name = intent.noun or next((thing.name for thing in lying if keyword(thing.name) in CONTAINERS), "corpse")
    if hazard := state.hazard(fill(state.profile.commands.loot, thing=keyword(name))):
        return impossible(intent, hazard)
    word = word_for(state, lying, name, intent.number("ordinal", 1))
    return exchange(state, intent, fill(state.profile.commands.loot, thing=word))


def use(state: MudState, intent: Intent) -> Option:
    """Drop, eat, equip or unequip."""
    commands, among = state.profile.commands, held(state.worn if intent.verb == "unequip" else state.carried)
    don = commands.wield if keyword(intent.noun).endswith(WEAPONS) else commands.wear
    template = {"drop": commands.drop, "eat": commands.eat, "equip": don, "unequip": commands.remove}[intent.verb]
    command = fill(template, thing=word_for(state, among, intent.noun))
    spends = (bare(intent.noun),) if intent.verb in ("drop", "eat") else ()
    return exchange(state, intent, command, times(intent, among)).but(spends=spends)


def examine(state: MudState, intent: Intent) -> Option:
    commands = state.profile.commands
    if not intent.noun:
        return deed(state, intent, commands.look)
    word = word_for(state, [*state.room.things, *held(state.carried)], intent.noun, intent.number("ordinal", 1))
    command = fill(commands.examine, thing=word)

    def skill() -> Skill:
        state.curious = True
        return (yield from send(state, command))

    return deed(state, intent, command).but(skill=skill)


def upgrades(state: MudState) -> list[str]:
    """Gear in the pack, of a kind that the hero has none of in use."""

    def slot(name: str) -> str:
        return "weapon" if keyword(name).endswith(WEAPONS) else keyword(name)

    filled = [slot(name) for name in state.worn]
    untried = [name for name in state.pack() if not state.lack(ANYWHERE, f"equip {name}")]
    return [name for name in untried if slot(name) in ("weapon", *GARMENTS) and slot(name) not in filled]
