"""One model plans for the whole party. The stand-in answers, through the real SDK."""

from contextlib import contextmanager

from agent.core.messages import Say
from tests.mind.rig import plan
from tests.party.rig import PartyRig
from tests.realm_server.stage import Stage, at
from tests.standin import StandIn, best_ranked


@contextmanager
def led(*replies, **settings):
    stage, waiting = Stage(), list(replies)
    stage.fill(at(-9, -8), at(9, -4), "tree")
    stage.hero("Bo", bread=2)

    def choose(asked):
        return best_ranked(asked) | (waiting.pop(0) if waiting else plan())

    with StandIn(choose) as standin:
        yield PartyRig(stage.realm, standin, **settings), standin.requests


def test_one_call_plans_for_all():
    with led(plan("Ada: build a chest", "Bo and Cy: chop 10 wood", "put all wood in the chest", aim="done")) as (
        rig,
        requests,
    ):
        rig.run(200, until=lambda: rig.events("goal"))
    assert [chest.items["wood"] for chest in rig.built("chest")] == [10]
    (request,) = requests
    assert "You plan for a party: Ada, Bo, Cy" in request.system
    assert "carries 2 bread" in request.prompt


def test_a_members_failure_wakes_the_model_with_its_reason():
    with led(plan("Cy: eat a gem")) as (rig, requests):
        rig.run(60, until=lambda: len(requests) > 1)
    assert "Cy: cannot eat" in requests[1].prompt


def test_remarks_among_members_are_no_matter_for_the_model():
    with led(plan(aim="done")) as (rig, _):
        rig.members["Bo"].bot.board.post(Say("Ada, how goes it?"))
        rig.run(20)
    ada = rig.members["Ada"].bot
    assert any(event["text"] == "Ada, how goes it?" for _, event in ada.board.feed.since(0))
    assert not ada.controller.voice.remarks


def test_with_no_model_the_orders_in_the_goal_are_the_partys(tmp_path):
    (tmp_path / "goal.txt").write_text("Chop 9 wood.", encoding="utf-8")
    stage = Stage()
    stage.fill(at(-9, -8), at(9, -4), "tree")
    rig = PartyRig(stage.realm, prompts=tmp_path)
    rig.run(100)
    assert sum(rig.carried("wood").values()) == 9


def test_on_the_autopilot_each_plays_on_by_itself():
    stage = Stage()
    stage.fill(at(-9, -8), at(9, -4), "tree")
    rig = PartyRig(stage.realm, model="autopilot")
    rig.run(60)
    assert all(member.bot.controller.tally.ticks_by["autopilot"] > 50 for member in rig.members.values())
