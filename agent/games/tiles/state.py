"""The world as the hero knows it this tick. Skills read it; only frames from the server change it."""

from collections import deque
from collections.abc import Mapping
from contextlib import AbstractContextManager

import numpy as np

from agent.core.clock import TICK_SECONDS
from agent.core.option import Option
from agent.core.relations import STEPS, Cell, Place, shifted, steps_between, whereabouts
from agent.core.rulebook import Recipe, Rulebook, Terrain
from agent.core.skill import Event
from agent.games.tiles.company import Claim, Company
from agent.games.tiles.geography import Geography
from agent.games.tiles.landmarks import UNDERFOOT, Landmarks
from agent.games.tiles.learning.beliefs import Beliefs
from agent.games.tiles.map import TileMap
from agent.games.tiles.snapshot import Snapshot, Thing
from agent.games.tiles.ways import Ways
from agent.games.tiles.work import Work
from agent.language.intent import Intent
from agent.language.standing_rules import AVOID, StandingRule, bound, kept
from agent.memory import Memory
from agent.memory.cells import Cells
from agent.rpg.capabilities import Being
from agent.rpg.people import meet

MET_KEPT = 40
START = "start"  # the name of the place where the hero first stood
NEW = "new_"  # before a kind: one with whom the hero has had no dealings, or that it has not opened
CHEST = "chest_"  # before a number: the hero's own, in the order in which they were built
STRANGER = "stranger"  # of any kind


class WorldState:
    ways_class = Ways
    unsettled = False  # the prices of cells near the hero are changing, so no route lasts

    def __init__(self, size: Cell, legend: Mapping[str, str], frame: Snapshot, rules: Rulebook, memory: Memory) -> None:
        self.beliefs = Beliefs(rules, memory)
        self.rules = self.beliefs.book
        self.memory = memory
        self.standing_rules: tuple[StandingRule, ...] = ()
        self.met: dict[str, Thing] = {}  # people, where they were last seen
        self.work = Work(self)
        self.company = Company()
        self.ways = self.ways_class(self)
        self.open_map(size, legend, memory.cells)
        self.beings: list[Thing] = []  # in sight, nearest first
        self.news: list[Event] = []  # what skills have to tell
        self.fallen: deque[int] = deque(maxlen=20)  # the ids of those seen to die
        self.path: list[Cell] = []
        self.target: Cell | None = None
        self.sources = self.beliefs.sources()
        self._geography = Geography(self.map, self.memory.cells.dug)
        self._found: dict[str, list[Thing]] = {}  # by noun, in this frame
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
        self.ways.barred = np.zeros(size, np.bool_)

    def see(self, frame: Snapshot) -> None:
        self.frame = frame
        self.you = frame.you
        self.at = frame.you.at
        self.pack = frame.you.pack
        self.now = frame.tick * TICK_SECONDS
        self.map.see(frame.view, frame.tick)
        standing: list[Thing] = []
        self.beings = []
        for thing in frame.things:
            if self.map.holds(thing.at):
                (self.beings if self._moves(thing) else standing).append(thing)
        self.beings.sort(key=self.distance)
        self.landmarks.see(standing, self.now)
        for name, person in list(self.met.items()):
            if self.map.in_sight(person.at) and (steps_between(self.at, person.at) < 3 or len(self.met) > MET_KEPT):
                del self.met[name]
        people = [being for being in self.beings if being.name]
        if people:
            self.met |= {person.name: person for person in people}
            meet(self.memory, map(self.as_being, people), self.now)
        if self.company.mates:
            self.company.forget_the_silent(frame.tick)
        self._found.clear()
        self.ways.see()
        self.work.reckon_anew()

    def stand_at(self, cell: Cell) -> None:
        """The same frame, as from another cell."""
        self.at, self.you = cell, self.you.model_copy(update={"at": cell})
        self.beings.sort(key=self.distance)
        self._found.clear()
        self.ways.forget()

    def place_of(self, cell: Cell) -> Place:
        """A game of many maps adds which."""
        return Place(cell=cell)

    def as_being(self, thing: Thing) -> Being:
        name, place = thing.name or thing.noun, self.place_of(thing.at)
        return Being(name, thing.noun, place, thing.id, bool(thing.name), self.names_of(thing))

    def owns(self, thing: Thing) -> bool:
        return self.memory.cells.own.get(f"{thing.at[0]},{thing.at[1]}") == thing.kind

    def numbered_chests(self) -> dict[str, Thing]:
        own = sorted(filter(self.owns, self.landmarks.of("chest")), key=lambda chest: chest.id)
        return {f"{CHEST}{number}": chest for number, chest in enumerate(own, 1)}

    def is_called(self, thing: Thing, noun: str) -> bool:
        if noun.startswith(CHEST):
            return self.numbered_chests().get(noun) is thing
        return noun in (thing.kind, thing.name)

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

    def lacks(self, achievement: str) -> bool:
        return achievement not in self.you.milestones

    def undone(self, deed: str) -> list[str]:
        """The nouns of the achievements of that deed that are still lacking."""
        deeds = (words.partition(" ") for name, words in self.rules.milestones.items() if self.lacks(name))
        return [noun for verb, _, noun in deeds if verb == deed]

    def counted(self, deed: str) -> int:
        return self.memory.counters.get(deed, 0)

    def count(self, deed: str) -> None:
        self.memory.counters.put(deed, self.counted(deed) + 1)

    # Standing rules

    def must_keep(self, item: str) -> int:
        """How many of those carried a rule holds back."""
        return min(self.has(item), kept(self.standing_rules, item, self.has(item)))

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
            self.ways.forget()
            self.work.reckon_anew()

    def recipe(self, name: str) -> Recipe | None:
        return self.rules.recipes.get(name)

    def is_equipped_for(self, ground: Terrain) -> bool:
        return not ground.tools or any(map(self.pack.get, ground.tools))

    def takes(self, kind: str, terrain: str) -> bool:
        """Whether the ground is fit to build it on."""
        ground, structure = self.rules.terrain.get(terrain), self.rules.structures.get(kind)
        if not (ground and structure):
            return False
        return terrain in structure.on if structure.on else ground.bridge == kind or (ground.walk and not ground.deadly)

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

    def balk(self) -> str:
        """Why a way has just been barred, if the server has said."""
        return ""

    def claiming(self, cell: Cell, kind: str = "", count: int = 1, walk: int = 0) -> AbstractContextManager[None]:
        """Tells a party to leave a cell to the hero meanwhile; or, near it, the building of such a station."""
        return self.company.claiming(Claim(self.frame.tick + walk, self.you.name, cell, kind, count))

    @property
    def way_ahead(self) -> list[Cell]:
        """The path, also while the hero stands waiting for somebody to clear it."""
        tick, way = self.company.held_up
        return self.path or (way if self.frame.tick - tick <= 1 else [])

    def occupied(self, cell: Cell) -> bool:
        return any(being.at == cell for being in self.beings)

    @property
    def foes(self) -> list[Thing]:
        """Nearest first."""
        creatures = self.rules.creatures
        return [being for being in self.beings if being.kind in creatures and creatures[being.kind].hostile]

    @property
    def shunned(self) -> list[Thing]:
        if not self.standing_rules:
            return []
        nouns = [rule.noun for rule in self.standing_rules if rule.verb == AVOID]
        return [being for being in self.beings if being.noun in nouns or being.name in nouns]

    def names_of(self, being: Thing) -> tuple[str, ...]:
        return (being.kind, being.name, *((STRANGER, NEW + being.kind) if self.is_new(being) else ()))

    def find_all(self, noun: str) -> list[Thing]:
        """The things of a kind or a name, nearest first: those in sight, then those remembered."""
        if noun.startswith(CHEST) and (chest := self.numbered_chests().get(noun)):
            return [chest]
        if noun not in self._found:
            found = [being for being in self.beings if noun in self.names_of(being)]
            standing = self.landmarks.of(noun.removeprefix(NEW))
            found += sorted((it for it in standing if it.kind == noun or it.items is None), key=self.distance)
            met = (each for each in self.met.values() if noun in (each.noun, each.name))
            self._found[noun] = found or sorted(met, key=self.distance)
        return self._found[noun]

    def find(self, noun: str) -> Thing | None:
        return next(iter(self.find_all(noun)), None)

    def knows_of(self, terrain: str) -> bool:
        return terrain in self.map.codes and self.map.counts[self.map.codes[terrain]] > 0
