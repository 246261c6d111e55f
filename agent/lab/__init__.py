"""Headless episodes, comparisons, replays and reports."""
