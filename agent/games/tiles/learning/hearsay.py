"""Rules that a model has heard and passes on. They outweigh a guess, and give way to whatever the server shows."""

import re
from collections.abc import Callable

from agent.games.tiles.learning.beliefs import HEARD, NAME, Beliefs

SOURCE = "the model heard it"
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


def _recipe(beliefs: Beliefs, made: str, parts: str, station: str | None, mould: str | None) -> None:
    needs = {}
    for part in re.split(r" ?\+ ?|, (?:and )?| and ", parts):
        if not (found := PART.fullmatch(part)) or not int(found[1] or 1):
            raise ValueError(part)
        needs[_name(beliefs, found[2])] = int(found[1] or 1)
    name, fields = _name(beliefs, made), {"at": [_name(beliefs, station)]} if station else {}
    beliefs.hold("recipes", name, HEARD, SOURCE, needs=needs, exists=True, **fields)
    if mould:
        beliefs.hold("recipes", name, HEARD, SOURCE, mould=_name(beliefs, mould))


def _mould(beliefs: Beliefs, made: str, mould: str) -> None:
    beliefs.hold("recipes", _name(beliefs, made), HEARD, SOURCE, mould=_name(beliefs, mould))


def _ground(beliefs: Beliefs, ground: str, item: str, tool: str | None) -> None:
    if (name := _name(beliefs, ground)) not in beliefs.book.terrain:
        raise ValueError(name)
    tools = {"tools": [_name(beliefs, tool)]} if tool else {}
    beliefs.hold("terrain", name, HEARD, SOURCE, gives=_name(beliefs, item), **tools)


def _drops(beliefs: Beliefs, creature: str, item: str) -> None:
    beliefs.hold("creatures", _name(beliefs, creature), HEARD, SOURCE, drops={_name(beliefs, item): 1})


def _food(beliefs: Beliefs, item: str) -> None:
    beliefs.hold("items", _name(beliefs, item), HEARD, SOURCE, food=A_MEAL)


def _danger(beliefs: Beliefs, what: str) -> None:
    name = _name(beliefs, what)
    table, field = ("terrain", "deadly") if name in beliefs.book.terrain else ("creatures", "hostile")
    beliefs.hold(table, name, HEARD, SOURCE, **{field: True})


FORMS: dict[str, Callable[..., None]] = {
    rf"{_NAME} is cast in {_NAME}": _mould,
    rf"{_NAME}(?: ?= ?| takes | needs | is made of )(.+?)(?:,? at {_NAME})?(?:,? (?:with|in) {_NAME})?": _recipe,
    rf"{_NAME} gives? {_NAME}(?:,? with {_NAME})?": _ground,
    rf"{_NAME} drops? {_NAME}": _drops,
    rf"{_NAME} (?:is|are) food": _food,
    rf"{_NAME} (?:is|are) (?:dangerous|deadly)": _danger,
}


def believe(beliefs: Beliefs, sentence: str) -> bool:
    """Tells whether the sentence states a rule."""
    for form, heed in FORMS.items():
        if found := re.fullmatch(form, sentence.lower().strip(" .")):
            try:
                heed(beliefs, *found.groups())
            except ValueError:
                return False
            return True
    return False
