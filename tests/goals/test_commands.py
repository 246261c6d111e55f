"""The suite as users run it: `eval` and `compare` with --goals."""

import json

import pytest

from agent.core.errors import Problem
from agent.lab.experiment import Job, plan_experiments, play
from agent.settings import Settings
from bench.goals.replies import play_replies
from tests.lab.running import MODEL, reported, run
from tests.standin import StandIn, best_ranked

MINE = """
[woodpile]
text = "Lay in some firewood."
ticks = 300
checks = [{ check = "has", what = "wood", least = 15 }]

[blade]
text = "Cast a blade."
ticks = 300
calls = 1
checks = [{ check = "has", what = "sword_blade" }]
"""
CHOP = {"action": "explore", "then": [], "aim": "wood"}


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "mine.toml").write_text(MINE)
    return tmp_path / "mine.toml"


def woodcutter(asked):
    """Only with the right persona, and the right goal."""
    return best_ranked(asked) | (CHOP if "woodcutter" in asked.system and "firewood" in asked.system else {})


def persona(folder, text):
    (folder / "realm").mkdir(parents=True)
    (folder / "persona.txt").write_text(text)
    (folder / "realm/goal.txt").write_text("A goal that gives way to the suite's.")
    return folder


def test_eval_ends_a_goal_when_it_is_met_caps_its_calls_and_says_what_was_missing(tmp_path, mine):
    words = "eval", "realm", "--goals", mine, "--model", MODEL, "--prompts", persona(tmp_path / "p", "A woodcutter.")
    with StandIn(woodcutter) as standin:
        said, report = reported(tmp_path, *words, "--recordings", "runs", env=standin.env)
        assert not any("gives way" in asked.system for asked in standin.requests)
        assert "2 reused" in run(tmp_path, *words, env=standin.env)
    woodpile, blade = report["episodes"]
    assert (woodpile["goal"], woodpile["seed"], woodpile["achieved"]) == ("woodpile", 1, True)
    assert woodpile["ticks"] < 300
    assert (blade["achieved"], blade["missing"], blade["model_calls"]) == (False, ["carries sword blade: 0 of 1"], 1)
    assert blade["ticks_by"]["autopilot"] == 0
    assert report["summary"]["goals"]["blade"]["tokens_a_request"] == blade["input_tokens"]
    for told in ("Achieved: 1 of 2", "carries sword blade: 0 of 1", "Tokens a request", f"Decided by {MODEL}"):
        assert told in said
    assert sorted(path.name for path in (tmp_path / "runs").iterdir()) == ["blade-1.jsonl.gz", "woodpile-1.jsonl.gz"]


def test_compare_pairs_each_goal_and_seed(tmp_path, mine):
    sides = persona(tmp_path / "a", "A poet."), persona(tmp_path / "b", "A woodcutter.")
    with StandIn(woodcutter) as standin:
        words = "compare", "realm", *sides, "--goals", mine, "--seeds", "1-2", "--model", MODEL, "--json", "out.json"
        said = run(tmp_path, *words, env=standin.env)
    report = json.loads((tmp_path / "out.json").read_text())
    assert report["measure"] == "goals achieved"
    assert [side["values"] for side in report["sides"]] == [[0, 0, 0, 0], [1, 1, 0, 0]]
    assert "4 matched episodes" in said


def test_fixed_replies_play_a_goal(tmp_path, mine):
    assert play_replies("woodpile", 1, [CHOP], tmp_path, str(mine))["achieved"]
    assert not play_replies("woodpile", 1, [CHOP | {"aim": "clay"}], tmp_path, str(mine))["achieved"]


def test_a_waiting_world_goes_on_with_scripted_players_and_spent_calls(tmp_path, mine):
    mine.write_text(MINE[MINE.index("[blade]") :] + 'players = [{ name = "Tom", moves = "visits" }]')
    with StandIn() as standin:
        [experiment] = plan_experiments(Settings(goals=str(mine), model=[MODEL], env=standin.env, sync=True))
        assert play(Job(experiment, 1), standin.env, print).report["ticks"] == 300


@pytest.mark.parametrize(
    ("right", "wrong", "told"),
    [
        ('"wood"', '"wod"', "woodpile names 'wod'"),
        ('"has", what = "sword_blade"', '"at", place = "laek"', "'laek', which is no place"),
        ('"has"', '"holds"', "woodpile.checks.0.*'has', 'did'"),
        ('"has", what = "wood"', '"did", deed = "hit", what = "goblin"', "hit takes no `what`"),
        ('"has", what = "wood"', '"did", deed = "slay", whom = "goblin"', "slay takes no `whom`"),
        ("ticks = 300", "tick = 300", "woodpile.tick"),
        ("calls = 1", "pack = { gems = 1 }", "'gems', which is no item"),
        ('text = "Cast a blade."', "", "blade.text"),
        ("[blade]", "[blade", "not valid TOML"),
    ],
)
def test_a_mistake_in_a_goals_file_is_named_before_anything_is_played(mine, right, wrong, told):
    mine.write_text(MINE.replace(right, wrong))
    with pytest.raises(Problem, match=told):
        plan_experiments(Settings(goals=str(mine)))


@pytest.mark.parametrize(
    ("settings", "told"),
    [
        ({"goals": "campp"}, "no goal 'campp'.*camp, coast"),
        ({"goals": "nowhere.toml"}, "Check the path"),
        ({"goals": "all", "game": "crafter"}, "Name realm"),
        ({"goals": "all", "until": "wall"}, "leave out --until"),
        ({"goals": "shop", "name": "Tom"}, "Change --name"),
    ],
)
def test_a_bad_flag_is_named(settings, told):
    with pytest.raises(Problem, match=told):
        play(Job(plan_experiments(Settings(**settings))[0], 1), {}, print)


def test_a_goals_file_may_be_saved_on_windows_in_any_case(mine):
    mine.write_bytes(b"\xef\xbb\xbf" + MINE.replace('"wood"', '" Wood "').replace("\n", "\r\n").encode())
    experiments = plan_experiments(Settings(goals=f"Camp , {mine}"))
    assert [each.goal_name for each in experiments] == ["camp", "woodpile", "blade"]
    assert experiments[1].goal.checks[0].what == ("wood",)
