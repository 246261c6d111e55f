import json

import pytest

from agent.core.errors import Problem
from agent.servers.realm import Realm
from agent.servers.realm.saving import load, save
from tests.realm_server.stage import Stage, at, rulebook
from tests.realm_server.test_mapgen import RULES, check_winnable, play


def hasty(tables):
    for ground in tables["terrain"].values():
        ground["renews"] = 20


def pass_time(realm, ticks):
    for _ in range(ticks):
        realm.tick()


def test_regrowth_neither_entombs_nor_buries():
    stage = Stage(rulebook(hasty))
    stage.draw(["#######   T T", "#@#####.", "#######"], "floor")
    realm = stage.realm
    tunnel, built_on, bare = [at(x, 0) for x in range(1, 6)], at(9, -1), at(11, -1)
    for cell in (*tunnel, built_on, bare):
        realm.harvest(cell)
    stage.thing("kiln", built_on)
    stage.join()
    stage.wait(400)
    assert all(map(realm.passable, tunnel))
    assert (realm.terrain_at(built_on), realm.terrain_at(bare)) == ("grass", "tree")


def test_a_vein_that_a_tunnel_runs_through_returns_in_its_wall():
    stage = Stage(rulebook(hasty))
    stage.draw(["####", "#@t.", "####"], "floor")
    stage.realm.harvest(at(1, 0))
    pass_time(stage.realm, 30)
    assert [stage.realm.terrain_at(cell) for cell in (at(1, 0), at(1, -1))] == ["floor", "tin_vein"]


def test_a_plundered_world_recovers_and_stays_bounded():
    realm = Realm(RULES, 4)
    before = check_winnable(realm)[0]
    faces = [(x, y) for x in range(96) for y in range(96) if realm.terrain_at((x, y)) in ("bush", "clay_bank")]
    for cell in faces:
        realm.harvest(cell)
    chests = [thing for thing in realm.things.values() if thing.kind == "chest"]
    for chest in chests:
        chest.items = {}
    first_piles = realm.things.keys() - {chest.id for chest in chests}
    pass_time(realm, 20_000)
    after = check_winnable(realm)[0]
    assert all(after[name] >= 0.75 * before[name] for name in ("bush", "clay_bank", "tin_vein", "copper_vein"))
    assert all(chest.items for chest in chests)
    assert not first_piles & realm.things.keys()
    assert len(realm.things) < 30
    assert len(realm.creatures) + len(realm.births) == 19


def test_a_loaded_world_goes_on_as_the_saved_one_would(tmp_path):
    realm, path = Realm(RULES, 5, world_id="abc"), tmp_path / "new folder" / "realm.json"
    play(realm, 500)
    stage = Stage(realm=realm)
    stage.join("Bob", realm.start, ingot_mould=1, copper_ore=2, tin_ore=1, coal=1, brick=4, stone=4)
    stage.do("build smelter n", *(f"put {n} {i} in smelter" for i, n in stage.hero("Bob").items.items()), name="Bob")
    stage.do("light", name="Bob")
    assert realm.fires
    save(realm, path)
    for seat in list(realm.seats):
        realm.disconnect(seat)
    loaded = load(path, RULES)
    assert loaded.hello()["world"] == "abc"
    assert play(loaded, 500, 1) == play(realm, 500, 1)
    assert any("bronze_ingot" in holder.items for holder in (*loaded.things.values(), *loaded.players.values()))
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda saved: "", "damaged"),
        (lambda saved: json.dumps(saved)[:5000], "damaged"),
        (lambda saved: "[" * 100_000, "damaged"),
        (lambda saved: json.dumps(saved | {"rows": saved["rows"][1:]}), "damaged"),
        (lambda saved: json.dumps(saved | {"start": [900, 2]}), "damaged"),
        (lambda saved: json.dumps(saved | {"random": [3, [1], None]}), "damaged"),
        (lambda saved: json.dumps({"version": 3}), "newer"),
        (lambda saved: json.dumps(saved | {"births": [[9, "dragon"]]}), "dragon"),
    ],
)
def test_a_bad_save_is_a_problem_and_is_left_alone(tmp_path, spoil, complaint):
    path = tmp_path / "realm.json"
    save(Realm(RULES, 1, 48), path)
    path.write_text(text := spoil(json.loads(path.read_text())))
    with pytest.raises(Problem, match=complaint):
        load(path, RULES)
    assert path.read_text() == text


def test_a_failed_save_keeps_the_old_one(tmp_path):
    realm, path = Realm(RULES, 1, 48), tmp_path / "realm.json"
    save(realm, path)
    realm.tick()
    (tmp_path / "realm.json.new").mkdir()
    with pytest.raises(Problem, match="Cannot save"):
        save(realm, path)
    assert load(path, RULES).now == 0
