import signal
import sys
import time
from random import Random
from xml.etree import ElementTree

import pytest

from agent.core.errors import Problem
from agent.lab.comparison import paired_difference, read_measure, read_side, t_quantile
from agent.lab.experiment import Job, plan_experiment, play
from agent.lab.plot import plot
from agent.servers.catalog import rulebook_of
from agent.settings import Settings
from tests.lab.running import MODEL, reported, run, start
from tests.standin import StandIn, best_ranked

FEW = ("--seeds", "1-6", "--ticks", "250", "--jobs", "2")


def prompts(folder, goal):
    folder.mkdir()
    (folder / "goal.txt").write_text(goal)
    return folder.name


def test_the_autopilot_beats_random_and_the_baseline_is_paid_for_once(tmp_path):
    said, report = reported(tmp_path, "compare", "realm", "random", "autopilot", *FEW, "--plot", "plot.svg")
    assert report["winner"] == "B"
    assert 0 < report["interval"][0] < report["difference"] < report["interval"][1]
    assert "Winner on milestones: B, autopilot." in said
    assert "smallest difference" in said
    assert "Winner" in "".join(ElementTree.parse(tmp_path / "plot.svg").getroot().itertext())

    said, report = reported(tmp_path, "compare", "realm", "autopilot", "random", *FEW, "--measure", "ticks:wall")
    assert "12 episodes reused" in said
    assert "Never reached in 6 episodes of A" in said
    assert report["sides"][0]["values"] == [250] * 6


@pytest.mark.parametrize("goal", ["Dig.", "Dig. "])  # the second is played anew, though the model sees no difference
def test_a_prompt_does_not_beat_itself(tmp_path, goal):
    sides = prompts(tmp_path / "a", "Dig."), prompts(tmp_path / "b", goal)
    with StandIn() as standin:
        words = "compare", "realm", *sides, *FEW, "--ticks", 60, "--jobs", 1, "--model", MODEL
        said, report = reported(tmp_path, *words, env=standin.env)
    assert (report["winner"], report["difference"]) == (None, 0)
    assert "No winner" in said


def record_decisions(folder, standin):
    experiment = plan_experiment(Settings(home=folder, model=[MODEL], env=standin.env, ticks=90, control="direct"))
    (folder / "run.jsonl.gz").write_bytes(play(Job(experiment, 1, recorded=True), standin.env, print).recording)
    return len(standin.requests)


def test_recorded_decisions_show_what_an_edit_changes(tmp_path):
    def obedient(asked):
        actions = asked.schema["properties"]["action"]["enum"]
        return best_ranked(asked) | {"action": actions[-1 if "contrary" in asked.system + asked.prompt else 0]}

    with StandIn(choose=obedient) as standin:
        before = record_decisions(tmp_path, standin)
        words = "compare", "run.jsonl.gz", "--decisions", 8, "--model", MODEL
        assert "nothing was asked" in run(tmp_path, *words, ".", env=standin.env)
        said, report = reported(tmp_path, *words, prompts(tmp_path / "a", "Be contrary."), env=standin.env)
        assert len(standin.requests) - before == 16
        assert "16 real calls" in said
        assert "The edit changes what is chosen" in said
        assert all(row["old"] == row["old_again"] != row["edited"] for row in report["decisions"])
        assert "cannot be told" in run(tmp_path, *words, prompts(tmp_path / "b", "Be good."), env=standin.env)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send a process Ctrl-C")
def test_ctrl_c_still_shows_the_decisions_that_were_paid_for(tmp_path):
    with StandIn() as standin:
        third_call = record_decisions(tmp_path, standin) + 3
        standin.hang(600, when=lambda asked: len(standin.requests) >= third_call)
        words = "compare", "run.jsonl.gz", prompts(tmp_path / "a", "Dig."), "--decisions", 4, "--model", MODEL
        process = start(tmp_path, *words, env=standin.env)
        while len(standin.requests) < third_call and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        said = process.communicate(timeout=30)[0]
    assert "Of 1 decision by" in said
    assert said.splitlines()[-1] == "Stopped after 1 of 4 decisions."


def test_the_quantiles_are_students():
    for freedom, quantile in {1: 12.706, 2: 4.303, 9: 2.262, 99: 1.984, 99_999: 1.960}.items():
        assert t_quantile(0.975, freedom) == pytest.approx(quantile, abs=0.002)


def test_noise_seldom_wins_and_the_detectable_difference_mostly_does():
    rng = Random(1)

    def experiment(effect):
        return paired_difference([0] * 10, [rng.gauss(effect, 1) for _ in range(10)])

    idle = [experiment(0) for _ in range(200)]
    assert 2 <= len([found for found in idle if found.sign]) <= 20
    detectable = sum(found.detectable for found in idle) / len(idle)
    assert 135 <= [experiment(detectable).sign for _ in range(200)].count(1) <= 180


def test_a_few_equal_differences_prove_nothing():
    assert paired_difference([1], [9]).sign == paired_difference([1] * 5, [2] * 5).sign == 0
    assert paired_difference([2] * 6, [1] * 6).sign == -1


def test_a_side_changes_only_what_it_names(tmp_path):
    side = read_side(f"ollama:llama3:8b, Direct, {tmp_path}, prompt-tokens=900", Settings(latency=7))
    assert (side.model, side.control, side.prompts) == (["ollama:llama3:8b"], "direct", tmp_path)
    assert (side.prompt_tokens, side.latency) == (900, 7)
    for bad in ("", "no-such-folder", "latency=soon", "home=here", "x" * 5000):
        with pytest.raises(Problem):
            read_side(bad, Settings())


def test_a_measure_must_be_one_of_the_games():
    rules = rulebook_of("realm")
    assert read_measure("Item: clay", rules, 9).of({"inventory": {"clay": 4}}) == 4
    assert not read_measure("deaths", rules, 9).more_is_better
    for bad, hint in {"item:gold bar": "clay", "ticks": "first_wood", "fun": "deaths"}.items():
        with pytest.raises(Problem, match=hint):
            read_measure(bad, rules, 9)


@pytest.mark.parametrize("values", [([0], [0]), ([3, 3], [3, 3]), ([1, 4000, 7], [900, 2, 7])])
def test_any_values_and_names_make_a_sound_plot(values):
    svg = ElementTree.fromstring(plot("<script>&\x1b", ["a", "b"], "deaths", values, paired_difference(*values)))
    assert "<script>&" in "".join(svg.itertext())
