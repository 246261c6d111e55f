"""Action memory: what was tried and what came of it. Repeats without progress are withheld for a growing time."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from agent.core.option import Option
from agent.core.skill import End, Outcome
from agent.core.text import spoken
from agent.memory.ledger import Ledger
from agent.memory.repeats import Repeats

FREE_REPEATS = 2  # of a deed that works but leads nowhere
FIRST_BAN = 10.0
LONGEST_BAN = 1200.0
FORGIVEN_AFTER = 600.0


@dataclass(frozen=True)
class Trial:
    label: str
    outcome: str
    changed: str
    when: float
    stalls: int  # tries in a row without progress
    banned_until: float


class Actions:
    def __init__(self) -> None:
        self.trials = Ledger(Trial, 200)
        self.repeats = Repeats()

    def record(self, option: Option, outcome: Outcome, changed: Mapping[str, int], now: float) -> None:
        last = self.trials.get(option.id)
        stalls = last.stalls if last and now < max(last.when, last.banned_until) + FORGIVEN_AFTER else 0
        failed = outcome.end not in (End.DONE, End.REPLACED)
        ban = 0.0
        if (option.serves and changed and outcome.end is not End.REFUSED) or (option.restful and not failed):
            stalls = 0
        elif outcome.end is not End.REPLACED:
            stalls += 1
            if failed or stalls > FREE_REPEATS:
                ban = min(LONGEST_BAN, FIRST_BAN * 2 ** min(stalls - 1, 10))
        change = ", ".join(f"{count:+} {spoken(name)}" for name, count in list(changed.items())[:4])
        self.trials.put(option.id, Trial(option.label, str(outcome), change, now, stalls, now + ban))

    def lift_ban(self, option_id: str) -> None:
        if (trial := self.trials.get(option_id)) and trial.stalls:
            self.trials.put(option_id, replace(trial, stalls=0, banned_until=trial.when))

    def lift_bans(self) -> None:
        """In another place the same id is another deed."""
        for option_id in list(self.trials):
            self.lift_ban(option_id)

    def vet(self, option: Option, now: float) -> Option:
        trial = self.trials.get(option.id)
        if not trial or now >= trial.banned_until:
            return option
        reason = f"done {trial.stalls} times with no progress" if trial.outcome.startswith(End.DONE) else trial.outcome
        return option.withhold(reason, f"{trial.banned_until - trial.when:.0f} s have passed")
