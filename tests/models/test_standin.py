"""Other tests prove little unless the stand-in refuses what the services refuse."""

import httpx2
import pytest

from tests.standin import KEY, StandIn

BODY = {"model": "gemini-3.5-flash-lite", "input": "Hello there."}


def post(standin, **more):
    url = f"{standin.url}/v1/interactions"
    return httpx2.post(url, json=BODY | more, headers={"x-goog-api-key": KEY}, timeout=60)


def shaped(part):
    schema = {"type": "object", "properties": {"action": part}}
    return {"response_format": {"type": "text", "mime_type": "application/json", "schema": schema}}


@pytest.mark.parametrize(
    "more",
    [
        {"labels": {}},
        {"input": ""},
        {"generation_config": {"temperature": 1}},
        {"generation_config": {"thinking_level": "deep"}},
        {"response_format": {"type": "json_schema"}},
        {"previous_interaction_id": ""},
        shaped({"type": "string", "enum": []}),
        shaped({"$ref": "#/$defs/action"}),
    ],
)
def test_a_malformed_request_is_refused(standin, more):
    assert post(standin, **more).status_code == 400


def test_a_chain_is_billed_with_its_history_and_breaks():
    with StandIn(max_depth=2) as standin:
        assert post(standin, previous_interaction_id=post(standin, store=False).json()["id"]).status_code == 404
        first = post(standin).json()
        second = post(standin, previous_interaction_id=first["id"]).json()
        assert second["usage"]["total_input_tokens"] > first["usage"]["total_tokens"]
        assert post(standin, previous_interaction_id=second["id"]).status_code == 400


def test_limits_follow_the_clock(clock):
    with StandIn(rpm=1, rpd=2, clock=clock) as standin:
        assert post(standin).is_success
        assert "1 requests per minute" in post(standin).text
        clock.now += 60
        assert post(standin).is_success
        refused = post(standin)
        assert "2 requests per day" in refused.text
        clock.now += int(refused.headers["retry-after"])
        assert post(standin).is_success
