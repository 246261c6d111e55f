"""Whichever row is bad, the hero plays on with the others, which may well refer to it."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from agent.memory import Memory
from agent.memory.store import Store
from agent.servers.catalog import new_world
from tests.mud.diku import Diku
from tests.mud.rig import Bench
from tests.realm_client.rig import Rig


def play_realm(memory, long):
    rig = Rig(new_world("realm", 3, None), model="autopilot", memory=memory)
    rig.run(150 if long else 15)
    rig.look()
    rig.bot.controller.save()
    return rig.ticks


def play_mud(memory, long):
    bench = Bench(Diku(), "telnet://127.0.0.1:4000", memory=memory, model=["autopilot"])
    bench.run(120 if long else 20).look()
    bench.controller.save()
    return len(bench.commands)


def rows_to_spoil(path):
    """Every place, and the first row of each other ledger."""
    query = "SELECT min(rowid) FROM memories GROUP BY ledger UNION SELECT rowid FROM memories WHERE ledger = 'places'"
    with closing(sqlite3.connect(path)) as db:
        return [rowid for (rowid,) in db.execute(query)]


@pytest.mark.parametrize("play", [play_realm, play_mud])
def test_play_goes_on(tmp_path, play):
    with closing(Store(sound := tmp_path / "sound.sqlite")) as store:
        play(Memory(store), long=True)
    rowids = rows_to_spoil(sound)
    assert len(rowids) > 8
    for rowid in rowids:
        path = shutil.copy(sound, tmp_path / f"{rowid}.sqlite")
        with closing(sqlite3.connect(path)) as db, db:
            db.execute("UPDATE memories SET row = '{' WHERE rowid = ?", (rowid,))
        with closing(Store(path)) as store:
            assert play(Memory(store), long=False) > 5
            assert len(store.notices) == 1
