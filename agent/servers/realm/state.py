"""The whole state of a realm, and the questions that every rule asks of it."""

import heapq
from functools import cache
from random import Random
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from tcod.constants import FOV_SYMMETRIC_SHADOWCAST
from tcod.map import compute_fov

from agent.core.relations import Cell, within
from agent.core.rulebook import Rulebook, Terrain
from agent.servers.realm.inventory import total
from agent.servers.realm.things import UNDERFOOT, Being, Creature, Event, Fixture, Hero, Offer, Refused, Thing

Mask = NDArray[np.bool_]
Placed = TypeVar("Placed", bound=Thing)

MAX_EVENTS = 200  # in one frame
BLANK = np.uint8(ord(" "))


@cache
def disc(radius: int) -> Mask:
    y, x = np.ogrid[-radius : radius + 1, -radius : radius + 1]
    return np.asarray(x * x + y * y <= radius * radius + radius)


class RealmState:
    def __init__(self, rules: Rulebook, seed: int, size: int) -> None:
        self.rules, self.seed, self.size = rules, seed, size
        self.random = Random(seed)
        self.now = 0
        self.last_id = 0
        self.terrain: NDArray[np.uint8] = np.zeros((size, size), np.uint8)  # glyphs, indexed [y, x]
        self.start: Cell = (0, 0)
        self.characters: dict[str, Hero] = {}  # all who ever joined, by lower-case name
        self.players: dict[int, Hero] = {}  # those logged in; these three are by id
        self.creatures: dict[int, Creature] = {}
        self.things: dict[int, Fixture] = {}
        self.offers: list[Offer] = []
        self.regrowth: list[tuple[int, Cell, str]] = []  # a heap of when, where and which terrain
        self.births: list[tuple[int, str]] = []  # a heap of when and which creature
        self.roll: list[int] = []  # creatures still to have their turn, however distant
        self.fighting: list[int] = []  # creatures in a fight
        self.fires: list[int] = []  # the containers that burn
        self.haunts: dict[str, list[Cell]] = {}  # where creatures and loot appear
        # Two indexes, so that no tick has to look at more than a neighbourhood.
        self.things_at: dict[Cell, list[Thing]] = {}
        self.occupied: Mask = np.zeros((size, size), bool)
        self.names = {ord(ground.glyph): name for name, ground in rules.terrain.items()}
        grounds = rules.terrain.values()
        self.safe = np.isin(np.arange(256), [ord(g.glyph) for g in grounds if g.walk and not g.deadly])  # by glyph
        self.clear = np.isin(np.arange(256), [ord(g.glyph) for g in grounds if not g.opaque])

    def inside(self, cell: Cell) -> bool:
        """Whether the cell lies within the border, which nothing can enter or change."""
        return 0 < cell[0] < self.size - 1 and 0 < cell[1] < self.size - 1

    def terrain_at(self, cell: Cell) -> str:
        return self.names[self.terrain.item(cell[1], cell[0])] if self.inside(cell) else "bedrock"

    def ground(self, cell: Cell) -> Terrain:
        return self.rules.terrain[self.terrain_at(cell)]

    def paint(self, cell: Cell, terrain: str) -> None:
        self.terrain[cell[1], cell[0]] = ord(self.rules.terrain[terrain].glyph)

    def harvest(self, cell: Cell) -> None:
        """Use the cell up, and note when it will be back."""
        ground = self.ground(cell)
        if ground.leaves:
            if ground.renews:
                heapq.heappush(self.regrowth, (self.now + ground.renews, cell, self.terrain_at(cell)))
            self.paint(cell, ground.leaves)

    def blocker(self, cell: Cell) -> Thing | None:
        for thing in self.things_at.get(cell, ()):
            if thing.kind not in UNDERFOOT:
                return thing
        return None

    def passable(self, cell: Cell) -> bool:
        """Whether it can be walked on once any passer-by has left."""
        safe = self.inside(cell) and self.safe.item(self.terrain.item(cell[1], cell[0]))
        return safe and not isinstance(self.blocker(cell), Fixture)

    def free(self, cell: Cell) -> bool:
        return self.passable(cell) and self.blocker(cell) is None

    def window(self, cell: Cell, radius: int) -> tuple[slice, slice]:
        x, y = cell
        return slice(max(y - radius, 0), y + radius + 1), slice(max(x - radius, 0), x + radius + 1)

    def around(self, cell: Cell, radius: int) -> list[Thing]:
        rows, columns = self.window(cell, radius)
        part = self.occupied[rows, columns]
        flags, width, things = part.tobytes(), part.shape[1], []  # for so few, numpy's nonzero is slower
        index = flags.find(True)
        while index >= 0:
            things += self.things_at[columns.start + index % width, rows.start + index // width]
            index = flags.find(True, index + 1)
        return things

    def field_of_view(self, cell: Cell, radius: int) -> tuple[NDArray[np.uint8], list[Thing]]:
        """The square of glyphs seen from a cell, blank where hidden, and the things in sight."""
        left, top = cell[0] - radius, cell[1] - radius
        glyphs, side = self.terrain[self.window(cell, radius)], 2 * radius + 1
        if glyphs.shape != (side, side):  # the square reaches past the border
            part, glyphs = glyphs, np.full((side, side), BLANK)
            glyphs[max(-top, 0) :, max(-left, 0) :][: part.shape[0], : part.shape[1]] = part
        clear = self.clear.take(glyphs)
        near = self.around(cell, radius)
        for thing in near:
            if thing.kind == "wall":
                clear[thing.at[1] - top, thing.at[0] - left] = False
        seen = compute_fov(clear, (radius, radius), algorithm=FOV_SYMMETRIC_SHADOWCAST) & disc(radius)
        return np.where(seen, glyphs, BLANK), [t for t in near if seen.item(t.at[1] - top, t.at[0] - left)]

    def sight(self, hero: Hero) -> int:
        return min(self.rules.hero.sight + sum(self.rules.items[item].light for item in hero.worn), 30)

    def sees(self, hero: Hero, thing: Thing) -> bool:
        radius = self.sight(hero)
        return within(hero.at, thing.at, radius) and thing in self.field_of_view(hero.at, radius)[1]

    def next_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def being(self, number: int) -> Being | None:
        """Somebody who is on the map and alive."""
        found = self.creatures.get(number) or self.players.get(number)
        return found if found and found.health else None

    def place(self, thing: Placed) -> Placed:
        self.things_at.setdefault(thing.at, []).append(thing)
        self.occupied[thing.at[1], thing.at[0]] = True
        if isinstance(thing, Creature):
            self.creatures[thing.id] = thing
        elif isinstance(thing, Fixture):
            self.things[thing.id] = thing
        return thing

    def walk(self, being: Being, cell: Cell) -> None:
        self._unindex(being)
        being.at = cell
        self.place(being)

    def lift(self, thing: Thing) -> None:
        """Take it off the map."""
        self._unindex(thing)
        self.creatures.pop(thing.id, None)
        self.things.pop(thing.id, None)
        self.offers = [offer for offer in self.offers if thing.id not in (offer.maker, offer.taker)]

    def _unindex(self, thing: Thing) -> None:
        self.things_at[thing.at].remove(thing)
        if not self.things_at[thing.at]:
            del self.things_at[thing.at]
            self.occupied[thing.at[1], thing.at[0]] = False

    def is_container(self, thing: Thing) -> bool:
        return thing.kind in self.rules.structures and self.rules.structures[thing.kind].container

    def room(self, hero: Hero) -> int:
        return self.rules.hero.pack - total(hero.items)

    def require_room(self, hero: Hero, more: int) -> None:
        if more > max(self.room(hero), 0):
            raise Refused("pack_full", f"{hero.name} can carry only {self.rules.hero.pack} things.")

    def tell(self, who: Thing, event: Event) -> None:
        if isinstance(who, Hero) and len(who.events) < MAX_EVENTS:
            who.events.append(event)

    def listeners(self, cell: Cell) -> list[Hero]:
        return [hero for hero in self.players.values() if within(hero.at, cell, self.rules.hero.hearing)]

    def say(self, speaker: Being, text: str) -> None:
        kind = "player" if isinstance(speaker, Hero) else "dwarf"
        for hero in self.listeners(speaker.at):
            self.tell(hero, {"type": "said", "from": speaker.called, "kind": kind, "text": text})

    def grant_milestones(self, who: Thing, deed: str, noun: str) -> None:
        if not isinstance(who, Hero):
            return
        for name, earned_by in self.rules.milestones.items():
            if name not in who.milestones and earned_by.lower().split() in ([deed], [deed, noun]):
                who.milestones[name] = self.now
                self.tell(who, {"type": "milestone", "name": name})
