"""What the commands share: flags made from the settings, plain printing, and stopping on a signal."""

import inspect
import json
import math
import signal
import sys
import threading
import time
import webbrowser
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Annotated, Any, get_args

import typer

from agent.cli.windows_console import stop_on_close
from agent.core.errors import Problem
from agent.core.files import why_unwritten, write_whole
from agent.core.plan import LONGEST_ANSWER
from agent.core.text import one_line, paragraphs
from agent.settings import Settings, load_settings

app = typer.Typer(
    help="Questling plays online RPGs on its own. With no command, it is `play`.",
    add_completion=False,
    context_settings={"help_option_names": ["--help", "-h"]},
    pretty_exceptions_enable=False,  # they print local variables, and so keys
)

REPORT_VERSION = 1
MUD = ("profile", "create", "character", "account", "fingerprint")
GAME = ("game", "name", "seed", "tick", "sync", "rules", "guess", *MUD)
MIND = ("model", "control", "prompts", "compact", "prompt_tokens", "reflexes")
BUDGET = ("interval", "hours", "max_calls", "max_tokens", "max_cost", "chain")
VIEWER = ("host", "port", "socket", "browser")
EPISODES = ("seeds", "ticks", "jobs", "latency", "scheduler")
KEEPING = "Stopping, and what is kept"
# The headings of --help. A flag that is under none comes first.
TASKS = {
    "Choosing a game": ("game", "name", "seed", "tick", "sync", "rules", "guess"),
    "Logging in to a server": MUD,
    "Choosing who decides": MIND,
    "Playing with people": ("owner", "explain", "generous"),
    "Limiting calls and cost": BUDGET,
    "Watching and steering": VIEWER,
    "Playing episodes": (*EPISODES, "until", "goals", "changes", "reuse", "measure"),
    KEEPING: ("seconds", "home", "record", "recordings", "json_file", "plot"),
}

Command = Callable[..., None]


def _parameter(name: str) -> inspect.Parameter:
    """A flag that is None unless given. Values stay text, so that flags and .env are checked by the same code."""
    field = Settings.model_fields[name]
    spelled = (field.alias or name).replace("_", "-")
    shown = field.default if field.default not in ("", []) else None
    about = f"{field.description}" + (f" Default: {shown}." if shown is not None and name != "home" else "")
    kind: Any = list[str] if field.annotation == list[str] else str
    task = next((task for task, flags in TASKS.items() if name in flags), None)
    new_option = partial(typer.Option, help=about, rich_help_panel=task)
    option = new_option(f"--{spelled}", metavar=spelled.split("-")[-1].upper())
    if bool in (field.annotation, *get_args(field.annotation)):
        kind, option = bool, new_option(f"--{spelled}/--no-{spelled}", show_default=False)
    elif name == "url":
        option = typer.Argument(help=about)
    annotation = Annotated[kind | None, option]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def command(name: str, *flags: str) -> Callable[[Command], Command]:
    """Add a command whose first parameter is the Settings, with a flag for each setting that is named."""

    def add(function: Command) -> Command:
        def run(**given: Any) -> None:
            values = {Settings.model_fields[flag].alias or flag: given.pop(flag) for flag in flags}
            function(load_settings({flag: value for flag, value in values.items() if value is not None}), **given)

        own = list(inspect.signature(function).parameters.values())[1:]
        own = [each.replace(kind=inspect.Parameter.KEYWORD_ONLY) for each in own]
        signature = inspect.Signature([*map(_parameter, flags), *own])
        vars(run)["__signature__"] = signature
        run.__annotations__ = {each.name: each.annotation for each in signature.parameters.values()}
        app.command(name, help=function.__doc__)(run)
        return function

    return add


def say(text: str) -> None:
    """One line, with no escape from a game or a model left in it."""
    print(one_line(text, 1000), flush=True)


def say_whole(text: str) -> None:
    """Many lines, each indented, so that none can pass for a line of our own."""
    for line in paragraphs(text, LONGEST_ANSWER).splitlines():
        print(f"    {line}".rstrip(), flush=True)


def complain(text: str) -> None:
    print(one_line(text, 1000), file=sys.stderr, flush=True)


def stop_on_signals(stopping: threading.Event) -> None:
    numbers = [signal.SIGINT, signal.SIGTERM]
    if sys.platform == "win32":
        numbers.append(signal.SIGBREAK)
        stop_on_close(stopping)
    elif signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:  # `nohup` ignores it
        numbers.append(signal.SIGHUP)
    # A handler may interrupt `stopping.wait`, whose lock `set` would wait for. SimpleQueue.put is safe anywhere.
    caught: SimpleQueue[int] = SimpleQueue()

    def pass_on() -> None:
        caught.get()
        stopping.set()

    threading.Thread(target=pass_on, name="signals", daemon=True).start()
    for number in numbers:
        signal.signal(number, lambda number, _: caught.put(number))


def until_stopped(stopping: threading.Event, seconds: float | None) -> Iterator[None]:
    """Yields ten times a second."""
    end = time.monotonic() + (math.inf if seconds is None else seconds)
    while time.monotonic() < end and not stopping.wait(0.1):
        yield


def show_viewer(url: str, browser: bool, page: str = "") -> None:
    say(f"Watch at {url} and stop with Ctrl-C.")
    if browser:
        threading.Thread(target=webbrowser.open, args=(url + page,), name="browser", daemon=True).start()


def check_writable(path: Path | None) -> None:
    """Before a long run, and not after it."""
    if path and (path.is_dir() or not path.parent.is_dir()):
        raise Problem(f"Cannot write a report to {path}. Give --json a file in a folder that exists.")


def write_json(path: Path, report: dict[str, Any]) -> None:
    try:
        write_whole(path, json.dumps({"version": REPORT_VERSION, **report}, indent=1) + "\n")
    except OSError as error:
        raise Problem(f"Cannot write {path}: {why_unwritten(error, 'Choose another file with --json.')}") from None


def write_new(path: Path, text: str) -> None:
    try:
        write_whole(path.expanduser(), text, overwrite=False)
    except OSError as error:
        why = why_unwritten(error, "Name a new file in a folder that exists.")
        raise Problem(f"Cannot write {path}: {why}") from None
