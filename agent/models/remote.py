"""What all models behind HTTP share: a total deadline, a bounded reply, and one way to read an answer."""

import re
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import urlsplit

from pydantic_core import from_json

from agent.core.hosts import is_loopback
from agent.models.base import Call, Reply, Request, Trouble
from agent.models.faults import Failure

HOSTED_DEADLINE = 45.0
LOCAL_DEADLINE = 180.0  # a model on the user's machine may have to load first
MAX_REPLY_BYTES = 1_000_000


@dataclass(frozen=True)
class Endpoint:
    url: str
    url_name: str  # the variables that set these, for messages
    key_name: str
    key: str = field(default="", repr=False)


class Remote(ABC):
    small = False
    chains = False

    def __init__(self, spec: str, endpoint: Endpoint) -> None:
        self.spec = spec
        self.id = spec.partition(":")[2]
        self.endpoint = endpoint
        self.local = is_loopback(urlsplit(endpoint.url).hostname or "")
        self.deadline = HOSTED_DEADLINE
        self._takes_images = True

    @abstractmethod
    def warm(self) -> None: ...

    @abstractmethod
    def _exchange(self, request: Request) -> Reply:
        """One request and its reply, or a Failure."""

    def ask(self, request: Request) -> Reply:
        if not self._takes_images:
            request = replace(request, image="")
        try:
            return self._in_time(request)
        except Failure as failure:
            self._reconsider(request, failure)
            at = self.endpoint
            host = urlsplit(at.url).netloc.rpartition("@")[2]
            raise failure.worded(
                at.key, spec=self.spec, host=host, key_name=at.key_name, url_name=at.url_name
            ) from None

    def _in_time(self, request: Request) -> Reply:
        """A library's timeout bounds each silence, not the call, and a name lookup not at all. So wait from outside."""
        outcome: Future[Reply] = Future()

        def work() -> None:
            try:
                outcome.set_result(self._exchange(request))
            except Failure as failure:
                outcome.set_exception(failure)
            except Exception as error:  # a server can send any shape; the error's text might quote the key
                outcome.set_exception(Failure(Trouble.BAD_REPLY, f"unreadable: {type(error).__name__}"))

        threading.Thread(target=work, name="model call", daemon=True).start()
        try:
            return outcome.result(self.deadline)
        except TimeoutError:
            raise Failure(Trouble.TIMED_OUT) from None

    def _reconsider(self, request: Request, failure: Failure) -> None:
        """A refusal with no clear cause is put down to the chain, or else to the image."""
        vague = failure.trouble is Trouble.REJECTED
        names_image = failure.trouble in (Trouble.REJECTED, Trouble.BUSY) and "image" in failure.said.lower()
        if request.image and (names_image or (vague and not request.previous)):
            self._takes_images = False
            failure.trouble, failure.said = Trouble.ADJUSTED, "the image"
        elif request.previous and (vague or failure.trouble is Trouble.TOO_LONG):
            failure.trouble = Trouble.BROKEN_CHAIN


def bounded(chunks: Iterable[bytes], seconds: float) -> Iterator[bytes]:
    """A reply's body, given up on when it is too long in coming or too large."""
    ends, size = time.monotonic() + seconds, 0
    for chunk in chunks:
        size += len(chunk)
        if size > MAX_REPLY_BYTES:
            raise Failure(Trouble.BAD_REPLY, f"over {MAX_REPLY_BYTES // 1000} kB")
        if time.monotonic() > ends:
            raise Failure(Trouble.TIMED_OUT)
        yield chunk


def as_object(text: str | bytes) -> dict[str, Any] | None:
    try:
        value = from_json(text, allow_inf_nan=False)
    except (ValueError, TypeError):
        return None
    return value if isinstance(value, dict) else None


def final_answer(text: str) -> tuple[str, dict[str, Any]]:
    """The one object that ends a reply. One found inside reasoning or prose may be a thought that was dropped."""
    # The whole text is tried first, since an answer may quote the closing tag.
    for candidate in (text, text.rpartition("</think>")[2]):
        bare = re.sub(r"\A```(?:json)?|```\Z", "", candidate.strip()).strip()
        if (answer := as_object(bare)) is not None:
            return bare, answer
    raise Failure(Trouble.BAD_REPLY, "not a JSON object" if text.strip() else "empty")


def reply_to(request: Request, text: str, calls: list[Call]) -> Reply:
    if not request.tools:
        return Reply(*final_answer(text))
    offered = [tool.name for tool in request.tools]
    if not calls or not all(call.name in offered and isinstance(call.arguments, dict) for call in calls):
        raise Failure(Trouble.BAD_REPLY, "no valid call of a function on offer")
    return Reply("", {}, tuple(calls))


def count(*reported: object) -> int:
    """The sum of those token counts that make sense."""
    return sum(number for number in reported if isinstance(number, int) and 0 < number < 10**8)
