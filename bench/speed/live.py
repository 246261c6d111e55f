"""Benchmarks of real `play` processes on the wall clock, against a realm served by this one."""

import json
import multiprocessing
import os
import re
import shutil
import statistics
import tempfile
import threading
import time
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path

from agent.core.errors import Problem
from agent.servers.catalog import new_world
from agent.viewer.client import Client
from bench.speed.timed import Timed
from tests.live.rig import Served, read_until, started, until
from tests.standin import StandIn

SEED = 7001
LONG_RUN = 200_000
NO_LIMITS = '[models."gemini:gemini-3.5-flash-lite"]\nrequests_per_day = inf\ntokens_per_minute = inf'


def _poll(port):
    """As the page does."""
    api, since = Client(port=port), {}
    with suppress(Problem):
        while True:
            news = api.get("news", **since)
            cursors = {name: news[name][-1]["number"] for name in ("events", "decisions") if news[name]}
            since |= {"run": news["run"], "version": news["version"], **cursors}
            time.sleep(0.11)


class Player:
    def __init__(self, process, home):
        self.process, self.home = process, Path(home)
        self.port = int(re.search(r":(\d+)", read_until(process, "Watch at"))[1])
        self.api = Client(port=self.port)
        threading.Thread(target=process.stdout.read, daemon=True).start()

    def watch(self):
        """From a process of its own, like a browser. A thread here would hold up the server that times the bot."""
        multiprocessing.get_context("spawn").Process(target=_poll, args=(self.port,), daemon=True).start()

    def report(self):
        self.api.post("quit")
        self.process.wait(30)
        return json.loads((self.home / "run.json").read_text())["episodes"][0]


@contextmanager
def player(*words, env=None, limits="", command="play"):
    with tempfile.TemporaryDirectory() as home:
        Path(home, "limits.toml").write_text(f"version = 1\n{limits}")
        flags = ["--home", home, "--json", "run.json", "--port", 0, "--no-browser"]
        flags += [] if env else ["--model", "autopilot"]
        env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])} | (env or {})
        with started(command, *words, *flags, cwd=home, env=env) as process:
            yield Player(process, home)


def _shares(report):
    ticks = report["ticks_by"]
    outside = sum(ticks.values()) - ticks["reflex"]
    return ", ".join(f"{who} {ticks[who] / outside:.1%}" for who in ("model", "autopilot", "idle"))


def start():
    def once():
        began = time.perf_counter()
        with player("--seed", SEED) as bot:
            until(lambda: bot.api.get("state")["tally"].get("commands"))
            return time.perf_counter() - began

    times = [once() for _ in range(5)]
    yield f"first move {statistics.median(times):.2f} s after launch, at most {max(times):.2f} s of five (autopilot)"


def pace():
    with Served(new_world("realm", SEED), 0.45) as realm, StandIn(delay=2) as standin:
        with player(realm.url, env=standin.env) as bot:
            bot.watch()
            time.sleep(180)
            report = bot.report()
        yield f"{report['ticks']} real ticks, {report['ticks_missed']} missed; a stand-in that takes 2 s"
        yield f"outside reflexes: {_shares(report)}; a call every {report['ticks'] / report['model_calls']:.0f} ticks"


def hang():
    for when, after in (("from the first call", 0), ("after the first answer", 1)):
        with Served(new_world("realm", SEED), 0.45) as realm, StandIn(delay=2) as standin:
            standin.hang(60, when=lambda asked, standin=standin, after=after: len(standin.requests) > after)
            with player(realm.url, env=standin.env) as bot:
                time.sleep(110)
                report = bot.report()
        yield f"hung 60 s {when}: {report['ticks_missed']} of {report['ticks']} ticks missed; {_shares(report)}"


@contextmanager
def _page_open(port):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        driver.chromium.launch(executable_path=shutil.which("chromium")).new_page().goto(f"http://127.0.0.1:{port}")
        yield


def latency(tick=0.45, ticks=1200, browser=False):
    """The stand-in takes 30 ticks to answer, so that a call is in flight for much of the time."""
    with (
        Served(Timed(new_world("realm", SEED)), tick) as realm,
        StandIn(delay=30 * tick) as standin,
        player(realm.url, "--interval", 0, env=standin.env) as bot,
    ):
        with _page_open(bot.port) if browser else nullcontext(bot.watch()):
            time.sleep(ticks * tick)
        report = bot.report()
    seen = statistics.quantiles(realm.world.delays_ms, n=100)
    yield f"{report['ticks']} ticks of {tick} s, {report['model_calls']} calls to a stand-in, the viewer open"
    yield f"line read to command sent: p50 {report['step_ms']['p50']} ms, p99 {report['step_ms']['p99']} ms"
    yield f"as the server saw it: p50 {seen[49]:.2f} ms, p99 {seen[98]:.2f} ms"
    yield f"the targets are a p99 within {0.05 * tick * 1000:.1f} ms, and no tick missed: {report['ticks_missed']} were"


def crowd():
    with Served(Timed(new_world("realm", SEED)), 0.45) as realm, ExitStack() as stack:
        bots = [stack.enter_context(player(realm.url, "--name", f"Bot{number}")) for number in range(20)]
        time.sleep(120)
        worst = max(realm.world.delays_ms)
        reports = [bot.report() for bot in bots]
    missed, ticks = (sum(report[name] for report in reports) for name in ("ticks_missed", "ticks"))
    yield f"20 processes (autopilot): {missed} of {ticks} ticks missed; the slowest answer took {worst:.0f} ms"


def _megabytes(folder):
    return sum(path.stat().st_size for path in folder.iterdir()) / 1e6


def endurance(with_model=False):
    """The server waits for the bot, so that every tick is played, as fast as it will go."""
    import psutil

    stretch = LONG_RUN // 5
    with ExitStack() as stack:
        env = stack.enter_context(StandIn()).env if with_model else None
        realm = stack.enter_context(Served(new_world("realm", SEED), 0.005, sync=True))
        bot = stack.enter_context(player(realm.url, "--interval", 0, env=env, limits=NO_LIMITS))
        usage, spent = psutil.Process(bot.process.pid), 0
        for mark in range(stretch, LONG_RUN + 1, stretch):
            while realm.stats.ticks < mark:
                assert bot.process.poll() is None
                time.sleep(1)
            before, spent = spent, sum(usage.cpu_times()[:2])
            yield (
                f"tick {mark:,}: {usage.memory_info().rss / 1e6:.0f} MB, {usage.num_threads()} threads, "
                f"{(spent - before) / stretch * 1000:.2f} ms of processor a tick, "
                f"memories {_megabytes(bot.home / 'memories'):.1f} MB, "
                f"recordings {_megabytes(bot.home / 'recordings'):.1f} MB"
            )
        report = bot.report()
    yield f"{report['model_calls']} calls to a stand-in, {report['deaths']} deaths, {report['refused']} refused"
