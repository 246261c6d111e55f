"""Steps that are still words when their turn comes, the user's routines, and reactions to a `when`."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from agent.control.coming_back import UNTRACKED, addressed, back_to, here_for_me, leads_nowhere
from agent.core.game import Game
from agent.core.plan import Plan
from agent.core.text import one_line
from agent.language.clauses import Verbs
from agent.language.condition import Condition
from agent.language.doubts import MAX_CHARACTERS
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.nouns import Noun
from agent.language.params import NewName
from agent.language.plan import ComeBack, Node, Reaction, Routine, Unread, intents_in, leaves, rewritten
from agent.language.routines import Routines, read_routines
from agent.language.script import Script, conditions_of, read_script
from agent.language.slices import Work, advance
from agent.language.step import Step, flattened

MAX_PLAN = 200  # steps, once its routines are written out
MAX_REACTIONS = 8  # of one author


class Scripts:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.routines = Routines()
        self.reactions: list[Reaction] = []
        self._margins: dict[str, float] = {}  # by author: of the reaction under way, when it was last looked at
        self._owed: list[Reaction] = []  # their condition came true, and another on it went first
        self._checking: Work = iter(())
        self._told: set[str] = set()

    def nouns(self) -> list[Noun]:
        return [*self.game.nouns(), *self.routines.nouns()]

    def load_routines(self, text: str) -> None:
        """They can be called at once. Their lines are checked a slice at a time."""
        self.routines, self._checking, self._told = Routines(), iter(()), set()
        if text.strip():
            verbs = Verbs(self.game.verbs())
            self.routines = read_routines(text, verbs)
            self._checking = self.routines.check(verbs, self.game.nouns(), self._unknowable)

    def _unknowable(self, condition: Condition) -> str:
        return condition.unknowable(self.game.read_gauge)

    def check_routines(self) -> list[str]:
        """Gives the errors that are new."""
        advance(self._checking)
        if len(self.routines.faults) == len(self._told):
            return []
        new = [error for error in self.routines.errors if error not in self._told]
        self._told.update(new)
        return new

    def read(self, lines: Sequence[str], ids: Collection[str] = (), may_rule: bool = False, before: str = "") -> Script:
        script = read_script(lines, self.game.verbs(), self.nouns(), ids, may_rule, before)
        way = self.game.way_back()
        for step in flattened(script.steps):
            step.node = back_to(way, step.node)
            if len(step.text) > MAX_CHARACTERS or not step.text.isprintable():  # a report's words
                step.text = f"{one_line(step.text, 60)} ..."
        return script

    def write_out(self, plan: Plan, node: Routine | Unread) -> str:
        """Put the steps of a routine, or of some words, in the place of the step under way. Gives the reason if not."""
        if isinstance(node, Unread):
            script = self.read([node.text], before=node.before)
            reason = script.errors.get(0, "")
        else:
            script = self.read(list(self.routines.lines.get(node.name, {}).values()))
            reason = "" if script.steps or script.reactions else "routines.txt has no steps for it"
        new = list(flattened(script.steps))
        if len(list(flattened(plan.steps))) + len(new) > MAX_PLAN or plan.written_out >= MAX_PLAN:
            reason = f"it comes to over {MAX_PLAN} steps; does a routine name itself?"
        if reason := reason or self.heed(script.reactions, plan.author, script.removals, plan.speaker):
            return reason
        for step in new:
            step.from_routine = plan.step.from_routine or isinstance(node, Routine)
            step.node = self._meant(step, plan.speaker)
        block = plan.block
        block.steps[block.at : block.at + 1] = script.steps
        plan.written_out += 1
        return ""

    def _meant(self, step: Step, speaker: str) -> Node:
        if speaker:
            return addressed(step.node, speaker)
        return back_to(self.game.way_back(), here_for_me(step.node)) if step.from_routine else step.node

    def heed(self, reactions: Sequence[Reaction], author: str, removals: Sequence[str] = (), speaker: str = "") -> str:
        """Set all of these up, beside any others on the same condition. Gives the reason if none was."""
        if speaker and author == "model":
            return "nothing lasting is set up because somebody asked" if reactions else ""
        if reason := self._unfit(reactions, speaker):
            return reason
        own = [it for it in self.reactions if it.author == author]
        own = [it for it in own if not any(words.lower() in it.text.lower() for words in removals)]
        for reaction in reactions:
            new = replace(reaction, author=author, body=self._body(reaction, speaker))
            own = [it for it in own if it.text != new.text and (it.condition, it.body) != (new.condition, new.body)]
            own.append(new)
        if len(own) > MAX_REACTIONS:
            return f'at most {MAX_REACTIONS} "when" steps can stand; say "remove the rule" with some words of one'
        self.reactions = [*(it for it in self.reactions if it.author != author), *own]
        return ""

    def _unfit(self, reactions: Sequence[Reaction], speaker: str) -> str:
        nodes = [node for reaction in reactions for node in reaction.body]
        verbs = {intent.verb for intent in intents_in(nodes)}
        if leads_nowhere(nodes) and not self.game.way_back():
            return UNTRACKED
        if speaker and any(verb.name in verbs and verb.effect is Effect.RAW for verb in self.game.registry):
            return f"I do not {Effect.RAW} on an owner's word"  # and when it fires, it is nobody's word
        return next(filter(None, map(self._unknowable, conditions_of((), reactions))), "")

    def _body(self, reaction: Reaction, speaker: str) -> list[Node]:
        """A "here" is where the hero stands now. A later "come back" is to where the reaction will find it."""

        def settled(node: Node) -> Node:
            node = addressed(node, speaker) if speaker else here_for_me(node)
            is_now = isinstance(node, ComeBack) and (node.here or node is next(leaves(reaction.body)))
            return back_to(self.game.way_back(), node) if is_now else node

        return rewritten(reaction.body, settled)

    def due(self, author: str, plans: Sequence[Plan]) -> Plan | None:
        """One fires when its condition comes true, and again if that has been false since, or was eased by it."""
        if running := next((plan for plan in plans if plan.reaction), None):
            self._watch(running)
            return None
        unnamed = {step.intent.noun for plan in plans for step in plan.ahead if self._is_naming(step.intent)}
        standing = [it for it in self.reactions if it.author == author and not it.stopped]
        for reaction in sorted(standing, key=lambda it: not self._is_owed(it)):
            if any(unnamed & {intent.noun, *intent.args.values()} for intent in intents_in(reaction.body)):
                continue  # it goes to a place that a plan has yet to name
            past = reaction.condition.margin(self.game.read_gauge)
            if self._is_owed(reaction):
                self._owed = [it for it in self._owed if it is not reaction]
                return self._fire(reaction, past or 0)
            if past is None or past < 0:
                reaction.armed = True
            elif reaction.armed:
                alike = [it for it in standing if it.condition == reaction.condition and it.armed]
                self._owed = [it for it in (*self._owed, *alike) if it is not reaction and it in self.reactions]
                return self._fire(reaction, past)
        return None

    def _is_naming(self, intent: Intent) -> bool:
        verb = self.game.verb(intent.verb)
        return bool(verb and verb.typed(NewName))

    def _is_owed(self, reaction: Reaction) -> bool:
        return any(it is reaction for it in self._owed)

    def _fire(self, reaction: Reaction, past: float) -> Plan:
        reaction.armed, self._margins[reaction.author] = past < 0, past
        steps = list(map(Step, rewritten(reaction.body, partial(back_to, self.game.way_back()))))
        return Plan(reaction.author, reaction.text, steps, first=True, reaction=True)

    def _behind(self, plan: Plan) -> list[Reaction]:
        return [it for it in self.reactions if plan.reaction and (it.author, it.text) == (plan.author, plan.text)]

    def _watch(self, plan: Plan) -> None:
        """One goblin fewer is a reason to go on to the next. A gift to a dwarf who stays near is none to give again."""
        for reaction in self._behind(plan):
            past = reaction.condition.margin(self.game.read_gauge) or 0
            reaction.armed |= past < self._margins.get(plan.author, past)
            self._margins[plan.author] = past

    def ended(self, plan: Plan) -> None:
        for reaction in self._behind(plan):
            reaction.armed &= plan.status == "done"
            if reaction.once and plan.status == "done":
                self.reactions = [it for it in self.reactions if it is not reaction]
        if plan.reaction and plan.status == "stopped":
            self._owed = [it for it in self._owed if it.author != plan.author]
