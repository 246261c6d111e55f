"""The mind: asleep until there is something to decide, to answer or to make sense of."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from math import inf

from agent.core.adviser import Adviser
from agent.core.errors import Problem
from agent.core.messages import Goal
from agent.core.state import Cues, Decision, Json, Thinking
from agent.mind.calls import Calls, Look
from agent.mind.chat import Talker
from agent.mind.interpreter import Interpreter
from agent.mind.planner import Planner
from agent.mind.prompt_context import prompt_context
from agent.mind.reask import Reasker
from agent.mind.side_questions import put_side_question
from agent.mind.templates import Templates
from agent.models.base import Model

SHORTENED = "The steps of {} could not be read, so it now chooses them from a list. --no-compact prevents that."


class Mind:
    def __init__(
        self,
        calls: Calls,
        adviser: Adviser,
        direct: bool = False,
        fallback: str = "autopilot",
        partnered: bool = False,
        patience: float = inf,
    ) -> None:
        self.calls, self.board, self.prompts = calls, calls.board, calls.prompts
        self.planner = Planner(direct, partnered, patience)
        self.fallback = fallback
        self._talker = Talker(self.board, partnered)
        self._interpreter = Interpreter()
        self._reasker = Reasker()
        self._adviser = adviser
        self._stamp: object = None
        self._saves = 0
        self._goal = Templates(None, self.prompts.templates.game).text("goal.txt", {})
        self._publish()

    def use(self, models: Sequence[Model]) -> None:
        """Go on with other models, or with none."""
        self.calls.use(models)
        self._publish()
        self._stamp = ()  # so that the reader reads the goal again, now that it is another's to follow
        with suppress(Problem):  # the notices name a broken file
            self.check_prompts()
        self.planner.start_afresh()

    def check_prompts(self) -> None:
        """Notice saved edits."""
        stamp = self.prompts.templates.stamp()
        if stamp == self._stamp:
            return
        if self._stamp is not None:
            self.planner.triggers.pending = "your instructions have changed"
        self._stamp = stamp
        self.prompts.check(prompt_context(self.board.state))
        text = self.prompts.templates.text("goal.txt", {})
        routines = self.prompts.templates.text("routines.txt", {})
        receipt = self.board.post(Goal(text, text != self._goal, routines, self._saves + 1))
        if receipt.done() and not receipt.result().accepted:
            self._stamp = ()  # the reader is swamped, so the next check posts it again
            return
        self._goal, self._saves = text, self._saves + 1

    def ask_again(self, decision: Decision, drafts: Mapping[str, str]) -> Future[Json]:
        """From any thread. See `Again.ask`."""
        if not self.calls.models:
            raise Problem("No model is set up. Choose one on the page, or pass --model.")
        return self._reasker.ask(decision, drafts)

    def step(self, cues: Cues, look: Look) -> None:
        """Whoever comes first here gets the next free call: an order, an answer, a side question, a plan."""
        calls = self.calls
        calls.collect()
        is_current = cues.save >= self._saves  # else the state is still that of the old goal and routines
        if is_current:
            self._interpreter.step(calls, cues, look)
            if calls.models or self.fallback != "none":  # else the hero is a person's, or an outside planner's
                self._talker.step(calls, cues, look, calls.clock())
        put_side_question(self._adviser, calls)
        self._reasker.step(calls)
        if is_current and calls.models:
            self.planner.step(calls, cues, look)
        self._publish()

    def _publish(self) -> None:
        calls, now, last = self.calls, self.calls.clock(), self.board.thinking
        self._adviser.has_model = bool(calls.models)
        thinking = self.planner.thinking(calls, now) if calls.models else Thinking(model=self.fallback)
        since = last.since if last.status == thinking.status and last.since else now
        notices = (*self.prompts.notices(), *map(SHORTENED.format, calls.shortened))
        if (thinking := replace(thinking, since=since, notices=notices)) != last:
            self.board.thinking = thinking
