"""Fills a new realm with creatures and loot, and keeps it so: regrowth, births, restocking and rot."""

import heapq

from agent.core.relations import Cell, steps_between, within
from agent.servers.realm.barter import TEMPERS
from agent.servers.realm.goods import leave_pile
from agent.servers.realm.inventory import add, remove
from agent.servers.realm.mapgen import scaled
from agent.servers.realm.paths import beside, nearest_free, would_cut
from agent.servers.realm.state import RealmState
from agent.servers.realm.things import Creature, Fixture, Goods

SWEEP_TICKS = 100
RESTOCK_TICKS = 500
RETRY_TICKS = 300
CHESTS, PILES = 6, 8
# Item: its weight in the draw, and the most of it found at once.
LOOT = {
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


def populate(realm: RealmState) -> None:
    chests = 0
    for cell in realm.haunts["nook"]:
        if chests < scaled(realm, CHESTS) and not realm.around(cell, 6) and not would_cut(realm, cell):
            realm.place(Fixture(id=realm.next_id(), kind="chest", at=cell, items=_loot(realm, 3)))
            chests += 1
    for _ in range(scaled(realm, PILES)):
        _drop_pile(realm)
    for kind, breed in realm.rules.creatures.items():
        for _ in range(scaled(realm, breed.count)):
            spawn(realm, kind, _new_home(realm, kind))


def renew(realm: RealmState) -> None:
    if realm.offers:
        realm.offers = [offer for offer in realm.offers if offer.expires > realm.now]
    if realm.regrowth and realm.regrowth[0][0] <= realm.now:  # one a tick, to keep ticks even
        _, cell, terrain = heapq.heappop(realm.regrowth)
        _regrow(realm, cell, terrain)
    if realm.births and realm.births[0][0] <= realm.now:
        kind = heapq.heappop(realm.births)[1]
        spawn(realm, kind, _new_home(realm, kind))
    if realm.now % SWEEP_TICKS == 0:
        for thing in [thing for thing in realm.things.values() if 0 < thing.rots <= realm.now]:
            realm.lift(thing)
    if realm.now % RESTOCK_TICKS == 0:
        _restock(realm)


def spawn(realm: RealmState, kind: str, home: Cell) -> Creature:
    breed = realm.rules.creatures[kind]
    at = nearest_free(realm, home)
    creature = Creature(id=realm.next_id(), kind=kind, at=at, home=at, health=breed.health, max_health=breed.health)
    if breed.trades:
        tempers = [other.temper for other in realm.creatures.values()]
        creature.name, creature.temper = _new_name(realm), min(TEMPERS, key=tempers.count)
        for item, (chance, most) in WARES.items():
            if item in realm.rules.items and realm.random.random() < chance:
                creature.items[item] = realm.random.randint((most + 1) // 2, most)
    return realm.place(creature)


def _new_home(realm: RealmState, kind: str) -> Cell:
    """Of a few fit places, the one furthest from heroes and from others of the kind."""
    breed = realm.rules.creatures[kind]
    haunts = realm.haunts["lair" if breed.hostile else "camp" if breed.trades else "meadow"]
    if breed.trades and not any(c.temper and within(c.home, realm.start, 14) for c in realm.creatures.values()):
        return min(realm.haunts["meadow"], key=lambda cell: abs(steps_between(cell, realm.start) - 9))
    crowding = {"player": 10, kind: 1}
    choices = realm.random.choices(haunts, k=5)
    return min(choices, key=lambda cell: sum(crowding.get(thing.kind, 0) for thing in realm.around(cell, 9)))


def _new_name(realm: RealmState) -> str:
    used = {creature.name.lower() for creature in realm.creatures.values()} | realm.characters.keys()
    name = realm.random.choice(NAMES)
    if name.lower() in used:
        name = realm.random.choice(STEMS) + realm.random.choice(ENDINGS)
    while name.lower() in used:
        name += realm.random.choice(ENDINGS)
    return name


def _loot(realm: RealmState, draws: int) -> Goods:
    goods: Goods = {}
    for item in realm.random.choices(list(LOOT), [weight for weight, _ in LOOT.values()], k=draws):
        if item in realm.rules.items:
            goods[item] = realm.random.randint(1, LOOT[item][1])
    return goods


def _drop_pile(realm: RealmState) -> None:
    cell = realm.random.choice(realm.haunts[realm.random.choice(("nook", "nook", "meadow"))])
    if realm.free(cell):
        leave_pile(realm, cell, _loot(realm, 1))


def _restock(realm: RealmState) -> None:
    for thing in realm.things.values():
        if thing.kind == "chest" and not thing.owner and not thing.items and realm.random.random() < 0.2:
            thing.items = _loot(realm, 2)
    for _ in range(scaled(realm, 1)):
        _drop_pile(realm)
    for dwarf in realm.creatures.values():
        if dwarf.temper:
            # Half of any surplus and one other thing go home to the clan, and one ware may come back.
            surplus = {item: count - WARES.get(item, (0, 0))[1] for item, count in dwarf.items.items()}
            remove(dwarf, {item: (count + 1) // 2 for item, count in surplus.items() if count > 0})
            if sum(dwarf.items.values()) > 16:
                remove(dwarf, {realm.random.choice(list(dwarf.items)): 1})
            item = realm.random.choices(list(WARES), [chance for chance, _ in WARES.values()])[0]
            if item in realm.rules.items and dwarf.items.get(item, 0) < WARES[item][1]:
                add(dwarf.items, {item: 1})


def _regrow(realm: RealmState, cell: Cell, terrain: str) -> None:
    if realm.terrain_at(cell) != realm.rules.terrain[terrain].leaves:
        return
    if any(thing.at == cell or thing.id in realm.players for thing in realm.around(cell, 2)):
        heapq.heappush(realm.regrowth, (realm.now + RETRY_TICKS, cell, terrain))
    elif not would_cut(realm, cell):
        realm.paint(cell, terrain)
    elif terrain.endswith("_vein") and (walls := [c for c in beside(cell) if realm.terrain_at(c) == "rock"]):
        realm.paint(walls[0], terrain)  # a tunnel runs through the old seam, so the ore shows in its wall
        heapq.heappush(realm.regrowth, (realm.now + RETRY_TICKS, cell, "rock"))
    else:
        heapq.heappush(realm.regrowth, (realm.now + realm.rules.terrain[terrain].renews, cell, terrain))
