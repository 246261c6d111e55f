"""Two sides on matched seeds: what is measured, and how far a difference can be trusted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

import numpy as np
from pydantic import ValidationError

from agent.core.errors import Problem
from agent.core.personas import persona_at
from agent.core.rulebook import Rulebook
from agent.core.text import first_complaint, one_line
from agent.lab.experiment import EPISODE_SETTINGS, Report
from agent.models.catalog import PROVIDERS
from agent.session.bot import FALLBACKS
from agent.settings import Settings

VARIABLE = sorted(EPISODE_SETTINGS - {"game", "name", "ticks"} | {"prompts"})
ENOUGH_ALIKE = 6  # so many equal differences are too many for chance: 2 / 2**6 is under 5%


def read_side(text: str, settings: Settings) -> Settings:
    """A side is a model, a control mode, a prompt folder or NAME=VALUE; or several of them, with commas between."""
    changes: dict[str, Any] = {}
    for part in [text] if _is_folder(text) else map(str.strip, text.split(",")):
        name, _, value = part.partition("=")
        name = name.strip().lower().replace("-", "_")
        if part.lower() in FALLBACKS or part.lower().partition(":")[0] in PROVIDERS:
            changes["model"] = [part]
        elif part.lower() in ("skills", "direct"):
            changes["control"] = part
        elif _is_folder(part) or persona_at(Path(part)):
            changes["prompts"] = part
        elif Path(part) == Path("prompts"):  # outside a clone, it stands for the usual ones
            changes["prompts"] = None
        elif value and name in VARIABLE:
            changes[name] = value
        else:
            kinds = "a prompt folder, a model, skills, direct, or a setting such as chain=false"
            raise Problem(f"'{one_line(part, 80)}' is no side to compare. Name {kinds}.")
    try:
        checked = Settings.model_validate(changes)
    except ValidationError as error:
        raise Problem(f"Bad side, {first_complaint(error)}. Change '{one_line(text, 80)}'.") from None
    return settings.model_copy(update={name: getattr(checked, name) for name in changes})


def _is_folder(text: str) -> bool:
    try:
        return bool(text) and Path(text).expanduser().is_dir()
    except (OSError, RuntimeError):  # too long for a path, or an unknown ~user
        return False


@dataclass(frozen=True)
class Side:
    """As the JSON report has it."""

    side: str
    decided_by: str
    values: list[float]
    censored: int  # episodes that never reached the milestone
    episodes: list[Report]

    @property
    def calls(self) -> float:
        return fmean(episode["model_calls"] for episode in self.episodes)


@dataclass(frozen=True)
class Measure:
    label: str
    of: Callable[[Report], float]
    more_is_better: bool = True
    milestone: str = ""  # an episode that never reaches it counts as its greatest length

    def side(self, name: str, decider: str, episodes: list[Report]) -> Side:
        censored = [episode for episode in episodes if self.milestone and self.milestone not in episode["milestones"]]
        return Side(name, decider, list(map(self.of, episodes)), len(censored), episodes)


def read_measure(text: str, rules: Rulebook, ticks: int, goals: bool = False) -> Measure:
    kind, _, name = (part.strip() for part in text.lower().partition(":"))
    if kind == "milestones" and not name:
        return Measure("milestones", lambda report: len(report["milestones"]))
    if kind == "achieved" and not name and goals:
        return Measure("goals achieved", lambda report: int(report["achieved"]))
    if kind == "calls" and not name:
        return Measure("calls", lambda report: report["model_calls"], more_is_better=False)
    if kind == "deaths" and not name:
        return Measure("deaths", lambda report: report["deaths"], more_is_better=False)
    if kind == "ticks" and name in rules.milestones:
        return Measure(f"ticks to {name}", lambda report: report["milestones"].get(name, ticks), False, name)
    if kind == "item" and name in rules.items:
        return Measure(f"{name} held at the end", lambda report: report["inventory"].get(name, 0))
    choices = {"ticks": list(rules.milestones), "item": list(rules.items)}.get(kind)
    remedy = "Choose milestones, deaths, calls, ticks:MILESTONE, item:ITEM or, with --goals, achieved"
    if choices:
        remedy = f"After {kind}: put one of {', '.join(choices)}"
    raise Problem(f"'{one_line(text, 60)}' is no measure. {remedy}.")


@dataclass(frozen=True)
class Difference:
    difference: float  # the mean of the second side less the first
    interval: tuple[float, float] | None  # 95%, by Student's t; None when the pairs are too few
    detectable: float | None  # the least true difference that would be found four times in five

    @property
    def sign(self) -> int:
        """Zero unless the interval excludes it."""
        low, high = self.interval or (0, 0)
        if low > 0:
            return 1
        return -1 if high < 0 else 0


def paired_difference(first: Sequence[float], second: Sequence[float]) -> Difference:
    differences = [b - a for a, b in zip(first, second, strict=True)]
    mean, pairs = fmean(differences), len(differences)
    if len(set(differences)) == 1:  # no spread to judge the noise by
        return Difference(mean, (mean, mean) if pairs >= ENOUGH_ALIKE else None, None)
    error = stdev(differences) / sqrt(pairs)
    margin = t_quantile(0.975, pairs - 1) * error
    return Difference(mean, (mean - margin, mean + margin), margin + t_quantile(0.8, pairs - 1) * error)


def t_quantile(share: float, freedom: int) -> float:
    """A quantile of Student's t. As an angle, its density is a power of the cosine, which is easily summed."""
    edges = np.linspace(-np.pi / 2, np.pi / 2, 100_001)
    mass = np.cumsum(np.cos((edges[:-1] + edges[1:]) / 2) ** (freedom - 1))
    return sqrt(freedom) * float(np.tan(np.interp(share * mass[-1], mass, edges[1:])))
