"""Scarcity memory: what the server proved missing or impossible, until the evidence changes or it expires."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from agent.core.option import Option
from agent.memory.ledger import Ledger


@dataclass(frozen=True)
class Lack:
    reason: str
    until: str  # what would lift it, in words
    expires: float
    evidence: str = ""  # the circumstances in which it was proved
    goods: Mapping[str, int] = field(default_factory=dict)


class Scarcity:
    """A lack filed under an option's id withholds that option. Games look up other keys themselves."""

    def __init__(self) -> None:
        self.lacks = Ledger(Lack, 300)

    def find(self, key: str, now: float, evidence: str | None = None) -> Lack | None:
        if key not in self.lacks:
            return None
        lack = self.lacks[key]
        return lack if now < lack.expires and evidence in (None, lack.evidence) else None

    def vet(self, option: Option, now: float) -> Option:
        lack = self.find(option.id, now)
        return option.withhold(lack.reason, lack.until) if lack else option
