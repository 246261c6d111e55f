"""A plan under way: its steps, whose they are, and which is next. It is stored as it stands here."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from agent.language.plan import Command
from agent.language.step import Step, flattened, yet_to_end

LONGEST_ANSWER = 16_000  # characters


class Author(Enum):
    """Whose wish a step is."""

    OPERATOR = auto()
    OWNER = auto()
    PLANNER = auto()  # the model, of its own accord
    STRANGER = auto()  # the model, answering a player
    CODE = auto()  # a reflex, or the autopilot


@dataclass
class Plan:
    author: str  # reflex, order, model or autopilot
    text: str
    steps: list[Step] = field(default_factory=list)  # empty while a model is reading the text
    id: int = 0
    speaker: str = ""  # who asked for it in the game
    channel: str = ""  # on which they are answered
    first: bool = False  # it goes before the others, as a click or a key does
    at: int = 0  # the step under way
    status: str = "queued"  # or asking, doing, done, failed, stopped
    detail: str = ""
    reaction: bool = False  # a `when` began it
    is_job: bool = False  # a part of the party's plan
    turns: int = 0  # that it has taken
    fruitful: bool = False  # it has changed something, in this round of its loop if it has one
    idle_rounds: int = 0
    written_out: int = 0  # routines and words that have been turned into steps
    is_goal: bool = False  # it is made of the orders in goal.txt
    is_promise: bool = False  # an order whose steps the model has offered to an owner, in talk
    answer: str = ""  # all that its typed commands and reports have given

    @property
    def block(self) -> "Plan | Step":
        """The innermost loop that is in the middle of a round, or else the plan itself."""
        block: Plan | Step = self
        while (step := block.steps[block.at]).began is not None and step.at < len(step.steps):
            block = step
        return block

    @property
    def step(self) -> Step:
        """A loop is the step under way only before its first round, and after each."""
        block = self.block
        return block.steps[block.at]

    @property
    def ahead(self) -> list[Step]:
        """The step under way, and all after it."""
        return list(yet_to_end(self.steps[self.at :]))

    @property
    def is_favour(self) -> bool:
        return self.author == "model" and bool(self.speaker)

    @property
    def step_author(self) -> Author:
        if self.is_favour:
            return Author.STRANGER
        if self.is_promise:
            return Author.PLANNER
        if self.step.from_routine:
            return Author.OPERATOR
        if self.author == "order":
            return Author.OWNER if self.speaker else Author.OPERATOR
        return Author.PLANNER if self.author == "model" else Author.CODE

    @property
    def is_raw(self) -> bool:
        return len(self.steps) == 1 and isinstance(self.steps[0].node, Command)

    def add_answer(self, text: str) -> None:
        self.answer = f"{self.answer}\n\n{text}".strip("\n")[-LONGEST_ANSWER:]

    def card(self) -> dict[str, Any]:
        """An entry of the API's `orders`."""
        steps = [step.text for step in flattened(self.steps)]
        return {
            "id": self.id,
            "text": self.text,
            "steps": steps,
            "speaker": self.speaker,
            "step": len(steps) - len(self.ahead),
            "status": self.status,
            "detail": self.detail,
            "answer": self.answer,
        }

    def checklist(self) -> list[dict[str, str]]:
        """Entries of the API's `checklist`."""
        author = {"order": "operator"}.get(self.author, self.author)
        return [
            {
                "text": step.text,
                "author": author,
                "status": step.status,
                "detail": step.detail,
                "progress": step.progress,
                "who": ", ".join(step.doers),
            }
            for step in flattened(self.steps)
        ]
