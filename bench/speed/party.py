"""A party of five, for which the stand-in plans: on one day's quota, and on the wall clock."""

import json
import time
from collections import Counter

from agent.core.clock import VirtualClock
from agent.servers.catalog import new_world
from bench.party import NAMES
from bench.speed.live import SEED, player
from tests.live.rig import Served
from tests.party.rig import PartyRig
from tests.standin import StandIn, best_ranked

SLOW_TICK = 1.8  # seconds, so that a day is 48,000 ticks of five heroes


def some_work(asked):
    answer = best_ranked(asked)
    return answer | {"then": ["chop 10 wood", "drop all wood"]} if "action" in answer else answer


def day():
    clock = VirtualClock()
    with StandIn(some_work, rpm=15, rpd=500, clock=clock) as standin:
        rig, began = PartyRig(new_world("realm", SEED), standin, NAMES, clock=clock, hours=24, tick=SLOW_TICK), clock()
        rig.run(int(24 * 3600 / SLOW_TICK) - rig.ticks)
    asked = standin.requests
    hourly = Counter(max(0, int((each.at - began) // 3600)) for each in asked if each.status == 200)
    yield f"{rig.ticks:,} ticks; calls to a stand-in, by status: {dict(Counter(each.status for each in asked))}"
    yield f"{min(hourly[hour] for hour in range(24))} to {max(hourly.values())} decisions an hour"


def pace():
    with (
        Served(new_world("realm", SEED), 0.45) as realm,
        StandIn(some_work, delay=2) as standin,
        player(realm.url, *NAMES, env=standin.env, command="party") as party,
    ):
        party.watch()
        time.sleep(600)
        party.report()
        run = json.loads((party.home / "run.json").read_text())
    ticks, missed = (sum(member[name] for member in run["episodes"]) for name in ("ticks", "ticks_missed"))
    yield f"{ticks} real ticks of five heroes, {missed} missed; {run['party']['model_calls']} calls to a stand-in"
