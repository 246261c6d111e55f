"""Plays a suite of goals on a real server, or some of them. docs/goals.md describes it."""

import argparse
import json
import signal
import sys
from pathlib import Path

from agent.cli.eval import show_goals
from agent.core.errors import Problem
from agent.lab.goals.goal import Judge
from agent.lab.relay.folder import announce
from agent.lab.scores import summarise_goals
from agent.settings import load_settings
from bench.goals.servers import plans
from bench.goals.servers.goal import read_suite
from bench.goals.servers.play import SPEED, begun, decided_by, play


def show(episodes):
    show_goals(summarise_goals(episodes), episodes)
    print(f"Decided by {', '.join(sorted({episode['decided_by'] for episode in episodes}))}.")


def play_suite(suite, names, model, out, speed):
    goals, settings, episodes = read_suite(suite, names), load_settings({"model": [model]}), []
    print(f"Decided by {decided_by(settings)}, at {speed} times the game's speed.", flush=True)
    label = Path(suite).stem
    for number, (name, goal) in enumerate(goals.items(), 1):
        announce(f"Goal {number} of {len(goals)} begins, with a new character on a fresh server. Forget any other.")
        report = play(name, goal, settings, out / f"{label}-{name}", speed, suite=label)
        episodes.append(report)
        print(f"{name}: {report['ending']}.", *report["missing"], sep="\n    ", flush=True)
    show(episodes)
    print(f"Each goal's story and recording are in {out}.")


def check_suite(suite, names):
    for name, goal in read_suite(suite, names).items():
        with begun(name, goal, load_settings({"model": ["none"]})) as episode:
            account = episode.stage.account
            print(f"{name} starts at {account.place}, with:", *(thing.label for thing in account.things), sep="\n    ")
            print("  It lacks:", *Judge(goal, account).verdict()["missing"], sep="\n    ", flush=True)


def results_in(folders):
    paths = [path for folder in folders for path in sorted(folder.glob("**/result.json"))]
    if not paths:
        raise Problem("There is no result.json in those folders. Name the --out of a run.")
    return [json.loads(path.read_text("utf-8")) for path in paths]


def sum_up(folders):
    show([result | {"goal": f"{result['suite']}-{result['goal']}"} for result in results_in(folders)])


def keep_plans(folders, decided_by):
    for result in sorted(results_in(folders), key=lambda result: result["ticks"]):
        if result["achieved"] and result["replies"]:
            print(plans.keep(result, decided_by), flush=True)


parser = argparse.ArgumentParser(prog="python -m bench.goals.servers", description=__doc__)
commands = parser.add_subparsers(required=True)
playing = commands.add_parser("play", help="play goals, one after another")
checking = commands.add_parser("check", help="stage goals without playing them, and show how each starts")
for command in (playing, checking):
    command.add_argument("suite", help="rom, crossfire, or a .toml file")
    command.add_argument("names", nargs="*", metavar="goal", help="by default, all")
playing.add_argument("--model", default="autopilot")
playing.add_argument("--out", type=Path, required=True, help="a folder, in which each goal gets its own")
playing.add_argument("--speed", type=int, choices=range(1, 13), metavar="1-12", default=SPEED)
playing.set_defaults(run=play_suite)
checking.set_defaults(run=check_suite)
summing = commands.add_parser("sum", help="sum up the results of several runs")
keeping = commands.add_parser("keep", help="keep as tests the plans of achieved goals that replay, the quickest first")
for command in (summing, keeping):
    command.add_argument("folders", type=Path, nargs="+")
summing.set_defaults(run=sum_up)
keeping.add_argument("--decided-by", required=True, help="the model that answered")
keeping.set_defaults(run=keep_plans)
arguments = vars(parser.parse_args())
signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that no server is left behind
try:
    arguments.pop("run")(**arguments)
except Problem as problem:
    sys.exit(str(problem))
except KeyboardInterrupt:
    sys.exit("Stopped.")
