"""Standing rules, such as "never fight" and "keep 5 wood". They bind everyone who acts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agent.core.option import Option

KEEP, AVOID = "keep", "avoid"
SAVINGS, BUDGET = "keep money", "limit spending"  # each with a sum, in the smallest coin, as its count


@dataclass(frozen=True)
class StandingRule:
    """Never do `verb`, to or with `noun` if one is named. Or KEEP an item, or AVOID a creature."""

    text: str
    verb: str
    noun: str = ""
    covers: tuple[str, ...] = ()  # other verbs that it forbids; for KEEP, those of a meal
    count: int = 0  # how many to KEEP; 0 is all
    excepted: tuple[str, ...] = ()  # nouns that it spares
    passing: bool = False  # "stop fighting" lasts only until that is ordered again
    by_model: bool = False  # its reading of the goal, which lasts until the goal is edited
    edible: bool = False  # what it would KEEP is food
    eased: bool = False  # the hero is starving, and may eat what it would KEEP
    coin: str = ""  # the name of the smallest, in a rule about a sum
    spent: int = 0  # of a BUDGET
    purse: int = 0  # when that was reckoned

    def allowance(self, purse: int) -> int:
        """How much of that money may be spent now."""
        if self.verb == SAVINGS:
            return max(0, purse - self.count)
        return max(0, self.count - self.spent - max(0, self.purse - purse))

    def forbids(self, option: "Option", carried: Mapping[str, int]) -> bool:
        intent = option.intent
        if self.verb == KEEP:
            return self.breaks_reserve(option, carried) and not (self.eased and intent.verb in self.covers)
        if self.verb == "get" and self.noun == intent.args.get("for"):
            return True
        verb = "take" if intent.verb == "get" and "from" in intent.args else intent.verb
        nouns = {intent.noun, intent.args.get("to", ""), *option.concerns}
        if option.effect and option.effect.harms and self.speaks_of("fight", nouns):  # a spell or a wand, say
            return True
        return self.speaks_of(verb, nouns)

    def speaks_of(self, verb: str, nouns: set[str]) -> bool:
        is_named = not self.noun or self.noun in nouns
        return verb in (self.verb, *self.covers) and is_named and nouns.isdisjoint(self.excepted)

    def breaks_reserve(self, option: "Option", carried: Mapping[str, int]) -> bool:
        spent = option.spent(self.noun)
        return spent > 0 and (not self.count or carried.get(self.noun, 0) - spent < self.count)

    def reason(self, carried: Mapping[str, int]) -> str:
        words, have = f'standing rule: "{self.text}"', carried.get(self.noun, 0)
        if not self.count:
            return words
        return f"{words} (you carry {have}, so {have - self.count if have > self.count else 'none'} can go)"


def kept(rules: Iterable[StandingRule], item: str, carried: int) -> int:
    """How many must stay in the pack."""
    return max((rule.count or carried for rule in rules if (rule.verb, rule.noun) == (KEEP, item)), default=0)


def about_sums(rules: Iterable[StandingRule]) -> list[StandingRule]:
    return [rule for rule in rules if rule.verb in (SAVINGS, BUDGET)]


def spendable(rules: Iterable[StandingRule], purse: int) -> int:
    return min([purse, *(rule.allowance(purse) for rule in about_sums(rules))])


def within_means(option: "Option", rules: Iterable[StandingRule], price: int, purse: int) -> "Option":
    """The option, withheld if a rule leaves less than its price."""
    for rule in about_sums(rules):
        if price > (left := rule.allowance(purse)):
            reason = f'standing rule: "{rule.text}" (it leaves {left} {rule.coin}, and this may take {price})'
            return option.withhold(reason, "the rule is lifted")
    return option


def forbidding(rules: Iterable[StandingRule], option: "Option", carried: Mapping[str, int]) -> StandingRule | None:
    return next((rule for rule in rules if rule.forbids(option, carried)), None)


def bound(option: "Option", rules: Iterable[StandingRule], carried: Mapping[str, int]) -> "Option":
    """The option, withheld if a rule forbids it."""
    rule = forbidding(rules, option, carried)
    return option.withhold(rule.reason(carried), "the rule is lifted") if rule else option
