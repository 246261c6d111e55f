"""The parts of a request that some servers refuse or ignore, and what is sent in their place."""

import json
import re
from collections.abc import Iterable, Set
from dataclasses import replace
from enum import StrEnum
from math import inf

from agent.models.base import Request
from agent.models.schemas import BOUNDS, without


class Feature(StrEnum):
    IMAGE = "the image"
    SYSTEM_TEXT = "a system text"
    THINKING_LEVEL = "the thinking level"
    MAX_TOKENS = "max_tokens"  # some servers know only this name, and others only the newer one
    BOUNDS = "a schema's bounds"
    ENUMS = "a schema's lists of choices"
    JSON_SCHEMA = "a JSON schema"
    JSON_MODE = "JSON mode"  # any JSON object: the next best thing to a schema


# How a refusal names each. LM Studio's "must be 'json_schema'" is no complaint about a schema.
NAMED_AS = {
    Feature.IMAGE: r"image",
    Feature.SYSTEM_TEXT: r"developer instruction|system.{0,3}(role|message|instruction)|not support .system",
    Feature.THINKING_LEVEL: r"think|reasoning",
    Feature.MAX_TOKENS: r"max_completion_tokens",
    Feature.BOUNDS: r"(min|max).?(items|length)|.(minimum|maximum). is not",
    Feature.ENUMS: r"enum values",
    Feature.JSON_SCHEMA: r"^(?!.*must be .json_schema).*(response.format|json.(schema|mode)|structured.output)",
    Feature.JSON_MODE: r"response.format|json.(object|mode)",
}
KEYWORDS = {Feature.BOUNDS: BOUNDS, Feature.ENUMS: ("enum",)}
SIMPLER = (Feature.BOUNDS, Feature.ENUMS, Feature.JSON_SCHEMA)  # what a schema that is too complex gives up, in turn
SAFE_SHARE = 0.75  # of a refused schema's size. Menus change, and one nearly as large would be refused too
SCHEMA_IN_PROMPT = "Reply with nothing but one JSON object that fits this schema:"


class Features:
    """What one server takes, as far as its refusals have shown."""

    def __init__(self, unsupported: Iterable[Feature]) -> None:
        self.shows_schema = False  # in the prompt as well, since the server may ignore it in its own field
        self._supported = frozenset(Feature).difference(unsupported)
        self._largest_schema: dict[Feature, float] = {}
        self._simplified_in_vain = False

    def used_by(self, request: Request) -> set[Feature]:
        size = _schema_size(request)
        taken = {feature for feature in self._supported if size <= self._largest_schema.get(feature, inf)}
        schema = request.schema if Feature.JSON_SCHEMA in taken else None
        needed = {
            Feature.IMAGE: request.image,
            Feature.SYSTEM_TEXT: request.system,
            Feature.JSON_SCHEMA: schema,
            Feature.JSON_MODE: request.schema and not schema,
            **{feature: schema and without(schema, words) != schema for feature, words in KEYWORDS.items()},
        }
        return {feature for feature in taken if needed.get(feature, True)}

    def limited_to(self, used: Set[Feature], request: Request) -> Request:
        """What the server takes in no field of its own goes into the prompt."""
        if Feature.IMAGE not in used:
            request = replace(request, image="")
        if request.system and Feature.SYSTEM_TEXT not in used:
            request = replace(request, system="", prompt=f"{request.system}\n\n{request.prompt}")
        if not (whole := request.schema):
            return request
        dropped = [word for feature, words in KEYWORDS.items() if feature not in used for word in words]
        schema = without(whole, dropped) if Feature.JSON_SCHEMA in used else None
        if self.shows_schema or not schema or without(schema, BOUNDS) != without(whole, BOUNDS):
            request = replace(request, prompt=f"{request.prompt}\n\n{SCHEMA_IN_PROMPT}\n{json.dumps(whole)}")
        return replace(request, schema=schema)

    def drop(self, feature: Feature) -> None:
        self._supported -= {feature}

    def simplify(self, request: Request, used: Set[Feature]) -> Feature | None:
        """Give up the next part of schemas as large as this one. Smaller ones stay whole."""
        feature = next((feature for feature in SIMPLER if feature in used), None)
        if feature:
            self._largest_schema[feature] = _schema_size(request) * SAFE_SHARE
        elif request.schema:
            self._simplified_in_vain = True
        return feature

    def answered(self) -> None:
        if self._simplified_in_vain:  # the trouble lay elsewhere, and is over
            self._largest_schema, self._simplified_in_vain = {}, False


def named_in(error: str, used: Set[Feature]) -> Feature | None:
    return next((feature for feature in Feature if feature in used and re.search(NAMED_AS[feature], error)), None)


def _schema_size(request: Request) -> int:
    return len(json.dumps(request.schema))
