"""Sampled states of seeded games: each option's id, label and intent start the same deed, and menus are pure."""

from pathlib import Path
from random import Random

import pytest

from agent.control.arbiter import Behaviour
from agent.control.controller import Controller
from agent.core.board import Board
from agent.core.game import Login
from agent.games import open_game
from agent.lab.episode import Episode
from agent.memory import Memory
from agent.servers.catalog import new_world
from agent.settings import Settings
from tests import needs
from tests.language.identity import assert_menu_is_pure, assert_one_identity
from tests.realm_client.rig import Rig

ORCHARD = Path(__file__).parents[2] / "examples" / "orchard.py"


@pytest.mark.parametrize("seed", [41, 42])
def test_in_the_realm(seed):
    rig, checked = Rig(new_world("realm", seed), model="autopilot"), 0
    for _ in range(10):
        rig.run(83)
        assert_menu_is_pure(rig.bot.controller)
        checked += assert_one_identity(rig.bot.controller)
    assert checked > 100


@pytest.mark.parametrize("aim", ["trading", "house", "hunting", "treasure", "company", "stone"])
def test_in_each_way_of_life(aim):
    rig = Rig(new_world("realm", 43), model="autopilot")
    rig.run(150)
    for _ in range(6):
        rig.bot.controller.arbiter.course.take(aim, "model", rig.state.now)
        assert_menu_is_pure(rig.bot.controller)
        assert assert_one_identity(rig.bot.controller)
        rig.run(47)


def test_in_crafter():
    needs.module("crafter")
    episode, checked = Episode(new_world("crafter", 44), Settings(game="crafter", model=["autopilot"])), 0
    for _ in range(25):
        episode.run(19)
        assert_menu_is_pure(episode.bot.controller)
        # A step off the menu also watches for danger, so its first command may be a dodge.
        checked += assert_one_identity(episode.bot.controller, first_command=not episode.bot.game.state.unsettled)
    assert checked > 60


def test_in_the_example_game():
    game = open_game(str(ORCHARD), Login("tcp://127.0.0.1:1", "Ada"), memory := Memory())
    controller = Controller(game, memory, Board("Ada"), Behaviour(), Random(1))
    for line in (
        "at meadow | paths gate hill | trees apple | basket | coins 0",
        "at gate | paths meadow | trees | basket apple | coins 0",
    ):
        game.read(line, 0)
        assert_menu_is_pure(controller)
        assert assert_one_identity(controller) > 1
