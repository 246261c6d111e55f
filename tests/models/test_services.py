"""Each service's own ways: thought that eats the cap, schemas ignored or refused, and refusals in its own words."""

import json
import time
from dataclasses import replace
from email.utils import formatdate
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.models.answers import Shapeless, final_answer
from agent.models.base import Fault, FaultKind, Request
from agent.models.budget import Budget, Wait
from agent.models.catalog import open_model
from agent.models.faults import delay, refusal
from agent.models.health_check import check_model
from agent.models.router import Router
from tests.models.calls import LITE, REQUEST, SCHEMA, call, error, outcome
from tests.realm_client.rig import Rig
from tests.realm_server.stage import Stage
from tests.standin import StandIn

PROSE = st.text("abc .,:\n`'\"", max_size=30)


def served(standin, service, model_id="example"):
    if service == "gemini":
        return open_model(f"gemini:gemini-{model_id}", standin.env)
    if service.startswith("ollama"):
        return open_model(f"ollama:{model_id}", {"OLLAMA_HOST": f"{standin.url}/{service}"})
    path = "" if service == "openai" else f"/{service}"
    return open_model(f"openai:{model_id}", standin.env | {"OPENAI_BASE_URL": f"{standin.url}{path}/v1"})


def settled(model, request=REQUEST):
    """Asks again for as long as that is said to be worth it."""
    for _ in range(12):
        result = outcome(model, request)
        if not (isinstance(result, Fault) and result.retry_now):
            return result
    pytest.fail("It never stops adjusting.")


def steps_of(choices):
    steps = {"type": "array", "items": {"type": "string", "enum": [f"step {n}" for n in range(choices)]}}
    fields = {"action": SCHEMA["properties"]["action"], "then": steps | {"maxItems": 12}}
    return replace(REQUEST, schema={"type": "object", "properties": fields, "required": list(fields)})


@pytest.mark.parametrize(
    ("service", "model_id", "sent"),
    [
        ("openai", "example", [("", 2048)]),
        ("openai", "o4-thinks-4000", [("low", 2048)]),
        ("openai", "thinks-20000", [("", 2048), ("low", 4096), ("low", 8192)]),
        ("openai", "gpt-4-thinks-3000", [("", 2048), ("low", 4096), ("", 4096)]),
        ("groq", "openai/gpt-oss-thinks-12000", [("low", 2048), ("low", 4096)]),
        ("groq", "qwen-thinks-5000", [("", 2048), ("low", 4096), ("none", 4096)]),
        ("gemini", "thinks-12000", [("low", 2048), ("low", 4096)]),
        ("ollama", "gpt-oss:20b", [("low", 2048)]),
        ("ollama", "harmony", [("none", 2048), ("low", 2048)]),
    ],
)
def test_a_thinker_gets_a_low_effort_and_room_and_keeps_them(standin, service, model_id, sent):
    model = served(standin, service, model_id)
    assert settled(model).answer and model.ask(REQUEST).answer
    assert [(asked.effort, asked.max_output) for asked in standin.requests] == [*sent, sent[-1]]


@pytest.mark.parametrize("service", ["openai", "groq", "gemini"])
def test_endless_thought_is_counted_and_seldom_paid_for(standin, clock, service):
    router = Router([served(standin, service, "thinks-999999")], Budget(interval=0), clock, None)
    ends = clock.now + 3600
    while clock.now < ends:
        if isinstance(result := call(router, clock), Wait):
            clock.now = result.until
    assert "longest reply" in result.reason and len(standin.requests) <= 7
    assert router.usage()["output_tokens"] == sum(asked.max_output for asked in standin.requests)


def test_the_cap_goes_back_when_the_service_refuses_it(standin):
    standin.groq.tokens_per_minute = 8000
    model = served(standin, "groq", "gpt-oss-thinks-20000")
    assert settled(model).kind is FaultKind.ENDLESS_THOUGHT
    assert [asked.max_output for asked in standin.requests] == [2048, 4096, 8192, 4096]


def test_an_answer_that_rambles_gets_no_more_room(standin):
    model = served(standin, "ollama")
    choice = {"message": {"content": '{"action": "rest"' + "\n" * 200}, "finish_reason": "length"}
    standin.script({"body": {"choices": [choice]}})
    assert outcome(model, replace(REQUEST, max_output=200)).kind is FaultKind.BAD_REPLY
    assert model.least_output == 0


def test_what_groq_quotes_of_the_model_is_not_taken_for_its_own_words(standin):
    standin.choose = lambda asked: "An invalid API key lies in your region."
    assert settled(served(standin, "groq")).kind is FaultKind.BAD_REPLY
    assert len(standin.requests) == 2


@pytest.mark.parametrize("service", ["anthropic", "ollama-cloud"])
def test_an_ignored_schema_goes_into_the_prompt(standin, service):
    model = served(standin, service)
    assert settled(model).answer["action"] == model.ask(REQUEST).answer["action"] == "rest"
    assert [json.dumps(SCHEMA) in asked.prompt for asked in standin.requests] == [False, True, True]


@pytest.mark.parametrize("guess", ['{"move": "rest"}', '{"action": "I am ready"}', "Ready!"])
def test_the_doctor_passes_a_model_that_needs_to_see_the_schema(standin, tmp_path, guess):
    standin.choose = lambda asked: {"action": "ready"} if asked.schema else guess
    assert "answered" in check_model(served(standin, "anthropic"), "Ready?", tmp_path)


def test_a_hero_is_played_through_a_server_that_ignores_schemas():
    with StandIn() as standin:
        standin.env["OPENAI_BASE_URL"] = f"{standin.url}/anthropic/v1"
        rig = Rig(Stage().realm, standin, ladder=["openai:example"])
        rig.run(60)
    assert "/anthropic/" in standin.requests[0].path
    assert rig.tally.ticks_by["model"] > 0 == rig.tally.ticks_by["autopilot"]


@given(PROSE, st.text(max_size=20).filter(lambda said: "/" not in said), PROSE)
def test_one_object_is_found_in_prose_and_two_are_not(before, said, after):
    answer = json.dumps({"say": said, "more": {"a": 1}})
    assert final_answer(f"{before} {{name}} {answer}{after}") == (answer, json.loads(answer))
    for spoilt in (f"{answer}{after}{answer}", answer[:-1], f"{{draft: {answer}}}"):
        with pytest.raises(Shapeless):
            final_answer(before + spoilt)


@pytest.mark.parametrize(
    ("starts", "ends"),
    [
        ("<think>", "</think>"),
        ("<Thinking>", "</Thinking>"),
        ("<thought>", "</thought>"),
        ("[THINK]", "[/THINK]"),
        ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
        ("<|channel>thought", "<channel|>"),
    ],
)
def test_an_object_in_reasoning_is_never_the_answer(starts, ends):
    thought = 'Perhaps {"action": "fight"}.'
    assert final_answer(f'{starts}{thought}{ends}So: {{"action": "rest"}}.')[1] == {"action": "rest"}
    for text in (starts + thought, f"{starts}{thought}{ends}No idea.", f"{thought}{ends}"):
        with pytest.raises(Shapeless):
            final_answer(text)


@pytest.mark.parametrize(("choices", "calls", "kept"), [(5, 1, 4), (100, 2, 3), (300, 3, 2)])
def test_gemini_is_given_the_fullest_schema_that_it_takes(standin, choices, calls, kept):
    model, request = open_model(LITE, standin.env), steps_of(choices)
    assert settled(model, request).answer["action"] == "rest"
    assert model.ask(steps_of(choices - 1)).answer and len(standin.requests) == calls + 1
    last = standin.requests[calls - 1]
    steps = last.body["response_format"]["schema"]["properties"]["then"]
    assert [*steps, *steps["items"]].count("enum") + len(steps) == kept
    assert (json.dumps(request.schema) in last.prompt) == ("enum" not in steps["items"])
    model.ask(REQUEST)
    assert standin.requests[-1].body["response_format"]["schema"] == SCHEMA, "a small one stays whole"


def test_a_schema_that_was_not_to_blame_comes_back(standin):
    model, request = open_model(LITE, standin.env), steps_of(5)
    standin.script(*[error(400, "Request contains an invalid argument.")] * 5)
    assert settled(model, request).kind is settled(model, request).kind is FaultKind.REJECTED
    assert model.ask(request).answer and model.ask(request).answer
    assert len(standin.requests) == 7 and standin.requests[-1].body == standin.requests[0].body


def test_a_refusal_that_names_a_bound_costs_only_the_bounds(standin):
    standin.script(error(400, "response_format: for 'array' type, property 'maxItems' is not supported"))
    assert settled(served(standin, "openai"), steps_of(5)).answer
    assert list(standin.requests[-1].schema["properties"]["then"]) == ["type", "items"]


@pytest.mark.parametrize("service", ["gemini", "openai", "anthropic", "groq"])
@pytest.mark.parametrize("bar", ["region", "credit"])
def test_a_region_or_a_balance_is_named_and_not_asked_again(standin, clock, service, bar):
    standin.barred = bar
    router = Router([served(standin, service)], Budget(), clock, None)
    text = str(call(router, clock, Request("", "Ready?", SCHEMA)))
    assert bar in text and "_KEY" not in text and "_URL" not in text
    assert router.offer("plan").until == inf


@pytest.mark.parametrize(
    ("status", "said", "kind"),
    [
        (403, "This model is not available in your region.", FaultKind.REGION),
        (403, "<!DOCTYPE html><html><title>Attention Required!</title>", FaultKind.REGION),
        (403, "Key limit exceeded (total limit).", FaultKind.NO_CREDIT),
        (403, "Your newly created team doesn't have any credits yet.", FaultKind.NO_CREDIT),
        (400, "You have reached your specified API usage limits.", FaultKind.NO_CREDIT),
        (403, "Project `p` does not have access to model `m`", FaultKind.UNKNOWN_MODEL),
        (403, "Your API key was reported as leaked.", FaultKind.BAD_KEY),
        (429, "Request too large for m on tokens per min (TPM): Limit 500, Requested 900.", FaultKind.TOO_LONG),
    ],
)
def test_other_wordings(status, said, kind):
    assert refusal(status, said).kind is kind


@pytest.mark.parametrize("seconds", [432, 20.5])
def test_a_day_that_rolls_is_waited_for_as_told(standin, clock, seconds):
    router = Router([served(standin, "groq")], Budget(), clock, None)
    standin.groq.day_spent_until = clock.now + seconds
    assert call(router, clock).kind is FaultKind.DAY_LIMIT
    assert router.offer("plan").until == standin.groq.day_spent_until
    clock.now += seconds
    assert call(router, clock).answer


def test_retry_after_is_read_in_each_form():
    assert delay("please retry after 20 seconds.") == delay("", "20") == delay("", "20.0") == 20
    assert 3000 < delay("", formatdate(time.time() + 3600, usegmt=True)) <= 3600
