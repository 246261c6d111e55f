"""The beginning and the end of a round. Every loop is bounded, and stops if it changes nothing."""

from agent.core.game import Game
from agent.core.plan import Plan
from agent.language.intent import Intent
from agent.language.plan import Loop
from agent.language.step import Step

MOST_ROUNDS = 100  # of a loop that names no number
MOST_IDLE_ROUNDS = 3

Ending = tuple[str, str]  # a step's status, and the detail


def is_over(game: Game, bounds: Intent | Loop, began: float | None, now: float) -> bool:
    """Whether the time is up, or the condition has come true."""
    if bounds.seconds is not None and began is not None and now - began >= bounds.seconds:
        return True
    return bounds.until is not None and bounds.until.holds(game.read_gauge)


def turn_loop(game: Game, plan: Plan, loop: Loop, now: float) -> Ending | None:
    """How the loop that is the step under way ends, or None if a round of it has been begun."""
    step = plan.step
    ending = _before_first_round(game, loop, now) if step.began is None else _after_round(game, plan, loop, now)
    if not ending:
        _begin_round(step, now)
    return ending


def _before_first_round(game: Game, loop: Loop, now: float) -> Ending | None:
    if loop.until and (reason := loop.until.unknowable(game.read_gauge)):
        return "failed", reason
    return ("done", "") if is_over(game, loop, None, now) else None


def _after_round(game: Game, plan: Plan, loop: Loop, now: float) -> Ending | None:
    step = plan.step
    step.done, step.total = step.done + 1, loop.times
    plan.idle_rounds = 0 if plan.fruitful else plan.idle_rounds + 1
    plan.fruitful = False
    if step.done == loop.times or is_over(game, loop, step.began, now):
        return "done", ""
    if plan.idle_rounds >= MOST_IDLE_ROUNDS and not loop.times and loop.seconds is None:
        return "failed", f"{MOST_IDLE_ROUNDS} rounds in a row changed nothing, so the loop was stopped"
    if step.done >= (loop.times or MOST_ROUNDS):
        return "failed" if loop.until else "done", f"a loop runs {MOST_ROUNDS} rounds at most"
    return None


def _begin_round(step: Step, now: float) -> None:
    if step.began is None:
        step.began = now
    step.steps, step.at = [inner.afresh() for inner in step.steps], 0
