"""What can come of reading an order."""

from dataclasses import dataclass
from typing import Literal

from agent.core.intent import Intent
from agent.core.plan import Reaction
from agent.core.standing_rules import StandingRule

MAX_CHARACTERS = 500
MAX_STEPS = 12
MAX_COUNT = 999
MAX_SECONDS = 86_400
FOOD = "food"  # the sort of each noun that nourishes
BACK = "@back"  # the verb of "come back", until it is known where to; then a mark among the arguments
ANYWAY = {"anyway": "yes"}  # the argument of a step that is to be done though it cannot be undone

Control = Literal["", "stop", "cancel", "replace", "pause", "resume", "help", "lift", "lift_all"]


@dataclass(frozen=True)
class Understood:
    intents: tuple[Intent, ...] = ()
    standing_rules: tuple[StandingRule, ...] = ()
    lifted: tuple[StandingRule, ...] = ()  # to be matched by verb and noun; the text is that of the lifting
    control: Control = ""
    named_rule: str = ""  # with "lift": some of its words
    reactions: tuple[Reaction, ...] = ()


@dataclass(frozen=True)
class Question:
    text: str
    choices: tuple[str, ...]  # each is the whole order, with this doubt settled
    answers: tuple[str, ...] = ()  # for each choice, more words that pick it


@dataclass(frozen=True)
class Unclear:
    reason: str
    final: bool = False  # a model would do no better


Parsed = Understood | Question | Unclear


class Doubt(Exception):
    """Ends the reading of an order, from however deep."""

    def __init__(self, result: Unclear) -> None:
        self.result = result


def unclear(reason: str, final: bool = False) -> Doubt:
    return Doubt(Unclear(reason, final))
