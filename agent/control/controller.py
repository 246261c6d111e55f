"""The reader's core: lines and messages in, commands out. It is the only writer of the state."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from agent.control.arbiter import Arbiter, Behaviour
from agent.control.menu import MenuBuilder
from agent.control.order_manager import OrderManager
from agent.control.tally import Tally
from agent.control.voice import Voice
from agent.core.board import Board
from agent.core.errors import Garbled
from agent.core.game import Game
from agent.core.messages import Control, Goal, Mapped, Message, Order, Plan, Receipt, Say
from agent.core.skill import Event
from agent.core.state import Cues, State
from agent.core.text import one_line
from agent.memory import Memory


class Controller:
    def __init__(self, game: Game, memory: Memory, board: Board, behaviour: Behaviour, rng: Random) -> None:
        self.game = game
        self.memory = memory
        self.board = board
        self.name = board.state.name
        self.tally = Tally()
        self.menus = MenuBuilder(game, memory, behaviour.direct)
        self.orders = OrderManager(self.menus, self.tell, self._control)
        self.voice = Voice(game, self.name, behaviour.owners)
        self.arbiter = Arbiter(self.menus, self.orders, behaviour, rng, self.tell, self.voice.say)
        self.linked = False
        self._epoch = 0
        self._my_turn = False
        self._answers = 0
        self._now = 0.0
        self._world = ""
        self._goal: Goal | None = None  # yet to be read
        self._news = (0, "", 0.0)

    @property
    def time(self) -> float:
        return self.game.time(self._now)

    def connected(self, now: float) -> None:
        self._now, self.linked = now, True
        self._epoch += 1
        self.game.connected(now)

    def disconnected(self, reason: str) -> None:
        self.linked = False
        self.arbiter.drop_all()
        self.tell(Event("link", f"Lost the server: {reason}"))

    def step(self, lines: Sequence[str], now: float) -> list[str]:
        """Take in every line, then act once, on the newest picture."""
        self._now = now
        events = self._read(lines)
        if events or lines:
            self.menus.stale(self.time)
        if self.game.present and self.memory.world != self._world:
            self._arrive()
        self.arbiter.hear(events)
        for event in events:
            self.tell(event)
        if self._goal is not None and self.game.present:
            self._read_goal(self._goal)
        commands = self._turn() if self.game.present and self.game.ready(now) and not self._holding() else []
        if self._my_turn and not self.game.my_turn:
            self._end_turn()
        self._my_turn = self.game.my_turn
        if self.game.present:
            self.voice.speak(now)
        return commands + self.game.asides(now)

    def _read(self, lines: Sequence[str]) -> list[Event]:
        events: list[Event] = []
        for line in lines:
            try:
                events += self.game.read(line, self._now)
            except Garbled:
                self.tally.skipped_lines += 1
        return [*events, *self.game.poll(self._now)]

    def _read_goal(self, goal: Goal) -> None:
        self._goal = None
        unread = self.orders.read_goal(goal.text, obey=not self._can_ask)
        if unread and goal.edited and self.arbiter.behaviour.fallback == "autopilot":
            self.tell(Event("notice", f'It takes a model to follow this in goal.txt: "{one_line(" ".join(unread))}"'))

    def _arrive(self) -> None:
        """In a new world the map is gone, but the orders and the aim go with the hero."""
        if not self._world:
            self.orders.recall()
        self._world = self.memory.world
        self.orders.errands.changed = True
        self.arbiter.drop_all()

    def _end_turn(self) -> None:
        """What was decided for this turn, or is still being decided, must not be done in the next."""
        self._epoch += 1
        self.arbiter.drop_deed()
        self.arbiter.course.queue.clear()

    def _holding(self) -> bool:
        """A server that waits for the hero is kept waiting for the model."""
        return self.game.waits and self.board.thinking.deciding and not self.arbiter.course.queue

    def _turn(self) -> list[str]:
        self.menus.stale(self.time)
        command, owner = self.arbiter.act(self.board.thinking, self.time) if self.game.alive else (None, "idle")
        if self.game.waits and self.board.thinking.available and not self.arbiter.task and self.cues().free:
            return []
        self.tally.turn(owner, command is not None)
        self.game.acted(command, self._now)
        return [] if command is None else [command]

    def tell(self, event: Event) -> None:
        """Remember an event, show it, and let it have its effect."""
        self.tally.count(event, self.game.tick)
        self.memory.events.add(event, self.time)
        entry = {"kind": event.kind, "text": event.text, "who": event.who, "data": event.data}
        self.board.feed.add({**entry, "tick": self.game.tick, "at": self._now})
        if event.important:
            self._news = self._news[0] + 1, f"{event.who} spoke" if event.kind == "speech" else event.text, self.time
        if event.kind == "death":
            self.arbiter.drop_all()
        elif event.kind == "speech":
            self.voice.hear(event, lambda order, addressed: self.orders.take(order, addressed and self._can_ask))
        elif event.kind == "order" and event.who and event.data["status"] == "failed":
            self.voice.say(event.text)

    @property
    def _can_ask(self) -> bool:
        return self.board.thinking.status != "off"

    def answer_inbox(self, now: float) -> bool:
        """Deal with what the other threads have posted. Tells whether there was anything."""
        self._now = now
        waiting = len(self.board.inbox)
        for _ in range(min(waiting, 4)):  # a few at a time, so that no tick is missed for them
            message, receipt = self.board.inbox.popleft()
            self.menus.stale(self.time)
            receipt.set_result(self._receive(message) or Receipt())
            self.menus.stale(self.time)
        return waiting > 0

    def _receive(self, message: Message) -> Receipt | None:
        match message:
            case Order():
                return self.orders.take(message, self._can_ask)
            case Plan():
                self._follow(message)
            case Mapped():
                if chat := self.orders.mapped(message):
                    self.voice.remark(chat.speaker, chat.text)
            case Control():
                self._control(message.action)
            case Say():
                self.voice.say(message.text)
            case Goal():
                self._goal = message
        return None

    def _follow(self, plan: Plan) -> None:
        self._answers += 1
        if plan.epoch != self._epoch or not (self.linked and self.game.present):
            self.tell(Event("skipped", "Dropped an answer that came too late", important=True))
            return
        arbiter = self.arbiter
        arbiter.course.follow(plan, self.time)
        if arbiter.deed and arbiter.deed.option.id == plan.action and not plan.args:
            arbiter.course.queue.popleft()
            arbiter.deed.owner, arbiter.named = "model", True
        else:
            arbiter.drop_deed()
            self.menus.stale(self.time)
            arbiter.next_named()  # between ticks, since it takes the whole menu to prove a choice stale
        if not self.game.partnered:  # a partner hears it after the move
            self.voice.say(plan.say)

    def _control(self, action: str) -> None:
        if action == "stop":
            self.arbiter.drop_all()
            self.arbiter.course.queue.clear()
            self.orders.stop()
        else:
            self.arbiter.mode = {"pause": "paused", "manual": "manual", "resume": "playing"}[action]

    def save(self) -> None:
        if self._world:
            self.orders.store()
        self.memory.save()

    @property
    def status(self) -> str:
        if not (self.linked and self.game.present):
            return "reconnecting" if self._world else "connecting"
        return self.arbiter.mode if self.game.alive else "dead"

    def cues(self) -> Cues:
        arbiter = self.arbiter
        return Cues(
            time=self.time,
            free=self.status == "playing" and self.game.my_turn and not self.orders.errands.waiting,
            waits=self.game.waits,
            idle=not (arbiter.deed or arbiter.reflex or arbiter.course.queue),
            planned=bool(arbiter.course.queue or (arbiter.deed and arbiter.named)),
            aimless=arbiter.course.owner != "model",
            news=self._news,
            answers=self._answers,
            remarks=tuple(self.voice.remarks),
            unparsed=self.orders.unparsed,
        )

    def snapshot(self, now: float) -> State:
        last, game, course, task = self.board.state, self.game, self.arbiter.course, self.arbiter.task
        status = self.status
        state = replace(last, game=game.name, status=status, epoch=self._epoch, cues=self.cues())
        if status != last.status or not last.since:
            state = replace(state, since=now)
        if status in ("connecting", "reconnecting"):
            return state
        errands = self.orders.errands
        return replace(
            state,
            tick=game.tick,
            observation=game.observe(),
            view=game.view(),
            menu=self.menus.menu(),
            aims=tuple(course.aims(self.time)),
            aim=game.aim,
            goal=course.plan.goal,
            plans=course.plan.plans,
            thoughts=course.plan.thoughts,
            in_charge=task.owner if task else "idle",
            doing=task.option.label if task else "",
            queue=tuple(option_id for option_id, _ in course.queue),
            orders=tuple(errand.card() for errand in (*errands.finished, *errands.waiting)),
            rules=tuple(rule.text for rule in game.standing_rules),
            memories=self.memory.digest(self.time),
            tally={**self.tally.counts(), "ticks_missed": game.ticks_missed},
        )
