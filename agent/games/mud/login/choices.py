"""The choices that a screen offers, in any of the usual layouts."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from agent.games.mud.words import SMALL_WORDS

KEY = r"(?:\d{1,2}|[A-Za-z])"
LABEL = rf"[A-Za-z]\w*(?:[ '/-](?!{KEY}[)\].:]\s)\w+)*"
# "1) Enter the game", "[a] Human", "2. Elf", "W - Warrior", "3)Dwarf"
LABELLED = re.compile(
    rf"(?:^|[\s|])[\[(<]?\s?(?P<key>{KEY})(?:\s?[)\]>.:](?:\s*[-:=])?\s+|\s+[-=]+>?\s+|(?<=\d)[)\]])(?P<label>{LABEL})"
)
INITIALLED = re.compile(r"(?:^|[\s|,/])[\[(<]?(?P<key>[A-Za-z])[)\]>](?P<rest>[a-z][\w-]+(?: [a-z]+\b(?![)\]]))*)")
# "type 'done' to finish", "R for random", "1 for male"
EXPLAINED = re.compile(rf"""(?:['"](?P<word>\w+)['"]|\b(?P<key>\d|[B-HJ-Z])) (?:for|to) (?P<label>{LABEL})""")
HEADWORD = re.compile(r"^[\s|]*(?:\[(?P<boxed>[A-Za-z][\w -]{1,20})\]|[*+-] +(?P<bulleted>[A-Za-z][\w-]+)(?:$| +- |:))")
DEFINED = re.compile(r"^[\s|]*(?P<word>[A-Za-z][\w-]{2,})(?: +-+ +\w|:? {2,}\w+ \w)")  # "elf - a slender people"
BRACKETED = re.compile(r"\[\s*([A-Za-z][A-Za-z\s,/|-]+)\]|\(([A-Za-z-]+(?:(?:, | or | ?[/|] ?)(?:or )?[A-Za-z-]+)+)\)")
ALTERNATIVES = re.compile(r"\b((?:[A-Za-z-]+, )*[A-Za-z-]+,? or (?:an? )?[A-Za-z-]+)\W*$")  # "good, neutral or evil?"
ENUMERATED = re.compile(r"[:?] +([A-Za-z-]+(?:,? [A-Za-z-]+)+)\.?$")  # "Races: elf, human"
BARE_WORDS = re.compile(r"[\s|]*[A-Za-z][A-Za-z\s,|-]*")
WORD = re.compile(r"[A-Za-z][A-Za-z-]*")
FILLERS = SMALL_WORDS | set("type enter press hit please choose select pick return default optional more".split())  # noqa: SIM905
NEAR = 6  # rows from the end, within which a list in mid-sentence belongs to the question


class Choice(NamedTuple):
    key: str  # what to type
    label: str  # in lower case
    row: str

    @property
    def has_key(self) -> bool:
        """A number or a letter stands for it."""
        return len(self.key) <= 2 and self.key.lower() != self.label


def choices_in(rows: Sequence[str]) -> list[Choice]:
    """Of the plainest layout that the screen has."""
    for layout in (_keyed, _headwords, _bracketed, _in_a_sentence, _in_columns, _defined):
        found = {choice.key.lower(): choice for choice in layout(rows)}
        if len(found) > 1:
            return list(found.values())
    return list(_keyed(rows[-NEAR:]))


def _keyed(rows: Sequence[str]) -> Iterator[Choice]:
    for row in rows:
        labelled = [Choice(found["key"], found["label"].lower(), row) for found in LABELLED.finditer(row)]
        yield from labelled or (Choice(key, (key + rest).lower(), row) for key, rest in INITIALLED.findall(row))


def _headwords(rows: Sequence[str]) -> Iterator[Choice]:
    for row in rows:
        if found := HEADWORD.search(row):
            word = found["boxed"] or found["bulleted"]
            yield Choice(word, word.lower(), row)


def _bracketed(rows: Sequence[str]) -> Iterator[Choice]:
    for boxed, rounded in BRACKETED.findall(" ".join(rows[-NEAR:]))[-1:]:
        if "," in boxed:
            parts = (part.strip().removeprefix("or ") for part in boxed.split(","))
            yield from (Choice(part, part.lower(), "") for part in parts if part)
        else:
            yield from _words(boxed or rounded, "")


def _in_a_sentence(rows: Sequence[str]) -> Iterator[Choice]:
    for row in reversed(rows[-NEAR:]):
        listed = ENUMERATED.search(row)
        if listed and ("," in listed[1] or _is_list(listed[1])):
            yield from _words(listed[1], row)
            return
        if alternatives := ALTERNATIVES.search(row):
            yield from _words(alternatives[1].replace(" a ", " "), row)
            return


def _in_columns(rows: Sequence[str]) -> Iterator[Choice]:
    """Rows of nothing but words, under a heading or a question."""
    is_listing = False
    for row in rows:
        if is_listing and BARE_WORDS.fullmatch(row) and _is_list(row):
            yield from _words(row, row)
        elif WORD.search(row):
            is_listing = row.endswith((":", "?"))


def _defined(rows: Sequence[str]) -> Iterator[Choice]:
    return (Choice(found["word"], found["word"].lower(), row) for row in rows if (found := DEFINED.search(row)))


def explained_in(rows: Sequence[str]) -> list[Choice]:
    """Words that the question says may be typed, each with what it does."""
    return [
        Choice(found["word"] or found["key"], f"{found['word'] or ''} {found['label']}".strip().lower(), row)
        for row in rows[-NEAR:]
        for found in EXPLAINED.finditer(row)
    ]


def _is_list(text: str) -> bool:
    return FILLERS.isdisjoint(WORD.findall(text.lower()))


def _words(text: str, row: str) -> list[Choice]:
    words = [word for word in WORD.findall(text) if len(word) == 1 or word.lower() not in FILLERS]
    return [Choice(word.lower(), word.lower(), row) for word in words]
