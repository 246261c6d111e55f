"""The installed package in an empty folder: a new user's first minutes, and every command of the manual."""

import json
import os
import re
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from tests.crossfire.server import copy_package
from tests.live.rig import Served, until
from tests.needs import missing, module
from tests.realm_server.stage import Stage
from tests.standin import KEY, StandIn, best_ranked, fill
from tests.viewer.conftest import browser, page  # noqa: F401
from tests.viewer.runs import Run, environment
from tests.wheel.manual import PAGES, ROOT, blocks_of, commands_of

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the commands are given to sh")

QUIET = {"QUESTLING_BROWSER": "false", "QUESTLING_PORT": "0"}
BRIEF = {"QUESTLING_SECONDS": "0.5", "QUESTLING_TICKS": "5", "QUESTLING_JOBS": "1", "QUESTLING_PASSWORD": "secret"}
# What a user fills in, and what would take long.
FILLED_IN = {
    r"\bSPEC\b": "openai:stand-in",
    r"--seeds 1-\d+": "--seeds 1",
    "--goals all": "--goals camp",
    r"--port \d+": "--port 0",
    r"orchard_server\.py": "orchard_server.py 0",
}
SERVERS = r"questling (serve|relay)|python examples/orchard_server"
SOMEBODYS_SERVER = r"(telnet|ws)://\S+"
MY_GOALS = '[wood]\ntext = "Get wood."\nchecks = [{ check = "has", what = "wood" }]\n'
GOAL = "Put a workbench up for me, would you?"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    module("build")
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT], check=True)
    [wheel] = folder.glob("*.whl")
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "--no-deps", "--target", folder / "site", wheel], check=True
    )
    return folder / "site"


def installed(site, home, **more):
    """An environment in which nothing of the clone can be found."""
    path = os.pathsep.join((str(site / "bin"), str(Path(sys.executable).parent), os.environ["PATH"]))
    return environment(PYTHONPATH=str(site), PATH=path, QUESTLING_HOME=str(home), **QUIET, **more)


@contextmanager
def left_running(line, env, log, announcement):
    with log.open("w") as output:
        process = subprocess.Popen(f"exec {line}", shell=True, env=env, stdout=output, stderr=output)
    try:
        until(lambda: re.search(announcement, log.read_text()) or process.poll() is not None)
        found = re.search(announcement, log.read_text())
        assert found, f"{line}: {log.read_text()}"
        yield process, found[0]
    finally:
        process.terminate()
        process.wait(30)
    assert "Traceback" not in log.read_text()


def builder(asked):
    answer = best_ranked(asked)
    if GOAL not in asked.system + asked.prompt:
        return answer
    return {**answer, "action": "own_plan", "then": ["build a workbench"], "aim": "done"}


def test_from_questling_to_a_goal_achieved_without_leaving_the_page(site, page, tmp_path):  # noqa: F811
    from tests.viewer.browsing import expect, press

    log, env = tmp_path / "log", installed(site, tmp_path / "home", QUESTLING_SEED="3", QUESTLING_TICK="0.1")
    with StandIn(builder) as standin, left_running("questling", env, log, r"http://\S+") as (process, url):
        run, answers = Run(process, tmp_path, url), []
        page.meant = "422"
        page.on("response", lambda response: "api/models" in response.url and answers.append(response.text()))
        page.goto(url)
        press(page, "Hold")  # or the autopilot would do the model's work
        expect(page.locator("#status")).to_contain_text("Autopilot, no model")

        press(page, "Choose a model")
        press(page, "OpenAI and alike")
        page.get_by_label("Address").fill(standin.url)
        page.fill("#model-name", "builder")
        page.fill("#model-key", "a-wrong-key")
        press(page, "Test and use")
        expect(page.locator("#model-result")).to_contain_text("Paste the key")
        assert not Path(".env").exists()
        page.fill("#model-key", KEY)
        press(page, "Test and use")
        expect(page.locator("#model-result")).to_contain_text("openai:builder answered")
        expect(page.locator("#model-key")).to_have_value("")
        press(page, "Close")

        page.get_by_label("Your goal").fill(GOAL)
        page.keyboard.press("Enter")
        until(lambda: run.state()["goal_text"] == GOAL)
        page.locator("#controls").get_by_role("button", name="Resume").click()
        until(lambda: run.state()["aim"] == "done" and run.state()["reports"])
        expect(page.locator("#panel .goal")).to_contain_text("met")
        steps = [(step["text"], step["author"], step["status"]) for step in run.state()["checklist"]]
        assert any("workbench" in text and rest == ["model", "done"] for text, *rest in steps), steps
        assert "workbench" in run.state()["tally"]["milestones"]
        assert KEY not in page.content() + str(answers) + str(run.state())
        page.goto("about:blank")
    assert "openai:builder decides" in log.read_text() and KEY not in log.read_text()
    assert [path.name for path in Path().iterdir()] == [".env"] and Path(".env").stat().st_mode & 0o777 == 0o600
    assert GOAL not in (site / "agent/prompts/goal.txt").read_text()


class Terminal:
    """Runs the manual's lines in turn. What they would reach elsewhere is served here, or held closed."""

    def __init__(self, site, folder, stack):
        self._folder, self._stack = folder, stack
        self._env = installed(site, folder / "home", **BRIEF, **stack.enter_context(StandIn()).env)
        del self._env["GEMINI_API_KEY"]  # a new user has none
        closed = stack.enter_context(socket.socket())
        closed.bind(("127.0.0.1", 0))
        self._filled_in = {**FILLED_IN, SOMEBODYS_SERVER: rf"\1://127.0.0.1:{closed.getsockname()[1]}"}
        self._bot_port = ""

    def _leave_running(self, line, announcement, **env):
        log = self._folder / f"log-{len(list(self._folder.glob('log-*')))}"
        return self._stack.enter_context(left_running(line, self._env | env, log, announcement))[1]

    def _prepare(self, line):
        if " URL" in line:
            self._filled_in[r"\bURL\b"] = self._stack.enter_context(Served(Stage().realm)).url
        if "my-goals.toml" in line:
            Path("my-goals.toml").write_text(MY_GOALS)
        if "./poet" in line:
            Path("poet").mkdir()
        if "reply.json" in line:
            schema = json.loads(Path("talk/0001.request.txt").read_text().splitlines()[-1])
            Path("reply.json").write_text(json.dumps(fill(schema)))
        if "crossfire" in line and not (package := self._folder / "home/crossfire/package").exists():
            copy_package(os.environ.get("QUESTLING_TEST_CROSSFIRE") or missing("source .ci/crossfire.sh"), package)
        if line.startswith(("questling order", "curl")) and not self._bot_port:
            bot = "questling --name Bot --model none --seed 3 --tick 0.02 --seconds 200"
            self._bot_port = self._leave_running(bot, r"http://\S+").rpartition(":")[2]
            self._filled_in["localhost:8765"] = f"127.0.0.1:{self._bot_port}"
            self._filled_in["^curl"] = "curl --fail"
            self._filled_in["^questling order"] = f"questling order --port {self._bot_port}"

    def type(self, line):
        self._prepare(line)
        is_out_of_reach = re.search(SOMEBODYS_SERVER, line)
        for pattern, words in self._filled_in.items():
            line = re.sub(pattern, words, line)
        assert not re.search(r"localhost|HOST|:7777|://(?!127\.0\.0\.1:)", line), (
            f"Say in this test what serves: {line}"
        )
        if re.match(SERVERS, line):
            announced = self._leave_running(line, r"\w+://\S+|To see the open request")
            self._filled_in[r"tcp://127\.0\.0\.1:7777"] = announced
            return
        done = subprocess.run(line, shell=True, env=self._env, capture_output=True, text=True, timeout=120)
        said = f"{line}: {done.stdout}{done.stderr}"
        assert "Traceback" not in said
        assert "Start the server" in said if is_out_of_reach else done.returncode == 0, said


@pytest.mark.parametrize("chapter", [it for it in PAGES if commands_of(it)], ids=lambda path: path.stem)
def test_the_commands_of_the_manual(site, chapter, tmp_path):
    for block in blocks_of(chapter):
        with ExitStack() as stack:
            terminal = Terminal(site, tmp_path, stack)
            for line in block:
                terminal.type(line)


def test_the_rule_files_can_be_had_and_played(site, tmp_path):
    with ExitStack() as stack:
        terminal = Terminal(site, tmp_path, stack)
        terminal.type("questling init --all")
        terminal.type("questling play --rules rules/realm.toml")
    assert {"blank.toml", "crossfire.toml", "goals.toml", "generic.toml"} <= {it.name for it in Path().rglob("*.toml")}
