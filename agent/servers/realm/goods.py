"""Handling goods: take, put, drop and examine."""

from collections.abc import Callable

from agent.core.relations import Cell, steps_between, whereabouts, within
from agent.core.text import spoken
from agent.servers.realm.inventory import add, listed, move, remove, require, total
from agent.servers.realm.state import RealmState
from agent.servers.realm.things import REACH, UNDERFOOT, Being, Fixture, Goods, Hero, Refused, Thing

PILE_TICKS = 3000
CONTAINER_HOLDS = 200


def in_sight(realm: RealmState, hero: Hero, word: str) -> list[Thing]:
    """What the word may mean, as an id, a name or a kind, nearest first. No word means anything."""
    seen = realm.field_of_view(hero.at, realm.sight(hero))[1]
    named = [t for t in seen if t is not hero and word in ("", str(t.id), t.kind, t.name.lower())]
    return sorted(named, key=lambda t: (not within(hero.at, t.at, REACH), steps_between(hero.at, t.at)))


def find(realm: RealmState, hero: Hero, word: str, suits: Callable[[Fixture], bool], verb: str) -> Fixture:
    """The nearest thing that suits, which must be within reach."""
    named = in_sight(realm, hero, word)
    found = next((thing for thing in named if isinstance(thing, Fixture) and suits(thing)), None)
    if not found:
        raise Refused("nothing_there", f"You see nothing {'of the kind ' if word else ''}to {verb}.")
    if not within(hero.at, found.at, REACH):
        raise Refused("too_far", f"The {spoken(found.kind)} is {whereabouts(hero.at, found.at)}.")
    return found


def leave_pile(realm: RealmState, cell: Cell, goods: Goods) -> None:
    if goods:
        piles = (t for t in realm.things_at.get(cell, ()) if isinstance(t, Fixture) and t.kind == "pile")
        pile = next(piles, None) or realm.place(Fixture(id=realm.next_id(), kind="pile", at=cell))
        add(pile.items, goods)
        pile.rots = realm.now + PILE_TICKS


def take(realm: RealmState, hero: Hero, goods: Goods, thing: str = "") -> None:
    def suits(found: Fixture) -> bool:
        return _holds_goods(realm, found) and (bool(thing) or goods.keys() <= found.items.keys())

    source = _openable(find(realm, hero, thing, suits, "take"))
    require(source, goods)
    realm.require_room(hero, total(goods))
    _hand_over(realm, hero, source, goods)


def take_all(realm: RealmState, hero: Hero, thing: str = "") -> None:
    def suits(found: Fixture) -> bool:
        return _holds_goods(realm, found) and bool(found.items or found.casting)

    source = _openable(find(realm, hero, thing, suits, "take"))
    realm.require_room(hero, 1)
    goods: Goods = {}
    for item in sorted(source.items, key=lambda item: -realm.rules.items[item].value):
        if count := min(source.items[item], realm.room(hero) - total(goods)):
            goods[item] = count
    _hand_over(realm, hero, source, goods)


def put(realm: RealmState, hero: Hero, goods: Goods, thing: str) -> None:
    container = _openable(find(realm, hero, thing, realm.is_container, "put it in"))
    require(hero, goods)
    if total(container.items) + total(goods) > CONTAINER_HOLDS:
        raise Refused("not_allowed", f"The {spoken(container.kind)} holds only {CONTAINER_HOLDS} things.")
    remove(hero, goods)
    for item, count in goods.items():  # to the end, since the last mould in says what is cast
        container.items[item] = container.items.pop(item, 0) + count


def drop(realm: RealmState, hero: Hero, goods: Goods) -> None:
    require(hero, goods)
    remove(hero, goods)
    leave_pile(realm, hero.at, goods)


def examine(realm: RealmState, hero: Hero, thing: str) -> None:
    if thing in hero.items:
        traits = realm.rules.items[thing].model_dump(exclude_defaults=True) | {"value": realm.rules.items[thing].value}
        text = f"{spoken(thing).capitalize()}: {', '.join(f'{trait} {n}' for trait, n in traits.items())}."
    elif seen := in_sight(realm, hero, thing):
        text = _describe(realm, hero, seen[0])
    else:
        raise Refused("nothing_there", f"You neither see nor carry {spoken(thing)}.")
    realm.tell(hero, {"type": "note", "text": text})


def contents_visible(realm: RealmState, hero: Hero, thing: Fixture) -> bool:
    return thing.kind == "pile" or (within(hero.at, thing.at, REACH) and _holds_goods(realm, thing))


def _describe(realm: RealmState, hero: Hero, thing: Thing) -> str:
    name = f" ({thing.name})" if thing.name else ""
    facts = [f"A {spoken(thing.kind)}{name}, {whereabouts(hero.at, thing.at)}."]
    if isinstance(thing, Being):
        facts.append(f"Health {thing.health} of {thing.max_health}.")
    if isinstance(thing, Fixture):
        if thing.owner:
            facts.append(f"Built by {thing.owner}.")
        if contents_visible(realm, hero, thing):
            facts.append(f"It holds {listed(thing.items)}.")
        if thing.casting:
            facts.append(f"Ticks left to burn: {thing.ready - realm.now}.")
    return " ".join(facts)


def _holds_goods(realm: RealmState, thing: Fixture) -> bool:
    return thing.kind in UNDERFOOT or realm.is_container(thing)


def _openable(thing: Fixture) -> Fixture:
    if thing.casting:
        raise Refused("busy", f"The {spoken(thing.kind)} is too hot to open.")
    return thing


def _hand_over(realm: RealmState, hero: Hero, source: Fixture, goods: Goods) -> None:
    move(goods, source, hero)
    realm.tell(hero, {"type": "got", "items": goods, "how": "take"})
    for item in goods:
        if source.makers.get(item) == hero.name:
            realm.grant_milestones(hero, "make", item)
        if item not in source.items:
            source.makers.pop(item, None)
    if source.kind != "pile" and not source.owner:
        realm.grant_milestones(hero, "loot", source.kind)
    if source.kind in UNDERFOOT and not source.items:
        realm.lift(source)
