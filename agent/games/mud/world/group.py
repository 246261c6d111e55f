"""Whom the server makes the hero follow, who is in its group, and how its friends are."""

from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

MOST_KEPT = 40


class Departure(NamedTuple):
    way: str
    when: float


@dataclass
class Hunt:
    """A search for a friend."""

    since: float  # they were last seen
    trail_end: str = ""  # the last room into which they are known to have gone since
    warm_until: float = 0  # while they are likely to be next door to it
    answered_in: str = ""  # the last room in which the server told where they are
    astray: set[str] = field(default_factory=set)  # rooms in which it did not
    depths: dict[str, int] = field(default_factory=dict)  # of the rooms looked into, from where they were last seen


class Group:
    def __init__(self) -> None:
        self.master = ""
        self.departures: deque[Departure] = deque(maxlen=MOST_KEPT)  # the master's, which the hero has yet to follow
        self.followers: set[str] = set()
        self.members: set[str] = set()  # by the last list
        self.listed_at: float | None = None  # None if that list is out of date
        self.health: dict[str, tuple[float, float]] = {}
        self.resting: dict[str, bool] = {}  # as seen since the room was last listed
        self.fled: dict[str, float] = {}
        self._hunt = Hunt(0)

    def hunt_since(self, when: float) -> Hunt:
        if when != self._hunt.since:
            self._hunt = Hunt(when)
        return self._hunt

    def forget(self) -> None:
        """A death or a new login may have ended any of it."""
        self.master, self.listed_at = "", None
        self.departures.clear()
        self.members.clear()

    def begin_list(self, now: float) -> None:
        self.members, self.listed_at = set(), now

    def note_member(self, name: str, health: int, most: int) -> None:
        if len(self.members) < MOST_KEPT:
            self.members.add(name)
            self.health = dict([*self.health.items(), (name, (health, most))][-2 * MOST_KEPT :])

    def drop_departures(self, before: float) -> None:
        while self.departures and self.departures[0].when <= before:
            self.departures.popleft()
