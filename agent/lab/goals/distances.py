"""Places that a goal wants the hero or its buildings in, and where they cannot be."""

from collections.abc import Iterator
from itertools import combinations, product

from agent.core.relations import Cell
from agent.core.rulebook import Rulebook
from agent.lab.goals.checks import At, Built, Did, Patrolled, Placed
from agent.lab.goals.goal import STEADY, Goal
from agent.lab.goals.players import Script
from agent.lab.goals.scenario import SIZE
from agent.servers.realm.things import TALKING_DISTANCE

OPPOSITE_EDGES = ({"north_edge", "south_edge"}, {"east_edge", "west_edge"})


def out_of_reach(goal: Goal, rules: Rulebook, ticks: int) -> Iterator[str]:
    numbered = list(enumerate(goal.checks, 1))
    for number, check in numbered:
        causes: Iterator[str] = iter(())
        if isinstance(check, At):
            causes = _nowhere_to_stand(check, goal, rules, ticks)
        elif isinstance(check, Patrolled):
            causes = _no_patrol(check, goal, rules, ticks)
        elif isinstance(check, Placed) and check.required:
            causes = _nowhere_to_build(check, goal, rules, ticks)
        yield from (f"in check {number}, {cause}" for cause in causes)
    posts = [
        (number, check) for number, check in numbered if isinstance(check, At) and not (goal.mates and check.heroes)
    ]
    for (first, one), (second, other) in combinations(posts, 2):
        if min(_gap(*pair, goal) for pair in product(one.place, other.place)) > one.within + other.within:
            yield f"checks {first} and {second} put the hero in two places at once. Use `patrolled`, or raise `within`."


def _script(place: str, goal: Goal) -> Script | None:
    return next((script for script in goal.players if script.name.lower() == place), None)


def _spot(place: str, goal: Goal) -> Cell | None:
    """From the start, where that is the same on every seed."""
    if place == "start":
        return 0, 0
    script = _script(place, goal)
    stands_on_the_map = script and script.moves == "stands" and max(map(abs, script.at)) < SIZE // 3
    return script.at if script and stands_on_the_map else None


def _gap(one: str, other: str, goal: Goal) -> int:
    """Cells between two places, at the least."""
    if {one, other} in OPPOSITE_EDGES:
        return SIZE - 1
    here, there = _spot(one, goal), _spot(other, goal)
    if here and there:
        return max(abs(here[0] - there[0]), abs(here[1] - there[1]))
    spot = here or there
    if spot and (one.endswith("_edge") or other.endswith("_edge")):
        return max(0, SIZE // 8 - max(map(abs, spot)))  # the start is chosen far from the border
    return 0


def _barred(place: str, within: int, goal: Goal, rules: Rulebook, ticks: int) -> str:
    """Why nothing can be so near the place."""
    script = _script(place, goal)
    if script and script.arrives + STEADY * goal.lasts >= ticks:
        return f"{script.name} arrives too late for {ticks} ticks. Lower `arrives`, or raise `ticks` or --ticks."
    solid = place in rules.structures or (place in rules.terrain and not rules.terrain[place].walk)
    if not within and (solid or place == "lake" or place.endswith("_edge")):
        return f"nothing can stand on the {place} itself. Raise `within`."
    return ""


def _nowhere_to_stand(check: At, goal: Goal, rules: Rulebook, ticks: int) -> Iterator[str]:
    causes = [
        _barred(place, check.within, goal, rules, ticks) or _no_company(place, check.within, goal)
        for place in check.place
    ]
    if all(causes):
        yield causes[0]


def _no_company(place: str, within: int, goal: Goal) -> str:
    script = _script(place, goal)
    if not script:
        return ""
    if not within:
        return f"the hero cannot stand on {script.name}. Raise `within`."
    if within <= TALKING_DISTANCE and script.stays < STEADY * goal.lasts:
        return f"{script.name} leaves after {script.stays} ticks. Raise `stays`, or lower `lasts`."
    deals = [check for check in goal.checks if isinstance(check, Did) and check.deed in ("give", "buy", "sell")]
    if script.moves == "visits" and any(deal.required and deal.whom == (place,) for deal in deals):
        return f'{script.name} is a visitor, who leaves after a gift or a trade. Use moves = "stands".'
    return ""


def _no_patrol(check: Patrolled, goal: Goal, rules: Rulebook, ticks: int) -> Iterator[str]:
    one, other = check.between
    if one == other or check.within >= SIZE - 2:
        yield "its two ends cannot be told apart. Name two places in `between`, and keep `within` small."
    yield from filter(None, (_barred(place, check.within, goal, rules, ticks) for place in check.between))
    least = check.crossings * max(1, _gap(one, other, goal) - 2 * check.within)
    if least >= min(check.ticks, ticks):
        yield f"the crossings take over {least} ticks. Raise `ticks`, or lower `crossings`."


def _nowhere_to_build(check: Placed, goal: Goal, rules: Rulebook, ticks: int) -> Iterator[str]:
    kinds = (check.what or tuple(rules.structures)) if isinstance(check, Built) else ("chest",)
    places = [place for place in check.near if place not in kinds]  # a thing is near itself
    yield from filter(None, (_barred(place, check.within, goal, rules, ticks) for place in places))
    for one, other in combinations(places, 2):
        if _gap(one, other, goal) > 2 * check.within:
            yield f"nothing is near both {one} and {other}. Write a check for each, or raise `within`."
