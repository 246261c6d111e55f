"""What has been spent of each key's quota for each model. It outlives the run, and all bots in one home write in it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from agent.core.errors import Problem

VERSION = 2  # 1 named an account by its model alone
MAX_ACCOUNTS = 200
LOCK_SECONDS = 5.0


class Entry(BaseModel):
    at: float
    tokens: int
    chat: bool


class Account(BaseModel):
    day_ends: float = 0.0
    used: int = 0
    chats: int = 0
    recent: list[Entry] = []  # the last minute's calls
    rest_until: float = 0.0  # after a 429
    rest_reason: str = ""
    rest_is_long: bool = False


class Ledger:
    """When the file cannot be used, the count goes on in memory and `warning` says so."""

    def __init__(self, home: Path | None) -> None:
        self.warning = ""
        self._known: dict[str, Account] = {}
        self._unsaved: set[str] = set()
        self._db: sqlite3.Connection | None = None
        if home:
            self._path = home / "quota.sqlite"
            with self._guarded():
                self._db = self._open_or_renew()

    def inherit(self, name: str, keyless_name: str) -> None:
        """Version 1 was for one key to a home, so its count goes to the first key that is used."""
        if self._db:
            with self._guarded():
                if self._db.execute("SELECT 1 FROM accounts WHERE name = ?", (keyless_name,)).fetchone():
                    self._db.execute("UPDATE OR IGNORE accounts SET name = ? WHERE name = ?", (name, keyless_name))

    def read(self, name: str) -> Account:
        if self._db:
            with self._guarded():
                row = self._db.execute("SELECT account FROM accounts WHERE name = ?", (name,)).fetchone()
                if row:
                    self._take_in(name, row[0])
        return self._known.setdefault(name, Account())

    @contextmanager
    def edit(self, name: str) -> Iterator[Account]:
        """No other process can book between the reading and the writing."""
        if not self._db:
            yield self.read(name)
            return
        with self._guarded():
            self._db.execute("BEGIN IMMEDIATE")
        try:
            account = self.read(name)
            yield account
            self._unsaved.add(name)
            if self._db.in_transaction:
                with self._guarded():
                    self._db.execute("REPLACE INTO accounts VALUES (?, ?)", (name, account.model_dump_json()))
                    self._db.execute(
                        "DELETE FROM accounts WHERE rowid NOT IN (SELECT rowid FROM accounts ORDER BY 1 DESC LIMIT ?)",
                        (MAX_ACCOUNTS,),
                    )
                    self._db.commit()
                    self._unsaved.remove(name)
        finally:
            with self._guarded():
                self._db.rollback()

    def close(self) -> None:
        if self._db:
            self._db.close()
            self._db = None

    def _take_in(self, name: str, text: str) -> None:
        with suppress(ValidationError):  # the next booking writes a sound row
            stored = Account.model_validate_json(text)
            if name not in self._unsaved:
                self._known[name] = stored
            elif stored.day_ends == self._known[name].day_ends:
                self._known[name].used = max(self._known[name].used, stored.used)

    def _open_or_renew(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        try:
            return self._open()
        except sqlite3.OperationalError:  # locked, full or read-only, but not damaged
            raise
        except sqlite3.DatabaseError:
            aside = self._path.replace(self._path.with_suffix(".damaged"))
            self.warning = f"The quota count was damaged and starts from zero. The old file is {aside}."
            return self._open()

    def _open(self) -> sqlite3.Connection:
        db = sqlite3.connect(self._path, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False)
        try:
            version = db.execute("PRAGMA user_version").fetchone()[0]
            if version > VERSION:
                raise Problem(f"{self._path} was written by a newer Questling. Upgrade, or choose another --home.")
            if db.execute("PRAGMA quick_check").fetchone()[0] != "ok":
                raise sqlite3.DatabaseError
            # A call must not wait for the disk, and a day's count is no treasure.
            db.execute("PRAGMA synchronous = OFF")
            db.execute("CREATE TABLE IF NOT EXISTS accounts (name TEXT PRIMARY KEY, account TEXT NOT NULL)")
            if version < VERSION:
                db.execute(f"PRAGMA user_version = {VERSION}")
        except Exception:
            db.close()
            raise
        return db

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            self.warning = f"Could not keep the quota count in {self._path} ({error}). Check the disk."
