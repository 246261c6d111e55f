"""What can be said, from the registry's usage lines."""

from collections.abc import Sequence

from agent.language.clauses import Verbs
from agent.language.params import NOUN
from agent.language.verbs import Verb
from agent.language.words import english

CONTROL = (
    'Any step may end in "until the pack is full" or "for 2 minutes". '
    'Also "repeat 3 times: STEPS" and "when you are hurt, STEPS". '
    'Control: "stop", "cancel", "pause", "resume". Rules: "never fight", "keep 5 wood", "remove the rule".'
)


def examples(verb: Verb) -> list[str]:
    return (verb.usage or verb.name).split("; ")


def forms(verb: Verb) -> list[str]:
    """For a model. A verb with no example is shown with what it takes, as in "practise [SKILL]"."""
    param = verb.param(NOUN)
    if verb.usage or not param:
        return examples(verb)
    sorts = verb.sorts_of()
    blank = next(iter(sorts)).upper() if len(sorts) == 1 else "THING"
    return [f"{verb.name} {blank}" if param.required else f"{verb.name} [{blank}]"]


def manual(verbs: Sequence[Verb]) -> str:
    return f'Orders, which may be joined with "then": {"; ".join(examples(verb)[0] for verb in verbs)}. {CONTROL}'


def nearest_examples(order: str, verbs: Verbs, more: str = ', or say "help"') -> str:
    """Those of the verb that the order begins with, then those that look most like it."""
    from rapidfuzz import fuzz

    begun = [verb for verb, _, _ in verbs.openings(english().split(order))]
    ranked = [
        (verb in begun, fuzz.token_sort_ratio(order.lower(), it.lower()), it)
        for verb in verbs.offered.values()
        for it in examples(verb)
    ]
    nearest = [f'"{example}"' for _, _, example in sorted(ranked, reverse=True)[:2]]
    return f"Try {' or '.join(nearest)}{more}." if nearest else ""
