"""Puts an order that the parser could not read to the model: as function tools, or as an enum."""

from agent.core.messages import Mapped
from agent.core.state import Cues, State, UnparsedOrder
from agent.core.text import one_line
from agent.language.clauses import Verbs
from agent.language.doubts import Unclear
from agent.language.parser import Parser
from agent.language.shortlist import MOST_ALIKE, shortlist
from agent.language.shortlist.proposal import proposals
from agent.mind.calls import Calls, Look, Query
from agent.mind.order_budget import fitted_schema, fitted_tools
from agent.mind.order_tools import from_calls, from_choice
from agent.mind.prompt_context import prompt_context
from agent.mind.reply import steps_schema
from agent.mind.short_plans import chosen
from agent.models.base import Fault, FaultKind, Model, Reply, Request
from agent.models.budget import Wait

NO_FIT = "the model found no step that fits"
TOOLS_SHARE = 0.7  # of the budget. The prompt has the rest


class Interpreter:
    def __init__(self) -> None:
        self._asked = 0  # the last order that was dealt with
        self._toolless: set[str] = set()  # models that refuse tools
        self._uncalled = 0  # the last order that got no valid call of a tool, and so goes again as an enum

    def step(self, calls: Calls, cues: Cues, look: Look) -> None:
        unparsed = cues.unparsed
        if not unparsed or unparsed.order == self._asked:
            return
        model = calls.offer("order")
        wait = model if isinstance(model, Wait) else self._ask(calls, model, unparsed, look)
        if wait and wait.status == "throttled":
            return
        self._asked = unparsed.order
        if wait:
            calls.board.post(Mapped(unparsed.order, reason=f"Not understood, and no model can be asked. {wait.reason}"))

    def _ask(self, calls: Calls, model: Model, unparsed: UnparsedOrder, look: Look) -> Wait | None:
        if calls.compact(model):
            return self._ask_briefly(calls, unparsed, look())
        words = unparsed.verbs, unparsed.nouns
        by_enum = model.spec in self._toolless or unparsed.order == self._uncalled
        room = int(calls.prompts.budget * TOOLS_SHARE)
        if by_enum:
            blank = Request("", "", fitted_schema(*words, unparsed.text, room))
        else:
            decline = calls.prompts.templates.text("decline.txt", {})
            blank = Request("", "", tools=fitted_tools(*words, unparsed.text, decline, room))

        def use(reply: Reply) -> None:
            read = from_choice(reply.answer, *words) if by_enum else from_calls(reply.calls, *words)
            if isinstance(read, Unclear):
                calls.board.post(Mapped(unparsed.order, reason=read.reason))
            else:
                calls.board.post(Mapped(unparsed.order, read))

        def failed(fault: Fault) -> None:
            if fault.kind is FaultKind.NO_TOOLS and not by_enum:
                self._toolless.add(model.spec)
            elif fault.kind is FaultKind.BAD_REPLY and not by_enum:
                self._uncalled = unparsed.order
            elif not fault.retry_now:
                calls.board.post(Mapped(unparsed.order, reason=str(fault)))
                return
            self._asked = 0

        state = look()
        facts = prompt_context(state, words=unparsed.text) | {"usage": list(state.usage) if by_enum else []}
        return calls.start("order", blank, Query(one_line(unparsed.text, 80), facts, False, use, failed))

    def _ask_briefly(self, calls: Calls, unparsed: UnparsedOrder, state: State) -> Wait | None:
        """If the words suggest no order, what could be done on the spot is offered."""
        offered = [it for it in shortlist(unparsed.text, unparsed.verbs, unparsed.nouns) if it.meaning.nodes]
        if not offered:
            parser = Parser(Verbs(unparsed.verbs), unparsed.nouns)
            offered = [it for option in state.menu.offered[:MOST_ALIKE] for it in proposals(parser, option.label)[:1]]
        orders = [it.order for it in offered]
        if not orders:
            calls.board.post(Mapped(unparsed.order, reason=NO_FIT))
            return None

        def use(reply: Reply) -> None:
            picks = tuple(it.order for it in chosen(reply.answer, offered))
            calls.board.post(Mapped(unparsed.order, orders=picks, reason="" if picks else NO_FIT))

        def failed(fault: Fault) -> None:
            if fault.retry_now:
                self._asked = 0
            else:
                calls.board.post(Mapped(unparsed.order, reason=str(fault)))

        facts = prompt_context(state, words=unparsed.text, offered=offered)
        query = Query(one_line(unparsed.text, 80), facts, True, use, failed)
        return calls.start("order", Request("", "", steps_schema(orders)), query)
