"""Puts a game's side questions to the model, one at a time and within the quota."""

from concurrent.futures import InvalidStateError
from contextlib import suppress

from agent.core.adviser import Adviser, SideQuestion
from agent.core.errors import Problem
from agent.core.state import Json
from agent.mind.calls import Calls, Query
from agent.mind.prompts import COMPACT_OUTPUT
from agent.models.base import MAX_OUTPUT, Fault, Model, Request
from agent.models.budget import Wait


def put_side_question(adviser: Adviser, calls: Calls) -> None:
    if not adviser.waiting:
        return
    question = adviser.waiting[0]
    if not question.answer.cancelled():
        model = calls.offer("side", urgent=True)
        wait = model if isinstance(model, Wait) else _send(adviser, calls, model, question)
        if wait and wait.status == "throttled":
            return
        if wait:
            _settle(question, {})
    adviser.waiting.popleft()


def _send(adviser: Adviser, calls: Calls, model: Model, question: SideQuestion) -> Wait | None:
    def failed(fault: Fault) -> None:
        if fault.retry_now:
            adviser.waiting.appendleft(question)
        else:
            _settle(question, {})

    compact = calls.compact(model)
    try:
        prompt = calls.prompts.templates.text(question.file, question.facts, compact)
    except Problem as broken:
        return Wait(0, str(broken), "unavailable")
    request = Request("", prompt, question.schema, max_output=COMPACT_OUTPUT if compact else MAX_OUTPUT)
    query = Query(question.cause, question.facts, compact, lambda reply: _settle(question, reply.answer), failed)
    return calls.send("side", request, query, urgent=True)


def _settle(question: SideQuestion, answer: Json) -> None:
    with suppress(InvalidStateError):  # it was cancelled meanwhile
        question.answer.set_result(dict(answer))
