"""Faults in a seeded order, each followed by the check that the hero plays on."""

import sqlite3
import threading
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from bench.faults import grounds, muds
from tests.live.rig import until

GROUNDS = {"realm": grounds.Realm, "telnet": muds.Telnet, "darkpawns": muds.DarkPawns, "tangram": grounds.Tangram}


def inflict(name, home, seed, count=0):
    """Every fault of one kind of link once, then more at random up to `count`. Gives how often each struck."""
    rng, before = Random(seed), set(threading.enumerate())
    faults = GROUNDS[name].faults()
    faults += rng.choices(faults, k=max(0, count - len(faults)))
    rng.shuffle(faults)
    with pytest.MonkeyPatch.context() as patch, GROUNDS[name](home, rng, patch) as ground:
        ground.recover()
        for number, fault in enumerate(faults):
            try:
                getattr(ground, f"fault_{fault}")()
                ground.recover()
            except Exception as error:
                error.add_note(f"{name}, seed {seed}, fault {number}: {faults[max(0, number - 3) : number + 1]}")
                told = [event["text"] for _, event in ground.board.feed.since(0)[-6:]]
                error.add_note(f"{ground.board.state.status}; {ground.board.thinking.status}; {told}")
                raise
    # The stand-in telnet server's own thread stays blocked in accept.
    until(lambda: all("(accept)" in thread.name for thread in set(threading.enumerate()) - before))
    for path in home.rglob("*.sqlite"):
        with closing(sqlite3.connect(path)) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert not list(home.rglob("*damaged*"))
    return Counter(faults)
