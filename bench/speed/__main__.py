"""`python -m bench.speed [NAME ...]` prints the figures of docs/benchmarks.md. With no name, all of them."""

import os
import sys

from bench.speed import live, party, virtual

BENCHMARKS = {
    "speed": virtual.speed,
    "crafter": virtual.crafter,
    "start": live.start,
    "pace": live.pace,
    "hang": live.hang,
    "latency": live.latency,
    "latency-browser": lambda: live.latency(browser=True),
    "latency-fast": lambda: live.latency(0.05, 3000),
    "crowd": live.crowd,
    "ollama": virtual.ollama,
    "day": virtual.day,
    "party-day": party.day,
    "party-pace": party.pace,
    "endurance": live.endurance,
    "endurance-sdk": lambda: live.endurance(with_model=True),
}

os.environ["NO_PROXY"] = "127.0.0.1"
sys.setswitchinterval(0.0005)  # the realm shares this process with the stand-in, and must time the bot alone
names = sys.argv[1:] or list(BENCHMARKS)
if not set(names) <= set(BENCHMARKS):
    sys.exit(f"Choose among {', '.join(BENCHMARKS)}.")
for name in names:
    for line in BENCHMARKS[name]():
        print(f"{name}: {line}", flush=True)
