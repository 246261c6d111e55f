"""Goods are not thrown away: not to make room, and not in passing."""

import pytest

from tests.realm_client.rig import Rig
from tests.realm_server.stage import Stage, at


@pytest.fixture
def stage():
    stage = Stage()
    stage.draw(["########", "########", "   @    ", "TTTT  **"])
    return stage


def outcome(rig, order):
    """The receipt's words and the card's, once the order has run its course."""
    receipt = rig.order(order)
    rig.run(400, until=lambda: not rig.bot.controller.orders.queue.waiting)
    return " ".join([receipt.text, *(f"{card['status']} {card['detail']}" for card in rig.look().orders)])


def piles(stage):
    return [thing.items for thing in stage.realm.things.values() if thing.kind == "pile"]


@pytest.mark.parametrize("order", ["get 10 stone", "mine 10 stone", "get 3 wood", "build a wall", "get 2 berries"])
@pytest.mark.parametrize("goods", [{"bronze_ingot": 47}, {"copper_ore": 45, "gem": 2}])
def test_what_is_worth_more_than_the_gain_is_not_dropped(stage, order, goods):
    stage.hero(stone_pickaxe=1, **goods)
    assert "worth more than" in outcome(Rig(stage.realm), order)
    assert stage.hero().items == {"stone_pickaxe": 1, **goods}


@pytest.mark.parametrize("order", ["get 10 stone", "mine 10 stone", "get 10 stone anyway", "build a kiln"])
@pytest.mark.parametrize("spare", ["bronze_ingot", "plank"])
def test_nothing_is_dropped_for_a_step_that_cannot_succeed(stage, order, spare):
    stage.hero(stone_pickaxe=1, gem=45, **{spare: 2})
    rig = Rig(stage.realm)
    rig.order("keep the gems")
    assert "keep the gems" in outcome(rig, order)
    assert not piles(stage)


def test_anyway_drops_the_cheapest_and_no_more_than_it_must(stage):
    stage.hero(stone_pickaxe=1, coal=5, gem=42)
    assert Rig(stage.realm).obey("get 3 stone anyway")["status"] == "done"
    assert stage.hero().items == {"stone_pickaxe": 1, "coal": 2, "gem": 42, "stone": 3}


def test_cheaper_goods_make_way_unasked(stage):
    stage.hero(stone=40, gem=8)
    assert Rig(stage.realm).obey("get 3 wood")["status"] == "done"
    assert stage.hero().items == {"stone": 37, "gem": 8, "wood": 3}


def test_what_a_later_step_is_to_give_is_not_dropped(stage):
    stage.join("Bob", at(2, 0))
    stage.hero(stone=2, plank=46)
    assert Rig(stage.realm).obey("get 2 wood, then give 2 stone to Bob")["status"] == "done"


@pytest.mark.parametrize("order", ["loot the chest", "take 2 stone from the chest", "take all stone from the chest"])
def test_looting_does_not_swap_dear_goods_for_cheap_ones(stage, order):
    stage.thing("chest", at(1, 0), stone=2)
    stage.hero(gem=47)
    assert "done" not in outcome(Rig(stage.realm), order).replace("be undone", "").replace("1 of 2 done", "")
    assert stage.hero().items["gem"] == 47


def test_a_walk_goes_round_rather_than_drop_goods_to_dig():
    stage = Stage()
    stage.draw(["T" * 9, "    @    "])
    stage.hero(gem=48)
    assert Rig(stage.realm).obey("go north 2 steps")["status"] == "done"
    assert (stage.hero().at, stage.hero().items) == (at(0, -2), {"gem": 48})


def test_the_autopilot_keeps_its_treasure_too(stage):
    stage.hero(bronze_ingot=48)
    Rig(stage.realm, model="autopilot").run(100)
    assert not piles(stage)


def test_a_starving_hero_makes_room_for_food(stage):
    hero = stage.hero(copper_ore=48)
    hero.food = 2
    Rig(stage.realm).run(40)
    assert hero.food > 2


@pytest.mark.parametrize("cell", [at(1, 0), at(-4, 0)], ids=["looked into", "not yet"])
def test_a_chest_is_not_taken_down_over_its_goods_unasked(stage, cell):
    chest = stage.thing("chest", cell, owner="Ada", gem=3)
    rig = Rig(stage.realm)
    assert "3 gem in the chest" in outcome(rig, "dismantle the chest")
    assert list(stage.realm.things.values()) == [chest]
    assert rig.obey("dismantle the chest anyway")["status"] == "done"
