"""Text as words, and the tables of phrases in rules/words.toml."""

import re
import tomllib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from agent.core.files import RULES
from agent.core.relations import HEADINGS
from agent.core.text import read_text

# "2.rat" is how MUDs say "the second rat". A hyphen between letters is a space. A sign stays with its number.
PLURAL_OWNER = re.compile(r"(?<=[^\W\d_]s)['\u2019] ")  # as in "the miners' camp"
TOKEN = re.compile(
    r"[x+-]\d+|\d+(?:st\b|nd\b|rd\b|th\b|x\b|\.(?=[^\W\d]))?|[^\W\d_]+(?:['\u2019][^\W\d_]+)?|[^\s_-]", re.I
)


@dataclass(frozen=True)
class Word:
    text: str  # in lower case; a name of several words is held together as one
    start: int = 0  # its place in what was typed
    end: int = 0


Words = Sequence[Word]


def texts(words: Words) -> tuple[str, ...]:
    return tuple(word.text for word in words)


def split(text: str, spellings: Mapping[str, str]) -> list[Word]:
    words: list[Word] = []
    for token in TOKEN.finditer(text):
        plain = token[0].lower().replace("'", "").replace("\u2019", "") or '"'
        is_in_quotes = texts(words).count('"') % 2 if plain == '"' else False
        if PLURAL_OWNER.match(text, token.start()) and not is_in_quotes:
            continue
        words += [Word(part, *token.span()) for part in spellings.get(plain, plain).split()]
    return words


class Phrases:
    """Phrases and what they mean, found at the start of some words."""

    def __init__(self, pairs: Iterable[tuple[tuple[str, ...], str]]) -> None:
        self.meanings: dict[tuple[str, ...], list[str]] = {}
        for phrase, meaning in pairs:
            self.meanings.setdefault(phrase, []).append(meaning)
        self.longest = max(map(len, self.meanings), default=0)
        self._firsts = {phrase[0] for phrase in self.meanings if phrase}

    def leading(self, words: Words) -> list[tuple[str, Words]]:
        """Every meaning that the words begin with, longest phrase first, each with the words after it."""
        if not words or words[0].text not in self._firsts:
            return []
        start = texts(words[: self.longest])
        return [(it, words[n:]) for n in range(len(start), 0, -1) for it in self.meanings.get(start[:n], ())]

    def take(self, words: Words) -> tuple[str, Words]:
        return next(iter(self.leading(words)), ("", words))

    def strip(self, words: Words) -> Words:
        while found := self.leading(words):
            words = found[0][1]
        return words

    def whole(self, words: Words) -> str:
        return self.meanings.get(texts(words), [""])[0]


class English:
    def __init__(self) -> None:
        tables = tomllib.loads(read_text(RULES / "words.toml"))
        self.spellings: dict[str, str] = tables["spellings"]
        self.links: dict[str, str] = tables.pop("links")
        self.likely = {sort: row.split(", ") for sort, row in tables.pop("likely").items()}
        self.hints = self._phrases(tables.pop("hints"))
        self.lists = {name: self._phrases({name: row}) for name, row in tables["lists"].items()}
        self.particles = {name: self._phrases({name: row}) for name, row in tables["particles"].items()}
        self.needless = self._phrases(tables["needless"])
        self.verbs = self._phrases(tables["verbs"])
        self.prepositions = self._phrases(tables["prepositions"])
        self.joints = self._phrases(tables["joints"])
        self.controls = self._phrases(tables["controls"])
        self.idioms = self._phrases(tables["idioms"])
        self.counts = self._phrases(tables["counts"])
        self.reserves = self._phrases(tables["reserves"])
        self.durations = self._phrases(tables["durations"])
        self.states = self._phrases(tables["states"])
        self.plights = self._phrases(tables["plights"])
        self.comparisons = self._phrases(tables["comparisons"])
        self.presences = self._phrases(tables["presences"])
        self.ordinals = self._phrases(tables["ordinals"])
        headings = {name: f"{name}, to the {name}, on the {name}" for name in HEADINGS}
        self.relations = self._phrases(headings | tables["relations"])
        self.verb_words = {phrase[0] for phrase in self.verbs.meanings}
        self.inflected = {form: word for word in sorted(self.verb_words) for form in inflections(word)}
        rows = [row for table in tables.values() if isinstance(table, dict) for row in table.values()]
        self.known = {*texts(self.split(" ".join(rows))), *self.inflected}

    def split(self, text: str) -> list[Word]:
        return split(text, self.spellings)

    def _phrases(self, table: Mapping[str, str]) -> Phrases:
        return Phrases((texts(self.split(phrase)), name) for name, row in table.items() for phrase in row.split(","))


@cache
def english() -> English:
    return English()


def listed(name: str) -> Phrases:
    return english().lists[name]


def tail_at(words: Words) -> int:
    """Where the first preposition or relation stands."""
    marks = (english().relations, english().prepositions)
    return next((at for at in range(len(words)) if any(mark.leading(words[at:]) for mark in marks)), len(words))


def inflections(verb: str) -> tuple[str, ...]:
    """For "no fighting" and "a hero who never fights". The forms that are no English do no harm."""
    return (f"{verb}ing", f"{verb.removesuffix('e')}ing", f"{verb}{verb[-1]}ing", f"{verb}s") if verb[1:] else ()


def singular(word: str) -> str:
    """A stem that a noun shares with its plural."""
    if len(word) <= 3:
        return word
    return re.sub(r"(?<=[^s])s$", "", re.sub(r"(?<=ch|sh|ss)es$", "", re.sub(r"ies?$", "y", word)))


def corrected(word: str, among: Collection[str]) -> str:
    """The one word that this is a slip for, or else the word itself."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    near = process.extract(word, list(among), scorer=OSA.distance, score_cutoff=1, limit=None)
    slips = [meant for meant, _, _ in near if is_slip(word, meant)]
    return slips[0] if len(slips) == 1 else word


def is_slip(typed: str, meant: str) -> bool:
    """Whether one edit looks like a slip of the fingers. Most others make a real word: wool, coat, shelter."""
    if len(typed) < 4 or typed[0] != meant[0] or not typed.isalpha():
        return False
    if sorted(typed) == sorted(meant) or re.sub(r"(.)\1", r"\1", typed) == meant:
        return True
    if len(meant) < 6 or typed.startswith(meant):
        return False
    return len(typed) != len(meant) or re.sub("[aeiou]", "a", typed) == re.sub("[aeiou]", "a", meant)
