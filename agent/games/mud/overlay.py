"""Lays one profile's tables over another's. "..." stands for what the base has in that entry."""

import re
from collections.abc import Callable
from enum import Enum
from typing import Any

INHERITED = "..."
# "..", "…", ". . .", "...," or "..." joined to a pattern
NEARLY = re.compile(
    r"^(?=.*(?:\.\s*\.|…))[\s.…,;'\"]+$|^\s*(?:\.{3}|…)[\s|,]|\|\s*(?:\.{3}|…)\s*(?:\||$)|^…|\s(?:\.{3}|…)\s*$"
)
REMEDY = 'To keep what the base has, write "..." with three full stops, as a word or a list entry of its own'
Entry = tuple[str, ...]


class Kind(Enum):
    WORDS = "parted by spaces"
    LIST = "of patterns or commands, for which one text may stand"
    OTHER = "a table, a list of tables, or one value"


class NearMiss(Exception):
    def __init__(self, entry: Entry, text: str) -> None:
        super().__init__(f'{".".join(entry)}: "{text[:40]}" is unclear. {REMEDY}; in a pattern, a full stop is \\.')


def overlaid(base: Any, own: Any, kind_of: Callable[[Entry], Kind], entry: Entry = ()) -> Any:
    if isinstance(base, dict) and isinstance(own, dict):
        return base | {name: overlaid(base.get(name), value, kind_of, (*entry, name)) for name, value in own.items()}
    kind = kind_of(entry)
    if kind is Kind.WORDS and all(isinstance(text, str) for text in _entries(own)):
        return " ".join(_words(base or "", " ".join(_entries(own)), entry))
    if kind is Kind.LIST or isinstance(base, list):
        return _listed(_entries(base), own, entry) if isinstance(own, str | list) else own
    if isinstance(own, str) and isinstance(base, str):
        return _text(base, own, entry)
    return own


def _entries(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _words(base: str, own: str, entry: Entry) -> list[str]:
    for word in own.split():
        if word != INHERITED and (word == "." or ".." in word or "…" in word):
            raise NearMiss(entry, word)
    return [base if word == INHERITED else word.lower() for word in own.split()]


def _listed(base: list[Any], own: str | list[Any], entry: Entry) -> Any:
    entries: list[Any] = []
    for value in _entries(own):
        if isinstance(value, str) and value.strip() == INHERITED:
            entries += filter(None, base)
        else:
            _check(value, entry)
            entries.append(value)
    return entries if own else own


def _check(value: Any, entry: Entry) -> None:
    """Inside a step or a question there is no base for "..." to stand for."""
    if isinstance(value, str) and NEARLY.search(value):
        raise NearMiss(entry, value)
    if isinstance(value, dict):
        for name, part in value.items():
            for text in _entries(part):
                _check(text, (*entry, name))


def _text(base: str, own: str, entry: Entry) -> str:
    if entry[-1] == "separators":  # characters, of which a space is never one
        own = own.replace(INHERITED, base, 1).replace(" ", "")
        if ".." in own or "…" in own:
            raise NearMiss(entry, own)
    elif own.split()[:1] == [INHERITED]:
        return own.strip().replace(INHERITED, base, 1)
    _check(own, entry)
    return own
