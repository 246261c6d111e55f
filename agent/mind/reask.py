"""Puts a past decision to the prompts as they are now. The answer is shown, never carried out."""

from collections import deque
from collections.abc import Mapping
from concurrent.futures import Future

from agent.core.errors import Problem
from agent.core.state import Decision, Json, State
from agent.language.clauses import Verbs
from agent.language.routines import Routines, read_routines
from agent.language.shortlist import shortlist
from agent.language.shortlist.proposal import Proposal
from agent.mind.calls import Calls, Query
from agent.mind.prompt_context import by_matter
from agent.mind.prompts import Prompts
from agent.mind.reply import steps_schema
from agent.models.base import Reply, Request, Tool


class Reasker:
    def __init__(self) -> None:
        self._waiting: deque[tuple[Decision, Mapping[str, str], Future[Json]]] = deque()

    def ask(self, past: Decision, drafts: Mapping[str, str]) -> Future[Json]:
        """With unsaved `drafts` over the files. It gives `system`, `prompt`, `model` and `answer`, or a Problem."""
        if self._waiting:
            raise Problem("Another question is still waiting. Try again in a moment.")
        result: Future[Json] = Future()
        self._waiting.append((past, drafts, result))
        return result

    def step(self, calls: Calls) -> None:
        if not self._waiting or "lab" in calls.pending:
            return
        past, drafts, result = self._waiting[0]

        def use(reply: Reply) -> None:
            answer = reply.answer or [vars(call) for call in reply.calls]
            result.set_result({"system": request.system, "prompt": request.prompt, "model": model, "answer": answer})

        cause = f"asked again: {past.cause}"
        query = Query(cause, past.facts, past.compact, use, lambda fault: result.set_exception(Problem(str(fault))))
        try:
            request = _from_present_files(calls.prompts, past, calls.board.state, drafts)
            if wait := calls.send("lab", request, query, urgent=True):
                if wait.status == "throttled":
                    return
                raise Problem(wait.reason)
            model = calls.pending["lab"].booking.model.spec
        except Problem as problem:
            result.set_exception(problem)
        self._waiting.popleft()


def _from_present_files(in_play: Prompts, past: Decision, state: State, drafts: Mapping[str, str]) -> Request:
    """In play an older text stands in for a broken file. Here its answer would pass for that of the edit."""
    prompts = Prompts(in_play.templates.folder, in_play.templates.game, in_play.budget)
    goal, routines = (prompts.templates.text(name, {}, drafts=drafts) for name in ("goal.txt", "routines.txt"))
    book = read_routines(routines, Verbs(state.lexicon.verbs))
    facts, schema = {**past.facts, "routines": list(book.lines)}, past.schema
    is_for_the_same = goal == state.goal_text and facts["routines"] == past.facts.get("routines")
    if past.purpose == "plan" and past.facts.get("shortlist") and schema and not is_for_the_same:
        offered = _shortlist(goal, book, state)
        facts["shortlist"] = by_matter(offered)
        steps = steps_schema([it.order for it in offered], least=1)["properties"]
        schema = {**schema, "properties": {**schema["properties"], **steps}}
    blank = Request("", "", schema, tuple(Tool(**tool) for tool in past.tools))
    request = prompts.request(past.purpose, facts, blank, past.compact, drafts)
    if prompts.templates.broken:
        raise Problem(f"Not asked, since a prompt file is broken. {' '.join(prompts.templates.broken.values())}")
    return request


def _shortlist(goal: str, routines: Routines, state: State) -> list[Proposal]:
    """A small model chooses from a list, which is made from the goal and the routines."""
    nouns = [noun for noun in state.lexicon.nouns if "routine" not in noun.sorts]
    offered = shortlist(goal, state.lexicon.verbs, [*nouns, *routines.nouns()])
    if not offered:
        raise Problem("Not asked: that goal suggests no order, so the model would get a menu in place of this list.")
    return offered
