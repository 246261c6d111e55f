"""Real parts that a user's machine may lack. There a test skips with the reason; in CI it fails."""

import importlib
import os
from pathlib import Path

import pytest


def missing(reason):
    if os.environ.get("QUESTLING_TEST_EVERYTHING"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason, allow_module_level=True)


def module(name):
    try:
        return importlib.import_module(name)
    except ImportError:
        missing(f"the package {name} is not installed")


def samples():
    """The folder of recorded model replies and game frames."""
    folder = os.environ.get("QUESTLING_SAMPLES", "")
    if not folder or not Path(folder).is_dir():
        missing("QUESTLING_SAMPLES names no folder of recorded samples")
    return Path(folder)
