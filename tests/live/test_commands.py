"""The command line, as a user meets it."""

import json
import os
import re
import signal
import socket
from pathlib import Path

import pytest

from agent.memory import Memory
from agent.memory.store import Store
from tests.live.rig import Served, questling, read_until, started
from tests.realm_server.stage import Stage
from tests.standin import KEY, StandIn

QUIET = ("--no-browser", "--port", 0)


def test_with_no_key_the_autopilot_plays_and_says_so(tmp_path):
    run = questling(*QUIET, "--seed", 1, "--tick", 0.02, "--seconds", 4, "--json", "run.json")
    assert run.returncode == 0, run.stderr
    assert "the autopilot decides" in run.stdout
    [episode] = json.loads(Path("run.json").read_text())["episodes"]
    assert episode["seed"] == 1
    assert episode["milestones"]["first_wood"] > 0 == episode["model_calls"]
    assert episode["ticks_by"]["autopilot"] > 0


def test_with_a_key_in_dotenv_gemini_chooses_and_the_key_is_kept_nowhere(tmp_path):
    with StandIn() as standin:
        Path(".env").write_text("".join(f"{name}={value}\n" for name, value in standin.env.items() if "GEMINI" in name))
        with started("play", *QUIET, "--tick", 0.05, "--home", tmp_path, "--seconds", 8) as play:
            output = play.stdout.read()
    assert "gemini:gemini-3.5-flash-lite chose" in output
    assert "Used " in output
    assert KEY not in output
    assert not any(KEY.encode() in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send a process these signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_it_with_the_world_and_the_memories_saved(tmp_path, number):
    with started("play", *QUIET, "--tick", 0.02, "--home", tmp_path) as play:
        read_until(play, "Milestone: workbench")
        play.send_signal(number)
        assert play.wait(30) == 0
    world = json.loads((tmp_path / "realm-questling.json").read_text())["world"]
    memory = Memory(Store(tmp_path / "memories/questling.sqlite"))
    memory.enter(f"realm:{world}")
    assert "workbench" in [place.name for place in memory.cells.places.values()]


@pytest.mark.parametrize(
    ("words", "remedy"),
    [
        ("tcp://127.0.0.1:{closed} --port 0", "Start the server"),
        ("--port {taken}", "--port"),
        ("serve realm --port {taken}", "--port"),
        ("--tick soon", "--tick"),
        ("--name no_such_name!", "--name"),
        ("--model gpt", "gemini:ID"),
        ("--model gemini:x", "GEMINI_API_KEY"),
        ("--prompts nowhere", "init"),
        ("--rules nowhere.toml", "Check the path"),
        ("--json nowhere/run.json", "--json"),
        ("play gopher://127.0.0.1", "tcp://"),
        (f"--home {os.devnull}", "--home"),
        ("--game chess", "realm"),
    ],
)
def test_a_mistake_gets_one_line_with_the_remedy(words, remedy):
    with socket.create_server(("127.0.0.1", 0)) as taken, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        words = words.format(taken=taken.getsockname()[1], closed=closed.getsockname()[1])
        run = questling(*words.split(), env={**os.environ, "QUESTLING_BROWSER": "false"})
    assert run.returncode == 1
    [line] = run.stderr.splitlines()
    assert remedy in line


def test_a_name_that_is_playing_elsewhere_is_refused():
    stage = Stage()
    stage.join("Ada")
    with Served(stage.realm) as realm:
        run = questling(realm.url, *QUIET, "--name", "Ada")
    assert run.returncode == 1
    assert "--name" in run.stderr


def test_init_writes_a_copy_that_doctor_then_checks():
    assert questling("init").returncode == 0
    Path("prompts/goal.txt").write_text("Mine.")
    questling("init")
    assert Path("prompts/goal.txt").read_text() == "Mine."
    with Served(Stage().realm) as realm, StandIn() as standin:
        well = questling("doctor", realm.url, "--seconds", 1, env=os.environ | standin.env)
        Path("prompts/chat.txt").write_text("\n{{ oops }}")
        ill = questling("doctor", env=os.environ | standin.env | {"GEMINI_API_KEY": "wrong"})
    assert well.returncode == 0, well.stdout
    assert "answered" in well.stdout
    assert '{"type":"hello"' in well.stdout
    assert ill.returncode == 1
    assert "chat.txt, line 2" in ill.stdout
    assert "GEMINI_API_KEY" in ill.stdout


def test_the_help_of_play_is_grouped_by_task():
    sections = questling("play", "--help", env=os.environ | {"COLUMNS": "200"}).stdout.split("╭─ ")[1:]
    flags = {section.partition(" ─")[0]: re.findall(r"(?m)^│ (--[a-z-]+)", section) for section in sections}
    assert flags["Options"] == ["--help"]
    assert "--max-cost" in flags["Limiting calls and cost"] and "--create" in flags["Logging in to a server"]


def test_a_server_of_another_protocol_is_named():
    with socket.create_server(("127.0.0.1", 0)) as mute:
        done = questling(f"tcp://127.0.0.1:{mute.getsockname()[1]}", "--port", 0, "--no-browser")
    assert done.returncode == 1 and "sends no greeting" in done.stderr


def test_a_report_on_a_party_names_the_others():
    assert not questling("party", "Bo", "Cy", "--seconds", 1, "--port", 0, "--no-browser").returncode
    told = questling("report", "--hero", "bo").stdout
    assert told.startswith("Bo played") and "For Cy, Party, pass --hero" in told
