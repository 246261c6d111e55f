"""Handling goods: take, put, drop and examine."""

from collections.abc import Callable

from agent.core.relations import Cell, steps_between, whereabouts, within
from agent.core.text import spoken
from agent.servers.realm.land import Land
from agent.servers.realm.things import (
    REACH,
    UNDERFOOT,
    Being,
    Fixture,
    Goods,
    Hero,
    Refused,
    Thing,
    add,
    listed,
    move,
    remove,
    require,
    total,
)

PILE_TICKS = 3000
CONTAINER_HOLDS = 200


def in_sight(land: Land, hero: Hero, word: str) -> list[Thing]:
    """What the word may mean, as an id, a name or a kind, nearest first. No word means anything."""
    seen = land.survey(hero.at, land.sight(hero))[1]
    named = [t for t in seen if t is not hero and word in ("", str(t.id), t.kind, t.name.lower())]
    return sorted(named, key=lambda t: (not within(hero.at, t.at, REACH), steps_between(hero.at, t.at)))


def find(land: Land, hero: Hero, word: str, suits: Callable[[Fixture], bool], verb: str) -> Fixture:
    """The nearest thing that suits, which must be within reach."""
    named = in_sight(land, hero, word)
    found = next((thing for thing in named if isinstance(thing, Fixture) and suits(thing)), None)
    if not found:
        raise Refused("nothing_there", f"You see nothing {'of the kind ' * bool(word)}to {verb}.")
    if not within(hero.at, found.at, REACH):
        raise Refused("too_far", f"The {spoken(found.kind)} is {whereabouts(hero.at, found.at)}.")
    return found


def leave(land: Land, cell: Cell, goods: Goods) -> None:
    """Add to the pile on a cell, or start one."""
    if goods:
        piles = (t for t in land.here.get(cell, ()) if isinstance(t, Fixture) and t.kind == "pile")
        pile = next(piles, None) or land.place(Fixture(id=land.next_id(), kind="pile", at=cell))
        add(pile.items, goods)
        pile.rots = land.now + PILE_TICKS


def take(land: Land, hero: Hero, goods: Goods, thing: str = "") -> None:
    def suits(found: Fixture) -> bool:
        return _holds_goods(land, found) and (bool(thing) or goods.keys() <= found.items.keys())

    source = _cold(find(land, hero, thing, suits, "take"))
    require(source, goods)
    land.require_room(hero, total(goods))
    _hand_over(land, hero, source, goods)


def take_all(land: Land, hero: Hero, thing: str = "") -> None:
    source = _cold(find(land, hero, thing, lambda t: _holds_goods(land, t) and bool(t.items or t.casting), "take"))
    land.require_room(hero, 1)
    goods: Goods = {}
    for item in sorted(source.items, key=lambda item: -land.rules.items[item].value):
        if count := min(source.items[item], land.room(hero) - total(goods)):
            goods[item] = count
    _hand_over(land, hero, source, goods)


def put(land: Land, hero: Hero, goods: Goods, thing: str) -> None:
    container = _cold(find(land, hero, thing, land.is_container, "put it in"))
    require(hero, goods)
    if total(container.items) + total(goods) > CONTAINER_HOLDS:
        raise Refused("not_allowed", f"The {spoken(container.kind)} holds only {CONTAINER_HOLDS} things.")
    remove(hero, goods)
    for item, count in goods.items():  # to the end, since the last mould in says what is cast
        container.items[item] = container.items.pop(item, 0) + count


def drop(land: Land, hero: Hero, goods: Goods) -> None:
    require(hero, goods)
    remove(hero, goods)
    leave(land, hero.at, goods)


def examine(land: Land, hero: Hero, thing: str) -> None:
    if thing in hero.items:
        traits = land.rules.items[thing].model_dump(exclude_defaults=True) | {"value": land.rules.items[thing].value}
        text = f"{spoken(thing).capitalize()}: {', '.join(f'{trait} {n}' for trait, n in traits.items())}."
    elif seen := in_sight(land, hero, thing):
        text = _describe(land, hero, seen[0])
    else:
        raise Refused("nothing_there", f"You neither see nor carry {spoken(thing)}.")
    land.tell(hero, {"type": "note", "text": text})


def contents_show(land: Land, hero: Hero, thing: Fixture) -> bool:
    return thing.kind == "pile" or (within(hero.at, thing.at, REACH) and _holds_goods(land, thing))


def _describe(land: Land, hero: Hero, thing: Thing) -> str:
    facts = [f"A {spoken(thing.kind)}{f' ({thing.name})' * bool(thing.name)}, {whereabouts(hero.at, thing.at)}."]
    if isinstance(thing, Being):
        facts.append(f"Health {thing.health} of {thing.max_health}.")
    if isinstance(thing, Fixture):
        if thing.owner:
            facts.append(f"Built by {thing.owner}.")
        if contents_show(land, hero, thing):
            facts.append(f"It holds {listed(thing.items)}.")
        if thing.casting:
            facts.append(f"Ticks left to burn: {thing.ready - land.now}.")
    return " ".join(facts)


def _holds_goods(land: Land, thing: Fixture) -> bool:
    return thing.kind in UNDERFOOT or land.is_container(thing)


def _cold(thing: Fixture) -> Fixture:
    if thing.casting:
        raise Refused("busy", f"The {spoken(thing.kind)} is too hot to open.")
    return thing


def _hand_over(land: Land, hero: Hero, source: Fixture, goods: Goods) -> None:
    move(goods, source, hero)
    land.tell(hero, {"type": "got", "items": goods, "how": "take"})
    for item in goods:
        if source.makers.get(item) == hero.name:
            land.credit(hero, "make", item)
        if item not in source.items:
            source.makers.pop(item, None)
    if source.kind != "pile" and not source.owner:
        land.credit(hero, "loot", source.kind)
    if source.kind in UNDERFOOT and not source.items:
        land.lift(source)
