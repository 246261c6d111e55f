"""How a memory file of each version becomes one of the next. The first takes version 1 to version 2."""

import json
import sqlite3
from typing import Any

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


def _the_agenda_grows(db: sqlite3.Connection) -> None:
    """Its new fields have defaults, so no row changes. The version keeps older programs from dropping them."""


MIGRATIONS = (_orders_become_an_agenda, _the_agenda_grows)
