"""A bounded table of immutable rows that knows which of them have changed. Every memory is made of these."""

import re
from collections.abc import ItemsView, Iterator, Mapping, ValuesView
from contextlib import contextmanager
from functools import cache
from typing import Any, Generic, TypeVar, overload

from pydantic import TypeAdapter

Row = TypeVar("Row")
Default = TypeVar("Default")


@cache
def codec(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


class Ledger(Mapping[str, Row], Generic[Row]):
    """Past its limit, the row written longest ago is forgotten."""

    def __init__(self, shape: type[Row], limit: int, keys: str = ".*") -> None:
        self.shape: Any = shape
        self.limit = limit
        self._keys = re.compile(keys, re.DOTALL | re.ASCII)  # the form that its readers rely on
        self.version = 0  # rises with every change, so that what is derived from the rows can be cached
        self._rows: dict[str, Row] = {}
        self._changed: dict[str, Row | None] = {}
        self._untold: dict[str, Row | None] | None = None  # kept only once somebody has asked for news

    def __getitem__(self, key: str) -> Row:
        return self._rows[key]

    def __contains__(self, key: object) -> bool:
        return key in self._rows

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    # Mapping's own three go through __getitem__, which is slow for what is read on every tick.

    @overload
    def get(self, key: str, /) -> Row | None: ...

    @overload
    def get(self, key: str, /, default: Row | Default) -> Row | Default: ...

    def get(self, key: str, /, default: Any = None) -> Any:
        return self._rows.get(key, default)

    def items(self) -> ItemsView[str, Row]:
        return self._rows.items()

    def values(self) -> ValuesView[Row]:
        return self._rows.values()

    def put(self, key: str, row: Row) -> None:
        self._rows.pop(key, None)
        self._changed.pop(key, None)
        self._rows[key] = self._changed[key] = row
        self.version += 1
        if self._untold is not None:
            self._untold[key] = row
        if len(self._rows) > self.limit:
            self.drop(next(iter(self._rows)))

    def drop(self, key: str) -> None:
        if self._rows.pop(key, None) is not None:
            self._changed[key] = None
            self.version += 1
            if self._untold is not None:
                self._untold[key] = None

    def news(self) -> dict[str, Row | None]:
        """As `changes`, for a party, and without what was adopted from it."""
        untold, self._untold = self._untold, {}
        return untold or {}

    @contextmanager
    def hearsay(self) -> Iterator[None]:
        """What is written meanwhile is no news."""
        untold, self._untold = self._untold, None
        yield
        self._untold = untold

    def adopt(self, key: str, row: Row | None) -> None:
        with self.hearsay():
            if row is None:
                self.drop(key)
            else:
                self.put(key, row)

    def latest(self, count: int) -> list[Row]:
        """Oldest first."""
        return list(self._rows.values())[-count:]

    def parse(self, key: str, stored: bytes) -> Row:
        """Raises ValueError for a row that does not belong here."""
        if not self._keys.fullmatch(key):
            raise ValueError(key)
        row: Row = codec(self.shape).validate_json(stored)
        return row

    def load(self, rows: Mapping[str, Any]) -> None:
        self._rows, self._changed = dict(rows), {}
        self.version += 1

    def changes(self) -> dict[str, Row | None]:
        """What has been written since the last call; None marks a dropped row."""
        changed, self._changed = self._changed, {}
        return changed
