"""The hero's friends as they were last seen, and its party."""

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from agent.core.relations import Cell, Place, shifted
from agent.games.crossfire.wire.screen import FLYING
from agent.games.crossfire.world.creatures import HEALTH_BAR, Creature

if TYPE_CHECKING:
    from agent.games.crossfire.world.state import CrossfireState

FULL_BAR = 30
BAR = re.compile(rf"{HEALTH_BAR}\w*_(\d{{1,2}})\b")


@dataclass
class Track:
    place: Place
    heading: Cell = (0, 0)  # their last step
    is_followed: bool = False  # to its end, since they were last seen
    tried: set[Place] = field(default_factory=set)  # exits, since then
    trodden: set[Cell] = field(default_factory=set)  # in search of one that is hidden


class Comrades:
    def __init__(self) -> None:
        self.tracks: dict[str, Track] = {}
        self.looks: dict[str, str] = {}  # each one's picture
        self.health: dict[str, float] = {}  # as a share
        self.has_bars = False  # the server is set to show everybody's health
        self.playing: set[str] = set()  # who can be told something from afar
        self.party = ""
        self.members: set[str] = set()

    def leave_world(self) -> None:
        self.party, self.members, self.playing = "", set(), set()

    def note_leaving(self, name: str) -> None:
        self.members.discard(name)
        self.playing.discard(name)

    def note_playing(self, name: str) -> None:
        self.playing.add(name)

    def note_party(self, party: str, members: set[str]) -> None:
        self.party, self.members = party, members

    def looking_like(self, creature: Creature | None, state: "CrossfireState") -> tuple[str, ...]:
        """The friends whom it may be: no name can be asked in the dark, and none is known at first sight."""
        if not creature or creature.was_looked_at or creature.kind not in self.looks.values():
            return ()
        named = {other.name for other in state.tracker.creatures.values() if other.seen == state.tick}
        return tuple(name for name, kind in self.looks.items() if kind == creature.kind and name not in named)

    def see(self, state: "CrossfireState") -> None:
        if not (names := state.memory.friends.names):
            return
        self.has_bars = self.has_bars or any(_bar(state, being.at) for being in state.in_sight)
        for name in names:
            if not (friend := state.friend(name)):
                continue
            if friend.name:
                self.looks[name] = friend.kind
                self.playing.add(name)
            self.health[name] = (_bar(state, friend.at) or FULL_BAR) / FULL_BAR
            self._track(name, state.place_of(friend.at), friend.at)

    def _track(self, name: str, place: Place, cell: Cell) -> None:
        last = self.tracks.get(name)
        if not (last and last.place.cell and last.place.area == place.area):
            self.tracks[name] = Track(place)
            return
        dx, dy = shifted(cell, last.place.cell, -1)
        self.tracks[name] = Track(place, (_sign(dx), _sign(dy)) if dx or dy else last.heading)


def _sign(number: int) -> int:
    return max(-1, min(1, number))


def _bar(state: "CrossfireState", cell: Cell) -> int:
    pictures = map(state.pictures.name, state.screen.cells.get(cell, [])[FLYING])
    return next((int(found[1]) for found in map(BAR.match, pictures) if found), 0)
