"""Rescues what can still be read from a memory file whose pages are damaged."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from agent.memory.tables import create_tables

# One damaged page hides rowids from the table or from its index, and not from both.
SEARCHES = (
    "SELECT rowid FROM {table} NOT INDEXED ORDER BY rowid",
    "SELECT rowid FROM {table} NOT INDEXED ORDER BY rowid DESC",
    "SELECT rowid FROM {table} ORDER BY world",
)
COLUMNS = {"memories": "?, ?, ?, ?", "worlds": "?, ?", "unreadable": "?, ?, ?, ?"}


def salvage(path: Path) -> tuple[Path, int]:
    """Put a sound file in its place. Gives where the damaged one is kept, and how many memories were rescued."""
    draft, aside = Path(f"{path}.part"), Path(f"{path}.damaged-{time.time_ns()}")
    draft.unlink(missing_ok=True)
    try:
        rescued = _copy(path, draft)
        for suffix in ("", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
        draft.rename(path)
    finally:
        draft.unlink(missing_ok=True)
    return aside, rescued


def _copy(path: Path, draft: Path) -> int:
    read_only = f"{path.absolute().as_uri()}?mode=ro"
    with closing(sqlite3.connect(read_only, uri=True)) as old, closing(sqlite3.connect(draft)) as new, new:
        old.text_factory = lambda raw: raw.decode(errors="replace")
        with suppress(sqlite3.DatabaseError):
            old.execute("PRAGMA writable_schema = ON")  # or a file that is cut short is not read at all
            new.execute(f"PRAGMA user_version = {old.execute('PRAGMA user_version').fetchone()[0]}")
        create_tables(new)
        for table, marks in COLUMNS.items():
            new.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", _readable_rows(old, table))
        return int(new.execute("SELECT count(*) FROM memories").fetchone()[0])


def _readable_rows(db: sqlite3.Connection, table: str) -> Iterator[Any]:
    rowids = set()
    for search in SEARCHES:
        with suppress(sqlite3.DatabaseError):
            for (rowid,) in db.execute(search.format(table=table)):
                rowids.add(rowid)
    for rowid in sorted(rowid for rowid in rowids if isinstance(rowid, int)):
        with suppress(sqlite3.DatabaseError):
            yield from db.execute(f"SELECT * FROM {table} WHERE rowid = ?", (rowid,)).fetchall()
