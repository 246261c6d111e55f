"""Specs and variables as people write them. No request is made."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.core.errors import Problem
from agent.models.catalog import open_model


@pytest.mark.parametrize(
    ("written", "url"),
    [
        ("", "http://127.0.0.1:11434"),
        ("0.0.0.0", "http://127.0.0.1:11434"),
        (":9000", "http://127.0.0.1:9000"),
        ("[::]:9000", "http://127.0.0.1:9000"),
        ("::1", "http://[::1]:11434"),
        (' "localhost" ', "http://localhost:11434"),
        ("http://0.0.0.0:11434/", "http://127.0.0.1:11434"),
        ("box.test:9000/v1", "http://box.test:9000"),
        ("HTTPS://box.test/ollama/api/", "https://box.test/ollama"),
    ],
)
def test_ollama_host(written, url):
    model = open_model("ollama:qwen3:4b", {"OLLAMA_HOST": written})
    assert (model.endpoint.url, model.id, model.local) == (f"{url}/v1", "qwen3:4b", "box" not in url)


@pytest.mark.parametrize(
    ("written", "url"),
    [
        ("localhost:1234", "http://localhost:1234/v1"),
        ("router.test/api/v1/", "https://router.test/api/v1"),
        ("http://127.0.0.1:8080/v1/chat/completions", "http://127.0.0.1:8080/v1"),
    ],
)
def test_openai_base_url(written, url):
    assert open_model("openai:x", {"OPENAI_BASE_URL": written}).endpoint.url == url


def test_either_gemini_key_serves():
    model = open_model(" Gemini: models/Gemini-3.5-Flash ", {"GEMINI_API_KEY": " ", "GOOGLE_API_KEY": "second\r"})
    assert (model.spec, model.endpoint.key, model.local) == ("gemini:gemini-3.5-flash", "second", False)
    assert open_model("gemini:x", {"GEMINI_API_KEY": "first", "GOOGLE_API_KEY": "second"}).endpoint.key == "first"
    assert "second" not in repr(model.endpoint)


@pytest.mark.parametrize(
    ("spec", "env", "words"),
    [
        ("gemini-3.5-flash", {}, "gemini:ID"),
        ("ollama:", {}, "names no model"),
        ("gemini:x", {}, "GEMINI_API_KEY"),
        ("openai:x", {}, "OPENAI_API_KEY"),
        ("gemini:x", {"GEMINI_API_KEY": "\u201csecret\u201d"}, "Paste the key again"),
        ("ollama:x", {"OLLAMA_HOST": "localhost:port"}, "OLLAMA_HOST"),
        ("openai:x", {"OPENAI_BASE_URL": "ftp://secret@box.test"}, "OPENAI_BASE_URL"),
    ],
)
def test_a_bad_setting_names_its_remedy(spec, env, words):
    with pytest.raises(Problem, match=words) as caught:
        open_model(spec, env)
    assert "secret" not in str(caught.value)


@given(st.sampled_from(["gemini:x", "openai:x", "ollama:x"]), st.text("htp:/[]0.1a@# "))
def test_any_address_is_usable_or_a_problem(spec, text):
    env = {"GEMINI_API_KEY": "k", "OLLAMA_HOST": text, "OPENAI_BASE_URL": text, "GOOGLE_GEMINI_BASE_URL": text}
    with suppress(Problem):
        assert open_model(spec, env).endpoint.url.startswith("http")
