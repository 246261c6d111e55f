"""Finds what the words of an order name, among the things that the hero knows."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache

from agent.language.nouns import Noun
from agent.language.words import Phrases, Word, Words, corrected, english, listed, singular, texts

GLUE = ("the", "a", "an", "of")
BONUS = re.compile(r"[+-]\d+")  # a "sword +1" is a sword


def stems(words: Words) -> tuple[str, ...]:
    return tuple(singular(part) for word in words for part in word.text.split() if part not in GLUE)


@dataclass(frozen=True)
class Label:
    """A name or an alias."""

    noun: Noun
    words: tuple[str, ...]
    stems: tuple[str, ...]
    head: str  # what kind of thing it is: a sword mould is a mould, and the corpse of a rat a corpse
    alias: bool
    start: int  # where it begins, after any article

    def fit(self, said: tuple[str, ...]) -> int:
        """4 for the name, 3 for an alias, 2 for a part with the head in it, 1 for another part, else 0."""
        if "".join(said) == "".join(self.stems):
            return 3 if self.alias else 4
        if not set(said) <= set(self.stems) or (self.noun.must and singular(self.noun.must) not in said):
            return 0
        return 2 if self.head in said else 1


@lru_cache(maxsize=8192)
def label(noun: Noun, name: str) -> Label:
    typed = english().split(name)
    words = listed("articles").strip(typed) or typed
    front = stems(words[: texts(words).index("of")] if "of" in texts(words) else words)
    head = next((stem for stem in reversed(front) if not BONUS.fullmatch(stem)), "")
    start = words[0].start if words else 0
    return Label(noun, texts(words), stems(words), head, name != noun.name, start)


def fits(said: str, name: str) -> bool:
    """Whether somebody who asks for the one would accept the other: a lantern may be a hooded brass lantern."""
    return label(Noun(name, frozenset()), name).fit(stems(english().split(said))) >= 2


class Names:
    def __init__(self, nouns: Sequence[Noun], verbs: Collection[str] = ()) -> None:
        self._nouns = nouns
        labels = [label(noun, name) for noun in nouns for name in (noun.name, *noun.aliases)]
        self._long = Phrases((it.words, " ".join(it.words)) for it in labels if len(it.words) > 1)
        self._holding: dict[str, list[Label]] = {}  # by each stem, and by all run together: "work bench"
        for it in labels:
            for stem in (*it.stems, "".join(it.stems)):
                self._holding.setdefault(stem, []).append(it)
        self._spelt = {*verbs, *english().verb_words, *(word for it in labels for word in it.words)}

    def of_sort(self, sort: str) -> list[Noun]:
        return [noun for noun in self._nouns if sort in noun.sorts]

    def read(self, text: str) -> list[Word]:
        """The words that matter: spelt right, without filler, and with each long name held together."""
        words: Words = [self._respelt(word) for word in english().split(text)]
        kept = []
        while words:
            name, rest = self._long.take(words)
            if name:
                kept.append(Word(name, words[0].start, words[-len(rest) - 1].end))
            elif len(rest := listed("filler").take(words)[1]) == len(words):
                kept.append(words[0])
                rest = words[1:]
            words = rest
        return kept

    def _respelt(self, word: Word) -> Word:
        if word.text in english().known or word.text in self._spelt or singular(word.text) in self._holding:
            return word
        meant = corrected(word.text, self._spelt)
        if meant == word.text and (stem := corrected(singular(meant), self._spelt)) in self._holding:
            meant = stem
        return Word(meant, word.start, word.end)

    def find(self, words: Words, sorts: Collection[str]) -> list[Noun]:
        """The nouns of these sorts that fit best."""
        said = stems(words)
        if not said:
            return []
        near = [*self._holding.get(said[0], ()), *self._holding.get("".join(said), ())]
        fits = [(fit, it.noun) for it in near if (fit := it.fit(said))]
        mine = [(fit, noun) for fit, noun in fits if not noun.sorts.isdisjoint(sorts)]
        best = max((fit for fit, _ in mine), default=0)
        exact = [noun for fit, noun in fits if fit == 4 and noun.sorts != {"ware"}]  # what may be bought is no rival
        if best == 1 and exact:
            return []  # "chest" is the chest, even to a verb that could only take a chest plate
        found = {noun.name: noun for fit, noun in mine if fit == best}.values()
        spelt, length = " ".join(texts(words)), words[-1].end - words[0].start
        alike = [noun for noun in found if " ".join(label(noun, noun.name).words) == spelt]
        return sorted(alike, key=lambda noun: len(noun.name) != length) or list(found)  # "hall2" is not "hall 2"
