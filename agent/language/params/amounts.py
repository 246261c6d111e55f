"""Parameters that are numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from agent.language.doubts import MAX_COUNT, unclear
from agent.language.nouns import Noun
from agent.language.numbers import count_in
from agent.language.params.base import Param
from agent.language.words import Words, listed, texts

if TYPE_CHECKING:
    from agent.language.intent import Intent
    from agent.language.phrase import Phrase

ALL = "all"
ORDINALS = ("nearest", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
USUAL = ("1", "2", "3", "5", "10")


def check_number(intent: "Intent", name: str) -> None:
    value = intent.args.get(name, "1")
    if not (value.isascii() and value.isdecimal() and value.strip("0")):
        raise unclear(f"the {name} must be a whole number, from 1")
    if len(value) > 9 or int(value) > MAX_COUNT:
        raise unclear(f"the {name} is over {MAX_COUNT}", final=True)


@dataclass(frozen=True, kw_only=True)
class Count(Param):
    takes_all: bool = True
    a_is_one: bool = False  # with no count it would mean several, or the one in sight
    the_is_all: bool = False  # "drop the wood", of goods in bulk
    bare_is_all: bool = False  # "pick up wood"
    in_all: bool = False  # "until you have 10" is its count, and no condition

    names = ("count",)

    def settle(self, phrase: "Phrase") -> None:
        if "count" in phrase.args or not phrase.goods:
            return
        if phrase.goods[0].text in ("a", "an") and (self.a_is_one or "asking" in phrase.args):
            phrase.set("count", "1")
        elif phrase.noun and phrase.it and phrase.it.bulk and self._means_all(phrase):
            phrase.set("count", ALL)

    def _means_all(self, phrase: "Phrase") -> bool:
        """Not so in "drop wood", "take some wood" or "give a plank"."""
        is_definite = bool(listed("definite").leading(phrase.goods))
        if self.bare_is_all or "from" in phrase.args:
            return is_definite or not listed("determiners").leading(phrase.goods)
        return is_definite and self.the_is_all

    def check(self, intent: "Intent") -> None:
        if not (intent.wants_all and self.takes_all):
            check_number(intent, "count")

    def replaces_noun(self, intent: "Intent") -> bool:
        return self.alone and intent.wants_all

    def show(self, intent: "Intent") -> str:
        return intent.args["count"]

    def values(self, name: str, nouns: Sequence[Noun], numbers: Sequence[str]) -> list[str]:
        counts = list(dict.fromkeys([*numbers, *USUAL]))
        return [*counts, ALL] if self.takes_all else counts


@dataclass(frozen=True, kw_only=True)
class Paces(Count):
    """Steps in a direction. A direction alone is an order to the verb that has this."""

    def prepare(self, phrase: "Phrase", words: Words) -> Words:
        for at in range(len(words)):
            count, rest = count_in(words[at:])
            if texts(words[at : at + 2]) == ("a", "step"):
                count, rest = "1", words[at + 1 :]
            ends_a_name = at and count and not rest and not phrase.names.find(words[at - 1 : at], ["direction"])
            if count and count != ALL and not ends_a_name:
                phrase.set("count", count)
                return [*words[:at], *listed("units").take(rest)[1]]
        return words

    def settle(self, phrase: "Phrase") -> None:
        is_direction = phrase.noun and phrase.it and "direction" in phrase.it.sorts
        if "count" in phrase.args and not is_direction:
            raise unclear("steps are counted only in a direction")


@dataclass(frozen=True, kw_only=True)
class Ordinal(Param):
    """Which of several alike, counted from the nearest."""

    names = ("ordinal",)

    def check(self, intent: "Intent") -> None:
        check_number(intent, "ordinal")

    def show(self, intent: "Intent") -> str:
        nth = intent.number("ordinal", 1)
        return f"the {ORDINALS[nth - 1]}" if nth <= len(ORDINALS) else f"the {nth}th"

    def values(self, name: str, nouns: Sequence[Noun], numbers: Sequence[str]) -> list[str]:
        return ["1", "2", "3", "4", "5"]
