import re

import pytest

from agent.core.relations import STEPS, bearing, side_of, steps_between
from agent.servers.realm import dialogue
from tests.realm_server.stage import MIDDLE, Stage, at, of, refusals


@pytest.fixture
def stage():
    return Stage()


def test_talk_brings_wares_a_hint_and_a_fair_offer_over_several_ticks(stage):
    stage.draw(["@.t"])
    stage.dwarf(at(0, 2), temper="generous", bread=1)
    ada = stage.join(wood=9)
    assert stage.do("talk borin") == []
    events = stage.wait(5)
    assert of("wares", events) == [{"type": "wares", "from": "Borin", "items": {"bread": 1}}]
    assert "tin" in of("said", events)[1]["text"].lower()
    (offer,) = stage.frames["Ada"]["offers"]
    assert (offer["give"], offer["want"]) == ({"bread": 1}, {"wood": 2})
    stage.do("accept Borin")
    assert ada.items == {"wood": 7, "bread": 1}
    assert "first_trade" in ada.milestones


def test_a_greedy_dwarf_asks_all_the_tin_for_clay(stage):
    stage.dwarf(at(0, 2), temper="greedy", clay=6, coal=2)
    stage.join(tin_ore=4, wood=5)
    offers = []
    for _ in range(6):
        stage.do("talk Borin", *["wait"] * 5)
        offers += [(offer["give"], offer["want"]) for offer in stage.frames["Ada"]["offers"]]
        stage.do("decline Borin")
    assert ({"clay": 3}, {"tin_ore": 4}) in offers


@pytest.mark.parametrize(
    ("temper", "wood", "line", "outcome"),
    [
        ("fair", 20, "12 wood for 1 tin_ore", "traded"),
        ("generous", 20, "10 wood for tin ore", "traded"),
        ("greedy", 20, "12 wood for 1 tin_ore", {"wood": 18}),
        ("greedy", 12, "12 wood for 1 tin_ore", "too_little"),
        ("fair", 30, "30 wood for 2 tin_ore", "no_stock"),
    ],
)
def test_a_dwarf_weighs_an_offer_by_value_and_temper(stage, temper, wood, line, outcome):
    borin = stage.dwarf(at(0, 2), temper=temper, tin_ore=1)
    ada = stage.join(wood=wood)
    assert stage.do(f"offer Borin {line}", "wait") == []
    events = stage.wait(3)
    answers = [event.get("code", "traded") for event in of("traded", events) + of("declined", events)]
    assert answers + [offer["want"] for offer in stage.frames["Ada"]["offers"]] == [outcome]
    assert ("tin_ore" in ada.items) == (outcome == "traded") != ("tin_ore" in borin.items)


def test_an_offer_lapses(stage):
    stage.join(wood=1)
    stage.offer(stage.dwarf(at(0, 2)), {"clay": 1}, {"wood": 1})
    stage.wait(30)
    assert refusals(stage.do("accept Borin")) == ["nothing_there"]


def test_players_trade_and_give_but_cannot_sell_what_they_dropped(stage):
    ada, bob = stage.join(wood=5), stage.join("Bob", coal=2)
    stage.do("offer Bob 2 wood for 1 coal")
    assert of("traded", stage.do("accept Ada", "give coal to Ada", name="Bob"))[0]["got"] == {"wood": 2}
    assert (ada.items, bob.items) == ({"wood": 3, "coal": 2}, {"wood": 2})
    stage.do("offer Bob 2 coal for 1 wood", "drop coal")
    assert of("declined", stage.do("accept Ada", name="Bob"))[0]["code"] == "no_stock"
    stage.do("offer Bob 1 coal for 1 wood")
    stage.do("decline Ada", name="Bob")
    assert of("declined", stage.frames["Ada"]["events"])[0]["code"] == "no"
    assert bob.items == {"wood": 2}


def test_hints_are_true_and_varied(stage):
    ada, random = stage.join(), stage.realm.random
    sides = {"ahead": "ahead|in front", "right": "your right", "behind": "behind|your back", "left": "your left"}
    relative, shapes = 0, set()
    for _ in range(500):
        vein = at(random.choice([-9, -3, -1, 1, 2, 14]), random.randint(-8, 8))
        stage.realm.paint(vein, "tin_vein")
        ada.facing = random.choice(list(STEPS))
        text = dialogue.hint(stage.realm, ada, vein).lower()
        points = [side_of(ada.facing, side) for side, words in sides.items() if re.search(words, text)]
        relative += len(points)
        points += [point.replace("-", "_") for point in re.findall(r"(?:north|south)(?:-\w+)?|east|west", text)]
        assert points == [bearing(MIDDLE, vein)]
        assert all(abs(int(steps) - steps_between(MIDDLE, vein)) <= 2 for steps in re.findall(r"\d+", text))
        shapes.add(text[:9])
    assert relative > 125
    assert len(shapes) >= 12


def test_a_dwarf_mines_a_real_seam_but_leaves_its_last_cell_and_hails_passers_by(stage):
    stage.draw(["@....cc"])
    stage.join()
    borin = stage.dwarf(at(3, 1), still=False)
    events = stage.wait(495)
    assert borin.items == {"coal": 1}
    assert {stage.realm.terrain_at(at(x, 0)) for x in (5, 6)} == {"floor", "coal_vein"}
    assert of("said", events)


def test_a_jostled_dwarf_squeezes_past_in_a_tunnel(stage):
    stage.draw(["######", "__@_##", "######"], "floor")
    stage.dwarf(at(1, 0))
    ada = stage.join()
    assert refusals(stage.do("east", "east")) == ["blocked"]
    assert ada.at == at(1, 0)


def test_goblins_kill_a_dwarf_and_another_comes(stage):
    stage.draw(["~~~", "~@~", "~~~"])
    stage.join()
    borin = stage.dwarf(at(4, 0), clay=2)
    borin.health = 6
    stage.goblin(at(5, 0))
    events = stage.wait(10)
    assert {hit["by"] for hit in of("hit", events)} == {"goblin", "Borin"}
    assert of("slain", events)[0]["target"] == "Borin"
    assert [(thing.name, thing.items) for thing in stage.realm.things.values()] == [("Borin", {"clay": 2})]
    stage.wait(600)
    assert [creature.kind for creature in stage.realm.creatures.values()] == ["goblin", "dwarf"]


@pytest.mark.parametrize("lag", [0, 1, 5])
@pytest.mark.parametrize("head_start", [0, 1])  # which decides who moves first in a tick
def test_an_accept_on_its_way_does_not_take_a_worse_offer(lag, head_start):
    stage = Stage()
    ada = stage.join("Ada", wood=1, gem=3)
    stage.join("Eve", at(1, 0), coal=4)
    stage.wait(head_start)
    stage.do("offer ada 2 coal for 1 wood", name="Eve")
    stage.realm.hear(stage.seats["Eve"], "offer ada 1 coal for 3 gem")
    stage.wait(lag)
    stage.do("accept eve")
    assert ada.items["gem"] == 3
    stage.do("offer ada 2 coal for 3 gem", name="Eve")
    stage.do("accept eve", "accept eve")
    assert "gem" not in ada.items


def test_an_offer_can_be_withdrawn_by_its_maker_and_by_no_third():
    stage = Stage()
    stage.join("Ada", wood=1)
    stage.join("Bo", at(1, 0), coal=1)
    stage.join("Eve", at(0, 1))
    stage.do("offer bo 1 wood for 1 coal")
    assert refusals(stage.do("decline bo", "decline ada", name="Eve")) == ["nothing_there"] * 2
    assert not refusals(stage.do("decline bo"))
    assert refusals(stage.do("accept ada", name="Bo")) == ["nothing_there"]
