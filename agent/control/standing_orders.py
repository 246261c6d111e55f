"""The rules and the `when`s that stand, whoever laid them down, and keeping the game bound by them."""

from collections.abc import Sequence
from dataclasses import replace

from agent.control.arbiter import Arbiter
from agent.control.awaited_rules import AwaitedRules
from agent.control.goal_file import GoalFile
from agent.control.hunger import Hunger
from agent.control.outlay import Outlay
from agent.control.progress import verb_of
from agent.core.messages import Receipt
from agent.core.option import Option
from agent.core.state import Json
from agent.language.doubts import Question
from agent.language.plan import Reaction
from agent.language.readings import reaction_in_words, rules_in_words
from agent.language.results import Understood
from agent.language.rules import Rules, by_wording, unkeepable, wording, wordings
from agent.language.script import Script
from agent.language.standing_rules import BUDGET, StandingRule
from agent.language.step import Step

Saved = tuple[list[StandingRule], list[Reaction]]


class StandingOrders:
    def __init__(self, arbiter: Arbiter) -> None:
        self.arbiter = arbiter
        self.game = arbiter.game
        self.scripts = arbiter.scripts
        self.rules = Rules()
        self.goal = GoalFile(self.scripts, arbiter.queues["order"], self._write_rules)
        self.awaited = AwaitedRules(self.scripts)
        self.hunger = Hunger(self.game)
        self._outlay = Outlay()
        self._tick = -1  # at which hunger was last looked at

    def step(self) -> list[str]:
        """Go on with reading a save, and watch for hunger. Gives what the user is to be told."""
        self.goal.read_on(self.arbiter.menus.now)
        notices, self.goal.notices = [*self.scripts.check_routines(), *self.goal.notices], []
        self._count_spending()
        if self.game.present and (script := self.awaited.understood(self.arbiter.menus.now)):
            self.rules.adopt(script.rules, ())
            self.game.set_rules(self.rules.in_force(self.game.verbs()))  # a step just taken is not taken again
        if self.game.standing_rules and self.game.alive and self._tick != self.game.tick:
            self._tick = self.game.tick
            if self.rules.starving != self.hunger.is_starving:
                self.rules.starving = not self.rules.starving
                self.game.set_rules(self.rules.in_force(self.game.verbs()))  # what is under way need not begin again
                for reaction in self.scripts.reactions:  # a meal that the rules refused may be had now
                    reaction.armed |= self.rules.starving and reaction.condition.gauge == "food"
            notices += self.hunger.notices()
        if self.game.decided_by == "none" and self.game.alive and (alarm := self.hunger.alarm()):
            notices.append(alarm)
        return notices

    def _count_spending(self) -> None:
        game = self.game
        is_counting = any(rule.verb == BUDGET for rule in game.standing_rules) and game.present and game.alive
        reading = game.read_gauge("money", "") if is_counting else None
        spent = self._outlay.reckon(int(reading[0]) if reading else None, self.arbiter.menus.now)
        if (purse := self._outlay.settled or 0) != self.rules.purse:
            self.rules.charge(spent, purse)
            game.set_rules(self.rules.in_force(game.verbs()))

    def save(self) -> Saved:
        return list(self.rules.typed), self.scripts.reactions

    def restore(self, saved: Saved) -> None:
        """A refused order changes nothing."""
        self.rules.typed, self.scripts.reactions = saved
        self.bind()

    def amend(self, understood: Understood, speaker: str) -> Receipt:
        """Lay down and lift what an order says. The receipt says how each was read."""
        verbs, saved = self.game.verbs(), self.save()
        for rule in understood.standing_rules:
            if reason := unkeepable(rule, verbs):
                return Receipt("refused", reason)
        said = self._lift_rules(understood)
        reason = self.rules.overflow(understood.standing_rules)
        if reason := reason or self.scripts.heed(understood.reactions, "order", speaker=speaker):
            self.restore(saved)
            return Receipt("refused", f"Cannot do that: {reason}.")
        said += self.rules.add(understood.standing_rules, verbs)
        self.bind()
        said += [f'Standing rule: "{it.text}". Read as: {reaction_in_words(it)}.' for it in self.new_since(saved)]
        return Receipt("done", " ".join(said))

    def new_since(self, saved: Saved) -> list[Reaction]:
        return [it for it in self.scripts.reactions if not any(it is old for old in saved[1])]

    def make_way_for(self, steps: Sequence[Step]) -> list[str]:
        """Lift each rule such as "stop fighting" whose deed is ordered again."""
        ordered_again = wordings(self._passing_rules_against(steps))
        said = self.rules.lift(lambda rule: rule.passing and rule.text in ordered_again)
        self.bind()
        return said

    def _lift_rules(self, understood: Understood) -> list[str]:
        said = [words for deed in understood.lifted for words in self.rules.allow(deed, self.game.verbs())]
        if understood.control == "lift_all":
            said += self.rules.lift(lambda rule: True) + self._lift_reactions(self.wordings)
        if not said and (understood.lifted or understood.control == "lift_all"):
            said.append("No such rule stands.")
        return said

    def adopt(self, script: Script) -> list[str]:
        """Take the rules and the reactions among a model's steps. Gives what it is to be told of those not taken."""
        self.awaited.amend(script.awaited, script.removals)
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

    def halted(self) -> list[int]:
        """The orders that a rule such as "stop fighting" ends."""
        return [plan.id for plan in self.arbiter.queues["order"].waiting if self._passing_rules_against(plan.ahead)]

    def _passing_rules_against(self, steps: Sequence[Step]) -> list[StandingRule]:
        """To get something may be to gather it, so "stop mining" speaks of "get stone" too."""
        deeds = [
            Option("", "", replace(step.intent, verb=verb))
            for step in steps
            for verb in (step.intent.verb, *verb_of(self.game, step.intent).covers)
        ]
        return [it for it in self.game.standing_rules if it.passing and any(it.forbids(deed, {}) for deed in deeds)]

    def lift(self, named: str) -> Receipt | Question:
        """By some of its words."""
        listed = self.wordings
        meant = [text for text in listed if text == named] or [it for it in listed if named.lower() in it.lower()]
        if len(meant) != 1 and (asked := meant or listed):
            choices = tuple(f'remove the rule "{text}"' for text in asked)
            return Question(f"Which rule: {', or '.join(asked)}?", choices)
        said = self.rules.lift(lambda rule: wording(rule) in meant) + self._lift_reactions(meant)
        self.bind()
        return Receipt("done", " ".join(said)) if said else Receipt("refused", "No such rule stands.")

    def _lift_reactions(self, texts: Sequence[str]) -> list[str]:
        lifted = [it for it in self.scripts.reactions if it.author == "order" and it.text in texts]
        self.scripts.reactions = [it for it in self.scripts.reactions if it not in lifted]
        return [f'Lifted: "{reaction.text}".' for reaction in lifted]

    @property
    def wordings(self) -> list[str]:
        """The operator's rules and reactions, in words."""
        reactions = (reaction.text for reaction in self.scripts.reactions if reaction.author == "order")
        return [*wordings(self.game.standing_rules), *reactions]

    @property
    def readings(self) -> list[Json]:
        """How each rule and reaction was read, and what in goal.txt looks like one but is not enforced."""
        written, rows = wordings(self.rules.written), []
        for text, rules in by_wording(self.game.standing_rules).items():
            source = "model" if rules[0].by_model else "goal.txt" if text in written else "typed"
            rows.append((text, rules_in_words(rules), source, True, ""))
        for it in self.scripts.reactions:
            source = "model" if it.author == "model" else "goal.txt" if it.text in self.goal.whens else "typed"
            never = it.condition.unknowable(self.game.read_gauge)  # it was set up in another world
            reading = "; but ".join(filter(None, (reaction_in_words(it), never)))
            rows.append((it.text, reading, source, True, self.arbiter.why_off(it)))
        rows += [(text, why, "goal.txt", False, "") for text, why in self.goal.unenforced.items()]
        return [dict(zip(("text", "reading", "source", "enforced", "off"), row, strict=True)) for row in rows]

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
