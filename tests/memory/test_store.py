"""The memory file loses nothing to other worlds, bad rows or damaged pages."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from agent.core.skill import Event
from agent.memory import Memory
from agent.memory.cells import PlaceRecord
from agent.memory.store import Store
from agent.memory.tables import WORLDS_KEPT

MUD = "telnet://127.0.0.1:4000"
THEIRS = "tcp://127.0.0.1:7000"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "ada.sqlite"


@contextmanager
def visiting(path, world, server=""):
    with closing(Store(path, server)) as store:
        memory = Memory(store)
        memory.enter(world)
        yield memory, store
        memory.save()


def explore(path, world, server="", rooms=1):
    with visiting(path, world, server) as (memory, _):
        for number in range(rooms):
            memory.cells.places.put(f"room {number}", PlaceRecord("A Room", 0, text="Bare walls. " * 10))


def rooms_known(path, world):
    with visiting(path, world) as (memory, _):
        return len(memory.cells.places)


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        db.text_factory = bytes
        return db.execute(statement, values).fetchall()


@pytest.mark.parametrize("server", ["", "tcp://127.0.0.1:7001"], ids=["hosted", "another server's"])
def test_a_run_of_realms_pushes_out_only_its_own_oldest(path, server):
    others = {MUD: "", "crossfire://127.0.0.1:13327": "", "realm:theirs": THEIRS, "crafter:ours": ""}
    for world, where in others.items():
        explore(path, world, where)
    for number in range(WORLDS_KEPT + 2):
        explore(path, f"realm:{number}", server)
    assert [rooms_known(path, world) for world in others] == [1, 1, 1, 1]
    assert [rooms_known(path, f"realm:{number}") for number in range(4)] == [0, 0, 1, 1]


def test_no_number_of_muds_pushes_one_out(path):
    for port in range(WORLDS_KEPT + 2):
        explore(path, f"telnet://127.0.0.1:{4000 + port}")
    assert rooms_known(path, MUD) == 1


def test_a_realm_that_is_played_again_counts_as_new(path):
    for number in range(WORLDS_KEPT + 2):
        explore(path, "realm:saved")
        explore(path, f"realm:{number}")
    assert rooms_known(path, "realm:saved") == 1


def test_a_world_from_before_origins_were_kept_stays(path):
    explore(path, "realm:unknown")
    sql(path, "DROP TABLE worlds")
    sql(path, "PRAGMA user_version = 2")
    for number in range(WORLDS_KEPT + 2):
        explore(path, f"realm:{number}")
    assert rooms_known(path, "realm:unknown") == 1


@pytest.mark.parametrize(
    ("ledger", "key", "row"),
    [
        ("places", b"cellar", b"{"),
        ("places", b"cellar", b""),
        ("places", b"cellar", b"null"),
        ("places", b"cellar", b'{"name": 3}'),
        ("places", b"cellar", b'{"name": "\xff", "when": 0}'),
        ("places", b"cel\xfflar", b'{"name": "Cellar", "when": 0}'),
        ("places", b"cellar", b"[" * 5000),
        ("events", b"last", b'{"kind": "kill", "text": "", "who": "", "when": 0}'),
        ("ground", b"north", b'".."'),
        ("ground", b"0,0", '"é"'.encode()),
        ("agenda", b"now", b'{"plans": [{"author": "order"}]}'),
    ],
    ids=range(11),
)
def test_a_bad_row_is_kept_apart_and_all_others_are_used(path, ledger, key, row):
    explore(path, MUD, rooms=5)
    explore(path, "realm:1", rooms=3)
    sql(path, "INSERT INTO memories VALUES (?, ?, CAST(? AS TEXT), CAST(? AS TEXT))", MUD, ledger, key, row)
    with visiting(path, MUD) as (memory, store):
        assert len(memory.cells.places) == 5
        [notice] = store.notices
        assert f"1, of {ledger}" in notice and "`unreadable`" in notice
        memory.cells.places.put("cellar", PlaceRecord("Cellar", 1))
        memory.events.add(Event("kill", "Slew a rat"), 1)
    with visiting(path, MUD) as (memory, store):
        assert (len(memory.cells.places), store.notices) == (6, [])
    assert rooms_known(path, "realm:1") == 3
    assert sql(path, "SELECT * FROM unreadable") == [(MUD.encode(), ledger.encode(), key, row)]
    assert not list(path.parent.glob("*damaged*"))


@pytest.mark.parametrize("row", ["{", "3", '"[]"', '"{\\"errands\\": [{}]}"'])
def test_a_row_that_cannot_be_migrated_is_kept_apart_too(path, row):
    explore(path, MUD, rooms=5)
    sql(path, "INSERT INTO memories VALUES (?, 'notes', 'orders', ?)", MUD, row)
    sql(path, "PRAGMA user_version = 1")
    with visiting(path, MUD) as (memory, store):
        assert len(memory.cells.places) == 5
        assert "1, of orders" in store.notices[0]
    assert sql(path, "SELECT row FROM unreadable") == [(row.encode(),)]


@pytest.mark.parametrize("damage", ["a page of rows", "the index", "the end"])
def test_what_is_readable_in_a_damaged_file_is_rescued(path, damage):
    explore(path, MUD, rooms=500)
    [[size]] = sql(path, "PRAGMA page_size")
    [[index]] = sql(path, "SELECT rootpage FROM sqlite_schema WHERE name = 'sqlite_autoindex_memories_1'")
    data = bytearray(path.read_bytes())
    if damage == "the end":
        del data[-size:]
    else:
        page = index - 1 if damage == "the index" else data.index(b'room 250{"name"') // size
        data[page * size : (page + 1) * size] = b"\xff" * size
    path.write_bytes(data)
    with visiting(path, MUD) as (memory, store):
        [aside] = path.parent.glob("*.damaged-*[0-9]")
        assert aside.name in store.notices[0] and aside.read_bytes() == data
        assert 500 - len(memory.cells.places) <= (0 if damage == "the index" else size // 200)
