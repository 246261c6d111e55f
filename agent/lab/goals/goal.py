"""A goal as it is written in a goals file, and the verdict on an episode of it. docs/goals.md describes the file."""

from collections import deque
from pathlib import Path
from typing import Annotated, Any, Protocol

from pydantic import Field, NonNegativeInt, RootModel, StringConstraints

from agent.core.errors import Problem
from agent.core.files import RULES
from agent.core.rulebook import Amount, Goods, Name, Row
from agent.core.text import HERO_NAME, one_line, read_toml
from agent.lab.goals.checks import Check, Requirement
from agent.lab.goals.players import Script

SHIPPED = RULES / "goals.toml"
FOR_PARTIES = RULES / "party_goals.toml"
JUDGE_EVERY = 5  # ticks
STEADY = 0.8  # the share of its time for which a lasting goal must hold: a guard may step out to fight or to eat
HeroName = Annotated[str, StringConstraints(pattern=f"^(?:{HERO_NAME.pattern})$")]


class BaseGoal(Row):
    """What a goal has in any game."""

    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]
    checks: tuple[Requirement, ...]
    ticks: Amount = 2000
    calls: Amount = 40
    lasts: NonNegativeInt = 0


class Goal(BaseGoal):
    checks: Annotated[tuple[Check, ...], Field(min_length=1, max_length=50)]
    pack: Goods = Field({})
    mates: Annotated[tuple[HeroName, ...], Field(max_length=7)] = ()
    players: Annotated[tuple[Script, ...], Field(max_length=20)] = ()


class GoalsFile(RootModel[Annotated[dict[Name, Goal], Field(min_length=1)]]):
    pass


def read_goals(text: str) -> dict[str, Goal]:
    """What --goals names: `all`, `party`, shipped goals and files, with commas between."""
    shipped, for_parties = read_toml(SHIPPED, GoalsFile).root, read_toml(FOR_PARTIES, GoalsFile).root
    goals: dict[str, Goal] = {}
    for part in map(str.strip, text.split(",")):
        if part.lower() == "all":
            goals |= shipped
        elif part.lower() == "party":
            goals |= for_parties
        elif part.lower() in shipped | for_parties:
            goals[part.lower()] = (shipped | for_parties)[part.lower()]
        elif part.lower().endswith(".toml"):
            goals |= read_toml(Path(part).expanduser(), GoalsFile).root
        else:
            choices = ", ".join(shipped)
            raise Problem(f"There is no goal '{one_line(part, 40)}'. Give --goals all, a .toml file, or of: {choices}.")
    return goals


class Judged(Protocol):
    """What the checks read."""

    now: int  # in ticks


class Judge:
    def __init__(self, goal: BaseGoal, world: Judged) -> None:
        self.goal, self.world = goal, world
        self.achieved = False
        self._samples = goal.lasts // JUDGE_EVERY + 1
        self._held: deque[bool] = deque(maxlen=self._samples)
        self._judged_at = 0

    def decided(self) -> bool:
        """Whether the goal is met, or can no longer be. Ask on every tick."""
        if self.world.now - self._judged_at < JUDGE_EVERY:
            return self.achieved
        self._judged_at = self.world.now
        self._held.append(not any(check.missing(self.world) for check in self.goal.checks))
        steady = len(self._held) == self._samples and self._held.count(True) >= STEADY * self._samples
        if steady and self._held[-1]:
            self.achieved = True
        return self.achieved or any(check.broken(self.world) for check in self.goal.checks)

    def verdict(self) -> dict[str, Any]:
        if self.achieved:
            return {"achieved": True, "missing": []}
        missing = [text for check in self.goal.checks if (text := check.missing(self.world))]
        if not missing and self.goal.lasts:
            missing = [f"it did not last for {self.goal.lasts} ticks"]
        return {"achieved": not missing, "missing": missing}
