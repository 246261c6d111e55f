"""Servers that refuse a part of a request, and models that are gone or will not stop thinking."""

import json
from dataclasses import replace
from math import inf

import pytest

from agent.models.base import MAX_OUTPUT, FaultKind, Request, Tool
from agent.models.budget import Budget, Wait
from agent.models.catalog import open_model
from agent.models.health_check import check_model
from agent.models.limits import limits_of, read_tables
from agent.models.router import Router
from tests.models.calls import LITE, REQUEST, SCHEMA, Fake, call, error, outcome
from tests.needs import samples
from tests.standin import KEY

WITH_TOOLS = Request("", "Rest.", tools=(Tool("act", "Act.", SCHEMA),))
SHORT = replace(REQUEST, max_output=200)
RECORDED = {
    "chat_400_no_json_schema": (REQUEST, FaultKind.ADJUSTED),
    "chat_400_tool_choice": (WITH_TOOLS, FaultKind.NO_TOOLS),
    "chat_400_tools_with_reasoning": (WITH_TOOLS, FaultKind.NO_TOOLS),
    "gemini_400_tools_too_large": (WITH_TOOLS, FaultKind.NO_TOOLS),
    "gemini_404_retired": (REQUEST, FaultKind.UNKNOWN_MODEL),
}


@pytest.mark.parametrize("name", RECORDED)
def test_a_recorded_refusal_is_named(name, standin):
    request, kind = RECORDED[name]
    for spec in [LITE] if name.startswith("gemini") else ["openai:example", "ollama:example"]:
        standin.script(json.loads((samples() / "model-refusals" / f"{name}.json").read_text(encoding="utf-8")))
        assert outcome(open_model(spec, standin.env), request).kind is kind


@pytest.mark.parametrize(
    ("status", "message", "kind"),
    [
        (400, "Bad request", FaultKind.NO_TOOLS),
        (400, '"auto" tool choice requires --enable-auto-tool-choice', FaultKind.NO_TOOLS),
        (404, "No endpoints found that support the provided 'tool_choice' value", FaultKind.NO_TOOLS),
        (500, "tools param requires --jinja flag", FaultKind.NO_TOOLS),
        (400, "Use 'max_completion_tokens' instead.", FaultKind.ADJUSTED),
        (503, "The tool-use model is overloaded", FaultKind.BUSY),
    ],
)
def test_any_refusal_of_a_request_with_tools_is_put_down_to_them(standin, status, message, kind):
    standin.script(error(status, message))
    assert outcome(open_model("openai:example", standin.env), WITH_TOOLS).kind is kind


def test_gemini_is_not_forced_to_call_one_of_many_tools(standin):
    names = {"type": "object", "properties": {"noun": {"type": "string", "enum": [f"n{n}" for n in range(30)]}}}
    request = Request("", "Rest.", tools=tuple(Tool(f"verb{n}", "Act.", names) for n in range(20)))
    assert open_model(LITE, standin.env).ask(request).calls


@pytest.mark.parametrize(
    ("status", "message", "gone"),
    [
        (400, "The model `llama3-8b-8192` has been decommissioned and is no longer supported.", True),
        (404, "The model `gpt-4-32k` has been deprecated.", True),
        (404, "No endpoints found for example/old:free.", True),
        (410, "example was retired at 2026-07-15", True),
        (400, "For this model, top_p is deprecated.", False),
    ],
)
def test_a_retired_model_is_not_asked_again(standin, clock, status, message, gone):
    router = Router([open_model("openai:example", standin.env)], Budget(), clock, None)
    standin.script(error(status, message))
    assert (call(router, clock).kind is FaultKind.UNKNOWN_MODEL) == gone
    assert (router.offer("plan").until == inf) == gone


def test_a_server_with_only_json_mode_gets_the_schema_in_the_prompt(standin, tmp_path):
    model = open_model("openai:example", standin.env | {"OPENAI_BASE_URL": f"{standin.url}/json-mode/v1"})
    assert "answered" in check_model(model, "Ready?", tmp_path)
    assert model.ask(REQUEST).answer["action"] == "rest"
    assert [asked.status for asked in standin.requests] == [400, 200, 200]


def test_a_server_with_no_json_mode_either_is_asked_in_words_alone(standin):
    model = open_model("openai:example", standin.env)
    standin.script(*[error(422, "response_format: extra inputs are not permitted")] * 2)
    assert outcome(model).retry_now and outcome(model).retry_now
    model.ask(REQUEST)
    assert "response_format" not in standin.requests[-1].body and json.dumps(SCHEMA) in standin.requests[-1].prompt


@pytest.mark.parametrize(
    ("spec", "message"),
    [("gemini:gemma-3-27b-it", "Developer instruction is not enabled"), ("openai:gemma", "System role not supported")],
)
def test_a_refused_system_text_goes_into_the_prompt(standin, spec, message):
    model = open_model(spec, standin.env)
    standin.script(error(400, message))
    assert outcome(model).retry_now and model.ask(REQUEST).answer
    assert standin.requests[-1].prompt.startswith(REQUEST.system) and not standin.requests[-1].system


@pytest.mark.parametrize("spec", ["gemini:gemma-4-31b-it", "gemini:gemini-3.8-flash", "ollama:qwen3:4b", "openai:o"])
def test_the_first_call_is_answered_whatever_the_model_does_about_thinking(standin, spec):
    assert open_model(spec, standin.env).ask(SHORT).answer


def test_an_old_ollama_is_asked_without_the_thinking_level(standin):
    model = open_model("ollama:example", standin.env)
    standin.script(error(400, 'invalid think value: "none"'))
    assert outcome(model).retry_now and model.ask(REQUEST).answer
    assert "reasoning_effort" not in standin.requests[-1].body


def test_a_model_that_must_think_is_given_room_within_the_caps(standin, clock):
    model = open_model("ollama:gpt-oss:20b", standin.env)
    router = Router([model], Budget(max_tokens=MAX_OUTPUT + 700), clock, None)
    assert call(router, clock, SHORT).retry_now and call(router, clock, SHORT).answer
    assert "--max-tokens" in call(router, clock, SHORT).reason
    assert [asked.max_output for asked in standin.requests] == [200, MAX_OUTPUT]


@pytest.mark.parametrize("spec", [LITE, "openai:example"])
def test_the_bound_of_a_list_reaches_the_service(standin, spec):
    steps = {"type": "array", "items": {"type": "string"}, "maxItems": 12}
    open_model(spec, standin.env).ask(replace(REQUEST, schema={"type": "object", "properties": {"then": steps}}))
    assert standin.requests[0].schema["properties"]["then"] == steps


@pytest.mark.parametrize("path", ["", "/openai/deployments/example/", "/openai/deployments/example/chat/completions"])
def test_azure_is_reached_by_the_address_that_its_portal_shows(standin, path):
    env = {"OPENAI_API_KEY": KEY, "OPENAI_BASE_URL": f"{standin.url}{path}?api-version=2024-10-21"}
    assert open_model("openai:example", env).ask(REQUEST).answer
    assert standin.requests[0].path == "/openai/deployments/example/chat/completions?api-version=2024-10-21"


@pytest.mark.parametrize(
    ("model_id", "a_day"),
    [
        ("gemini-3-flash-preview", 20),
        ("gemini-flash-latest", 20),
        ("gemini-4-hydrogen", 20),
        ("gemini-2.5-flash-lite-preview", 20),
        ("gemini-3.1-flash-lite-preview", 500),
        ("gemma-3-27b-it", 14_400),
    ],
)
def test_every_gemini_id_has_a_daily_limit(model_id, a_day):
    assert limits_of(Fake(f"gemini:{model_id}"), read_tables(None)).requests_per_day == a_day


def test_usage_says_why_each_model_is_passed_over(clock):
    router = Router([Fake(), Fake("gemini:gemini-3.1-flash-lite")], Budget(hours=24, max_calls=8), clock, None)
    statuses = set()
    while not isinstance(call(router, clock), Wait):
        statuses.add(tuple(row["status"] for row in router.usage()["models"]))
    assert statuses == {("", ""), ("pacing", ""), ("unavailable", "unavailable")}
    assert all("--max-calls" in row["reason"] for row in router.usage()["models"])
