"""Winning materials and making things of them: gather, craft, build, dismantle and cast."""

from agent.core.rulebook import Recipe
from agent.core.text import spoken
from agent.servers.realm.goods import find, leave
from agent.servers.realm.heroes import faced
from agent.servers.realm.land import Land
from agent.servers.realm.things import REACH, Fixture, Hero, Refused, add, lacking, remove, require, total
from agent.servers.realm.ways import shut_in

MAX_STRUCTURES = 400  # of one builder; past that the oldest falls down


def gather(land: Land, hero: Hero) -> None:
    cell = faced(hero)
    ground, name = land.ground(cell), spoken(land.terrain_at(cell))
    if not ground.gives or not land.inside(cell):
        raise Refused("nothing_there", f"There is nothing to gather from the {name}.")
    speeds = [land.rules.items[tool].speed for tool in ground.tools if tool in hero.items]
    if ground.tools and not speeds:
        raise Refused("needs_tool", f"The {name} needs a {spoken(ground.tools[0])} or better.")
    land.require_room(hero, 1)
    hero.blows = (hero.blows if hero.working == cell else 0) + max(speeds, default=1)
    hero.working = cell
    if hero.blows >= ground.work:
        hero.working = None
        land.harvest(cell)
        add(hero.items, {ground.gives: 1})
        land.tell(hero, {"type": "got", "items": {ground.gives: 1}, "how": "gather"})
        land.credit(hero, "gather", ground.gives)


def craft(land: Land, hero: Hero, name: str) -> None:
    if name in land.rules.structures:
        raise Refused("not_allowed", f"A {spoken(name)} is built. Try: build {name}")
    recipe = _recipe(land, hero, name)
    land.require_room(hero, recipe.makes - total(recipe.needs))
    remove(hero, recipe.needs)
    add(hero.items, {name: recipe.makes})
    land.tell(hero, {"type": "got", "items": {name: recipe.makes}, "how": "craft"})
    land.credit(hero, "make", name)


def build(land: Land, hero: Hero, name: str) -> None:
    if name not in land.rules.structures:
        raise Refused("unknown", f"You can build: {', '.join(land.rules.structures)}.")
    recipe, cell = _recipe(land, hero, name), faced(hero)
    if not land.free(cell):
        raise Refused("blocked", f"There is no room to the {hero.facing}.")
    remove(hero, recipe.needs)
    land.place(Fixture(id=land.next_id(), kind=name, at=cell, owner=hero.name))
    land.tell(hero, {"type": "built", "kind": name, "at": list(cell)})
    land.credit(hero, "build", name)
    own = [thing for thing in land.things.values() if thing.owner == hero.name]
    if len(own) > MAX_STRUCTURES:
        land.lift(own[0])
        leave(land, own[0].at, own[0].items)


def dismantle(land: Land, hero: Hero) -> None:
    thing = land.blocker(faced(hero))
    if not isinstance(thing, Fixture):
        raise Refused("nothing_there", f"Nothing is built to the {hero.facing}.")
    if thing.owner != hero.name and thing.kind != "wall" and not shut_in(land, hero.at):
        raise Refused("not_allowed", f"The {spoken(thing.kind)} is not yours.")
    if thing.casting:
        raise Refused("busy", f"The {spoken(thing.kind)} is burning.")
    land.lift(thing)
    leave(land, thing.at, thing.items)
    recipe = land.rules.recipes.get(thing.kind)
    for item, count in recipe.needs.items() if recipe and thing.owner == hero.name else ():
        if kept := min(count // 2, max(land.room(hero), 0)):
            add(hero.items, {item: kept})
            land.tell(hero, {"type": "got", "items": {item: kept}, "how": "take"})
        if count // 2 > kept:
            leave(land, thing.at, {item: count // 2 - kept})


def light(land: Land, hero: Hero, thing: str = "") -> None:
    casts = {name: recipe for name, recipe in land.rules.recipes.items() if _is_cast(land, name)}
    furnaces = {station for recipe in casts.values() for station in recipe.at}
    furnace = find(land, hero, thing, lambda found: found.kind in furnaces and land.is_container(found), "light")
    if furnace.casting:
        raise Refused("busy", f"The {spoken(furnace.kind)} is burning already.")
    fitting = (
        [name for name, recipe in casts.items() if recipe.mould == mould and furnace.kind in recipe.at]
        for mould in [*reversed(furnace.items), None]  # the mould put in last counts
    )
    names = next(filter(None, fitting), None)
    if not names:
        raise Refused("nothing_there", f"The {spoken(furnace.kind)} holds no mould.")
    name = min(names, key=lambda name: total(lacking(furnace.items, casts[name].needs)))
    _require_stations(land, hero, casts[name])
    require(furnace, casts[name].needs, recipe=name)
    remove(furnace, casts[name].needs)
    furnace.casting, furnace.ready, furnace.makers[name] = name, land.now + casts[name].ticks, hero.name
    land.fires.append(furnace.id)


def burn(land: Land) -> None:
    for number in list(land.fires):
        furnace = land.things.get(number)
        if furnace is None or land.now >= furnace.ready:
            land.fires.remove(number)
            if furnace:
                add(furnace.items, {furnace.casting: land.rules.recipes[furnace.casting].makes})
                furnace.casting = ""


def _is_cast(land: Land, name: str) -> bool:
    """Only items are. A structure that needs a container is built beside it."""
    return name in land.rules.items and land.rules.is_cast(land.rules.recipes[name])


def _recipe(land: Land, hero: Hero, name: str) -> Recipe:
    """The recipe, if the hero can follow it here and now."""
    recipe = land.rules.recipes.get(name)
    if not recipe:
        raise Refused("unknown", f"There is no recipe for {spoken(name)}.")
    if _is_cast(land, name):
        raise Refused("not_allowed", f"That is cast: put its needs in the {spoken(recipe.at[0])}, then light it.")
    _require_stations(land, hero, recipe)
    require(hero, ({recipe.mould: 1} if recipe.mould else {}) | recipe.needs, recipe=name)
    return recipe


def _require_stations(land: Land, hero: Hero, recipe: Recipe) -> None:
    near = {thing.kind for thing in land.around(hero.at, REACH)}
    for station in recipe.at:
        if station not in near:
            raise Refused("needs_station", f"You need a {spoken(station)} within reach.")
