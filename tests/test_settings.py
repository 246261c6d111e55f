from pathlib import Path

import pytest

from agent.core.errors import Problem
from agent.core.files import RULES
from agent.core.rulebook import load_rulebook
from agent.settings import load_settings

ROOT = Path(__file__).parent.parent


def loaded(raw, **flags):
    Path(".env").write_bytes(raw if isinstance(raw, bytes) else raw.encode())
    return load_settings(flags)


@pytest.mark.parametrize(
    "text",
    [
        "GEMINI_API_KEY=abc\nQUESTLING_MODEL=gemini:x,autopilot\nQUESTLING_BROWSER=false\n",
        "\ufeffGEMINI_API_KEY=abc\r\n\r\nQUESTLING_MODEL=gemini:x, autopilot\r\nQUESTLING_BROWSER=No\r\n",
        ' gemini_api_key = "abc" \nexport QUESTLING_MODEL=gemini:x,autopilot, # two\nQuestling_Browser=0',
    ],
)
def test_dotenv_as_people_write_it(text):
    settings = loaded(text)
    assert (settings.env["GEMINI_API_KEY"], settings.model, settings.browser) == (
        "abc",
        ["gemini:x", "autopilot"],
        False,
    )
    assert "abc" not in repr(settings)


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        ("GEMINI_API_KEY=secret".encode("utf-16"), "UTF-8"),
        ("\n\nGEMINI_API_KEY: secret", "line 3"),
        ("secret", "line 1"),
        ("QUESTLING_TICK=fast", "QUESTLING_TICK"),
        ('QUESTLING_HOME="C:\\new"', "single quotes"),
        ('$env:GEMINI_API_KEY="secret"', "NAME=value"),
        ("GEMINI_APIKEY=secret", "GEMINI_APIKEY"),
        ("QUESTLING_MAX_CALLS=1.000", "whole number"),
        ("QUESTLING_TICK=nan", "QUESTLING_TICK"),
        ("QUESTLING_MODLE=secret", "QUESTLING_MODLE"),
    ],
)
def test_a_bad_dotenv_is_named_without_its_values(raw, cause):
    with pytest.raises(Problem, match=cause) as raised:
        loaded(raw)
    assert "secret" not in str(raised.value)


def test_flags_beat_the_environment_which_beats_the_file(monkeypatch):
    monkeypatch.setenv("QUESTLING_SEED", "2")
    monkeypatch.setenv("QUESTLING_PORT", "2")
    settings = loaded("QUESTLING_SEED=1\nQUESTLING_PORT=1\nQUESTLING_MAX_CALLS=1", port="3")
    assert (settings.max_calls, settings.seed, settings.port) == (1, 2, 3)


def test_the_example_loads():
    assert "GEMINI_API_KEY" not in loaded((ROOT / ".env.example").read_bytes()).env


def test_a_rulebook_as_windows_saves_it(tmp_path):
    text = (RULES / "realm.toml").read_text()
    (tmp_path / "r.toml").write_bytes(
        ("\ufeff" + text.replace("{ wood = 1 }", "{ Wood = 1 }").replace("\n", " \r\n")).encode()
    )
    assert load_rulebook(tmp_path / "r.toml") == load_rulebook(RULES / "realm.toml")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("{ wood = 1 }", "{ wod = 1 }", "'wod'"),
        ("{ wood = 1 }", "{ handle = 1 }", "circle"),
        ("{ wood = 1 }", "{ wood = }", "line"),
        ("version = 1", "version = 2", "version"),
        ("pack = 48", "pack = -1", "hero.pack"),
    ],
)
def test_a_bad_rulebook_is_named(tmp_path, old, new, cause):
    (tmp_path / "r.toml").write_text((RULES / "realm.toml").read_text().replace(old, new))
    with pytest.raises(Problem, match=cause):
        load_rulebook(tmp_path / "r.toml")
