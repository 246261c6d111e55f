"""Why the hero does what it is doing just now, in the words of whoever is in charge."""

from agent.control.arbiter import Arbiter
from agent.core.plan import Plan
from agent.core.state import Thinking
from agent.core.text import spoken
from agent.language.plan import Choice

HELD = {"paused": "it is on hold", "manual": "you have the controls"}
RESTS = {
    "stay": "the model chose to stay",
    "done": "the goal is met",
    "impossible": "the goal is given up",
}


def why(arbiter: Arbiter, thinking: Thinking) -> str:
    acting = arbiter.acting
    if not acting:
        return _why_idle(arbiter, thinking)
    plan, course = acting.queue.waiting[0], arbiter.course
    purpose = acting.task.option.why if acting.task else ""
    if plan.author == "reflex":
        return _joined("a reflex", purpose)
    if plan.author == "company":
        return _joined(f"to keep {arbiter.escort.leader or 'them'} company", purpose)
    if asked := _who_asked(plan):
        return asked
    if acting is arbiter.executors["aim"]:
        owner = "the model's" if plan.author == "model" else "the autopilot's"
        return _joined(f"{owner} aim is {spoken(arbiter.game.aim)}" if arbiter.game.aim else f"{owner} choice", purpose)
    chosen = "the model chose it" if isinstance(plan.step.node, Choice) else "a step of the model's plan"
    return course.words.thoughts or chosen


def thoughts(arbiter: Arbiter) -> str:
    """The planner's last, unless somebody else has taken over."""
    if acting := arbiter.acting:
        plan = acting.queue.waiting[0]
        is_set_aside = plan.author not in ("model", "autopilot") or bool(_who_asked(plan))
    else:
        is_set_aside = arbiter.mode != "playing" or arbiter.staying
    return "" if is_set_aside else arbiter.course.words.thoughts


def _joined(cause: str, purpose: str) -> str:
    return f"{cause} · {purpose}" if purpose else cause


def _who_asked(plan: Plan) -> str:
    if plan.is_job:
        return f'its part in the party\'s plan: "{plan.text}"'
    if plan.reaction:
        return f'the rule "{plan.text}"'
    if plan.is_favour:
        return f"{plan.speaker} asked for it"
    if plan.author != "order":
        return ""
    if plan.is_goal:
        return f'your goal: "{plan.text}"'
    return f'{plan.speaker}\'s order: "{plan.text}"' if plan.speaker else f'your order: "{plan.text}"'


def _why_idle(arbiter: Arbiter, thinking: Thinking) -> str:
    course = arbiter.course
    if arbiter.mode in HELD:
        return HELD[arbiter.mode]
    if arbiter.staying:
        return "it was told to stay"
    if arbiter.party_mode != "playing":
        return "the party has no work for it just now"
    if not arbiter.game.my_turn:
        return "it is not its turn"
    if arbiter.escort.leader:
        return f"it keeps {arbiter.escort.leader} company"
    if thinking.deciding:
        return "it waits for the model's answer"
    if course.rest:
        return _joined(RESTS[course.rest], course.words.thoughts)
    if thinking.status == "off" and arbiter.behaviour.fallback == "none":
        return "it waits for your orders"
    return ""
