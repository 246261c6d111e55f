"""The server, the state cache, the prompt files and the party's roll, with no game behind them."""

import json
import math
import socket
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.cli.party import party_settings
from agent.core.adviser import Adviser
from agent.core.board import Board
from agent.core.delta import patch
from agent.core.errors import Problem
from agent.core.files import PROMPTS
from agent.mind.calls import Calls
from agent.mind.loop import Mind
from agent.mind.prompt_editor import PromptEditor
from agent.mind.prompts import Prompts
from agent.models.budget import Budget
from agent.models.router import Router
from agent.settings import Settings
from agent.viewer.app import make_app
from agent.viewer.client import Client
from agent.viewer.ending import Ending
from agent.viewer.guard import Guard
from agent.viewer.heroes import Hero
from agent.viewer.live import live_routes
from agent.viewer.server import Viewer
from agent.viewer.state_cache import HISTORY, StateCache, encode

unix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no Unix sockets, and restricts links")


def studio_in(folder):
    calls = Calls(Router([], Budget(), lambda: 0, None), Board("Ada"), Prompts(folder, "realm"), lambda: 0, None)
    return PromptEditor(Mind(calls, Adviser()))


def routes():
    return live_routes([Hero(Board("Ada"), studio_in(None))], lambda: None, Ending())


@contextmanager
def serving(token="", path=None):
    viewer = Viewer(routes(), "127.0.0.1", 0, token, path)
    viewer.start()
    try:
        yield int(viewer.url.rpartition(":")[2])
    finally:
        viewer.stop()


def test_beyond_loopback_there_must_be_a_token():
    with pytest.raises(Problem, match="QUESTLING_TOKEN"):
        Viewer(routes(), "0.0.0.0", 0, "")


def test_a_token_is_asked_of_every_call():
    with serving("sésame") as port:
        assert Client(port=port, token="sésame").get("state")["name"] == "Ada"
        for wrong in ("", "sesame"):
            with pytest.raises(Problem, match="token"):
                Client(port=port, token=wrong).post("quit")


@pytest.mark.parametrize(("host", "status"), [("192.0.2.7:8765", 200), ("[::1]:8765", 200), ("other.example", 403)])
def test_beyond_loopback_a_host_is_an_address_or_this_machine(host, status):
    app = make_app(routes(), Guard("0.0.0.0", "t")).test_client()
    assert app.get("/api/state", headers={"Host": host, "Authorization": "Bearer t"}).status_code == status


def test_the_page_may_load_nothing_from_elsewhere():
    with make_app(routes(), None).test_client().get("/") as page:
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]
        assert "unsafe" not in page.headers["Content-Security-Policy"]


def test_a_taken_port_is_a_problem_and_a_stopped_viewer_frees_it():
    with serving() as port, pytest.raises(Problem, match="--port"):
        Viewer(routes(), "127.0.0.1", port, "")
    Viewer(routes(), "127.0.0.1", port, "").stop()


@unix
def test_only_a_dead_socket_is_replaced():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "api.sock"
        with socket.socket(socket.AF_UNIX) as crashed:
            crashed.bind(str(path))
        with serving(path=path):
            with pytest.raises(Problem, match="Another program"):
                Viewer(routes(), "127.0.0.1", 0, "", path)
            assert Client(socket=path).get("state")["name"] == "Ada"
        path.write_text("notes")
        with pytest.raises(Problem, match="--socket"):
            Viewer(routes(), "127.0.0.1", 0, "", path)
        assert path.read_text() == "notes"


KEYS = st.sampled_from("abc")
OBJECTS = st.dictionaries(KEYS, st.recursive(st.integers(0, 2), lambda inner: st.dictionaries(KEYS, inner)), min_size=1)


@given(st.lists(st.tuples(OBJECTS, st.booleans()), max_size=12))
def test_a_page_that_skips_polls_still_ends_with_the_picture(steps):
    cache, version, picture = StateCache(), 0, None
    for truth, polls in steps:
        news = json.loads(f"{{{cache.since(version, truth.copy)}}}")
        if polls:
            version = news["version"]
            picture = news.get("picture") or patch(picture, [change for step in news["changes"] for change in step])
            assert picture == truth


def test_a_page_far_behind_gets_a_whole_picture():
    cache = StateCache()
    for tick in range(HISTORY + 2):
        cache.whole({"tick": tick}.copy)
    last = {"tick": HISTORY + 1}.copy
    assert '"picture"' in cache.since(1, last)
    assert '"changes"' in cache.since(2, last)


def test_never_is_null():
    assert encode({"until": math.inf, "text": "Infinity"}) == '{"until":null,"text":"Infinity"}'


def card(editor, name):
    return next(file for file in editor.files() if file["name"] == name)


def test_a_shipped_file_is_saved_into_the_users_folder(tmp_path):
    editor, shipped = studio_in(tmp_path / "new"), (PROMPTS / "realm/game.txt").read_bytes()
    saved = editor.save("realm/game.txt", "Mind the goblins.", card(editor, "realm/game.txt")["version"])
    assert saved == card(editor, "realm/game.txt")
    assert (tmp_path / "new/realm/game.txt").read_text() == "Mind the goblins."
    assert (PROMPTS / "realm/game.txt").read_bytes() == shipped
    assert "Mind the goblins." in editor.preview("master.txt", {})["system"]


def test_a_file_as_windows_saved_it_is_edited_in_place(tmp_path):
    (tmp_path / "Goal.TXT").write_bytes(b"\xef\xbb\xbfDig.\r\n")
    editor = studio_in(tmp_path)
    assert card(editor, "Goal.TXT")["text"] == "Dig.\n"
    assert editor.save("Goal.TXT", "Fish.", card(editor, "Goal.TXT")["version"])
    assert [path.name for path in tmp_path.iterdir()] == ["Goal.TXT"]


@pytest.mark.parametrize("name", ["../goal.txt", "notes.txt", "", "compact/../../goal.txt"])
def test_only_prompt_files_can_be_saved(tmp_path, name):
    with pytest.raises(Problem, match="no prompt file"):
        studio_in(tmp_path / "prompts").save(name, "x", "")
    assert not list(tmp_path.iterdir())


@unix
def test_a_link_out_of_the_folder_is_not_written_through(tmp_path):
    (tmp_path / "prompts").mkdir()
    (tmp_path / "mine.txt").write_text("Mine.")
    (tmp_path / "prompts/goal.txt").symlink_to(tmp_path / "mine.txt")
    editor = studio_in(tmp_path / "prompts")
    with pytest.raises(Problem, match="outside"):
        editor.save("goal.txt", "x", card(editor, "goal.txt")["version"])
    assert (tmp_path / "mine.txt").read_text() == "Mine."


def test_every_file_previews_its_draft_and_a_broken_one_is_not_saved(tmp_path):
    editor = studio_in(tmp_path)
    for name in (file["name"] for file in editor.files() if file["name"] != "routines.txt"):
        preview = editor.preview(name, {name: "A draft."})
        assert "A draft." in preview["system"] + preview["prompt"], name
    assert "turn.txt, line 2" in editor.preview("turn.txt", {"turn.txt": "\n{{ nope }}"})["problem"]
    with pytest.raises(Problem, match="line 1"):
        editor.save("turn.txt", "{% if %}", card(editor, "turn.txt")["version"])
    assert not list(tmp_path.iterdir())


def test_a_party_is_examples_folders_and_plain_names(tmp_path):
    (tmp_path / "poet").mkdir()
    members = ["Smith", "Bo=merchant", str(tmp_path / "poet"), "Cy"]
    me, smith, bo, poet, plain = party_settings(Settings(home=tmp_path), members, "Ada")
    assert [hero.name for hero in (me, smith, bo, poet, plain)] == ["Ada", "Smith", "Bo", "Poet", "Cy"]
    assert (me.model, me.reflexes, poet.prompts, plain.prompts) == (["none"], False, tmp_path / "poet", None)
    assert bo.prompts.is_relative_to(tmp_path) and "trading" in (bo.prompts / "goal.txt").read_text()
    (bo.prompts / "goal.txt").write_text("Retire.")
    assert (
        party_settings(Settings(home=tmp_path), ["Bo=merchant"], "")[0].prompts / "goal.txt"
    ).read_text() == "Retire."


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        (["Bo", "bo"], "same name"),
        (["Bo=jester"], "no folder"),
        (["9=smith"], "no name"),
        (list("ABCDEFGHI"), "at most"),
    ],
)
def test_a_bad_party_names_the_cause(tmp_path, members, cause):
    with pytest.raises(Problem, match=cause):
        party_settings(Settings(home=tmp_path), members, "")
