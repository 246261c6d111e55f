"""Failures that are somebody's to mend, as opposed to bugs."""

import platform
import re
import shlex
import sys


class Problem(Exception):
    """Something the user can put right. Its text is one line: the cause, then the remedy."""


def not_installed(what: str, requirements: str) -> Problem:
    python, how = sys.executable, "Run"
    if platform.system() != "Windows":
        python = shlex.quote(python)
    elif not re.fullmatch(r"[\w:\\/.~-]+", python):  # PowerShell takes a quoted path for a mere string
        python, how = "& '" + python.replace("'", "''") + "'", "In PowerShell, run"
    return Problem(f"{what} is not installed. {how}: {python} -m pip install {requirements}")


class Garbled(Exception):
    """A line from the other side that makes no sense. It is skipped and counted."""
