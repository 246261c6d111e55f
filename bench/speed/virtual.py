"""Benchmarks on the virtual clock."""

import os
import time
from collections import Counter
from statistics import median

from agent.core.clock import VirtualClock
from agent.servers.catalog import new_world
from agent.servers.realm import Realm
from bench.speed.timed import Timed
from tests.realm_client.rig import Rig
from tests.realm_server.stage import rulebook
from tests.standin import StandIn

SEEDS = range(7001, 7006)
HOUR = 8000  # ticks


def _cost(worlds, ticks, **settings):
    """Milliseconds a tick: of the whole episode, and of the world alone."""
    whole = own = played = 0
    for world in map(Timed, worlds):
        rig = Rig(world, model="autopilot", **settings)
        began = time.perf_counter()
        rig.run(ticks)
        whole, own, played = whole + time.perf_counter() - began, own + world.seconds, played + rig.ticks
    return whole / played * 1000, own / played * 1000


def speed():
    usual, _ = _cost((new_world("realm", seed) for seed in SEEDS), 4000)
    yield f"{1000 / usual:,.0f} ticks a second on one core, the server's work included (autopilot); the target is 1,000"
    small, large = (_cost((Realm(rulebook(), seed, size) for seed in SEEDS[:2]), 20_000)[0] for size in (96, 304))
    yield f"ten times the area costs {large / small:.2f} times as much a tick ({large:.2f} ms, {small:.2f} ms)"


def crafter():
    from agent.servers.crafter.patched import Replayable, Undrawn

    for name, kind in (("as we host it, with no picture", Undrawn), ("drawing its picture, as published", Replayable)):
        worlds = [new_world("crafter", seed) for seed in range(7001, 7021)]
        for world in worlds:
            world.env.__class__ = kind
        whole, own = _cost(worlds, 10_000, game="crafter")
        yield f"{name}, the game takes {own:.2f} ms a step and the bot {whole - own:.2f} ms (autopilot)"


def ollama():
    """A real model, as `.ci/ollama.sh` starts it."""
    if not (host := os.environ.get("QUESTLING_TEST_OLLAMA")):
        yield "skipped, since QUESTLING_TEST_OLLAMA names no server"
        return
    model, times = os.environ["QUESTLING_TEST_OLLAMA_MODEL"], []
    rig = Rig(new_world("realm", SEEDS[0]), model=f"ollama:{model}", env={"OLLAMA_HOST": host}, sync=True)
    journal = rig.bot.board.decisions
    while journal.cursor < 30:
        began, asked = time.perf_counter(), rig.bot.router.usage()["calls"]
        rig.step()
        times += [time.perf_counter() - began] * (rig.bot.router.usage()["calls"] - asked)
    decisions = [decision for _, decision in journal.since(0)]
    tokens = median(decision.input_tokens for decision in decisions)
    valid = [each for each in decisions if not each.fault]
    yield f"{model}: {len(valid)} of {len(decisions)} choices valid"
    yield f"median {median(times):.1f} s a decision, on {tokens:.0f} tokens in"
    yield f"{len(rig.tally.milestones)} milestones in {rig.ticks} ticks, by {rig.tally.ticks_by}"


def day():
    clock = VirtualClock()
    with StandIn(rpm=15, rpd=500, max_depth=100, clock=clock) as standin:
        rig, began, changes = Rig(new_world("realm", SEEDS[0]), standin, clock=clock, hours=24), clock(), Counter()
        for hour in range(24):
            before = dict(rig.bot.controller.memory.events.totals)
            rig.run(HOUR)
            changes = Counter(rig.bot.controller.memory.events.totals) - Counter(before)
            if hour == 12:
                late = [asked.tokens for asked in standin.requests if not asked.previous][-1]
    asked = standin.requests
    hourly = Counter(int((each.at - began) // 3600) for each in asked if each.status == 200)
    unchained = [each.tokens for each in asked if not each.previous]
    ticks = rig.tally.ticks_by
    yield f"{rig.ticks:,} ticks; calls to a stand-in, by status: {dict(Counter(each.status for each in asked))}"
    yield f"{min(hourly[hour] for hour in range(24))} to {max(hourly.values())} decisions an hour"
    yield f"deepest chain {max(each.depth for each in asked)}; ticks by {ticks}; deaths {rig.bot.report()['deaths']}"
    yield f"unchained requests: first {unchained[0]} tokens, after tick 100,000 {late}, largest {max(unchained)}"
    yield f"in the last hour: {dict(changes)}"
