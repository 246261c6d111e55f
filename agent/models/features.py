"""The parts of a request that some servers refuse. A model does without each one from its first refusal on."""

import json
import re
from collections.abc import Set
from dataclasses import replace
from enum import StrEnum

from agent.models.base import Request


class Feature(StrEnum):
    IMAGE = "the image"
    SYSTEM_TEXT = "a system text"
    THINKING_LEVEL = "the thinking level"
    MAX_TOKENS = "max_tokens"  # some servers know only this name, and others only the newer one
    JSON_SCHEMA = "a JSON schema"
    JSON_MODE = "JSON mode"  # any JSON object: the next best thing to a schema


# How a refusal names each. LM Studio's "must be 'json_schema'" is no complaint about a schema.
NAMED_AS = {
    Feature.IMAGE: r"image",
    Feature.SYSTEM_TEXT: r"developer instruction|system.{0,3}(role|message|instruction)|not support .system",
    Feature.THINKING_LEVEL: r"think|reasoning",
    Feature.MAX_TOKENS: r"max_completion_tokens",
    Feature.JSON_SCHEMA: r"^(?!.*must be .json_schema).*(response.format|json.(schema|mode)|structured.output)",
    Feature.JSON_MODE: r"response.format|json.(object|mode)",
}
SCHEMA_IN_PROMPT = "Reply with nothing but one JSON object that fits this schema:"


def features_used(request: Request, supported: Set[Feature]) -> set[Feature]:
    needed = {
        Feature.IMAGE: request.image,
        Feature.SYSTEM_TEXT: request.system,
        Feature.JSON_SCHEMA: request.schema,
        Feature.JSON_MODE: request.schema and Feature.JSON_SCHEMA not in supported,
    }
    return {feature for feature in supported if needed.get(feature, True)}


def limited_to(used: Set[Feature], request: Request) -> Request:
    """What the server takes in no field of its own goes into the prompt."""
    if Feature.IMAGE not in used:
        request = replace(request, image="")
    if request.system and Feature.SYSTEM_TEXT not in used:
        request = replace(request, system="", prompt=f"{request.system}\n\n{request.prompt}")
    if request.schema and Feature.JSON_SCHEMA not in used:
        prompt = f"{request.prompt}\n\n{SCHEMA_IN_PROMPT}\n{json.dumps(request.schema)}"
        request = replace(request, schema=None, prompt=prompt)
    return request


def named_in(error: str, used: Set[Feature]) -> Feature | None:
    return next((feature for feature in Feature if feature in used and re.search(NAMED_AS[feature], error)), None)
