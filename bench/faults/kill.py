"""`kill -9` of a bot that is writing its memories."""

import sqlite3
import time
from contextlib import closing

from agent.memory import Memory
from agent.memory.store import Store
from agent.servers.catalog import new_world
from tests.live.rig import Served, read_until, started

TICK = 0.01


def kill(home, rng):
    """Gives the seconds of memories that were lost, by the last tick at which a cell is remembered as seen."""
    with Served(new_world("realm", rng.randrange(10**6)), TICK) as realm:
        with started(realm.url, "--home", home, "--port", 0, "--no-browser", "--model", "autopilot", cwd=home) as bot:
            read_until(bot, "New aim")
            time.sleep(rng.uniform(3, 6))
            bot.kill()
            killed_at = realm.stats.ticks
        world = realm.world.world_id
    path = home / "memories/questling.sqlite"
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    with closing(Store(path)) as store:
        memory = Memory(store)
        memory.enter(f"realm:{world}")
        assert not store.notices
    return (killed_at - max(map(max, memory.cells.seen.values()), default=0)) * TICK
