"""What somebody wants done, in the game's words. A menu id, a label and an order are all spellings of an intent."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from agent.core.condition import phrase
from agent.core.effect import Effect
from agent.core.relations import COMPASS
from agent.core.text import spoken

if TYPE_CHECKING:
    from agent.core.option import Option

ORDINALS = ("nearest", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
BEFORE_THE_NOUN = {"talk": "to", "go": "to", "search": "for"}
BEFORE_THE_RECIPIENT = {"trade": "with", "put": "in"}


@dataclass(frozen=True)
class Intent:
    """A verb, its noun and named arguments.

    Orders fill these arguments: `count` (digits or "all"), `ordinal` (1 is the nearest), `with` (an instrument),
    `from` (a container), `to` (a person), `for` and `asking` (goods asked in a trade, and how many), `had` (the
    verb's counter at the start; "0" means to end up with `count`), `seconds` and `until` (a time and a
    condition at which it ends), `text` (words to say), `anyway` (though it cannot be undone),
    and `relation`, `reference` and `other` (a place; `other` is the second reference of "between").
    """

    verb: str
    noun: str = ""
    args: Mapping[str, str] = field(default_factory=dict)

    def having(self, args: Mapping[str, str]) -> "Intent":
        return replace(self, args={**self.args, **args})

    def without(self, *names: str) -> "Intent":
        return replace(self, args={name: value for name, value in self.args.items() if name not in names})

    def number(self, name: str, default: int) -> int:
        value = self.args.get(name, "")
        return int(value) if value.isdecimal() else default

    def __str__(self) -> str:
        """Tersely, as in "go gate". Games of users' own send this as a command, so it must not change."""
        return self._spelled("to" * (self.verb == "talk"), "")

    @property
    def order(self) -> str:
        """In words that the parser reads back."""
        link = BEFORE_THE_NOUN.get(self.verb, "") if self.noun and self.noun not in COMPASS else ""
        nth = self.number("ordinal", 0)
        words = self._spelled(link, f"the {ORDINALS[nth - 1] if nth <= len(ORDINALS) else f'{nth}th'}" if nth else "")
        if "seconds" in self.args:
            words += f" for {self.args['seconds']} seconds"
        if "until" in self.args:
            words += f" until {phrase(self.args['until'])}"
        if "anyway" in self.args:
            words += " anyway"
        return f'{words} "{self.args["text"]}"' if "text" in self.args else words

    def _spelled(self, link: str, which: str) -> str:
        args = self.args
        words = [self.verb, link, args.get("count", ""), which, self.noun]
        links = {"with": "with", "from": "from", "to": BEFORE_THE_RECIPIENT.get(self.verb, "to")}
        words += [f"{word} {args[name]}" for name, word in links.items() if name in args]
        words += ["for", args.get("asking", ""), args["for"]] if "for" in args else []
        words += [args.get("relation", ""), args.get("reference", "")]
        words += ["and", args["other"]] if "other" in args else []
        return spoken(" ".join(filter(None, words)))


@dataclass(frozen=True)
class Verb:
    """One entry of a game's registry. The parser, the tools, `help`, the rules and the executor all read it."""

    name: str
    about: str  # one line, for people and for a model's tool list
    nouns: frozenset[str] = frozenset()  # the sorts of noun that it takes
    args: frozenset[str] = frozenset()
    bare: bool = False  # it makes sense with no noun
    # These two are given the game's `state`. The option has the skill, or the reason why not now.
    option: Callable[[Any, Intent], "Option"] | None = None
    counter: Callable[[Any, Intent], int | None] | None = None  # rises by one for each unit done, also over a restart
    counts: str = "count"  # the argument that says how many units. With none, the step is done when the counter is 1
    repeats: bool = False  # it has no counter, and its skill does one unit each time
    usage: str = ""  # orders such as a user would type, parted by semicolons
    words: str = ""  # more ways to say it, parted by commas, beside those in rules/words.toml
    covers: tuple[str, ...] = ()  # a rule against it forbids these verbs too
    forbiddable: bool = True  # a rule against it can be kept
    endless: bool = False  # unless it is given an end, the next order takes its place
    seeks: bool = False  # its noun may be something that the hero has not heard of
    effect: Effect = Effect.UNKNOWN


def verb(
    name: str, option: Callable[[Any, Intent], "Option"], about: str, nouns: str = "", args: str = "", **more: Any
) -> Verb:
    return Verb(name, about, frozenset(nouns.split()), frozenset(args.split()), option=option, **more)


@dataclass(frozen=True)
class Noun:
    """Something the hero knows of and an order can name."""

    name: str
    sorts: frozenset[str]  # item, structure, creature, person, container, place, direction
    aliases: tuple[str, ...] = ()
    at_hand: bool = False  # carried or in sight, which settles "the sword" among several kinds
    bulk: bool = False  # "the wood" means all of it
