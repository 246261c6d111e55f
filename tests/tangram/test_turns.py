"""Whatever goes wrong, the partner gets the turn back, and an answer."""

import json
from concurrent.futures import Future

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.core.messages import Control, Order
from agent.games.tangram.link import JOINED, LEFT
from agent.lab.episode import call_inline
from tests.language.identity import assert_menu_is_pure, assert_one_identity
from tests.realm_client.rig import GEMINI
from tests.standin import StandIn, best_ranked
from tests.tangram.rig import Rig, kinds
from tests.tangram.table import PNG, Table

MOVE = {"action": "place_green", "relation": "right_of", "reference": "blue", "rotation": "90", "say": "A door."}


def blue(origin=30 + 30j):
    return Table(Blue=(origin, 90))


@pytest.fixture
def standin():
    def choose(asked):
        fields = asked.schema["properties"]
        return best_ranked(asked) | {name: MOVE[name] for name in MOVE if name in fields and "action" in fields}

    with StandIn(choose) as standin:
        yield standin


def partner(standin, model=GEMINI, **more):
    return Rig(model=[model], env=standin.env, **more)


@pytest.mark.parametrize("model", [GEMINI, "openai:gpt-test"])
def test_one_call_makes_the_move_and_explains_it(standin, model):
    play, finish, chat = partner(standin, model).turn(blue())
    assert (play["shape"], play["rotation"], play["position"][1]) == ("Green", 90, 30)
    assert (finish, chat) == ({"type": "finish"}, {"type": "chat", "message": "A door."})
    [asked] = standin.requests
    assert PNG in asked.image
    assert "A house" in asked.prompt
    assert "blue (medium triangle, rotation 90, pointing up) at the bottom left" in asked.prompt


@pytest.mark.parametrize("aim", ["stay", "done"])
def test_a_model_that_rests_is_asked_again_at_the_next_turn(aim):
    with StandIn(lambda asked: best_ranked(asked) | MOVE | {"aim": aim}) as standin:
        rig = partner(standin)
        assert [rig.turn(blue())[0]["shape"] for _ in range(2)] == ["Green", "Green"]


@pytest.mark.parametrize("steps", [[], ["juggle the moon"]])
def test_a_model_that_names_no_move_is_not_asked_over_and_over(steps):
    with StandIn(lambda asked: best_ranked(asked) | {"action": "own_plan", "then": steps}) as standin:
        rig = partner(standin)
        assert rig.turn(blue())[0]["shape"] == "Red"
        assert len(standin.requests) <= 3


def test_a_small_model_gets_the_short_prompt(standin):
    sent = partner(standin, "ollama:tiny").turn(blue())
    assert sent[-1]["message"] == "I put green right of blue, turned 90."
    assert "tangram" in standin.requests[0].system
    assert "A house" in standin.requests[0].prompt


def test_the_autopilot_lays_every_piece_and_then_leaves_the_figure_alone():
    rig, table = Rig(), Table()
    for _ in range(7):
        assert kinds(rig.turn(table)) == "play finish chat"
    figure = table.poses
    for _ in range(10):
        assert kinds(rig.turn(table)) == "play finish chat"
    assert len(figure) == 7
    assert table.legal()
    assert all(abs(table.poses[name][0] - origin) < 0.1 for name, (origin, _) in figure.items())


def test_a_collision_is_nudged_away(standin):
    table = blue()
    table.fussy = lambda name, origin: name == "Green" and table.gap("Green", "Blue") < 0.8
    first, second, *_ = sent = partner(standin).turn(table)
    assert kinds(sent) == "play play finish chat"
    assert 0 < second["position"][0] - first["position"][0] < 1


def test_another_spot_is_tried_when_nudges_fail(standin):
    table = blue()
    table.fussy = lambda name, origin: name == "Green" and abs(origin.imag - 30) < 1 and origin.real < 50
    sent = partner(standin).turn(table)
    assert kinds(sent) == "play play play play finish chat chat"
    assert table.legal()


def test_a_game_that_refuses_every_spot_costs_one_turn(standin):
    rig, table = partner(standin), blue()
    table.fussy = lambda name, origin: True
    assert kinds(rig.turn(table)) == "play " * 5 + "finish chat"
    assert rig.turn(blue())[0]["shape"] == "Green"


def test_it_owns_up_when_there_is_no_room_on_that_side(standin):
    table = blue(88 + 50j)
    sent = partner(standin).turn(table)
    assert table.legal()
    assert table.gap("Green", "Blue") < 1
    assert "no room for green right of blue" in sent[2]["message"]


@pytest.mark.parametrize("failure", [{"status": 500, "body": {}}, {"body": b"{"}])
def test_a_failed_call_costs_the_model_one_turn_and_the_partner_none(standin, failure):
    rig = partner(standin)
    standin.script(failure)
    assert rig.turn(blue())[0]["shape"] == "Red"
    assert rig.took < 1
    rig.wait(30)
    assert rig.turn(blue())[0]["shape"] == "Green"


def test_a_slow_answer_is_neither_waited_for_nor_played_later(standin):
    calls = []
    rig = partner(standin, dispatch=lambda booking: calls.append((booking, Future())) or calls[-1][1])
    assert rig.turn(blue())[0]["shape"] == "Red"
    assert rig.took < 21
    booking, reply = calls[0]
    reply.set_result(call_inline(booking).result())
    assert rig.wait(1) == rig.wait(1, blue().frame("playRequest")) == []
    assert len(calls) == 2


def test_a_paused_bot_hands_the_turn_back():
    rig = Rig()
    rig.bot.board.post(Control("pause"))
    rig.step()
    assert kinds(rig.turn(blue())) == "chat finish"


def test_an_order_is_played_at_the_next_turn():
    rig = Rig()
    rig.turn(blue())
    receipt = rig.bot.board.post(Order("Place the square above blue"))
    rig.step()
    assert receipt.result().accepted
    play = rig.turn(blue())[0]
    assert (play["shape"], play["position"][0]) == ("Purple", 30)


@pytest.mark.parametrize(
    "trouble",
    [[], ['{"type": "error", "message": "No."}'], ["{"], ['{"type": "playFeedback", "state": 7}'], [LEFT, JOINED]],
)
def test_trouble_in_mid_move(trouble):
    rig = Rig()
    assert kinds(rig.wait(1, blue().frame("playRequest"))) == "play"
    assert kinds(rig.wait(6, *trouble)).count("finish") == 1
    assert kinds(rig.turn(blue())) == "play finish chat"


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("{", ""), ("Blue", "Mauve"), ("(29", "(nan, 29"), (": 90", ": NaN"), ('"state"', '"s"'), ("{", "[" * 9999)],
    ids=range(6),
)
def test_a_broken_request_is_counted_and_the_turn_handed_back(right, wrong):
    rig = Rig()
    assert kinds(rig.wait(2, blue().frame("playRequest").replace(right, wrong))) == "finish"
    assert rig.bot.report()["skipped_lines"] == 1


def test_a_damaged_frame_breaks_nothing():
    rig, frame = Rig(), blue().frame("playRequest")

    @given(st.integers(0, len(frame)), st.integers(0, 9), st.text('{}[]",:(e-9', max_size=3))
    def damage(start, cut, junk):
        rig.wait(6, frame[:start] + junk + frame[start + cut :])
        json.dumps(rig.look().view, allow_nan=False)
        assert not rig.bot.game.my_turn

    damage()


def test_a_broken_picture_is_left_out(standin):
    partner(standin).wait(1, blue().frame("playRequest", board_img="<svg>"))
    assert not standin.requests[0].image


def test_chat_is_answered_in_mid_move_and_informs_the_next(standin):
    rig, table = partner(standin), blue()
    assert kinds(rig.wait(1, table.frame("playRequest"))) == "play"
    assert kinds(rig.wait(1, table.frame("chatRequest", message="Make a chimney next"))) == "chat"
    rig.wait(5)
    rig.turn(table)
    assert 'Your partner: "Make a chimney next"' in standin.requests[-1].prompt


@pytest.mark.parametrize("models", [[GEMINI], []])
def test_every_remark_is_answered(standin, models):
    rig = Rig(model=models, env=standin.env)
    for _ in range(10):
        burst = [blue().frame("chatRequest", message=words) for words in ("One", "Two", "Three")]
        assert kinds(rig.wait(2, *burst)) == "chat chat chat"


def test_a_remark_is_answered_when_the_call_fails(standin):
    standin.script({"status": 500, "body": {}})
    assert kinds(partner(standin).wait(1, '{"type": "chatRequest", "message": "Hello?"}')) == "chat"


def test_a_deed_has_one_identity():
    rig = Rig(model=["none"])
    rig.step(blue().frame("playRequest"))
    assert_menu_is_pure(rig.bot.controller)
    assert assert_one_identity(rig.bot.controller) == 7
