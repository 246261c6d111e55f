"""Puts what one other member has found into the hero's own terms. What cannot be placed waits until it can."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from agent.core.relations import Place, shifted
from agent.core.text import spoken
from agent.memory import Rows
from agent.memory.journal import Entry, Ware
from agent.rpg.capabilities import Sharing
from agent.rpg.charts import Chart, Detail, Forgotten

EFFORT_A_STEP = 25  # so that a large map comes in little by little
RETRY_EVERY = 2.0  # seconds; the hero may have seen more since


class Key(NamedTuple):
    ledger: str  # none, of a chart
    name: str
    part: str = ""


@dataclass(frozen=True)
class Row:
    area: str
    value: Place | Ware | Entry
    is_news: bool


class Interpreter:
    def __init__(self, sharing: Sharing) -> None:
        self.sharing = sharing
        self._origins: dict[str, Place] = {}  # by their area: the hero's, and the cell of it that is their 0,0
        self._taken: Counter[str] = Counter()
        self._latest: dict[Key, Chart | Row] = {}
        self._own_keys: dict[Key, str] = {}  # of the rows that have been passed on
        # Sets that keep their order.
        self._due: dict[Key, None] = {}
        self._strange: dict[Key, None] = {}  # charts that were not recognised
        self._waiting: dict[str, dict[Key, None]] = defaultdict(dict)  # by the area that they speak of
        self._asker: Key | None = None
        self._retried = 0.0

    # Translating

    def place(self, theirs: Place) -> Place | None:
        if not theirs.area:  # a world of one map has the same cells for all
            return theirs if theirs.cell else None
        if not (area := self.area(theirs.area)):
            return None
        shift = self._origins[theirs.area].cell
        place = Place(area, shifted(theirs.cell, shift) if theirs.cell and shift else None)
        return place if self.sharing.is_on_map(place) else None

    def area(self, theirs: str) -> str:
        if (origin := self._origins.get(theirs)) and self.sharing.is_on_map(Place(origin.area)):
            return origin.area
        if theirs and self._asker:
            self._waiting[theirs][self._asker] = None
        return ""

    def is_taken(self, own_area: str) -> bool:
        return self._taken[own_area] > 0

    # Hearing

    def hear_charts(self, charts: Sequence[Chart]) -> None:
        for chart in charts:
            key = Key("", chart.area, chart.part if isinstance(chart, Detail) else "")
            if isinstance(chart, Forgotten):
                self._forget(chart.area)
                continue
            self._latest[key] = chart
            if key not in self._strange:
                self._due[key] = None

    def hear_rows(self, told: Rows) -> Rows:
        """Gives those that hold as they are, and the drops of those that no longer do."""
        plain: dict[str, Any] = {}
        for name, value in told.rows.items():
            key = Key(told.ledger, name)
            area = self._area_of(value)
            if told.is_news and key in self._own_keys:
                plain.setdefault(self._own_keys.pop(key), None)
            if area:
                self._latest[key], self._due[key] = Row(area, value, told.is_news), None
            elif not self._latest.pop(key, None) or value is not None:
                plain[name] = value
        return replace(told, rows=plain)

    def _area_of(self, value: object) -> str:
        if isinstance(value, Entry):  # some games name an area there, and some give a room's title
            return value.where if Key("", value.where) in self._latest else ""
        place = value.place if isinstance(value, Ware) else value
        return place.area if isinstance(place, Place) else ""

    def _forget(self, area: str) -> None:
        self._unbind(area)
        self._latest = {key: it for key, it in self._latest.items() if it.area != area}
        self._strange.pop(Key("", area), None)
        self._waiting.pop(area, None)

    def _unbind(self, area: str) -> None:
        if origin := self._origins.pop(area, None):
            self._taken[origin.area] -= 1

    # Taking in

    @property
    def is_busy(self) -> bool:
        return bool(self._due)

    def retry(self, their_area: str, now: float) -> None:
        """Where they are now, and one more by turns."""
        if self._strange and abs(now - self._retried) >= RETRY_EVERY:
            self._retried = now
            keys = Key("", their_area), next(iter(self._strange))
            self._due |= {key: None for key in keys if key in self._strange}

    def work(self) -> Iterator[Rows]:
        """One step's share of what is due. Charts go into the map, and rows are given in the hero's terms."""
        effort = 0
        while self._due and effort < EFFORT_A_STEP:
            key = self._asker = next(iter(self._due))
            del self._due[key]
            finding = self._latest.get(key)
            effort += finding.effort if isinstance(finding, Chart) else 1
            if isinstance(finding, Chart):
                self._take_chart(key, finding)
            elif finding and (own := self._translated(key.name, finding.value)):
                self._own_keys[key] = own[0]
                yield Rows(key.ledger, dict([own]), finding.is_news)
        self._asker = None

    def _take_chart(self, key: Key, chart: Chart) -> None:
        if not (self.area(chart.area) or isinstance(chart, Detail)):
            self._unbind(chart.area)  # the hero may have forgotten it
            self._strange.pop(key, None)
            if origin := self.sharing.recognise(chart, self):
                self._origins[chart.area] = origin
                self._taken[origin.area] += 1
                self._due |= {other: None for other in self._waiting.pop(chart.area, ()) if other != key}
            else:
                self._strange[key] = None
        if self.area(chart.area):
            self.sharing.copy(chart, self)

    def _translated(self, name: str, value: Place | Ware | Entry) -> tuple[str, object] | None:
        """With its key."""
        if isinstance(value, Entry):
            entry = replace(value, where=self.area(value.where))
            return (entry.key, entry) if entry.where else None
        if not (place := self.place(value if isinstance(value, Place) else value.place)):
            return None
        if isinstance(value, Place):
            return name, place
        is_named_for_area = value.shop == spoken(value.place.area)
        ware = replace(value, place=place, shop=spoken(place.area) if is_named_for_area else value.shop)
        return ware.key, ware
