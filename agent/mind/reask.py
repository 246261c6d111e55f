"""Puts a past decision to the prompts as they are now. The answer is shown, never carried out."""

from collections import deque
from collections.abc import Mapping
from concurrent.futures import Future

from agent.core.errors import Problem
from agent.core.state import Decision, Json
from agent.mind.calls import Calls, Query
from agent.mind.prompts import Prompts
from agent.models.base import Reply, Request, Tool


class Reasker:
    def __init__(self) -> None:
        self._waiting: deque[tuple[Decision, Mapping[str, str], Future[Json]]] = deque()

    def ask(self, past: Decision, drafts: Mapping[str, str]) -> Future[Json]:
        """With unsaved `drafts` over the files. The future gives `system`, `prompt` and `answer`, or a Problem."""
        if self._waiting:
            raise Problem("Another question is still waiting. Try again in a moment.")
        result: Future[Json] = Future()
        self._waiting.append((past, drafts, result))
        return result

    def step(self, calls: Calls) -> None:
        if not self._waiting or "lab" in calls.pending:
            return
        past, drafts, result = self._waiting[0]
        blank = Request("", "", past.schema, tuple(Tool(**tool) for tool in past.tools))

        def use(reply: Reply) -> None:
            answer = reply.answer or [vars(call) for call in reply.calls]
            result.set_result({"system": request.system, "prompt": request.prompt, "answer": answer})

        cause = f"asked again: {past.cause}"
        query = Query(cause, past.facts, past.compact, use, lambda fault: result.set_exception(Problem(str(fault))))
        try:
            request = _from_present_files(calls.prompts, past, blank, drafts)
            if wait := calls.send("lab", request, query, urgent=True):
                if wait.status == "throttled":
                    return
                raise Problem(wait.reason)
        except Problem as problem:
            result.set_exception(problem)
        self._waiting.popleft()


def _from_present_files(in_play: Prompts, past: Decision, blank: Request, drafts: Mapping[str, str]) -> Request:
    """In play an older text stands in for a broken file. Here its answer would pass for that of the edit."""
    prompts = Prompts(in_play.templates.folder, in_play.templates.game, in_play.budget)
    request = prompts.request(past.purpose, past.facts, blank, past.compact, drafts)
    if prompts.templates.broken:
        raise Problem(f"Not asked, since a prompt file is broken. {' '.join(prompts.templates.broken.values())}")
    return request
