"""The count on disk: restarts, other processes, and a disk that lets us down."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from agent.core.errors import Problem
from agent.models.base import Fault, FaultKind
from agent.models.budget import Budget
from agent.models.catalog import open_model
from agent.models.ledger import MAX_ACCOUNTS, Ledger
from agent.models.router import Router
from tests.models.calls import LITE, Fake, call
from tests.released.rig import RELEASED
from tests.standin import KEY, OTHER_KEY, StandIn

GREEDY_BOT = """
import pathlib, sys
from agent.core.clock import VirtualClock
from agent.models.budget import Budget
from agent.models.router import Router
from tests.models.calls import Fake, call
clock = VirtualClock()
router = Router([Fake()], Budget(interval=0), clock, pathlib.Path(sys.argv[1]))
print(flush=True)
input()
for _ in range(300):
    call(router, clock)
print(router.usage()["calls"], router.usage()["warning"].partition("At this pace")[0])
"""


@pytest.fixture
def start(clock, tmp_path):
    return lambda **model: Router([Fake(**model)], Budget(), clock, tmp_path)


def used(router):
    return router.usage()["models"][0]["used"]


def test_the_count_the_gap_and_a_spent_day_survive_a_restart(start, clock):
    first = start()
    call(first, clock)
    first.close()
    second = start()
    assert used(second) == 1 and second.offer("plan").until == clock.now + 4
    call(second, clock, result=Fault(FaultKind.DAY_LIMIT, "spent"))
    assert start().offer("plan").status == "out of quota"
    assert used(start(local=True)) == 0, "a stand-in has an account of its own"


def keyed(standin, key, clock, home):
    return Router([open_model(LITE, standin.env | {"GEMINI_API_KEY": key})], Budget(), clock, home)


def test_each_key_has_its_own_count_and_rest_and_none_is_stored(clock, tmp_path):
    with StandIn(rpd=1, clock=clock) as standin:
        first = keyed(standin, KEY, clock, tmp_path)
        assert call(first, clock).answer and call(first, clock).kind is FaultKind.DAY_LIMIT
        assert call(keyed(standin, OTHER_KEY, clock, tmp_path), clock).answer
    assert [used(keyed(standin, key, clock, tmp_path)) for key in (KEY, OTHER_KEY)] == [2, 1]
    assert b"stand-in-key" not in (tmp_path / "quota.sqlite").read_bytes()


def test_the_count_of_version_1_goes_whole_to_the_first_key(standin, clock, tmp_path):
    with closing(sqlite3.connect(tmp_path / "quota.sqlite")) as db:
        db.executescript((RELEASED / "home" / "quota.sql").read_text(encoding="utf-8"))
        [(written,)] = db.execute("SELECT account FROM accounts")
        clock.now = called_at = json.loads(written)["recent"][0]["at"]
        router = keyed(standin, KEY, clock, tmp_path)
        assert db.execute("SELECT account FROM accounts").fetchall() == [(written,)]
        assert db.execute("PRAGMA user_version").fetchone() == (2,)
    assert used(router) == 1 and router.offer("plan").until == called_at + 4
    call(router, clock)
    assert [used(keyed(standin, key, clock, tmp_path)) for key in (OTHER_KEY, KEY)] == [0, 2]


def test_a_bad_key_is_forgotten_at_a_restart(start, clock):
    call(start(), clock, result=Fault(FaultKind.BAD_KEY, "no"))
    assert start().offer("plan").status == "throttled"


def test_processes_share_one_quota_exactly(tmp_path):
    command = [sys.executable, "-c", GREEDY_BOT, str(tmp_path)]
    bots = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) for _ in range(3)]
    for bot in bots:
        bot.stdout.readline()
    for bot in bots:
        print(file=bot.stdin, flush=True)
    assert sum(int(bot.communicate(timeout=120)[0]) for bot in bots) == 500


def test_a_damaged_file_is_set_aside(start, clock, tmp_path):
    (tmp_path / "quota.sqlite").write_bytes(b"not a database" * 100)
    router = start()
    call(router, clock)
    assert "quota.damaged" in router.usage()["warning"] and (tmp_path / "quota.damaged").exists()
    assert used(start()) == 1


def test_a_newer_file_is_left_alone(start, tmp_path):
    with closing(sqlite3.connect(tmp_path / "quota.sqlite")) as db:
        db.execute("PRAGMA user_version = 3")
    with pytest.raises(Problem, match="newer"):
        start()


def test_a_full_disk_loses_no_count(start, clock):
    router = start()
    call(router, clock)
    db = router._ledger._db
    db.execute("PRAGMA max_page_count = 1")
    call(router, clock, result=Fault(FaultKind.MINUTE_LIMIT, "needs a new page " * 1000, 1))
    call(router, clock)
    assert used(router) == 3 and "full" in router.usage()["warning"]
    db.execute("PRAGMA max_page_count = 1000")
    call(router, clock)
    assert used(start()) == 4


def test_a_home_that_cannot_be_made_is_reported(clock, tmp_path):
    (tmp_path / "file").touch()
    router = Router([Fake()], Budget(), clock, tmp_path / "file" / "home")
    call(router, clock)
    assert used(router) == 1 and "Check the disk" in router.usage()["warning"]


def test_only_the_latest_accounts_are_kept(tmp_path):
    ledger = Ledger(tmp_path)
    for number in range(MAX_ACCOUNTS + 1):
        with ledger.edit(str(number)) as account:
            account.used = 1
    assert [Ledger(tmp_path).read(name).used for name in "01"] == [0, 1]
