"""From what a model wrote to its answer, and from a reply that holds none to the reason."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pydantic_core import from_json

from agent.models.base import Call, FaultKind, Reply, Request
from agent.models.faults import Failure

# How models mark their reasoning, where a server leaves it in the text. Some write only the end.
THOUGHT = r"(?:\w{1,12}:)?(?:think|thinking|thoughts?|reasoning|reflection|analysis|scratchpad)"
THOUGHT_STARTS = re.compile(rf"[<\[◁]{THOUGHT}[>\]▷]|<\|channel\|?>|<\|begin_of_thought\|>", re.IGNORECASE)
THOUGHT_ENDS = re.compile(
    rf"[<\[◁]/{THOUGHT}[>\]▷]|<\|channel\|>final|<channel\|>|<\|end_of_thought\|>|assistantfinal", re.IGNORECASE
)
OBJECT_STARTS = re.compile(r'\{\s*"')
EMPTY = "empty"


class Shapeless(Failure):
    """The model wrote something other than the object that was asked for, so it may never have seen the schema."""

    def __init__(self, said: str) -> None:
        super().__init__(FaultKind.BAD_REPLY, said)


def as_object(text: str | bytes) -> dict[str, Any] | None:
    try:
        value = from_json(text, allow_inf_nan=False)
    except (ValueError, TypeError):
        return None
    return value if isinstance(value, dict) else None


def final_answer(text: str) -> tuple[str, dict[str, Any]]:
    """The one object in a reply. One inside reasoning, or one of several, may be a thought that was dropped."""
    after_thought = THOUGHT_ENDS.split(text)[-1]
    # The whole text is tried first, since an answer may quote a closing tag.
    for candidate in (text, after_thought, _object_in_prose(after_thought)):
        bare = re.sub(r"\A```(?:json)?|```\Z", "", candidate.strip()).strip()
        if (answer := as_object(bare)) is not None:
            return bare, answer
    raise Shapeless("not one JSON object" if text.strip() else EMPTY)


def _object_in_prose(text: str) -> str:
    opening = OBJECT_STARTS.search(text)
    if not opening:
        return ""
    try:
        _, end = json.JSONDecoder().raw_decode(text, opening.start())
    except (ValueError, RecursionError):
        return ""
    before, after = text[: opening.start()], text[end:]
    is_nested = before.count("{") > before.count("}")
    if is_nested or THOUGHT_STARTS.search(before) or OBJECT_STARTS.search(after):
        return ""
    return text[opening.start() : end]


def cut_short(text: str, thought: bool) -> Failure:
    if thought or THOUGHT_STARTS.search(text):
        return Failure(FaultKind.LONG_THOUGHT)
    if text.lstrip().startswith("{"):
        return Failure(FaultKind.BAD_REPLY, "cut short")
    return Shapeless("cut short")


def with_usage(read: Callable[[], Reply], tokens_in: int, tokens_out: int) -> Reply:
    """A useless reply is billed like a good one."""
    try:
        return replace(read(), input_tokens=tokens_in, output_tokens=tokens_out)
    except Failure as failure:
        failure.billed = tokens_in, tokens_out
        raise


def reply_to(request: Request, text: str, calls: list[Call]) -> Reply:
    if not request.tools:
        return Reply(*final_answer(text))
    offered = [tool.name for tool in request.tools]
    if not calls or not all(call.name in offered and isinstance(call.arguments, dict) for call in calls):
        raise Failure(FaultKind.BAD_REPLY, "no valid call of a function on offer")
    return Reply("", {}, tuple(calls))


def count(*reported: object) -> int:
    """The sum of those token counts that make sense."""
    return sum(number for number in reported if isinstance(number, int) and 0 < number < 10**8)
