"""Where the threads meet: the newest pictures, two journals, and the reader's inbox."""

import threading
from collections import deque
from concurrent.futures import Future
from itertools import islice
from typing import Any, Generic, Protocol, TypeVar

from agent.core.messages import Message, Receipt
from agent.core.option import Option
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
        self.decisions: Journal[Decision] = Journal(100)
        self.inbox: deque[tuple[Message, Future[Receipt]]] = deque()
        self.host: Host | None = None
        self.next_line = 0.0  # when the server's next is expected, on the monotonic clock

    def post(self, message: Message) -> Future[Receipt]:
        """Hand the reader a message. It answers within a step or so."""
        receipt: Future[Receipt] = Future()
        if len(self.inbox) < MAX_INBOX:
            self.inbox.append((message, receipt))
        else:
            receipt.set_result(Receipt("refused", "Too many requests are waiting. Try again in a moment."))
        return receipt

    def picture(self) -> dict[str, Any]:
        """The whole run as JSON: what the API serves and a recording keeps."""
        state, host = self.state, self.host
        seen = state.observation
        apart = ("cues", "observation", "menu", "aims", "epoch")
        return {
            **{name: value for name, value in vars(state).items() if name not in apart},
            **{name: value for name, value in vars(seen).items() if name not in ("recipes", "image")},
            "time": state.cues.time,
            "menu": [_card(option) for option in state.menu.offered],
            "withheld": [_card(option) for option in state.menu.withheld],
            "mind": dict(vars(self.thinking)),
            "host": host and {"paused": host.paused, "tick": host.tick},
        }


def _card(option: Option) -> Json:
    if option.withheld:
        return {"id": option.id, "label": option.label, "reason": option.withheld, "until": option.until}
    return {"id": option.id, "label": option.label, "why": option.why}
