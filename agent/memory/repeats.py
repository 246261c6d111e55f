"""Commands that have changed nothing, or have cost health, and when each may be sent again. It lasts for one run."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from agent.core.scene import Scene

MOST_REPEATS = 12  # in one setting
# Seconds before each of the last tries, in case something has changed that does not show.
WAITS = (10.0, 60.0, 360.0, 2160.0)
MOST_BY_CHANCE = 1000
HARMFUL_AFTER = 2  # times in a row that it has cost health
HARM_LASTS = 1200.0  # seconds
RESERVE = 1 / 3  # of its health, which the hero does not spend
MOST_KEPT = 200
SETTINGS_KEPT = 20  # of one command in one place
ANYWHERE = object()


class Misses(NamedTuple):
    times: int = 0
    by_chance: bool = False

    @property
    def wait(self) -> float:
        """Seconds before the next try."""
        left = (MOST_BY_CHANCE if self.by_chance else MOST_REPEATS) - self.times
        if left > len(WAITS):
            return -math.inf
        return WAITS[-left] if left > 0 else math.inf


@dataclass
class Record:
    """Of one command, in one place or anywhere."""

    misses: dict[Hashable, Misses] = field(default_factory=dict)  # by setting
    when: float = 0
    hurts: int = 0  # times in a row
    hurt_by: Hashable = None  # the target
    cost: int = 0  # in health, the last time

    def missed(self, scene: Scene, by_chance: bool) -> Misses:
        setting = scene.setting
        earlier = self.misses.pop(setting, Misses())
        self.misses[setting] = Misses(earlier.times + 1, earlier.by_chance or by_chance)
        if len(self.misses) > SETTINGS_KEPT:
            del self.misses[next(iter(self.misses))]
        return self.misses[setting]

    def hurt(self, scene: Scene, cost: int) -> None:
        self.hurts = self.hurts + 1 if self.hurt_by == scene.target else 1
        self.hurt_by, self.cost = scene.target, cost

    def objection(self, scene: Scene, now: float) -> str:
        """One that hurts but works is allowed while there is health to spare."""
        misses = self.misses.get(scene.setting, Misses())
        is_harmful = self.hurts >= HARMFUL_AFTER and self.hurt_by == scene.target and now < self.when + HARM_LASTS
        is_too_dear = scene.health - self.cost < RESERVE * scene.max_health
        if is_harmful and scene.is_calm and (misses.times or is_too_dear):
            return f"has cost health here {self.hurts} times, {self.cost} the last time"
        if now < self.when + misses.wait:
            return f"has changed nothing here in {misses.times} tries"
        return ""


class Repeats:
    def __init__(self) -> None:
        self._records: dict[tuple[str, Hashable], Record] = {}

    def find(self, command: str, scene: Scene) -> Record | None:
        return self._records.get((command, scene.place)) or self._records.get((command, ANYWHERE))

    def open(self, command: str, scene: Scene, is_step: bool, now: float) -> Record:
        """The record to write a try in."""
        key = command, scene.place if is_step or scene.place_matters else ANYWHERE
        record = self._records.pop(key, Record())
        self._records[key] = record  # last, so that it is kept longest
        record.when = now
        if len(self._records) > MOST_KEPT:
            del self._records[next(iter(self._records))]
        return record

    def worked(self, command: str, scene: Scene) -> None:
        """A record for anywhere is of many targets, and its success with one says nothing of the rest."""
        if record := self._records.get((command, scene.place)):
            record.misses.clear()
        elif record := self._records.get((command, ANYWHERE)):
            record.misses.pop(scene.setting, None)

    def spared(self, command: str, scene: Scene) -> None:
        if (record := self.find(command, scene)) and record.hurt_by == scene.target:
            record.hurts = 0

    def objection(self, command: str, scene: Scene, now: float) -> str:
        """Why it is not to be sent now."""
        reason = record.objection(scene, now) if (record := self.find(command, scene)) else ""
        return reason and f'"{command}" {reason}'
