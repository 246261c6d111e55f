"""Crossfire as the shared tile code sees it, one area at a time, and the owner of each part of what is known."""

from collections import Counter
from collections.abc import Generator, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from agent.core.relations import Cell, Place, bearing
from agent.core.skill import End, Event, Outcome
from agent.games.crossfire.naming import slug
from agent.games.crossfire.rules import Rules
from agent.games.crossfire.wire.screen import Screen
from agent.games.crossfire.world.atlas import CENTRE, SIDE, Area, Atlas, apart
from agent.games.crossfire.world.body import ARCHERY, FULL, Body
from agent.games.crossfire.world.comrades import Comrades
from agent.games.crossfire.world.creatures import MONSTER, Bestiary, Creature, Tracker
from agent.games.crossfire.world.fight import Fight
from agent.games.crossfire.world.fixtures import ROLES, Fixture, kind_of_picture
from agent.games.crossfire.world.goods import Goods, counts
from agent.games.crossfire.world.items import BOWS, is_lent
from agent.games.crossfire.world.journal import Journal
from agent.games.crossfire.world.location import Escape, Location, Visit
from agent.games.crossfire.world.lore import Lore
from agent.games.crossfire.world.names import CREATURE, Names
from agent.games.crossfire.world.pictures import Pictures, stem
from agent.games.crossfire.world.survey import Survey
from agent.games.crossfire.world.trade import Trade
from agent.games.crossfire.world.ways import CrossfireWays
from agent.games.tiles.pathfinding import FAR
from agent.games.tiles.snapshot import Snapshot, Thing, Window, You
from agent.games.tiles.state import WorldState
from agent.memory import Memory
from agent.memory.cells import Cells

TICK_SECONDS = 0.12
BALK_TICKS = 60  # for which the words of a door or an exit explain why a walk has failed
POOR_RATE, FAIR_RATE = 0.2, 0.5  # experience a tick
SETTLING_TICKS = 2000
RESULTS_KEPT = 300  # a reflex may run for long before a skill reads its own


class Result(NamedTuple):
    """What came of one command."""

    replies: list[str]  # the server's own words, and never a player's
    gained: Counter[str]  # by noun; negative for what has gone
    reason: str = ""  # all that was written in answer, by an altar or a voice too
    has_failed: bool = False  # the server has marked that as an error

    @property
    def refusal(self) -> Outcome:
        """For a command that has not done what it should."""
        return Outcome(End.REFUSED, self.reason or "the server ignored it, and gave no reason")


class Typed(NamedTuple):
    """A command whose whole answer is to be shown."""

    line: str
    password: str = ""  # for the question that it will meet with
    is_key_press: bool = False  # so it is shown only if there is something to show


class Figure(Thing):
    """Its `kind` is its picture, by which its strength is judged. That is never shown."""

    true_name: str = ""

    @property
    def noun(self) -> str:
        return slug(self.true_name)


@lru_cache(1024)
def _figure(number: int, kind: str, at: Cell, name: str, true_name: str) -> Thing:
    return Figure.model_construct(id=number, kind=kind, at=at, name=name, true_name=true_name)


class CrossfireState(WorldState):
    ways_class = CrossfireWays
    ways: CrossfireWays
    rules: Rules

    def __init__(self, name: str, rules: Rules, memory: Memory) -> None:
        self.name = name
        self.tick = 0
        self.began = 0.0  # when the run did
        self.attempts = 0  # things tried that change nothing else, such as a lever or a step into a wall
        self.body = Body()
        self.goods = Goods(memory)
        self.trade = Trade()
        self.fight = Fight(self, memory)
        self.comrades = Comrades()
        self.location = Location()
        self.escape = Escape()
        self.journal = Journal(memory, lambda: self.clock)
        self.screen = Screen()
        self.pictures = Pictures(memory)
        self.names = Names(memory)
        self.lore = Lore(rules, self.pictures, memory)
        self.atlas = Atlas(memory)
        self.bestiary = Bestiary(rules, memory)
        self.tracker = Tracker(self.pictures, self.bestiary)
        self.typed: Typed | None = None  # the last
        self._balk = 0, 0, ""  # the arrival and the tick, and the server's words
        self._foreseen: Cell | None = None
        self._results: dict[str, Result] = {}
        super().__init__((SIDE, SIDE), rules.legend, self._snapshot(CENTRE, [" "], []), rules, memory)

    @property
    def survey(self) -> Survey:
        return self.location.survey

    @property
    def area(self) -> Area:
        return self.location.survey.area

    @property
    def visit(self) -> Visit:
        return self.location.visit

    @property
    def clock(self) -> float:
        """The time, as the game's ticks have it."""
        return self.began + self.tick * TICK_SECONDS

    @property
    def is_archer(self) -> bool:
        """It has the skill, and began with a bow or is more deft than strong."""
        body = self.body
        began_so = any(item.type in BOWS and is_lent(item) for item in self.goods.carried)
        return (began_so or body["dexterity"] > body["strength"]) and ARCHERY in body.skills

    @property
    def least_rate(self) -> float:
        """Experience a tick. Where less is to be had, the time is better spent in looking elsewhere."""
        usual = (self.body.earned_fighting + self.body.earned_shooting) / max(SETTLING_TICKS, self.tick)
        return min(max(POOR_RATE, usual / 2), FAIR_RATE)

    def count_tick(self) -> None:
        self.tick += 1

    def count_attempt(self) -> None:
        self.attempts += 1

    # The picture

    def open_area(self, area: str, at: Cell) -> None:
        if not self.location.is_in(area):
            self.memory.actions.lift_bans()
        self.screen.move_to(at)
        self.location.arrive(Survey(area, self.atlas, self.lore, self.pictures))
        self.names.arrive()
        self.tracker.arrive()
        self.fight.arrive()
        self.met.clear()
        self.path, self.target = [], None
        # The terrain follows from the scenery and the lore, so the tile map has no memory of its own.
        self.open_map((SIDE, SIDE), self.rules.legend, Cells())

    def look(self) -> None:
        """Bring the picture up to date with the screen."""
        survey, screen = self.survey, self.screen
        self.paint(survey.see(screen, screen.take_changes()))
        self.tracker.see(screen, survey.noted["generator"] | survey.noted["folk"], survey.noted["door"], self.tick)
        things = [self._thing(creature) for creature in self.tracker.creatures.values()]
        self.see(self._snapshot(*survey.rows(self.rules.glyphs, screen.cells, screen.at), things))
        self.now = self.tick * TICK_SECONDS
        self.fight.see()
        self.comrades.see(self)

    @property
    def is_ahead(self) -> bool:
        """Whether `at` is only where steps in flight will lead. A skill that yields None wakes once they are done."""
        return self._foreseen is not None

    def foresee(self, cell: Cell | None) -> None:
        """For one decision. With None, the hero is again where the server has it."""
        self._foreseen, at = cell, cell or self.screen.at
        if at != self.at:
            self.stand_at(at)

    def paint(self, cells: Iterable[Cell]) -> None:
        """Put on the tile map what is out of sight."""
        if unseen := [cell for cell in cells if cell not in self.screen.cells]:
            corner, rows = self.survey.rows(self.rules.glyphs, unseen, self.screen.at)
            self.map.see(Window.model_construct(at=corner, rows=rows), 0)

    def _thing(self, creature: Creature) -> Thing:
        cells = creature.cells
        at = min(cells, key=lambda cell: apart(cell, self.screen.at)) if len(cells) > 1 else creature.corner
        return _figure(creature.id, creature.kind, at, creature.name, self.kind_of(creature))

    def kind_of(self, creature: Creature) -> str:
        """In words."""
        if creature.name in self.names.players:
            return "player"
        kind = self.names.of(creature.kind, CREATURE)
        return "person" if creature.name and kind == CREATURE and not creature.has_struck else kind

    def _snapshot(self, corner: Cell, rows: list[str], things: list[Thing]) -> Snapshot:
        you = You.model_construct(
            name=self.name,
            at=self._foreseen or self.screen.at,
            facing="south",
            health=self.body["health"],
            max_health=self.body["max_health"],
            food=self.body["food"],
            max_food=FULL,
            pack=counts(self.goods.carried),
            capacity=FAR,
        )
        view = Window.model_construct(at=corner, rows=rows)
        return Snapshot.model_construct(tick=self.tick, you=you, view=view, things=tuple(things))

    def place_of(self, cell: Cell) -> Place:
        return Place(self.survey.id, cell)

    def where(self, cell: Cell) -> str:
        steps = self.steps(self.at, cell)
        if not steps:
            return "here"
        return f"{steps} {'step' if steps == 1 else 'steps'} {bearing(self.at, cell).replace('_', '-')}"

    # Who is about

    @property
    def in_sight(self) -> list[Thing]:
        """The `beings` include those who were seen a while ago."""
        return [being for being in self.beings if being.at in self.screen.cells]

    @property
    def foes(self) -> list[Thing]:
        return self.fight.foes

    def names_of(self, being: Thing) -> tuple[str, ...]:
        """All that it answers to, its kind first."""
        own = (being.name, slug(being.name)) if being.name else self.may_be(being)
        is_monster = self.bestiary.nature(being.kind) in (MONSTER, "dreaded") and being.noun != "player"
        sort = (MONSTER,) if is_monster else ()
        return tuple(dict.fromkeys((being.noun, *sorted(self.names.nouns(being.kind, CREATURE)), *own, *sort)))

    def may_be(self, being: Thing) -> tuple[str, ...]:
        """No name can be asked in the dark, so there it may be any of its kind who was met here before."""
        if friends := self.comrades.looking_like(self.tracker.creatures.get(being.id), self):
            return friends
        if being.name or being.at not in self.screen.light:
            return ()
        met = self.journal.names_met(self.area.id, being.kind)
        return *met, *(name for name in self.memory.events.people if slug(name) in met)

    def friend(self, name: str) -> Thing | None:
        return next((being for being in self.in_sight if being.name == name or name in self.may_be(being)), None)

    def lying_at(self, cell: Cell) -> list[str]:
        """The server's names, as far as it has told them."""
        return self.names.pile(cell, self.survey.items_at(cell))

    def fixtures(self, noun: str = "") -> list[Fixture]:
        """Of this area, the nearest first: all, or those of that name."""
        noted = self.survey.noted
        kinds = {cell: kind_of_picture(stem(picture)) for cell, picture in noted["fixture"].items()}
        kinds |= {cell: role for role in ROLES for cell in noted[role]}
        found = (Fixture(cell, kind, self.names.fixture_at(cell)) for cell, kind in kinds.items())
        return sorted((it for it in found if not noun or it.is_called(noun)), key=lambda it: apart(it.at, self.at))

    def occupied(self, cell: Cell) -> bool:
        """A step into prey is a blow, so it does not count as being in the way."""
        return any(being.at == cell and not self.fight.can_cut_through(being) for being in self.beings)

    # Commands

    def send(self, command: str) -> Generator[str | None, Sequence[Event], Result]:
        """For a skill that needs to know what came of it."""
        self._results.pop(command, None)
        yield command
        if self.is_ahead and command not in self._results:
            yield None
        return self.result_of(command)

    def result_of(self, command: str) -> Result:
        return self._results.get(command, Result([], Counter()))

    def type(self, typed: Typed) -> Generator[str | None, Sequence[Event], Result]:
        self.typed = typed
        return (yield from self.send(typed.line))

    def note_typed(self, typed: Typed | None) -> None:
        self.typed = typed

    def note_balk(self, words: str) -> None:
        self._balk = self.location.arrivals, self.tick, words

    def balk(self) -> str:
        arrivals, tick, words = self._balk
        return words if arrivals == self.location.arrivals and self.tick - tick < BALK_TICKS else ""

    def note_result(self, command: str, result: Result) -> None:
        self._results[command] = result
        if len(self._results) > RESULTS_KEPT:
            del self._results[next(iter(self._results))]

    def count_goods(self, deed: str, amount: int) -> None:
        self.memory.counters.put(deed, self.counted(deed) + amount)
