"""The parts from which the shape of a model's answer is made."""

from collections.abc import Iterable, Mapping
from typing import Any

TEXT = {"type": "string"}


def one_of(values: Iterable[str]) -> Mapping[str, Any]:
    return {"type": "string", "enum": list(dict.fromkeys(values))}


def record(fields: dict[str, Any]) -> dict[str, Any]:
    """Strict services want every field required, and write them in this order."""
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
