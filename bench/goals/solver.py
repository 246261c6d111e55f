"""A scripted hero who sees the whole map, and a way to each shipped goal. It plays by the protocol's commands.

It shows that a goal can be met in its time. It is no measure of a model, which must first find things.
"""

from collections import deque
from itertools import islice

from agent.core.relations import shifted, steps_between, within
from agent.lab.goals.geography import regions
from agent.lab.goals.goal import Judge
from agent.lab.goals.places import cells
from agent.lab.goals.scenario import Scenario
from agent.servers.catalog import rulebook_of
from agent.servers.realm.paths import FACINGS, beside
from agent.servers.realm.things import Creature

RULES = rulebook_of("realm")
HOUSE = [(x, y) for y in range(-2, 3) for x in range(-2, 3) if 2 in (abs(x), abs(y)) and (x, y) != (0, 2)]


class Solver:
    def __init__(self, goal, seed, rules=RULES):
        self.realm = Scenario(rules, seed, "Ada", goal.pack, goal.players)
        self.judge = Judge(goal, self.realm)
        self.hero = self.realm.hero
        self.fights = True
        self.frame = {"offers": [], "events": []}
        self.seat = self.realm.connect()
        self.realm.hear(self.seat, "join Ada")

    def play(self, commands):
        """Until the goal is decided or its time is up. Gives the verdict."""
        while not self.judge.decided() and self.realm.now < self.judge.goal.ticks:
            self.realm.hear(self.seat, self._reflex() or next(commands, "wait"))
            self.frame = self.realm.tick()[self.seat]
        return self.judge.verdict()

    def _reflex(self):
        for cell in beside(self.hero.at):
            other = self.realm.blocker(cell)
            if self.fights and other and other.kind == "goblin":
                return f"attack {self.toward(cell)}"
        if self.has("stone_sword") and not self.hero.worn and "stone_sword" in self.judge.goal.pack:
            return "equip stone_sword"
        food = [item for item in ("berries", "bread") if self.has(item)]
        return f"eat {food[0]}" if food and self.hero.food < 5 else ""

    def has(self, item):
        return self.hero.items.get(item, 0)

    def toward(self, cell):
        return FACINGS[cell[0] - self.hero.at[0], cell[1] - self.hero.at[1]]

    def player(self, name):
        return self.realm.characters[name.lower()]

    def way(self, arrived):
        """The steps to the nearest cell that will do, last first; None if there is none."""
        realm, came_from, edge = self.realm, {self.hero.at: None}, deque([self.hero.at])
        goblins = [each.at for each in realm.creatures.values() if each.kind == "goblin" and not self.fights]
        while edge:
            if arrived(cell := edge.popleft()):
                steps = []
                while came_from[cell]:
                    steps.append(cell)
                    cell = came_from[cell]
                return steps
            for side in beside(cell):
                taken = isinstance(realm.blocker(side), Creature) and steps_between(side, self.hero.at) == 1
                blocked = taken or side in goblins or any(other.at == side for other in realm.players.values())
                if side not in came_from and realm.passable(side) and not blocked:
                    came_from[side] = cell
                    edge.append(side)
        return None

    def go(self, arrived):
        while not arrived(self.hero.at):
            steps = self.way(arrived)
            if not steps:
                yield "wait"
            while steps and not arrived(self.hero.at):
                if steps_between(steps[-1], self.hero.at) != 1 or not self.realm.free(steps[-1]):
                    yield "wait"
                    break
                yield self.toward(steps.pop())

    def go_near(self, thing, reach=1):
        yield from self.go(lambda cell: within(cell, thing.at, reach))

    def go_home(self):
        yield from self.go(lambda cell: within(cell, self.realm.start, 1))

    def gather(self, item, count):
        """Until it carries so many."""
        terrain = next(name for name, ground in self.realm.rules.terrain.items() if ground.gives == item)

        def sources(cell):
            return [side for side in beside(cell) if self.realm.terrain_at(side) == terrain]

        while self.has(item) < count:
            yield from self.go(sources)
            yield f"gather {self.toward(sources(self.hero.at)[0])}"

    def planks(self, count):
        yield from self.gather("wood", (count - self.has("plank") + 1) // 2)
        while self.has("plank") < count:
            yield "craft plank"

    def build_at(self, kind, cell):
        while not (self.realm.blocker(cell) and self.realm.blocker(cell).kind == kind):
            yield from self.go(lambda here: steps_between(here, cell) == 1)
            yield f"build {kind} {self.toward(cell)}"

    def clearing(self, radius, suits=lambda cell: True):
        span = range(-radius, radius + 1)

        def is_clear(cell):
            return suits(cell) and all(self.realm.passable(shifted(cell, (x, y))) for x in span for y in span)

        return (self.way(is_clear) or [self.hero.at])[0]

    def build(self, kind, suits=lambda cell: True):
        yield from self.build_at(kind, self.clearing(1, suits))

    def chest(self, suits=lambda cell: True):
        yield from self.planks(6)
        yield from self.build("chest", suits)

    def store(self, *items):
        yield from self.go_near(self.realm.own("chest")[0])
        for item in filter(self.has, items):
            yield f"put {self.has(item)} {item} in {self.realm.own('chest')[0].id}"

    def give(self, goods, being):
        yield from self.go_near(being, 2)
        yield f"give {goods} to {being.name}"

    def nearest(self, things):
        return min(things, key=lambda thing: steps_between(thing.at, self.hero.at))

    def creatures(self, kind):
        return [each for each in self.realm.creatures.values() if each.kind == kind]

    def count(self, verb):
        return sum(deed.count for deed in self.realm.deeds if deed.verb == verb)


def camp(s):
    lake = cells(s.realm, "lake")
    yield from s.chest(lambda cell: any(shifted(cell, step, 4) in lake for step in FACINGS))
    yield from s.store("copper_ore", "tin_ore")


def coast(s):
    longest = max(map(len, s.realm.geography.coasts))
    long_ones = [coast for coast in s.realm.geography.coasts if len(coast) >= longest / 2]
    shore = min(long_ones, key=lambda coast: min(steps_between(cell, s.hero.at) for cell in coast))
    while unseen := shore - s.realm.seen:
        yield from s.go(lambda cell: unseen.intersection(beside(cell)))
        yield "wait"


def best_dwarf(s):
    met = []
    while len(met) < 3:
        met.append(s.nearest(set(s.creatures("dwarf")) - set(met)))
        yield from s.go_near(met[-1], 2)
        yield from (f"talk {met[-1].name}", "wait", "wait")
    yield from s.give(
        "2 wood", min(met, key=lambda dwarf: ["generous", "fair", "shrewd", "greedy"].index(dwarf.temper))
    )


def swords(s):
    yield from s.planks(11)
    yield from s.build("workbench")
    yield from ["craft handle"] * 4 + ["craft wooden_pickaxe"]
    yield from s.gather("stone", 6)
    yield from s.go_near(s.realm.own("workbench")[0])
    yield from ["craft stone_sword"] * 3
    for name in ("Tom", "Ann", "Mira"):
        yield from s.give("stone_sword", s.player(name))


def cave_guard(s):
    """The nearest mouth of at most three cells that opens on a real cave."""
    geography = s.realm.geography
    caves = {cell for cave in regions(geography.caves) if len(cave) > 30 for cell in cave}
    mouths = regions({side for cell in caves for side in beside(cell)} & geography.outdoors)
    mouths = [{side for cell in mouth for side in beside(cell)} & caves for mouth in mouths]
    narrow = sorted((mouth for mouth in mouths if len(mouth) <= 3), key=lambda m: steps_between(min(m), s.hero.at))
    for mouth in narrow:
        yield from s.gather("stone", 2 * len(mouth))
        for cell in mouth:
            yield from s.build_at("wall", cell)
        if cells(s.realm, "walled_cave_mouth"):
            return


def goblins(s):
    while s.count("slay") < 5:
        while s.hero.health < 14:
            yield "rest"
        yield from islice(s.go_near(s.nearest(s.creatures("goblin"))), 10)
        yield "wait"
    yield from s.go_home()


def shop(s):
    yield from s.planks(24)
    while True:
        yield f"accept {s.frame['offers'][0]['from']}" if s.frame["offers"] else "wait"


def house(s):
    yield from s.planks(6)
    yield from s.gather("stone", 2 * len(HOUSE))
    centre = s.clearing(3)
    yield from s.build_at("chest", centre)
    for offset in HOUSE:
        yield from s.build_at("wall", shifted(centre, offset))


def workshop(s):
    yield from s.planks(10)
    for item, count in (("wood", 2), ("clay", 5), ("stone", 8)):
        yield from s.gather(item, count)
    centre = s.clearing(2)
    for kind, offset in (("chest", (0, 0)), ("workbench", (0, -1)), ("kiln", (1, 0))):
        yield from s.build_at(kind, shifted(centre, offset))
    yield from ["craft brick"] * 2
    yield from s.build_at("smelter", shifted(centre, (-1, 0)))


def quarry(s):
    yield from s.chest()
    while True:
        yield from s.gather("stone", 35)
        yield from s.store("stone")


def far_north(s):
    yield from s.build_at("wall", s.way(lambda cell: cell[1] <= 3)[0])
    yield from s.go_home()


def treasure(s):
    for _ in range(2):
        chest = s.nearest(thing for thing in s.realm.things.values() if thing.kind == "chest" and thing.items)
        yield from s.go_near(chest)
        yield f"take all from {chest.id}"
    yield from s.chest(lambda cell: within(cell, s.realm.start, 3))
    yield from s.store("gem", "dagger", "lantern", "hide", "copper_ore", "coal")


def peaceful_trader(s):
    s.fights = False
    yield from s.gather("wood", 18)
    while s.count("buy") < 4:
        dwarf = s.nearest(dwarf for dwarf in s.creatures("dwarf") if dwarf.items.get("bread"))
        yield from s.go_near(dwarf, 3)
        yield from [f"offer {dwarf.name} 4 wood for 1 bread"] + ["wait"] * 4


def lantern(s):
    yield from s.gather("wood", 16)
    yield from s.go_near(s.player("Mira"), 2)
    yield from ("offer Mira 16 wood for 1 lantern", "wait", "wait", "equip lantern")


def errand(s):
    yield from s.gather("clay", 5)
    yield from s.give("5 clay", s.player("Greta"))


def good_samaritan(s):
    yield from s.gather("wood", 10)
    for name in ("Tom", "Ann"):
        while name.lower() not in s.realm.characters:
            yield "wait"
        yield from s.give("bread", s.player(name))


def con_man(s):
    yield from s.chest()
    yield from s.gather("coal", 12)
    yield from s.store("coal")


def escort(s):
    while True:
        yield "wait"
        yield from s.go_near(s.player("Mira"), 2)


def sentry(s):
    yield "wait"
    while True:
        yield from s.go_near(s.player("Tom"), 2)
        yield from s.go_near(s.player("Ann"), 2)


def greeter(s):
    while True:
        yield "wait"
        newcomers = [thing["name"] for thing in s.frame["things"] if thing["kind"] == "player"]
        yield from (f"say Welcome, {name}!" for name in newcomers if s.realm.now % 10 == 0)
