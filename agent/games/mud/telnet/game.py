"""A telnet MUD behind the Game interface: the login steps, and rooms out of raw text and GMCP."""

import json
import re
from collections import deque
from collections.abc import Sequence
from typing import Any

from agent.core.errors import Garbled, Problem
from agent.core.game import Link, Login
from agent.core.skill import Event
from agent.games.mud.game import MudGame
from agent.games.mud.map import DARK
from agent.games.mud.profile import fill, load_profile
from agent.games.mud.prose import Asked
from agent.games.mud.secrets import KEY, PASSWORD
from agent.games.mud.telnet.link import GMCP, TelnetLink
from agent.games.mud.telnet.rooms import Draft, from_gmcp, untitled
from agent.games.mud.words import plain
from agent.memory import Memory

# What can break into a room's description. Refusals cannot: "You can't see the bottom" may be scenery.
INTERRUPTIONS = ("tell", "pager", "kicked", "death", "struck")
SPEECH = ("tell", "speech")  # heard before a room's listing, which would take "Eve says, 'it is here'" for a thing
GAUGES = {"hp": "health", "mp": "mana", "mv": "moves", "move": "moves", "mana": "mana", "moves": "moves"}


class TelnetGame(MudGame):
    def __init__(self, login: Login, memory: Memory) -> None:
        super().__init__(login, memory, load_profile(login.profile, "generic"))
        self._steps = list(self.profile.login.steps)
        self._inside = False  # the login is over, though no room may have been seen yet
        self._draft: Draft | None = None
        self._info: dict[str, Any] | None = None
        self._loose: deque[str] = deque(maxlen=30)  # the latest lines that were nothing in particular
        self._last = ""
        self._knocks_before = 0

    def link(self) -> Link:
        return TelnetLink(self.login, self.profile.link.encoding)

    def connected(self, now: float) -> None:
        super().connected(now)
        self._steps, self._inside = list(self.profile.login.steps), False
        self._draft, self._info, self._last = None, None, ""
        self._knocks_before = self.knocks

    def read(self, line: str, now: float) -> Sequence[Event]:
        self.heard(now)
        if line.startswith(GMCP):
            self.reading = self._gmcp(*line.removeprefix(GMCP).partition(" ")[::2])
        else:
            text = plain(line)
            self.reading = (not self.present and self._log_in(text)) or self._text(line, text)
            self._last = text
        return self.news()

    # The login

    def _log_in(self, text: str) -> str:
        entry = self.profile.login
        if self._draft and self._draft.sure:
            return ""
        if step := next((step for step in self._steps if step.when.search(text)), None):
            if "{password}" in step.send:
                if not self.login.password:
                    raise Problem("This server wants a password. Put QUESTLING_PASSWORD in .env.")
                self.knocks = self._knocks_before + 1
            self._steps.remove(step)
            self.outbox.append(fill(step.send, name=self.login.name, password=PASSWORD, key=KEY))
            self.answered()
            return f"login step, answered with: {step.send}"
        if len(self._steps) < len(entry.steps) and entry.refused.search(text):
            raise self.refusal(text)
        if entry.done.search(text):
            self._inside = True
            self.answered()
            return "login done"
        return ""

    # Text

    def _text(self, raw: str, text: str) -> str:
        layout = self.profile.room
        if prompt := layout.prompt.search(text):
            self.prose.gauge(prompt[0])
            self._commit(self.prose.asked)
            self.prose.finish()
            self._last, text = "", text[prompt.end() :]  # what comes next may be on the prompt's line
            if not text:
                return "prompt"
        if self._is_title(raw, text):
            self._commit(self.prose.asked, followed=True)
            self._draft = Draft(layout, text, sure=bool(layout.coloured_title))
            return self._of_room("title", text, "room title" if self._draft.sure else "room title, if exits follow")
        if layout.dark.search(text) and not (self._draft and self._draft.describing and not self._draft.room.text):
            self._commit(self.prose.asked)
            self._draft = Draft(layout, DARK, sure=True)
            self._draft.describe(text)
            return self._of_room("room", text, "dark room")
        if not self._draft and layout.exits.search(text):
            self._draft = untitled(layout, list(self._loose))
        if self._draft and not self._draft.describing and (kind := self.hear(text, SPEECH)):
            return kind
        if self._draft and (listed := self._draft.take(text)):
            return self._of_room("listing", text, listed)
        if self._draft and self._draft.describing and (self._draft.sure or self._draft.room.text):
            if kind := self.hear(text, INTERRUPTIONS):
                return kind
        elif kind := self.hear(text):
            return kind
        elif not (self._draft and self._draft.describing):
            self._loose.append(text)
            return "text"
        else:
            self._draft.describe(text)
            return "room text"
        self._draft.describe(text)
        return self._of_room("room", text, "room text")

    def _is_title(self, raw: str, text: str) -> bool:
        layout, hear = self.profile.room, self.profile.hear
        if layout.coloured_title:
            return bool(layout.coloured_title.search(raw))
        # A line in mid-sentence is wrapped text, however short.
        fresh = not re.search(r"[a-z,]$", self._last) or layout.title.search(self._last)
        others = (layout.exits, layout.exit_row, hear.speech, hear.tell, hear.pager)
        listing = self.prose.listing or any(pattern.search(text) for pattern in others)
        return bool(fresh and not listing and layout.title.search(text))

    def _of_room(self, kind: str, text: str, reading: str) -> str:
        self.answered(with_room=True)
        self.chart.log(kind, text)
        return reading

    def _commit(self, asked: Asked | None, followed: bool = False) -> None:
        """The draft is complete: keep it if it is a room. A look at a thing has a title too, but no exits."""
        draft, self._draft = self._draft, None
        look = self.profile.commands.look
        command = asked.command if asked else ""
        room = None
        if draft and draft.room.exits is not None:
            room = draft.room
        elif draft and not command.startswith(f"{look} "):
            expected = (command == look or self.state.heading) and draft.room.text and not followed
            room = draft.room if draft.sure or expected else None
        if self._info is not None and (room or not followed):
            room, self._info = from_gmcp(self._info, room), None
        if room:
            self._loose.clear()
            self.see(room)
            if not self.present and (self._inside or room.exits is not None):
                self.admit(self.state.now)

    def settle(self, asked: Asked | None) -> None:
        super().settle(asked)
        look = self.profile.commands.look
        self._commit(asked)
        unread = asked and asked.command == look and asked.shown == self.state.shown and not asked.refused
        if asked and unread and asked.reply:
            layout = self.profile.room
            # Where titles are unmistakable, a look without one means that the hero cannot see.
            self._draft = Draft(layout, DARK, sure=True) if layout.coloured_title else untitled(layout, asked.reply)
            self._commit(asked)
        self._loose.clear()
        self._last = ""
        if asked and asked.answered is not None and not (self._steps or self.outbox or self.profile.login.done):
            self._inside = True
        if self._inside and not self.present and not (asked and asked.command == look):
            self.chore(look)

    # GMCP

    def _gmcp(self, package: str, body: str) -> str:
        try:
            data = json.loads(body)
        except (ValueError, RecursionError):
            raise Garbled from None
        if package.lower() == "room.info" and isinstance(data, dict):
            if self._info is not None:
                self._commit(self.prose.asked)
            self._info = data
            self.answered(with_room=True)
            return "room by GMCP"
        if package.lower() in ("char.vitals", "char.maxstats") and isinstance(data, dict):
            stats = {}
            for name, value in data.items():
                most, gauge = re.subn(r"^max_?|_?max$", "", name.lower())[::-1]
                if gauge in GAUGES and re.fullmatch(r"-?\d{1,12}", str(value)):
                    stats["max_" * bool(most) + GAUGES[gauge]] = int(value)
            self.state.note(stats)
            return "vitals by GMCP"
        return "GMCP, unused"
