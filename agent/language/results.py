"""What can come of reading an order."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from agent.language.doubts import Question, Unclear
from agent.language.plan import Loop, Node, Reaction
from agent.language.standing_rules import StandingRule

Control = Literal["", "stop", "cancel", "replace", "pause", "resume", "help", "lift", "lift_all"]


@dataclass(frozen=True)
class Understood:
    nodes: tuple[Node, ...] = ()
    standing_rules: tuple[StandingRule, ...] = ()
    lifted: tuple[StandingRule, ...] = ()  # to be matched by verb and noun; the text is that of the lifting
    control: Control = ""
    named_rule: str = ""  # with "lift": some of its words
    reactions: tuple[Reaction, ...] = ()

    @property
    def only_loop(self) -> Loop | None:
        return self.nodes[0] if len(self.nodes) == 1 and isinstance(self.nodes[0], Loop) else None

    @property
    def is_bare_repeat(self) -> bool:
        return bool(self.only_loop and not self.only_loop.body)


Parsed = Understood | Question | Unclear


def joined(meanings: Iterable[Understood]) -> Understood:
    meanings = list(meanings)
    return Understood(
        nodes=tuple(node for meaning in meanings for node in meaning.nodes),
        standing_rules=tuple(rule for meaning in meanings for rule in meaning.standing_rules),
        lifted=tuple(deed for meaning in meanings for deed in meaning.lifted),
        reactions=tuple(reaction for meaning in meanings for reaction in meaning.reactions),
    )
