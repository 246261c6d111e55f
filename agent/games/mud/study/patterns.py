"""Makes patterns of a server's lines. All that is not a slot or a number is taken literally."""

import re
from collections.abc import Mapping

NAME = r"(?P<name>.{1,60}?)"
ANYTHING = r".{1,60}?"
LEAST_ANCHOR = 3  # characters that a pattern must take literally
LONGEST_LINE = 200
MOST_SLOTS = 3  # a pattern with many could take for ever to fail
VARIABLE = re.compile(r"(-?\d+(?:[.,]\d+)*|\s+)")


def literal(text: str) -> str:
    parts = VARIABLE.split(text)
    return "".join(_variable(part) if at % 2 else re.escape(part) for at, part in enumerate(parts))


def _variable(text: str) -> str:
    return r"\s+" if text.isspace() else r"-?\d+(?:[.,]\d+)*"


def with_slots(line: str, slots: Mapping[str, str], least: int = LEAST_ANCHOR) -> str:
    """For the start of the line, with a pattern in place of each of those texts. Nothing if too little else is left."""
    texts = sorted(filter(None, slots), key=len, reverse=True)
    named = {text.lower(): slots[text] for text in texts}
    parts = re.split(f"({'|'.join(map(re.escape, texts))})", line.strip(), flags=re.I) if texts else [line.strip()]
    anchor = re.sub(r"[\s\d]", "", "".join(parts[::2]))
    if len(anchor) < least or len(line) > LONGEST_LINE or len(parts[1::2]) > MOST_SLOTS:
        return ""
    pattern = r"^\s*"
    for at, part in enumerate(parts):
        if at % 2:
            pattern += named.pop(part.lower(), ANYTHING)  # a group can stand only once
        else:
            pattern += literal(part)
    return pattern


def whole(line: str, slots: Mapping[str, str], least: int = LEAST_ANCHOR) -> str:
    return f"{start}$" if (start := with_slots(line, slots, least)) else ""


def names_in(line: str, name: str, slot: str) -> dict[str, str]:
    """The slot for a creature's name, with the article that the line gives it."""
    found = re.search(rf"(?:\b(?:an?|the) )?{re.escape(name)}", line, re.IGNORECASE) if name else None
    return {found[0]: slot} if found else {}


def gauge(line: str, part: str, name: str) -> str:
    """`part` is "20" or "20/30". It is known by the label before it, else by all before it and a word after."""
    figures = re.fullmatch(r"(-?\d+)(?:(\D{1,4})(\d+)\)?)?", part)
    place = re.search(rf"(?<![\d/]){re.escape(part)}(?!\d)", line)
    if not (figures and place):
        return ""
    slot = rf"(?P<{name}>-?\d+)"
    if figures[3] and name == "health":
        slot += rf"{literal(figures[2])}(?P<max_health>\d+)"
    before, after = line[: place.start()], re.match(r"\W*[^\W\d]*", line[place.end() :])
    if word := re.search(r"(?:^|(?<=\W))[^\W\d]{2,}\s*[:=][^\w]*$", before):
        return rf"\b{literal(word[0])}{slot}"
    ending = literal(after[0]) if after and (name == "health" or not figures[3]) else ""
    return f"^{literal(before)}{slot}{ending}" if (before + ending).strip() else ""
