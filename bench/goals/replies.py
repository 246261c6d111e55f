"""Plays a goal with a fixed list of model replies, through the stand-in and the real client."""

import json
from collections import deque
from pathlib import Path

from agent.lab.experiment import Job, plan_experiments, play
from agent.settings import Settings
from tests.standin import StandIn

PLANS = Path(__file__).parent / "plans"
GOALS = f"all,party,{Path(__file__).with_name('unseen.toml')}"


class FixedReplies:
    """Plans and chat replies each keep their order. When the plans run out, the one under way is kept."""

    def __init__(self, replies):
        self.plans = deque(reply for reply in replies if "action" in reply)
        self.chat = deque(reply for reply in replies if "action" not in reply)
        self._aim = ""

    def __call__(self, asked):
        if "action" not in asked.schema["properties"]:
            return self.chat.popleft() if self.chat else {"say": ""}
        plan = self.plans.popleft() if self.plans else {"action": "own_plan", "then": [], "aim": self._aim}
        self._aim = plan.get("aim", "")
        return plan


def play_replies(goal, seed, replies, home, goals=GOALS):
    """The episode's report. `goal` is the name of one of `goals`, which is as for --goals."""
    with StandIn(FixedReplies(replies)) as standin:
        settings = Settings(goals=goals, model=["openai:fixed-replies"], env=standin.env, home=home)
        [experiment] = [each for each in plan_experiments(settings) if each.goal_name == goal]
        return play(Job(experiment, seed), settings.env, print).report


def plan_text(head, replies):
    """One reply a line, so that a plan can be read and mended."""
    lines = ",\n".join(f"  {json.dumps(reply, ensure_ascii=False)}" for reply in replies)
    return f'{json.dumps(head)[:-1]}, "replies": [\n{lines}\n]}}\n'


def write_plan(goal, seed, decided_by, replies):
    PLANS.mkdir(exist_ok=True)
    path = PLANS / f"{goal}-{seed}.json"
    path.write_text(plan_text({"goal": goal, "seed": seed, "decided_by": decided_by}, replies), encoding="utf-8")
    return path
