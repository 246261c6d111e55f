"""Parts words from what is drawn about them: a small map at either side, a compass, a title's ornaments."""

import re

from agent.games.mud.words import DIRECTIONS, SHORT, unadorned

WORD = re.compile(r"(?![NS][EW]\b)[^\W\d_]{2,}")
EDGE = re.compile(r"\s*[\u2500-\u259f]|\s{3,}|\s{2}(?=[^\w\s\"'(])|\s[|+#]")
LAST_EDGE = re.compile(r".*(?:[\u2500-\u259f|]|\S\s{2})\s*")
ORNAMENT = re.compile(
    r"^[\s.:*=~#<>{|_\u00ab-\u00bb\u2010-\u2bff-]*(?:\[\S?\W?\] )?| ?::+$|[\s*=~#<>}|_\u00ab-\u00bb\u2010-\u2bff-]+$"
)
ASIDE = re.compile(r"(?: +\[([^\[\]]*)\][^.!?]*| *\(#\d+\w*\))$")  # "[Old Town]", "[n, e]", "(#12)"


def without_art(line: str) -> str:
    """Nothing is left of a line that has no word."""
    words = list(WORD.finditer(line))
    if not words:
        return ""
    start, end = words[0].start(), words[-1].end()
    before, after = LAST_EDGE.match(line[:start]), EDGE.search(line, end)
    first = before.end() if before and not re.search(r"\d", before[0]) else 0
    return line[first : after.start() if after else None]


def title_in(line: str) -> str:
    text = unadorned(without_art(line).strip())
    if boxed := re.fullmatch(r"\[ ?([^\[\]]+?) ?\]", without_art(line)):
        text = boxed[1]
    return ASIDE.sub("", ORNAMENT.sub("", text))


def exits_beside(line: str) -> list[str]:
    """Of a title such as "The Yard [n, e]"."""
    aside = ASIDE.search(without_art(line))
    ways = [SHORT.get(word, word) for word in re.findall(r"[a-z]+", (aside[1] or "").lower())] if aside else []
    return ways if all(way in (*DIRECTIONS, "out", "in") for way in ways) else []
