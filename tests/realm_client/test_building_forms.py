"""Corners, rings of walls, numbered chests and typed commands, each checked by the server's account."""

import pytest

from agent.servers.catalog import new_world
from tests.mind.rig import plan, told
from tests.realm_client.rig import Rig
from tests.realm_server.stage import MIDDLE, SIZE, Stage, at


@pytest.fixture
def stage():
    return Stage()


def built(stage, kind):
    return [thing for thing in stage.realm.things.values() if thing.kind == kind]


def apart(one, other):
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


@pytest.mark.parametrize(
    ("words", "cell"),
    [("north east corner", (SIZE - 2, 1)), ("southwest corner", (1, SIZE - 2)), ("top left corner of the map", (1, 1))],
)
def test_a_corner_is_a_place(stage, words, cell):
    assert Rig(stage.realm).obey(f"go to the {words}")["status"] == "done"
    assert stage.hero().at == cell


def test_a_flooded_corner_is_reached_as_nearly_as_can_be_and_that_is_said(stage):
    stage.fill((1, 1), (5, 5), "water")
    card = Rig(stage.realm).obey("go to the north-west corner")
    assert card["status"] == "done" and "as near as" in card["detail"] and apart(stage.hero().at, (1, 1)) == 5


@pytest.mark.parametrize(
    "order",
    [
        "build a ring of walls around the chest",
        "surround the chest with walls",
        "build walls round me",
        "wall in the chest",
    ],
)
def test_a_ring_is_closed_from_outside(stage, order):
    stage.hero(stone=40)
    centre = MIDDLE if order.endswith("me") else stage.thing("chest", at(1, 0)).at
    assert Rig(stage.realm).obey(order)["status"] == "done"
    assert [apart(wall.at, centre) for wall in built(stage, "wall")] == [2] * 16
    assert apart(stage.hero().at, centre) == 3


def test_a_ring_fetches_its_own_stone():
    stage = Stage(realm=new_world("realm", 1))
    stage.clear_creatures()
    card = Rig(stage.realm).obey("build a ring of walls around the start", ticks=3000)
    assert card["status"] == "done" and len(built(stage, "wall")) > 8


def test_chests_are_told_apart_by_the_numbers_that_are_shown(stage):
    stage.hero(plank=20, clay=3, coal=2)
    rig = Rig(stage.realm)
    rig.obey("build a chest east of me, then build a chest west of me, then put the clay in chest 2")
    rig.obey("put the coal in your chest 1")
    first, second = built(stage, "chest")
    assert (first.items, second.items) == ({"coal": 2}, {"clay": 3})
    assert any(place.startswith("your chest 2 (3 clay)") for place in rig.look().observation.places)
    assert not rig.order("take 1 clay from chest 1").accepted
    rig.obey("take 1 clay from chest 2, then empty chest 1")
    assert (first.items, second.items) == ({}, {"clay": 2})


def test_every_form_that_the_model_is_shown_can_be_read(stage):
    rig = Rig(stage.realm)
    rig.run(2)
    forms = [form for form in rig.look().usage if form.startswith(("build", "go", "put"))]
    assert {"build a chest by the lake", "build a kiln in the house"} <= set(forms)
    assert rig.bot.controller.arbiter.scripts.read(forms, ()).errors == {}


def test_a_typed_command_is_answered_whole_and_bound_by_the_rules(stage):
    stage.hero(wood=2)
    rig = Rig(stage.realm)
    assert "craft" in rig.obey('type "help"')["answer"]
    card = rig.obey('type "drop 5 gem"')
    assert card["status"] == "failed" and card["answer"] in card["detail"]
    rig.order("keep the wood")
    assert not rig.order('type "drop 1 wood"').accepted


def test_the_model_reads_what_it_typed(stage):
    with told(stage, plan('type "help"', 'type "help"')) as (rig, asked):
        rig.run(30)
    assert asked[1].prompt.count(f'answered "help" with "{rig.events("answer")[0]["text"]}"') == 1
