"""Names that are claimed with a secret, as the server sees them."""

import json

import pytest

from agent.servers import claims
from agent.servers.catalog import new_world
from agent.servers.realm import realm as realm_module
from agent.servers.realm import spawning
from agent.servers.realm.saving import load, save
from tests.needs import module
from tests.realm_server.stage import Stage, at

SECRET = "correct horse battery"


def visit(world, words):
    """Join and leave. Gives the code of the refusal, or "in"."""
    seat = world.connect()
    [frame] = world.hear(seat, f"join {words}")
    world.disconnect(seat)
    return frame.get("code", "in")


@pytest.mark.parametrize("game", ["realm", "crafter"])
def test_only_its_secret_opens_a_claimed_name(game):
    if game == "crafter":
        module("crafter")
    world = new_world(game, 1)
    assert visit(world, f"Boss {SECRET}") == "in"
    for words in ("Boss", "BOSS", "boss another long secret", f"Boss {SECRET.upper()}", "Boss x", "Boss é" * 9):
        assert visit(world, words) == "name_claimed"
    assert visit(world, f"bOSS {SECRET}") == "in"


def test_a_client_with_no_secret_plays_returns_and_can_claim_later():
    stage = Stage()
    stage.hero("Bob", gem=1)
    assert [visit(stage.realm, words) for words in ("Bob", "bob", f"Bob {SECRET}")] == ["in"] * 3
    assert stage.hero("Bob").items == {"gem": 1}
    assert visit(stage.realm, "Bob") == "name_claimed"


def test_a_join_that_fails_claims_nothing():
    stage = Stage()
    stage.dwarf(at(3, 3))
    stage.join("Bob")
    tries = {f"bob {SECRET}": "name_taken", f"BORIN {SECRET}": "name_taken", f"dwarf {SECRET}": "bad_name"}
    tries["Ada Lovelace"] = "bad_name"
    assert {words: visit(stage.realm, words) for words in tries} == tries
    assert not stage.realm.claims.by_name


def test_no_dwarf_is_born_with_a_claimed_name():
    realm = Stage().realm
    for name in spawning.NAMES:
        assert visit(realm, f"{name.upper()} {SECRET}") == "in"
    assert spawning.spawn(realm, "dwarf", at(3, 3)).name not in spawning.NAMES


def test_a_flood_of_names_is_bounded_and_frees_no_claim(monkeypatch):
    assert claims.MAX_CLAIMS + realm_module.MAX_PLAYERS < realm_module.MAX_CHARACTERS
    monkeypatch.setattr(claims, "MAX_CLAIMS", 3)
    monkeypatch.setattr(realm_module, "MAX_CHARACTERS", 5)
    stage = Stage()
    realm, boss = stage.realm, stage.hero("Boss")
    assert [visit(realm, f"{name} {SECRET}") for name in ("Boss", "A", "B", "C")] == ["in", "in", "in", "full"]
    assert {visit(realm, f"Guest{number}") for number in range(20)} == {"in"}
    assert len(realm.characters) == 5 and realm.characters["boss"] is boss
    assert (visit(realm, "Boss"), visit(realm, f"Boss {SECRET}")) == ("name_claimed", "in")


def test_a_claim_is_saved_and_its_secret_is_not(tmp_path):
    realm, path = Stage().realm, tmp_path / "realm.json"
    seat = realm.connect()
    frames = realm.hear(seat, f"join Boss {SECRET}") + realm.hear(seat, f"join Boss {SECRET}")
    frames.append(realm.tick()[seat])
    save(realm, path)
    assert "horse" not in path.read_text() + json.dumps(frames)
    loaded = load(path)
    loaded.claims.port = 4000
    assert loaded.hear(loaded.connect(), "join Boss")[0].keys() == {
        "type",
        "code",
        "reason",
    }  # nothing to guess against
    assert visit(loaded, f"Boss {SECRET}") == "in"
