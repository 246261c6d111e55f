"""Orders that mean somebody or something out of sight, checked by where the server has the hero."""

from agent.core.relations import steps_between
from tests.realm_client.rig import Rig
from tests.realm_server.stage import MIDDLE, Stage, at


def test_finding_a_named_place_leads_there():
    stage = Stage()
    hero = stage.hero()
    assert Rig(stage.realm).obey("name this place camp, go west 15 steps, then find camp")["status"] == "done"
    assert steps_between(hero.at, MIDDLE) <= 2


def test_going_to_somebody_ends_next_to_them():
    stage = Stage()
    hero, borin = stage.hero(), stage.dwarf(at(5, 0))
    assert Rig(stage.realm).obey("go to Borin")["status"] == "done"
    assert steps_between(hero.at, borin.at) == 1


def test_a_structure_that_nobody_has_built_is_not_searched_for():
    assert "you know of no kiln" in Rig(Stage().realm).order("guard the kiln").text


def test_a_gift_follows_somebody_who_has_moved_out_of_sight():
    stage = Stage()
    stage.hero(wood=3)
    borin = stage.dwarf(at(4, 0))
    rig = Rig(stage.realm)
    rig.run(2)
    stage.realm.walk(borin, at(14, 9))
    rig.run(2)
    assert rig.obey("give 2 wood to Borin", 1500)["status"] == "done"
    assert borin.items["wood"] == 2


def test_what_is_dug_on_the_way_does_not_count_against_a_gift():
    stage = Stage()
    stage.hero(stone=5, stone_pickaxe=1)
    borin = stage.dwarf(at(4, 0))
    rig = Rig(stage.realm)
    rig.run(2)
    stage.fill(at(1, -23), at(1, 22), "rock")
    assert rig.obey("give 2 stone to Borin")["status"] == "done"
    assert borin.items["stone"] == 2


def test_land_to_build_by_is_searched_for():
    stage = Stage()
    stage.fill(at(12, -6), at(18, 6), "tree")
    stage.hero(plank=6)
    assert Rig(stage.realm).obey("build a chest by the forest", 900)["status"] == "done"
    [chest] = [thing for thing in stage.realm.things.values() if thing.kind == "chest"]
    assert chest.at[0] >= at(8, 0)[0]
