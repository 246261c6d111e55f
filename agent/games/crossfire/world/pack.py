"""Which of the things carried a noun means, which the rules hold back, and which the hero cannot do without.

A lot is an item whose `amount` is the part of its stack that is meant.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from agent.games.crossfire.wire.frames import Item
from agent.games.crossfire.world import items
from agent.games.crossfire.world.items import (
    APPLIED,
    CURSED,
    FOOD,
    LOCKED,
    MONEY,
    UNPAID,
    is_food,
    noun_of,
    nouns_of,
    slot_of,
)
from agent.games.crossfire.world.state import CrossfireState
from agent.language.intent import Intent
from agent.language.standing_rules import KEEP

MEALS_RESERVED = 5  # of each kind, whoever asks


def named(state: CrossfireState, noun: str) -> list[Item]:
    """The least precious first."""

    def worth(item: Item) -> tuple[int, ...]:
        return item.flags & LOCKED, item.flags & APPLIED, not item.flags & CURSED, state.goods.is_uncursed(item)

    carried = state.goods.carried
    found = [item for item in carried if noun in nouns_of(item)]
    return sorted(found or [item for item in carried if item.name == state.trade.bought.get(noun)], key=worth)


def meant(state: CrossfireState, noun: str, count: int) -> list[Item]:
    """So many of those of a name. Of several kinds, those that no rule keeps, if they are enough."""
    stacks = larder(state) if noun == FOOD and total(larder(state)) >= count else named(state, noun)
    free = unkept(state, stacks)
    return first(free if total(free) >= count else stacks, count)


def total(lots: Iterable[Item]) -> int:
    return sum(lot.amount for lot in lots)


def first(lots: Iterable[Item], count: int) -> list[Item]:
    taken: list[Item] = []
    for lot in lots:
        if (amount := min(lot.amount, count - total(taken))) > 0:
            taken.append(lot._replace(amount=amount))
    return taken


def _counted_as(state: CrossfireState, item: Item) -> set[str]:
    kept = {rule.noun for rule in state.standing_rules if rule.verb == KEEP}
    return {noun_of(item)} | (nouns_of(item) & kept)


def tally(state: CrossfireState, lots: Iterable[Item]) -> dict[str, int]:
    """By the nouns that a rule can keep."""
    counts = Counter[str]()
    for lot in lots:
        counts.update(dict.fromkeys(_counted_as(state, lot), lot.amount))
    return dict(counts)


def unkept(state: CrossfireState, lots: Iterable[Item]) -> list[Item]:
    """As much of them as no rule holds back."""
    rules = [rule for rule in state.standing_rules if rule.verb == KEEP]
    left, free = Counter(tally(state, state.goods.carried) if rules else {}), []
    for lot in lots:
        nouns = _counted_as(state, lot)
        limits = [left[rule.noun] - rule.count if rule.count else 0 for rule in rules if rule.noun in nouns]
        if (amount := min([lot.amount, *limits])) > 0:
            free.append(lot._replace(amount=amount))
            left.subtract(dict.fromkeys(nouns, amount))
    return free


def is_meal(state: CrossfireState, item: Item) -> bool:
    return is_food(item) and not item.flags & UNPAID and item.name not in state.goods.inedible


def larder(state: CrossfireState) -> list[Item]:
    """Flesh first, since it is heavy for what it gives."""
    meals = (item for item in state.goods.carried if is_meal(state, item))
    return sorted(meals, key=lambda item: item.type in items.MEALS)


def food(state: CrossfireState) -> list[Item]:
    """What may be eaten."""
    return unkept(state, larder(state))


def _is_tool(state: CrossfireState, item: Item) -> bool:
    if items.is_gear(item) or item.type in items.BOWS:
        return state.goods.is_uncursed(item)
    return item.type in items.LIGHTS or item.type in items.CONTAINERS


def _is_essential(state: CrossfireState, lot: Item, left: list[Item]) -> bool:
    if lot.flags & APPLIED or lot.tag in state.goods.last_worn.values():
        return True
    if lot.type in items.KEYS:
        return all(item.name != lot.name for item in left)
    stand_ins = (item for item in left if slot_of(item) == slot_of(lot) and _is_tool(state, item))
    return _is_tool(state, lot) and not any(stand_ins)


def are_essential(state: CrossfireState, lots: Sequence[Item]) -> bool:
    """Whether they hold gear that is in use or was last, or leave the hero with no tool of some kind."""
    gone = {lot.tag: lot.amount for lot in lots}
    left = [item for item in state.goods.carried if item.amount > gone.get(item.tag, 0)]
    return any(_is_essential(state, lot, left) for lot in lots)


def unneeded(state: CrossfireState) -> list[Item]:
    """What the hero has no use for, the heaviest first."""
    lots, left = [], state.goods.carried
    for item in sorted(left, key=lambda item: -item.weight):
        if item.type == MONEY or item.type in items.KEYS or is_food(item) or item.flags & (LOCKED | UNPAID):
            continue
        if state.is_archer and (item.type in items.MISSILES or (item.type in items.BOWS and _is_tool(state, item))):
            continue
        others = [other for other in left if other is not item]
        if not _is_essential(state, item, others):
            lots.append(item)
            left = others
    return unkept(state, lots)


def spare(state: CrossfireState, noun: str, plan: Sequence[Intent]) -> int:
    """For a stranger: plain meals, beyond a reserve. The wire does not tell what anything else is worth."""
    stacks = named(state, noun)
    is_plain = all(
        item.type in items.MEALS and " of " not in item.name and not item.flags & (LOCKED | UNPAID) for item in stacks
    )
    if not is_plain or any(intent.noun in (noun, FOOD) for intent in plan):
        return 0
    return max(0, total(stacks) - MEALS_RESERVED)
