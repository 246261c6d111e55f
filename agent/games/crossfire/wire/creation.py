"""Making a character from what the server offers: a race, a class, a town, and points to share among the stats."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from agent.core.errors import Problem
from agent.core.text import spoken
from agent.games.crossfire.naming import slug
from agent.games.crossfire.rules import Character
from agent.games.crossfire.wire.frames import Bytes, Info, prose

LISTS = {"race_list": "race", "class_list": "class", "startingmap": "starting_map"}  # and the choice that each is for
TOPICS = (*LISTS, "newcharinfo")
MAP_NAME_FIELD = 1
FILLERS = ("player", "class", "map", "pl")  # in the server's names for the choices: `troll_player` is "troll"
STAT_NAMES = {5: "Str", 6: "Int", 7: "Wis", 8: "Dex", 9: "Con", 10: "Cha", 22: "Pow"}
MOST_POINTS = 1000


class Calling(NamedTuple):
    words: tuple[str, ...]  # its own name, and those of classes, the most typical first
    race: str  # if none is asked for, and the server offers it
    priorities: tuple[str, ...]  # for the points; stats that stand together get equal shares


MAGES = "mage", "wizard", "sorcerer", "evoker", "summoner", "alchemist", "devotee"
CALLINGS = (
    Calling(MAGES, "fireborn", ("Pow", "Con", "Int Str Dex")),
    Calling(("cleric", "priest"), "human", ("Wis", "Con", "Str Dex")),
    Calling(("archer", "ranger"), "troll", ("Dex", "Str", "Con", "Cha")),
    Calling(("warlock",), "human", ("Str Con Pow", "Dex Int")),
    Calling(("paladin",), "human", ("Str Con Wis", "Dex")),
)


def _calling_of(profession: str) -> Calling | None:
    """None for those who only fight hand to hand."""
    return next((calling for calling in CALLINGS if _plain(profession) in calling.words), None)


class Allowance(NamedTuple):
    points: int = 84
    fewest: int = 3  # for one stat
    most: int = 18


def _allowance(info: Info) -> Allowance:
    body, told = Bytes(info.data), {}
    while body:
        words = prose(body.counted().rstrip(b"\0")).split()
        if len(words) > 2 and all(word.isdecimal() for word in words[2:]):
            told[words[1]] = [min(int(word), MOST_POINTS) for word in words[2:]]
    points, statrange = told.get("points"), told.get("statrange")
    return Allowance(points[0], statrange[0], statrange[-1]) if points and statrange else Allowance()


def _listed(info: Info) -> list[str]:
    if info.topic != "startingmap":
        return prose(info.data).strip("|").split("|")
    body, names = Bytes(info.data), []
    while body:
        field, text = body.number(1), body.counted(2)
        if field == MAP_NAME_FIELD:
            names.append(prose(text, 60))
    return names


def _plain(name: str) -> str:
    return "_".join(word for word in name.split("_") if word not in FILLERS)


def _bonuses(info: Info) -> dict[str, int]:
    """What a race or a class adds to each stat."""
    body, bonuses = Bytes(info.data.partition(b"\n")[2]), {}
    while body:
        field = b"".join(iter(lambda: body.take(1), b" "))
        if field == b"stats":
            while stat := body.number(1):
                bonuses[STAT_NAMES.get(stat, "")] = body.number(2, signed=True)
            break
        body.counted(2 if field == b"msg" else 1)
    return bonuses


def share_points(bonuses: Counter[str], priorities: Sequence[str], allowance: Allowance) -> dict[str, int]:
    """The least that the server allows for each stat, and the rest in order of priority."""
    stats = {name: max(allowance.fewest, 1 - bonuses[name]) for name in STAT_NAMES.values()}
    for group in (*priorities, *stats):
        while sum(stats.values()) < allowance.points:
            below_most = [name for name in group.split() if stats[name] < allowance.most]
            if not below_most:
                break
            stats[min(below_most, key=lambda name: stats[name] + bonuses[name])] += 1
    return stats


class Creation:
    def __init__(self, wishes: str, usual: Character) -> None:
        self._wishes = wishes
        self._usual = usual
        self._offered: dict[str, dict[str, str]] = {choice: {} for choice in LISTS.values()}  # by their plain names
        self._allowance = Allowance()
        self._bonuses: dict[str, Mapping[str, int]] = {}

    def update(self, info: Info) -> None:
        if info.topic in LISTS:
            self._offered[LISTS[info.topic]] = {_plain(name): name for name in _listed(info)}
        elif info.topic == "newcharinfo":
            self._allowance = _allowance(info)
        elif info.topic in ("race_info", "class_info"):
            self._bonuses[info.topic] = _bonuses(info)

    def stats(self) -> dict[str, int]:
        bonuses = Counter(self._bonuses.get("race_info"))
        bonuses.update(self._bonuses.get("class_info"))
        calling = _calling_of(self.choices()["class"])
        return share_points(bonuses, (calling or self._usual).priorities, self._allowance)

    def choices(self) -> dict[str, str]:
        """What the wishes leave open is the usual, or else the server's first."""
        wished, usual = self._wished(), self._usual
        calling = _calling_of(wished.get("class", ""))
        defaults = {"race": (calling or usual).race, "class": usual.profession, "starting_map": usual.start}
        return {
            choice: wished.get(choice) or offered.get(defaults[choice]) or next(iter(offered.values()), "")
            for choice, offered in self._offered.items()
        }

    def _wished(self) -> dict[str, str]:
        """From the words of --character, in any order."""
        words, wished = f"_{slug(self._wishes)}_", {}
        for choice, offered in (self._offered | {"class": self._classes()}).items():
            if name := max((name for name in offered if f"_{name}_" in words), key=len, default=""):
                words = words.replace(f"_{name}_", "_")
                wished[choice] = offered[name]
        if unknown := spoken(words).strip():
            names = (spoken(name) for offered in self._offered.values() for name in offered)
            raise Problem(f"This server offers no '{unknown}'. Give --character some of: {', '.join(names)}.")
        return wished

    def _classes(self) -> dict[str, str]:
        """Also by the name of a calling: an "archer" is the server's ranger."""
        offered = self._offered["class"]
        classes = dict(offered)
        for calling in CALLINGS:
            fitting = (offered[word] for word in calling.words if word in offered)
            if best := next(fitting, ""):
                classes.setdefault(calling.words[0], best)
        return classes
