"""The standing rules in force: laying them down and lifting them. Each change gives the words to confirm it with."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from math import inf

from agent.core.text import spoken
from agent.language.effect import Effect
from agent.language.readings import rules_in_words
from agent.language.standing_rules import AVOID, BUDGET, KEEP, StandingRule
from agent.language.verbs import Verb

MAX_RULES = 30  # typed, and as many of the model's


def wording(rule: StandingRule) -> str:
    words = rule.text
    if rule.excepted:
        words += f" (except {', '.join(map(spoken, rule.excepted))})"
    return f"{words} (set by the model)" if rule.by_model else words


def by_wording(rules: Iterable[StandingRule]) -> dict[str, list[StandingRule]]:
    """A rule such as "never sell swords" is a rule for each kind of sword, and is listed once."""
    groups: dict[str, list[StandingRule]] = {}
    for rule in rules:
        groups.setdefault(wording(rule), []).append(rule)
    return groups


def wordings(rules: Iterable[StandingRule]) -> list[str]:
    return list(by_wording(rules))


def unkeepable(rule: StandingRule, verbs: Sequence[Verb]) -> str:
    """Why nobody could keep it. Any errand may lead anywhere, so there are no rules about where to go."""
    verb = next((verb for verb in verbs if verb.name == rule.verb), None)
    if verb and (not verb.forbiddable or (rule.noun and "direction" in verb.sorts_of())):
        return f'"{rule.text}" cannot be kept, since most errands depend on it. "Stay here" keeps the hero in place.'
    return ""


def covering(rules: Iterable[StandingRule], verbs: Sequence[Verb]) -> list[StandingRule]:
    covers = {verb.name: verb.covers for verb in verbs}
    covers[AVOID] = tuple(verb.name for verb in verbs if verb.concerns_somebody)
    covers[KEEP] = tuple(verb.name for verb in verbs if verb.effect is Effect.CONSUMES)
    return [replace(rule, covers=covers.get(rule.verb, ())) for rule in rules]


def excepting(rule: StandingRule, deed: StandingRule) -> StandingRule:
    """A rule that is wider than an allowed deed stays, with the deed as its exception."""
    if rule.verb != deed.verb or rule.noun or not deed.noun:
        return rule
    return replace(rule, excepted=tuple(dict.fromkeys((*rule.excepted, deed.noun))))


def _supersedes(new: StandingRule, old: StandingRule) -> bool:
    """A "stop fighting" must not take the place of "never fight", which would then end with it."""
    return (new.verb, new.noun) == (old.verb, old.noun) and (old.passing or not new.passing)


def is_laxer(standing: StandingRule, wish: StandingRule) -> bool:
    """A reserve with no count is of all."""
    if standing.verb == BUDGET:
        return standing.count > wish.count
    return bool(standing.excepted) or (standing.count or inf) < (wish.count or inf)


def _is_against(rule: StandingRule, deed: StandingRule, spends: bool) -> bool:
    if rule.verb == KEEP:
        return spends and rule.noun == deed.noun
    return rule.speaks_of(deed.verb, {deed.noun})


class Rules:
    def __init__(self) -> None:
        self.typed: list[StandingRule] = []  # the model's too
        self.written: list[StandingRule] = []  # in goal.txt
        self.of_party: list[StandingRule] = []
        self.starving = False
        self.spent: dict[str, int] = {}  # by the words of each budget
        self.purse = 0  # when that was reckoned

    def in_force(self, verbs: Sequence[Verb]) -> tuple[StandingRule, ...]:
        rules = covering((*self.of_party, *self.written, *self.typed), verbs)
        return tuple(map(self._as_things_stand, rules))

    def _as_things_stand(self, rule: StandingRule) -> StandingRule:
        if rule.verb == BUDGET:
            return replace(rule, spent=self.spent.get(rule.text, 0), purse=self.purse)
        return replace(rule, eased=True) if self.starving and rule.verb == KEEP else rule

    def charge(self, spent: int, purse: int) -> None:
        budgets = [rule.text for rule in (*self.of_party, *self.written, *self.typed) if rule.verb == BUDGET]
        if spent:
            self.spent = {text: self.spent.get(text, 0) + spent for text in budgets}
        self.purse = purse

    def _after(self, rules: Sequence[StandingRule]) -> list[StandingRule]:
        return [*(old for old in self.typed if not any(_supersedes(new, old) for new in rules)), *rules]

    def overflow(self, rules: Sequence[StandingRule]) -> str:
        """Why there is no room for these."""
        if rules and len(wordings(it for it in self._after(rules) if it.by_model == rules[0].by_model)) > MAX_RULES:
            return f'at most {MAX_RULES} rules can stand; say "remove the rule" with some words of one'
        return ""

    def add(self, rules: Sequence[StandingRule], verbs: Sequence[Verb]) -> list[str]:
        before, self.typed = self.typed, self._after(rules)
        groups = by_wording(covering(rules, verbs))
        self.spent = {text: spent for text, spent in self.spent.items() if text not in groups}  # it is granted anew
        said = [f'Standing rule: "{text}". Read as: {rules_in_words(group)}.' for text, group in groups.items()]
        for text, group in by_wording(old for old in before if old not in self.typed).items():
            if text in groups:
                continue
            if text in wordings(self.typed):
                said.append(f'"{text}" no longer covers {", ".join(spoken(rule.noun) for rule in group)}.')
            else:
                said.append(f'That takes the place of "{text}".')
        return said

    def adopt(self, rules: Sequence[StandingRule], removals: Sequence[str]) -> list[str]:
        """A model adds and lifts only rules of its own. Tells it of each that was not taken."""
        self.lift(lambda rule: rule.by_model and any(words.lower() in wording(rule).lower() for words in removals))
        operators = {(it.verb, it.noun): it for it in (*self.written, *self.typed) if not (it.by_model or it.passing)}
        problems = []
        for text, group in by_wording(rules).items():
            new = [replace(rule, by_model=True) for rule in group if (rule.verb, rule.noun) not in operators]
            rivals = [(rule, operators.get((rule.verb, rule.noun))) for rule in group]
            reasons = [f'"{it.text}" stands' for rule, it in rivals if it and is_laxer(it, rule)]
            if overflow := self.overflow(new):
                reasons.append(overflow)
            else:
                self.typed = self._after(new)
            problems += [f'The rule "{text}" was not taken: {reason}' for reason in reasons[:1]]
        return problems

    def lift(self, which: Callable[[StandingRule], bool]) -> list[str]:
        said = [f'Lifted: "{text}".' for text in wordings(filter(which, self.typed))]
        said += [
            f'"{text}" stands until it is taken out of goal.txt.' for text in wordings(filter(which, self.written))
        ]
        self.typed = [rule for rule in self.typed if not which(rule)]
        return said

    def allow(self, deed: StandingRule, verbs: Sequence[Verb]) -> list[str]:
        """Lift the rules against a deed, or make it their exception."""

        def against(rule: StandingRule) -> bool:
            same_verb = rule.verb == deed.verb or (rule.verb == AVOID and deed.verb != KEEP and bool(deed.noun))
            return same_verb and deed.noun in ("", rule.noun)

        said = self.lift(against)
        self.typed = [excepting(rule, deed) for rule in self.typed]
        widened = [rule for rule in self.typed if rule.verb == deed.verb and deed.noun in rule.excepted]
        said += [f'Standing rule: "{text}".' for text in wordings(widened)]
        spends = any(verb.name == deed.verb and verb.effect.loses_goods for verb in verbs)
        others = [rule for rule in self.in_force(verbs) if _is_against(rule, deed, spends) and not against(rule)]
        return [*said, *(f'"{text}" still forbids that.' for text in wordings(others))]
