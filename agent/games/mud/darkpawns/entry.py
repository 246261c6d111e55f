"""The login frame that suits every version, and the answers of character creation."""

import json
import re
from typing import Any

from agent.core.game import Login
from agent.games.mud.darkpawns.frames import Question
from agent.games.mud.wire.secrets import KEY, PASSWORD

# Stage: the label to look for among its options, and the answer where there is none. Keys differ between versions.
ANSWERS = {
    "confirm_name": ("yes", "Y"),
    "create_password": ("", PASSWORD),
    "confirm_password": ("", PASSWORD),
    "color": ("no", "N"),
    "sex": ("male", "M"),
    "race": ("human", "H"),
    "class": ("warrior", "W"),
    "hometown": ("main city|kir drax", "K"),
    "stats_roll": ("keep", "Y"),
    "motd": ("", ""),
    "menu": ("enter", "1"),
}


def frame(kind: str, **data: Any) -> str:
    return json.dumps({"type": kind, "data": data})


def greeting(login: Login) -> str:
    """Old servers want the mode and the key, later ones `is_agent`. Each ignores the other's fields."""
    keyed = {"mode": "agent", "api_key": KEY} if login.key else {}
    return frame("login", player_name=login.name, password=PASSWORD, **keyed, is_agent=True, harness="questling")


def answer(question: Question, name: str) -> str | None:
    """None for a stage that a good login never reaches."""
    if question.stage == "get_name":
        return frame("char_input", choice=name)
    if question.stage not in ANSWERS:
        return None
    wanted, choice = ANSWERS[question.stage]
    options = question.options or {}
    labels = options if isinstance(options, dict) else {option.key: option.label for option in options}
    fitting = (key for key, label in labels.items() if wanted and re.search(rf"\b({wanted})\b", label.lower()))
    return frame("char_input", choice=next(fitting, choice))
