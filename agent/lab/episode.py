"""One headless episode: a hosted world and a bot in one thread, on a virtual clock, talking through the protocol."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from agent.core.board import Board
from agent.core.clock import VirtualClock
from agent.core.state import State
from agent.lab.shared_quota import SharedQuota
from agent.memory import Memory
from agent.models.base import Fault, Reply
from agent.models.router import Booking
from agent.party.notices import Party
from agent.servers.world import Frame, World
from agent.session.bot import Bot
from agent.settings import Settings


def _line(frame: Frame) -> str:
    return to_json(frame).decode()


def call_inline(booking: Booking, quota: SharedQuota | None = None) -> Future[Reply]:
    """Make the call in this thread, so that the episode's clock stands still meanwhile."""
    model, request = booking.model, booking.request
    reply: Future[Reply] = Future()
    try:
        reply.set_result(quota.ask(model, request, booking.tokens) if quota else model.ask(request))
    except Fault as fault:
        reply.set_exception(fault)
    return reply


class FailureWatch:
    """Counts the calls that follow a failed step: those with a failure since the call before."""

    def __init__(self) -> None:
        self.calls_after_failure = 0
        self._cursor = 0

    def note_call(self, board: Board) -> None:
        if any(event["kind"] == "failed" for _, event in board.feed.since(self._cursor)):
            self.calls_after_failure += 1
        self._cursor = board.feed.cursor


class Episode:
    def __init__(
        self,
        world: World,
        settings: Settings,
        memory: Memory | None = None,
        clock: VirtualClock | None = None,
        dispatch: Callable[[Booking], Future[Reply]] = call_inline,
        quota_home: Path | None = None,
        party: Party | None = None,
    ) -> None:
        self.world = world
        self.clock = clock or VirtualClock()
        self.ticks = 0
        self.settings = settings = settings.model_copy(update={"url": "tcp://episode"})
        memory = memory or Memory()
        self.failures = FailureWatch()
        self._dispatch = dispatch
        latency = settings.latency
        self.bot = Bot(settings, memory, self.clock, self._call, quota_home=quota_home, latency=latency, party=party)
        self._dial()

    def _call(self, booking: Booking) -> Future[Reply]:
        self.failures.note_call(self.bot.board)
        return self._dispatch(booking)

    def _dial(self) -> None:
        self.seat = self.world.connect()
        self._lines = [_line(self.world.hello() | {"tick_seconds": self.settings.tick, "sync": self.settings.sync})]
        self.bot.controller.connected(self.clock())
        while self._lines:
            self._exchange()

    def look(self) -> State:
        self.bot.board.state = self.bot.controller.snapshot(self.clock())
        return self.bot.board.state

    def _exchange(self) -> None:
        controller = self.bot.controller
        lines, self._lines = self._lines, []
        began = time.perf_counter()
        commands = controller.step(lines, self.clock())
        if lines and commands:
            controller.tally.time_step(time.perf_counter() - began)
        for command in commands:
            self._lines += map(_line, self.world.hear(self.seat, command))

    def frames(self) -> list[Frame]:
        """Move the world on a tick, and give what reaches the hero."""
        frame = self.world.tick().get(self.seat)
        return [frame] if frame else []

    def step(self) -> None:
        """One tick of the clock, and of the world too unless it is waiting for the hero."""
        self.think()
        self.clock.now += self.settings.tick
        if self.settings.sync and self.world.waiting():
            self.hear([])
        else:
            self.ticks += 1
            self.hear(self.frames())

    def think(self) -> None:
        controller = self.bot.controller
        controller.answer_inbox(self.clock())
        if self.bot.models or controller.voice.remarks:  # else the mind has nothing to do
            self.bot.mind.step(controller.cues(), self.look)
        if self.bot.board.inbox:
            controller.answer_inbox(self.clock())

    def hear(self, frames: list[Frame]) -> None:
        self._lines += map(_line, frames)
        try:
            self._exchange()
        except ConnectionError as error:
            self.bot.controller.disconnected(str(error))
            self.world.disconnect(self.seat)
            self._dial()
        self.between_turns()

    def between_turns(self) -> None:
        if self.bot.party_side:
            self.bot.party_side.step()

    def report(self) -> dict[str, Any]:
        return self.bot.report()

    def run(self, ticks: int, until: Callable[[], object] = lambda: False) -> None:
        """Play so many more ticks, or until the game ends or `until` holds."""
        last = self.ticks + ticks
        while self.ticks < last and not self.bot.game.over and not until():
            self.step()
