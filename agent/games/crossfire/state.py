"""Crossfire as the shared tile code sees it: one area at a time, with foes judged by what they have done."""

from collections import Counter, deque
from collections.abc import Generator, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from agent.core.relations import Cell, bearing
from agent.core.rulebook import Terrain
from agent.core.skill import End, Event, Outcome
from agent.games.crossfire.atlas import CENTRE, SIDE, Area, Atlas
from agent.games.crossfire.creatures import HOPELESS, Bestiary, Creature, Tracker, apart
from agent.games.crossfire.hero import FULL, Hero
from agent.games.crossfire.items import noun_of
from agent.games.crossfire.lore import Lore
from agent.games.crossfire.pictures import Pictures
from agent.games.crossfire.rules import Rules
from agent.games.crossfire.screen import Screen
from agent.games.crossfire.survey import Survey
from agent.games.tiles import map as tile_map
from agent.games.tiles.pathfinding import FAR, DistanceMap
from agent.games.tiles.snapshot import Snapshot, Thing, Window, You
from agent.games.tiles.state import WorldState
from agent.memory import Memory
from agent.memory.cells import Cells

TICK_SECONDS = 0.12
PUSHING_COST = 30  # of a way through somebody peaceful
DREAD_COST, DREAD_REACH = 15, 3
FAIR_SHARE = 0.7  # of full health, which one kill may cost


class Blow(NamedTuple):
    """For the page."""

    tick: int
    at: Cell
    kind: str  # hit, kill or hurt
    amount: int


class Result(NamedTuple):
    """What came of one command."""

    replies: list[str]  # the server's own words, and never a player's
    gained: Counter[str]  # by noun; negative for what has gone

    @property
    def refusal(self) -> Outcome:
        """For a command that has not done what it should."""
        return Outcome(End.REFUSED, " ".join(self.replies) or "nothing happened")


class Pull(NamedTuple):
    tick: int
    lever: Cell


@lru_cache(1024)
def _thing(number: int, kind: str, at: Cell) -> Thing:
    return Thing.model_construct(id=number, kind=kind, at=at)


class CrossfireState(WorldState):
    rules: Rules
    survey: Survey

    def __init__(self, name: str, rules: Rules, memory: Memory) -> None:
        self.name = name
        self.tick = 0
        self.hero = Hero()
        self.screen = Screen()
        self.pictures = Pictures(memory)
        self.lore = Lore(rules, self.pictures, memory)
        self.atlas = Atlas(memory)
        self.bestiary = Bestiary(rules, memory)
        self.tracker = Tracker(self.pictures, self.bestiary)
        self.readings = memory.add_ledger("readings", str, 200)  # what signs and townsfolk have said, by area and words
        self.folk = memory.add_ledger("folk", str, 300)  # the kinds of those with names of their own, by area and name
        self.tried_gear = memory.add_ledger("gear", bool, 500)
        self.strikes: deque[Blow] = deque(maxlen=12)
        self.results: dict[str, Result] = {}  # of the latest commands. A reflex may act before a skill reads its own
        self.listener = 0  # the id of whoever was last talked to
        self.spoke_at: Cell | None = None  # where the hero stood then
        self.heard = 0  # words of signs and townsfolk
        self.arrivals = 0  # in any area, in this run
        self.paths_seen: set[str] = set()
        self.lessons = 0  # steps and exits that were found not to work
        self.inedible: set[str] = set()  # the names of what looked like food
        self.shopped = -FAR  # the tick of the last errand
        self.prices: dict[str, int] = {}  # of one of each of the goods that are being bought, by name
        self.next_curse_check = 0  # the tick before which the autopilot makes none
        self.left_by: Cell | None = None  # the cell from which it came to this area
        self.idle = 0  # the present area's, which is stored on leaving
        self.patrolling = False  # the area is being given a second chance
        self.trapped = False  # no way out is left but through foes that are too strong
        self.stuck_since: int | None = None  # the tick from which it has been probing, with nothing gained
        self.pulled: Pull | None = None  # the last lever here, unless that was to get out
        self.logging_out = False
        self.handled: set[tuple[str, Cell]] = set()  # what has been done where, on this visit
        self.felt: set[tuple[str, Cell]] = set()  # cells that have been tried for a hidden way, by area
        self.hops: Counter[tuple[str, Cell]] = Counter()  # exits taken since the last kill
        self.retreats: Counter[str] = Counter()  # by area, at this level
        self._foes: list[Thing] = []
        self._glyphs = {name: terrain.glyph for name, terrain in rules.terrain.items()}
        self._legend = {glyph: name for name, glyph in self._glyphs.items()}
        super().__init__((SIDE, SIDE), self._legend, self._snapshot(CENTRE, [" "], []), rules, memory)

    @property
    def area(self) -> Area:
        return self.survey.area

    def open_area(self, area: str, at: Cell) -> None:
        if not self.arrivals or area != self.area.id:
            self.handled.clear()
            self.pulled = None
            self.memory.actions.lift_bans()
        self.screen.move_to(at)
        self.survey = Survey(area, self.atlas, self.lore, self.pictures)
        self.tracker.creatures.clear()
        self.arrivals += 1
        self.idle, self.patrolling, self.trapped = self.area.idle, False, False
        self.strikes.clear()
        self.path, self.target = [], None
        # The terrain follows from the scenery and the lore, so the tile map has no memory of its own.
        self.open_map((SIDE, SIDE), self._legend, Cells())

    def look(self) -> None:
        """Bring the picture up to date with the screen."""
        survey, screen = self.survey, self.screen
        self.paint(survey.see(screen))
        screen.changed.clear()
        self.tracker.see(screen, survey.noted["generator"] | survey.noted["folk"], survey.noted["door"], self.tick)
        things = [self._thing(creature) for creature in self.tracker.creatures.values()]
        self.see(self._snapshot(*survey.rows(self._glyphs, screen.cells, screen.at), things))
        self.now = self.tick * TICK_SECONDS
        vars(self).pop("whole", None)
        mobile = (being for being in self.beings if self.bestiary.nature(being.kind) != "generator")
        self._foes = [being for being in mobile if self.is_hostile(being) and being.at in screen.cells]

    def paint(self, cells: Iterable[Cell]) -> None:
        """Put on the tile map what is out of sight."""
        if unseen := [cell for cell in cells if cell not in self.screen.cells]:
            corner, rows = self.survey.rows(self._glyphs, unseen, self.screen.at)
            self.map.see(Window.model_construct(at=corner, rows=rows), 0)

    def _thing(self, creature: Creature) -> Thing:
        cells = creature.cells
        at = min(cells, key=lambda cell: apart(cell, self.screen.at)) if len(cells) > 1 else creature.corner
        return _thing(creature.id, creature.kind, at)

    def _snapshot(self, corner: Cell, rows: list[str], things: list[Thing]) -> Snapshot:
        hero, pack = self.hero, Counter[str]()
        for item in hero.pack:
            pack[noun_of(item)] += item.amount
        you = You.model_construct(
            name=self.name,
            at=self.screen.at,
            facing="south",
            health=hero["health"],
            max_health=hero["max_health"],
            food=hero["food"],
            max_food=FULL,
            pack=dict(pack),
            capacity=FAR,
        )
        view = Window.model_construct(at=corner, rows=rows)
        return Snapshot.model_construct(tick=self.tick, you=you, view=view, things=tuple(things))

    def send(self, command: str) -> Generator[str | None, Sequence[Event], Result]:
        """For a skill that needs to know what came of it."""
        yield command
        return self.results.get(command, Result([], Counter()))

    def count_goods(self, deed: str, amount: int) -> None:
        self.memory.counters.put(deed, self.counted(deed) + amount)

    def where(self, cell: Cell) -> str:
        steps = self.steps(self.at, cell)
        return f"{steps} step{'s' * (steps > 1)} {bearing(self.at, cell).replace('_', '-')}" if steps else "here"

    # Friend and foe

    def is_hostile(self, being: Thing) -> bool:
        creature = self.tracker.creatures.get(being.id)
        if not creature or creature.peaceful:
            return False
        return creature.has_struck or self.bestiary.nature(being.kind) in ("monster", "dreaded", "generator")

    def own_name(self, being: Thing) -> str:
        creature = self.tracker.creatures.get(being.id)
        return creature.name if creature else ""

    def names_of(self, being: Thing) -> tuple[str, ...]:
        """One who has not been looked at on this visit may be any of its kind who was met here before."""
        if name := self.own_name(being):
            return being.kind, name, self.tracker.creatures[being.id].spelling
        met = (key.partition("/") for key, kind in self.folk.items() if kind == being.kind)
        return being.kind, *(name for area, _, name in met if area == self.area.id)

    def is_too_strong(self, being: Thing) -> bool:
        record, creature = self.bestiary[being.kind], self.tracker.creatures[being.id]
        looks_it = self.bestiary.nature(being.kind) == "dreaded" or len(creature.cells) > 1
        too_dear = record.price > FAIR_SHARE * self.you.max_health
        return (looks_it and not record.kills) or too_dear or record.effort > HOPELESS

    def is_prey(self, being: Thing) -> bool:
        return self.is_hostile(being) and not self.is_too_strong(being) and self.may("fight", being.kind)

    def can_cut_through(self, being: Thing) -> bool:
        return self.is_prey(being) or (self.trapped and self.is_hostile(being) and self.may("fight", being.kind))

    @property
    def foes(self) -> list[Thing]:
        """Those in sight that can strike."""
        return self._foes

    def occupied(self, cell: Cell) -> bool:
        """A step into prey is a blow, so it does not count as being in the way."""
        return any(being.at == cell and not self.can_cut_through(being) for being in self.beings)

    # Ways

    def _entry_cost(self, ground: Terrain) -> int:
        return self.rules.costs.get(self._legend[ground.glyph], 0)

    def _toll(self, being: Thing) -> int | None:
        """The cost of a way through somebody. None if there is to be no such way."""
        if self.can_cut_through(being):
            return min(PUSHING_COST, round(self.bestiary[being.kind].effort))
        is_folk = self.bestiary.nature(being.kind) == "folk" and not self.trapped  # not even to be pushed
        return None if self.is_hostile(being) or is_folk or ("shove", being.at) in self.handled else PUSHING_COST

    def _prices(self, area: tile_map.Area, bold: bool) -> NDArray[np.int32]:
        costs: NDArray[np.int32] = self.costs(bold).take(self.map.glyphs[area])
        left, top = area[0].start, area[1].start
        for being in self.beings:
            toll = self._toll(being)
            for cell in self.tracker.creatures[being.id].cells:
                x, y = cell[0] - left, cell[1] - top
                if 0 <= x < costs.shape[0] and 0 <= y < costs.shape[1] and (cost := costs.item(x, y)):
                    costs[x, y] = 0 if toll is None else cost + toll
            if toll is None and self.is_hostile(being) and self.bestiary.nature(being.kind) != "generator":
                x, y = being.at[0] - left, being.at[1] - top
                xs, ys = (slice(max(0, mid - DREAD_REACH), max(0, mid + DREAD_REACH + 1)) for mid in (x, y))
                near = costs[xs, ys]
                near[near > 0] += DREAD_COST
        return costs

    @cached_property
    def whole(self) -> DistanceMap:
        """From the hero to all that is known of the area. It is worked out anew after each look."""
        *_, distances = self.distance_maps()
        return distances

    def cost_to(self, cell: Cell) -> int:
        """Of stepping onto a cell, also one that no way leads through. FAR or more if it cannot be reached."""
        (left, top), beside = self.whole.corner, self.whole.beside
        x, y = cell[0] - left, cell[1] - top
        is_known = 0 <= x < beside.shape[0] and 0 <= y < beside.shape[1]
        return 0 if cell == self.at else beside.item(x, y) + 1 if is_known else FAR

    def nearest_of(self, cells: Iterable[Cell], within: int = FAR - 1) -> Cell | None:
        cost, cell = min(((self.cost_to(cell), cell) for cell in cells), default=(FAR, None))
        return cell if cost <= within else None

    def hurt_lately(self, ticks: int) -> int:
        return sum(blow.amount for blow in self.strikes if blow.kind == "hurt" and blow.tick > self.tick - ticks)
