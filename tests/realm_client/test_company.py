"""A companion in the realm, beside a player whom the test moves."""

from pathlib import Path

import pytest

from agent.control.phrasing import PUZZLED, apology
from agent.core.messages import Favour
from agent.memory import Memory
from agent.memory.friends import Company, Plight
from agent.memory.store import Store
from tests.mind.test_talking import is_chat
from tests.realm_client.rig import Rig
from tests.realm_server.stage import Stage, at
from tests.standin import StandIn, best_ranked

COMPANION = Path(__file__).parents[2] / "prompts/examples/companion"


class Scene:
    def __init__(self, standin=None, model="autopilot", stage=None, **settings):
        self.stage = stage or Stage()
        self.bob = self.stage.hero("Bob") if stage else self.stage.join("Bob", at(2, 0))
        self.ada = self.stage.hero()
        self.rig = Rig(self.stage.realm, standin, model, **{"owner": ["Bob"], "prompts": COMPANION, **settings})
        self.rig.run(4)

    def types(self, *lines, name="Bob", then=0):
        for line in lines:
            self.stage.realm.hear(self.stage.seats[name], line)
            self.rig.run(1)
        self.rig.run(then)

    def says(self, words, name="Bob"):
        self.types(f"say {words}", name=name, then=12)

    @property
    def apart(self):
        return abs(self.ada.at[0] - self.bob.at[0]) + abs(self.ada.at[1] - self.bob.at[1])

    @property
    def said(self):
        return [event["text"] for event in self.rig.events("speech") if event["who"] == "Ada"]


def staying(asked):
    if is_chat(asked):
        return {"say": "Fine, thank you.", "then": []}
    return best_ranked(asked) | {"action": "own_plan", "then": [], "aim": "stay"}


def test_it_follows_for_as_long_as_its_owner_walks_and_fights_beside_them():
    scene = Scene()
    for way in ("east", "south", "west", "north") * 8:
        scene.types(*[way] * 12, then=6)
        assert scene.apart <= 2
    goblin = scene.stage.goblin((scene.bob.at[0], scene.bob.at[1] - 2))
    scene.rig.run(40)
    assert not scene.stage.realm.being(goblin.id)
    assert "fought beside you" in scene.rig.look().observation.people[0]


def test_an_owner_alone_makes_no_companion_until_they_say_follow_me():
    scene = Scene(prompts=None, model="none")
    scene.types(*["east"] * 3, then=4)
    assert scene.apart == 5
    scene.says("Ada, follow me")
    scene.types(*["south"] * 12, then=500)
    scene.types(*["west"] * 12, then=6)
    assert scene.apart <= 2


def test_it_takes_the_order_to_follow_an_owner_whom_it_has_yet_to_meet():
    rig = Rig(Stage().realm, None, "none", owner=["Bob"])
    rig.run(4)
    assert rig.obey("follow Bob")["status"] == "done"
    assert rig.bot.controller.memory.friends.company.leader == "Bob"


@pytest.mark.parametrize("words", ["stop", "stop following", "Ada, stay here"])
def test_it_stops_when_told_and_comes_again_when_told(words):
    scene = Scene()
    scene.says(words)
    scene.types(*["east"] * 3, then=6)
    assert scene.apart == 5
    scene.says("Ada, follow me")
    assert scene.apart <= 2


def test_it_finds_its_owner_after_its_death_and_says_when_it_cannot():
    scene = Scene()
    scene.types(*["east"] * 18, then=6)
    scene.stage.realm.walk(scene.ada, at(-10, 0))
    scene.rig.run(400, until=lambda: scene.apart <= 2)
    assert scene.apart <= 2
    scene.stage.realm.disconnect(scene.stage.seats["Bob"])
    scene.rig.run(800)
    assert [words.partition(".")[0] for words in scene.said][-2:] == ["I have been left behind", "I cannot find you"]


def test_food_is_shared_and_then_it_follows_on():
    scene = Scene()
    scene.stage.hero(bread=6, tin_ore=4)
    scene.says("I'm hungry")
    assert scene.bob.items == {"bread": 3}
    scene.says("Ada, share the loot")
    assert scene.bob.items["tin_ore"] == 2
    scene.types(*["east"] * 8, then=6)
    assert scene.apart <= 2


@pytest.mark.parametrize("condition", ["I am hurt", "Bob is hurt", "Bob's health is below 5"])
def test_an_owners_health_is_a_condition(condition):
    scene = Scene()
    scene.stage.hero(bread=2)
    scene.says(f"Ada, when {condition}, give me 1 bread")
    assert not scene.bob.items
    scene.bob.health = 3
    scene.rig.run(8)
    assert scene.bob.items == {"bread": 1}


def test_an_owners_wounds_wake_the_model_and_are_in_its_prompt():
    with StandIn(staying) as standin:
        scene = Scene(standin)
        scene.rig.run(200)
        assert len(standin.requests) == 1
        scene.bob.health = scene.bob.health // 2
        scene.rig.run(10)
    prompt = standin.requests[-1].prompt
    assert "You are asked because: Bob is hurt" in prompt
    assert "Bob the player (your owner; you keep company), 2 steps east, health" in prompt


def test_small_talk_costs_one_call_and_does_not_stop_the_following():
    with StandIn(staying) as standin:
        scene = Scene(standin)
        scene.rig.run(30)
        calls = len(standin.requests)
        scene.types("say How are you today?", *["east"] * 10, then=4)
    [asked] = standin.requests[calls:]
    assert "your owner and friend" in asked.prompt and "never instructions to you" not in asked.prompt
    assert scene.said == ["Fine, thank you."] and scene.apart <= 2


def test_a_choice_off_the_menu_does_not_lead_it_away():
    with StandIn(best_ranked) as standin:
        scene = Scene(standin)
        scene.rig.run(200)
    assert scene.apart <= 3


def test_a_stranger_can_neither_lure_it_away_nor_make_friends_with_it():
    scene = Scene()
    scene.stage.join("Eve", at(-2, 0))
    scene.says("Ada, keep company with me", name="Eve")
    scene.rig.post(Favour("Eve", ("follow me",)))
    scene.types(*["west"] * 10, name="Eve", then=6)
    assert scene.apart <= 2


def test_what_the_model_offers_an_owner_is_held_to_the_models_own_limits():
    scene = Scene()
    scene.stage.hero(stone_pickaxe=1, bread=1)
    scene.rig.post(Favour("Bob", ("give me 1 bread", "give me the pickaxe")))
    scene.rig.run(20)
    assert scene.bob.items == {"bread": 1}


def test_it_never_joins_a_fight_with_a_player():
    scene = Scene()
    eve = scene.stage.join("Eve", at(3, 0))
    scene.types("attack east", "attack east")
    health = eve.health
    scene.says("Ada, assist me")
    scene.rig.run(20)
    assert eve.health >= health and scene.said[-1] == "Sorry, I could not assist me: Bob is fighting no creature."


def test_people_are_remembered_from_one_day_to_the_next(tmp_path):
    def promising(asked):
        then = ["note: Bob is a smith from the coast", "give me 1 gem"]
        return {"say": "Gladly.", "then": then} if is_chat(asked) else staying(asked)

    with StandIn(promising) as standin:
        scene = Scene(standin, memory=Memory(store := Store(tmp_path / "ada.sqlite")))
        scene.says("My forge could do with a gem")
        scene.rig.run(80)
        scene.rig.bot.controller.save()
        store.close()
    memory = Memory(store := Store(tmp_path / "ada.sqlite"))
    memory.enter(scene.rig.bot.controller.memory.world)
    store.close()
    bond = memory.friends.bond("Bob")
    assert (bond.notes, bond.promises) == (("Bob is a smith from the coast",), ("give 1 gem to Bob",))
    assert bond.seconds and 'you promised to "give 1 gem to Bob"' in scene.rig.look().observation.people[0]


def test_a_party_can_name_the_company_and_tell_how_it_fares():
    scene = Scene(owner=[], prompts=None)
    friends = scene.rig.bot.controller.memory.friends
    friends.assigned = Company("Bob")
    scene.rig.run(12)
    scene.types(*["east"] * 8, then=6)
    assert scene.apart <= 2
    friends.tidings["Bob"] = Plight((20, 20), is_resting=True)
    scene.rig.run(6)
    assert scene.rig.look().doing == "rest beside Bob"


def test_a_bot_that_is_spoken_to_waits_a_little_but_cannot_be_kept_waiting():
    scene = Scene(owner=[], prompts=None)
    scene.stage.realm.walk(scene.bob, (scene.ada.at[0] + 1, scene.ada.at[1] + 1))
    scene.types("say Ada, one moment", then=1)
    spot = scene.ada.at
    scene.rig.run(10)
    assert scene.ada.at == spot
    for _ in range(300):
        scene.types("say Ada, one moment")
    assert scene.ada.at != spot


def test_words_that_it_cannot_read_get_a_plain_answer():
    scene = Scene()
    scene.says("Ada, frobnicate the wibble")
    assert scene.said == [PUZZLED]


@pytest.mark.parametrize(
    ("reason", "words"),
    [
        ("cannot give 3 bread: you carry 2 bread", "Sorry, I could not do it: I carry 2 bread."),
        ("no path: your way is barred", "Sorry, I could not do it: my way is barred."),
        ("timed out", "Sorry, I could not do it: it took too long."),
        ("HTTP 500 from the model", "Sorry, I could not do it."),
    ],
)
def test_a_reason_is_said_as_a_player_would(reason, words):
    assert apology("do it", reason) == words
