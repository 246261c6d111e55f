"""The end of a loop: go round again, or be done. Every loop is bounded, and stops if it changes nothing."""

from agent.core.condition import holds, phrase
from agent.core.game import Game
from agent.core.plan import LOOP, REPEAT, Plan, Step

MOST_ROUNDS = 100  # of a loop that names no number
MOST_IDLE_ROUNDS = 3


def is_over(game: Game, step: Step, now: float) -> bool:
    """Whether a step's time is up, or its condition has come true."""
    args, elapsed = step.intent.args, 0 if step.began is None else now - step.began
    if "seconds" in args and elapsed >= step.intent.number("seconds", 0):
        return True
    return "until" in args and bool(holds(args["until"], game.read_gauge))


def unknowable(game: Game, condition: str) -> str:
    return f"this game does not show whether {phrase(condition)}" if holds(condition, game.read_gauge) is None else ""


def innermost_loop(plan: Plan) -> Step | None:
    """The `repeat` that closes the loop which the step under way is in."""
    depth = 0
    for step in plan.steps[plan.at + 1 :]:
        depth += (step.intent.verb == LOOP) - (step.intent.verb == REPEAT)
        if depth < 0:
            return step
    return None


def end_round(game: Game, plan: Plan, now: float) -> tuple[str, str] | None:
    """The status and detail with which the loop ends, or None if the plan has gone back to its start."""
    step, intent = plan.step, plan.step.intent
    step.done, step.total = step.done + 1, intent.number("count", 0)
    plan.idle_rounds, plan.fruitful = 0 if plan.fruitful else plan.idle_rounds + 1, False
    if step.done == step.total or is_over(game, step, now):
        return "done", ""
    if plan.idle_rounds >= MOST_IDLE_ROUNDS and not (step.total or "seconds" in intent.args):
        return "failed", f"{MOST_IDLE_ROUNDS} rounds in a row changed nothing, so the loop was stopped"
    if step.done >= (step.total or MOST_ROUNDS):
        return "failed" if "until" in intent.args else "done", f"a loop runs {MOST_ROUNDS} rounds at most"
    depth = 1
    while depth and plan.at:
        plan.at -= 1
        depth += (plan.step.intent.verb == REPEAT) - (plan.step.intent.verb == LOOP)
        plan.steps[plan.at] = plan.step.afresh()
    return None
