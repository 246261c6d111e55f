"""Loops, reactions, routines, places and keeping watch, as typed orders in a real realm."""

import numpy as np
import pytest

from agent.core.messages import Goal
from agent.core.relations import STEPS, shifted, steps_between, within
from agent.servers.catalog import new_world
from tests.realm_client.rig import Rig
from tests.realm_server.stage import MIDDLE, Stage, at


@pytest.fixture
def stage():
    return Stage()


def things(realm, kind):
    return [thing for thing in realm.things.values() if thing.kind == kind]


def done(rig, order, ticks=900):
    card = rig.obey(order, ticks)
    assert card["status"] == "done", card
    return card


def test_a_counted_loop(stage):
    stage.fill(at(2, -3), at(5, 3), "tree")
    chest = stage.thing("chest", at(-2, 0))
    done(Rig(stage.realm), "repeat 3 times: chop 2 wood, then put all the wood in the chest")
    assert chest.items == {"wood": 6}


def test_a_loop_that_changes_nothing_stops_and_says_so(stage):
    card = Rig(stage.realm).obey("repeat until you have a gem: wait")
    assert card["status"] == "failed" and "changed nothing" in card["detail"]


def test_a_loop_whose_condition_holds_already_is_not_begun(stage):
    stage.hero(gem=1)
    done(Rig(stage.realm), "repeat until you have a gem: go north")
    assert stage.hero().at == MIDDLE


@pytest.mark.parametrize("verb", ["chop", "get"])
def test_a_step_goes_on_until_its_condition_holds(stage, verb):
    stage.fill(at(2, -3), at(5, 3), "tree")
    stage.hero(gem=37)
    done(Rig(stage.realm), f"{verb} wood until the pack is full")
    assert stage.hero().items == {"gem": 37, "wood": 11}


def test_a_reaction_interrupts_and_the_order_goes_on(stage):
    stage.fill(at(3, -4), at(6, 4), "copper_vein")
    stage.hero(stone_pickaxe=1, plank=6, gem=40)
    rig = Rig(stage.realm)
    rig.order("keep the gems")
    done(rig, "build a chest and name this place camp")
    assert rig.order("when the pack is full, go to the camp and put all the ore in the chest").status == "done"
    rig.order("mine copper ore for 2 minutes")
    rig.run(300)
    [chest] = things(stage.realm, "chest")
    assert chest.items["copper_ore"] >= 14 and chest.items["copper_ore"] % 7 == 0
    rig.order("remove the rule about the pack")
    assert rig.look().rules == ("keep the gems",)


def test_a_reaction_waits_for_the_place_that_it_names(stage):
    rig = Rig(stage.realm)
    done(rig, "Go east 3 steps, name this place den, go west 6 steps. When you have no bread, go to the den.")
    assert [card["status"] for card in rig.look().orders] == ["done", "done"]


def test_somebody_who_has_moved_on_is_searched_for(stage):
    borin = stage.dwarf(at(3, 0))
    rig = Rig(stage.realm)
    done(rig, "go west 9 steps")
    stage.realm.walk(borin, at(10, 6))
    done(rig, "go to Borin")
    assert within(stage.hero().at, borin.at, 1)


def test_routines_are_orders_and_are_reloaded(stage, tmp_path):
    routines = tmp_path / "routines.txt"
    routines.write_bytes("\ufeffSquare:\r\n  go north 2 steps\r\n  go east 2 steps\r\nagain: again\r\n".encode())
    rig = Rig(stage.realm, prompts=tmp_path)
    rig.run(1)
    done(rig, "repeat 2 times: square")
    assert stage.hero().at == at(4, -4)
    routines.write_text("square:\n  go south\n  fly\nspin: rest, then spin\n")
    rig.bot.mind.check_prompts()
    rig.run(1)
    assert rig.look().routines["errors"][0].startswith("routines.txt, line 3: ")
    assert '"fly"' in rig.obey("do the square routine")["detail"]
    assert stage.hero().at == at(4, -3)
    assert "name itself" in rig.obey("spin", 3000)["detail"]


def test_a_guard_sallies_and_returns_until_the_next_order(stage):
    stage.hero(bronze_sword=1)
    rig = Rig(stage.realm)
    rig.order("guard")
    rig.run(5)
    goblin = stage.goblin(at(5, 0))
    rig.run(60)
    assert not stage.realm.being(goblin.id) and steps_between(stage.hero().at, MIDDLE) <= 2
    assert rig.look().orders[-1]["status"] == "doing"
    done(rig, "go north 9 steps")


def test_what_is_stored_is_not_fetched_back_as_new(stage):
    stage.fill(at(3, -4), at(6, 4), "tree")
    stage.hero(plank=6)
    done(Rig(stage.realm), "build a chest, then repeat 2 times: get 3 wood, then put all the wood in the chest")
    assert things(stage.realm, "chest")[0].items == {"wood": 6}


def test_a_new_chest_is_one_not_yet_opened(stage):
    stage.thing("chest", at(1, 0), hide=1)
    stage.thing("chest", at(14, 3), gem=1)
    assert "took 1 gem" in done(Rig(stage.realm), "loot a new chest", 2000)["detail"]


def test_what_is_ordered_bought_is_paid_for_with_what_was_ordered(stage):
    stage.fill(at(3, -4), at(6, 4), "tree")
    stage.dwarf(at(-2, 0), temper="greedy", bread=5)
    done(Rig(stage.realm), "chop 12 wood, then buy 2 bread from Borin")
    assert stage.hero().items["bread"] == 2


def test_a_chest_in_the_house(stage):
    stage.hero(stone=30, plank=6)
    rig = Rig(stage.realm)
    done(rig, "build a house, build a chest in the house, then go inside the house")
    assert within(things(stage.realm, "chest")[0].at, stage.hero().at, 1)
    assert "house here" in rig.look().observation.places


def test_a_patrol_goes_to_and_fro(stage):
    stage.thing("kiln", at(3, 3))
    rig, seen = Rig(stage.realm), []
    rig.order("patrol between the start and the kiln for 30 seconds")
    rig.run(80, until=lambda: seen.append(stage.hero().at))
    assert seen.count(MIDDLE) >= 4 and sum(within(cell, at(3, 3), 1) for cell in seen) >= 4
    assert rig.look().orders[-1]["status"] == "done"


def test_the_shore_is_followed_all_the_way_round(stage):
    stage.fill(at(3, -12), at(18, 12), "water")
    rig = Rig(stage.realm)
    done(rig, "follow the shore")
    rim = [at(x, y) for x in range(3, 19) for y in range(-12, 13) if x in (3, 18) or abs(y) == 12]
    assert all(map(rig.state.map.known, rim))
    assert rig.ticks < 130


def test_three_strangers_get_one_each(stage):
    dwarves = [stage.dwarf(at(x, y), name) for x, y, name in ((2, 0, "Borin"), (3, 1, "Dagna"), (12, 9, "Nori"))]
    stage.hero(stone_sword=3)
    done(Rig(stage.realm), "repeat 3 times: give a stone sword to a stranger", 2000)
    assert [dwarf.items for dwarf in dwarves] == [{"stone_sword": 1}] * 3


@pytest.mark.parametrize("seed", [51, 52])
def test_whatever_the_hero_is_told_of_a_step_can_name(seed):
    rig = Rig(new_world("realm", seed), model="autopilot")
    rig.run(600)
    seen = rig.look().observation
    kinds = " ".join(seen.places)
    assert "cave mouth" in kinds and "your workbench" in kinds and "unexplored" in kinds
    names = [line.split(" (")[0] for line in seen.places if " (" in line and "your" not in line]
    for name in [*names, "start", "north edge", *(line.split()[0] for line in seen.people)]:
        assert rig.order(f"instead go to the {name}").accepted, name


@pytest.mark.parametrize("seed", [51, 52, 53])
def test_a_cave_mouth_is_found_and_walled_up_from_outside(seed):
    rig = Rig(realm := new_world("realm", seed))
    done(rig, "wall up the cave mouth", 2500)
    walls = [wall.at for wall in things(realm, "wall")]
    assert walls and all(realm.terrain_at(wall) == "floor" for wall in walls)
    assert realm.terrain_at(rig.state.at) != "floor"
    for cell in (shifted(wall, step) for wall in walls for step in STEPS.values()):
        if realm.terrain_at(cell) == "floor" and cell not in walls:
            assert not {"grass", "mud"} & {realm.terrain_at(shifted(cell, step)) for step in STEPS.values()}


def test_a_quarry_is_no_cave(stage):
    stage.fill(at(2, -6), at(9, 6), "rock")
    stage.hero(stone_pickaxe=1)
    rig = Rig(stage.realm)
    done(rig, "mine 30 stone")
    assert "cave" not in " ".join(rig.look().observation.places)


def test_a_lake_is_searched_for():
    rig = Rig(realm := new_world("realm", 54))
    done(rig, "go to a lake", 2500)
    x, y = rig.state.at
    assert np.count_nonzero(realm.terrain[y - 4 : y + 5, x - 4 : x + 5] == ord("~")) >= 9


def test_a_reaction_that_does_not_ease_its_condition_fires_once(stage):
    stage.dwarf(at(2, 0))
    stage.hero(gem=5)
    rig = Rig(stage.realm)
    rig.order("when Borin is near, give Borin a gem")
    rig.run(30)
    assert stage.hero().items["gem"] == 4


def test_a_reaction_that_eases_its_condition_goes_on_until_that_is_false(stage):
    stage.hero(stone=10)
    rig = Rig(stage.realm)
    rig.order("when you have 8 stone, drop 1 stone")
    rig.run(30)
    assert stage.hero().items["stone"] == 7


def test_guarding_gives_way_to_an_order_that_came_before_it_began(stage):
    rig = Rig(stage.realm)
    rig.order("go east 3 steps, then guard here")
    done(rig, "go south 2 steps", 30)
    assert stage.hero().at == at(3, 2)


def test_what_a_reaction_puts_away_still_counts_for_the_order(stage):
    stage.fill(at(2, -3), at(5, 3), "tree")
    chest = stage.thing("chest", at(-2, 0))
    rig = Rig(stage.realm)
    rig.order("when you have 3 wood, put all the wood in the chest")
    done(rig, "chop 7 wood", 150)
    assert (chest.items, stage.hero().items) == ({"wood": 6}, {"wood": 1})


def test_a_walk_in_a_direction_goes_on_until_its_condition_holds(stage):
    stage.dwarf(at(15, 0))
    rig = Rig(stage.realm)
    done(rig, "go east until you see a dwarf", 40)
    assert rig.state.find("dwarf")


def test_me_in_an_owners_reaction_is_the_owner(stage):
    stage.hero(gem=1)
    rig = Rig(stage.realm, owner=["Eve"])
    eve = stage.join("Eve", at(1, 1))
    stage.realm.hear(stage.seats["Eve"], "say Ada, when you have a gem, give me a gem")
    rig.run(10)
    assert eve.items.get("gem") == 1


def test_a_routines_indented_steps_are_the_ones_repeated(stage):
    rig = Rig(stage.realm)
    rig.post(Goal("", routines="walk:\n  go south\n  repeat 3 times\n    go east\n    twice: go north\n  go west"))
    done(rig, "walk")
    assert stage.hero().at == at(2, -5) and rig.look().routines == {"names": ["walk"], "errors": []}
