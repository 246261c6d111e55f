"""Replies that have achieved a goal still do."""

import json

import pytest

from bench.goals.replies import PLANS, play_replies


@pytest.mark.parametrize("path", sorted(PLANS.glob("*.json")), ids=lambda path: path.stem)
def test_a_kept_plan_achieves_its_goal(path, tmp_path):
    plan = json.loads(path.read_text(encoding="utf-8"))
    report = play_replies(plan["goal"], plan["seed"], plan["replies"], tmp_path)
    assert report["achieved"], report["missing"]
    assert report["ticks_by"]["autopilot"] == 0
