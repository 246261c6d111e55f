"""What the other threads may ask of the reader."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from agent.language.intent import Intent

OWN_PLAN = "own_plan"  # the action that means "start with `then`"
ENDINGS = ("done", "impossible")  # the aims that end the goal
OFFER_ANSWERS = ("accept", "decline")  # choices that need not end the plan under way
RESTS = ("stay", *ENDINGS)  # the aims under which nothing is started


@dataclass(frozen=True)
class Answer:
    """A model's answer. Each of `then` is an id from `menu` or an order, and is checked when its turn comes."""

    action: str
    args: Mapping[str, str] = field(default_factory=dict)
    then: tuple[str, ...] = ()
    aim: str = ""
    goal: str = ""
    plans: str = ""
    thoughts: str = ""
    say: str = ""
    epoch: int = 0  # of the state that it answers
    notes: tuple[str, ...] = ()
    menu: tuple[str, ...] = ()  # the ids that it was offered
    report: str = ""  # for the operator
    outcomes: int = 0  # the number of the last outcome that it was shown
    last_plan: float = math.inf  # the id of the last plan that it was shown
    news: float = math.inf  # and of the last important event
    way_back: Intent | None = None  # to where the hero stood when the model was asked
    chosen: Intent | None = None  # what the action meant there
    verdict: str = ""  # how to announce the goal's end, if the model has not judged that itself
    surplus: tuple[str, ...] = ()  # steps past the limit, from a model that is not held to the schema

    @property
    def carries_on(self) -> bool:
        return self.action == OWN_PLAN and not self.then and self.aim not in ENDINGS


@dataclass(frozen=True)
class Favour:
    """Steps that the model has promised to somebody in conversation."""

    who: str
    steps: tuple[str, ...]
    channel: str = ""
    notes: tuple[str, ...] = ()  # what it wants to remember of them


@dataclass(frozen=True)
class Notes:
    """The model's notes, as the operator has rewritten them."""

    lines: tuple[str, ...]


@dataclass(frozen=True)
class Order:
    """The operator's wish, in one of four forms."""

    text: str = ""  # plain words
    intents: tuple[Intent, ...] = ()
    option: str = ""  # an id from the menu
    commands: tuple[str, ...] = ()  # raw game commands, one a turn
    replace: bool = False  # drop the earlier orders first
    speaker: str = ""  # the owner who said it in the game
    channel: str = ""  # on which they are answered
    first: bool = False  # go before the earlier orders, and keep them


@dataclass(frozen=True)
class Mapped:
    """What a model made of an order that the parser could not read: intents, or the reason why none."""

    order: int
    intents: tuple[Intent, ...] = ()
    reason: str = ""
    orders: tuple[str, ...] = ()  # in place of intents


@dataclass(frozen=True)
class Control:
    """`pause` leaves only the reflexes, `manual` orders too, and `stop` drops the orders and the plan."""

    action: Literal["pause", "manual", "resume", "stop"]


@dataclass(frozen=True)
class Say:
    text: str
    to: str = ""  # whom it answers
    channel: str = ""  # on which they spoke


@dataclass(frozen=True)
class Goal:
    """The text of goal.txt, which may hold standing rules and simple orders."""

    text: str
    edited: bool = False  # it is known to be the user's, and not the shipped one
    routines: str = ""  # the text of routines.txt
    save: int = 0  # how often the prompt files have been read


@dataclass(frozen=True)
class UserAnswer:
    """To the server's question of that number, or to whichever is open."""

    text: str = field(repr=False)
    question: int | None = None


Message = Answer | Favour | Notes | Order | Mapped | Control | Say | Goal | UserAnswer


@dataclass(frozen=True)
class Receipt:
    status: Literal["done", "queued", "asking", "question", "refused"] = "done"  # asking: a model will map it
    text: str = ""
    order: int | None = None
    choices: tuple[str, ...] = ()  # with a question: orders that would answer it
    answers: bool = False  # the order only asks or reports, so its card will soon hold an `answer`

    @property
    def accepted(self) -> bool:
        return self.status not in ("question", "refused")
