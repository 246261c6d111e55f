"""A telnet MUD behind the Game interface. Each line goes to the login, the text's reader, or GMCP and MSDP."""

import re
from collections import deque
from collections.abc import Sequence

from agent.core.adviser import UserQuestion
from agent.core.game import Link, Login
from agent.core.skill import Event
from agent.games.mud.game import MudGame
from agent.games.mud.learned import Learned
from agent.games.mud.login.entrance import SETTLED_AFTER, STEP, Entrance
from agent.games.mud.login.screen import ASKING
from agent.games.mud.study.study import Study
from agent.games.mud.telnet.link import GMCP, MSDP, PROMPT, UNENDED, TelnetLink
from agent.games.mud.telnet.out_of_band import OutOfBand
from agent.games.mud.telnet.text import TextReader
from agent.games.mud.wire.asking import Asked
from agent.games.mud.words import colours_of, plain
from agent.games.mud.world.map import DARK, Room
from agent.memory import Memory

ODD_PROMPT = re.compile(r"""(?=.*\d|.*\W$)[^'"]{0,100}[^'".!?,]""")  # and no sentence that has been cut off
WIPE = re.compile(r"(?:\x1b\[2K|\x1b\[[01]?G)+")


class OpenLine:
    """The line that the server has begun. It comes again each time that it grows."""

    def __init__(self) -> None:
        self.read = self.unread = ""

    def grow(self, line: str) -> None:
        """What has been wiped off the line, as a prompt that is drawn again, is passed over."""
        *wiped, self.unread = WIPE.split(line.removeprefix(self.read))
        if wiped:
            self.read = line.removesuffix(self.unread)

    def take(self) -> str:
        taken, self.read, self.unread = self.unread, self.read + self.unread, ""
        return taken


class TelnetGame(MudGame):
    def __init__(self, login: Login, memory: Memory) -> None:
        self.learned = Learned(login)
        super().__init__(login, memory, self.learned.profile())
        self._text = TextReader(self.reader, self._arrive)
        self._out_of_band = OutOfBand(self.reader, self._text)
        self._study = Study(self.reader, self.learned, self.adviser)
        self._recent: deque[str] = deque(maxlen=12)
        self._colour = ""  # in force at the end of the last line
        self._open = OpenLine()
        self._entrance = Entrance(self.reader, login, self.learned, self.adviser)
        self._begin_login()

    def link(self) -> Link:
        return TelnetLink(self.login, self.profile.link, self.profile.commands.look)

    def connected(self, now: float) -> None:
        if not self.present:
            self._entrance.note_lost_link()
        super().connected(now)
        if self.login.fingerprint and self.login.url.lower().startswith("telnets"):
            self.learned.keep({"link": {"fingerprint": self.login.fingerprint}})
        self._open = OpenLine()
        self._entrance.begin()
        self._begin_login()

    def _begin_login(self) -> None:
        self._text.reset()
        self._autoexit = list(self.profile.commands.autoexit)  # those not yet tried
        self._ask_exits = self.profile.commands.exits  # until it has proved useless

    @property
    def question(self) -> UserQuestion | None:  # type: ignore[override]
        return self._entrance.enquiry.for_user

    def answer(self, text: str) -> None:
        self._entrance.enquiry.answer(text)

    # Lines

    def read(self, line: str, now: float) -> Sequence[Event]:
        if line.startswith(MSDP):  # it comes every second, and so tells nothing of a reply's end
            self.state.age(now)
            self.reading = self._msdp(line.removeprefix(MSDP))
            return self.news()
        self.heard(now)
        if line.startswith(GMCP):
            package, _, body = line.removeprefix(GMCP).partition(" ")
            self.reading = self._out_of_band.read_gmcp(package, body)
        elif line.startswith(PROMPT):
            self._open.grow(line.removeprefix(PROMPT))
            self.reading = self._read_marked_prompt()
        elif line.startswith(UNENDED):
            self._open.grow(line.removeprefix(UNENDED))
            if not self.present:
                self.exchange.answered()
            self.reading = self._read_open_line() if self._awaits_input(plain(self._open.unread)) else "unended"
        else:
            begun, self._open = self._open.read, OpenLine()
            *wiped, rest = WIPE.split(line.removeprefix(begun))
            for part in filter(plain, wiped):
                self._line(part)
            self.reading = self._line(rest) if plain(rest) or not begun else "end of the prompt's line"
        return self.news()

    def _awaits_input(self, text: str) -> bool:
        prompt = self.profile.room.prompt.search(text)
        asks = self.profile.hear.pager.search(text) or self._entrance.is_resumed_by(text)
        is_whole = ASKING.search(text) or text.endswith(("--", "=-", "**"))
        return bool((prompt and prompt.end() == len(text)) or (self.present and asks and is_whole))

    def _read_marked_prompt(self) -> str:
        """The server says that this is a prompt, whatever it looks like."""
        text, profile = plain(self._open.unread), self.profile
        if not text:
            return "prompt"
        is_known = profile.room.prompt.search(text) or profile.hear.pager.search(text)
        if is_known or not self.present or self._entrance.is_resumed_by(text):
            return self._read_open_line()
        self._open.take()
        self._text.read_prompt(text)
        self._study.note_prompt(text)
        self.reader.prose.pause()
        return "prompt"

    def _read_open_line(self) -> str:
        raw, prose = self._open.take(), self.reader.prose
        if self.present and self._entrance.is_resumed_by(plain(raw)) and not prose.speech.is_open:
            self.leave_world()
            self._begin_login()
            self._entrance.resume(self._recent)
        reading = self._line(raw, is_open=True)
        prose.pause()
        return reading

    def _line(self, raw: str, is_open: bool = False) -> str:
        text = plain(raw)
        colour, self._colour = colours_of(raw, self._colour)
        if self.present and self.reader.prose.speech.continues(text):
            if asked := self.exchange.asked:
                asked.note(text, understood=True)
            return "more speech"
        foe = self.state.fight.foe
        reading = self._log_in(text, is_open) or self._text.read(raw, text, colour)
        self._text.note_line("" if reading == "echo" else text)
        self._recent.append(text)
        self._study.note_line(text, colour, reading, foe)
        return reading

    def _log_in(self, text: str, is_open: bool) -> str:
        if self.present:
            return ""
        reading = self._entrance.read(text, is_open, in_room=bool(self._text.draft and self._text.draft.sure))
        if reading == STEP:
            self._text.drop_draft()
        return reading

    def _msdp(self, body: str) -> str:
        if self.present or self._entrance.dialogue.gave_password:
            self._out_of_band.read_msdp(body)
        return "vitals by MSDP"

    def _arrive(self, room: Room) -> None:
        """Where exits are not shown, switch them on before the first room is kept; else ask for them each time."""
        if not (self.present or self._entrance.evidence.admits(room)):
            return
        state, commands, chore = self.state, self.profile.commands, self.exchange.chore
        unlisted = room.exits is None and room.name != DARK
        if unlisted and self._autoexit:
            chore(self._autoexit.pop(0))
            if not self.present:
                return
            chore(commands.look)
        known = len(state.places)
        self.reader.see(room)
        newly_dark = room.exits is None and len(state.places) > known
        if unlisted or newly_dark:
            chore(self._ask_exits)
        if not self.present:
            if self._text.habits.has_titles and not state.body.prompt_has_health:
                chore(*commands.setup)
            self._entrance.passed()
            self.admit(state.now)

    def news(self) -> list[Event]:
        return self._study.sift(super().news())

    def findings(self) -> list[str]:
        return list(self._study.findings())

    # Pauses

    def settle(self, asked: Asked | None) -> None:
        super().settle(asked)
        if not (more_is_due := self._more_is_due()):
            self._text.settle()
        if asked:
            self._study.note_reply(asked)
        if more_is_due:
            return
        location = self.state.location
        brought_no_exits = asked and asked.command == self._ask_exits and asked.shown == location.shown
        if brought_no_exits and location.room.exits is None and not location.dark:
            self._ask_exits = ""
        if not (self.present or self.outbox):
            self._go_on_logging_in()

    def _go_on_logging_in(self) -> None:
        if plain(self._open.unread):
            ends_here = ASKING.search(plain(self._open.unread)) or self.exchange.silence() > SETTLED_AFTER
            if not ends_here or self._read_open_line() == STEP or self.present:
                return
        if room := self._entrance.evidence.unread_room():
            self._arrive(room)
        if not (self.present or self.outbox) and self._entrance.settle():
            self._text.drop_draft()

    def _more_is_due(self) -> bool:
        """A line has not ended, or a room is not yet followed by the prompt that this server shows."""
        unfinished = self._text.draft and (plain(self._open.unread) or self.state.body.prompt_has_health)
        return bool(self.present and unfinished and self.exchange.silence() < self.profile.limits.patience)

    def _reply_is_over(self, asked: Asked, now: float) -> bool:
        room_is_coming = asked.wants_room and self._more_is_due()
        return not room_is_coming and super()._reply_is_over(asked, now)

    def sending(self) -> None:
        """A line that still stands open, and ends as prompts do, is one that the profile does not know."""
        super().sending()
        if not self.present:
            return
        self._text.note_command()
        text = plain(self._open.unread)
        if re.search(r"[>\]%]$", text) or (self.profile.learning.enabled and ODD_PROMPT.fullmatch(text)):
            self._open.take()
            self.reader.prose.prompted(text)
            self._study.note_prompt(text)
