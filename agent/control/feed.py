"""What the user is shown: the events, the end of the last run's, and the orders that have failed."""

import re
from collections import deque
from dataclasses import asdict

from agent.core.board import Board
from agent.core.plan import Plan
from agent.core.skill import Event
from agent.core.state import Json
from agent.memory import Memory

FAILURES_KEPT = 10
ECHOES_AWAITED = 16
GIST = 40  # letters by which an echo is known; a server may cut a line short, or change its punctuation


class Feed:
    def __init__(self, board: Board, memory: Memory) -> None:
        self.failures: deque[Json] = deque(maxlen=FAILURES_KEPT)
        self._board = board
        self._kept = memory.feed
        self._is_kept = False
        self._spoken: deque[str] = deque(maxlen=ECHOES_AWAITED)

    def recall(self) -> None:
        """Once, in the first world. It is kept apart, so that no reader of the feed takes it for news."""
        self._board.earlier = tuple(map(asdict, self._kept.lines.values()))
        self._is_kept = True

    def show(self, event: Event, tick: int, now: float) -> None:
        if not self._is_echo(event):
            self._add(event, tick, now)

    def show_own_words(self, text: str, tick: int, now: float) -> None:
        self._add(Event("speech", text, self._board.state.name), tick, now)
        self._spoken.append(_gist(text))

    def order_ended(self, plan: Plan) -> None:
        is_key = plan.is_raw and plan.first
        if plan.status == "failed" and not is_key:
            self.failures.append({"id": plan.id, "text": plan.text, "detail": plan.detail})

    def _add(self, event: Event, tick: int, now: float) -> None:
        entry = {"kind": event.kind, "text": event.text, "who": event.who, "data": event.data}
        self._board.feed.add({**entry, "tick": tick, "at": now})
        if self._is_kept:
            self._kept.add(event, now)

    def _is_echo(self, event: Event) -> bool:
        if event.kind != "speech" or event.who.partition(" ")[0].lower() != self._board.state.name.lower():
            return False
        if is_awaited := _gist(event.text) in self._spoken:
            self._spoken.remove(_gist(event.text))
        return is_awaited


def _gist(text: str) -> str:
    return re.sub(r"\W", "", text.lower())[:GIST]
