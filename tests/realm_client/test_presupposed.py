"""Code supplies what a step presupposes."""

import pytest

from tests.mind.rig import plan, told
from tests.realm_client.rig import Rig
from tests.realm_server.stage import Stage, at


@pytest.fixture
def stage():
    stage = Stage()
    stage.fill(at(3, -5), at(9, 5), "tree")
    return stage


def chests(stage):
    return [thing for thing in stage.realm.things.values() if thing.kind == "chest"]


def test_storing_builds_a_chest_at_the_place_and_fetches_the_goods(stage):
    stage.fill(at(-12, -3), at(-5, 3), "water")
    rig = Rig(stage.realm)
    assert rig.obey("store 5 wood by the lake")["status"] == "done"
    assert rig.obey("put 2 wood in a chest by the lake")["status"] == "done"
    [chest] = chests(stage)
    assert chest.items == {"wood": 7} and chest.at[0] <= at(-3, 0)[0]


def test_more_than_the_pack_holds_is_stored_in_rounds(stage):
    assert Rig(stage.realm).obey("store 55 wood", ticks=900)["status"] == "done"
    assert [chest.items for chest in chests(stage)] == [{"wood": 55}]


def test_storing_everything_leaves_the_hero_its_tools(stage):
    hero = stage.hero(plank=6, clay=4, stone_pickaxe=1)
    assert Rig(stage.realm).obey("store everything")["status"] == "done"
    assert (chests(stage)[0].items, hero.items) == ({"clay": 4}, {"stone_pickaxe": 1})


def test_a_models_gift_is_fetched_first_but_a_typed_one_is_refused(stage):
    borin = stage.dwarf(at(-2, 0))
    with told(stage, plan("give 3 wood to Borin")) as (rig, _):
        assert "you carry no wood" in rig.order("give 3 wood to Borin").text
        rig.run(60)
    assert borin.items["wood"] == 3


def test_nothing_is_fetched_for_a_step_that_a_rule_forbids(stage):
    stage.dwarf(at(-2, 0))
    with told(stage, plan("never give", "give 3 wood to Borin")) as (rig, _):
        rig.run(40)
    assert not stage.hero().items and rig.events("failed")
