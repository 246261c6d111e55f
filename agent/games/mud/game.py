"""A world of rooms behind the Game interface: one command at a time, at the server's pace, as a guest."""

import re
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from agent.core.clock import duration
from agent.core.effect import Effect
from agent.core.errors import Problem
from agent.core.game import Aim, Game, Login, Observation
from agent.core.intent import Intent, Noun, Verb
from agent.core.option import Option
from agent.core.skill import Event
from agent.core.standing_rules import AVOID, KEEP, StandingRule
from agent.core.text import one_line
from agent.games.mud import aims, deeds, describe, fights, hunting, leads, money, verbs, worth
from agent.games.mud.chart import Chart
from agent.games.mud.listing import contents_in
from agent.games.mud.manners import harmless
from agent.games.mud.map import Room
from agent.games.mud.profile import Profile, fill
from agent.games.mud.prose import UNASKED, Asked, Prose
from agent.games.mud.state import MudState
from agent.games.mud.words import bare
from agent.memory import Memory

LOGIN_WITHIN = 45.0
CLOCK_JUMP = 60.0  # between two polls: time that was lost, and so is no stall
GAUGE_EVERY = 8.0  # walking costs moves, which few servers report unasked
ROOM_LAG = 6  # other text may come first, so a room is given this many quiet periods
HASTE = 0.5  # the longest that a hero in danger waits for a reply
MOST_UNANSWERED = 6
MOST_REPEATS = 12  # of one command: some servers take more for spam, and log the hero out
MOST_PAGES = 10
MOST_REPLY_LINES = 80
MOST_REPLY = 1000  # characters
MOST_READ = 2400  # of all the replies that are kept for the model
RULE = re.compile(r"[-=_*~]{9,}")  # a line drawn across the screen
AFTER_DEATH = 2.0  # a menu may follow, into which no command must go
DEATHS_WITHIN = 600.0
BRIEF_STAY = 10.0
MOST_BRIEF_STAYS = 5
HANDLING = frozenset(Effect) - {Effect.NONE, Effect.MOVES, Effect.GAINS, Effect.ATTACKS}
ON_THE_CARD = ("vitals", "bare", "carried", "carried_row", "worn", "worn_row")  # so left out of the page's text


class MudGame(Game):
    """A subclass supplies the link and the login, and hands what it reads to `see` and `hear`."""

    name = "mud"
    registry = verbs.VERBS
    state: MudState

    def __init__(self, login: Login, memory: Memory, profile: Profile) -> None:
        super().__init__()
        self.login = login
        self.profile = profile
        self.pace = profile.limits.pace
        self.present = self.my_turn = False
        self.state = MudState(login.name, profile, memory)
        memory.enter(login.url)
        self.prose = Prose(self.state, self.chore)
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
        self._confidant = ""  # who last spoke to the hero, if that was in private
        self._kicked = False
        self._unseen: tuple[str, str] | None = None  # the room and exit of a move that showed no room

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
        self.outbox, self.prose.asked, self.state.heading, self._unseen = [], None, "", None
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
        if state.heading and "moves" in state.stats and state.now - state.gauged > GAUGE_EVERY:
            self.chore(self.profile.commands.vitals)
        if state.heading and state.may_be_outfitted:
            self.chore(self.profile.commands.equipment)
        self.prose.events += map(self._worth_reading, state.see(room))
        if self._unseen and self._unseen[0] != state.here:
            state.map.link(*self._unseen, state.here)
        self._unseen = None

    def _worth_reading(self, event: Event) -> Event:
        """A model that explores is asked in each new room. One that hunts is asked only where there is a sign."""
        signed = any(lead.command.startswith("read ") for lead in leads.leads_in(self.state, self.state.here))
        if event.kind == "room" and self.present and (self.aim not in aims.HUNTS or signed):
            return replace(event, important=True, data={"urgent": True})
        return event

    def hear(self, line: str, only: tuple[str, ...] = ()) -> str:
        """Take in a line of prose, and tell what kind it was."""
        kind, asked = self.prose.read(line, only), self.prose.asked
        if only and not kind:
            return ""
        self.keep_line(line)
        if (line and kind not in UNASKED) or line.startswith("You "):
            self.answered()
        if kind == "kicked":
            self._kicked, self.over = True, f'Logged out: the server said "{one_line(line)}"'
        elif kind == "death":
            self._next_send, self.my_turn = self.state.now + AFTER_DEATH, False  # until it knows where it is
        elif kind == "pager" and self.present:
            self._pages += 1
            self.outbox.insert(0, self.profile.commands.more if self._pages <= MOST_PAGES else "q")
        elif asked and not kind and len(asked.reply) < MOST_REPLY_LINES:
            asked.reply.append(line)
        if kind not in ON_THE_CARD:
            self.chart.log("upkeep" if not kind and self._is_upkeep(asked) else kind, line)
        return kind

    def _is_upkeep(self, asked: Asked | None) -> bool:
        commands = self.profile.commands
        routine = asked and asked.command in (commands.vitals, commands.inventory, commands.equipment)
        return bool(routine) and not self.state.curious

    def keep_line(self, line: str) -> None:
        if (asked := self.prose.asked) and len(asked.lines) < MOST_REPLY_LINES:
            asked.lines.append(line)

    def answered(self, with_room: bool = False) -> None:
        if asked := self.prose.asked:
            asked.answered = self.state.now
            asked.roomless &= not with_room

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
            elif event.kind == "speech" and event.data["addressed"] and event.who != self.state.name:
                self._confidant = event.who if event.data["private"] else ""
        return events

    def parsed(self, line: str) -> str:
        return self.reading

    def poll(self, now: float) -> Sequence[Event]:
        if abs(now - (self._polled or now)) > CLOCK_JUMP:
            self.knocks = 0
            raise ConnectionError("the clock has jumped, as after the computer's sleep")
        self._polled = now
        self.state.age(now)
        asked = self.prose.asked
        if asked is None:
            if now - self.last_line >= self.profile.limits.quiet:
                self.settle(None)
        elif self._reply_is_over(asked, now):
            self.settle(asked)
            self._close(asked)
        if self.present and self._surveyed != (moment := (self.state.room, self.state.bestiary.creatures.version)):
            self._surveyed = moment
            hunting.survey(self.state)
        # The first decision waits for the full state.
        self.my_turn |= self.present and not (self.outbox or self.prose.asked)
        self._watch(now)
        return self.news()

    def _reply_is_over(self, asked: Asked, now: float) -> bool:
        limits = self.profile.limits
        patience = HASTE if fights.in_danger(self.state) else limits.patience
        if now - asked.at >= patience:
            return True
        quiet = limits.quiet * ROOM_LAG if asked.roomless else limits.quiet
        return asked.answered is not None and now - asked.answered >= quiet

    def settle(self, asked: Asked | None) -> None:
        """The server has fallen quiet, so whatever was coming is complete."""
        self.prose.pause()
        if asked and asked.command == self.profile.commands.inventory and self.profile.hear.item_row:
            self.prose.bare_list(asked.lines)

    def _close(self, asked: Asked) -> None:
        state, commands = self.state, self.profile.commands
        if state.heading:
            self._unseen = asked.room, state.heading
            self.chore(commands.look)
        self.prose.asked, state.heading = None, ""
        state.unanswered = self.last_line < asked.at
        self._unanswered += state.unanswered
        if asked.chore:
            return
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
        """The first words after a private message go to its sender."""
        commands, who, self._confidant = self.profile.commands, self._confidant, ""
        template = commands.tell if who.isalnum() and commands.tell else commands.say
        self.chore(fill(template, who=who, text=harmless(self.state, text)))

    def _free(self, now: float) -> bool:
        return not (self.over or self.prose.asked) and now >= self._next_send

    def ready(self, now: float) -> bool:
        return self._free(now) and super().ready(now) and (not self.outbox or fights.in_danger(self.state))

    def acted(self, command: str | None, now: float) -> None:
        super().acted(command, now)
        if command is not None:
            commands, self._pages, self._unseen = self.profile.commands, 0, None
            self._sent(command, now, chore=False)
            self.state.heading = self.state.way(command)
            if deeds.deed_of(self.profile, command).effect in HANDLING and not self.state.heading:
                self.state.belongings.handled = {"carried", "worn"}
            self.state.lying |= command in (commands.rest, commands.sleep)
            if command not in (commands.vitals, commands.inventory, commands.equipment):
                self.chart.log("command", command)

    def asides(self, now: float) -> list[str]:
        if not (self.outbox and self._free(now)):
            return []
        command = self.outbox.pop(0)
        self._sent(command, now, chore=True)
        return [command]

    def _sent(self, command: str, now: float, chore: bool) -> None:
        self.sending()
        self._repeated = command, self._repeated[1] + 1 if command == self._repeated[0] else 1
        if self._repeated[1] == MOST_REPEATS and self.present:
            commands = self.profile.commands
            self.chore(commands.inventory if command == commands.vitals else commands.vitals or commands.look)
        self._next_send = now + self.pace
        wants_room = command == self.profile.commands.look or (self.present and bool(self.state.way(command)))
        self.prose.asked = Asked(command, now, self.state.here, self.state.shown, chore, wants_room, wants_room)

    def sending(self) -> None:
        """A command is about to go."""
        self.prose.finish()

    # The menu

    def aims(self) -> list[Aim]:
        return aims.aims(self.state)

    def steps(self) -> Iterable[Option]:
        return aims.steps(self.state, self.aim)

    def options(self) -> list[Option]:
        return [*self.steps(), *aims.asides(self.state)]

    def reflexes(self) -> list[Option]:
        return list(aims.reflexes(self.state, [rule.noun for rule in self.standing_rules if rule.verb == AVOID]))

    def presses(self) -> list[Option]:
        commands = [*self.state.exits(), *(lead.command for lead in leads.leads_in(self.state, self.state.here))]
        return [self.command(command) for command in (*commands, self.profile.commands.look)]

    def holdings(self) -> Mapping[str, int]:
        state = self.state
        counts = {"rooms known": len(state.places), "things tried": state.tries, "foes slain": state.kills}
        return {**money.coins(state), **state.pack(), **counts, "foes sized up": len(state.bestiary.creatures)}

    # Orders

    def verbs(self) -> list[Verb]:
        return verbs.verbs(self.state)

    def nouns(self) -> list[Noun]:
        return verbs.nouns(self.state)

    def option(self, intent: Intent) -> Option:
        return verbs.option(self.state, intent)

    def swear(self, rules: tuple[StandingRule, ...]) -> None:
        super().swear(rules)
        self.state.belongings.kept = {rule.noun: rule.count for rule in rules if rule.verb == KEEP}

    def read_gauge(self, name: str, noun: str) -> tuple[float, float] | None:
        if name == "seen":
            return sum(bare(thing.name) == noun for thing in self.state.room.things), 0
        if name == "carried" and not self.profile.commands.inventory:
            return None
        return super().read_gauge(name, noun)

    def is_essential(self, item: str, count: int) -> bool:
        return worth.is_essential(self.state, item, count)

    def spare(self, item: str, plan: Sequence[Intent]) -> int:
        return worth.spare(self.state, item, plan)

    def way_back(self) -> Intent | None:
        return Intent("go", self.state.here, {"back": "yes"}) if self.state.here else None

    def working_on(self, intent: Intent | None) -> None:
        self.state.for_stranger = self.for_stranger and intent is not None

    def command(self, line: str) -> Option:
        return leads.typed(self.state, line.strip())

    # Showing

    def observe(self) -> Observation:
        return describe.observe(self.state)

    def view(self) -> Mapping[str, Any]:
        return self.chart.view()
