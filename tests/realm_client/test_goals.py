"""Whole games in seeded worlds: the autopilot, and stand-ins that choose by the goal text which they receive."""

import shutil

import pytest

from agent.core.files import PROMPTS
from agent.models.base import estimate_tokens
from agent.servers.catalog import new_world
from tests.realm_client.rig import Rig
from tests.standin import StandIn, best_ranked

AIMS_BY_WORD = {"clay": "clay", "trad": "trading", "house": "house"}


def by_goal(asked):
    goal = asked.system.partition("Your goal:")[2].lower()
    fields = asked.schema["properties"]
    aim = next((aim for word, aim in AIMS_BY_WORD.items() if word in goal), None)
    if aim is None:
        return best_ranked(asked)
    ranked_for_it = f"Aim: {aim}." in asked.prompt
    return best_ranked(asked) | {"aim": aim, "action": fields["action"]["enum"][0] if ranked_for_it else "rest"}


def play(folder, ticks, seed=3, until=lambda rig: False, **settings):
    with StandIn(by_goal) as standin:
        rig = Rig(new_world("realm", seed), standin, prompts=folder, **settings)
        rig.run(ticks, lambda: until(rig))
    return rig, standin


def pickaxes(rig):
    return [name for name in (*rig.tally.milestones, *rig.state.pack) if "pickaxe" in name]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_autopilot_makes_the_bronze_pickaxe(seed):
    rig = Rig(new_world("realm", seed), model="autopilot")
    rig.run(4000, until=lambda: "bronze_pickaxe" in rig.tally.milestones)
    assert "bronze_pickaxe" in rig.tally.milestones
    assert rig.tally.refused < rig.tally.commands / 100


def test_after_the_summit_the_autopilot_takes_up_varied_projects_and_says_so():
    rig = Rig(new_world("realm", 2), model="autopilot")
    rig.world.characters["ada"].items.update(bronze_pickaxe=1, bronze_sword=1, bronze_armour=1)
    told = set()
    for _ in range(25):
        rig.run(100)
        told.add(rig.look().goal)
    assert len(told) >= 5


def test_a_goal_of_clay_gets_a_clay_digger(tmp_path):
    (tmp_path / "goal.txt").write_text("I love clay. Dig as much of it as you can.")
    rig, _ = play(tmp_path, 1000)
    assert rig.bot.controller.memory.events.totals["got clay"] >= 20
    assert not pickaxes(rig)


def test_the_merchant_trades(tmp_path):
    shutil.copytree(PROMPTS / "examples/merchant", tmp_path, dirs_exist_ok=True)
    rig, _ = play(tmp_path, 1500)
    assert rig.state.market.trades >= 3
    assert not pickaxes(rig)
    assert rig.state.counted("slain") == 0


def test_the_builder_builds_a_house():
    rig, _ = play(PROMPTS / "examples/builder", 2000, until=lambda rig: rig.state.counted("built wall") >= 15)
    assert rig.state.counted("built wall") >= 15


def test_the_smith_is_the_models_work_on_few_small_calls():
    rig, standin = play(PROMPTS / "examples/smith", 4000, until=lambda rig: "bronze_pickaxe" in rig.tally.milestones)
    ticks = rig.tally.ticks_by
    unreflexive = sum(ticks.values()) - ticks["reflex"]
    assert "bronze_pickaxe" in rig.tally.milestones
    assert ticks["model"] >= 0.85 * unreflexive
    assert ticks["idle"] < 0.1 * unreflexive
    assert ticks["autopilot"] == 0
    assert len(standin.requests) <= rig.ticks / 40
    assert any(asked.previous for asked in standin.requests)
    assert max(estimate_tokens(f"{asked.system}{asked.prompt}{asked.schema}") for asked in standin.requests) <= 2500


def test_direct_control_presses_one_key_for_each_reply():
    rig, standin = play(None, 200, control="direct")
    assert 0 < rig.tally.commands <= len(standin.requests) <= 200 * 0.45 / 4 + 1
    assert rig.tally.ticks_by["idle"] > 150
    assert {"north", "south", "east", "west"} & set(standin.requests[0].schema["properties"]["action"]["enum"])


def test_with_sync_a_slow_model_misses_nothing():
    rig, _ = play(None, 150, sync=True, latency=30)
    assert rig.tally.ticks_by["idle"] == rig.tally.ticks_by["autopilot"] == 0


def test_a_seed_replays_exactly():
    def report():
        rig = Rig(new_world("realm", 5), model="random", seed=5)
        rig.run(400)
        return rig.bot.report() | {"step_ms": None}

    assert report() == report()
