"""What all models behind HTTP share: a total deadline, a bounded reply, and one way to read an answer."""

import re
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import urlsplit

from pydantic_core import from_json

from agent.core.hosts import is_loopback
from agent.models.base import MAX_OUTPUT, Call, FaultKind, Reply, Request
from agent.models.faults import Failure
from agent.models.features import Feature, features_used, limited_to, named_in

HOSTED_DEADLINE = 45.0
LOCAL_DEADLINE = 180.0  # a model on the user's machine may have to load first
MAX_REPLY_BYTES = 1_000_000


@dataclass(frozen=True)
class Endpoint:
    url: str
    url_name: str  # the variables that set these, for messages
    key_name: str
    key: str = field(default="", repr=False)
    query: str = field(default="", repr=False)


class HttpModel(ABC):
    small = False
    chains = False
    least_output = 0

    def __init__(self, spec: str, endpoint: Endpoint, unsupported: Iterable[Feature] = ()) -> None:
        self.spec = spec
        self.id = spec.partition(":")[2]
        self.endpoint = endpoint
        self.local = is_loopback(urlsplit(endpoint.url).hostname or "")
        self.deadline = HOSTED_DEADLINE
        self._supported = frozenset(Feature).difference(unsupported)

    def warm(self) -> None:
        with suppress(Failure):  # the first call meets it again, and reports it
            self._prepare()

    @abstractmethod
    def _prepare(self) -> None:
        """Load the client's library and set it up, if that is not done yet."""

    @abstractmethod
    def _exchange(self, request: Request, features: set[Feature]) -> Reply:
        """One request and its reply, or a Failure."""

    def ask(self, request: Request) -> Reply:
        features = features_used(request, self._supported)
        request = replace(limited_to(features, request), max_output=max(request.max_output, self.least_output))
        try:
            return self._with_deadline(request, features)
        except Failure as failure:
            self._adapt(request, features, failure)
            at = self.endpoint
            host = urlsplit(at.url).netloc.rpartition("@")[2]
            raise failure.to_fault(
                at.key, spec=self.spec, host=host, key_name=at.key_name, url_name=at.url_name
            ) from None

    def _with_deadline(self, request: Request, features: set[Feature]) -> Reply:
        """A library's timeout bounds each silence, not the call, and a name lookup not at all. So wait from outside."""
        try:
            return in_thread(lambda: self._exchange(request, features)).result(self.deadline)
        except TimeoutError:
            raise Failure(FaultKind.TIMED_OUT) from None
        except Failure:
            raise
        except Exception as error:  # a server can send any shape; the error's text might quote the key
            raise Failure(FaultKind.BAD_REPLY, f"unreadable: {type(error).__name__}") from None

    def _adapt(self, request: Request, features: set[Feature], failure: Failure) -> None:
        """Blame the part of the request that a refusal names. A vague one is put down to the likeliest part."""
        vague = failure.kind is FaultKind.REJECTED
        feature = named_in(failure.complaint, features)
        if vague and not feature and request.image and not request.previous:
            feature = Feature.IMAGE
        if request.tools and (re.search(r"tool|function", failure.complaint) or (vague and not feature)):
            failure.kind = FaultKind.NO_TOOLS
        elif feature:
            self._supported -= {feature}
            failure.kind, failure.said = FaultKind.ADJUSTED, feature
        elif request.previous and (vague or failure.kind is FaultKind.TOO_LONG):
            failure.kind = FaultKind.BROKEN_CHAIN
        elif failure.kind is FaultKind.LONG_THOUGHT:
            self.least_output = MAX_OUTPUT


def in_thread(call: Callable[[], Reply]) -> Future[Reply]:
    """A daemon thread, not a pool: a hung call must not keep the program from ending."""
    outcome: Future[Reply] = Future()

    def work() -> None:
        try:
            outcome.set_result(call())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=work, name="model call", daemon=True).start()
    return outcome


def bounded(chunks: Iterable[bytes], seconds: float) -> Iterator[bytes]:
    """A reply's body, given up on when it is too long in coming or too large."""
    ends, size = time.monotonic() + seconds, 0
    for chunk in chunks:
        size += len(chunk)
        if size > MAX_REPLY_BYTES:
            raise Failure(FaultKind.BAD_REPLY, f"over {MAX_REPLY_BYTES // 1000} kB")
        if time.monotonic() > ends:
            raise Failure(FaultKind.TIMED_OUT)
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
    raise Failure(FaultKind.BAD_REPLY, "not a JSON object" if text.strip() else "empty")


def cut_short(request: Request, thought: object) -> Failure:
    """Some models cannot be told not to think, and a small limit on the reply leaves them no room to answer."""
    if thought and request.max_output < MAX_OUTPUT:
        return Failure(FaultKind.LONG_THOUGHT)
    return Failure(FaultKind.BAD_REPLY, "cut short")


def with_usage(read: Callable[[], Reply], tokens_in: int, tokens_out: int) -> Reply:
    """A useless reply is billed like a good one."""
    try:
        return replace(read(), input_tokens=tokens_in, output_tokens=tokens_out)
    except Failure as failure:
        failure.billed = tokens_in, tokens_out
        raise


def reply_to(request: Request, text: str, calls: list[Call]) -> Reply:
    if not request.tools:
        return Reply(*final_answer(text))
    offered = [tool.name for tool in request.tools]
    if not calls or not all(call.name in offered and isinstance(call.arguments, dict) for call in calls):
        raise Failure(FaultKind.BAD_REPLY, "no valid call of a function on offer")
    return Reply("", {}, tuple(calls))


def count(*reported: object) -> int:
    """The sum of those token counts that make sense."""
    return sum(number for number in reported if isinstance(number, int) and 0 < number < 10**8)
