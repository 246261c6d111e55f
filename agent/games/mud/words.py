"""The English of rooms: directions, lists and names."""

import re

# Each direction's step on a map, with y growing south and z growing up.
DIRECTIONS = {
    "north": (0, -1, 0),
    "east": (1, 0, 0),
    "south": (0, 1, 0),
    "west": (-1, 0, 0),
    "northeast": (1, -1, 0),
    "southeast": (1, 1, 0),
    "southwest": (-1, 1, 0),
    "northwest": (-1, -1, 0),
    "up": (0, 0, 1),
    "down": (0, 0, -1),
}
OPPOSITE = {
    way: other for way, (x, y, z) in DIRECTIONS.items() for other, step in DIRECTIONS.items() if step == (-x, -y, -z)
}
SHORT = dict(zip(("n", "e", "s", "w", "ne", "se", "sw", "nw", "u", "d"), DIRECTIONS, strict=True))
NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
ARTICLE = re.compile(r"(an?|the|some) ", re.IGNORECASE)
ESCAPE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*\x07?|[@-Z\\^_])")
COMPASS_WORD = re.compile(r"\b((?:north|south)-?(?:east|west)|north|east|south|west)(?:ern|wards?)?\b", re.IGNORECASE)
MAX_LINE = 2000


def plain(line: str) -> str:
    """Without colours or anything else that a terminal would obey. The spacing stays."""
    return "".join(c for c in ESCAPE.sub("", line[: MAX_LINE * 4]).expandtabs() if c.isprintable())[:MAX_LINE].rstrip()


def bare(name: str) -> str:
    """ "A Rusty dagger" as "rusty dagger"."""
    article = ARTICLE.match(name)
    return name[article.end() if article else 0 :].strip().lower()


def keyword(name: str) -> str:
    """The word that says what a thing is: "loaf" for "a loaf of bread"."""
    words = re.findall(r"[^\W_]+", re.split(r" (?:of|with|in|by|from|the) |[,(]", bare(name))[0])
    return str(words[-1]) if words else ""


def slug(name: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", bare(name))[:5])


def split_list(text: str) -> list[str]:
    """ "a, b, and c". With commas, only the last "and" parts two entries."""
    parts = re.split(r", (?:and )?", text) if ", and " in text else re.split(r", | and ", text)
    return [part for part in (re.sub(r"\(#\d+\)", "", part).strip(" .") for part in parts) if part]


def ungrouped(name: str) -> list[str]:
    """ "two balls" as a ball and a ball."""
    number, _, rest = name.partition(" ")
    if number not in NUMBERS or not rest:
        return [name]
    one = re.sub(r"(?<=[^aeiou])ies$", "y", rest)
    return ["a " + re.sub(r"(?:(?<=ch|sh|ss)|(?<=x))es$|s$", "", one)] * (NUMBERS.index(number) + 2)


def directions_in(text: str) -> list[str]:
    return list(dict.fromkeys(word.lower().replace("-", "") for word in COMPASS_WORD.findall(text)))


def steps(count: int) -> str:
    return f"{count} step{'s' * (count != 1)} away" if count else "here"


def quoted(text: str) -> str:
    """For a prompt, in such a way that the text cannot close the quotation."""
    return '"' + text.replace('"', "'") + '"'
