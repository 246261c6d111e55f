"""The question that the operator, or an owner, has been asked about an order. Only that person can answer it."""

from dataclasses import dataclass, replace

from agent.core.messages import Order, Receipt
from agent.language.doubts import Question
from agent.language.replies import answer, yes_or_no

YES_WITHIN = 300.0  # seconds. A later "yes" may be about something else


@dataclass(frozen=True)
class Warned:
    """An order that is held back for what it would lose."""

    order: Order
    insisting: str  # its words, with "anyway"
    losses: tuple[str, ...]
    at: float


class Questions:
    def __init__(self) -> None:
        self._open: dict[str, Question | Warned] = {}  # by the speaker. The operator is ""

    def ask(self, order: Order, question: Question) -> Receipt:
        self._open[order.speaker] = question
        return Receipt("question", question.text, choices=question.choices)

    def warn(self, order: Order, words: str, losses: tuple[str, ...], now: float) -> Receipt:
        warned = self._open[order.speaker] = Warned(order, f"{words.rstrip('.!')} anyway", losses, now)
        text = f'That cannot be undone: {"; ".join(losses)}. Do it anyway? Say "yes" or "no".'
        return Receipt("question", text, choices=(warned.insisting, "no"))

    def settle(self, reply: Order, now: float) -> tuple[Order | Receipt, tuple[str, ...]]:
        """The order that the words amount to, with the losses that they accept. Any words close the question."""
        asked, verdict = self._open.pop(reply.speaker, None), yes_or_no(reply.text)
        if isinstance(asked, Question) and (choice := answer(asked, reply.text)):
            return replace(reply, text=choice), ()
        if asked and verdict == "no":
            return Receipt("done", "That order is dropped."), ()
        if isinstance(asked, Warned) and reply.text == asked.insisting:
            return asked.order, asked.losses
        if isinstance(asked, Warned) and verdict == "yes" and now - asked.at <= YES_WITHIN:
            return asked.order, asked.losses
        return reply, ()
