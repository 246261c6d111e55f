"""An answer of the model's or the user's, as an entry for `login.questions`."""

import re
from dataclasses import dataclass
from typing import Any

from agent.games.mud.login.choices import WORD
from agent.games.mud.login.screen import Screen
from agent.games.mud.profile import Question
from agent.games.mud.wire.secrets import BLOT

TELLING_WORDS = 4  # a shorter question is known only with a row before it
LONGEST_PATTERN = 120  # characters of a row


@dataclass(frozen=True)
class Lesson:
    entry: dict[str, Any]
    is_kept: bool  # else it is for this one time

    @property
    def rule(self) -> Question:
        return Question.model_validate(self.entry)


def lesson_from(screen: Screen, words: str, names: tuple[str, ...], is_kept: bool) -> Lesson:
    """A choice is tied to its row, so that it is not made again once the menu has been renumbered."""
    entry = {"when": _pattern(screen.question, names)}
    chosen = [choice.row for choice in screen.choices if choice.key.lower() == words.lower() and choice.row]
    before = [row for row in screen.rows if WORD.search(row) and row not in (screen.question, screen.last)]
    if chosen and chosen[0] != screen.question:
        entry["after"] = _escaped(chosen[0])
    elif before and len(screen.question.split()) < TELLING_WORDS:
        entry["after"] = _pattern(before[-1], names)
    return Lesson({**entry, "send": words}, is_kept)


def _pattern(row: str, names: tuple[str, ...]) -> str:
    """It fits another day's figures, and another hero's name."""
    pattern = re.sub(r"\d+", r"\\d+", _escaped(row))
    for name in names:
        pattern = re.sub(rf"(?<![\w\\]){re.escape(name)}\b", r"\\w+", pattern, flags=re.IGNORECASE)
    return pattern


def _escaped(row: str) -> str:
    parts = (re.escape(part).replace("\\ ", " ") for part in row.strip()[:LONGEST_PATTERN].split(BLOT))
    end = "$" if len(row.strip()) <= LONGEST_PATTERN else ""
    return r"^\s*" + ".+".join(parts).replace("…", ".") + end
