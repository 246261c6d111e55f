"""The command, run as a user runs it, in a folder of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
MODEL = "openai:stand-in"


def start(folder, *words, env=None):
    return subprocess.Popen(
        [sys.executable, "-m", "agent", *map(str, words), "--home", str(folder / "home")],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": str(ROOT), "COLUMNS": "120", **(env or {})},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def run(folder, *words, env=None, status=0):
    process = start(folder, *words, env=env)
    said = process.communicate()[0]
    assert process.returncode == status, said
    assert "Traceback" not in said
    return said


def reported(folder, *words, env=None):
    """What it said, and its --json report without the timings."""
    said = run(folder, *words, "--json", "out.json", env=env)
    report = json.loads((folder / "out.json").read_text())
    for episode in report.get("episodes", ()):
        del episode["step_ms"]
    return said, report
