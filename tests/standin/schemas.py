"""The part of JSON Schema that the services take."""

from tests.standin.asked import only, require

SUPPORTED = (
    "type title description properties required additionalProperties enum format minimum maximum "
    "items prefixItems minItems maxItems anyOf"
)
IGNORED = "minLength maxLength minProperties maxProperties uniqueItems"
TYPES = {"object", "array", "string", "integer", "number", "boolean", "null"}
GEMINI_ENUM = 240  # the most that has been seen to pass
OPENAI_ENUM = 1000


def check(schema, strict=False, depth=1):
    require(isinstance(schema, dict) and depth <= 10, "A schema must be an object, at most 10 levels deep.")
    only(schema, f"{SUPPORTED} {IGNORED}")
    kinds = schema.get("type", [])
    kinds = [kinds] if isinstance(kinds, str) else kinds
    require(set(kinds) <= TYPES and (kinds or "anyOf" in schema), "A schema needs a known type.")
    if "enum" in schema:
        values = schema["enum"]
        require(0 < len(values) <= (OPENAI_ENUM if strict else GEMINI_ENUM), "An enum is empty or too large.")
        require(len(set(values)) == len(values), "An enum repeats a value.")
        require(strict or "" not in values, "An enum value cannot be empty.")
    properties, required = schema.get("properties", {}), schema.get("required", [])
    require(set(required) <= set(properties), "A required property is not defined.")
    require("array" not in kinds or "items" in schema or "prefixItems" in schema, "An array needs items.")
    if strict and "object" in kinds:
        require(set(required) == set(properties), "Every property must be required.")
        require(schema.get("additionalProperties") is False, "'additionalProperties' must be false.")
    items = [schema["items"]] if "items" in schema else []
    for part in (*properties.values(), *items, *schema.get("prefixItems", []), *schema.get("anyOf", [])):
        check(part, strict, depth + 1)
