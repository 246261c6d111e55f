import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.realm_server.stage import MIDDLE, Stage, at, of, refusals, rulebook


@pytest.fixture
def stage():
    return Stage()


def seen(stage, name="Ada"):
    return {thing["kind"]: thing for thing in stage.frames[name]["things"]}


def glyph(stage, cell):
    view = stage.frames["Ada"]["view"]
    return view["rows"][cell[1] - view["at"][1]][cell[0] - view["at"][0]]


def test_from_bare_hands_to_the_bronze_pickaxe(stage):
    ada = stage.join()

    def gather(terrain, count):
        for _ in range(count):
            stage.realm.paint(at(0, -1), terrain)
            while not of("got", events := stage.do("gather north")):
                assert not refusals(events)

    def do(*lines):
        assert not refusals(stage.do(*lines))

    gather("tree", 7)
    do(*["craft plank"] * 5, "build workbench east", *["craft handle"] * 3, "craft wooden_pickaxe")
    gather("rock", 11)
    gather("clay_bank", 7)
    do("craft stone pickaxe", "build kiln west", "craft brick", "craft brick", "build smelter south")
    gather("coal_vein", 3)
    gather("copper_vein", 3)
    gather("tin_vein", 1)
    do("craft raw_mould", "craft pickaxe_mould")
    do(*(f"put {goods} in smelter" for goods in ("pickaxe_mould", "3 copper ore", "tin_ore", "2 coal")), "light")
    assert seen(stage)["smelter"]["burning"] == 24
    assert refusals(stage.do("take all from smelter", "light")) == ["busy", "busy"]
    stage.wait(22)
    assert seen(stage)["smelter"]["items"] == {"pickaxe_mould": 1, "pickaxe_head": 1}
    assert "pickaxe_head" not in ada.milestones
    do(f"take all from {seen(stage)['smelter']['id']}", "craft bronze_pickaxe")
    assert ada.milestones["bronze_pickaxe"] == stage.realm.now
    assert {"pickaxe_head", "first_tin", "kiln", "fired_mould"} <= ada.milestones.keys()


def test_a_short_smelter_says_what_the_servers_recipe_lacks():
    stage = Stage(rulebook(lambda tables: tables["recipes"]["pickaxe_head"]["needs"].update(clay=1)))
    smelter = stage.thing("smelter", at(1, 1), ingot_mould=1, copper_ore=3, tin_ore=1, coal=2)
    stage.join(pickaxe_mould=1)
    (refusal,) = stage.do("put pickaxe_mould in smelter", "light smelter")
    assert (refusal["code"], refusal["recipe"], refusal["missing"]) == ("missing", "pickaxe_head", {"clay": 1})
    assert smelter.items["coal"] == 2


def test_a_structure_that_needs_a_smelter_is_built_beside_it_and_never_cast():
    def anvil(tables):
        tables["structures"]["anvil"] = {}
        tables["recipes"]["anvil"] = {"needs": {"stone": 1}, "at": ["smelter"]}

    stage = Stage(rulebook(anvil))
    stage.thing("smelter", at(1, 0), stone=1)
    stage.join()
    assert refusals(stage.do("light", "wait", "take all", "build anvil west")) == ["nothing_there"]
    assert "anvil" in seen(stage)


def test_a_stolen_casting_and_found_ore_earn_no_milestone(stage):
    stage.thing("smelter", at(1, 0), owner="Ada", ingot_mould=1, copper_ore=2, tin_ore=2, coal=1)
    stage.join()
    bob = stage.join("Bob", at(2, 0))
    stage.do("light", *["wait"] * 16)
    stage.do("take all", name="Bob")
    assert bob.items == {"tin_ore": 1, "bronze_ingot": 2, "ingot_mould": 1}
    assert not bob.milestones


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("dance", "unknown"),
        ("craft moon", "unknown"),
        ("drop 0 wood", "unknown"),
        ("drop -1 wood", "unknown"),
        ("eat moon", "unknown"),
        ("north", "blocked"),
        ("build wall north", "blocked"),
        ("gather south", "nothing_there"),
        ("attack south", "nothing_there"),
        ("accept Borin", "too_far"),
        ("light", "nothing_there"),
        ("take all from chest", "too_far"),
        ("talk Borin", "too_far"),
        ("gather north", "needs_tool"),
        ("craft handle", "needs_station"),
        ("craft plank", "missing"),
        ("drop 3 stone", "missing"),
        ("eat stone", "not_allowed"),
        ("equip stone", "not_allowed"),
        ("craft pickaxe_head", "not_allowed"),
        ("dismantle west", "not_allowed"),
    ],
)
def test_a_refusal_gives_its_reason_and_costs_nothing(stage, line, code):
    stage.draw(["#", "@"])
    stage.thing("chest", at(3, 0), bread=1)
    stage.thing("smelter", at(-1, 0), owner="Bob")
    stage.dwarf(at(0, 4))
    ada = stage.join(stone=2)
    (refusal,) = stage.do(line)
    assert (refusal["command"], refusal["code"]) == (line, code)
    assert refusal["reason"]
    assert (ada.items, ada.at, stage.frames["Ada"]["ack"]) == ({"stone": 2}, MIDDLE, 1)


def test_a_full_pack_refuses_only_what_would_not_fit(stage):
    stage.draw(["T", "@"])
    stage.thing("workbench", at(1, 0))
    stage.thing("pile", at(0, 1), gem=1, clay=5)
    ada = stage.join(wood=44, clay=2, plank=2)
    assert refusals(stage.do("gather north", "craft plank", "take gem")) == ["pack_full"] * 3
    assert not refusals(stage.do("craft handle", "craft raw_mould", "take all"))
    assert (ada.items["gem"], sum(ada.items.values())) == (1, 48)


def test_sight_is_short_and_stops_at_walls(stage):
    stage.draw(["t", "#", "@"])
    stage.thing("wall", at(1, 0))
    stage.thing("pile", at(3, 0), gem=1)
    stage.thing("chest", at(-2, 0), gem=1)
    stage.join(lantern=1)
    assert [glyph(stage, cell) for cell in (at(0, -1), at(0, -2), at(0, 5), at(5, 5))] == ["#", " ", ".", " "]
    assert seen(stage).keys() == {"wall", "chest"}
    assert "items" not in seen(stage)["chest"]
    stage.do("equip lantern", "west")
    assert glyph(stage, at(-1, 6)) == "."
    assert seen(stage)["chest"]["items"] == {"gem": 1}


def test_the_view_is_whole_at_the_worlds_edge(stage):
    stage.join(cell=(1, 1))
    assert [glyph(stage, cell) for cell in ((-1, 1), (0, 1), (2, 1))] == [" ", "X", "."]
    assert refusals(stage.do("west", "gather north")) == ["blocked", "nothing_there"]


def test_anybody_can_take_down_a_wall_but_only_its_builder_is_repaid(stage):
    stage.thing("wall", at(1, 0), owner="Bob")
    ada = stage.join(stone=2)
    assert not refusals(stage.do("dismantle east", "build wall", "dismantle", "east"))
    assert ada.items == {"stone": 1}


def test_a_hero_shut_in_by_anothers_workbench_can_leave(stage):
    stage.draw(["###", "#@.", "###"])
    stage.thing("workbench", at(1, 0), owner="Bob")
    stage.join()
    assert not refusals(stage.do("dismantle east", "east"))


def test_a_goblin_hunts_kills_and_leaves_a_corpse_to_loot(stage):
    ada = stage.join(gem=1, dagger=1)
    stage.do("equip dagger")
    stage.goblin(at(5, 0))
    events = stage.wait(28)
    assert of("died", events) == [{"type": "died", "cause": "goblin"}]
    assert (ada.health, ada.items, ada.worn) == (0, {}, [])
    assert refusals(stage.do("north")) == ["dead"]
    stage.clear_creatures()
    assert of("respawned", stage.wait(10))
    stage.do("take all from corpse")
    assert ada.items == {"gem": 1, "dagger": 1}
    assert "first_loot" in ada.milestones


def test_a_hero_outruns_a_goblin_which_gives_up(stage):
    stage.join()
    goblin = stage.goblin(at(3, 0))
    assert not of("hit", stage.do(*["west"] * 22, *["wait"] * 20))
    assert not goblin.foe


def test_a_goblin_does_not_hunt_what_it_cannot_see(stage):
    stage.draw(["###", "#@#", "###"])
    stage.join()
    goblin = stage.goblin(at(2, 0))
    stage.wait(3)
    assert not goblin.foe


def test_arms_and_armour_count_when_worn(stage):
    ada = stage.join(stone_sword=1, bronze_armour=1)
    stage.do("equip stone_sword", "equip bronze_armour")
    stage.goblin(at(1, 0))
    events = stage.do(*["attack east"] * 3, "take all")
    assert {(hit["by"], hit["damage"]) for hit in of("hit", events)} == {("Ada", 3), ("goblin", 1)}
    assert ada.items["hide"] == 1
    assert "goblin_slayer" in ada.milestones


def test_hunger_kills_and_food_and_rest_mend(stage):
    ada = stage.join(bread=1)
    ada.food, ada.health = 0, 3
    stage.wait(20)
    assert ada.health == 2
    stage.do("eat bread", *["rest"] * 12)
    assert (ada.food, ada.health) == (10, 5)
    ada.food = 0
    assert of("died", stage.wait(100))[0]["cause"] == "starvation"


def test_a_name_is_one_character_who_leaves_the_map_and_returns(stage):
    stage.dwarf(at(4, 4))
    ada = stage.join(wood=3)
    stage.join("Bob")
    realm, seat = stage.realm, stage.realm.connect()
    lines = ["north", "join ADA", "join Borin", "join 9lives", "join", "join goblin"]
    codes = [realm.hear(seat, line)[0]["code"] for line in lines]
    assert codes == ["join_first", "name_taken", "name_taken", "bad_name", "bad_name", "bad_name"]
    stage.do("south")
    realm.disconnect(stage.seats["Ada"])
    stage.wait(1, "Bob")
    assert "player" not in seen(stage, "Bob")
    (frame,) = realm.hear(seat, "join ada")
    assert (frame["you"]["name"], frame["you"]["pack"], ada.at, frame["ack"]) == ("Ada", {"wood": 3}, at(0, 1), 0)


def test_speech_carries_a_short_way_and_takes_no_tick(stage):
    for name, cell in (("Ada", MIDDLE), ("Bob", at(8, 0)), ("Cy", at(9, 0))):
        stage.join(name, cell)
    said = {"type": "said", "from": "Ada", "kind": "player", "text": "Hello [2J There"}
    assert stage.do("say Hello \x1b[2J There") == stage.frames["Bob"]["events"] == [said]
    assert (stage.frames["Cy"]["events"], stage.frames["Ada"]["ack"]) == ([], 0)
    assert refusals(stage.do(*["say again"] * 5)) == ["too_fast"]


def test_a_flood_of_actions_is_refused_and_acknowledged(stage):
    stage.join()
    assert stage.realm.waiting()
    for _ in range(999):
        stage.realm.hear(stage.seats["Ada"], "wait")
    assert not stage.realm.waiting()
    assert refusals(stage.do("wait", *[""] * 7)) == ["too_fast"] * 200
    assert stage.frames["Ada"]["ack"] == 1000


VERBS = "n gather attack craft build dismantle take put light drop give eat equip examine talk offer accept decline say"
WORDS = "all from in to for 1 2 0 99999999999 wood stone wall chest smelter Borin Bob dagger east ٣ ² _ pile"
lines = st.text(max_size=20) | st.builds(
    lambda verb, words: " ".join([verb, *words]),
    st.sampled_from(VERBS.split()),
    st.lists(st.sampled_from(WORDS.split()), max_size=6),
)


@given(st.lists(lines, min_size=20, max_size=60))
def test_no_line_breaks_the_realm(script):
    stage = Stage()
    stage.thing("chest", at(1, 0), wood=2)
    stage.thing("smelter", at(-1, 0), ingot_mould=1)
    stage.dwarf(at(0, 2), stone=3)
    ada = stage.join(wood=3, stone=4, dagger=1)
    stage.join("Bob")
    json.dumps([stage.do(*script), stage.frames])
    assert all(count > 0 for count in ada.items.values())
    assert set(ada.worn) <= ada.items.keys()
