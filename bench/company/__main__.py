"""python -m bench.company rom|crossfire: a companion with no model beside a scripted owner, by the server's account."""

import argparse
import json
import sys
from importlib import import_module

FIGHTS_TO_JOIN = 9


def tell_story(controller):
    """Print all that a companion sends, and each line of text that it gets."""
    step, name = controller.step, controller.board.state.name

    def told(lines, now):
        commands = step(lines, now)
        texts = [line for line in lines if controller.game.name == "mud" or line.startswith("drawextinfo")]
        for line in (*texts, *(f">>> {command}" for command in commands if command != "rest")):
            sys.stderr.write(f"{name} {now % 1000:7.2f} {line!r}\n")
        return commands

    controller.step = told


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=("rom", "crossfire"))
    parser.add_argument("--seed", type=int, default=0, help="the first; healers have the even ones")
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--at-once", type=int, default=1, help="pairs on one server")
    parser.add_argument("--speed", type=int, default=1, help="the ROM port does not shorten a spell's delay")
    parser.add_argument("--bars", action="store_true", help="set Crossfire to show everybody's health")
    parser.add_argument("--mishaps", action="store_true", help="part the two, cut the link, and on ROM kill it")
    parser.add_argument("--story", action="store_true")
    args = parser.parse_args()
    game, runs = import_module(f"bench.company.{args.game}"), []
    more = {name: True for name in ("bars", "mishaps") if getattr(args, name)}
    seeds = range(args.seed, args.seed + args.runs)
    for batch in (seeds[at : at + args.at_once] for at in range(0, args.runs, args.at_once)):
        outings = game.outings(batch, args.speed, tell_story if args.story else None, **more)
        for seed, run in zip(batch, outings, strict=True):
            print(json.dumps({"seed": seed, **run}), flush=True)
            runs.append(run)
    passed = [run for run in runs if run["together"] and run["joined"] >= FIGHTS_TO_JOIN]
    print(f"With the owner at the end, and in {FIGHTS_TO_JOIN} fights or more: {len(passed)} of {len(runs)} runs.")
    for measure, deed in {"cast_delays": "Cast", "heal_delays": "Healed"}.items():
        if delays := [delay for run in runs for delay in run.get(measure, ())]:
            in_time = [delay for delay in delays if delay is not None and delay <= game.TWO_ROUNDS]
            print(f"{deed} within {game.TWO_ROUNDS:.0f} s: {len(in_time)} of {len(delays)} times.")


if __name__ == "__main__":
    main()
