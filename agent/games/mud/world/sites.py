"""What the hero has learned of rooms beyond their exits: prey, wares, teachers and dangers."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import chain, repeat
from typing import Any

from agent.games.mud.world.map import RoomMap
from agent.memory.ledger import Ledger

LONGEST_WAIT = 900.0
TOO_SOON = 0.4  # of the wait
HEED = 0.4  # what one visit weighs against all before it
MOST_KINDS = 6  # of creature, for each room
NEAR_A_KILLER = "near where the hero was killed"
FLED = "fled from"
SCARE_LASTS = 900.0  # seconds; what it fled from may wander, and the room may be the only way through
LAIR = 2  # steps around a killer


@dataclass(frozen=True)
class Site:
    prey: tuple[str, ...] = ()  # the creatures seen here, by their keys in the bestiary
    numbers: tuple[float, ...] = ()  # how many of each are usually found; under one for those that wander
    emptied: float | None = None  # when it was last left without prey
    wait: float = 0  # seconds until prey is expected back
    toll: int = 1  # the moves that it last took to come in
    wares: Mapping[str, int] | None = None  # names and prices; None until a list has been asked for
    beyond: Mapping[str, str] | None = None  # the names that the server gives to where its exits lead
    teacher: str = ""  # who is listed here as one
    roles: tuple[str, ...] = ()  # home, shop, guild, gym, peaceful, outfitter, corpse
    shunned_below: int = 0  # the hero's level from which it may come again
    shunned_until: float = 0
    danger: str = ""  # why

    @property
    def expected(self) -> dict[str, float]:
        return dict(zip(self.prey, chain(self.numbers, repeat(HEED)), strict=False))

    def due(self, now: float) -> float:
        """The chance that its creatures are back."""
        if self.emptied is None or now - self.emptied >= self.wait:
            return 1
        share = (now - self.emptied) / self.wait
        return share if share >= TOO_SOON else 0


UNKNOWN = Site()


def _is_marked(site: Site) -> bool:
    return bool(site.roles or site.shunned_below or site.shunned_until)


class Sites:
    def __init__(self, sites: Ledger[Site]) -> None:
        self.all = sites
        self._marked: dict[str, None] = {}  # those that have had a role or a danger
        self._version = -1
        self._last_visited = ""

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
        if not site or (site.danger.startswith(FLED) and now > site.shunned_until + SCARE_LASTS):
            return False
        return level < site.shunned_below or now < site.shunned_until

    def shun_around(self, key: str, rooms: RoomMap, level: int) -> None:
        """What attacks unprovoked may wander, and seldom lives alone."""
        steps = {key: 0}
        for near, _, far in rooms.spread(key):
            steps[far] = steps[near] + 1
            if steps[far] > LAIR:
                return
            if "home" not in self.get(far).roles and self.get(far).shunned_below <= level:
                self.note(far, shunned_below=level + 2, danger=NEAR_A_KILLER)

    def visited(self, key: str, creatures: list[str], has_prey: bool, now: float, usual_wait: float) -> None:
        """Creatures are counted as the hero comes in, before it has killed any."""
        if key != self._last_visited and (creatures or self.get(key).prey):
            self._count(key, Counter(creatures), now, usual_wait)
            self.note(key, emptied=now)
        self._last_visited = key
        site = self.get(key)
        if has_prey:
            self.note(key, prey=site.prey or tuple(creatures), emptied=None, wait=site.wait or usual_wait)
        elif site.prey and site.emptied is None:
            self.note(key, emptied=now)

    def _count(self, key: str, seen: Counter[str], now: float, usual_wait: float) -> None:
        """The wait for their return shortens when they are found back, and grows when they are not."""
        site = self.get(key)
        before, due = site.expected, site.due(now)
        numbers = {}
        for one in {**before, **seen}:
            usual = before.get(one, 0)
            numbers[one] = round(min(usual + HEED * (seen[one] - due * usual), max(usual, seen[one])), 2)
        likeliest = sorted(numbers, key=lambda one: -numbers[one])[:MOST_KINDS]
        wait = site.wait or usual_wait
        if site.emptied is not None and seen:
            wait = max(usual_wait, 0.7 * wait)
        elif site.emptied is not None and due == 1:
            wait = max(usual_wait, min(LONGEST_WAIT, 2 * wait))
        self.note(key, prey=tuple(likeliest), numbers=tuple(numbers[one] for one in likeliest), wait=wait)
