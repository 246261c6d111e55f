"""What sort of thing an item is, by the protocol's types and flags, and what an order calls it."""

import re
from functools import lru_cache

from agent.games.crossfire.naming import LONGEST_SLUG, slug
from agent.games.crossfire.wire.frames import Item

# Flags.
APPLIED, UNIDENTIFIED, UNPAID, CURSED, OPEN, LOCKED = 0xF, 0x10, 0x200, 0x1800, 0x2000, 0x8000
# Types.
CONTAINERS = range(51, 61)
WEAPONS, BOWS, MISSILES = range(100, 150), (150, 151, 161), (159, 165)
ARMOUR, SHIELDS, JEWELS = range(250, 322), range(260, 270), range(381, 392)
MAIL, RINGS = range(250, 260), range(390, 392)
MEALS, FLESH, EDIBLE = range(601, 602), range(622, 628), range(601, 660)
DRINKS, POTIONS, SCROLLS = range(611, 612), range(651, 660), range(661, 662)
WANDS = range(701, 722)  # with rods and horns
KEYS, PLAIN_KEY = range(800, 820), 801
SPELLBOOKS = range(1001, 1010)
STUDIES, WRITINGS = range(1001, 1030), range(1041, 1050)  # the first are used up by reading
LIGHTS = range(1101, 1104)
MONEY = 2001
BED = 25091
VALUABLES = (JEWELS, range(651, 722), STUDIES, range(2000, 2040))  # with magic, coins and gems

COINS = {"silver": 1, "gold": 10, "platinum": 50, "jade": 5000, "amberium": 500_000}
TAINTED = re.compile(r"poison|zombie|ghoul|spider|scorpion|snake|centipede|slime|mushroom|fungus|blood|corpse")
FOOD = "food"  # the noun for any food


@lru_cache(4096)
def noun_from(name: str) -> str:
    signed = re.sub(r"-(?=\d)", " minus ", re.sub(r"\+(?=\d)", " plus ", name))
    return "_".join(re.findall("[a-z0-9]+", signed.lower().replace("'", "")))


def noun_of(item: Item) -> str:
    """A "sword +1" is `sword_plus_1`, and a "sword -1" is `sword_minus_1`."""
    return noun_from(item.name)


def nouns_of(item: Item) -> set[str]:
    """A long name may be cut short, and any food is `food`."""
    nouns = {noun_of(item)}
    if len(noun_of(item)) >= LONGEST_SLUG:
        nouns.add(slug(item.name))
    if is_food(item):
        nouns.add(FOOD)
    return nouns


def sort_of(noun: str) -> str:
    """A `long_sword_plus_1` is a sword."""
    return re.sub(r"_(of|plus|minus|lvl)_.*", "", noun).rpartition("_")[2]


def with_signs(noun: str) -> str:
    """`sword_plus_1` as the server writes it."""
    return re.sub(r"_minus_(?=\d)", " -", re.sub(r"_plus_(?=\d)", " +", noun)).replace("_", " ")


def is_writing(item: Item) -> bool:
    """The guides that a new hero is given have no type."""
    return item.type in WRITINGS or (not item.type and "guide" in item.name.lower())


def is_food(item: Item) -> bool:
    return (item.type in MEALS or item.type in FLESH) and not is_tainted(item)


def is_drink(item: Item) -> bool:
    return item.type in DRINKS or item.type in POTIONS


def is_tainted(item: Item) -> bool:
    return bool(item.flags & CURSED or TAINTED.search(item.name))


def is_gear(item: Item) -> bool:
    return item.type in WEAPONS or item.type in ARMOUR


def is_valuable(item: Item) -> bool:
    return any(item.type in types for types in VALUABLES)


def is_used_up(item: Item) -> bool:
    """By being applied."""
    return item.type in EDIBLE or item.type in SCROLLS or item.type in STUDIES


def is_lent(item: Item) -> bool:
    """What a hero begins with comes locked. Its money and its sack are its own, and the rest vanishes if dropped."""
    return bool(item.flags & LOCKED) and item.type != MONEY and item.type not in CONTAINERS


def slot_of(item: Item) -> int:
    """The same for things that stand in for each other."""
    return 0 if item.type in WEAPONS else item.type // 10


def coin_value(item: Item) -> int:
    """Of one, in silver."""
    return COINS.get(item.name.partition(" ")[0], 0) if item.type == MONEY else 0


def weight(items: list[Item]) -> int:
    return sum(item.weight * item.amount for item in items)
