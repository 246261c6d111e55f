"""The part of JSON Schema that the services take."""

from agent.lab.relay.violations import TYPES, kinds_of
from tests.standin.asked import only, require

SUPPORTED = (
    "type title description properties required additionalProperties enum format minimum maximum "
    "items prefixItems minItems maxItems anyOf"
)
IGNORED = "minLength maxLength minProperties maxProperties uniqueItems"
GEMINI_ENUM = 240  # the most that has been seen to pass, over all that constrains one reply
OPENAI_ENUM = 1000


def check(schema, strict=False, depth=1):
    require(isinstance(schema, dict) and depth <= 10, "A schema must be an object, at most 10 levels deep.")
    only(schema, f"{SUPPORTED} {IGNORED}")
    kinds = kinds_of(schema)
    require(set(kinds) <= set(TYPES) and (kinds or "anyOf" in schema), "A schema needs a known type.")
    if "enum" in schema:
        values = schema["enum"]
        require(0 < len(values) <= OPENAI_ENUM, "An enum is empty or too large.")
        require(len(set(values)) == len(values), "An enum repeats a value.")
        require(strict or "" not in values, "An enum value cannot be empty.")
    properties, required = schema.get("properties", {}), schema.get("required", [])
    require(set(required) <= set(properties), "A required property is not defined.")
    require("array" not in kinds or "items" in schema or "prefixItems" in schema, "An array needs items.")
    bounds = [0, *(schema[name] for name in ("minItems", "maxItems") if name in schema)]
    require({type(bound) for bound in bounds} == {int} and bounds == sorted(bounds), "An array's bounds are invalid.")
    require("array" in kinds or len(bounds) == 1, "Only an array takes minItems and maxItems.")
    if strict and "object" in kinds:
        require(set(required) == set(properties), "Every property must be required.")
        require(schema.get("additionalProperties") is False, "'additionalProperties' must be false.")
    items = [schema["items"]] if "items" in schema else []
    for part in (*properties.values(), *items, *schema.get("prefixItems", []), *schema.get("anyOf", [])):
        check(part, strict, depth + 1)


def enum_values(part):
    """How many there are in a schema, or in a list of tools."""
    if isinstance(part, dict):
        return len(part["enum"]) if isinstance(part.get("enum"), list) else enum_values(list(part.values()))
    return sum(map(enum_values, part)) if isinstance(part, list) else 0


def bounded_choices(schema):
    """What bounds add to Gemini's count: a grammar spells out each item of a bounded array. The rule is a guess."""
    repeated = enum_values(schema.get("items")) * max(0, schema.get("maxItems", 0) - 1)
    return repeated + sum(map(bounded_choices, schema.get("properties", {}).values()))
