"""The English of rooms: directions, lists and names."""

import re
from collections.abc import Mapping
from functools import lru_cache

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
ESCAPE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*\x07?|[()][0B]|[78=>@-Z\\^_])")
COMPASS_WORD = re.compile(r"\b((?:north|south)-?(?:east|west)|north|east|south|west)(?:ern|wards?)?\b", re.IGNORECASE)
SMALL_WORDS = frozenset(
    """a an the some this that these those there here you your his her its their he she it they him them someone
    something is are was has have been be of in on at to by for from with about around over under up down out into as
    and or but not no very one two three several many who which what just""".split()  # noqa: SIM905
)
# What most lines of a listing say, and so tells no two things apart.
POSTURES = frozenset(("standing", "stands", "sitting", "sits", "lying", "lies", "resting", "sleeping", "fighting"))
COLOUR = re.compile(r"\x1b\[([\d;]*)m")
CODE = re.compile(r"[34]8;5;\d+|[34]8;2;\d+;\d+;\d+|\d+")
COLOURS = dict(
    zip(map(str, range(31, 38)), ("red", "green", "yellow", "blue", "magenta", "cyan", "white"), strict=True)
)
QUANTITY = re.compile(r"^.*?\b(?:pair|set|suit|pile|piece|slice|hunk|handful|bunch|one) of (?:the |an? )?")
QUALIFIER = re.compile(r"(?<!\ban)(?: \w{3,}[^e]ed| made)? (?:of|with|in|at|by|from|the|for|on|to|named) |[,(]")
BONUS = re.compile(r" ?[(\[]?(?<!\w)([+-]\d+)[)\]]?")  # "sword +1", "sword (-1)"
ADORNED = re.compile(r" ?[-=*~<{]{1,6}[\[(]? ?(\w.{1,60}?) ?[\])]?[-=*~>}]{1,6}")
MOST_KEYWORDS = 6
STEM = 4  # letters
MAX_LINE = 2000


def plain(line: str) -> str:
    """Without colours or anything else that a terminal would obey. The spacing stays."""
    return "".join(c for c in ESCAPE.sub("", line[: MAX_LINE * 4]).expandtabs() if c.isprintable())[:MAX_LINE].rstrip()


def unadorned(line: str) -> str:
    """ "-=[ A Hall ]=-" as "A Hall"."""
    return adorned[1] if (adorned := ADORNED.fullmatch(line)) else line


def colours_of(raw: str, before: str) -> tuple[str, str]:
    """The colour in which a line's text begins, and the one in force at its end."""
    first, colour = None, before
    for index, part in enumerate(COLOUR.split(raw[:MAX_LINE])):
        if index % 2:
            for code in CODE.findall(part) or [""]:
                colour = _colour_after(code, colour)
        elif first is None and part.strip():
            first = colour
    return first or "", colour


def _colour_after(code: str, before: str) -> str:
    """One of a large palette goes by its number."""
    if code.startswith("38;"):
        return code.removeprefix("38;").removeprefix("5;")
    return COLOURS.get(code, before) if code.strip("0") else ""


def group(found: re.Match[str], name: str) -> str:
    """That group, or the whole match where a profile's pattern lacks it."""
    return (found.groupdict().get(name) or found[0]).strip()


def bare(name: str) -> str:
    """ "A Rusty dagger" as "rusty dagger"."""
    article = ARTICLE.match(name)
    return name[article.end() if article else 0 :].strip().lower()


def mid_sentence(name: str) -> str:
    return name[:1].lower() + name[1:] if ARTICLE.match(name) else name


@lru_cache(maxsize=4096)  # every menu asks it of the same few names
def keyword(name: str) -> str:
    """The word that says what a thing is: "loaf" for "a loaf of bread", "boots" for "a pair of boots"."""
    words = re.findall(r"[^\W_]+", QUALIFIER.split(QUANTITY.sub("", BONUS.sub("", bare(name))))[0])
    return str(words[-1]) if words else ""


def content_words(text: str) -> set[str]:
    return {word for word in re.findall(r"[^\W\d_]{2,}", text.lower()) if word not in SMALL_WORDS} - POSTURES


def singular(word: str) -> str:
    one = re.sub(r"(?<=[^aeiou])ies$", "y", re.sub(r"(?<=loa|hal|wol|hel|lea)ves$", "f", word))
    return re.sub(r"(?:(?<=ch|sh|ss)|(?<=x))es$|(?<!s)s$", "", re.sub(r"knives$", "knife", one))


def stems(text: str) -> set[str]:
    return set(map(singular, content_words(text)))


def keywords(name: str, line: str = "") -> list[str]:
    """Guesses at a server's hidden keywords, the likeliest first."""
    telling = content_words(f"{name} {line}")
    words = [*reversed(re.findall(r"[^\W\d_]+", name.lower())), *re.findall(r"[^\W\d_]+", line.lower())]
    guesses = [keyword(name), *(word for word in words if word in telling)]
    stem = keyword(name)[:STEM]  # servers take the start of a keyword, so this finds a guardsman that is a "guard"
    return list(dict.fromkeys(filter(None, [*list(dict.fromkeys(guesses))[:MOST_KEYWORDS], stem])))


def slug(name: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", bare(name))[:5])


def split_list(text: str) -> list[str]:
    """ "a, b, and c". With commas, only the last "and" parts two entries."""
    parts = re.split(r", (?:and )?", text) if ", and " in text else re.split(r", | and ", text)
    return [part for part in (re.sub(r"\(#\d+\)", "", part).strip(" .") for part in parts) if part]


def ungrouped(name: str) -> list[str]:
    """ "two balls" as a ball and a ball, and "3 loaves of bread" as three of a loaf of bread."""
    number, _, rest = name.partition(" ")
    things, of, stuff = rest.partition(" of ")
    if number in NUMBERS and rest:
        count = NUMBERS.index(number) + 2
    elif re.fullmatch(r"[1-9]\d?", number) and singular(things) != things:
        count = int(number)
    else:
        return [name]
    return [f"a {singular(things)}{of}{stuff}"] * count


def directions_in(text: str) -> list[str]:
    return list(dict.fromkeys(word.lower().replace("-", "") for word in COMPASS_WORD.findall(text)))


@lru_cache(maxsize=1024)
def lying_each_way(text: str) -> Mapping[str, set[str]]:
    """The words that a description has for each direction: "The inn is to the east, and stairs lead up." """
    told: dict[str, set[str]] = {}
    for sentence in re.split(r"[.!?;]", text.lower()):
        words: set[str] = set()
        ways: list[str] = []
        for clause in re.split(r",| and | while ", sentence):
            words |= content_words(clause)
            if named := [*directions_in(clause), *re.findall(r"\b(up|down)(?:stairs|wards?)?\b", clause)]:
                ways = named
                told |= {way: told.get(way, set()) | words for way in ways}
                words = set()
        told |= {way: told[way] | words for way in ways}
    return told


def steps(count: int) -> str:
    return {0: "here", 1: "1 step away"}.get(count, f"{count} steps away")


def quoted(text: str) -> str:
    """For a prompt, in such a way that the text cannot close the quotation."""
    return '"' + text.replace('"', "'") + '"'
