"""A plan: steps, whose they are, and how far each has got. It is stored as it stands here."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from agent.core.intent import Intent

# Verbs that every game has, because the executor carries them out itself.
SEND = "send"  # a raw command, which is the noun
CHOOSE = "@choose"  # a menu id, which is the noun. It is looked up when its turn comes, and done once
STAY = "@stay"  # start nothing more
WORDS = "@words"  # an order, which is the noun, to be read when its turn comes
ROUTINE = "@routine"  # likewise, the routine that the noun names
LOOP, REPEAT = "@loop", "@repeat"  # a loop's beginning and its end, which has its `count`, `until` or `seconds`

MOST_DETAIL = 400  # characters


class Author(Enum):
    """Whose wish a step is."""

    OPERATOR = auto()
    OWNER = auto()
    PLANNER = auto()  # the model, of its own accord
    STRANGER = auto()  # the model, answering a player
    CODE = auto()  # a reflex, or the autopilot


@dataclass
class Step:
    intent: Intent  # once it has begun, with its target pinned
    status: str = "waiting"  # or running, done, failed, skipped, interrupted
    detail: str = ""
    done: int = 0  # units
    total: int = 0
    began: float | None = None  # on the world's clock
    text: str = ""
    given: Intent | None = None  # as it was before anything was pinned
    from_routine: bool = False  # and so in the operator's words

    def __post_init__(self) -> None:
        self.given = self.given or self.intent
        self.text = self.text or _wording(self.intent)

    def afresh(self) -> "Step":
        return Step(self.given or self.intent, text=self.text, from_routine=self.from_routine)

    @property
    def lasts(self) -> bool:
        """It is done again and again, until its time is up or its condition holds."""
        args = (self.given or self.intent).args
        return ("seconds" in args or "until" in args) and "count" not in args

    @property
    def progress(self) -> str:
        return f"{max(0, self.done)} of {self.total}" if self.total > 1 and not self.lasts else ""

    @property
    def reason(self) -> str:
        """The detail, for a sentence that has named the step already."""
        return self.detail.removeprefix(f"cannot {self.text}: ")

    def note(self, *remarks: str) -> None:
        self.detail = "; ".join(filter(None, (self.detail, *remarks)))[-MOST_DETAIL:]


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
    turns: int = 0  # that it has taken
    fruitful: bool = False  # it has changed something, in this round of its loop if it has one
    idle_rounds: int = 0
    written_out: int = 0  # routines and words that have been turned into steps

    @property
    def step(self) -> Step:
        return self.steps[self.at]

    @property
    def is_favour(self) -> bool:
        return self.author == "model" and bool(self.speaker)

    @property
    def step_author(self) -> Author:
        if self.is_favour:
            return Author.STRANGER
        if self.step.from_routine:
            return Author.OPERATOR
        if self.author == "order":
            return Author.OWNER if self.speaker else Author.OPERATOR
        return Author.PLANNER if self.author == "model" else Author.CODE

    @property
    def is_raw(self) -> bool:
        return [step.intent.verb for step in self.steps] == [SEND]

    def card(self) -> dict[str, Any]:
        """An entry of the API's `orders`."""
        return {
            "id": self.id,
            "text": self.text,
            "steps": [step.text or "loop" for step in self.steps],
            "speaker": self.speaker,
            "step": self.at,
            "status": self.status,
            "detail": self.detail,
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
            }
            for step in self.steps
            if step.text
        ]


@dataclass
class Reaction:
    """Steps to take whenever a condition comes true."""

    text: str
    condition: str
    body: list[Intent]
    author: str = "order"
    armed: bool = True
    stopped: bool = False  # by a "stop", for as long as the hero stays


def _wording(intent: Intent) -> str:
    if intent.verb == REPEAT:
        times = f"{intent.args['count']} times" if "count" in intent.args else ""
        return Intent("repeat", times, intent.without("count").args).order
    named = dict.fromkeys((SEND, CHOOSE, WORDS, ROUTINE), intent.noun) | {STAY: "stay", LOOP: ""}
    return named.get(intent.verb, intent.order)
