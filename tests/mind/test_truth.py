"""The model is told how things stand, and is waited for."""

from dataclasses import dataclass

import pytest

from agent.core.messages import Notes
from agent.memory import Memory
from agent.memory.store import Store
from agent.mind.reply import plan_schema, read_plan
from tests.mind.rig import edit, plan, told
from tests.realm_client.rig import Rig
from tests.realm_server.stage import MIDDLE, Stage, at


@pytest.fixture
def stage():
    stage = Stage()
    stage.fill(at(3, -4), at(8, 4), "tree")
    return stage


def test_the_call_after_a_save_is_made_from_the_new_state(stage, tmp_path):
    (tmp_path / "routines.txt").write_text("oldjob:\n  rest")
    with told(stage, plan("never trade", "chop 40 wood", goal="Fell it all."), prompts=tmp_path) as (rig, asked):
        rig.run(30)
        (tmp_path / "routines.txt").write_text("newjob:\n  rest")
        edit(rig, tmp_path / "goal.txt", "Trade.")
        rig.bot.mind.step(rig.look().cues, rig.look)  # before the reader has had its turn, as when live
        rig.run(12)
    request = asked[1].system + asked[1].prompt
    assert "newjob" in request and "Your goal: Trade." in request
    assert not [old for old in ("oldjob", "never trade", "chop 40 wood", "Fell it all") if old in request]


def test_an_answer_for_the_old_goal_is_not_adopted(stage, tmp_path):
    replies = plan("never get wood", "go south 5 steps"), plan("chop 2 wood")
    with told(stage, *replies, prompts=tmp_path, latency=6) as (rig, _):
        rig.run(3)
        edit(rig, tmp_path / "goal.txt", "Fetch a little timber.")
        rig.run(60)
    assert stage.hero().items == {"wood": 2} and not rig.look().rules


def test_the_old_goals_aim_ends_even_with_no_quota_left(stage, tmp_path):
    with told(stage, plan(aim="exploring"), prompts=tmp_path, max_calls=1) as (rig, _):
        rig.run(20)
        assert (rig.look().aim, rig.look().in_charge) == ("exploring", "model")
        edit(rig, tmp_path / "goal.txt", "Stay out of trouble.")
        rig.run(1)
        ticks = rig.tally.ticks_by["model"]
        rig.run(20)
    assert rig.tally.ticks_by["model"] == ticks and rig.look().in_charge == "autopilot"


def test_a_removed_note_leaves_the_chain(stage):
    with told(stage, last=plan(aim="exploring"), chain=True) as (rig, asked):
        rig.post(Notes(("gate: the word is swordfish",)))
        rig.run(300, until=lambda: len(asked) == 2)
        rig.post(Notes(()))
        rig.run(300, until=lambda: len(asked) == 4)
    assert [bool(request.previous) for request in asked] == [False, True, False, True]
    assert "swordfish" not in asked[2].prompt


def test_the_hero_stands_still_however_long_the_first_answer_takes(stage):
    with told(stage, plan("go south 2 steps"), latency=50) as (rig, _):
        rig.run(105)
        assert stage.hero().at == MIDDLE
        rig.run(15)
    assert stage.hero().at == at(0, 2) and not rig.tally.ticks_by["autopilot"]


def test_the_autopilot_stops_when_a_call_is_made_again(stage):
    with told(stage, {"action": "fly"}, latency=20) as (rig, asked):
        rig.run(400, until=lambda: len(asked) == 2)
        rig.run(1)
        ticks = rig.tally.ticks_by["autopilot"]
        rig.run(40)
    assert rig.tally.ticks_by["autopilot"] == ticks


def test_steps_meant_for_another_spot_are_not_taken(stage):
    with told(stage, plan("name this place camp", "go north 2 steps"), latency=10) as (rig, asked):
        rig.run(2)
        rig.obey("go west 6 steps")
        rig.run(40)
    assert stage.hero().at == at(-6, 0)
    assert "You had moved on when your answer came" in asked[1].prompt and "camp:" not in asked[1].prompt


def test_a_step_is_not_begun_while_the_answer_that_replaces_it_is_on_its_way(stage):
    stage.join("Eve", at(0, 1), gem=1)
    stage.hero(plank=9, clay=5)
    with told(stage, plan("wait for 5 seconds", "drop 5 clay"), plan("rest"), latency=8) as (rig, _):
        rig.run(60, until=lambda: rig.look().cues.planned)
        stage.realm.hear(stage.seats["Eve"], "offer Ada 1 gem for 1 plank")
        rig.run(60)
    assert stage.hero().items["clay"] == 5


@pytest.mark.parametrize("second", ["drop 3 gems", "drop 2 clay"])
def test_a_second_failure_is_told_at_once(stage, second):
    with told(stage, plan("drop 3 gems"), plan(second)) as (rig, asked):
        rig.run(35)
    assert f"You are asked because: Could not {second}" in asked[2].prompt


def test_a_model_that_only_fails_is_asked_seldom_and_told_why(stage):
    with told(stage, last=plan("drop 3 gems")) as (rig, asked):
        rig.run(150)
    assert len(asked) == 4 and "You are asked because: Could not drop 3 gems" in asked[3].prompt


def test_steps_past_the_limit_are_not_dropped_in_silence(stage):
    rig = Rig(stage.realm)
    state = rig.look()
    reply = {"action": "own_plan", "then": [*["rest"] * 12, "drop the gem"]}
    rig.post(read_plan(reply, plan_schema(state, compact=False, direct=False), state))
    assert "left out: drop the gem" in rig.look().outcomes[0][1]


def test_resume_frees_a_paused_world(stage):
    @dataclass
    class Host:
        paused: bool = True
        tick: float = 0.2

        def steer(self, paused, tick):
            self.paused, self.tick = paused, tick

    rig = Rig(stage.realm)
    rig.bot.board.host = Host()
    assert rig.order("resume").text == "Resumed."
    assert rig.bot.board.host == Host(paused=False)


def test_the_count_of_deaths_outlasts_a_restart(stage, tmp_path):
    rig = Rig(stage.realm, reflexes=False, memory=Memory(store := Store(tmp_path / "a.sqlite")))
    stage.hero().health = 1
    stage.goblin(at(0, 1))
    rig.run(60, until=lambda: rig.events("death"))
    rig.bot.controller.save()
    store.close()
    stage.realm.disconnect(rig.seat)
    stage.clear_creatures()
    rig = Rig(stage.realm, memory=Memory(Store(tmp_path / "a.sqlite")))
    rig.run(40)
    assert rig.look().tally["deaths"] == 1
