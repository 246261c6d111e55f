"""Answers that have achieved a goal on a real server, kept to be replayed as tests."""

import json
import time
from pathlib import Path

from agent.lab.scratch import scratch_folder
from agent.settings import Settings
from bench.goals.replies import FixedReplies, plan_text
from bench.goals.servers.goal import read_suite
from bench.goals.servers.play import SPEED, play
from tests.standin import StandIn

PLANS = Path(__file__).with_name("plans")
BUDGET = 60  # seconds that the replays on one server may take in the tests
SPEEDS = {"rom": 8, "crossfire": SPEED}
TRIALS = 2  # these servers take no seed


def kept_plans():
    return {path.stem: json.loads(path.read_text("utf-8")) for path in sorted(PLANS.glob("*.json"))}


def replay(plan):
    """The episode's report."""
    [(name, goal)] = read_suite(plan["suite"], [plan["goal"]]).items()
    with StandIn(FixedReplies(plan["replies"])) as standin, scratch_folder() as home:
        settings = Settings(model=["openai:fixed-replies"], env=standin.env, home=home)
        return play(name, goal, settings, home / "out", SPEEDS[goal.game])


def _game_of(plan):
    return read_suite(plan["suite"])[plan["goal"]].game


def keep(result, decided_by):
    """Says what became of it."""
    name = f"{result['suite']}-{result['goal']}"
    others = [plan for other, plan in kept_plans().items() if other != name and _game_of(plan) == _game_of(result)]
    left = BUDGET - sum(plan["seconds"] for plan in others)
    began = time.monotonic()
    for trial in range(1, TRIALS + 1):
        if not (report := replay(result))["achieved"]:
            return f"{name} does not replay: {'; '.join(report['missing'])}."
        if (seconds := round((time.monotonic() - began) / trial)) > left:
            return f"{name} replays in {seconds} s, but the tests have only {left} s left."
    head = {"suite": result["suite"], "goal": result["goal"], "decided_by": decided_by, "seconds": seconds}
    PLANS.mkdir(exist_ok=True)
    (PLANS / f"{name}.json").write_text(plan_text(head, result["replies"]), encoding="utf-8")
    return f"{name} is kept."
