"""The ways in which a bot that asks a model for every key press goes wrong."""

from collections import Counter

import pytest

from agent.core.messages import Answer
from tests.realm_client.rig import Rig
from tests.realm_server.stage import Stage, at, rulebook
from tests.standin import StandIn, best_ranked


def menu_of(asked):
    return asked.schema["properties"]["action"]["enum"]


def test_a_recipe_that_differs_is_refused_once_and_then_met():
    stage = Stage(rulebook(lambda tables: tables["recipes"]["pickaxe_head"]["needs"].update(clay=1)))
    stage.draw(["::   ", "     ", "    @"])
    stage.thing("smelter", at(2, 0))
    stage.thing("workbench", at(2, 2))
    stage.hero(stone_sword=1, stone_pickaxe=1, copper_ore=3, tin_ore=1, coal=2, pickaxe_mould=1, handle=1)
    rig = Rig(stage.realm, model="autopilot")
    rig.run(200, until=lambda: "bronze_pickaxe" in rig.tally.milestones)
    assert "bronze_pickaxe" in rig.tally.milestones
    assert rig.tally.refused == 1
    assert "1 clay" in rig.look().memories["scarcity"][0]["reason"]


def test_a_vein_that_takes_a_better_tool_is_refused_once():
    stage = Stage(rulebook(lambda tables: tables["terrain"]["coal_vein"].update(tools=["stone_pickaxe"])))
    stage.draw(["cc ###", "      ", "  @   "])
    stage.thing("workbench", at(2, 1))
    stage.hero(wooden_pickaxe=1, handle=1)
    rig = Rig(stage.realm)
    assert rig.obey("get 2 coal")["status"] == "done"
    assert rig.tally.refused == 1


def test_what_the_hero_lacks_is_never_offered_for_smelting():
    stage = Stage()
    stage.thing("smelter", at(1, 0))
    stage.hero(stone_sword=1, copper_ore=3, coal=2, pickaxe_mould=1)
    rig = Rig(stage.realm, model="autopilot")
    rig.run(2)
    assert "1 tin ore" in rig.withheld()["cast_pickaxe_head"]


@pytest.mark.parametrize("habit", ["explore_north", "craft_plank", "talk_borin", "trade_borin"])
def test_a_model_that_always_repeats_itself_is_moved_on(habit):
    stage = Stage()
    stage.fill(at(-9, -4), at(9, -4), "water")
    stage.dwarf(at(2, 0), temper="greedy", coal=30)
    stage.hero(wood=30, bread=6)

    def stubborn(asked):
        action = habit if habit in menu_of(asked) else "rest"
        return best_ranked(asked) | {"action": action if action in menu_of(asked) else menu_of(asked)[0]}

    with StandIn(stubborn) as standin:
        rig = Rig(stage.realm, standin, compact=True)
        rig.run(400)
    offered = Counter(habit in menu_of(asked) for asked in standin.requests)
    assert offered[True]
    assert offered[False] > offered[True]
    assert stage.hero().items.get("plank", 0) <= 10


def hidden_vein():
    stage = Stage()
    stage.fill(at(1, -8), at(12, 8), "rock")
    stage.realm.paint(at(3, 0), "tin_vein")
    stage.hero(facing="north", stone_sword=1, stone_pickaxe=1)
    return stage, stage.dwarf(at(-6, 0))


def test_a_hint_is_followed_to_the_vein():
    stage, borin = hidden_vein()
    rig = Rig(stage.realm, model="autopilot")
    stage.say(borin, "There's tin in the wall to your right.")
    rig.post(Answer("wait", aim="tin_ore", epoch=1))
    rig.run(60, until=lambda: rig.state.has("tin_ore"))
    assert rig.state.has("tin_ore")


def test_a_hint_in_strange_words_reaches_the_model_which_sends_the_hero_there():
    stage, borin = hidden_vein()
    words = "The pale metal sleeps by thy sword arm."

    def reader(asked):
        if words in asked.prompt and "follow_words" in menu_of(asked):
            return best_ranked(asked) | {"action": "follow_words", "direction": "right", "aim": "tin_ore"}
        return best_ranked(asked) | {"aim": "tin_ore"}

    with StandIn(reader) as standin:
        rig = Rig(stage.realm, standin)
        stage.say(borin, words)
        rig.run(120, until=lambda: rig.state.has("tin_ore"))
    assert rig.state.has("tin_ore")
    assert any(row["label"] == "follow the hint" for row in rig.look().memories["actions"])


def test_all_its_tin_for_clay_is_withheld_and_remembered():
    stage = Stage()
    grasper = stage.dwarf(at(1, 0), temper="greedy")
    stage.hero(tin_ore=3)
    rig = Rig(stage.realm)
    stage.offer(grasper, give={"clay": 12}, want={"tin_ore": 3})
    rig.run(2)
    assert "a loss" in rig.withheld()["accept_borin"]
    assert rig.look().memories["regard"][0]["cheated"] == 1
    assert rig.obey("accept Borin")["status"] == "done"  # a loss is only advice
    assert stage.hero().items == {"clay": 12}


def test_a_fair_offer_is_on_the_menu():
    stage = Stage()
    borin = stage.dwarf(at(1, 0))
    stage.hero(wood=12)
    rig = Rig(stage.realm)
    stage.offer(borin, give={"tin_ore": 1}, want={"wood": 12})
    rig.run(2)
    assert "accept_borin" in rig.offered()
