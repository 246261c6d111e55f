"""Serves the stand-in until Ctrl-C, and prints the variables that point a client at it."""

import argparse
import time
from contextlib import suppress

from tests.standin import StandIn

parser = argparse.ArgumentParser(prog="python -m tests.standin", description=__doc__)
parser.add_argument("--port", type=int, default=0)
parser.add_argument("--delay", type=float, default=0.0, help="seconds before each answer")
parser.add_argument("--rpm", type=int, help="requests a minute, by model")
parser.add_argument("--rpd", type=int, help="requests a day, by model")
parser.add_argument("--max-depth", type=int, help="break chains longer than this")

with StandIn(**vars(parser.parse_args())) as standin, suppress(KeyboardInterrupt):
    print("\n".join(f"{name}={value}" for name, value in standin.env.items()), flush=True)
    while True:
        time.sleep(60)
