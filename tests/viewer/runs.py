"""The real command in a process of its own, as a user starts it."""

import os
import re
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from agent.core.files import RULES
from agent.viewer.client import Client
from tests.live.rig import QUESTLING, until

TICK = 0.05
MARKUP = "<img src=x onerror=document.title='lost'><b id=planted>hi</b>"


def environment(**more):
    """Made here, since a fixture that several tests share is set up before the environment is cleaned."""
    theirs = ("QUESTLING_", "GEMINI_", "GOOGLE_", "OPENAI_", "OLLAMA_")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(theirs)}
    return {**kept, "PYTHONPATH": str(Path(__file__).parents[2]), "NO_PROXY": "127.0.0.1,localhost", **more}


def questling(*words):
    return subprocess.run([*QUESTLING, *map(str, words)], env=environment(), capture_output=True, text=True, timeout=90)


def quiet_realm(home):
    """Flags for a realm with no goblins and no hunger, which would interrupt whatever a test is doing."""
    rules = home / "rules.toml"
    text = (RULES / "realm.toml").read_text(encoding="utf-8")
    text = re.sub(r"hunger_ticks = \d+", "hunger_ticks = 5000", text)
    rules.write_text(re.sub(r"(?m)^(goblin = .*count = )\d+", r"\g<1>0", text), encoding="utf-8")
    return ["--seed", 3, "--tick", TICK, "--rules", rules]


class Run:
    def __init__(self, process, home, url):
        self.process, self.home, self.url = process, home, url
        self.port = int(url.rpartition(":")[2])

    def hero(self, name=""):
        return Client(port=self.port, hero=name)

    def state(self, name=""):
        return self.hero(name).get("state")

    def do(self, text, name=""):
        client = self.hero(name)
        card = client.follow(client.post("order", text=text)["order"], 60)
        assert card["status"] == "done", card


@contextmanager
def running(home, *words, port=0, **env):
    log = home / f"output-{time.monotonic_ns()}.txt"
    words = [*QUESTLING, *map(str, [*words, "--home", home, "--no-browser", "--port", port, "--seconds", 600])]
    with log.open("w") as output:
        process = subprocess.Popen(words, stdout=output, stderr=output, cwd=home, env=environment(**env))

    def announced():
        assert process.poll() is None, log.read_text()
        return re.search(r"Watch at (\S+)", log.read_text())

    try:
        yield Run(process, home, until(announced)[1])
    finally:
        process.terminate()
        process.wait(30)
    assert "Traceback" not in log.read_text()
