"""Three threads, a real socket and the real SDK."""

import socket
import threading
import time

import pytest

from agent.core.messages import Order
from agent.games.lines import MAX_LINE, OVERSIZED, LineLink
from agent.mind import planner
from agent.servers.catalog import new_world
from tests.live.rig import Served, playing, until
from tests.realm_client.rig import GEMINI
from tests.realm_server.stage import Stage, at
from tests.standin import StandIn, best_ranked


def ticks_by(session, owner):
    return session.board.state.tally["ticks_by"][owner]


def test_orders_are_carried_out_while_the_model_hangs_and_the_autopilot_waits(tmp_path, monkeypatch):
    monkeypatch.setattr(planner, "PATIENCE", 0.1)
    with Served(new_world("realm", 1)) as realm, StandIn() as standin:
        standin.hang(120)
        with playing(realm.url, tmp_path, model=[GEMINI], env=standin.env) as session:
            until(lambda: standin.requests and ticks_by(session, "idle") > 30)
            session.board.post(Order("chop 1 wood"))
            until(lambda: "first_wood" in session.board.state.tally["milestones"])
            assert session.board.thinking.status == "thinking"
            assert ticks_by(session, "model") == ticks_by(session, "autopilot") == 0
            standin.release()
            until(lambda: ticks_by(session, "model") > 20)


def test_a_chat_reply_does_not_wait_behind_a_hung_plan(tmp_path):
    stage = Stage()
    stage.hero()
    stage.hero("Bob", at(1, 0))

    def is_plan(asked):
        return "action" in asked.schema["properties"]

    with Served(stage.realm) as realm, StandIn(lambda asked: best_ranked(asked) | {"say": "Hail!"}) as standin:
        standin.hang(120, when=is_plan)
        settings = {"model": [GEMINI, "none"], "env": standin.env, "interval": 0.1}
        with playing(realm.url, tmp_path, **settings), socket.create_connection(("127.0.0.1", realm.port), 60) as bob:
            until(lambda: standin.requests)
            bob.sendall(b"join Bob\nsay Good day, Ada\n")
            assert any("Hail!" in line for line in bob.makefile())
            assert [asked.status for asked in standin.requests if is_plan(asked)] == [None]


def test_a_server_that_waits_is_kept_waiting_for_the_model(tmp_path):
    with Served(new_world("realm", 1), sync=True) as realm, StandIn(delay=0.5) as standin:
        with playing(realm.url, tmp_path, model=[GEMINI], env=standin.env, interval=0) as session:
            until(lambda: len(standin.requests) >= 3)
        assert ticks_by(session, "idle") == ticks_by(session, "autopilot") == 0 < ticks_by(session, "model")


def test_a_thread_that_dies_ends_the_run_with_the_cause(tmp_path):
    with Served(Stage().realm) as realm, pytest.raises(RuntimeError) as raised, playing(realm.url, tmp_path) as session:
        session.writers.append(lambda: 1 / 0)
        assert session.stopping.wait(30)
    assert isinstance(raised.value.__cause__, ZeroDivisionError)


def test_lines_survive_any_split_and_an_oversized_one_is_marked():
    with socket.create_server(("127.0.0.1", 0)) as door:
        link = LineLink(f"tcp://127.0.0.1:{door.getsockname()[1]}")
        link.open()
        with door.accept()[0] as server:
            lines = []
            for byte in "café\r\n".encode():
                server.sendall(bytes([byte]))
                lines += link.receive(5)
            threading.Thread(target=server.sendall, args=(b"x" * 3 * MAX_LINE + b"\nnext\n",)).start()
            until(lambda: lines.extend(link.receive(1)) or len(lines) == 3)
        link.close()
    assert lines == ["café", OVERSIZED, "next"]


def test_a_game_that_asks_to_stay_away_is_not_dialled_again_before_that(tmp_path):
    with Served(Stage().realm) as realm, playing(realm.url, tmp_path) as session:
        game, dialled = session.bot.game, []
        poll, connected = game.poll, game.connected

        def leave(now):
            game.poll, game.absence = poll, 1.5
            dialled.append(time.monotonic())
            raise ConnectionError

        game.connected = lambda now: (dialled.append(time.monotonic()), connected(now))
        game.poll = leave
        until(lambda: len(dialled) == 2)
    assert dialled[1] - dialled[0] >= 1.5
