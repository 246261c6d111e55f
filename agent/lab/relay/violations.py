"""Where an answer departs from its schema, in words."""

import json
from collections.abc import Iterator
from math import inf
from typing import Any

from agent.models.base import Schema

TYPES: dict[str, tuple[type, ...]] = {
    "object": (dict,),
    "array": (list,),
    "string": (str,),
    "integer": (int,),
    "number": (int, float),
    "boolean": (bool,),
    "null": (type(None),),
}


def violations(value: Any, schema: Schema, where: str = "the answer") -> Iterator[str]:
    """All that a service's constrained decoding would not have let a model write."""
    if "anyOf" in schema:
        if all(list(violations(value, part)) for part in schema["anyOf"]):
            yield f"{where} fits none of its forms."
    elif not any(type(value) in TYPES[kind] for kind in kinds_of(schema)):
        yield f"{where} must be of type {' or '.join(kinds_of(schema))}."
    elif value not in schema.get("enum", [value]):
        yield f"{where} is {json.dumps(value)}, and must be one of {json.dumps(schema['enum'])}."
    elif isinstance(value, dict):
        properties = schema.get("properties", {})
        yield from (f"{where} lacks '{name}'." for name in schema.get("required", []) if name not in value)
        for name, part in value.items():
            if name in properties:
                yield from violations(part, properties[name], f"'{name}'")
            elif properties or schema.get("additionalProperties") is False:
                yield f"{where} may not have '{name}'."
    elif isinstance(value, list):
        least, most = schema.get("minItems", 0), schema.get("maxItems", inf)
        if not least <= len(value) <= most:
            yield f"{where} has {len(value)} items, and must have from {least} to {most}."
        for place, item in enumerate(value, 1):
            yield from violations(item, schema["items"], f"item {place} of {where}")
    elif type(value) in (int, float) and not schema.get("minimum", -inf) <= value <= schema.get("maximum", inf):
        yield f"{where} is out of range."


def kinds_of(schema: Schema) -> list[str]:
    kinds = schema.get("type", [])
    return [kinds] if isinstance(kinds, str) else list(kinds)
