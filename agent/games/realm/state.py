"""The realm's state: a tile world with a market."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from agent.core.relations import Cell
from agent.games.realm.market import Market
from agent.games.tiles.state import WorldState


class RealmState(WorldState):
    @cached_property
    def market(self) -> Market:
        return Market(self)

    @contextmanager
    def unmined(self, centre: Cell, radius: int) -> Iterator[None]:
        """Dig nothing near a cell meanwhile."""
        area = self.map.around(centre, radius)
        self.barred[area] = self.geography.mask(
            area, tuple(name for name, it in self.rules.terrain.items() if it.tools)
        )
        self._distance_maps.clear()
        try:
            yield
        finally:
            self.barred[area] = False
            self._distance_maps.clear()
