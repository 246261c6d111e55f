import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch, tmp_path_factory):
    """No test may find the user's keys or settings, or send loopback traffic through a proxy."""
    for name in list(os.environ):
        ours = name.startswith("QUESTLING_") and not name.startswith(("QUESTLING_TEST_", "QUESTLING_SAMPLES"))
        if ours or name.startswith(("GEMINI_", "GOOGLE_", "OPENAI_", "OLLAMA_")):
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path_factory.mktemp("cwd"))  # away from the user's .env
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent.parent))
    monkeypatch.setenv("QUESTLING_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1,localhost")
