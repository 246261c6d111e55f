"""A goal on a real server, as its file has it."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, RootModel, model_validator

from agent.core.errors import Problem
from agent.core.rulebook import Amount, Name
from agent.core.text import one_line, read_toml
from agent.lab.goals.goal import BaseGoal
from bench.goals.servers.checks import Check, Did

SUITES = Path(__file__).parents[1]
UNSEEN_DEEDS = {"rom": ("learn", "worship", "sleep"), "crossfire": ("give", "use", "cast")}
HERO, PASSWORD = "Adalind", "Xyzzy1234"


class ServerGoal(BaseGoal):
    """A tick is a second of the game's time."""

    game: Literal["rom", "crossfire"]
    checks: Annotated[tuple[Check, ...], Field(min_length=1, max_length=50)]
    ticks: Amount = 900
    calls: Amount = 20
    character: str = ""  # as for --character
    money: NonNegativeInt = 0  # in silver
    start: str = ""  # a room's number, or a map's path
    cell: tuple[int, int] | None = None  # on that map
    health: Amount | None = None
    pack: dict[str, Amount] = Field({})  # by an object's number, or an archetype
    unidentified: dict[str, Amount] = Field({})  # likewise, in Crossfire

    @model_validator(mode="after")
    def _suits_its_game(self):
        for check in self.checks:
            if isinstance(check, Did) and check.deed in UNSEEN_DEEDS[self.game]:
                raise ValueError(f"{self.game} keeps no account of the deed '{check.deed}'")
        has_cell = self.cell or any(getattr(check, "cell", None) for check in self.checks)
        if self.game == "rom" and (has_cell or self.unidentified):
            raise ValueError("`cell` and `unidentified` are for crossfire alone")
        if self.game == "crossfire" and bool(self.start) != bool(self.cell):
            raise ValueError("give `start` and `cell` together")
        return self


class Suite(RootModel[Annotated[dict[Name, ServerGoal], Field(min_length=1)]]):
    pass


def read_suite(suite, names=()):
    """`suite` is a file, or the name of one in bench/goals. With no names, it gives all its goals."""
    path = Path(suite) if suite.lower().endswith(".toml") else SUITES / f"{suite}.toml"
    goals = read_toml(path, Suite).root
    for name in names:
        if name not in goals:
            raise Problem(f"There is no goal '{one_line(name, 40)}' in {path}. Choose from: {', '.join(goals)}.")
    return {name: goals[name] for name in names or goals}
