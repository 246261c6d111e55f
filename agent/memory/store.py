"""One SQLite file for each character, with its memories of every world that it has been in."""

import re
import sqlite3
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from agent.core.errors import Problem
from agent.core.hosts import server_of
from agent.memory.ledger import Ledger, codec
from agent.memory.migrations import MIGRATIONS
from agent.memory.salvage import salvage
from agent.memory.tables import create_tables, forget_old_worlds, set_row_aside

VERSION = len(MIGRATIONS) + 1
URL = re.compile(r"[\w+.-]+://")
# As bytes, or one row that is not UTF-8 would fail the whole query.
ROWS = """SELECT rowid, CAST(ledger AS BLOB), CAST(key AS BLOB), CAST(row AS BLOB)
    FROM memories WHERE world = ? ORDER BY rowid"""
LAST_WORLD = """SELECT world FROM worlds JOIN memories USING (world)
    WHERE origin = ? AND ledger = ? ORDER BY worlds.rowid DESC LIMIT 1"""


class Store:
    """The reader queues changes; the storage writer calls `write`. `notices` is what the user should be told."""

    def __init__(self, path: Path, server: str = "") -> None:
        """`server` is the URL that is played on, unless we host the game."""
        self.path = path
        self.notices: list[str] = []
        self._server = server
        self._waiting: dict[tuple[str, str, str], tuple[Any, Any]] = {}
        self._unreadable: set[int] = set()  # rowids, until they have been set aside
        self._queue_lock = threading.Lock()
        self._disk_lock = threading.Lock()
        self._failing = False
        with self._explained():
            path.parent.mkdir(parents=True, exist_ok=True)
            self._claim()
            try:
                self._open()
            except sqlite3.DatabaseError as error:
                self._recover(error)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.DatabaseError) as error:
            remedy = "Make room on the disk, or choose another folder with --home."
            raise Problem(f"Cannot keep memories in {self.path}: {error}. {remedy}") from None

    def _claim(self) -> None:
        """The name on this server. SQLite's lock is the same on every system, and goes with its process."""
        lock = self.path.with_suffix(f".{server_of(self._server)}.lock" if self._server else ".lock")
        self._lock = sqlite3.connect(lock, timeout=0.5, check_same_thread=False)
        try:
            self._lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            self._lock.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise Problem(f"Cannot use {lock}: {error}. Make room on the disk, or choose another --home.") from None
            raise Problem(f"Another bot is playing as {self.path.stem}. Stop it, or choose another --name.") from None

    def _open(self) -> None:
        self._db = sqlite3.connect(self.path, check_same_thread=False)
        version = self._db.execute("PRAGMA user_version").fetchone()[0] or VERSION  # 0 is a new file
        if version > VERSION:
            self.close()
            raise Problem(f"{self.path} is from a newer Questling. Upgrade, or choose another --home.")
        if self._db.execute("PRAGMA integrity_check").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = NORMAL")
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")  # the same name may be starting on another server
            create_tables(self._db)
            forget_old_worlds(self._db)
            known_bad = self._count_set_aside()
            for migrate in MIGRATIONS[version - 1 :]:
                migrate(self._db)
            self._tell_of_bad_rows(["orders"] * (self._count_set_aside() - known_bad))
            self._db.execute(f"PRAGMA user_version = {VERSION}")

    def _count_set_aside(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM unreadable").fetchone()[0])

    def _tell_of_bad_rows(self, ledgers: list[str]) -> None:
        if ledgers:
            self.notices.append(
                f"Some memories could not be read ({len(ledgers)}, of {', '.join(sorted(set(ledgers)))}). "
                f"They are kept in the table `unreadable` of {self.path}, and the hero goes on with all the rest."
            )

    def _recover(self, error: sqlite3.DatabaseError) -> None:
        self._db.close()
        if isinstance(error, sqlite3.OperationalError):  # the disk's fault, or a lock's, and not the file's
            raise error
        aside, rescued = salvage(self.path)
        self._unreadable.clear()
        self.notices.append(f"The memory file was damaged. It is kept as {aside}. Memories rescued: {rescued}.")
        self._open()

    def load(self, world: str, ledgers: Mapping[str, Ledger[Any]]) -> None:
        """Fill the ledgers. The rows of any other are left as they are, for whoever wrote them."""
        self.write()
        found: dict[str, dict[str, Any]] = {name: {} for name in ledgers}
        bad = []
        with self._disk_lock, self._explained():
            for rowid, raw_name, key, row in self._rows(world):
                name = raw_name.decode(errors="replace")
                if name not in ledgers:
                    continue
                try:
                    found[name][key.decode()] = ledgers[name].parse(key.decode(), row)
                except (ValueError, LookupError, TypeError):  # the last two from a row's own `__post_init__`
                    self._unreadable.add(rowid)
                    bad.append(name)
        self._tell_of_bad_rows(bad)
        for name, ledger in ledgers.items():
            ledger.load(found[name])

    def last_world_with(self, ledger: str) -> str:
        """Of this server. A game that we host has none, since its rules are known."""
        with self._disk_lock, self._explained():
            found = self._db.execute(LAST_WORLD, (self._server, ledger)).fetchone() if self._server else None
        return found[0] if found else ""

    def _rows(self, world: str) -> list[Any]:
        try:
            return self._db.execute(ROWS, (world,)).fetchall()
        except sqlite3.DatabaseError as error:
            self._recover(error)
            return self._db.execute(ROWS, (world,)).fetchall()

    def queue(self, world: str, ledger: str, shape: Any, changes: Mapping[str, Any]) -> None:
        with self._queue_lock:
            for key, row in changes.items():
                self._waiting.pop((world, ledger, key), None)
                self._waiting[world, ledger, key] = shape, row

    def write(self) -> None:
        """Commit what is queued. If the disk refuses, it stays queued for the next try."""
        with self._disk_lock:
            with self._queue_lock:
                batch, self._waiting = self._waiting, {}
            if not batch and not self._unreadable:
                return
            try:
                with self._db:
                    self._write_batch(batch)
                self._unreadable.clear()
                self._failing = False
            except sqlite3.Error as error:
                with self._queue_lock:
                    self._waiting = batch | self._waiting
                if not self._failing:
                    self.notices.append(f"Cannot save memories to {self.path}: {error}. Make room; play goes on.")
                self._failing = True

    def _write_batch(self, batch: Mapping[tuple[str, str, str], tuple[Any, Any]]) -> None:
        for rowid in sorted(self._unreadable):  # first, or a new row of the same key would replace it
            set_row_aside(self._db, rowid)
        for place, (shape, row) in batch.items():
            if row is None:
                self._db.execute("DELETE FROM memories WHERE world = ? AND ledger = ? AND key = ?", place)
            else:
                text = codec(shape).dump_json(row).decode()
                self._db.execute("INSERT OR REPLACE INTO memories VALUES (?, ?, ?, ?)", (*place, text))
        for world in dict.fromkeys(world for world, _, _ in batch):
            self._db.execute("INSERT OR REPLACE INTO worlds VALUES (?, ?)", (world, self._origin(world)))

    def _origin(self, world: str) -> str:
        """Its server, or the game that we host. A world is named by its URL, or as GAME:ID."""
        if URL.match(world):
            return world
        game, colon, _ = world.partition(":")
        return self._server or (game if colon else "")

    def close(self) -> None:
        self.write()
        self._db.close()
        self._lock.close()
