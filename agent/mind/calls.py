"""Model calls in flight: at most one for each purpose, each booked beforehand and written down afterwards."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import asdict, dataclass

from agent.core.board import Board
from agent.core.clock import Clock
from agent.core.state import Decision, Json
from agent.models.base import Fault, Reply, Request, Trouble
from agent.models.ladder import Booking, Ladder, Purpose, Wait

Dispatch = Callable[[Booking], Future[Reply]]  # runs a call: in a worker when live, on the spot in an episode
GRACE = 10.0  # past a model's own deadline, a reply is dropped


@dataclass(frozen=True)
class Query:
    """Why a call is made, and what to do with its reply. `use` may still raise a Fault."""

    cause: str
    facts: Json
    compact: bool
    use: Callable[[Reply], object]
    failed: Callable[[Fault], object] = lambda fault: None


@dataclass(frozen=True)
class Flight:
    booking: Booking
    query: Query
    reply: Future[Reply]
    tick: int
    began: float


class Calls:
    def __init__(self, ladder: Ladder, board: Board, clock: Clock, dispatch: Dispatch, latency: float = 0) -> None:
        self.ladder = ladder
        self.flights: dict[Purpose, Flight] = {}
        self.landed = 0
        self._board = board
        self._clock = clock
        self._dispatch = dispatch
        self._latency = latency  # charged to a virtual clock

    def start(self, purpose: Purpose, request: Request, query: Query, urgent: bool = False) -> Wait | None:
        booking = self.ladder.book(request, purpose, urgent)
        if isinstance(booking, Wait):
            return booking
        self.flights[purpose] = Flight(booking, query, self._dispatch(booking), self._board.state.tick, self._clock())
        return None

    def land(self) -> None:
        for purpose, flight in list(self.flights.items()):
            age = self._clock() - flight.began
            if (
                flight.reply.done() and age >= self._latency
            ) or age > flight.booking.model.deadline + self._latency + GRACE:
                del self.flights[purpose]
                self.landed += 1
                self._settle(flight, age)

    def _settle(self, flight: Flight, age: float) -> None:
        booking, query = flight.booking, flight.query
        reply, fault = Reply("", {}), None
        try:
            if not flight.reply.done():
                raise Fault(Trouble.TIMED_OUT, f"{booking.model.spec} did not answer. It will be asked again.")
            reply = flight.reply.result()
            query.use(reply)
        except Fault as raised:
            fault = raised
            if reply.input_tokens:
                fault.billed = reply.input_tokens, reply.output_tokens
            query.failed(fault)
        self.ladder.settle(booking, fault or reply)
        request = booking.request
        self._board.decisions.add(
            Decision(
                purpose=booking.purpose,
                cause=query.cause,
                tick=flight.tick,
                at=flight.began,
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
