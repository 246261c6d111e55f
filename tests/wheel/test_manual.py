"""What can be told of the manual's commands without running them."""

import importlib
import pkgutil
import re

import typer

from agent import cli
from agent.cli.app import app
from tests.wheel.manual import PAGES, commands_of, mentions_in

# A variable before the command, a redirected input, a job, a path of POSIX's venv, and a comma that makes a list.
NOT_POWERSHELL = r"^\w+=|<|&|\.venv/bin|\S,\S"


def test_every_line_suits_powershell():
    for page in PAGES:
        for line in commands_of(page):
            assert not re.search(NOT_POWERSHELL, re.sub(r"\"[^\"]*\"|'[^']*'", "", line)), line
            assert not line.startswith("curl") or "```powershell" in page.read_text(encoding="utf-8"), line


def test_the_running_text_names_only_commands_and_flags_that_exist():
    for module in pkgutil.iter_modules(cli.__path__):
        importlib.import_module(f"agent.cli.{module.name}")
    commands = typer.main.get_command(app).commands
    for mention in (mention for page in PAGES for mention in mentions_in(page) if mention != "questling ARGS"):
        _, name, *words = mention.split()
        flags = {flag for param in commands[name].params for flag in (*param.opts, *param.secondary_opts)}
        assert {word for word in words if word.startswith("--")} <= flags, mention
