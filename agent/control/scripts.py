"""Steps that are still words when their turn comes, the user's routines, and reactions to a `when`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from agent.control.coming_back import NOWHERE, UNTRACKED, addressed, back_to, here_for_me
from agent.control.loops import unknowable
from agent.core.condition import margin
from agent.core.effect import Effect
from agent.core.game import Game
from agent.core.intent import Intent, Noun
from agent.core.plan import ROUTINE, Plan, Reaction, Step
from agent.orders.clauses import Verbs
from agent.orders.readings import step_of
from agent.orders.results import BACK
from agent.orders.routines import Routines, read_routines
from agent.orders.script import Script, conditions_of, read_script
from agent.orders.slices import Work, advance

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
            self._checking = self.routines.check(verbs, self.game.nouns(), partial(unknowable, self.game))

    def check_routines(self) -> list[str]:
        """Gives the errors that are new."""
        advance(self._checking)
        if len(self.routines.faults) == len(self._told):
            return []
        new = [error for error in self.routines.errors if error not in self._told]
        self._told.update(new)
        return new

    def read(self, lines: Sequence[str], ids: Iterable[Step] = (), may_rule: bool = False, before: str = "") -> Script:
        script = read_script(lines, self.game.verbs(), self.nouns(), ids, may_rule, before)
        way = self.game.way_back()
        script.steps = [Step(back_to(way, it.intent), text=it.text) for it in script.steps]
        return script

    def write_out(self, plan: Plan) -> str:
        """Put the steps of a routine, or of some words, in the place of the step under way. Gives the reason if not."""
        name = plan.step.intent.noun
        if plan.step.intent.verb != ROUTINE:
            script = self.read([name], before=plan.step.intent.args.get("before", ""))
            reason = script.errors.get(0, "")
        else:
            script = self.read(list(self.routines.lines.get(name, {}).values()))
            reason = "" if script.steps or script.reactions else "routines.txt has no steps for it"
        if NOWHERE in (step.intent for step in (plan.step, *script.steps)):
            reason = UNTRACKED
        if len(plan.steps) + len(script.steps) > MAX_PLAN or plan.written_out >= MAX_PLAN:
            reason = f"it comes to over {MAX_PLAN} steps; does a routine name itself?"
        if not (reason := reason or self.heed(script.reactions, plan.author, script.removals, plan.speaker)):
            plan.steps[plan.at : plan.at + 1] = [
                Step(self._meant(it.intent, plan), text=it.text) for it in script.steps
            ]
            plan.written_out += 1
        return reason

    def _meant(self, intent: Intent, plan: Plan) -> Intent:
        if plan.speaker:
            return addressed(intent, plan.speaker)
        return back_to(self.game.way_back(), here_for_me(intent)) if plan.step.intent.verb == ROUTINE else intent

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
        verbs = {intent.verb for reaction in reactions for intent in reaction.body}
        if BACK in verbs and not self.game.way_back():
            return UNTRACKED
        if speaker and any(verb.name in verbs and verb.effect is Effect.RAW for verb in self.game.registry):
            return f"I do not {Effect.RAW} on an owner's word"  # and when it fires, it is nobody's word
        return next(filter(None, (unknowable(self.game, it) for it in conditions_of((), reactions))), "")

    def _body(self, reaction: Reaction, speaker: str) -> list[Intent]:
        """ "Here" is where the hero stands now. A later "come back" is to where the reaction will find it."""
        body = [addressed(intent, speaker) if speaker else here_for_me(intent) for intent in reaction.body]
        return [back_to(self.game.way_back(), it) if it.noun or not at else it for at, it in enumerate(body)]

    def due(self, author: str, plans: Sequence[Plan]) -> Plan | None:
        """One fires when its condition comes true, and again if that has been false since, or was eased by it."""
        if running := next((plan for plan in plans if plan.reaction), None):
            self._watch(running)
            return None
        unnamed = {step.intent.noun for plan in plans for step in plan.steps[plan.at :] if step.intent.verb == "name"}
        standing = [it for it in self.reactions if it.author == author and not it.stopped]
        for reaction in sorted(standing, key=lambda it: not self._is_owed(it)):
            if any(unnamed & {intent.noun, *intent.args.values()} for intent in reaction.body):
                continue  # it goes to a place that a plan has yet to name
            past = margin(reaction.condition, self.game.read_gauge)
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

    def _is_owed(self, reaction: Reaction) -> bool:
        return any(it is reaction for it in self._owed)

    def _fire(self, reaction: Reaction, past: float) -> Plan:
        reaction.armed, self._margins[reaction.author] = past < 0, past
        steps = [step_of(back_to(self.game.way_back(), intent)) for intent in reaction.body]
        return Plan(reaction.author, reaction.text, steps, first=True, reaction=True)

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
        if plan.reaction and plan.status == "stopped":
            self._owed = [it for it in self._owed if it.author != plan.author]
