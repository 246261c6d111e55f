"""Whom the server makes the hero follow, who is in its group, and how its friends are."""

from collections import deque
from typing import NamedTuple

MOST_KEPT = 40


class Departure(NamedTuple):
    way: str
    when: float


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
