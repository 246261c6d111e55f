"""Limits, rests, caps and chains, on a virtual clock."""

import json
from dataclasses import replace
from datetime import UTC, datetime
from itertools import pairwise
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.core.clock import VirtualClock
from agent.core.errors import Problem
from agent.models.base import Fault, FaultKind, Reply
from agent.models.budget import Budget, Wait
from agent.models.catalog import open_model
from agent.models.limits import limits_of, read_tables
from agent.models.router import Booking, Router
from tests.models.calls import FULL_SIZE, LITE, OLDER, REQUEST, Fake, call
from tests.standin import StandIn

PRICED = '[models."gemini:*"]\ninput_price = 1\noutput_price = 10\n'


def router_of(clock, *specs, home=None, **budget):
    return Router([Fake(spec) for spec in specs or [LITE]], Budget(**budget), clock, home)


def times_of(router, clock, calls, **how):
    return [clock.now for _ in range(calls) if isinstance(call(router, clock, **how), Reply)]


@pytest.mark.parametrize(("interval", "gap"), [(None, 4), (1, 1), (0, 0), (100, 100)])
def test_the_least_gap(clock, interval, gap):
    times = times_of(router_of(clock, interval=interval), clock, 40)
    assert min(later - earlier for earlier, later in pairwise(times)) == gap
    assert (times[15] - times[0] > 60) == (gap >= 4)


def test_a_local_model_has_no_limits_and_a_hosted_one_has(clock):
    started = clock.now
    times_of(Router([Fake("openai:x", local=True)], Budget(), clock, None), clock, 600)
    assert clock.now == started
    assert times_of(router_of(clock, "openai:x"), clock, 2)[1] == started + 3


def test_tokens_a_minute_hold(clock):
    with StandIn(tpm=16_000, clock=clock) as standin:
        router = Router([open_model("gemini:gemma-4-31b-it", standin.env)], Budget(), clock, None)
        assert len(times_of(router, clock, 30, request=FULL_SIZE)) == 30
    assert not any(asked.previous for asked in standin.requests), "history would halve the calls"


def test_a_minute_means_wait_and_a_day_means_move_on(clock):
    router = router_of(clock, LITE, OLDER)
    call(router, clock, result=Fault(FaultKind.MINUTE_LIMIT, "slow down", 30))
    assert router.offer("plan") == Wait(clock.now + 30, "slow down", "throttled")
    call(router, clock, result=Fault(FaultKind.DAY_LIMIT, "spent"))
    call(router, clock)
    assert router.usage()["model"] == OLDER
    clock.now = router.usage()["models"][0]["resting_until"]
    assert router.offer("plan").spec == LITE


@pytest.mark.parametrize(
    "kind", sorted(set(FaultKind) - {FaultKind.ADJUSTED, FaultKind.BROKEN_CHAIN}), ids=lambda kind: kind.name
)
def test_no_lasting_fault_can_burn_the_day(clock, kind):
    router, ends = router_of(clock), clock.now + 19 * 3600
    while clock.now < ends:
        used = router.usage()["models"][0]["used"]
        result = call(router, clock, result=Fault(kind, "no", 1))
        clock.now = result.until if isinstance(result, Wait) else clock.now
    assert used < 100


def test_a_good_reply_ends_the_backing_off(clock):
    router, rests = router_of(clock), []
    for result in [Fault(FaultKind.BUSY, "busy")] * 3 + [Reply("{}", {}), Fault(FaultKind.BUSY, "busy")]:
        call(router, clock, result=result)
        rests.append(router.offer("plan").until - clock.now)
        clock.now += rests[-1]
    assert rests == [5, 10, 20, 4, 5]


def test_blocked_chat_does_not_stop_the_planning(clock):
    router = router_of(clock, interval=0)
    for _ in range(2):
        call(router, clock, purpose="chat", result=Fault(FaultKind.BLOCKED, "no"))
    assert isinstance(router.offer("chat"), Wait) and router.offer("plan").spec == LITE


def test_chat_gets_the_next_slot_while_a_plan_is_in_flight(clock):
    router = router_of(clock)
    assert isinstance(router.book(REQUEST, "plan"), Booking)
    clock.now += 4
    assert isinstance(router.book(REQUEST, "chat"), Booking)


def test_chat_has_only_a_share_of_the_minute_and_of_the_day(clock):
    router = router_of(clock)
    times = times_of(router, clock, 200, purpose="chat")
    assert len(times) == 150 and times[8] - times[0] > 60
    assert len(times_of(router, clock, 400)) == 350


def test_a_spent_day_names_its_quota(clock, tmp_path):
    (tmp_path / "limits.toml").write_text('[models."gemini:*"]\nrequests_per_day = 1\n')
    router = router_of(clock, home=tmp_path)
    call(router, clock)
    assert "has spent its quota of 1 for the day" in router.offer("plan").reason


def test_a_bot_in_a_party_keeps_to_its_share(clock):
    times = times_of(router_of(clock, share=0.25), clock, 200)
    assert len(times) == 125 and times[1] - times[0] == 16


def test_the_reserve_is_for_urgent_calls_and_its_end_for_orders(clock):
    router = router_of(clock, hours=24, interval=0)
    taken = [len(times_of(router, clock, 30, **how)) for how in ({}, {"urgent": True}, {"purpose": "order"})]
    assert taken == [5, 8, 2]
    assert router.offer("order").status == "pacing"


def test_it_warns_when_the_quota_will_run_out(clock):
    router = router_of(clock, interval=20)
    assert not router.usage()["warning"]
    times_of(router, clock, 20)
    assert "runs out in about 3 h" in router.usage()["warning"]
    slow = router_of(clock, interval=600)
    times_of(slow, clock, 20)
    assert not slow.usage()["warning"]


def test_max_calls_counts_calls_in_flight_and_faults(clock):
    router = router_of(clock, LITE, OLDER, max_calls=2, interval=0)
    call(router, clock, result=Fault(FaultKind.BAD_REPLY, "no"))
    booking = router.book(REQUEST, "plan")
    wait = router.offer("order")
    assert (wait.until, wait.status) == (inf, "unavailable") and "--max-calls" in wait.reason
    router.settle(booking, Fault(FaultKind.TIMED_OUT, "late"))
    router.settle(booking, Reply("{}", {}))
    assert router.usage()["calls"] == 2


@given(st.integers(0, 40_000), st.lists(st.tuples(st.floats(0.5, 2), st.integers(1, 2048), st.booleans())))
def test_max_tokens_is_never_passed(cap, replies):
    router, flying = router_of(VirtualClock(), max_tokens=cap, interval=0), []
    for ratio, output, overlap in replies:
        if isinstance(booking := router.book(FULL_SIZE, "plan"), Booking):
            flying.append((booking, Reply("{}", {}, input_tokens=int(FULL_SIZE.tokens * ratio), output_tokens=output)))
        while flying and not overlap:
            router.settle(*flying.pop())
        assert router.usage()["input_tokens"] + router.usage()["output_tokens"] <= cap


def test_money_needs_a_price_and_max_cost_holds(clock, tmp_path):
    assert router_of(clock, "ollama:x", max_cost=1).usage()["cost"] is None
    with pytest.raises(Problem, match="needs a price"):
        router_of(clock, max_cost=1)
    (tmp_path / "limits.toml").write_text(PRICED)
    router = router_of(clock, home=tmp_path, max_cost=0.1)
    times_of(router, clock, 100, request=FULL_SIZE)
    usage = json.loads(json.dumps(router.usage(), allow_nan=False))
    assert 0.07 < usage["cost"] == (usage["input_tokens"] + 10 * usage["output_tokens"]) / 1e6 <= 0.1
    assert "--max-cost" in router.offer("plan").reason


def test_the_users_table_is_laid_over_ours(clock, tmp_path):
    text = '[models."Gemini-3.5-Flash-Lite"]\nrequests_per_day = 0\n[models."gemini:*"]\nrequests_per_day = inf\n'
    (tmp_path / "limits.toml").write_text(text, encoding="utf-8-sig", newline="\r\n")
    router = router_of(clock, LITE, OLDER, home=tmp_path)
    assert router.offer("plan").spec == OLDER
    assert [model["limit"] for model in router.usage()["models"]] == [0, None]


@pytest.mark.parametrize(
    "line",
    ["requests_a_day = 5", "requests_per_day = -1", "requests_per_day = nan", 'day_zone = "Mars"', "input_price = 1"],
)
def test_a_bad_table_names_the_entry(clock, tmp_path, line):
    (tmp_path / "limits.toml").write_text(f'[models."gemini:*"]\n{line}\n')
    with pytest.raises(Problem, match=line.split()[0]):
        router_of(clock, home=tmp_path)


@pytest.mark.parametrize(("day", "hour"), [(7, 8), (8, 7)])
def test_the_day_ends_at_pacific_midnight_across_the_change_to_summer_time(day, hour):
    midnight = limits_of(Fake(), read_tables(None)).midnight(datetime(2026, 3, day, 9, tzinfo=UTC).timestamp())
    assert midnight == datetime(2026, 3, day + 1, hour, tzinfo=UTC).timestamp()


def test_chains_are_short_and_only_for_plans(standin, clock):
    router = Router([open_model(LITE, standin.env)], Budget(), clock, None)
    times_of(router, clock, 8, request=FULL_SIZE)
    call(router, clock, purpose="chat")
    call(router, clock, FULL_SIZE)
    times_of(router, clock, 2, request=replace(FULL_SIZE, system="An edited master prompt."))
    assert [asked.depth for asked in standin.requests] == [1, 2, 3, 4, 5, 6, 1, 2, 1, 3, 1, 2]
    assert standin.requests[8].body["store"] is False
    assert router.usage()["input_tokens"] == sum(asked.tokens for asked in standin.requests)


def test_with_chaining_off_nothing_is_stored(standin, clock):
    router = Router([open_model(LITE, standin.env)], Budget(chain=False), clock, None)
    assert len(times_of(router, clock, 3)) == 3
    assert not standin.interactions.stored


def test_a_model_whose_chains_always_break_goes_unchained(clock):
    with StandIn(max_depth=1, clock=clock) as standin:
        router = Router([open_model(LITE, standin.env)], Budget(), clock, None)
        assert len(times_of(router, clock, 12)) == 9
