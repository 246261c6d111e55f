"""The tables of a memory file."""

import sqlite3

# A replaced row gets a new rowid, so rowids give the order of writing.
TABLES = (
    """CREATE TABLE IF NOT EXISTS memories (
    world TEXT NOT NULL, ledger TEXT NOT NULL, key TEXT NOT NULL, row TEXT NOT NULL, UNIQUE (world, ledger, key))""",
    "CREATE TABLE IF NOT EXISTS worlds (world TEXT PRIMARY KEY, origin TEXT NOT NULL)",
    "CREATE TABLE IF NOT EXISTS unreadable (world, ledger, key, row)",
)
WORLDS_KEPT = 20  # of each origin
OLD_WORLDS = f"""SELECT world FROM (
    SELECT world, row_number() OVER (PARTITION BY origin ORDER BY rowid DESC) AS age FROM worlds)
    WHERE age > {WORLDS_KEPT}"""


def create_tables(db: sqlite3.Connection) -> None:
    for table in TABLES:
        db.execute(table)


def forget_old_worlds(db: sqlite3.Connection) -> None:
    """A world gives way only to newer ones of its own origin. One whose origin is not known stays."""
    for table in ("memories", "worlds"):
        db.execute(f"DELETE FROM {table} WHERE world IN ({OLD_WORLDS})")


def set_row_aside(db: sqlite3.Connection, rowid: int) -> None:
    """Move it to where nothing overwrites it."""
    db.execute("INSERT INTO unreadable SELECT world, ledger, key, row FROM memories WHERE rowid = ?", (rowid,))
    db.execute("DELETE FROM memories WHERE rowid = ?", (rowid,))
