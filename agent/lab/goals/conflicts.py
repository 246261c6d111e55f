"""Checks that could each be met, but not all at once."""

from collections.abc import Iterator, Sequence

from agent.core.rulebook import Rulebook
from agent.lab.goals.checks import At, Built, Check, Counted, Did, FavouredDwarf, Has, Patrolled, Placed, Stored
from agent.lab.goals.places import LEAST_WALLS
from agent.lab.goals.supply import Supply

WALLS_OF = {"house": LEAST_WALLS, "walled_cave_mouth": 1}
Numbered = list[tuple[int, Counted]]


def implied(check: Check, rules: Rulebook) -> Iterator[Counted]:
    """The check itself, if it counts, and all that must be so for it to hold."""
    if isinstance(check, Counted):
        yield check
    if not isinstance(check, Counted) or check.required:
        for demand in _preconditions(check, rules):
            yield from implied(demand, rules)


def _preconditions(check: Check, rules: Rulebook) -> Iterator[Check]:
    places: Sequence[str] = ()
    match check:
        case Has(worn=True):
            yield Has(check="has", what=check.what, least=check.required)
        case Built():
            yield Did(check="did", deed="build", what=check.what, least=check.required)
            places = check.near
        case Stored():
            yield Built(check="built", what=("chest",), near=check.near, within=check.within)
        case Did(deed="slay"):
            yield Did(check="did", deed="hit", whom=check.what, least=check.required)
        case FavouredDwarf():
            yield Did(check="did", deed="give", whom=("dwarf",), least=check.gifts)
        case At(place=[_]):
            places = check.place
        case Patrolled():
            places = check.between
    for place in places:
        if place in WALLS_OF:
            yield Built(check="built", what=("wall",), least=WALLS_OF[place])
        elif place in rules.structures:
            yield Built(check="built", what=(place,))


def conflicts(checks: Sequence[Check], supply: Supply) -> Iterator[str]:
    demands = [(number, each) for number, check in enumerate(checks, 1) for each in implied(check, supply.rules)]
    demands += [(number, _other_side(each)) for number, each in demands if isinstance(each, Did) and _is_trade(each)]
    for number, limit in enumerate(checks, 1):
        if isinstance(limit, Counted) and limit.most is not None:
            least, culprits = _needed(limit, demands, supply)
            if least > limit.most:
                yield f"check {number} allows {limit.most}, and {culprits} {least}. Raise its `most`, or ask for less."
    room = max(supply.rules.hero.pack * supply.heroes, sum(supply.pack.values()))
    least, culprits = _needed(Has(check="has"), demands, supply)
    if least > room:
        yield f"the pack holds {room} things, and {culprits} {least}. Ask for fewer, or use `stored`."
    for slot in dict.fromkeys(item.slot for item in supply.rules.items.values() if item.slot):
        rivals = tuple(name for name, item in supply.rules.items.items() if item.slot == slot)
        least, culprits = _needed(Has(check="has", what=rivals, worn=True), demands, supply)
        if least > supply.heroes:
            yield f"one thing is worn on the {slot}, and {culprits} {least}. Leave out a `worn`."


def _is_trade(check: Did) -> bool:
    return check.deed in ("buy", "sell") and check.required > 0


def _other_side(trade: Did) -> Did:
    """Whoever buys something sells something for it."""
    return Did(check="did", deed="sell" if trade.deed == "buy" else "buy", whom=trade.whom)


def _needed(limit: Counted, demands: Numbered, supply: Supply) -> tuple[int, str]:
    """How much of what `limit` counts the demands call for, and in words which checks do."""
    inside = [(number, each) for number, each in demands if each.required and _covers(limit, each, supply)]
    apart: Numbered = []
    for number, demand in sorted(inside, key=lambda entry: -entry[1].required):
        if all(_disjoint(demand, other, supply) for _, other in apart):
            apart.append((number, demand))
    culprits = " with ".join(f"check {number}" for number in sorted({number for number, _ in apart}))
    return sum(demand.required for _, demand in apart), f"{culprits} takes"


def _covers(wide: Counted, narrow: Counted, supply: Supply) -> bool:
    """Whether all that `narrow` counts is counted by `wide` too."""
    if wide.what and not (narrow.what and set(narrow.what) <= set(wide.what)):
        return False
    match wide, narrow:
        case Has(), Has():
            return narrow.worn or not wide.worn
        case Did(), Did():
            return wide.deed == narrow.deed and _people(narrow, supply) <= _people(wide, supply)
        case Placed(), Placed() if type(wide) is type(narrow):
            return not wide.near or (set(wide.near) <= set(narrow.near) and narrow.within <= wide.within)
    return False


def _disjoint(one: Counted, other: Counted, supply: Supply) -> bool:
    if one.what and other.what and set(one.what).isdisjoint(other.what):
        return True
    if isinstance(one, Did) and isinstance(other, Did) and one.whom and other.whom:
        return _people(one, supply).isdisjoint(_people(other, supply))
    return False


def _people(check: Did, supply: Supply) -> set[str]:
    return set(supply.partners(check.deed, check.whom))
