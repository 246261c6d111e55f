"""Rules mean what they say: reserves, hunger, limits, and the reading that is given back."""

import pytest

from agent.core.messages import OWN_PLAN, Answer, Goal
from agent.core.public import public_state
from agent.language.rules import MAX_RULES
from tests.realm_client.rig import Rig
from tests.realm_server.stage import MIDDLE, Stage, at
from tests.standin import StandIn

GOODS = ("wood", "stone", "clay", "coal", "gem", "hide", "brick", "plank")
MANY_RULES = [f"never {verb} {item}" for verb in ("drop", "give", "sell", "take") for item in GOODS]


@pytest.fixture
def stage():
    return Stage()


def notices(rig):
    return " ".join(event["text"] for event in rig.events("notice"))


def readings(rig):
    state = public_state(rig.look(), rig.bot.board.thinking, None)
    return {row["text"]: (row["source"], row["reading"]) for row in state["readings"] if row["enforced"]}


def save(rig, goal, routines="", ticks=3):
    rig.post(Goal(goal, edited=True, routines=routines))
    rig.run(ticks)


def answer(rig, *steps):
    rig.post(Answer(OWN_PLAN, then=steps, aim="stay", epoch=rig.look().epoch))


def test_a_drop_that_would_break_into_a_reserve_is_refused_whole_with_the_numbers(stage):
    stage.hero(bread=5)
    rig = Rig(stage.realm)
    rig.order("keep 3 bread")
    for order in ("drop 5 bread", "drop 3 bread"):
        assert '"keep 3 bread" (you carry 5, so 2 can go)' in rig.order(order).text
    rig.obey("drop 2 bread")
    assert rig.obey("wait, then drop 1 bread")["detail"].endswith("(you carry 3, so none can go)")
    assert stage.hero().items == {"bread": 3}


def test_some_food_is_a_few_of_each_kind_and_the_rest_is_eaten(stage):
    stage.hero(berries=32)
    rig = Rig(stage.realm)
    assert "keep at least 3 berries and 3 bread" in rig.order("always keep some food").text
    stage.hero().food = 9
    rig.run(5)
    assert stage.hero().food > 9 and stage.hero().items["berries"] < 32


@pytest.mark.parametrize("rule", ["keep some food", "keep your berries", "keep 5 berries"])
def test_a_reserve_of_food_is_eaten_when_starving_and_only_then(stage, rule):
    stage.hero(berries=3)
    rig = Rig(stage.realm)
    rig.order(rule)
    stage.hero().food = 8
    rig.run(3)
    assert rule in rig.order("eat").text and stage.hero().items == {"berries": 3}
    stage.hero().food = 2
    rig.run(10)
    assert stage.hero().items == {"berries": 2} and f'may eat the reserve of "{rule}"' in notices(rig)
    assert not rig.order("drop 1 berries").accepted


@pytest.mark.parametrize(
    ("rule", "pack"),
    [
        ("never eat", {"bread": 3}),
        ("never eat bread", {"bread": 3}),
        ("never eat food", {"bread": 3}),
        ("never gather", {}),
    ],
)
def test_a_rule_that_keeps_the_hero_from_food_is_named_once_for_each_stage(stage, rule, pack):
    stage.fill(at(2, 0), at(3, 0), "bush")
    stage.hero(**pack)
    rig = Rig(stage.realm)
    rig.order(rule)
    rig.order("never fight")
    rig.run(3)
    assert not notices(rig)
    stage.hero().food = 3
    rig.run(10)
    assert notices(rig) == f'The hero is starving, and the rule "{rule}" stands in the way.'
    assert not pack or rule in rig.order("eat").text


def test_a_rule_past_the_limit_is_refused_with_its_whole_order(stage):
    rig = Rig(stage.realm)
    assert all(rig.order(rule).status == "done" for rule in MANY_RULES[:MAX_RULES])
    for order in ("never fight", "never fight. Go north", "never fight. When you are hurt, rest"):
        refused = rig.order(order)
        assert refused.status == "refused" and "at most 30 rules" in refused.text
    assert rig.look().rules == tuple(MANY_RULES[:MAX_RULES]) and not rig.look().orders
    assert rig.order("you may drop wood. Never fight").accepted and "Never fight" in rig.look().rules


def test_a_rule_of_the_models_that_a_stricter_one_covers_costs_no_call(stage):
    rig = Rig(stage.realm)
    rig.order("keep your wood")
    answer(rig, "keep 1 wood")
    assert not rig.look().outcomes


def test_the_model_is_told_of_each_rule_and_when_that_was_not_taken(stage):
    rig = Rig(stage.realm)
    rig.order("keep 2 wood")
    answer(rig, *MANY_RULES[: MAX_RULES + 1], "keep 9 wood", "when it is dark, rest", "when you are hurt, flee")
    told = " ".join(text for _, text in rig.look().outcomes)
    assert f'"{MANY_RULES[MAX_RULES]}" was not taken' in told and '"keep 2 wood" stands' in told
    assert "whether it is night" in told and rig.look().reactions == ("when you are hurt, flee",)
    assert rig.order("never fight").status == "done"  # the model's rules take no room from the operator's


def test_a_rule_that_gives_way_to_another_is_said_to(stage):
    rig = Rig(stage.realm)
    rig.order("keep 5 wood")
    assert 'takes the place of "keep 5 wood"' in rig.order("keep 2 wood").text
    for order in ("never fight", "stop fighting", "resume"):
        rig.order(order)
    assert rig.look().rules == ("keep 2 wood", "never fight")


@pytest.mark.parametrize("source", ["typed", "goal.txt", "model", "routine"])
def test_two_reactions_to_one_condition_both_fire_though_the_first_ends_it(stage, source):
    stage.hero(gem=1)
    rig = Rig(stage.realm)
    both = ["When you have a gem, drop the gem", "When you have a gem, go north 2 steps"]
    if source == "model":
        answer(rig, *both)
    elif source == "goal.txt":
        save(rig, ". ".join(both))
    else:
        save(rig, "", "chore:\n" + "\n".join(both))
        for order in both if source == "typed" else ["chore"]:
            rig.order(order)
    rig.run(12)
    assert (stage.hero().items, stage.hero().at) == ({}, at(0, -2))


@pytest.mark.parametrize(
    "order",
    [
        "when it gets dark, rest",
        "go north, then wait until it is night",
        "when you are hurt, rest until morning",
        "repeat until you are thirsty: rest",
        "when health is above 100%, rest",
        "when you have fewer than 0 wood, rest",
    ],
)
def test_what_could_never_come_true_is_refused(stage, order):
    rig = Rig(stage.realm)
    assert rig.order(order).status == "refused" and not rig.look().rules


def test_a_file_is_told_of_what_could_never_come_true_and_keeps_the_rest(stage):
    rig = Rig(stage.realm)
    save(rig, "When it gets dark, rest. When you are hurt, flee.", "watch:\n  rest\n  when it gets dark, rest")
    assert rig.look().rules == ("When you are hurt, flee",)
    assert "line 3: this game does not show" in notices(rig) and '"When it gets dark, rest" is not enforced' in notices(
        rig
    )


def test_every_rule_and_reaction_is_shown_as_it_was_read(stage):
    rig = Rig(stage.realm)
    save(rig, "Never attack. You may fight goblins. Keep 2 tin. Keep 4 tin. If you are hungry, chop 2 trees.")
    assert "Read as: whenever health is at most 50%: flee, then rest." in rig.order("if hurt, run away and rest").text
    answer(rig, "steer clear of dwarves", "when fed, rest")
    assert readings(rig) == {
        "Never attack (except goblin)": ("goal.txt", "never fight at all, except goblin"),
        "Keep 4 tin": ("goal.txt", "keep at least 4 tin ore"),
        "If you are hungry, chop 2 trees": ("goal.txt", "whenever food is at most 50%: gather 2 wood"),
        "if hurt, run away and rest": ("typed", "whenever health is at most 50%: flee, then rest"),
        "steer clear of dwarves (set by the model)": ("model", "keep away from dwarf"),
        "when fed, rest": ("model", "whenever food is at least 90%: rest"),
    }


@pytest.mark.parametrize("filler", ["The hills are green. ", "The hills are green\n", "- hills\n", "# hills\n"])
def test_a_rule_at_the_end_of_the_longest_goal_binds_at_once(stage, filler):
    rig = Rig(stage.realm)
    save(rig, filler * (250_000 // len(filler)) + "\nNever fight.", ticks=0)
    assert rig.look().rules == ("Never fight",)


def test_with_a_model_a_rule_that_code_cannot_keep_is_told_too(stage, tmp_path):
    (tmp_path / "goal.txt").write_text(f"Never tickle dragons. Never go north. Be {'very ' * 120}good and never fight.")
    with StandIn() as standin:
        rig = Rig(stage.realm, standin, prompts=tmp_path)
        rig.run(5)
    unenforced = [row["text"] for row in rig.look().readings if not row["enforced"]]
    assert len(unenforced) == 3 and all(f'"{text}" is not enforced' in notices(rig) for text in unenforced)


def test_a_rule_about_somebody_not_yet_met_binds_once_they_are(stage):
    rig = Rig(stage.realm)
    save(rig, "Never attack Borin.")
    assert not rig.look().rules and "not enforced" in notices(rig)
    stage.dwarf(at(2, 0))
    rig.run(8)
    assert "Never attack Borin" in rig.order("attack Borin").text
    assert [row["enforced"] for row in rig.look().readings] == [True]


@pytest.mark.parametrize("joint", [". ", "\n", ", then "])
def test_a_goal_has_as_many_orders_as_a_plan_has_steps(stage, joint):
    rig = Rig(stage.realm)
    save(rig, joint.join(["go north", "go south"] * 7 + ["go east"]), ticks=40)
    assert stage.hero().at == at(1, 0) != MIDDLE


def test_what_is_past_the_limits_of_a_goal_is_told(stage):
    rig = Rig(stage.realm)
    whens = "".join(f"When you have {n} gems, rest. " for n in range(1, 10))
    save(rig, "Rest. " * 200 + "Go west. " + whens)
    assert 'left out from "Go west." on' in notices(rig) and '"When you have 9 gems, rest" is not enforced' in notices(
        rig
    )
    assert len(rig.look().rules) == 8


@pytest.mark.parametrize("source", ["typed", "goal.txt", "routine"])
def test_emptying_the_bag_never_empties_the_chest(stage, source):
    chest = stage.thing("chest", at(2, 0), gem=4)
    stage.hero(stone=48)
    rig = Rig(stage.realm)
    lines = ["Wait until your bag is full.", "Go to the chest and empty it."]
    save(rig, " ".join(lines) if source == "goal.txt" else "", "chore:\n" + "\n".join(lines))
    for order in {"typed": lines, "routine": ["chore"]}.get(source, []):
        rig.order(order)
    rig.run(10)
    assert chest.items == {"gem": 4} and "Which is to be emptied" in notices(rig)
    if source == "typed":
        rig.obey("the bag")
        assert chest.items == {"gem": 4, "stone": 48}
