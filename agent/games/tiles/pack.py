"""What the hero carries: what can be spared, what is worth wearing, and how to make room."""

from collections.abc import Mapping

from agent.core.skill import DONE, End, Outcome, Skill, attempt
from agent.core.text import spoken
from agent.games.tiles.state import WorldState

FOOD_KEPT = 3


def listed(goods: Mapping[str, int]) -> str:
    return ", ".join(f"{count} {spoken(item)}" for item, count in goods.items()) or "nothing"


def merit(state: WorldState, item: str) -> int:
    stats = state.rules.items[item]
    return stats.damage + stats.armour + stats.light


def outdone_by(state: WorldState, item: str) -> str:
    """Something carried that does this gear's job at least as well: it may be the item itself."""
    items, slot = state.rules.items, state.rules.items[item].slot
    alike = [other for other in state.pack if other in items and items[other].slot == slot] if slot else []
    better = [other for other in alike if merit(state, other) >= merit(state, item)]
    for ground in state.rules.terrain.values():
        if item in ground.tools:
            better = [tool for tool in ground.tools[ground.tools.index(item) :] if state.has(tool)]
    return max(better, key=state.value, default=item if state.has(item) else "")


def spare(state: WorldState, item: str) -> int:
    """How many could go without being missed."""
    if state.must_keep(item):
        return 0
    kept = state.keep.get(item, 0)
    if item in state.rules.items:
        if state.rules.items[item].food:
            kept = max(kept, FOOD_KEPT)
        elif item in state.you.worn or (item in state.rules.gear and outdone_by(state, item) == item):
            kept = max(kept, 1)
    return max(0, state.has(item) - kept)


def make_room(state: WorldState, count: int = 1, besides: str = "") -> Skill:
    """Drop the cheapest spare things until `count` more will fit."""
    while state.room < count:
        junk = [item for item in state.pack if item != besides and spare(state, item) and state.may("drop", item)]
        if not junk:
            return Outcome(End.REFUSED, "the pack is full, and nothing in it can be spared")
        item = min(junk, key=state.value)
        if not (outcome := (yield from attempt(f"drop {spare(state, item)} {item}"))):
            return outcome
    return DONE
