"""The wire, with no server: what is written is read back, and no bytes at all can hang or crash the client."""

import struct
from collections import Counter
from contextlib import suppress
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent.core.errors import Garbled, Problem
from agent.games.crossfire.handling.shopping import price_in
from agent.games.crossfire.wire import frames
from agent.games.crossfire.wire.creation import Allowance, share_points
from agent.games.crossfire.wire.link import encode, framed, split
from agent.games.crossfire.wire.screen import SIGHT, VIEW, Screen
from agent.games.crossfire.world.atlas import Atlas
from agent.memory import Memory
from agent.viewer.state_cache import encode as to_json
from tests.crossfire.rig import bot_for, cell, frame, place

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)
PNG = frames.PNG + bytes(8) + struct.pack(">II", 64, 32)
ITEM = struct.pack(">IIiI", 7, 0x200, 1500, 3) + b"\x0aaxe\0axes\0\0" + struct.pack(">HBIH", 0, 0, 2, 106)
NAMES = ["floor.111", "wall_A.111", "goblin.131", "orc_gen.111", "stair_down.111", "door_1.111", "grate.118", "man.111"]
SESSION = [
    "addme_success",
    frame("player", "III", 1, 0, 1),
    frame("stats", "BhBhBhBQ", 1, 20, 2, 30, 18, 900, 28, 5),
    *(frame("face2", "HBI", number, 0, 9, tail=name.encode()) for number, name in enumerate(NAMES, 1)),
    frame("anim", "HHHH", 1, 0, 1, 2),
    frame("image2", "IBI", 5, 0, len(PNG), tail=PNG),
    "newmap",
    "drawextinfo 0 10 0 Cellar (/town/cellar) in Town",
    frame("map2", tail=b"".join(cell(x, y, {0: 1}) for x in range(9, 16) for y in range(9, 16))),
    "tick",
    frame("map2", tail=cell(13, 12, {6: 3}) + cell(10, 10, {1: 5}) + cell(14, 14, {1: 4, 3: 7}) + cell(9, 9, {6: 8})),
    frame("item2", "I", 0, tail=ITEM),
    frame("upditem", "BII", 1, 7, 1),
    frame("addquest", "IH", 4, 3, tail=b"Rat" + bytes(10) + b"\0\2Go"),
    "drawextinfo 0 6 1 Sage says: Try [b]east[/b].",
    frame("comc", "HI", 1, 0),
    "tick",
    frame("map2", tail=place(0, 1, 1)),
    frame("delitem", "I", 7),
    "delinv 0",
    frame("comc", "HI", 1, 0),
    "tick",
]


def play(lines):
    bot = bot_for("crossfire://127.0.0.1:1")
    bot.controller.connected(0)
    for line in lines:
        bot.controller.step([line], 1)
    return bot, bot.controller.snapshot(1)


@quick
@given(st.lists(st.binary(max_size=300), max_size=8), st.lists(st.integers(0, 2500), max_size=6))
def test_frames_come_whole_however_the_stream_is_cut(bodies, cuts):
    data, stream, lines = b"".join(map(framed, bodies)), bytearray(), []
    for start, end in pairwise([0, *sorted(cuts), None]):
        stream += data[start:end]
        lines += split(stream)
    assert [line.encode("latin-1") for line in lines] == bodies
    assert not stream


@settings(quick, max_examples=600)
@given(st.sampled_from(sorted(frames.DECODERS)), st.binary(max_size=60))
def test_any_body_is_decoded_or_skipped(word, body):
    with suppress(Garbled):
        assert isinstance(frames.decode(frame(word, tail=body)), tuple)


@pytest.mark.parametrize("word", sorted(frames.DECODERS))
@pytest.mark.parametrize("byte", [b"\0", b"\xff", b" ", b"["])
def test_the_longest_frame_is_decoded_or_skipped(word, byte):
    bot, _ = play([*SESSION, frame(word, tail=byte * 65_000), "tick"] if word != "accountplayers" else SESSION)
    assert bot.game.tick >= 3


def test_a_session_is_understood():
    bot, state = play(SESSION)
    assert bot.controller.tally.skipped_lines == 0
    assert state.view["area"]["name"] == "Cellar"
    assert [being["stance"] for being in state.view["beings"].values()] == ["hostile", "hostile", "peaceful"]
    assert [exit["size"] for exit in state.view["exits"].values()] == [(2, 1)]
    assert 'Quest "Rat": "Go"' in state.observation.situation
    assert 'earlier, sage: "Try east."' in state.observation.sees


@pytest.mark.parametrize("seed", range(2))
def test_a_damaged_session_ends_in_a_state_or_a_plain_error(seed):
    rng, shown = Random(seed), 0

    def damaged(line):
        at = rng.randrange(len(line))
        noise = chr(rng.randrange(256))
        return rng.choice([line[:at], line[:at] + noise + line[at + 1 :], line + noise, rng.choice(SESSION)])

    for _ in range(25):
        with suppress(Problem, ConnectionError):
            _, state = play([damaged(line) if rng.random() < 0.15 else line for line in SESSION * 3])
            if "scenery" in to_json(state.view):
                shown += 1
    assert shown > 10


def test_a_hero_scrolled_off_the_edge_of_its_area_goes_on_in_a_new_one():
    ground = frame("map2", tail=place(40, 0, 1) + cell(12, 12, {0: 1}))
    turn = [ground, frame("comc", "HI", 1, 0), "tick", "drawextinfo 0 10 0 Field (/world/a) in Wilds", "tick"]
    bot, state = play([*SESSION, *turn * 20])
    assert len(bot.game.state.atlas.areas) > 1
    assert 0 <= min(state.view["you"]["at"]) <= max(state.view["you"]["at"]) < 512


def test_text_never_becomes_a_frame_of_its_own():
    for line in ("say apply 5", "say \0accountpw", "north\0", "\1say " + "x" * 70_000):
        assert [line[:5] for line in split(bytearray(encode(line)))] == ["ncom "]
    assert play(SESSION)[0].game.command("\0accountpw").withheld


@pytest.mark.parametrize("seed", range(5))
def test_the_scrolling_map_shows_what_the_server_sees(seed):
    def face(x, y):
        return 1 + (x * 31 + y * 17) % 1000

    def view(at):
        return {(at[0] + x - SIGHT, at[1] + y - SIGHT): (x, y) for x in range(VIEW) for y in range(VIEW)}

    rng, screen, at, sent = Random(seed), Screen(), (0, 0), {}
    for _ in range(30):
        step = rng.randint(-2, 2), rng.randint(-2, 2)
        at = at[0] + step[0], at[1] + step[1]
        news = b"".join(cell(*spot, {0: face(*place)}) for place, spot in view(at).items() if place not in sent)
        screen.update(frames.decode(frame("map2", tail=place(*step, 1) + news)))
        sent = view(at)
    assert screen.at == at
    assert {place: layers[0] for place, layers in screen.cells.items()} == {place: face(*place) for place in sent}


@pytest.mark.parametrize("seed", range(10))
def test_a_place_is_recognised_from_anywhere_in_it_and_another_is_not(seed):
    rng, atlas = Random(seed), Atlas(Memory())

    def ground():
        looks = ["floor", "floor", "floor wall", "grass", "grass tree"]
        return {(x, y): rng.choice(looks) for x in range(240, 280) for y in range(240, 280)}

    def seen_from(at, ground):
        return {(x, y): ground[at[0] + x, at[1] + y] for x in range(-4, 5) for y in range(-4, 5)}

    known, at = ground(), (rng.randrange(245, 275), rng.randrange(245, 275))
    area = atlas.add("Cellar", "/cellar", 0)
    atlas.remember(area, {place: f"{look};coin" for place, look in known.items()})
    view = seen_from(at, known) | {(1, 1): "floor rubble"}
    assert atlas.recognise("/cellar", view, None) == (area, at)
    assert atlas.recognise("/attic", view, None) is None
    assert atlas.recognise("/cellar", seen_from(at, ground()), None) is None


def test_rooms_that_differ_only_in_their_stairs_are_told_apart():
    atlas, room = Atlas(Memory()), {(x, y): "floor" for x in range(-2, 3) for y in range(-2, 3)}
    stairs = {(0, 0): "floor up", (0, 1): "floor down"}
    area = atlas.add("Tower", "/tower", 0)
    atlas.remember(area, {(256 + x, 256 + y): f"{look};" for (x, y), look in (room | stairs).items()})
    assert atlas.recognise("/tower", room | stairs, None, stairs) == (area, (256, 256))
    assert atlas.recognise("/tower", room | {(0, 0): "floor down", (0, 1): "floor up"}, None, stairs) is None


@quick
@given(st.dictionaries(st.sampled_from(["Str", "Dex", "Con", "Int", "Wis", "Pow", "Cha"]), st.integers(-10, 9)))
def test_points_are_shared_within_the_servers_rules(bonuses):
    stats = share_points(Counter(bonuses), ["Str", "Pow Int"], Allowance())
    assert sum(stats.values()) == 84
    assert all(3 <= points <= 18 and points + bonuses.get(name, 0) >= 1 for name, points in stats.items())


def test_prices_are_read_in_silver():
    assert price_in(["That is a ration.", "It would cost you 4 platinum coins, 1 gold coin and 9 silver coins."]) == 219
    assert price_in(["You are offered 3 gold coins for it."]) is None
