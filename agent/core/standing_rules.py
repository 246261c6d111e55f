"""Standing rules, such as "never fight" and "keep 5 wood". They bind everyone who acts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from agent.core.option import Option

KEEP, AVOID = "keep", "avoid"
APPROACHES = ("fight", "follow", "go", "find", "search", "talk", "trade", "give")  # what avoiding somebody forbids
PARTINGS = ("give", "drop", "put", "trade", "accept", "price")  # by which the hero parts with goods


@dataclass(frozen=True)
class StandingRule:
    """Never do `verb`, to or with `noun` if one is named. Or KEEP an item, or AVOID a creature."""

    text: str
    verb: str
    noun: str = ""
    covers: tuple[str, ...] = ()  # other verbs that it forbids
    count: int = 0  # how many to KEEP; 0 is all
    excepted: tuple[str, ...] = ()  # nouns that it spares
    passing: bool = False  # "stop fighting" lasts only until that is ordered again
    by_model: bool = False  # its reading of the goal, which lasts until the goal is edited
    edible: bool = False  # what it would KEEP is food
    eased: bool = False  # the hero is starving, and may eat what it would KEEP

    def forbids(self, option: Option, carried: Mapping[str, int]) -> bool:
        intent = option.intent
        if self.verb == KEEP:
            return self.breaks_reserve(option, carried) and not (self.eased and intent.verb == "eat")
        if self.verb == "get" and self.noun == intent.args.get("for"):
            return True
        verb = "take" if intent.verb == "get" and "from" in intent.args else intent.verb
        covered = verb in (APPROACHES if self.verb == AVOID else (self.verb, *self.covers))
        named = {intent.noun, intent.args.get("to", ""), *option.concerns}
        return covered and (not self.noun or self.noun in named) and named.isdisjoint(self.excepted)

    def breaks_reserve(self, option: Option, carried: Mapping[str, int]) -> bool:
        spent = option.spent(self.noun)
        return spent > 0 and (not self.count or carried.get(self.noun, 0) - spent < self.count)

    def reason(self, carried: Mapping[str, int]) -> str:
        words, have = f'standing rule: "{self.text}"', carried.get(self.noun, 0)
        if not self.count:
            return words
        return f"{words} (you carry {have}, so {have - self.count if have > self.count else 'none'} can go)"


def bound(option: Option, rules: Iterable[StandingRule], carried: Mapping[str, int]) -> Option:
    """The option, withheld if a rule forbids it."""
    for rule in rules:
        if rule.forbids(option, carried):
            return option.withhold(rule.reason(carried), "the rule is lifted")
    return option
