"""One SQLite file for each character, with its memories of every world that it has been in."""

import sqlite3
import threading
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from agent.core.errors import Problem
from agent.memory.ledger import codec
from agent.memory.migrations import MIGRATIONS

VERSION = len(MIGRATIONS) + 1
WORLDS_KEPT = 20
TABLE = """CREATE TABLE IF NOT EXISTS memories (
    world TEXT NOT NULL, ledger TEXT NOT NULL, key TEXT NOT NULL, row TEXT NOT NULL, UNIQUE (world, ledger, key))"""
# A replaced row gets a new rowid, so rowids give the order of writing.
FORGET_OLD_WORLDS = f"""DELETE FROM memories WHERE world NOT IN (
    SELECT world FROM memories GROUP BY world ORDER BY max(rowid) DESC LIMIT {WORLDS_KEPT})"""


class Store:
    """The reader queues changes; the storage writer calls `write`. `notices` is what the user should be told."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.notices: list[str] = []
        self._waiting: dict[tuple[str, str, str], tuple[Any, Any]] = {}
        self._queue_lock = threading.Lock()
        self._disk_lock = threading.Lock()
        self._failing = False
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._claim()
            self._open()
        except (OSError, sqlite3.OperationalError) as error:
            raise Problem(f"Cannot keep memories in {path}: {error}. Choose another folder with --home.") from None
        except (sqlite3.DatabaseError, ValueError, LookupError):
            self._set_aside()

    def _claim(self) -> None:
        """SQLite's lock is the same on every system, and goes with its process however that ends."""
        self._lock = sqlite3.connect(self.path.with_suffix(".lock"), timeout=0.5, check_same_thread=False)
        try:
            self._lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            self._lock.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                lock = self.path.with_suffix(".lock")
                raise Problem(f"Cannot use {lock}: {error}. Make room on the disk, or choose another --home.") from None
            raise Problem(f"Another bot is playing as {self.path.stem}. Stop it, or choose another --name.") from None

    def _open(self) -> None:
        self._db = sqlite3.connect(self.path, check_same_thread=False)
        version = self._db.execute("PRAGMA user_version").fetchone()[0] or VERSION  # 0 is a new file
        if version > VERSION:
            self.close()
            raise Problem(f"{self.path} is from a newer Questling. Upgrade, or choose another --home.")
        if self._db.execute("PRAGMA quick_check").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = NORMAL")
        with self._db:
            self._db.execute(TABLE)
            self._db.execute(FORGET_OLD_WORLDS)
            for migrate in MIGRATIONS[version - 1 :]:
                migrate(self._db)
            self._db.execute(f"PRAGMA user_version = {VERSION}")

    def _set_aside(self) -> None:
        self._db.close()
        aside = self.path.with_name(f"{self.path.name}.damaged-{time.time_ns()}")
        self.path.rename(aside)
        self.notices.append(f"The memory file was damaged. It is kept as {aside}, and the hero starts a new one.")
        self._open()

    def load(self, world: str, shapes: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
        self.write()
        ledgers: dict[str, dict[str, Any]] = {}
        query = "SELECT ledger, key, row FROM memories WHERE world = ? ORDER BY rowid"
        with self._disk_lock:
            try:
                for ledger, key, row in self._db.execute(query, (world,)).fetchall():
                    if ledger in shapes:  # any other is left as it is, for whoever wrote it
                        ledgers.setdefault(ledger, {})[key] = codec(shapes[ledger]).validate_json(row)
            except (sqlite3.DatabaseError, ValidationError):
                self._set_aside()
                return {}
        return ledgers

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
            if not batch:
                return
            try:
                with self._db:
                    for place, (shape, row) in batch.items():
                        self._write_row(place, shape, row)
                self._failing = False
            except sqlite3.Error as error:
                with self._queue_lock:
                    self._waiting = batch | self._waiting
                if not self._failing:
                    self.notices.append(f"Cannot save memories to {self.path}: {error}. Make room; play goes on.")
                self._failing = True

    def _write_row(self, place: tuple[str, str, str], shape: Any, row: Any) -> None:
        if row is None:
            self._db.execute("DELETE FROM memories WHERE world = ? AND ledger = ? AND key = ?", place)
        else:
            text = codec(shape).dump_json(row).decode()
            self._db.execute("INSERT OR REPLACE INTO memories VALUES (?, ?, ?, ?)", (*place, text))

    def close(self) -> None:
        self.write()
        self._db.close()
        self._lock.close()
