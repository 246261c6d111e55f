import multiprocessing
import re
import signal
import sys
import threading
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.control.tally import Tally
from agent.core.errors import Problem
from agent.core.files import RULES
from agent.lab.episode_cache import EpisodeCache
from agent.lab.experiment import Job, plan_experiment, play, read_seeds
from agent.lab.scores import crafter_score, summarise
from agent.lab.sweep import Sweep
from agent.recording.reader import Recording
from agent.settings import Settings
from tests.lab.running import MODEL, reported, run, start
from tests.needs import module
from tests.standin import KEY, StandIn

SHORT = ("eval", "realm", "--seeds", "1-2", "--ticks", "200")


def swept(home, seeds=(1, 2), tell=print, **values):
    settings = Settings(**{"home": home, "ticks": 100, "jobs": 1, **values})
    experiment = plan_experiment(settings)
    with closing(EpisodeCache(home)) as cache:
        sweep = Sweep([experiment], seeds, cache, reuse=True)
        sweep.run(settings, tell, lambda: None, threading.Event())
    return sweep.reused, [report | {"step_ms": None} for report in sweep.reports([experiment])]


def test_a_seed_gives_one_report_in_any_process_with_any_jobs_recorded_or_not(tmp_path):
    said, alone = reported(tmp_path, *SHORT, "--jobs", 1, env={"PYTHONHASHSEED": "1", "GEMINI_API_KEY": KEY})
    again = (*SHORT, "--jobs", 2, "--recordings", "seen")
    assert reported(tmp_path, *again, env={"PYTHONHASHSEED": "2"})[1] == alone
    assert (alone["version"], alone["game"]) == (1, "realm")
    assert [episode["seed"] for episode in alone["episodes"]] == [1, 2]
    assert "first_wood" in alone["episodes"][0]["milestones"]
    assert "Decided by the autopilot" in said  # although a key is set
    assert [path.name for path in (tmp_path / "home").iterdir()] == ["episodes.sqlite"]
    last = Recording(tmp_path / "seen" / "realm-2.jsonl.gz").picture(1e6)
    assert last["inventory"] == alone["episodes"][1]["inventory"]


@pytest.mark.parametrize(("game", "seed", "ticks"), [("realm", 12, 500), ("crafter", 11, 450)])
def test_recording_an_episode_does_not_change_it(tmp_path, game, seed, ticks):
    """A recording draws up the menu on every tick, so this fails if a cache lets looking affect play."""
    if game == "crafter":
        module("crafter")
    experiment = plan_experiment(Settings(home=tmp_path, game=game, ticks=ticks))
    unseen, seen = (
        play(Job(experiment, seed, recorded), {}, print).report | {"step_ms": None} for recorded in (False, True)
    )
    assert seen == unseen


def test_a_dask_cluster_gives_the_same_reports_and_gets_the_prompts(tmp_path):
    distributed = module("distributed")
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "goal.txt").write_text("Whistle while you work.")
    quiet = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with StandIn() as standin, distributed.LocalCluster(n_workers=1, threads_per_worker=2, **quiet) as cluster:
        values = {"model": ["ollama:stand-in"], "compact": False, "env": standin.env, "prompts": tmp_path / "mine"}
        far = swept(tmp_path / "far", scheduler=cluster.scheduler_address, **values)
        assert all("Whistle" in asked.system + asked.prompt for asked in standin.requests)
        assert far == swept(tmp_path / "near", **values)
        assert far[1][0]["ticks_by"]["model"] > 50


def test_a_trial_carries_no_key_and_no_path(tmp_path):
    with StandIn() as standin:
        experiment = plan_experiment(Settings(home=tmp_path, model=[MODEL], env=standin.env))
    assert KEY not in repr([vars(experiment), vars(experiment.settings)])
    assert str(tmp_path) not in repr(experiment)


def test_without_dask_or_with_a_cap_the_scheduler_is_refused(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(Problem, match=r"pip install .dask"):
        swept(tmp_path, scheduler="tcp://127.0.0.1:1")
    with StandIn() as standin, pytest.raises(Problem, match="Leave out --scheduler"):
        swept(tmp_path, scheduler="tcp://127.0.0.1:1", model=[MODEL], env=standin.env, max_calls=5)


def test_finished_episodes_are_reused_until_something_that_shapes_them_changes(tmp_path):
    prompts = tmp_path / "mine"
    prompts.mkdir()
    _, first = swept(tmp_path, [1], prompts=prompts)
    reused, both = swept(tmp_path, [1, 2], prompts=prompts, port=1)
    assert (reused, both[:1]) == (1, first)
    assert swept(tmp_path, [1], prompts=prompts, reflexes=False)[0] == 0
    (prompts / "goal.txt").write_text("Dig clay.")
    assert swept(tmp_path, [1], prompts=prompts)[0] == 0


def test_an_episode_ends_at_the_milestone_that_is_named(tmp_path):
    report = play(Job(plan_experiment(Settings(home=tmp_path, until="Workbench")), 1), {}, print).report
    assert report["ticks"] - report["milestones"]["workbench"] in (0, 1)


def test_one_of_a_thing_is_told_in_the_singular_and_a_command_can_be_pasted(tmp_path):
    said = run(tmp_path, "eval", "realm", "--seeds", 1, "--ticks", 1, "--recordings", "my runs")
    assert not re.search(r"\b1 (ticks|commands|episodes)", said)
    assert f'questling replay "{Path("my runs/realm-1.jsonl.gz")}"' in said


def test_a_model_on_loopback_is_named_so_and_nobody_steps_in_for_it(tmp_path):
    with StandIn() as standin:
        said, report = reported(tmp_path, *SHORT, "--jobs", 2, "--model", MODEL, "--model", "ollama:b", env=standin.env)
    assert "real calls to openai:stand-in (a local endpoint)" in said
    assert {asked.model for asked in standin.requests} == {"stand-in"}
    assert report["summary"]["model_calls"] == len(standin.requests) > 0
    assert report["summary"]["ticks_by"]["autopilot"] == 0


def test_a_model_that_talks_nonsense_leaves_the_hero_idle(tmp_path):
    with StandIn(choose=lambda asked: "Well, well.") as standin:
        _, [report] = swept(tmp_path, [1], model=[MODEL], env=standin.env)
    assert report["ticks_by"]["autopilot"] == report["ticks_by"]["model"] == 0 < report["model_calls"]


def test_the_rate_limit_is_charged_to_the_virtual_clock(tmp_path):
    with StandIn() as standin:
        _, [report] = swept(tmp_path, [1], model=[MODEL], env=standin.env, control="direct", interval=9)
    assert report["model_calls"] == 5  # in 100 ticks of 0.45 s


def test_a_cap_holds_over_all_jobs_and_the_run_resumes(tmp_path):
    with StandIn() as standin:
        values = {"model": [MODEL], "env": standin.env, "control": "direct", "interval": 9}
        with pytest.raises(Problem, match="--max-calls"):
            swept(tmp_path, range(4), max_calls=7, jobs=2, **values)
        assert len(standin.requests) <= 7
        with pytest.raises(Problem, match="--max-calls"):
            swept(tmp_path, range(4), max_calls=7, **values)
        assert swept(tmp_path, range(4), **values)[0] >= 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send a process Ctrl-C")
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_ends_a_run_whose_calls_hang(tmp_path, jobs):
    with StandIn() as standin:
        standin.hang(600)
        process = start(tmp_path, *SHORT, "--jobs", jobs, "--model", MODEL, env=standin.env)
        while len(standin.requests) < jobs and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        said = process.communicate(timeout=30)[0]  # the pipe stays open as long as any worker lives
    assert process.returncode == 130
    assert said.splitlines()[-1].startswith("Stopped. 0 of 2")


def test_a_killed_worker_is_told_and_not_waited_for(tmp_path):
    others = multiprocessing.active_children()

    def kill_workers(asked):
        for worker in set(multiprocessing.active_children()) - set(others):
            worker.kill()
        return {}

    with StandIn(choose=kill_workers) as standin, pytest.raises(Problem, match="fewer --jobs"):
        swept(tmp_path, model=[MODEL], env=standin.env, jobs=2)


@pytest.mark.parametrize(
    ("values", "told"),
    [
        ({"game": "chess"}, "We host no game"),
        ({"until": "glory"}, "Choose from first_wood"),
        ({"model": ["gemini:x"]}, "needs a key"),
        ({"game": "crafter", "rules": RULES / "realm.toml"}, "no rulebook for Crafter"),
    ],
)
def test_a_bad_setting_is_told_before_anything_is_played(tmp_path, values, told):
    with pytest.raises(Problem, match=told):
        plan_experiment(Settings(home=tmp_path, **values))


def test_a_broken_prompt_is_not_measured_as_the_shipped_one(tmp_path):
    (tmp_path / "turn.txt").write_text("{{ nothing }}")
    assert "turn.txt, line 1" in run(tmp_path, *SHORT, "--prompts", ".", status=1)


def test_seeds_are_read_in_order_and_once_each():
    assert read_seeds(" 7, 3 - 5,4") == [7, 3, 4, 5]
    for bad in ("", "5-1", "-3", "1,,2", "one", "0-999999999"):
        with pytest.raises(Problem, match="--seeds"):
            read_seeds(bad)


@given(st.text("0123456789-, x", max_size=12))
def test_any_text_gives_seeds_or_a_problem(text):
    try:
        seeds = read_seeds(text)
    except Problem as problem:
        assert "--seeds" in str(problem)
    else:
        assert seeds and min(seeds) >= 0


def test_crafters_score_is_the_geometric_mean_of_the_rates():
    assert crafter_score(np.ones((5, 22))) == pytest.approx(100)
    assert crafter_score(np.zeros((5, 22))) == 0
    assert crafter_score(np.array([[1.0, 1.0, 0.0], [1.0, 0.0, 0.0]])) == pytest.approx((101 * 51 * 1) ** (1 / 3) - 1)


def test_crafter_is_scored_over_its_22_achievements(tmp_path):
    module("crafter")
    said, report = reported(tmp_path, "eval", "crafter", "--seeds", 1, "--ticks", 60)
    unlocked = len(report["episodes"][0]["milestones"])
    assert unlocked > 0
    assert report["summary"]["score"] == pytest.approx(101 ** (unlocked / 22) - 1, abs=0.01)
    assert "All 22 achievements in 0.0%" in said
    assert "interval" not in said  # one episode has no spread


def test_the_summary_names_seeds_worth_watching():
    blank = Tally().counts() | dict.fromkeys(("ticks", "model_calls", "input_tokens", "output_tokens"), 0)
    won = [blank | {"seed": seed, "milestones": {"wood": seed, "diamond": 90}} for seed in range(9)]
    lost = blank | {"seed": 9, "milestones": {"wood": 9}, "deaths": 1, "causes_of_death": {"lava": 1}}
    summary = summarise("crafter", ["wood", "diamond"], [*won, lost])
    assert summary["milestones"]["diamond"] == {"rate": 0.9, "median_tick": 90, "missed": [9]}
    assert summary["causes_of_death"] == {"lava": {"count": 1, "seeds": [9]}}
    assert summary["all_achievements"] == 0.9
    assert summary["score_interval"][0] < summary["score"] < summary["score_interval"][1] == 100
