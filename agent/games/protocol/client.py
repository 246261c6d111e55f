"""The client's side of the line protocol: joining, keeping in step with the ticks, and keeping the state."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from agent.core.errors import Garbled, Problem
from agent.core.files import RULES
from agent.core.game import Login
from agent.core.option import Option
from agent.core.rulebook import Rulebook, load_rulebook
from agent.core.skill import Event
from agent.games.lines import LineGame
from agent.games.protocol.acks import Acks, is_action
from agent.games.protocol.commands import deed_of, words_of
from agent.games.protocol.frames import PROTOCOL, Hello, Notice, RepairedTick, Report, Tick, read_frame, read_report
from agent.games.protocol.joining import Joining
from agent.games.protocol.lessons import study
from agent.games.tiles.confinement import Confinement
from agent.games.tiles.game import TileGame
from agent.games.tiles.learning import guide, hearsay
from agent.games.tiles.learning.beliefs import ledgers
from agent.games.tiles.learning.learner import Learner
from agent.games.tiles.snapshot import Snapshot
from agent.games.tiles.state import WorldState
from agent.memory import Memory

GREETED_WITHIN = 5.0
NAME_TRIES = 8  # after a drop, the server may not have noticed yet that the old link is dead
SKIPS_WORTH_TELLING = 5  # frames in a row
FLAWS_TOLD = 5  # in a run


class ProtocolClient(LineGame, TileGame):
    present = False
    silence = 10.0
    echoes_speech = True
    state_class = WorldState
    lasting: tuple[str, ...] = ()  # the ledgers that pass from one world of a server to its next
    confinement: Confinement
    learner: Learner

    def __init__(self, login: Login, memory: Memory) -> None:
        super().__init__(login, memory)
        self.guess = load_rulebook(login.rules or RULES / f"{self.name}.toml")
        ledgers(memory)
        self._hello: Hello | None = None
        self.reports: list[Report] = []  # of the last frame
        self._world = ""
        self._dialled = 0.0
        self._fresh = False  # a frame has come on which the hero has not acted
        self._joining = Joining(login)
        self._acks = Acks()
        self._turned_away = self._joined = 0
        self._command = ""  # of the hero's last turn
        self._guide: tuple[int, dict[str, Any]] = -1, {}
        self._notices: list[Event] = []
        self._skipped = 0  # tick frames in a row
        self._flaws: set[str] = set()  # the fields whose odd values have been told of

    @abstractmethod
    def arrive(self) -> None:
        """There is a new state, for the first world or for another."""

    @abstractmethod
    def retell(self, report: Report) -> Iterator[Event]:
        """One of the server's events, in the hero's words."""

    def notice(self, before: Snapshot | None) -> Iterator[Event]:
        """What is news in the state itself. `before` is the last frame of this world, if there was one."""
        had = before.you.milestones if before else self.state.you.milestones
        if had != self.state.you.milestones:
            for name, tick in self.state.you.milestones.items():
                if name not in had:
                    yield Event("milestone", name, data={"tick": tick})

    def connected(self, now: float) -> None:
        self.present, self._hello, self.outbox = False, None, []
        self._acks = Acks()
        self._dialled = now

    def poll(self, now: float) -> Sequence[Event]:
        if not (self._hello or self._world) and now - self._dialled > GREETED_WITHIN:
            raise Problem(f"{self.login.url} sends no greeting of our protocol. Check the URL's scheme, and --game.")
        if self._acks.overdue(now, self.silence):
            # Only a new connection makes sure that it is not carried out later, in place of another.
            raise ConnectionError(f"it has left a command unanswered for {self.silence:.0f} s")
        news, self._notices = self._notices, []
        if self._world:
            news, self.state.news = news + self.state.news, []
        return news

    def read(self, line: str, now: float) -> Sequence[Event]:
        try:
            return self._read(self._joining.masked(line))
        except Garbled as garbled:
            if str(garbled) and self._hello:
                self._skip_tick(str(garbled), now)
            raise

    def _skip_tick(self, cause: str, now: float) -> None:
        self._skipped += 1
        if self._skipped == SKIPS_WORTH_TELLING:
            self._notices.append(
                Event("notice", f"The hero cannot act on the server's frames ({cause}). Mend the server.")
            )
        if self.waits and not self._fresh:  # or each side would wait for the other for ever
            self.outbox.append("wait")
            self._acks.sent("wait", now)

    def _note_flaws(self, frame: Tick) -> None:
        if self._skipped >= SKIPS_WORTH_TELLING:
            self._notices.append(Event("notice", "The server's frames make sense again."))
        self._skipped = 0
        if isinstance(frame, RepairedTick):
            field = re.sub(r"\d", "", frame.flaw.partition(":")[0])
            if field not in self._flaws and len(self._flaws) < FLAWS_TOLD:
                self._flaws.add(field)
                self._notices.append(Event("notice", f"Playing on past an odd value from the server ({frame.flaw})."))

    def _read(self, line: str) -> Sequence[Event]:
        match read_frame(line, self.state.frame if self._world else None):
            case Tick() as frame if self._hello:
                if not _inside(frame, self._hello):
                    raise Garbled("you.at: it lies outside the view or the world")
                self._note_flaws(frame)
                return self._ticked(self._hello, frame)
            case Hello() as hello if not self._hello:
                self._greeted(hello)
            case Notice(type="end", reason=reason):
                self.over = reason or "The game is over."
            case Notice(code="name_claimed") as refusal if not self.present:
                self.outbox.append(self._joining.second_try(refusal))
            case Notice(code=code, reason=reason) if not self.present:
                self._turned_away += 1
                if self._world and code != "bad_name" and self._turned_away < NAME_TRIES:
                    raise ConnectionError(reason)
                raise Problem(f"The server turned {self.login.name} away: {reason} Try another --name, or later.")
            case _:
                raise Garbled
        return ()

    def _greeted(self, hello: Hello) -> None:
        if hello.protocol != PROTOCOL:
            raise Problem(
                f"The server speaks protocol {hello.protocol}, and we speak {PROTOCOL}. Upgrade the older side."
            )
        if hello.game not in ("", self.name):
            raise Problem(f"The server hosts {hello.game}, not {self.name}. Pass --game {hello.game}.")
        self._hello, self.waits = hello, hello.sync
        self.silence = max(ProtocolClient.silence, 10 * hello.tick_seconds)
        self.outbox.append(self._joining.line(hello))

    def _ticked(self, hello: Hello, frame: Tick) -> list[Event]:
        world = f"{self.name}:{hello.world}"
        before: Snapshot | None = self.state.frame if world == self._world else None
        if before and (self.present or self.state.map.size == hello.size):
            self.state.see(frame)
        else:
            self.memory.enter(world, self.lasting if self.login.learning else ())
            self._world = world
            self.enter(self.state_class(hello.size, hello.legend, frame, self.guess, self.memory))
            self.state.beliefs.fixed = not self.login.learning
            self.learner = Learner(self.state)
            self.confinement = Confinement(self.state)
            self.arrive()
        if not self.present:
            self._joined = frame.tick
        # The hero joins in mid-tick, so its first command may well be too late for that one.
        joining = not self._acks.acked and frame.tick <= self._joined + 2
        done = self._acks.hear(frame.ack)
        if self.present and self._fresh and not (self.waits or joining):
            self.ticks_missed += 1
        self.present, self._fresh, self._turned_away = True, True, 0
        self.tick, self.alive = frame.tick, frame.you.health > 0
        self.reports = list(filter(None, map(read_report, frame.events)))
        self.learn(before, done)
        events = [event for report in self.reports for event in self._events_of(report)]
        events += [*self.notice(before), *self.confinement.update()]
        self.stuck = self.confinement.stuck
        return events

    def _events_of(self, report: Report) -> Iterator[Event]:
        """Speech has no ack, so its refusal may come during some other deed, which must not fail for it."""
        words = words_of(report.command)
        if report.type == "refused" and words[:1] == ["say"] and words != words_of(self._command):
            yield Event("notice", f"The hero could not speak: {report.reason}")
        else:
            yield from self.retell(report)

    def learn(self, before: Snapshot | None, done: str) -> None:
        """From the frame that has just come. `done` is the command that it answers, if that is sure."""
        study(self.learner, before, self.reports)
        self.learner.conclude()

    @property
    def rules(self) -> Rulebook:
        return self.state.rules if self._world else self.guess

    def believe(self, sentence: str) -> bool:
        said = [it.text for it in self.memory.events.speech.values() if it.who != self.state.you.name]
        written = [entry.text for entry in self.memory.journal.entries.values()]
        shown = [it.text for it in self.memory.events.recent.values() if it.kind == "note"]
        understood = hearsay.believe(self.state.beliefs, sentence, (*said, *written, *shown))
        self.learner.conclude()
        return understood

    def view(self) -> Mapping[str, Any]:
        beliefs = self.state.beliefs
        if self._guide[0] != beliefs.held.version:
            self._guide = beliefs.held.version, {**guide.entries(beliefs), "rulebook": guide.export(beliefs)}
        questions = list(guide.questions(beliefs, self.recipe_tree()))
        return {**super().view(), "guide": {**self._guide[1], "questions": questions}}

    def command(self, line: str) -> Option:
        return deed_of(self.state, line)

    def same_name(self, one: str, other: str) -> bool:
        # Only A to Z have a case here: the Kelvin sign is no K.
        return one.encode().lower() == other.encode().lower()

    def ready(self, now: float) -> bool:
        return self._fresh and self._acks.settled

    def acted(self, command: str | None, now: float) -> None:
        self._fresh, self._command = False, command or ""
        if is_action(self._command):
            self._acks.sent(self._command, now)
            return
        self.state.path = []
        if self.waits:
            self.outbox.append("wait")
            self._acks.sent("wait", now)

    def time(self, now: float) -> float:
        return self.state.now if self._world else 0.0


def _inside(frame: Tick, hello: Hello) -> bool:
    (x, y), (left, top), rows = frame.you.at, frame.view.at, frame.view.rows
    in_world = 0 <= x < hello.size[0] and 0 <= y < hello.size[1]
    return in_world and left <= x < left + len(rows[0]) and top <= y < top + len(rows)
