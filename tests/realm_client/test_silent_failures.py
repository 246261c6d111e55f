"""A server that says nothing of a failure: each command is judged by what it has changed."""

import pytest

from agent.memory.repeats import MOST_REPEATS
from tests.realm_client.rig import Rig
from tests.realm_server.stage import Stage


def deaf_to(stage, word, harm=0):
    """The realm takes such commands for `wait`, and may hurt the hero for each. Gives the list of them."""
    realm, ignored = stage.realm, []
    hear = realm.hear

    def hearing(seat, line):
        if not line.startswith(word):
            return hear(seat, line)
        ignored.append(line)
        stage.hero().health -= harm
        return hear(seat, "wait")

    realm.hear = hearing
    return ignored


@pytest.fixture
def stage():
    stage = Stage()
    stage.hero(wood=5, bread=3)
    return stage


def test_a_futile_deed_is_given_up_with_its_evidence_and_comes_back_when_the_pack_changes(stage):
    ignored, rig = deaf_to(stage, "craft plank"), Rig(stage.realm)
    for _ in range(8):
        rig.obey("make a plank")
    refusal = rig.obey("make a plank")["detail"]
    assert len(ignored) == 8 and '"craft plank" has changed nothing here in 8 tries' in refusal
    assert "changed nothing" in rig.events("futile")[0]["text"]
    assert rig.look().tally["futile"] == {"times": 8, "command": "craft plank"}
    rig.obey("drop 1 bread")
    rig.obey("make a plank")
    assert len(ignored) == 9


def test_time_allows_a_few_more_tries_and_then_none(stage):
    ignored, rig = deaf_to(stage, "craft plank"), Rig(stage.realm, reflexes=False)
    for _ in range(30):
        rig.order("make a plank")
        rig.run(3)
        stage.realm.now += 5000
    assert len(ignored) == MOST_REPEATS


def test_the_operator_may_insist(stage):
    ignored, rig = deaf_to(stage, "craft plank"), Rig(stage.realm)
    for _ in range(15):
        rig.obey("make a plank anyway")
    assert len(ignored) == 15


def test_a_reflex_is_judged_too(stage):
    ignored, rig = deaf_to(stage, "eat"), Rig(stage.realm)
    stage.hero().food = 2
    rig.run(20)
    assert 0 < len(ignored) <= 8 and rig.events("futile")


def test_a_deed_that_only_hurts_is_done_twice(stage):
    ignored, rig = deaf_to(stage, "craft plank", harm=1), Rig(stage.realm)
    for _ in range(6):
        card = rig.obey("make a plank")
    assert len(ignored) == 2 and "has cost health here 2 times" in card["detail"]
