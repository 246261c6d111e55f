"""`relay`: a model's requests, as files for somebody to answer."""

import os
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from agent.cli.app import app, say, stop_on_signals, until_stopped
from agent.cli.printing import quoted
from agent.core.errors import Problem
from agent.core.files import ROOT

STOP_WITHIN = 2.0  # seconds for the command to end by itself, as it does when Ctrl-C reaches it too


@app.command()
def relay(
    folder: Annotated[Path, typer.Argument(help="A new folder, for the requests and their answers.")],
    command: Annotated[
        list[str] | None, typer.Argument(help="After --, a command to run, such as: questling play")
    ] = None,
) -> None:
    """Let a person, or a model with a shell, answer in a model's place. With no command, print its variables."""
    from agent.lab.relay.folder import Relay
    from agent.lab.relay.server import serving

    stopping = threading.Event()
    stop_on_signals(stopping)
    with closing(Relay(folder.expanduser())) as files, serving(files) as variables:
        say(f"To see the open request, run in another terminal: {quoted(files.launcher)}")
        if command:
            raise typer.Exit(_run(command, variables, stopping))
        for name, value in variables.items():
            say(f"{name}={value}")
        for _ in until_stopped(stopping, None):
            pass


def _run(command: list[str], variables: dict[str, str], stopping: threading.Event) -> int:
    env = {**os.environ, **variables}
    if command[0] == "questling":  # which is not on the PATH under run.py
        command = [sys.executable, "-P", "-m", "agent", *command[1:]]
        env["PYTHONPATH"] = os.pathsep.join(filter(None, (str(ROOT), env.get("PYTHONPATH"))))
    try:
        process = subprocess.Popen(command, env=env)
    except OSError as error:
        raise Problem(f"Cannot run {command[0]}: {error.strerror}. After --, write such as: questling play") from None
    for _ in until_stopped(stopping, None):
        if process.poll() is not None:
            break
    try:
        return process.wait(STOP_WITHIN)
    except subprocess.TimeoutExpired:
        if os.name != "nt":  # there it would end without saving, and Ctrl-C has reached it anyway
            process.terminate()
        return process.wait()
