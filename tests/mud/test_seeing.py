"""Rooms, prompts and fights in the wordings of the Diku and LP families, and the map that they make."""

import json
from random import Random

import pytest

from agent.games.mud.telnet.link import UNENDED
from agent.games.mud.words import DIRECTIONS
from agent.games.mud.world.map import Room
from tests.mud.diku import Diku
from tests.mud.rig import Bench, bot_for
from tests.needs import samples

URL = "telnet://bench"
GREEN, YELLOW = "\x1b[0;32m", "\x1b[0;33m"


def shown(lines, profile="generic"):
    game = bot_for(URL, profile=profile).game
    game.admit(0)
    game.acted("look", 1)
    for line in lines:
        game.read(line, 1)
    game.poll(9)
    return game


def things(game):
    return [(thing.kind, thing.name) for thing in game.state.room.things]


@pytest.mark.parametrize("profile", ["generic", "circle"])
def test_things_are_told_apart_by_colour(profile):
    room = ["A Yard", "A dog howls in the distance.", "[ Exits: n (e) ]", f"{GREEN}( 2) A stuffed owl stares at you."]
    room += [f"{YELLOW}A walking chest snaps at flies.", "Bob the Thief is standing here.", "...he glows!", "\x1b[0m"]
    assert things(shown([*room, "9H 9M 9V > "], profile)) == [
        *[("item", "A stuffed owl")] * 2,
        ("creature", "A walking chest"),
        ("person", "Bob"),
    ]


@pytest.mark.parametrize("profile", ["generic", "rom"])
@pytest.mark.parametrize("exits_last", [False, True])
def test_things_are_told_apart_by_indent(profile, exits_last):
    listed = ["     (Glowing) A stuffed owl stares at you.", "(White Aura) There is a mimic chained here."]
    listed += ["Gorm is here, waiting for trouble.", "Bob the Thief is here."]
    parts = [*listed, "[Exits: west]"] if exits_last else ["[Exits: west]", *listed]
    game = shown(["A Cell", "It is damp.", "", *parts, "", "<9hp 9m 9mv> "], profile)
    assert things(game) == [("item", "A stuffed owl"), ("creature", "a mimic"), ("creature", "Gorm"), ("person", "Bob")]
    assert game.state.room.text == "It is damp."


@pytest.mark.parametrize("title", ["The city gate.", "#3 First Street", "-=[ A Gate ]=-"])
def test_a_title_that_looks_like_prose_is_known_by_the_exits_below_it(title):
    game = shown(["A Yard", "It is muddy.", "[ Exits: n ]", "9H 9M 9V > "], "circle")
    for line in ("The sun rises.", title, "   It is shut.", "[ Exits: s ]", f"{YELLOW}A rat sits here.", "9H 9M 9V > "):
        game.read(line, 10)
    room = game.state.room
    assert (room.name, room.text, things(game)) == (title.strip("-=[ ]."), "It is shut.", [("creature", "A rat")])


def test_a_creature_with_a_first_name_is_no_player_to_be_answered():
    game = shown(["Tom arrives.", "You are in a mill.", "There is an exit to east.", "Tom the miller.", "> "], "lp")
    events = [*game.read("Tom says: Hello, Ada !", 10), *game.poll(11)]
    assert [event.data["npc"] for event in events if event.kind == "speech"] == [True]


def test_what_came_before_a_look_is_no_part_of_a_room_without_a_title():
    game = shown([], "lp")
    game.read("Rat died.", 10)
    game.acted("look", 10)
    for line in ("A small barn.", "There is an exit to east.", "> "):
        game.read(line, 10)
    assert game.state.room.name == "A small barn"


def test_a_short_line_of_wrapped_prose_is_no_title():
    lines = ["You are in a barn.", "There is hay on the", "floor.", "    There is one obvious exit: east", "> "]
    assert shown(lines).state.room.text == "You are in a barn. There is hay on the floor."


def test_a_speech_does_not_swallow_the_room_that_follows_it():
    lines = ["Harry says: Hello !", "You are on a road that runs", "along the wall.", "There is an exit to east.", "> "]
    assert shown(lines, "lp").state.room.text == "You are on a road that runs along the wall."


def test_a_description_may_follow_the_exits():
    text = ["You are in a cell.  Water drips from the", "roof.", "The only exit is west."]
    game = shown(
        ["A Cell", "[Exits: west]", *text, "     A key lies here.", "A rat gnaws a bone.", "", "<9hp 9m 9mv> "]
    )
    assert things(game) == [("item", "A key"), ("creature", "A rat")] and game.state.room.text.endswith("is west.")


@pytest.mark.parametrize("exits", [["    There are two obvious exits: south and east"], []])
def test_a_room_without_a_title_lists_things_by_label(exits):
    lines = [
        "You are in a barn.",
        "There is hay here.",
        *exits,
        "Rat.",
        "A long sword.",
        "Tom the miller.",
        "Bob the novice (neutral).",
        "> ",
    ]
    game = shown(lines, "lp")
    assert things(game) == [
        ("creature", "Rat"),
        ("item", "A long sword"),
        ("creature", "Tom the miller"),
        ("person", "Bob"),
    ]
    assert game.state.room.name == "A barn"


@pytest.mark.parametrize(
    ("prompt", "health", "moves"),
    [
        ("26H 100M 84V (news) (motd) > ", 26, 84),
        ("<-3hp 100m 98mv> ", -3, 98),
        ("<12/30hp 5/9m 40/50mv 120xp> ", 12, 40),
        ("[HP:12/30 Mana:5/9 Mv:40/50] ", 12, 40),
        ("< 12(30)H 5(9)M 40(50)V > ", 12, 40),
    ],
)
def test_any_prompt_is_read(prompt, health, moves):
    stats = shown([UNENDED + prompt]).state.body.stats
    assert (stats["health"], stats["moves"]) == (health, moves)


def test_a_score_may_be_a_table():
    stats = shown(["Race: Elf Level: 4", "Experience Points : 1,200  (50 to go)"]).state.body.stats
    assert (stats["level"], stats["experience"]) == (4, 1200)


@pytest.fixture
def diku():
    return Diku()


@pytest.fixture
def bench(diku):
    return Bench(diku, URL, model=["none"]).run(12)


@pytest.mark.parametrize(
    "blow",
    [
        "A goblin tickles you as he hits you.",
        "A goblin's claw *** DEMOLISHES *** you!",
        "Goblin hit you very hard.",
        "You reel as the goblin lands one on your nose.",
    ],
)
def test_a_blow_is_heard_in_any_wording(bench, diku, blow):
    diku.health = 4
    diku.say(blow)
    bench.run(2)
    assert bench.told("attacked") and "flee" in diku.heard


def test_a_kill_in_one_blow_is_a_success(bench):
    bench.order("kill the goblin")
    assert bench.look().orders[-1]["status"] == "done" and bench.told("kill") == ["Killed a goblin"]


def test_the_keyword_that_worked_is_remembered(bench, diku):
    diku.lines["hall"] = ["A creepy crawling thing scuttles about here."]
    answer = diku._command
    diku._command = lambda line: diku.say("They aren't here.") if "thing" in line else answer(line)
    bench.order(commands=("look",))
    assert bench.order("consider the thing")[1][:2] == ["consider thing", "consider crawling"]
    assert bench.order("kill the thing")[1][0] == "kill crawling"


def test_somebody_elses_fight_is_left_alone(bench, diku):
    diku.lines["hall"] = ["A goblin is here, fighting Bob!"]
    bench.order(commands=("look",))
    assert "somebody else is fighting it" in bench.order("kill the goblin")[0].text
    diku.say("A goblin is dead!  R.I.P.")
    assert not bench.run(1).told("kill")


def test_the_page_gets_every_room_on_a_spot_of_its_own():
    """Exits that join rooms at random fit no plane."""
    game, rng, first_spots = bot_for(URL).game, Random(1), {}
    while len(game.state.places) < 500:
        game.state.location.heading = rng.choice(list(DIRECTIONS)) * bool(game.state.here)
        game.reader.see(Room("A Cave", exits=list(DIRECTIONS), id=str(rng.randrange(600))))
        if len(game.state.places) % 50 == 0:
            for key, room in game.view()["rooms"].items():
                assert first_spots.setdefault(key, (*room["at"], room["floor"])) == (*room["at"], room["floor"])
    assert len(set(first_spots.values())) == 500


def replayed(family, profile, each_turn=lambda game: None):
    """A recording of a real server, from its first room on. Gives the events."""
    game, events, unended = bot_for(URL, profile=profile).game, [], ""
    for now, row in enumerate(map(json.loads, (samples() / f"muds/{family}.jsonl").read_text().splitlines())):
        text = row["text"].replace("\r", "").replace("\xff\xf9", "")
        if row["dir"] == "out":
            events += game.poll(now)
            if game.present:
                each_turn(game)
                game.outbox.clear()
                game.acted(text.strip(), now)
        elif game.present or "> " in text:
            game.presence.enter(0)
            *lines, unended = (unended + text).split("\n")
            events += [event for line in (*lines, UNENDED + unended) for event in game.read(line, now)]
            if any(event.kind == "death" for event in events):
                return game, events
    raise AssertionError("the recording has a death")


@pytest.mark.parametrize(
    ("family", "killed", "killer"),
    [
        ("circle", ["the newbie monster"], "knight templar"),
        ("rom", ["the monster", "the wimpy monster", "the big creature"], "diploma beast"),
        ("lp", ["Beggar"], "troll"),
    ],
)
@pytest.mark.parametrize("own_profile", [False, True], ids=["generic", "own"])
def test_the_fights_of_real_servers_are_followed(family, killed, killer, own_profile):
    _, events = replayed(family, family if own_profile else "generic")
    assert [event.text for event in events if event.kind == "kill"] == [f"Killed {name}" for name in killed]
    assert next(event.data["cause"] for event in events if event.kind == "death") == killer
