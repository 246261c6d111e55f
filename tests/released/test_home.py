"""A home folder that the release wrote opens whole."""

import json
import os
import sqlite3
from contextlib import closing

import pytest

from agent.memory.recording import Recording
from tests.live.rig import questling
from tests.released.rig import GEMINI, missing_fields, released_json, restore_home, running
from tests.standin import StandIn

STATE = released_json("state.json")


@pytest.fixture
def home(tmp_path):
    return restore_home(tmp_path)


def play(home, *flags, **options):
    return running("play", "--name", "Ada", "--home", home, *flags, **options)


def first_state(home, model="none", **options):
    """With ticks this long, nothing has happened yet."""
    with play(home, "--model", model, "--tick", 30, **options) as api:
        return api.state_when(lambda state: state["status"] == "playing" and state["mind"]["status"])


def test_the_hero_is_back_in_her_world_with_her_goods_and_memories(home):
    state = first_state(home)
    assert state["view"]["world"] == STATE["view"]["world"]
    assert state["view"]["you"]["at"] == STATE["view"]["you"]["at"]
    assert state["inventory"] == STATE["inventory"]
    for part in ("ground", "places"):
        assert state["view"][part].keys() == STATE["view"][part].keys()
    for memory in ("events", "actions"):
        assert len(state["memories"][memory]) >= len(STATE["memories"][memory])
    assert "Built a workbench" in [event["text"] for event in state["memories"]["events"]]
    assert "9 wood" in state["memories"]["summary"]
    assert state["mind"]["notices"] == []
    assert not list(home.rglob("*damaged*"))


def test_her_standing_rule_stands(home):
    assert first_state(home)["rules"] == ["never fight"]


def test_her_orders_go_on_from_where_they_were(home):
    with play(home, "--model", "none", "--tick", 0.01, "--sync") as api:
        state = api.state_when(lambda state: [order["status"] for order in state["orders"]] == ["done", "done"])
        events = api.get("events?since=0")["events"]
    assert [order["text"] for order in state["orders"]] == ["get 12 wood", "build a chest"]
    assert sum(event["data"].get("items", {}).get("wood", 0) for event in events if event["kind"] == "gain") == 8
    assert "chest" in [place["name"] for place in state["memories"]["places"]]


def test_the_call_that_she_made_still_counts_against_the_day(home):
    with StandIn() as standin, play(home, "--model", GEMINI, "--max-calls", 1, env=os.environ | standin.env) as api:
        api.post("stop")
        state = api.state_when(lambda state: state["mind"]["usage"].get("calls"))
    assert [row["used"] for row in state["mind"]["usage"]["models"]] == [2]


def test_the_recording_is_reported_replayed_and_read(home):
    told = questling("report", "--home", home).stdout
    assert "Ada played realm" in told
    assert "Milestone: wooden pickaxe" in told

    [path] = (home / "recordings").iterdir()
    recording = Recording(path)
    assert (recording.name, recording.game) == ("Ada", "realm")
    assert recording.picture(recording.length)["orders"] == STATE["orders"]
    assert recording.events(recording.length)[-1][1]["text"] == "Got 1 wood"
    assert [decision["answer"]["action"] for _, decision in recording.decisions(recording.length)] == ["find_wood"]
    assert [mark["kind"] for mark in recording.marks] == ["decision", "milestone", "milestone", "milestone"]

    with running("replay", "--home", home) as api:
        last = api.get(f"state?at={recording.length}")
    assert (last["inventory"], last["rules"]) == (STATE["inventory"], ["never fight"])


def test_the_recorded_decision_can_be_put_to_an_edited_prompt(home, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/goal.txt").write_text("Dig clay.")
    with StandIn() as standin:
        words = "compare", "latest", tmp_path / "mine", "--model", GEMINI, "--home", home
        done = questling(*words, env=os.environ | standin.env)
    assert done.returncode == 0, done.stderr
    assert "Dig clay." in standin.requests[-1].system


def test_eval_keeps_the_old_episode_and_reports_every_field(home, tmp_path):
    done = questling("eval", "realm", "--seeds", 7, "--ticks", 100, "--home", home, "--json", tmp_path / "new.json")
    assert done.returncode == 0, done.stderr
    old, new = released_json("eval.json"), json.loads((tmp_path / "new.json").read_text())
    with closing(sqlite3.connect(home / "episodes.sqlite")) as db:
        assert old["episodes"][0] in [json.loads(report) for (report,) in db.execute("SELECT report FROM episodes")]
    for episode in old["episodes"]:
        episode["inventory"] = episode["milestones"] = {}  # their keys are data
    assert new["version"] == old["version"]
    assert missing_fields(old, new) == []
