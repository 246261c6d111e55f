"""What a deed can be seen to change. All of it but the gauges is also the setting in which the deed is done."""

from collections.abc import Hashable, Mapping
from typing import NamedTuple


class Scene(NamedTuple):
    """Its parts are compared with those of later scenes, so none of them may be changed afterwards."""

    place: Hashable
    goods: Mapping[str, int]
    target: Hashable = None  # what is within reach, and how it stands
    body: Hashable = None  # posture, wants, skills and gear in use
    vitals: tuple[int, ...] = ()  # they fall by themselves, so only a rise counts
    health: int = 0
    max_health: int = 0
    is_calm: bool = True  # nothing is known that could be hurting the hero
    place_matters: bool = True  # else `target` tells all that does, but for a step

    @property
    def setting(self) -> Hashable:
        return frozenset(self.goods.items()), self.target, self.body

    def changes_since(self, before: "Scene") -> set[str]:
        changed = {
            part for part in ("place", "goods", "target", "body") if getattr(self, part) != getattr(before, part)
        }
        if any(now > then for now, then in zip(self.vitals, before.vitals, strict=False)):
            changed.add("vitals")
        return changed
