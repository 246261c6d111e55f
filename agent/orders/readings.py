"""Says back how a rule or a `when` was read, in the names and numbers that code goes by."""

from collections.abc import Iterable, Sequence

from agent.core.condition import phrase
from agent.core.intent import Intent
from agent.core.plan import LOOP, Reaction, Step
from agent.core.standing_rules import AVOID, KEEP, StandingRule
from agent.core.text import spoken
from agent.orders.results import BACK


def step_of(intent: Intent) -> Step:
    if intent.verb == BACK or BACK in intent.args:
        return Step(intent, text="come back")
    return Step(intent)


def steps_in_words(intents: Iterable[Intent]) -> str:
    return ", then ".join(step_of(intent).text for intent in intents if intent.verb != LOOP)


def reaction_in_words(reaction: Reaction) -> str:
    return f"whenever {phrase(reaction.condition)}: {steps_in_words(reaction.body)}"


def rules_in_words(rules: Sequence[StandingRule]) -> str:
    """Those that one phrase has laid down: "never sell swords" is a rule for each kind of sword."""
    first, nouns = rules[0], [spoken(rule.noun) for rule in rules if rule.noun]
    if first.verb == KEEP:
        amounts = [f"{rule.count or 'all'} {spoken(rule.noun)}" for rule in rules]
        words = f"keep {'at least ' if first.count else ''}{_listed(amounts, 'and')}"
        return f"{words}; food is eaten all the same when starving" if any(rule.edible for rule in rules) else words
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
