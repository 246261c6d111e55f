"""Serves the stand-in until Ctrl-C and prints the variables that point a client at it, or runs a command with them."""

import argparse
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from agent.core.errors import Problem
from agent.lab.relay.folder import Relay
from tests.standin import StandIn

parser = argparse.ArgumentParser(prog="python -m tests.standin", description=__doc__)
parser.add_argument("--port", type=int, default=0)
parser.add_argument("--delay", type=float, default=0.0, help="seconds before each answer")
parser.add_argument("--rpm", type=int, help="requests a minute, by model")
parser.add_argument("--rpd", type=int, help="requests a day, by model")
parser.add_argument("--max-depth", type=int, help="break chains longer than this")
parser.add_argument("--relay", type=Path, metavar="DIR", help="hand each request to whoever answers files in DIR")
parser.add_argument("command", nargs="*", help="after --, a command to run against the stand-in")
options = vars(parser.parse_args())
folder, command = options.pop("relay"), options.pop("command")
signal.signal(signal.SIGTERM, signal.default_int_handler)

with ExitStack() as stack, suppress(KeyboardInterrupt):
    standin = stack.enter_context(StandIn(**options))
    if folder:
        try:
            standin.choose = Relay(folder)
        except Problem as problem:
            sys.exit(str(problem))
        standin.env |= standin.choose.env
        stack.callback(standin.choose.close)
    if command:
        sys.exit(subprocess.call(command, env=os.environ | standin.env))
    print("\n".join(f"{name}={value}" for name, value in standin.env.items()), flush=True)
    while True:
        time.sleep(60)
