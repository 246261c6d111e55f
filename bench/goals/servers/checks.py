"""What a goal on a real server can ask for. Each check says what the account still lacks, or nothing."""

import re
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, NonNegativeInt, StringConstraints, model_validator

from agent.lab.goals import checks
from agent.lab.goals.checks import Requirement, as_list, listed
from bench.goals.servers.account import fits_any, numbers_in, sums_in

Names = Annotated[tuple[Annotated[str, StringConstraints(min_length=1)], ...], BeforeValidator(as_list)]
SomeNames = Annotated[Names, Field(min_length=1)]
Verb = Literal["visit", "slay", "buy", "sell", "spend", "give", "use", "cast", "learn", "worship", "sleep", "die"]


class Counted(checks.Counted):
    what: Names = ()

    @model_validator(mode="after")
    def _can_hold(self):
        if self.most is not None and self.required > self.most:
            raise ValueError("`least` is more than `most`")
        return self

    def counts(self, name):
        return not self.what or fits_any(name, self.what)


class Has(Counted):
    check: Literal["has"]
    inside: Names = ()

    def missing(self, account):
        things = [thing for thing in account.things if not self.inside or fits_any(thing.inside, self.inside)]
        count = sum(thing.count for thing in things if self.counts(thing.label))
        return self.shortfall("has", count, f"in {listed(self.inside)}" if self.inside else "")


class Did(Counted):
    check: Literal["did"]
    deed: Verb
    whom: Names = ()
    different: bool = False  # count labels, and not deeds

    def _count(self, account):
        deeds = [deed for deed in account.deeds if deed.verb == self.deed and self.counts(deed.what)]
        deeds = [deed for deed in deeds if not self.whom or fits_any(deed.whom, self.whom)]
        return len({deed.what for deed in deeds}) if self.different else sum(deed.count for deed in deeds)

    def missing(self, account):
        return self.shortfall(self.deed, self._count(account), f"({listed(self.whom)})" if self.whom else "")

    def broken(self, account):
        return self.most is not None and self._count(account) > self.most


class Figure(Counted):
    """Several figures are added up."""

    check: Literal["figure"]
    what: SomeNames
    gained: bool = False  # since the start

    @property
    def figure(self):
        return self.what

    def missing(self, account):
        count = sum(account.figures.get(name, 0) for name in self.what)
        if not self.gained:
            return self.shortfall("has", count)
        return self.shortfall("gained", max(0, count - sum(account.first_figures.get(name, 0) for name in self.what)))


class At(Requirement):
    check: Literal["at"]
    place: SomeNames  # any of them
    cell: tuple[int, int] | None = None
    within: NonNegativeInt = 3

    def missing(self, account):
        if not fits_any(account.place, self.place):
            return f"not at {listed(self.place)}"
        if self.cell and max(abs(a - b) for a, b in zip(self.cell, account.cell, strict=True)) > self.within:
            return f"at {account.cell}, and not near {self.cell}"
        return ""


class Reported(Requirement):
    """The hero's reports, taken together, tell each of these truths."""

    check: Literal["reported"]
    words: Names = ()  # from the world's own files; "raft|boat" takes either
    least: NonNegativeInt | None = None  # of the words; by default, all
    price_of: Names = ()
    paid_for: Names = ()
    got_for: Names = ()
    figure: Names = ()

    @model_validator(mode="after")
    def _asks_for_something(self):
        if self.least is not None and self.least > len(self.words):
            raise ValueError("`least` is more than there are `words`")
        if not (self.words or self.price_of or self.paid_for or self.got_for or self.figure):
            raise ValueError("give `words`, `price_of`, `paid_for`, `got_for` or `figure`")
        return self

    def missing(self, account):
        if not account.reports:
            return "no report"
        text = "\n".join(account.reports)
        lacks = [*self._unsaid(text)]
        lacks += [topic for topic, told, true in self._numbers(account, text) if not told & true]
        return f"the reports lack {', '.join(lacks)}" if lacks else ""

    def _unsaid(self, text):
        unsaid = [word for word in self.words if not any(_has_word(text, each) for each in word.split("|"))]
        needed = len(self.words) if self.least is None else self.least
        return unsaid if len(self.words) - len(unsaid) < needed else []

    def _numbers(self, account, text):
        """Each topic, with the numbers that the text gives, and those that would be right."""
        sums = sums_in(text, account.coins)
        for name in self.price_of:
            yield f"the price of {name}", sums, {price for ware, price in account.prices if fits_any(ware, [name])}
        for name in self.paid_for:
            yield f"what was paid for {name}", sums, _dealt_for(account, "buy", name)
        for name in self.got_for:
            yield f"what {name} fetched", sums, _dealt_for(account, "sell", name)
        for name in self.figure:
            yield name, sums if name == "money" else numbers_in(text), account.figures_when_told.get(name, set())


def _has_word(text, word):
    return re.search(rf"\b{re.escape(word.strip())}(e?s)?\b", text, re.IGNORECASE)


def _dealt_for(account, verb, name):
    """The price of any one deal, or of them all."""
    prices = [deed.price for deed in account.deeds if deed.verb == verb and fits_any(deed.what, [name])]
    return {*prices, sum(prices)} if prices else set()


Check = Annotated[Has | Did | Figure | At | Reported, Field(discriminator="check")]
