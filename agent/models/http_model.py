"""What all models behind HTTP share: a total deadline, a bounded reply, and learning from each failure."""

import re
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field, replace
from hashlib import sha256
from urllib.parse import urlsplit

from agent.core.hosts import is_loopback
from agent.models.answers import EMPTY, Shapeless
from agent.models.base import FaultKind, Reply, Request
from agent.models.faults import Failure
from agent.models.features import Feature, Features, named_in
from agent.models.reasoning import Reasoning
from agent.models.schemas import fits

HOSTED_DEADLINE = 45.0
LOCAL_DEADLINE = 180.0  # a model on the user's machine may have to load first
MAX_REPLY_BYTES = 1_000_000
# A schema that is too complex, in Gemini's words. Its newer models name no cause at all.
TOO_COMPLEX = r"invalid.argument|invalid input|bad request|no reason|too many states|too complex"
CAP_NAMED = r"max.{0,12}tokens|(output|completion) tokens"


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

    def __init__(
        self, spec: str, endpoint: Endpoint, reasoning: Reasoning, unsupported: Iterable[Feature] = ()
    ) -> None:
        self.spec = spec
        self.id = spec.partition(":")[2]
        self.endpoint = endpoint
        self.local = is_loopback(urlsplit(endpoint.url).hostname or "")
        self.deadline = HOSTED_DEADLINE
        self.key_id = sha256(f"questling quota {endpoint.key}".encode()).hexdigest()[:8]
        self._reasoning = reasoning
        self._features = Features(unsupported)

    @property
    def least_output(self) -> int:
        return self._reasoning.least_output

    def warm(self) -> None:
        with suppress(Failure):  # the first call meets it again, and reports it
            self._prepare()

    @abstractmethod
    def _prepare(self) -> None:
        """Load the client's library and set it up, if that is not done yet."""

    @abstractmethod
    def _exchange(self, request: Request, features: set[Feature], effort: str) -> Reply:
        """One request and its reply, or a Failure."""

    def ask(self, request: Request) -> Reply:
        request = replace(request, max_output=max(request.max_output, self.least_output))
        features, effort = self._features.used_by(request), self._reasoning.effort
        if not effort:
            features.discard(Feature.THINKING_LEVEL)
        sent = self._features.limited_to(features, request)
        try:
            reply = self._with_deadline(lambda: self._exchange(sent, features, effort))
            self._features.answered()
            self._check_shape(request, reply)
        except Failure as failure:
            if failure.kind is FaultKind.LONG_THOUGHT:
                self._make_room(request, effort, failure)
            elif failure.kind is FaultKind.BAD_REPLY:
                failure.remedied = self._explain(request, sent, effort, failure)
            else:
                self._adapt(request, features, effort, failure)
            at = self.endpoint
            host = urlsplit(at.url).netloc.rpartition("@")[2]
            raise failure.to_fault(
                at.key, spec=self.spec, host=host, key_name=at.key_name, url_name=at.url_name
            ) from None
        return reply

    def _with_deadline(self, exchange: Callable[[], Reply]) -> Reply:
        """A library's timeout bounds each silence, not the call, and a name lookup not at all. So wait from outside."""
        try:
            return in_thread(exchange).result(self.deadline)
        except TimeoutError:
            raise Failure(FaultKind.TIMED_OUT) from None
        except Failure:
            raise
        except Exception as error:  # a server can send any shape; the error's text might quote the key
            raise Failure(FaultKind.BAD_REPLY, f"unreadable: {type(error).__name__}") from None

    def _check_shape(self, request: Request, reply: Reply) -> None:
        """An answer that is partly right is passed on, since its reader leaves out what is off."""
        if not request.schema or fits(reply.answer, request.schema):
            return
        if reply.answer.keys().isdisjoint(request.schema.get("properties", ())):
            failure = Shapeless("it does not keep to the schema")
            failure.billed = reply.input_tokens, reply.output_tokens
            raise failure
        self._features.shows_schema = True

    def _make_room(self, request: Request, effort: str, failure: Failure) -> None:
        failure.billed = failure.billed or (0, request.max_output)  # Groq's refusal comes with no count
        if not self._reasoning.make_room(request.max_output, effort):
            failure.kind, failure.said = FaultKind.ENDLESS_THOUGHT, f"{request.max_output} tokens"

    def _explain(self, request: Request, sent: Request, effort: str, failure: Failure) -> bool:
        """After a bad reply. Whether the next request will differ."""
        if not isinstance(failure, Shapeless):
            return False
        if failure.said == EMPTY and self._reasoning.allow_thought(effort):  # gpt-oss, under any name
            return True
        if not request.schema:
            return False
        self._features.shows_schema = True
        return self._features.limited_to(self._features.used_by(request), request).prompt != sent.prompt

    def _adapt(self, request: Request, features: set[Feature], effort: str, failure: Failure) -> None:
        """Blame the part of the request that a refusal names. A vague one is put down to the likeliest part."""
        vague, too_long = failure.kind is FaultKind.REJECTED, failure.kind is FaultKind.TOO_LONG
        cap_blamed = (too_long and not request.previous) or re.search(CAP_NAMED, failure.complaint)
        if cap_blamed and self._reasoning.refuse_room(request.max_output):
            failure.kind, failure.said = FaultKind.ADJUSTED, f"a reply of {request.max_output} tokens"
            return
        feature = named_in(failure.complaint, features)
        if vague and not feature and Feature.IMAGE in features and not request.previous:
            feature = Feature.IMAGE
        if request.tools and (re.search(r"tool|function", failure.complaint) or (vague and not feature)):
            failure.kind = FaultKind.NO_TOOLS
            return
        if feature is Feature.THINKING_LEVEL:
            self._reasoning.refuse_effort(effort, failure.complaint)
        elif feature:
            self._features.drop(feature)
        elif request.previous and (vague or too_long):
            failure.kind = FaultKind.BROKEN_CHAIN
        elif vague and re.search(TOO_COMPLEX, failure.complaint + failure.said.lower()):
            feature = self._features.simplify(request, features)
        if feature:
            failure.kind, failure.said = FaultKind.ADJUSTED, feature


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
