"""One order on a shortlist."""

from dataclasses import dataclass, field
from typing import NamedTuple

from agent.language.doubts import Question
from agent.language.intent import Intent
from agent.language.parser import Parser
from agent.language.plan import intents_in
from agent.language.results import Understood
from agent.language.step import Step

MOST_MEANINGS = 3  # of one word


class Matter(NamedTuple):
    """What an order is about. Of several about one matter, one is enough."""

    wish: int = 0
    thing: int = 0
    recipient: str = ""


@dataclass(frozen=True)
class Proposal:
    order: str
    meaning: Understood
    score: float = 0
    matter: Matter = field(default_factory=Matter)
    mentioned: tuple[str, ...] = ()
    presupposes: tuple[str, ...] = ()  # orders that must go before it

    @property
    def lines(self) -> tuple[str, ...]:
        """As its steps will be listed."""
        is_one = len(self.meaning.nodes) == 1 and not self.meaning.only_loop
        return (self.order,) if is_one else tuple(Step(node).line for node in self.meaning.nodes)

    @property
    def deeds(self) -> list[Intent]:
        return intents_in(self.meaning.nodes)

    @property
    def verbs(self) -> tuple[str, ...]:
        return tuple(deed.verb for deed in self.deeds)


def proposals(parser: Parser, order: str) -> list[Proposal]:
    """None if it cannot be read, and several if a word of it fits several things."""
    parsed = parser.parse(order)
    choices = parsed.choices[:MOST_MEANINGS] if isinstance(parsed, Question) else ()
    read = [(it, parser.parse(it)) for it in choices] or [(order, parsed)]
    return [Proposal(it, meaning) for it, meaning in read if isinstance(meaning, Understood) and _is_a_step(meaning)]


def _is_a_step(meaning: Understood) -> bool:
    return not meaning.control and bool(meaning.nodes or meaning.standing_rules or meaning.reactions)
