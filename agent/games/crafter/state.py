"""What the hero knows in Crafter: the hour, the plant, where creatures were last seen, and where danger lies."""

from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from agent.core.relations import STEPS, Cell, shifted, steps_between, within
from agent.core.rulebook import Rulebook
from agent.games.crafter.herd import Herd
from agent.games.crafter.ways import BOWSHOT, HEALTHY, WaryWays, sides
from agent.games.tiles.learning.elimination import gatherable, is_supposed
from agent.games.tiles.map import Mask
from agent.games.tiles.pathfinding import least_beside
from agent.games.tiles.snapshot import Snapshot, Thing
from agent.games.tiles.state import WorldState
from agent.memory import Memory

DAY = 300  # ticks
EVENING, DUSK, DAWN = 138, 153, 298  # zombies throng the grass from dusk to dawn
BOLDER = 10  # ticks by which a hero with less to lose stays out longer
LAST_ERRAND = 180
LIE_IN = 30  # ticks after dawn, by which most are gone
TICKS_A_POINT = {"drink": 21, "food": 26}
TOO_LOW_AT_DUSK = {"drink": 4, "food": 3}
WASTING = 16  # ticks to lose a point of health while a vital is empty
DUSK_MARGIN = 15  # ticks by which a hurt hero takes shelter early
FRAIL = 5  # the least health with which to meet the dawn
AWAKE_WITHIN = 17  # steps: anything further from the hero is frozen, a plant too
RIPENS = 300
SNUG = 3  # a shelter is no larger than this, so that nothing can spawn in it
GRAZERS_STAY, ARCHERS_STAY = 20, 600  # ticks for which one is looked for where it was seen
ARCHERS_LINGER, VOLLEYS_LINGER, FOES_LINGER = 40, 80, 10  # ticks


class Cover(NamedTuple):
    map_version: int
    covered: Mask  # any ground but grass and sand
    deep: Mask  # covered, with no open ground beside
    exposed: Mask  # all other dry ground


class CrafterState(WorldState):
    ways_class = WaryWays

    def __init__(self, size: Cell, legend: Mapping[str, str], frame: Snapshot, rules: Rulebook, memory: Memory) -> None:
        self.plant: Thing | None = None
        self.grown = 0  # by the hero's own count
        self.herd = Herd(size)
        self.haunts: dict[str, dict[Cell, int]] = {}  # where and when last seen
        self.shot_over: dict[Cell, int] = {}  # water that arrows have crossed, and when
        self._errands_over = False  # for this night
        self.doing = ""  # the id of the step under way
        self.harvesting = False  # the aim is to wait for the plant
        self.did = ""  # and of the last
        self.vetted_at = -2  # the tick at which a step last looked out for danger
        self.evasions: deque[int] = deque(maxlen=12)  # at which ticks
        self.night = False
        self.curfew = False  # it is night and the hero is under cover, so all open ground is barred
        self.den: tuple[Cell, Cell] | None = None  # the one last chosen: its back, and the way in
        self._kinds: dict[str, list[Thing]] = {}
        self._spared: list[Cell] = []
        self._last_cover: Cover | None = None
        self._foe_seen = -FOES_LINGER
        self._tick = frame.tick
        super().__init__(size, legend, frame, rules, memory)

    def see(self, frame: Snapshot) -> None:
        super().see(frame)
        self._sealed: bool | None = None
        self._kinds, creatures, foes = {}, self.rules.creatures, self.foes
        for being in self.beings:
            self._kinds.setdefault(being.kind, []).append(being)
        self.chasers = [foe for foe in foes if not creatures[foe.kind].shoots]
        self.missiles = [being for being in self.beings if being.facing]
        self._update_night()
        self.unsettled = bool(foes or self.missiles)
        if self.unsettled:
            self._foe_seen = frame.tick
        self._watch_plant(frame.tick - self._tick)
        self._tick = frame.tick
        self.herd.see(self.map, self.at, self.all(Herd.kind), frame.tick)
        for kind, creature in creatures.items():
            self._track(kind, ARCHERS_STAY if creature.shoots else 0 if creature.hostile else GRAZERS_STAY)
        if self.shot_over or self.unsettled:
            self._watch_arrows()
        self._update_barred()

    def _track(self, kind: str, lasts: int) -> None:
        """A trail ends where the hero stands, or where one of its kind is in sight."""
        tick, spots = self.frame.tick, self.haunts.get(kind, {})
        seen = self.haunts[kind] = {being.at: tick for being in self.all(kind) if lasts}
        checked = self.at, *seen
        for spot, when in spots.items():
            if tick - when < lasts and not any(within(spot, cell, 2) for cell in checked):
                seen[spot] = when

    def _watch_arrows(self) -> None:
        """An archer shoots from beyond the window, so its arrows may be all that is seen of it."""
        tick = self.frame.tick
        self.shot_over = {cell: when for cell, when in self.shot_over.items() if tick - when < VOLLEYS_LINGER}
        for arrow in self.missiles:
            dx, dy = STEPS[arrow.facing or "north"]
            flight = [arrow.at, *self.line(arrow.at, (dx, dy), BOWSHOT), *self.line(arrow.at, (-dx, -dy), BOWSHOT)]
            self.shot_over |= {cell: tick for cell in flight if not self.map.walkable(cell)}

    def _update_night(self) -> None:
        """Night is when the hero keeps off the grass. It falls early, and lifts late, if zombies are about."""
        self.hour = self.frame.tick % DAY
        if self.night and self.hour < EVENING:
            self.hour += DAY  # the night runs on into the next day
        self.dusk = DUSK if self.lacks("make_iron_sword") else DUSK + BOLDER
        zombies = len(self.chasers)
        if self.beliefs.doubted and not self._has_prowlers():
            self.night = False
        elif self.hour >= DAWN:
            self.night = self.curfew and self.hour < DAWN + self._lie_in(zombies)
        elif self.hour >= EVENING:
            self.night = self.night or self.hour >= self.dusk or self._should_shelter_early(zombies)
        else:
            self.night = False
        too_risky = self.hour >= LAST_ERRAND or self.curfew or self.you.health < FRAIL or zombies > 2
        self._errands_over = self.night and (self._errands_over or too_risky)

    def _has_prowlers(self) -> bool:
        """Whether what comes out at night does any harm."""
        guessed = self.beliefs.guess.creatures
        return any(self.rules.creatures[kind].hostile for kind, it in guessed.items() if it.hostile and not it.shoots)

    def _should_shelter_early(self, zombies: int) -> bool:
        zombies_i_can_take = 1 if self.you.health > HEALTHY else 0
        outnumbered = zombies > zombies_i_can_take
        hurt_near_dusk = self.you.health < HEALTHY and self.hour > self.dusk - DUSK_MARGIN
        return (outnumbered or hurt_near_dusk) and self.can_dig_in

    def _lie_in(self, zombies: int) -> int:
        """Ticks to stay under cover after dawn: more when fed, hurt or watched, and none when starving."""
        provisions = min(self.you.food, self.you.drink)
        if not provisions:
            return 0
        wounds = self.you.max_health - self.you.health
        return min(LIE_IN, 5 * (provisions - 1) + 8 * wounds + (20 if zombies else 0))

    def all(self, kind: str) -> list[Thing]:
        """In sight, nearest first."""
        return self._kinds.get(kind, [])

    @property
    def uncollected(self) -> list[str]:
        """What has yet to be mined or chopped for the first time, the rarest last."""
        return [item for item in self.undone("gather") if item != "sapling"]

    @property
    def walls_serve(self) -> bool:
        """Whether one would stop a foe, and not the hero."""
        block = self.rules.terrain[self.rules.structures["wall"].becomes or ""]
        return not block.walk and bool(self.ways.digging_cost(block))

    @property
    def can_dig_in(self) -> bool:
        if self.beliefs.doubted and not self.walls:
            return self.walls_serve and not is_supposed(self, "wall") and self.masonry(1).keys() <= {*gatherable(self)}
        return self.walls_serve

    @property
    def walls(self) -> int:
        """How many the pack holds the makings of."""
        if self.beliefs.doubted and is_supposed(self, "wall"):
            return 0
        return min((self.has(item) // count for item, count in self.masonry(1).items()), default=0)

    def masonry(self, walls: int) -> dict[str, int]:
        """The makings of so many walls, as far as they can be carried. Of a mere supposition, enough for one try."""
        if not (wall := self.recipe("wall")) or (self.beliefs.doubted and not self.walls_serve):
            return {}
        if self.beliefs.doubted and is_supposed(self, "wall"):
            walls = min(walls, 1)
        return {item: min(self.rules.hero.stack, count * walls) for item, count in wall.needs.items()}

    def _watch_plant(self, ticks: int) -> None:
        plant = self.find("plant")
        if not plant or not self.plant or plant.id != self.plant.id or (self.plant.ripe and not plant.ripe):
            self.grown = 0
        elif self.distance(plant) <= AWAKE_WITHIN:
            self.grown += ticks
        self.plant = plant

    @property
    def ripe(self) -> bool:
        plant = self.plant
        return bool(plant and (plant.ripe or (self.grown > RIPENS and not self.map.in_sight(plant.at))))

    @property
    def growing(self) -> Thing | None:
        """The plant, while it needs the hero near."""
        return self.plant if self.lacks("eat_plant") and not self.ripe else None

    def desperate(self, vital: str) -> bool:
        """Whether waiting for the dawn would cost more health than going out for it. The night is mildest at first."""
        you, level = self.you, getattr(self.you, vital)
        if not self._errands_over:
            return bool(level <= TOO_LOW_AT_DUSK[vital])
        ticks_empty = max(0, DAWN - self.hour - level * TICKS_A_POINT[vital])
        health_at_dawn = you.health - ticks_empty / WASTING
        return bool(level <= 1 and health_at_dawn < min(FRAIL + 0.5, you.health))

    # Cover

    @property
    def archers(self) -> list[Cell]:
        """Where they were just now, if the hero has the stone to be choosy about its walls."""
        trails = (self.haunts[kind] for kind, it in self.rules.creatures.items() if it.shoots and self.walls > 2)
        return [spot for spots in trails for spot, tick in spots.items() if self.frame.tick - tick < ARCHERS_LINGER]

    @property
    def beset(self) -> bool:
        return self.frame.tick - self._foe_seen < FOES_LINGER

    def flown_over(self, cell: Cell) -> bool:
        ground = self.map.terrain(cell)
        return bool(ground and (ground.walk or ground.bridge) and not self.landmarks.solid[cell])

    def leaks(self, cell: Cell) -> bool:
        """Water stops a zombie, but not an arrow."""
        if self.map.walkable(cell):
            return True
        in_range = (steps_between(cell, spot) <= BOWSHOT for spot in self.archers)
        return self.flown_over(cell) and (cell in self.shot_over or any(in_range))

    def shut_in(self, plug: Cell | None = None) -> bool:
        """Whether nothing could get at the hero, given a wall on `plug`."""
        room, foes = [self.at], [foe.at for foe in self.foes]
        for cell in room:
            if steps_between(cell, self.at) >= SNUG or cell in foes:
                return False
            room += [side for side in sides(cell) if side != plug and side not in room and self.leaks(side)]
        return True

    @property
    def sealed(self) -> bool:
        if self._sealed is None:
            self._sealed = self.shut_in()
        return self._sealed

    def unguard(self) -> None:
        """Allow the ripe plant's walls to be dug."""
        self.doing = "eat_plant"
        self._update_barred()
        self.ways.forget()

    def cover(self) -> Cover:
        if not self._last_cover or self._last_cover.map_version != self.map.version:
            glyphs, codes = self.map.glyphs, self.map.codes
            covered = (glyphs != codes["grass"]) & (glyphs != codes["sand"])
            deep = covered & least_beside(covered, True)
            self._last_cover = Cover(self.map.version, covered, deep, ~deep & (glyphs != codes["water"]))
        return self._last_cover

    def _under_cover(self, in_the_den: bool) -> bool:
        cover, (x, y) = self.cover(), self.at
        if self.curfew and (in_the_den or cover.deep[x, y]):
            return True
        return bool(cover.covered[max(0, x - 3) : x + 4, max(0, y - 3) : y + 4].all()) or self.sealed

    def _update_barred(self) -> None:
        """No path may cross open ground under curfew, or dig through the walls of the plant."""
        in_the_den = bool(self.den and within(self.at, self.den[0], 1))
        must_go_out = any(map(self.desperate, TICKS_A_POINT))
        curfew = self.night and not must_go_out and self._under_cover(in_the_den)
        if curfew != self.curfew:
            self.curfew = curfew
            self.ways.forget()
        self.ways.barred[:] = self.cover().exposed if curfew else False
        if curfew and in_the_den:  # it may still step about inside
            x, y = self.at
            near = np.s_[max(0, x - 1) : x + 2, max(0, y - 1) : y + 2]
            self.ways.barred[near] &= ~self.map.walks.take(self.map.glyphs[near])
        self._spare(self._spared)
        harvesting = self.ripe and self.doing == "eat_plant"
        if self.plant and self.lacks("eat_plant") and not harvesting:
            self._spare(sides(self.plant.at))

    @contextmanager
    def sparing(self, walls: list[Cell]) -> Iterator[None]:
        """Leave these cells undug meanwhile."""
        self._spared = walls
        self._spare(walls)
        self.ways.forget()
        try:
            yield
        finally:
            self._spared = []
            self._update_barred()
            self.ways.forget()

    def _spare(self, cells: list[Cell]) -> None:
        for cell in cells:
            if self.map.holds(cell) and not self.map.walkable(cell):
                self.ways.barred[cell] = True

    # Danger

    def line(self, origin: Cell, step: Cell, length: int) -> list[Cell]:
        """The cells that an arrow would fly over."""
        cells: list[Cell] = []
        while len(cells) < length and self.flown_over(cell := shifted(origin, step, len(cells) + 1)):
            cells.append(cell)
        return cells
