"""Takes orders, reads them, and queues those that can be carried out."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from agent.control.arbiter import Arbiter
from agent.control.coming_back import Departures, addressed
from agent.control.phrasing import NOT_UNDERSTOOD
from agent.control.progress import verb_of
from agent.control.questions import Questions
from agent.control.standing_orders import Saved, StandingOrders
from agent.control.vetting import mark_losses, refusal
from agent.core.messages import Favour, Mapped, Order, Receipt
from agent.core.option import Option
from agent.core.plan import Plan
from agent.core.state import UnparsedOrder
from agent.core.text import one_line
from agent.language.clauses import Verbs
from agent.language.doubts import Question, Unclear
from agent.language.effect import Effect
from agent.language.help import manual, nearest_examples
from agent.language.parser import parse
from agent.language.plan import Command, Node
from agent.language.replies import ends_in_anyway
from agent.language.results import Understood
from agent.language.step import Step, flattened

MAX_WAITING = 50
MAX_COMMANDS = 200
ANSWERED = {Effect.RAW, Effect.REPORTS}
FULL = Receipt("refused", f'{MAX_WAITING} orders are waiting already. Say "cancel" to clear them.')
# What each word of control does, and how it is confirmed.
CONTROLS = {
    "cancel": (("stop",), "Stopped."),
    "replace": (("stop",), "Stopped."),
    "stop": (("stop", "stay"), 'Staying here until another order, or "resume".'),
    "pause": (("pause",), "Paused."),
    "resume": (("resume",), "Resumed."),
}


class OrderManager:
    def __init__(self, arbiter: Arbiter, control: Callable[[str], None]) -> None:
        self.arbiter = arbiter
        self.menus = arbiter.menus
        self.game = arbiter.game
        self.queue = arbiter.queues["order"]
        self.scripts = arbiter.scripts
        self.standing = StandingOrders(arbiter)
        self._departures = Departures(self.game)
        self._last_words: dict[str, str] = {}  # by the speaker
        self._control = control
        self._questions = Questions()
        self._accepted: tuple[str, ...] = ()  # the losses that the order being taken has been told to go on with
        self._unparsed: UnparsedOrder | None = None

    def take(self, order: Order, can_ask: bool) -> Receipt:
        if not self.game.present:
            return Receipt("refused", "The hero is not in the world just now. Try again when it is playing.")
        if len(order.commands) > MAX_COMMANDS:
            return Receipt("refused", f"That is more than {MAX_COMMANDS} steps. Send fewer at a time.")
        settled, self._accepted = self._questions.settle(order, self.menus.now)
        return settled if isinstance(settled, Receipt) else self._take(settled, can_ask)

    def _take(self, order: Order, can_ask: bool) -> Receipt:
        if order.text:
            return self._read(order, can_ask)
        if order.option:
            if chosen := self.menus.find(order.option):
                return self._queue(order, [self._deed_of(chosen)], chosen.label)
            return Receipt("refused", f"'{one_line(order.option, 60)}' is not on the menu now.")
        nodes: list[Node] = [*order.intents, *(Command(one_line(line)) for line in order.commands)]
        text = one_line(", ".join(node.order for node in nodes), 80)
        return self._queue(order, nodes, text) if nodes else Receipt("refused", "The order is empty.")

    def _deed_of(self, option: Option) -> Node:
        return Command(option.label) if self.menus.direct else option.intent

    def _read(self, order: Order, can_ask: bool) -> Receipt:
        words, order = order.text, replace(order, text=one_line(order.text, 500))
        if not self.menus.direct and (chosen := self.menus.find(words)):
            return self._queue(order, [chosen.intent])
        verbs, before = self.game.verbs(), self._last_words.get(order.speaker, "")
        self._last_words[order.speaker] = order.text
        match parse(words, verbs, self.scripts.nouns(), before):
            case Question() as question:
                return self._questions.ask(order, question)
            case Unclear(reason=reason, final=True):
                return Receipt("refused", reason)
            case Unclear(reason=reason) if not can_ask:
                examples = nearest_examples(order.text, Verbs(verbs))
                return Receipt("refused", f"{NOT_UNDERSTOOD}: {reason}. {examples}".strip())
            case Understood() as understood:
                return self._obey(understood, order)
        receipt = self._queue(order, [])
        return replace(receipt, status="asking", text="The model is reading that.") if receipt.accepted else receipt

    def _obey(self, understood: Understood, order: Order) -> Receipt:
        if understood.control == "help":
            return Receipt("done", manual(self.game.verbs()))
        if understood.is_bare_repeat:
            return Receipt("refused", 'It does not say what to repeat. Try "repeat 3 times: chop 5 wood, then rest".')
        if understood.control == "lift":
            lifted = self.standing.lift(understood.named_rule)
            return self._questions.ask(order, lifted) if isinstance(lifted, Question) else lifted
        saved = self.standing.save()
        amended = self.standing.amend(understood, order.speaker)
        if not amended.accepted:
            return amended
        halted, replaces = self.standing.halted(), order.replace or understood.control == "replace"
        if understood.nodes:
            receipt = self._queue(replace(order, replace=replaces), understood.nodes)
        else:
            receipt = self._obey_control(understood.control or ("replace" if replaces else ""), saved)
        if not receipt.accepted:
            self.standing.restore(saved)
            return receipt
        self.queue.stop(lambda plan: plan.id in halted)
        return replace(receipt, text=f"{amended.text} {receipt.text}".strip())

    def _obey_control(self, control: str, saved: Saved) -> Receipt:
        actions, confirmation = CONTROLS.get(control, ((), ""))
        for action in actions:
            self._control(action)
        if control == "stop":
            new = self.standing.new_since(saved)
            for reaction in self.scripts.reactions:
                reaction.stopped = reaction not in new
        return Receipt("done", confirmation)

    def _queue(self, order: Order, nodes: Sequence[Node], text: str = "") -> Receipt:
        """A refused order changes nothing. With no steps, it waits for a model to read it."""
        text = text or order.text
        at_once = order.first or order.replace or all(map(self._is_endless, self.queue.waiting))
        if len(self.queue.waiting) >= MAX_WAITING and not at_once:
            return FULL
        steps = self._steps(nodes, order.speaker)
        saved = self.standing.save()
        said = self.standing.make_way_for(list(flattened(steps)))
        if objection := self._objection(order, text, steps, at_once, self._accepted):
            self.standing.restore(saved)
            return objection
        if order.replace:
            self._control("stop")
            said.append("Stopped.")
        if order.first:
            self.queue.stop(lambda plan: plan.first and not plan.is_raw)  # keys are kept, in the order pressed
        self.arbiter.staying = False
        status = "queued" if steps else "asking"
        plan = Plan("order", text, steps, first=order.first, status=status)
        plan.speaker, plan.channel = order.speaker, order.channel
        self._departures.note(self.queue.add(plan), self.menus.memory.world)
        said.append(f"Queued: {text}")
        if self.arbiter.mode == "paused":
            said.append("It waits while the hero is on hold.")
        effects = {verb_of(self.game, step.intent).effect for step in steps}
        return Receipt("queued", " ".join(said), plan.id, answers=bool(effects) and effects <= ANSWERED)

    def _steps(self, nodes: Sequence[Node], speaker: str, order: int = 0) -> list[Step]:
        world, waiting = self.menus.memory.world, self.queue.waiting
        return list(map(Step, self._departures.settle(nodes, speaker, waiting, world, order))) if nodes else []

    def make_way(self) -> None:
        """A deed with no end of its own, such as guarding, lasts until the next order, whenever that was given."""
        waiting = self.queue.waiting
        if len(waiting) > 1 and self._is_endless(waiting[0]) and waiting[-1].id > waiting[0].id:
            self.queue.finish(waiting[0], "done", "another order came")
        if (plan := self.queue.current) and len(plan.ahead) == 1 and self.arbiter.escort.takes_over(plan.step.intent):
            self.queue.finish(plan, "done", 'it keeps them company until "cancel" or "stop"')

    def take_promise(self, favour: Favour) -> None:
        """What the model has offered an owner goes before the other orders, and may do no more than the model may."""
        steps = self.scripts.read(favour.steps).steps
        for step in flattened(steps):
            step.node = addressed(step.node, favour.who)
        if steps and len(self.queue.waiting) < MAX_WAITING:
            text = one_line(", then ".join(step.text for step in steps), 80)
            self.arbiter.staying = False
            self.queue.add(Plan("order", text, steps, 0, favour.who, favour.channel, first=True, is_promise=True))

    def _is_endless(self, plan: Plan) -> bool:
        last = len(plan.ahead) == 1 and plan.step.began is not None
        return last and verb_of(self.game, plan.step.intent).endless and not plan.step.lasts

    def _objection(
        self, order: Order, text: str, steps: list[Step], at_once: bool, accepted: Sequence[str]
    ) -> Receipt | None:
        """A refusal, or a question about what would be lost. Steps whose loss is accepted are marked so."""
        losses = mark_losses(self.menus, steps)
        if reason := refusal(self.menus, steps, at_once):
            return Receipt("refused", reason)
        if set(losses) <= set(accepted):
            return None
        return self._questions.warn(order, text, tuple(dict.fromkeys(losses)), self.menus.now)

    @property
    def unparsed(self) -> UnparsedOrder | None:
        plan = next((plan for plan in self.queue.waiting if plan.status == "asking"), None)
        if not plan:
            return None
        if not self._unparsed or self._unparsed.order != plan.id:
            self._unparsed = UnparsedOrder(plan.id, plan.text, tuple(self.game.verbs()), tuple(self.game.nouns()))
        return self._unparsed

    def mapped(self, mapped: Mapped) -> Plan | None:
        """Take a model's reading of an order. An owner's words that turn out to be no order are given back."""
        plan = next((plan for plan in self.queue.waiting if plan.id == mapped.order), None)
        if plan and plan.speaker and mapped.reason:
            self.queue.waiting.remove(plan)
            return plan
        if plan:
            intents = tuple(replace(intent, anyway=ends_in_anyway(plan.text)) for intent in mapped.intents)
            nodes = [*intents, *(step.tree for step in self.scripts.read(mapped.orders).steps)]
            plan.steps, plan.status = self._steps(nodes, plan.speaker, plan.id), "queued"
            order = Order(intents=intents, speaker=plan.speaker, channel=plan.channel)
            if mapped.reason:
                self.queue.finish(plan, "failed", mapped.reason)
            elif objection := self._objection(order, plan.text, plan.steps, plan is self.queue.waiting[0], ()):
                self.queue.finish(plan, "failed", objection.text)
        return None
