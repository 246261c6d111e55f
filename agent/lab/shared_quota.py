"""An episode's calls pass here on their way to the real model, whose quota and troubles are met in real time.

While a call waits here, the episode's clock stands still. So an outage or a spent day delays a measurement, and never
changes it.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from math import inf
from pathlib import Path
from typing import NamedTuple

from agent.core.clock import Clock, duration
from agent.core.errors import Problem
from agent.lab.scratch import scratch_folder
from agent.models.base import MAX_OUTPUT, Fault, FaultKind, Model, Reply, Request
from agent.models.budget import Budget, Wait
from agent.models.limits import Limits
from agent.models.router import Booking, Router

Tell = Callable[[str], None]

QUOTA = (FaultKind.MINUTE_LIMIT, FaultKind.DAY_LIMIT)
OUTAGE = (FaultKind.BUSY, FaultKind.TIMED_OUT, FaultKind.UNREACHABLE)
# Part of what is measured.
MEASURED = (FaultKind.BAD_REPLY, FaultKind.BLOCKED, FaultKind.NO_TOOLS, FaultKind.ENDLESS_THOUGHT)
WORTH_TELLING = 20.0  # seconds


class Patience(NamedTuple):
    tries: int = 4  # in an outage
    output: int = MAX_OUTPUT  # tokens, unless the model proves to need more for its thought


def write_limits(folder: Path, limits: Limits) -> Path:
    """Make `folder` a home in which every model has these limits."""
    figures = limits.model_dump(exclude={"day_zone"}, exclude_none=True)
    rows = "".join(f"{name} = {figure}\n" for name, figure in figures.items())
    (folder / "limits.toml").write_text(f'[models."*"]\n{rows}', encoding="utf-8")
    return folder


class SharedQuota:
    """May be shared among threads."""

    def __init__(
        self, router: Router, tell: Tell, clock: Clock = time.time, sleep: Callable[[float], object] = time.sleep
    ) -> None:
        self._router, self._tell, self._clock, self._sleep = router, tell, clock, sleep
        self.patience = Patience()
        self._lock = threading.Lock()
        self._told = 0.0
        self._closed = False

    def ask(self, model: Model, request: Request, tokens: int) -> Reply:
        """Raises a Fault for a useless answer, and a Problem when the measurement cannot go on."""
        request = replace(request, max_output=min(request.max_output, self.patience.output))
        longest_reply = max(request.max_output, model.least_output)
        same_size = Request("", "...." * tokens, max_output=longest_reply)  # a chain's history is billed too
        outages = 0
        while True:
            booking = self._book(same_size)
            try:
                reply = model.ask(request)
            except Fault as fault:
                if fault.kind in MEASURED:  # the episode backs off, on its own clock
                    tokens_in, tokens_out = fault.billed or (0, 0)
                    self._settle(booking, Reply("", {}, input_tokens=tokens_in, output_tokens=tokens_out))
                    raise
                self._settle(booking, fault)
                if fault.retry_now:
                    raise
                if fault.kind in OUTAGE:
                    outages += 1
                if fault.kind not in (*QUOTA, *OUTAGE) or outages >= self.patience.tries:
                    raise Problem(str(fault)) from None
            else:
                self._settle(booking, reply)
                return reply

    def _book(self, request: Request) -> Booking:
        while True:
            with self._lock:
                if self._closed:
                    raise Problem("The measurement has ended.")
                found = self._router.book(request, "lab")
                if not isinstance(found, Wait):
                    return found
                if found.until == inf:
                    raise Problem(found.reason)
                seconds = found.until - self._clock()
                if (seconds > WORTH_TELLING or found.status == "unavailable") and found.until > self._told:
                    self._told = found.until
                    until = time.strftime("%a %H:%M:%S", time.localtime(found.until))
                    self._tell(f"Paused until {until} ({duration(seconds)}). {found.reason}")
            self._sleep(min(max(seconds, 0.01), 60))  # in parts, since a laptop may sleep meanwhile

    def _settle(self, booking: Booking, result: Reply | Fault) -> None:
        with self._lock:
            self._router.settle(booking, result)

    def close(self) -> None:
        """Episodes may still run in other threads, and SQLite crashes if it is closed under one of them."""
        with self._lock:
            self._closed = True
            self._router.close()


@contextmanager
def open_quota(model: Model, limits: Limits, budget: Budget, home: Path, tell: Tell) -> Iterator[SharedQuota]:
    """A hosted model is booked in the home's ledger. A local one is held back only by the caps and its own refusals."""
    with scratch_folder() as folder:
        if model.local:
            prices = Limits(input_price=limits.input_price, output_price=limits.output_price)
            home, budget = write_limits(folder, prices), replace(budget, interval=None, hours=None)
        with closing(SharedQuota(Router([model], budget, time.time, home), tell)) as quota:
            yield quota
