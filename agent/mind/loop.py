"""The mind: asleep until there is something to decide, to answer or to make sense of."""

from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import replace
from math import inf

from agent.core.board import Board
from agent.core.clock import Clock
from agent.core.errors import Problem
from agent.core.messages import Goal, Mapped, Say
from agent.core.state import Cues, Decision, Json, Remark, Riddle, State, Thinking
from agent.core.text import one_line
from agent.mind.calls import Calls, Query
from agent.mind.chat import Manners
from agent.mind.facts import facts_of
from agent.mind.orders import Understood, tools
from agent.mind.prompts import Prompts
from agent.mind.reply import CHAT_SCHEMA, plan_schema, read_plan, words
from agent.mind.waking import Waking
from agent.models.base import Fault, Model, Reply, Request, Tool, Trouble
from agent.models.ladder import Purpose, Wait

PATIENCE = 15.0  # seconds without an answer after which an aimless hero is left to the autopilot
SPEECHLESS = "Sorry, I could not think of an answer to that."
Look = Callable[[], State]  # making a state is costly, so an episode makes one only when it is asked for


class Mind:
    def __init__(
        self,
        board: Board,
        prompts: Prompts,
        calls: Calls | None,
        clock: Clock,
        direct: bool,
        compact: bool | None,
        fallback: str,
    ) -> None:
        self.board = board
        self.prompts = prompts
        self.calls = calls  # None when no model is set up
        self.waking = Waking()
        self.patience = inf  # the game's own, where it has less than ours
        self._clock = clock
        self._direct = direct
        self._fallback = fallback
        self._compact = compact
        self.manners = Manners()
        self._stamp: object = None
        self._answers = 0
        self._riddle = 0  # the last order that was put to a model
        self._toolless: set[str] = set()
        self._wait: Wait | None = None  # why the decision that is wanted has not been asked for
        self._fault = ""
        self._eager = direct
        self._usage: tuple[object, Json] = (None, {})
        self._again: deque[tuple[Decision, Mapping[str, str], Future[Json]]] = deque()
        self._publish(self._clock(), wanted=False)

    def check_prompts(self) -> None:
        """Notice saved edits."""
        stamp = self.prompts.templates.stamp()
        if stamp == self._stamp:
            return
        if self._stamp is not None:
            self.waking.pending = "your instructions have changed"
        self._stamp = stamp
        self.prompts.check(facts_of(self.board.state))
        self.board.post(Goal(self.prompts.templates.text("goal.txt", {})))

    def ask_again(self, decision: Decision, drafts: Mapping[str, str]) -> Future[Json]:
        """From any thread: put a past decision to the prompts as they are now, with unsaved `drafts` over them.

        The future gives the new request's `system` and `prompt`, and the `answer`; or raises a Problem.
        """
        result: Future[Json] = Future()
        if self.calls is None:
            result.set_exception(Problem("No model is set up. Set GEMINI_API_KEY, or pass --model."))
        elif self._again:
            result.set_exception(Problem("Another question is still waiting. Try again in a moment."))
        else:
            self._again.append((decision, drafts, result))
        return result

    def step(self, cues: Cues, look: Look) -> None:
        now = self._clock()
        remark = self.manners.next(cues.remarks, now)
        if self.calls is None:
            if remark and self._fallback != "none":  # else the hero is a person's, or an outside planner's
                self._brush_off(remark, look())
            self._publish(now, wanted=False)
            return
        self.calls.land()
        if cues.riddle and cues.riddle.order != self._riddle:
            self._interpret(self.calls, cues.riddle, look)
        if remark:
            self._chat(self.calls, remark, look)
        if self._again:
            self._repeat(self.calls)
        self._publish(now, wanted=self._plan(self.calls, cues, look))

    def _small(self, model: Model) -> bool:
        return model.small if self._compact is None else self._compact

    def _offer(self, calls: Calls, purpose: Purpose, urgent: bool = False) -> Model | Wait:
        if purpose in calls.flights:
            return Wait(0, "", "throttled")
        return calls.ladder.offer(purpose, urgent)

    def _plan(self, calls: Calls, cues: Cues, look: Look) -> bool:
        """Ask for a decision if one is due. Tells whether one is wanted or on its way."""
        if "plan" in calls.flights or cues.answers < self._answers:
            return True
        if not cues.free:
            self._fault = ""  # or the autopilot would take the next turn before the model could be asked again
        cause = self.waking.cause(cues, self._eager)
        if cause is None:
            if self._wait and self._clock() >= self._wait.until:
                self._wait = None
            return False
        model = self._offer(calls, "plan", cause.urgent)
        if isinstance(model, Wait):
            self._wait = model
            return True
        state, compact = look(), self._small(model)
        self._eager = self._direct or compact or not state.aims
        schema = plan_schema(state, compact, self._direct)

        def use(reply: Reply) -> None:
            self.board.post(read_plan(reply.answer, schema, state.epoch))
            self._answers += 1
            self._fault = ""

        def failed(fault: Fault) -> None:
            self._fault = "" if fault.mended else str(fault)
            self.waking.pending = self.waking.pending or cause.text

        facts = facts_of(state, cause.text)
        request = self.prompts.request("plan", facts, Request("", "", schema, image=state.observation.image), compact)
        self._wait = calls.start("plan", request, Query(cause.text, facts, compact, use, failed), cause.urgent)
        if not self._wait:
            self.waking.asked(cues)
        return True

    def _chat(self, calls: Calls, remark: Remark, look: Look) -> None:
        model = self._offer(calls, "chat")
        if isinstance(model, Wait):
            if model.status != "throttled":
                self._brush_off(remark, look())
            return
        facts = facts_of(look()) | {"speaker": remark.who, "words": remark.text}
        compact = self._small(model)
        request = self.prompts.request("chat", facts, Request("", "", CHAT_SCHEMA), compact)

        def use(reply: Reply) -> None:
            self.board.post(Say(words(reply.answer, "say") or speechless))

        speechless = SPEECHLESS if self.manners.partnered else ""
        query = Query(f"{remark.who} spoke", facts, compact, use, lambda fault: self.board.post(Say(speechless)))
        if not calls.start("chat", request, query):
            self.manners.answered(remark, self._clock())

    def _brush_off(self, remark: Remark, state: State) -> None:
        """With no model to speak for it, the hero says what it is."""
        self.manners.answered(remark, self._clock())
        self.board.post(Say(f"I am a bot on autopilot, with no words of my own. Just now I {state.doing or 'rest'}."))

    def _interpret(self, calls: Calls, riddle: Riddle, look: Look) -> None:
        model = self._offer(calls, "order")
        if isinstance(model, Wait):
            if model.status != "throttled":
                self._riddle = riddle.order
                self.board.post(
                    Mapped(riddle.order, reason=f"Not understood, and no model can be asked. {model.reason}")
                )
            return
        verbs, nouns, compact = riddle.verbs, riddle.nouns, self._small(model)
        by_enum = compact or model.spec in self._toolless
        if by_enum:
            blank = Request("", "", tools.choice_schema(verbs, nouns, riddle.text))
        else:
            decline = self.prompts.templates.text("decline.txt", {})
            blank = Request("", "", tools=tools.tools(verbs, nouns, riddle.text, decline))

        def use(reply: Reply) -> None:
            read = (
                tools.from_choice(reply.answer, verbs, nouns)
                if by_enum
                else tools.from_calls(reply.calls, verbs, nouns)
            )
            mapped = (
                Mapped(riddle.order, read.intents)
                if isinstance(read, Understood)
                else Mapped(riddle.order, (), read.reason)
            )
            self.board.post(mapped)

        def failed(fault: Fault) -> None:
            if fault.trouble is Trouble.NO_TOOLS and not by_enum:
                self._toolless.add(model.spec)
                self._riddle = 0
            elif fault.mended:
                self._riddle = 0
            else:
                self.board.post(Mapped(riddle.order, reason=str(fault)))

        facts = facts_of(look()) | {"words": riddle.text}
        request = self.prompts.request("order", facts, blank, compact)
        if not calls.start("order", request, Query(one_line(riddle.text, 80), facts, compact, use, failed)):
            self._riddle = riddle.order

    def _repeat(self, calls: Calls) -> None:
        past, drafts, result = self._again[0]
        try:
            blank = Request("", "", past.schema, tuple(Tool(**tool) for tool in past.tools))
            request = self.prompts.request(past.purpose, past.facts, blank, past.compact, drafts)
            texts = {"system": request.system, "prompt": request.prompt}
            query = Query(
                f"asked again: {past.cause}",
                past.facts,
                past.compact,
                lambda reply: result.set_result({**texts, "answer": reply.answer or [vars(c) for c in reply.calls]}),
                lambda fault: result.set_exception(Problem(str(fault))),
            )
            wait = None if "lab" in calls.flights else calls.start("lab", request, query, urgent=True)
            if wait and wait.status != "throttled":
                raise Problem(wait.reason)
            if wait or calls.flights["lab"].query is not query:
                return
        except Problem as problem:
            result.set_exception(problem)
        self._again.popleft()

    def _publish(self, now: float, wanted: bool) -> None:
        thinking = Thinking(model=self._fallback, notices=self.prompts.notices())
        if calls := self.calls:
            flight, wait = calls.flights.get("plan"), self._wait
            if self._usage[0] != (stamp := (calls.landed, len(calls.flights), now // 30)):
                self._usage = stamp, calls.ladder.usage()
            if flight:
                patience = min(self.patience, PATIENCE * (8 if self._eager else 1))
                available = not self._fault and now - flight.began < patience
            else:
                available = not self._fault and not (wait and wait.until - now > PATIENCE)
            thinking = replace(
                thinking,
                status="thinking" if flight else wait.status if wait else "ready",
                until=wait.until if wait and not flight and wait.until < inf else None,
                detail=wait.reason if wait and not flight else self._fault,
                model=self._usage[1]["model"],
                available=available,
                deciding=wanted and (available or bool(flight)),
                eager=self._eager,
                usage=self._usage[1],
            )
        last = self.board.thinking
        self.board.thinking = replace(
            thinking, since=last.since if last.status == thinking.status and last.since else now
        )
