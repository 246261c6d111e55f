"""A plan: steps, whose they are, and how far each has got. It is stored as it stands here."""

from dataclasses import dataclass, field
from typing import Any

from agent.core.intent import Intent

# Verbs that every game has, because the executor carries them out itself.
SEND = "send"  # a raw command, which is the noun
CHOOSE = "@choose"  # a menu id, which is the noun. It is looked up when its turn comes, and done once
STAY = "@stay"  # start nothing more

MOST_DETAIL = 400  # characters


@dataclass
class Step:
    intent: Intent  # once it has begun, with its target pinned
    status: str = "waiting"  # or running, done, failed, skipped, interrupted
    detail: str = ""
    done: int = 0  # units
    total: int = 0
    began: float | None = None  # on the world's clock
    text: str = ""

    def __post_init__(self) -> None:
        named = {SEND: self.intent.noun, CHOOSE: self.intent.noun, STAY: "stay"}
        self.text = self.text or named.get(self.intent.verb) or self.intent.order

    @property
    def progress(self) -> str:
        return f"{max(0, self.done)} of {self.total}" if self.total > 1 else ""

    def note(self, *remarks: str) -> None:
        self.detail = "; ".join(filter(None, (self.detail, *remarks)))[-MOST_DETAIL:]


@dataclass
class Plan:
    author: str  # reflex, order, model or autopilot
    text: str
    steps: list[Step] = field(default_factory=list)  # empty while a model is reading the text
    id: int = 0
    speaker: str = ""  # who asked for it in the game
    first: bool = False  # it goes before the others, as a click or a key does
    at: int = 0  # the step under way
    status: str = "queued"  # or asking, doing, done, failed, stopped
    detail: str = ""

    @property
    def step(self) -> Step:
        return self.steps[self.at]

    @property
    def is_raw(self) -> bool:
        return [step.intent.verb for step in self.steps] == [SEND]

    def card(self) -> dict[str, Any]:
        """An entry of the API's `orders`."""
        return {
            "id": self.id,
            "text": self.text,
            "steps": [step.text for step in self.steps],
            "speaker": self.speaker,
            "step": self.at,
            "status": self.status,
            "detail": self.detail,
        }
