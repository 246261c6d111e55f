"""The sentences of goal.txt. A file may be 256 kB, so it is cut up by patterns, with no loop over its lines."""

import re
import string
from collections.abc import Generator, Sequence
from functools import cache

from agent.language.words import listed

MARKER = r"(?:[-*\u2022]|\d{1,9}[.)])[ \t]+"
BULLET = re.compile(rf"^[ \t]*{MARKER}", re.M)
ENTRY = re.compile(rf"\n{MARKER}")
COMMENT = re.compile(r"\n#.*")
LIST = re.compile(rf"(:(?:\n++{MARKER}.*)++)")  # from the colon of its heading
# A line break ends a sentence only before a capital and not after a negation, since prose may be wrapped.
SENTENCE_END = re.compile(r"[\0\s](?:(?<=\0)|(?<=[.!?]\s)|(?<=\n)(?=[A-Z])(?<![Nn]ever\n)(?<!not\n)(?<!n['\u2019]t\n))")
TO_WORDS = str.maketrans(dict.fromkeys(string.punctuation, " ") | {"'": None})
HEDGED = "\1"  # holds a list together with its heading
BATCH = 500  # sentences


@cache
def _cues(*lists: str) -> frozenset[str]:
    return frozenset(phrase[0] for name in lists for phrase in listed(name).meanings)


def _mentions(text: str, *lists: str) -> bool:
    return not _cues(*lists).isdisjoint(text.lower().replace("\u2019", "").translate(TO_WORDS).split())


def may_be_a_rule(sentence: str) -> bool:
    """A quick guess, by single words."""
    return _mentions(sentence, "rule_cues")


def likely_rules(prose: Sequence[str]) -> Generator[int, None, list[str]]:
    """The shortest first, since rules are mostly short. Yields the cost of the search."""
    distinct, found = list(dict.fromkeys(prose)), list[str]()
    for at in range(0, len(distinct), BATCH):
        batch = distinct[at : at + BATCH]
        found += filter(may_be_a_rule, batch)
        yield len(batch) // 5
    return sorted(found, key=len)


def is_hedged(sentence: str) -> bool:
    """It is a list under a heading such as "Things to avoid:" or "If hurt:", whose entries are no orders."""
    return HEDGED in sentence


def sentences(text: str) -> Generator[int, None, list[str]]:
    """Comments are left out. Yields the cost of the work."""
    parts = LIST.split(COMMENT.sub("\n", "\n" + "\n".join(map(str.strip, text.splitlines()))))
    for at in range(1, len(parts), 2):
        if _mentions(parts[at - 1].rpartition("\n")[2], "hedges", "conditions"):
            parts[at] = HEDGED.join(ENTRY.sub(" ", parts[at]).split()) + "\0"
        yield 1
    text = ENTRY.sub("\0", "".join(parts)).replace("\n\n", "\0")
    return list(filter(None, map(str.strip, SENTENCE_END.split(text))))
