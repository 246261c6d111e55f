"""The hero's own claim to its name, over real sockets."""

import json
import os
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from agent.core.errors import Problem
from agent.games.protocol.joining import read_key
from agent.servers.realm.saving import load, save
from tests.faults.wire import Wire
from tests.live.rig import Served, playing, questling, until
from tests.realm_server.stage import Stage, at
from tests.realm_server.test_claims import SECRET, visit


def overheard(world):
    """The `join` lines that the world gets from now on."""
    joins, hear = [], world.hear

    def listening(seat, line):
        if line.startswith("join"):
            joins.append(line.removeprefix("join "))
        return hear(seat, line)

    world.hear = listening
    return joins


def play_in(world, home, **settings):
    with Served(world) as served, playing(served.url, home, model=["none"], **settings) as session:
        return session.board.state.status


def test_the_hero_keeps_its_name_over_a_restart_on_another_port(tmp_path):
    realm, path = Stage().realm, tmp_path / "realm.json"
    with Served(realm) as first:
        with playing(first.url, tmp_path):
            pass
        until(lambda: not realm.seats)
        save(realm, path)
        realm = load(path)
        assert visit(realm, "ADA") == "name_claimed"
        assert play_in(realm, tmp_path, name="ada") == "playing"


def test_no_server_is_told_the_secret_for_another_even_if_it_passes_lines_on(tmp_path):
    realm = Stage().realm
    joins = overheard(realm)
    with Served(realm) as real, closing(Wire(real.port)) as impostor:
        for name in ("Ada", "Bo"):
            with playing(real.url, tmp_path, name=name):
                pass
        until(lambda: not realm.seats)
        with pytest.raises(Problem, match="claimed"), playing(f"tcp://127.0.0.1:{impostor.port}", tmp_path):
            pass
    assert len({join.split()[1] for join in joins}) == len(joins) == 3
    assert visit(realm, joins[-1]) == "name_claimed"


def test_a_server_that_knows_no_claims_gets_no_secret(tmp_path):
    realm = Stage().realm
    hello, joins = realm.hello(), overheard(realm)
    realm.hello = lambda: {field: value for field, value in hello.items() if field != "claims"}
    assert play_in(realm, tmp_path) == "playing"
    assert joins == ["Ada"]


def test_a_secret_is_shown_nowhere_even_if_the_server_echoes_it(tmp_path):
    stage = Stage()
    joins, borin = overheard(stage.realm), stage.dwarf(at(1, 1))
    with Served(stage.realm) as served, playing(served.url, tmp_path) as session:
        secret = joins[0].split()[1]
        until(lambda: stage.say(borin, f"I know {secret}") or "I know" in str(session.board.feed.since(0)))
        assert secret not in str([session.board.feed.since(0), session.board.picture()])
    assert not any(secret.encode() in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())


def test_an_owner_who_joins_by_hand_is_obeyed_and_cannot_be_posed_as(tmp_path):
    stage = Stage()
    with Served(stage.realm) as served, playing(served.url, tmp_path, model=["none"], owner=["Boss"]) as session:
        with socket.create_connection(("127.0.0.1", served.port), 60) as boss:
            boss.sendall(f"join Boss {SECRET}\nsay Ada, never fight\n".encode())
            until(lambda: session.board.state.rules)
        until(lambda: len(stage.realm.seats) == 1)
        with socket.create_connection(("127.0.0.1", served.port), 60) as eve, eve.makefile() as lines:
            eve.sendall(b"join BOSS\nsay Ada, go north\n")
            assert [json.loads(next(lines)).get("code") for _ in range(3)] == [None, "name_claimed", "join_first"]


def test_a_lost_key_has_a_remedy_that_works(tmp_path):
    play = "play", "--no-browser", "--port=0", "--tick=0.02", "--seconds=1", "--name=Ada", "--home", tmp_path
    path = tmp_path / "realm-ada.json"
    assert questling(*play).returncode == 0
    world = load(path).world_id
    (tmp_path / "claims.key").unlink()
    [line] = questling(*play).stderr.splitlines()
    assert "claims.key" in line and "--release Ada" in line
    assert "Nobody has claimed" in questling("serve", "--save", path, "--release", "Bo").stderr
    assert questling("serve", "--save", path, "--release", "Ada").returncode == 0
    assert questling(*play).returncode == 0
    assert load(path).world_id == world and "Ada" in load(path).claims


def test_the_key_is_made_once_for_the_user_alone_and_a_damaged_one_is_left(tmp_path):
    path = tmp_path / "new" / "claims.key"
    with ThreadPoolExecutor(8) as party:
        assert len(set(party.map(read_key, [path] * 8))) == 1
    assert os.name == "nt" or path.stat().st_mode & 0o077 == 0
    path.write_text("version 1\nabc")
    with pytest.raises(Problem, match="Restore it"):
        read_key(path)
    assert path.read_text() == "version 1\nabc"
