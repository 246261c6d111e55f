"""The run as JSON: what `/api/state` serves and a recording keeps. Every name here is a promise."""

from typing import Any

from agent.core.state import Json, State, Thinking

STATE = (
    *("name", "game", "status", "since", "tick", "view", "aim", "goal", "plans", "thoughts", "in_charge", "doing"),
    *("queue", "orders", "rules", "staying", "checklist", "reactions", "notes", "routines", "memories", "tally"),
    *("readings", "reports", "journal", "routine_offer", "question", "goal_text"),
    *("why", "warning", "failures", "routine"),
)
OBSERVATION = (
    "inventory",
    "vitals",
    "situation",
    "sees",
    "knows",
    "needs",
    "tree",
    "places",
    "people",
    "party",
    "sheet",
)
MIND = ("status", "since", "until", "detail", "model", "available", "deciding", "eager", "usage", "notices")


def fields(row: object, *names: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}


def public_state(state: State, thinking: Thinking, host: Json | None) -> dict[str, Any]:
    return {
        **fields(state, *STATE),
        **fields(state.observation, *OBSERVATION),
        "time": state.cues.time,
        "menu": [fields(option, "id", "label", "why") for option in state.menu.offered],
        "withheld": [
            {**fields(option, "id", "label", "until"), "reason": option.withheld} for option in state.menu.withheld
        ],
        "mind": fields(thinking, *MIND),
        "host": host,
    }
