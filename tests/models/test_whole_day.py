"""A mind that would call every few seconds, for a virtual day, through the SDK to a stand-in with free-tier limits."""

from collections import Counter
from itertools import groupby
from random import Random

import pytest

from agent.models.budget import Budget, Wait
from agent.models.catalog import open_model
from agent.models.router import Router
from tests.models.calls import FULL_SIZE, LITE, OLDER, Fake, call
from tests.standin import StandIn

HOUR = 3600


def live(router, clock, hours, talk=0.0):
    """Gives the number of plans in each hour."""
    rng, started, plans = Random(1), clock.now, Counter()
    while clock.now < started + hours * HOUR:
        if rng.random() < talk:
            call(router, clock, purpose="chat")
        if not isinstance(call(router, clock, FULL_SIZE, urgent=rng.random() < 0.02), Wait):
            plans[(clock.now - started) // HOUR] += 1
        clock.now += rng.uniform(1, 20)
    return [plans[hour] for hour in range(hours)]


def test_paced_it_decides_in_every_hour_and_is_never_refused(clock):
    with StandIn(rpm=15, rpd=500, max_depth=100, clock=clock) as standin:
        plans = live(Router([open_model(LITE, standin.env)], Budget(hours=24), clock, None), clock, 24, talk=0.5)
    assert {asked.status for asked in standin.requests} == {200}
    assert min(plans) >= 10 and 450 < len(standin.requests) <= 500


def test_unpaced_it_walks_down_and_back_up_after_the_reset(clock):
    """The provider allows less than our table says, so the router learns of it only from a 429."""
    with StandIn(rpm=15, rpd=30, clock=clock) as standin:
        router = Router([open_model(spec, standin.env) for spec in (LITE, OLDER)], Budget(), clock, None)
        plans = live(router, clock, 21)
    served = [f"gemini:{asked.model}" for asked in standin.requests if asked.status == 200]
    assert [(spec, len(list(run))) for spec, run in groupby(served)] == [(LITE, 30), (OLDER, 30)] * 2
    assert max(plans[1:20]) <= 2, "one probe an hour for each model"


def test_unpaced_it_stops_at_the_known_quota(clock):
    router = Router([Fake(LITE), Fake(OLDER)], Budget(), clock, None)
    assert sum(live(router, clock, 19)) == 1000
    wait = router.offer("order")
    assert wait.status == "out of quota"
    clock.now = wait.until
    assert router.offer("plan").spec == LITE


@pytest.mark.parametrize("hours", [3, 8])
def test_the_quota_is_spread_over_the_hours_given(clock, hours):
    plans = live(Router([Fake()], Budget(hours=hours), clock, None), clock, hours)
    assert 480 < sum(plans) <= 500 and min(plans) > 0.9 * 500 / hours


def test_a_restart_spreads_only_what_is_left(clock, tmp_path):
    spent = sum(live(Router([Fake()], Budget(), clock, tmp_path), clock, 1))
    plans = live(Router([Fake()], Budget(hours=10), clock, tmp_path), clock, 10)
    assert spent > 300 and spent + sum(plans) <= 500 and min(plans) >= (500 - spent) // 12
