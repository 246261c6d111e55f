"""The realm's registry of verbs, and its own nouns."""

from dataclasses import replace

from agent.core.option import Option
from agent.games.realm import barter, hints, house, leads, offers, ring, storing, walls
from agent.games.realm.adapters import hero_of
from agent.games.realm.state import RealmState
from agent.games.tiles import verbs
from agent.games.tiles.crafting import goods, making
from agent.games.tiles.landmarks import UNDERFOOT
from agent.games.tiles.state import CHEST, NEW, WorldState
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.nouns import Noun
from agent.language.params import Asked, Carried, Count, Named, Ordinal, Person
from agent.language.verbs import Verb
from agent.rpg.capabilities import Body, Combat, Console, Inventory, Navigator, Social
from agent.rpg.deeds import as_option_for
from agent.rpg.fellowship import Fellowship
from agent.rpg.game import registry
from agent.rpg.verbs.seeking import after_search


def loot(state: RealmState, intent: Intent) -> Option:
    if intent.noun.startswith(NEW) and not (intent.target or state.find(intent.noun)):
        return as_option_for(intent, after_search(hero_of(state), intent.noun))
    return goods.loot(state, intent)


RINGS = ("a ring of walls", "a wall ring", "a ring", "a circle of walls", "a square of walls", "a fence")
RINGING = (
    *("surround", "wall in", "fence in", "ring"),
    *(f"{verb} {walls}" for verb in ("build", "make") for walls in RINGS),
    *(
        f"{verb} {it} {link}"
        for verb in ("build", "make", "put")
        for it in (*RINGS, "walls", "a wall")
        for link in ("around", "round")
    ),
)
CHESTS_AHEAD = 3  # numbers that an order can use for chests that it has yet to build
FORMS = ("build a chest by the lake", "build a house", "build a kiln in the house")
GET, GATHER, MAKE, BUILD = verbs.getting(leads.leads)
OFFERER = Named("person", required=False, suffix="offers")
OWN = (
    replace(verbs.SEARCH, option=leads.search, counter=leads.found),
    GET,
    GATHER,
    MAKE,
    replace(
        BUILD, option=house.build, counter=house.built, covers=("enclose",), usage="; ".join((BUILD.usage, *FORMS))
    ),
    verbs.TRACE,
    verbs.TRY,
    verbs.PROBE,
    Verb(
        "wall",
        "Close a cave mouth with walls, from outside.",
        params=(Named("place"),),
        effect=Effect.SETS_UP,
        option=walls.wall_up,
        words="wall up, wall off, block, block up, block off, seal, seal off, seal up, close, close off, barricade",
        usage="wall up the cave mouth",
    ),
    Verb(
        "enclose",
        "Close a ring of walls round a place, from outside.",
        params=(ring.Surrounded("structure container place", required=False, takes_me=True),),
        effect=Effect.SETS_UP,
        option=ring.enclose,
        words=", ".join(RINGING),
        usage="build a ring of walls around the start",
    ),
    Verb(
        "store",
        "Store goods in your chest. It is built, and the goods are fetched, if need be.",
        params=(Count(the_is_all=True, bare_is_all=True, alone=True), Carried(), storing.Site(loose=True)),
        effect=Effect.STORES,
        option=storing.store,
        counter=storing.stored,
        fetches=True,
        covers=("put",),
        usage="store 15 clay by the lake",
    ),
    Verb(
        "price",
        "Set terms on which players' offers for an item are accepted or declined.",
        params=(Count(), Named("item"), Asked(after_at=True)),
        effect=Effect.SETS_UP,
        option=offers.set_price,
        words="set the price of, put a price on, keep a shop for, open a shop for",
        usage="price 4 planks at 1 coal; price planks",
    ),
    Verb(
        "unprice",
        "Withdraw the terms.",
        params=(Named("item", required=False),),
        effect=Effect.SETS_UP,
        option=offers.close_shop,
        words="close the shop, close shop",
        usage="close the shop",
    ),
    Verb(
        "dismantle",
        "Take down a structure.",
        params=(Ordinal(), Named("structure")),
        effect=Effect.SETS_UP,
        option=making.dismantle,
        usage="dismantle the wall",
    ),
    Verb(
        "loot",
        "Empty a chest, a pile or a corpse.",
        params=(Ordinal(), Named("container", required=False, at_hand=True)),
        effect=Effect.GAINS,
        option=loot,
        usage="loot a new chest",
        covers=("scavenge",),
    ),
    Verb(
        "scavenge",
        "Take only what is worth carrying.",
        params=(Ordinal(), Named("container")),
        effect=Effect.GAINS,
        option=goods.loot,
        usage="scavenge the pile",
    ),
    Verb(
        "trade",
        "Barter an item for another with somebody.",
        params=(Count(), Carried(), Asked(alone=True), Person(gives_too=True)),
        effect=Effect.HANDS_OVER,
        option=barter.trade,
        counter=barter.bought,
        counts="asking",
        usage="trade 3 wood for 1 coal with the dwarf; buy 2 bread",
        covers=("accept",),
    ),
    Verb(
        "accept",
        "Accept somebody's open offer.",
        params=(OFFERER,),
        effect=Effect.HANDS_OVER,
        option=barter.accept,
        usage="accept the offer",
    ),
    Verb(
        "decline",
        "Turn down somebody's open offer.",
        params=(OFFERER,),
        effect=Effect.NONE,
        option=barter.decline,
        usage="decline the offer",
    ),
    Verb(
        "investigate",
        "Search where a dwarf's hint points.",
        params=(Named("item", required=False),),
        effect=Effect.MOVES,
        option=hints.check,
        words="follow the hint, follow the hint about",
        usage="follow the hint about tin ore",
    ),
    Verb(
        "lay",
        "Lay walls of the house, with the stone carried.",
        effect=Effect.SETS_UP,
        option=house.lay,
        words="lay the walls",
        usage="lay the walls",
    ),
)
USAGE = {
    "go": "go to the lake; go to the north east corner; go north 5 steps",
    "find": "find a dwarf",
    "follow": "follow the dwarf",
    "guard": "guard the cave mouth",
    "patrol": "patrol between the start and the forest",
    "fight": "kill 3 goblins",
    "take": "take 2 coal from the chest",
    "drop": "drop 5 stone",
    "put": "put all the clay in the chest; put 5 wood in chest 2",
    "give": "give 2 wood to a stranger",
    "examine": "examine the chest",
    "equip": "equip the stone sword",
    "unequip": "unequip the lantern",
    "eat": "eat berries",
    "tell": 'tell the dwarf "good day"',
    "type": 'type "help"',
    "talk": "talk to a new dwarf; greet a new player",
}
CAPABILITIES = (Navigator, Body, Combat, Inventory, Social, Fellowship, Console)
RARE = (
    *("patrol", "examine", "unequip", "tell", "befriend", "assist", "share", "type", "report", "test", "probe", "wall"),
    *("enclose", "unprice", "dismantle", "scavenge", "accept", "decline", "investigate", "lay", "trace", "price"),
    *("flee", "eat", "search", "drop", "take"),
)
VERBS = tuple(
    replace(verb, is_rare=verb.name in RARE)
    for verb in registry(CAPABILITIES, OWN, **USAGE)
    if verb.name != "drink"  # there is no thirst
)
ALIASES: dict[str, tuple[str, ...]] = {
    "berries": ("food",),
    "bread": ("loaf",),
    "bronze_armour": ("bronze armor",),
    "workbench": ("bench",),
    "corpse": ("body",),
    "house": ("hut", "cabin"),
}


def nouns(state: WorldState) -> list[Noun]:
    def noun(name: str, sort: str) -> Noun:
        in_sight = any(state.map.in_sight(thing.at) for thing in state.landmarks.of(name))
        aliases = ALIASES.get(name, ())
        if name in state.memory.notes:  # a house has been begun
            aliases += ("home",)
        return Noun(name, frozenset({sort}), aliases, in_sight)

    chests = range(1, len(state.numbered_chests()) + CHESTS_AHEAD + 1)
    return [
        *(Noun(f"{CHEST}{number}", frozenset({"container"})) for number in chests),
        noun("house", "structure"),
        Noun(f"{NEW}chest", frozenset({"container", "quarry"}), ("unopened chest", "treasure chest", "closed chest")),
        *(noun(kind, "container") for kind in UNDERFOOT),
        *(noun(name, "quarry") for name in leads.QUARRIES),
    ]
