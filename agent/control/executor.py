"""Runs plans, whoever wrote them: a step at a time, each until it is done or cannot be."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from agent.control.authority import Authority
from agent.control.coming_back import UNTRACKED
from agent.control.loops import is_over, turn_loop
from agent.control.menu import MenuBuilder
from agent.control.progress import is_complete, measure, remainder, verb_of
from agent.control.queue import PlanQueue
from agent.control.scripts import Scripts
from agent.control.supply import by_means_of, means_to
from agent.control.task import Task
from agent.core.option import Option, best_first
from agent.core.plan import Plan
from agent.core.relations import COMPASS
from agent.core.skill import DONE, End, Event, Outcome
from agent.language.intent import Intent
from agent.language.plan import Choice, Command, Loop, Routine, Stay, Unread
from agent.language.step import ENDED, MOST_DETAIL, Step, flattened

MOST_SETBACKS = 6  # tasks in a row that change nothing
PART_RESTS = 13.0  # seconds for which a part that has failed is left alone
INTERRUPTED = Outcome(End.REPLACED)


@dataclass
class Effort:
    """How the step under way is faring."""

    plan: Plan
    progressed: float  # when a unit was last done
    counted: int = 0  # units, by then
    wanted: Intent | None = None  # what is left of a step that was spelled out
    deed: Option | None = None  # the last that was begun
    setbacks: int = 0
    failure: Outcome | None = None  # of the last task
    final: bool = False  # the same deed is not worth another try
    resting: dict[str, float] = field(default_factory=dict)  # by a part's id, until when


class Delegate(Protocol):
    def takes(self, plan: Plan) -> bool:
        """Have others carry the step under way on, and set its status. False if the step is not for them."""


class Executor:
    def __init__(
        self,
        menus: MenuBuilder,
        scripts: Scripts,
        authority: Authority,
        queue: PlanQueue,
        on_step: Callable[[Plan, Step, Option | None], None],
    ) -> None:
        self.scripts = scripts
        self.authority = authority
        self.menus = menus
        self.game = menus.game
        self.queue = queue
        self.task: Task | None = None
        self.delegate: Delegate | None = None
        self._effort: Effort | None = None
        self._on_step = on_step  # told of each step that ends, and of its last deed

    def start(self, option: Option, author: str) -> None:
        """Make a plan of one option off the menu."""
        plan = self.queue.add(Plan(author, option.label, [Step(Choice(option.id), option.label)]))
        self._effort = Effort(plan, self.menus.now, deed=option)
        self.task = Task(option, self.game.holdings())

    def hear(self, events: Sequence[Event]) -> None:
        if self.task and self._effort:
            self.task.hear(events)
            for event in events:
                if event.kind == "dropped":
                    self._effort.plan.step.note(event.text)

    def advance(self, plan: Plan) -> str | Outcome | None:
        """The next command, None to wait, or an outcome, after which the turn is still free."""
        if not self._effort or self._effort.plan is not plan:
            self.interrupt()
            self._effort = Effort(plan, self.menus.now)
        effort, step = self._effort, plan.step
        if self.delegate and self.delegate.takes(plan):
            return self._look_on(effort)
        if step.status == "done":  # in passing, by another deed
            return self._end(effort, "done")
        if not step.is_deed and not isinstance(step.node, Choice | Command):
            return self._steer(effort)
        if step.began is None:
            step.began = self.menus.now
        if is_over(self.game, step.intent, step.began, self.menus.now):
            amiss = self._amiss(step)
            return self._end(effort, "failed" if amiss else "done", amiss)
        self.game.for_stranger = plan.is_favour
        if plan.is_favour and (reason := self.authority.charge_turn(self.menus.now)):
            return self._end(effort, "failed", reason)
        if self.task and step.total:
            measure(self.game, step)
            if self.task.is_part and is_complete(step) and not step.lasts:  # a reflex may have done the rest
                return self._end(effort, "done")
        if not self.task and (ended := self._begin(effort)) is not None:
            return ended
        assert self.task
        self.game.working_on(effort.wanted)
        result = self.task.advance()
        if isinstance(result, str) and (reason := self._stop_or_send(plan, self.task, result)):
            result = Outcome(End.REFUSED, reason)
        if isinstance(result, Outcome):
            return self._after(effort, self.task, result)
        plan.turns += 1
        return result

    def _stop_or_send(self, plan: Plan, task: Task, command: str) -> str:
        """Why the command is not sent, if it is not. A key that a person presses is theirs to judge."""
        judge, now = self.menus.judge, self.menus.now
        if rule := self.menus.forbidden(command):
            return rule
        if plan.is_raw and plan.author == "order":
            return ""
        if (reason := judge.objection(command, task.option, now)) and not plan.step.intent.anyway:
            return reason
        judge.sent(command, task.option, now)
        return ""

    def _look_on(self, effort: Effort) -> Outcome | None:
        plan = effort.plan
        if plan.step.status in ENDED:
            return self._end(effort, plan.step.status)
        plan.status = "doing"
        plan.turns += 1
        return None

    def interrupt(self, cause: str = "") -> None:
        """Let go of the task. Its step is taken up afresh, from what is pinned to it."""
        if self.task and self._effort and (step := self._effort.plan.step).status == "running":
            step.status = "interrupted"
            if cause:
                self._on_step(self._effort.plan, replace(step, detail=f"{cause}; it is taken up again"), None)
        self._close(INTERRUPTED)
        self._effort = None

    def _begin(self, effort: Effort) -> Outcome | None:
        """Start the step's next task, or else end the step."""
        step = effort.plan.step
        if step.intent.until and (reason := step.intent.until.unknowable(self.game.read_gauge)):
            return self._end(effort, "failed", reason)
        if isinstance(step.node, Choice):
            return self._choose(effort, step.node)
        measure(self.game, step)
        if is_complete(step) and step.lasts:
            step.pinned, step.baseline, step.done = None, None, 0
            measure(self.game, step)
        if is_complete(step):
            return self._end(effort, "done")
        wanted = step.node if isinstance(step.node, Command) else remainder(self.game, step)
        effort.wanted = wanted if isinstance(wanted, Intent) else None
        self.game.working_on(effort.wanted)
        option = self._allowed(effort.plan, self._supplied(effort, self.menus.resolve(wanted)))
        if option.withheld and option.moot and step.lasts and step.status != "waiting":
            return self._end(effort, "done", option.withheld)  # before its time was up
        if option.withheld:
            return self._end(
                effort, "skipped" if option.moot else "failed", f"cannot {option.label}: {option.withheld}"
            )
        if option.pins and step.is_deed and (pinned := step.intent.pinned(option.pins)) != step.intent:
            step.pinned = pinned
            return self._begin(effort)
        if effort.setbacks > MOST_SETBACKS or (effort.final and not option.parts):
            return self._end(effort, "failed", _cause(effort.failure))
        if self.menus.now - effort.progressed > option.patience:
            return self._end(effort, "failed", f"gave up after {option.patience / 60:.0f} minutes")
        return self._begin_part(effort, option) if option.parts else self._run(effort, option.but(restful=True))

    def _supplied(self, effort: Effort, option: Option) -> Option:
        is_planned = effort.plan.author == "model" or effort.plan.is_goal
        if not effort.wanted or not (means := means_to(self.menus, effort.wanted, option, is_planned)):
            return option
        effort.wanted = means.intent
        self.game.working_on(means.intent)
        return by_means_of(option, means)

    def _amiss(self, step: Step) -> str:
        """Time that runs out does not make "follow Bob for a minute" done, if Bob was lost long ago."""
        is_timed = step.intent.seconds is not None and not step.intent.until
        return self.game.option(step.intent).amiss if is_timed else ""

    def _allowed(self, plan: Plan, option: Option) -> Option:
        return option if option.withheld else option.withhold(self.authority.objection(plan, option))

    def _steer(self, effort: Effort) -> Outcome:
        """A step that only changes the plan itself."""
        plan, node = effort.plan, effort.plan.step.node
        if isinstance(node, Loop):
            ending = turn_loop(self.game, plan, node, self.menus.now)
        elif isinstance(node, Routine | Unread):
            ending = ("failed", reason) if (reason := self.scripts.write_out(plan, node)) else None
        else:
            ending = ("done", "") if isinstance(node, Stay) else ("failed", UNTRACKED)
        if ending:
            return self._end(effort, *ending)
        self._effort = None
        return self._finish_if_over(plan)

    def _choose(self, effort: Effort, choice: Choice) -> Outcome | None:
        step = effort.plan.step
        option = self.menus.find(choice.id)
        if option and (args := option.taking(choice.args)):
            option = self.menus.advisable(self.game.option(option.intent.having(args)))
        option = option and self._allowed(effort.plan, option)
        if not option or option.withheld or option.parts:
            reason = option.withheld if option else ""
            return self._end(
                effort, "skipped", reason or "it is no longer on the menu: it is done, or the hero has moved on"
            )
        step.text = option.label
        return self._run(effort, option)

    def _begin_part(self, effort: Effort, whole: Option) -> Outcome | None:
        assert whole.parts
        anyway = effort.plan.step.intent.anyway
        parts = [self._allowed(effort.plan, self.menus.possible(part, anyway)) for part in best_first(whole.parts())]
        if not parts and not effort.plan.step.total:
            begun = effort.plan.step.status in ("running", "interrupted")
            return self._end(effort, "done") if begun else self._end(effort, "skipped", "there was nothing to do")
        for part in parts:
            if not (part.withheld or part.advice) and effort.resting.get(part.id, 0) <= self.menus.now:
                return self._run(effort, part, is_part=True)
        blocked = [f"cannot {part.label}: {part.withheld}" for part in parts if part.withheld]
        return self._end(effort, "failed", blocked[0] if blocked and effort.failure is None else _cause(effort.failure))

    def _run(self, effort: Effort, option: Option, is_part: bool = False) -> Outcome | None:
        plan = effort.plan
        plan.status, plan.step.status, plan.detail = "doing", "running", option.label
        effort.deed = option
        self.task = Task(option, self.game.holdings(), is_part)
        return None

    def _after(self, effort: Effort, task: Task, outcome: Outcome) -> Outcome:
        """A task has ended. So does its step, unless there is more to do and some hope of doing it."""
        step, changed = effort.plan.step, self._close(outcome)
        if isinstance(step.node, Choice):
            status = "done" if outcome else "interrupted" if outcome.end is End.REPLACED else "failed"
            return self._end(effort, status, outcome.detail if outcome else _cause(outcome))
        before, whole = step.done, not task.is_part
        if outcome and whole and verb_of(self.game, step.intent).repeats:
            step.done += 1
        measure(self.game, step)
        timed = step.lasts or step.intent.seconds is not None
        finished = is_complete(step) or (outcome and whole and not step.total)
        goes_on = step.lasts or (timed and not step.total) or verb_of(self.game, step.intent).endless
        if finished and not goes_on:
            return self._end(effort, "done", outcome.detail if outcome and whole else "")
        if finished and step.intent.noun in COMPASS:
            step.pinned = None  # "go north until ..." goes on from here, not to the cell that it has reached
        effort.failure = None if outcome else outcome
        effort.final = whole and not outcome and not (step.total and outcome.end is End.NO_PATH)
        if step.done > min(before, effort.counted) or (step.lasts and changed) or step.intent.seconds is not None:
            effort.progressed, effort.counted = self.menus.now, step.done
        if changed or step.done > before:
            effort.setbacks = 0
        elif not (outcome and task.turns) or (whole and not timed):
            effort.setbacks += 1
            effort.resting[task.option.id] = self.menus.now + PART_RESTS
        return outcome

    def _close(self, outcome: Outcome) -> dict[str, int]:
        task, self.task = self.task, None
        if not task:
            return {}
        changed = task.close(self.game.holdings())
        if changed and self._effort:
            self._effort.plan.fruitful = True
            if self._effort.plan.is_favour:
                self.authority.charge_goods(task.option, changed)
        if not task.is_part:
            self.menus.memory.actions.record(task.option, outcome, changed, self.menus.now)
        return changed

    def _end(self, effort: Effort, status: str, detail: str = "") -> Outcome:
        """A failure ends the plan too, since later steps count on earlier ones. A choice off the menu stands alone."""
        plan, step = effort.plan, effort.plan.step
        self._close(DONE)
        self.game.working_on(None)
        self.game.for_stranger = False
        self._effort = None
        step.status = status
        step.note(f"{step.progress} done" if status == "failed" and step.done > 0 and step.progress else "", detail)
        self._on_step(plan, step, effort.deed)
        if status == "failed" and not isinstance(step.node, Choice):
            self.queue.finish(plan, "failed", step.detail)
            return DONE
        plan.block.at += 1
        return self._finish_if_over(plan)

    def _finish_if_over(self, plan: Plan) -> Outcome:
        if plan.at == len(plan.steps):
            details = "; ".join(step.detail for step in flattened(plan.steps) if step.detail)
            self.queue.finish(plan, "done", details[-MOST_DETAIL:])
        return DONE


def _cause(failure: Outcome | None) -> str:
    return "it makes no progress" if failure is None else str(failure)
