"""One of the router's models: when its limits let it take a call, and how long it cools down after a fault."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

from agent.models.base import Fault, FaultKind, Model
from agent.models.budget import CHAT_SHARE, Budget, Pace, Purpose, Wait
from agent.models.ledger import Account, Entry
from agent.models.limits import Limits

MINUTE = 62.0  # the provider's minute starts when a call arrives, a little after it is booked
MAX_RECENT = 300
LONGEST_THROTTLE = 120.0  # a longer wait is worth falling back to the next model for
PROBE_SECONDS = 3600.0  # a spent day is tried again this often, since the quota has been seen to return early


@dataclass(frozen=True)
class Backoff:
    longest: float
    first: float = 5.0
    free: int = 0  # faults in a row that cost no cooldown
    by_purpose: bool = False  # the prompt may be to blame, so a player's words must not stop the planning

    def seconds(self, failures: int) -> float:
        if failures <= self.free:
            return 0.0
        return min(self.longest, self.first * 2.0 ** min(failures - self.free - 1, 20))


PERMANENT = (FaultKind.BAD_KEY, FaultKind.REGION, FaultKind.UNKNOWN_MODEL, FaultKind.NO_CREDIT, FaultKind.NO_QUOTA)
BACKOFFS = {
    FaultKind.MINUTE_LIMIT: Backoff(PROBE_SECONDS, free=1),
    FaultKind.DAY_LIMIT: Backoff(PROBE_SECONDS, free=1),
    FaultKind.BUSY: Backoff(900),
    FaultKind.TIMED_OUT: Backoff(900),
    FaultKind.UNREACHABLE: Backoff(120),
    FaultKind.BAD_REPLY: Backoff(1800, free=1, by_purpose=True),
    FaultKind.BLOCKED: Backoff(1800, free=1, by_purpose=True),
    FaultKind.NO_TOOLS: Backoff(1800, free=1, by_purpose=True),
    FaultKind.LONG_THOUGHT: Backoff(1800, free=5, by_purpose=True),  # each of these makes the cap grow
    FaultKind.ENDLESS_THOUGHT: Backoff(4 * 3600, first=60, by_purpose=True),
    FaultKind.TOO_LONG: Backoff(1800, by_purpose=True),
    FaultKind.REJECTED: Backoff(1800, by_purpose=True),
}


class Provider:
    def __init__(self, model: Model, limits: Limits, budget: Budget, now: float) -> None:
        self.model, self.limits = model, limits
        self.keyless_name = model.spec + (" on loopback" if model.local else "")  # a stand-in spends no real quota
        self.name = f"{self.keyless_name} with key {model.key_id}"
        self._share = budget.share
        self._per_minute = (limits.requests_per_minute or inf) if budget.interval is None else inf
        self._gap = budget.interval or 60 / self._per_minute
        quota = limits.requests_per_day * budget.share
        self._pace = Pace(quota, budget.hours, now) if budget.hours and 0 < quota < inf else None
        self.fault: Fault | None = None  # of the last call
        self._day_ends = -inf
        self._own_today = 0
        self._failures: Counter[Purpose | None] = Counter()
        self._cooldowns: dict[Purpose | None, Wait] = {}  # under None, for every purpose. They end with the run.
        if limits.ruled_out:
            self._cooldowns[None] = Wait(inf, f"limits.toml gives {model.spec} a limit of 0. Raise it.", "unavailable")

    def expire_old(self, account: Account, now: float) -> None:
        """Forget the last day and the last minute, and whatever a clock that was set back has left in the future."""
        midnight = self.limits.midnight(now)
        if account.day_ends != midnight:
            account.day_ends, account.used, account.chats = midnight, 0, 0
        kept = max(MINUTE, self._gap)
        account.recent = [entry for entry in account.recent[-MAX_RECENT:] if now - kept < entry.at < now + MINUTE]
        if account.rest_until > now + 86_400:
            account.rest_until = 0.0
        if self._day_ends != midnight:
            self._day_ends, self._own_today = midnight, 0
            self._repace(None, account, now)

    def left(self, account: Account) -> float:
        """Calls that this bot may still make today."""
        quota = self.limits.requests_per_day
        return max(0.0, min(quota - account.used, quota * self._share - self._own_today))

    def unavailable(self, account: Account, purpose: Purpose, now: float) -> Wait | None:
        """Why the router should pass this model over."""
        waits = [self._cooldowns.get(None), self._cooldowns.get(purpose)]
        spec, quota = self.model.spec, self.limits.requests_per_day
        if account.rest_is_long:
            waits.append(Wait(account.rest_until, account.rest_reason, "out of quota"))
        if self.left(account) <= 0:
            spent = f"its quota of {quota:.0f}" if account.used >= quota else "this bot's share"
            remedy = "Add another --model, spread it with --hours, or raise limits.toml."
            waits.append(Wait(account.day_ends, f"{spec} has spent {spent} for the day. {remedy}", "out of quota"))
        elif purpose == "chat" and account.chats >= quota * CHAT_SHARE:
            reason = f"Chat has spent its share of {spec} for the day. Add another --model."
            waits.append(Wait(account.day_ends, reason, "out of quota"))
        return max((wait for wait in waits if wait and wait.until > now), key=lambda wait: wait.until, default=None)

    def pacing(self, purpose: Purpose, urgent: bool, now: float) -> Wait | None:
        if self._pace and (until := self._pace.ready(purpose, urgent)) > now:
            return Wait(min(until, self._day_ends), "Saving calls, so that the quota lasts for --hours.", "pacing")
        return None

    def throttle(self, account: Account, purpose: Purpose, urgent: bool, tokens: int, last_call: float) -> Wait:
        """The next free slot, which may be in the past."""
        # In a party each bot leaves room for the others, unless it is in a hurry or somebody waits for an answer.
        own_gap = self._gap if urgent or purpose == "chat" else self._gap / self._share
        until = max(last_call + own_gap, *self._slots(account.recent, purpose, tokens))
        if account.rest_until > until:
            return Wait(account.rest_until, account.rest_reason, "throttled")
        return Wait(until, f"Keeping to the rate limit of {self.model.spec} (--interval, limits.toml).", "throttled")

    def _slots(self, recent: list[Entry], purpose: Purpose, tokens: int) -> Iterator[float]:
        yield max((entry.at for entry in recent), default=-inf) + self._gap
        calls = chats = 0
        for entry in reversed(recent):
            calls, chats, tokens = calls + 1, chats + entry.chat, tokens + entry.tokens
            chat_has_half = purpose == "chat" and chats >= self._per_minute / 2
            if calls >= self._per_minute or tokens > self.limits.tokens_per_minute or chat_has_half:
                yield entry.at + MINUTE
                return

    def count(self, account: Account, purpose: Purpose, tokens: int, now: float) -> None:
        account.used += 1
        if purpose == "chat":
            account.chats += 1
        account.recent.append(Entry(at=now, tokens=tokens, chat=purpose == "chat"))
        self._own_today += 1
        self._repace(purpose, account, now)

    def uncount(self, account: Account, purpose: Purpose) -> None:
        account.used = max(0, account.used - 1)
        if purpose == "chat":
            account.chats = max(0, account.chats - 1)
        self._own_today = max(0, self._own_today - 1)

    def succeeded(self, purpose: Purpose) -> None:
        self.fault = None
        self._failures[None] = self._failures[purpose] = 0

    def failed(self, account: Account, purpose: Purpose, fault: Fault, now: float) -> None:
        if fault.kind is FaultKind.BAD_REPLY and fault.retry_now:  # the request was at fault, and has been changed
            return
        self.fault = None if fault.retry_now else fault
        if fault.kind in PERMANENT:
            self._cooldowns[None] = Wait(inf, str(fault), "unavailable")
        elif backoff := BACKOFFS.get(fault.kind):
            scope = purpose if backoff.by_purpose else None
            self._failures[scope] += 1
            seconds = max(backoff.seconds(self._failures[scope]), fault.wait or 0.0)
            if fault.kind is FaultKind.DAY_LIMIT:  # Groq's day rolls, so some of it may be back within minutes
                seconds = min(seconds, PROBE_SECONDS) if fault.wait else PROBE_SECONDS
                _cool_down_all_bots(account, min(now + seconds, account.day_ends), fault, is_long=True)
            elif fault.kind is FaultKind.MINUTE_LIMIT:
                seconds = max(seconds, 60.0) if fault.wait is None else seconds
                _cool_down_all_bots(account, now + seconds, fault, is_long=seconds > LONGEST_THROTTLE)
            elif scope not in self._cooldowns or self._cooldowns[scope].until < now + seconds:
                self._cooldowns[scope] = Wait(now + seconds, str(fault), "unavailable")

    def _repace(self, taken: Purpose | None, account: Account, now: float) -> None:
        if self._pace:
            left = (self.limits.requests_per_day - account.used) * self._share
            self._pace.update(taken, left, account.day_ends, now)


def _cool_down_all_bots(account: Account, until: float, fault: Fault, is_long: bool) -> None:
    if until > account.rest_until:
        account.rest_until, account.rest_reason, account.rest_is_long = until, str(fault), is_long
