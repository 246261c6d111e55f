"""The deed that a command amounts to, as things stand. The server takes no abbreviations, but any case."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from agent.core.game import key
from agent.core.option import Option
from agent.core.relations import COMPASS, Cell, shifted
from agent.core.skill import Skill, attempt
from agent.games.crossfire import fighting
from agent.games.crossfire.handling import buying, dropping, shopping
from agent.games.crossfire.moving import exits
from agent.games.crossfire.ranged import arms, lines
from agent.games.crossfire.wire.frames import Item
from agent.games.crossfire.wire.link import ITEM_FRAME, LONGEST_COMMAND, STEP
from agent.games.crossfire.world import items, pack
from agent.games.crossfire.world.items import APPLIED, CURSED, LOCKED, UNPAID, noun_of, nouns_of
from agent.games.crossfire.world.lore import ROLE_BY_TYPE
from agent.games.crossfire.world.state import CrossfireState, Typed
from agent.language.effect import Effect
from agent.language.intent import Intent

REFUSED = {
    "quit": "it may delete the character",
    "delete": "it deletes the character",
    "passwd": "it changes the password",
}
OPERATORS = {
    "peaceful": "it lets the hero attack players by mistake",
    "forget_spell": "it cannot be undone",
    "dm": "it is for those who run the server",
    "dmhide": "it is for those who run the server",
}
NUMBERED = dict(enumerate(COMPASS.values(), 1))  # the ways, as `run` and `fire` take them
SPEECH = ("say", "shout", "chat", "gsay", "me")
GROUPS: dict[str, Callable[[Item], bool]] = {
    "all": lambda item: True,
    "unlocked": lambda item: not item.flags & LOCKED,
    "unpaid": lambda item: bool(item.flags & UNPAID),
    "cursed": lambda item: bool(item.flags & CURSED),
}
DROPALL: dict[str, Callable[[Item], bool]] = {
    "": lambda item: item.type != items.MONEY and item.type not in (*items.MEALS, *items.KEYS),
    "weapons": lambda item: item.type in (*items.WEAPONS, *items.BOWS, *items.MISSILES),
    "armor": lambda item: item.type in items.ARMOUR,
    "armour": lambda item: item.type in items.ARMOUR,
    "food": lambda item: item.type in items.EDIBLE and item.type not in items.FLESH,
    "flesh": lambda item: item.type in items.FLESH,
    "misc": lambda item: not item.flags & APPLIED and item.type not in (items.MONEY, *items.MEALS, *items.WEAPONS),
}
UNITS = "one two three four five six seven eight nine ten"
TEENS = "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"
NUMBER_WORDS = dict(enumerate(f"{UNITS} {TEENS}".split(), 1))
COUNTED = re.compile(r"\+?(?P<count>\d{1,9})\S* +(?P<name>.*)", re.ASCII)
SELF_ACTING = re.compile("teleport|portal|hole|^exit")  # pictures of exits that may work when stepped on
HEAVIEST_FAVOUR = 20_000  # grams; more would slow the hero


@dataclass(frozen=True)
class Deed:
    verb: str
    effect: Effect
    nouns: tuple[str, ...] = ()
    spent: tuple[Item, ...] = ()


def _nouns(lots: Iterable[Item]) -> tuple[str, ...]:
    return tuple(noun for lot in lots for noun in (noun_of(lot), *sorted(nouns_of(lot))))


def _answers_to(item: Item, name: str) -> bool:
    """The server takes any part of a name, with the stack's number before it or a remark after."""
    number = NUMBER_WORDS.get(item.amount, item.amount)
    whole = f"{number} {item.plural}" if item.amount > 1 else item.name
    spellings = [spelling.lower() for spelling in (item.name, item.plural, whole) if spelling]
    return any(name in it or re.match(rf"{re.escape(it)} [(*]", name) for it in spellings)


def _matching(among: list[Item], words: str) -> list[Item]:
    """The lots for "2 arrows, bow": the number holds for each stack that fits."""
    lots: dict[int, Item] = {}
    for name in filter(None, map(str.strip, words.lower().split(","))):
        counted = COUNTED.fullmatch(name)
        count, name = (int(counted["count"]), counted["name"]) if counted else (0, name)
        for item in among:
            if GROUPS[name](item) if name in GROUPS and not counted else _answers_to(item, name):
                lots.setdefault(item.tag, item._replace(amount=min(count or item.amount, item.amount)))
    return list(lots.values())


def _dropping(state: CrossfireState, lots: list[Item]) -> Deed:
    if lots and all(lot.flags & UNPAID for lot in lots):
        return Deed("pay", Effect.BUYS)
    tags = {lot.tag for lot in lots}
    spent = *lots, *(item for item in state.goods.items.values() if item.location in tags)
    if any(dropping.is_sale(state, lot) for lot in lots):
        return Deed("sell", Effect.SELLS, _nouns(lots), spent)
    return Deed("drop", Effect.HANDS_OVER, _nouns(lots), spent)


def _taking(lots: list[Item]) -> Deed:
    if any(lot.flags & UNPAID for lot in lots):
        return Deed("buy", Effect.BUYS, _nouns(lots))
    if any(lot.location for lot in lots):
        return Deed("take", Effect.UNPACKS, _nouns(lots))
    return Deed("take", Effect.GAINS if items.weight(lots) <= HEAVIEST_FAVOUR else Effect.SETS_UP, _nouns(lots))


def _moving(state: CrossfireState, to: int, item: Item, count: int) -> Deed:
    lots = pack.first([item], count or item.amount)
    if to == state.goods.tag:
        return _taking(lots)
    return Deed("put", Effect.STORES, _nouns(lots), tuple(lots)) if to else _dropping(state, lots)


def _passing(state: CrossfireState, cell: Cell) -> Deed:
    """Through the exit there. With none to be seen, it is the way by which the hero came."""
    exit = state.survey.exit_at(cell)
    if not exit:
        return Deed("leave", Effect.MOVES if cell == state.area.entrance else Effect.UNKNOWN)
    beyond = state.atlas.areas.get(exit.to)
    is_outward = beyond and beyond.depth < state.area.depth
    verb = "leave" if is_outward else "enter"
    return Deed("go" if exit.is_mat else verb, exits.effect_of(state, exit), (exits.noun_of(exit), exit.to))


def _applying(state: CrossfireState, lots: list[Item]) -> Deed:
    """Of several, the server takes the one that fits best."""
    carried = [lot._replace(amount=1) for lot in lots if lot.location and items.is_used_up(lot)]
    if any(lot.type in items.EDIBLE for lot in lots):
        return Deed("drink" if all(map(items.is_drink, lots)) else "eat", Effect.CONSUMES, _nouns(lots), tuple(carried))
    if carried:
        return Deed("equip", Effect.CONSUMES, _nouns(lots), tuple(carried))
    if any(lot.location for lot in lots):
        return Deed("unequip" if all(lot.flags & APPLIED for lot in lots) else "equip", Effect.REFITS, _nouns(lots))
    roles = {ROLE_BY_TYPE.get(lot.type) or state.lore.role(state.pictures.name(lot.face)) for lot in lots}
    if any(lot.type == items.BED for lot in lots):
        return Deed("logout", Effect.SETS_UP)
    if "lever" in roles:
        return Deed("pull", Effect.SETS_UP, ("lever",))
    if "sign" in roles:
        return Deed("read", Effect.NONE, ("sign",))
    return _passing(state, state.at) if all(lot.weight < 0 for lot in lots) else Deed("equip", Effect.UNKNOWN)


def _stepping(state: CrossfireState, cell: Cell) -> Deed:
    """A step is also how one strikes, opens a door and pays."""
    creature, survey = state.tracker.at(cell), state.survey
    if creature and (being := state.being(creature.id)) and state.fight.is_hostile(being):
        return Deed("fight", fighting.effect_on(state, being), state.names_of(being))
    terrain, exit = survey.terrain.get(cell), survey.exit_at(cell)
    if terrain in ("door", "barrier"):
        is_door = any("door" in picture for picture in survey.pictures_at(cell))
        keys = (it for it in state.goods.carried if is_door and it.type in items.KEYS)
        fitting = (it._replace(amount=1) for it in keys if (it.type == items.PLAIN_KEY) == (terrain == "barrier"))
        return Deed("go", Effect.SETS_UP, spent=tuple(fitting))
    if exit and exit.is_mat and shopping.unpaid(state):
        return Deed("pay", Effect.BUYS, spent=tuple(buying.bill(state)))
    if exit and (exit.by == "step" or SELF_ACTING.search(exit.picture)):
        return _passing(state, cell)
    return Deed("go", Effect.UNKNOWN if terrain == "hazard" else Effect.MOVES)


def _shooting(state: CrossfireState, thrown: list[Item]) -> Deed:
    """A shot hits whoever is in its way, and `fire` goes on until it is stopped."""
    has_bow = any(item.type in items.BOWS and item.flags & APPLIED for item in state.goods.carried)
    missiles = [item for item in state.goods.carried if has_bow and item.type in items.MISSILES]
    return Deed("fight", Effect.ATTACKS_PLAYER, tuple(it.noun for it in state.beings), tuple(thrown or missiles))


def _firing(state: CrossfireState, way: Cell) -> Deed:
    """Once, with whatever is readied."""
    arm = arms.readied(state)
    if not arm:
        return _shooting(state, [])
    if not arm.shape:
        return Deed("cast" if arm.spell else "use", Effect.AIDS, (arm.name,))
    struck = lines.exposed(state, arm.shape, state.at, way)
    effect = Effect.ATTACKS_PLAYER if any(map(state.fight.may_be_player, struck)) else Effect.ATTACKS
    nouns = tuple(name for being in struck for name in state.names_of(being))
    return Deed("fight", effect, nouns, tuple(pack.first(arms.missiles_for(state, arm), 1)))


def _frame(state: CrossfireState, word: str, numbers: list[int]) -> Deed:
    item = state.goods.items.get(numbers[1] if word == "move" else numbers[0])
    if word == "examine":
        return Deed("examine", Effect.NONE)
    if not item:
        return Deed(word, Effect.UNKNOWN)
    return _moving(state, numbers[0], item, numbers[2]) if word == "move" else _applying(state, [item])


def _typed(state: CrossfireState, word: str, rest: str) -> Deed:
    carried, underfoot = state.goods.carried, state.goods.underfoot
    unlocked = [item for item in carried if not item.flags & LOCKED]  # the server refuses the rest by itself
    match word:
        case "drop":
            return _dropping(state, _matching(unlocked, rest))
        case "dropall":
            return _dropping(state, list(filter(DROPALL.get(rest, GROUPS["all"]), unlocked)))
        case "empty":
            holders = {item.tag for item in _matching(carried, rest)}
            return _dropping(state, [item for item in state.goods.items.values() if item.location in holders])
        case "take" | "get" | "pickup":
            return _taking(_matching([item for item in underfoot if item.weight >= 0], rest or "all"))
        case "apply" if rest:
            name = re.sub(r"^(-[auob] +)*", "", rest)
            lots = _matching(underfoot if "-b " in rest else carried, name)
            return _applying(state, [lot for lot in lots if name.lower() == lot.name.lower()] or lots)
        case "apply":
            return _applying(state, underfoot)
        case "throw":
            return _shooting(state, pack.first(_matching(carried, rest), 1) if rest else unlocked)
        case "use_skill" if rest and "throwing".startswith(rest.split()[0]):
            return _shooting(state, unlocked)
        case "run" if rest[:1].isdecimal() and (way := NUMBERED.get(int(rest[0]))):
            return _stepping(state, shifted(state.at, way))
        case "fire" | "invoke":
            return _shooting(state, [])
        case "use" | "rename":  # a thing with a new name is no longer what a rule keeps
            names = re.sub(r"[<>]", "", re.sub(r" with | to .*", ",", rest))
            return Deed(word, Effect.SETS_UP, spent=tuple(_matching(carried, names)))
    if word in ("tell", "reply"):
        return Deed("tell", Effect.NONE, tuple(rest.split()[:1]))
    if word in SPEECH or (word == "party" and rest.startswith("say ")):
        return Deed("say", Effect.NONE)
    if rest.startswith("f") and (word == "stay" or STEP.fullmatch(word)):
        return _firing(state, lines.WAYS.get(word, lines.SELF))
    return Deed(word, Effect.NONE if word in ("rest", "examine", "who") else Effect.RAW)


def _deed(state: CrossfireState, line: str) -> Deed:
    word, _, rest = line.strip().partition(" ")
    if ITEM_FRAME.fullmatch(line):
        return _frame(state, word, [int(number[:12]) for number in rest.split()])
    step = STEP.fullmatch(line) or (not rest.strip().startswith("f") and STEP.fullmatch(word.lower()))
    if step and (way := COMPASS.get("_".join(filter(None, step.groups())))):
        return _stepping(state, shifted(state.at, way))
    return _typed(state, word.lower(), rest.strip())


def judge(state: CrossfireState, line: str) -> Option:
    def skill() -> Skill:
        state.note_typed(Typed(line, is_key_press=True))
        return (yield from attempt(line))

    option, word = key(line).but(skill=skill), line.strip().partition(" ")[0].lower()
    if not (word and line.isprintable()):
        return option.withhold("it holds characters that cannot be typed" if word else "it is empty")
    if len(line.encode()) > LONGEST_COMMAND:
        return option.withhold(f"the server takes commands of up to {LONGEST_COMMAND} letters")
    if word in REFUSED:
        return option.withhold(f"that command is never sent, since {REFUSED[word]}")
    if word in OPERATORS:
        option = option.but(operator_only=f"only the operator may send that, since {OPERATORS[word]}")
    deed = _deed(state, line)
    intent = Intent(deed.verb, deed.nouns[0] if deed.nouns else "")
    if deed.verb == "pay" and deed.spent:
        option = option.but(price=buying.owed(state))
    return option.but(intent=intent, effect=deed.effect, concerns=deed.nouns, spends=pack.tally(state, deed.spent))
