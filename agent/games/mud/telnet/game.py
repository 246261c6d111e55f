"""A telnet MUD behind the Game interface: the login, and rooms out of raw text, GMCP and MSDP."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from agent.core.game import Link, Login
from agent.core.skill import Event
from agent.games.mud.asking import Asked
from agent.games.mud.authorship import lists_a_player
from agent.games.mud.game import MudGame
from agent.games.mud.map import DARK, Room
from agent.games.mud.profile import load_profile
from agent.games.mud.telnet.bounds import AFTER_LISTING, Forgery, interruptions, is_title
from agent.games.mud.telnet.link import GMCP, MSDP, UNENDED, TelnetLink
from agent.games.mud.telnet.login import ASKING, LoginDialogue
from agent.games.mud.telnet.out_of_band import json_object, note_opponent, note_vitals
from agent.games.mud.telnet.rooms import Draft, Habits, from_gmcp, oddly_titled, untitled
from agent.games.mud.words import colours_of, plain, unadorned
from agent.memory import Memory

UNANSWERED_AFTER = 6.0  # seconds for which a login question that has no answer may turn out to be none
ENTERED_AFTER = 2.0  # of silence after the last step, on a server that shows neither a prompt nor a room


class TelnetGame(MudGame):
    def __init__(self, login: Login, memory: Memory) -> None:
        super().__init__(login, memory, load_profile(login.profile, "generic"))
        self._habits = Habits()
        self._loose: deque[str] = deque(maxlen=30)  # the latest lines that were nothing in particular
        self._recent: deque[str] = deque(maxlen=12)
        self._colour = ""  # in force at the end of the last line
        self._unended = ""  # the line that the server has begun, less what has been read of it
        self._read_part = ""  # that part
        self._begin_login()

    def link(self) -> Link:
        return TelnetLink(self.login, self.profile.link.encoding)

    def connected(self, now: float) -> None:
        super().connected(now)
        self._unended = self._read_part = ""
        self._begin_login()

    def _begin_login(self) -> None:
        self.dialogue = LoginDialogue(self.profile.login, self.login)
        self._inside = False  # the login is over, though no room may have been seen yet
        self._draft: Draft | None = None
        self._forgery = Forgery(self.prose, self.chore)
        self._info: dict[str, Any] | None = None
        self._last = ""
        self._knocks_before = self.knocks
        self._autoexit = list(self.profile.commands.autoexit)  # those not yet tried
        self._ask_exits = self.profile.commands.exits  # until it has proved useless

    def read(self, line: str, now: float) -> Sequence[Event]:
        if line.startswith(MSDP):  # it comes every second, and so tells nothing of a reply's end
            self.state.age(now)
            self.reading = self._msdp(line.removeprefix(MSDP))
            return self.news()
        self.heard(now)
        if line.startswith(GMCP):
            self.reading = self._gmcp(*line.removeprefix(GMCP).partition(" ")[::2])
        elif line.startswith(UNENDED):
            self._unended = line.removeprefix(UNENDED).removeprefix(self._read_part)
            if not self.present:
                self.answered()
            self.reading = self._read_unended() if self._awaits_input(plain(self._unended)) else "unended"
        else:
            rest, was_begun = line.removeprefix(self._read_part), bool(self._read_part)
            self._unended = self._read_part = ""
            self.reading = self._line(rest) if plain(rest) or not was_begun else "end of the prompt's line"
        return self.news()

    def _awaits_input(self, text: str) -> bool:
        prompt = self.profile.room.prompt.search(text)
        asks = self.profile.hear.pager.search(text) or self.profile.login.menu.search(text)
        is_whole = ASKING.search(text) or text.endswith(("--", "=-", "**"))
        return bool((prompt and prompt.end() == len(text)) or (self.present and asks and is_whole))

    def _read_unended(self) -> str:
        raw, self._unended = self._unended, ""
        self._read_part += raw
        if self.present and self.profile.login.menu.search(plain(raw)) and not self.prose.speech.is_open:
            self._return_to_menu()
        reading = self._line(raw)
        self.prose.pause()
        return reading

    def _line(self, raw: str) -> str:
        text = plain(raw)
        colour, self._colour = colours_of(raw, self._colour)
        if self.present and self.prose.speech.continues(text):
            return "more speech"
        reading = (not self.present and self._log_in(text)) or self._text(raw, text, colour)
        self._last = text
        self._recent.append(text)
        return reading

    # The login

    def _return_to_menu(self) -> None:
        """As after a death."""
        self.leave_world()
        self._begin_login()
        self.dialogue.gave_password = True
        self.dialogue.screen += self._recent

    def _log_in(self, text: str) -> str:
        dialogue = self.dialogue
        if self._draft and self._draft.sure:
            return ""
        if (answer := dialogue.step_for(text)) is not None:
            self._answer(answer)
            return "login step"
        if dialogue.refuses(text):
            raise self.refusal(text)
        if text:
            dialogue.screen.append(text)
        in_play = self.profile.hear.vitals.search(text) or (dialogue.gave_password and not dialogue.offers_choices)
        if dialogue.entry.done.search(text) or (in_play and self.profile.room.prompt.search(text)):
            self._inside = True
            self.answered()
        return "login done" * bool(dialogue.entry.done.search(text))

    def _answer(self, words: str) -> None:
        if self.dialogue.gave_password and not self.entered_on_this_link:
            self.knocks = self._knocks_before + 1
        self._draft, self._inside = None, False
        self.outbox.append(words)
        self.answered()

    def _answer_question(self) -> None:
        """The server has fallen quiet in the login. Nothing but an answer is sent until the world is in sight."""
        dialogue, silence = self.dialogue, self.state.now - self.last_line
        if self._unended:
            ends_here = ASKING.search(plain(self._unended)) or silence > ENTERED_AFTER
            if not ends_here or self._read_unended() == "login step" or self._inside:
                return
        question = dialogue.screen[-1] if dialogue.screen else ""
        if question and (answer := dialogue.answer_to(question)) is not None:
            self._answer(answer)
        elif ASKING.search(question):
            if silence > UNANSWERED_AFTER:
                raise dialogue.stuck(question)
        elif question and dialogue.steps_done and not dialogue.entry.done and silence > ENTERED_AFTER:
            self._inside = not self._read_part

    def unfinished_login(self) -> str:
        screen = self.dialogue.screen
        return str(self.dialogue.stuck(screen[-1])) if screen else super().unfinished_login()

    # Text

    def _text(self, raw: str, text: str, colour: str) -> str:
        layout = self.profile.room
        if prompt := layout.prompt.search(text):
            self._draft = self._draft or self._room_without_marks()
            self._commit(self.prose.asked)
            self.prose.prompted(prompt[0])
            self._loose.clear()
            if self.prose.asked and not self.prose.asked.lines:  # the whole of the reply
                self.answered()
            self._last, text = "", text[prompt.end() :]  # what comes next may be on the prompt's line
            if not text:
                return "prompt"
        if self._draft and self._draft.is_bare_title and text[:1].islower():
            self._take_back_title(self._draft.room.name)
        draft, title = self._draft, unadorned(text)
        in_room = bool(draft and (draft.room.exits is not None or (draft.room.text and self.present)))
        if is_title(self.prose, raw, title, self._last, in_room):
            self._commit(self.prose.asked, followed=True)
            self._forgery.room_begins()
            self._draft = Draft(self.profile, self._habits, title, sure=bool(layout.coloured_title))
            return self._of_room("title", text, "room title" if self._draft.sure else "room title, if exits follow")
        if layout.dark.search(text) and self._may_be_dark():
            self._commit(self.prose.asked)
            self._draft = Draft(self.profile, self._habits, DARK, sure=True)
            self._forgery.room_begins()
            self._draft.describe(text)
            return self._of_room("room", text, "dark room")
        if layout.exits.search(text) and not self._draft:
            self._draft = self._room_before_exits()
            self._forgery.room_begins()
        return self._under_title(self._draft, text, colour) if self._draft else self._loose_line(text)

    def _take_back_title(self, line: str) -> None:
        """The sentence goes on, so that line was wrapped prose."""
        self._draft = None
        self._loose.append(line)
        if asked := self.prose.asked:
            asked.reply.append(line)
            asked.roomless = asked.wants_room and asked.shown == self.state.shown

    def _room_before_exits(self) -> Draft:
        """Exits have come, and no title was known for one. What stands before them was a room all the same."""
        asked, lines = self.prose.asked, list(self._loose)
        if self._untitled:
            return untitled(self.profile, self._habits, lines)
        unmistakable = self.profile.room.coloured_title or (asked and asked.command == self.profile.commands.exits)
        return oddly_titled(self.profile, self._habits, [] if unmistakable else lines)

    def _room_without_marks(self) -> Draft | None:
        """Where rooms have no titles, one without exits is known only as a due reply. One line is a refusal."""
        asked = self.prose.asked
        due = asked and asked.roomless and (self.state.heading or (self.present and not self.state.foe))
        if not (asked and due and self._untitled and sum(map(bool, asked.reply)) > 1):
            return None
        draft = untitled(self.profile, self._habits, asked.reply)
        draft.list_labels()
        return draft

    @property
    def _untitled(self) -> bool:
        return not (self._habits.has_titles or self.profile.room.coloured_title)

    def _may_be_dark(self) -> bool:
        """Not in a room's description, nor in the reply to a command that brings no room."""
        asked = self.prose.asked
        if self._draft and self._draft.describing and (self._draft.sure or self.state.heading):
            return False
        return not asked or asked.roomless or bool(self.state.foe) or not self.profile.dialect.fixed_text

    def _under_title(self, draft: Draft, text: str, colour: str) -> str:
        hear, asked = self.profile.hear, self.prose.asked
        if not draft.describing:
            if kind := self.hear(text, AFTER_LISTING):
                return kind
            if hear.struck.search(text) and not lists_a_player(self.state, text):
                self._commit(asked)  # the attacker is in this room, not the last
                return self._loose_line(text)
        if listed := draft.take(text) or draft.take_thing(text, colour):
            return self._of_room("listing", text, listed)
        if not draft.describing:
            return self._loose_line(text)
        expected = draft.sure or (asked and asked.wants_room)
        if kind := self.hear(text, interruptions(self.profile, text, asked) if expected else ()):
            return kind
        draft.describe(text)
        return self._of_room("room", text, "room text") if expected else "room text"

    def _loose_line(self, text: str) -> str:
        if kind := self.hear(text):
            return kind
        self._loose.append(text)
        return "text"

    def _of_room(self, kind: str, text: str, reading: str) -> str:
        self.answered(with_room=True)
        if self.prose.asked:
            self.prose.asked.note(text, understood=True)
        self.chart.log(kind, text)
        return reading

    def _commit(self, asked: Asked | None, followed: bool = False) -> None:
        """The draft is complete: keep it if it is a room. A look at a thing has a title too, but no exits."""
        draft, self._draft = self._draft, None
        if draft:
            draft.finish(self.state.players)
        room = self._room_of(draft, asked, followed) if draft else None
        if draft and asked and not room and draft.sure:
            asked.reply.append(f"{draft.room.name}: {draft.room.text}")
        elif draft and asked and not room and not asked.wants_room:
            asked.reply.insert(0, draft.room.name)
        if room and self.present and not self._forgery.believes(room):
            room = None
        if self._info is not None and (room or not followed):
            room, self._info = from_gmcp(self._info, room), None
        if room and (self.present or room.exits is not None or self._inside):
            self._loose.clear()
            self._arrive(room)

    def _room_of(self, draft: Draft, asked: Asked | None, followed: bool) -> Room | None:
        commands, command = self.profile.commands, asked.command if asked else ""
        if draft.only_exits:  # the reply to `exits`, which may come late
            unlisted = self.state.room.exits is None and command == commands.exits
            return replace(self.state.room, exits=draft.room.exits) if unlisted else None
        habits = self._habits
        if draft.room.exits is not None:
            habits.lists_exits |= not draft.sure
            habits.has_titles |= not draft.sure
            return draft.room
        if command.startswith(f"{commands.look} "):
            return None
        expected = asked and asked.wants_room and draft.room.text and not followed
        habits.has_titles |= bool(expected) and not draft.sure
        return draft.room if draft.sure or (expected and not habits.lists_exits) else None

    def _arrive(self, room: Room) -> None:
        """Where exits are not shown, switch them on before the first room is kept; else ask for them each time."""
        unlisted = room.exits is None and room.name != DARK
        if unlisted and self._autoexit:
            self.chore(self._autoexit.pop(0))
            if not self.present:
                return
            self.chore(self.profile.commands.look)
        known = len(self.state.places)
        self.see(room)
        newly_dark = room.exits is None and len(self.state.places) > known
        if (unlisted or newly_dark) and self._ask_exits:
            self.chore(self._ask_exits)
        if not self.present:
            self._set_up()
            self.admit(self.state.now)

    def _set_up(self) -> None:
        if self._habits.has_titles and not self.state.prompt_has_health:
            self.outbox += self.profile.commands.setup

    def settle(self, asked: Asked | None) -> None:
        super().settle(asked)
        if self._more_is_due():
            return
        self._commit(asked)
        if asked and asked.shown == self.state.shown:
            self._read_reply_as_room(asked)
        self._loose.clear()
        self._last = ""
        if self.present or self.outbox:
            return
        if not self._inside:
            self._answer_question()
        elif not asked:
            self.chore(self.profile.commands.look)

    def _more_is_due(self) -> bool:
        """A line has not ended, or a room is not yet followed by the prompt that this server shows."""
        unfinished = self._draft and (self._unended or self.state.prompt_has_health)
        return bool(self.present and unfinished and self.state.now - self.last_line < self.profile.limits.patience)

    def _reply_is_over(self, asked: Asked, now: float) -> bool:
        room_is_coming = asked.wants_room and self._more_is_due()
        return not room_is_coming and super()._reply_is_over(asked, now)

    def _read_reply_as_room(self, asked: Asked) -> None:
        if asked.command == self._ask_exits and self.state.room.exits is None and not self.state.dark:
            self._ask_exits = ""
        if (
            asked.command != self.profile.commands.look
            or asked.refused
            or asked.room_doubted
            or not asked.reply
            or self.state.foe
        ):
            return
        if self.profile.room.coloured_title:  # titles are unmistakable, so without one the hero cannot see
            self._draft = Draft(self.profile, self._habits, DARK, sure=True)
            self._draft.describe(" ".join(asked.reply))
        elif self._untitled:
            self._draft = untitled(self.profile, self._habits, asked.reply)
            self._draft.list_labels()
        self._commit(asked)

    def sending(self) -> None:
        """A line that still stands unended, and ends as prompts do, is one that the profile does not know."""
        super().sending()
        if self.present and self._untitled:  # what came before the command is no part of the room that it brings
            self._loose.clear()
        if self.present and re.search(r"[>\]%]$", plain(self._unended)):
            raw, self._unended = self._unended, ""
            self._read_part += raw
            self.prose.prompted(plain(raw))

    # Out of band

    def _gmcp(self, package: str, body: str) -> str:
        data = json_object(body)
        if package.lower() == "room.info" and data is not None:
            if self._info is not None:
                self._commit(self.prose.asked)
            self._info = data
            self.answered(with_room=True)
            return "room by GMCP"
        if package.lower() in ("char.vitals", "char.maxstats") and data is not None:
            note_vitals(self.state, data)
            return "vitals by GMCP"
        return "GMCP, unused"

    def _msdp(self, body: str) -> str:
        if self.present or self._inside or self.dialogue.gave_password:
            values = json_object(body) or {}
            note_vitals(self.state, values)
            note_opponent(self.state, values)
        return "vitals by MSDP"
