"""A world of rooms behind the Game interface: one command at a time, at the server's pace, as a guest."""

from collections.abc import Mapping, Sequence
from typing import Any

from agent.core.errors import Problem
from agent.core.game import Login, Observation
from agent.core.skill import Event
from agent.games.mud import describe
from agent.games.mud.chart import Chart
from agent.games.mud.commands import raw
from agent.games.mud.profile import Profile
from agent.games.mud.skills import fights, hunting
from agent.games.mud.vocabulary import MudVocabulary
from agent.games.mud.wire import lore, speech
from agent.games.mud.wire.asking import HASTE, Asked
from agent.games.mud.wire.exchange import Exchange
from agent.games.mud.wire.presence import Presence, login_refused
from agent.games.mud.wire.reader import Reader
from agent.games.mud.world.state import MudState
from agent.language.effect import Effect
from agent.memory import Memory

CLOCK_JUMP = 60.0  # between two polls: time that was lost, and so is no stall


class MudGame(MudVocabulary):
    """A subclass supplies the link and the login, and hands what it makes out to the `reader`."""

    name = "mud"

    def __init__(self, login: Login, memory: Memory, profile: Profile) -> None:
        super().__init__(MudState(login.name, profile, memory))
        memory.enter(login.url)
        self.login = login
        self.pace = profile.limits.pace
        self.my_turn = False
        self.presence = Presence(self.state)
        self.exchange = Exchange(self.state, self.outbox)
        self.chart = Chart(self.state)
        self.reader = Reader(self.state, self.exchange, self.presence, self.chart)
        self.reading = ""  # how the last line was understood
        self._polled = 0.0
        self._surveyed: object = None

    @property
    def profile(self) -> Profile:
        """It changes as the hero learns."""
        return self.state.profile

    # Coming and going

    @property
    def present(self) -> bool:  # type: ignore[override]
        return self.presence.in_world

    @property
    def over(self) -> str:  # type: ignore[override]
        return self.presence.ended

    def connected(self, now: float) -> None:
        if self.presence.is_refused:
            raise login_refused("the server closed the link")
        self.presence.note_new_link(self.exchange.last_line)
        self.state.age(now)
        self.exchange.hold_until(now)
        self._polled = self._next_turn = now
        self.leave_world()

    def leave_world(self) -> None:
        self.presence.leave()
        self.exchange.reset()
        self.state.location.halt()
        self.state.group.forget()
        self.state.fight.break_off()

    def unfinished_login(self) -> str:
        return "The login did not finish. Run `questling doctor URL` to see where, and mend the profile."

    def admit(self, now: float) -> None:
        """The hero is in the world. Nothing from before the link was lost can be trusted."""
        state, commands = self.state, self.profile.commands
        self.presence.enter(now)
        state.fight.begin_hunt()
        if not state.sites.with_role("home"):
            state.sites.set_role(state.here, "home")
        self.exchange.chore(commands.inventory, commands.equipment, commands.vitals, *lore.questions(state))

    def farewell(self) -> list[str]:
        leave = self.profile.commands.quit
        return [leave] if leave and self.present and not self.presence.is_unwelcome else []

    # Reading

    def heard(self, now: float) -> None:
        self.state.age(now)
        self.exchange.heard(now)
        self.reading = ""

    def parsed(self, line: str) -> str:
        return self.reading

    def news(self) -> list[Event]:
        events = self.reader.news()
        if any(event.kind == "death" for event in events):
            self.my_turn = False  # until it knows where it is
        return events

    def poll(self, now: float) -> Sequence[Event]:
        if abs(now - (self._polled or now)) > CLOCK_JUMP:
            self.presence.forget_attempts()
            raise ConnectionError("the clock has jumped, as after the computer's sleep")
        self._polled = now
        self.state.age(now)
        self._await_reply(now)
        if self.present:
            self._keep_house()
        elif self.presence.is_login_overdue and self.presence.entered_at:
            raise ConnectionError("the login did not finish")
        elif self.presence.is_login_overdue:
            raise Problem(self.unfinished_login())
        return self.news()

    def _await_reply(self, now: float) -> None:
        exchange, asked = self.exchange, self.exchange.asked
        is_quiet = exchange.silence() >= self.profile.limits.quiet
        if is_quiet:
            self.reader.prose.pause()
        if exchange.interjection is not None:
            return
        if not asked:
            if is_quiet:
                self.settle(None)
        elif self._reply_is_over(asked, now):
            self.settle(asked)
            in_haste = fights.in_danger(self.state)
            if asked.answered is None and in_haste:  # by that reply the hero gets back in step
                self.reader.prose.watch.check(self.profile.commands.inventory)
            self.reader.prose.tell(*exchange.close(asked, in_haste))
        elif self.present:
            exchange.probe_if_due(asked, now)

    def _reply_is_over(self, asked: Asked, now: float) -> bool:
        if fights.in_danger(self.state) and now - asked.at >= HASTE:
            return True
        if not self.present and now - asked.at >= self.profile.limits.patience:
            return True
        return not self.reader.list_goes_on() and self.exchange.timing.is_over(asked, now)

    def settle(self, asked: Asked | None) -> None:
        self.reader.settle(asked)

    def _keep_house(self) -> None:
        state, exchange = self.state, self.exchange
        if not exchange.asked:
            exchange.chore(*self.reader.prose.company.due(), *self.reader.prose.watch.due())
        if self._surveyed != (moment := (state.here, state.room, state.bestiary.creatures.version)):
            self._surveyed = moment
            hunting.survey(state)
        if not (self.outbox or exchange.asked):  # the first decision waits for the full state
            self.my_turn = True
        if exchange.has_stopped_answering:
            raise ConnectionError("it has stopped answering")
        self.presence.check_progress()

    # Sending

    def say(self, text: str) -> None:
        self.reply(text, "", "")

    def reply(self, text: str, to: str, channel: str) -> None:
        self.exchange.chore(speech.answer(self.state, text, to, channel))

    def same_name(self, one: str, other: str) -> bool:
        """MUDs ignore the case of plain letters, and of no others."""
        return one.encode(errors="replace").lower() == other.encode(errors="replace").lower()

    def ready(self, now: float) -> bool:
        is_free = not self.over and self.exchange.is_idle and self.exchange.may_send(now)
        return is_free and super().ready(now) and (not self.outbox or fights.in_danger(self.state))

    def acted(self, command: str | None, now: float) -> None:
        super().acted(command, now)
        if command is None:
            return
        state, commands = self.state, self.profile.commands
        self._send(command, now, chore=False)
        state.location.head(state.location.way(command))
        if state.location.heading:
            state.advice.leave_behind()
        if command in (commands.rest, commands.sleep):
            state.body.lie_down(is_awake=command != commands.sleep)
        elif command in commands.rise[-1:]:  # at once, since a server may lead it away before the next turn
            state.body.get_up()
        deed = raw.amounts_to(state, command)
        state.pack.note_deed(deed)
        if deed.effect is not Effect.NONE:
            state.location.expect(None)
        if command not in self.exchange.timing.reports:
            self.chart.log("command", command)

    def due_commands(self, now: float) -> list[str]:
        exchange = self.exchange
        if self.over or not exchange.may_send(now):
            return []
        if (command := exchange.interjection) is not None:
            exchange.interject(command, now)
            exchange.hold_until(now + self.pace)
        elif self.outbox and exchange.is_idle:
            command = self.outbox.pop(0)
            self._send(command, now, chore=True)
        return [] if command is None else [command]

    def _send(self, command: str, now: float, chore: bool) -> None:
        self.sending()
        self.reader.prose.watch.sent(command)
        self.exchange.open(command, now, chore, self.present)
        self.exchange.hold_until(now + self.pace)

    def sending(self) -> None:
        """A command is about to go."""
        self.reader.prose.lists.finish()

    # Showing

    def observe(self) -> Observation:
        return describe.observe(self.state, self.hero)

    def view(self) -> Mapping[str, Any]:
        return self.chart.view()
