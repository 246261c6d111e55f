"""What the hero carries: what can be spared, and what is worth wearing."""

import math
from collections.abc import Iterator, Mapping

from agent.core.text import spoken
from agent.games.tiles.state import WorldState

FOOD_KEPT = 3
COMMON, CHEAP = 2, 5  # the most that the commonest goods are worth, and plain ones
PECKISH, HUNGRY = 0.6, 0.35  # shares of a full belly


def listed(goods: Mapping[str, int]) -> str:
    return ", ".join(f"{count} {spoken(item)}" for item, count in goods.items()) or "nothing"


def worth(state: WorldState, goods: Mapping[str, int]) -> int:
    return sum(state.value(item) * count for item, count in goods.items())


def merit(state: WorldState, item: str) -> int:
    stats = state.rules.items[item]
    return stats.damage + stats.armour + stats.light


def outdone_by(state: WorldState, item: str) -> str:
    """Something carried that does this gear's job at least as well: it may be the item itself."""
    items, slot = state.rules.items, state.rules.items[item].slot
    better = []
    if item in state.rules.tools:
        *_, ladder = (ground.tools for ground in state.rules.terrain.values() if item in ground.tools)
        better = [tool for tool in ladder[ladder.index(item) :] if state.has(tool)]
    elif slot:
        alike = [other for other in state.pack if other in items and items[other].slot == slot]
        better = [other for other in alike if merit(state, other) >= merit(state, item)]
    return max(better, key=state.value, default=item if state.has(item) else "")


def is_essential(state: WorldState, item: str, count: int) -> bool:
    """Whether parting with so many would leave the hero without something that it wears or works with."""
    best_of_its_kind = item in state.rules.gear and outdone_by(state, item) in ("", item)
    return (best_of_its_kind or item in state.you.worn) and count > 0 and state.has(item) <= count


def is_plain(state: WorldState, item: str) -> bool:
    """Known to be cheap, and neither gear nor a mould."""
    known = item in state.beliefs.guess.items or state.beliefs.proven("items", item, "value")
    equipment = item in state.rules.gear or item in state.you.worn or "mould" in item
    return known and not equipment and state.value(item) <= CHEAP


def rations(state: WorldState, item: str) -> int:
    """How many it takes to fill an empty belly."""
    food = state.rules.items[item].food if item in state.rules.items else 0
    return math.ceil(state.you.max_food / food) if food else 0


def upkeep(state: WorldState, item: str) -> int:
    """How many the hero needs for itself, whatever its work."""
    if item in state.rules.items and state.rules.items[item].food:
        return FOOD_KEPT
    is_best_gear = item in state.rules.gear and outdone_by(state, item) == item
    return 1 if is_best_gear or item in state.you.worn else 0


def unneeded(state: WorldState, item: str) -> int:
    """How many neither a rule, nor the work in hand, nor the hero's own upkeep has a claim on."""
    kept = max(state.must_keep(item), state.work.needs.get(item, 0), upkeep(state, item))
    return max(0, state.has(item) - kept)


def spare(state: WorldState, item: str) -> int:
    """How many could go without being missed."""
    return max(0, min(unneeded(state, item), state.has(item) - state.counted(f"ordered {item}")))


def upgrades(state: WorldState) -> Iterator[str]:
    """The gear carried that is better than what is worn."""
    items = state.rules.items
    for item in state.pack:
        if item in items and items[item].slot and item not in state.you.worn and outdone_by(state, item) == item:
            worn = [other for other in state.you.worn if other in items and items[other].slot == items[item].slot]
            if all(merit(state, other) < merit(state, item) for other in worn):
                yield item


def larder(state: WorldState) -> list[str]:
    """The food carried, the humblest first, and last what a rule holds back. The rules have the final say."""
    items = state.rules.items

    def reluctance(item: str) -> tuple[bool, bool, int]:
        return not state.may("eat", item), state.has(item) <= state.must_keep(item), state.value(item)

    return sorted((item for item in state.pack if item in items and items[item].food), key=reluctance)
