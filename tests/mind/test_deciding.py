"""Who is in charge, when a model answers badly, late or not at all."""

import os

import pytest

from agent.core.clock import VirtualClock
from agent.core.messages import Answer
from agent.servers.catalog import new_world
from tests.needs import missing
from tests.realm_client.rig import GEMINI, Rig
from tests.realm_server.stage import Stage, at
from tests.standin import StandIn, best_ranked


@pytest.mark.parametrize(
    "reply", ["", "{}", '{"action": "explore_no', '{"action": "fly"}', '{"action": ["rest"]}', "[1]", '{"aim": "clay"}']
)
def test_a_bad_reply_is_never_carried_out_and_teaches_the_memories_nothing(reply):
    with StandIn(lambda asked: reply) as standin:
        rig = Rig(Stage().realm, standin)
        rig.run(200)
    assert rig.tally.ticks_by["model"] == 0
    assert rig.tally.ticks_by["autopilot"] > 150
    assert 1 < len(standin.requests) < 8
    assert not rig.look().memories["scarcity"]
    assert all(decision.fault for _, decision in rig.bot.board.decisions.since(0))


def test_a_reply_is_checked_against_the_state_in_which_it_arrives():
    stage = Stage()
    goblin = stage.goblin(at(4, 0))
    stage.hero(stone_sword=1)
    rig = Rig(stage.realm, reflexes=False)
    assert "fight_goblin" in rig.offered()
    stage.realm.lift(goblin)
    rig.run(1)
    rig.post(Answer("fight_goblin", then=("rest",), epoch=1))
    rig.run(1)
    assert "fight goblin" in rig.events("skipped")[0]["text"]
    assert rig.look().doing == "rest"


def test_a_reply_from_before_a_reconnection_is_dropped():
    rig = Rig(Stage().realm)
    rig.post(Answer("explore_east", aim="clay", epoch=0))
    rig.run(3)
    assert rig.tally.commands == 0


def test_the_models_arguments_place_a_building_by_relation():
    stage = Stage()
    stage.thing("kiln", at(2, 2))
    stage.hero(stone=2)
    choice = {"action": "build_wall", "relation": "west_of", "reference": "kiln", "aim": "exploring"}
    with StandIn(lambda asked: best_ranked(asked) | choice) as standin:
        Rig(stage.realm, standin).run(15)
    assert [thing.at for thing in stage.realm.things.values() if thing.kind == "wall"] == [at(1, 2)]


def test_when_the_calls_are_spent_the_aim_is_finished_before_the_autopilot_takes_over():
    with StandIn(lambda asked: best_ranked(asked) | {"aim": "workbench"}) as standin:
        rig = Rig(new_world("realm", 2), standin, max_calls=1)
        rig.run(400, until=lambda: "workbench" in rig.tally.milestones)
        assert rig.tally.ticks_by["autopilot"] == 0
        rig.run(20)
    assert rig.look().in_charge == "autopilot"
    assert rig.bot.board.thinking.status == "unavailable"
    assert len(standin.requests) == 1


def test_the_bot_falls_back_and_returns_after_the_reset():
    clock, second = VirtualClock(), "gemini:gemini-3.1-flash-lite"
    with StandIn(rpd=3, clock=clock) as standin:
        rig = Rig(new_world("realm", 1), standin, clock=clock, ladder=[GEMINI, second])
        rig.run(3000, until=lambda: rig.tally.ticks_by["autopilot"] > 10)
        assert rig.bot.board.thinking.status == "out of quota"
        clock.now += 86_400
        rig.run(30)
    answered = [asked.model for asked in standin.requests if asked.status == 200]
    assert answered[:7] == [GEMINI[7:]] * 3 + [second[7:]] * 3 + [GEMINI[7:]]
    assert rig.look().in_charge in ("model", "reflex")


def test_a_real_small_model_plays():
    if not (host := os.environ.get("QUESTLING_TEST_OLLAMA")):
        missing("QUESTLING_TEST_OLLAMA names no Ollama server")
    model = f"ollama:{os.environ['QUESTLING_TEST_OLLAMA_MODEL']}"
    rig = Rig(new_world("realm", 1), model=model, env={"OLLAMA_HOST": host}, sync=True)
    rig.run(400, until=lambda: rig.bot.board.decisions.cursor >= 4 and rig.bot.controller.cues().idle)
    decisions = [decision for _, decision in rig.bot.board.decisions.since(0)]
    assert len(decisions) >= 4
    for decision in decisions:
        assert not decision.fault
        assert decision.answer["action"] in decision.schema["properties"]["action"]["enum"]
        assert decision.answer["action"] in rig.bot.controller.memory.actions.trials
    assert rig.tally.ticks_by["model"] > 0 == rig.tally.ticks_by["autopilot"]


def test_a_model_that_names_every_deed_is_asked_again_after_a_bad_reply():
    with StandIn() as standin:
        standin.script({"status": 200, "body": {"status": "completed"}})
        rig = Rig(Stage().realm, standin, compact=True)
        rig.run(200)
    assert rig.tally.ticks_by["model"] > 100


def test_a_waiting_world_is_not_stalled_by_aims_that_are_over_at_once():
    stage = Stage()
    stage.hero(wood=20)
    with StandIn(lambda asked: best_ranked(asked) | {"aim": "plank", "action": "rest"}) as standin:
        rig = Rig(stage.realm, standin, sync=True)
        for _ in range(400):
            rig.step()
    assert rig.ticks > 60
