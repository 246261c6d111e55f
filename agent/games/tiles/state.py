"""The world as the hero knows it this tick. Skills read it; only frames from the server change it."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from agent.core.clock import TICK_SECONDS
from agent.core.option import Option
from agent.core.relations import STEPS, Cell, Place, shifted, steps_between, whereabouts, within
from agent.core.rulebook import Recipe, Rulebook, Terrain
from agent.core.skill import Event
from agent.games.tiles.beliefs import Beliefs
from agent.games.tiles.geography import Geography
from agent.games.tiles.landmarks import UNDERFOOT, Landmarks
from agent.games.tiles.map import UNKNOWN, Area, TileMap
from agent.games.tiles.pathfinding import DistanceMap, Searcher
from agent.games.tiles.snapshot import Snapshot, Thing
from agent.language.intent import Intent
from agent.language.standing_rules import AVOID, KEEP, StandingRule, bound
from agent.memory import Memory
from agent.memory.cells import Cells
from agent.memory.events import Person

RADII = (16, 56, 4096)  # a search is widened only when the answer is not near, so a big world costs little more
UNKNOWN_COST = 4
CROWD_COST = 12
DEADLY_COST = 20  # of bridging what would kill
MET_KEPT = 40
BERTH = 3  # cells kept from a creature that a rule says to avoid
START = "start"  # the name of the place where the hero first stood
NEW = "new_"  # before a kind: one with whom the hero has had no dealings, or that it has not opened
STRANGER = "stranger"  # of any kind
FETCHING = ("get", "gather", "make", "take")


class WorldState:
    unsettled = False  # the prices of cells near the hero are changing, so no route lasts

    def __init__(self, size: Cell, legend: Mapping[str, str], frame: Snapshot, rules: Rulebook, memory: Memory) -> None:
        self.beliefs = Beliefs(rules, memory)
        self.rules = self.beliefs.book
        self.memory = memory
        self.open_map(size, legend, memory.cells)
        self.standing_rules: tuple[StandingRule, ...] = ()
        self.met: dict[str, Thing] = {}  # people, where they were last seen
        self.work: Intent | None = None  # the step under way, if somebody has spelled it out
        self.for_stranger = False  # whether that step is a stranger's favour
        self.steps_ahead: Callable[[], Sequence[Intent]] = tuple
        self.laden = False  # no room can be made for what digging gives, so ways go round
        self.parting = ""  # the item that is being dropped, stowed or given just now
        self.needs: Callable[[], Mapping[str, int]] = dict  # what that step, or else the aim, will use
        self.news: list[Event] = []  # what skills have to tell
        self.fallen: deque[int] = deque(maxlen=20)  # the ids of those seen to die
        self.bridging: Cell | None = None  # the cell last filled in
        self.path: list[Cell] = []
        self.target: Cell | None = None
        self.sources = self.beliefs.sources()
        self._geography = Geography(self.map, self.memory.cells.dug)
        self.searcher = Searcher(rules.hero.diagonal)
        self._distance_maps: dict[tuple[int, bool], DistanceMap] = {}
        self._found: dict[str, list[Thing]] = {}  # by noun, in this frame
        self._costs: tuple[object, Any] = (None, None)
        self.pack: Mapping[str, int] = frame.you.pack
        known = {thing.id for thing in self.landmarks.of(*self.rules.structures)}
        self.see(frame)
        for thing in self.landmarks.of(*self.rules.structures) if self.counted("arrivals") else ():
            if thing.id not in known:  # most likely built in the moment between the last save and a stop
                self.count(f"built {thing.kind}")
        self.count("arrivals")
        if START not in memory.cells.names:
            memory.cells.names.put(START, Place(cell=self.at))

    def open_map(self, size: Cell, legend: Mapping[str, str], cells: Cells) -> None:
        """A game of many maps calls this for each, and then `see`."""
        self.map = TileMap(size, legend, self.rules, cells)
        self.landmarks = Landmarks(self.map, cells)
        self.barred = np.zeros(size, np.bool_)  # neither to be entered nor dug

    def see(self, frame: Snapshot) -> None:
        self.frame = frame
        self.you = frame.you
        self.at = frame.you.at
        self.pack = frame.you.pack
        self.laden = self.laden and self.room < 1
        self.now = frame.tick * TICK_SECONDS
        self.map.see(frame.view, frame.tick)
        things = [thing for thing in frame.things if self.map.holds(thing.at)]
        self.beings = sorted(filter(self._moves, things), key=self.distance)
        self.landmarks.see([thing for thing in things if not self._moves(thing)], self.now)
        for name, person in list(self.met.items()):
            if self.map.in_sight(person.at) and (steps_between(self.at, person.at) < 3 or len(self.met) > MET_KEPT):
                del self.met[name]
        self.met |= {being.name: being for being in self.beings if being.name}
        self._meet()
        self._distance_maps.clear()
        self._found.clear()
        self._keep: Mapping[str, int] | None = None

    def _meet(self) -> None:
        people = self.memory.events.people
        for being in self.beings:
            known = people.get(being.name) or Person(being.kind, being.id, Place(cell=being.at), self.now)
            if being.name and (being.name not in people or known.at.cell != being.at):
                people.put(being.name, replace(known, id=being.id, at=Place(cell=being.at), when=self.now))

    def owns(self, thing: Thing) -> bool:
        return self.memory.cells.own.get(f"{thing.at[0]},{thing.at[1]}") == thing.kind

    def is_new(self, being: Thing) -> bool:
        person = self.memory.events.people.get(being.name)
        return bool(person and not (person.talks or person.trades or person.gifts))

    @property
    def geography(self) -> Geography:
        if self._geography.map is not self.map:
            self._geography = Geography(self.map, self.memory.cells.dug)
        return self._geography

    def _moves(self, thing: Thing) -> bool:
        return thing.kind not in UNDERFOOT and thing.kind not in self.rules.structures

    # The hero

    def has(self, item: str) -> int:
        return self.pack.get(item, 0)

    @property
    def faced(self) -> Cell:
        return shifted(self.at, STEPS[self.you.facing])

    @property
    def room(self) -> int:
        return self.you.capacity - sum(self.pack.values())

    @property
    def has_tool(self) -> bool:
        return any(map(self.pack.get, self.rules.tools))

    def value(self, item: str) -> int:
        return self.rules.items[item].value if item in self.rules.items else 1

    def counted(self, deed: str) -> int:
        return self.memory.counters.get(deed, 0)

    def count(self, deed: str) -> None:
        self.memory.counters.put(deed, self.counted(deed) + 1)

    # What is to be kept

    def engage(self, work: Intent | None) -> None:
        """Goods that are fetched to order count as ordered for as long as they are carried."""
        self.work, self._keep = work, None
        self.set_laden(False)
        for key, count in list(self.memory.counters.items()):
            if key.startswith("ordered ") and (carried := self.has(key.removeprefix("ordered "))) < count:
                self.memory.counters.put(key, carried)
        if not work or self.for_stranger:  # an errand leaves no mark
            return
        if work.verb in FETCHING and work.noun:
            self.memory.counters.put(f"ordered {work.noun}", self.you.capacity)
        if work.verb == "drop":
            for item in [work.noun] if work.noun else self.pack:
                self.memory.counters.put(f"discarded {item}", 1)

    @property
    def planned(self) -> Sequence[Intent]:
        """What the orders and the model's plan have yet to do."""
        return self.steps_ahead()

    def set_laden(self, laden: bool) -> None:
        if laden != self.laden:
            self.laden = laden
            self._distance_maps.clear()

    @property
    def keep(self) -> Mapping[str, int]:
        if self._keep is None:
            self._keep = self.needs()
        return self._keep

    def must_keep(self, item: str) -> int:
        """How many of those carried a rule holds back."""
        counts = [
            rule.count or self.has(item) for rule in self.standing_rules if (rule.verb, rule.noun) == (KEEP, item)
        ]
        return min(self.has(item), max(counts, default=0))

    def may(self, verb: str, noun: str) -> bool:
        rules = self.standing_rules
        return not (rules and bound(Option("", "", Intent(verb, noun)), rules, self.pack).withheld)

    def rule_against(self, verb: str, item: str) -> str:
        """The standing rule by which not all that is carried of an item may be used in this way."""
        option = Option("", "", Intent(verb, item), spends={item: self.has(item)})
        return bound(option, self.standing_rules, self.pack).withheld

    # The rules, as the hero believes them to be

    def revise(self) -> None:
        if self.beliefs.revise():
            self.rules, self.sources = self.beliefs.book, self.beliefs.sources()
            self.map.go_by(self.rules)
            self._distance_maps.clear()
            self._keep = None

    def recipe(self, name: str) -> Recipe | None:
        return self.rules.recipes.get(name)

    def blows(self, ground: Terrain) -> int:
        """To clear one cell with the best tool carried; 0 if that cannot be done."""
        tools = ground.tools
        speed = max((self.rules.items[tool].speed for tool in tools if self.has(tool)), default=0 if tools else 1)
        return -(-ground.work // speed) if speed and ground.gives and self.may("gather", ground.gives) else 0

    # Who and what is about

    def steps(self, a: Cell, b: Cell) -> int:
        """As the hero walks, with nothing in the way."""
        return max(abs(a[0] - b[0]), abs(a[1] - b[1])) if self.rules.hero.diagonal else steps_between(a, b)

    def distance(self, thing: Thing) -> int:
        return self.steps(self.at, thing.at)

    def where(self, cell: Cell) -> str:
        return whereabouts(self.at, cell)

    def being(self, being_id: int) -> Thing | None:
        return next((being for being in self.beings if being.id == being_id), None)

    def occupied(self, cell: Cell) -> bool:
        return any(being.at == cell for being in self.beings)

    @property
    def foes(self) -> list[Thing]:
        """Nearest first."""
        creatures = self.rules.creatures
        return [being for being in self.beings if being.kind in creatures and creatures[being.kind].hostile]

    @property
    def shunned(self) -> list[Thing]:
        nouns = [rule.noun for rule in self.standing_rules if rule.verb == AVOID]
        return [being for being in self.beings if being.kind in nouns or being.name in nouns] if nouns else []

    def names_of(self, being: Thing) -> tuple[str, ...]:
        return (being.kind, being.name, *((STRANGER, NEW + being.kind) if self.is_new(being) else ()))

    def find_all(self, noun: str) -> list[Thing]:
        """The things of a kind or a name, nearest first: those in sight, then those remembered."""
        if noun not in self._found:
            found = [being for being in self.beings if noun in self.names_of(being)]
            standing = self.landmarks.of(noun.removeprefix(NEW))
            found += sorted((it for it in standing if it.kind == noun or it.items is None), key=self.distance)
            met = (each for each in self.met.values() if noun in (each.kind, each.name))
            self._found[noun] = found or sorted(met, key=self.distance)
        return self._found[noun]

    def find(self, noun: str) -> Thing | None:
        return next(iter(self.find_all(noun)), None)

    # Ways

    def _entry_cost(self, ground: Terrain) -> int:
        if ground.bridge:
            return self._bridge_cost(ground.bridge, DEADLY_COST * ground.deadly)
        if ground.walk:
            return 0 if ground.deadly else 1
        opens = not self.laden and ground.leaves and self.rules.terrain[ground.leaves].walk
        return blows + self.rules.hero.digging if opens and (blows := self.blows(ground)) else 0

    @property
    def lent(self) -> bool:
        """Whether a block lies in the bridge ahead, to be won back."""
        return self.bridging == self.faced and not self.map.walkable(self.faced)

    def _bridge_cost(self, kind: str, risk: int) -> int:
        """A bridge is a block that is set down and then dug through."""
        recipe, block = self.recipe(kind), self.rules.structures[kind].becomes
        able = recipe and all(self.has(it) + self.lent - self.must_keep(it) >= n for it, n in recipe.needs.items())
        through = self._entry_cost(self.rules.terrain[block]) if block and able and self.may("build", kind) else 0
        return through and through + 1 + risk

    def costs(self, bold: bool) -> Any:
        """By glyph. Digging through is a way too. The bold take the unknown to be passable."""
        carried = tuple(self.pack.items() if self.beliefs.doubted else self.pack)  # a bridge may take more than one
        stamp = carried, self.lent, self.laden, self.standing_rules, self.beliefs.revision
        if self._costs[0] != stamp:
            wary = self.map.table(self._entry_cost)
            daring = wary.copy()
            daring[UNKNOWN] = UNKNOWN_COST
            self._costs = stamp, (wary, daring)
        return self._costs[1][bold]

    def _prices(self, area: Area, bold: bool) -> NDArray[np.int32]:
        costs: NDArray[np.int32] = self.costs(bold).take(self.map.glyphs[area])
        costs[self.landmarks.solid[area] | self.barred[area]] = 0
        for being in self.beings:
            x, y = being.at[0] - area[0].start, being.at[1] - area[1].start
            if 0 <= x < costs.shape[0] and 0 <= y < costs.shape[1] and costs[x, y]:
                costs[x, y] += CROWD_COST
        for being in self.shunned:
            if within(being.at, self.at, BERTH):
                continue  # too late to walk round it, and the way out must not look dear
            x, y = being.at[0] - area[0].start, being.at[1] - area[1].start
            near = costs[max(0, x - BERTH) : max(0, x + BERTH + 1), max(0, y - BERTH) : max(0, y + BERTH + 1)]
            near[near > 0] += CROWD_COST
        return costs

    def _areas(self) -> Iterator[tuple[int, Area]]:
        last = None
        for radius in RADII:
            if (area := self.map.around(self.at, radius)) != last:
                yield radius, area
            last = area

    def _distance_map(self, radius: int, area: Area, bold: bool) -> DistanceMap:
        if (radius, bold) not in self._distance_maps:
            self._distance_maps[radius, bold] = DistanceMap(area, self._prices(area, bold), self.at, self.searcher)
        return self._distance_maps[radius, bold]

    def distance_maps(self, bold: bool = False) -> Iterator[DistanceMap]:
        """From the hero, each wider than the last."""
        for radius, area in self._areas():
            yield self._distance_map(radius, area, bold)

    def route(self, goal: Cell, beside: bool, bold: bool = False) -> list[Cell] | None:
        """The cells to step on. Toward a goal deep in the unknown, the bold get as much of the way as can be told."""
        if beside and goal == self.at:
            return next(self.distance_maps(bold)).path(goal, beside)
        for radius, area in self._areas():
            if (
                within(goal, self.at, radius)
                and (path := self._distance_map(radius, area, bold).way(goal, beside)) is not None
            ):
                return path
        *_, distances = self.distance_maps(bold) if bold and self.map.holds(goal) else [None]
        if not distances or distances.holds(goal):
            return None
        xs, ys = distances.offsets(goal)
        unseen = self.map.glyphs[distances.area] == UNKNOWN  # on known ground it would pace up and down a shore
        nearer = distances.least(unseen, distances.distance + (UNKNOWN_COST + 1) * (abs(xs) + abs(ys)))
        return self.route(nearer[0], beside=False, bold=True) if nearer else None

    def knows_of(self, terrain: str) -> bool:
        return terrain in self.map.codes and self.map.counts[self.map.codes[terrain]] > 0

    def nearest(self, terrain: str) -> tuple[Cell, int] | None:
        """The cell of a terrain that is quickest to stand beside, and the cost of getting there."""
        if not self.knows_of(terrain):
            return None
        code, faced = self.map.codes[terrain], self.faced
        ahead = not self.rules.hero.turns and self.map.holds(faced) and self.map.glyphs[faced] == code
        if ahead and not (self.barred[faced] or self.landmarks.solid[faced] or self.occupied(faced)):
            return faced, 0
        for distances in self.distance_maps():
            if terrain not in distances.nearest:
                free = (self.map.glyphs[distances.area] == code) > self.barred[distances.area]
                if self.map.walks[code]:
                    free &= ~self.landmarks.solid[distances.area]
                distances.nearest[terrain] = distances.least(free, distances.beside) if free.any() else None
            if found := distances.nearest[terrain]:
                return found[0], int(found[1])
        return None
