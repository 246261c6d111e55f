"""What somebody wants done, in the game's words. Menus, orders and tools all come down to this."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from agent.core.text import spoken


@dataclass(frozen=True)
class Intent:
    """A verb, its noun and named arguments.

    Orders fill these arguments: `count` (digits or "all"), `ordinal` (1 is the nearest), `with` (an instrument),
    `from` (a container), `to` (a person), `for` and `asking` (goods asked in a trade, and how many), `had` (how
    many were carried at the start; "0" means to end up with `count`), `text` (words to say), and
    `relation`, `reference` and `other` (a place; `other` is the second reference of "between").
    """

    verb: str
    noun: str = ""
    args: Mapping[str, str] = field(default_factory=dict)

    def having(self, args: Mapping[str, str]) -> "Intent":
        return replace(self, args={**self.args, **args})

    def number(self, name: str, default: int) -> int:
        value = self.args.get(name, "")
        return int(value) if value.isdecimal() else default

    def __str__(self) -> str:
        words = [self.verb, "to" * (self.verb == "talk"), self.args.get("count", ""), self.noun]
        links = {"with": "with", "from": "from", "to": {"trade": "with", "put": "in"}.get(self.verb, "to")}
        words += [f"{link} {self.args[key]}" for key, link in links.items() if key in self.args]
        if "for" in self.args:
            words += ["for", self.args.get("asking", ""), self.args["for"]]
        words += [self.args.get("relation", ""), self.args.get("reference", "")]
        words += ["and", self.args["other"]] if "other" in self.args else []
        return spoken(" ".join(word for word in words if word))


@dataclass(frozen=True)
class Verb:
    """A kind of deed that a game takes orders for."""

    name: str
    about: str  # one line, for people and for a model's tool list
    nouns: frozenset[str] = frozenset()  # the sorts of noun that it takes
    args: frozenset[str] = frozenset()
    bare: bool = False  # it makes sense with no noun


@dataclass(frozen=True)
class Noun:
    """Something the hero knows of and an order can name."""

    name: str
    sorts: frozenset[str]  # item, structure, creature, person, container, place, direction
    aliases: tuple[str, ...] = ()
    at_hand: bool = False  # carried or in sight, which settles "the sword" among several kinds
