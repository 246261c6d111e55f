"""Sums over episodes. Crafter's score is its authors' own: the geometric mean of the achievements' rates."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import median
from typing import Any

import numpy as np
from numpy.typing import NDArray

from agent.lab.experiment import Report

RESAMPLES = 2000
EXAMPLES = 5


def crafter_score(unlocked: NDArray[np.float64]) -> float:
    """`unlocked` has a row for each episode and a column for each achievement."""
    return float(np.expm1(np.log1p(100 * unlocked.mean(axis=0)).mean()))


def score_interval(unlocked: NDArray[np.float64]) -> list[float]:
    """A 95% bootstrap interval, the same on every run."""
    rng = np.random.default_rng(0)
    scores = [crafter_score(rng.choice(unlocked, len(unlocked))) for _ in range(RESAMPLES)]
    return [round(float(bound), 2) for bound in np.percentile(scores, [2.5, 97.5])]


def summarise(game: str, milestones: Iterable[str], episodes: Sequence[Report]) -> dict[str, Any]:
    """The `summary` of an eval report."""
    names = list(milestones)
    totals = ("ticks", "deaths", "commands", "refused", "model_calls", "input_tokens", "output_tokens")
    causes = _added(episode["causes_of_death"] for episode in episodes)
    summary: dict[str, Any] = {
        **{name: sum(episode[name] for episode in episodes) for name in totals},
        "ticks_by": dict(_added(episode["ticks_by"] for episode in episodes)),
        "milestones": {name: _milestone(name, episodes) for name in names},
        "causes_of_death": {
            cause: {"count": count, "seeds": [e["seed"] for e in episodes if cause in e["causes_of_death"]][:EXAMPLES]}
            for cause, count in causes.most_common()
        },
    }
    if "goal" in episodes[0]:
        summary |= summarise_goals(episodes)
    if game == "crafter":
        unlocked = np.array([[name in episode["milestones"] for name in names] for episode in episodes], dtype=float)
        summary["score"] = round(crafter_score(unlocked), 2)
        summary["score_interval"] = score_interval(unlocked)
        summary["all_achievements"] = float(unlocked.all(axis=1).mean())
    return summary


def summarise_goals(episodes: Sequence[Report]) -> dict[str, Any]:
    names = dict.fromkeys(episode["goal"] for episode in episodes)
    goals = {name: _goal_figures([episode for episode in episodes if episode["goal"] == name]) for name in names}
    return {**_goal_figures(episodes), "goals": goals}


def _goal_figures(episodes: Sequence[Report]) -> dict[str, Any]:
    ticks = [episode["ticks"] for episode in episodes if episode["achieved"]]
    calls = [episode["model_calls"] for episode in episodes]
    tokens = sum(episode["input_tokens"] for episode in episodes)
    return {
        "played": len(episodes),
        "achieved": len(ticks),
        "median_ticks": median(ticks) if ticks else None,
        "median_calls": median(calls),
        "model_calls": sum(calls),
        "calls_after_failure": sum(episode["calls_after_failure"] for episode in episodes),
        "tokens_a_request": round(tokens / sum(calls)) if any(calls) else None,
    }


def _milestone(name: str, episodes: Sequence[Report]) -> dict[str, Any]:
    ticks = [episode["milestones"][name] for episode in episodes if name in episode["milestones"]]
    missed = [episode["seed"] for episode in episodes if name not in episode["milestones"]]
    return {
        "rate": len(ticks) / len(episodes),
        "median_tick": median(ticks) if ticks else None,
        "missed": missed[:EXAMPLES],
    }


def _added(counts: Iterable[dict[str, int]]) -> Counter[str]:
    total: Counter[str] = Counter()
    for each in counts:
        total.update(each)
    return total
