"""Cuts an order into clauses, and finds the verb of each."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from agent.core.text import one_line
from agent.language.doubts import MAX_CHARACTERS, Doubt, unclear
from agent.language.numbers import count_in
from agent.language.params import NOUN, Paces, Param, Text
from agent.language.verbs import Verb
from agent.language.words import Phrases, Word, Words, english, inflections, listed, texts

GAP = (".", ".", ".")
FIRMNESS = ("", "comma", "and", "or", "then", "stop")  # of several joints in a row, the firmest counts
QUOTED = re.compile(r"""[\s:,]*(?:"([^"]*)"|\u201c([^\u201d]*)\u201d|'(.*?)'(?!\w))""")

OPENS_SPEECH = ('"', "\u201c", ":")
LONGEST_LISTENER = 6  # words, with the verb

Opening = tuple[Verb, Words, str]  # a verb, the words after it, and its first word as typed
Result = TypeVar("Result")


@dataclass(frozen=True)
class Clause:
    joint: str  # how it is joined to the one before
    words: Words
    speech: str = ""  # what follows "say", as typed
    end: int = 0  # in what was typed
    anyway: bool = False  # it ended in that word


class Verbs:
    """The verbs that a game offers, under all their names."""

    def __init__(self, verbs: Sequence[Verb]) -> None:
        self.offered = {verb.name: verb for verb in verbs}
        said = [(phrase, verb.name) for verb in verbs for phrase in (verb.name, *verb.words.split(",")) if phrase]
        own = [(texts(english().split(phrase)), name) for phrase, name in said]
        self.first_words = {phrase[0] for phrase, _ in own if phrase}
        self._inflected = {form: word for word in self.first_words for form in inflections(word)} | english().inflected
        usual = [(phrase, name) for phrase, names in english().verbs.meanings.items() for name in names]
        pairs = [pair for pair in dict.fromkeys(own + usual) if pair[1] in self.offered]
        self._joined = Phrases(pair for pair in pairs if pair[0][1:4] != GAP)
        self._parted = Phrases(((phrase[0], phrase[4]), name) for phrase, name in pairs if phrase[1:4] == GAP)

    def openings(self, words: Words) -> list[Opening]:
        """Each verb that the words may begin with, likeliest first."""
        found = [opening for _, rest in listed("helpers").leading(words) for opening in self._plain(rest)]
        return found + self._plain(words)

    def _plain(self, words: Words) -> list[Opening]:
        if not words:
            return []
        first = words[0].text
        if first not in self.first_words and first not in english().verb_words:
            first = self._inflected.get(first, first)
        words = [Word(first), *words[1:]]
        parted = self._parted.leading([words[0], words[-1]])
        found = [*((name, words[1:-1]) for name, _ in parted), *self._joined.leading(words)]
        if first == "take" and (walk := self.having(Paces)) and listed("units").leading(count_in(words[1:])[1]):
            found.insert(0, (walk.name, words[1:]))  # "take 3 steps north"
        return [(self.offered[name], rest, first) for name, rest in found]

    def having(self, kind: type[Param]) -> Verb | None:
        return next((verb for verb in self.offered.values() if verb.typed(kind)), None)

    def called(self, word: str) -> Verb | None:
        """The verb that an idiom means by this word."""
        return next((verb for verb, _, _ in self._plain([Word(word)])), None)

    def before_speech(self, words: Words) -> int:
        """How many of the words lead up to something to be said: 1 in `say hello`, 2 in `tell Bob "hello"`."""
        for verb, rest, _ in self._plain(words):
            if verb.typed(Text) and verb.takes(NOUN):
                return next((at for at, word in enumerate(words[:LONGEST_LISTENER]) if word.text in OPENS_SPEECH), 0)
            if verb.typed(Text) and len(rest) == len(words) - 1:
                return 1
        return 0


def begins_with_verb(text: str, verbs: Verbs) -> bool:
    words: Words = english().split(text[:MAX_CHARACTERS])
    for courtesy in ("filler", "requests", "openers", "filler"):
        words = listed(courtesy).strip(words)
    return bool(verbs.openings(words))


def first_fit(openings: Sequence[Opening], read: Callable[[Verb, Words, str], Result], words: Words) -> Result:
    """The first opening that works. If none does, the likeliest one says why."""
    if not words:
        raise unclear("it does not say what to do")
    doubts = []
    for opening in openings:
        try:
            return read(*opening)
        except Doubt as doubt:
            if doubt.result.final:
                raise
            doubts.append(doubt)
    raise doubts[0] if doubts else unclear(f'the hero does not know how to "{words[0].text}"')


def as_typed(text: str, words: Words) -> str:
    return one_line(text[words[0].start : words[-1].end]) if words else ""


def joint_in(words: Words) -> tuple[str, Words]:
    return ("comma", words[1:]) if texts(words[:1]) == (",",) else english().joints.take(words)


def clauses(text: str, words: Words, verbs: Verbs) -> list[Clause]:
    """With each closing "anyway" taken out of the words, and noted on its clause."""
    found: list[Clause] = []
    for clause in _cut(text, words, verbs):
        if not listed("anyway").whole(clause.words[-1:]):
            found.append(clause)
        elif len(clause.words) > 1:
            found.append(replace(clause, words=clause.words[:-1], anyway=True))
        elif found:
            found[-1] = replace(found[-1], end=clause.end, anyway=True)
    return found


def _cut(text: str, words: Words, verbs: Verbs) -> Iterator[Clause]:
    joint, asked = "stop", english().controls.take(words)[0] == "help"
    while words:
        mark, rest = joint_in(words)
        if mark:
            if words[0].text == "?" and not asked:
                raise unclear("it is a question")
            if joint != "stop" and texts(words[:2]) == ("but", "first"):
                raise unclear('"but first" turns the steps round; give them in their order, joined with "then"')
            joint = max(joint, mark, key=FIRMNESS.index)
        elif listed("requests").leading(words):
            asked, rest = True, listed("requests").take(words)[1]
        elif joint in ("", "comma") and listed("anyway").whole(words[: clause_end(words)]):
            yield Clause(joint, words[:1], end=words[0].end)
            joint, rest = "", words[1:]
        elif len(rest := without_opener(words)) < len(words):
            pass
        elif lead := verbs.before_speech(words):
            speech, rest = speech_in(text, words[lead - 1 :], verbs)
            yield Clause(joint, words[:lead], one_line(speech, MAX_CHARACTERS), rest[0].start if rest else len(text))
            joint = ""
        else:
            end = clause_end(words)
            colons = (at + 1 for at in range(end) if words[at].text == ":")
            end = next((at for at in colons if verbs.before_speech(words[at:])), end)  # "twice: say hello"
            yield Clause(joint, words[:end], end=words[end - 1].end)
            joint, rest = "", words[end:]
        words = rest


def without_opener(words: Words) -> Words:
    """The words after "I want you to". The "you must" of "you must not" is no opener."""
    rest = listed("openers").take(words)[1]
    return words if len(listed("negations").take(words)[1]) < len(rest) else rest


def clause_end(words: Words) -> int:
    between = False
    for at, word in enumerate(words):
        if between and word.text == "and":
            between = False
        elif joint_in(words[at:])[0]:
            return at
        between = between or word.text == "between"
    return len(words)


def speech_in(text: str, words: Words, verbs: Verbs) -> tuple[str, Words]:
    """What is to be said, and the words after it. Without quotes, it runs to "then" and a verb, or to the end."""
    start = words[0].end
    if quoted := QUOTED.match(text, start):
        rest = [word for word in words if word.start >= quoted.end()]
        if rest and not (joint_in(rest)[0] or listed("anyway").whole(rest[: clause_end(rest)])):
            raise unclear("more follows the quoted words")
        return "".join(quoted.groups("")), rest
    for at in range(2, len(words)):
        joint, after = joint_in(words[at:])
        if joint and verbs.openings(after):
            if words[at].text == ";" or "then" in texts(words[at : len(words) - len(after)]):
                return text[start : words[at].start].strip(" :,"), words[at:]
            if joint == "and":
                raise unclear("it is not plain where the words to say end; put them in quotes")
    return text[start:].lstrip(" :,"), []
