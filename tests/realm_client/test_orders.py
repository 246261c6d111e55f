"""Orders in plain words, carried out in a real realm."""

import pytest

from agent.core.messages import Answer, Control, Order
from agent.language.intent import Intent
from agent.memory import Memory
from agent.memory.store import Store
from agent.servers.catalog import new_world
from tests.realm_client.rig import Rig
from tests.realm_server.stage import MIDDLE, Stage, at


@pytest.fixture
def stage():
    return Stage()


def structures(stage, kind):
    return [thing.at for thing in stage.realm.things.values() if thing.kind == kind]


def done(rig, text, ticks=600):
    card = rig.obey(text, ticks)
    assert card["status"] == "done", card
    assert rig.tally.refused == 0, rig.events("refused")


def test_the_lantern_comes_off_the_floor(stage):
    stage.thing("pile", at(3, 2), lantern=1, stone=2)
    rig = Rig(stage.realm)
    done(rig, "grab the freakin lantern off the floor")
    assert stage.hero().items == {"lantern": 1}


def test_a_smelter_is_built_east_of_the_kiln_and_used(stage):
    stage.thing("kiln", at(2, 2))
    stage.thing("workbench", at(-2, 0))
    stage.draw(["cc   oo t", "         ", "    @    ", "         ", "TT ::::  ", "  ####   "])
    stage.hero(stone_pickaxe=1)
    rig = Rig(stage.realm)
    done(rig, "build a smelter east of the kiln, then make two bronze ingots")
    assert structures(stage, "smelter") == [at(3, 2)]
    assert stage.hero().items["bronze_ingot"] == 2


def test_placement_moves_along_the_relation_past_what_is_in_the_way(stage):
    stage.thing("kiln", at(-2, 1))
    stage.thing("chest", at(-1, 1))
    stage.realm.paint(at(0, 1), "water")
    stage.hero(stone=2)
    done(Rig(stage.realm), "build a wall east of the kiln")
    assert structures(stage, "wall") == [at(1, 1)]


def test_between_two_things(stage):
    stage.thing("kiln", at(-2, 3))
    stage.thing("wall", at(2, 3))
    stage.hero(plank=4)
    done(Rig(stage.realm), "build a workbench between the kiln and the wall")
    assert structures(stage, "workbench") == [at(0, 3)]


def test_the_hero_does_not_wall_itself_in(stage):
    stage.draw(["~~~", "~@.", "~~~"])
    stage.hero(stone=2)
    done(Rig(stage.realm), "build a wall east of me")
    assert structures(stage, "wall") == [at(3, 0)]  # the first two would close the only way out


def test_a_refused_spot_is_followed_by_the_next_but_not_for_ever(stage, monkeypatch):
    stage.hero(stone=2)
    hear = stage.realm.hear
    monkeypatch.setattr(stage.realm, "hear", lambda seat, line: hear(seat, line.replace("build wall", "dismantle")))
    rig = Rig(stage.realm)
    assert rig.obey("build a wall east of me")["status"] == "failed"
    assert 1 < rig.tally.refused <= 4


@pytest.mark.parametrize(
    ("order", "pack"),
    [
        ("take the dagger in the chest then equip it", {"wood": 3, "berries": 2, "dagger": 1}),
        ("loot the chest", {"wood": 3, "berries": 2, "dagger": 1, "gem": 2}),
        ("drop 2 wood", {"wood": 1, "berries": 2}),
        ("put all the wood in the chest", {"berries": 2}),
        ("give Borin 3 wood", {"berries": 2}),
        ("make 4 planks", {"wood": 1, "berries": 2, "plank": 4}),
        ("trade 3 wood for coal with Borin", {"berries": 2, "coal": 1}),
        ("chop 2 wood", {"wood": 5, "berries": 2}),
    ],
)
def test_goods_change_hands(stage, order, pack):
    stage.draw(["TT    ", "      ", "   @  "])
    stage.thing("chest", at(4, 0), dagger=1, gem=2)
    stage.dwarf(at(0, 4), coal=3)
    stage.hero(wood=3, berries=2)
    done(Rig(stage.realm), order)
    assert stage.hero().items == pack


def test_walking_by_word_by_click_and_by_key(stage):
    rig = Rig(stage.realm)
    done(rig, "n then go east 3 steps")
    assert stage.hero().at == at(3, -1)
    rig.post(Order(intents=(Intent.from_flat("go", "", {"x": "10", "y": "30"}),)))
    rig.run(40)
    assert stage.hero().at == (10, 30)
    rig.post(Order(commands=("south", "south", "west")))
    rig.run(4)
    assert stage.hero().at == (9, 32)


def test_the_second_goblin_is_killed_with_the_sword(stage):
    near, far = stage.goblin(at(3, 0)), stage.goblin(at(-4, 0))
    stage.hero(stone_sword=1)
    rig = Rig(stage.realm, reflexes=False)
    assert rig.obey("kill the second goblin with the sword")["status"] == "done"
    assert (stage.realm.being(near.id), stage.realm.being(far.id)) == (near, None)


def test_examining_brings_back_the_servers_words(stage):
    stage.thing("chest", at(3, 3), gem=1)
    assert "gem" in Rig(stage.realm).obey("examine the chest")["detail"]


def test_following_lasts_until_it_is_stopped(stage):
    borin = stage.dwarf(at(4, 0), still=False)
    rig = Rig(stage.realm)
    rig.order("follow Borin")
    rig.run(120)
    assert rig.state.being(borin.id)
    rig.order("stop")
    assert rig.look().orders[-1]["status"] == "stopped"


def test_a_house_is_built_with_a_door(stage):
    stage.hero(stone=30)
    done(Rig(stage.realm), "build a house")
    assert len(structures(stage, "wall")) == 15


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("drop the gem", "no gem"),
        ("kill the goblin", "no goblin"),
        ("get 500 wood", "48"),
        ("frobnicate", "frobnicate"),
    ],
)
def test_an_impossible_order_gets_the_reason(stage, order, reason):
    receipt = Rig(stage.realm).order(order)
    assert receipt.status == "refused"
    assert reason in receipt.text


def test_an_ambiguous_order_gets_a_question_and_takes_its_answer(stage):
    stage.hero(stone_sword=1, bronze_sword=1)
    rig = Rig(stage.realm)
    assert rig.order("drop the sword").status == "question"
    done(rig, "the stone one")
    assert stage.hero().items == {"bronze_sword": 1}


def test_a_prohibition_attacks_nobody_and_binds_later_orders(stage):
    borin = stage.dwarf(at(1, 0))
    rig = Rig(stage.realm)
    rig.order("don't attack the dwarf")
    rig.run(10)
    assert not rig.order("kill Borin").accepted
    assert borin.health == 24


def test_a_pacifist_flees(stage):
    goblin = stage.goblin(at(3, 0))
    stage.hero(bronze_sword=1)
    rig = Rig(stage.realm, model="autopilot")
    rig.order("never fight")
    assert "never fight" in rig.withheld()["fight_goblin"]
    rig.run(40)
    assert goblin.health == 8
    assert rig.tally.ticks_by["reflex"] > 0
    assert stage.hero().health > 10


def test_kept_tin_is_neither_given_nor_smelted(stage):
    stage.dwarf(at(1, 0))
    stage.hero(tin_ore=2)
    rig = Rig(stage.realm)
    rig.order("keep your tin")
    assert "keep your tin" in rig.order("give Borin the tin").text
    assert "keep your tin" in rig.order("make a bronze ingot").text


def test_goal_txt_gives_orders_and_rules_when_there_is_no_model(stage, tmp_path):
    (tmp_path / "goal.txt").write_bytes("\ufeffGet 5 copper ore.\r\nNever fight.\r\n".encode())
    stage.draw(["ooo", "o o", "o@ "])
    stage.hero(stone_pickaxe=1)
    rig = Rig(stage.realm, prompts=tmp_path)
    rig.run(80)
    assert stage.hero().items["copper_ore"] == 5
    assert len(rig.look().rules) == 1


def test_pause_holds_an_order_and_replace_drops_it(stage):
    rig = Rig(stage.realm)
    rig.order("go east 10 steps")
    rig.post(Control("pause"))
    rig.run(10)
    assert stage.hero().at == MIDDLE
    rig.post(Control("resume"))
    rig.run(3)
    rig.order("instead go south 2 steps")
    rig.run(20)
    assert stage.hero().at[1] == MIDDLE[1] + 2
    assert [card["status"] for card in rig.look().orders] == ["stopped", "done"]


def test_an_order_a_rule_and_the_map_survive_a_restart(stage, tmp_path):
    stage.draw(["TTTTT", "TTTTT", "     ", "  @  "])
    stage.thing("chest", at(-3, 3))
    first = Rig(stage.realm, memory=Memory(store := Store(tmp_path / "ada.sqlite")))
    first.order("never fight")
    first.order("chop 6 wood then go south 2 steps")
    first.run(100, until=lambda: first.state.has("wood") == 3)
    first.bot.controller.save()
    store.close()
    stage.realm.disconnect(first.seat)

    second = Rig(stage.realm, memory=Memory(Store(tmp_path / "ada.sqlite")))
    assert (second.state.map.glyphs == first.state.map.glyphs).all()
    assert second.state.find("chest").at == at(-3, 3)
    second.run(60)
    assert stage.hero().items == {"wood": 6}
    assert second.look().rules == ("never fight",)
    assert second.look().orders[-1]["status"] == "done"


def test_getting_two_of_something_found_visits_two_places(stage):
    stage.thing("pile", at(3, 0), hide=1)
    stage.thing("pile", at(-3, 2), hide=1)
    done(Rig(stage.realm), "get 2 hides")
    assert stage.hero().items == {"hide": 2}


def test_a_rule_against_taking_binds_getting_and_looting(stage):
    stage.thing("chest", at(1, 0), hide=1, gem=1)
    rig = Rig(stage.realm)
    rig.order("never take hides")
    assert not rig.order("get a hide").accepted
    done(rig, "loot the chest")
    assert stage.hero().items == {"gem": 1}


def test_a_full_pack_is_not_emptied_and_filled_for_ever(stage):
    stage.thing("pile", at(1, 0), hide=20, coal=20)
    stage.hero(copper_ore=40, bronze_pickaxe=1, bronze_sword=1, bronze_armour=1)
    rig = Rig(stage.realm)
    rig.post(Answer("wait", aim="treasure", epoch=1))
    rig.run(100)
    assert len(rig.events("gain")) <= 2


@pytest.mark.parametrize("seed", [1, 21])
def test_a_landmark_that_the_work_builds_need_not_stand_yet(seed):
    rig = Rig(new_world("realm", seed))
    assert "you know of no smelter" in rig.order("build a wall east of the smelter").text
    assert rig.obey("build a smelter east of the kiln", 2000)["status"] == "done"
    (x, y), kiln = rig.state.find("smelter").at, rig.state.find("kiln").at
    assert y == kiln[1] and x > kiln[0]


def test_somebody_out_of_sight_is_searched_for_only_when_asked():
    rig = Rig(new_world("realm", 3))
    assert "find a dwarf" in rig.order("talk to a dwarf").text
    assert rig.obey("find a dwarf, then talk to him")["status"] == "done"
    assert rig.events("wares")


def test_a_rule_within_an_order_is_announced():
    assert "Standing rule" in Rig(new_world("realm", 3)).order("don't get wood, get clay").text


def test_the_autopilot_says_what_it_cannot_read_in_the_goal(tmp_path):
    (tmp_path / "goal.txt").write_text("Get 2 wood. Stay out of caves.")
    rig = Rig(new_world("realm", 3), model="autopilot", prompts=tmp_path)
    rig.run(3)
    assert [event["text"].partition(": ")[2] for event in rig.events("notice")] == ['"Stay out of caves."']
