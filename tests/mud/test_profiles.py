"""Profiles as users write them, Evennia's way of naming things, and the graph of rooms."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.core.errors import Problem
from agent.games.mud.profile_files import load_profile
from agent.games.mud.words import DIRECTIONS
from agent.games.mud.world.map import Room, RoomMap
from agent.language.intent import Intent
from agent.memory import Memory
from agent.rpg.graph import routes
from tests.mud.rig import bot_for


def saved(tmp_path, text):
    path = tmp_path / "mine.toml"
    path.write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    return load_profile(str(path), "generic")


def test_a_file_holds_only_what_differs(tmp_path):
    profile = saved(tmp_path, 'base = "Evennia"\n[manners]\nverbs = "... Dance"\n[hear]\nrefused = ["...", "^Nope"]\n')
    assert profile.limits == load_profile("evennia", "generic").limits
    assert {"dance", "climb"} <= set(profile.manners.verbs)
    assert all(map(profile.hear.refused.search, ["nope.", "Could not find 'x'.", "You cannot go."]))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[room]\ntitle = '('", "room.title: not a regular expression"),
        ("[room]\ntitle = 3", "room.title"),
        ("[room]\ntitel = 'x'", "room.titel"),
        ("[limits]\npace = 0", "limits.pace"),
        ("[link]\nencoding = 'klingon'", "no such encoding"),
        ("[login]\nsteps = [{ when = 'x' }]", "login.steps.0.send"),
        ("base = 'moo'", "no base 'moo'"),
        ("version = 2", "version"),
        ("[room", "not valid TOML"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, complaint):
    with pytest.raises(Problem, match=complaint):
        saved(tmp_path, text)


def test_an_unknown_name_lists_the_shipped_ones():
    with pytest.raises(Problem, match="circle, darkpawns, evennia, generic, lp, rom"):
        load_profile("moo", "generic")


def test_evennia_numbers_things_by_their_whole_name():
    game = bot_for("telnet://bench", profile="evennia").game
    room = [
        "\x1b[1m\x1b[36mShed(#7)\x1b[0m",
        "Dusty.",
        "Exits: salt and pepper lane, north, and out",
        "Characters: Bob",
    ]
    for line in (*room, "You see: two red balls, a key, and a blue ball"):
        game.read(line, 1)
    game.poll(2)
    assert game.state.location.exits() == ["salt and pepper lane", "north", "out"] and game.state.here == "Shed 1"
    intents = [Intent("take", "red ball", {"ordinal": "2"}), Intent("take", "red ball"), Intent("take", "blue ball")]
    commands = [next(game.option(intent).skill()) for intent in intents]
    assert commands == ["get red ball-2", "get red ball-1", "get blue ball"]
    assert "player" in game.option(Intent("fight", "bob")).withheld


def test_a_thing_that_has_attacked_is_a_foe_and_no_loot():
    game = bot_for("telnet://bench", profile="evennia").game
    shed = ["\x1b[1m\x1b[36mShed\x1b[0m", "Dusty.", "Exits: out", "You see: a Grey shape and a key"]
    for now, lines in ((1, shed), (3, ["Grey shape slash at you with claws."]), (30, shed)):
        for line in lines:
            game.read(line, now)
        game.poll(now + 1)
    offered = {option.id for option in game.options() if not option.withheld}
    assert {"fight_grey_shape", "take_key"} <= offered and not {"take_grey_shape", "fight_key"} & offered
    assert game.observe().sees == ("a Grey shape (it has attacked you)", "a key")


@given(st.integers())
def test_a_field_of_rooms_that_are_all_alike_is_mapped_once(seed):
    rng, tiles, at, key, way, keys = Random(seed), RoomMap(Memory().cells.places), (0, 0), "", "", {}
    for now in range(60):
        beside = {name: (at[0] + x, at[1] + y) for name, (x, y, _) in list(DIRECTIONS.items())[:4]}
        exits = [name for name, cell in beside.items() if max(map(abs, cell)) < 3]
        key = tiles.enter(Room("A Field", "Grass. " + rng.choice(["It rains.", "It is dry."]), exits), key, way, now)
        assert keys.setdefault(at, key) == key
        way = rng.choice(exits)
        at = beside[way]
    reached = routes(key, lambda near: ((way, far, 1) for way, far in tiles.onward(near)))
    assert len(tiles.places) == len(keys) == len(list(reached))


def test_the_reply_to_a_close_look_is_kept_though_it_has_a_title():
    game = bot_for("telnet://bench", profile="evennia").game
    game.admit(0)
    game.state.replies.want_next()
    game.acted("look pillar", 1)
    for line in ("\x1b[1m\x1b[36mpillar\x1b[0m", "Its face shifts.", "You see a woman on a horse."):
        game.read(line, 1)
    [event] = game.poll(2)
    assert event.text == "look pillar: pillar: Its face shifts. You see a woman on a horse." and event.data["urgent"]
    assert "woman on a horse" in game.observe().knows[0] and not game.state.places


def test_a_creature_that_arrives_by_name_is_no_player_and_is_left_before_it_strikes_again():
    game, events = bot_for("telnet://bench", profile="evennia").game, []
    game.admit(0)

    def show(now, *lines):
        events.extend([*(event for line in lines for event in game.read(line, now)), *game.poll(now + 1)])

    show(1, "\x1b[1m\x1b[36mYard\x1b[0m", "Wet.", "Exits: shed")
    show(3, "Grey shape arrives to Yard from Shed.", "Grey shape slash at you with claws.")
    game.acted("shed", 5)
    show(5, "\x1b[1m\x1b[36mShed\x1b[0m", "Dusty.", "Exits: yard")
    assert "Fled from Grey shape to Shed" in [event.text for event in events]
    assert not game.state.ways.is_dangerous("Yard 1")
    show(9, "Grey shape arrives to Shed from Yard.")
    assert game.observe().sees == ("Grey shape (it has attacked you)",) and not game.reflexes()
    game.poll(11)
    assert [option.id for option in game.reflexes()] == ["flee"]
    show(12, "You fall to the ground, defeated.")
    assert not game.my_turn and "Shed" not in game.observe().situation


@pytest.mark.parametrize(
    "verbs",
    [
        '"pray ... kneel"',
        '"pray kneel ..."',
        '["pray", "...", "kneel"]',
        '["pray ...", "kneel"]',
        '"""\n ...\npray kneel"""',
    ],
)
def test_three_dots_keep_the_base_words_wherever_they_stand(tmp_path, verbs):
    base = load_profile("generic", "generic").manners.verbs
    assert set(saved(tmp_path, f"[manners]\nverbs = {verbs}").manners.verbs) == {*base, "pray", "kneel"}


@pytest.mark.parametrize("entry", ['"..."', '["^Nay", "..."]', '["^Nay", " ... ", "^No"]'])
@pytest.mark.parametrize(("name", "line"), [("refused", "You cannot go."), ("tired", "You are too tired.")])
def test_and_the_base_patterns(tmp_path, entry, name, line):
    pattern = getattr(saved(tmp_path, f"[hear]\n{name} = {entry}").hear, name)
    assert pattern.search(line) and not pattern.search("The sun rises.")


@pytest.mark.parametrize(
    "text",
    [
        *(f'[hear]\nrefused = ["{dots}", "^Nay"]' for dots in ("..", "....", "…", ". . .", "...,")),
        *(f'[hear]\ntired = "{entry}"' for entry in ("... ^Nay", "...|^Nay", "^Nay|...", "^Nay ...")),
        *(f'[manners]\nverbs = "{entry}"' for entry in ("...pray", "… pray", ".. pray", "pray, ...,", ". . . pray")),
        '[login]\nsteps = [{ when = "...", send = "x" }]',
    ],
)
def test_a_near_miss_of_them_is_named(tmp_path, text):
    with pytest.raises(Problem, match="three full stops"):
        saved(tmp_path, text)


def test_a_pattern_may_begin_with_dots(tmp_path):
    assert saved(tmp_path, "[hear]\npassing = ['...', '...hold on']").hear.passing.search("...hold on.")
