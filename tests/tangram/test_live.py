"""Over a real WebSocket, on the real threads."""

import socket
import subprocess
import sys
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from agent.core.errors import Problem
from tests.live.rig import playing, until
from tests.realm_client.rig import GEMINI
from tests.standin import StandIn
from tests.tangram.table import PNG, Caller, Table


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def test_the_command_plays_and_serves_a_redial(port, tmp_path):
    words = [sys.executable, "-m", "agent", "play", f"tangram://localhost:{port}", "--home", tmp_path]
    with subprocess.Popen([*words, "--port=0", "--no-browser"], stderr=subprocess.PIPE) as bot:
        try:
            table = Table(Blue=(30 + 30j, 90))
            with closing(Caller(port)) as game:
                assert game.hear() == {"type": "finish"}
                assert len(game.turn(table)) == 1
                game.send(table.frame("playRequest"))
                until(lambda: game.hear()["type"] == "play")
            with closing(Caller(port)) as game:
                until(lambda: game.hear()["type"] == "finish")
                assert len(game.turn(table)) == 1
            assert (len(table.poses), table.legal()) == (3, True)
        finally:
            bot.terminate()
        assert not bot.stderr.read()


def test_chat_does_not_wait_for_a_move(port, tmp_path):
    with StandIn() as standin:
        standin.hang(100, lambda asked: "action" in asked.schema["properties"])
        settings = {"url": f"tangram://127.0.0.1:{port}", "model": [GEMINI], "interval": 0, "env": standin.env}
        with playing(home=tmp_path, wait=False, **settings), closing(Caller(port)) as game:
            table = Table()
            game.hear()
            game.send(table.frame("playRequest", drawer_img=PNG * 20_000))
            until(lambda: standin.requests)
            game.send(table.frame("chatRequest", message="Hello?"))
            assert game.hear() == {"type": "chat", "message": "Onward."}
            standin.release()
            assert len(game.see_out(table)) == 1


def test_a_web_page_is_refused_and_an_oversized_frame_costs_a_redial(port, tmp_path):
    with playing(f"tangram://localhost:{port}", tmp_path, wait=False), closing(Caller(port)) as game:
        with pytest.raises(InvalidStatus, match="403"), connect(f"ws://127.0.0.1:{port}", origin="null", proxy=None):
            pass
        assert game.hear() == {"type": "finish"}
        with pytest.raises(ConnectionClosed):
            game.send("x" * 9 * 2**20)
            game.hear()
        with closing(Caller(port)) as again:
            assert again.hear() == {"type": "finish"}


def test_stopping_in_mid_turn_hands_the_turn_back(port, tmp_path):
    with playing(f"tangram://localhost:{port}", tmp_path, wait=False, model=["none"]) as session:
        game = Caller(port)
        game.hear()
        game.send(Table().frame("playRequest"))
        until(lambda: session.bot.game.my_turn)
    with closing(game):
        assert game.hear() == {"type": "finish"}


@pytest.mark.parametrize("named", ["localhost", "127.0.0.1", "[::1]"])
def test_it_answers_on_both_addresses_of_localhost(port, tmp_path, named):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6")
    with playing(f"tangram://{named}:{port}", tmp_path, wait=False) as session:
        until(lambda: session.bot.controller.linked)
        for host in ("[::1]", "127.0.0.1"):
            with connect(f"ws://{host}:{port}", proxy=None) as game:
                assert "finish" in game.recv(60)


def test_a_taken_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        url = f"tangram://localhost:{taken.getsockname()[1]}"
        with pytest.raises(Problem, match="Cannot listen on port"), playing(url, tmp_path, wait=False) as session:
            session.stopping.wait(60)


def test_it_listens_on_loopback_only(tmp_path):
    with pytest.raises(Problem, match="its own machine"), playing("tangram://game.invalid", tmp_path, wait=False):
        pass


def test_without_shapely_the_install_command_is_given(tmp_path):
    script = "import sys; sys.modules['shapely'] = None; from agent.cli import main; main()"
    words = [sys.executable, "-c", script, "play", "tangram://localhost", "--home", tmp_path, "--no-browser"]
    [line] = subprocess.run(words, capture_output=True, text=True, timeout=120).stderr.splitlines()
    assert sys.executable in line and "-m pip install" in line
