"""Ctrl-C ends a command at whatever moment it comes. Each moment is staged in a process of its own."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send a process Ctrl-C")

INSIDE_A_WAIT = """
import signal, threading
from agent.cli.app import stop_on_signals

stop_on_signals(stopping := threading.Event())
with stopping._cond:  # as `wait` holds it
    signal.raise_signal(signal.SIGINT)
stopping.wait()
"""
WHILE_WORKERS_START = """
import signal, threading
from concurrent.futures import ProcessPoolExecutor
from agent.cli.app import stop_on_signals
from agent.lab.executors import _processes

stop_on_signals(stopping := threading.Event())
ProcessPoolExecutor.submit = lambda *_: signal.raise_signal(signal.SIGINT)
with _processes(None, 1, print):
    stopping.wait()
"""
AMID_A_RESULT = """
import os, struct
from concurrent.futures import ProcessPoolExecutor
from agent.lab.executors import _processes

def submit(pool, job, submit=ProcessPoolExecutor.submit):
    os.write(pool._result_queue._writer.fileno(), struct.pack("!i", 1_000_000) + b"the start of a recording")
    return submit(pool, job)

ProcessPoolExecutor.submit = submit
with _processes(None, 1, print):
    pass
"""


@pytest.mark.parametrize("script", [INSIDE_A_WAIT, WHILE_WORKERS_START, AMID_A_RESULT], ids=["wait", "start", "result"])
def test_stopping_neither_hangs_nor_is_missed(script):
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")
