"""Each tactic in a staged scene of the real game, and whole episodes."""

import numpy as np
import pytest

from agent.core.messages import Order
from tests.crafter.stage import Crafter, at, bot_on, objects, staged
from tests.standin import StandIn

TOOLS = {"wood_pickaxe": 1, "wood_sword": 1, "stone_pickaxe": 1, "stone_sword": 1}


def obey(game, text, ticks=150):
    episode = bot_on(game, model=["none"])
    receipt = episode.bot.board.post(Order(text))
    episode.step()
    assert receipt.result().accepted, receipt.result().text
    episode.run(ticks, until=lambda: not episode.bot.controller.orders.queue.waiting)
    assert episode.look().orders[-1]["status"] == "done", episode.look().orders
    assert not episode.bot.controller.tally.refused
    return episode


def shut_in(game):
    """By the game's own map."""
    world, room = game.env._world, [tuple(game.env._player.pos)]
    for x, y in room:
        sides = (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)
        room += [cell for cell in sides if cell not in room and world[cell][0] in ("grass", "path", "sand")]
        if len(room) > 3:
            return False
    return True


@pytest.mark.parametrize(
    ("picture", "stone"),
    [(["..###", "@.###", "..###"], 0), (["..~~~", "@.~~~", "..~~~"], 1), (["@"], 7)],
    ids=["in the rock", "in a lake", "in the open"],
)
def test_the_hero_sleeps_only_behind_walls(picture, stone):
    game = staged(picture, wood_pickaxe=1, stone=stone, energy=6)
    episode = bot_on(game, model=["none"])
    episode.bot.board.post(Order("rest"))
    episode.run(80, until=lambda: game.env._player.sleeping)
    assert game.env._player.sleeping and shut_in(game)


def test_a_lake_den_is_walled_against_an_archer_who_is_out_of_sight():
    game = staged(["~~~~~", "~~~~~", "~#@_~", "~~~~~"], beyond="~", hour=170, stone=2, energy=4, **TOOLS)
    world, episode = game.env._world, bot_on(game)
    for _ in range(8):
        world.add(objects.Arrow(world, at(0, -4), np.array((0, 1))))
        episode.run(8)
    assert world[at(0, -1)][0] == "stone" or tuple(game.env._player.pos) != at(0, 0)
    assert game.env._player.health >= 7


def test_dusk_sends_the_autopilot_under_cover():
    game = staged(["...####", "@..####", "...####"], hour=170, stone=3, **TOOLS)
    bot_on(game).run(15, until=lambda: shut_in(game))
    assert shut_in(game)


@pytest.mark.parametrize("moat", "~!")
def test_a_moat_is_bridged_and_the_stone_is_won_back(moat):
    game = staged(["__@_X_d".replace("X", moat)], beyond=moat, iron_pickaxe=1, wood_pickaxe=1, stone=1)
    obey(game, "mine 1 diamond")
    assert [game.env._player.inventory[item] for item in ("diamond", "stone", "health")] == [1, 1, 9]


def test_iron_is_worked_between_a_table_and_a_furnace_even_in_a_tunnel():
    game = staged(["__@"], beyond="#", wood=3, stone=4, coal=1, iron=1, **TOOLS)
    obey(game, "make an iron sword")
    assert {"place_table", "place_furnace", "make_iron_sword"} <= game.milestones.keys()


def test_open_ground_is_faced_by_a_run_up():
    game = staged(["@"], stone=1)
    obey(game, "build a wall north of me")
    assert game.env._world[at(0, -1)][0] == "stone"


def test_a_zombie_lands_one_blow_and_no_more():
    game = staged(["Z__@"], beyond="#", stone_sword=1)
    bot_on(game, model=["none"]).run(15)
    assert "defeat_zombie" in game.milestones and game.env._player.health == 7


def test_a_hero_who_cannot_afford_the_blow_keeps_out_of_reach():
    game = staged(["Z..@"], health=2, stone_sword=1)
    bot_on(game, model=["none"]).run(15)
    assert game.env._player.health == 2


def test_an_arrow_is_sidestepped():
    game = staged(["####_", "____@"], beyond="#")
    game.env._world.add(objects.Arrow(game.env._world, at(-3, 0), (1, 0)))
    bot_on(game, model=["none"]).run(6)
    assert game.env._player.health == 9


def test_the_plant_is_walled_in_on_every_side():
    game = staged(["@"], sapling=1, stone=6, wood=4, **TOOLS)
    bot_on(game).run(45, until=lambda: game.env._player.inventory["stone"] == 2)
    [plant] = [thing for thing in game.env._world.objects if isinstance(thing, objects.Plant)]
    assert [game.env._world[plant.pos + side][0] for side in plant.all_dirs] == ["stone"] * 4


def test_thirst_and_hunger_come_before_the_aim():
    game = staged(["~..@..C", "TTTTTTT"], drink=1, food=1, **TOOLS)
    bot_on(game).run(40, until=lambda: "eat_cow" in game.milestones and "collect_drink" in game.milestones)
    assert {"eat_cow", "collect_drink"} <= game.milestones.keys()


@pytest.mark.parametrize("seed", [3, 7])
def test_the_autopilot_unlocks_nearly_everything(seed):
    game = Crafter(seed)
    episode = bot_on(game)
    episode.run(1500)
    assert len(game.milestones) >= 20
    assert episode.bot.controller.tally.milestones == game.milestones


def test_a_model_steers_with_few_calls():
    with StandIn() as standin:
        game = Crafter(3)
        episode = bot_on(game, model=["gemini:gemini-3.5-flash-lite"], env=standin.env, interval=4, chain=False)
        episode.run(400)
    report = episode.bot.report()
    ticks = report["ticks_by"]
    assert len(game.milestones) >= 12 and report["model_calls"] <= 16
    assert ticks["model"] >= 0.85 * (report["ticks"] - ticks["reflex"])


def test_looking_at_the_menu_does_not_change_the_play():
    plain, watched = bot_on(Crafter(4)), bot_on(Crafter(4))
    for _ in range(260):
        plain.step(), watched.step(), watched.look()
        assert watched.bot.game.state.frame == plain.bot.game.state.frame


def test_an_order_to_drink_searches_and_then_drinks():
    game = staged(["~~~~~~~~~~~", *["~.........~"] * 4, "~....@....~", *["~.........~"] * 4, "~~~~~~~~~~~"], drink=5)
    obey(game, "drink some water", 400)
    assert game.env._player.inventory["drink"] == 9


def test_a_hero_who_waits_for_orders_does_not_die_of_thirst():
    game = staged(["@..~"], drink=3)
    bot_on(game, model=["none"]).run(60)
    assert game.env._player.inventory["drink"] > 3


def test_orders_use_the_games_own_words():
    game = staged(["@"], sapling=1, stone=1, wood=3)
    obey(game, "plant a sapling, then place a stone, then make a wooden pickaxe")
    assert {"place_plant", "place_stone", "make_wood_pickaxe"} <= game.milestones.keys()


def test_the_steps_come_best_first_though_they_are_worked_out_in_parts():
    episode = bot_on(Crafter(4))
    for _ in range(350):
        episode.step()
        scores = [step.score for step in episode.bot.game.steps()]
        assert scores == sorted(scores, reverse=True)
