"""What the hero has learned of rooms beyond their exits: prey, wares, teachers and dangers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from agent.games.mud.world.map import RoomMap
from agent.memory.ledger import Ledger

LONGEST_WAIT = 900.0
LAIR = 2  # steps around a killer


@dataclass(frozen=True)
class Site:
    prey: tuple[str, ...] = ()  # the creatures seen here, by their keys in the bestiary
    emptied: float | None = None  # when it was last left without prey
    wait: float = 0  # seconds until prey is expected back
    wares: Mapping[str, int] | None = None  # names and prices; None until a list has been asked for
    beyond: Mapping[str, str] | None = None  # the names that the server gives to where its exits lead
    teacher: str = ""  # who is listed here as one
    roles: tuple[str, ...] = ()  # home, shop, guild, gym, peaceful, outfitter, corpse
    shunned_below: int = 0  # the hero's level from which it may come again
    shunned_until: float = 0
    danger: str = ""  # why


UNKNOWN = Site()


def _is_marked(site: Site) -> bool:
    return bool(site.roles or site.shunned_below or site.shunned_until)


class Sites:
    def __init__(self, sites: Ledger[Site]) -> None:
        self.all = sites
        self._marked: dict[str, None] = {}  # those that have had a role or a danger
        self._version = -1

    def marked(self) -> list[tuple[str, Site]]:
        """The few that have a role or a danger."""
        if self._version != self.all.version:  # the memories have been loaded
            self._marked = {key: None for key, site in self.all.items() if _is_marked(site)}
            self._version = self.all.version
        return [(key, self.get(key)) for key in self._marked]

    def get(self, key: str) -> Site:
        return self.all.get(key, UNKNOWN)

    def note(self, key: str, **facts: Any) -> None:
        if (site := replace(self.get(key), **facts)) != self.get(key):
            is_current = self._version == self.all.version
            self.all.put(key, site)
            if _is_marked(site):
                self._marked[key] = None
            if is_current:
                self._version = self.all.version

    def with_role(self, role: str) -> list[str]:
        return [key for key, site in self.marked() if role in site.roles]

    def set_role(self, key: str, role: str, holds: bool = True) -> None:
        others = tuple(other for other in self.get(key).roles if other != role)
        self.note(key, roles=(*others, role) if holds else others)

    def is_dangerous(self, key: str, level: int, now: float) -> bool:
        site = self.all.get(key)
        return bool(site and (level < site.shunned_below or now < site.shunned_until))

    def shun_around(self, key: str, rooms: RoomMap, level: int) -> None:
        """What attacks unprovoked may wander, and seldom lives alone."""
        steps = {key: 0}
        for near, _, far in rooms.spread(key):
            steps[far] = steps[near] + 1
            if steps[far] > LAIR:
                return
            if "home" not in self.get(far).roles and self.get(far).shunned_below <= level:
                self.note(far, shunned_below=level + 2, danger="near where the hero was killed")

    def visited(self, key: str, prey: list[str], now: float, usual_wait: float) -> None:
        """The wait for prey's return shortens when it is found back, and grows when it is not."""
        site = self.get(key)
        waited = site.emptied is not None and now - site.emptied >= site.wait
        if prey:
            wait = site.wait * 0.7 if site.emptied is not None else site.wait or usual_wait
            self.note(key, prey=tuple(prey), emptied=None, wait=max(usual_wait / 2, wait))
        elif site.prey and (waited or site.emptied is None):
            self.note(key, emptied=now, wait=min(LONGEST_WAIT, site.wait * 2) if waited else site.wait)
