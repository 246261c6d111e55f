"""What can be said, from the registry's usage lines."""

from collections.abc import Sequence

from agent.core.keywords import keywords
from agent.language.clauses import Verbs
from agent.language.params import NOUN
from agent.language.verbs import Verb
from agent.language.words import english

MISSPELT = 75  # of 100: how alike a word must be to a verb, to be taken for a slip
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


def worth_showing(verbs: Sequence[Verb], words: frozenset[str]) -> list[Verb]:
    """All but the rare ones that these keywords have nothing to do with."""
    words -= keywords(" ".join(verb.name for verb in verbs if not verb.is_rare))
    hinted = {said for phrase, meanings in english().hints.meanings.items() for said in meanings if _has(words, phrase)}
    return [it for it in verbs if not it.is_rare or it.name in hinted or words & keywords(f"{it.name} {it.words}")]


def _has(words: frozenset[str], phrase: Sequence[str]) -> bool:
    return bool(telling := keywords(" ".join(phrase))) and telling <= words


def manual(verbs: Sequence[Verb]) -> str:
    return f'Orders, which may be joined with "then": {"; ".join(examples(verb)[0] for verb in verbs)}. {CONTROL}'


def nearest_examples(order: str, verbs: Verbs, can_help: bool = True) -> str:
    """Those of the verb that the order begins with, or nearly does. Any other would only mislead."""
    from rapidfuzz import fuzz

    words = english().split(order)
    meant = [verb for verb, _, _ in verbs.openings(words)]
    if words and not meant:
        meant = [verb for verb in verbs.offered.values() if fuzz.ratio(words[0].text, verb.name) >= MISSPELT]
    found = dict.fromkeys(example for verb in meant for example in examples(verb))
    nearest = sorted(found, key=lambda example: -fuzz.token_sort_ratio(order.lower(), example.lower()))[:2]
    if not nearest and "type" in verbs.offered:
        typing = 'For a command of the game itself, use type "COMMAND".'
        return f'Say "help" for what can be ordered. {typing}' if can_help else typing
    if not nearest:
        return 'Say "help" for what can be ordered.' if can_help else ""
    quoted = " or ".join(f'"{example}"' for example in nearest)
    return f'Try {quoted}, or say "help".' if can_help else f"Try {quoted}."
