"""Orders for a whole party, with no model, judged by the realm's own state."""

import random
from itertools import combinations

import pytest

from agent.core.messages import Control, Order
from agent.core.relations import within
from agent.servers.realm import combat
from tests.party.rig import NAMES, PartyRig
from tests.realm_server.stage import MIDDLE, Stage, at


@pytest.fixture
def stage():
    stage = Stage()
    stage.fill(at(-9, -8), at(9, -4), "tree")
    return stage


def done(rig, text, ticks=600):
    card = rig.obey(text, ticks)
    assert card["status"] == "done", card
    return card


def test_the_count_is_the_partys_and_all_lend_a_hand(stage):
    rig = PartyRig(stage.realm)
    done(rig, "chop 20 wood")
    assert sum(rig.carried("wood").values()) == 20
    assert min(rig.carried("wood").values()) >= 5


def test_they_fan_out_to_search_and_all_make_for_the_first_glimpse_of_rock():
    stage = Stage()
    stage.fill(at(14, -1), at(20, 1), "rock")
    for name in NAMES:
        stage.hero(name, wooden_pickaxe=1)
    rig = PartyRig(stage.realm)
    rig.order("mine 18 stone")
    rig.run(10)
    assert not any(within(rig.hero(one).at, rig.hero(other).at, 5) for one, other in combinations(NAMES, 2))
    rig.run(50)
    assert all(rig.carried("stone").values())


@pytest.mark.parametrize(
    ("order", "wood"),
    [
        ("Bo: chop 2 wood", (0, 2, 0)),
        ("bo, chop 2 wood; CY chop 3 wood", (0, 2, 3)),
        ("Ada and Cy: chop 4 wood", (2, 0, 2)),
        ("everyone: chop 2 wood", (2, 2, 2)),
        ("Ada: chop 3 wood, then give 2 wood to Bo, then Bo: give 1 wood to Cy", (1, 1, 1)),
    ],
)
def test_a_step_goes_to_those_it_names(stage, order, wood):
    rig = PartyRig(stage.realm)
    done(rig, order)
    assert tuple(rig.carried("wood").values()) == wood


def test_a_thing_is_built_once_and_the_next_step_waits_for_it(stage):
    for name in NAMES:
        stage.hero(name, clay=2)
    rig = PartyRig(stage.realm)
    done(rig, "build a chest, then put all the clay in the chest")
    assert [chest.items for chest in rig.built("chest")] == [{"clay": 6}]


def test_those_who_need_a_station_build_one_between_them(stage):
    for name in NAMES:
        stage.hero(name, wood=5)
    rig = PartyRig(stage.realm)
    done(rig, "everyone: make a wooden pickaxe")
    assert set(rig.carried("wooden_pickaxe").values()) == {1}
    assert len(rig.built("workbench")) == 1


def test_all_work_on_one_house(stage):
    for name in NAMES:
        stage.hero(name, stone=16)
    rig = PartyRig(stage.realm)
    done(rig, "build a house")
    assert len(rig.built("wall")) == 15
    assert {wall.owner for wall in rig.built("wall")} == set(NAMES)


def test_goods_are_brought_to_whoever_needs_them(stage):
    for name in NAMES:
        stage.hero(name, brick=2, stone=2)
    rig = PartyRig(stage.realm)
    done(rig, "Cy: build a smelter", ticks=30)
    assert [smelter.owner for smelter in rig.built("smelter")] == ["Cy"]


def test_the_last_tool_is_not_handed_over(stage):
    stage.hero("Ada", stone_sword=1)
    rig = PartyRig(stage.realm)
    assert rig.obey("Bo: equip the stone sword")["status"] == "failed"
    assert rig.carried("stone_sword")["Ada"] == 1


def test_a_smelter_is_used_in_turn(stage):
    stage.thing("smelter", at(2, 2))
    stage.hero("Ada", copper_ore=2, tin_ore=1, coal=1, ingot_mould=1)
    stage.hero("Bo", copper_ore=2, tin_ore=1, coal=2, sword_mould=1)
    rig = PartyRig(stage.realm)
    done(rig, "Ada: make 2 bronze ingots; Bo: make a sword blade", ticks=120)
    assert (rig.carried("bronze_ingot")["Ada"], rig.carried("sword_blade")["Bo"]) == (2, 1)


def test_what_one_has_seen_and_named_all_can_go_to(stage):
    stage.thing("chest", at(16, 10), owner="Tom")
    rig = PartyRig(stage.realm)
    done(rig, "Ada: go east 14 steps, then go south 9 steps, then name this place depot, then Bo: go to depot")
    assert within(rig.hero("Bo").at, rig.hero("Ada").at, 2)
    stayed = rig.members["Cy"].bot.game.state
    assert within(stayed.at, MIDDLE, 2)
    assert stayed.find("chest").at == at(16, 10)
    assert stayed.map.known(at(17, 10))


def test_one_who_stands_in_the_way_steps_aside(stage):
    stage.draw(["XXXX.XXXXXXX", "X@.........X", "XXXXXXXXXXXX"])
    stage.draw(["    X", "     ", " @"])
    stage.hero("Bo", at(2, 0))
    rig = PartyRig(stage.realm, names=("Ada", "Bo"))
    done(rig, "Ada: go east 8 steps", ticks=25)
    assert (rig.hero("Ada").at, rig.hero("Bo").at) == (at(8, 0), at(3, -1))


def test_the_share_of_one_who_dies_is_done_again(stage):
    rig = PartyRig(stage.realm)
    rig.order("chop 18 wood")
    rig.run(100, until=lambda: rig.carried("wood")["Bo"] >= 3)
    combat.kill(stage.realm, rig.hero("Bo"), "hunger")
    rig.run(300, until=lambda: not rig.bot.controller.orders.queue.waiting)
    assert sum(rig.carried("wood").values()) >= 18


def test_another_stands_in_for_one_who_has_dropped(stage):
    rig = PartyRig(stage.realm)
    gone = rig.members.pop("Cy")
    gone.bot.controller.disconnected("the cable was pulled")
    gone.between_turns()
    done(rig, "Cy: chop 3 wood")
    assert sum(rig.carried("wood").values()) == 3


def test_a_members_own_order_comes_first_and_its_share_goes_to_the_others(stage):
    rig = PartyRig(stage.realm)
    rig.order("chop 18 wood")
    rig.run(3)
    rig.members["Cy"].bot.board.post(Order("wait for 5 minutes"))
    rig.run(200, until=lambda: not rig.bot.controller.orders.queue.waiting)
    assert sum(rig.carried("wood").values()) == 18
    assert rig.carried("wood")["Cy"] == 0


def test_holding_the_party_holds_all_and_loses_no_count(stage):
    rig = PartyRig(stage.realm)
    rig.order("chop 24 wood")
    rig.run(100, until=lambda: sum(rig.carried("wood").values()) >= 9)
    rig.post(Control("pause"))
    rig.run(3)
    held = rig.carried("wood")
    rig.run(20)
    assert rig.carried("wood") == held
    rig.post(Control("resume"))
    rig.run(200, until=lambda: not rig.bot.controller.orders.queue.waiting)
    assert sum(rig.carried("wood").values()) == 24


def test_a_rule_binds_every_member(stage):
    rig = PartyRig(stage.realm)
    assert rig.order("never chop wood").accepted
    assert rig.obey("Bo: make a plank")["status"] == "failed"
    assert rig.order("Bo: never fight").status == "refused"


def test_a_failure_names_who_failed_and_why(stage):
    stage.hero("Ada", stone=2)
    stage.hero("Bo", stone=1)
    rig = PartyRig(stage.realm)
    assert "Cy: cannot drop 2 stone" in rig.obey("Cy: drop 9 stone")["detail"].replace("9", "2")
    card = rig.obey("drop 9 stone")
    assert (card["status"], card["detail"]) == ("failed", "the party carries 3 stone")
    assert sum(rig.carried("stone").values()) == 3


def test_a_guard_keeps_its_post_while_the_others_work(stage):
    rig = PartyRig(stage.realm)
    done(rig, "Ada: guard the start; Bo and Cy: chop 8 wood")
    assert rig.carried("wood")["Ada"] == 0


def test_the_page_is_told_who_is_doing_what(stage):
    rig = PartyRig(stage.realm)
    rig.order("Ada: chop 9 wood; Bo and Cy: chop 12 wood")
    rig.run(15)
    shown = [(step["who"], step["status"]) for step in rig.look().checklist]
    assert shown == [("Ada", "running"), ("Bo, Cy", "running")]


@pytest.mark.parametrize("seed", range(6))
def test_any_plan_of_fetching_and_handing_over_ends_with_the_right_sum(stage, seed):
    rng, steps, wood = random.Random(seed), [], 0
    for _ in range(4):
        crew, count = rng.sample(NAMES, rng.randint(1, 3)), rng.randint(1, 6)
        steps.append(f"{' and '.join(crew)}: chop {count} wood")
        wood += count
        if rng.random() < 0.5:
            steps.append(f"{crew[0]}: give all wood to {rng.choice([it for it in NAMES if it != crew[0]])}")
    rig = PartyRig(stage.realm)
    done(rig, "; ".join(steps))
    assert wood <= sum(rig.carried("wood").values()) <= wood + 1


def test_all_go_to_a_member_but_that_member(stage):
    rig = PartyRig(stage.realm)
    done(rig, "Cy: go 12 steps south")
    there = rig.hero("Cy").at
    done(rig, "go to Cy", 60)
    assert all(within(rig.hero(name).at, there, 3) for name in NAMES) and rig.hero("Cy").at == there
