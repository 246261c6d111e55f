"""What changed between two JSON objects. The page and the recordings both get their pictures this way."""

from collections.abc import Mapping
from typing import Any

Path = list[str]
Change = tuple[Path, Any] | tuple[Path]  # set the value at a path, or delete it


def diff(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[Change]:
    """Objects are compared key by key; anything else is replaced whole."""
    changes: list[Change] = [([key],) for key in old if key not in new]
    for key, value in new.items():
        was = old.get(key, ...)
        if was is value:
            continue
        if isinstance(was, dict) and isinstance(value, dict):
            inner = diff(was, value)
            for change in inner:
                change[0].insert(0, key)
            changes += inner
        elif was != value:
            changes.append(([key], value))
    return changes


def patch(old: Mapping[str, Any], changes: list[Change]) -> dict[str, Any]:
    """A new object, which shares with the old one all that did not change."""
    new = dict(old)
    copied = {id(new)}
    for change in changes:
        *parents, last = change[0]
        node = new
        for key in parents:
            if id(node[key]) not in copied:
                node[key] = dict(node[key])
                copied.add(id(node[key]))
            node = node[key]
        if len(change) == 1:
            del node[last]
        else:
            node[last] = change[1]
    return new
