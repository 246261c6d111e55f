"""The `questling` command. Each module here adds commands, and imports what is heavy only when one is run."""

import ctypes
import importlib
import os
import pkgutil
import platform
import re
import signal
import sys
import threading
from contextlib import ExitStack

from agent import __version__
from agent.cli.output import guarded_output
from agent.core.errors import Problem
from agent.core.text import one_line

ONLY_LOG = ("play", "party", "serve", "replay")  # their output is not their result
M_ARENA_MAX = -8
NO_MEMORY = "Questling ran out of memory. Raise its limit (ulimit -v), or close other programs."
NO_MEMORY_SIGNS = r"can't start new thread|failed to map segment|cannot allocate memory|out of memory"


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # until a command has something to save, Ctrl-C simply ends it
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start a spinning thread a core, for nothing
    if platform.libc_ver()[0] == "glibc":  # which reserves 64 MB for each thread, enough to break a cap of 1 GB
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
    threading.excepthook = _thread_failed
    words = sys.argv[1:]
    if not words or "://" in words[0] or (words[0].startswith("-") and words[0] not in ("--help", "-h", "--version")):
        words = ["play", *words]
    with ExitStack() as stack:
        try:
            if words[0] != "mcp":  # its output is a protocol
                stack.enter_context(guarded_output(loss_is_failure=words[0] not in ONLY_LOG))
            _run(words)
        except Exception as error:
            if not isinstance(error, Problem) and not _out_of_memory(error):
                raise
            print(NO_MEMORY if _out_of_memory(error) else one_line(str(error), 1000), file=sys.stderr)
            sys.exit(1)


def _run(words: list[str]) -> None:
    if words[0] == "--version":
        print(f"Questling {__version__}")
        return
    from agent.cli.app import app

    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    app(words, prog_name="questling")


def _out_of_memory(error: BaseException | None) -> bool:
    """It shows as whatever failed first: an allocation, a new thread or the loading of a library."""
    if error is None:
        return False
    by_system = isinstance(error, OSError | RuntimeError | ImportError) and re.search(NO_MEMORY_SIGNS, str(error), re.I)
    return isinstance(error, MemoryError) or bool(by_system) or _out_of_memory(error.__cause__ or error.__context__)


def _thread_failed(failure: threading.ExceptHookArgs) -> None:
    if _out_of_memory(failure.exc_value):
        print(NO_MEMORY, file=sys.stderr)
    else:
        threading.__excepthook__(failure)
