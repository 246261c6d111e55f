"""A hero's body: arriving, walking, fighting, eating, dressing, hunger and healing."""

from agent.core.relations import STEPS, Cell, shifted
from agent.core.text import spoken
from agent.servers.realm import combat, creatures
from agent.servers.realm.inventory import remove, require
from agent.servers.realm.paths import nearest_free
from agent.servers.realm.state import RealmState
from agent.servers.realm.things import Being, Creature, Hero, Refused

STARVING_TICKS = 20  # to lose a point of health on an empty stomach


def faced(hero: Hero) -> Cell:
    return shifted(hero.at, STEPS[hero.facing])


def create(realm: RealmState, name: str) -> Hero:
    rules = realm.rules.hero
    health = rules.health
    return Hero(
        id=realm.next_id(), kind="player", name=name, at=realm.start, health=health, max_health=health, food=rules.food
    )


def arrive(realm: RealmState, hero: Hero) -> None:
    hero.at = nearest_free(realm, hero.at)
    realm.place(hero)


def step(realm: RealmState, hero: Hero) -> None:
    cell = faced(hero)
    if blocker := realm.blocker(cell):
        if isinstance(blocker, Creature):
            creatures.make_way(realm, blocker, hero)
        raise Refused("blocked", f"{blocker.name or 'A ' + spoken(blocker.kind)} is in the way.")
    if not (realm.inside(cell) and realm.ground(cell).walk):
        raise Refused("blocked", f"The {spoken(realm.terrain_at(cell))} is in the way.")
    realm.walk(hero, cell)
    if realm.ground(cell).deadly:
        combat.kill(realm, hero, realm.terrain_at(cell))


def wait(realm: RealmState, hero: Hero) -> None:
    """Turning and waiting take the tick and do no more."""


def rest(realm: RealmState, hero: Hero) -> None:
    hero.mending += 2


def attack(realm: RealmState, hero: Hero) -> None:
    target = realm.blocker(faced(hero))
    if not isinstance(target, Being):
        raise Refused("nothing_there", f"Nobody stands to the {hero.facing}.")
    combat.strike(realm, hero, target)


def eat(realm: RealmState, hero: Hero, item: str) -> None:
    require(hero, {item: 1})
    if not realm.rules.items[item].food:
        raise Refused("not_allowed", f"You cannot eat {spoken(item)}.")
    remove(hero, {item: 1})
    hero.food = min(hero.food + realm.rules.items[item].food, realm.rules.hero.food)
    realm.grant_milestones(hero, "eat", item)


def equip(realm: RealmState, hero: Hero, item: str) -> None:
    require(hero, {item: 1})
    slot = realm.rules.items[item].slot
    if not slot:
        raise Refused("not_allowed", f"You cannot wear or wield {spoken(item)}. Tools work from the pack.")
    hero.worn = [*(other for other in hero.worn if realm.rules.items[other].slot != slot), item]


def unequip(realm: RealmState, hero: Hero, item: str) -> None:
    if item not in hero.worn:
        raise Refused("not_allowed", f"You wear no {spoken(item)}.")
    hero.worn.remove(item)


def update(realm: RealmState, hero: Hero) -> None:
    """One tick of respawning, hunger and healing."""
    rules = realm.rules.hero
    if not hero.health:
        if realm.now >= hero.returns:
            hero.health, hero.food, hero.at = hero.max_health, rules.food, realm.start
            arrive(realm, hero)
            realm.tell(hero, {"type": "respawned"})
        return
    hero.age += 1
    if hero.food and hero.age % rules.hunger_ticks == 0:
        hero.food -= 1
    hero.mending = hero.mending + 1 if hero.food and hero.health < hero.max_health else 0
    if hero.mending >= rules.heal_ticks:
        hero.mending = 0
        hero.health += 1
    if not hero.food and hero.age % STARVING_TICKS == 0:
        hero.health -= 1
        if not hero.health:
            combat.kill(realm, hero, "starvation")
