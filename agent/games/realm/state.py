"""The realm's state: a tile world with a market."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property

from agent.core.relations import Cell
from agent.games.realm.market import Market
from agent.games.tiles.snapshot import Snapshot
from agent.games.tiles.state import WorldState


class RealmState(WorldState):
    _parting = ""  # the item that is being dropped, stowed or given just now

    @cached_property
    def market(self) -> Market:
        return Market(self)

    def see(self, frame: Snapshot) -> None:
        if frame.you.pack != self.pack:
            self._note_drift(frame.you.pack)
        super().see(frame)

    def _note_drift(self, pack: Mapping[str, int]) -> None:
        """What is eaten or found on the way must not count toward a step that hands goods over."""
        for item in {**self.pack, **pack}:
            change = pack.get(item, 0) - self.has(item)
            if item == self._parting and change < 0:
                self._parting = ""
            elif change:
                self.memory.counters.put(f"drift {item}", self.counted(f"drift {item}") + change)

    @contextmanager
    def parting_with(self, item: str) -> Iterator[None]:
        self._parting = item
        try:
            yield
        finally:
            self._parting = ""

    @contextmanager
    def unmined(self, centre: Cell, radius: int) -> Iterator[None]:
        """Dig nothing near a cell meanwhile."""
        area = self.map.around(centre, radius)
        self.ways.barred[area] = self.geography.mask(
            area, tuple(name for name, it in self.rules.terrain.items() if it.tools)
        )
        self.ways.forget()
        try:
            yield
        finally:
            self.ways.barred[area] = False
            self.ways.forget()
