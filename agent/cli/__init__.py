"""The `questling` command. Each module here adds commands, and imports what is heavy only when one is run."""

import importlib
import os
import pkgutil
import signal
import sys

from agent import __version__
from agent.core.errors import Problem


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # until a command has something to save, Ctrl-C simply ends it
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start a spinning thread a core, for nothing
    from agent.cli.app import app, complain

    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    words = sys.argv[1:]
    if words == ["--version"]:
        print(f"Questling {__version__}")
        return
    if not words or "://" in words[0] or (words[0].startswith("-") and words[0] != "--help"):
        words = ["play", *words]
    try:
        app(words, prog_name="questling")
    except Problem as problem:
        complain(str(problem))
        sys.exit(1)
