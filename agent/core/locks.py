"""One user of a file at a time, among processes and threads."""

import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path


def locked(path: Path, wait: float) -> ExitStack:
    """Holds PATH.lock until it is closed. Raises TimeoutError if somebody else does, and OSError if nobody could.

    SQLite's lock is the same on every system, and goes with its process however that ends.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        try:
            lock = stack.enter_context(closing(sqlite3.connect(f"{path.resolve()}.lock", timeout=wait)))
            lock.execute("PRAGMA journal_mode = OFF")  # so that it works on a full disk
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            kind = TimeoutError if error.sqlite_errorcode == sqlite3.SQLITE_BUSY else OSError
            raise kind(None, str(error)) from None
        return stack.pop_all()
