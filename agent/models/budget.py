"""What the user allows a run: hard caps, and a day's quota spread over --hours."""

from dataclasses import dataclass
from math import ceil, inf
from typing import Literal

Purpose = Literal["plan", "chat", "order", "side", "lab"]
Status = Literal["throttled", "pacing", "out of quota", "unavailable"]

CHAT_SHARE = 0.3  # of a day's quota, of the pace and of --max-calls: talkative players cannot starve planning
RESERVE = 0.02  # of a day's quota, kept for urgent calls
BURST = 0.01  # of a day's quota, what routine calls may save up
ORDERS_ONLY = 0.2  # of the reserve


@dataclass(frozen=True)
class Budget:
    interval: float | None = None
    hours: float | None = None
    max_calls: int | None = None
    max_tokens: int | None = None
    max_cost: float | None = None
    chain: bool = True
    share: float = 1.0  # this bot's fair share of the quota in a party


@dataclass(frozen=True)
class Wait:
    until: float  # inf for never
    reason: str
    status: Status


@dataclass(frozen=True)
class Spend:
    calls: int = 0
    chats: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float = 0.0

    def __add__(self, other: "Spend") -> "Spend":
        return Spend(*(a + b for a, b in zip(vars(self).values(), vars(other).values(), strict=True)))


def exceeded_cap(budget: Budget, spend: Spend, purpose: Purpose) -> str:
    """Why this much may not be spent, or nothing if it may."""
    chat_cap = None if budget.max_calls is None or purpose != "chat" else ceil(budget.max_calls * CHAT_SHARE)
    caps = (
        ("--max-calls", budget.max_calls, spend.calls),
        ("--max-tokens", budget.max_tokens, spend.input_tokens + spend.output_tokens),
        ("--max-cost", budget.max_cost, spend.cost),
        ("chat's share of --max-calls", chat_cap, spend.chats),
    )
    for flag, cap, spent in caps:
        if cap is not None and spent > cap:
            return f"Another call could pass {flag} ({cap}). Raise it and start again."
    return ""


class TokenBucket:
    """Calls saved up at a steady rate."""

    def __init__(self, size: float, now: float) -> None:
        self.size = self.level = size
        self.at = now
        self.rate = 0.0

    def ready(self, floor: float = 0.0) -> float:
        """When a call can be taken and leave `floor` behind."""
        lacking = floor + 1 - self.level
        return self.at + lacking / self.rate if lacking > 1e-9 else -inf

    def take(self, calls: int, now: float) -> None:
        self.level = min(self.size, self.level + max(0.0, now - self.at) * self.rate) - calls
        self.at = now


class Pace:
    """Spreads one model's day over some hours, with a reserve for the moments that matter."""

    def __init__(self, quota: float, hours: float, now: float) -> None:
        self._reserve = quota * RESERVE
        self._calls = TokenBucket(self._reserve + max(1.0, quota * BURST), now)
        self._chats = TokenBucket(max(1.0, quota * BURST), now)
        self._full_rate = max(1.0, quota - self._calls.size) / (min(hours, 24) * 3600)
        self._ends = now + hours * 3600 if hours < 24 else inf

    def ready(self, purpose: Purpose, urgent: bool) -> float:
        if purpose == "order":
            return self._calls.ready()
        pressing = self._calls.ready(self._reserve * ORDERS_ONLY)
        if purpose == "chat":  # routine plans keep the bucket at its reserve, so chat has to dip into it
            return max(pressing, self._chats.ready())
        return pressing if urgent else self._calls.ready(self._reserve)

    def update(self, taken: Purpose | None, left: float, midnight: float, now: float) -> None:
        """Count a call, if one was taken, and slow down if what is left of the day would not last."""
        self._calls.take(taken is not None, now)
        self._chats.take(taken == "chat", now)
        rate = self._full_rate
        if now < self._ends:
            rate = min(rate, max(1.0, left - self._calls.level) / (min(self._ends, midnight) - now))
        self._calls.rate, self._chats.rate = rate, rate * CHAT_SHARE
