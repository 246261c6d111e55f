"""The hosted game: it is the stock one, it replays, and it tells only what the picture shows."""

import json
import subprocess
import sys
from random import Random

import numpy as np
import pytest

from tests.crafter.stage import Crafter, at, objects, staged
from tests.needs import module

crafter = module("crafter")

from agent.servers.crafter.host import ACTIONS  # noqa: E402
from agent.servers.crafter.patched import Replayable, Undrawn  # noqa: E402


def joined(game):
    seat = game.connect()
    return seat, game.hear(seat, "join Ada")[0]


def play(game, seat, line):
    game.hear(seat, line)
    return game.tick()[seat]


def state(env):
    world = env._world
    things = [(type(thing).__name__, tuple(thing.pos), dict(thing.inventory)) for thing in world.objects]
    return world._mat_map.tobytes(), things, world.random.get_state()[1].tobytes(), world.random.get_state()[2]


def test_skipping_the_picture_changes_nothing_by_day_or_night():
    drawn, undrawn, dice = Replayable(seed=5), Undrawn(seed=5), Random(5)
    drawn.reset(), undrawn.reset()
    for _ in range(320):
        action = dice.randrange(17)
        for env in (drawn, undrawn):
            env._player.health = 9
            env.step(action)
        assert state(drawn) == state(undrawn)


def test_the_patched_game_is_the_stock_game_with_one_order_of_its_sets():
    """The stock game's order is arbitrary. Handed ours, the untouched code plays the same game."""

    class InOrder(set):
        def __iter__(self):
            return iter(sorted(set.__iter__(self), key=lambda thing: tuple(thing.pos)))

    stock, ours, dice = crafter.Env(seed=6), Undrawn(seed=6), Random(6)
    stock.reset(), ours.reset()
    chunks = stock._world._chunks
    chunks.default_factory = InOrder
    chunks.update({key: InOrder(things) for key, things in chunks.items()})
    for _ in range(200):
        action = dice.randrange(17)
        stock.step(action), ours.step(action)
        assert state(stock) == state(ours)


REPLAY = """
import json, random
from agent.servers.crafter import Crafter
game, dice = Crafter(3), random.Random(3)
seat = game.connect()
game.hear(seat, "join Ada")
for _ in range(160):
    game.hear(seat, dice.choice(["north", "east", "south", "west", "gather"]))
    print(json.dumps(game.tick()))
"""


def test_a_seed_replays_in_another_process(capsys):
    exec(REPLAY)
    elsewhere = subprocess.run([sys.executable, "-c", REPLAY], capture_output=True, text=True, check=True)
    assert elsewhere.stdout == capsys.readouterr().out


def test_nothing_outside_the_window_or_hidden_inside_it_changes_a_frame():
    honest, altered, dice = Crafter(2), Crafter(2), Random(2)
    seat = joined(honest)[0]
    joined(altered)
    for _ in range(60):
        line = dice.choice(["north", "north", "east", "east", "gather"])
        play(honest, seat, line), play(altered, seat, line)
    world, player = altered.env._world, altered.env._player
    xs, ys = np.indices(world.area)
    outside = (abs(xs - player.pos[0]) > 4) | (abs(ys - player.pos[1]) > 3)
    for thing in world.objects:
        if outside[tuple(thing.pos)]:
            world.remove(thing)
        elif thing is not player:
            thing.health, thing.cooldown, thing.reload = 99, 3, 3
    world._mat_map[outside] = world._mat_ids["diamond"]
    for cell in np.argwhere(outside)[::2]:
        world.add(objects.Zombie(world, cell, player))
    player._hunger = player._thirst = player._fatigue = player._recover = 7
    world.random.seed(0)

    def look(game):
        game.disconnect(seat)
        return json.dumps(joined(game)[1])

    assert look(altered) == look(honest)


def test_the_window_is_nine_by_seven_and_shows_through_walls():
    game = staged(["#########", "#d##@##Z#", "#########"], beyond="#")
    frame = joined(game)[1]
    assert frame["view"] == {"at": list(at(-4, -3)), "rows": ["#" * 9] * 3 + ["#d##_##_#"] + ["#" * 9] * 3}
    assert [(thing["kind"], set(thing)) for thing in frame["things"]] == [("zombie", {"id", "kind", "at"})]


def test_the_commands_are_the_games_actions_and_the_rulebook_agrees_with_its_data():
    data, rules = crafter.constants, Crafter(1).rules
    assert set(ACTIONS.values()) == set(data.actions)
    assert set(rules.milestones) == set(data.achievements)
    for name, made in data.make.items():
        assert (rules.recipes[name].needs, list(rules.recipes[name].at)) == (made["uses"], made["nearby"])
    for name, placed in data.place.items():
        assert rules.recipes["wall" if name == "stone" else name].needs == placed["uses"]
    for name, ground in rules.terrain.items():
        if ground.gives:
            rule = data.collect[name]
            assert (list(rule["receive"]), tuple(rule["require"])) == ([ground.gives], ground.tools)


@pytest.mark.parametrize(
    ("line", "code"), [("dance", "unknown"), ("gather north", "not_allowed"), ("craft iron_sword", "not_allowed")]
)
def test_what_cannot_be_done_is_refused_and_costs_the_tick(line, code):
    game = staged(["T", "@"])
    seat = joined(game)[0]
    frame = play(game, seat, line)
    assert [(event["type"], event["code"]) for event in frame["events"]] == [("refused", code)]
    assert (frame["tick"], frame["ack"], frame["you"]["pack"], frame["you"]["facing"]) == (1, 1, {}, "south")


def test_one_seat_plays_and_the_world_does_not_wait_for_it():
    game = Crafter(1)
    assert game.tick() == {} and game.now == 0
    seat, other = joined(game)[0], game.connect()
    assert game.hear(other, "north")[0]["code"] == "join_first"
    assert game.hear(other, "join Bob")[0]["code"] == "full"
    game.disconnect(seat)
    game.tick()
    assert game.hear(other, "join Bob")[0]["code"] == "full"
    assert game.hear(other, "join ada")[0]["tick"] == 1


def test_death_ends_the_episode():
    game = staged(["@!"])
    seat = joined(game)[0]
    assert {"type": "died", "cause": "lava"} in play(game, seat, "east")["events"]
    assert not game.waiting()
    assert game.tick()[seat]["type"] == "end"


def test_the_step_limit_ends_the_episode():
    game = staged(["@"], hour=9_999)
    seat = joined(game)[0]
    assert play(game, seat, "wait")["tick"] == 10_000
    assert game.tick()[seat]["type"] == "end"


def test_a_missing_package_names_the_command_that_installs_it():
    code = "import sys; sys.modules['crafter'] = None; import agent.servers.crafter"
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert "Problem: Crafter is not installed." in said and "-m pip install crafter" in said
