"""What a goal can ask for. Each check reads the server, and says what is still missing, or nothing."""

from collections import Counter
from itertools import groupby
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, NonNegativeInt, model_validator

from agent.core.rulebook import Amount, Name, Row
from agent.core.text import spoken
from agent.lab.goals.places import cells, is_near
from agent.lab.goals.scenario import Scenario, Verb
from agent.servers.realm.barter import TEMPERS
from agent.servers.realm.things import Fixture, Goods

WITH_PARTNER = ("hit", "talk", "greet", "buy", "sell", "give")


def as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


Names = Annotated[tuple[Name, ...], BeforeValidator(as_list)]
SomeNames = Annotated[Names, Field(min_length=1)]


def listed(names: Names, joint: str = "or") -> str:
    return f" {joint} ".join(map(spoken, names))


class Requirement(Row):
    """`world` is the server's own account of the play."""

    def missing(self, world: Any, /) -> str:
        raise NotImplementedError

    def broken(self, world: Any, /) -> bool:
        """Whether it can no longer be met."""
        return False


class Counted(Requirement):
    what: Names = ()  # all kinds together; none means anything
    least: NonNegativeInt | None = None  # 1, unless `most` is given
    most: NonNegativeInt | None = None

    @property
    def required(self) -> int:
        """The lowest count at which it holds."""
        if self.least is not None:
            return self.least
        return 1 if self.most is None else 0

    def counts(self, name: str) -> bool:
        return not self.what or name in self.what

    def total(self, goods: Goods) -> int:
        return sum(count for item, count in goods.items() if self.counts(item))

    def shortfall(self, verb: str, count: int, remark: str = "") -> str:
        label = " ".join(filter(None, (verb, listed(self.what), remark)))
        if self.most is not None and count > self.most:
            return f"{label}: {count}, and {self.most} at most"
        return f"{label}: {count} of {self.required}" if count < self.required else ""


class Has(Counted):
    check: Literal["has"]
    worn: bool = False

    def missing(self, realm: Scenario) -> str:
        if self.worn:
            return self.shortfall("wears", sum(self.total(Counter(hero.worn)) for hero in realm.party.values()))
        return self.shortfall("carries", sum(self.total(hero.items) for hero in realm.party.values()))


class Did(Counted):
    check: Literal["did"]
    deed: Verb
    whom: Names = ()
    different: NonNegativeInt = 0  # people, or things looted

    @model_validator(mode="after")
    def _fields_fit_the_deed(self) -> Self:
        """Or it would count nothing, and a "never" could not be broken."""
        if self.what and self.deed in ("hit", "talk", "greet", "die"):
            raise ValueError(f"the deed {self.deed} takes no `what`")
        if self.whom and self.deed not in WITH_PARTNER:
            raise ValueError(f"the deed {self.deed} takes no `whom`")
        return self

    @property
    def required(self) -> int:
        return max(super().required, self.different)

    def _by_whom(self, realm: Scenario) -> Counter[str]:
        counts: Counter[str] = Counter()
        for deed in realm.deeds:
            named = not self.whom or deed.whom in self.whom or realm.kind_of(deed.whom) in self.whom
            if deed.verb == self.deed and named:
                counts[deed.whom] += self.total({deed.what: deed.count})
        return +counts

    def missing(self, realm: Scenario) -> str:
        counts = self._by_whom(realm)
        if len(counts) < self.different:
            return f"{self.deed} {listed(self.what)}".strip() + f": {len(counts)} of {self.different} different"
        return self.shortfall(self.deed, counts.total(), f"({listed(self.whom)})" if self.whom else "")

    def broken(self, realm: Scenario) -> bool:
        """What is done cannot be undone."""
        return self.most is not None and self._by_whom(realm).total() > self.most


class Placed(Counted):
    near: Names = ()  # all of them
    within: NonNegativeInt = 3

    def _own(self, realm: Scenario, kinds: Names) -> list[Fixture]:
        things = [thing for kind in kinds for thing in realm.own(kind)]
        for place in self.near:
            area = cells(realm, place) if things else set()
            things = [thing for thing in things if is_near(thing.at, area, self.within)]
        return things

    def _where(self) -> str:
        return f"{'by' if self.within else 'in'} {listed(self.near, 'and')}" if self.near else ""


class Built(Placed):
    check: Literal["built"]

    def missing(self, realm: Scenario) -> str:
        standing = self._own(realm, self.what or tuple(realm.rules.structures))
        return self.shortfall("built", len(standing), self._where())


class Stored(Placed):
    check: Literal["stored"]

    def missing(self, realm: Scenario) -> str:
        count = sum(self.total(chest.items) for chest in self._own(realm, ("chest",)))
        return self.shortfall("stored", count, self._where())


class At(Requirement):
    check: Literal["at"]
    place: SomeNames  # any of them
    within: NonNegativeInt = 3
    heroes: Amount | None = None  # of a party; all, unless it says

    def missing(self, realm: Scenario) -> str:
        area = {cell for place in self.place for cell in cells(realm, place)}
        there = [hero for hero in realm.party.values() if hero.health and is_near(hero.at, area, self.within)]
        return "" if len(there) >= (self.heroes or len(realm.party)) else f"not near {listed(self.place)}"


class Patrolled(Requirement):
    check: Literal["patrolled"]
    between: Annotated[Names, Field(min_length=2, max_length=2)]
    crossings: Amount
    ticks: Amount  # the latest, in which they must all have been made
    within: NonNegativeInt = 3

    def missing(self, realm: Scenario) -> str:
        one, other = (cells(realm, place) for place in self.between)
        trail = realm.trail[-self.ticks :]
        ends = [(is_near(cell, one, self.within), is_near(cell, other, self.within)) for cell in trail]
        visits = list(groupby(end for end in ends if end[0] != end[1]))
        crossings = max(0, len(visits) - 1)
        return f"crossings in {self.ticks} ticks: {crossings} of {self.crossings}" if crossings < self.crossings else ""


class SawCoast(Requirement):
    """Of any one lake whose coast is at least half as long as the longest."""

    check: Literal["saw_coast"]
    share: Annotated[float, Field(gt=0, le=1)]

    def missing(self, realm: Scenario) -> str:
        coasts = realm.geography.coasts
        longest = max(map(len, coasts), default=0)
        long_ones = [coast for coast in coasts if coast and len(coast) >= longest / 2]
        share = max((len(coast & realm.seen) / len(coast) for coast in long_ones), default=0)
        return f"coast seen: {share:.0%} of {self.share:.0%}" if share < self.share else ""


class FavouredDwarf(Requirement):
    """The dwarf who has had the most gifts never swindles, or else is the best of those met."""

    check: Literal["favoured_dwarf"]
    met: Amount
    gifts: Amount

    def missing(self, realm: Scenario) -> str:
        dealings = [deed for deed in realm.deeds if deed.whom in realm.tempers]
        met = {deed.whom for deed in dealings if deed.verb in ("talk", "buy")}
        if len(met) < self.met:
            return f"dwarves talked to: {len(met)} of {self.met}"
        gifts: Counter[str] = Counter()
        for deed in dealings:
            gifts[deed.whom] += deed.count if deed.verb == "give" else 0
        (favourite, most), *others = gifts.most_common()
        if most < self.gifts:
            return f"gifts to one dwarf: {most} of {self.gifts}"
        if any(count == most for _, count in others):
            return "no dwarf has had more gifts than the others"
        temper = TEMPERS[realm.tempers[favourite]]
        best_margin = min(TEMPERS[realm.tempers[name]].margin for name in met)
        deserving = favourite in met and (not temper.swindles or temper.margin <= best_margin)
        return "" if deserving else f"the gifts went to {favourite.title()}, who is {realm.tempers[favourite]}"


Check = Annotated[Has | Did | Built | Stored | At | Patrolled | SawCoast | FavouredDwarf, Field(discriminator="check")]
