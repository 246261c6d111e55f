"""Parameter types. Each reads, checks, prints and lists its own values, so nothing else knows one verb from another."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from agent.core.text import spoken
from agent.language.params.amounts import ALL, Count, Ordinal, Paces
from agent.language.params.base import NOUN, Param
from agent.language.params.spots import NewName, Spot
from agent.language.params.sums import Limit, Money, Sum
from agent.language.params.things import (
    Asked,
    Carried,
    Container,
    Linked,
    Named,
    Person,
    Portion,
    SpellName,
    Target,
    Tool,
)
from agent.language.params.wordings import Awaited, Free, Text

if TYPE_CHECKING:
    from agent.language.intent import Intent

__all__ = [
    "ALL",
    "NOUN",
    "Asked",
    "Awaited",
    "Carried",
    "Container",
    "Count",
    "Limit",
    "Linked",
    "Named",
    "NewName",
    "Ordinal",
    "Paces",
    "Param",
    "Person",
    "Portion",
    "SpellName",
    "Spot",
    "Sum",
    "Target",
    "Text",
    "Tool",
    "from_shorthand",
    "spell",
]


class Recipient(Person):
    """Where a verb does not say which its `to` is."""

    def sorts_of(self, name: str) -> frozenset[str]:
        return frozenset({"person", "container"})


# The usual type of each argument, in the order in which they are printed.
BEFORE_THE_NOUN: dict[str, Param] = {"count": Count(), "ordinal": Ordinal(), "sum": Sum()}
AFTER_THE_NOUN: dict[str, Param] = {
    "with": Tool(),
    "from": Container("from"),
    "to": Recipient(),
    "for": Asked(),
    "limit": Limit(),
    "relation": Spot(),
    "text": Text(),
}
THE_NOUN = Named("")
LEFT_OUT_WHEN_TERSE = ("ordinal", "text")
TERSE_LINKS = {"talk": "to"}


def spell(intent: "Intent", terse: bool = False) -> str:
    args = intent.without(*LEFT_OUT_WHEN_TERSE).args if terse else intent.args
    words = [spoken(intent.verb), TERSE_LINKS.get(intent.verb, "") if terse else THE_NOUN.link(intent)]
    words += [param.show(intent) for name, param in BEFORE_THE_NOUN.items() if name in args]
    words.append(THE_NOUN.show(intent))
    words += [param.show(intent) for name, param in AFTER_THE_NOUN.items() if name in args]
    return " ".join(filter(None, words))


def from_shorthand(nouns: Collection[str], args: Collection[str], bare: bool, seeks: bool) -> tuple[Param, ...]:
    usual = (
        BEFORE_THE_NOUN | AFTER_THE_NOUN | {"count": Paces() if "direction" in nouns else Count(in_all="had" in args)}
    )
    params = [param for name, param in usual.items() if name in args and not isinstance(param, Money)]
    known = {"had", *(name for param in params for name in param.names)}
    params += [Free(name) for name in sorted(args) if name not in known]
    if nouns:
        params.append(Named(" ".join(sorted(nouns)), required=not bare, seeks=seeks, takes_me="person" in nouns))
    return tuple(params)
