"""Crossfire's wire: frames go to the part that they are about.

Only on a far server is a turn taken before the last is done. Each is still judged by what came of it alone.
"""

from collections.abc import Sequence
from itertools import islice

from agent.core.errors import Problem
from agent.core.game import Link, Login
from agent.core.relations import Cell
from agent.core.skill import Event
from agent.games.crossfire.naming import quoted, slug
from agent.games.crossfire.rules import load_rules
from agent.games.crossfire.senses import answers, foresight
from agent.games.crossfire.senses.arrivals import Arrivals
from agent.games.crossfire.senses.looks import Looks
from agent.games.crossfire.senses.speech import NOTICE, NPC, PAPERS, PLAYER, SIGNS, Hearing
from agent.games.crossfire.senses.turns import COMMAND, DEATH, Turns
from agent.games.crossfire.wire import frames
from agent.games.crossfire.wire.link import ASIDE, ASIDE_NUMBER, NOTHING, RAW, TURN_NUMBER, FrameLink, world_of
from agent.games.crossfire.wire.login import GREETING, LoginFlow
from agent.games.crossfire.wire.pending import Pending
from agent.games.crossfire.world.body import SKILL
from agent.games.crossfire.world.state import TICK_SECONDS, CrossfireState
from agent.games.tiles.game import TileGame
from agent.memory import Memory

LOGIN_SECONDS = 30
ANSWER_TICKS = 100  # with no acknowledgement, after which the server is asked for one
HOPELESS_TICKS = 1000  # the same, after which the link counts as dead
MOST_PENDING = 12  # lines, past which no more names are asked for
QUESTIONS_A_TURN, FIRST_QUESTIONS = 3, 60
FULL_SPEED = 100_000  # the figure for one step a tick
HEARSAY = (*PAPERS, *SIGNS, NPC, NOTICE, PLAYER)  # kinds of text that tell nothing of how a command went
ASK_GOD = f"{ASIDE}skills"  # the list ends with it
AWAY_SECONDS = 3660  # the server sends a character home that has been away for over an hour
LEVELS_TO_RECOVER = 2  # before an area in which the hero died is tried again


class CrossfireClient(TileGame):
    name = "crossfire"
    pace = TICK_SECONDS
    silence = 20.0
    present = False
    state: CrossfireState

    def __init__(self, login: Login, memory: Memory) -> None:
        super().__init__()
        rules = load_rules(login.rules)
        self.login = login
        self.enter(CrossfireState(login.name, rules, memory))
        self._memory = memory
        self._flow = LoginFlow(login, rules.character)
        self._turns = Turns(self.state)
        self._hearing = Hearing(self.state)
        self._looks = Looks(self.state)
        self._pending = Pending()
        self._arrivals = Arrivals(self.state)
        self._dialled = 0.0
        self._playing = False
        self._ticks = 0  # that have come since the last step
        self._due = False  # a tick has come since the last turn was done, so the screen shows what came of it
        self._leads_on = False  # the last turn is one that may be gone on from
        self._has_looked = False  # since the last frame
        self._awaits_names = False
        self._asked_where = 0  # the tick

    def link(self) -> Link:
        return FrameLink(self.login.url)

    def connected(self, now: float) -> None:
        self._memory.enter(world_of(self.login.url))
        self.absence = 0
        self.state.escape.log_in()
        self.state.began, self._dialled = self.state.began or now, now
        self._leave_world()
        self.outbox = list(GREETING)

    def _leave_world(self) -> None:
        self._arrivals.lose()
        self._arrivals.depart(self.time(0), by_exit=False)
        self.state.body.forget_connection()
        self.state.goods.forget_connection()
        self._hearing.forget_callers()
        self.state.comrades.leave_world()
        self.present = self._playing = False
        self._pending = Pending()
        self._turns.arrive()

    def time(self, now: float) -> float:
        return self.state.clock

    def say(self, text: str) -> None:
        self.outbox.append(f"{ASIDE}say {text}")

    def reply(self, text: str, to: str, channel: str) -> None:
        if command := self._hearing.answer(text, to, channel):
            self.outbox.append(ASIDE + command)

    def due_commands(self, now: float) -> list[str]:
        lines = super().due_commands(now)
        for line in lines:
            if line.startswith(ASIDE):
                self._pending.add(line, now)
        return lines

    def farewell(self) -> list[str]:
        if self.present and not self._arrivals.lost:
            self._arrivals.note_area(self.time(0))
        return []

    def parsed(self, line: str) -> str:
        return type(frames.decode(line)).__name__

    def read(self, line: str, now: float) -> Sequence[Event]:
        frame = frames.decode(line)
        if self.state.is_ahead:  # no turn was taken after all
            self.state.foresee(None)
        return [*self._catch_up(frame), *self._take(frame, now)]

    def _catch_up(self, frame: frames.Frame) -> list[Event]:
        """The map and the figures follow an acknowledgement. Whatever else comes may be about the next turn."""
        turns = self._turns
        is_next = isinstance(frame, frames.Signal | frames.Done | frames.Text)
        if not (is_next and turns.turn.is_done and turns.queued) or self._arrivals.lost:
            return []
        self._look()
        return turns.conclude()

    def _take(self, frame: frames.Frame, now: float) -> Sequence[Event]:
        state = self.state
        if not isinstance(frame, frames.Text | frames.Done):
            self._has_looked = False
        match frame:
            case frames.Signal("tick") if self._playing:
                self._count_tick()
            case frames.Done(number):
                self._acknowledge(number, now)
            case frames.MapChanges():
                state.screen.update(frame)
                self._arrivals.note_map()
            case frames.Signal("newmap"):
                self._arrivals.lose()
                self._ask_where()
            case frames.Text():
                return self._hear(frame)
            case frames.Face():
                if state.pictures.announce(frame):
                    self.outbox.append(f"{RAW}askface {frame.number}")
            case frames.Items(items):
                for item in items:
                    state.names.note_item(item, state.pictures.name(item.face))
            case frames.Animation():
                state.pictures.animate(frame)
            case frames.Image():
                state.pictures.keep(frame)
            case frames.Query():
                self._answer_query(frame)
            case frames.Quests(quests):
                return self._note_quests(quests)
            case frames.Signal("goodbye"):
                raise ConnectionError("it said goodbye")
            case frames.Signal("addme_success"):
                self._playing = self._flow.has_played = True
                self._ask_where()
                self.outbox.append(ASK_GOD)
            case frames.Characters() if self._playing:  # a bed sends the hero back to the login
                self._leave_world()
                self._dialled = now
        for part in (state.body, state.goods):
            part.update(frame)
        if not self._playing:
            self.outbox += self._flow.answer(frame)
        return ()

    def _count_tick(self) -> None:
        self._ticks += 1
        self.state.count_tick()
        self.tick = self.state.tick
        self._pending.tick()
        self._pending.pace.tick(self.state.body["speed"] / FULL_SPEED)
        self._due, turn = not self._pending.has_turn, self._turns.turn
        if self._arrivals.is_leaving:  # a step that has not been taken yet is not what has moved the hero
            self._arrivals.depart(self.time(0), turn.ahead if turn.is_done else None)
        if not self._due and not self._arrivals.lost:
            self._look()
            self._turns.wait()
        if self._pending.waited > HOPELESS_TICKS:
            raise ConnectionError("it has stopped answering commands")
        if self._pending.waited and self._pending.waited % ANSWER_TICKS == 0:
            self.outbox.append(ASIDE + NOTHING)  # its acknowledgement tells a command that is lost from a late one

    def _acknowledge(self, number: int, now: float) -> None:
        if self._is_speaking:
            self._hearing.note_speaking()
        if number == ASIDE_NUMBER and (question := self._question):
            self._take_answer(question)
        if number == TURN_NUMBER and self._pending.has_turn:
            self._turns.turn.is_done = True
        for _ in range(self._pending.acknowledge(number, now)):
            self._turns.move_on()

    @property
    def _question(self) -> str:
        """The one that the server is answering, if it was put for the sake of names."""
        line = self._pending.oldest
        return line[1:] if line.startswith((f"{ASIDE}lookat", f"{ASIDE}who", f"{ASIDE}examine")) else ""

    def _take_answer(self, question: str) -> None:
        if self._arrivals.lost:
            self._looks.discard()
        else:
            self._look()
            self._looks.conclude(question)

    @property
    def _is_speaking(self) -> bool:
        return self._pending.oldest.removeprefix(ASIDE).startswith("say ")

    def _look(self) -> None:
        if not self._has_looked:
            self._arrivals.follow()
        self._has_looked = True

    def _answer_query(self, query: frames.Query) -> None:
        typed = self._turns.turn.typed
        self._turns.note_said(answers.as_text(query, typed))
        self.outbox.append(f"{RAW}reply {answers.reply_to(query, typed).encode().decode('latin-1')}")

    def _note_quests(self, quests: list[frames.Quest]) -> list[Event]:
        area = self.state.area.id if self.present else ""
        noted = [self.state.journal.note_quest(quest, area) for quest in quests]
        return [
            Event("milestone", f"quest_{slug(quest.title)}", important=True)
            if quest.done
            else Event("quest", f"Quest {quoted(quest.title)}: {quoted(quest.step)}", important=True)
            for quest in noted
            if quest and self.present
        ]

    def _ask_where(self) -> None:
        self._asked_where = self.tick
        if self._playing and not self._pending.has_aside("mapinfo"):
            self.outbox.append(f"{ASIDE}mapinfo")

    def _hear(self, text: frames.Text) -> list[Event]:
        turn = self._turns.turn
        self.state.body.hear(text)
        if text.kind == SKILL and self._pending.oldest == ASK_GOD:
            return []
        if not self._pending.oldest.startswith(ASIDE):
            self._turns.note_said(text)
        if text.kind in HEARSAY:
            if self._is_speaking:
                self._hearing.note_speaking()
            return self._hearing.hear(text, is_reading=bool(turn.command), title=turn.item.name if turn.item else "")
        if (text.kind, text.subkind) == DEATH and "YOU HAVE DIED" in text.words and self.present:
            return self._die()
        if text.kind == COMMAND and not text.subkind and self._arrivals.lost:
            self._arrivals.hear(text.words)
            self._due = False  # the map may be yet to come
        if text.kind != COMMAND or not self._pending.oldest.startswith(ASIDE):
            return self._turns.hear(text)
        if self._question:
            self._looks.hear(text)
        return []

    def _die(self) -> list[Event]:
        state = self.state
        for being in state.foes[:1]:
            state.bestiary.add(being.kind, harm=state.you.max_health)
        if (area := state.area).depth:  # there is no shunning the ground that all ways lead over
            state.atlas.change(area.id, unsafe_below=state.body["level"] + LEVELS_TO_RECOVER, deaths=area.deaths + 1)
        self._arrivals.lose()
        self._arrivals.depart(self.time(0), by_exit=False)
        return [Event("death", f"Died in {state.area.title}", important=True)]

    def poll(self, now: float) -> Sequence[Event]:
        if not self._playing:
            self._check_login(now)
        elif self.state.escape.logging_out:
            self.absence = AWAY_SECONDS
            raise ConnectionError("the hero has logged out for an hour, so that it is sent back to its bed")
        ticks, self._ticks = self._ticks, 0
        if not (ticks and self._playing):
            return ()
        if self.present:
            self.ticks_missed += ticks - 1
        events = self._locate()
        if self.ready(now):
            events += self._turns.conclude()
            self.state.fight.note_in_flight(())
        elif self._may_go_on:
            self.state.fight.note_in_flight([it.ahead for it in self._turns.in_flight if it.ahead and it.creature])
            self.state.foresee(foresight.foresee(self.state, self._turns.in_flight, self._turns.bumps))
        if self.ready(now) or self._pending.pace.window == 1:  # an area is not to blame for the server's distance
            self.state.visit.pass_time(ticks)
        return events

    @property
    def _may_go_on(self) -> bool:
        pace, unanswered = self._pending.pace, [turn for turn in self._turns.in_flight if not turn.is_done]
        has_room = pace.window > 1 and len(unanswered) < pace.window and pace.has_time
        return self._leads_on and has_room and bool(self._turns.in_flight) and not self._arrivals.lost

    def _check_login(self, now: float) -> None:
        if now - self._dialled > LOGIN_SECONDS:
            if self._flow.has_played:
                raise ConnectionError("the login has stalled")
            raise Problem(
                f"{self.login.url} has not let the hero in. Check that it is a Crossfire server, 1.70 or later."
            )

    def _locate(self) -> list[Event]:
        arrivals = self._arrivals
        is_nameless = self.tick - self._asked_where > ANSWER_TICKS and not self._pending.has_aside("mapinfo")
        if not arrivals.lost:
            self._look()
            if not self._pending.has_aside("lookat"):
                self.present, self._awaits_names = True, False
        elif self._due and not arrivals.is_leaving and (arrivals.named or is_nameless):
            self._looks.arrive()
            events = [*self._turns.arrive(), arrivals.settle(self.time(0))]
            if not self.present:  # a model is asked as soon as it is, and must be told true names
                self.present = not self._ask_names(self.state.at, FIRST_QUESTIONS)
            elif self.planned:  # the next step may name something here
                self._awaits_names = self._ask_names(self.state.at, FIRST_QUESTIONS)
            return events
        return []

    def ready(self, now: float) -> bool:
        return (self._due or self.state.is_ahead) and not (self._arrivals.lost or self._awaits_names)

    def acted(self, command: str | None, now: float) -> None:
        self._due = self._leads_on = False
        if command is None:
            self.state.path = []
            self._ask_names(self.state.at)
        else:
            self._send(command, now)
        if self.state.is_ahead:
            self.state.foresee(None)

    def _send(self, command: str, now: float) -> None:
        self._pending.add(command, now)
        earlier = self._turns.in_flight
        turn = self._turns.begin(command)
        self._leads_on = foresight.leads_on(self.state, turn, earlier)
        if turn.ahead:
            self._pending.pace.note_step()
        if turn.is_leaving and self._pending.pace.window > 1:  # so that the new map's name comes with it
            self.outbox.append(f"{ASIDE}mapinfo")
        if ending := answers.ending_of(command):
            self.outbox.append(ASIDE + ending)
        if turn.ahead or command == "rest":  # after any other the server may ask a question, and drop what follows
            self._ask_names(turn.ahead if turn.ahead and not turn.creature else self.state.at)

    def _ask_names(self, origin: Cell, most: int = QUESTIONS_A_TURN) -> bool:
        """Tells whether there was anything to ask."""
        questions = list(islice(self._looks.questions(origin), most)) if len(self._pending) < MOST_PENDING else []
        self.outbox += (ASIDE + question for question in questions)
        return bool(questions)
