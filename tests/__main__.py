"""`python -m tests [PYTEST ARGS]` installs what the tests need, if it is missing, and runs them."""

import sys

from run import provide

provide("pytest", "pytest-timeout", "pytest-xdist", "hypothesis")

import pytest  # noqa: E402

sys.exit(pytest.main(["-q", "-n", "2", *sys.argv[1:]]))
