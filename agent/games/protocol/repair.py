"""Makes the best of a tick frame that breaks the protocol, so that one odd value does not blind the hero."""

import math
import re
from contextlib import suppress
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from agent.games.tiles.snapshot import Snapshot

ROUNDS = 5  # leaving a field out may spoil what held it, which goes in the next round
POSITIONS = (("view",), ("you", "at"))  # a guess at these would spoil the map

Path = tuple[int | str, ...]


def even_rows(frame: dict[str, Any]) -> None:
    """A cell that is missing, or has no glyph that a legend could name, is one that cannot be seen."""
    with suppress(KeyError, TypeError, ValueError):
        rows = [re.sub(r"[^ -~]", " ", row) for row in frame["view"]["rows"][:]]
        width = max(map(len, rows))
        if len(rows) * width <= 64 * 64:
            frame["view"]["rows"] = [row.ljust(width) for row in rows]


def repair(frame: dict[str, Any], error: ValidationError, last: Snapshot | None) -> bool:
    """Round an odd number, and leave any other odd part out. False if the frame cannot do without one."""
    doomed: dict[Path, None] = {}
    for problem in error.errors():
        path = tuple(part for part in problem["loc"] if part != "[key]")
        if any(path[: len(position)] == position for position in POSITIONS):
            return False
        if path[0] == "offers" or (
            problem["type"] == "missing" and path[0] == "things"
        ):  # with one good left out, it would be another offer
            doomed[path[:2]] = None
        elif problem["type"] == "missing":
            if not last or path == ("you",):
                return False
            _parent(frame, path)[path[-1]] = _as_before(last, path)
        elif (number := _nearest_count(problem)) is not None:
            _parent(frame, path)[path[-1]] = number
        else:
            doomed[path] = None
    for path in reversed(doomed):  # errors come in order, so no index shifts before its turn
        if not any(path[:depth] in doomed for depth in range(1, len(path))):
            del _parent(frame, path)[path[-1]]
    return True


def _parent(frame: Any, path: Path) -> Any:
    for part in path[:-1]:
        frame = frame[part]
    return frame


def _as_before(last: Snapshot, path: Path) -> Any:
    return last.tick + 1 if path == ("tick",) else getattr(last.you if path[0] == "you" else last, str(path[-1]))


def _nearest_count(problem: ErrorDetails) -> int | None:
    value = problem["input"]
    if problem["type"] == "int_from_float" and isinstance(value, float):
        return math.ceil(value)  # half a point of health is not death
    return 0 if problem.get("ctx") == {"ge": 0} else None
