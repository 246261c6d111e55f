"""Runs a command against a stand-in that reads no prompt, so that a small model's own part in a result shows.

python -m bench.goals.chance random -- python -m agent eval realm --goals all --model openai:chance --compact
"""

import argparse
import os
import random
import subprocess
import sys

from tests.standin import StandIn, best_ranked


def at_random(asked):
    """Any number of the steps, and any value of every other enum."""
    rng, answer = random.Random(asked.prompt), best_ranked(asked)
    for name, field in asked.schema["properties"].items():
        if "enum" in field:
            answer[name] = rng.choice(field["enum"])
        elif orders := field.get("items", {}).get("enum"):
            answer[name] = rng.sample(orders, rng.randint(field["minItems"], field["maxItems"]))
    return answer


def every_step(asked):
    """Of several that are listed as alternatives, code then keeps the first."""
    answer, then = best_ranked(asked), asked.schema["properties"].get("then")
    return answer | {"then": then["items"]["enum"][: then["maxItems"]]} if then else answer


CHOOSERS = {"random": at_random, "all": every_step}
parser = argparse.ArgumentParser(prog="python -m bench.goals.chance", description=__doc__)
parser.add_argument("chooser", choices=CHOOSERS)
parser.add_argument("command", nargs="+")
arguments = parser.parse_args()
with StandIn(CHOOSERS[arguments.chooser]) as standin:
    sys.exit(subprocess.run(arguments.command, env=os.environ | standin.env, check=False).returncode)
