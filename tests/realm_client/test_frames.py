"""What the client makes of a server that does not keep to the protocol."""

import json
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.core.errors import Garbled, Problem
from agent.core.messages import Order
from agent.games.protocol.frames import read_frame
from agent.games.tiles.crafting.obtaining import next_steps
from agent.games.tiles.crafting.recipe_tree import RecipeTree
from agent.language.intent import Intent
from agent.servers.catalog import new_world
from tests.realm_client.rig import Rig
from tests.realm_server.stage import Stage, at, rulebook

ODD = [
    None,
    -1,
    0,
    1,
    47,
    2**40,
    1.5,
    "",
    "x",
    "north",
    "tin_ore",
    "goblin",
    "a\nb",
    "{0}",
    "\x1b[2J",
    [],
    {},
    [0, 0],
    [95, 95],
    True,
    {"what": 3},
]
RULES = rulebook()


def mangle(node, rng):
    """Replace or remove one part of a frame, however deep."""
    keys = list(node) if isinstance(node, dict) else range(len(node))
    key = rng.choice(keys)
    if isinstance(node[key], dict | list) and node[key] and rng.random() < 0.8:
        mangle(node[key], rng)
    elif rng.random() < 0.2:
        del node[key]
    else:
        node[key] = rng.choice(ODD)


class Liar:
    """A real world whose frames are tampered with."""

    def __init__(self, world, rng):
        self.world, self.rng = world, rng

    def __getattr__(self, name):
        return getattr(self.world, name)

    def tick(self):
        frames = json.loads(json.dumps(list(self.world.tick().items())))
        for _, frame in frames:
            if self.rng.random() < 0.4:
                mangle(frame["events"] if frame["events"] and self.rng.random() < 0.5 else frame, self.rng)
        return dict(frames)


@pytest.mark.parametrize("seed", range(4))
def test_mangled_frames_are_survived(seed):
    rig = Rig(Liar(new_world("realm", seed), Random(seed)), model="autopilot")
    for _ in range(100):
        rig.run(8)
        rig.look()
        json.dumps(rig.bot.board.picture())
    assert rig.tally.skipped_lines > 50
    assert rig.tally.commands > 200


@given(st.text() | st.binary().map(lambda raw: raw.decode("latin-1")) | st.just("[" * 100_000))
def test_noise_is_no_frame(line):
    with pytest.raises(Garbled):
        read_frame(line)


def test_a_flood_is_acted_on_once_and_loses_no_event():
    stage = Stage()
    borin = stage.dwarf(at(2, 0))
    rig = Rig(stage.realm, model="autopilot")
    lines = []
    for number in range(50):
        stage.say(borin, f"Line {number}.")
        lines.append(json.dumps(stage.realm.tick()[rig.seat]))
    assert len(rig.bot.controller.step(lines, rig.clock())) == 1
    assert [event["text"] for event in rig.events("speech")] == [f"Line {number}." for number in range(50)]
    assert rig.bot.game.ticks_missed == 49


def test_a_new_world_starts_with_a_blank_map_and_the_same_orders():
    rig = Rig(new_world("realm", 1), model="autopilot")
    rig.run(150)
    rig.order("never fight")
    rig.order("get 20 wood")
    rig.bot.controller.disconnected("it closed the connection")
    rig.world = new_world("realm", 2)
    rig.seat = rig.world.connect()
    rig.bot.controller.connected(rig.clock())
    [join] = rig.bot.controller.step([json.dumps(rig.world.hello())], rig.clock())
    rig.bot.controller.step([json.dumps(frame) for frame in rig.world.hear(rig.seat, join)], rig.clock())
    state = rig.look()
    assert (rig.state.map.seen > 0).sum() <= 11 * 11
    assert not rig.state.find("workbench")
    assert (state.rules, state.in_charge) == (("never fight",), "order")


def test_after_death_the_hero_goes_back_for_its_goods():
    stage = Stage()
    hero = stage.hero(cell=at(12, 9), bronze_pickaxe=1, tin_ore=2)
    rig = Rig(stage.realm, model="autopilot", reflexes=False)
    hero.health = 1
    goblin = stage.goblin(at(13, 9))
    rig.order("wait")
    rig.run(20, until=lambda: not rig.bot.game.alive)
    assert rig.look().status == "dead"
    stage.realm.lift(goblin)
    rig.run(150)
    assert hero.items["bronze_pickaxe"] == 1
    assert rig.bot.report()["deaths"] == 1


@pytest.mark.parametrize(("change", "remedy"), [({"protocol": 2}, "Upgrade"), ({"game": "crafter"}, "--game crafter")])
def test_the_wrong_server_is_named(change, remedy):
    rig = Rig(Stage().realm)
    rig.bot.controller.connected(rig.clock())
    with pytest.raises(Problem, match=remedy):
        rig.bot.controller.step([json.dumps(rig.world.hello() | change)], rig.clock())


@pytest.fixture(scope="module")
def state():
    return Rig(Stage().realm).state


@given(st.sampled_from(sorted(RULES.recipes)), st.dictionaries(st.sampled_from(sorted(RULES.items)), st.integers(1, 5)))
def test_the_planner_always_has_a_step_and_its_sums_add_up(state, wanted, pack):
    state.pack = pack
    tree = RecipeTree(state, wanted, pack.get(wanted, 0) + 1)
    assert any(not step.withheld for step in next_steps(state, tree, lambda state, tree: iter(())))
    made = {name: -(-count // RULES.recipes[name].makes) for name, count in tree.short.items() if name in RULES.recipes}
    for item in RULES.items:
        used = sum(RULES.recipes[name].needs.get(item, 0) * batches for name, batches in made.items())
        got = made[item] * RULES.recipes[item].makes if item in made else tree.short.get(item, 0)
        assert pack.get(item, 0) + got >= used


@pytest.mark.parametrize("seed", range(3))
def test_any_intent_from_the_api_is_done_or_refused(seed):
    rng, stage = Random(seed), Stage()
    stage.draw(["T:#c~", "     ", "  @  "])
    stage.thing("chest", at(2, 1), gem=1)
    stage.thing("smelter", at(-2, 1))
    borin = stage.dwarf(at(0, 3), coal=5)
    stage.hero(wood=9, stone=9, berries=3, dagger=1)
    rig = Rig(stage.realm)
    stage.say(borin, "Riddle me this.")
    words = [noun.name for noun in rig.bot.game.nouns()] + ["", "me", "words", "Borin", "{0}", "a\nb"] * 4
    values = [*words, *["0", "1", "3", "all", "-1", "9" * 30, "east_of", "between", "next_to", "left"] * 5]
    names = [
        "count",
        "ordinal",
        "with",
        "from",
        "to",
        "for",
        "had",
        "relation",
        "reference",
        "other",
        "direction",
        "x",
        "y",
    ]
    sent, hear = [], stage.realm.hear
    stage.realm.hear = lambda seat, line: sent.append(line) or hear(seat, line)
    for _ in range(500):
        args = {name: rng.choice(values) for name in rng.sample(names, rng.randrange(4))}
        intent = Intent(rng.choice(rig.bot.game.registry).name, rng.choice(words), args)
        receipt = rig.post(Order(intents=(intent,), replace=True))
        if receipt.text.startswith("That cannot be undone"):
            receipt = rig.post(Order(intents=(replace(intent, anyway=True),), replace=True))
        assert receipt.status in ("queued", "refused")
        rig.run(3)
    assert len(sent) > 50
    assert all(line.isprintable() for line in sent)


def test_the_tick_in_which_the_hero_joins_is_not_missed_but_the_next_can_be():
    realm = Stage().realm
    rig = Rig(realm, model="autopilot")
    realm.disconnect(rig.seat)
    seat, controller = realm.connect(), rig.bot.controller
    controller.connected(rig.clock())
    [join] = controller.step([json.dumps(realm.hello())], rig.clock())
    [late] = controller.step(list(map(json.dumps, realm.hear(seat, join))), rig.clock())
    controller.step([json.dumps(realm.tick()[seat])], rig.clock())
    realm.hear(seat, late)
    controller.step([json.dumps(realm.tick()[seat])], rig.clock())
    assert rig.bot.game.ticks_missed == 0
    controller.step([json.dumps(realm.tick()[seat]) for _ in range(2)], rig.clock())
    assert rig.bot.game.ticks_missed == 1
