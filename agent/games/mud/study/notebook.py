"""The latest lines with how each was read, against which a new pattern is tried before it is kept."""

import re
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from agent.core.errors import Problem
from agent.games.mud.learned import Learned
from agent.games.mud.wire.asking import Asked
from agent.games.mud.wire.exchange import Exchange
from agent.games.mud.world.state import MudState

MOST_LINES = 500
UNREAD = "text"
GUESSES = (UNREAD, "room text", "room title, if exits follow", "room text, or a thing")
SPEECH = ("tell", "speech", "channel", "emote", "more speech")


@dataclass(frozen=True)
class Line:
    text: str
    colour: str
    reading: str
    asked: Asked | None  # the command that it followed
    foe: str

    @property
    def command(self) -> str:
        return self.asked.command if self.asked else ""

    @property
    def is_of_a_room(self) -> bool:
        return bool(self.asked and self.asked.wants_room)


class Notebook:
    def __init__(self, state: MudState, exchange: Exchange, learned: Learned) -> None:
        self.state = state
        self.exchange = exchange
        self.learned = learned
        self.lines: deque[Line] = deque(maxlen=MOST_LINES)

    def reply_to(self, asked: Asked) -> list[Line]:
        """Without the prompt, and without anybody's words."""
        return [line for line in self.lines if line.asked is asked and line.reading not in ("prompt", "echo", *SPEECH)]

    def fits(self, pattern: str, may_match: Callable[[Line], object]) -> bool:
        """It matches some line, and none that it should not."""
        matched = [line for line in self.lines if re.search(pattern, line.text, re.IGNORECASE)] if pattern else []
        return bool(matched) and all(line.reading not in SPEECH and may_match(line) for line in matched)

    def keep(self, entries: Mapping[str, Mapping[str, Any]]) -> bool:
        try:
            self.state.profile = self.learned.keep(entries)
        except Problem:  # the profile has no place for it
            return False
        self.exchange.timing.adopt(self.state.profile)
        return True
