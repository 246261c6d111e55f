"""Failures that are somebody's to mend, as opposed to bugs."""

import sys


class Problem(Exception):
    """Something the user can put right. Its text is one line: the cause, then the remedy."""


def not_installed(what: str, requirements: str) -> Problem:
    return Problem(f'{what} is not installed. Run: "{sys.executable}" -m pip install {requirements}')


class Garbled(Exception):
    """A line from the other side that makes no sense. It is skipped and counted."""
