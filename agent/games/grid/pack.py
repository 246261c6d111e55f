"""What the hero carries: what can be spared, what is worth wearing, and how to make room."""

from collections.abc import Mapping

from agent.core.skill import DONE, End, Outcome, Skill, attempt
from agent.core.text import spoken
from agent.games.grid.scene import Scene

FOOD_KEPT = 3


def listed(goods: Mapping[str, int]) -> str:
    return ", ".join(f"{count} {spoken(item)}" for item, count in goods.items()) or "nothing"


def merit(scene: Scene, item: str) -> int:
    stats = scene.rules.items[item]
    return stats.damage + stats.armour + stats.light


def outdone_by(scene: Scene, item: str) -> str:
    """Something carried that does this gear's job at least as well: it may be the item itself."""
    items, slot = scene.rules.items, scene.rules.items[item].slot
    alike = [other for other in scene.pack if other in items and items[other].slot == slot] if slot else []
    better = [other for other in alike if merit(scene, other) >= merit(scene, item)]
    for ground in scene.rules.terrain.values():
        if item in ground.tools:
            better = [tool for tool in ground.tools[ground.tools.index(item) :] if scene.has(tool)]
    return max(better, key=scene.value, default=item if scene.has(item) else "")


def spare(scene: Scene, item: str) -> int:
    """How many could go without being missed."""
    if scene.sworn_to_keep(item):
        return 0
    kept = scene.keep.get(item, 0)
    if item in scene.rules.items:
        if scene.rules.items[item].food:
            kept = max(kept, FOOD_KEPT)
        elif item in scene.you.worn or (item in scene.rules.gear and outdone_by(scene, item) == item):
            kept = max(kept, 1)
    return max(0, scene.has(item) - kept)


def make_room(scene: Scene, count: int = 1, besides: str = "") -> Skill:
    """Drop the cheapest spare things until `count` more will fit."""
    while scene.room < count:
        junk = [item for item in scene.pack if item != besides and spare(scene, item) and scene.may("drop", item)]
        if not junk:
            return Outcome(End.REFUSED, "the pack is full, and nothing in it can be spared")
        item = min(junk, key=scene.value)
        if not (outcome := (yield from attempt(f"drop {spare(scene, item)} {item}"))):
            return outcome
    return DONE
