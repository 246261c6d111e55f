"""Where a piece lands, as the stand-in table measures it."""

import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.core.game import Login
from agent.games import open_game
from agent.language.intent import Intent
from agent.memory import Memory
from bench.tangram import measure
from tests.needs import samples
from tests.tangram.table import SHAPES, Table

WAYS = {
    "above": 1j,
    "below": -1j,
    "left_of": -1,
    "right_of": 1,
    "north_east_of": 1 + 1j,
    "south_east_of": 1 - 1j,
    "south_west_of": -1 - 1j,
    "north_west_of": -1 + 1j,
}


def shown(frame):
    game = open_game("", Login("tangram://localhost", "Ada"), Memory())
    game.read(frame, 0)
    return game


def place(table, piece, **args):
    """Makes the first play of a move, and gives the piece's origin."""
    option = shown(table.frame("playRequest")).option(Intent("place", piece.lower(), args))
    table.play(json.loads(next(option.skill())), table.poses)
    assert not table.collisions(piece)
    return table.poses[piece][0]


def test_200_boards_with_a_model_that_chooses_at_random():
    figures = measure(range(1, 201))
    assert figures["legal"] == figures["calls"] == figures["explained"] == 200
    assert figures["one play"] >= 190
    assert figures["with a reference"] > 80
    assert 0 < figures["widest gap"] <= 1


def test_the_stand_in_sees_collisions_and_gaps():
    table = Table(Green=(50 + 50j, 0), Yellow=(70 + 50j - 3.2j / 3.22, 0), Red=(10 + 50j, 0))
    assert table.gap("Green", "Yellow") == pytest.approx(20 - 51.2 / 3.37)
    assert [table.collisions(name) for name in table.poses] == [[], [], ["BOUNDARY"]]
    table.poses["Red"] = 50 + 50j, 0  # Green lies wholly within it
    assert table.collisions("Green") == ["Red"]


@given(st.permutations(list(SHAPES)), st.sampled_from(list(WAYS)), st.integers(-720, 720), st.integers(0, 7))
def test_a_piece_lands_on_the_named_side_and_close_by(names, relation, lying, eighths):
    piece, reference = names[:2]
    table = Table(**{reference: (50 + 50j, lying)})
    origin = place(table, piece, relation=relation, reference=reference.lower(), rotation=str(45 * eighths))
    slid = (origin - (50 + 50j)) / WAYS[relation]
    assert slid.real > 0
    assert slid.imag == pytest.approx(0, abs=0.01)
    assert 0.4 < table.gap(piece, reference) < 0.6
    assert table.poses[piece][1] == 45 * eighths


@given(st.integers(), st.sampled_from(list(SHAPES)))
def test_a_move_with_nothing_named_is_legal(seed, piece):
    place(Table.dealt(Random(seed)), piece)


def test_the_first_piece_goes_in_the_middle():
    assert place(Table(), "Red", relation="above") == 50 + 50j


def test_a_slide_passes_a_piece_in_its_way():
    table = Table(Blue=(20 + 50j, 0), Purple=(32 + 50j, 0))
    assert place(table, "Green", relation="right_of", reference="blue").real > 38
    assert table.gap("Green", "Purple") < 1


def test_between_two_pieces():
    table = Table(Blue=(30 + 30j, 0), Purple=(60 + 60j, 0))
    origin = place(table, "Green", relation="between", reference="blue", other="purple")
    assert 30 < origin.real < 60
    assert origin.imag == pytest.approx(origin.real, abs=0.01)


@pytest.mark.parametrize("relation", ["above", "next_to"])
def test_one_piece_by_two(relation):
    table = Table(Purple=(40 + 30j, 0), Blue=(52 + 25j, 0))
    origin = place(table, "Red", relation=relation, reference="purple", other="blue", rotation="0")
    assert origin.imag > 40
    assert max(table.gap("Red", "Purple"), table.gap("Red", "Blue")) < 1


@pytest.mark.parametrize("piece", SHAPES)
def test_a_turn_on_the_spot_does_not_drift(piece):
    table = Table(**{piece: (30 + 60j, 45)})
    assert place(table, piece, relation="in_place", rotation="180") == pytest.approx(30 + 60j, abs=0.01)
    assert table.poses[piece][1] == 180


def test_a_turn_against_the_edge_makes_room():
    assert 15 < place(Table(Red=(50 + 9j, 0)), "Red", relation="in_place", rotation="90").imag < 17


def test_the_sample_frames():
    empty, request, feedback, chat, error = (samples() / "tangram-frames.jsonl").read_text().splitlines()
    assert len(shown(empty).observe().knows) == 7
    game = shown(request)
    assert game.observe().sees == (
        "blue (medium triangle, rotation 90, pointing up) at the bottom left, south west of red (19 apart)",
        "red (large triangle, rotation 0, pointing up) at the centre, north east of blue (19 apart)",
    )
    game.read(feedback, 0)
    reported = json.loads(feedback)["state"]["on_board"]
    for piece in game.view()["pieces"]:
        sample = reported[piece["name"].title()]
        assert piece["collides"] == bool(sample["collisions"])
        for vertex in sample["position"]["vertices"]:
            x, y = map(float, vertex.strip("()").split(","))
            assert min(abs(complex(x, y) - complex(*corner)) for corner in piece["corners"]) < 0.6
    assert [event.kind for line in (chat, error) for event in game.read(line, 0)] == ["speech", "refused"]
