"""What GMCP and MSDP say of the hero's body and its fight."""

import json
import re
from typing import Any

from agent.core.errors import Garbled
from agent.core.text import one_line
from agent.games.mud.words import plain
from agent.games.mud.world.state import MudState

NAMES = {
    **dict.fromkeys(("hp", "health"), "health"),
    **dict.fromkeys(("mp", "mana"), "mana"),
    **dict.fromkeys(("mv", "move", "moves", "movement"), "moves"),
    **dict.fromkeys(("money", "gold"), "gold"),
    "level": "level",
    "experience": "experience",
}


def note_vitals(state: MudState, values: dict[str, Any]) -> None:
    stats = {}
    for name, number in _numbers(values).items():
        gauge, is_most = re.subn(r"^max_?|_?max$", "", name)
        if gauge in NAMES:
            stats[f"max_{NAMES[gauge]}" if is_most else NAMES[gauge]] = number
    state.note(stats)


def note_opponent(state: MudState, values: dict[str, Any]) -> None:
    """MSDP sends only what has changed."""
    numbers = _numbers(values)
    if name := one_line(plain(str(values.get("OPPONENT_NAME", ""))), 60):
        state.fight.clash(state.fight.foe or name)
    if state.fight.foe and numbers.get("opponent_health", 0) > 0:
        most = numbers.get("opponent_health_max") or 100
        state.fight.note_foe_health(min(1, numbers["opponent_health"] / most))


def _numbers(values: dict[str, Any]) -> dict[str, int]:
    return {name.lower(): int(value) for name, value in values.items() if re.fullmatch(r"-?\d{1,12}", str(value))}


def json_object(body: str) -> dict[str, Any] | None:
    try:
        data = json.loads(body)
    except (ValueError, RecursionError):
        raise Garbled from None
    return data if isinstance(data, dict) else None
