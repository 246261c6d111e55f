"""A hero's body: arriving, walking, fighting, eating, dressing, hunger and healing."""

from agent.core.relations import STEPS, Cell, shifted
from agent.core.text import spoken
from agent.servers.realm import combat, creatures
from agent.servers.realm.land import Land
from agent.servers.realm.things import Being, Creature, Hero, Refused, remove, require
from agent.servers.realm.ways import nearest_free

STARVING_TICKS = 20  # to lose a point of health on an empty stomach


def faced(hero: Hero) -> Cell:
    return shifted(hero.at, STEPS[hero.facing])


def create(land: Land, name: str) -> Hero:
    rules = land.rules.hero
    health = rules.health
    return Hero(
        id=land.next_id(), kind="player", name=name, at=land.start, health=health, max_health=health, food=rules.food
    )


def arrive(land: Land, hero: Hero) -> None:
    hero.at = nearest_free(land, hero.at)
    land.place(hero)


def step(land: Land, hero: Hero) -> None:
    cell = faced(hero)
    if blocker := land.blocker(cell):
        if isinstance(blocker, Creature):
            creatures.make_way(land, blocker, hero)
        raise Refused("blocked", f"{blocker.name or 'A ' + spoken(blocker.kind)} is in the way.")
    if not (land.inside(cell) and land.ground(cell).walk):
        raise Refused("blocked", f"The {spoken(land.terrain_at(cell))} is in the way.")
    land.walk(hero, cell)
    if land.ground(cell).deadly:
        combat.kill(land, hero, land.terrain_at(cell))


def wait(land: Land, hero: Hero) -> None:
    """Turning and waiting take the tick and do no more."""


def rest(land: Land, hero: Hero) -> None:
    hero.mending += 2


def attack(land: Land, hero: Hero) -> None:
    target = land.blocker(faced(hero))
    if not isinstance(target, Being):
        raise Refused("nothing_there", f"Nobody stands to the {hero.facing}.")
    combat.strike(land, hero, target)


def eat(land: Land, hero: Hero, item: str) -> None:
    require(hero, {item: 1})
    if not land.rules.items[item].food:
        raise Refused("not_allowed", f"You cannot eat {spoken(item)}.")
    remove(hero, {item: 1})
    hero.food = min(hero.food + land.rules.items[item].food, land.rules.hero.food)
    land.credit(hero, "eat", item)


def equip(land: Land, hero: Hero, item: str) -> None:
    require(hero, {item: 1})
    slot = land.rules.items[item].slot
    if not slot:
        raise Refused("not_allowed", f"You cannot wear or wield {spoken(item)}. Tools work from the pack.")
    hero.worn = [*(other for other in hero.worn if land.rules.items[other].slot != slot), item]


def unequip(land: Land, hero: Hero, item: str) -> None:
    if item not in hero.worn:
        raise Refused("not_allowed", f"You wear no {spoken(item)}.")
    hero.worn.remove(item)


def live(land: Land, hero: Hero) -> None:
    """What one tick does to the body."""
    rules = land.rules.hero
    if not hero.health:
        if land.now >= hero.returns:
            hero.health, hero.food, hero.at = hero.max_health, rules.food, land.start
            arrive(land, hero)
            land.tell(hero, {"type": "respawned"})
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
            combat.kill(land, hero, "starvation")
