"""What the hero has learned of one server, kept as an ordinary profile in the home folder."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomli_w

from agent.core.errors import Problem
from agent.core.files import file_name, why_unwritten, write_whole
from agent.core.game import Login
from agent.core.hosts import server_of
from agent.core.locks import locked
from agent.games.mud.overlay import INHERITED
from agent.games.mud.profile import Profile
from agent.games.mud.profile_files import Layer, base_of, laid_over, own_layer, read_layer

HEADING = "# What Questling has learned of {url}. Edit it or delete it: see docs/muds.md.\n"
MOST_IN_A_LIST = 40
OF_ANY_BASE = ("login", "link")  # the other tables mend one base's faults, and might spoil another
LOCK_WAIT = 0.5
Tables = dict[str, dict[str, Any]]


class Learned:
    """It lies over the shipped profile, and under the user's own."""

    def __init__(self, login: Login) -> None:
        self.path = login.profiles / file_name(f"{server_of(login.url)}.toml") if login.profiles else None
        self.failure = ""  # why it could not be saved
        self._url = login.url
        saved = self._read()
        self._base, own = own_layer(login.profile, base_of(saved, "generic"))
        self._own = [own] if own and own.path != self.path else []
        self.tables = self._usable(saved)

    def profile(self) -> Profile:
        return laid_over(self._base, [self._layer(self.tables), *self._own])

    def keep(self, entries: Mapping[str, Mapping[str, Any]]) -> Profile:
        """A list or a table is added to what that entry holds; another value replaces it. Gives the new profile."""
        tables = _merged(self.tables, entries)
        profile = laid_over(self._base, [self._layer(tables), *self._own])
        is_new, self.tables = tables != self.tables, tables
        if self.path and is_new:
            try:
                self._write(self.path, entries)
            except Problem as spoilt:  # somebody may be editing it
                self.failure = f"Not saved. {spoilt}"
            except OSError as error:
                self.failure = f"Cannot write {self.path}: {why_unwritten(error, 'Choose another --home.')}"
        return profile

    def _write(self, path: Path, entries: Mapping[str, Mapping[str, Any]]) -> None:
        """Another hero on that server may have added to the file."""
        with locked(path, LOCK_WAIT):
            tables = _merged(self._usable(self._read()), entries)
            text = tomli_w.dumps({"version": 1, "base": self._base, **tables})
            write_whole(path, HEADING.format(url=self._url) + text, mode=0o600)

    def _read(self) -> Layer:
        return read_layer(self.path) if self.path and self.path.is_file() else self._layer({})

    def _layer(self, tables: Tables) -> Layer:
        return Layer(self.path or Path(), tables)

    def _usable(self, saved: Layer) -> Tables:
        is_same_base = base_of(saved, self._base) == self._base
        tables = {name: table for name, table in saved.tables.items() if isinstance(table, dict)}
        return {name: table for name, table in tables.items() if is_same_base or name in OF_ANY_BASE}


def _merged(tables: Tables, entries: Mapping[str, Mapping[str, Any]]) -> Tables:
    merged = {name: dict(table) for name, table in tables.items()}
    for name, table in entries.items():
        known = merged.setdefault(name, {})
        for key, value in table.items():
            if isinstance(value, list):
                known[key] = _added(value, known.get(key, INHERITED))
            elif isinstance(value, dict):
                known[key] = known.get(key, {}) | value
            else:
                known[key] = value
    return merged


def _added(new: list[Any], known: Any) -> list[Any]:
    known = known if isinstance(known, list) else [known]
    entries = [*(entry for entry in new if entry not in known), *filter(None, known)]
    return entries if len(entries) <= MOST_IN_A_LIST else [*entries[: MOST_IN_A_LIST - 1], entries[-1]]
