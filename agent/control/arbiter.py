"""Who acts this turn: a reflex, else an order, else the model's plan, else the autopilot."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random

from agent.control.aims import Course
from agent.control.menu import MenuBuilder
from agent.control.order_manager import OrderManager
from agent.control.task import Task
from agent.core.option import WAIT, Option
from agent.core.skill import End, Event, Outcome
from agent.core.standing_rules import bound
from agent.core.state import Thinking
from agent.core.text import spoken

TRIES_A_TURN = 6  # skills that end without a command cost no turn, up to this many


@dataclass(frozen=True)
class Behaviour:
    fallback: str = "autopilot"  # who acts when no model does; or random, or none
    direct: bool = False
    reflexes: bool = True
    owners: tuple[str, ...] = ()  # whose speech is an order
    explain: bool = False  # say aloud why, after each move that the model names


class Arbiter:
    def __init__(
        self,
        menus: MenuBuilder,
        orders: OrderManager,
        behaviour: Behaviour,
        rng: Random,
        tell: Callable[[Event], None],
        say: Callable[[str], None],
    ) -> None:
        self.menus = menus
        self.game = menus.game
        self.orders = orders
        self.course = Course(self.game)
        self.behaviour = behaviour
        self.mode = "playing"  # or paused, or manual
        self.reflex: Task | None = None
        self.errand: Task | None = None
        self.deed: Task | None = None
        self.named = False  # the model named the deed, which is more than setting its aim
        self._rng = rng
        self._tell = tell
        self._say = say
        self._now = 0.0

    @property
    def task(self) -> Task | None:
        if self.mode == "paused":
            return self.reflex
        return self.reflex or self.errand or (self.deed if self.mode == "playing" else None)

    def hear(self, events: Sequence[Event]) -> None:
        if self.task:
            self.task.hear(events)

    def act(self, thinking: Thinking, now: float) -> tuple[str | None, str]:
        """This turn's command, if any, and whose it is."""
        self._now = now
        for _ in range(TRIES_A_TURN):
            self._choose(thinking)
            task = self.task
            if task is None:
                break
            result = task.advance()
            if not isinstance(result, Outcome):
                return result, "idle" if task.option is WAIT else task.owner
            self._finish(task, result)
        return None, "idle"

    def _choose(self, thinking: Thinking) -> None:
        self._react()
        if self.reflex or self.mode == "paused":
            return
        self._obey()
        if self.errand or self.mode == "manual" or self.orders.errands.waiting or not self.game.my_turn:
            self.drop_deed()
            return
        if self.deed and self._forbidden(self.deed):
            self.drop_deed()
        if not self.deed:
            self._decide(thinking)

    def _react(self) -> None:
        if not self.behaviour.reflexes or self.behaviour.direct:
            return
        if self.reflex and self._forbidden(self.reflex):
            self._drop(self.reflex)
        for option in map(self.menus.vet, self.game.reflexes()):
            if not option.withheld:
                if not self.reflex or option.score > self.reflex.option.score:
                    self._drop(self.reflex)
                    self.reflex = self._start(option.but(restful=True), "reflex")
                return

    def _obey(self) -> None:
        errands = self.orders.errands
        if self.errand and (reason := self._forbidden(self.errand)):
            self._finish(self.errand, Outcome(End.REFUSED, reason))
        while not self.errand and (errand := errands.current):
            option = self.orders.option(errand.steps[errand.step])
            if option.withheld:
                errands.finish(errand, "failed", f"cannot {option.label}: {option.withheld}")
            else:
                errands.begin(errand, option.intent, option.label)
                self.errand = self._start(option, "order")

    def _decide(self, thinking: Thinking) -> None:
        course = self.course
        if course.owner and self.game.achieved():
            self._tell(Event("reached", f"Aim reached: {spoken(self.game.aim)}"))
            course.owner = ""
        self.named = False
        if option := self.next_named():
            course.queue.popleft()
            self.deed, self.named = self._start(option, "model"), True
        elif course.owner == "model" and not thinking.eager and (option := self.menus.best_step()):
            self.deed = self._start(option, "model")
        elif thinking.available or (thinking.eager and self.behaviour.direct and thinking.status != "off"):
            if not (thinking.eager and course.owner == "model") and course.steer(self._now):
                self.menus.stale(self._now)  # the hero waits, with the menu ranked by an aim that is only suggested
        elif self.behaviour.fallback != "none":
            self.deed = self._start(self._autopilot(), "autopilot")

    def next_named(self) -> Option | None:
        """The first in the queue that can be done. Those before it are dropped."""
        while self.course.queue:
            option_id, args = self.course.queue[0]
            option = self.menus.find(option_id)
            if option and (args := option.taking(args)):
                option = self.menus.vet(self.game.option(option.intent.having(args)))
            if option and not option.withheld:
                return option
            self.course.queue.popleft()
            reason = option.withheld if option else "it is done already, or no longer possible"
            self._tell(Event("skipped", f"Skipped {spoken(option_id)}: {reason}"))
        return None

    def _autopilot(self) -> Option:
        if self.course.steer(self._now):
            self.menus.stale(self._now)
        if label := self.course.explain(self._now):
            self._tell(Event("aim", f"New aim: {label}", self.behaviour.fallback))
        if self.behaviour.fallback == "random":
            return self._rng.choice(self.menus.menu().offered)
        option = (not self.behaviour.direct and self.menus.best_step()) or self.menus.menu().offered[0]
        thoughts = f"{option.label}: {option.why}" if option.why else option.label
        self.course.plan = replace(self.course.plan, thoughts=thoughts)
        return option

    def _forbidden(self, task: Task) -> str:
        """A standing rule also stops what was begun before it."""
        return bound(task.option, self.game.standing_rules).withheld

    def _start(self, option: Option, owner: str) -> Task:
        return Task(option, owner, self.game.holdings())

    def _finish(self, task: Task, outcome: Outcome) -> None:
        self.menus.memory.actions.record(task.option, outcome, task.close(self.game.holdings()), self._now)
        self.menus.stale(self._now)
        if task is self.reflex:
            self.reflex = None
        elif task is self.errand:
            self.errand = None
            if outcome.end is not End.REPLACED:
                self.orders.errands.stepped(self.orders.errands.waiting[0], outcome)
        else:
            self.deed = None
            if outcome.end not in (End.DONE, End.REPLACED):
                self._tell(Event("failed", f"Could not {task.option.label}: {outcome}", important=self.named))
            elif outcome and self.game.partnered:
                self._say((self.named and self.course.plan.say) or outcome.detail)
            elif outcome and self.named and self.behaviour.explain:
                self._say(self.course.plan.thoughts)

    def _drop(self, task: Task | None) -> None:
        if task:
            self._finish(task, Outcome(End.REPLACED))

    def drop_deed(self) -> None:
        self._drop(self.deed)

    def drop_all(self) -> None:
        """Let go of whatever is under way. Orders and the plan stay, and are taken up afresh."""
        if self.deed and self.named:
            self.course.queue.appendleft((self.deed.option.id, self.deed.option.intent.args))
        for task in (self.reflex, self.errand, self.deed):
            self._drop(task)
