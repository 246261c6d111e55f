"""The memory of many maps, joined by exits, and the recognising of a place that has been seen before.

An area is a stretch of ground with one set of coordinates. That is usually one of the server's maps, but outdoor maps
join without a seam, and a map with teleporters may be met as several areas.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count, islice
from sys import intern
from typing import Any

from agent.core.relations import Cell, shifted
from agent.core.text import spoken
from agent.games.crossfire.naming import slug
from agent.games.crossfire.wire.screen import VIEW
from agent.memory import Memory
from agent.memory.ledger import Ledger

SIDE = 512  # of an area
CENTRE = SIDE // 2, SIDE // 2  # where a new one is entered
CHUNK = 16
PAYING = 50  # experience from which an area counts as worth the visit
ENOUGH_ALIKE = 20  # cells, for a place to be recognised
OTHER_CELL, OTHER_EXIT = 3, 15  # cells alike that one difference outweighs
MOST_VOTES, PLACES_TRIED = 5000, 8


def key_of(cell: Cell) -> str:
    return intern(f"{cell[0]},{cell[1]}")  # every area has much the same keys, and few looks


def cell_of(key: str) -> Cell:
    x, y = key.removesuffix("?").split(",")
    return int(x), int(y)


def apart(a: Cell, b: Cell) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def is_well_inside(cell: Cell) -> bool:
    """Whether all that can be seen from there lies in the area."""
    return VIEW <= min(cell) <= max(cell) < SIDE - VIEW


def fixed_part(scenery: str) -> str:
    """A cell's scenery is the names of its fixed pictures from the floor up, a semicolon, and those of loose items."""
    return scenery.partition(";")[0]


@dataclass(frozen=True)
class Exit:
    at: Cell  # of a building, its bottom right cell
    picture: str = ""  # empty if it is invisible
    name: str = ""
    size: Cell = (1, 1)
    by: str = "apply"  # or step; or search, for a way back that has yet to be found
    to: str = ""  # an area; empty until it has been taken
    arrives: Cell = (0, 0)
    failures: int = 0

    @property
    def key(self) -> str:
        return f"{key_of(self.at)}?" if self.by == "search" else key_of(self.at)

    @property
    def is_mat(self) -> bool:
        return "shop_mat" in self.picture

    @property
    def cells(self) -> list[Cell]:
        return [(self.at[0] - dx, self.at[1] - dy) for dx in range(self.size[0]) for dy in range(self.size[1])]


@dataclass(frozen=True)
class Area:
    id: str
    name: str
    path: str  # the server's name for its map, or for the folder of the outdoor maps
    entrance: Cell = CENTRE  # where the hero last came in
    exits: Mapping[str, Exit] = field(default_factory=dict)
    zones: Mapping[str, str] = field(default_factory=dict)  # exits and entrances with one label can reach each other
    tested: Mapping[str, tuple[bool, str]] = field(default_factory=dict)  # a cell's being open, and its look then
    depth: int = 0  # areas with nothing to fight that lie between here and one that had, or the start
    earned: int = 0  # experience
    idle: int = 0  # ticks spent here, less credit for what was earned
    returns: int = 0  # second chances that it has been given since it last paid
    unexplored: bool = True
    renews: bool = False  # it has paid well on a return that showed no new ground
    left: float = 0  # when
    unsafe_below: int = 0  # a level
    daunt: int = 0  # the full health that it takes to try the least of the foes that were left alone here
    deaths: int = 0
    is_shop: bool = False

    @property
    def title(self) -> str:
        """Its name, with the number that tells it from others of that name."""
        return self.name + spoken(self.id.removeprefix(slug(self.name))) if slug(self.name) else spoken(self.id)

    @property
    def is_barren(self) -> bool:
        return self.depth > 0 and self.earned < PAYING

    @property
    def triggers(self) -> set[Cell]:
        """The exits that work when stepped on."""
        return {exit.at for exit in self.exits.values() if exit.by == "step"}

    def zone_at(self, cell: Cell) -> str | None:
        return self.zones.get(key_of(cell))


class Atlas:
    def __init__(self, memory: Memory) -> None:
        self.areas: Ledger[Area] = memory.add_ledger("areas", Area, 1000)
        self.chunks: Ledger[dict[str, str]] = memory.add_ledger("scenery", dict[str, str], 8000)

    def change(self, area: str, **changes: Any) -> None:
        if area in self.areas:
            self.areas.put(area, replace(self.areas[area], **changes))

    def put_exit(self, area: str, exit: Exit) -> None:
        self.change(area, exits={**self.areas[area].exits, exit.key: exit})

    def add(self, name: str, path: str, depth: int) -> str:
        plain = slug(name) or "somewhere"
        ids = (plain if number == 1 else f"{plain}_{number}" for number in count(1))
        area = Area(next(each for each in ids if each not in self.areas), name, path, depth=depth)
        for key in self._chunk_keys(area.id):  # of a forgotten area with the same name
            self.chunks.drop(key)
        self.areas.put(area.id, area)
        return area.id

    def _chunk_keys(self, area: str) -> list[str]:
        prefix = f"{area}/"
        return [key for key in self.chunks if key.startswith(prefix)]

    def scenery_chunks(self, area: str) -> dict[str, dict[str, str]]:
        return {key.partition("/")[2]: self.chunks[key] for key in self._chunk_keys(area)}

    def scenery(self, area: str) -> dict[Cell, str]:
        return {cell_of(key): look for chunk in self.scenery_chunks(area).values() for key, look in chunk.items()}

    def look_at(self, area: str, cell: Cell) -> str:
        return self.chunks.get(f"{area}/{cell[0] // CHUNK},{cell[1] // CHUNK}", {}).get(key_of(cell), "")

    def remember(self, area: str, scenery: Mapping[Cell, str]) -> None:
        chunks: dict[str, dict[str, str]] = {}
        for (x, y), look in scenery.items():
            chunks.setdefault(f"{area}/{x // CHUNK},{y // CHUNK}", {})[key_of((x, y))] = intern(look)
        for key, looks in chunks.items():
            self.chunks.put(key, self.chunks.get(key, {}) | looks)

    def recognise(
        self, path: str, view: Mapping[Cell, str], expected: Exit | None, exits: Collection[Cell] = ()
    ) -> tuple[str, Cell] | None:
        """The area and the cell from which the fixed scenery looks like `view`. Cells count from the hero."""
        best, found = 0, None
        for area in self.areas.values():
            is_expected = expected is not None and expected.to == area.id
            if path != area.path and not is_expected:
                continue
            known = {cell: fixed_part(look) for cell, look in self.scenery(area.id).items()}
            likely = [*([expected.arrives] if expected and is_expected else []), area.entrance]
            for at in dict.fromkeys([*likely, *_places_by_landmarks(view, known)]):
                alike = _likeness(view, known, at, exits)
                if is_expected and at == likely[0]:
                    alike += 1  # it wins a tie
                if alike > best and alike >= min(ENOUGH_ALIKE, len(view) / 2) and is_well_inside(at):
                    best, found = alike, (area.id, at)
        return found


def _places_by_landmarks(view: Mapping[Cell, str], known: Mapping[Cell, str]) -> Iterator[Cell]:
    """Where the hero would stand if the rarest things in view were those remembered, the most agreed on first."""
    cells_by_look: dict[str, list[Cell]] = {}
    for cell, look in known.items():
        cells_by_look.setdefault(look, []).append(cell)
    shared = [(len(cells_by_look[look]), offset, look) for offset, look in view.items() if look in cells_by_look]
    guesses = (shifted(cell, offset, -1) for _, offset, look in sorted(shared) for cell in cells_by_look[look])
    votes = Counter(islice(guesses, MOST_VOTES))
    return (at for at, _ in votes.most_common(PLACES_TRIED))


def _likeness(view: Mapping[Cell, str], known: Mapping[Cell, str], at: Cell, exits: Collection[Cell]) -> int:
    """Some cells may differ, since doors break and gates move. Exits stay, and tell like rooms apart."""
    same = {offset: known[cell] == look for offset, look in view.items() if (cell := shifted(at, offset)) in known}
    differing = [offset for offset, is_same in same.items() if not is_same]
    doubt = sum(OTHER_EXIT if offset in exits else OTHER_CELL for offset in differing)
    return len(same) - len(differing) - doubt
