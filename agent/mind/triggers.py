"""When a decision is worth a call. Times are the world's, so a faster game asks as often for each tick."""

from dataclasses import dataclass
from math import inf

from agent.core.clock import duration
from agent.core.messages import RESTS
from agent.core.state import Cues

NEWS_GAP = 30.0  # news earns a call at most this often, on average
NEWS_BURST = 2.0
FRESH = 5.0
MOST_IDLE_ANSWERS = 2  # after these, a model that is asked for every deed waits for NEWS_GAP
URGENT_GAP, URGENT_BURST = 10.0, 6.0  # likewise, for news that the hero stands waiting to have answered
# By the hero's stance, how long it goes on with no news before the model is asked to look ahead.
GAPS = {
    "aiming": 45.0,
    "chosen": 180.0,
    "company": 300.0,
    "stay": 300.0,
    "scripted": inf,
    "done": inf,
    "impossible": inf,
}


@dataclass(frozen=True)
class Cause:
    text: str
    urgent: bool  # it may draw on the calls that --hours holds in reserve


class Triggers:
    def __init__(self) -> None:
        self.pending = ""  # a cause that holds until a call answers it
        self._asked = -inf
        self._credit = 0.0
        self._urgent_credit = URGENT_BURST
        self._news = 0
        self._sulk = 0.0  # grows while each aim is over at once, so that such a model cannot burn the quota

    def cause(self, cues: Cues, eager: bool) -> Cause | None:
        if cues.by_routine:
            self.pending = ""
        if cues.by_routine or not cues.free:
            return None
        if self.pending:
            return Cause(self.pending, urgent=True)
        if cues.stuck:
            return None
        waited = self._waited(cues)
        if cues.urgent and self._urgent_credit + waited / URGENT_GAP >= 1:
            return Cause(cues.urgent, urgent=False)
        if eager and cues.stance not in (*RESTS, "company"):
            return Cause("it is your move", urgent=False) if cues.idle and not self.dithers(cues) else None
        if cues.aimless and not cues.planned and (waited >= self._sulk or cues.waits):
            return Cause("you need an aim", urgent=True)
        count, latest, when = cues.news
        if (
            cues.stance in ("aiming", "chosen", "company")
            and count != self._news
            and self._credit + waited / NEWS_GAP >= 1
        ):
            age = cues.time - when
            return Cause(latest if age < FRESH else f"{latest} ({duration(age)} ago)", urgent=False)
        if waited >= GAPS[cues.stance]:
            return Cause(cues.setback or "time to look ahead", urgent=False)
        return None

    def dithers(self, cues: Cues) -> bool:
        return cues.idle_answers >= MOST_IDLE_ANSWERS and self._waited(cues) < NEWS_GAP and not cues.waits

    def asked(self, cues: Cues) -> None:
        waited = self._waited(cues)
        self._sulk = min(NEWS_GAP - 1, self._sulk * 2 + 1) if cues.aimless and waited < NEWS_GAP else 0
        self._credit = max(0, min(NEWS_BURST, self._credit + waited / NEWS_GAP) - 1) if waited < inf else 0
        self._urgent_credit = min(URGENT_BURST, self._urgent_credit + waited / URGENT_GAP)
        if cues.urgent:
            self._urgent_credit = max(0, self._urgent_credit - 1)
        self._asked, self._news, self.pending = cues.time, cues.news[0], ""

    def _waited(self, cues: Cues) -> float:
        return abs(cues.time - self._asked)  # a new world's clock may be behind the old one's
