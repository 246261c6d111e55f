"""Model calls in flight: at most one for each purpose, each booked beforehand and written down afterwards."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import asdict, dataclass, replace

from agent.core.board import Board
from agent.core.clock import Clock
from agent.core.errors import Problem
from agent.core.state import Decision, Json, State
from agent.mind.prompts import Prompts
from agent.models.base import Fault, FaultKind, Model, Reply, Request
from agent.models.budget import Purpose, Wait
from agent.models.router import Booking, Router

Dispatch = Callable[[Booking], Future[Reply]]  # runs a call: in a worker when live, on the spot in an episode
Look = Callable[[], State]  # making a state is costly, so an episode makes one only when it is asked for
RETRY_BROKEN_PROMPT = 20.0  # seconds; long enough that the autopilot takes over


@dataclass(frozen=True)
class Query:
    """Why a call is made, and what to do with its reply. `use` may still raise a Fault."""

    cause: str
    facts: Json
    compact: bool
    use: Callable[[Reply], object]
    failed: Callable[[Fault], object] = lambda fault: None


@dataclass(frozen=True)
class PendingCall:
    booking: Booking
    query: Query
    reply: Future[Reply]
    tick: int
    began: float


class Calls:
    def __init__(
        self,
        router: Router,
        board: Board,
        prompts: Prompts,
        clock: Clock,
        dispatch: Dispatch,
        latency: float = 0,  # charged to a virtual clock
        compact: bool | None = None,  # None leaves it to each model
    ) -> None:
        self.board = board
        self.prompts = prompts
        self.clock = clock
        self.pending: dict[Purpose, PendingCall] = {}
        self.shortened: list[str] = []
        self._router = router
        self._dispatch = dispatch
        self._latency = latency
        self._compact = compact
        self._usage: tuple[object, Json] = None, {}

    @property
    def models(self) -> list[Model]:
        """Best first. There may be none."""
        return self._router.models

    def compact(self, model: Model) -> bool:
        return (model.small or model.spec in self.shortened) if self._compact is None else self._compact

    def shorten(self, model: Model) -> None:
        """Give it the compact prompts from now on, unless the user has chosen."""
        if self._compact is None and not self.compact(model):
            self.shortened.append(model.spec)

    def offer(self, purpose: Purpose, urgent: bool = False) -> Model | Wait:
        return Wait(0, "", "throttled") if purpose in self.pending else self._router.offer(purpose, urgent)

    def usage(self) -> Json:
        """It comes from the disk, so it is read again only after a call, or now and then for other bots' calls."""
        stamp = self.board.decisions.cursor, len(self.pending), self.clock() // 30
        if self._usage[0] != stamp:
            self._usage = stamp, self._router.usage()
        return self._usage[1]

    def start(self, purpose: Purpose, blank: Request, query: Query, urgent: bool = False) -> Wait | None:
        """Fill in the request's texts from the prompt files, and send it if the budget allows."""
        try:
            request = self.prompts.request(purpose, query.facts, blank, query.compact)
        except Problem as broken:
            return Wait(self.clock() + RETRY_BROKEN_PROMPT, str(broken), "unavailable")
        return self.send(purpose, request, query, urgent)

    def send(self, purpose: Purpose, request: Request, query: Query, urgent: bool) -> Wait | None:
        booking = self._router.book(request, purpose, urgent)
        if isinstance(booking, Wait):
            return booking
        reply = self._dispatch(booking)
        self.pending[purpose] = PendingCall(booking, query, reply, self.board.state.tick, self.clock())
        return None

    def collect(self) -> None:
        for purpose, call in list(self.pending.items()):
            age = self.clock() - call.began
            if call.reply.done() and age >= self._latency:
                del self.pending[purpose]
                self._settle(call, age)

    def use(self, models: Sequence[Model]) -> None:
        """The calls in flight are given up, since a hung model is a likely reason to choose another."""
        providers = self._router.providers_for(models)
        while self.pending:
            _, call = self.pending.popitem()
            fault = Fault(FaultKind.TIMED_OUT, "The model was changed before it answered.")
            fault.retry_now = True
            given_up: Future[Reply] = Future()
            given_up.set_exception(fault)
            self._settle(replace(call, reply=given_up), self.clock() - call.began)
        self._router.use(providers)
        self.shortened, self._usage = [], (None, {})

    def _settle(self, call: PendingCall, age: float) -> None:
        booking, query = call.booking, call.query
        reply, fault = Reply("", {}), None
        try:
            reply = call.reply.result()
            query.use(reply)
        except Fault as raised:
            fault = raised
            if reply.input_tokens:
                fault.billed = reply.input_tokens, reply.output_tokens
            query.failed(fault)
        self._router.settle(booking, fault or reply)
        request = booking.request
        self.board.decisions.add(
            Decision(
                purpose=booking.purpose,
                cause=query.cause,
                tick=call.tick,
                at=call.began,
                model=booking.model.spec,
                compact=query.compact,
                facts=query.facts,
                system=request.system,
                prompt=request.prompt,
                schema=request.schema,
                tools=tuple(map(asdict, request.tools)),
                chained=bool(request.previous),
                reply=reply.text,
                answer=reply.answer or ({"calls": list(map(asdict, reply.calls))} if reply.calls else {}),
                fault=str(fault or ""),
                latency=round(age, 3),
                input_tokens=reply.input_tokens,
                output_tokens=reply.output_tokens,
            )
        )
