"""The counts of a run, for reports."""

from collections import Counter
from typing import Any

from agent.core.skill import Event

OWNERS = ("reflex", "order", "model", "autopilot", "idle")


class Tally:
    def __init__(self) -> None:
        self.milestones: dict[str, int] = {}
        self.causes_of_death: Counter[str] = Counter()
        self.commands = 0
        self.refused = 0
        self.futile = 0, ""  # the most times that a command has changed nothing in one setting, and which
        self.skipped_lines = 0
        self.ticks_by = dict.fromkeys(OWNERS, 0)
        self._last_turn = "idle", False
        self._step_times: Counter[int] = Counter()  # in tens of microseconds, so that a week's worth stays small

    def count(self, event: Event, tick: int) -> None:
        if event.kind == "refused":
            self.refused += 1
        elif event.kind == "milestone":
            self.milestones.setdefault(event.text, event.data.get("tick", tick))
        elif event.kind == "death":
            self.causes_of_death[event.data.get("cause", "unknown")] += 1

    def turn(self, owner: str, commanded: bool, times: int = 1) -> None:
        self._last_turn = owner, commanded
        self.ticks_by[owner] = self.ticks_by.get(owner, 0) + times
        if commanded:
            self.commands += times

    def take_back(self) -> None:
        """Uncount the last turn, when the world has stopped before it."""
        self.turn(*self._last_turn, times=-1)

    def time_step(self, seconds: float) -> None:
        self._step_times[min(round(seconds * 100_000), 100_000)] += 1

    def step_ms(self, share: float) -> float:
        rank = share * self._step_times.total()
        for time, count in sorted(self._step_times.items()):
            rank -= count
            if rank <= 0:
                return time / 100
        return 0.0

    def counts(self) -> dict[str, Any]:
        return {
            "milestones": dict(self.milestones),
            "deaths": self.causes_of_death.total(),
            "causes_of_death": dict(self.causes_of_death),
            "commands": self.commands,
            "refused": self.refused,
            "futile": {"times": self.futile[0], "command": self.futile[1]},
            "skipped_lines": self.skipped_lines,
            "ticks_by": dict(self.ticks_by),
        }
