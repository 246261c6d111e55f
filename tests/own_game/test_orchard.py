"""The example of docs/adding-a-game.md: a game with no ticks, live over a socket, on the same core."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from agent.core.errors import Garbled
from agent.core.game import Login
from agent.core.messages import Order
from agent.games import open_game
from agent.memory import Memory
from tests.live.rig import playing, until
from tests.realm_client.rig import GEMINI
from tests.standin import StandIn, best_ranked

GAME = Path(__file__).parents[2] / "examples" / "orchard.py"


@pytest.fixture(scope="module")
def url():
    words = [sys.executable, GAME.with_name("orchard_server.py"), "0"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().split()[-1]
        server.terminate()


def inventory(session):
    return session.board.state.observation.inventory


def play(url, game, home, *flags):
    words = [sys.executable, "-m", "agent", "play", url, "--game", game, "--home", home, "--port", "0", *flags]
    return subprocess.run([*words, "--no-browser"], capture_output=True, text=True, cwd=home, timeout=120)


def test_the_documented_command_plays(url, tmp_path):
    done = play(url, GAME, tmp_path, "--seconds", "3", "--json", "report.json")
    assert (done.returncode, done.stderr) == (0, "")
    report = json.loads((tmp_path / "report.json").read_text())
    assert report["game"] == "orchard"
    assert report["episodes"][0]["ticks_by"]["autopilot"] > 0


def test_the_autopilot_keeps_earning(url, tmp_path):
    with playing(url, tmp_path, wait=False, game=str(GAME)) as session:
        until(lambda: inventory(session).get("coins", 0) >= 6)
    assert session.bot.report()["refused"] == 0


def test_a_model_chooses_and_a_refusal_is_remembered(url, tmp_path):
    def quince_lover(asked):
        menu = asked.schema["properties"]["action"]["enum"]
        wishes = "pick_quince", "pick_pear", "go_hill", "go_meadow"
        return {**best_ranked(asked), "action": next(wish for wish in wishes if wish in menu)}

    with StandIn(quince_lover) as standin:
        settings = {"url": url, "game": str(GAME), "model": [GEMINI], "interval": 0, "env": standin.env}
        with playing(home=tmp_path, wait=False, **settings) as session:
            until(lambda: inventory(session).get("pear", 0) >= 2)
    report = session.bot.report()
    assert (report["refused"], report["ticks_by"]["autopilot"]) == (1, 0)
    assert [lack["reason"] for lack in session.board.state.memories["scarcity"]] == ["The quince is not ripe."]
    assert any("pick_quince: The quince is not ripe." in asked.prompt for asked in standin.requests)

    with playing(url, tmp_path, wait=False, game=str(GAME), model=["none"]) as again:
        assert until(lambda: again.board.state.memories)["scarcity"]


def test_orders_in_plain_words(url, tmp_path):
    with playing(url, tmp_path, wait=False, game=str(GAME), model=["none"]) as session:
        until(lambda: session.board.state.status == "playing")
        assert session.board.post(Order("Walk to the meadow")).result(30).accepted
        until(lambda: session.board.state.menu.find("pick_apple"))
        assert session.board.post(Order("pick an apple")).result(30).accepted
        until(lambda: inventory(session).get("apple"))
    assert session.bot.report()["ticks_by"]["order"] == 2


def test_an_order_need_not_be_on_the_menu(url, tmp_path):
    with playing(url, tmp_path, wait=False, game=str(GAME), model=["none"]) as session:
        until(lambda: session.board.state.status == "playing")
        for order in ("go to the meadow", "go to the hill", "pick 2 pears then sell", "pick an apple"):
            assert session.board.post(Order(order)).result(30).accepted
            until(
                lambda order=order: (order, "done") in [(it["text"], it["status"]) for it in session.board.state.orders]
            )
        assert inventory(session) == {"apple": 1, "coins": 6}
        session.board.post(Order("keep your apples")).result(30)
        assert session.board.post(Order("sell")).result(30).status == "refused"


@pytest.mark.parametrize("line", ["", "\0", "at gate", "at | paths | trees | basket | coins 0"])
def test_a_broken_line_is_skipped(line):
    with pytest.raises(Garbled):
        open_game(str(GAME), Login("tcp://127.0.0.1:1", "Ada"), Memory()).read(line, 0)


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("BASKET = 3", "BASKET = = 3", "line {line}"),
        ("import Counter", "import Abacus", "line {line}: ImportError"),
        ("def observe(", "def look(", "OrchardGame lacks observe"),
        ("class OrchardGame(LineGame)", "class OrchardGame", "exactly one subclass of Game"),
        ("self.now = 0.0", "self.now = zero", "line {line}: NameError"),
        ('in self.here["trees"]:', 'in self.here["bushes"]:', "line {line}: KeyError: 'bushes'"),
    ],
)
def test_a_mistake_in_the_file_gets_one_line(url, tmp_path, right, wrong, complaint):
    source = GAME.read_text()
    (tmp_path / "mine.py").write_text(source.replace(right, wrong))
    done = play(url, "mine.py", tmp_path, "--seconds", "60")
    [line] = done.stderr.splitlines()
    assert done.returncode != 0
    assert "mine.py" in line
    assert complaint.format(line=source[: source.index(right)].count("\n") + 1) in line
