"""How a memory file of each version becomes one of the next. The first takes version 1 to version 2."""

import json
import sqlite3
from typing import Any


def _orders_become_an_agenda(db: sqlite3.Connection) -> None:
    """They were one of the `notes`, which a game's own notes could push out."""

    def plan(order: dict[str, Any]) -> dict[str, Any]:
        steps = [{"intent": intent} for intent in order["steps"]]
        kept = {name: order[name] for name in ("id", "text", "speaker", "status")}
        return {**kept, "author": "order", "steps": steps, "at": order["step"]}

    where = "WHERE ledger = 'notes' AND key = 'orders'"
    for world, row in db.execute(f"SELECT world, row FROM memories {where}").fetchall():
        old = json.loads(json.loads(row))
        agenda = {"plans": list(map(plan, old["errands"])), "rules": old["vows"], "goal": old["goal"]}
        db.execute(
            f"UPDATE memories SET ledger = 'agenda', key = 'now', row = ? {where} AND world = ?",
            (json.dumps(agenda), world),
        )


MIGRATIONS = (_orders_become_an_agenda,)
