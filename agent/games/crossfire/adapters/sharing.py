"""What the members of a party tell each other of areas. Each has its own ids for them, and its own origins."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, TypeVar

from agent.core.relations import Cell, Place, shifted
from agent.games.crossfire.wire.screen import SIGHT
from agent.games.crossfire.world.atlas import CHUNK, SIDE, Area, Exit, apart, cell_of, fixed_part, key_of
from agent.games.crossfire.world.state import CrossfireState
from agent.rpg.capabilities import Sharing
from agent.rpg.charts import Chart, Detail, Forgotten, Terms

Fact = TypeVar("Fact")
Chunk = Mapping[str, str]
LANDMARKS = 4  # different looks that two maps must agree on, since bare ground fits anywhere


@dataclass(frozen=True)
class AreaChart(Chart):
    record: Area
    at: Cell
    around: Sequence[Chunk]  # the scenery about that cell
    effort: ClassVar[int] = 20


@dataclass(frozen=True)
class Scenery(Detail):
    chunk: Chunk
    effort: ClassVar[int] = 3


@dataclass
class CrossfireSharing(Sharing):
    state: CrossfireState
    ledgers = {**Sharing.ledgers, "pictures": ".*", "haunts": ".*"}  # noqa: RUF012

    def findings(self, name: str, in_full: bool) -> Iterator[object]:
        while self.state.goods.parcels:
            yield self.state.goods.parcels.popleft()

    def charts(self, in_full: bool) -> Iterator[Chart]:
        atlas = self.state.atlas
        areas, chunks = list(atlas.areas.news()), list(atlas.chunks.news())
        if in_full:
            areas, chunks = [*areas, *atlas.areas], list(atlas.chunks)
        for area in dict.fromkeys([*areas, *(key.partition("/")[0] for key in chunks)]):
            yield self._chart(atlas.areas[area]) if area in atlas.areas else Forgotten(area)
        for key in chunks:
            area, _, part = key.partition("/")
            if key in atlas.chunks and area in atlas.areas:
                yield Scenery(area, part, atlas.chunks[key])

    def _chart(self, area: Area) -> AreaChart:
        state = self.state
        x, y = at = state.screen.at if state.location.is_in(area.id) else area.entrance
        spans = [range((middle - SIGHT) // CHUNK, (middle + SIGHT) // CHUNK + 1) for middle in (x, y)]
        keys = [f"{area.id}/{column},{row}" for column in spans[0] for row in spans[1]]
        return AreaChart(area.id, area, at, [state.atlas.chunks[key] for key in keys if key in state.atlas.chunks])

    def point_out(self, name: str, place: Place) -> None:
        """No name can be asked in the dark, and some races look like monsters."""
        state = self.state
        is_in_sight = state.location.is_in(place.area) and place.cell in state.screen.cells
        creature = state.tracker.at(place.cell) if is_in_sight else None
        if creature and not creature.name and place.cell not in state.survey.noted["generator"]:
            creature.identify(name)
            creature.spare()
            state.names.note_player(name)

    def is_on_map(self, place: Place) -> bool:
        return place.area in self.state.atlas.areas and all(0 <= it < SIDE for it in place.cell or ())

    def recognise(self, chart: Chart, terms: Terms) -> Place | None:
        """By the server's name for the map, and the scenery."""
        assert isinstance(chart, AreaChart)
        atlas, theirs = self.state.atlas, chart.record
        if not theirs.path:
            return None
        if all(terms.is_taken(area.id) for area in atlas.areas.values() if area.path == theirs.path):
            area = atlas.add(theirs.name, theirs.path, theirs.depth)
            atlas.change(area, entrance=theirs.entrance, earned=theirs.earned, idle=theirs.idle)
            for chunk in chart.around:  # at once, since the hero may be on their heels
                self._copy_scenery(area, chunk)
            return Place(area, (0, 0))
        cells = {cell_of(key): look for chunk in chart.around for key, look in chunk.items() if look[0] != " "}
        in_view = {cell: look for cell, look in cells.items() if apart(cell, chart.at) <= SIGHT}
        view = {shifted(cell, chart.at, -1): fixed_part(look) for cell, look in in_view.items()}
        exits = {shifted(exit.at, chart.at, -1) for exit in theirs.exits.values()}
        if not (found := atlas.recognise(theirs.path, view, None, exits)):
            return None
        (area, at), known = found, atlas.scenery(found[0])
        agreed = {look for offset, look in view.items() if fixed_part(known.get(shifted(at, offset), "")) == look}
        return Place(area, shifted(at, chart.at, -1)) if len(agreed) >= LANDMARKS else None

    def copy(self, chart: Chart, terms: Terms) -> None:
        """What the hero has seen for itself stands."""
        area = terms.area(chart.area)
        if isinstance(chart, Scenery):
            self._copy_scenery(area, _moved(chart.chunk, chart.area, terms))
        elif isinstance(chart, AreaChart):
            self._copy_area(self.state.atlas.areas[area], chart.record, terms)

    def _copy_scenery(self, area: str, chunk: Chunk) -> None:
        atlas = self.state.atlas
        cells = {cell_of(key): look for key, look in chunk.items()}
        news = {cell: look for cell, look in cells.items() if not atlas.look_at(area, cell)}
        atlas.remember(area, news)
        if news and self.state.location.is_in(area):
            self.state.survey.scenery |= news
            self._redraw(list(news))

    def _redraw(self, cells: Sequence[Cell]) -> None:
        self.state.survey.reread(cells)
        self.state.paint(cells)
        self.state.ways.forget()

    def _copy_area(self, own: Area, theirs: Area, terms: Terms) -> None:
        exits = {exit.key: exit for exit in _exits(theirs, terms) if _is_news(exit, own)}
        tested = {key: test for key, test in _moved(theirs.tested, theirs.id, terms).items() if key not in own.tested}
        merged = replace(
            own,
            exits={**own.exits, **exits},
            zones=_zones(own.zones, _moved(theirs.zones, theirs.id, terms)),
            tested=own.tested or tested,
            is_shop=own.is_shop or theirs.is_shop,
            daunt=own.daunt or theirs.daunt,
        )
        if theirs.left > own.left:
            merged = replace(
                merged, left=theirs.left, unexplored=theirs.unexplored, deaths=max(own.deaths, theirs.deaths)
            )
            merged = replace(merged, unsafe_below=max(own.unsafe_below, theirs.unsafe_below))
        if merged != own:
            self.state.atlas.areas.put(own.id, merged)
            if self.state.location.is_in(own.id):
                self._redraw([*(exit.at for exit in exits.values()), *map(cell_of, tested)])


def _moved(by_cell: Mapping[str, Fact], area: str, terms: Terms) -> dict[str, Fact]:
    """The key of a way back that has yet to be found ends in a question mark."""
    moved = {}
    for key, fact in by_cell.items():
        if (place := terms.place(Place(area, cell_of(key)))) and place.cell:
            moved[key_of(place.cell) + ("?" if key.endswith("?") else "")] = fact
    return moved


def _exits(area: Area, terms: Terms) -> Iterator[Exit]:
    for exit in area.exits.values():
        place, beyond = terms.place(Place(area.id, exit.at)), terms.place(Place(exit.to, exit.arrives))
        if place and place.cell and beyond and beyond.area and beyond.cell:
            yield replace(exit, at=place.cell, to=beyond.area, arrives=beyond.cell)
        elif place and place.cell and exit.by != "search":
            yield replace(exit, at=place.cell, to="", arrives=(0, 0))


def _is_news(exit: Exit, area: Area) -> bool:
    if exit.by == "search":
        return all(other.to != exit.to for other in area.exits.values())
    known = area.exits.get(exit.key)
    return not known or bool(exit.to and not known.to)


def _zones(own: Mapping[str, str], theirs: Mapping[str, str]) -> dict[str, str]:
    """A zone of theirs that shares an exit or an entrance with one of the hero's is that one."""
    labels = {label: own[key] for key, label in theirs.items() if key in own}
    for key, label in theirs.items():
        labels.setdefault(label, key)
    return {**own, **{key: labels[label] for key, label in theirs.items() if key not in own}}
