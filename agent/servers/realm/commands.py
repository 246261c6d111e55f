"""Turns a line of text into a deed."""

import re
from collections.abc import Callable
from typing import Any

from agent.servers.realm import barter, crafts, goods, heroes
from agent.servers.realm.land import Land
from agent.servers.realm.things import Hero, Refused
from agent.servers.realm.ways import FACINGS

DIRECTIONS = {word: facing for facing in FACINGS.values() for word in (facing, facing[0])}
_GOODS = r"(?:[1-9]\d{0,5} )?[a-z][\w ]*?"
# Each capital word of a usage stands for one of these, and reaches the deed as the argument of that name.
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


def _help(land: Land, hero: Hero) -> None:
    land.tell(hero, {"type": "note", "text": HELP})


DEEDS: dict[str, Callable[..., None]] = {
    "DIR": heroes.step,
    "face DIR": heroes.wait,
    "wait": heroes.wait,
    "rest": heroes.rest,
    "gather[ DIR]": crafts.gather,
    "attack[ DIR]": heroes.attack,
    "craft NAME": crafts.craft,
    "build NAME[ DIR]": crafts.build,
    "dismantle[ DIR]": crafts.dismantle,
    "take all[ from THING]": goods.take_all,
    "take GOODS[ from THING]": goods.take,
    "put GOODS in THING": goods.put,
    "light[ THING]": crafts.light,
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
GRAMMAR = [
    (re.compile(re.sub(r"[A-Z]+|[\[\]]", lambda part: PARTS[part[0]], usage), re.ASCII), deed)
    for usage, deed in DEEDS.items()
]
USAGES = [re.sub("GOODS|PRICE", "[N] ITEM", usage.replace("[ ", " [")) for usage in DEEDS]
HELP = f"Commands: join NAME; say TEXT; {'; '.join(USAGES)}. DIR is north, east, south or west."


def carry_out(land: Land, hero: Hero, line: str) -> None:
    """Do what the line says, or raise `Refused`."""
    deed, words = _parse(line.lower())
    if not hero.health and deed not in (heroes.wait, heroes.rest, _help):
        raise Refused("dead", f"You are dead, and return at tick {hero.returns}.")
    if direction := words.pop("direction", None):
        hero.facing = DIRECTIONS[direction]
    deed(land, hero, **{part: _meaning(land, part, text) for part, text in words.items() if text})


def _parse(line: str) -> tuple[Callable[..., None], dict[str, Any]]:
    for pattern, deed in GRAMMAR:
        if match := pattern.fullmatch(line):
            return deed, match.groupdict()
    verb = line.partition(" ")[0]
    usages = [usage for usage in USAGES if usage.partition(" ")[0] == verb]
    raise Refused("unknown", f"Try: {' or '.join(usages) or 'help'}")


def _meaning(land: Land, part: str, text: str) -> object:
    if part in ("goods", "price"):
        count, item = text.split(" ", 1) if text[0].isdigit() else ("1", text)
        return {_meaning(land, "item", item): int(count)}
    name = text.replace(" ", "_")
    if part == "item" and name not in land.rules.items:
        raise Refused("unknown", f"There is no such item as {text}.")
    return name
