"""`python -m tests [--all] [PYTEST ARGS]` installs what the tests need, if it is missing, and runs them.

It runs the quick tier. `--all` adds the slow tests, and those with real servers, a browser or a real model.
"""

import sys

from run import provide

provide("pytest", "pytest-timeout", "pytest-xdist>=3.8", "hypothesis")

import pytest  # noqa: E402

QUICK = ["-n", "2", "-m", "not slow"]
FULL = ["-n", "4"]  # slow tests mostly wait, so two workers can share a core
SHARING = ["--dist", "loadgroup", "--no-loadscope-reorder"]  # the order is that of tiers.py

tier = FULL if "--all" in sys.argv else QUICK
given = [word for word in sys.argv[1:] if word != "--all"]
sys.exit(pytest.main(["-q", *SHARING, *tier, *given]))
