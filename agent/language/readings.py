"""Says back how a rule or a `when` was read, in the names and numbers that code goes by."""

from collections.abc import Sequence

from agent.core.text import spoken
from agent.language.plan import Reaction, in_words
from agent.language.standing_rules import AVOID, BUDGET, KEEP, SAVINGS, StandingRule


def reaction_in_words(reaction: Reaction) -> str:
    return f"{'once' if reaction.once else 'whenever'} {reaction.condition}: {in_words(reaction.body)}"


def rules_in_words(rules: Sequence[StandingRule]) -> str:
    """Those that one phrase has laid down: "never sell swords" is a rule for each kind of sword."""
    first, nouns = rules[0], [spoken(rule.noun) for rule in rules if rule.noun]
    if first.verb == KEEP:
        amounts = [f"{rule.count or 'all'} {spoken(rule.noun)}" for rule in rules]
        words = f"keep {'at least ' if first.count else ''}{_listed(amounts, 'and')}"
        return f"{words}; food is eaten all the same when starving" if any(rule.edible for rule in rules) else words
    if first.verb == SAVINGS:
        return f"keep money worth at least {first.count} {first.coin}"
    if first.verb == BUDGET:
        words = f"spend at most {first.count} {first.coin} in all"
        return f"{words} ({first.spent} so far)" if first.spent else words
    if first.verb == AVOID:
        return f"keep away from {_listed(nouns, 'and')}"
    words = f"never {_listed([spoken(verb) for verb in (first.verb, *first.covers)], 'or')}"
    words += f": {_listed(nouns, 'or')}" if nouns else " at all"
    if first.excepted:
        words += f", except {_listed([spoken(noun) for noun in first.excepted], 'and')}"
    return f"{words}, until you order it again or resume" if first.passing else words


def _listed(words: Sequence[str], joint: str) -> str:
    *others, last = dict.fromkeys(words)
    return f"{', '.join(others)} {joint} {last}" if others else last
