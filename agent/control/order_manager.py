"""Takes orders and standing rules, checks them against the game, and keeps them over a restart."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from agent.control.menu import MenuBuilder
from agent.control.queue import MAX_WAITING, RAW, OrderQueue, QueuedOrder
from agent.core.intent import Intent
from agent.core.messages import Mapped, Order, Receipt
from agent.core.option import Option
from agent.core.skill import Event
from agent.core.standing_rules import StandingRule, bound
from agent.core.state import UnparsedOrder
from agent.core.text import one_line
from agent.memory.ledger import codec
from agent.orders import Question, Unclear, Understood
from agent.orders.parser import answer, parse, parse_goal

MAX_RULES = 30
MAX_COMMANDS = 200
MAX_GOAL = 4000  # characters searched for rules and orders


@dataclass(frozen=True)
class Kept:
    """The stored form."""

    errands: list[QueuedOrder]
    standing_rules: list[StandingRule]
    goal: str  # the text of goal.txt whose orders have been queued


class OrderManager:
    def __init__(self, menus: MenuBuilder, tell: Callable[[Event], None], control: Callable[[str], None]) -> None:
        self.menus = menus
        self.game = menus.game
        self.errands = OrderQueue(tell)
        self.unparsed: UnparsedOrder | None = None
        self._control = control
        self._typed: list[StandingRule] = []
        self._written: tuple[StandingRule, ...] = ()
        self._goal_obeyed = ""
        self._question: Question | None = None

    def take(self, order: Order, can_ask: bool) -> Receipt:
        if not self.game.present:
            return Receipt("refused", "The hero is not in the world just now. Try again when it is playing.")
        if order.replace and not order.text:
            self._control("stop")
        if order.text:
            return self._read(order, can_ask)
        if len(order.commands) > MAX_COMMANDS:
            return Receipt("refused", f"That is more than {MAX_COMMANDS} steps. Send fewer at a time.")
        steps = [*order.intents, *(Intent(RAW, one_line(line)) for line in order.commands)]
        if order.option:
            chosen = self.menus.find(order.option)
            if chosen is None:
                return Receipt("refused", f"'{one_line(order.option, 60)}' is not on the menu now.")
            return self._queue(chosen.label, [chosen.intent])
        text = ", ".join(step.noun if step.verb == RAW else str(step) for step in steps)
        return self._queue(one_line(text, 80), steps) if steps else Receipt("refused", "The order is empty.")

    def _read(self, order: Order, can_ask: bool) -> Receipt:
        words = (self._question and answer(self._question, order.text)) or order.text
        self._question = None
        text = one_line(words, 500)
        match parse(words, self.game.verbs(), self.game.nouns()):
            case Question() as question:
                self._question = question
                return Receipt("question", question.text, choices=question.choices)
            case Unclear(reason=reason, final=True):
                return Receipt("refused", reason)
            case Unclear(reason=reason) if not can_ask:
                verbs = ", ".join(verb.name for verb in self.game.verbs())
                hint = "" if order.speaker else f" A model could read it. Without one, begin with: {verbs}."
                return Receipt("refused", f"Not understood: {reason.rstrip('.')}.{hint}".replace("?.", "?"))
            case Understood() as understood:
                return self._obey(understood, replace(order, text=text))
        if order.replace:
            self._control("stop")
        if len(self.errands.waiting) >= MAX_WAITING:
            return self._full()
        errand = self.errands.add(text, (), order.speaker)
        self._next_riddle()
        return Receipt("asking", "The model is reading that.", errand.id)

    def _obey(self, understood: Understood, order: Order) -> Receipt:
        said = self._swear(understood)
        if order.replace or understood.control in ("stop", "replace"):
            self._control("stop")
            said.append("Stopped.")
        elif understood.control in ("pause", "resume"):
            self._control(understood.control)
            said.append(f"{understood.control.capitalize()}d.")
        if understood.intents:
            receipt = self._queue(order.text, understood.intents, order.speaker)
            return replace(receipt, text=" ".join([*said, receipt.text]))
        return Receipt("done", " ".join(said))

    def _swear(self, understood: Understood) -> list[str]:
        def lifted(rule: StandingRule) -> bool:
            named = any(rule.verb == lift.verb and lift.noun in ("", rule.noun) for lift in understood.lifted)
            return named or understood.control == "lift_all"

        said = [f'Lifted: "{rule.text}".' for rule in self._typed if lifted(rule)]
        said += [f'"{rule.text}" stands until it is taken out of goal.txt.' for rule in self._written if lifted(rule)]
        if not said and (understood.lifted or understood.control == "lift_all"):
            said.append("No such rule stands.")
        said += [f'Standing rule: "{rule.text}".' for rule in understood.standing_rules]
        kept = {(rule.verb, rule.noun): rule for rule in self._typed if not lifted(rule)}
        self._typed = list((kept | {(rule.verb, rule.noun): rule for rule in understood.standing_rules}).values())[
            -MAX_RULES:
        ]
        self._bind()
        return said

    def _bind(self) -> None:
        self.game.swear((*self._written, *self._typed))
        self.errands.changed = True

    def _queue(self, text: str, steps: Sequence[Intent], speaker: str = "") -> Receipt:
        if len(self.errands.waiting) >= MAX_WAITING:
            return self._full()
        steps = [_addressed(step, speaker) for step in steps]
        if reason := self._objection(steps, first=not self.errands.waiting):
            return Receipt("refused", reason)
        return Receipt("queued", f"Queued: {text}", self.errands.add(text, steps, speaker).id)

    def _full(self) -> Receipt:
        return Receipt("refused", f'{MAX_WAITING} orders are waiting already. Say "stop" to clear them.')

    def _objection(self, steps: Sequence[Intent], first: bool) -> str:
        """Only what comes first can be checked in full, since each step changes what is possible."""
        for index, step in enumerate(steps):
            whole = step.verb == RAW or (first and index == 0)
            option = self.option(step) if whole else bound(Option("", str(step), step), self.game.standing_rules)
            if option.withheld:
                return f"Cannot {option.label}: {option.withheld}."
        return ""

    def option(self, step: Intent) -> Option:
        """An order is checked like any plan, except that the operator may repeat it."""
        option = self.game.command(step.noun) if step.verb == RAW else self.game.option(step)
        return self.menus.vet(option.but(restful=True), loops=False)

    def mapped(self, mapped: Mapped) -> QueuedOrder | None:
        """Take a model's reading of an order. An owner's words that turn out to be no order are given back."""
        errand = next((errand for errand in self.errands.waiting if errand.id == mapped.order), None)
        chat = errand if errand and errand.speaker and mapped.reason else None
        if chat:
            self.errands.waiting.remove(chat)
        elif errand:
            steps = [_addressed(step, errand.speaker) for step in mapped.intents]
            reason = mapped.reason or self._objection(steps, first=errand is self.errands.waiting[0])
            errand.steps, errand.status = steps, "queued"
            if reason:
                self.errands.finish(errand, "failed", reason)
        self.errands.changed = True
        self._next_riddle()
        return chat

    def _next_riddle(self) -> None:
        errand = next((errand for errand in self.errands.waiting if errand.status == "asking"), None)
        self.unparsed = (
            UnparsedOrder(errand.id, errand.text, tuple(self.game.verbs()), tuple(self.game.nouns()))
            if errand
            else None
        )

    def stop(self) -> None:
        self.errands.stop()
        self.unparsed = None

    def read_goal(self, text: str, obey: bool) -> list[str]:
        """Rules in goal.txt always bind. If no model will read it, its simple orders are queued, once.

        Gives the sentences that then come to nothing.
        """
        goal, unread = parse_goal(text[:MAX_GOAL], self.game.verbs(), self.game.nouns())
        self._written = goal.standing_rules
        self._bind()
        if obey and text != self._goal_obeyed:
            self._goal_obeyed = text
            if goal.intents:
                self.errands.add(", then ".join(map(str, goal.intents)), goal.intents)
            return unread
        return []

    def store(self) -> None:
        if self.errands.changed:
            self.errands.changed = False
            kept = Kept(self.errands.waiting, self._typed, self._goal_obeyed)
            self.menus.memory.notes.put("orders", codec(Kept).dump_json(kept).decode())

    def recall(self) -> None:
        if "orders" not in self.menus.memory.notes:
            return
        kept = codec(Kept).validate_json(self.menus.memory.notes["orders"])
        self.errands.restore(kept.errands)
        self._typed, self._goal_obeyed = kept.standing_rules, kept.goal
        self._bind()
        self._next_riddle()


def _addressed(step: Intent, speaker: str) -> Intent:
    """To an owner who speaks in the game, "me" is that owner. To the operator it is the hero."""
    if not speaker:
        return step
    args = {key: speaker if value == "me" and key != "text" else value for key, value in step.args.items()}
    return Intent(step.verb, speaker if step.noun == "me" else step.noun, args)
