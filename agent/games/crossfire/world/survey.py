"""The area that the hero is in: its scenery, and what that amounts to as terrain and as things of note."""

import re
from collections.abc import Iterable, Mapping
from itertools import product
from typing import NamedTuple

from agent.core.relations import COMPASS, Cell, shifted
from agent.games.crossfire.wire.screen import FIXED, LIVING, LOOSE, SIGHT, Screen
from agent.games.crossfire.world.atlas import SIDE, Area, Atlas, Exit, cell_of, fixed_part, key_of
from agent.games.crossfire.world.fixtures import kind_of_picture
from agent.games.crossfire.world.lore import Lore
from agent.games.crossfire.world.pictures import Pictures, stem

# The terrain of a cell is that of the first of these roles that it has.
TERRAINS = ("wall", "gate", "barrier", "door", "hazard", "exit")
NOTED = ("exit", "lever", "sign", "bed", "gate", "door", "generator", "folk", "item", "fixture")
BREAKABLE = "*"  # stands among the pictures of a door or a weak wall, which the server counts among the living
EDGE_REACH = 4
MOST_TESTED = 1000  # cells of one area


class Reading(NamedTuple):
    terrain: str
    pictures: dict[str, str]  # by role


def scenery_in_view(screen: Screen, pictures: Pictures, lore: Lore, cells: Iterable[Cell]) -> dict[Cell, str]:
    scenery = {}
    for cell in cells:
        layers = screen.cells[cell]
        fixed = [pictures.name(face) for face in layers[FIXED] if face]
        for name in (pictures.name(face) for face in layers[LIVING] if face):
            if lore.is_built(name):
                fixed += [name, BREAKABLE]
        loose = [pictures.name(face) for face in layers[LOOSE] if face]
        if fixed:
            scenery[cell] = f"{'' if layers[0] else ' '}{' '.join(fixed)};{' '.join(loose)}"
    return scenery


class Survey:
    def __init__(self, area: str, atlas: Atlas, lore: Lore, pictures: Pictures) -> None:
        self.id = area
        self.scenery = atlas.scenery(area)
        self.terrain: dict[Cell, str] = {}
        self.noted: dict[str, dict[Cell, str]] = {role: {} for role in NOTED}  # their pictures
        self._atlas = atlas
        self._lore = lore
        self._pictures = pictures
        self._readings: dict[str, Reading] = {}
        self._read_with: object = None

    @property
    def area(self) -> Area:
        return self._atlas.areas[self.id]

    def see(self, screen: Screen, changed: Iterable[Cell]) -> set[Cell]:
        """Take in what has changed on the screen. Gives the cells whose terrain is new."""
        inside = (cell for cell in changed if 0 <= min(cell) <= max(cell) < SIDE)
        shown = scenery_in_view(screen, self._pictures, self._lore, inside)
        news = {cell: look for cell, look in shown.items() if self._is_news(cell, look)}
        self.scenery |= news
        self._atlas.remember(self.id, news)
        self._forget_vanished_exits(news)
        cells = set(news) | {cell for cell in self._around(screen.at) if cell not in self.terrain}
        if self._read_with != (self._lore.version, self._pictures.big_ones):
            self._read_with = self._lore.version, self._pictures.big_ones
            self._readings.clear()
            cells |= self.scenery.keys() | map(cell_of, self.area.tested)
        self.reread(cells)
        for cell in self._around(screen.at):
            self.terrain.setdefault(cell, "wall")  # what does not show from the next cell is void
        return cells

    def _forget_vanished_exits(self, news: Mapping[Cell, str]) -> None:
        """Such as a portal that has closed."""
        exits = self.area.exits
        shown = (exits[key] for key in map(key_of, news) if key in exits)
        small = (exit for exit in shown if exit.picture and exit.size == (1, 1) and not news[exit.at].startswith(" "))
        if gone := [exit.key for exit in small if len(self.pictures_at(exit.at)) == 1 and self._is_bare(exit)]:
            self._atlas.change(self.id, exits={key: exit for key, exit in exits.items() if key not in gone})

    def _is_bare(self, exit: Exit) -> bool:
        return stem(exit.picture) not in map(stem, re.split("[ ;]", self.scenery[exit.at]))

    def _around(self, at: Cell) -> list[Cell]:
        return [shifted(at, step) for step in COMPASS.values()]

    def _is_news(self, cell: Cell, look: str) -> bool:
        known = self.scenery.get(cell)
        return known != look and not (known and self._is_hidden(look))

    def _is_hidden(self, look: str) -> bool:
        """A big picture is sent at its corner even if that cell is out of sight, and then it has no floor."""
        return look.startswith(" ") and all(".x" in name or self._pictures.is_big(name) for name in look[:-1].split())

    def _reading(self, look: str) -> Reading:
        if look not in self._readings:
            fixed, _, loose = look.partition(";")
            roles = {self._lore.role(name, not layer): name for layer, name in enumerate(fixed.split(" ")) if name}
            if fixtures := [name for name in fixed.split() if kind_of_picture(stem(name))]:
                roles["fixture"] = fixtures[-1]
            for name in loose.split():
                role = "folk" if self._lore.is_folk(name) else self._lore.role(name)
                if role != "junk":
                    roles[role if role in ("generator", "folk") else "item"] = name
            terrain = next((role for role in TERRAINS if role in roles), "floor")
            if BREAKABLE in fixed:
                terrain, roles["door"] = "barrier", fixed.split()[-2]
            self._readings[look] = Reading("" if self._is_hidden(look) else terrain, roles)
        return self._readings[look]

    def reread(self, cells: Iterable[Cell]) -> None:
        tested, triggers = self.area.tested, self.area.triggers
        for cell in cells:
            look = self.scenery.get(cell, "")
            terrain, pictures = self._reading(look) if look else Reading("", {})
            is_open, looked = tested.get(key_of(cell), (False, None)) if tested else (False, None)
            if cell in triggers:
                terrain = "trigger"
            elif looked == fixed_part(look) and terrain != "gate":
                terrain = "floor" if is_open else "wall"
                pictures = {role: picture for role, picture in pictures.items() if role != "generator"}
            if terrain:
                self.terrain[cell] = terrain
            self._note(cell, pictures)

    def _note(self, cell: Cell, pictures: Mapping[str, str]) -> None:
        for role, noted in self.noted.items():
            if role in pictures:
                noted[cell] = pictures[role]
            elif cell in noted:
                del noted[cell]
        if picture := pictures.get("exit"):
            known, size = self.area.exits.get(key_of(cell)), self._pictures.size(picture)
            if not known or (known.by == "apply" and not known.to and known.size != size):
                self._atlas.put_exit(self.id, Exit(cell, picture, size=size))

    def test(self, cell: Cell, is_open: bool) -> None:
        """A step has shown the cell to be other than it looked. That holds until it looks different."""
        tested = {**self.area.tested, key_of(cell): (is_open, fixed_part(self.scenery.get(cell, "")))}
        self._atlas.change(self.id, tested=dict(list(tested.items())[-MOST_TESTED:]))
        self.reread([cell])

    def presume_edge(self, exit: Cell) -> None:
        """Invisible exits lie in rows along a map's edge. What is unseen near one is not worth walking up to."""
        for dx, dy in product(range(-EDGE_REACH, EDGE_REACH + 1), repeat=2):
            if (cell := shifted(exit, (dx, dy))) not in self.terrain:
                self.test(cell, is_open=False)

    def forget_tests(self, cells: Iterable[Cell]) -> None:
        doubted = set(map(key_of, cells))
        self._atlas.change(self.id, tested={key: test for key, test in self.area.tested.items() if key not in doubted})
        self.reread(map(cell_of, doubted))

    def exit_at(self, cell: Cell) -> Exit | None:
        return next((exit for exit in self.area.exits.values() if exit.by != "search" and cell in exit.cells), None)

    def pictures_at(self, cell: Cell) -> list[str]:
        return fixed_part(self.scenery.get(cell, "")).replace(BREAKABLE, "").split()

    def is_breakable(self, cell: Cell) -> bool:
        return BREAKABLE in fixed_part(self.scenery.get(cell, ""))

    def items_at(self, cell: Cell) -> list[str]:
        loose = self.scenery.get(cell, "").partition(";")[2].split()
        return [name for name in loose if not self._lore.is_folk(name)]

    def rows(self, glyphs: Mapping[str, str], cells: Iterable[Cell], at: Cell) -> tuple[Cell, list[str]]:
        """The corner and the glyphs of a box that holds these cells and the view, with all other cells blank."""
        shown = {cell: glyphs[terrain] for cell in cells if (terrain := self.terrain.get(cell))}
        xs, ys = zip(shifted(at, (SIGHT, SIGHT), -1), shifted(at, (SIGHT, SIGHT)), *shown, strict=True)
        left, top = min(xs), min(ys)
        rows = [[" "] * (max(xs) - left + 1) for _ in range(top, max(ys) + 1)]
        for (x, y), glyph in shown.items():
            rows[y - top][x - left] = glyph
        return (left, top), ["".join(row) for row in rows]
