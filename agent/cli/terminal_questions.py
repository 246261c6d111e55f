"""Puts a server's question to the user in the terminal, and takes the next line that they type."""

import os
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

from agent.cli.app import say, say_whole

HINT = "Type {password} for your password."


class TerminalQuestions:
    """Nothing is read until there is a question."""

    def __init__(self, elsewhere: str = "") -> None:
        self._elsewhere = elsewhere  # where else it can be answered
        self._shown: object = None
        self._typed: SimpleQueue[str] = SimpleQueue()
        self._listener: threading.Thread | None = None

    def answer_to(self, name: str, question: Mapping[str, Any]) -> str | None:
        """None until it has been typed."""
        if self._shown != (name, question["number"]):
            self._shown = name, question["number"]
            self._listen()
            self._show(name, question)
        return None if self._typed.empty() else self._typed.get()

    def _show(self, name: str, question: Mapping[str, Any]) -> None:
        say(f"{name} cannot log in without you. {question['why']}:")
        say_whole("\n".join(question["lines"]))
        places = filter(None, ["here" if can_type() else "", self._elsewhere])
        say(f"Answer {' or '.join(places)}. {HINT}")

    def _listen(self) -> None:
        """What was typed before the question was shown is no answer to it."""
        while not self._typed.empty():
            self._typed.get()
        if _is_in_background() or (self._listener and self._listener.is_alive()):
            return
        if sys.platform != "win32" and can_type():
            import termios

            termios.tcflush(sys.stdin, termios.TCIFLUSH)
        self._listener = threading.Thread(target=self._read_line, name="terminal", daemon=True)
        self._listener.start()

    def _read_line(self) -> None:
        # Unbuffered: a daemon thread that holds the lock of sys.stdin aborts the interpreter at exit.
        with suppress(OSError, ValueError, AttributeError), open(sys.stdin.fileno(), "rb", 0, closefd=False) as lines:
            if line := lines.readline():
                self._typed.put(line.decode(sys.stdin.encoding, "replace").strip())


def can_type() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and not _is_in_background()


def _is_in_background() -> bool:
    """Where reading the terminal would stop the whole process."""
    with suppress(OSError, ValueError, AttributeError):
        if sys.platform != "win32":
            return os.tcgetpgrp(sys.stdin.fileno()) != os.getpgrp()
    return False
