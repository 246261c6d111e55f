"""Each recorded reply goes through the real client library and the ladder."""

import json
from math import inf

import pytest

from agent.models.base import Call, Fault, Request, Tool, Trouble
from agent.models.catalog import open_model
from agent.models.ladder import Allowance, Ladder, Wait
from tests.models.calls import LITE, REQUEST, SCHEMA, call
from tests.needs import samples

ANSWERS = ["gemini_200_json", "chat_200_json", "chat_200_json_in_reasoning", "chat_200_think_tags"]
BROKEN_CHAINS = [
    "gemini_400_depth_INVENTED",
    "gemini_400_invalid_argument",
    "gemini_400_long_chain",
    "gemini_404_unknown_previous_id",
]
# The trouble, then the status and seconds of the wait that follows (no status: only the usual gap).
FAULTS = {
    "gemini_200_failed": (Trouble.BAD_REPLY, None, 0),
    "gemini_200_thinking_only": (Trouble.BAD_REPLY, None, 0),
    "gemini_200_truncated": (Trouble.BAD_REPLY, None, 0),
    "gemini_400_bad_key": (Trouble.BAD_KEY, "unavailable", inf),
    "gemini_400_blocked": (Trouble.BLOCKED, None, 0),
    "gemini_400_invalid_argument": (Trouble.REJECTED, "unavailable", 5),
    "gemini_400_thinking_level": (Trouble.ADJUSTED, None, 0),
    "gemini_401_bad_key": (Trouble.BAD_KEY, "unavailable", inf),
    "gemini_403_denied": (Trouble.BAD_KEY, "unavailable", inf),
    "gemini_404_unknown_model": (Trouble.UNKNOWN_MODEL, "unavailable", inf),
    "gemini_429_day": (Trouble.DAY_LIMIT, "out of quota", 3600),
    "gemini_429_day_documented_code": (Trouble.DAY_LIMIT, "out of quota", 3600),
    "gemini_429_day_short_hint": (Trouble.DAY_LIMIT, "out of quota", 3600),
    "gemini_429_limit_zero": (Trouble.NO_QUOTA, "unavailable", inf),
    "gemini_429_minute": (Trouble.MINUTE_LIMIT, "throttled", 56),
    "gemini_429_minute_no_delay": (Trouble.MINUTE_LIMIT, "throttled", 60),
    "gemini_429_minute_tokens": (Trouble.MINUTE_LIMIT, "throttled", 20),
    "gemini_429_older_wording": (Trouble.DAY_LIMIT, "out of quota", 3600),
    "gemini_429_vague": (Trouble.BUSY, "unavailable", 5),
    "gemini_500_busy": (Trouble.BUSY, "unavailable", 5),
    "gemini_503_busy": (Trouble.BUSY, "unavailable", 5),
    "chat_200_error_body": (Trouble.BUSY, "unavailable", 5),
    "chat_200_length": (Trouble.BAD_REPLY, None, 0),
    "chat_200_refusal": (Trouble.BLOCKED, None, 0),
    "chat_400_context": (Trouble.TOO_LONG, "unavailable", 5),
    "chat_400_max_tokens": (Trouble.ADJUSTED, None, 0),
    "chat_400_string_error": (Trouble.REJECTED, "unavailable", 5),
    "chat_429_no_credit": (Trouble.NO_CREDIT, "unavailable", inf),
    "chat_429_rate": (Trouble.MINUTE_LIMIT, "out of quota", 14 * 3600 + 29 * 60 + 11.04),
    "chat_429_upstream": (Trouble.BUSY, "unavailable", 5),
}


def sample(name):
    return json.loads((samples() / "model-replies" / f"{name}.json").read_text(encoding="utf-8"))


def ladder_for(name, standin, clock):
    model = open_model(LITE if name.startswith("gemini") else "openai:example", standin.env)
    return Ladder([model], Allowance(interval=0), clock, None)


def test_no_sample_is_left_out():
    folder = samples() / "model-replies"
    found = {path.stem for prefix in ("gemini", "chat") for path in folder.glob(f"{prefix}_*.json")}
    assert found == {*ANSWERS, *BROKEN_CHAINS, *FAULTS, "gemini_200_function_call"}


@pytest.mark.parametrize("name", ANSWERS)
def test_an_answer_is_read_and_counted(name, standin, clock):
    ladder = ladder_for(name, standin, clock)
    standin.script(sample(name))
    reply = call(ladder, clock)
    assert reply.answer == json.loads(reply.text) == {"reason": "Low on health.", "action": "rest"}
    assert (ladder.usage()["input_tokens"], ladder.usage()["output_tokens"]) == (812, 14)


def test_a_function_call_is_read(standin, clock):
    standin.script(sample("gemini_200_function_call"))
    reply = call(
        ladder_for("gemini", standin, clock), clock, Request("", "Rest.", tools=(Tool("act", "Act.", SCHEMA),))
    )
    assert (reply.calls, reply.id) == ((Call("act", {"action": "rest"}),), "")


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_named_and_rested(name, standin, clock):
    trouble, status, seconds = FAULTS[name]
    ladder = ladder_for(name, standin, clock)
    standin.script(sample(name))
    fault = call(ladder, clock)
    assert isinstance(fault, Fault) and fault.trouble is trouble
    assert len(standin.requests) == 1, "the client library must not retry"
    assert "\n" not in str(fault)
    wait = ladder.offer("plan")
    if status:
        assert (wait.status, wait.reason) == (status, str(fault))
        assert wait.until - clock.now == pytest.approx(seconds)
    else:
        assert not isinstance(wait, Wait)
    if seconds < inf:
        clock.now += seconds
        assert call(ladder, clock).answer["action"] == "rest"


@pytest.mark.parametrize("name", BROKEN_CHAINS)
def test_a_broken_chain_is_followed_at_once_by_an_unchained_call(name, standin, clock):
    ladder, started = ladder_for(name, standin, clock), clock.now
    call(ladder, clock)
    standin.script(sample(name))
    assert call(ladder, clock).mended
    assert call(ladder, clock).answer
    assert [bool(asked.previous) for asked in standin.requests] == [False, True, False]
    assert clock.now == started


def test_a_refused_setting_is_changed_for_good(standin, clock):
    for name in ("gemini_400_thinking_level", "chat_400_max_tokens"):
        ladder = ladder_for(name, standin, clock)
        standin.script(sample(name))
        assert call(ladder, clock).mended and call(ladder, clock).answer
        standin.script(sample(name))
        assert call(ladder, clock, purpose="lab").trouble is Trouble.REJECTED, "no endless adjusting"
        assert ladder.usage()["calls"] == 3
    before, after, _, old, new, _ = (asked.body for asked in standin.requests)
    assert "thinking_level" in before["generation_config"] and "thinking_level" not in after["generation_config"]
    assert old["max_tokens"] == new["max_completion_tokens"] == REQUEST.max_output and "max_tokens" not in new


def test_a_useless_reply_is_still_paid_for(standin, clock):
    ladder = ladder_for("gemini", standin, clock)
    standin.script(sample("gemini_200_truncated"))
    call(ladder, clock)
    assert (ladder.usage()["input_tokens"], ladder.usage()["output_tokens"]) == (812, 7 + 25)
