"""The command under way, and those that wait their turn. One goes at a time, at the server's pace."""

import re

from agent.core.skill import Event
from agent.core.text import one_line
from agent.games.mud.commands import deeds
from agent.games.mud.profile import Commands
from agent.games.mud.wire.asking import Asked, Timing
from agent.games.mud.wire.listing import contents_in
from agent.games.mud.world.replies import Reply
from agent.games.mud.world.state import MudState

MOST_UNANSWERED = 6
MOST_REPEATS = 12  # of one command: some servers take more for spam, and log the hero out
MOST_PAGES = 10
MOST_REPLY = 1000  # characters
MOST_ANSWER = 20_000
RULE = re.compile(r"[-=_*~]{9,}")  # a line drawn across the screen


class Exchange:
    def __init__(self, state: MudState, outbox: list[str]) -> None:
        self._state = state
        self.outbox = outbox  # chores: the client's own commands, which no skill waits for
        self.timing = Timing(state.profile)
        self.asked: Asked | None = None
        self.interjection: str | None = None  # a probe or a pager's key, to be sent in the midst of a reply
        self.last_line = 0.0
        self._next_send = 0.0
        self._repeated = "", 0  # the last command, and how many times running it has gone
        self._unanswered = self._pages = 0

    @property
    def _commands(self) -> Commands:
        return self._state.profile.commands

    @property
    def has_stopped_answering(self) -> bool:
        return self._unanswered >= MOST_UNANSWERED

    @property
    def is_idle(self) -> bool:
        return not self.asked and self.interjection is None

    def silence(self) -> float:
        return self._state.now - self.last_line

    def may_send(self, now: float) -> bool:
        return now >= self._next_send

    def hold_until(self, when: float) -> None:
        self._next_send = when

    def reset(self) -> None:
        self.outbox.clear()
        self.asked, self.interjection, self._unanswered = None, None, 0

    # Sending

    def chore(self, *commands: str) -> None:
        for command in commands:
            if self._state.quirks.knows(command) and command not in self.outbox:
                self.outbox.append(command)

    def open(self, command: str, now: float, chore: bool, in_world: bool) -> None:
        commands, location = self._commands, self._state.location
        last, times = self._repeated
        self._repeated, self._pages = (command, times + 1 if command == last else 1), 0
        if self._repeated[1] == MOST_REPEATS and in_world:
            self.chore(commands.inventory if command == commands.vitals else commands.vitals or commands.look)
        wants_room = command == commands.look or (in_world and bool(location.way(command)))
        quoting = in_world and not wants_room and deeds.shows_writing(command)
        self.asked = Asked(command, now, location.key, location.shown, chore, wants_room, wants_room, quoting)

    def expect_no_reply(self) -> None:
        self.asked = None

    def turn_page(self) -> None:
        """The next page is more of the same reply."""
        self._pages += 1
        self.interjection = self._commands.more if self._pages <= MOST_PAGES else "q"

    def probe_if_due(self, asked: Asked, now: float) -> None:
        if probe := self.timing.probe_due(asked, now):
            self.interjection = asked.probe = probe

    def interject(self, command: str, now: float) -> None:
        """The command before it stays the one that is being answered."""
        asked, location, self.interjection = self.asked, self._state.location, None
        if not asked:
            self.asked = Asked(command, now, location.key, location.shown, chore=True)
        elif asked.probe and command == asked.probe:
            asked.probed = now
        else:
            asked.at, asked.answered = now, None

    # The reply

    def heard(self, now: float) -> None:
        """A line has come, of whatever kind."""
        self.last_line, self._unanswered = now, 0

    def answered(self, with_room: bool = False, pertinent: bool = True) -> None:
        if asked := self.asked:
            asked.answered = self._state.now
            asked.pertinent = asked.pertinent or pertinent
            if with_room and asked.roomless:
                asked.roomless = False
                self.timing.recognise(asked, self._state.now)

    def close(self, asked: Asked, in_haste: bool) -> list[Event]:
        location = self._state.location
        if self.last_line < asked.at:
            self._unanswered = MOST_UNANSWERED if asked.probe and not in_haste else self._unanswered + 1
        way = location.way(asked.command)
        if way and asked.wants_room and (asked.room, asked.shown) == (location.key, location.shown):
            location.expect(asked.underway(way, self._state.profile.hear))
            if not asked.refused:
                self.chore(self._commands.look)
        self.asked = None
        location.head("")
        return [] if asked.chore else self._hand_over(asked)

    def _hand_over(self, asked: Asked) -> list[Event]:
        replies = self._state.replies
        is_worth_keeping = replies.is_wanted and not asked.refused and self._state.here == asked.room
        text = _in_short(asked.reply)
        is_close_look = asked.command.startswith(f"{self._commands.look} ")
        glimpsed = contents_in(asked.reply) if is_close_look else None
        replies.note(Reply(text, asked.lines, asked.is_unanswered, asked.disputed), glimpsed)
        if asked.command == replies.typed:
            replies.await_answer("")
            return [self._answer(asked)]
        told = text or _in_short(asked.lines)
        return [replies.keep(asked.command, told)] if is_worth_keeping and told else []

    def _answer(self, asked: Asked) -> Event:
        """All of it, understood or not. A mode in which the hero could not play is ended at once."""
        hear, command = self._state.profile.hear, asked.command
        lines = [line for line in asked.lines if not hear.pager.search(line)]
        endings = [mode.send for mode in hear.modes if any(map(mode.when.search, lines))]
        self.chore(*endings)
        lines += [f'(The hero cannot play in that mode, and ends it with "{ending}".)' for ending in endings]
        return Event("answer", "\n".join(lines).strip("\n")[:MOST_ANSWER] or "(no answer)", data={"command": command})


def _in_short(lines: list[str]) -> str:
    return one_line(RULE.sub("", " ".join(lines)), MOST_REPLY)
