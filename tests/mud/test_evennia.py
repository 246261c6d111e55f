"""A real Evennia with its tutorial world, as .ci/evennia.sh builds it. One story, since a start takes so long."""

import gzip
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest

from agent.viewer.client import Client
from tests.live.rig import playing, questling, read_until, started, until
from tests.mud.rig import PASSWORD, SECRETS
from tests.needs import missing
from tests.standin import StandIn, best_ranked

LISTED = {"Limbo", "Intro", "Leaving Tutorial", "Cliff by the coast", "The old bridge"}


class Evennia:
    """A copy of the built game, on free loopback ports."""

    def __init__(self, built, folder):
        self.game, self.programs = shutil.copytree(built / "game", folder / "game"), built / "bin"
        with socket.create_server(("127.0.0.1", 0)) as telnet, socket.create_server(("127.0.0.1", 0)) as amp:
            self.port, inner = telnet.getsockname()[1], amp.getsockname()[1]
        self.url = f"telnet://127.0.0.1:{self.port}"
        path = f"{self.programs}{os.pathsep}{os.environ['PATH']}"
        self.env = os.environ | {"TELNET_PORT": str(self.port), "AMP_PORT": str(inner), "PATH": path, "PYTHONPATH": ""}

    def launch(self):
        subprocess.run([self.programs / "evennia", "start"], cwd=self.game, env=self.env, check=True)

    def start(self):
        """On a busy machine the launcher gives up before the portal listens, and must be run again for the game."""
        self.launch()
        until(lambda: self.greeting() is not None)
        if not self.greeting():
            self.launch()
        until(self.greeting)

    def greeting(self):
        """Whether the game greets a caller. None if nothing listens."""
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", self.port), timeout=3) as link:
            with suppress(TimeoutError):
                return any(b"Welcome" in line for line in link.makefile("rb"))
            return False
        time.sleep(0.5)
        return None

    def kill(self):
        for path in sorted(self.game.glob("server/*.pid")):
            with suppress(ProcessLookupError):
                os.kill(int(path.read_text()), signal.SIGKILL)
            path.unlink()


@pytest.fixture
def evennia(tmp_path):
    if not (built := os.environ.get("QUESTLING_TEST_EVENNIA")):
        missing("Evennia is not set up: source .ci/evennia.sh")
    server = Evennia(Path(built), tmp_path)
    try:
        server.start()
        yield server
    finally:
        server.kill()


@pytest.mark.timeout(420)
def test_the_tutorial_world(evennia, tmp_path, monkeypatch):
    monkeypatch.setenv("QUESTLING_PASSWORD", PASSWORD)
    a_model_plays_and_types(evennia, tmp_path / "model")
    the_autopilot_plays_through_a_restart(evennia, tmp_path / "autopilot")
    monkeypatch.setenv("QUESTLING_PASSWORD", "not-the-right-one")
    refused = questling("play", evennia.url, "--profile", "evennia", "--name", "Ada", "--no-browser", "--port", 0)
    assert refused.returncode and "login was refused" in refused.stderr + refused.stdout


def the_autopilot_plays_through_a_restart(evennia, home):
    flags = ["--profile", "evennia", "--name", "Ada", "--home", home, "--no-browser", "--port", 0]
    with started("play", evennia.url, *flags, "--json", home.with_suffix(".json")) as bot:
        page = Client(port=int(re.search(r":(\d+)", read_until(bot, "Watch at"))[1]))
        shown, events = [], {}

        def state():
            time.sleep(0.2)
            shown.append(page.get("state"))
            return shown[-1]

        def found():
            events.update({json.dumps(event): event for event in page.get("events")["events"]})
            return {event["text"].removeprefix("Found ") for event in events.values() if event["kind"] == "room"}

        def armed():
            return any(event["kind"] == "gain" and event["text"] != "Got splinter" for event in events.values())

        until(lambda: state() and found() >= LISTED | {"The Evennia Inn", "Ruined gatehouse"} and armed(), 150)
        replies = [event["text"].partition(":")[0] for event in events.values() if event["kind"] == "reply"]
        assert {"climb tree", "get weapon"} <= set(replies)

        evennia.kill()
        until(lambda: state()["status"] == "reconnecting")
        evennia.start()
        until(lambda: state()["status"] == "playing", 90)
        page.post("order", commands=["home"])  # it may have walked into a trap, which it leaves only when told
        since = len(shown)
        until(lambda: state() and len({seen["view"]["here"] for seen in shown[since:]}) > 2, 90)
        found()
        page.post("quit")
        said = bot.communicate(timeout=30)[0]
    written = b"".join(unpacked(path) for path in home.parent.rglob("*") if home.name in str(path) and path.is_file())
    assert b"Ruined gatehouse" in written and b"with password '********'" in written
    assert PASSWORD not in said + json.dumps([shown, list(events)]) and PASSWORD.encode() not in written


def unpacked(path):
    with suppress(OSError):
        return gzip.decompress(path.read_bytes())
    return path.read_bytes()


def a_model_plays_and_types(evennia, home):
    """The stand-in takes the best option, after a first command of its own."""

    def choose(asked):
        answer = best_ranked(asked) | {"aim": "exploring"}
        if len(model.requests) == 1:
            answer |= {"action": "type", "command": "help look"}
        return answer

    with StandIn(choose) as model:
        settings = {"model": ["gemini:gemini-3.5-flash-lite"], "env": SECRETS | model.env, "interval": 0}
        with playing(evennia.url, home, name="Bea", profile="evennia", **settings) as session:
            until(lambda: session.board.state.observation.inventory, 90)
    assert any(event["text"].startswith("help look: ") for _, event in session.board.feed.since(0))
    assert session.bot.report()["ticks_by"]["autopilot"] == 0
    assert max(len(asked.system + asked.prompt) for asked in model.requests) / 4 < 2500
    assert PASSWORD not in str(model.requests)
