"""Asks the model what to do, and tells the others whether an answer can be expected."""

from dataclasses import replace
from math import inf

from agent.core.messages import Answer
from agent.core.state import Cues, State, Thinking
from agent.language.shortlist.proposal import Proposal
from agent.mind.calls import Calls, Look, Query
from agent.mind.prompt_context import prompt_context
from agent.mind.reply import plan_schema, read_plan, short_plan_schema
from agent.mind.short_plans import answers_to_an_offer, as_plan, chosen, for_the_goal, still_to_do, unasked
from agent.mind.triggers import Cause, Triggers
from agent.models.base import Fault, Model, Reply, Request
from agent.models.budget import Wait

PATIENCE = 15.0  # seconds that the hero stands waiting for a call to be made, or keeps a partner waiting
EAGER_PATIENCE = 120.0  # for a model that names every deed, which is often a slow one
MOST_MISSPELT = 4  # plans in a row, after which a model must choose its steps from a list
LOOK_AGAIN = 10.0  # at the budget, during a long wait


class Planner:
    def __init__(self, direct: bool, partnered: bool, patience: float) -> None:
        self.triggers = Triggers()
        self.patience = patience  # the game's own, where it has less than ours
        self._direct = direct
        self._partnered = partnered
        self._eager = direct
        self._answers = 0
        self._wanted = self._dithers = False
        self._wait: Wait | None = None  # why the decision that is wanted has not been asked for
        self._waits_for, self._look_again = False, 0.0
        self._fault = ""
        self._picks: list[Proposal] = []  # a small model's, for this goal
        self._last_model: Model | None = None
        self._forgiven = 0  # of the plans that could not be read, those of a model that has been dealt with

    def step(self, calls: Calls, cues: Cues, look: Look) -> None:
        self._wanted = "plan" in calls.pending or cues.answers < self._answers
        if self._wanted:
            return
        if self._partnered and not cues.free:
            self._fault = ""  # the autopilot made that move, and the next is the model's again
        cause = self.triggers.cause(cues, self._eager)
        self._wanted = cause is not None
        self._dithers = self._eager and not cause and self.triggers.dithers(cues)
        if self._wait and calls.clock() >= self._wait.until:
            self._wait = None
        if cause and not (self._wait and self._waits_for == cause.urgent and calls.clock() < self._look_again):
            self._waits_for, self._look_again = cause.urgent, calls.clock() + LOOK_AGAIN
            model = calls.offer("plan", cause.urgent)
            self._wait = model if isinstance(model, Wait) else self._ask(calls, model, cause, look)
            if not self._wait:
                self.triggers.asked(cues)

    def start_afresh(self) -> None:
        """For another model."""
        self.triggers.pending = "you are in charge from now on"
        self._wait, self._fault = None, ""

    def shortlist(self, state: State) -> list[Proposal]:
        """What a small model would choose from."""
        return [] if self._direct or self._partnered else for_the_goal(state)

    def _ask(self, calls: Calls, model: Model, cause: Cause, look: Look) -> Wait | None:
        state = look()
        if state.cues.misspelt - self._forgiven >= MOST_MISSPELT and self._last_model and for_the_goal(state):
            calls.shorten(self._last_model)
            self._forgiven = state.cues.misspelt
        self._forgiven, self._last_model = min(self._forgiven, state.cues.misspelt), model
        compact = calls.compact(model)
        offered = self.shortlist(state) if compact else []
        self._eager = self._direct or (not offered and (compact or not state.aims))
        if offered and (answers := answers_to_an_offer(state)):
            state, offered = replace(state, menu=answers), []
        elif offered and not (offered := still_to_do(state, offered, self._picks, anew=cause.urgent)):
            self._post(calls, unasked(state))
            return None
        orders = [it.order for it in offered]
        schema = short_plan_schema(state, orders) if offered else plan_schema(state, compact, self._direct)

        def use(reply: Reply) -> None:
            answer = read_plan(reply.answer, schema, state)
            picks = chosen(reply.answer, offered) if offered else []
            earlier = self._picks if state.record.done or state.record.failed else []
            self._picks = [*(it for it in earlier if it not in picks), *picks]
            self._post(calls, as_plan(answer, picks, earlier, state))

        def failed(fault: Fault) -> None:
            self._fault = "" if fault.retry_now else str(fault)
            if not self._partnered:
                self.triggers.pending = self.triggers.pending or cause.text

        query = Query(cause.text, prompt_context(state, cause.text, offered=offered), compact, use, failed)
        return calls.start(
            "plan", Request("", "", schema, image=state.observation.image, edits=state.edits), query, cause.urgent
        )

    def _post(self, calls: Calls, answer: Answer) -> None:
        calls.board.post(answer)
        self._answers += 1
        self._fault = ""

    def thinking(self, calls: Calls, now: float) -> Thinking:
        flight, usage = calls.pending.get("plan"), calls.usage()
        wait = None if flight else self._wait
        willing = not (self._fault or self._dithers)
        if not flight:
            available = willing and (not wait or wait.until - now <= PATIENCE)
        elif self._partnered or self.patience < inf:
            available = willing and now - flight.began < min(self.patience, EAGER_PATIENCE if self._eager else PATIENCE)
        else:
            available = True  # however long it takes: the answer is about where the hero stands
        return Thinking(
            status="thinking" if flight else wait.status if wait else "ready",
            until=wait.until if wait and wait.until < inf else None,
            detail=wait.reason if wait else self._fault,
            model=usage["model"],
            available=available,
            deciding=self._wanted and (available or bool(flight)),
            eager=self._eager,
            usage=usage,
        )
