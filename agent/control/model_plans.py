"""The model's answers as plans, and what it is told of how they went."""

import re
from collections import deque
from collections.abc import Callable
from itertools import takewhile

from agent.control.bearings import depends_on_place
from agent.control.coming_back import addressed
from agent.control.goal_record import GoalRecord
from agent.control.mandate import Mandate
from agent.control.notes import NOTE_LENGTH, Notebook, topic_of
from agent.control.order_manager import OrderManager
from agent.control.phrasing import apology
from agent.control.reporter import Reporter
from agent.core.messages import ENDINGS, OFFER_ANSWERS, OWN_PLAN, Answer, Favour
from agent.core.plan import Plan
from agent.core.skill import Event
from agent.core.text import one_line, spoken
from agent.language.plan import Choice, Stay, Unread
from agent.language.step import Step, flattened

MAX_OUTCOMES = 14
# Failures in a row, with nothing done between them, that wake the model at once: the same one, and different ones.
MOST_REPEATED_FAILURES, MOST_FAILURES = 2, 5
AGAIN = re.compile(r" \((\d+) times\)$")
IDLING = (Stay(), Choice("wait"), Choice("rest"))  # after which a model that stays has nothing new to see
PLAN_ENDED = "Your plan has ended"
VERDICTS = {"done": "The goal is met, says the model.", "impossible": "The goal cannot be met, says the model."}


class ModelPlans:
    def __init__(
        self,
        orders: OrderManager,
        reporter: Reporter,
        tell: Callable[[Event], None],
        say: Callable[[str, str, str], object],
    ) -> None:
        self.orders = orders
        self.arbiter = orders.arbiter
        self.course = self.arbiter.course
        self.queue = self.arbiter.queues["model"]
        self.goal = ""  # the text of goal.txt that the plans were made for
        self.notes = Notebook()
        self.setback = ""  # the last failure, until it has been answered
        self.outcomes: deque[tuple[int, str]] = deque(maxlen=MAX_OUTCOMES)  # numbered; those not yet answered
        self._listed = 0
        self.idle_answers = 0  # answers in a row that chose nothing off the menu, and whose steps took no turn
        self._fruitless = 0  # plans in a row that failed before they had done anything
        self._failures: list[str] = []  # their outcomes
        self._last_done: list[str] = []  # the steps of the last plan that came to its end
        self._foreword = ""  # a report on steps yet to be done, which is filed only if they are
        self._is_cut_short = False  # a plan has not come to its end, so the goal has not either
        self.record = GoalRecord()
        self.misspelt = 0  # plans in a row that failed on words that could not be read
        self.routine = ""  # the one that meets the goal, until it fails
        self.offer = ""  # lines for routines.txt, that would meet the goal again
        self._reporter = reporter
        self._tell = tell
        self._say = say

    @property
    def stance(self) -> str:
        """How soon the model need be asked again. See mind/triggers.py."""
        if any(not isinstance(step.node, Choice) for plan in self.queue.waiting for step in plan.steps):
            return "scripted"
        if self.queue.waiting:
            return "chosen"
        if self.arbiter.escort.leader:
            return "company"
        if self.outcomes and (self._fruitless or not self._is_ending):
            return "aiming"
        return self.course.rest or "aiming"

    @property
    def _is_ending(self) -> bool:
        return self.course.rest in ENDINGS

    def follow(self, answer: Answer) -> None:
        self.outcomes = deque((outcome for outcome in self.outcomes if outcome[0] > answer.outcomes), MAX_OUTCOMES)
        if self.setback not in (AGAIN.sub("", text) for _, text in self.outcomes):
            self.setback = ""
        self._remember(answer.notes)
        rest_before = self.course.rest
        self.arbiter.drop("aim")
        self.course.follow(answer, self.arbiter.menus.now)
        chosen = [] if answer.action == OWN_PLAN else [Step(Choice(answer.action, answer.args))]
        self.idle_answers = 0 if chosen else self.idle_answers + 1
        script = self.arbiter.scripts.read(answer.then, answer.menu, may_rule=True)
        if answer.surplus:
            self._inform(f"Steps past the twelfth were left out: {'; '.join(answer.surplus)}", important=True)
        for problem in self.orders.standing.adopt(script):
            self._inform(problem, important=True)
        in_passing = not script.steps and answer.action.partition("_")[0] in OFFER_ANSWERS
        if steps := self._still_sensible(answer, chosen, script.steps):
            if not in_passing:
                self.arbiter.executors["model"].interrupt()
                self.queue.stop(lambda plan: plan.id <= answer.last_plan)  # not what it has promised since it was asked
            self.queue.add(Plan("model", answer.goal, steps, first=in_passing))
        if script.steps and not steps:
            self._is_cut_short = True  # what it said of the goal counted on those steps
        elif self._is_ending and self.queue.waiting:
            self._foreword = answer.report or ("" if steps else self._foreword)
        else:
            self._foreword = ""
            if answer.report:
                self._reporter.file_models(answer.report)
            if self.course.rest != rest_before or self._is_cut_short or answer.report:
                self._announce()

    def _still_sensible(self, answer: Answer, chosen: list[Step], then: list[Step]) -> list[Step]:
        """A step such as "north" was meant from where the hero stood when the model was asked."""
        game = self.arbiter.game
        if not answer.way_back or answer.way_back == game.way_back():
            return [*chosen, *then]
        choice = [answer.chosen] if chosen and answer.chosen else []
        if then and depends_on_place(game, [*choice, *(step.given for step in flattened(then))]):
            texts = "; ".join(step.retold for step in [*chosen, *then])
            self._inform(f"You had moved on when your answer came, so these were not begun: {texts}", important=True)
            self.arbiter.executors["model"].interrupt()
            self.queue.stop(lambda plan: plan.id <= answer.last_plan)
            return []
        if depends_on_place(game, choice):
            self._inform(f"Skipped {spoken(answer.action)}: you had moved on when your answer came")
            return then
        return [*chosen, *then]

    def read_goal(self, text: str) -> bool:
        """What was set up for another goal is void. Tells whether there was one."""
        changed = bool(self.goal) and text != self.goal
        if changed:
            self.void()
        self.goal, self.arbiter.authority.mandate = text, Mandate(text)
        self._reporter.goal = text
        return changed

    def void(self) -> None:
        """Drop all that the model has set up: plans, aim, rules and reactions."""
        scripts = self.arbiter.scripts
        scripts.reactions = [reaction for reaction in scripts.reactions if reaction.author != "model"]
        self.orders.standing.rules.lift(lambda rule: rule.by_model)
        self.orders.standing.awaited.lines.clear()
        self.arbiter.drop("model", "aim")
        self.orders.standing.bind()
        self.course.abandon()
        self.outcomes.clear()
        self._reporter.begin_goal()
        self.setback, self._fruitless, self._foreword = "", 0, ""
        self.record, self.routine, self.offer = GoalRecord(), "", ""

    def use_routine(self, is_new_goal: bool) -> bool:
        """Whether one was kept for this goal. It is begun with the goal."""
        self.routine = self.arbiter.scripts.routines.for_goal(self.goal)
        if self.routine:
            self.offer = ""
        if self.routine and is_new_goal:
            verdict = f'The routine "{self.routine}", which was kept for this goal, is done.'
            self.follow(Answer(OWN_PLAN, then=(self.routine,), aim="done", goal=self.routine, verdict=verdict))
        return bool(self.routine)

    def grant(self, favour: Favour, free: bool) -> None:
        """Steps promised in conversation go first, and the plan is taken up again after them."""
        script = self.arbiter.scripts.read(favour.steps)
        steps = [step for step in script.steps if not isinstance(step.node, Stay)]
        for step in flattened(steps):
            step.node = addressed(step.node, favour.who)
        if not free:
            self._say("But I cannot just now: I am under orders.", favour.who, favour.channel)
            return
        if script.reactions or script.removals or len(steps) < len(script.steps):
            self._say("But I promise nothing that lasts.", favour.who, favour.channel)
        if steps:
            self.queue.stop(lambda plan: plan.speaker == favour.who)
            self.arbiter.authority.begin_favour(self.arbiter.menus.now)
            self.queue.add(Plan("model", f"for {favour.who}", steps, 0, favour.who, favour.channel, first=True))

    def _announce(self) -> None:
        if self._is_ending and not self.queue.waiting:
            words = self.course.words
            verdict = words.verdict or f"{VERDICTS[self.course.rest]} {words.thoughts}".strip()
            if self.course.rest == "done" and not (self.routine or self._foreword):
                self._offer_routine()
            self._tell(Event("goal", verdict))
            self._reporter.end_goal(self.course.rest, verdict, self._foreword)
            self._foreword, self._is_cut_short = "", False

    def _offer_routine(self) -> None:
        scripts = self.arbiter.scripts
        whens = [it.text for it in scripts.reactions if it.author == "model"]
        self.offer = self.record.as_routine(self.goal, whens, scripts.routines.lines)

    def _remember(self, notes: tuple[str, ...]) -> None:
        for note in filter(None, (one_line(note, NOTE_LENGTH) for note in notes)):
            if topic_of(note) == "rule" and self.arbiter.game.believe(note.lower().partition(":")[2]):
                continue
            if reason := self.notes.add(note):
                self._inform(f'The note "{note}" was not kept: {reason}')

    # Outcomes

    def step_ended(self, plan: Plan, step: Step) -> None:
        text = step.retold
        if plan.turns:
            self.idle_answers = 0
        if plan.speaker and step.status in ("failed", "skipped"):
            words = apology(text, step.detail.rpartition(": ")[2]).replace("Sorry,", f"Sorry, {plan.speaker},", 1)
            self._say(words, plan.speaker, plan.channel)
        if not plan.is_favour and not isinstance(step.node, Choice | Stay):
            self.misspelt = self.misspelt + 1 if isinstance(step.node, Unread) else 0
        if isinstance(step.node, Stay):
            self.course.rest = self.course.rest or "stay"
        elif step.status == "failed":
            self._failed(plan, step, f"Could not {text}: {step.reason}")
        elif step.status != "done":
            self._inform(f"{step.status.capitalize()} {text}: {step.reason}")
        else:
            self._list(f"Done: {text} ({step.detail})" if step.detail else f"Done: {text}")

    def _failed(self, plan: Plan, step: Step, outcome: str) -> None:
        """A model that only ever fails must not burn the quota, so in the end it is left to its next regular call."""
        if plan.is_favour:
            self._list(f"For {plan.speaker}: {outcome}")
            self._tell(Event("failed", outcome))
            return
        nonsense = isinstance(step.node, Unread) and all(isinstance(it.node, Choice) for it in plan.steps[: plan.at])
        self._fruitless = 0 if plan.fruitful and not nonsense else self._fruitless + 1
        self._failures = [*self._failures, outcome][-max(1, min(self._fruitless, MOST_FAILURES)) :]
        is_news = self._fruitless <= MOST_FAILURES and self._failures.count(outcome) <= MOST_REPEATED_FAILURES
        self.setback, self.routine = outcome, ""
        self._inform(outcome, important=is_news, kind="failed")

    def plan_ended(self, plan: Plan) -> None:
        self.record.note(plan)
        rest = list(takewhile(lambda step: step.status == "skipped", reversed(plan.ahead)))
        if plan.status == "failed" and (left := [step.retold for step in reversed(rest)]):
            self._list(f"So these were not begun: {'; '.join(left)}")
        if plan.status != "done" and not plan.first:
            self._is_cut_short = True
        if plan.status != "done" or plan.first:
            return
        self._announce()
        deeds = [step for step in flattened(plan.steps) if step.node not in IDLING]
        spelled_out = any(not isinstance(step.node, Choice) for step in deeds)
        if not self._is_ending and deeds and (spelled_out or self.course.rest):
            texts = [step.text for step in deeds]
            in_vain = not plan.turns or (texts == self._last_done and not plan.fruitful)
            self._fruitless, self._last_done = self._fruitless + 1 if in_vain else 0, texts
            self._tell(Event("plan", PLAN_ENDED, important=self._fruitless < 2))

    def tell_of_cancelling(self) -> None:
        """Else a model that had said "done" of its plan would never learn that the plan was not carried out."""
        steps = [step for plan in self.queue.waiting for step in plan.ahead]
        if steps:
            self._inform(f"The operator cancelled: {'; '.join(step.retold for step in steps)}", important=True)

    def _inform(self, text: str, important: bool = False, kind: str = "skipped") -> None:
        self._list(text)
        self._tell(Event(kind, text, important=important, data={"urgent": important}))

    def _list(self, text: str) -> None:
        """A loop's rounds tell the same again, which must not push out the rest."""
        self._listed += 1
        others = [outcome for outcome in self.outcomes if AGAIN.sub("", outcome[1]) != text]
        earlier = [AGAIN.search(outcome[1]) for outcome in self.outcomes if outcome not in others]
        again = "".join(f" ({int(counted[1]) + 1 if counted else 2} times)" for counted in earlier)
        self.outcomes = deque([*others, (self._listed, text + again)], MAX_OUTCOMES)
