"""Tells rooms from prose in raw text. A room is a draft until something shows that it is complete."""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import replace

from agent.core.text import one_line
from agent.games.mud.profile import Profile
from agent.games.mud.telnet.art import exits_beside, title_in
from agent.games.mud.telnet.bounds import AFTER_LISTING, Forgery, interruptions, is_title
from agent.games.mud.telnet.room_reports import RoomReports
from agent.games.mud.telnet.rooms import MOST_TEXT, Draft, Habits, oddly_titled, untitled
from agent.games.mud.wire.asking import Asked
from agent.games.mud.wire.authorship import lists_a_player
from agent.games.mud.wire.reader import Reader
from agent.games.mud.words import content_words, unadorned
from agent.games.mud.world.map import DARK, Room

BULLET = re.compile(r"\s*[-*] \w.*[^-*]$")


class TextReader:
    def __init__(self, reader: Reader, on_room: Callable[[Room], None]) -> None:
        self._reader = reader
        self._state = reader.state
        self._exchange = reader.exchange
        self._on_room = on_room
        self.habits = Habits()
        self._loose: deque[str] = deque(maxlen=30)  # the latest lines that were nothing in particular
        self.reset()

    def reset(self) -> None:
        self.draft: Draft | None = None
        self._forgery = Forgery(self._reader.prose)
        self.reports = RoomReports(self._state.location, self._on_room)
        self._late_report: Room | None = None
        self._last = ""

    @property
    def _profile(self) -> Profile:
        return self._state.profile

    @property
    def _in_world(self) -> bool:
        return self._reader.presence.in_world

    @property
    def _untitled(self) -> bool:
        return not (self.habits.has_titles or self._profile.room.coloured_title)

    def drop_draft(self) -> None:
        self.draft = None

    def note_line(self, text: str) -> None:
        self._last = text

    def note_command(self) -> None:
        """What came before it is no part of the room that it brings."""
        if self._untitled:
            self._loose.clear()
        if self.draft and self.draft.is_bare_title and self._profile.learning.enabled:
            self.draft = None

    def note_report(self, room: Room) -> None:
        if self.reports.is_due:
            self._commit()
        self.reports.note(room)
        self._exchange.answered(with_room=True)

    def note_late_report(self, room: Room) -> None:
        """MSDP's comes on a clock of its own, so it only makes up for a text that has no room, or no exits."""
        self._late_report = replace(room, id="")

    def read(self, raw: str, text: str, colour: str) -> str:
        """Tells how the line was understood."""
        layout = self._profile.room
        if prompt := layout.prompt.search(text):
            self.read_prompt(prompt[0])
            text = text[prompt.end() :]  # what comes next may be on the prompt's line
            if not text:
                return "prompt"
        if self._is_echo(text):
            return "echo"
        if (self._state.group.master or self._state.memory.friends.guide) and self._profile.company.led.search(text):
            self._commit()  # another room follows
        if self.draft and self.draft.is_bare_title and text[:1].islower():
            self._take_back_title(self.draft.room.name)
        draft, title = self.draft, self._title_in(text)
        in_room = bool(draft and (draft.room.exits is not None or (draft.room.text and self._in_world)))
        is_reported = self.reports.is_title(title) and not (draft and self.reports.is_title(draft.room.name))
        if is_reported or is_title(self._reader.prose, raw, title, self._line_before(text, title), in_room):
            self._commit(followed=True)
            draft = self._begin(Draft(self._profile, self.habits, title, sure=bool(layout.coloured_title)))
            self._reader.watch_for_hints(text, "")
            if title != text:
                draft.room.exits = exits_beside(text) or None
            return self._of_room("title", text, "room title" if draft.sure else "room title, if exits follow")
        if layout.dark.search(text) and self._may_be_dark():
            self._commit()
            self._begin(self._dark_room(text))
            return self._of_room("room", text, "dark room")
        if layout.exits.search(text) and not self.draft:
            self._begin(self._room_before_exits())
        return self._under_title(self.draft, text, colour) if self.draft else self._loose_line(text)

    def _is_echo(self, text: str) -> bool:
        asked = self._exchange.asked
        return bool(asked and text and text.strip() == asked.command and not any(asked.lines))

    def _title_in(self, text: str) -> str:
        """What would be the title, if the line is one. Ornaments are not looked for within a room."""
        layout, draft = self._profile.room, self.draft
        if named := layout.named_title.part(text, "name"):
            return named
        asked = self._exchange.asked
        is_due = not (asked and self._in_world) or asked.wants_room or self.reports.is_due
        is_within = draft and (draft.is_bare_title or not draft.describing) and self._last
        is_a_list = any(pattern.search(text) for pattern in (layout.exits, *layout.lists.values()))
        may_be_adorned = is_due and not (is_within or is_a_list or BULLET.match(text))
        return title_in(text) if may_be_adorned and self._profile.learning.enabled else unadorned(text)

    def _line_before(self, text: str, title: str) -> str:
        """A line that is set off as a title does not go on from the last."""
        is_set_off = title != text.strip() and title.istitle() and not (self.draft and self.draft.room.exits)
        return "" if is_set_off or self._profile.room.named_title.search(text) else self._last

    def read_prompt(self, prompt: str) -> None:
        self.draft = self.draft or self._room_without_marks()
        self._commit()
        self._reader.prose.prompted(prompt)
        self._reader.hints.pause()
        self._loose.clear()
        self._last = ""
        if self._exchange.asked and not self._exchange.asked.lines:  # the whole of the reply
            self._exchange.answered()

    def _begin(self, draft: Draft) -> Draft:
        self.draft = draft
        self._forgery.room_begins()
        return draft

    def _dark_room(self, text: str) -> Draft:
        draft = Draft(self._profile, self.habits, DARK, sure=True)
        draft.describe(text)
        return draft

    def _unmarked_room(self, lines: list[str]) -> Draft:
        draft = untitled(self._profile, self.habits, lines)
        draft.list_labels()
        return draft

    def _take_back_title(self, line: str) -> None:
        """The sentence goes on, so that line was wrapped prose."""
        self.draft = None
        self._loose.append(line)
        if asked := self._exchange.asked:
            asked.reply.append(line)
            asked.roomless = asked.wants_room and asked.shown == self._state.location.shown

    def _room_before_exits(self) -> Draft:
        """Exits have come, and no title was known for one. What stands before them was a room all the same."""
        profile, asked, lines = self._profile, self._exchange.asked, list(self._loose)
        if self._untitled:
            return untitled(profile, self.habits, lines)
        unmistakable = profile.room.coloured_title or (asked and asked.command == profile.commands.exits)
        return oddly_titled(profile, self.habits, [] if unmistakable else lines)

    def _room_without_marks(self) -> Draft | None:
        """Where rooms have no titles, one without exits is known only as a due reply. One line is a refusal."""
        state, asked = self._state, self._exchange.asked
        if not (asked and asked.roomless and self._untitled):
            return None
        is_due = state.location.heading or (self._in_world and not state.fight.foe)
        written = [line for line in asked.reply if line]
        return self._unmarked_room(asked.reply) if is_due and len(written) > 1 else None

    def _may_be_dark(self) -> bool:
        """Not in a room's description, nor in the reply to a command that brings no room."""
        state, asked = self._state, self._exchange.asked
        if self.draft and self.draft.describing and (self.draft.sure or state.location.heading):
            return False
        return not asked or asked.roomless or bool(state.fight.foe) or not self._profile.dialect.fixed_text

    def _under_title(self, draft: Draft, text: str, colour: str) -> str:
        asked = self._exchange.asked
        if not draft.describing:
            speaker = content_words(self._profile.hear.speech.part(text, "who") or "")
            if speaker and any(speaker <= content_words(thing.name) for thing in draft.room.things):
                self._commit()  # to know whether it is a creature
                return self._loose_line(text)
            if kind := self._reader.hear(text, AFTER_LISTING):
                return kind
            if self._profile.hear.struck.search(text) and not lists_a_player(self._state, text):
                self._commit()  # the attacker is in this room, not the last
                return self._loose_line(text)
        if listed := draft.take(text) or draft.take_thing(text, colour):
            return self._of_room("listing", text, listed)
        if not draft.describing:
            return self._loose_line(text)
        expected = draft.sure or (asked and asked.wants_room) or self._state.location.heading
        if kind := self._reader.hear(text, interruptions(self._profile, text, asked) if expected else ()):
            return kind
        draft.describe(text)
        return self._of_room("room", text, "room text") if expected else "room text"

    def _loose_line(self, text: str) -> str:
        if kind := self._reader.hear(text):
            return kind
        self._loose.append(text)
        return "text"

    def _of_room(self, kind: str, text: str, reading: str) -> str:
        self._exchange.answered(with_room=True)
        if self._exchange.asked:
            self._exchange.asked.note(text, understood=True)
        self._reader.chart.log(kind, text)
        return reading

    def settle(self) -> None:
        """The server has fallen quiet."""
        asked = self._exchange.asked
        self._commit()
        self.reports.settle()
        if asked and asked.shown == self._state.location.shown:
            self._read_reply_as_room(asked)
        self._loose.clear()
        self._last = ""

    def _read_reply_as_room(self, asked: Asked) -> None:
        is_look = asked.command == self._profile.commands.look
        if not (is_look and asked.reply) or asked.refused or asked.room_doubted or self._state.fight.foe:
            return
        if self._late_report:
            self._on_room(replace(self._late_report, text=one_line(" ".join(asked.reply), MOST_TEXT)))
        elif self._profile.room.coloured_title:  # titles are unmistakable, so without one the hero cannot see
            self.draft = self._dark_room(" ".join(asked.reply))
        elif self._untitled:
            self.draft = self._unmarked_room(asked.reply)
        self._commit()
        self.reports.settle()

    def _commit(self, followed: bool = False) -> None:
        """The draft is complete: keep it if it is a room. A look at a thing has a title too, but no exits."""
        draft, asked, self.draft = self.draft, self._exchange.asked, None
        if draft:
            draft.finish(self._state.location.players)
        room = self._room_of(draft, asked, followed) if draft else None
        if draft and asked and not room and draft.sure:
            asked.reply.append(f"{draft.room.name}: {draft.room.text}")
        elif draft and asked and not room and not asked.wants_room:
            asked.reply.insert(0, draft.room.name)
        if room and self._in_world and not self._forgery.believes(room):
            room = None
        if draft and room:
            for thing in (thing for thing in draft.vouched if not self._state.location.is_player(thing.name)):
                self._state.location.vouch(thing.name, thing.kind)
            if (late := self._late_report) and room.exits is None and late.name == room.name:
                room.exits = late.exits
            self._loose.clear()
            self.reports.show(room, is_look=bool(asked and asked.command == self._profile.commands.look))

    def _room_of(self, draft: Draft, asked: Asked | None, followed: bool) -> Room | None:
        commands, habits = self._profile.commands, self.habits
        command = asked.command if asked else ""
        if draft.only_exits:  # the reply to `exits`, which may come late
            unlisted = self._state.room.exits is None and command == commands.exits
            return replace(self._state.room, exits=draft.room.exits) if unlisted else None
        if draft.room.exits is not None:
            if not draft.sure:
                habits.lists_exits = habits.has_titles = True
            return draft.room
        if command.startswith(f"{commands.look} "):
            return None
        expected = asked and asked.wants_room and draft.room.text and not followed
        if expected and not draft.sure:
            habits.has_titles = True
        return draft.room if draft.sure or (expected and not habits.lists_exits) else None
