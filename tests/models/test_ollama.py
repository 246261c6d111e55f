"""A real model, as .ci/ollama.sh starts it. It is weak, so only the form of its answers is checked."""

import os
from dataclasses import replace

import httpx2
import pytest

from agent.models.base import FaultKind, Request, Tool
from agent.models.catalog import open_model
from agent.models.choice import installed_in_ollama
from tests.models.calls import outcome
from tests.needs import missing

OPTIONS = ["eat", "chop_wood", "explore_east"]
SCHEMA = {"type": "object", "properties": {"action": {"type": "string", "enum": OPTIONS}}}
REQUEST = Request("Answer in JSON.", f"Options: {', '.join(OPTIONS)}. You are hungry.", SCHEMA, max_output=100)
PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="


@pytest.fixture
def env():
    return {"OLLAMA_HOST": os.environ.get("QUESTLING_TEST_OLLAMA") or missing("QUESTLING_TEST_OLLAMA names no server")}


@pytest.fixture
def model(env):
    return open_model(f"ollama:{os.environ['QUESTLING_TEST_OLLAMA_MODEL']}", env)


@pytest.mark.parametrize("image", ["", PIXEL], ids=["text", "an image that it cannot see"])
def test_a_real_reply_fits_the_schema(model, image):
    reply = model.ask(replace(REQUEST, image=image))
    assert list(reply.answer) == ["action"] and reply.answer["action"] in OPTIONS
    assert reply.input_tokens > 10 and reply.output_tokens > 3


def test_its_models_are_listed(env):
    assert f"{os.environ['QUESTLING_TEST_OLLAMA_MODEL']}:latest" in installed_in_ollama(env)


def test_real_refusals_are_named(model, env):
    assert outcome(model, Request("", "Eat.", tools=(Tool("act", "Act.", SCHEMA),))).kind is FaultKind.NO_TOOLS
    assert outcome(open_model("ollama:absent", env)).kind is FaultKind.UNKNOWN_MODEL


def test_a_thinking_model_is_told_not_to_think(env):
    """Ollama takes a model for a thinking one by its template. This one shows in the token count what it was told."""
    template = (
        "{{ if .Think }}" + "think " * 200 + "{{ end }}"
        "{{ range .Messages }}{{ if .Thinking }}<think>{{ .Thinking }}</think>{{ end }}{{ .Content }}\n{{ end }}"
    )
    recipe = {"model": "thinker", "from": os.environ["QUESTLING_TEST_OLLAMA_MODEL"], "template": template}
    plain = {"model": "thinker", "messages": [{"role": "user", "content": "Eat."}], "max_tokens": 1}
    with httpx2.Client(base_url=f"http://{env['OLLAMA_HOST']}", timeout=None) as ollama:
        ollama.post("/api/create", json=recipe | {"stream": False}).raise_for_status()
        assert ollama.post("/v1/chat/completions", json=plain).json()["usage"]["prompt_tokens"] > 200
        reply = open_model("ollama:thinker", env).ask(REQUEST)
        ollama.request("DELETE", "/api/delete", json={"model": "thinker"})
    assert reply.answer["action"] in OPTIONS and reply.input_tokens < 100
