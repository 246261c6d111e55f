"""Holds an order's tools to a number of tokens. The likeliest verbs keep a tool each, and the rest share one."""

from collections.abc import Sequence
from dataclasses import replace

from agent.core.keywords import keywords
from agent.language.help import examples
from agent.language.nouns import Noun
from agent.language.verbs import Verb
from agent.mind.order_tools import DECLINE, NONE, OTHER, choice_schema, tool_name, tools
from agent.models.base import Schema, Tool, estimate_tokens

LENGTHS = (24, 16, 10, 6, 3)  # to which lists of names are cut, in turn
OWN_LENGTH = 10
WHOLE = ("verb", "relation")  # lists that are no names, and are never cut
EVERYDAY = ("get", "go", "fight", "give", "take", "buy")  # what a roundabout order most often means


def fitted_schema(verbs: Sequence[Verb], nouns: Sequence[Noun], text: str, room: int) -> Schema:
    schema = choice_schema(verbs, nouns, text)
    sizes = [schema, *(_narrowed(schema, length) for length in LENGTHS)]
    return next((it for it in sizes if _cost(it) <= room), sizes[-1])


def fitted_tools(verbs: Sequence[Verb], nouns: Sequence[Noun], text: str, decline: str, room: int) -> tuple[Tool, ...]:
    whole = tools(verbs, nouns, text, decline)
    if _cost(whole) <= room:
        return whole
    by_name = {tool.name: replace(tool, parameters=_narrowed(tool.parameters, OWN_LENGTH)) for tool in whole}
    usable = _likeliest([verb for verb in verbs if tool_name(verb) in by_name], text)
    shared = fitted_schema(usable, nouns, text, room // 3)

    def offer(count: int) -> tuple[Tool, ...]:
        own = (by_name[tool_name(verb)] for verb in usable[:count])
        return (*own, _other(usable[count:], shared), by_name[DECLINE])

    count = 0
    while count + 1 < len(usable) and _cost(offer(count + 1)) <= room:
        count += 1
    return offer(count)


def _likeliest(verbs: Sequence[Verb], text: str) -> list[Verb]:
    said = keywords(text)

    def rank(verb: Verb) -> tuple[bool, bool, int]:
        is_named = bool(said & keywords(verb.name))
        return is_named, verb.name in EVERYDAY, len(said & keywords(f"{verb.words} {verb.about}"))

    return sorted(verbs, key=rank, reverse=True)


def _other(verbs: Sequence[Verb], shared: Schema) -> Tool:
    """An example is given where a verb's name is not what a player says."""
    hints = [f'{verb.name} is "{it}"' for verb in verbs if not (it := examples(verb)[0]).startswith(verb.name)]
    taken = {name: field for name, field in shared["properties"].items() if any(verb.takes(name) for verb in verbs)}
    fields = {"verb": {"type": "string", "enum": list(map(tool_name, verbs))}, **taken}
    about = f"Any other command. Leave out what does not apply. {'; '.join(hints)}".strip()
    return Tool(OTHER, about, {"type": "object", "properties": fields, "required": ["verb"]})


def _narrowed(schema: Schema, length: int) -> Schema:
    """The likeliest names come first in each list."""

    def cut(name: str, field: Schema) -> Schema:
        if "enum" not in field or name in WHOLE:
            return field
        return {**field, "enum": field["enum"][: length + field["enum"].count(NONE)]}

    return {**schema, "properties": {name: cut(name, field) for name, field in schema["properties"].items()}}


def _cost(part: object) -> int:
    return estimate_tokens(str(part))
