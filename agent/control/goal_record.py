"""What the model's plans have done for the present goal, and the routine that would do it again with no call."""

from collections.abc import Collection, Sequence
from itertools import count

from agent.core.keywords import SKIPPED, WORD
from agent.core.plan import Plan
from agent.core.state import Record
from agent.core.text import one_line
from agent.language.plan import Choice, Stay, Unread
from agent.language.routines import FOR_THE_GOAL, MAX_LINES

MOST_KEPT = 60
LONGEST = 500  # characters, of the goal or of a step


class GoalRecord:
    def __init__(self) -> None:
        self._done: list[str] = []
        self._failed: list[str] = []
        self._refused: list[str] = []
        self._can_be_repeated = True  # no step of it hung on the moment

    def shown(self) -> Record:
        return Record(tuple(self._done), tuple(self._failed), tuple(self._refused))

    def note(self, plan: Plan) -> None:
        """Of a plan that has ended."""
        if plan.is_favour:
            self._can_be_repeated = False
        if plan.first:
            return
        ended = [step for step in plan.steps[: plan.at] if step.status != "failed" and not isinstance(step.node, Stay)]
        self._done += [step.line for step in ended if step.status == "done" or not isinstance(step.node, Choice)]
        if plan.status == "failed" and plan.steps[plan.at :]:
            step = plan.steps[plan.at]
            self._failed.append(step.line)
            if step.detail.startswith("cannot ") or isinstance(step.node, Unread):
                self._refused.append(step.line)
        if len(self._done) > MAX_LINES:
            self._can_be_repeated = False
        del self._done[:-MOST_KEPT], self._failed[:-MOST_KEPT], self._refused[:-MOST_KEPT]

    def as_routine(self, goal: str, whens: Sequence[str], taken: Collection[str]) -> str:
        """Lines for routines.txt; none if it would not do the same again."""
        lines = [*whens, *self._done]
        is_too_long = len(lines) > MAX_LINES or any(len(text) > LONGEST for text in (goal, *lines))
        if is_too_long or not (self._done and self._can_be_repeated):
            return ""
        words = [word for word in WORD.findall(goal.lower()) if word not in SKIPPED]
        stem = " ".join(["goal", *words[:2]])[:36]
        name = next(it for n in count(1) if (it := stem if n == 1 else f"{stem} {n}") not in taken)
        body = (f"    {one_line(line, LONGEST)}" for line in lines)
        return "\n".join([f"{FOR_THE_GOAL} {one_line(goal, LONGEST)}", f"{name}:", *body])
