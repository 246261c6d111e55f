"""Proves before a long run that a model answers, at the price of one small call and one for each adjustment."""

import time
from collections.abc import Callable
from pathlib import Path

from agent.core.clock import Clock
from agent.core.errors import Problem
from agent.models.base import Fault, Model, Request
from agent.models.budget import Budget, Wait
from agent.models.router import Router

SCHEMA = {"type": "object", "properties": {"action": {"type": "string", "enum": ["ready"]}}, "required": ["action"]}
MOST_CALLS = 16


class FailedCheck(Problem):
    def __init__(self, fault: Fault) -> None:
        super().__init__(str(fault))
        self.kind = fault.kind


def check_model(
    model: Model,
    prompt: str,
    home: Path | None,
    clock: Clock = time.time,
    sleep: Callable[[float], None] = time.sleep,
) -> str:
    """One line on how the model answered and what is left of its day. Raises Problem if it did not."""
    router = Router([model], Budget(max_calls=MOST_CALLS), clock, home)
    try:
        model.warm()
        seconds = _ask(router, Request("", prompt, SCHEMA), clock, sleep)
        day = router.usage()["models"][0]
    finally:
        router.close()
    quota = f"; {day['used']} of {day['limit']} calls used today" if day["limit"] else ""
    return f"{model.spec} answered in {seconds:.1f} s{quota}."


def _ask(router: Router, request: Request, clock: Clock, sleep: Callable[[float], None]) -> float:
    has_strayed = False
    while True:
        booking = router.book(request, "lab", urgent=True)
        if isinstance(booking, Wait):
            if booking.status != "throttled":
                raise Problem(booking.reason)
            sleep(max(0.0, booking.until - clock()))
            continue
        try:
            reply = booking.model.ask(booking.request)
        except Fault as fault:
            router.settle(booking, fault)
            if fault.retry_now:
                continue
            raise FailedCheck(fault) from None
        router.settle(booking, reply)
        if reply.answer.get("action") == "ready":
            return clock() - booking.at
        if has_strayed:  # though it was shown the schema this time
            raise Problem(f"{booking.model.spec} does not keep to a JSON schema. Choose another --model.")
        has_strayed = True
