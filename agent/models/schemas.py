"""A reply's schema in the forms that services take, and whether an answer kept to it."""

from collections.abc import Callable, Collection
from typing import Any

from agent.models.base import Schema

BOUNDS = ("minItems", "maxItems", "minimum", "maximum", "minLength", "maxLength")
TYPES = {"object": dict, "array": list, "string": str}


def strict(schema: Schema) -> Schema:
    """As strict mode wants it: every property required, and no others allowed."""
    closed = _each_part(schema, strict)
    if "properties" in schema:
        closed |= {"required": list(schema["properties"]), "additionalProperties": False}
    return closed


def without(schema: Schema, keywords: Collection[str]) -> Schema:
    kept = {name: value for name, value in schema.items() if name not in keywords}
    return _each_part(kept, lambda part: without(part, keywords))


def fits(value: Any, schema: Schema) -> bool:
    """By fields, types and choices. Bounds are left out, since services that do read a schema skip some."""
    if "anyOf" in schema:
        return any(fits(value, part) for part in schema["anyOf"])
    if "enum" in schema:
        return value in schema["enum"]
    if not isinstance(value, TYPES.get(str(schema.get("type")), object)):
        return False
    if isinstance(value, dict):
        fields = schema.get("properties", {})
        is_whole = all(name in value for name in schema.get("required", ()))
        return is_whole and all(fits(value[name], fields[name]) for name in fields if name in value)
    if isinstance(value, list):
        return all(fits(item, schema.get("items", {})) for item in value)
    return True


def _each_part(schema: Schema, change: Callable[[Schema], Schema]) -> dict[str, Any]:
    changed = dict(schema)
    if "properties" in schema:
        changed["properties"] = {name: change(part) for name, part in schema["properties"].items()}
    if "items" in schema:
        changed["items"] = change(schema["items"])
    if "anyOf" in schema:
        changed["anyOf"] = [change(part) for part in schema["anyOf"]]
    return changed
