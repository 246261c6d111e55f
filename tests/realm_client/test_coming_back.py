"""Where "come back" leads, whoever says it."""

import pytest

from agent.core.messages import OWN_PLAN, Answer, Goal
from tests.realm_client.rig import Rig
from tests.realm_server.stage import MIDDLE, Stage, at


@pytest.fixture
def stage():
    stage = Stage()
    stage.fill(at(4, -2), at(8, 2), "tree")
    return stage


@pytest.mark.parametrize(
    "words", ["and then come back here", "and come back", "then return", "and back", "then come here"]
)
def test_it_is_to_where_the_hero_stood_when_it_was_told(stage, words):
    card = Rig(stage.realm).obey(f"chop 3 trees {words}")
    assert (card["status"], card["steps"][-1]) == ("done", "come back")
    assert (stage.hero().items, stage.hero().at) == ({"wood": 3}, MIDDLE)


def test_an_order_that_waits_its_turn_remembers_the_spot(stage):
    rig = Rig(stage.realm)
    rig.order("go south 6 steps")
    rig.obey("chop 1 tree, then come back here")
    assert stage.hero().at == MIDDLE


@pytest.mark.parametrize("ticks", [3, 30])
def test_by_itself_it_is_to_where_the_hero_was_sent_from(stage, ticks):
    rig = Rig(stage.realm)
    assert "has not been sent anywhere" in rig.order("come back").text
    rig.order("go south 6 steps")
    rig.run(ticks)
    rig.obey("come back")
    assert stage.hero().at == MIDDLE


@pytest.mark.parametrize("author", ["model", "goal", "routine"])
def test_in_a_models_steps_a_goal_and_a_routine(stage, author):
    rig = Rig(stage.realm)
    rig.obey("go south 2 steps")
    if author == "model":
        rig.post(Answer(OWN_PLAN, then=("chop 2 trees", "come back"), aim="stay", epoch=rig.look().epoch))
    elif author == "goal":
        rig.post(Goal("Chop 2 trees. Come back here."))
    else:
        rig.post(Goal("", routines="fetch:\n  chop 2 trees\n  come back"))
        rig.order("fetch")
    rig.run(60)
    assert (stage.hero().items, stage.hero().at) == ({"wood": 2}, at(0, 2))


@pytest.mark.parametrize(("words", "end"), [("come back", at(0, 4)), ("come back here", MIDDLE)])
def test_in_a_reaction(stage, words, end):
    rig = Rig(stage.realm)
    rig.order(f"when you have a gem, go west 3 steps and {words}")
    rig.obey("go south 4 steps")
    stage.hero(gem=1)
    rig.run(25)
    assert stage.hero().at == end


@pytest.mark.parametrize("words", ["come here", "come back", "come back here", "go north, then come here"])
def test_an_owner_who_calls_is_walked_up_to(stage, words):
    rig = Rig(stage.realm, owner=["Eve"])
    stage.join("Eve", at(-4, 0))
    rig.run(1)
    stage.realm.hear(stage.seats["Eve"], f"say Ada, {words}")
    rig.run(15)
    assert stage.hero().at[0] == at(-3, 0)[0]
