"""Pictures as JSON, made once however many pages ask, and the last few changes between them."""

import json
import threading
from collections import deque
from collections.abc import Callable
from itertools import islice
from typing import Any

from agent.core.delta import diff
from agent.core.state import Json

HISTORY = 40  # a page further behind than this gets a whole picture


def encode(value: Any) -> str:
    try:
        return json.dumps(value, separators=(",", ":"), allow_nan=False)
    except ValueError:  # "never" is infinity to us and null to JSON
        return encode(json.loads(json.dumps(value), parse_constant=lambda _: None))


class StateCache:
    """Nothing is done until somebody asks, so a run that nobody watches pays nothing."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._picture: Json = {}
        self._whole = ""
        self._version = 0
        self._changes: deque[str] = deque(maxlen=HISTORY)

    def _advance(self, picture: Json) -> None:
        if changes := diff(self._picture, picture):
            self._changes.append(encode(changes) if self._version else "")
            self._version += 1
            self._whole = ""
        self._picture = picture

    def _encoded(self) -> str:
        self._whole = self._whole or encode(self._picture)
        return self._whole

    def whole(self, take: Callable[[], Json]) -> str:
        with self._lock:
            self._advance(take())
            return self._encoded()

    def since(self, version: int, take: Callable[[], Json]) -> str:
        """Members of a JSON object: `version`, and either `changes` (a list for each step) or the `picture`."""
        with self._lock:
            self._advance(take())
            behind, kept = self._version - version, len(self._changes)
            if version and 0 <= behind <= kept:
                return f'"version":{self._version},"changes":[{",".join(islice(self._changes, kept - behind, None))}]'
            return f'"version":{self._version},"picture":{self._encoded()}'
