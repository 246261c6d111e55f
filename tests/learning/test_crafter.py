"""Crafter with other rules in the host alone. Its refusals give no reason."""

import pytest

from agent.core.files import RULES
from agent.core.rulebook import Rulebook, load_rulebook
from agent.lab.changed_crafter import change_crafter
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
    assert len(changes) == 4 and rules.terrain != BOOK.terrain and rules.recipes != BOOK.recipes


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
