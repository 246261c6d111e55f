import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from agent.core.errors import Problem
from agent.core.relations import within
from agent.servers.realm import Realm
from agent.servers.realm.paths import beside, flood
from tests.realm_server.stage import Stage, rulebook

RULES = rulebook()
MOVES = ["n", "e", "s", "w", "gather", "attack", "take all", "talk dwarf", "accept dwarf", "craft plank", "drop wood"]


def check_winnable(realm):
    cells = [(x, y) for x in range(realm.size) for y in range(realm.size)]
    reached = set(flood(realm.start, realm.passable))
    assert reached == set(filter(realm.passable, cells))
    faces = Counter(realm.terrain_at(cell) for cell in {side for cell in reached for side in beside(cell)})
    least = {"tree": 40, "clay_bank": 12, "bush": 8, "rock": 40, "coal_vein": 8, "copper_vein": 8, "tin_vein": 2}
    assert {name: faces[name] for name in least if faces[name] < least[name]} == {}
    return Counter(map(realm.terrain_at, cells)), faces


@pytest.mark.parametrize("seed", range(20))
def test_a_world_holds_all_that_the_summit_needs(seed):
    realm = Realm(RULES, seed)
    everywhere, faces = check_winnable(realm)
    assert 10 <= everywhere["tin_vein"] <= 16
    assert faces["tin_vein"] < everywhere["tin_vein"]
    assert Counter(creature.kind for creature in realm.creatures.values()) == {"goblin": 12, "dwarf": 7}
    assert realm.terrain_at(realm.start) == "grass"
    assert not any(c.kind == "goblin" and within(c.at, realm.start, 18) for c in realm.creatures.values())


def test_creatures_scale_with_the_area():
    assert len(Realm(RULES, 1, 192).creatures) == 4 * 19


def play(realm, ticks, seed=0):
    seat, random = realm.connect(), Random(seed)
    frames = realm.hear(seat, "join Ada")
    for _ in range(ticks):
        realm.hear(seat, random.choice(MOVES))
        frames.append(realm.tick()[seat])
    return json.dumps([realm.hello(), frames, [creature.at for creature in realm.creatures.values()]])


def test_a_seed_replays_exactly_in_another_process():
    code = f"from {__name__} import *; print(play(Realm(RULES, 7), 600))"
    other = subprocess.run(
        [sys.executable, "-c", code],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": "99"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert other.stdout.strip() == play(Realm(RULES, 7), 600) != play(Realm(RULES, 8), 600)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda tables: tables["terrain"].pop("tin_vein"), "tin_vein"),
        (lambda tables: tables["creatures"].pop("goblin"), "goblin"),
        (lambda tables: tables["terrain"]["floor"].pop("walk"), "floor"),
        (lambda tables: tables["milestones"].update(odd="juggle wood"), "odd"),
    ],
)
def test_a_rulebook_that_makes_no_world_is_a_problem(change, named):
    with pytest.raises(Problem, match=named):
        Realm(rulebook(change), 1)


def test_a_rulebook_may_add_and_remove_things():
    def change(tables):
        del tables["items"]["bread"], tables["items"]["gem"]
        tables["items"]["gold"] = {"value": 90}
        tables["terrain"]["gold_vein"] = {"glyph": "g", "gives": "gold", "tools": ["stone_pickaxe"], "leaves": "floor"}
        tables["terrain"]["bog"] = {"glyph": "%", "walk": True, "deadly": True}
        tables["creatures"]["sheep"] = {"health": 2, "count": 5, "drops": {"hide": 1}}

    realm = Realm(rulebook(change), 3)
    assert {ord("g"), ord("%")} <= set(realm.terrain.flat)
    assert [creature.kind for creature in realm.creatures.values()].count("sheep") == 5
    stage = Stage(realm=realm)
    stage.draw(["@%"])
    stage.join()
    assert {"type": "died", "cause": "bog"} in stage.do("east")
    play(Realm(rulebook(change), 3), 600)
