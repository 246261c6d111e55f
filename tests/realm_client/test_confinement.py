"""A hero who is walled in."""

from agent.core.relations import COMPASS
from tests.language.identity import assert_one_identity
from tests.realm_client.rig import Rig
from tests.realm_server.stage import Stage, at
from tests.standin import StandIn


def island():
    stage = Stage()
    stage.fill(at(-3, -3), at(3, 3), "water")
    stage.fill(at(-1, -1), at(1, 1), "grass")
    return stage


def notices(rig):
    return [event["text"] for event in rig.events("confined")]


def test_it_says_so_and_then_that_it_is_free_again():
    stage = island()
    rig = Rig(stage.realm, model="autopilot")
    rig.run(300)
    assert notices(rig)[0] == "Walled in by water" and len(notices(rig)) == 2
    assert "no way out" in rig.bot.game.stuck
    stage.fill(at(0, 0), at(3, 0), "grass")
    rig.run(2)
    assert not rig.bot.game.stuck and notices(rig)[2:] == ["No longer walled in"]


def test_no_calls_are_spent_while_there_is_no_way_out():
    stage = island()
    with StandIn() as standin:
        rig = Rig(stage.realm, standin)
        rig.run(150)
        asked = len(standin.requests)
        assert any("Walled in by water" in each.prompt for each in standin.requests)
        rig.run(1500)
        assert len(standin.requests) == asked
        stage.fill(at(0, 0), at(3, 0), "grass")
        rig.run(30)
    assert len(standin.requests) > asked


def test_rock_is_no_wall_to_a_hero_with_a_pickaxe():
    stage = Stage()
    stage.draw(["###", "#@#", "###"])
    rig = Rig(stage.realm)
    rig.run(150)
    assert "rock" in rig.bot.game.stuck
    stage.hero(wooden_pickaxe=1)
    rig.run(2)
    assert not rig.bot.game.stuck


def penned():
    stage = Stage()
    for point, step in COMPASS.items():
        stage.thing("wall" if point in ("north-west", "west") else "chest", at(*step), "Bob")
    return stage


def test_the_autopilot_breaks_out_through_a_wall_and_not_a_chest():
    stage = penned()
    rig = Rig(stage.realm, model="autopilot")
    rig.run(60)
    assert not stage.realm.blocker(at(-1, 0)) and notices(rig)[-1] == "No longer walled in"
    assert sum(bool(stage.realm.blocker(at(*step))) for step in COMPASS.values()) == 7


def test_the_way_out_heads_the_menu_unless_a_rule_forbids_it():
    rig = Rig(penned().realm)
    rig.run(25)
    assert rig.offered()[0] == "dismantle_wall"
    assert_one_identity(rig.bot.controller)
    assert rig.order("never dismantle").accepted
    assert "dismantle_wall" in rig.withheld()
