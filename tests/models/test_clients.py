"""Both clients against the stand-in: what they send, and what they make of a server that misbehaves."""

import gzip
import json
import os
import socket
import subprocess
import sys
import threading
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.core.errors import Problem
from agent.models.answers import final_answer
from agent.models.base import Call, FaultKind, Request, Tool
from agent.models.catalog import open_model
from agent.models.faults import ADVICE, Failure, delay, refusal
from agent.models.health_check import check_model
from tests.models.calls import LITE, REQUEST, SCHEMA, error, outcome
from tests.mud.rig import self_signed
from tests.standin import KEY, StandIn

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["error", "message", "a"]), inner),
    max_leaves=8,
)


@pytest.fixture(params=[LITE, "openai:example"])
def model(request, standin):
    return open_model(request.param, standin.env)


def completion(finish="stop", tokens=9, **message):
    return {"body": {"choices": [{"message": message, "finish_reason": finish}], "usage": {"prompt_tokens": tokens}}}


def test_a_schema_is_answered(model, standin):
    reply = model.ask(REQUEST)
    (asked,) = standin.requests
    assert (asked.system, asked.prompt, asked.model) == (REQUEST.system, REQUEST.prompt, model.spec.partition(":")[2])
    assert list(asked.schema["properties"]) == ["action", "reason"]
    assert (reply.answer["action"], reply.input_tokens, reply.id) == ("rest", asked.tokens, "")


def test_only_tools_on_offer_may_be_called(model, standin):
    request = Request("", "Fight.", tools=(Tool("act", "Do a thing.", SCHEMA),))
    calls = [Call("act", {"action": "fight"}), Call("act", {"action": "rest"})]
    standin.choose = lambda asked: calls
    assert list(model.ask(request).calls) == calls
    for wrong in ([Call("delete", {})], "I would rather not."):
        standin.choose = lambda asked, wrong=wrong: wrong
        assert outcome(model, request).kind is FaultKind.BAD_REPLY


def test_a_model_that_refuses_images_goes_without(model, standin):
    request = replace(REQUEST, image="aGVsbG8=")
    model.ask(request)
    standin.script(error(500, "image input is not supported"))
    assert outcome(model, request).retry_now
    model.ask(request)
    assert [asked.image for asked in standin.requests] == [request.image, request.image, ""]


@pytest.mark.parametrize("misbehave", [lambda standin: standin.hang(200), lambda standin: standin.drip(0.1)])
def test_a_slow_server_frees_every_thread(model, standin, misbehave):
    model.deadline = 0.4
    model.warm()
    standin.choose = lambda asked: {"action": "rest " * 1000}
    misbehave(standin)
    before = threading.enumerate()
    assert outcome(model).kind is FaultKind.TIMED_OUT
    for thread in threading.enumerate():
        if thread.name == "model call" and thread not in before:
            thread.join(30)
            assert not thread.is_alive()


def test_a_huge_reply_is_refused(model, standin):
    standin.choose = lambda asked: {"action": "x" * 2_000_000}
    fault = outcome(model)
    assert fault.kind is FaultKind.BAD_REPLY and "1000 kB" in str(fault)


def test_nonsense_is_a_bad_reply(model, standin):
    odd = {"status": "completed", "steps": [None], "usage": 3, "choices": [None]}
    for body in (b"", b"<html>Log in</html>", b'{"id":', b"[" * 100_000, b"\xff\xfe", [], {}, None, odd):
        standin.script({"body": body})
        assert outcome(model).kind is FaultKind.BAD_REPLY, body


def test_a_dead_or_dropped_connection_is_unreachable(model, standin):
    standin.script({})
    assert outcome(model).kind is FaultKind.UNREACHABLE
    with StandIn() as gone:
        orphan = open_model(model.spec, gone.env)
    fault = outcome(orphan)
    assert fault.kind is FaultKind.UNREACHABLE and gone.url.removeprefix("http://") in str(fault)


def test_the_key_is_neither_shown_nor_redirected(model, standin):
    standin.script(error(400, f"Bad header {KEY}\n\x1b[2J"))
    text = str(outcome(model))
    assert "Bad header" in text and KEY not in text and text.isprintable()
    with StandIn() as elsewhere:
        standin.script({"status": 307, "headers": {"location": elsewhere.url + standin.requests[0].path}, "body": {}})
        assert "_BASE_URL" in str(outcome(model))
    assert not elsewhere.requests


def test_loopback_is_not_sent_through_a_proxy(model, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.delenv("NO_PROXY")
        monkeypatch.setenv("HTTP_PROXY", f"http://127.0.0.1:{closed.getsockname()[1]}")
        assert model.ask(REQUEST).answer


@pytest.fixture
def hosted(model, monkeypatch):
    """The model as if it were on another machine, with no proxy set yet."""
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    model.local = False
    return model


@pytest.mark.parametrize(
    ("no_proxy", "proxied"), [("", True), ("10.0.0.0/8", True), ("127.0.0.1", False), ("a.test, 127.0.0.0/8", False)]
)
def test_a_hosted_model_goes_through_the_proxy_unless_excepted(hosted, standin, monkeypatch, no_proxy, proxied):
    with StandIn() as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.url)
        monkeypatch.setenv("ALL_PROXY", proxy.url.replace("http", "socks"))  # as GNOME sets it, beside the others
        monkeypatch.setenv("NO_PROXY", no_proxy)
        outcome(hosted)
    assert (len(proxy.requests), len(standin.requests)) == ((1, 0) if proxied else (0, 1))


@pytest.mark.parametrize("proxy", ["socks5://127.0.0.1:{port}", "gopher://127.0.0.1:{port}", "http://127.0.0.1:x"])
def test_a_proxy_that_cannot_be_used_is_a_fault(hosted, proxy, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HTTP_PROXY", proxy.format(port=closed.getsockname()[1]))
        hosted.warm()
        assert outcome(hosted).kind is FaultKind.UNREACHABLE


@pytest.mark.parametrize("spec", [LITE, "openai:example"])
def test_https_checks_the_certificate(spec, tmp_path, monkeypatch):
    tls, pem = self_signed(tmp_path)
    with StandIn(tls=tls) as standin:
        assert outcome(open_model(spec, standin.env)).kind is FaultKind.UNREACHABLE
        monkeypatch.setenv("SSL_CERT_FILE", str(pem))
        assert open_model(spec, standin.env).ask(REQUEST).answer


def test_a_packed_reply_is_measured_unpacked(standin):
    def packed(text):
        body = json.dumps(completion(content=json.dumps({"action": text}))["body"])
        return {"headers": {"content-encoding": "gzip"}, "body": gzip.compress(body.encode())}

    model = open_model("openai:example", standin.env)
    standin.script(packed("hello"), packed("x" * 2_000_000))
    assert model.ask(REQUEST).answer == {"action": "hello"}
    assert "1000 kB" in str(outcome(model))


def test_half_a_character_does_not_spoil_a_request(standin):
    assert open_model("openai:example", standin.env).ask(replace(REQUEST, prompt="Bob says \ud83d")).answer


def test_ollama_gets_no_key_and_its_silent_cut_is_noticed(standin):
    model = open_model("ollama:small", standin.env)
    long = replace(REQUEST, prompt="word " * 4000)
    assert model.small and model.local and not model.chains and model.ask(long).answer
    assert "authorization" not in standin.requests[0].headers
    standin.script(completion(content="{}", tokens=2050))
    assert outcome(model, long).kind is FaultKind.TOO_LONG


@pytest.mark.parametrize(
    "canned",
    [
        completion(content="", reasoning_content='I could say {"action": "fight"}'),
        completion(content="", reasoning='{"action": "fight"}'),
        completion(content="Let me see.", reasoning='{"action": "fight"}'),
        completion(content='<think>{"action": "fight"}'),
        completion(content='<think>{"action": "fight"}</think>'),
        completion(content='{"action": "fight"} or {"action": "rest"}'),
        completion(content='{"action": NaN}'),
    ],
)
def test_reasoning_is_never_the_answer(canned, standin):
    standin.script(canned)
    assert outcome(open_model("openai:example", standin.env)).kind is FaultKind.BAD_REPLY


@given(st.text(), st.text() | st.just('</think>{"action": "fight"}'), st.sampled_from(["{}", "```json\n{}\n```\n"]))
def test_the_final_answer_survives_any_thought(thought, said, wrapping):
    text = wrapping.format(json.dumps({"say": said}))
    assert final_answer(text)[1] == {"say": said}
    assert final_answer(f"<think>{thought}</think>" + wrapping.format('{"a": 1}'))[1] == {"a": 1}


@given(st.integers(300, 599), JSON, st.text())
def test_any_error_body_becomes_one_line(status, body, retry_after):
    fault = refusal(status, body, retry_after).to_fault("key", spec="m", host="h", key_name="K", url_name="U")
    assert str(fault).isprintable() and len(str(fault)) < 300


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("56s", 56),
        ("59m51s", 3591),
        ("17h13s", 61_213),
        ("4.5s", 4.5),
        ("20ms", 0.02),
        ("a while", None),
        ("6m 11.5s", 371.5),
        ("2 minutes and 3 seconds", 123),
        ("1 hour", 3600),
        ("250 milliseconds", 0.25),
        ("3 months", None),
    ],
)
def test_delays_are_read(text, seconds):
    assert delay(f"please retry in {text}.") == seconds


def test_each_fault_has_words_of_its_own():
    names = {"spec": "m", "host": "h", "key_name": "K", "url_name": "U"}
    assert len({str(Failure(kind).to_fault("", **names)) for kind in FaultKind}) == len(ADVICE) == len(FaultKind)


def test_opening_a_model_loads_no_client_library():
    code = (
        "import sys, agent.models.router, agent.models.catalog as c; c.open_model('gemini:x', {'GEMINI_API_KEY': 'k'});"
        "sys.exit(any(name in sys.modules for name in ('google.genai', 'httpx2')))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_health_check_is_counted_and_gives_the_remedy(standin, clock, tmp_path):
    def check(env):
        return check_model(
            open_model(LITE, env), "Ready?", tmp_path, clock, lambda s: setattr(clock, "now", clock.now + s)
        )

    standin.script(error(400, "'minimal' is not a supported thinking level"))
    assert "2 of 500 calls used today" in check(standin.env)
    with pytest.raises(Problem, match="check GEMINI_API_KEY"):
        check({**standin.env, "GEMINI_API_KEY": "wrong"})
    standin.choose = lambda asked: {"mood": "fine"}
    with pytest.raises(Problem, match="schema"):
        check(standin.env)
