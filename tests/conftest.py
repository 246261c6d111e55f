import compileall
import gc
import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from tests import tiers

ROOT = Path(__file__).parent.parent

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


def pytest_configure(config):
    """Where PYTHONDONTWRITEBYTECODE is set, each of the hundreds of processes that tests start would compile anew."""
    sys.dont_write_bytecode = False
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(ROOT / "agent", quiet=2)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if tiers.is_slow(item):
            item.add_marker(pytest.mark.slow)
        if group := tiers.group_of(item):
            item.add_marker(pytest.mark.xdist_group(group))
    yield  # in which `-m` chooses by those marks
    items.sort(key=tiers.turn_of)
    gc.freeze()  # or every full collection would go over all the tests and libraries again


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch, tmp_path_factory):
    """No test may find the user's keys or settings, or send loopback traffic through a proxy."""
    for name in list(os.environ):
        ours = name.startswith("QUESTLING_") and not name.startswith(("QUESTLING_TEST_", "QUESTLING_SAMPLES"))
        if ours or name.startswith(("GEMINI_", "GOOGLE_", "OPENAI_", "OLLAMA_")):
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path_factory.mktemp("cwd"))  # away from the user's .env
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("QUESTLING_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1,localhost")
