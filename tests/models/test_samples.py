"""Each recorded reply goes through the real client library and the router."""

import json
from math import inf

import pytest

from agent.models.base import Call, Fault, FaultKind, Request, Tool
from agent.models.budget import Budget, Wait
from agent.models.catalog import open_model
from agent.models.router import Router
from tests.models.calls import LITE, REQUEST, SCHEMA, call
from tests.needs import samples

ANSWERS = ["gemini_200_json", "chat_200_json", "chat_200_json_in_reasoning", "chat_200_think_tags"]
BROKEN_CHAINS = [
    "gemini_400_depth_INVENTED",
    "gemini_400_invalid_argument",
    "gemini_400_long_chain",
    "gemini_404_unknown_previous_id",
]
# The kind, then the status and seconds of the wait that follows (no status: only the usual gap).
FAULTS = {
    "gemini_200_failed": (FaultKind.BAD_REPLY, None, 0),
    "gemini_200_thinking_only": (FaultKind.LONG_THOUGHT, None, 0),
    "gemini_200_truncated": (FaultKind.LONG_THOUGHT, None, 0),
    "gemini_400_bad_key": (FaultKind.BAD_KEY, "unavailable", inf),
    "gemini_400_blocked": (FaultKind.BLOCKED, None, 0),
    "gemini_400_invalid_argument": (FaultKind.ADJUSTED, None, 0),
    "gemini_400_thinking_level": (FaultKind.ADJUSTED, None, 0),
    "gemini_401_bad_key": (FaultKind.BAD_KEY, "unavailable", inf),
    "gemini_403_denied": (FaultKind.BAD_KEY, "unavailable", inf),
    "gemini_404_unknown_model": (FaultKind.UNKNOWN_MODEL, "unavailable", inf),
    "gemini_429_day": (FaultKind.DAY_LIMIT, "out of quota", 3600),
    "gemini_429_day_documented_code": (FaultKind.DAY_LIMIT, "out of quota", 3600),
    "gemini_429_day_short_hint": (FaultKind.DAY_LIMIT, "out of quota", 3600),
    "gemini_429_limit_zero": (FaultKind.NO_QUOTA, "unavailable", inf),
    "gemini_429_minute": (FaultKind.MINUTE_LIMIT, "throttled", 56),
    "gemini_429_minute_no_delay": (FaultKind.MINUTE_LIMIT, "throttled", 60),
    "gemini_429_minute_tokens": (FaultKind.MINUTE_LIMIT, "throttled", 20),
    "gemini_429_older_wording": (FaultKind.DAY_LIMIT, "out of quota", 3600),
    "gemini_429_vague": (FaultKind.BUSY, "unavailable", 5),
    "gemini_500_busy": (FaultKind.BUSY, "unavailable", 5),
    "gemini_503_busy": (FaultKind.BUSY, "unavailable", 5),
    "chat_200_error_body": (FaultKind.BUSY, "unavailable", 5),
    "chat_200_length": (FaultKind.LONG_THOUGHT, None, 0),
    "chat_200_refusal": (FaultKind.BLOCKED, None, 0),
    "chat_400_context": (FaultKind.TOO_LONG, "unavailable", 5),
    "chat_400_max_tokens": (FaultKind.ADJUSTED, None, 0),
    "chat_400_string_error": (FaultKind.REJECTED, "unavailable", 5),
    "chat_429_no_credit": (FaultKind.NO_CREDIT, "unavailable", inf),
    "chat_429_rate": (FaultKind.MINUTE_LIMIT, "out of quota", 14 * 3600 + 29 * 60 + 11.04),
    "chat_429_upstream": (FaultKind.BUSY, "unavailable", 5),
}


def sample(name):
    return json.loads((samples() / "model-replies" / f"{name}.json").read_text(encoding="utf-8"))


def router_for(name, standin, clock):
    model = open_model(LITE if name.startswith("gemini") else "openai:example", standin.env)
    return Router([model], Budget(interval=0), clock, None)


def test_no_sample_is_left_out():
    folder = samples() / "model-replies"
    found = {path.stem for prefix in ("gemini", "chat") for path in folder.glob(f"{prefix}_*.json")}
    assert found == {*ANSWERS, *BROKEN_CHAINS, *FAULTS, "gemini_200_function_call"}


@pytest.mark.parametrize("name", ANSWERS)
def test_an_answer_is_read_and_counted(name, standin, clock):
    router = router_for(name, standin, clock)
    standin.script(sample(name))
    reply = call(router, clock)
    assert reply.answer == json.loads(reply.text) == {"reason": "Low on health.", "action": "rest"}
    assert (router.usage()["input_tokens"], router.usage()["output_tokens"]) == (812, 14)


def test_a_function_call_is_read(standin, clock):
    standin.script(sample("gemini_200_function_call"))
    reply = call(
        router_for("gemini", standin, clock), clock, Request("", "Rest.", tools=(Tool("act", "Act.", SCHEMA),))
    )
    assert (reply.calls, reply.id) == ((Call("act", {"action": "rest"}),), "")


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_named_and_waited_out(name, standin, clock):
    kind, status, seconds = FAULTS[name]
    router = router_for(name, standin, clock)
    standin.script(sample(name))
    fault = call(router, clock)
    assert isinstance(fault, Fault) and fault.kind is kind
    assert len(standin.requests) == 1, "the client library must not retry"
    assert "\n" not in str(fault)
    wait = router.offer("plan")
    if status:
        assert (wait.status, wait.reason) == (status, str(fault))
        assert wait.until - clock.now == pytest.approx(seconds)
    else:
        assert not isinstance(wait, Wait)
    if seconds < inf:
        clock.now += seconds
        assert call(router, clock).answer["action"] == "rest"


@pytest.mark.parametrize("name", BROKEN_CHAINS)
def test_a_broken_chain_is_followed_at_once_by_an_unchained_call(name, standin, clock):
    router, started = router_for(name, standin, clock), clock.now
    call(router, clock)
    standin.script(sample(name))
    assert call(router, clock).retry_now
    assert call(router, clock).answer
    assert [bool(asked.previous) for asked in standin.requests] == [False, True, False]
    assert clock.now == started


def test_a_refused_thinking_level_gives_way_to_one_on_offer_and_then_to_none(standin, clock):
    router = router_for("gemini", standin, clock)
    standin.script(*[sample("gemini_400_thinking_level")] * 3)
    assert call(router, clock).retry_now and call(router, clock).retry_now
    assert call(router, clock).kind is FaultKind.REJECTED, "no endless adjusting"
    assert [asked.effort for asked in standin.requests] == ["minimal", "low", ""]


def test_a_refused_setting_is_changed_for_good(standin, clock):
    router = router_for("chat", standin, clock)
    standin.script(sample("chat_400_max_tokens"))
    assert call(router, clock).retry_now and call(router, clock).answer
    standin.script(sample("chat_400_max_tokens"))
    assert call(router, clock, purpose="lab").kind is FaultKind.REJECTED, "no endless adjusting"
    old, new, _ = (asked.body for asked in standin.requests)
    assert old["max_tokens"] == new["max_completion_tokens"] == REQUEST.max_output and "max_tokens" not in new


def test_a_useless_reply_is_still_paid_for(standin, clock):
    router = router_for("gemini", standin, clock)
    standin.script(sample("gemini_200_truncated"))
    call(router, clock)
    assert (router.usage()["input_tokens"], router.usage()["output_tokens"]) == (812, 7 + 25)
