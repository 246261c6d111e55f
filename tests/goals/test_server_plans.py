"""Replies that have achieved a goal on a real server still do."""

import pytest

from bench.goals.servers.plans import kept_plans, replay

PLANS = kept_plans()


@pytest.mark.parametrize("name", PLANS)
def test_a_kept_plan_achieves_its_goal(name):
    report = replay(PLANS[name])
    assert report["achieved"], (report["ending"], report["missing"])
