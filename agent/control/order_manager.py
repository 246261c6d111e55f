"""Takes orders and standing rules, checks them against the game, and queues them."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from agent.control.arbiter import Arbiter
from agent.control.coming_back import NOT_SENT, UNTRACKED, Departures, leads_nowhere
from agent.control.goal_file import GoalFile
from agent.control.hunger import Hunger
from agent.control.progress import is_complete, measure, remainder, verb_of
from agent.control.questions import Questions
from agent.core.messages import Mapped, Order, Receipt
from agent.core.option import Option
from agent.core.plan import Plan
from agent.core.state import Json, UnparsedOrder
from agent.core.text import one_line
from agent.language.clauses import Verbs
from agent.language.doubts import Question, Unclear
from agent.language.help import manual, nearest_examples
from agent.language.intent import Intent
from agent.language.parser import parse
from agent.language.plan import Command, Node, insisting
from agent.language.readings import reaction_in_words, rules_in_words
from agent.language.replies import ends_in_anyway
from agent.language.results import Understood
from agent.language.rules import Rules, by_wording, unkeepable, wording, wordings
from agent.language.script import Script, conditions_of
from agent.language.standing_rules import StandingRule
from agent.language.step import Step, flattened

MAX_WAITING = 50
MAX_COMMANDS = 200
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
        self.rules = Rules()
        self.goal = GoalFile(self.scripts, self.queue, self._write_rules)
        self._hunger = Hunger(self.game)
        self._departures = Departures(self.game)
        self._tick = -1  # at which hunger was last looked at
        self._last_words: dict[str, str] = {}  # by the speaker
        self._control = control
        self._questions = Questions()
        self._accepted: tuple[str, ...] = ()  # the losses that the order being taken has been told to go on with
        self._unparsed: UnparsedOrder | None = None

    @property
    def goal_obeyed(self) -> str:
        return self.goal.obeyed

    @goal_obeyed.setter
    def goal_obeyed(self, text: str) -> None:
        self.goal.obeyed = text

    def read_goal(self, text: str, obey: bool, edited: bool = False) -> None:
        """`obey` if no model will read it. What comes to nothing is told only of a text that the user has `edited`."""
        self.goal.read(text, obey, edited)

    def step(self) -> list[str]:
        """Go on with reading a save, and watch for hunger. Gives what the user is to be told."""
        self.goal.read_on(self.menus.now)
        notices, self.goal.notices = [*self.scripts.check_routines(), *self.goal.notices], []
        if self.game.standing_rules and self.game.alive and self._tick != self.game.tick:
            self._tick = self.game.tick
            if self.rules.starving != self._hunger.is_starving:
                self.rules.starving = not self.rules.starving
                self.game.set_rules(self.rules.in_force(self.game.verbs()))  # what is under way need not begin again
            notices += self._hunger.notices()
        return notices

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
                return Receipt("refused", f"Not understood: {reason}. {examples}".strip())
            case Understood() as understood:
                return self._obey(understood, order)
        receipt = self._queue(order, [])
        return replace(receipt, status="asking", text="The model is reading that.") if receipt.accepted else receipt

    def _obey(self, understood: Understood, order: Order) -> Receipt:
        verbs, control = self.game.verbs(), understood.control
        if control == "help":
            return Receipt("done", manual(verbs))
        if understood.is_bare_repeat:
            return Receipt("refused", 'It does not say what to repeat. Try "repeat 3 times: chop 5 wood, then rest".')
        if control == "lift":
            return self._lift(understood.named_rule, order)
        for rule in understood.standing_rules:
            if reason := unkeepable(rule, verbs):
                return Receipt("refused", reason)
        before = list(self.rules.typed), self.scripts.reactions
        said = self._lift_rules(understood)
        reason = self.rules.overflow(understood.standing_rules)
        if reason := reason or self.scripts.heed(understood.reactions, "order", speaker=order.speaker):
            self.rules.typed, self.scripts.reactions = before
            return Receipt("refused", f"Cannot do that: {reason}.")
        said += self.rules.add(understood.standing_rules, verbs)
        self.bind()
        halted = self._halted()
        heeded = [it for it in self.scripts.reactions if not any(it is old for old in before[1])]
        said += [f'Standing rule: "{it.text}". Read as: {reaction_in_words(it)}.' for it in heeded]
        if understood.nodes:
            receipt = self._queue(replace(order, replace=order.replace or control == "replace"), understood.nodes)
            if not receipt.accepted:
                self.rules.typed, self.scripts.reactions = before
                self.bind()
                return receipt
            self.queue.stop(lambda plan: plan.id in halted)
            return replace(receipt, text=" ".join([*said, receipt.text]))
        self.queue.stop(lambda plan: plan.id in halted)
        actions, confirmation = CONTROLS.get(control or ("replace" if order.replace else ""), ((), ""))
        for action in actions:
            self._control(action)
        if control == "stop":
            for reaction in self.scripts.reactions:
                reaction.stopped = reaction not in heeded
        return Receipt("done", " ".join([*said, confirmation]).strip())

    # Rules

    def _lift_rules(self, understood: Understood) -> list[str]:
        said = [words for deed in understood.lifted for words in self.rules.allow(deed, self.game.verbs())]
        if understood.control == "lift_all":
            said += self.rules.lift(lambda rule: True) + self._lift_reactions(self.standing)
        if not said and (understood.lifted or understood.control == "lift_all"):
            said.append("No such rule stands.")
        return said

    def adopt(self, script: Script) -> list[str]:
        """Take the rules and the reactions among a model's steps. Gives what it is to be told of those not taken."""
        problems = self.rules.adopt(script.rules, script.removals)
        self.bind()
        self.scripts.heed((), "model", script.removals)
        for reaction in script.reactions:
            if reason := self.scripts.heed([reaction], "model"):
                problems.append(f'The "when" step was not taken: {reason} ("{reaction.text}")')
        return problems

    def _write_rules(self, rules: list[StandingRule]) -> None:
        self.rules.written = rules
        self.bind()

    def _halted(self) -> list[int]:
        """The orders that a rule such as "stop fighting" ends."""
        return [plan.id for plan in self.queue.waiting if self._passing_rules_against(plan.ahead)]

    def _passing_rules_against(self, steps: Sequence[Step]) -> list[StandingRule]:
        """To get something may be to gather it, so "stop mining" speaks of "get stone" too."""
        deeds = [
            Option("", "", replace(step.intent, verb=verb))
            for step in steps
            for verb in (step.intent.verb, *verb_of(self.game, step.intent).covers)
        ]
        return [it for it in self.game.standing_rules if it.passing and any(it.forbids(deed, {}) for deed in deeds)]

    def _lift(self, named: str, order: Order) -> Receipt:
        standing = self.standing
        meant = [text for text in standing if text == named] or [it for it in standing if named.lower() in it.lower()]
        if len(meant) != 1 and (asked := meant or standing):
            choices = tuple(f'remove the rule "{text}"' for text in asked)
            return self._questions.ask(order, Question(f"Which rule: {', or '.join(asked)}?", choices))
        said = self.rules.lift(lambda rule: wording(rule) in meant) + self._lift_reactions(meant)
        self.bind()
        return Receipt("done", " ".join(said)) if said else Receipt("refused", "No such rule stands.")

    def _lift_reactions(self, texts: Sequence[str]) -> list[str]:
        lifted = [it for it in self.scripts.reactions if it.author == "order" and it.text in texts]
        self.scripts.reactions = [it for it in self.scripts.reactions if it not in lifted]
        return [f'Lifted: "{reaction.text}".' for reaction in lifted]

    @property
    def standing(self) -> list[str]:
        """The operator's rules and reactions, in words."""
        reactions = (reaction.text for reaction in self.scripts.reactions if reaction.author == "order")
        return [*wordings(self.game.standing_rules), *reactions]

    @property
    def readings(self) -> list[Json]:
        """How each rule and reaction was read, and what in goal.txt looks like one but is not enforced."""
        written, rows = wordings(self.rules.written), []
        for text, rules in by_wording(self.game.standing_rules).items():
            source = "model" if rules[0].by_model else "goal.txt" if text in written else "typed"
            rows.append((text, rules_in_words(rules), source, True))
        for it in self.scripts.reactions:
            source = "model" if it.author == "model" else "goal.txt" if it.text in self.goal.whens else "typed"
            never = it.condition.unknowable(self.game.read_gauge)  # it was set up in another world
            rows.append((it.text, "; but ".join(filter(None, (reaction_in_words(it), never))), source, True))
        rows += [(text, why, "goal.txt", False) for text, why in self.goal.unenforced.items()]
        return [dict(zip(("text", "reading", "source", "enforced"), row, strict=True)) for row in rows]

    def end_passing_rules(self) -> None:
        self.rules.lift(lambda rule: rule.passing)
        if self.game.present:
            self.bind()

    def bind(self) -> None:
        """Whatever was begun before a change of the rules is checked again."""
        rules = self.rules.in_force(self.game.verbs())
        if rules != self.game.standing_rules:
            self.game.set_rules(rules)
            self.arbiter.interrupt("the rules changed")

    # The queue

    def _queue(self, order: Order, nodes: Sequence[Node], text: str = "") -> Receipt:
        """A refused order changes nothing. With no steps, it waits for a model to read it."""
        text = text or order.text
        at_once = order.first or order.replace or all(map(self._is_endless, self.queue.waiting))
        if len(self.queue.waiting) >= MAX_WAITING and not at_once:
            return FULL
        steps = self._steps(nodes, order.speaker)
        typed = self.rules.typed
        ordered_again = self._passing_rules_against(list(flattened(steps)))
        said = self.rules.lift(lambda rule: rule.passing and rule.text in wordings(ordered_again))
        self.bind()
        if objection := self._objection(order, text, steps, at_once, self._accepted):
            self.rules.typed = typed
            self.bind()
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
        return Receipt("queued", " ".join(said), plan.id)

    def _steps(self, nodes: Sequence[Node], speaker: str, order: int = 0) -> list[Step]:
        world, waiting = self.menus.memory.world, self.queue.waiting
        return list(map(Step, self._departures.settle(nodes, speaker, waiting, world, order))) if nodes else []

    def make_way(self) -> None:
        """A deed with no end of its own, such as guarding, lasts until the next order, whenever that was given."""
        waiting = self.queue.waiting
        if len(waiting) > 1 and self._is_endless(waiting[0]) and waiting[-1].id > waiting[0].id:
            self.queue.finish(waiting[0], "done", "another order came")

    def _is_endless(self, plan: Plan) -> bool:
        last = len(plan.ahead) == 1 and plan.step.began is not None
        return last and verb_of(self.game, plan.step.intent).endless and not plan.step.lasts

    def _objection(
        self, order: Order, text: str, steps: list[Step], at_once: bool, accepted: Sequence[str]
    ) -> Receipt | None:
        """A refusal, or a question about what would be lost. Steps whose loss is accepted are marked so."""
        losses = []
        for step in flattened(steps):
            if loss := self._loss(step.node):
                step.node = insisting(step.node)
                losses.append(loss)
        if reason := self._refusal(steps, at_once):
            return Receipt("refused", reason)
        if set(losses) <= set(accepted):
            return None
        return self._questions.warn(order, text, tuple(dict.fromkeys(losses)), self.menus.now)

    def _loss(self, node: Node) -> str:
        """What the step would lose for good, as things stand."""
        return self.menus.option(node).irreversible if isinstance(node, Intent | Command) and not node.anyway else ""

    def _refusal(self, steps: Sequence[Step], at_once: bool) -> str:
        """Only what comes first can be checked in full, since each step changes what is possible."""
        nodes = [step.tree for step in steps]
        if leads_nowhere(nodes):
            return f"Cannot do that: {NOT_SENT if self.game.way_back() else UNTRACKED}."
        for condition in conditions_of(nodes):
            if reason := condition.unknowable(self.game.read_gauge):
                return f"Cannot do that: {reason}."
        for step in flattened(steps):
            option = self._foreseen(replace(step), in_full=at_once and step is steps[0])
            if option.withheld and not (option.moot and len(steps) > 1):
                return f"Cannot {option.label}: {option.withheld}."
        return ""

    def _foreseen(self, step: Step, in_full: bool) -> Option:
        if isinstance(step.node, Command):
            return self.menus.resolve(step.node)
        if in_full and step.is_deed:
            measure(self.game, step)
            if not is_complete(step):
                return self.menus.resolve(remainder(self.game, step))
        return self.menus.lawful(Option("", step.text, step.intent))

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
            plan.steps, plan.status = self._steps(intents, plan.speaker, plan.id), "queued"
            order = Order(intents=intents, speaker=plan.speaker, channel=plan.channel)
            if mapped.reason:
                self.queue.finish(plan, "failed", mapped.reason)
            elif objection := self._objection(order, plan.text, plan.steps, plan is self.queue.waiting[0], ()):
                self.queue.finish(plan, "failed", objection.text)
        return None
