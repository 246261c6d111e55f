"""The ground that the hero has seen, as arrays indexed [x, y], kept in step with cell memory."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import product

import numpy as np
from numpy.typing import NDArray

from agent.core.relations import Cell
from agent.core.rulebook import Rulebook, Terrain
from agent.games.tiles.snapshot import Window
from agent.memory.cells import Cells

UNKNOWN = ord(" ")
CHUNK = 16
FRESH_AFTER = 500  # ticks after which ground is worth seeing again
DATED_EVERY = 20  # ticks between writing down when cells were seen, which changes with every step

Area = tuple[slice, slice]
Mask = NDArray[np.bool_]


class TileMap:
    def __init__(self, size: tuple[int, int], legend: Mapping[str, str], rules: Rulebook, cells: Cells) -> None:
        self.size = size
        self.legend = dict(legend)
        self.glyphs = np.full(size, UNKNOWN, np.uint8)
        self.seen = np.zeros(size, np.int32)
        self.in_view: Area = np.s_[0:0, 0:0]  # the window, less what lies outside the world
        self.chunks: dict[Cell, None] = {}  # that it touches
        self.counts: Counter[int] = Counter()  # known cells, by glyph
        self.version = 0  # grows whenever the ground changes
        self.refreshed = 0  # cells seen for the first time, or for the first time in long
        self.bounds = [*size, 0, 0]  # of all that is known: left, top, right, bottom
        self.codes = {name: ord(glyph) for glyph, name in legend.items()}
        self.go_by(rules)
        self._cells = cells
        self._window: tuple[Cell, list[str]] = (0, 0), []
        self._visible: Mask = np.zeros((0, 0), np.bool_)
        self._dates = self.seen[self.in_view]  # a view, so writing to it writes to `seen`
        self._undated: dict[Cell, None] = {}
        self._dated = 0
        self._recall()

    def go_by(self, rules: Rulebook) -> None:
        """The server's legend decides which glyph is what; the rulebook, what that terrain is like."""
        self.kinds = {ord(glyph): rules.terrain[name] for glyph, name in self.legend.items() if name in rules.terrain}
        self.walks = self.table(lambda terrain: terrain.walk and not terrain.deadly) > 0

    def table(self, value: Callable[[Terrain], int]) -> NDArray[np.int32]:
        """A value for each glyph, to be indexed by an array of glyphs."""
        table = np.zeros(128, np.int32)
        for code, terrain in self.kinds.items():
            table[code] = value(terrain)
        return table

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.size[0] and 0 <= cell[1] < self.size[1]

    def known(self, cell: Cell) -> bool:
        return not self.holds(cell) or self.glyphs.item(cell) != UNKNOWN

    def terrain(self, cell: Cell) -> Terrain | None:
        return self.kinds.get(self.glyphs.item(cell)) if self.holds(cell) else None

    def name_at(self, cell: Cell) -> str:
        return self.legend.get(chr(self.glyphs.item(cell)), "") if self.holds(cell) else ""

    def walkable(self, cell: Cell) -> bool:
        return self.holds(cell) and self.walks.item(self.glyphs.item(cell))

    def in_sight(self, cell: Cell) -> bool:
        (xs, ys), ((left, top), rows), (x, y) = self.in_view, self._window, cell
        return xs.start <= x < xs.stop and ys.start <= y < ys.stop and rows[y - top][x - left] != " "

    def around(self, cell: Cell, radius: int) -> Area:
        """A square, cut to what is known and a margin of the unknown."""
        left, top, right, bottom = self.bounds
        margin = 8
        return (
            slice(max(0, left - margin, cell[0] - radius), min(self.size[0], right + margin, cell[0] + radius + 1)),
            slice(max(0, top - margin, cell[1] - radius), min(self.size[1], bottom + margin, cell[1] + radius + 1)),
        )

    def see(self, window: Window, tick: int) -> None:
        if (window.at, window.rows) != self._window:
            self._window = window.at, window.rows
            self._take_in(window)
            long_unseen = self._dates < max(1, tick - FRESH_AFTER)
            self.refreshed += int(np.count_nonzero(long_unseen & self._visible))
        self._dates[self._visible] = max(1, tick)
        self._undated |= self.chunks
        if abs(tick - self._dated) >= DATED_EVERY:
            for chunk in self._undated:
                self._cells.seen.put(_key(chunk), tuple(self.seen[_area(chunk)].T.ravel().tolist()))
            self._undated, self._dated = {}, tick

    def _take_in(self, window: Window) -> None:
        shape = len(window.rows[0]), len(window.rows)
        rows = np.ndarray(shape, np.uint8, "".join(window.rows).encode(), order="F")
        x, y = window.at
        left, top = max(0, x), max(0, y)
        right, bottom = min(self.size[0], x + rows.shape[0]), min(self.size[1], y + rows.shape[1])
        area = slice(left, right), slice(top, bottom)
        shown = rows[left - x : right - x, top - y : bottom - y].copy()  # in the map's own order, which is quicker
        self.in_view, self._visible, self._dates = area, shown != UNKNOWN, self.seen[area]
        self.chunks = chunks_of(area)
        if self._paint(area, shown, self._visible):
            self._write_down(self.chunks)

    def in_sight_now(self) -> tuple[NDArray[np.uint8], NDArray[np.int32]]:
        """The glyphs and the dates of `in_view`, blank where something hides the cell."""
        return np.where(self._visible, self.glyphs[self.in_view], np.uint8(UNKNOWN)), self._dates * self._visible

    def hear(self, area: Area, glyphs: NDArray[np.uint8], seen: NDArray[np.int32]) -> Mask:
        """Take in what another has seen. Gives the cells of which the hero knew nothing later."""
        newer: Mask = (glyphs != UNKNOWN) & ((seen >= self.seen[area]) | (self.glyphs[area] == UNKNOWN))
        if self._paint(area, glyphs, newer):
            self._write_down(chunks_of(area))
        np.maximum(self.seen[area], seen, out=self.seen[area])
        self._undated |= chunks_of(area)
        return newer

    def _write_down(self, chunks: Iterable[Cell]) -> None:
        for chunk in chunks:
            text = self.glyphs[_area(chunk)].T.tobytes().decode()
            if not text.isspace() and self._cells.ground.get(_key(chunk)) != text:
                self._cells.ground.put(_key(chunk), text)

    def _paint(self, area: Area, shown: NDArray[np.uint8], known: Mask) -> bool:
        """Tells whether the ground has changed."""
        glyphs = self.glyphs[area]
        changed = (shown != glyphs) & known
        if not (new := shown[changed].tobytes()):
            return False
        for old in glyphs[changed].tobytes():
            if old != UNKNOWN:
                self.counts[old] -= 1
        self.counts.update(new)
        glyphs[changed] = shown[changed]
        self.version += 1
        left, top, right, bottom = self.bounds
        xs, ys = area
        self.bounds = [min(left, xs.start), min(top, ys.start), max(right, xs.stop), max(bottom, ys.stop)]
        return True

    def _recall(self) -> None:
        for key, text in self._cells.ground.items():
            cx, cy = map(int, key.split(","))
            area = _area((cx, cy))
            width, height = self.glyphs[area].shape
            if len(text) == width * height > 0:
                shown = np.frombuffer(text.encode(), np.uint8).reshape(height, width).T
                self._paint(area, shown, shown != UNKNOWN)
                if len(seen := self._cells.seen.get(key, ())) == len(text):
                    self.seen[area] = np.reshape(seen, (height, width)).T


def chunks_of(area: Area) -> dict[Cell, None]:
    across, down = (range(side.start // CHUNK, (side.stop - 1) // CHUNK + 1) for side in area)
    return dict.fromkeys(product(across, down))


def _key(chunk: Cell) -> str:
    return f"{chunk[0]},{chunk[1]}"


def _area(chunk: Cell) -> Area:
    return slice(chunk[0] * CHUNK, (chunk[0] + 1) * CHUNK), slice(chunk[1] * CHUNK, (chunk[1] + 1) * CHUNK)
