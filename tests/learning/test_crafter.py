"""Crafter with other rules in the host alone. Nothing says why a deed has failed, or what has hurt the hero."""

import pytest

from agent.core.files import RULES
from agent.core.rulebook import Rulebook, load_rulebook
from agent.games.crafter.upkeep import supply
from agent.games.tiles.learning.elimination import failed, suppose
from agent.lab.changed_crafter import CRAFTER_KINDS, change_crafter
from agent.memory import Memory
from agent.memory.store import Store
from tests.crafter.stage import Crafter, at, bot_on, staged
from tests.realm_client.rig import Rig

BOOK = load_rulebook(RULES / "crafter.toml")


def with_rows(table, /, **rows):
    tables = BOOK.model_dump()
    for name, row in rows.items():
        tables[table][name] |= row
    return Rulebook.model_validate(tables)


def played(rules, until, ticks=500, **settings):
    game = Crafter(3, changed=rules)
    episode = bot_on(game, **settings)
    episode.run(ticks, lambda: until in game.milestones)
    return game.milestones, episode.bot.game.state


@pytest.mark.parametrize("seed", range(30))
def test_all_can_be_made_and_gathered_under_a_changed_book(seed):
    rules, changes = change_crafter(BOOK, seed)
    assert (rules, changes) == change_crafter(BOOK, seed)
    assert rules.obtainable == BOOK.obtainable
    assert (
        len(changes) == len(CRAFTER_KINDS)
        and rules.creatures != BOOK.creatures
        and rules.terrain != BOOK.terrain
        and rules.recipes != BOOK.recipes
    )


def test_a_dearer_recipe_is_found_by_bringing_more():
    rules = with_rows("recipes", stone_pickaxe={"needs": {"wood": 2, "stone": 2, "coal": 1}})
    milestones, state = played(rules, "make_stone_pickaxe", 900)
    assert "make_stone_pickaxe" in milestones
    assert state.recipe("stone_pickaxe").needs == {"wood": 2, "stone": 2, "coal": 1}


def test_only_a_hero_who_learns_gets_on_when_trees_and_rock_have_swapped():
    rules = with_rows("terrain", tree={"gives": "stone"}, stone={"gives": "wood"})
    recipes = {"table": {"stone": 2}, "wood_pickaxe": {"stone": 1}}
    changed = {name: rules.recipes[name].model_copy(update={"needs": needs}) for name, needs in recipes.items()}
    rules = rules.model_copy(update={"recipes": rules.recipes | changed})
    assert "collect_wood" in played(rules, "collect_wood", 150)[0]
    assert "collect_wood" not in played(rules, "collect_wood", 150, learning=False)[0]


def test_a_blow_that_does_nothing_teaches_that_a_better_tool_is_needed():
    game = staged(["@ "], wood_pickaxe=1, changed=with_rows("terrain", coal={"tools": ["stone_pickaxe"]}))
    game.env._world[at(1, 0)] = "coal"
    rig = Rig(game, game="crafter")
    rig.obey("mine 1 coal", ticks=6)
    assert rig.state.rules.terrain["coal"].tools[0] == "stone_pickaxe"


def test_the_stock_game_is_left_as_it_was_and_raises_no_doubt():
    played(with_rows("recipes", table={"needs": {"wood": 5}}), "collect_wood")
    milestones, state = played(None, "make_stone_sword")
    assert "make_stone_sword" in milestones and not state.beliefs.doubted


def silent(game):
    game._refuse = lambda *_: None
    return game


def on_autopilot(game, ticks, until=lambda: False, **settings):
    rig = Rig(silent(game), game="crafter", model="autopilot", **settings)
    rig.run(ticks, until)
    return rig


def guide(rig, section):
    return {entry["name"]: entry["text"] for entry in rig.look().view["guide"][section]}


def test_a_building_that_fails_in_silence_is_tried_with_other_packs():
    rules = with_rows("recipes", table={"needs": {"wood": 5}})
    game = staged(["TTTTTTTTT", "....@...."], hour=70, changed=rules)
    rig = on_autopilot(game, 120, lambda: "place_table" in game.milestones)
    assert guide(rig, "recipes")["table"] == "5 wood"
    assert rig.tally.futile[0] <= 2


def test_thirst_turns_to_another_ground_when_water_does_nothing():
    rules = with_rows("terrain", water={"restores": {}}, path={"restores": {"drink": 1}})
    game = staged(["~.@.._"], drink=3, changed=rules)
    rig = on_autopilot(game, 60, lambda: game.env._player.inventory["drink"] > 5)
    assert "restores 1 drink" in guide(rig, "ground")["path"]
    assert rig.tally.futile[0] <= 3


def test_strange_recipes_do_not_make_it_look_for_a_drink_in_lava():
    state = on_autopilot(staged(["!.@.T"], drink=3), 1).state
    state.beliefs.doubted = True
    assert supply(state, "drink").option.intent.order == "search for water"


def test_stone_that_is_yet_to_be_seen_is_tried_in_a_pickaxe_before_saplings_are():
    rules = with_rows("terrain", tree={"gives": "iron"}, iron={"gives": "wood"})
    rig = Rig(staged(["@T T"], wood_pickaxe=1, changed=rules), game="crafter")
    rig.obey("chop 1 wood", ticks=3)
    failed(rig.state, "stone_pickaxe", {"iron": 9, "table": 1})
    suppose(rig.state)
    assert rig.state.recipe("stone_pickaxe").needs.keys() == {"iron", "stone"}


def test_harmful_water_is_drunk_only_while_there_is_health_to_spare():
    game = staged(["@~"], drink=2, changed=with_rows("terrain", water={"restores": {"drink": 1, "health": -2}}))
    rig = on_autopilot(game, 25)
    assert game.env._player.health >= 7
    assert "costs 2 health" in guide(rig, "ground")["water"]


def test_water_that_takes_something_carried_is_tried_again_with_it():
    game = staged(["~.@.T"], drink=3, changed=with_rows("terrain", water={"tools": ["wood"]}))
    on_autopilot(game, 90, lambda: "collect_drink" in game.milestones)
    assert {"collect_wood", "collect_drink"} <= game.milestones.keys()


def test_a_cow_that_bites_is_struck_back():
    rules = with_rows("creatures", cow={"hostile": True, "damage": 2, "strikes": 3})
    game = staged(["@C"], beyond="#", changed=rules)
    rig = Rig(silent(game), game="crafter")
    rig.run(12)
    assert "eat_cow" in game.milestones and guide(rig, "creatures")["cow"].startswith("attacks on sight, hits for 2")


def test_hunger_turns_to_other_prey_when_a_kill_does_not_feed():
    rules = with_rows("creatures", cow={"restores": {}}, zombie={"restores": {"food": 6}, "hostile": False})
    game = staged(["C@___Z"], beyond="#", food=1, stone_sword=1, changed=rules)
    rig = on_autopilot(game, 40, lambda: game.env._player.inventory["food"] > 3)
    assert "food" not in guide(rig, "creatures")["cow"]
    assert "restores 6 food" in guide(rig, "creatures")["zombie"]


@pytest.mark.parametrize("footing", [{"walk": False}, {"hurts": 1}])
def test_ground_that_blocks_or_hurts_is_walked_round(footing):
    game = staged(["@__.T", ".__.."], changed=with_rows("terrain", path=footing))
    on_autopilot(game, 25, lambda: "collect_wood" in game.milestones)
    assert "collect_wood" in game.milestones and game.env._player.health >= 8


def test_a_death_teaches_the_next_life_on_that_server(tmp_path):
    survived = []
    for life in range(2):
        game = staged(["@_.T"], changed=with_rows("terrain", path={"deadly": True}))
        game.world_id, store = f"life-{life}", Store(tmp_path / "ada.sqlite", "tcp://episode")
        on_autopilot(game, 8, memory=Memory(store)).bot.controller.save()
        store.close()
        survived.append(game.env._player.health > 0)
    assert survived == [False, True]


def test_ground_that_blocks_and_is_never_spent_is_bridged_and_not_dug():
    rules = with_rows("terrain", grass={"walk": False})
    game = staged(["@.T"], beyond="~", wood_pickaxe=1, stone=1, changed=rules)
    assert Rig(silent(game), game="crafter").obey("chop 1 wood", ticks=20)["status"] == "done"
