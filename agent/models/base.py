"""What every model takes and gives, and the ways in which a call can fail."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Protocol

Schema = Mapping[str, Any]
MAX_OUTPUT = 2048  # tokens, the model's reasoning included. One that needs more gets more: see `least_output`


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    parameters: Schema


@dataclass(frozen=True)
class Request:
    """Asks for an object that fits `schema`, or for calls of `tools`; never both."""

    system: str
    prompt: str
    schema: Schema | None = None
    tools: tuple[Tool, ...] = ()
    image: str = ""  # a base64 PNG; a model that takes no images goes without
    store: bool = False  # the provider keeps the exchange, so that the next can be chained to it
    previous: str = ""  # the id of the reply that this continues
    max_output: int = MAX_OUTPUT
    has_examples: bool = False  # the system text ends in worked ones, each turn under "### User" or "### Model"
    edits: int = 0  # the operator's, so far. A chain from before the last would still hold what was taken out

    @property
    def tokens(self) -> int:
        """An estimate, for use before the service has counted."""
        return estimate_tokens(self.system + self.prompt + str(self.schema or self.tools))


@dataclass(frozen=True)
class Call:
    name: str
    arguments: Mapping[str, Any]


@dataclass(frozen=True)
class Reply:
    text: str  # the final answer as it came, without any reasoning
    answer: Mapping[str, Any]  # that text as an object; empty when tools were called
    calls: tuple[Call, ...] = ()
    id: str = ""  # empty when the reply cannot be chained to
    input_tokens: int = 0
    output_tokens: int = 0


class FaultKind(StrEnum):
    BAD_KEY = "bad key"
    REGION = "region not served"
    UNKNOWN_MODEL = "unknown model"
    NO_CREDIT = "no credit"
    NO_QUOTA = "no free quota"
    MINUTE_LIMIT = "minute limit"
    DAY_LIMIT = "day limit"
    BUSY = "busy"
    BLOCKED = "blocked"
    TOO_LONG = "context too long"
    UNREACHABLE = "unreachable"
    TIMED_OUT = "timed out"
    NO_TOOLS = "takes no tools"
    REJECTED = "rejected"
    BAD_REPLY = "bad reply"
    LONG_THOUGHT = "long thought"
    ENDLESS_THOUGHT = "endless thought"
    BROKEN_CHAIN = "broken chain"
    ADJUSTED = "adjusted"  # the service refused a setting, which the model has now changed


class Fault(Exception):
    """A call that gave no usable answer. Its text is one line, cause then remedy, and holds no secret."""

    def __init__(self, kind: FaultKind, message: str, wait: float | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        self.wait = wait  # seconds, where the service named a delay
        self.billed: tuple[int, int] | None = None  # tokens in and out, where a useless reply was counted
        # The cause is already gone, so the same question is worth booking again.
        self.retry_now = kind in (FaultKind.ADJUSTED, FaultKind.BROKEN_CHAIN, FaultKind.LONG_THOUGHT)


class Model(Protocol):
    spec: str  # as given to --model
    local: bool  # its host is loopback
    small: bool  # wants the compact prompts
    chains: bool  # can continue a stored reply
    key_id: str  # tells one key's quota from another's, and is of no use as a key

    @property
    def least_output(self) -> int:
        """It is given this many tokens to reply in, even where a request allows fewer."""

    def warm(self) -> None:
        """Load the client library, so that the first call need not. Sends nothing."""

    def ask(self, request: Request) -> Reply:
        """Make one request, blocking until its deadline at most. Raises Fault and nothing else."""


def estimate_tokens(text: str) -> int:
    return len(text) // 4 + 1
