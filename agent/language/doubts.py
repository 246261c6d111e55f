"""How the reading of an order ends short of an answer, and the limits that end it."""

from dataclasses import dataclass

MAX_CHARACTERS = 500
MAX_STEPS = 12
MAX_COUNT = 999
MAX_SECONDS = 86_400


@dataclass(frozen=True)
class Question:
    text: str
    choices: tuple[str, ...]  # each is the whole order, with this doubt settled
    answers: tuple[str, ...] = ()  # for each choice, more words that pick it


@dataclass(frozen=True)
class Unclear:
    reason: str
    final: bool = False  # a model would do no better


class Doubt(Exception):
    """Ends the reading of an order, from however deep."""

    def __init__(self, result: Unclear) -> None:
        self.result = result


def unclear(reason: str, final: bool = False) -> Doubt:
    return Doubt(Unclear(reason, final))
