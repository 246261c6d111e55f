"""The numbers in a prompt or a score."""

import re

from agent.games.mud.entries import Pattern
from agent.games.mud.profile import Profile

NUMBER = re.compile(r"-?\d{1,12}")


def numbers_in(patterns: Pattern, line: str) -> dict[str, int]:
    groups = [found.groupdict() for pattern in patterns.root if (found := pattern.search(line))]
    texts = {name: text.replace(",", "") for each in groups for name, text in each.items() if text}
    return {name: int(text) for name, text in texts.items() if NUMBER.fullmatch(text)}


def overlooked(profile: Profile, lines: list[str]) -> dict[str, int]:
    """What looser patterns find of the gauges that the profile's own have not. The first of each counts."""
    read = {name for line in lines for name in numbers_in(profile.hear.vitals, line)}
    told: dict[str, int] = {}
    for pattern in profile.learning.gauges.root if profile.learning.enabled else ():
        found = next(filter(None, map(pattern.search, lines)), None)
        numbers = (
            {name: int(text) for name, text in found.groupdict().items() if NUMBER.fullmatch(text or "")}
            if found
            else {}
        )
        if not numbers.keys() & {*read, *told}:
            told |= numbers
    return told
