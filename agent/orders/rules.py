"""The standing rules in force: laying them down and lifting them. Each change gives the words to confirm it with."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from agent.core.intent import Intent, Verb
from agent.core.option import Option
from agent.core.standing_rules import AVOID, KEEP, PARTINGS, StandingRule
from agent.core.text import spoken

MAX_RULES = 30


def wording(rule: StandingRule) -> str:
    exceptions = f" (except {', '.join(map(spoken, rule.excepted))})" if rule.excepted else ""
    return rule.text + exceptions + " (set by the model)" * rule.by_model


def wordings(rules: Iterable[StandingRule]) -> list[str]:
    """A rule such as "never sell swords" is a rule for each kind of sword, and is listed once."""
    return list(dict.fromkeys(map(wording, rules)))


def unkeepable(rule: StandingRule, verbs: Sequence[Verb]) -> str:
    """Why nobody could keep it. Any errand may lead anywhere, so there are no rules about where to go."""
    verb = next((verb for verb in verbs if verb.name == rule.verb), None)
    if verb and (not verb.forbiddable or (rule.noun and "direction" in verb.nouns)):
        return f'"{rule.text}" cannot be kept, since most errands depend on it. "Stay here" keeps the hero in place.'
    return ""


class Rules:
    def __init__(self) -> None:
        self.typed: list[StandingRule] = []
        self.written: list[StandingRule] = []  # in goal.txt

    def in_force(self, verbs: Sequence[Verb]) -> tuple[StandingRule, ...]:
        covers = {verb.name: verb.covers for verb in verbs}
        return tuple(replace(rule, covers=covers.get(rule.verb, ())) for rule in (*self.written, *self.typed))

    def add(self, rules: Sequence[StandingRule]) -> list[str]:
        new = {(rule.verb, rule.noun) for rule in rules}
        kept = [rule for rule in self.typed if (rule.verb, rule.noun) not in new]
        if len(kept) + len(rules) > MAX_RULES:
            return [f'{MAX_RULES} rules stand already, so none was added. Say "remove the rule".']
        self.typed = [*kept, *rules]
        lasting = {rule.text: ", until you order it again or resume" * rule.passing for rule in rules}
        return [f'Standing rule: "{text}"{until}.' for text, until in lasting.items()]

    def adopt(self, rules: Sequence[StandingRule], removals: Sequence[str]) -> None:
        """A model adds and lifts only rules of its own."""
        self.lift(lambda rule: rule.by_model and any(words.lower() in wording(rule).lower() for words in removals))
        taken = {(rule.verb, rule.noun) for rule in (*self.written, *self.typed) if not rule.by_model}
        self.add([replace(rule, by_model=True) for rule in rules if (rule.verb, rule.noun) not in taken])

    def lift(self, which: Callable[[StandingRule], bool]) -> list[str]:
        said = [f'Lifted: "{text}".' for text in wordings(filter(which, self.typed))]
        said += [
            f'"{text}" stands until it is taken out of goal.txt.' for text in wordings(filter(which, self.written))
        ]
        self.typed = [rule for rule in self.typed if not which(rule)]
        return said

    def allow(self, deed: StandingRule, verbs: Sequence[Verb]) -> list[str]:
        """Lift the rules against a deed. A wider one stays, with the deed as its exception."""

        def against(rule: StandingRule) -> bool:
            same_verb = rule.verb == deed.verb or (rule.verb == AVOID and deed.verb != KEEP and bool(deed.noun))
            return same_verb and deed.noun in ("", rule.noun)

        said = self.lift(against)
        for at, rule in enumerate(self.typed):
            if rule.verb == deed.verb and not rule.noun:
                self.typed[at] = replace(rule, excepted=tuple(dict.fromkeys((*rule.excepted, deed.noun))))
                said.append(f'Standing rule: "{wording(self.typed[at])}".')
        option = Option("", "", Intent(deed.verb, deed.noun), spends=(deed.noun,) * (deed.verb in PARTINGS))
        others = [rule for rule in self.in_force(verbs) if rule.forbids(option, {}) and not against(rule)]
        return [*said, *(f'"{text}" still forbids that.' for text in wordings(others))]
