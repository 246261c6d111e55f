"""Reads the clauses of an order that lay down a standing rule, or lift one."""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from functools import partial
from typing import Protocol

from agent.core.text import one_line
from agent.language.budgets import budget_in
from agent.language.clauses import Clause, Verbs, as_typed, first_fit
from agent.language.doubts import Doubt, unclear
from agent.language.money import smallest, worth_of
from agent.language.names import Names
from agent.language.nouns import COIN, FOOD, Noun
from agent.language.numbers import numbers_in, reserve_in
from agent.language.params import Asked, Person
from agent.language.phrase import Phrase
from agent.language.standing_rules import AVOID, BUDGET, KEEP, SAVINGS, StandingRule
from agent.language.verbs import Verb
from agent.language.words import Word, Words, english, listed, texts

KEEPING = Verb(KEEP, "", frozenset({"item"}))
AVOIDING = Verb(AVOID, "", frozenset({"creature", "person"}))
# The lists of words that begin a rule, each with whether it lifts one, and the verb that it implies.
MARKS = {
    "avoids": (False, AVOIDING),
    "approaches": (True, AVOIDING),
    "keeps": (False, KEEPING),
    "releases": (True, KEEPING),
    "negations": (False, None),
    "permissions": (True, None),
}


class Context(Protocol):
    """The order that is being read."""

    text: str
    verbs: Verbs
    names: Names
    it: Noun | None


def _partner(words: Words) -> Words:
    """The person in "with Borin" or "anything to Borin"."""
    after = english().prepositions.leading(listed("anything").take(words)[1])
    return next((rest for role, rest in after if role == "to"), [])


class RuleReading:
    def __init__(self, context: Context, lenient: bool) -> None:
        self.context = context
        self.lenient = lenient  # a rule about a list holds for those parts of it that are understood
        self.laid_down: list[StandingRule] = []
        self.lifted: list[StandingRule] = []
        # Where "or trade" goes while a "never" or a "you may" reaches on, and how that was put.
        self.ruling: list[StandingRule] | None = None
        self.marker = ""

    def read(self, group: Sequence[Clause], words: Words, later: Sequence[Clause]) -> bool:
        """Reads the clause as a standing rule or the lifting of one, if it is either."""
        if self._read_budget(group, words):
            return True
        mark, rest = self._mark(words)
        if texts(words[:1]) == ("no",) and len(rest) == len(words) - 1 > 1 and not rest[0].text.endswith("ing"):
            raise unclear('"no" may be a correction or a rule')  # "no get stone"
        lifts, implied = MARKS.get(mark, (False, None))
        if mark:
            self.ruling = self.lifted if lifts else self.laid_down
            self.marker = as_typed(self.context.text, words[: len(words) - len(rest)]) or "never"
        if self.ruling is None or not (mark or self._still_ruling(group[0], words, later)):
            return False
        if any(clause.joint == "then" or clause.speech for clause in group[1:]) or group[0].speech:
            raise unclear("it is not plain how far the rule reaches")
        openings = [] if implied else self.context.verbs.openings(rest)
        lead = rest[: len(rest) - len(openings[0][1])] if openings else []
        # Each gets words of its own, so that "never fight or trade" is listed and lifted as two.
        typed = partial(as_typed, self.context.text)
        rules = [(rest, typed(group[0].words) if mark else f"{self.marker} {typed(group[0].words)}")]
        rules += [([*lead, *it.words], f"{self.marker} {typed(lead)} {typed(it.words)}") for it in group[1:]]
        for ruled, text in rules:
            openings = [(implied, ruled, "")] if implied else self.context.verbs.openings(ruled)
            with suppress(Doubt) if self.lenient else nullcontext():
                self.ruling += first_fit(openings, partial(self.rules, one_line(text)), ruled)
        if implied and not listed("negations").leading(words):
            self.ruling = None
        return True

    def _read_budget(self, group: Sequence[Clause], words: Words) -> bool:
        coins = self.context.names.of_sort(COIN)
        if (most := budget_in(words, coins)) is None:
            return False
        if group[1:] and not self.lenient:
            raise unclear("it is not plain how far the rule reaches")
        text = as_typed(self.context.text, group[0].words)
        self.laid_down.append(StandingRule(text, BUDGET, count=most, coin=smallest(coins)))
        self.ruling = None
        return True

    def _mark(self, words: Words) -> tuple[str, Words]:
        """To keep digging is to keep nothing, and to avoid fighting is to avoid nobody."""
        for mark, (_, implied) in MARKS.items():
            found, rest = listed(mark).take(words)
            doing = rest and rest[0].text.endswith("ing") and self.context.verbs.openings(rest)
            if found and not (implied and (doing or texts(rest[:2]) == ("company", "with"))):
                return mark, rest
        return "", words

    def _still_ruling(self, clause: Clause, words: Words, later: Sequence[Clause]) -> bool:
        """A rule reaches on in "never eat, fight or trade", not in "never eat, dig clay"."""
        run = [clause.joint]
        for following in later:
            if following.joint in ("stop", "then"):
                break
            run.append(following.joint)
        if "or" in run and self.ruling is self.laid_down:
            return True
        if run == ["comma"] and len(words) > 1:
            return False
        raise unclear("it is not plain how far the rule reaches")

    def rules(self, text: str, verb: Verb, words: Words, said: str) -> list[StandingRule]:
        """A rule covers all that its words fit, so "never sell swords" needs no question."""
        phrase = Phrase(verb, self.context.names, self.context.it)
        if verb.typed(Person) and (partner := _partner(words)):
            found = phrase.find(listed("determiners").strip(partner), verb.sorts_of("to"))
            return [StandingRule(text, verb.name, noun.name) for noun in found]
        words = listed("least").strip(phrase.without_particles(words))
        numbers, words = numbers_in(reserve_in(words) if verb is KEEPING else words)
        count = int(numbers.pop("count")[:9]) if verb is KEEPING and numbers.get("count", "").isdecimal() else 0
        is_half_a_trade = verb.typed(Asked) and listed("buying").whole([Word(said)])
        if numbers not in ({}, {"count": "all"}) or is_half_a_trade:
            raise unclear("a rule can forbid only a whole kind of deed or goods, or keep a number of something")
        coins = self.context.names.of_sort(COIN)
        if verb is KEEPING and (worth := worth_of(words, coins)):
            if self.ruling is self.lifted:
                goods = [StandingRule(text, KEEP, noun.name) for noun in self.context.names.find(words, ["item"])]
                return [StandingRule(text, SAVINGS), StandingRule(text, BUDGET), *goods]
            if count:
                return [StandingRule(text, SAVINGS, count=count * worth, coin=smallest(coins))]
        if verb not in (KEEPING, AVOIDING) and (not words or listed("anything").whole(words)):
            return [StandingRule(text, verb.name)]
        foods = [noun for noun in self.context.names.of_sort(FOOD) if noun.sorts & verb.sorts_of()]
        found = foods if foods and listed("food").whole(words) else phrase.find(words, verb.sorts_of())
        self.context.it = found[0] if len(found) == 1 else None
        return [StandingRule(text, verb.name, noun.name, count=count, edible=noun in foods) for noun in found]
