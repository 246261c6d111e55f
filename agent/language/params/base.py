"""What every parameter type can do: take its words from an order, check its value, print it, and list its values."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from agent.language.nouns import ME, Noun
from agent.language.words import Words

if TYPE_CHECKING:
    from agent.language.intent import Intent
    from agent.language.phrase import Phrase

NOUN = "noun"  # the name of the parameter whose value is `Intent.noun`


@dataclass(frozen=True, kw_only=True)
class Param:
    """The reading methods are called in this order. Each gives the words that it leaves."""

    required: bool = False
    alone: bool = False  # it can take the place of the noun
    takes_me: bool = False  # whoever gives the order

    @property
    def names(self) -> tuple[str, ...]:
        """Of the arguments that it fills."""
        return ()

    def prepare(self, phrase: "Phrase", words: Words) -> Words:
        """Take what may stand anywhere, or reword an idiom."""
        return words

    def read_after(self, phrase: "Phrase", link: str, words: Words) -> None:
        """Read what follows its preposition."""
        phrase.set(self.names[0], phrase.name(words, self, self.names[0]))

    def read_head(self, phrase: "Phrase", words: Words) -> Words:
        """Take its part of the words before the first preposition."""
        return words

    def settle(self, phrase: "Phrase") -> None:
        """All has been read."""

    def check(self, intent: "Intent") -> None:
        """Raise a Doubt if its value will not do."""

    def replaces_noun(self, intent: "Intent") -> bool:
        return False

    def show(self, intent: "Intent") -> str:
        return ""

    def sorts_of(self, name: str) -> frozenset[str]:
        return frozenset()

    def values(self, name: str, nouns: Sequence[Noun], numbers: Sequence[str]) -> list[str] | None:
        """All that an argument may be, in the order of the nouns or numbers given. None if it is free text."""
        fitting = [noun.name for noun in nouns if noun.sorts & self.sorts_of(name)]
        return list(dict.fromkeys([ME, *fitting] if self.takes_me else fitting))
