"""Offers, set against the plan."""

import pytest

from tests.mind.rig import plan, told
from tests.realm_client.rig import Rig
from tests.realm_server.stage import Stage, at


@pytest.fixture
def stage():
    stage = Stage()
    stage.join("Bob", at(1, 0), lantern=2, berries=9)
    stage.hero(gem=2)
    return stage


def bob(stage, line):
    stage.realm.hear(stage.seats["Bob"], line)


@pytest.mark.parametrize("step", ["trade 1 gem for 1 lantern with Bob", "give 1 gem to Bob"])
def test_an_offer_that_the_plan_is_after_is_no_loss_and_is_not_made_twice(stage, step):
    with told(stage, plan("wait for 8 seconds", step), {"action": "accept_bob", "then": []}) as (rig, requests):
        rig.run(30, until=lambda: rig.bot.game.planned)
        bob(stage, "offer Ada 1 lantern for 1 gem")
        rig.run(1)
        assert rig.offered()[:2] == ["accept_bob", "decline_bob"]
        rig.run(70)
    assert not any("a loss" in asked.prompt or "swindle" in asked.prompt for asked in requests)
    assert stage.hero().items == {"gem": 1, "lantern": 1} and not stage.realm.offers


@pytest.mark.parametrize("terms", ["1 lantern for 2 gem", "1 berries for 1 gem"])
def test_worse_terms_than_the_plans_are_still_a_loss(stage, terms):
    with told(stage, plan("wait for 8 seconds", "trade 1 gem for 1 lantern with Bob")) as (rig, _):
        rig.run(30, until=lambda: rig.bot.game.planned)
        bob(stage, f"offer Ada {terms}")
        rig.run(1)
        assert "a loss" in rig.withheld()["accept_bob"]


def test_a_trade_takes_the_offer_that_is_already_open(stage):
    rig = Rig(stage.realm)
    bob(stage, "offer Ada 1 lantern for 1 gem")
    rig.run(1)
    assert rig.obey("trade 1 gem for 1 lantern with Bob", ticks=5)["status"] == "done"
    assert stage.hero().items == {"gem": 1, "lantern": 1}


def test_an_offer_that_is_swapped_on_the_way_is_not_accepted(stage):
    rig = Rig(stage.realm)
    bob(stage, "offer Ada 1 lantern for 1 gem")
    rig.run(1)
    stage.hero("Bob", at(5, 0))
    rig.run(1)
    rig.order("accept the offer")
    rig.run(1)
    stage.offer(stage.hero("Bob"), {"berries": 1}, {"gem": 2})
    rig.run(10)
    assert stage.hero().items == {"gem": 2} and rig.look().orders[-1]["status"] == "failed"


def test_the_offer_of_a_cancelled_step_is_withdrawn(stage):
    rig = Rig(stage.realm)
    rig.order("trade 1 gem for 1 lantern with Bob")
    rig.run(3)
    assert stage.realm.offers
    rig.order("stop")
    rig.run(3)
    assert not stage.realm.offers
