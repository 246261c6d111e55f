"""All that an order can name in Crossfire, but for the places that the hero has named and the people it has met."""

from collections import defaultdict
from collections.abc import Iterator

from agent.core.relations import COMPASS
from agent.core.text import spoken
from agent.games.crossfire.handling import browsing, containers, looting, outfitting
from agent.games.crossfire.moving import exits, obstacles
from agent.games.crossfire.moving.beds import BED
from agent.games.crossfire.naming import slug
from agent.games.crossfire.ranged import casting
from agent.games.crossfire.ranged.spells import spell_in
from agent.games.crossfire.world import items, pack
from agent.games.crossfire.world.creatures import MONSTER
from agent.games.crossfire.world.fixtures import KINDS
from agent.games.crossfire.world.items import FOOD, noun_of
from agent.games.crossfire.world.names import CREATURE, GENERATOR
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles.nouns import ON_SCREEN
from agent.language.nouns import Noun

Naming = tuple[str, str]  # a name, and its sort


def _fixtures(state: CrossfireState) -> Iterator[Naming]:
    """Every kind, since one that has not been seen is searched for."""
    for name, kind in (*((kind, kind) for kind in KINDS), *((it.noun, it.kind) for it in state.fixtures())):
        yield from ((name, kind), (name, "structure"))
    yield BED, "place"
    if obstacles.shut_gate(state):
        yield obstacles.SHUT_GATE, "structure"


def _at_hand(state: CrossfireState) -> Iterator[Naming]:
    public = ((name, kind) for name, kind in state.rules.places.items() if not kind.sells)
    bought = (noun for noun in state.trade.bought if pack.named(state, noun))
    yield from ((name, "item") for name in (*state.pack, *bought, FOOD))
    yield from ((name, "food") for name in (FOOD, *map(noun_of, filter(items.is_food, state.goods.carried))))
    yield from ((noun_of(item), "writing") for item in state.goods.carried if items.is_writing(item))
    yield from ((slug(spell_in(book.name)), "spell") for book in casting.books(state) if book.type in items.SPELLBOOKS)
    yield from ((noun_of(item), "container") for item in containers.at_hand(state))
    yield from ((being.noun, "creature" if state.fight.is_hostile(being) else "person") for being in state.beings)
    yield from ((exits.noun_of(exit), "place") for exit in state.area.exits.values())
    yield from _fixtures(state)
    yield from ((word, "place") for name, kind in public for word in (name, *kind.also))
    yield MONSTER, "creature"


def _wares(state: CrossfireState) -> set[str]:
    """With each sort of them, so that "a sword" is any, and asks no question."""
    names = {*state.pack, *(ware.name for ware in state.memory.journal.wares.values())}
    trades = (name for name, kind in state.rules.places.items() if kind.sells and kind.sells.search(name))
    return {*names, *map(items.sort_of, names), *trades, *browsing.CLASSES, outfitting.GEAR}


def _farther(state: CrossfireState) -> Iterator[Naming]:
    yield from ((name, "item") for name in looting.names_in_sight(state))
    yield from ((name, "item") for contents in state.goods.stowed.values() for name in contents)
    yield from ((name, "container") for name in containers.in_sight(state))
    met = set(map(slug, state.memory.events.people))
    yield from ((name, "person") for key in state.journal.folk if (name := key.partition("/")[2]) not in met)
    slain = (slug(state.names.of(kind, CREATURE)) for kind, record in state.bestiary.records.items() if record.kills)
    for kind in (*slain, *state.fight.haunts):
        yield kind, "creature"
        yield kind.removesuffix(f"_{GENERATOR}"), "creature"  # or "the orcs" would mean what breeds them
    yield from ((name, "place") for name in (*state.atlas.areas, *(slug(it.name) for it in exits.named_exits(state))))
    yield from ((name, "ware") for name in sorted(_wares(state)))
    yield from ((name, "direction") for name in COMPASS)


def nouns(state: CrossfireState) -> list[Noun]:
    at_hand = list(_at_hand(state))
    near = {name for name, _ in at_hand}
    sorts = defaultdict[str, set[str]](set)
    for name, sort in (*at_hand, *_farther(state)):
        sorts[name].add(sort)
    stowed = (name for contents in state.goods.stowed.values() for name in contents)
    in_bulk = {*stowed, *(noun_of(item) for item in state.goods.carried if item.amount > 1)}

    def aliases(name: str) -> tuple[str, ...]:
        if (signed := items.with_signs(name)) != spoken(name):
            return signed, spoken(slug(signed))
        return ON_SCREEN.get(name, ())

    return [Noun(name, frozenset(sorts[name]), aliases(name), name in near, name in in_bulk) for name in sorts if name]
