"""The count on disk: restarts, other processes, and a disk that lets us down."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from agent.core.errors import Problem
from agent.models.base import Fault, Trouble
from agent.models.ladder import Allowance, Ladder
from agent.models.ledger import MAX_ACCOUNTS, Ledger
from tests.models.calls import Fake, call

GREEDY_BOT = """
import pathlib, sys
from agent.core.clock import VirtualClock
from agent.models.ladder import Allowance, Ladder
from tests.models.calls import Fake, call
clock = VirtualClock()
ladder = Ladder([Fake()], Allowance(interval=0), clock, pathlib.Path(sys.argv[1]))
print(flush=True)
input()
for _ in range(300):
    call(ladder, clock)
print(ladder.usage()["calls"], ladder.usage()["warning"].partition("At this pace")[0])
"""


@pytest.fixture
def start(clock, tmp_path):
    return lambda **model: Ladder([Fake(**model)], Allowance(), clock, tmp_path)


def used(ladder):
    return ladder.usage()["models"][0]["used"]


def test_the_count_the_gap_and_a_spent_day_survive_a_restart(start, clock):
    first = start()
    call(first, clock)
    first.close()
    second = start()
    assert used(second) == 1 and second.offer("plan").until == clock.now + 4
    call(second, clock, result=Fault(Trouble.DAY_LIMIT, "spent"))
    assert start().offer("plan").status == "out of quota"
    assert used(start(local=True)) == 0, "a stand-in has an account of its own"


def test_a_bad_key_is_forgotten_at_a_restart(start, clock):
    call(start(), clock, result=Fault(Trouble.BAD_KEY, "no"))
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
    ladder = start()
    call(ladder, clock)
    assert "quota.damaged" in ladder.usage()["warning"] and (tmp_path / "quota.damaged").exists()
    assert used(start()) == 1


def test_a_newer_file_is_left_alone(start, tmp_path):
    with closing(sqlite3.connect(tmp_path / "quota.sqlite")) as db:
        db.execute("PRAGMA user_version = 2")
    with pytest.raises(Problem, match="newer"):
        start()


def test_a_full_disk_loses_no_count(start, clock):
    ladder = start()
    call(ladder, clock)
    db = ladder._ledger._db
    db.execute("PRAGMA max_page_count = 1")
    call(ladder, clock, result=Fault(Trouble.MINUTE_LIMIT, "needs a new page " * 1000, 1))
    call(ladder, clock)
    assert used(ladder) == 3 and "full" in ladder.usage()["warning"]
    db.execute("PRAGMA max_page_count = 1000")
    call(ladder, clock)
    assert used(start()) == 4


def test_a_home_that_cannot_be_made_is_reported(clock, tmp_path):
    (tmp_path / "file").touch()
    ladder = Ladder([Fake()], Allowance(), clock, tmp_path / "file" / "home")
    call(ladder, clock)
    assert used(ladder) == 1 and "Check the disk" in ladder.usage()["warning"]


def test_only_the_latest_accounts_are_kept(tmp_path):
    ledger = Ledger(tmp_path)
    for number in range(MAX_ACCOUNTS + 1):
        with ledger.edit(str(number)) as account:
            account.used = 1
    assert [Ledger(tmp_path).read(name).used for name in "01"] == [0, 1]
