"""Finds the name of a thing at the start of some words, in prose where most words name nothing."""

import re
from itertools import takewhile

from agent.core.keywords import SKIPPED
from agent.core.relations import COMPASS
from agent.core.text import spoken
from agent.language.clauses import Verbs
from agent.language.names import Names, label, stems
from agent.language.nouns import COIN, FOOD, Noun
from agent.language.numbers import count_in
from agent.language.params import Named
from agent.language.shortlist.wishes import PERSON, Mention
from agent.language.words import Word, Words, english, listed, texts

THINGS = frozenset({"item", "ware", "container", "structure", "place", "creature", "person", "skill", "spell"})
NAMEABLE = THINGS | {"direction", "attribute", "quarry", "routine", COIN}
LONGEST_NAME = 3  # words
PLACE = frozenset({"place"})
POSSESSIVE = re.compile(r"['\u2019]s$")
ONE = re.compile(r"\ban? $")
NO_THING = re.compile(r"...(?:ed|ly)$|....est$")

Found = tuple[Mention, int]  # and how many words it takes


class Mentions:
    def __init__(self, text: str, verbs: Verbs, names: Names) -> None:
        self._text = text
        self._names = names
        nouns = (verb.typed(Named) for verb in verbs.offered.values())
        self.has_strange_wares = any(noun and noun.seeks and "ware" in noun.sorts for noun in nouns)

    def at(self, words: Words, is_due: bool) -> Found | None:
        """`is_due` if a thing would follow here, as it does after a verb or an article."""
        found = [self._food(words), self.known(words), self._proper(words), self._strange_ware(words, is_due)]
        return max(filter(None, found), key=lambda it: it[1], default=None)

    def known(self, words: Words) -> Found | None:
        for length in range(min(LONGEST_NAME, len(words)), 0, -1):
            name = words[:length]
            if _is_small(name[0].text) or _is_small(name[-1].text) or listed("vague").whole(name):
                continue
            nouns = [noun for noun in self._names.find(name, NAMEABLE) if _is_meant(noun, name)]
            if POSSESSIVE.search(self._text[: name[-1].end]):
                nouns = [noun for noun in nouns if noun.sorts == PERSON]
            if len(nouns) == 1 or any(_is_called(noun, name) for noun in nouns):
                return _mention(nouns, self._text[name[0].start : name[-1].end].lower()), length
        return None

    def describes(self, word: Word) -> bool:
        """Whether it may be a part of the name after it, as in "a small sword"."""
        is_plain = _is_small(word.text) or listed("vague").whole([word]) or NO_THING.search(word.text)
        is_owner = POSSESSIVE.search(self._text[: word.end])
        return self.has_strange_wares and not (is_plain or is_owner or count_in([word])[0])

    def _food(self, words: Words) -> Found | None:
        found, rest = listed("food").take(words)
        if not found:
            return None
        at_hand = next((spoken(noun.name) for noun in self._names.of_sort(FOOD) if noun.at_hand), FOOD)
        return Mention(at_hand, frozenset({"item", "ware"}), is_known=at_hand != FOOD), len(words) - len(rest)

    def _proper(self, words: Words) -> Found | None:
        """Somebody whom the hero has yet to meet, or a place that it has yet to see."""
        typed = (self._text[word.start : word.end] for word in words[:LONGEST_NAME])
        capitals = list(takewhile(lambda word: word[:1].isupper() and word[1:2].islower(), typed))
        name = POSSESSIVE.sub("", " ".join(capitals))
        is_first = words[0].start == 0 and name == " ".join(capitals)
        if not name.replace(" ", "").isalpha() or is_first or (len(capitals) == 1 and _is_common(name.lower())):
            return None
        if not self.has_strange_wares:
            return Mention(POSSESSIVE.sub("", capitals[0]), PERSON, is_known=False), 1
        return Mention(name, PLACE if capitals[1:] else PLACE | PERSON, is_known=False), len(capitals)

    def _strange_ware(self, words: Words, is_due: bool) -> Found | None:
        """In a world of many names, any uncommon words may name a thing."""
        is_one = ONE.search(self._text[: words[0].start]) and self.describes(words[0])  # though "bag" is a common word
        rest = range(1 if is_one else 0, len(words))
        length = next((at for at in rest if _is_common(words[at].text)), len(words))
        if not (self.has_strange_wares and is_due and length) or POSSESSIVE.search(self._text[: words[0].end]):
            return None
        name = words[: min(length, LONGEST_NAME)]
        return Mention(self._text[name[0].start : name[-1].end].lower(), THINGS, is_known=False), len(name)


def _mention(nouns: list[Noun], typed: str) -> Mention:
    sorts = frozenset().union(*(noun.sorts for noun in nouns))
    singular = spoken(nouns[0].name) if len(nouns) == 1 else ""
    is_proper = sorts == PERSON and singular.istitle()
    name = singular if is_proper else typed
    if "ware" in sorts and not any(noun.at_hand for noun in nouns):  # the hero knows only that it is sold
        return Mention(name, THINGS, singular, is_known=False)
    return Mention(name, sorts, singular)


def _is_meant(noun: Noun, words: Words) -> bool:
    """In prose "right" and "down" are seldom directions."""
    return "direction" not in noun.sorts or "_".join(texts(words)) in COMPASS


def _is_called(noun: Noun, words: Words) -> bool:
    return any(label(noun, name).fit(stems(words)) >= 2 for name in (noun.name, *noun.aliases))


def _is_small(word: str) -> bool:
    return word in SKIPPED or len(word) < 3 or not word[0].isalpha()


def _is_common(word: str) -> bool:
    return _is_small(word) or word in english().known or bool(NO_THING.search(word))
