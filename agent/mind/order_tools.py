"""For orders that the parser cannot read: the game's verbs as a model's tools, and a check of what it chose."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from agent.core.intent import Intent, Noun, Verb
from agent.core.relations import RELATIONS
from agent.core.text import one_line
from agent.models.base import Call, Schema, Tool
from agent.orders.names import label, stems
from agent.orders.numbers import count_in
from agent.orders.results import MAX_CHARACTERS, MAX_COUNT, MAX_STEPS, Doubt, Unclear, Understood, unclear
from agent.orders.steps import ME, NEEDS, checked, sorts_of, takes_me
from agent.orders.words import english

DECLINE = "decline"
NONE = "none"  # a strict schema has no optional fields, and Gemini takes no empty string in an enum
MAX_NAMES = 24  # in one enum
MAX_ARGUMENT_NAMES = 12  # in the enum of an argument; large schemas are refused
MAX_CHOICES = 200  # in all the enums of a schema that binds the reply; Gemini refuses about 240
RESEMBLES = 75  # percent


def tools(verbs: Sequence[Verb], nouns: Sequence[Noun], text: str, decline: str) -> tuple[Tool, ...]:
    """A tool for each verb that has something to act on, and one to decline with, described by `decline`."""
    nouns = _likeliest(nouns, text)
    offered = []
    for verb in verbs:
        fields = {name: _field(_values(verb, name, nouns, text)) for name in _arguments(verb)}
        fields = {name: field for name, field in fields.items() if "enum" in field or not _is_noun(verb, name)}
        if set(_required(verb)) <= fields.keys():
            parameters = {"type": "object", "properties": fields, "required": _required(verb)}
            offered.append(Tool(_tool_name(verb), verb.about, parameters))
    reason = {"type": "object", "properties": {"reason": _field([])}, "required": ["reason"]}
    return (*offered, Tool(DECLINE, decline, reason))


def choice_schema(verbs: Sequence[Verb], nouns: Sequence[Noun], text: str) -> Schema:
    """One step as a flat object, for models without tools. A field that does not apply is "none"."""
    nouns = _likeliest(nouns, text)
    fields = {"verb": _field([*map(_tool_name, verbs), DECLINE])}
    for name in dict.fromkeys(name for verb in verbs for name in _arguments(verb)):
        takers = [verb for verb in verbs if name in _arguments(verb)]
        values = list(dict.fromkeys(value for verb in takers for value in _values(verb, name, nouns, text)))
        if _is_noun(takers[0], name):
            rank = {noun.name: n for n, noun in enumerate(nouns)}
            values = sorted(values, key=lambda value: rank.get(value, -1))[: 2 * MAX_NAMES]
        fields[name] = _field([NONE, *values] if values or _is_noun(takers[0], name) else [])
    enums = [field["enum"] for name, field in fields.items() if "enum" in field and name != "verb"]
    while sum(map(len, enums)) > max(MAX_CHOICES - len(verbs), len(enums)):
        max(enums, key=len).pop()  # the least likely name
    fields["reason"] = _field([])
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


def from_calls(calls: Sequence[Call], verbs: Sequence[Verb], nouns: Sequence[Noun]) -> Understood | Unclear:
    """What the calls ask for, if every one is a verb of the game with names and arguments that it takes."""
    for call in calls:
        if call.name == DECLINE:
            reason = call.arguments.get("reason")
            return Unclear((one_line(reason) if isinstance(reason, str) else "") or "the model declined", final=True)
    if not 0 < len(calls) <= MAX_STEPS:
        return Unclear(f"the model gave {len(calls)} steps", final=True)
    try:
        return Understood(tuple(_intent(call, verbs, nouns) for call in calls))
    except Doubt as doubt:
        return Unclear(f"the model's answer does not fit: {one_line(doubt.result.reason)}", final=True)


def from_choice(answer: Mapping[str, Any], verbs: Sequence[Verb], nouns: Sequence[Noun]) -> Understood | Unclear:
    """The same for an answer to `choice_schema`. Every field had to be filled, so those of other verbs are ignored."""
    name = str(answer.get("verb"))
    fields = next((_arguments(verb) for verb in verbs if _tool_name(verb) == name), ["reason"])
    arguments = {field: answer[field] for field in fields if answer.get(field, NONE) != NONE}
    return from_calls([Call(name, arguments)], verbs, nouns)


def _intent(call: Call, verbs: Sequence[Verb], nouns: Sequence[Noun]) -> Intent:
    verb = next((verb for verb in verbs if _tool_name(verb) == call.name), None)
    if verb is None:
        raise unclear(f'there is no "{call.name}"')
    args = {}
    for name, given in call.arguments.items():
        if given is None or given == "":
            continue
        if isinstance(given, float) and given.is_integer():  # JSON has one kind of number
            given = int(given)
        if type(given) not in (str, int):
            raise unclear(f'"{name}" is neither text nor a whole number')
        value = str(given)
        if name == "noun" or _is_noun(verb, name):
            if value not in _names(verb, name, nouns):
                raise unclear(f'"{value}" is nothing known that goes with "{verb.name}"')
        elif name == "relation" and value not in RELATIONS:
            raise unclear(f'"{value}" is no relation')
        elif not (value := one_line(value, MAX_CHARACTERS)):
            continue
        args[name] = value
    return checked(verb, args.pop("noun", ""), args)


def _tool_name(verb: Verb) -> str:
    name = re.sub(r"[^A-Za-z0-9_]", "_", verb.name)
    return f"{name}_in_game" if name == DECLINE else name


def _arguments(verb: Verb) -> list[str]:
    return ["noun"] * bool(verb.nouns) + sorted(verb.args - {"had"})  # a model gives a plain count


def _required(verb: Verb) -> list[str]:
    """Going, taking and trading may do without a noun: "east of the kiln", "all", "with Borin"."""
    noun = not verb.bare and verb.name not in ("go", "take", "trade")
    return [name for name in _arguments(verb) if name in ("text", NEEDS.get(verb.name)) or (name == "noun" and noun)]


def _is_noun(verb: Verb, argument: str) -> bool:
    return bool(sorts_of(verb, argument))


def _names(verb: Verb, argument: str, nouns: Sequence[Noun]) -> list[str]:
    names = [noun.name for noun in nouns if noun.sorts & sorts_of(verb, argument)]
    return list(dict.fromkeys([ME] * takes_me(verb, argument) + names))


def _values(verb: Verb, argument: str, nouns: Sequence[Noun], text: str) -> list[str]:
    if _is_noun(verb, argument):
        return _names(verb, argument, nouns)[: MAX_NAMES if argument == "noun" else MAX_ARGUMENT_NAMES]
    if argument in ("count", "asking"):
        words = english().split(text[:MAX_CHARACTERS])
        said = [count_in(words[at:])[0] for at in range(len(words))]
        counts = [count for count in said if count.isdecimal() and 0 < int(count) <= MAX_COUNT]
        return list(dict.fromkeys([*counts, "1", "2", "3", "5", "10", *["all"] * (argument == "count")]))[:MAX_NAMES]
    return {"ordinal": ["1", "2", "3", "4", "5"], "relation": list(RELATIONS)}.get(argument, [])


def _field(values: list[str]) -> Schema:
    return {"type": "string", "enum": values} if values else {"type": "string"}


def _likeliest(nouns: Sequence[Noun], text: str) -> list[Noun]:
    """First the nouns that resemble words of the order, then directions and those at hand."""
    from rapidfuzz import fuzz, process

    said = stems(english().split(text[:MAX_CHARACTERS]))

    def likeness(noun: Noun, name: str) -> float:
        parts = label(noun, name).stems
        found = [process.extractOne(part, said, scorer=fuzz.ratio, score_cutoff=RESEMBLES) for part in parts]
        return sum(match[1] for match in found if match) / max(len(parts), 1)

    def rank(noun: Noun) -> tuple[float, bool]:
        best = max(likeness(noun, name) for name in (noun.name, *noun.aliases))
        return -best, not (noun.at_hand or "direction" in noun.sorts)

    return sorted(nouns, key=rank)
