"""Small questions that a game puts to the model or the user, such as what a line of the server's means."""

from collections import deque
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

MOST_WAITING = 8


@dataclass(frozen=True)
class SideQuestion:
    cause: str  # for the list of calls
    file: str  # of the prompt, in the game's folder under prompts/
    facts: dict[str, Any]  # its variables
    schema: dict[str, Any]
    answer: Future[dict[str, Any]] = field(default_factory=Future)


@dataclass(frozen=True)
class UserQuestion:
    """The server's own, which the hero cannot answer."""

    number: int
    lines: tuple[str, ...]
    why: str
    choices: dict[str, str]  # what to type, and what it means


class Adviser:
    """The reader asks, and looks at the future on a later step. The mind does the rest."""

    def __init__(self) -> None:
        self.has_model = False
        self.waiting: deque[SideQuestion] = deque()

    def ask(self, question: SideQuestion) -> Future[dict[str, Any]]:
        """The answer is empty if no model gave one, and may not fit the schema. Cancel it if it is no longer wanted."""
        if self.has_model and len(self.waiting) < MOST_WAITING:
            self.waiting.append(question)
        else:
            question.answer.set_result({})
        return question.answer
