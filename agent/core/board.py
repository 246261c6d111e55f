"""Where the threads meet: the newest pictures, two journals, and the reader's inbox."""

import threading
from collections import deque
from concurrent.futures import Future
from itertools import islice
from typing import Any, Generic, Protocol, TypeVar

from agent.core.messages import Message, Receipt
from agent.core.public import fields, public_state
from agent.core.state import Decision, Json, State, Thinking

Entry = TypeVar("Entry")
MAX_INBOX = 200


class Journal(Generic[Entry]):
    """The latest entries, numbered from 1, for readers who each keep a cursor."""

    def __init__(self, limit: int) -> None:
        self._entries: deque[tuple[int, Entry]] = deque(maxlen=limit)
        self._lock = threading.Lock()
        self.cursor = 0

    def add(self, entry: Entry) -> None:
        with self._lock:
            self.cursor += 1
            self._entries.append((self.cursor, entry))

    def since(self, cursor: int) -> list[tuple[int, Entry]]:
        with self._lock:
            return list(islice(reversed(self._entries), max(0, self.cursor - cursor)))[::-1]


class Host(Protocol):
    """A game that we started, and so may pause and speed up."""

    paused: bool
    tick: float

    def steer(self, paused: bool, tick: float) -> None: ...


class Board:
    def __init__(self, name: str) -> None:
        self.state = State(name=name)
        self.thinking = Thinking()
        self.feed: Journal[Json] = Journal(1000)  # kind, text, who, tick, at, data
        self.earlier: tuple[Json, ...] = ()  # the end of the last run's feed
        self.decisions: Journal[Decision] = Journal(100)
        self.inbox: deque[tuple[Message, Future[Receipt]]] = deque()
        self.host: Host | None = None

    def post(self, message: Message) -> Future[Receipt]:
        """Hand the reader a message. It answers within a step or so."""
        receipt: Future[Receipt] = Future()
        if len(self.inbox) < MAX_INBOX:
            self.inbox.append((message, receipt))
        else:
            receipt.set_result(Receipt("refused", "Too many requests are waiting. Try again in a moment."))
        return receipt

    def picture(self) -> dict[str, Any]:
        return public_state(self.state, self.thinking, fields(self.host, "paused", "tick") if self.host else None)
