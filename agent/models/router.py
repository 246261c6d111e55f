"""Every call is booked here first. It goes to the best model that the budget allows, or is told how long to wait."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from pathlib import Path
from typing import Any

from agent.core.clock import Clock
from agent.core.errors import Problem
from agent.models.base import Fault, FaultKind, Model, Reply, Request, estimate_tokens
from agent.models.budget import Budget, Purpose, Spend, Wait, exceeded_cap
from agent.models.chain import Chain, Link, linked
from agent.models.ledger import Account, Ledger
from agent.models.limits import limits_of, read_tables
from agent.models.provider import Provider

IMAGE_TOKENS = 1200
ESTIMATE_MARGIN = 2  # a cap must hold even if the provider counts twice our estimate
MAYBE_BILLED = (FaultKind.TIMED_OUT, FaultKind.BAD_REPLY)
CALLS_BEFORE_FORECAST = 10
NO_REQUEST = Request("", "")


@dataclass(frozen=True, eq=False)
class Booking:
    model: Model
    request: Request
    purpose: Purpose
    at: float
    tokens: int  # the estimated input, history included
    link: Link | None


class Router:
    """For use from one thread. Only `booking.model.ask` belongs in a worker."""

    def __init__(self, models: Sequence[Model], budget: Budget, clock: Clock, home: Path | None) -> None:
        self._budget, self._clock = budget, clock
        self._started = clock()
        self._home = home
        providers = self.providers_for(models)
        self._ledger = Ledger(home)
        self._spent = Spend()
        self._unseen = Spend()  # what calls that timed out may have gone on to write; it counts against the caps
        self._in_flight: dict[Booking, Spend] = {}  # each at the most that it can come to
        self._last_request: dict[Purpose, Request] = {}
        self._last_call = -inf
        self._tried: set[str] = set()
        self.use(providers)

    def providers_for(self, models: Sequence[Model]) -> list[Provider]:
        now = self._clock()
        providers = [Provider(it, limits_of(it, read_tables(self._home)), self._budget, now) for it in models]
        for provider in providers:
            if self._budget.max_cost is not None and provider.limits.input_price is None:
                spec, where = provider.model.spec, self._home / "limits.toml" if self._home else "limits.toml"
                raise Problem(f"--max-cost needs a price for {spec}. Set input_price and output_price in {where}.")
        return providers

    def use(self, providers: Sequence[Provider]) -> None:
        """With no call in flight. What the run has spent still counts against its caps."""
        self.models = [provider.model for provider in providers]
        self._providers = {provider.model.spec: provider for provider in providers}
        for provider in providers:
            self._ledger.inherit(provider.name, provider.keyless_name)
        self._chain = Chain(self._budget.chain)
        self._current = next(iter(self._providers), None)

    def offer(self, purpose: Purpose, urgent: bool = False) -> Model | Wait:
        """Who would take a call now, if it is about as large as the last one. Books nothing."""
        found = self._find(self._last_request.get(purpose, NO_REQUEST), purpose, urgent)
        return found if isinstance(found, Wait) else found.model

    def book(self, request: Request, purpose: Purpose, urgent: bool = False) -> Booking | Wait:
        """Count a call. Whoever gets a Booking must settle it."""
        self._last_request[purpose] = request
        while not isinstance(found := self._find(request, purpose, urgent), Wait):
            provider = self._providers[found.model.spec]
            with self._ledger.edit(provider.name) as account:
                booking = self._try(provider, account, request, purpose, urgent)
                if isinstance(booking, Wait):
                    continue  # another bot was quicker
                provider.count(account, purpose, booking.tokens, booking.at)
            self._in_flight[booking] = self._worst_case(booking)
            self._last_call, self._current = booking.at, booking.model.spec
            if purpose == "plan":
                self._chain.drop()
            return booking
        return found

    def settle(self, booking: Booking, result: Reply | Fault) -> None:
        """Record how a call ended. Only the first settling of a booking counts."""
        held = self._in_flight.pop(booking, None)
        if held is None:
            return
        spec, now = booking.model.spec, self._clock()
        provider = self._providers[spec]
        tokens_in, tokens_out = _billed(booking, result)
        self._spent += Spend(1, held.chats, tokens_in, tokens_out, provider.limits.cost(tokens_in, tokens_out))
        if isinstance(result, Fault) and result.kind is FaultKind.TIMED_OUT:
            self._unseen += Spend(output_tokens=held.output_tokens, cost=provider.limits.cost(0, held.output_tokens))
        if booking.link:
            self._chain.settle(booking.link, spec, booking.request, result, now)
        with self._ledger.edit(provider.name) as account:
            provider.expire_old(account, self._clock())
            for entry in account.recent:
                if entry.at == booking.at:
                    entry.tokens = tokens_in
                    if spec not in self._tried:  # it may have left late, while the client library loaded
                        entry.at = now
            self._tried.add(spec)
            if isinstance(result, Reply):
                provider.succeeded(booking.purpose)
                return
            provider.failed(account, booking.purpose, result, now)
            if result.kind is FaultKind.UNREACHABLE and provider.limits.midnight(booking.at) == account.day_ends:
                provider.uncount(account, booking.purpose)  # an outage must not eat the day's quota

    def usage(self) -> dict[str, Any]:
        """This run's spending and each model's day, ready for JSON."""
        now = self._clock()
        models, left, midnight = [], 0.0, inf
        for spec, provider in self._providers.items():
            account = self._ledger.read(provider.name)
            found = self._try(provider, account, self._last_request.get("plan", NO_REQUEST), "plan", urgent=False)
            wait = found if isinstance(found, Wait) and found.status != "throttled" else None
            quota = provider.limits.requests_per_day
            if not wait or wait.status == "pacing":
                left, midnight = left + provider.left(account), min(midnight, account.day_ends)
            models.append(
                {
                    "model": spec,
                    "used": account.used,
                    "limit": int(quota) if quota < inf else None,
                    "status": wait.status if wait else "",
                    "resting_until": wait.until if wait and wait.until < inf else None,
                    "reason": wait.reason if wait else "",
                    "renews": bool(wait and wait.until == account.day_ends),  # else the time is that of our next try
                    "fault": provider.fault.kind.value if provider.fault else "",
                    "last_error": str(provider.fault or ""),
                }
            )
        calls = self._spent.calls + len(self._in_flight)
        priced = any(provider.limits.cost(1, 1) for provider in self._providers.values())
        return {
            "model": self._current,
            "calls": calls,
            "input_tokens": self._spent.input_tokens,
            "output_tokens": self._spent.output_tokens,
            "cost": round(self._spent.cost, 6) if priced else None,
            "models": models,
            "warning": f"{self._ledger.warning} {self._forecast(calls, left, midnight, now)}".strip(),
        }

    def close(self) -> None:
        self._ledger.close()

    def _find(self, request: Request, purpose: Purpose, urgent: bool) -> Booking | Wait:
        waits = []
        for provider in self._providers.values():
            found = self._try(provider, self._ledger.read(provider.name), request, purpose, urgent)
            if isinstance(found, Booking):
                return found
            waits.append(found)
            if found.status == "throttled":  # a better model is worth a short wait
                break
        nobody = Wait(inf, "No model is set up. Choose one on the page, or pass --model.", "unavailable")
        return min(waits, key=lambda wait: wait.until, default=nobody)

    def _try(
        self, provider: Provider, account: Account, request: Request, purpose: Purpose, urgent: bool
    ) -> Booking | Wait:
        now, urgent = self._clock(), urgent or purpose == "order"
        provider.expire_old(account, now)
        link = self._chain.link(provider.model, provider.limits, request, now) if purpose == "plan" else None
        booking = _draft(provider.model, request, purpose, link, now)
        if link and link.id and self._over_cap(booking, now):  # it may still fit without its history
            booking = _draft(provider.model, request, purpose, Link(), now)
        capped = self._over_cap(booking, now)
        if capped and capped.until == inf:
            return capped
        wait = provider.unavailable(account, purpose, now) or provider.pacing(purpose, urgent, now) or capped
        wait = wait or provider.throttle(account, purpose, urgent, booking.tokens, min(self._last_call, now))
        return wait if wait.until > now else booking

    def _over_cap(self, booking: Booking, now: float) -> Wait | None:
        total = self._spent + self._unseen + self._worst_case(booking)
        booked = sum((Spend(1, held.chats) for held in self._in_flight.values()), total)
        if reason := exceeded_cap(self._budget, booked, booking.purpose):
            return Wait(inf, reason, "unavailable")
        if exceeded_cap(self._budget, sum(self._in_flight.values(), total), booking.purpose):
            return Wait(now + 1, "Close to a cap: waiting to see what the last call cost.", "throttled")
        return None

    def _worst_case(self, booking: Booking) -> Spend:
        history = booking.link.tokens if booking.link else 0
        longest_reply = max(booking.request.max_output, booking.model.least_output)
        tokens = history + (booking.tokens - history) * ESTIMATE_MARGIN, longest_reply
        return Spend(1, booking.purpose == "chat", *tokens, self._providers[booking.model.spec].limits.cost(*tokens))

    def _forecast(self, calls: int, left: float, midnight: float, now: float) -> str:
        if self._budget.hours or calls < CALLS_BEFORE_FORECAST or not 0 < left < inf:
            return ""
        lasts = left * (now - self._started) / calls
        if now + lasts >= midnight:
            return ""
        when = "within the hour" if lasts < 3600 else f"in about {lasts / 3600:.0f} h"
        return f"At this pace the day's quota runs out {when}. Use --hours N to spread it."


def _draft(model: Model, request: Request, purpose: Purpose, link: Link | None, now: float) -> Booking:
    tokens = request.tokens + (IMAGE_TOKENS if request.image else 0) + (link.tokens if link else 0)
    return Booking(model, linked(request, link), purpose, now, tokens, link)


def _billed(booking: Booking, result: Reply | Fault) -> tuple[int, int]:
    """The provider's count, or our estimate where it gave none."""
    if isinstance(result, Reply):
        return result.input_tokens or booking.tokens, result.output_tokens or estimate_tokens(result.text)
    if result.billed:
        return result.billed[0] or booking.tokens, result.billed[1]
    return (booking.tokens if result.kind in MAYBE_BILLED else 0), 0
