"""Failures that are somebody's to mend, as opposed to bugs."""


class Problem(Exception):
    """Something the user can put right. Its text is one line: the cause, then the remedy."""


class Garbled(Exception):
    """A line from the other side that makes no sense. It is skipped and counted."""
