"""A request as the stand-in understood it, and the simplest answer to it."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf

from agent.models.base import Call


@dataclass
class Asked:
    body: dict
    headers: dict
    path: str
    at: float
    model: str = ""
    system: str = ""
    prompt: str = ""
    schema: dict | None = None
    tools: list = field(default_factory=list)  # of agent.models.base.Tool
    image: str = ""
    previous: str = ""
    max_output: float = inf  # tokens
    key: str = ""
    effort: str = ""
    depth: int = 1  # its place in a chain
    tokens: int = 0  # input, history included
    status: int | None = None  # None until it is answered


class Refused(Exception):
    def __init__(self, status, code, message, headers=None, **more):
        self.canned = {
            "status": status,
            "headers": headers or {},
            "body": {"error": {"message": message, "code": code, **more}},
        }


def require(condition, message):
    if not condition:
        raise Refused(400, "invalid_request", message)


def only(fields, allowed):
    for name in fields:
        require(name in allowed.split(), f"Unknown parameter '{name}'.")


def tokens_in(text):
    return len(text) // 4 + 1


def schema_in_prompt(asked):
    """A model knows of a schema that its server did not take only if that is the prompt's last line."""
    with suppress(ValueError):
        found = json.loads(asked.prompt.rpartition("\n")[2])
        if isinstance(found, dict) and "properties" in found:
            return found
    return None


def thought_tokens(asked):
    """A model with `thinks-N` in its id thinks for N tokens at the usual effort, and a quarter of that at a low one."""
    named = re.search(r"thinks-(\d+)", asked.model)
    if not named or asked.effort == "none":
        return 0
    return int(named[1]) // 4 if asked.effort in ("minimal", "low") else int(named[1])


def best_ranked(asked):
    """Takes the first value of every enum, or calls the first tool."""
    if asked.tools:
        return [Call(asked.tools[0].name, fill(asked.tools[0].parameters))]
    return fill(asked.schema or {"type": "object"})


def fill(schema):
    """The least value that fits. A `say` stays empty unless it is the first property, as in a reply to speech."""
    if "enum" in schema:
        return schema["enum"][0]
    if "anyOf" in schema:
        return fill(schema["anyOf"][0])
    kind = schema["type"] if isinstance(schema["type"], str) else schema["type"][0]
    if kind == "object":
        parts = enumerate(schema.get("properties", {}).items())
        return {name: "" if name == "say" and place else fill(part) for place, (name, part) in parts}
    if kind == "array":
        return [fill(schema["items"]) for _ in range(schema.get("minItems", 0))]
    least = schema.get("minimum", 0)
    return {"string": "Onward.", "integer": least, "number": least, "boolean": False, "null": None}[kind]
