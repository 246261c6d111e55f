"""The scrolling map: what the server shows around the hero, layer by layer."""

from agent.core.relations import Cell, shifted
from agent.games.crossfire.wire.frames import LAYERS, CellChange, MapChanges, Scroll

VIEW = 25  # cells a side
SIGHT = VIEW // 2
FULL_LIGHT = 255
FIXED, LOOSE, LIVING, FLYING = slice(0, 3), slice(3, 6), slice(6, 8), slice(8, 10)


class Screen:
    """Cells keep their coordinates while the view scrolls over them. The server never tells the map's own."""

    def __init__(self) -> None:
        self.at: Cell = 0, 0  # the hero
        self.cells: dict[Cell, list[int]] = {}  # also beyond the view, where a big picture has its corner
        self.light: dict[Cell, int] = {}  # of the cells that are not fully lit
        self._changed: set[Cell] = set()

    def clear(self) -> None:
        self.cells, self.light, self._changed = {}, {}, set()

    def update(self, frame: MapChanges) -> None:
        for change in frame.changes:
            if isinstance(change, Scroll):
                self._scroll(change.by)
            else:
                self._change(change)

    def take_changes(self) -> set[Cell]:
        """The cells that have changed since this was last asked."""
        changed, self._changed = self._changed, set()
        return changed

    def move_to(self, at: Cell) -> None:
        """The hero's place has been recognised."""
        offset = shifted(at, self.at, -1)
        self.cells = {shifted(cell, offset): layers for cell, layers in self.cells.items()}
        self.light = {shifted(cell, offset): light for cell, light in self.light.items()}
        self.at, self._changed = at, set(self.cells)

    def _scroll(self, by: Cell) -> None:
        """The server sends again all that is not in both the old view and the new."""
        (x, y), self.at = self.at, shifted(self.at, by)
        xs = range(max(x, self.at[0]) - SIGHT, min(x, self.at[0]) + SIGHT + 1)
        ys = range(max(y, self.at[1]) - SIGHT, min(y, self.at[1]) + SIGHT + 1)
        for cell in [cell for cell in self.cells if cell[0] not in xs or cell[1] not in ys]:
            self._forget(cell)

    def _change(self, change: CellChange) -> None:
        cell = self.at[0] + change.at[0] - SIGHT, self.at[1] + change.at[1] - SIGHT
        if change.cleared:
            self._forget(cell)
        if change.layers or change.light is not None:
            layers = self.cells.setdefault(cell, [0] * LAYERS)
            for layer, face in change.layers.items():
                layers[layer] = face
        if change.layers:
            self._changed.add(cell)
        if change.light == FULL_LIGHT:
            self.light.pop(cell, None)
        elif change.light is not None:
            self.light[cell] = change.light

    def _forget(self, cell: Cell) -> None:
        self.cells.pop(cell, None)
        self.light.pop(cell, None)
        self._changed.discard(cell)
