"""`python -m bench.faults --count 1000` shares so many faults among the kinds of link and `kill -9`."""

import argparse
import os
import tempfile
from pathlib import Path
from random import Random

from bench.faults.kill import kill
from bench.faults.suite import GROUNDS, inflict

parser = argparse.ArgumentParser(prog="python -m bench.faults", description=__doc__)
parser.add_argument("--count", type=int, default=1000)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--only", choices=[*GROUNDS, "kill"], help="run only this part's share")
given = parser.parse_args()
os.environ |= {"NO_PROXY": "127.0.0.1", "PYTHONPATH": str(Path(__file__).parents[2])}
kills = max(1, given.count // 50)

for name in [given.only] if given.only else [*GROUNDS, "kill"]:
    with tempfile.TemporaryDirectory() as home:
        if name == "kill":
            rng = Random(given.seed)
            lost = [kill(Path(home), rng) for _ in range(kills)]
            print(f"kill -9: {kills} times, at most {max(lost):.1f} s of memories lost", flush=True)
        else:
            struck = inflict(name, Path(home), given.seed, (given.count - kills) // len(GROUNDS))
            print(f"{name}: {struck.total()} faults survived: {dict(sorted(struck.items()))}", flush=True)
