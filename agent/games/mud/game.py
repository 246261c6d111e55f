"""A world of rooms behind the Game interface: one command at a time, at the server's pace, as a guest."""

import re
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from agent.core.clock import duration
from agent.core.errors import Problem
from agent.core.game import Login, Observation
from agent.core.skill import Event
from agent.core.text import one_line
from agent.games.mud import aims, deeds, describe, fights, hunting, leads, raw, speech
from agent.games.mud.asking import HASTE, Asked, Timing
from agent.games.mud.chart import Chart
from agent.games.mud.listing import contents_in
from agent.games.mud.map import Room, Underway
from agent.games.mud.profile import Profile
from agent.games.mud.prose import UNASKED, Prose
from agent.games.mud.state import MudState
from agent.games.mud.vocabulary import MudVocabulary
from agent.language.effect import Effect
from agent.memory import Memory

LOGIN_WITHIN = 45.0
CLOCK_JUMP = 60.0  # between two polls: time that was lost, and so is no stall
GAUGE_EVERY = 8.0  # walking costs moves, which few servers report unasked
MOST_UNANSWERED = 6
MOST_REPEATS = 12  # of one command: some servers take more for spam, and log the hero out
MOST_PAGES = 10
MOST_REPLY = 1000  # characters
MOST_READ = 2400  # of all the replies that are kept for the model
RULE = re.compile(r"[-=_*~]{9,}")  # a line drawn across the screen
AFTER_DEATH = 2.0  # a menu may follow, into which no command must go
DEATHS_WITHIN = 600.0
BRIEF_STAY = 10.0
MOST_BRIEF_STAYS = 5
LOGGED_AS = dict.fromkeys(("channel", "emote", "more speech"), "speech")
ON_THE_CARD = ("vitals", "bare", "carried", "carried_row", "worn", "worn_row")  # so left out of the page's text


class MudGame(MudVocabulary):
    """A subclass supplies the link and the login, and hands what it reads to `see` and `hear`."""

    name = "mud"

    def __init__(self, login: Login, memory: Memory, profile: Profile) -> None:
        super().__init__()
        self.login = login
        self.profile = profile
        self.pace = profile.limits.pace
        self.present = self.my_turn = False
        self.state = MudState(login.name, profile, memory)
        memory.enter(login.url)
        self.prose = Prose(self.state, self.chore)
        self.timing = Timing(profile)
        self.chart = Chart(self.state)
        self.reading = ""  # how the last line was understood
        self.knocks = 0  # logins sent since the hero was last let in
        self.entered = 0.0  # when that was
        self.entered_on_this_link = False
        self.last_line = 0.0
        self._opened = self._next_send = self._polled = 0.0
        self._level = 0
        self._repeated = "", 0  # the last command, and how many times running it has gone
        self._surveyed: object = None
        self._unanswered = self._brief_stays = self._pages = 0
        self._deaths: deque[float] = deque(maxlen=profile.limits.deaths)
        self._progress: tuple[object, float] = None, 0.0
        self._kicked = False
        self._aside: str | None = None  # to be sent in the midst of a reply

    # Coming and going

    def connected(self, now: float) -> None:
        if self.knocks > bool(self.entered):  # a login that has worked gets one more try
            raise self.refusal("the server closed the link")
        if self.present:
            self._brief_stays = self._brief_stays + 1 if self.last_line - self.entered < BRIEF_STAY else 0
        if self._brief_stays >= MOST_BRIEF_STAYS:
            self._kicked, self.over = True, "Logged out: the server drops the link after each login."
        self.state.now = self._polled = self._next_send = self._next_turn = now
        self.entered_on_this_link = False
        self.leave_world()

    def leave_world(self) -> None:
        self.present, self._opened, self._unanswered = False, self.state.now, 0
        self.outbox, self.prose.asked, self._aside = [], None, None
        self.state.heading, self.state.underway = "", None
        self.state.end_fight("")

    def refusal(self, words: str) -> Problem:
        remedy = "Check --name, QUESTLING_PASSWORD and the profile"
        return Problem(f"The login was refused: {one_line(words).rstrip('.')}. {remedy}.")

    def admit(self, now: float) -> None:
        """The hero is in the world. Nothing from before the link was lost can be trusted."""
        self.present, self.knocks, self.entered, self._progress = True, 0, now, (None, now)
        self.state.last_kill = now
        self.entered_on_this_link, commands = True, self.profile.commands
        if not self.state.sites.with_role("home"):
            self.state.sites.set_role(self.state.here, "home")
        for command in (commands.inventory, commands.equipment, commands.vitals):
            self.chore(command)

    def farewell(self) -> list[str]:
        leave = self.profile.commands.quit
        return [leave] if leave and self.present and not self._kicked else []

    # Reading

    def see(self, room: Room) -> None:
        state = self.state
        self.answered(with_room=True)
        if (step := state.underway) and not state.heading and state.now < step.until and self._ends(step, room):
            state.lift_refusal(state.here, step.way)
            state.heading = step.way
        if state.heading:
            state.underway = None
        if state.heading and "moves" in state.stats and state.now - state.gauged > GAUGE_EVERY:
            self.chore(self.profile.commands.vitals)
        if state.heading and state.may_be_outfitted:
            self.chore(self.profile.commands.equipment)
        self.prose.events += map(self._worth_reading, state.see(room))
        self.prose.blows.looked()

    def _ends(self, step: Underway, room: Room) -> bool:
        """Whether this room is the late end of that step, and not the old one again."""
        old, asked = self.state.room, self.prose.asked
        if step.is_over or (room.id, room.name) != (old.id, old.name):
            return True
        is_look = asked and asked.command == self.profile.commands.look and asked.shown == self.state.shown
        return self.profile.dialect.fixed_text and not room.id and (room.text != old.text or not is_look)

    def _worth_reading(self, event: Event) -> Event:
        """A model that explores is asked in each new room. One that hunts is asked only where there is a sign."""
        signed = any(lead.command.startswith("read ") for lead in leads.leads_in(self.state, self.state.here))
        if event.kind == "room" and self.present and (self.aim not in aims.HUNTS or signed):
            return replace(event, important=True, data={"urgent": True})
        return event

    def hear(self, line: str, only: tuple[str, ...] = (), trusted: bool = False) -> str:
        """Take in a line of prose, and tell what kind it was."""
        kind, asked, now = self.prose.read(line, only, trusted), self.prose.asked, self.state.now
        if only and not kind:
            return ""
        if asked:
            self.timing.note(asked, kind, now)
            asked.note(line, understood=bool(kind))
        is_stray = asked and kind in ON_THE_CARD and self.timing.is_stray(asked, now)
        if ((line and kind not in UNASKED) or (line.startswith("You ") and kind != "more speech")) and not is_stray:
            self.answered()
        if kind == "kicked":
            self._kicked, self.over = True, f'Logged out: the server said "{one_line(line)}"'
        elif kind == "death":
            self._next_send, self.my_turn = now + AFTER_DEATH, False  # until it knows where it is
        elif kind == "pager" and self.present:
            self._turn_page()
        if kind not in ON_THE_CARD:
            self.chart.log("upkeep" if not kind and self._is_upkeep(asked) else LOGGED_AS.get(kind, kind), line)
        return kind

    def _turn_page(self) -> None:
        """The next page is more of the same reply."""
        self._pages += 1
        self._aside, self.prose.paging = self.profile.commands.more if self._pages <= MOST_PAGES else "q", True

    def _is_upkeep(self, asked: Asked | None) -> bool:
        commands = self.profile.commands
        routine = asked and asked.command in (commands.vitals, commands.inventory, commands.equipment)
        return bool(routine) and not self.state.curious

    def answered(self, with_room: bool = False) -> None:
        if asked := self.prose.asked:
            asked.answered = self.state.now
            if with_room and asked.roomless:
                asked.roomless = False
                self.timing.recognise(asked, self.state.now)

    def heard(self, now: float) -> None:
        """A line has come, of whatever kind."""
        self.state.age(now)
        self.last_line, self._unanswered, self.reading = now, 0, ""

    def news(self) -> list[Event]:
        events, self.prose.events = self.prose.events, []
        if (level := self.state.stats.get("level", 0)) > self._level > 0:
            events += [Event("level", f"Rose to level {level}", important=True), Event("milestone", f"level_{level}")]
        self._level = level
        for event in events:
            if event.kind == "death":
                self._deaths.append(self.state.now)
                if len(self._deaths) == self._deaths.maxlen and self.state.now - self._deaths[0] < DEATHS_WITHIN:
                    toll = f"{len(self._deaths)} deaths in {duration(DEATHS_WITHIN)}"
                    self.over = f"Logged out after {toll if len(self._deaths) > 1 else 'a death'}."
        return events

    def parsed(self, line: str) -> str:
        return self.reading

    def poll(self, now: float) -> Sequence[Event]:
        if abs(now - (self._polled or now)) > CLOCK_JUMP:
            self.knocks = 0
            raise ConnectionError("the clock has jumped, as after the computer's sleep")
        self._polled = now
        self.state.age(now)
        asked, is_quiet = self.prose.asked, now - self.last_line >= self.profile.limits.quiet
        if is_quiet:
            self.prose.pause()
        if asked is None:
            if is_quiet and self._aside is None:
                self.settle(None)
        elif self._aside is None and self._reply_is_over(asked, now):
            self.settle(asked)
            self._close(asked)
        elif self.present and self._aside is None and (probe := self.timing.probe_due(asked, now)):
            self._aside = asked.probe = probe
        if self.present and not self.prose.asked:
            for command in self.prose.watch.due():
                self.chore(command)
        if self.present and self._surveyed != (moment := (self.state.room, self.state.bestiary.creatures.version)):
            self._surveyed = moment
            hunting.survey(self.state)
        # The first decision waits for the full state.
        self.my_turn |= self.present and not (self.outbox or self.prose.asked)
        self._watch(now)
        return self.news()

    def _reply_is_over(self, asked: Asked, now: float) -> bool:
        if fights.in_danger(self.state) and now - asked.at >= HASTE:
            return True
        if not self.present and now - asked.at >= self.profile.limits.patience:
            return True
        return not self._list_goes_on() and self.timing.is_over(asked, now)

    def _list_goes_on(self) -> bool:
        """On a server that ends each reply with a prompt, none has come yet."""
        is_due = self.prose.listing and self.state.prompt_has_health
        return bool(is_due) and self.state.now - self.last_line < self.profile.limits.patience

    def settle(self, asked: Asked | None) -> None:
        """The server has fallen quiet, so whatever was coming is complete."""
        self.prose.pause()
        if not self._list_goes_on():
            self.prose.finish()
        is_pack = asked and asked.command == self.profile.commands.inventory and asked.answered and not asked.ignored
        if asked and is_pack and self.profile.hear.item_row:
            self.prose.bare_list(asked.reply)

    def _close(self, asked: Asked) -> None:
        state, commands = self.state, self.profile.commands
        self._unanswered += self.last_line < asked.at
        if asked.probe and self.last_line < asked.at and not fights.in_danger(state):
            self._unanswered = MOST_UNANSWERED
        if (
            (way := state.way(asked.command))
            and asked.wants_room
            and (asked.room, asked.shown) == (state.here, state.shown)
        ):
            state.underway = asked.underway(way, self.profile.hear)
            if not asked.refused:
                self.chore(commands.look)
        if asked.answered is None and fights.in_danger(state):
            self.prose.watch.check(commands.inventory)  # by whose reply the hero gets back in step
        self.prose.asked, state.heading = None, ""
        if asked.chore:
            return
        state.unanswered, state.disputed = asked.is_unanswered, asked.disputed
        state.reply, state.answer = one_line(RULE.sub("", " ".join(asked.reply)), MOST_REPLY), asked.lines
        if asked.command.startswith(f"{commands.look} "):  # what a container holds can be asked for by name
            state.glimpsed = contents_in(asked.reply)
        if state.curious and not asked.refused and state.here == asked.room:
            self._keep_reading(asked.command, state.reply or one_line(" ".join(asked.lines), MOST_REPLY))
        state.curious = False

    def _keep_reading(self, command: str, reply: str) -> None:
        """The latest reply to each command is kept, until newer ones crowd it out."""
        readings = self.state.readings
        if not reply:
            return
        is_new = readings.pop(command, None) != reply
        readings[command] = reply
        while sum(map(len, readings.values())) > MOST_READ:
            del readings[next(iter(readings))]
        self.prose.events.append(Event("reply", f"{command}: {reply}", important=is_new, data={"urgent": is_new}))

    def unfinished_login(self) -> str:
        return "The login did not finish. Run `questling doctor URL` to see where, and mend the profile."

    def _watch(self, now: float) -> None:
        state, stall = self.state, self.profile.limits.stall
        if not self.present:
            if now - self._opened > LOGIN_WITHIN:
                if self.entered:
                    raise ConnectionError("the login did not finish")
                raise Problem(self.unfinished_login())
            return
        if self._unanswered >= MOST_UNANSWERED:
            raise ConnectionError("it has stopped answering")
        if self._progress[0] != (
            mark := (state.here, state.kills, state.tries, state.carried, state.stats.get("health"))
        ):
            self._progress = mark, now
        elif stall and now - self._progress[1] > stall:
            self.over = f"Logged out: nothing has changed in {state.room.name} for {duration(stall)}."

    # Sending

    def chore(self, command: str) -> None:
        if command and command not in self.outbox:
            self.outbox.append(command)

    def say(self, text: str) -> None:
        self.reply(text, "", "")

    def reply(self, text: str, to: str, channel: str) -> None:
        self.chore(speech.answer(self.state, text, to, channel))

    def same_name(self, one: str, other: str) -> bool:
        """MUDs ignore the case of plain letters, and of no others."""
        return one.encode(errors="replace").lower() == other.encode(errors="replace").lower()

    def _free(self, now: float) -> bool:
        return not (self.over or self.prose.asked) and self._aside is None and now >= self._next_send

    def ready(self, now: float) -> bool:
        return self._free(now) and super().ready(now) and (not self.outbox or fights.in_danger(self.state))

    def acted(self, command: str | None, now: float) -> None:
        super().acted(command, now)
        if command is None:
            return
        state, commands = self.state, self.profile.commands
        self._sent(command, now, chore=False)
        state.heading = state.way(command)
        state.lying |= command in (commands.rest, commands.sleep)
        deed = raw.amounts_to(state, command)
        state.belongings.note_deed(deed, state.pack())
        if deed.effect is not Effect.NONE:
            state.underway = None
        if command not in self.timing.reports:
            self.chart.log("command", command)

    def asides(self, now: float) -> list[str]:
        if self._aside is not None and not self.over and now >= self._next_send:
            return [self._interject(self._aside, now)]
        if not (self.outbox and self._free(now)):
            return []
        command = self.outbox.pop(0)
        self._sent(command, now, chore=True)
        return [command]

    def _interject(self, command: str, now: float) -> str:
        """A probe, or the key that turns a page. The command before it stays the one that is being answered."""
        self._aside, self._next_send = None, now + self.pace
        if (asked := self.prose.asked) and asked.probe and command == asked.probe:
            asked.probed = now
        elif asked:
            asked.at, asked.answered = now, None
        else:
            self.prose.asked = Asked(command, now, self.state.here, self.state.shown, chore=True)
        return command

    def _sent(self, command: str, now: float, chore: bool) -> None:
        state, commands = self.state, self.profile.commands
        self.sending()
        self.prose.watch.sent(command)
        self._repeated = command, self._repeated[1] + 1 if command == self._repeated[0] else 1
        if self._repeated[1] == MOST_REPEATS and self.present:
            self.chore(commands.inventory if command == commands.vitals else commands.vitals or commands.look)
        self._next_send, self._pages, self.prose.paging = now + self.pace, 0, False
        wants_room = command == commands.look or (self.present and bool(state.way(command)))
        quoting = self.present and not wants_room and deeds.shows_writing(command)
        self.prose.asked = Asked(command, now, state.here, state.shown, chore, wants_room, wants_room, quoting)

    def sending(self) -> None:
        """A command is about to go."""
        self.prose.finish()

    # Showing

    def observe(self) -> Observation:
        return describe.observe(self.state)

    def view(self) -> Mapping[str, Any]:
        return self.chart.view()
