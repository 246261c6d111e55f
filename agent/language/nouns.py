"""What an order can name."""

from dataclasses import dataclass

ME = "me"  # whoever gives the order
COIN = "coin"  # the sort of each unit of money
FOOD = "food"  # the sort of each noun that nourishes
WEARABLE = "wearable"  # the sort of what can be wielded or worn, where the game knows
LOOT = "loot"  # all that is carried only for its worth


@dataclass(frozen=True)
class Noun:
    """Something the hero knows of and an order can name."""

    name: str
    sorts: frozenset[str]  # item, structure, creature, person, container, place, direction, spell
    aliases: tuple[str, ...] = ()
    at_hand: bool = False  # carried or in sight, which settles "the sword" among several kinds
    bulk: bool = False  # "the wood" means all of it
    worth: int = 0  # of a coin, in the smallest
    must: str = ""  # a word without which no part of its name will do: Park Road is not "the park"
