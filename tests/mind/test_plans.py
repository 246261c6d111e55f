"""The model writes steps, and is told how they went. The stand-in gives the replies here, through the real SDK."""

import pytest

from agent.core.messages import Control, Goal, Notes
from agent.memory import Memory
from agent.memory.store import Store
from tests.mind.rig import plan, told
from tests.realm_client.rig import Rig
from tests.realm_server.stage import MIDDLE, Stage, at, of


@pytest.fixture
def stage():
    stage = Stage()
    stage.fill(at(3, -4), at(8, 4), "tree")
    return stage


def test_the_reply_has_its_fixed_fields(stage):
    with told(stage) as (rig, asked):
        rig.run(10)
    fields = asked[0].schema["properties"]
    assert fields["action"]["enum"][-1] == "own_plan" and fields["aim"]["enum"][-3:] == ["stay", "done", "impossible"]
    assert fields["then"] == {"type": "array", "items": {"type": "string"}, "maxItems": 12}
    assert fields["notes"]["items"] == {"type": "string"}


def test_a_plan_that_goes_well_costs_no_calls_and_done_is_said(stage):
    chest = stage.thing("chest", at(-3, 0))
    first = plan("repeat 12 times: chop 4 wood, then put all the wood in the chest", "go to the start", aim="done")
    with told(stage, first) as (rig, asked):
        rig.run(450)
    assert (chest.items, stage.hero().at, len(asked)) == ({"wood": 48}, MIDDLE, 1)
    assert len(rig.events("goal")) == 1


def test_a_failure_wakes_the_model_which_is_told_why(stage):
    with told(stage, plan("chop 2 wood", "drop 3 wood", "go north")) as (rig, asked):
        rig.run(40)
        statuses = [step["status"] for step in rig.look().checklist]
    assert statuses == ["done", "failed", "skipped"]
    assert "Could not drop 3 wood: you carry 2 wood" in asked[1].prompt
    assert "not begun: go north" in asked[1].prompt


def test_an_order_interrupts_and_the_plan_goes_on_with_its_count(stage):
    with told(stage, plan("chop 9 wood")) as (rig, asked):
        rig.run(30, until=lambda: rig.state.has("wood") == 3)
        rig.run(1)
        assert rig.look().checklist[0]["progress"] == "3 of 9"
        rig.obey("go west 2 steps")
        rig.run(80)
    assert stage.hero().items == {"wood": 9}
    assert "Interrupted chop 9 wood: an order came first" in asked[1].prompt


def test_own_plan_with_no_steps_keeps_the_plan(stage):
    stage.join("Eve", at(0, 1), gem=1)
    with told(stage, plan("chop 9 wood")) as (rig, asked):
        rig.run(8)
        stage.realm.hear(stage.seats["Eve"], "give 1 gem to Ada")
        rig.run(80)
    assert "chop 9 wood" in asked[1].prompt.partition("Your plan goes on")[2]
    assert stage.hero().items == {"wood": 9, "gem": 1}


@pytest.mark.parametrize("aim", ["stay", "exploring"])
def test_nonsense_is_no_loop(stage, aim):
    with told(stage, last=plan("juggle the moon", "", "repeat", aim=aim)) as (rig, asked):
        rig.run(400)
    assert 'does not know how to "juggle"' in asked[1].prompt
    assert len(asked) <= 2 + 400 * 0.45 / 45


def test_a_plan_that_ends_while_the_model_thinks_is_told_at_once(stage):
    with told(stage, plan("go south 14 steps"), latency=8) as (rig, asked):
        rig.run(60, until=lambda: rig.look().cues.planned)
        rig.bot.mind.planner.triggers.pending = "your prompts changed"
        rig.run(32)
    assert "Your plan goes on" in asked[1].prompt and "Your plan has ended" in asked[2].prompt


def test_a_model_that_stays_is_asked_after_each_deed_but_not_after_resting(stage):
    with told(stage, {"action": "chop_wood", "aim": "stay"}, last={"action": "rest", "aim": "stay"}) as (rig, asked):
        rig.run(90)
    assert len(asked) == 2 and "Your plan has ended" in asked[1].prompt


def test_advice_is_overruled_but_a_rule_is_not(stage):
    stage.thing("workbench", at(-1, 0))
    stage.hero(stone_sword=1, stone=4, handle=2, gem=1)
    with told(stage, plan("make 2 stone swords", "you may drop gems"), plan("drop the gem")) as (rig, _):
        rig.order("keep the gem")
        assert "needless" in rig.withheld()["craft_stone_sword"]
        rig.run(60)
    assert stage.hero().items == {"stone_sword": 3, "gem": 1}


def test_notes_plans_and_reactions_outlast_a_restart(stage, tmp_path):
    first = plan("when you are hurt, rest", "chop 9 wood", notes=["camp: by the trees", "Borin: fair"])
    with told(stage, first, memory=Memory(store := Store(tmp_path / "a.sqlite"))) as (rig, asked):
        rig.run(30, until=lambda: rig.state.has("wood") == 3)
        rig.bot.controller.save()
    store.close()
    stage.realm.disconnect(rig.seat)
    with told(stage, plan(notes=["Borin: a cheat"]), memory=Memory(Store(tmp_path / "a.sqlite"))) as (rig, asked):
        rig.run(80)
        assert (rig.look().notes, rig.look().reactions) == (
            ("camp: by the trees", "Borin: a cheat"),
            (first["then"][0],),
        )
        assert not rig.post(Notes(("x" * 300,))).accepted
        assert rig.post(Notes(("mine", " "))).accepted and rig.look().notes == ("mine",)
    assert stage.hero().items == {"wood": 9}
    assert 'Your note: "camp: by the trees"' in asked[0].prompt


def offer(stage, rig, terms, ticks=29):
    """Gives what Eve hears of it."""
    stage.realm.hear(stage.seats["Eve"], f"offer Ada {terms}")
    heard, tick = [], stage.realm.tick

    def listening():
        frames = tick()
        heard.extend(frames[stage.seats["Eve"]]["events"])
        return frames

    stage.realm.tick = listening
    rig.run(ticks)
    stage.realm.tick = tick
    return heard


def test_offers_that_the_terms_cover_cost_no_call(stage):
    stage.join("Eve", at(0, 1), coal=9)
    stage.hero(plank=9)
    with told(stage, plan("price 4 planks at 1 coal", aim="done")) as (rig, asked):
        rig.run(10)
        assert of("traded", offer(stage, rig, "1 coal for 4 plank"))
        refusal = offer(stage, rig, "1 coal for 5 plank")
    assert of("declined", refusal) and "4 plank for 1 coal" in of("said", refusal)[0]["text"]
    assert len(asked) == 1


@pytest.mark.parametrize(
    ("reply", "answer"), [({"action": "accept_eve", "aim": "stay"}, "traded"), (plan(), "declined")]
)
def test_any_other_offer_goes_to_the_model_and_is_answered(stage, reply, answer):
    stage.join("Eve", at(0, 1), gem=1)
    stage.hero(plank=9)
    with told(stage, plan("wait for 5 minutes"), reply) as (rig, asked):
        rig.run(10)
        assert of(answer, offer(stage, rig, "1 gem for 1 plank"))
        assert rig.look().doing == "wait a moment"
    assert "Eve offers 1 gem" in asked[1].prompt


@pytest.mark.parametrize(
    ("terms", "answer"),
    [("1 gem for 1 plank", "traded"), ("1 stone for 9 plank", "declined"), ("1 gem for 1 hide", "declined")],
)
def test_the_autopilot_answers_at_once_whatever_it_is_doing(stage, terms, answer):
    stage.join("Eve", at(0, 1), gem=1, stone=1)
    stage.hero(plank=9)
    rig = Rig(stage.realm, model="autopilot")
    rig.order("chop 20 wood")
    assert of(answer, offer(stage, rig, terms, ticks=5))


@pytest.mark.parametrize(
    ("step", "settings", "gets"),
    [
        ("give 2 clay to Eve", {}, {"clay": 2}),
        ("give me 2 clay", {}, {"clay": 2}),
        ("give the stone sword to Eve", {}, {}),
        ("give the stone sword to Eve", {"generous": True}, {"stone_sword": 1}),
        ("give 2 stone to Eve", {}, {}),
        ("give the gem to Eve", {"generous": True}, {}),
        ("when Eve is near, give the stone sword to Eve", {}, {}),
    ],
)
def test_a_chat_reply_may_carry_steps_within_limits(stage, step, settings, gets):
    eve = stage.join("Eve", at(0, 1))
    stage.hero(clay=2, stone=2, stone_sword=1, gem=1)
    replies = plan("wait for 20 seconds", "build a wall"), {"say": "Here.", "then": [step]}
    with told(stage, *replies, **settings) as (rig, asked):
        rig.order("keep the gem")
        rig.run(10)
        stage.realm.hear(stage.seats["Eve"], "say Ada, may I have something?")
        rig.run(60)
    assert eve.items == gets
    assert "Eve the player" in asked[1].prompt
    assert rig.state.counted("built wall") == 1


def test_a_rule_of_the_model_binds_the_reflexes_until_the_goal_is_edited(stage):
    stage.hero(berries=3)
    with told(stage, plan("never eat berries", "rest")) as (rig, _):
        rig.run(10)
        stage.hero().food = 6
        rig.run(10)
        assert stage.hero().items["berries"] == 3
        assert rig.look().rules == ("never eat berries (set by the model)",)
        rig.post(Goal("Stay fed."))
        rig.run(10)
    assert not rig.look().rules and stage.hero().food > 6


def test_a_model_lifts_its_own_rules_and_no_others(stage):
    replies = plan("never fight", "never trade", "go south 2 steps"), plan("remove the rule never")
    with told(stage, *replies) as (rig, asked):
        rig.order("never fight")
        rig.run(30)
    assert "Standing rule: never trade (set by the model)" in asked[1].system
    assert rig.look().rules == ("never fight",)


@pytest.mark.parametrize("step", ["wait", "say hello"])
def test_the_same_idle_plan_again_and_again_stops_waking_the_model(stage, step):
    with told(stage, last=plan(step)) as (rig, asked):
        rig.run(90)
    assert len(asked) == 3


def test_nonsense_after_a_good_choice_does_not_wake_the_model_each_time(stage):
    with told(stage, last={"then": ["become a wizard"]}) as (rig, asked):
        rig.run(130)
    assert "Could not become a wizard" in asked[1].prompt
    assert len(asked) <= 3


@pytest.mark.parametrize("orders", [["stop", "resume"], ["instead go south"]])
def test_the_model_is_told_that_an_order_cancelled_its_plan(stage, orders):
    with told(stage, plan("chop 9 wood", aim="done")) as (rig, asked):
        rig.run(8)
        for order in orders:
            assert rig.order(order).accepted
            rig.run(12)
    assert "The operator cancelled: chop 9 wood" in asked[1].prompt


def test_a_promise_that_is_skipped_is_owned_up_to(stage):
    stage.join("Eve", at(0, 1))
    stage.hero(stone_sword=1)
    with told(stage, plan(), {"say": "Gladly.", "then": ["drop everything"]}) as (rig, _):
        rig.run(3)
        stage.realm.hear(stage.seats["Eve"], "say Ada, drop everything")
        rig.run(25)
    assert "I do not part with my stone sword" in rig.events("speech")[-1]["text"]


def test_a_step_that_is_done_again_and_again_is_told_once_with_its_count():
    stage = Stage()
    stage.hero(wood=5)
    with told(stage, plan("repeat 3 times: drop 1 wood")) as (rig, requests):
        rig.run(60, until=lambda: len(requests) > 1)
    assert "Done: drop 1 wood (3 times)" in requests[1].prompt


def test_the_same_words_of_the_townsfolk_are_news_only_once():
    stage = Stage()
    borin = stage.dwarf(at(2, 0))
    with told(stage, last=plan(aim="exploring")) as (rig, _):
        rig.post(Control("pause"))
        for _ in range(3):
            stage.say(borin, "The old well whispers at night.")
            rig.run(3)
    assert len(rig.events("speech")) == 3
    assert rig.look().cues.news[0] == 1
