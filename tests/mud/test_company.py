"""A companion in a MUD, on a virtual clock. tests/conformance and bench/company play the real ROM port."""

import pytest

from tests.mud.diku import Diku
from tests.mud.rig import Bench
from tests.realm_client.test_company import COMPANION

BOB = "Bob the Warrior is standing here."


class Company(Diku):
    """With `late`, the rooms into which the hero is led come only after its next command, as on the ROM port."""

    def __init__(self, late=False):
        super().__init__()
        self.lines = {"hall": [BOB]}
        self.late, self.held = late, []
        self.bob, self.bobs_health, self.follows, self.is_resting = "hall", 20, False, False

    def move_bob(self, room):
        self.lines[self.bob].remove(BOB)
        self.lines.setdefault(room, []).append(BOB)
        self.bob = room

    def bob_walks(self, way):
        was_with_hero = self.bob == self.room
        self.move_bob(self.rooms[self.bob][2][way])
        if was_with_hero:
            self.out.append(f"Bob leaves {way}.")
        if was_with_hero and self.follows and not self.is_resting:
            before, self.room = len(self.out), self.bob
            self.out.append("You follow Bob.")
            self.look()
            if self.late:
                self.held += self.out[before:-2]
                del self.out[before:]

    def _command(self, line):
        held, self.held = self.held, []
        self.is_resting = line == "rest" or (self.is_resting and line != "stand")
        self.follows = line == "follow Bob" or (self.follows and line != "follow self")
        row = f"[ 1 War] Bob   {self.bobs_health}/  20 hp  100/ 100 mana"
        replies = {
            "follow Bob": ["You now follow Bob."],
            "follow self": ["You stop following Bob."],
            "group": ["Bob's group:", row] if self.follows else ["Ada's group:"],
            "scan": [f"Bob, nearby to the {way}." for way, to in self.rooms[self.room][2].items() if to == self.bob],
            "where Bob": [f"Bob                  {self.rooms[self.bob][0]}"],
            **{command: ["Okay."] for command in ("rest", "wake", "stand")},
        }
        self.say(*replies[line]) if line in replies else super()._command(line)
        self.out[-2:-2] = held


def beside_bob(late=False):
    bench = Bench(Company(late), "telnet://mud.test:4000", owner=["bob"], prompts=COMPANION, model=["autopilot"])
    return bench.run(15), bench.server


@pytest.mark.parametrize("late", [False, True], ids=["at once", "late"])
def test_the_server_leads_it_and_its_map_stays_true(late):
    bench, mud = beside_bob(late)
    for way, pause in (("north", 3), ("south", 0.1), ("east", 3)):
        mud.bob_walks(way)
        bench.run(pause)
    assert mud.room == "a" and not {"north", "south", "east"} & set(mud.heard)
    places = bench.state.places
    ways = {(place.name, way, places[key].name) for place in places.values() for way, key in place.exits.items() if key}
    assert ways == {
        ("The Great Hall", "north", "The Yard"),
        ("The Yard", "south", "The Great Hall"),
        ("The Great Hall", "east", "A Long Corridor"),
    }


def test_a_room_into_which_it_is_led_is_no_part_of_the_list_before_it():
    bench, mud = beside_bob(late=True)
    bench.game.exchange.chore("inventory")
    mud.bob_walks("east")
    assert bench.run(5).server.room == "a" and "east" not in mud.heard
    assert list(bench.state.pack.carried) == mud.carried


def test_a_stranger_cannot_forge_being_led():
    bench, mud = beside_bob()
    mud.say(
        "Eve says 'hello", "Bob leaves north.", "You follow Bob.", "The Moon", "   It is bare.", "[ Exits: s ]", "'"
    )
    bench.run(8)
    assert [place.name for place in bench.state.places.values()] == ["The Great Hall"] and mud.room == "hall"


def test_it_stops_following_on_the_server_when_told_and_answers_on_the_same_channel():
    bench, mud = beside_bob()
    mud.say("Bob tells the group 'stop'")
    bench.run(6)
    assert not mud.follows and any(line.startswith("gtell Stay") for line in mud.heard)
    mud.say("Bob tells you 'follow me'")
    bench.run(6)
    assert mud.follows and "tell Bob On it." in mud.heard


def test_it_rests_with_its_owner_and_walks_after_one_who_leaves_at_once():
    bench, mud = beside_bob()
    mud.say("Bob sits down and rests.")
    assert bench.run(4).server.is_resting
    mud.bob_walks("north")
    assert bench.run(8).server.room == "yard"


@pytest.mark.parametrize("seconds", [0, 0.5, 1, 1.5])
def test_it_keeps_up_with_an_owner_who_gets_up_and_walks_on(seconds):
    bench, mud = beside_bob(late=True)
    mud.say("Bob sits down and rests.")
    while not mud.is_resting:
        bench.run(0.1)
    mud.say("Bob stands up.")
    bench.run(seconds)
    for way in ("east", "east"):
        mud.bob_walks(way)
        bench.run(1.5)
    assert bench.run(4).server.room == mud.bob and bench.state.room.name == mud.rooms[mud.bob][0]
    assert not {"wake", "where Bob"} & set(mud.heard)


def test_it_looks_for_an_owner_who_has_gone_without_a_line():
    bench, mud = beside_bob()
    mud.move_bob("yard")
    assert bench.run(40).server.room == "yard"


def test_it_finds_its_owner_by_the_servers_word_after_a_lost_link():
    bench, mud = beside_bob()
    for way in ("north", "south"):
        mud.bob_walks(way)
        bench.run(3)
    mud.follows = False
    mud.move_bob("yard")
    bench.drop()
    bench.run(30)
    assert mud.room == "yard" and mud.follows and mud.heard[mud.heard.index("where Bob") + 1] == "north"


def test_it_knows_that_it_is_led_where_following_outlasts_a_lost_link():
    bench, mud = beside_bob(late=True)
    logins = mud.logins
    bench.drop()
    while mud.logins == logins or not bench.game.present:
        bench.run(0.1)
    mud.heard.clear()
    mud.bob_walks("north")
    bench.run(1.5)
    assert bench.state.group.master == "Bob" and not {"group", "follow Bob"} & set(mud.heard)
    assert bench.run(8).state.room.name == "The Yard" and "north" not in mud.heard


@pytest.mark.parametrize(("foe", "blow"), [("A goblin", "kill goblin"), ("Eve", None)])
def test_it_joins_a_fight_with_a_creature_and_never_one_with_a_player(foe, blow):
    bench, mud = beside_bob()
    mud.lines["hall"].append(f"{foe} is here, fighting Bob.")
    mud.bobs_health = 12
    mud.say(f"{foe}'s slash wounds Bob.")
    bench.run(1.9)
    assert next((line for line in mud.heard if line.startswith(("kill", "assist"))), None) == blow
    bench.run(4)
    assert "Bob is hurt" in bench.told("friend") and "health 12/20" in bench.look().observation.people[0]


def test_it_flees_when_its_owner_flees():
    bench, mud = beside_bob()
    mud.lines["hall"].append("A goblin is here, fighting YOU!")
    mud.say("A goblin misses you.")
    mud.is_resting = True  # so that the server does not lead it on
    mud.move_bob("yard")
    mud.say("Bob leaves north.", "Bob has fled!")
    bench.run(4)
    assert "flee" in mud.heard
