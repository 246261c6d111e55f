"""Fills a new realm with life and finds, and keeps it so for days: regrowth, births, restocking and rot."""

import heapq

from agent.core.relations import Cell, steps_between, within
from agent.servers.realm.barter import TEMPERS
from agent.servers.realm.goods import leave
from agent.servers.realm.land import Land
from agent.servers.realm.landscape import scaled
from agent.servers.realm.things import Creature, Fixture, Goods, add, remove
from agent.servers.realm.ways import beside, nearest_free, would_cut

SWEEP_TICKS = 100
RESTOCK_TICKS = 500
RETRY_TICKS = 300
CHESTS, PILES = 6, 8
# Item: its weight in the draw, and the most of it found at once.
FINDS = {
    "bread": (6, 2),
    "berries": (3, 4),
    "coal": (3, 3),
    "dagger": (3, 1),
    "lantern": (2, 1),
    "hide": (2, 1),
    "copper_ore": (2, 2),
    "gem": (1, 1),
}
# Item: the chance that a new dwarf has some, and the most that a dwarf keeps.
WARES = {
    "clay": (0.9, 6),
    "coal": (0.8, 5),
    "bread": (0.8, 3),
    "copper_ore": (0.6, 4),
    "wood": (0.4, 5),
    "hide": (0.3, 2),
    "tin_ore": (0.25, 1),
    "lantern": (0.15, 1),
    "dagger": (0.15, 1),
}
NAMES = ("Borin", "Dagna", "Thrand", "Helka", "Orvik", "Brunna", "Kargil", "Sigrun", "Durgan", "Yrsa", "Falk", "Tovi")
STEMS = ("Bal", "Dur", "Grim", "Hal", "Kor", "Mor", "Nor", "Rag", "Skor", "Thur", "Ulf", "Vig")
ENDINGS = ("a", "ak", "din", "dis", "gar", "grim", "hild", "i", "li", "na", "rik", "run", "und", "var")


def populate(land: Land) -> None:
    chests = 0
    for cell in land.haunts["nook"]:
        if chests < scaled(land, CHESTS) and not land.around(cell, 6) and not would_cut(land, cell):
            land.place(Fixture(id=land.next_id(), kind="chest", at=cell, items=_finds(land, 3)))
            chests += 1
    for _ in range(scaled(land, PILES)):
        _scatter(land)
    for kind, breed in land.rules.creatures.items():
        for _ in range(scaled(land, breed.count)):
            spawn(land, kind, _new_home(land, kind))


def renew(land: Land) -> None:
    if land.offers:
        land.offers = [offer for offer in land.offers if offer.expires > land.now]
    if land.regrowth and land.regrowth[0][0] <= land.now:  # one a tick, to keep ticks even
        _, cell, terrain = heapq.heappop(land.regrowth)
        _regrow(land, cell, terrain)
    if land.births and land.births[0][0] <= land.now:
        kind = heapq.heappop(land.births)[1]
        spawn(land, kind, _new_home(land, kind))
    if land.now % SWEEP_TICKS == 0:
        for thing in [thing for thing in land.things.values() if 0 < thing.rots <= land.now]:
            land.lift(thing)
    if land.now % RESTOCK_TICKS == 0:
        _restock(land)


def spawn(land: Land, kind: str, home: Cell) -> Creature:
    breed = land.rules.creatures[kind]
    at = nearest_free(land, home)
    creature = Creature(id=land.next_id(), kind=kind, at=at, home=at, health=breed.health, max_health=breed.health)
    if breed.trades:
        tempers = [other.temper for other in land.creatures.values()]
        creature.name, creature.temper = _new_name(land), min(TEMPERS, key=tempers.count)
        for item, (chance, most) in WARES.items():
            if item in land.rules.items and land.random.random() < chance:
                creature.items[item] = land.random.randint((most + 1) // 2, most)
    return land.place(creature)


def _new_home(land: Land, kind: str) -> Cell:
    """Of a few fit places, the one furthest from heroes and from others of the kind."""
    breed = land.rules.creatures[kind]
    haunts = land.haunts["lair" if breed.hostile else "camp" if breed.trades else "meadow"]
    if breed.trades and not any(c.temper and within(c.home, land.start, 14) for c in land.creatures.values()):
        return min(land.haunts["meadow"], key=lambda cell: abs(steps_between(cell, land.start) - 9))
    return min(
        land.random.choices(haunts, k=5),
        key=lambda cell: sum({"player": 10, kind: 1}.get(thing.kind, 0) for thing in land.around(cell, 9)),
    )


def _new_name(land: Land) -> str:
    used = {creature.name.lower() for creature in land.creatures.values()} | land.characters.keys()
    name = land.random.choice(NAMES)
    if name.lower() in used:
        name = land.random.choice(STEMS) + land.random.choice(ENDINGS)
    while name.lower() in used:
        name += land.random.choice(ENDINGS)
    return name


def _finds(land: Land, draws: int) -> Goods:
    goods: Goods = {}
    for item in land.random.choices(list(FINDS), [weight for weight, _ in FINDS.values()], k=draws):
        if item in land.rules.items:
            goods[item] = land.random.randint(1, FINDS[item][1])
    return goods


def _scatter(land: Land) -> None:
    cell = land.random.choice(land.haunts[land.random.choice(("nook", "nook", "meadow"))])
    if land.free(cell):
        leave(land, cell, _finds(land, 1))


def _restock(land: Land) -> None:
    for thing in land.things.values():
        if thing.kind == "chest" and not thing.owner and not thing.items and land.random.random() < 0.2:
            thing.items = _finds(land, 2)
    for _ in range(scaled(land, 1)):
        _scatter(land)
    for dwarf in land.creatures.values():
        if dwarf.temper:
            # Half of any surplus and one other thing go home to the clan, and one ware may come back.
            surplus = {item: count - WARES.get(item, (0, 0))[1] for item, count in dwarf.items.items()}
            remove(dwarf, {item: (count + 1) // 2 for item, count in surplus.items() if count > 0})
            if sum(dwarf.items.values()) > 16:
                remove(dwarf, {land.random.choice(list(dwarf.items)): 1})
            item = land.random.choices(list(WARES), [chance for chance, _ in WARES.values()])[0]
            if item in land.rules.items and dwarf.items.get(item, 0) < WARES[item][1]:
                add(dwarf.items, {item: 1})


def _regrow(land: Land, cell: Cell, terrain: str) -> None:
    if land.terrain_at(cell) != land.rules.terrain[terrain].leaves:
        return
    if any(thing.at == cell or thing.id in land.players for thing in land.around(cell, 2)):
        heapq.heappush(land.regrowth, (land.now + RETRY_TICKS, cell, terrain))
    elif not would_cut(land, cell):
        land.paint(cell, terrain)
    elif terrain.endswith("_vein") and (walls := [c for c in beside(cell) if land.terrain_at(c) == "rock"]):
        land.paint(walls[0], terrain)  # a tunnel runs through the old seam, so the ore shows in its wall
        heapq.heappush(land.regrowth, (land.now + RETRY_TICKS, cell, "rock"))
    else:
        heapq.heappush(land.regrowth, (land.now + land.rules.terrain[terrain].renews, cell, terrain))
