"""What kind of place a building is, and what it is likely to sell, by its name and its picture."""

from collections.abc import Sequence
from typing import NamedTuple

from agent.games.crossfire.naming import slug
from agent.games.crossfire.rules import Premises, Rules
from agent.games.tiles.pathfinding import FAR
from agent.language.words import singular

SHOP, GENERAL = "shop", "general"
GLUE = ("the", "of", "to", "a")
BY_LOOKS = 60  # steps by which a place seems farther if only its picture fits


class Front(NamedTuple):
    """What shows of a place."""

    name: str
    picture: str = ""


def _words(name: str) -> list[str]:
    return [singular(word) for word in slug(name).split("_") if word not in GLUE]


def kind_called(rules: Rules, word: str) -> str:
    return next((name for name, kind in rules.places.items() if word in (name, *kind.also)), "")


def kinds_in(rules: Rules, noun: str) -> list[str]:
    return list(filter(None, (kind_called(rules, word) for word in _words(noun))))


def is_public(rules: Rules, noun: str) -> bool:
    """A shop, an inn or the like. A trade alone, such as "food", is no place."""
    return any(not rules.places[kind].sells for kind in kinds_in(rules, noun))


def _doubt_of_kind(kind: Premises, fronts: Sequence[Front]) -> int:
    if any(kind.named.search(front.name.lower()) for front in fronts):
        return 0
    return BY_LOOKS if kind.looks and any(kind.looks.search(front.picture) for front in fronts) else FAR


def doubt(rules: Rules, noun: str, fronts: Sequence[Front]) -> int:
    """Of its being the place that is meant: FAR if it is not."""

    def doubt_of(word: str) -> int:
        kind = kind_called(rules, word)
        if kind:
            return _doubt_of_kind(rules.places[kind], fronts)
        return 0 if any(word in _words(front.name) for front in fronts) else FAR

    if any(slug(front.name) == slug(noun) for front in fronts):
        return 0
    return max(map(doubt_of, _words(noun)), default=FAR)


def trades_of(rules: Rules, fronts: Sequence[Front]) -> set[str]:
    return {name for name, kind in rules.places.items() if kind.sells and _doubt_of_kind(kind, fronts) < FAR}


def trades_for(rules: Rules, goods: str) -> set[str]:
    """Those that are likely to sell it."""
    words = " ".join(_words(goods))
    return {name for name, kind in rules.places.items() if kind.sells and kind.sells.search(words)}
