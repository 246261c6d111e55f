import sqlite3

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.core.delta import diff, patch
from agent.core.errors import Problem
from agent.core.option import Option
from agent.core.skill import DONE, End, Event, Outcome
from agent.language.intent import Intent
from agent.memory import Memory
from agent.memory.cells import PlaceRecord, Rumour, Sighting
from agent.memory.scarcity import Lack
from agent.memory.store import Store

DIG = Option("dig", "dig", Intent("dig"))


def filled(path):
    memory = Memory(store := Store(path))
    memory.enter("one")
    memory.cells.places.put("1,2", PlaceRecord("chest", 3.0, (Sighting("chest", items={"gem": 1}),)))
    memory.cells.rumours.put("tin", Rumour("Borin", "Tin!", 4.0, (1, 2), "north"))
    memory.events.add(Event("cheated", "Borin cheated", "Borin"), 5.0)
    memory.events.add(Event("speech", "Hello", "Bob"), 5.0)
    memory.actions.record(DIG, Outcome(End.NO_PATH), {}, 6.0)
    memory.scarcity.lacks.put("dig", Lack("no spade", "one is found", 99.0, goods={"spade": 1}))
    memory.save()
    store.close()
    return memory


def test_all_four_memories_come_back_but_only_in_their_own_world(tmp_path):
    before = filled(tmp_path / "ada.sqlite").digest(7)
    memory = Memory(Store(tmp_path / "ada.sqlite"))
    memory.enter("two")
    assert not any(memory.digest(7).values())
    memory.enter("one")
    assert memory.digest(7) == before


def test_a_damaged_file_is_set_aside_and_reported(tmp_path):
    (tmp_path / "ada.sqlite").write_bytes(junk := b"not a database" * 100)
    store = Store(tmp_path / "ada.sqlite")
    [aside] = tmp_path.glob("*.damaged-*")
    assert aside.read_bytes() == junk
    assert aside.name in store.notices[0]


def test_a_newer_file_is_refused_and_untouched(tmp_path):
    filled(path := tmp_path / "ada.sqlite")
    db = sqlite3.connect(path)
    db.execute("PRAGMA user_version = 99")
    db.close()
    was = path.read_bytes()
    with pytest.raises(Problem, match="newer"):
        Store(path)
    assert path.read_bytes() == was


def test_two_bots_cannot_share_a_name(tmp_path):
    first = Store(tmp_path / "ada.sqlite")
    with pytest.raises(Problem, match="--name"):
        Store(tmp_path / "ada.sqlite")
    first.close()


def test_a_full_disk_is_told_once_and_loses_nothing(tmp_path):
    memory = Memory(store := Store(tmp_path / "ada.sqlite"))
    memory.enter("one")
    store._db.execute("PRAGMA max_page_count = 1")
    for number in range(3):
        memory.notes.put(str(number), "x" * 20_000)
        memory.save()
        store.write()
    assert len(store.notices) == 1
    store._db.execute("PRAGMA max_page_count = 10000")
    memory.enter("two")
    memory.enter("one")
    assert len(memory.notes) == 3


def test_old_events_fold_into_the_summary():
    memory = Memory()
    for tick in range(500):
        memory.events.add(Event("kill", "Slew a goblin"), tick)
        memory.events.add(Event("gain", "", data={"items": {"tin_ore": 2}}), tick)
    assert len(memory.events.recent) == memory.events.recent.limit
    assert memory.events.summary() == "foes slain: 500; most got: 1000 tin ore"


def test_bans_grow_until_there_is_progress():
    actions, now, bans = Memory().actions, 0.0, []
    for _ in range(5):
        actions.record(DIG, DONE, {}, now)
        bans.append(actions.trials["dig"].banned_until - now)
        assert bool(actions.vet(DIG, now).withheld) == bool(bans[-1])
        now += bans[-1]
    assert bans[0] == bans[1] == 0 < bans[2] < bans[3] < bans[4]
    actions.record(DIG, DONE, {"clay": 1}, now)
    assert not actions.vet(DIG, now).withheld


def test_a_lifted_ban_starts_afresh():
    actions = Memory().actions
    for _ in range(3):
        actions.record(DIG, DONE, {}, 0)
    assert actions.vet(DIG, 0).withheld
    actions.lift_bans()
    assert not actions.vet(DIG, 0).withheld
    actions.record(DIG, DONE, {}, 0)
    assert not actions.vet(DIG, 0).withheld


def test_resting_is_no_loop():
    actions, rest = Memory().actions, Option("rest", "rest", Intent("rest"), restful=True)
    for _ in range(20):
        actions.record(rest, DONE, {}, 0)
    assert not actions.vet(rest, 0).withheld


def test_a_lack_lasts_until_it_expires_or_the_evidence_changes():
    scarcity = Memory().scarcity
    for now, evidence in ((100, "dark"), (1, "lit")):
        scarcity.lacks.put("dig", Lack("too dark", "there is light", 100, "dark"))
        assert scarcity.vet(DIG, 1).withheld == "too dark"
        assert not scarcity.find("dig", now, evidence)


KEYS = st.sampled_from("abc")
JSON = st.dictionaries(
    KEYS, st.recursive(st.none() | st.integers() | st.lists(KEYS), lambda inner: st.dictionaries(KEYS, inner))
)


@given(JSON, JSON)
def test_a_delta_turns_the_old_picture_into_the_new(old, new):
    untouched = repr(old)
    assert patch(old, diff(old, new)) == new
    assert repr(old) == untouched


def test_a_ledger_that_is_not_known_is_left_alone(tmp_path):
    filled(path := tmp_path / "ada.sqlite")
    with sqlite3.connect(path) as db:
        [world] = db.execute("SELECT world FROM memories").fetchone()
        db.execute("INSERT INTO memories VALUES (?, 'spells', 'fire', '3')", (world,))
    memory = Memory(store := Store(path))
    memory.enter(world)
    store.close()
    assert not store.notices and memory.events.recent
    assert db.execute("SELECT row FROM memories WHERE ledger = 'spells'").fetchall() == [("3",)]
    db.close()
