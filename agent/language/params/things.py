"""Parameters that name something which the hero knows of."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from agent.core.relations import COMPASS
from agent.core.text import spoken
from agent.language.doubts import unclear
from agent.language.nouns import FOOD, LOOT, Noun
from agent.language.numbers import count_in
from agent.language.params.amounts import USUAL, check_number
from agent.language.params.base import NOUN, Param
from agent.language.words import Word, Words, english, listed, tail_at, texts

if TYPE_CHECKING:
    from agent.language.intent import Intent
    from agent.language.phrase import Phrase


@dataclass(frozen=True)
class Named(Param):
    """The verb's noun."""

    sorts: str  # parted by spaces
    required: bool = field(default=True, kw_only=True)
    at_hand: bool = False  # among several that fit, one that is carried or in sight is meant
    seeks: bool = False  # it may be something that the hero has not heard of
    meets: bool = False  # or a name with a capital, of somebody whom it has not met
    suffix: str = ""  # a list of words.toml, whose words may follow it: "accept Borin's offer"

    names = (NOUN,)

    def prepare(self, phrase: "Phrase", words: Words) -> Words:
        if self.suffix and listed(self.suffix).whole(words[-1:]):
            return listed("determiners").strip(words[:-1])
        return words

    def show(self, intent: "Intent") -> str:
        return spoken(intent.noun)

    def link(self, intent: "Intent") -> str:
        """The word between the verb and it: "go to the lake", but "go north"."""
        return english().links.get(intent.verb, "") if intent.noun and intent.noun not in COMPASS else ""

    def sorts_of(self, name: str) -> frozenset[str]:
        return frozenset(self.sorts.split())


@dataclass(frozen=True)
class Carried(Named):
    sorts: str = "item"
    at_hand: bool = True


@dataclass(frozen=True)
class Portion(Carried):
    """An item, or all the food or all the loot."""

    def prepare(self, phrase: "Phrase", words: Words) -> Words:
        goods = listed("determiners").strip(words)
        if texts(goods[:1]) not in ((FOOD,), (LOOT,)):
            return words
        phrase.noun = goods[0].text
        return goods[1:]

    def values(self, name: str, nouns: Sequence[Noun], numbers: Sequence[str]) -> list[str] | None:
        return list(dict.fromkeys([FOOD, LOOT, *(super().values(name, nouns, numbers) or ())]))


@dataclass(frozen=True)
class SpellName(Named):
    sorts: str = "spell"
    seeks: bool = True

    def prepare(self, phrase: "Phrase", words: Words) -> Words:
        """Players put it in quotes."""
        return [word for word in words if word.text not in ('"', "\u201c", "\u201d")]


@dataclass(frozen=True)
class Linked(Param):
    """A thing that follows a preposition, which is also the argument's name."""

    name: str

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name,)

    def check(self, intent: "Intent") -> None:
        if self.required and self.name not in intent.args:
            raise unclear("it does not say where, or to whom")

    def show(self, intent: "Intent") -> str:
        link = english().links.get(f"{intent.verb} {self.name}", self.name)
        return f"{link} {spoken(intent.args[self.name])}"


@dataclass(frozen=True)
class Tool(Linked):
    name: str = "with"

    def sorts_of(self, name: str) -> frozenset[str]:
        return frozenset({"item", "spell"})


@dataclass(frozen=True)
class Target(Linked):
    """What a spell or a wand is aimed at."""

    name: str = "to"
    takes_me: bool = field(default=True, kw_only=True)

    def prepare(self, phrase: "Phrase", words: Words) -> Words:
        at = next((at for at in range(len(words)) if listed("aimed_at").leading(words[at:])), len(words))
        target = listed("aimed_at").take(words[at:])[1]
        if at < len(words) and not listed("itself").whole(target):
            phrase.set(self.name, phrase.name(target, self, self.name))
        return words[:at]

    def sorts_of(self, name: str) -> frozenset[str]:
        return frozenset({"creature", "person", "item"})


@dataclass(frozen=True)
class Container(Linked):
    def prepare(self, phrase: "Phrase", words: Words) -> Words:
        """To load the smelter with coal is to put coal into it."""
        at = tail_at(words)
        if listed("container_first").whole([Word(phrase.said)]) and texts(words[at : at + 1]) == ("with",):
            return [*words[at + 1 :], Word("into"), *words[:at]]
        return words

    def read_after(self, phrase: "Phrase", link: str, words: Words) -> None:
        if link == "from" != self.name:
            raise phrase.cannot([Word(link), *words])
        super().read_after(phrase, link, words)

    def sorts_of(self, name: str) -> frozenset[str]:
        return frozenset({"container"})


@dataclass(frozen=True)
class Person(Linked):
    """The other party."""

    name: str = "to"
    takes_me: bool = field(default=True, kw_only=True)
    gives_too: bool = False  # so that "from Borin" names them as well

    def read_after(self, phrase: "Phrase", link: str, words: Words) -> None:
        if link == "from" and not self.gives_too:
            raise phrase.cannot([Word(link), *words])
        super().read_after(phrase, link, words)

    def read_head(self, phrase: "Phrase", words: Words) -> Words:
        """Takes the person out of "give Borin two hides"."""
        for at in () if self.name in phrase.args else range(len(words) - 1, 0, -1):
            person = words[:at]
            if listed("articles").whole(person[-1:]):
                continue  # it belongs to the goods
            if listed("recipients").whole(person) or phrase.names.find(person, ["person"]):
                phrase.set(self.name, phrase.name(person, self, self.name))
                return words[at:]
        return words

    def sorts_of(self, name: str) -> frozenset[str]:
        return frozenset({"person"})


@dataclass(frozen=True, kw_only=True)
class Asked(Param):
    """The goods that are wanted in return, and how many."""

    after_at: bool = False  # "4 planks at 1 coal"

    names = ("for", "asking")

    def prepare(self, phrase: "Phrase", words: Words) -> Words:
        if self.after_at:
            return [Word("for") if word.text == "at" else word for word in words]
        return _as_barter(words) if listed("buying").whole([Word(phrase.said)]) else words

    def read_after(self, phrase: "Phrase", link: str, words: Words) -> None:
        asking, goods = count_in(words)
        if asking:
            phrase.set("asking", asking)
        phrase.set("for", phrase.name(goods if asking else words, self, "for"))

    def check(self, intent: "Intent") -> None:
        check_number(intent, "asking")
        if "asking" in intent.args and "for" not in intent.args:
            raise unclear("a number has nothing to count")

    def replaces_noun(self, intent: "Intent") -> bool:
        return self.alone and bool(intent.args) and "count" not in intent.args

    def show(self, intent: "Intent") -> str:
        return " ".join(filter(None, ("for", intent.args.get("asking"), spoken(intent.args["for"]))))

    def sorts_of(self, name: str) -> frozenset[str]:
        return frozenset({"item"} if name == "for" else ())

    def values(self, name: str, nouns: Sequence[Noun], numbers: Sequence[str]) -> list[str] | None:
        return super().values(name, nouns, numbers) if name == "for" else list(dict.fromkeys([*numbers, *USUAL]))


def _as_barter(words: Words) -> Words:
    """To buy bread with coal is to trade coal for bread."""
    goods, tail = words[: tail_at(words)], words[tail_at(words) :]
    price: Words = []
    if texts(tail[:1]) in (("for",), ("with",), ("using",)) and (end := tail_at(tail[1:])):
        price, tail = tail[1 : end + 1], tail[end + 1 :]
    return [*price, Word("for"), *goods, *tail]
