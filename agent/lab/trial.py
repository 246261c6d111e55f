"""Three short goals, to tell whether a model plays better with the full prompts or the compact ones."""

from agent.core.errors import Problem
from agent.core.files import RULES
from agent.lab.experiment import Job, plan_experiments, play
from agent.lab.shared_quota import Patience, Tell, open_quota
from agent.models.base import Model
from agent.models.budget import Budget
from agent.settings import Settings

GOALS = RULES / "trial_goals.toml"
SEED = 1
FORMS = {False: "full", True: "compact"}
FLAGS = {False: "--no-compact", True: "--compact"}
WITH_A_LOCAL_MODEL = Patience(tries=1, output=400)  # a small one may ramble until its time is up, and would again


def try_model(model: Model, settings: Settings, tell: Tell) -> str:
    """A hosted model that meets every goal in its usual form is spared the calls for the other."""
    usual, other = model.small, not model.small
    met, played = _goals_met(model, settings, usual, tell)
    result = f"{model.spec} met {met} of {played} with the {FORMS[usual]} prompts"
    if met == played and not model.local:
        return f"{result}, which it gets by default."
    try:
        rival, _ = _goals_met(model, settings, other, tell, to_match=met)
    except Problem as problem:
        return f"{result}, which it gets by default. With the {FORMS[other]} ones: {problem}"
    result += f", and {rival if rival >= met else 'fewer'} with the {FORMS[other]} ones."
    if rival > met:
        return f"{result} It plays better with those: pass {FLAGS[other]}."
    if not met:
        return f"{result} It is too weak to be given a goal."
    return f"{result} It plays {'better' if met > rival else 'as well'} with the first, which it gets by default."


def _goals_met(model: Model, settings: Settings, compact: bool, tell: Tell, to_match: int = 0) -> tuple[int, int]:
    """And of how many. It stops once too few are left to match that number."""
    shape = {"game": "realm", "model": [model.spec], "goals": str(GOALS), "compact": compact, "rules": None}
    experiments, met = plan_experiments(settings.model_copy(update=shape)), 0
    with open_quota(model, experiments[0].limits, Budget(), settings.home, tell) as quota:
        if model.local:
            quota.patience = WITH_A_LOCAL_MODEL
        for played, experiment in enumerate(experiments):
            if met + len(experiments) - played < to_match:
                break
            if play(Job(experiment, SEED), settings.env, tell, quota).report["achieved"]:
                met += 1
    return met, len(experiments)
