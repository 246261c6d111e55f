"""Gathering, crafting, building, dismantling and casting."""

from agent.core.rulebook import Recipe
from agent.core.text import spoken
from agent.servers.realm.goods import find, leave_pile
from agent.servers.realm.heroes import faced
from agent.servers.realm.inventory import add, lacking, remove, require, total
from agent.servers.realm.paths import shut_in
from agent.servers.realm.state import RealmState
from agent.servers.realm.things import REACH, Fixture, Hero, Refused

MAX_STRUCTURES = 400  # of one builder; past that the oldest falls down


def gather(realm: RealmState, hero: Hero) -> None:
    cell = faced(hero)
    ground, name = realm.ground(cell), spoken(realm.terrain_at(cell))
    if not ground.gives or not realm.inside(cell):
        raise Refused("nothing_there", f"There is nothing to gather from the {name}.")
    speeds = [realm.rules.items[tool].speed for tool in ground.tools if tool in hero.items]
    if ground.tools and not speeds:
        raise Refused("needs_tool", f"The {name} needs a {spoken(ground.tools[0])} or better.")
    realm.require_room(hero, 1)
    hero.blows = (hero.blows if hero.working == cell else 0) + max(speeds, default=1)
    hero.working = cell
    if hero.blows >= ground.work:
        hero.working = None
        realm.harvest(cell)
        add(hero.items, {ground.gives: 1})
        realm.tell(hero, {"type": "got", "items": {ground.gives: 1}, "how": "gather"})
        realm.grant_milestones(hero, "gather", ground.gives)


def craft(realm: RealmState, hero: Hero, name: str) -> None:
    if name in realm.rules.structures:
        raise Refused("not_allowed", f"A {spoken(name)} is built. Try: build {name}")
    recipe = _recipe(realm, hero, name)
    realm.require_room(hero, recipe.makes - total(recipe.needs))
    remove(hero, recipe.needs)
    add(hero.items, {name: recipe.makes})
    realm.tell(hero, {"type": "got", "items": {name: recipe.makes}, "how": "craft"})
    realm.grant_milestones(hero, "make", name)


def build(realm: RealmState, hero: Hero, name: str) -> None:
    if name not in realm.rules.structures:
        raise Refused("unknown", f"You can build: {', '.join(realm.rules.structures)}.")
    recipe, cell = _recipe(realm, hero, name), faced(hero)
    if not realm.free(cell):
        raise Refused("blocked", f"There is no room to the {hero.facing}.")
    remove(hero, recipe.needs)
    realm.place(Fixture(id=realm.next_id(), kind=name, at=cell, owner=hero.name))
    realm.tell(hero, {"type": "built", "kind": name, "at": list(cell)})
    realm.grant_milestones(hero, "build", name)
    own = [thing for thing in realm.things.values() if thing.owner == hero.name]
    if len(own) > MAX_STRUCTURES:
        realm.lift(own[0])
        leave_pile(realm, own[0].at, own[0].items)


def dismantle(realm: RealmState, hero: Hero) -> None:
    thing = realm.blocker(faced(hero))
    if not isinstance(thing, Fixture):
        raise Refused("nothing_there", f"Nothing is built to the {hero.facing}.")
    if thing.owner != hero.name and thing.kind != "wall" and not shut_in(realm, hero.at):
        raise Refused("not_allowed", f"The {spoken(thing.kind)} is not yours.")
    if thing.casting:
        raise Refused("busy", f"The {spoken(thing.kind)} is burning.")
    realm.lift(thing)
    leave_pile(realm, thing.at, thing.items)
    recipe = realm.rules.recipes.get(thing.kind)
    if not recipe or thing.owner != hero.name:
        return
    for item, count in recipe.needs.items():
        if kept := min(count // 2, max(realm.room(hero), 0)):
            add(hero.items, {item: kept})
            realm.tell(hero, {"type": "got", "items": {item: kept}, "how": "take"})
        if count // 2 > kept:
            leave_pile(realm, thing.at, {item: count // 2 - kept})


def light(realm: RealmState, hero: Hero, thing: str = "") -> None:
    casts = {name: recipe for name, recipe in realm.rules.recipes.items() if _is_cast(realm, name)}
    furnaces = {station for recipe in casts.values() for station in recipe.at}
    furnace = find(realm, hero, thing, lambda found: found.kind in furnaces and realm.is_container(found), "light")
    if furnace.casting:
        raise Refused("busy", f"The {spoken(furnace.kind)} is burning already.")
    for mould in [*reversed(furnace.items), None]:  # the mould put in last counts
        if names := [name for name, recipe in casts.items() if recipe.mould == mould and furnace.kind in recipe.at]:
            break
    else:
        raise Refused("nothing_there", f"The {spoken(furnace.kind)} holds no mould.")
    name = min(names, key=lambda name: total(lacking(furnace.items, casts[name].needs)))
    _require_stations(realm, hero, casts[name])
    require(furnace, casts[name].needs, recipe=name)
    remove(furnace, casts[name].needs)
    furnace.casting, furnace.ready, furnace.makers[name] = name, realm.now + casts[name].ticks, hero.name
    realm.fires.append(furnace.id)


def burn(realm: RealmState) -> None:
    furnaces = [realm.things[number] for number in realm.fires if number in realm.things]
    for furnace in furnaces:
        if realm.now >= furnace.ready:
            add(furnace.items, {furnace.casting: realm.rules.recipes[furnace.casting].makes})
            furnace.casting = ""
    realm.fires = [furnace.id for furnace in furnaces if furnace.casting]


def _is_cast(realm: RealmState, name: str) -> bool:
    """Only items are. A structure that needs a container is built beside it."""
    return name in realm.rules.items and realm.rules.is_cast(realm.rules.recipes[name])


def _recipe(realm: RealmState, hero: Hero, name: str) -> Recipe:
    """The recipe, if the hero can follow it here and now."""
    recipe = realm.rules.recipes.get(name)
    if not recipe:
        raise Refused("unknown", f"There is no recipe for {spoken(name)}.")
    if _is_cast(realm, name):
        raise Refused("not_allowed", f"That is cast: put its needs in the {spoken(recipe.at[0])}, then light it.")
    _require_stations(realm, hero, recipe)
    require(hero, ({recipe.mould: 1} if recipe.mould else {}) | recipe.needs, recipe=name)
    return recipe


def _require_stations(realm: RealmState, hero: Hero, recipe: Recipe) -> None:
    near = {thing.kind for thing in realm.around(hero.at, REACH)}
    for station in recipe.at:
        if station not in near:
            raise Refused("needs_station", f"You need a {spoken(station)} within reach.")
