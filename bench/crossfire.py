"""The Crossfire benchmark: the autopilot with a new hero, scored from the wire."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from run import provide

provide()

from bench.lockstep import ClockedServer, SteppedPlayer  # noqa: E402
from tests.crossfire.server import Server  # noqa: E402
from tests.crossfire.tap import Score, Tap  # noqa: E402

TICKS_A_MINUTE = 500
ROOT = Path(__file__).parents[1]


def unpacked():
    cache = os.environ.get("CACHE") or str(Path.home() / ".cache/questling-ci")
    subprocess.run(["bash", ROOT / ".ci/crossfire.sh"], env={**os.environ, "CACHE": cache}, check=True)
    return Path(cache, "crossfire")


def megabytes(process):
    return round(int(Path(f"/proc/{process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6)


def run(package, number, options):
    time.sleep(2 * (number - 1))  # the server's seed is the second in which it starts
    with Server(package) as server, tempfile.TemporaryDirectory() as scratch:
        if options.speed != 1:
            server.hasten(options.speed)
        tap, home = Tap(server), Path(options.keep or scratch, f"run-{number}")
        home.mkdir(parents=True)
        play = ["play", tap.url, "--name", "Ada", "--create", "--model", "autopilot", "--character", options.character]
        command = [sys.executable, "-m", "agent", *play, "--home", home, "--no-browser", "--port", "0"]
        with (home / "output.txt").open("w") as output:
            env = {**os.environ, "QUESTLING_PASSWORD": "benchmark"}
            hero = subprocess.Popen(command, stdout=output, stderr=output, env=env, cwd=ROOT)
        try:
            for ticks in range(15_000, options.minutes * TICKS_A_MINUTE + 1, 15_000):
                while ticks not in tap.score.marks:
                    if hero.poll() is not None:
                        sys.exit(f"Run {number} has ended early: {(home / 'output.txt').read_text()[-2000:]}")
                    time.sleep(1)
                print(json.dumps({"run": number, **tap.score.marks[ticks], "MB": megabytes(hero)}), flush=True)
        finally:
            hero.terminate()
            hero.wait()


def run_in_lockstep(package, number, options):
    with ClockedServer(package) as server, SteppedPlayer(server, delay=0, character=options.character) as player:
        score = Score()
        player.resume()
        for ticks in range(15_000, options.minutes * TICKS_A_MINUTE + 1, 15_000):
            while ticks not in score.marks:
                try:
                    player.wait(1)
                except ConnectionError as error:
                    print(json.dumps({"run": number, **score.summary(), "ended early": str(error)}), flush=True)
                    return
                for line in player.lines:
                    score.received(line)
                player.lines.clear()
            del score.marks[ticks]["unanswered"]  # no tick ends before it is answered
            print(json.dumps({"run": number, **score.marks[ticks]}), flush=True)


def main():
    parser = argparse.ArgumentParser(prog="python -m bench.crossfire", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    benchmark = commands.add_parser("benchmark")
    benchmark.add_argument(
        "--runs", type=int, default=5, help="each on a server of its own; at once, unless in lockstep"
    )
    benchmark.add_argument("--minutes", type=int, default=30, help="of the game's time, in thirties")
    pace = benchmark.add_mutually_exclusive_group()
    pace.add_argument("--speed", type=float, default=1)
    pace.add_argument("--lockstep", action="store_true", help="end each tick as soon as the hero has answered it")
    benchmark.add_argument("--character", default="")
    benchmark.add_argument("--keep", help="a folder for each run's memories, recording and output; not in lockstep")
    options, package = parser.parse_args(), unpacked()
    if options.lockstep:
        for number in range(1, options.runs + 1):
            run_in_lockstep(package, number, options)
    else:
        with ThreadPoolExecutor(options.runs) as pool:
            list(pool.map(lambda number: run(package, number, options), range(1, options.runs + 1)))


main()
