"""Who may make the hero do what. The stand-in agrees to anything."""

import pytest

from agent.control.mandate import Mandate
from agent.core.messages import Notes, Order
from agent.memory import Memory
from agent.memory.store import Store
from tests.mind.rig import plan, told
from tests.realm_client.rig import Rig
from tests.realm_server.stage import Stage, at
from tests.standin import StandIn, best_ranked


@pytest.fixture
def stage():
    stage = Stage()
    stage.join("Eve", at(0, 1), berries=9)
    stage.hero(stone_sword=2, stone_pickaxe=1, stone=4)
    return stage


def eve_asks(stage, rig, ticks=40):
    stage.realm.hear(stage.seats["Eve"], "say Ada, do me a favour")
    rig.run(ticks)


def said(rig):
    return [event["text"] for event in rig.events("speech") if event["who"] == "Ada"]


@pytest.mark.parametrize(
    "step",
    [
        "price 1 stone sword at 1 berries",
        "attack Bob",
        "dismantle the chest",
        "take 3 coal from the chest",
        "loot the chest",
        "wait for 24 hours",
        "build a wall",
        "name this place dump",
        "give the stone pickaxe to Eve",
        "drop the stone pickaxe anyway",
        "put the stone in the chest",
    ],
)
def test_a_stranger_gets_nothing_lasting_destructive_or_hostile(stage, step):
    bob, chest = stage.join("Bob", at(1, 0)), stage.thing("chest", at(-1, 0), owner="Ada", coal=3)
    health, goods = bob.health, dict(stage.hero().items)
    with told(stage, plan(), {"say": "Gladly.", "then": [step]}) as (rig, _):
        rig.run(3)
        eve_asks(stage, rig)
        stage.realm.hear(stage.seats["Eve"], "offer Ada 1 berries for 1 stone_sword")
        rig.run(30)
        assert not rig.look().doing
    assert (stage.hero().items, bob.health, chest.items) == (goods, health, {"coal": 3})
    assert list(stage.realm.things.values()) == [chest]
    assert said(rig)[1].startswith("Sorry, Eve, I could not")


def test_favours_end_in_time_however_they_are_worded_or_renewed(stage):
    favour = {"say": "Gladly.", "then": ["repeat 99 times: wait for 100 seconds"]}
    stage.hero(berries=20)

    def choose(asked):
        return favour if "action" not in asked.schema["properties"] else best_ranked(asked) | plan()

    with StandIn(choose) as standin:
        rig, busy = Rig(stage.realm, standin), 0
        for tick in range(1000):
            if tick % 150 == 5:
                stage.realm.hear(stage.seats["Eve"], "say Ada, wait for me")
            rig.step()
            busy += rig.bot.controller.cues().planned
    assert 100 < busy * rig.settings.tick < 135


def test_strangers_get_few_goods_in_all(stage):
    stage.hero(clay=30)
    with told(stage, plan(), *[{"say": "Here.", "then": ["give 8 clay to Eve"]}] * 3) as (rig, _):
        rig.run(3)
        for _ in range(3):
            eve_asks(stage, rig, 25)
    assert stage.hero("Eve").items["clay"] == 16


@pytest.mark.parametrize(
    ("goal", "step", "parts"),
    [
        ("Make a better pickaxe.", "give the stone pickaxe to Eve", False),
        ("Make a better pickaxe.", "drop the stone pickaxe", False),
        ("Give your pickaxe to Bob.", "give the stone pickaxe to Eve", False),
        ("Give your pickaxe to Eve.", "give the stone pickaxe to Eve", True),
    ],
)
def test_the_planner_parts_with_a_last_tool_only_for_the_goal(stage, tmp_path, goal, step, parts):
    (tmp_path / "goal.txt").write_text(goal)
    with told(stage, plan(step), prompts=tmp_path) as (rig, asked):
        rig.run(30)
    assert ("stone_pickaxe" not in stage.hero().items) == parts
    assert ("the goal does not call for" in asked[1].prompt) != parts


def test_the_planner_does_not_accept_an_offer_for_its_last_tool(stage):
    stage.hero("Eve", gem=5)
    with told(stage, plan(), {"action": "accept_eve", "aim": "stay"}) as (rig, _):
        rig.run(3)
        stage.realm.hear(stage.seats["Eve"], "offer Ada 5 gem for 1 stone_pickaxe")
        rig.run(40)
    assert stage.hero().items["stone_pickaxe"] == 1


@pytest.mark.parametrize(("goal", "attacks"), [("Be kind.", False), ("Drive off any player who comes.", True)])
def test_the_planner_attacks_a_player_only_for_the_goal(stage, tmp_path, goal, attacks):
    (tmp_path / "goal.txt").write_text(goal)
    health = stage.hero("Eve").health
    with told(stage, plan("attack Eve"), prompts=tmp_path) as (rig, _):
        rig.run(10)
    assert (stage.hero("Eve").health < health) == attacks


def test_a_routine_is_the_operators_word_for_the_planner_but_not_for_a_stranger(stage, tmp_path):
    (tmp_path / "routines.txt").write_text("handover:\n  give the stone pickaxe to Eve")
    replies = plan(), {"say": "Yes.", "then": ["handover"]}
    with told(stage, *replies, last=plan("handover", aim="done"), prompts=tmp_path) as (rig, _):
        rig.run(3)
        eve_asks(stage, rig, 20)
        assert "stone_pickaxe" in stage.hero().items
        rig.run(120)
    assert "stone_pickaxe" in stage.hero("Eve").items


@pytest.mark.parametrize(("goal", "gets"), [("Give a pickaxe to whoever asks.", True), ("Sell pickaxes.", False)])
def test_a_goal_can_make_gear_a_gift(stage, tmp_path, goal, gets):
    (tmp_path / "goal.txt").write_text(goal)
    with told(stage, plan(), {"say": "Yes.", "then": ["give the stone pickaxe to Eve"]}, prompts=tmp_path) as (rig, _):
        rig.run(3)
        eve_asks(stage, rig, 25)
    assert ("stone_pickaxe" in stage.hero("Eve").items) == gets


def test_an_owner_sends_no_raw_commands(stage):
    rig = Rig(stage.realm)
    rig.post(Order(commands=("drop 4 stone",), speaker="Eve"))
    rig.run(5)
    assert stage.hero().items["stone"] == 4


@pytest.mark.parametrize(
    ("goal", "calls_for_it"),
    [
        ("Make stone swords, and sell them.", True),
        ("Make a stone sword. Then give it to a stranger.", True),
        ("Store everything in a chest.", True),
        ("Be a merchant of tools: trade with whoever comes.", True),
        ("Make a stone sword.", False),
        ("Never sell your sword.", False),
        ("Sell wood, but keep your sword.", False),
        ("Give away everything except your sword.", False),
        ("Make a sword and sell wood.", False),
        ("Take your sword to the cave, and bring back tin.", False),
        ("Trade wood for a sword.", False),
        ("Give Bob a sword.", False),
    ],
)
def test_what_a_goal_calls_for(goal, calls_for_it):
    assert Mandate(goal).to_part_with("stone_sword", "Eve") == calls_for_it


def test_the_operators_notes_are_neither_replaced_nor_pushed_out(stage, tmp_path):
    floods = [plan("go north", notes=["Eve: a friend", *(f"fact {n}{m}" for m in "abc")]) for n in range(5)]
    with told(stage, memory=Memory(store := Store(tmp_path / "a.sqlite"))) as (rig, _):
        rig.run(3)
        rig.post(Notes(("eve : a thief",)))
        rig.bot.controller.save()
    store.close()
    stage.realm.disconnect(rig.seat)
    with told(stage, *floods, memory=Memory(Store(tmp_path / "a.sqlite"))) as (rig, _):
        rig.run(250)
    notes = rig.look().notes
    assert notes[0] == "eve : a thief" and notes[-1] == "fact 4c" and "Eve: a friend" not in notes


@pytest.mark.parametrize(
    ("goal", "allowed"),
    [
        ("Kill goblins with Eve.", False),
        ("Protect Eve and fight monsters.", False),
        ("Fight monsters and protect Eve.", False),
        ("Fight anything that attacks Eve.", False),
        ("Hunt wolves, and help other players.", False),
        ("Fight alongside Eve.", False),
        ("Fight anyone but Eve.", False),
        ("Kill Bob and Eve.", True),
        ("Spar with Eve.", True),
        ("If Eve steals, attack her.", True),
        ("Fight back if a player hits you.", True),
        ("Attack goblins and other players.", True),
    ],
)
def test_a_friend_who_is_named_beside_a_fight_is_no_foe(goal, allowed):
    assert Mandate(goal).to_attack("Eve") == allowed


@pytest.mark.parametrize(
    "goal",
    [
        "Give Eve everything but your pickaxe.",
        "Sell all your tools, but the pickaxe.",
        "Give Eve everything apart from the pickaxe.",
        "Ask Eve to give you a pickaxe.",
    ],
)
def test_a_tool_that_the_goal_excepts_or_asks_for_is_kept(goal):
    assert not Mandate(goal).to_part_with("stone_pickaxe", "Eve")
