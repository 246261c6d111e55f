"""Choosing a model while the hero plays, and where its key may go."""

import gzip
import json
import os
import stat
from contextlib import contextmanager
from itertools import product
from pathlib import Path

import pytest

from agent.core.errors import Problem
from agent.core.messages import Order, Say
from agent.env_file import read_env, update_env
from agent.models.choice import SERVICES, Choice
from agent.session.bot import with_default_models
from agent.session.model_chooser import ModelChooser
from agent.session.recording import start_recording
from agent.settings import load_settings
from tests.live.rig import Served, playing, until
from tests.realm_server.stage import Stage
from tests.standin import KEY, OTHER_KEY, StandIn
from tests.standin.server import INSTALLED, best_ranked

ENV_FILE = Path(".env")


@pytest.fixture
def standin():
    with StandIn() as standin:
        yield standin


@contextmanager
def choosing(home, **settings):
    env = load_settings({}).env
    with Served(Stage().realm) as realm, playing(realm.url, home, env=env, interval=0, **settings) as session:
        yield session, ModelChooser([session], ENV_FILE)


def plans_by(session, spec):
    return [it for _, it in session.board.decisions.since(0) if it.model == spec and not it.fault]


def test_a_model_takes_over_from_the_autopilot_and_its_key_is_only_in_dotenv(standin, tmp_path):
    ENV_FILE.write_text("\ufeff# Mine\r\nQUESTLING_HOURS=24\r\nopenai_api_key=", encoding="utf-8")
    ENV_FILE.chmod(0o644)
    with choosing(tmp_path) as (session, chooser):
        recorder = start_recording(session)
        answer = chooser.choose(Choice("openai", "big", f"{standin.url}/v1", KEY))
        until(lambda: plans_by(session, "openai:big"))
        session.board.post(Say(KEY))
        until(lambda: any(KEY in event["text"] for _, event in session.board.feed.since(0)))
    recorder.close()
    assert [asked.schema["properties"]["action"]["enum"] for asked in standin.requests].count(["ready"]) == 1
    assert answer["in_use"] == ["openai:big"] and answer["services"]["openai"]["has_key"]
    assert KEY not in json.dumps(answer)
    assert KEY.encode() not in gzip.decompress(next(tmp_path.rglob("*.gz")).read_bytes())
    assert session.bot.report()["decided_by"] == ["autopilot", "openai:big"]
    assert os.name == "nt" or stat.S_IMODE(ENV_FILE.stat().st_mode) == 0o600
    later = load_settings({})
    assert (later.model, later.hours, later.env["OPENAI_API_KEY"]) == (["openai:big"], 24, KEY)
    assert ENV_FILE.read_text().startswith("# Mine\n")


def test_a_saved_key_goes_to_no_new_address_now_or_at_the_next_start(standin, tmp_path):
    ENV_FILE.write_text(f"OPENAI_API_KEY={KEY}\nOPENAI_BASE_URL={standin.url}/v1\n")
    with StandIn() as other, choosing(tmp_path) as (session, chooser):
        chooser.choose(Choice("openai", "first", f"{standin.url}/v1/"))
        with pytest.raises(Problem, match="Paste the key"):
            chooser.choose(Choice("openai", "second", f"{other.url}/v1"))
        assert chooser.describe()["in_use"] == load_settings({}).model == ["openai:first"]
        chooser.choose(Choice("openai", "keyless", f"{other.url}/ollama/v1"))
        chooser.choose(Choice("openai", "third"))
        until(lambda: plans_by(session, "openai:third"))
    assert KEY not in str([asked.headers for asked in other.requests])
    assert "OPENAI_API_KEY" not in load_settings({}).env
    assert f"# OPENAI_API_KEY={KEY}\n" in ENV_FILE.read_text()


@pytest.mark.parametrize("name", ["OPENAI_API_KEY", "OPENAI_BASE_URL"])
def test_nothing_is_saved_that_the_environment_would_pair_wrongly(standin, tmp_path, monkeypatch, name):
    monkeypatch.setenv(name, standin.env[name])
    with StandIn() as other, choosing(tmp_path) as (_, chooser):
        answer = chooser.choose(Choice("openai", "big", other.url, OTHER_KEY))
        assert name in chooser.choose(Choice("openai", "small"))["unsaved"]
    assert name in answer["unsaved"] and answer["in_use"] == ["openai:big"]
    assert not ENV_FILE.exists()


def test_a_choice_that_the_environment_would_overrule_is_not_called_saved(standin, tmp_path, monkeypatch):
    update_env(ENV_FILE, standin.env)
    monkeypatch.setenv("QUESTLING_MODEL", "openai:old")
    with choosing(tmp_path) as (_, chooser):
        assert "QUESTLING_MODEL" in chooser.choose(Choice("openai", "new"))["unsaved"]


def test_the_autopilot_takes_over_from_a_model_that_had_it_stay(tmp_path):
    def stay(asked):
        answer = best_ranked(asked)
        return (
            answer | {"action": "own_plan", "then": ["never chop wood"], "aim": "stay"} if "aim" in answer else answer
        )

    with StandIn(stay) as standin:
        update_env(ENV_FILE, standin.env)
        with choosing(tmp_path, model=["openai:idle"]) as (session, chooser):
            board = session.board
            until(lambda: board.state.rules and board.state.aim == "stay")
            standin.hang(600)
            board.post(Order("do the needful"))
            until(lambda: any(asked.tools for asked in standin.requests))
            assert chooser.switch_off()["in_use"] == []
            until(lambda: board.state.in_charge == "autopilot" and not board.state.rules)
            assert board.state.orders[-1]["status"] == "failed" and board.thinking.status == "off"
            assert with_default_models(load_settings({})).model == ["autopilot"]
            standin.release()
            chooser.choose(Choice("openai", "back"))
            until(lambda: plans_by(session, "openai:back"))
    assert session.bot.report()["decided_by"] == ["openai:idle", "autopilot", "openai:back"]


def test_a_hung_model_is_given_up_and_the_cap_still_counts_its_call(standin, tmp_path):
    update_env(ENV_FILE, standin.env)
    standin.hang(600, when=lambda asked: asked.model == "hung")
    with choosing(tmp_path, model=["openai:hung"], max_calls=2) as (session, chooser):
        until(lambda: standin.requests)
        chooser.choose(Choice("openai", "quick"))
        until(lambda: plans_by(session, "openai:quick"))
        until(lambda: session.board.thinking.usage["models"][0]["status"] == "unavailable")
    assert session.bot.report()["model_calls"] == 2


def test_ollama_is_listed_and_slips_get_their_remedy(standin, tmp_path):
    update_env(ENV_FILE, {name: value for name, value in standin.env.items() if name != "GEMINI_API_KEY"})
    slips = {
        Choice("gemini"): "needs a key",
        Choice("gemini", address=standin.url): "takes no address",
        Choice("ollama"): "Name the model",
        Choice("openai", KEY): "That is a key",
        Choice("openai", "a,b"): "Name one",
        Choice("openai", "big", key="two\nlines"): "Paste it again",
        Choice("openai", "big", "ftp://127.0.0.1"): "not a web address",
    }
    with choosing(tmp_path, max_cost=1) as (session, chooser):
        assert chooser.installed("") == list(INSTALLED)
        with pytest.raises(Problem, match="No Ollama answers"):
            chooser.installed(standin.url)
        for choice, remedy in slips.items():
            with pytest.raises(Problem, match=remedy):
                chooser.choose(choice)
        assert not standin.requests
        with pytest.raises(Problem, match="needs a price"):
            chooser.choose(Choice("openai", "big"))
        assert not session.bot.models and not load_settings({}).model


def test_an_address_is_shown_without_its_secrets():
    shown = SERVICES["openai"].shown_address({"OPENAI_BASE_URL": "https://me:p@ss@example.com/v1?key=secret"})
    assert shown == "https://example.com/v1"


def test_any_key_is_read_back_as_it_was_written():
    keys = map("".join, product("a\\'\"#$=", repeat=3))
    values = {f"KEY_{number}": key for number, key in enumerate(keys)}
    update_env(ENV_FILE, values)
    assert read_env(ENV_FILE) == values
