"""Making room in a full pack. Nothing is dropped unless it makes room enough, and is worth no more than the gain."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from agent.core.option import Option
from agent.core.skill import DONE, End, Event, Outcome, Skill, attempt
from agent.core.text import spoken
from agent.games.tiles.crafting.pack import CHEAP, COMMON, HUNGRY, listed, upkeep, worth
from agent.games.tiles.state import WorldState
from agent.language.intent import Intent

Goods = Mapping[str, int]

BY_THE_TREE = ("get", "gather", "make", "build", "wall")  # verbs that have a recipe tree of their own
PROMISING = ("give", "put", "store", "trade", "accept", "price")


@dataclass(frozen=True)
class Clearance:
    """What would have to go, or why nothing will do."""

    goods: Goods = field(default_factory=dict)
    refusal: str = ""


def _droppable(state: WorldState, needs: Goods, besides: str, even_ordered: bool) -> dict[str, int]:
    """The cheapest first."""
    promised = {step.noun for step in state.work.planned() if step.verb in PROMISING}
    goods = {}
    for item in sorted(state.pack, key=state.value):
        ordered = 0 if even_ordered else state.counted(f"ordered {item}")
        count = state.has(item) - max(state.must_keep(item), needs.get(item, 0), upkeep(state, item), ordered)
        if count > 0 and item != besides and item not in promised and state.may("drop", item):
            goods[item] = count
    return goods


def _first(goods: Goods, count: int) -> dict[str, int]:
    taken: dict[str, int] = {}
    for item, number in goods.items():
        if wanted := min(number, count - sum(taken.values())):
            taken[item] = wanted
    return taken


def _why_full(state: WorldState, needs: Goods, besides: str) -> str:
    unordered = _droppable(state, needs, besides, even_ordered=False)
    ordered = {item: n for item, n in _droppable(state, needs, besides, True).items() if item not in unordered}
    if ordered:
        if state.has(besides):
            ordered[besides] = state.has(besides)
        return f"what was ordered ({listed(ordered)})"
    rules = (state.rule_against("drop", item) for item in state.pack if item != besides)
    if rule := next(filter(None, rules), ""):
        return f"what may not be dropped ({rule})"
    return "what is needed"


def clearance(state: WorldState, count: int, needs: Goods, besides: str, even_ordered: bool = False) -> Clearance:
    """How `count` more things could be made to fit, beside what the work `needs`."""
    excess = count - state.room
    if excess <= 0:
        return Clearance()
    if state.work.for_stranger:
        return Clearance(refusal="the pack is too full, and nothing is dropped on an errand")
    goods = _first(_droppable(state, needs, besides, even_ordered), excess)
    if sum(goods.values()) == excess:
        return Clearance(goods)
    cause = _why_full(state, needs, besides)
    return Clearance(refusal=f"the pack is full of {cause}; drop or store {excess} more first")


def _gain(state: WorldState, work: Intent, needs: Goods) -> int:
    """A thing is worth its value, or else its raw materials."""
    raw = {item: count for item, count in needs.items() if item in state.sources and item != work.noun}
    return max(state.value(work.noun) * work.number("count", 1), worth(state, raw))


def _waste(goods: Goods, gained: str) -> str:
    return f"making room in the full pack would drop {listed(goods)}, worth more than the {spoken(gained) or 'gain'}"


def with_room(state: WorldState, option: Option, work: Intent, count: int, needs: Goods) -> Option:
    """The option of a step that adds up to `count` things to the pack, held back if that would cost goods.

    With nothing that could be dropped, nothing can be lost, so the step goes as far as there is room.
    """
    if state.room > 0 and not _droppable(state, needs, work.noun, even_ordered=False):
        return option
    found = clearance(state, count, needs, work.noun)
    if worth(state, found.goods) > _gain(state, work, needs):
        option = option.but(irreversible=_waste(found.goods, work.noun))
    return option.withhold(found.refusal, "there is room")


def _allowance(state: WorldState, count: int, wanted: str) -> float:
    """The worth that may be dropped for so many of what is wanted, or to dig a way."""
    work, you, stats = state.work.step, state.you, state.rules.items.get(wanted)
    famished = stats and stats.food and you.food <= you.max_food * HUNGRY
    if famished or (work and work.anyway):
        return math.inf
    gain = state.value(wanted) * count if wanted else COMMON
    if not work:
        lacking = [item for item, number in state.work.needs.items() if state.has(item) < number]
        return max(gain, CHEAP * count, *map(state.value, lacking))
    return max(gain, COMMON, _gain(state, work, state.work.needs)) if work.verb in BY_THE_TREE else gain


def make_room(state: WorldState, count: int = 1, besides: str = "") -> Skill:
    """Drop the cheapest spare things until `count` more fit. What was ordered goes last, and never for an order."""
    while state.room < count:
        allowance, found = _allowance(state, count, besides), clearance(state, count, state.work.needs, besides)
        if not state.work.step and (found.refusal or worth(state, found.goods) > allowance):
            found = clearance(state, count, state.work.needs, besides, even_ordered=True)
        if found.refusal or worth(state, found.goods) > allowance:
            return Outcome(End.REFUSED, found.refusal or _waste(found.goods, besides))
        item, number = next(iter(found.goods.items()))
        if not state.work.step and state.value(item) <= COMMON:  # all of the rubble, or it would be one at every step
            number = _droppable(state, state.work.needs, besides, even_ordered=False).get(item, number)
        had = state.has(item)
        if not (outcome := (yield from attempt(f"drop {number} {item}"))):
            return outcome
        if state.has(item) >= had:
            return Outcome(End.REFUSED, f"the {spoken(item)} could not be dropped")
        state.news.append(Event("dropped", f"Dropped {number} {spoken(item)} to make room"))
    return DONE
