"""Steps that are still words when their turn comes, the user's routines, and reactions to a `when`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from agent.control.loops import unknowable
from agent.core.condition import margin
from agent.core.game import Game
from agent.core.intent import Noun
from agent.core.plan import ROUTINE, Plan, Reaction, Step
from agent.orders.script import Routines, Script, read_routines, read_script

MAX_PLAN = 200  # steps, once its routines are written out
MAX_REACTIONS = 8  # of one author


class Scripts:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.routines = Routines()
        self.reactions: list[Reaction] = []
        self._margins: dict[str, float] = {}  # by author: of the reaction under way, when it was last looked at

    def nouns(self) -> list[Noun]:
        return [*self.game.nouns(), *self.routines.nouns()]

    def load_routines(self, text: str) -> None:
        self.routines = read_routines(text, self.game.verbs(), self.game.nouns()) if text.strip() else Routines()

    def read(self, lines: Sequence[str], ids: Iterable[Step] = (), may_rule: bool = False) -> Script:
        return read_script(lines, self.game.verbs(), self.nouns(), ids, may_rule)

    def write_out(self, plan: Plan) -> str:
        """Put the steps of a routine, or of some words, in the place of the step under way. Gives the reason if not."""
        name = plan.step.intent.noun
        if plan.step.intent.verb != ROUTINE:
            script = self.read([name])
            reason = script.errors.get(0, "")
        else:
            script = self.read(list(self.routines.lines.get(name, {}).values()))
            reason = "" if script.steps or script.reactions else "routines.txt has no steps for it"
        if len(plan.steps) + len(script.steps) > MAX_PLAN or plan.written_out >= MAX_PLAN:
            reason = f"it comes to over {MAX_PLAN} steps; does a routine name itself?"
        if not (reason := reason or self.heed(script.reactions, plan.author, script.removals, plan.speaker)):
            plan.steps[plan.at : plan.at + 1] = script.steps
            plan.written_out += 1
        return reason

    def heed(self, reactions: Sequence[Reaction], author: str, removals: Sequence[str] = (), speaker: str = "") -> str:
        """A new reaction replaces its author's earlier one to the same condition. Gives the reason if it cannot."""
        if speaker and author == "model":
            return "nothing lasting is set up because somebody asked" * bool(reactions)
        for reaction in reactions:
            if reason := unknowable(self.game, reaction.condition):
                return reason
        conditions = {reaction.condition for reaction in reactions}
        own = [it for it in self.reactions if it.author == author and it.condition not in conditions]
        own = [it for it in own if not any(words.lower() in it.text.lower() for words in removals)]
        own += [replace(reaction, author=author) for reaction in reactions]
        if len(own) > MAX_REACTIONS:
            return f'at most {MAX_REACTIONS} "when" steps can stand; say "remove the rule" with some words of one'
        self.reactions = [*(it for it in self.reactions if it.author != author), *own]
        return ""

    def due(self, author: str, plans: Sequence[Plan]) -> Plan | None:
        """One fires when its condition comes true, and again if that has been false since, or was eased by it."""
        if running := next((plan for plan in plans if plan.reaction), None):
            self._watch(running)
            return None
        unnamed = {step.intent.noun for plan in plans for step in plan.steps[plan.at :] if step.intent.verb == "name"}
        for reaction in (it for it in self.reactions if it.author == author and not it.stopped):
            if any(unnamed & {intent.noun, *intent.args.values()} for intent in reaction.body):
                continue  # it goes to a place that a plan has yet to name
            past = margin(reaction.condition, self.game.read_gauge)
            if past is None or past < 0:
                reaction.armed = True
            elif reaction.armed:
                reaction.armed, self._margins[author] = False, past
                return Plan(author, reaction.text, list(map(Step, reaction.body)), first=True, reaction=True)
        return None

    def _behind(self, plan: Plan) -> list[Reaction]:
        return [it for it in self.reactions if plan.reaction and (it.author, it.text) == (plan.author, plan.text)]

    def _watch(self, plan: Plan) -> None:
        """One goblin fewer is a reason to go on to the next. A gift to a dwarf who stays near is none to give again."""
        for reaction in self._behind(plan):
            past = margin(reaction.condition, self.game.read_gauge) or 0
            reaction.armed |= past < self._margins.get(plan.author, past)
            self._margins[plan.author] = past

    def ended(self, plan: Plan) -> None:
        for reaction in self._behind(plan):
            reaction.armed &= plan.status == "done"
