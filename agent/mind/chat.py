"""Conversation: whom the hero answers, with what, and when it has said enough."""

from collections import deque

from agent.core.board import Board
from agent.core.messages import Favour, Say
from agent.core.schemas import TEXT
from agent.core.state import Cues, Remark
from agent.mind.calls import Calls, Look, Query
from agent.mind.prompt_context import prompt_context
from agent.mind.reply import CHAT_SCHEMA, MOST_STEPS, SAY_SCHEMA, lines, steps_schema, words
from agent.mind.short_plans import chosen, for_a_remark
from agent.models.base import Model, Reply, Request
from agent.models.budget import Wait

PATIENCE = 30.0  # seconds after which an answer would come too late
WINDOW = 600.0
MOST_TO_ONE = 8  # answers in a window: two bots that address each other fall silent
MOST_IN_ALL = 24
MOST_TO_AN_OWNER = 60
NOTE = "note:"
NO_MODEL = "I am a bot on autopilot, with no words of my own. Just now I {}."
SPEECHLESS = "Sorry, I could not think of an answer to that."


class Talker:
    """A partner has every remark answered, in order. Anybody else has their latest answered, within limits."""

    def __init__(self, board: Board, partnered: bool) -> None:
        self._board = board
        self._partnered = partnered
        self._heard = 0
        self._waiting: dict[object, tuple[Remark, float]] = {}
        self._answered: deque[tuple[str, float]] = deque(maxlen=MOST_IN_ALL + MOST_TO_AN_OWNER)

    def step(self, calls: Calls, cues: Cues, look: Look, now: float) -> None:
        for remark in cues.remarks:
            if remark.number > self._heard:
                self._heard = remark.number
                self._waiting[remark.number if self._partnered else remark.who] = remark, now
        for key, (remark, when) in list(self._waiting.items()):
            if self._partnered or (now - when < PATIENCE and self._has_breath(remark, now)):
                if not self._answer(calls, remark, look):
                    return
                self._answered.append((remark.who, now))
            del self._waiting[key]

    def _has_breath(self, remark: Remark, now: float) -> bool:
        lately = [name for name, when in self._answered if now - when <= WINDOW]
        if remark.is_owners:
            return lately.count(remark.who) < MOST_TO_AN_OWNER
        return lately.count(remark.who) < MOST_TO_ONE and len(lately) < MOST_IN_ALL

    def _answer(self, calls: Calls, remark: Remark, look: Look) -> bool:
        """False if it must wait for a free call."""
        model = calls.offer("chat")
        wait = model if isinstance(model, Wait) else self._ask(calls, model, remark, look)
        if not wait or wait.status == "throttled":
            return not wait
        if self._partnered or all(name != remark.who for name, _ in self._answered):  # once is enough
            self._board.post(Say(NO_MODEL.format(look().doing or "rest"), remark.who, remark.channel))
        return True

    def _ask(self, calls: Calls, model: Model, remark: Remark, look: Look) -> Wait | None:
        def say(text: str) -> None:
            self._board.post(Say(text or (SPEECHLESS if self._partnered else ""), remark.who, remark.channel))

        def use(reply: Reply) -> None:
            say(words(reply.answer, "say"))
            if offered and (picks := chosen(reply.answer, offered)):
                self._board.post(Favour(remark.who, tuple(it.order for it in picks), remark.channel))
            elif deeds and (then := lines(reply.answer, "then", MOST_STEPS)):
                steps = tuple(line for line in then if not line.lower().startswith(NOTE))
                notes = tuple(line[len(NOTE) :].strip() for line in then if line not in steps)
                self._board.post(Favour(remark.who, steps, remark.channel, notes))

        state, compact = look(), calls.compact(model)
        deeds = not (self._partnered or compact)
        is_free = remark.is_owners or not any(order["status"] in ("queued", "doing") for order in state.orders)
        offered = for_a_remark(state, remark.who, remark.text) if compact and is_free and not self._partnered else []
        orders = [it.order for it in offered]
        usage = list(state.usage) if deeds else []
        facts = prompt_context(state, offered=offered) | {"speaker": remark.who, "words": remark.text, "usage": usage}
        facts |= {"is_owner": remark.is_owners, "past": list(remark.past)}
        cause = f"{remark.who} spoke"
        schema = steps_schema(orders, say=TEXT) if orders else CHAT_SCHEMA if deeds else SAY_SCHEMA
        query = Query(cause, facts, compact, use, lambda fault: say(SPEECHLESS if remark.is_owners else ""))
        return calls.start("chat", Request("", "", schema), query)
