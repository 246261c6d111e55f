"""Who is about, and what each kind has done to the hero. The wire gives only pictures: no ids, health or hostility."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from agent.core.relations import Cell
from agent.games.crossfire.rules import Rules, guesser
from agent.games.crossfire.wire.screen import FLYING, LIVING, Screen
from agent.games.crossfire.world.pictures import Pictures, noun_for
from agent.memory import Memory

HOPELESS = 60  # blows for one kill
BIG, FEARSOME = 120, 100_000  # the full health that it takes to try a creature that the rules do not list
USUAL_EXPERIENCE = 20  # taken for a kind that has not been killed yet
USUAL_BLOWS = 4
MONSTER = "monster"  # the noun for any
HOSTILE_NATURES = ("monster", "dreaded", "generator")
HEALTH_BAR = "hpbar"  # how the names of their pictures begin
PROOF = 2  # harms with nobody else to blame
REMEMBERED_FOR = 250  # ticks out of sight


@dataclass(frozen=True)
class Record:
    """The hero's dealings with one kind."""

    blows: float = 0  # that the hero has aimed at it
    kills: float = 0
    experience: float = 0
    harm: float = 0  # health that it has taken
    hostile: bool = False  # it has struck

    @property
    def price(self) -> float:
        """The health that one kill costs."""
        return self.harm / (self.kills + 1)

    @property
    def effort(self) -> float:
        return (self.blows + USUAL_BLOWS) / (self.kills + 1)

    @property
    def reward(self) -> float:
        return self.experience / self.kills if self.kills else USUAL_EXPERIENCE

    @property
    def in_words(self) -> str:
        return f"{self.reward:.0f} experience for {self.price:.0f} health" if self.kills else "never yet beaten"


UNMET = Record()


class Bestiary:
    def __init__(self, rules: Rules, memory: Memory) -> None:
        self.records = memory.add_ledger("bestiary", Record, 1000)
        self._daunting = rules.daunting
        self._guess_role = guesser(rules.scenery)
        self._guess_nature = guesser(rules.creatures_by_name)

    def __getitem__(self, kind: str) -> Record:
        return self.records.get(kind) or UNMET

    def add(self, kind: str, **amounts: float) -> None:
        self.change(kind, **{name: getattr(self[kind], name) + amount for name, amount in amounts.items()})

    def change(self, kind: str, **changes: Any) -> None:
        self.records.put(kind, replace(self[kind], **changes))

    def outgrow(self) -> None:
        """After a new level, old defeats count for less."""
        for kind, record in list(self.records.items()):
            self.change(kind, harm=record.harm * 0.7, blows=record.blows * 0.7)

    def daunt(self, kind: str, is_big: bool) -> int:
        """By its looks, the full health that a hero needs to take it on."""
        is_dreaded = self.nature(kind) == "dreaded"
        if not (is_dreaded or is_big):
            return 0
        listed = (health for words, health in self._daunting.items() if words.search(kind))
        return next(listed, FEARSOME if is_dreaded else BIG)

    def nature(self, kind: str) -> str:
        """folk, monster, dreaded, generator or unknown."""
        if self._guess_role(kind) == "generator":
            return "generator"
        guessed = MONSTER if kind == MONSTER else self._guess_nature(kind)
        return guessed or ("monster" if self[kind].hostile else "unknown")


@dataclass
class Creature:
    id: int
    kind: str
    picture: str
    corner: Cell  # of its picture
    cells: list[Cell]
    seen: int  # the last tick
    name: str = ""  # its own, if it has been looked at and has one
    was_looked_at: bool = False
    suspicion: int = 0  # how often the hero has been hurt with nobody else to blame
    peaceful: bool = False  # the server would not let it be attacked

    @property
    def has_struck(self) -> bool:
        return self.suspicion >= PROOF

    def identify(self, name: str) -> None:
        self.name, self.was_looked_at = name, True

    def suspect(self) -> None:
        self.suspicion += 1

    def spare(self) -> None:
        self.peaceful = True


class Tracker:
    """Gives each creature an id, by taking it for the nearest of its kind on the last tick."""

    def __init__(self, pictures: Pictures, bestiary: Bestiary) -> None:
        self.creatures: dict[int, Creature] = {}
        self.missiles: dict[Cell, str] = {}  # and spells, and whatever else flies and is not known to live
        self._pictures = pictures
        self._bestiary = bestiary
        self._ids = count(1)

    def arrive(self) -> None:
        self.creatures = {}

    def forget(self, creature: Creature) -> None:
        self.creatures.pop(creature.id, None)

    def at(self, cell: Cell | None) -> Creature | None:
        return next((creature for creature in self.creatures.values() if cell in creature.cells), None)

    def see(self, screen: Screen, rooted: dict[Cell, str], doors: dict[Cell, str], tick: int) -> None:
        """The `rooted` are generators and such folk as are part of the scenery."""
        shown = [*self._shown(screen, doors), *rooted.items()]
        last = {(creature.kind, creature.corner): creature for creature in self.creatures.values()}
        still = [last.pop((noun_for(picture), cell), None) for cell, picture in shown]
        self.creatures = {}
        for (cell, picture), same in zip(shown, still, strict=True):
            if same and same.picture == picture and not self._pictures.is_big(picture):
                same.seen, self.creatures[same.id] = tick, same
                continue
            kind, (width, height) = noun_for(picture), self._pictures.size(picture)
            cells = [(cell[0] - dx, cell[1] - dy) for dx in range(width) for dy in range(height)]
            was = same or _pop_nearest(last, kind, cell) or Creature(next(self._ids), kind, picture, cell, cells, tick)
            was.picture, was.corner, was.cells, was.seen = picture, cell, cells, tick
            self.creatures[was.id] = was
        for (_, cell), creature in last.items():
            if cell not in screen.cells and tick - creature.seen < REMEMBERED_FOR:
                self.creatures[creature.id] = creature

    def _shown(self, screen: Screen, doors: dict[Cell, str]) -> Iterator[tuple[Cell, str]]:
        self.missiles = {}
        for cell, layers in screen.cells.items():
            if cell == screen.at or not any(layers[LIVING.start :]):
                continue
            for layer, face in enumerate(layers[LIVING.start :], LIVING.start):
                picture = self._pictures.name(face)
                if picture.startswith(HEALTH_BAR):
                    continue
                if layer >= FLYING.start and picture and self._bestiary.nature(noun_for(picture)) == "unknown":
                    self.missiles[cell] = picture
                elif picture and picture != doors.get(cell):
                    yield cell, picture


def _pop_nearest(last: dict[tuple[str, Cell], Creature], kind: str, cell: Cell) -> Creature | None:
    near = ((kind, (cell[0] + dx, cell[1] + dy)) for reach in (1, 2) for dx, dy in _square(reach))
    return next((last.pop(key) for key in near if key in last), None)


def _square(reach: int) -> list[Cell]:
    return [(dx, dy) for dx in range(-reach, reach + 1) for dy in range(-reach, reach + 1)]
