"""No world that somebody has played in is lost or written over."""

import gzip
import json
import tempfile
from pathlib import Path

import pytest

from agent.core.errors import Problem
from agent.core.files import RULES
from agent.servers.realm.keeper import Keeper
from agent.servers.realm.saving import load, save
from tests.live.rig import questling, read_until, started
from tests.realm_server.stage import Stage
from tests.realm_server.test_claims import SECRET, visit
from tests.released.rig import running

BRIEFLY = "--no-browser", "--port=0", "--tick=0.02", "--seconds=1"
SAVED = Path(__file__).parent / "saved"


def play(home, *flags, command="play"):
    run = questling(command, *BRIEFLY, "--home", home, *flags)
    assert run.returncode == 0, run.stderr
    return run


@pytest.mark.parametrize(("command", "hero"), [("play", "questling"), ("party", "brenna")])
def test_play_goes_on_in_a_seeded_world_and_the_one_before_can_be_had_back(tmp_path, command, hero):
    path, old = tmp_path / f"realm-{hero}.json", Stage().realm
    visit(old, hero)
    save(old, path)
    before = path.read_bytes()
    kept = Path(play(tmp_path, "--seed=7", command=command).stderr.split('"')[1])
    assert kept.read_bytes() == before
    seeded = load(path)
    assert "seed 7" in play(tmp_path, command=command).stdout
    assert load(path).world_id == seeded.world_id and load(path).now > seeded.now
    play(tmp_path, "--save", kept, command=command)
    assert load(kept).world_id == old.world_id and load(kept).now > old.now


def test_a_world_keeps_its_own_rules(tmp_path):
    rules, path = tmp_path / "mine.toml", tmp_path / "realm-questling.json"
    text = (RULES / "realm.toml").read_text().replace("[items]", "[items]\nwand = { value = 9 }")
    rules.write_text(text.replace("[recipes]", "[recipes]\nwand = { needs = { wood = 3 } }"))
    play(tmp_path, "--rules", rules)
    world = load(path).world_id
    play(tmp_path, "--rules", rules)
    rules.unlink()
    with running("play", "--home", tmp_path, "--model=none") as api:
        api.state_when(lambda state: state["status"] == "playing")
        assert api.post("order", text="make a wand")["status"] == "queued"
    assert load(path).world_id == world and "wand" in load(path).rules.recipes
    assert not (tmp_path / "worlds").exists()


def test_a_run_that_fails_to_start_leaves_the_last_world_in_its_place(tmp_path):
    path = tmp_path / "realm-questling.json"
    save(Stage().realm, path)
    before = path.read_bytes()
    assert questling("play", *BRIEFLY, "--home", tmp_path, "--seed=7", "--model=gpt").returncode == 1
    assert path.read_bytes() == before


def test_a_world_is_served_once_and_a_seed_does_not_replace_it(tmp_path):
    path = tmp_path / "realm-questling.json"
    save(Stage().realm, path)
    with started("serve", "--port=0", "--save", path, "--seed=9") as serving:
        read_until(serving, "--seed has no effect")
        [line] = questling("play", *BRIEFLY, "--home", tmp_path, "--seed=7").stderr.splitlines()
    assert "being played already" in line and load(path).seed == 1


def test_on_a_full_disk_the_old_world_stays_and_the_new_is_rescued(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    path, new, told = tmp_path / "realm.json", Stage(seed=2).realm, []
    save(Stage().realm, path)
    (tmp_path / "realm.json.new").mkdir()
    keeper = Keeper(new, path, told.append, replaces=True, only_if_played=True)
    visit(new, "Ada")
    with pytest.raises(Problem, match="move it there"):
        keeper.close()
    [copy] = tmp_path.glob("questling-*/realm.json")
    assert (load(path).seed, load(copy).seed) == (1, 2)
    assert "Cannot save" in told[0]


def test_each_replaced_world_is_kept_and_a_claim_is_saved_at_once(tmp_path):
    path = tmp_path / "realm.json"
    for seed in (1, 2, 3):
        realm = Stage(seed=seed).realm
        keeper = Keeper(realm, path, print, replaces=True, only_if_played=True)
        for words in ("Guest", f"Boss {SECRET}"):
            visit(realm, words)
            keeper.tend()
    assert [load(kept).seed for kept in (*sorted(tmp_path.glob("worlds/*")), path)] == [1, 2, 3]
    assert "Boss" in load(path).claims


@pytest.mark.parametrize("release", ["5779bd2", "5e4b59f"])
def test_a_realm_of_a_release_opens_whole_and_its_hero_claims_her_name(tmp_path, release):
    path = tmp_path / "realm-ada.json"
    path.write_bytes(gzip.decompress((SAVED / f"{release}.json.gz").read_bytes()))
    old = json.loads(path.read_text())
    save(load(path), tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_text()) == old | {"version": 2, "claims": {}, "rulebook": None}
    assert visit(load(path), "Ada") == "in"
    play(tmp_path, "--name=Ada", "--model=none")
    realm = load(path)
    assert realm.world_id == old["world"] and realm.characters["ada"].items == old["characters"][0]["items"] != {}
    assert visit(realm, "Ada") == "name_claimed"
