"""Rules that a model has heard and passes on. They outweigh a guess, and give way to whatever the server shows."""

import re
from collections.abc import Callable, Iterable

from agent.core.keywords import keywords
from agent.games.tiles.learning.beliefs import ASSUMED, HEARD, NAME, Beliefs

SOURCE, MADE_UP = "the model heard it", "the model says so, but nobody here was heard to"
Hold = Callable[..., None]  # Beliefs.hold, with the evidence filled in
_NAME = r"(?:an? |the )?([a-z][a-z0-9_ ]*?)"
PART = re.compile(rf"(?:(\d{{1,3}}) )?{_NAME}")
A_MEAL = 4  # points of food, until it is examined


def _name(beliefs: Beliefs, words: str | None) -> str:
    """A plural of something known is that thing."""
    name, book = "_".join((words or "").split()), beliefs.book
    if name and not NAME.fullmatch(name):
        raise ValueError(name)
    known = (*book.items, *book.structures, *book.terrain, *book.creatures)
    return name[:-1] if name not in known and name.endswith("s") and name[:-1] in known else name


def _recipe(beliefs: Beliefs, hold: Hold, made: str, parts: str, station: str | None, mould: str | None) -> None:
    needs = {}
    for part in re.split(r" ?\+ ?|, (?:and )?| and ", parts):
        if not (found := PART.fullmatch(part)) or not int(found[1] or 1):
            raise ValueError(part)
        needs[_name(beliefs, found[2])] = int(found[1] or 1)
    name, fields = _name(beliefs, made), {"at": [_name(beliefs, station)]} if station else {}
    hold("recipes", name, needs=needs, exists=True, **fields)
    if mould:
        hold("recipes", name, mould=_name(beliefs, mould))


def _mould(beliefs: Beliefs, hold: Hold, made: str, mould: str) -> None:
    hold("recipes", _name(beliefs, made), mould=_name(beliefs, mould))


def _ground(beliefs: Beliefs, hold: Hold, ground: str, item: str, tool: str | None) -> None:
    if (name := _name(beliefs, ground)) not in beliefs.book.terrain:
        raise ValueError(name)
    tools = {"tools": [_name(beliefs, tool)]} if tool else {}
    hold("terrain", name, gives=_name(beliefs, item), **tools)


def _drops(beliefs: Beliefs, hold: Hold, creature: str, item: str) -> None:
    hold("creatures", _name(beliefs, creature), drops={_name(beliefs, item): 1})


def _food(beliefs: Beliefs, hold: Hold, item: str) -> None:
    hold("items", _name(beliefs, item), food=A_MEAL)


def _danger(beliefs: Beliefs, hold: Hold, what: str) -> None:
    name = _name(beliefs, what)
    table, field = ("terrain", "deadly") if name in beliefs.book.terrain else ("creatures", "hostile")
    hold(table, name, **{field: True})


FORMS: dict[str, Callable[..., None]] = {
    rf"{_NAME} is cast in {_NAME}": _mould,
    rf"{_NAME}(?: ?= ?| takes | needs | is made of )(.+?)(?:,? at {_NAME})?(?:,? (?:with|in) {_NAME})?": _recipe,
    rf"{_NAME} gives? {_NAME}(?:,? with {_NAME})?": _ground,
    rf"{_NAME} drops? {_NAME}": _drops,
    rf"{_NAME} (?:is|are) food": _food,
    rf"{_NAME} (?:is|are) (?:dangerous|deadly)": _danger,
}


def _holding(beliefs: Beliefs, rule: re.Match[str], heard: Iterable[str]) -> Hold:
    named = keywords(" ".join(filter(None, rule.groups())))
    was_said = named <= frozenset().union(*map(keywords, heard))
    evidence, source = (HEARD, SOURCE) if was_said else (ASSUMED, MADE_UP)
    return lambda table, name, **fields: beliefs.hold(table, name, evidence, source, **fields)


def believe(beliefs: Beliefs, sentence: str, heard: Iterable[str]) -> bool:
    """Tells whether the sentence states a rule. It is a guess, unless all that it names is among what was `heard`."""
    for form, heed in FORMS.items():
        if found := re.fullmatch(form, sentence.lower().strip(" .")):
            try:
                heed(beliefs, _holding(beliefs, found, heard), *found.groups())
            except ValueError:
                return False
            return True
    return False
