"""The stand-in plays a hosted model here, and the gate's sleep moves a virtual clock."""

import threading

import pytest

from agent.core.clock import VirtualClock
from agent.core.errors import Problem
from agent.lab.shared_quota import Patience, SharedQuota, open_quota
from agent.mind.reply import CHAT_SCHEMA
from agent.models.base import Request
from agent.models.budget import Budget
from agent.models.catalog import open_model
from agent.models.limits import Limits
from agent.models.router import Router
from tests.lab.running import MODEL
from tests.standin import StandIn

REQUEST = Request("Be brief.", "Hello.", CHAT_SCHEMA)


def hosted(standin, home, clock, told, spec=MODEL):
    model = open_model(spec, standin.env)
    model.local = False

    def sleep(seconds):
        clock.now += seconds

    gate = SharedQuota(Router([model], Budget(), clock, home), told.append, clock, sleep)
    return lambda: gate.ask(model, REQUEST, REQUEST.tokens)


def test_two_runs_in_one_home_share_the_minute_and_pause_when_the_day_is_spent(tmp_path):
    (tmp_path / "limits.toml").write_text(f'[models."{MODEL}"]\nrequests_per_minute = 15\nrequests_per_day = 3')
    clock, told = VirtualClock(), []
    with StandIn(clock=clock) as standin:
        for ask in [hosted(standin, tmp_path, clock, told) for _ in range(2)] * 2:
            assert ask().answer
    times = [asked.at - standin.requests[0].at for asked in standin.requests]
    assert times == pytest.approx([0, 4, 8, 12 * 3600], abs=0.1)  # from noon to midnight
    assert len(told) == 1
    assert told[0].startswith("Paused until")


def test_a_refusal_for_quota_is_waited_out(tmp_path):
    clock, told = VirtualClock(), []
    with StandIn(clock=clock, rpd=1) as standin:
        ask = hosted(standin, tmp_path, clock, told, "gemini:gemini-3.5-flash-lite")
        assert ask().answer == ask().answer
    assert 429 in [asked.status for asked in standin.requests]
    assert "Paused until" in told[0]


def test_a_short_outage_is_waited_out_and_a_long_one_ends_the_run(tmp_path):
    busy = {"status": 503, "body": {"error": {"message": "Overloaded"}}}
    with StandIn() as standin:
        ask = hosted(standin, tmp_path, VirtualClock(), [])
        standin.script(*[busy] * (Patience().tries - 1))
        assert ask().answer
        standin.script(*[busy] * Patience().tries)
        with pytest.raises(Problem):
            ask()


def test_a_bad_key_ends_the_run_with_the_remedy(tmp_path):
    with StandIn() as standin:
        standin.env["OPENAI_API_KEY"] = "not-the-key"
        with pytest.raises(Problem, match="OPENAI_API_KEY"):
            hosted(standin, tmp_path, VirtualClock(), [])()
    assert len(standin.requests) == 1


def test_closing_waits_for_a_thread_that_is_booking_and_lets_no_later_call_through(tmp_path, monkeypatch):
    booking, order = threading.Event(), []
    book, close = Router.book, Router.close

    def slow_book(*arguments):
        booking.set()
        threading.Event().wait(0.2)
        found = book(*arguments)
        order.append("booked")
        return found

    monkeypatch.setattr(Router, "book", slow_book)
    monkeypatch.setattr(Router, "close", lambda router: (order.append("closed"), close(router)))
    with StandIn() as standin:
        model = open_model(MODEL, standin.env)
        with open_quota(model, Limits(), Budget(), tmp_path, print) as quota:
            worker = threading.Thread(target=quota.ask, args=(model, REQUEST, REQUEST.tokens))
            worker.start()
            booking.wait()
        worker.join()
        with pytest.raises(Problem):
            quota.ask(model, REQUEST, REQUEST.tokens)
    assert order == ["booked", "closed"]
    assert len(standin.requests) == 1
