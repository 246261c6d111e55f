"""Stages scenes in a real realm. Cells are absolute: the hero starts at MIDDLE, and `at(dx, dy)` counts from there.

stage = Stage()                                   # an empty meadow
stage.draw(["###", "#t#", "_@_"])                 # in the rulebook's glyphs; @ is MIDDLE
stage.hero("Ada", stone_pickaxe=1)                # what Ada finds on joining, or is given at once if here
borin = stage.dwarf(at(2, 0), temper="greedy", clay=5)
stage.realm                                       # the World, for a server or an episode
"""

import tomllib

from agent.core.files import RULES
from agent.core.rulebook import Rulebook
from agent.servers.realm import Realm, barter, heroes, spawning
from agent.servers.realm.things import Fixture

SIZE = 48
MIDDLE = (24, 24)
NEVER = 10**9


def at(dx, dy):
    return MIDDLE[0] + dx, MIDDLE[1] + dy


def rulebook(change=lambda tables: None):
    """The shipped rules, after `change` has edited their tables in place."""
    tables = tomllib.loads((RULES / "realm.toml").read_text(encoding="utf-8"))
    change(tables)
    return Rulebook.model_validate(tables)


class Stage:
    def __init__(self, rules=None, seed=1, *, realm=None):
        """A bare meadow, or the given realm as it is."""
        self.realm = realm or Realm(rules or rulebook(), seed, SIZE)
        self.seats = {}
        self.frames = {}  # the latest, by name
        if not realm:
            self.clear_creatures()
            for thing in list(self.realm.things.values()):
                self.realm.lift(thing)
            self.fill((1, 1), (SIZE - 2, SIZE - 2), "grass")
            self.realm.start = MIDDLE
            self.realm.haunts = {name: [(1, 1)] for name in self.realm.haunts}  # newcomers appear out of the way

    def fill(self, top_left, bottom_right, terrain):
        for y in range(top_left[1], bottom_right[1] + 1):
            for x in range(top_left[0], bottom_right[0] + 1):
                self.realm.paint((x, y), terrain)

    def draw(self, rows, under="grass"):
        """Paint glyphs so that `@` falls on the start, with `under` beneath it. A space leaves a cell as it is."""
        x0, y0 = next((row.index("@"), y) for y, row in enumerate(rows) if "@" in row)
        left, top = self.realm.start[0] - x0, self.realm.start[1] - y0
        for y, row in enumerate(rows):
            for x, glyph in enumerate(row):
                if glyph != " ":
                    self.realm.paint((left + x, top + y), under if glyph == "@" else self.realm.names[ord(glyph)])

    def clear_creatures(self):
        self.realm.births.clear()
        for creature in list(self.realm.creatures.values()):
            self.realm.lift(creature)

    def hero(self, name="Ada", cell=None, facing=None, **goods):
        """The character, made if need be, with these goods added. It works before and after joining."""
        hero = self.realm.characters.get(name.lower()) or heroes.create(self.realm, name)
        self.realm.characters[name.lower()] = hero
        if cell and self.realm.being(hero.id):
            self.realm.walk(hero, cell)
        hero.at, hero.facing = cell or hero.at, facing or hero.facing
        hero.items.update(goods)
        return hero

    def dwarf(self, cell, name="Borin", temper="fair", still=True, **stock):
        """A still dwarf neither strolls nor volunteers a word, but answers as any other."""
        dwarf = spawning.spawn(self.realm, "dwarf", cell)
        dwarf.name, dwarf.temper, dwarf.items = name, temper, stock
        if still:
            dwarf.idle_until = dwarf.quiet_until = NEVER
        return dwarf

    def goblin(self, cell):
        return spawning.spawn(self.realm, "goblin", cell)

    def thing(self, kind, cell, owner="", **items):
        """A chest, pile, corpse or structure."""
        return self.realm.place(Fixture(id=self.realm.next_id(), kind=kind, at=cell, owner=owner, items=items))

    def say(self, dwarf, text):
        """The words reach those who have joined, in their next frame."""
        self.realm.say(dwarf, text)

    def offer(self, dwarf, give, want, to="Ada"):
        for item, count in give.items():
            dwarf.items[item] = max(dwarf.items.get(item, 0), count)
        barter.post(self.realm, dwarf, self.hero(to), give, want)

    # The rest plays by hand, for tests that have no client.

    def join(self, name="Ada", cell=None, facing=None, **goods):
        hero = self.hero(name, cell, facing, **goods)
        self.seats[name] = self.realm.connect()
        (self.frames[name],) = self.realm.hear(self.seats[name], f"join {name}")
        return hero

    def do(self, *lines, name="Ada"):
        """Send a line a tick, and return all the events that came of them."""
        events = []
        for line in lines:
            self.realm.hear(self.seats[name], line)
            frames = self.realm.tick()
            self.frames = {who: frames[seat] for who, seat in self.seats.items() if seat in frames}
            events += self.frames[name]["events"]
        return events

    def wait(self, ticks, name="Ada"):
        return self.do(*["wait"] * ticks, name=name)


def of(kind, events):
    return [event for event in events if event["type"] == kind]


def refusals(events):
    return [event["code"] for event in of("refused", events)]
