"""A hero who was not told the rules, on the real server."""

import tomllib
from random import Random

import pytest

from agent.core.rulebook import Rulebook
from agent.games.tiles.learning.beliefs import HEARD, REFUSED, SEEN
from agent.memory import Memory
from agent.memory.store import Store
from agent.servers.catalog import rulebook_of
from agent.servers.realm import Realm
from tests.learning.rulebooks import NAMES, edited
from tests.mind.test_plans import plan, told
from tests.realm_client.rig import Rig
from tests.realm_server.stage import Stage, at

PICKAXE = "bronze_pickaxe"

RULES = rulebook_of("realm")


def played(rules, seed=2, ticks=2500, **settings):
    rig = Rig(Realm(rules, seed), model="autopilot", **settings)
    rig.run(ticks, until=lambda: PICKAXE in rig.tally.milestones)
    return rig


def guide_of(rig):
    return rig.look().view["guide"]


def entry(rig, section, name):
    return next(each for each in guide_of(rig)[section] if each["name"] == name)


@pytest.mark.parametrize("name", NAMES)
def test_the_pickaxe_is_made_under_rules_edited_by_hand(name):
    rules = edited(name)
    rig = played(rules)
    assert PICKAXE in rig.tally.milestones
    exported = Rulebook.model_validate(tomllib.loads(guide_of(rig)["rulebook"]))
    assert exported.recipes[PICKAXE].needs == rules.recipes[PICKAXE].needs


def test_the_pickaxe_is_made_from_its_name_alone():
    rig = played(RULES, ticks=4000, guess="none")
    assert PICKAXE in rig.tally.milestones
    assert rig.state.rules.recipes["pickaxe_head"].mould == "pickaxe_mould"
    assert entry(rig, "ground", "tree")["text"] == "gives wood"


def test_an_order_is_seen_through_under_strange_rules():
    rig = Rig(Realm(edited("all renamed"), 2))
    assert rig.obey("make a bronze pickaxe", ticks=2500)["status"] == "done"


def test_the_shipped_rules_raise_no_doubt():
    rig = played(RULES)
    assert PICKAXE in rig.tally.milestones
    assert not rig.state.beliefs.doubted and not rig.state.beliefs.tried
    assert entry(rig, "recipes", PICKAXE)["evidence"] == SEEN


def test_without_learning_a_new_name_stops_the_hero():
    assert "workbench" not in played(edited("wood renamed"), ticks=200, learning=False).tally.milestones
    assert "workbench" in played(edited("wood renamed"), ticks=200).tally.milestones


def test_a_second_hero_given_the_guide_is_refused_nothing(tmp_path):
    rules, guide = edited("all renamed"), tmp_path / "guide.toml"
    guide.write_text(guide_of(played(rules))["rulebook"])
    second = Rig(Realm(rules, 3), model="autopilot", rules=guide)
    second.run(2500, until=lambda: PICKAXE in second.tally.milestones)
    assert PICKAXE in second.tally.milestones
    assert [event["text"] for event in second.events("refused") if event["data"]["code"] != "blocked"] == []


def riveting():
    stage = Stage(edited("new part"))
    stage.thing("workbench", at(1, 0))
    stage.thing("kiln", at(-1, 0))
    stage.hero(pickaxe_head=1, handle=1, copper_ore=4)
    return stage


def test_an_item_that_a_refusal_has_named_can_be_ordered():
    rig = Rig(riveting().realm)
    rig.run(1)
    assert not rig.order("make 2 rivets").accepted
    assert rig.obey("test the recipe for the bronze pickaxe")["status"] == "done"
    assert entry(rig, "recipes", PICKAXE)["evidence"] == REFUSED
    assert rig.obey("make 2 rivets")["status"] == "done"
    assert rig.state.has("rivet") == 2


def test_an_experiment_is_on_the_menu_and_is_not_repeated():
    rig = Rig(riveting().realm)
    rig.run(1)
    rig.bot.game.pursue(PICKAXE)
    rig.obey("test the recipe for the bronze pickaxe")
    assert "test_rivet" in rig.offered()
    assert guide_of(rig)["questions"] == ["how to get rivet"]
    rig.obey("test the recipe for rivets")
    assert "test_rivet" not in rig.offered()


def test_a_new_station_is_tried_where_there_is_room_for_it():
    stage = Stage(edited("new station"))
    stage.thing("kiln", at(0, 1))
    stage.hero(facing="south", pickaxe_head=1, handle=1, stone=5, brick=2)
    rig = Rig(stage.realm)
    rig.run(1)
    rig.obey("test the recipe for the bronze pickaxe")
    rig.obey("test the recipe for the anvil")
    assert rig.state.recipe("anvil").needs == {"stone": 5, "brick": 2}


def test_beliefs_are_kept_for_their_own_world_alone(tmp_path):
    def hero_in(world):
        store = Store(tmp_path / "ada.sqlite")
        rig = Rig(world, memory=Memory(store))
        rig.run(1)
        return rig, store

    stage = riveting()
    rig, store = hero_in(stage.realm)
    rig.obey("test the recipe for the bronze pickaxe")
    rig.bot.controller.save()
    store.close()
    stage.realm.disconnect(rig.seat)
    for world, believed in ((stage.realm, True), (Realm(RULES, 9), False)):
        rig, store = hero_in(world)
        assert ("rivet" in rig.state.recipe(PICKAXE).needs) == believed
        store.close()


def test_hearsay_outweighs_a_guess_and_gives_way_to_the_server():
    stage = Stage()
    stage.hero(wood=3, stone=1)
    notes = ["rule: plank = 2 wood + a stone", "rule: the moon is full"]
    with told(stage, plan(notes=notes)) as (rig, _):
        stage.say(stage.dwarf(at(0, 2)), "A plank takes two wood and a stone.")
        rig.run(12)
        assert entry(rig, "recipes", "plank")["evidence"] == HEARD
        assert rig.state.recipe("plank").needs == {"wood": 2, "stone": 1}
        assert "2 plank=2 wood+stone" in " ".join(rig.look().observation.recipes)
        assert rig.look().notes == ("rule: the moon is full",)
        rig.obey("make a plank")
        rig.bot.game.believe("plank = 9 gems")
        rig.run(1)
    assert rig.state.recipe("plank").needs == {"wood": 1}


@pytest.mark.parametrize(
    ("sentence", "section", "name", "text"),
    [
        ("Mud gives peat with a spade.", "ground", "mud", "gives peat, takes a spade, can be walked on"),
        ("rope is made of 2 fibre and a plank at the kiln", "recipes", "rope", "2 fibre, 1 plank, at the kiln"),
        ("pickaxe head is cast in a zarf", "recipes", "pickaxe_head", "with a zarf"),
        ("morels are food", "food", "morels", "restores 4"),
        ("mud is deadly", "ground", "mud", "is deadly"),
        ("goblins drop fangs", "creatures", "goblin", "drops 1 fangs"),
        ("wood = handle", "recipes", "wood", "1 handle"),
    ],
)
def test_what_is_heard_shows_in_a_guide_that_stays_a_valid_rulebook(sentence, section, name, text):
    stage = Stage()
    stage.hero()
    rig = Rig(stage.realm)
    assert rig.bot.game.believe(sentence)
    rig.run(1)
    assert text in entry(rig, section, name)["text"] and entry(rig, section, name)["news"]
    assert Rulebook.model_validate(tomllib.loads(guide_of(rig)["rulebook"])).summit == RULES.summit


@pytest.mark.parametrize("seed", range(2))
def test_no_nonsense_that_a_model_passes_on_breaks_the_hero(seed):
    random, rig = Random(seed), Rig(Realm(RULES, seed), model="autopilot")
    names = [*RULES.items, *RULES.structures, *RULES.terrain, *RULES.creatures, "player", "pile", "house", "zarf"]
    forms = ["{} = {} + 3 {} at {}", "{} = {}", "{} gives {}", "{} gives {} with {}", "{} is cast in {}", "{} drops {}"]
    for _ in range(20):
        for form in random.choices([*forms, "{} is food", "{} is deadly"], k=4):
            rig.bot.game.believe(form.format(*random.choices(names, k=4)))
        rig.run(10)
        assert Rulebook.model_validate(tomllib.loads(guide_of(rig)["rulebook"])).terrain.keys() == RULES.terrain.keys()
    assert rig.tally.commands > 100
