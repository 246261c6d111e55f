"""The prompt editor's back end, on a bot that the stand-in plays."""

import shutil

import pytest

from agent.core.errors import Problem
from agent.core.files import PROMPTS
from agent.session.viewer import editor_of
from tests.realm_client.rig import GEMINI, Rig
from tests.realm_server.stage import Stage
from tests.standin import StandIn

OLLAMA = "ollama:small"


@pytest.fixture
def standin():
    with StandIn() as standin:
        yield standin


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A prompt folder that is the shipped one, as in a clone, so that nothing can stand in for a broken file."""
    folder = shutil.copytree(PROMPTS, tmp_path / "prompts")
    monkeypatch.setattr("agent.mind.templates.PROMPTS", folder)
    return folder


def start(standin, folder, *models, ticks=40):
    rig = Rig(Stage().realm, standin, prompts=folder, ladder=models or [GEMINI], chain=False)
    rig.run(ticks)
    rig.look()
    return rig, editor_of(rig.bot)


def card(editor, name):
    return next(file for file in editor.files() if file["name"] == name)


def save(editor, name, text):
    return editor.save(name, text, card(editor, name)["version"])


@pytest.mark.parametrize(
    "last", ["events[-1].text", "(events | last).text", "speech[0].text | quoted", "sees | first", "menu[40].id"]
)
def test_an_item_of_an_empty_list_is_blank_so_the_next_start_works(standin, checkout, last):
    assert save(start(standin, checkout)[1], "turn.txt", f"Lately: {{{{ {last} }}}}")
    start(standin, checkout, ticks=2)
    assert standin.requests[-1].prompt.startswith("Lately:")


def test_a_template_that_would_stop_the_next_start_is_not_saved(standin, checkout):
    with pytest.raises(Problem, match=r"turn.txt, line 2: .*when a game starts"):
        save(start(standin, checkout)[1], "turn.txt", "\n{{ 100 // aims | length }}")
    start(standin, checkout, ticks=1)


def test_a_mistyped_variable_is_found_in_a_branch_that_is_not_taken(standin, tmp_path):
    _, editor = start(standin, tmp_path, ticks=1)
    sound = "{{ mood | default('Go.') }}{% if tick %}{% set late = 1 %}{% endif %}\n{% if tick > 9999 %}{{ late }}"
    with pytest.raises(Problem, match="line 2: 'nmae' is undefined"):
        save(editor, "turn.txt", sound + "{{ nmae }}{% endif %}")
    assert save(editor, "turn.txt", sound + "{{ name }}{% endif %}")


def test_a_template_that_fails_only_in_play_leaves_the_hero_to_the_autopilot(standin, checkout):
    (checkout / "turn.txt").write_text("Aims: {% for aim in aims %}{{ aim.nmae }}{% endfor %}")
    rig, _ = start(standin, checkout)
    assert not standin.requests and rig.tally.ticks_by["autopilot"]
    assert "turn.txt, line 1" in rig.bot.board.thinking.detail
    assert "No model can be asked" in rig.bot.board.thinking.notices[0]


def test_a_deleted_template_is_named(standin, checkout):
    (checkout / "turn.txt").unlink()
    with pytest.raises(Problem, match=r"turn.txt is missing"):
        start(standin, checkout)


def test_a_broken_file_stops_neither_the_saving_nor_the_preview_of_another(standin, checkout):
    _, editor = start(standin, checkout)
    (checkout / "turn.txt").write_text("{% if %}")
    assert save(editor, "goal.txt", "Dig.")["text"] == "Dig."
    preview = editor.preview("goal.txt", {})
    assert "Dig." in preview["system"] and "turn.txt, line 1" in preview["notes"][0]


def test_each_file_says_which_models_are_sent_it(standin, tmp_path):
    _, editor = start(standin, tmp_path, OLLAMA, GEMINI)
    users = {file["name"]: file["used_by"] for file in editor.files()}
    assert users["turn.txt"] == users["realm/game.txt"] == users["decline.txt"] == [GEMINI]
    assert users["compact/turn.txt"] == [OLLAMA]
    assert users["goal.txt"] == users["chat.txt"] == [OLLAMA, GEMINI]
    assert editor.preview("goal.txt", {})["system"] == standin.requests[0].system
    assert "You hum." in editor.preview("persona.txt", {"persona.txt": "You hum."})["prompt"]


@pytest.mark.parametrize("model", [GEMINI, OLLAMA])
def test_the_preview_counts_the_tokens_that_the_service_does(standin, tmp_path, model):
    _, editor = start(standin, tmp_path, model, ticks=2)
    assert editor.preview("goal.txt", {})["tokens"] == pytest.approx(standin.requests[0].tokens, abs=30)


def test_asking_again_never_falls_back_on_an_older_text(standin, tmp_path):
    (tmp_path / "turn.txt").write_text("Older.")
    rig, editor = start(standin, tmp_path)
    (tmp_path / "turn.txt").write_text("Newer {{ nmae }}.")
    asked = editor.ask_again(rig.bot.board.decisions.since(0)[0][1], {})
    rig.run(60, until=asked.done)
    with pytest.raises(Problem, match=r"turn.txt, line 1"):
        asked.result(0)


@pytest.mark.parametrize("content", ["Café".encode("cp1252"), b"Dig.\r\n" + "Fish.".encode("utf-16-le")])
def test_a_file_that_is_not_utf8_is_named_and_never_wiped(standin, tmp_path, content):
    _, editor = start(standin, tmp_path, ticks=1)
    (tmp_path / "goal.txt").write_bytes(content)
    assert "UTF-8" in card(editor, "goal.txt")["problem"]
    with pytest.raises(Problem, match="wipe"):
        save(editor, "goal.txt", "")
    assert (tmp_path / "goal.txt").read_bytes() == content


def test_saving_twice_is_no_conflict_and_a_newer_file_is_one(standin, tmp_path):
    _, editor = start(standin, tmp_path, ticks=1)
    version = card(editor, "goal.txt")["version"]
    assert editor.save("goal.txt", "Dig.", version) == editor.save("goal.txt", "Dig.", version) is not None
    assert editor.save("goal.txt", "Fish.", version) is None
    assert (tmp_path / "goal.txt").read_text() == "Dig."
