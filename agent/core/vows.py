"""Standing rules, such as "never fight" and "keep your tin". They bind everyone who acts."""

from collections.abc import Iterable
from dataclasses import dataclass

from agent.core.option import Option

KEEP = "keep"


@dataclass(frozen=True)
class Vow:
    """Never do `verb` (to `noun`, if one is named); or, with the verb KEEP, never part with `noun`."""

    text: str  # as the operator put it
    verb: str
    noun: str = ""

    def forbids(self, option: Option) -> bool:
        if self.verb == KEEP:
            return self.noun in option.spends
        return self.verb == option.intent.verb and self.noun in ("", option.intent.noun)


def bound(option: Option, vows: Iterable[Vow]) -> Option:
    """The option, withheld if a vow forbids it."""
    for vow in vows:
        if vow.forbids(option):
            return option.withhold(f'standing rule: "{vow.text}"', "the rule is lifted")
    return option
