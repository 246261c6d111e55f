"""Standing rules, such as "never fight" and "keep your tin". They bind everyone who acts."""

from collections.abc import Iterable
from dataclasses import dataclass

from agent.core.option import Option

KEEP = "keep"
# A rule against the first verb covers these too.
COVERS = {"get": ("gather", "take", "make"), "trade": ("accept",)}


@dataclass(frozen=True)
class StandingRule:
    """Never do `verb` (to or with `noun`, if one is named); or, with the verb KEEP, never part with `noun`."""

    text: str  # as the operator put it
    verb: str
    noun: str = ""

    def forbids(self, option: Option) -> bool:
        if self.verb == KEEP:
            return self.noun in option.spends
        intent = option.intent
        if self.verb == "get" and self.noun == intent.args.get("for"):
            return True
        verb = "take" if intent.verb == "get" and "from" in intent.args else intent.verb
        covered = verb in (self.verb, *COVERS.get(self.verb, ()))
        return covered and self.noun in ("", intent.noun, intent.args.get("to"))


def bound(option: Option, standing_rules: Iterable[StandingRule]) -> Option:
    """The option, withheld if a vow forbids it."""
    for rule in standing_rules:
        if rule.forbids(option):
            return option.withhold(f'standing rule: "{rule.text}"', "the rule is lifted")
    return option
