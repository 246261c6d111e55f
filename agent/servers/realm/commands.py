"""Turns a line of text into a call of its handler."""

import re
from collections.abc import Callable
from typing import Any

from agent.servers.realm import barter, crafting, goods, heroes
from agent.servers.realm.paths import FACINGS
from agent.servers.realm.state import RealmState
from agent.servers.realm.things import Hero, Refused

DIRECTIONS = {word: facing for facing in FACINGS.values() for word in (facing, facing[0])}
_GOODS = r"(?:[1-9]\d{0,5} )?[a-z][\w ]*?"
# Each capital word of a usage stands for one of these, and reaches the handler as the argument of that name.
PARTS = {
    "DIR": f"(?P<direction>{'|'.join(DIRECTIONS)})",
    "GOODS": f"(?P<goods>{_GOODS})",
    "PRICE": f"(?P<price>{_GOODS})",
    "ITEM": r"(?P<item>[\w ]+?)",
    "NAME": r"(?P<name>[\w ]+?)",
    "THING": r"(?P<thing>[\w ]+)",
    "WHO": r"(?P<who>\w+)",
    "[": "(?:",
    "]": ")?",
}


def _help(realm: RealmState, hero: Hero) -> None:
    realm.tell(hero, {"type": "note", "text": HELP})


COMMANDS: dict[str, Callable[..., None]] = {
    "DIR": heroes.step,
    "face DIR": heroes.wait,
    "wait": heroes.wait,
    "rest": heroes.rest,
    "gather[ DIR]": crafting.gather,
    "attack[ DIR]": heroes.attack,
    "craft NAME": crafting.craft,
    "build NAME[ DIR]": crafting.build,
    "dismantle[ DIR]": crafting.dismantle,
    "take all[ from THING]": goods.take_all,
    "take GOODS[ from THING]": goods.take,
    "put GOODS in THING": goods.put,
    "light[ THING]": crafting.light,
    "drop GOODS": goods.drop,
    "give GOODS to WHO": barter.give,
    "eat ITEM": heroes.eat,
    "equip ITEM": heroes.equip,
    "unequip ITEM": heroes.unequip,
    "examine THING": goods.examine,
    "talk WHO": barter.talk,
    "offer WHO GOODS for PRICE": barter.offer,
    "accept WHO": barter.accept,
    "decline WHO": barter.decline,
    "help": _help,
}
PATTERNS = [
    (re.compile(re.sub(r"[A-Z]+|[\[\]]", lambda part: PARTS[part[0]], usage), re.ASCII), handler)
    for usage, handler in COMMANDS.items()
]
USAGES = [re.sub("GOODS|PRICE", "[N] ITEM", usage.replace("[ ", " [")) for usage in COMMANDS]
HELP = f"Commands: join NAME [SECRET]; say TEXT; {'; '.join(USAGES)}. DIR is north, east, south or west."


def execute(realm: RealmState, hero: Hero, line: str) -> None:
    """Do what the line says, or raise `Refused`."""
    handler, words = _parse(line.lower())
    if not hero.health and handler not in (heroes.wait, heroes.rest, _help):
        raise Refused("dead", f"You are dead, and return at tick {hero.returns}.")
    if direction := words.pop("direction", None):
        hero.facing = DIRECTIONS[direction]
    handler(realm, hero, **{part: _argument(realm, part, text) for part, text in words.items() if text})


def _parse(line: str) -> tuple[Callable[..., None], dict[str, Any]]:
    for pattern, handler in PATTERNS:
        if match := pattern.fullmatch(line):
            return handler, match.groupdict()
    verb = line.partition(" ")[0]
    usages = [usage for usage in USAGES if usage.partition(" ")[0] == verb]
    raise Refused("unknown", f"Try: {' or '.join(usages) or 'help'}")


def _argument(realm: RealmState, part: str, text: str) -> object:
    if part in ("goods", "price"):
        count, item = text.split(" ", 1) if text[0].isdigit() else ("1", text)
        return {_argument(realm, "item", item): int(count)}
    name = text.replace(" ", "_")
    if part == "item" and name not in realm.rules.items:
        raise Refused("unknown", f"There is no such item as {text}.")
    return name
