"""For orders that the parser cannot read: the game's verbs as a model's tools, and a check of what it chose."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from agent.core.schemas import record
from agent.core.text import one_line
from agent.language.doubts import MAX_CHARACTERS, MAX_COUNT, MAX_STEPS, Doubt, Unclear, unclear
from agent.language.intent import Intent
from agent.language.names import label, stems
from agent.language.nouns import Noun
from agent.language.numbers import count_in
from agent.language.params import NOUN, Param
from agent.language.phrase import checked
from agent.language.verbs import Verb
from agent.language.words import english
from agent.models.base import Call, Schema, Tool

DECLINE = "decline"
OTHER = "other"  # the tool of all verbs that have none of their own
NONE = "none"  # a strict schema has no optional fields, and Gemini takes no empty string in an enum
MAX_NAMES = 24  # in one enum
MAX_ARGUMENT_NAMES = 12  # in the enum of an argument; large schemas are refused
MAX_CHOICES = 200  # in all the enums of a schema that binds the reply; Gemini refuses about 240
RESEMBLES = 75  # percent


def tools(verbs: Sequence[Verb], nouns: Sequence[Noun], text: str, decline: str) -> tuple[Tool, ...]:
    """A tool for each verb that has something to act on, and one to decline with, described by `decline`."""
    nouns, numbers = _likeliest(nouns, text), _numbers(text)
    offered = []
    for verb in verbs:
        values = {name: _values(param, name, nouns, numbers) for name, param in _arguments(verb).items()}
        fields = {name: _field(listed) for name, listed in values.items() if listed != []}
        if set(_required(verb)) <= fields.keys():
            parameters = {"type": "object", "properties": fields, "required": _required(verb)}
            offered.append(Tool(tool_name(verb), verb.about, parameters))
    reason = {"type": "object", "properties": {"reason": _field(None)}, "required": ["reason"]}
    return (*offered, Tool(DECLINE, decline, reason))


def choice_schema(verbs: Sequence[Verb], nouns: Sequence[Noun], text: str) -> Schema:
    """One step as a flat object, for models without tools. A field that does not apply is "none"."""
    nouns, numbers = _likeliest(nouns, text), _numbers(text)
    rank = {noun.name: n for n, noun in enumerate(nouns)}
    fields = {"verb": _field([*map(tool_name, verbs), DECLINE])}
    for name in dict.fromkeys(name for verb in verbs for name in _arguments(verb)):
        lists = [_values(param, name, nouns, numbers) for verb in verbs if (param := verb.param(name))]
        if all(values is None for values in lists):
            fields[name] = _field(None)
            continue
        values = dict.fromkeys(value for values in lists for value in values or ())
        fields[name] = _field([NONE, *sorted(values, key=lambda value: rank.get(value, -1))[: 2 * MAX_NAMES]])
    enums = [field["enum"] for name, field in fields.items() if "enum" in field and name != "verb"]
    while sum(map(len, enums)) > max(MAX_CHOICES - len(verbs), len(enums)):
        max(enums, key=len).pop()  # the least likely name
    fields["reason"] = _field(None)
    return record(fields)


def from_calls(calls: Sequence[Call], verbs: Sequence[Verb], nouns: Sequence[Noun]) -> tuple[Intent, ...] | Unclear:
    """What the calls ask for, if every one is a verb of the game with names and arguments that it takes."""
    for call in calls:
        if call.name == DECLINE:
            reason = call.arguments.get("reason")
            return Unclear((one_line(reason) if isinstance(reason, str) else "") or "the model declined", final=True)
    if not 0 < len(calls) <= MAX_STEPS:
        return Unclear(f"the model gave {len(calls)} steps", final=True)
    try:
        calls = [_unpacked(call.arguments, verbs) if call.name == OTHER else call for call in calls]
        return tuple(_intent(call, verbs, nouns) for call in calls)
    except Doubt as doubt:
        return Unclear(f"the model's answer does not fit: {one_line(doubt.result.reason)}", final=True)


def from_choice(
    answer: Mapping[str, Any], verbs: Sequence[Verb], nouns: Sequence[Noun]
) -> tuple[Intent, ...] | Unclear:
    """The same for an answer to `choice_schema`."""
    return from_calls([_unpacked(answer, verbs)], verbs, nouns)


def _unpacked(answer: Mapping[str, Any], verbs: Sequence[Verb]) -> Call:
    """From the fields of all verbs, of which those of the others are ignored."""
    name = str(answer.get("verb"))
    fields = next((list(_arguments(verb)) for verb in verbs if tool_name(verb) == name), ["reason"])
    arguments = {field: answer[field] for field in fields if answer.get(field, NONE) != NONE}
    return Call(name, arguments)


def _intent(call: Call, verbs: Sequence[Verb], nouns: Sequence[Noun]) -> Intent:
    verb = next((verb for verb in verbs if tool_name(verb) == call.name), None)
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
        value, param = one_line(str(given), MAX_CHARACTERS), verb.param(name)
        is_a_name = verb.sorts_of(name) or (name == NOUN and not param)
        if is_a_name and not (param and value in (param.values(name, nouns, ()) or ())):
            raise unclear(f'"{value}" is nothing known that goes with "{verb.name}"')
        if value:
            args[name] = value
    return checked(verb, Intent(verb.name, args.pop(NOUN, ""), args))


def tool_name(verb: Verb) -> str:
    name = re.sub(r"[^A-Za-z0-9_]", "_", verb.name)
    return f"{name}_in_game" if name in (DECLINE, OTHER) else name


def _arguments(verb: Verb) -> dict[str, Param]:
    params = {name: param for param in verb.params for name in param.names}
    return dict(sorted(params.items(), key=lambda pair: (pair[0] != NOUN, pair[0])))


def _required(verb: Verb) -> list[str]:
    """Another parameter may take the place of the noun: "east of the kiln", "all", "with Borin"."""
    has_stand_in = any(param.alone for param in verb.params)
    return [name for name, it in _arguments(verb).items() if it.required and not (name == NOUN and has_stand_in)]


def _numbers(text: str) -> list[str]:
    words = english().split(text[:MAX_CHARACTERS])
    said = [count_in(words[at:])[0] for at in range(len(words))]
    return [count for count in said if count.isdecimal() and 0 < int(count) <= MAX_COUNT][:MAX_ARGUMENT_NAMES]


def _values(param: Param, name: str, nouns: Sequence[Noun], numbers: Sequence[str]) -> list[str] | None:
    values = param.values(name, nouns, numbers)
    is_minor_name = name != NOUN and param.sorts_of(name)
    return values and values[: MAX_ARGUMENT_NAMES if is_minor_name else MAX_NAMES]


def _field(values: list[str] | None) -> Schema:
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
