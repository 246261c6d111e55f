"""Tools for the goal suite. docs/goals.md describes them."""

import argparse
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from agent.lab.experiment import read_seeds
from agent.lab.goals.goal import read_goals
from bench.goals import solver
from bench.goals.replies import play_replies, write_plan


def solve(seeds):
    for name, goal in read_goals("all").items():
        ticks = []
        for seed in read_seeds(seeds):
            player = solver.Solver(goal, seed)
            achieved = player.play(getattr(solver, name)(player))["achieved"]
            ticks.append(player.realm.now if achieved else "failed")
        print(f"{name} (limit {goal.ticks}):", *ticks, flush=True)


def keep(folder, goal, seed, decided_by):
    replies = [json.loads(path.read_text("utf-8-sig")) for path in sorted(folder.glob("*.accepted.json"))]
    with TemporaryDirectory() as home:
        report = play_replies(goal, seed, replies, Path(home))
    if not report["achieved"]:
        sys.exit(f"These {len(replies)} replies do not achieve {goal}: {'; '.join(report['missing'])}.")
    print(f"Kept in {write_plan(goal, seed, decided_by, replies)}")


parser = argparse.ArgumentParser(prog="python -m bench.goals", description=__doc__)
commands = parser.add_subparsers(required=True)
solving = commands.add_parser("solve", help="play every shipped goal with the scripted hero who sees the whole map")
solving.add_argument("--seeds", default="1-10")
solving.set_defaults(run=solve)
keeping = commands.add_parser("keep", help="keep a relay's answers to one goal as a test")
keeping.add_argument("folder", type=Path)
keeping.add_argument("goal")
keeping.add_argument("--seed", type=int, default=1)
keeping.add_argument("--decided-by", required=True, help="the model that answered")
keeping.set_defaults(run=keep)
arguments = vars(parser.parse_args())
arguments.pop("run")(**arguments)
