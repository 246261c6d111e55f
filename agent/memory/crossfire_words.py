"""Crossfire's words as version 2 of the memories has them, in which "sword +1" and "sword -1" are both `sword_1`."""

import re
from itertools import product
from typing import Any

from agent.language.condition import NOTATION
from agent.language.intent import Intent

Row = dict[str, Any]
NUMBER = re.compile(r"_(?=\d)")
SIGNS = ("_", "_plus_", "_minus_")
MOST_NUMBERS = 5  # a name with more is long enough to be known by its beginning, without signs
ABOUT_ITEMS = ("keep", "take", "drop", "eat", "equip", "compare", "sell", "buy")
JUNK = "spare"  # now a sale with nothing named


def with_todays_words(agenda: Row) -> Row:
    return {
        **agenda,
        "rules": [rule for old in agenda.get("rules", ()) for rule in _rules(old)],
        "plans": [{**plan, "steps": list(map(_step, plan["steps"]))} for plan in agenda.get("plans", ())],
        "reactions": [
            {**it, "condition": _condition(it["condition"]), "body": list(map(_intent, it["body"]))}
            for it in agenda.get("reactions", ())
        ],
    }


def _spellings(noun: str) -> list[str]:
    """All that it may stand for."""
    first, *numbered = NUMBER.split(noun)
    if len(numbered) > MOST_NUMBERS:
        return [noun]
    choices = product(*([sign + part for sign in SIGNS] for part in numbered))
    return [first + "".join(parts) for parts in choices]


def _rules(rule: Row) -> list[Row]:
    if rule["verb"] not in ABOUT_ITEMS:
        return [rule]
    verbs = ("eat", "drink") if rule["verb"] == "eat" else (rule["verb"],)  # they were one
    nouns = _spellings("" if rule["noun"] == JUNK else rule["noun"])
    excepted = [spelling for noun in rule.get("excepted", ()) for spelling in _spellings(noun)]
    return [{**rule, "verb": verb, "noun": noun, "excepted": excepted} for verb in verbs for noun in nouns]


def _condition(notation: str) -> str:
    form = NOTATION.fullmatch(notation)
    if not form or form["gauge"] != "carried":
        return notation
    nouns = "+".join(spelling for noun in form["nouns"].split("+") for spelling in _spellings(noun))
    return notation.replace(f" {form['nouns']} ", f" {nouns} ")


def _step(step: Row) -> Row:
    return {**step, **{name: _intent(step[name]) for name in ("intent", "given") if step.get(name)}}


def _intent(intent: Row) -> Row:
    """Only the pack can tell which sign is meant, so such a step is read again when its turn comes."""
    verb, noun, args = intent["verb"], intent.get("noun", ""), dict(intent.get("args", {}))
    if "until" in args:
        args["until"] = _condition(args["until"])
    if (verb, noun) == ("sell", JUNK):
        return {"verb": verb, "noun": "", "args": {}}
    if verb in ABOUT_ITEMS and NUMBER.search(noun):
        return {"verb": "@words", "noun": Intent.from_flat(verb, noun, intent.get("args", {})).order, "args": {}}
    return {**intent, "args": args}
