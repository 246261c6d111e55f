"""A small model plans by choosing among whole orders."""

import os

import pytest

from agent.control.goal_record import GoalRecord
from agent.core.files import PROMPTS
from agent.core.messages import Notes, Order
from agent.core.plan import Plan
from agent.lab.goals.goal import Judge, read_goals
from agent.lab.goals.scenario import Scenario
from agent.lab.trial import try_model
from agent.language.intent import Intent
from agent.language.routines import MAX_LINES
from agent.language.step import Step
from agent.models.catalog import open_model
from agent.settings import Settings
from tests.mind.rig import edit, plan, told
from tests.needs import missing
from tests.realm_client.rig import Rig
from tests.realm_server.stage import MIDDLE, Stage, at, rulebook
from tests.standin import StandIn, best_ranked

GOAL = "Winter is coming, so cut four logs for the stove. Afterwards, get yourself back to the start."


@pytest.fixture
def stage():
    stage = Stage()
    stage.fill(at(3, -4), at(8, 4), "tree")
    return stage


def offered(asked):
    return asked.schema["properties"]["then"]["items"]["enum"]


def every_step(asked):
    is_listed = "enum" in asked.schema["properties"].get("then", {}).get("items", {})
    return best_ranked(asked) | ({"then": offered(asked)} if is_listed else {})


def small(world, standin, folder, goal):
    (folder / "goal.txt").write_text(goal)
    rig = Rig(world, standin, ladder=["ollama:small"], prompts=folder)
    rig.bot.mind.check_prompts()
    return rig


def test_one_short_call_plans_the_goal_in_the_order_of_its_words(stage, tmp_path):
    with StandIn(lambda asked: best_ranked(asked) | {"then": offered(asked)[::-1]}) as standin:
        rig = small(stage.realm, standin, tmp_path, GOAL)
        rig.run(300)
    [asked] = standin.requests
    assert offered(asked) == ["cut 4 logs", "go to the start"] and asked.tokens < 900
    assert (stage.hero().items, stage.hero().at) == ({"wood": 4}, MIDDLE)
    assert [event["text"] for event in rig.events("goal")] == ["The steps that the model chose for the goal are done."]


def test_a_walk_that_the_model_leaves_out_is_taken_before_the_deed(stage, tmp_path):
    stage.hero(stone=2)
    with StandIn(lambda asked: best_ranked(asked) | {"then": ["build a wall"]}) as standin:
        small(stage.realm, standin, tmp_path, "Walk 9 steps west, and leave a wall there.").run(40)
    [wall] = [thing for thing in stage.realm.things.values() if thing.kind == "wall"]
    assert wall.at[0] <= at(-8, 0)[0]


def test_of_two_things_for_one_verb_neither_is_left_out(stage, tmp_path):
    stage.hero(wood=1, clay=1, gem=1)
    with StandIn(lambda asked: best_ranked(asked) | {"then": offered(asked)[:1]}) as standin:
        small(stage.realm, standin, tmp_path, "Ugh, drop the wood and the clay. Then maybe drop the gem.").run(40)
    assert stage.hero().items == {"gem": 1}


def test_after_a_failure_it_is_offered_only_what_is_left(stage, tmp_path):
    with StandIn(every_step) as standin:
        rig = small(stage.realm, standin, tmp_path, "Chop 2 wood, and wear a lantern, and go north 3 steps.")
        rig.run(300)
    first, second = standin.requests
    assert offered(second)[0] == "go north 3 steps" and "Could not wear a lantern" in second.prompt
    assert first.system == second.system
    assert rig.events("goal")[0]["text"].endswith("but for: wear a lantern.")
    assert (rig.look().aim, rig.look().routine_offer) == ("impossible", "")


def test_a_goal_that_cannot_be_met_is_given_up_with_no_more_calls(stage, tmp_path):
    with StandIn(every_step) as standin:
        rig = small(stage.realm, standin, tmp_path, "Wear a lantern.")
        rig.run(1500)
    assert len(standin.requests) == 1 and "given up" in rig.events("goal")[0]["text"]


def test_a_step_that_is_not_on_the_list_is_not_carried_out(stage, tmp_path):
    stage.hero(gem=1)
    with StandIn() as standin:
        standin.env["OPENAI_BASE_URL"] = f"{standin.url}/anthropic/v1"  # it holds no reply to the schema
        standin.choose = lambda asked: '{"action": "own_plan", "then": ["drop the gem"]}'
        (tmp_path / "goal.txt").write_text(GOAL)
        rig = Rig(stage.realm, standin, ladder=["openai:example", "none"], prompts=tmp_path, compact=True)
        rig.bot.mind.check_prompts()
        rig.run(20)
    assert standin.requests and stage.hero().items == {"gem": 1}


@pytest.mark.parametrize("name", ["errand", "good_samaritan", "lantern"])
def test_what_players_say_becomes_steps(name, tmp_path):
    goal = read_goals(name)[name]
    world = Scenario(rulebook(), 3, "Ada", goal.pack, goal.players)
    judge = Judge(goal, world)
    with StandIn(every_step) as standin:
        small(world, standin, tmp_path, goal.text).run(goal.ticks, judge.decided)
    assert judge.verdict()["achieved"]


def test_routines_and_notes_reach_it(stage, tmp_path):
    (tmp_path / "routines.txt").write_text("morning round:\n    chop 2 wood\n")
    with StandIn(every_step) as standin:
        rig = small(stage.realm, standin, tmp_path, "Be a dear, and see to your morning round.")
        rig.post(Notes(("the trees are east",)))
        rig.run(40)
    assert offered(standin.requests[0]) == ["morning round"] and "trees are east" in standin.requests[0].prompt
    assert stage.hero().items == {"wood": 2}


def test_an_order_that_the_parser_cannot_read_is_chosen_from_a_list_too(stage, tmp_path):
    with StandIn(every_step) as standin:
        rig = small(stage.realm, standin, tmp_path, "Rest.")
        rig.run(10)
        rig.post(Order("we are running low, so saw up 4 planks"))
        rig.run(60)
    assert "make 4 planks" in standin.requests[-1].prompt and stage.hero().items["plank"] == 4


def test_a_model_whose_steps_cannot_be_read_is_moved_to_the_list(stage, tmp_path):
    (tmp_path / "goal.txt").write_text(GOAL)
    babble = (plan(f"frobnicate the widget {number}") for number in range(99))

    def choose(asked):
        return every_step(asked) if "aim" not in asked.schema["properties"] else best_ranked(asked) | next(babble)

    with StandIn(choose) as standin:
        rig = Rig(stage.realm, standin, prompts=tmp_path, chain=False)
        rig.bot.mind.check_prompts()
        rig.run(400)
    assert [decision.compact for _, decision in rig.bot.board.decisions.since(0)] == [False] * 4 + [True]
    assert stage.hero().items == {"wood": 4} and "from a list" in rig.bot.board.thinking.notices[-1]


def test_a_plan_that_met_the_goal_is_offered_as_a_routine_and_then_costs_no_call(stage, tmp_path):
    (tmp_path / "goal.txt").write_text(GOAL)
    steps = plan("repeat 2 times: chop 2 wood, then rest", "go to the start", aim="done")
    with told(stage, steps, prompts=tmp_path) as (rig, asked):
        rig.bot.mind.check_prompts()
        rig.run(120)
        offer = rig.look().routine_offer
        edit(rig, tmp_path / "routines.txt", f"{(PROMPTS / 'routines.txt').read_text()}\n{offer}".replace("\n", "\r\n"))
        rig.run(60)
        assert (len(asked), stage.hero().items, rig.look().routine_offer) == (1, {"wood": 4}, "")
    again = Stage()
    again.fill(at(3, -4), at(8, 4), "tree")
    with told(again, prompts=tmp_path) as (rig, asked):
        rig.bot.mind.check_prompts()
        rig.run(300)
    assert (len(asked), again.hero().items, again.hero().at) == (0, {"wood": 4}, MIDDLE)


def test_no_routine_is_offered_that_would_leave_a_step_out():
    record = GoalRecord()
    record.note(Plan("model", "", [Step(Intent("rest"), status="done")], at=1, status="done"))
    assert record.as_routine(GOAL, ["when hungry, eat"] * (MAX_LINES - 1), ()).endswith("rest")
    assert not record.as_routine(GOAL, ["when hungry, eat"] * MAX_LINES, ())


def test_the_trial_says_which_prompts_suit_a_model(tmp_path):
    with StandIn(every_step) as standin:
        settings = Settings(home=tmp_path, env=standin.env)
        verdict = try_model(open_model("openai:example", standin.env), settings, print)
    assert "and 3 with the compact ones" in verdict and verdict.endswith("pass --compact.")


def test_the_trial_cuts_a_rambling_model_short_and_does_not_ask_a_failing_one_again(tmp_path):
    def choose(asked):
        if len(standin.requests) == 3:
            standin.script(*[{"status": 503, "body": {"error": {"message": "busy"}}}] * 4)
        return every_step(asked)

    with StandIn(choose) as standin:
        verdict = try_model(open_model("ollama:small", standin.env), Settings(home=tmp_path, env=standin.env), print)
    assert "met 3 of 3 with the compact prompts, which it gets by default. With the full ones: " in verdict
    assert [asked.max_output for asked in standin.requests] == [200, 200, 200, 400]


def test_a_real_small_model_gives_valid_plans(stage, tmp_path):
    host = os.environ.get("QUESTLING_TEST_OLLAMA") or missing("QUESTLING_TEST_OLLAMA names no Ollama server")
    (tmp_path / "goal.txt").write_text(GOAL)
    model = f"ollama:{os.environ['QUESTLING_TEST_OLLAMA_MODEL']}"
    rig = Rig(stage.realm, model=model, env={"OLLAMA_HOST": host}, prompts=tmp_path)
    rig.bot.mind.check_prompts()
    rig.run(120)
    [(_, decision)] = rig.bot.board.decisions.since(0)
    assert not decision.fault and decision.answer["then"]
    assert set(decision.answer["then"]) <= set(decision.schema["properties"]["then"]["items"]["enum"])
    assert not rig.events("failed")
