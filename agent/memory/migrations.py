"""How a memory file of each version becomes one of the next. The first takes version 1 to version 2."""

import json
import sqlite3
from collections.abc import Callable
from typing import Any

from pydantic_core import to_json

from agent.memory.crossfire_words import with_todays_words
from agent.memory.flat_plans import typed_agenda
from agent.memory.tables import set_row_aside


def _orders_become_an_agenda(db: sqlite3.Connection) -> None:
    """They were one of the `notes`, which a game's own notes could push out."""

    def plan(order: dict[str, Any]) -> dict[str, Any]:
        steps = [{"intent": intent} for intent in order["steps"]]
        kept = {name: order[name] for name in ("id", "text", "speaker", "status")}
        return {**kept, "author": "order", "steps": steps, "at": order["step"]}

    query = "SELECT rowid, CAST(row AS BLOB) FROM memories WHERE ledger = 'notes' AND key = 'orders'"
    for rowid, row in db.execute(query).fetchall():
        try:
            old = json.loads(json.loads(row))
            agenda = {"plans": list(map(plan, old["errands"])), "rules": old["vows"], "goal": old["goal"]}
        except (ValueError, LookupError, TypeError):
            set_row_aside(db, rowid)
        else:
            update = "UPDATE OR REPLACE memories SET ledger = 'agenda', key = 'now', row = ? WHERE rowid = ?"
            db.execute(update, (json.dumps(agenda), rowid))


def _plans_become_trees(db: sqlite3.Connection) -> None:
    """And a named place, or where somebody was met, is a room or a cell."""
    changes: dict[str, Callable[[Any], Any]] = {
        "agenda": typed_agenda,
        "names": lambda cell: {"cell": cell},
        "people": lambda person: {**person, "at": {"cell": person["at"]}},
    }
    for ledger, change in changes.items():
        query = "SELECT rowid, world LIKE 'crossfire://%', CAST(row AS BLOB) FROM memories WHERE ledger = ?"
        for rowid, is_crossfire, row in db.execute(query, (ledger,)).fetchall():
            try:
                old = json.loads(row)
                if is_crossfire and ledger == "agenda":
                    old = with_todays_words(old)
                new = to_json(change(old)).decode()
            except (ValueError, LookupError, TypeError, AttributeError):
                set_row_aside(db, rowid)
            else:
                db.execute("UPDATE memories SET row = ? WHERE rowid = ?", (new, rowid))


MIGRATIONS = (_orders_become_an_agenda, _plans_become_trees)
