"""Who acts this turn: the first in PRIORITIES who may, and who has a plan."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random

from agent.control.aims import Course
from agent.control.authority import Authority
from agent.control.escort import Escort
from agent.control.executor import Executor
from agent.control.menu import MenuBuilder
from agent.control.progress import keep_count, measure
from agent.control.queue import PlanQueue
from agent.control.scripts import Scripts
from agent.core.option import WAIT, Option, best_first
from agent.core.plan import Plan
from agent.core.skill import Event, Outcome
from agent.core.state import Thinking
from agent.core.text import spoken
from agent.language.intent import Intent
from agent.language.plan import Choice, Reaction
from agent.language.step import Step
from agent.rpg.duties import REJOINING, TENDING

# Who may act, the most pressing first, and in which modes.
PRIORITIES = {
    "reflex": ("playing", "standing by", "staying", "manual", "paused"),
    "order": ("playing", "standing by", "staying", "manual"),
    "company": ("playing", "standing by"),  # a companion's duties
    "party": ("playing", "standing by"),  # its part in the party's plan
    "model": ("playing",),  # the steps that it has named
    "aim": ("playing",),  # the next step toward the model's aim, or else toward the autopilot's
}
ENTITLED = {mode: [name for name in PRIORITIES if mode in PRIORITIES[name]] for mode in PRIORITIES["reflex"]}
PLANNED = ("order", "party", "model")  # whose steps are spelled out, and are taken up again after a break
GOING_BACK = "go back"
TRIES_A_TURN = 12  # tasks that end without a command cost no turn, up to this many


@dataclass(frozen=True)
class Behaviour:
    fallback: str = "autopilot"  # who acts when no model does; or random, or none
    direct: bool = False
    reflexes: bool = True
    owners: tuple[str, ...] = ()  # whose speech is an order
    explain: bool = False  # say aloud why, after each move that the model names
    recall_speed: bool = False  # of a game that we host
    generous: bool = False  # it may give away anything that it is asked for
    has_goal: bool = True  # else goal.txt is another's affair: a party's, or its members'


class Arbiter:
    def __init__(
        self,
        menus: MenuBuilder,
        behaviour: Behaviour,
        rng: Random,
        tell: Callable[[Event], None],
        on_step: Callable[[Plan, Step, Option | None], None],
        on_plan: Callable[[Plan], None],
    ) -> None:
        self.menus = menus
        self.game = menus.game
        self.course = Course(self.game)
        self.behaviour = behaviour
        self.scripts = Scripts(self.game)
        self.authority = Authority(self.game, behaviour.generous)
        self.escort = Escort(menus, behaviour.owners, tell)
        self.executors = {
            name: Executor(menus, self.scripts, self.authority, PlanQueue(on_plan), on_step) for name in PRIORITIES
        }
        self.queues = {name: executor.queue for name, executor in self.executors.items()}
        self.mode = "playing"  # or paused, or manual
        self.staying = False
        self.party_mode = "playing"  # as its party would have it; or standing by, or staying
        self.is_listening = False  # to a player, for whom its own business waits
        self.awaiting = ""  # urgent news, which the model is to answer before the aim's steps go on
        self._post: Intent | None = None
        self._rng = rng
        self._tell = tell

    def _entitled(self) -> list[str]:
        mode = "staying" if self.staying and self.mode == "playing" else self.mode
        if mode == "playing":
            mode = self.party_mode
        if mode == "playing" and not self.game.my_turn:
            mode = "manual"
        return ENTITLED[mode]

    @property
    def acting(self) -> Executor | None:
        for name in self._entitled():
            if self.queues[name].waiting:
                return self.executors[name]
        return None

    @property
    def leaning(self) -> frozenset[str]:
        """The goal's keywords. They rank the menu for a model, until it has an aim of its own to do that."""
        has_aim = self.course.owner == "model" and not self.course.rest
        is_asked = self.game.decided_by == "model" and not self.behaviour.direct
        return self.authority.mandate.keywords if is_asked and not has_aim else frozenset()

    def why_off(self, reaction: Reaction) -> str:
        """Why a `when` would not fire now, even if its condition held."""
        if reaction.stopped and self.staying:
            return 'switched off by "stop", until another order or "resume"'
        if reaction.author not in self._entitled():
            return "switched off while the hero is held back"
        is_running = any(plan.reaction and plan.text == reaction.text for plan in self._plans())
        if not (reaction.armed or is_running):
            return "it has fired, and is off until its condition has been false"
        return ""

    def hear(self, events: Sequence[Event]) -> None:
        if executor := self.acting:
            executor.hear(events)

    def act(self, thinking: Thinking) -> tuple[str | None, str]:
        """This turn's command, if any, and whose it is."""
        self.game.decided_by = self._decider(thinking)
        self.game.planned = [step.intent for step in self._planned()]
        self.muster()
        self.escort.watch()
        if thinking.status == "thinking" and thinking.available and self.course.owner != "model":
            self.drop("aim")  # the autopilot must not walk off while the model thinks about this spot
        for reaction in self.scripts.reactions:
            reaction.stopped &= self.staying
        for author in ("order", "model") if self.scripts.reactions else ():
            queue = self.queues[author]
            if author in self._entitled() and (plan := self.scripts.due(author, queue.waiting)):
                queue.add(plan)
        for _ in range(TRIES_A_TURN):
            self._react()
            self._keep_company()
            if not self.acting and "aim" in self._entitled() and not self.escort.leader:
                self._pursue(thinking)
            executor = self.acting
            if executor is not self.executors["reflex"] and self.mode != "paused":
                self.interrupt("an order came first", but=executor)
            elif waiting := [plan for name in PLANNED if (plan := self.queues[name].current)]:
                measure(self.game, waiting[0].step)  # what a reflex does counts for the step that it holds up
            if not executor or not (plan := executor.queue.current) or self._is_held(plan, thinking):
                break
            if plan.author != "reflex":
                self._keep_counts(but=plan)
            result = executor.advance(plan)
            if not isinstance(result, Outcome):
                return result, "idle" if executor.task and executor.task.option is WAIT else plan.author
            self.muster()
        return None, "idle"

    def muster(self) -> None:
        self.escort.muster(self.queues["order"].current, "company" in self._entitled())

    def _keep_company(self) -> None:
        """Steps that are spelled out come before keeping up with the leader. A choice off the menu does not."""
        entitled, duties = self._entitled(), self.executors["company"]
        if "company" not in entitled or any(self.queues[name].waiting for name in ("reflex", "order")):
            return
        later = entitled[entitled.index("company") + 1 :]
        plans = [plan for name in later if name != "aim" for plan in self.queues[name].waiting]
        is_chosen = all(isinstance(step.node, Choice) for plan in plans for step in plan.ahead)
        is_chosen = is_chosen and not self.queues["party"].waiting  # the party waits for a member's chores
        floor = (TENDING if is_chosen else REJOINING) if plans else 0
        if duties.task and duties.task.option.score <= floor:
            self.drop("company")
        if option := self.escort.duty(above=duties.task.option.score if duties.task else floor):
            self.drop("company", *(["model"] if is_chosen and option.score <= REJOINING else []))
            duties.start(option, "company")

    def _keep_counts(self, but: Plan) -> None:
        for plan in self._plans():
            if plan is not but and plan.steps:
                keep_count(self.game, plan.step)

    def interrupt(self, cause: str, but: Executor | None = None) -> None:
        """Orders and the model's plan are taken up again later. The others are chosen afresh."""
        for name, executor in self.executors.items():
            if executor is not but and (executor.task or executor.queue.waiting):
                self.drop(name) if name in ("reflex", "company", "aim") else executor.interrupt(cause)

    def drop(self, *names: str) -> None:
        for name in names:
            self.executors[name].interrupt()
            self.queues[name].stop()

    def _decider(self, thinking: Thinking) -> str:
        if self.mode == "manual":
            return "none"
        in_charge = thinking.status != "off" and (thinking.available or self.course.owner == "model")
        return "model" if in_charge or self.mode == "paused" else self.behaviour.fallback

    def _plans(self) -> list[Plan]:
        return [plan for name in PLANNED for plan in self.queues[name].waiting]

    def _planned(self) -> list[Step]:
        plans = [plan for plan in self._plans() if not plan.is_favour]
        return [step for plan in plans for step in plan.ahead if step.is_deed and step.status != "done"]

    def fulfil(self, intent: Intent) -> None:
        """A deed has done what a planned step was for, so that step must not do it again."""
        if step := next((step for step in self._planned() if step.intent == intent), None):
            step.status = "done"

    def _is_held(self, plan: Plan, thinking: Thinking) -> bool:
        """While the model weighs urgent news, no step is begun that its answer may replace."""
        if self.is_listening and plan.author in ("model", "autopilot") and not plan.first:
            return True
        is_own = plan is self.queues["model"].current and not plan.first
        return is_own and plan.step.began is None and bool(self.awaiting) and thinking.status == "thinking"

    def _react(self) -> None:
        if not self.behaviour.reflexes or self.behaviour.direct:
            return
        reflex = self.executors["reflex"]
        reflexes = self.game.reflexes()
        if "company" in self._entitled() and (aid := self.escort.emergency()):
            reflexes = best_first([aid, *reflexes])
        options = map(self.menus.advisable, reflexes)
        option = next((option for option in options if not option.withheld), None)
        returning = (
            reflex.queue.current and reflex.queue.current.text == GOING_BACK and reflex.queue.current.step.intent
        )
        if option and (returning or not reflex.task or option.score > reflex.task.option.score):
            if self._stays and (returning or not self.acting):
                self._post = returning or self._post or self.game.way_back()
            self.drop("reflex")
            reflex.start(option.but(restful=True), "reflex")
        elif self._post and not reflex.queue.waiting:
            if self._stays and not self.acting:  # a hero that was to stay goes back to where a reflex found it
                reflex.queue.add(Plan("reflex", GOING_BACK, [Step(self._post)]))
            self._post = None

    @property
    def _stays(self) -> bool:
        return self.mode == "playing" and bool(self.staying or (self.course.rest and not self.escort.leader))

    def _pursue(self, thinking: Thinking) -> None:
        """The autopilot acts only when no answer can be expected from a model."""
        course, now = self.course, self.menus.now
        expected = thinking.available or (thinking.deciding and self.behaviour.fallback == "none")
        if course.rest or (self.awaiting and expected):
            return
        if course.owner and self.game.achieved():
            self._tell(Event("reached", f"Aim reached: {spoken(self.game.aim)}"))
            course.owner = ""
        keyed_by_a_model = thinking.eager and self.behaviour.direct and thinking.status != "off"
        if course.owner == "model" and not thinking.eager and (option := self.menus.best_step()):
            self.executors["aim"].start(option, "model")
        elif thinking.available or keyed_by_a_model:
            if not (thinking.eager and course.owner == "model"):
                course.steer(now, self.leaning)  # the hero waits, with the menu ranked by an aim that is only suggested
        elif self.behaviour.fallback != "none":
            self.executors["aim"].start(self._autopilot(), "autopilot")

    def _autopilot(self) -> Option:
        self.course.steer(self.menus.now)
        if label := self.course.explain(self.menus.now):
            self._tell(Event("aim", f"New aim: {label}", self.behaviour.fallback))
        if self.behaviour.fallback == "random":
            return self._rng.choice(self.menus.menu().offered)
        option = (not self.behaviour.direct and self.menus.best_step()) or self.menus.menu().offered[0]
        thoughts = f"{option.label}: {option.why}" if option.why else option.label
        self.course.words = replace(self.course.words, thoughts=thoughts)
        return option
