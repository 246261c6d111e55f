"""What the hero confirms is true: staying, rules, ordered goods, clicks, and words that need no model."""

import pytest

from agent.core.messages import Control, Goal, Order, Say
from agent.core.relations import steps_between
from agent.language.intent import Intent
from agent.servers.catalog import new_world
from tests.realm_client.rig import Rig
from tests.realm_server.stage import MIDDLE, Stage, at


@pytest.fixture
def stage():
    return Stage()


def click(x, y):
    return Order(intents=(Intent.from_flat("go", "", {"x": str(x), "y": str(y)}),), first=True)


@pytest.mark.parametrize("order", ["stay here", "don't move", "stop", "Wait here.", "stop walking", "stand still"])
@pytest.mark.parametrize("release", ["resume", "go north"])
def test_staying_lasts_until_another_order_or_resume(stage, order, release):
    rig = Rig(stage.realm, model="autopilot")
    rig.order("go east 9 steps")
    rig.run(3)
    assert rig.order(order).status == "done"
    rig.run(1)  # the command already sent
    where = stage.hero().at
    rig.order("never trade")
    rig.order("frobnicate")
    rig.run(30)
    assert stage.hero().at == where and rig.look().staying
    rig.order(release)
    rig.run(10)
    assert steps_between(stage.hero().at, where) > 2 and not rig.look().staying


def test_reflexes_act_while_staying(stage):
    goblin = stage.goblin(at(2, 0))
    stage.hero(bronze_sword=1)
    rig = Rig(stage.realm, model="autopilot")
    rig.run(1)
    rig.order("stay here")
    where = stage.hero().at
    rig.run(15)
    assert not stage.realm.being(goblin.id)
    stage.fill(at(-2, 4), at(2, 4), "bush")
    stage.hero().food = 5
    rig.run(30)
    assert rig.events("gain") and stage.hero().at == where


@pytest.mark.parametrize("stop", [Control("stop"), Order("cancel")])
def test_dropping_the_orders_is_not_staying(stage, stop):
    rig = Rig(stage.realm, model="autopilot")
    rig.order("go east 9 steps")
    rig.post(stop)
    rig.run(10)
    assert rig.tally.ticks_by["autopilot"] > 5


@pytest.mark.parametrize("rule", ["never go north", "never go to the water", "don't explore south", "never wait"])
def test_a_rule_that_cannot_be_kept_is_refused(stage, rule):
    rig = Rig(stage.realm)
    assert "cannot be kept" in rig.order(rule).text
    assert rig.look().rules == ()


def test_a_rule_binds_raw_commands_and_what_a_skill_does_on_the_way(stage):
    stage.dwarf(at(1, 0), bread=3)
    stage.hero(gem=1, hide=5)
    rig = Rig(stage.realm)
    rig.order("never fight or talk")
    rig.order("keep the gem")
    for command in ("attack e", "ATTACK east", "drop gem", "give 1 gem to Borin", "offer borin 1 gem for 1 bread"):
        assert "standing rule" in rig.post(Order(commands=(command,))).text
    assert "never talk" in rig.obey("buy bread from Borin")["detail"]
    assert not rig.events("wares")


def test_a_rule_against_speech_is_kept(stage):
    rig = Rig(stage.realm)
    rig.order("never say anything")
    assert not rig.post(Say("hello")).accepted


def test_speech_that_is_accepted_is_spoken(stage):
    stage.join("Eve", at(1, 0))
    rig = Rig(stage.realm)
    accepted = [line for line in map(str, range(30)) if rig.post(Say(line)).accepted]
    heard = []
    stage.realm.say = lambda being, text: heard.append(text)
    rig.run(200)
    assert heard == accepted and 4 < len(accepted) < 30


def test_an_exception_to_a_rule(stage):
    stage.dwarf(at(0, 3))
    stage.goblin(at(4, 0))
    rig = Rig(stage.realm, reflexes=False)
    rig.order("never fight")
    assert "except goblin" in rig.order("You may fight goblins").text
    assert rig.order("kill the goblin").accepted
    assert not rig.order("kill Borin").accepted


def test_two_rules_in_one_breath_are_listed_and_lifted_apart(stage):
    rig = Rig(stage.realm)
    rig.order("never fight or trade")
    assert rig.look().rules == ("never fight", "never trade")
    assert rig.order("you may trade").text == 'Lifted: "never trade".'
    assert rig.look().rules == ("never fight",)


def test_a_wider_rule_is_said_to_stand(stage):
    rig = Rig(stage.realm)
    rig.order("never get wood")
    assert '"never get wood" still forbids' in rig.order("you may chop wood").text


def test_removing_the_rule_asks_which_if_there_are_several(stage):
    rig = Rig(stage.realm)
    rig.order("never fight")
    rig.order("keep 5 wood")
    assert rig.order("remove the rule").status == "question"
    rig.order("the second")
    assert rig.look().rules == ("never fight",)
    rig.order("remove the rule")
    assert rig.look().rules == ()
    assert not rig.order("remove the rule").accepted


def test_keeping_a_number(stage):
    stage.draw(["TTTT", "    ", " @  "])
    stage.hero(wood=7)
    rig = Rig(stage.realm)
    rig.order("keep 5 wood")
    assert "keep 5 wood" in rig.order("drop 3 wood").text
    assert rig.obey("make 8 planks")["status"] == "done"
    assert stage.hero().items == {"wood": 5, "plank": 8}


@pytest.mark.parametrize("rule", ["avoid goblins", "stay away from goblins"])
def test_avoiding(stage, rule):
    goblin = stage.goblin(at(4, 0))
    stage.hero(bronze_sword=1)
    rig = Rig(stage.realm, model="autopilot")
    assert rig.order(rule).status == "done"
    assert not rig.order("follow the goblin").accepted
    rig.run(40)
    assert (goblin.health, stage.hero().health) == (8, 20)


def test_stop_fighting_lasts_until_a_fight_is_ordered(stage):
    borin = stage.dwarf(at(1, 0))
    rig = Rig(stage.realm)
    rig.order("kill Borin")
    rig.order("go south 3 steps")
    rig.run(2)
    rig.order("stop fighting")
    rig.run(1)
    health = borin.health
    rig.run(6)
    assert borin.health == health
    assert [card["status"] for card in rig.look().orders] == ["stopped", "done"]
    assert rig.order("kill Borin").accepted and rig.look().rules == ()


def test_ordered_goods_are_not_thrown_away_for_another_order(stage):
    stage.thing("pile", at(1, 0), clay=16, stone=10, berries=30)
    stage.hero(gem=10)
    rig = Rig(stage.realm)
    rig.order("keep the gems")
    rig.obey("get 16 clay and 10 stone")
    card = rig.obey("get 20 berries")
    assert card["status"] == "failed" and "12 of 20" in card["detail"] and "16 clay" in card["detail"]
    assert stage.hero().items == {"gem": 10, "clay": 16, "stone": 10, "berries": 12}


def test_what_is_dropped_for_room_is_told(stage):
    stage.thing("pile", at(1, 0), berries=5)
    stage.hero(stone=48)
    assert "Dropped 5 stone" in Rig(stage.realm).obey("get 5 berries")["detail"]


def test_what_was_dropped_on_an_order_is_left_lying(stage):
    stage.hero(gem=2)
    rig = Rig(stage.realm, model="autopilot")
    rig.obey("drop the gems")
    rig.run(60)
    assert "gem" not in stage.hero().items


def test_a_walk_that_ends_in_water_goes_as_far_as_it_can(stage):
    stage.fill(at(-3, 5), at(3, 9), "water")
    assert Rig(stage.realm).obey("go south 5 steps")["status"] == "done"
    assert stage.hero().at == at(0, 4)


def test_the_edge_is_reached_beside_a_lake_that_lies_on_it(stage):
    stage.fill(at(-9, -24), at(9, -17), "water")
    assert Rig(stage.realm).obey("go to the north edge")["status"] == "done"
    assert stage.hero().at[1] == 1


def test_a_long_wait_comes_back_to_its_spot_after_a_meal(stage):
    stage.fill(at(-2, 4), at(2, 4), "bush")
    rig = Rig(stage.realm)
    rig.order("wait for 40 seconds")
    rig.run(2)
    stage.hero().food = 5
    rig.run(40)
    assert rig.events("gain") and stage.hero().at == MIDDLE


def test_an_order_with_nothing_to_do_says_so(stage):
    assert Rig(stage.realm).obey("kill all goblins")["detail"] == "there was nothing to do"


def test_a_hunt_that_lasts_looks_for_prey(stage):
    goblin = stage.goblin(at(0, 14))
    stage.hero(bronze_sword=1)
    Rig(stage.realm).obey("hunt goblins for 3 minutes")
    assert not stage.realm.being(goblin.id)


def test_a_click_goes_first_and_keeps_the_queue(stage):
    stage.fill(at(-9, -9), at(-5, -5), "water")
    rig = Rig(stage.realm)
    rig.order("go south 6 steps")
    rig.run(2)
    assert not rig.post(click(900, 900)).accepted
    rig.post(click(*at(9, 0)))
    rig.post(click(*at(3, 0)))
    rig.run(40)
    assert [card["status"] for card in rig.look().orders] == ["stopped", "done", "done"]
    assert stage.hero().at == at(0, 6)


def test_keys_are_done_in_the_order_pressed(stage):
    stage.realm.paint(at(1, 0), "water")
    rig = Rig(stage.realm)
    for key in ("north", "east"):
        rig.post(Order(commands=(key,), first=True))
    rig.run(4)
    assert stage.hero().at == at(1, -1)


def test_a_refused_order_replaces_nothing(stage):
    rig = Rig(stage.realm)
    rig.order("go south 6 steps")
    assert not rig.post(Order("drop a gem", replace=True)).accepted
    assert rig.look().orders[0]["status"] == "queued"


@pytest.mark.parametrize(("order", "count"), [("pick up the wood", 12), ("take wood", 12), ("pick up a wood", 1)])
def test_the_wood_is_all_of_it(stage, order, count):
    stage.thing("pile", at(2, 0), wood=12)
    assert Rig(stage.realm).obey(order)["status"] == "done"
    assert stage.hero().items == {"wood": count}


def test_too_few_is_not_done(stage):
    stage.thing("chest", at(2, 0), coal=3)
    card = Rig(stage.realm).obey("take 5 coal from the chest")
    assert card["status"] == "failed" and "3 of 5" in card["detail"]


def test_left_is_as_on_the_screen(stage):
    Rig(stage.realm).obey("go left, then go up 2 steps")
    assert stage.hero().at == at(-1, -2) != MIDDLE


def test_every_example_in_the_help_can_be_read(stage):
    stage.dwarf(at(1, 0))
    rig = Rig(stage.realm)
    manual = rig.order("help").text
    for verb in rig.bot.game.verbs():
        for example in (verb.usage or verb.name).split("; "):
            assert not rig.order(example.replace("NAME", "Borin")).text.startswith("Not understood"), example
        assert (verb.usage or verb.name).split("; ")[0] in manual


@pytest.mark.parametrize(
    ("order", "ending"),
    [
        ("chop unobtainium", 'knows of no "unobtainium". Try "chop 10 wood", or say "help".'),
        ("dismantel unobtainium", 'Try "dismantle the wall", or say "help".'),
        ("juggle the wood", 'for what can be ordered. For a command of the game itself, use type "COMMAND".'),
    ],
)
def test_a_refusal_gives_the_cause_and_only_an_example_that_is_near(order, ending):
    assert Rig(new_world("realm", 3)).order(order).text.endswith(ending)


def test_stop_stills_a_reaction_until_resume_but_not_a_later_one(stage):
    stage.hero(wood=3, stone=2)
    rig = Rig(stage.realm)
    rig.order("when you have 3 wood, go east 4 steps")
    rig.order("stop")
    rig.order("when you have 2 stone, drop 1 stone")
    rig.run(10)
    assert (stage.hero().at, stage.hero().items["stone"]) == (MIDDLE, 1)
    rig.order("resume")
    rig.run(10)
    assert stage.hero().at == at(4, 0)


@pytest.mark.parametrize("first", ["never fight", "you may trade", "when you are hurt, rest", "stop exploring"])
def test_a_refused_order_changes_no_rule(stage, first):
    rig = Rig(stage.realm)
    rig.order("never trade")
    assert rig.order(f"{first}. Drop 30 stone").status == "refused"
    assert rig.look().rules == ("never trade",)


def test_a_rule_that_stands_is_never_denied(stage):
    rig = Rig(stage.realm)
    rig.order("keep your gems")
    assert rig.order("you may sell gems").text == '"keep your gems" still forbids that.'
    rig.order("never fight")
    assert rig.order("remove the rule about fighting").status == "question"
    assert rig.order("the second one").text == 'Lifted: "never fight".'


def test_an_edited_goal_ends_the_old_order_and_an_added_rule_does_not_repeat_it(stage):
    rig = Rig(stage.realm, model="autopilot")
    for goal in ("Get 30 wood.", "Go south 3 steps.", "Go south 3 steps. Never fight. Stay here."):
        rig.post(Goal(goal, edited=True))
        rig.run(10)
    assert [card["status"] for card in rig.look().orders] == ["stopped", "done"]
    assert '"Stay here."' in rig.events("notice")[-1]["text"]


def test_looting_does_not_claim_what_a_rule_held_back(stage):
    stage.thing("chest", at(2, 0), coal=9, gem=1)
    rig = Rig(stage.realm)
    rig.order("never get coal")
    assert rig.obey("loot the chest")["detail"] == "took 1 gem"


@pytest.mark.parametrize(("rule", "order"), [("avoid dwarves", "go to Borin"), ("avoid Borin", "go to the dwarf")])
def test_somebody_avoided_is_not_walked_up_to_under_another_name(stage, rule, order):
    stage.dwarf(at(4, 0))
    rig = Rig(stage.realm)
    rig.order(rule)
    assert rule in rig.order(order).text


@pytest.mark.parametrize("order", ["stop mining and get 2 wood", "stop mining and chop 2 wood"])
def test_to_stop_one_deed_and_order_another_does_both(stage, order):
    stage.fill(at(2, -3), at(5, 3), "rock")
    stage.fill(at(-4, -1), at(-2, 1), "tree")
    stage.hero(stone_pickaxe=1)
    rig = Rig(stage.realm)
    rig.order("mine 20 stone")
    rig.obey(order, 40)
    assert [card["status"] for card in rig.look().orders] == ["stopped", "done"]


def test_one_who_is_avoided_is_run_from_also_when_close(stage):
    borin = stage.dwarf(at(2, 0))
    rig = Rig(stage.realm)
    rig.order("avoid dwarves")
    rig.run(10)
    assert steps_between(stage.hero().at, borin.at) > 4
