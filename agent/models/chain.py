"""Links one plan to the next. History is billed as input and long chains break, so chains are kept short."""

from collections import Counter
from dataclasses import dataclass, replace

from agent.models.base import Fault, FaultKind, Model, Reply, Request
from agent.models.limits import Limits

MAX_DEPTH = 6
MAX_TOKENS = 12_000
MAX_AGE = 3600.0
MAX_BREAKS = 3  # in a row; then the model goes unchained, or every other call would be wasted


@dataclass(frozen=True)
class Link:
    """The end of a chain. With no id, the start of a new one."""

    id: str = ""
    depth: int = 0
    tokens: int = 0
    at: float = 0.0
    spec: str = ""
    system: str = ""
    edits: int = 0


class Chain:
    def __init__(self, enabled: bool) -> None:
        self._enabled = enabled
        self._end = Link()
        self._breaks: Counter[str] = Counter()

    def link(self, model: Model, limits: Limits, request: Request, now: float) -> Link | None:
        """What this request should continue, or None if it is not to be stored."""
        if not self._enabled or not model.chains or request.tools or self._breaks[model.spec] >= MAX_BREAKS:
            return None
        end = self._end
        room = min(MAX_TOKENS, limits.tokens_per_minute / min(limits.requests_per_minute or 1, 60))
        same = (end.spec, end.system, end.edits) == (model.spec, request.system, request.edits)
        young = end.depth < MAX_DEPTH and end.tokens + request.tokens <= room and now - end.at < MAX_AGE
        return end if same and young else Link()

    def drop(self) -> None:
        """Only a good reply gives a chain an end again, so that a fault, or a second plan in flight, starts anew."""
        self._end = Link()

    def settle(self, link: Link, spec: str, request: Request, result: Reply | Fault, now: float) -> None:
        if isinstance(result, Fault):
            if result.kind is FaultKind.BROKEN_CHAIN:
                self._breaks[spec] += 1
            return
        if link.id:
            self._breaks[spec] = 0
        if result.id:
            tokens = (result.input_tokens or link.tokens + request.tokens) + result.output_tokens
            self._end = Link(result.id, link.depth + 1, tokens, now, spec, request.system, request.edits)


def linked(request: Request, link: Link | None) -> Request:
    return replace(request, store=link is not None, previous=link.id if link else "")
