"""The realm's registry of verbs, and its own nouns."""

from dataclasses import replace
from functools import partial

from agent.core.option import Option
from agent.core.skill import DONE, Skill
from agent.core.text import one_line
from agent.games.realm import barter, hints, house, leads, offers, walls
from agent.games.tiles import goods, making, verbs
from agent.games.tiles.landmarks import UNDERFOOT
from agent.games.tiles.obtaining import owned
from agent.games.tiles.people import note_dealing
from agent.games.tiles.searching import seeking
from agent.games.tiles.state import NEW, WorldState
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.nouns import Noun
from agent.language.params import (
    Asked,
    Carried,
    Container,
    Count,
    Named,
    Ordinal,
    Person,
)
from agent.language.verbs import verb


def speak(state: WorldState, intent: Intent) -> Option:
    def skill() -> Skill:
        for player in (being for being in state.beings if being.kind == "player" and state.is_new(being)):
            note_dealing(state, player.name, talks=1)
        yield f"say {one_line(intent.args.get('text', ''))}"
        return DONE

    return Option("say", intent.order, intent, skill)


GET, GATHER, MAKE, BUILD = verbs.getting(leads.leads)
parting = partial(verb, counter=goods.parted_with)
ANYTHING = "item structure person creature container"

VERBS = (
    verbs.GO,
    verbs.EXPLORE,
    verbs.FIND,
    replace(verbs.SEARCH, option=leads.search, counter=leads.found),
    GET,
    GATHER,
    MAKE,
    replace(BUILD, option=house.build, counter=house.built, usage=f"{BUILD.usage}; build a house"),
    verbs.FOLLOW,
    verbs.FIGHT,
    verbs.FLEE,
    verbs.REST,
    verbs.PAUSE,
    verbs.NAME,
    verbs.GUARD,
    verbs.PATROL,
    verbs.TRACE,
    verbs.TRY,
    verbs.PROBE,
    verb(
        "wall",
        walls.wall_up,
        "Close a cave mouth with walls, from outside.",
        "place",
        words="wall up, wall off, block, block up, block off, seal, seal off, seal up, close, close off, barricade",
        usage="wall up the cave mouth",
        effect=Effect.SETS_UP,
    ),
    verb(
        "price",
        offers.set_price,
        "Set terms on which players' offers for an item are accepted or declined.",
        "item",
        "count for asking",
        words="set the price of, put a price on",
        usage="price 4 planks at 1 coal; price planks",
        effect=Effect.SETS_UP,
        params=(
            Count(),
            Named("item"),
            Asked(after_at=True),
        ),
    ),
    verb(
        "unprice",
        offers.close_shop,
        "Withdraw the terms.",
        "item",
        bare=True,
        words="close the shop, close shop",
        usage="close the shop",
        effect=Effect.SETS_UP,
    ),
    verb(
        "take",
        goods.take,
        "Pick up an item.",
        "item",
        "count from ordinal",
        counter=owned,
        usage="take 2 coal from the chest",
        effect=Effect.GAINS,
        params=(
            Count(the_is_all=True, bare_is_all=True, alone=True),
            Ordinal(),
            Carried(),
            Container("from"),
        ),
    ),
    verb(
        "dismantle",
        making.dismantle,
        "Take down a structure.",
        "structure",
        "ordinal",
        usage="dismantle the wall",
        effect=Effect.SETS_UP,
    ),
    parting(
        "drop",
        goods.drop,
        "Drop an item.",
        "item",
        "count",
        usage="drop 5 stone",
        effect=Effect.HANDS_OVER,
        params=(
            Count(the_is_all=True, alone=True),
            Carried(),
        ),
    ),
    parting(
        "put",
        goods.put,
        "Put an item in a container.",
        "item",
        "count to",
        usage="put all the clay in the chest",
        effect=Effect.STORES,
        params=(
            Count(the_is_all=True, alone=True),
            Carried(),
            Container("to", required=True),
        ),
    ),
    parting(
        "give",
        seeking(goods.give),
        "Give an item to somebody.",
        "item",
        "count to",
        usage="give 2 wood to a stranger",
        effect=Effect.HANDS_OVER,
        params=(
            Count(the_is_all=True),
            Carried(),
            Person(required=True),
        ),
    ),
    verb(
        "equip",
        goods.equip,
        "Wield or wear an item.",
        "item",
        usage="equip the stone sword",
        effect=Effect.REFITS,
        params=(Carried(),),
    ),
    verb(
        "unequip",
        goods.unequip,
        "Stop wielding or wearing an item.",
        "item",
        usage="unequip the lantern",
        effect=Effect.REFITS,
        params=(Carried(),),
    ),
    verb(
        "eat",
        goods.eat,
        "Eat something.",
        "item",
        bare=True,
        usage="eat berries",
        effect=Effect.CONSUMES,
        params=(Carried(required=False),),
    ),
    verb(
        "examine",
        goods.examine,
        "Look closely at something.",
        ANYTHING,
        "ordinal",
        usage="examine the chest",
        effect=Effect.NONE,
        params=(
            Ordinal(),
            Named(ANYTHING, at_hand=True),
        ),
    ),
    verb(
        "loot",
        seeking(goods.loot),
        "Empty a chest, a pile or a corpse.",
        "container",
        "ordinal",
        bare=True,
        usage="loot a new chest",
        covers=("scavenge",),
        effect=Effect.GAINS,
        params=(
            Ordinal(),
            Named("container", required=False, at_hand=True),
        ),
    ),
    verb(
        "scavenge",
        goods.loot,
        "Take only what is worth carrying.",
        "container",
        "ordinal",
        usage="scavenge the pile",
        effect=Effect.GAINS,
    ),
    verb(
        "talk",
        seeking(barter.talk),
        "Talk to a dwarf, for wares and hints.",
        "person creature",
        usage="talk to a new dwarf",
        effect=Effect.NONE,
    ),
    verb("say", speak, "Say something aloud.", args="text", bare=True, usage='say "good day"', effect=Effect.NONE),
    verb(
        "trade",
        seeking(barter.trade),
        "Barter an item for another with somebody.",
        "item",
        "count for asking to",
        counter=barter.bought,
        counts="asking",
        usage="trade 3 wood for 1 coal with the dwarf; buy 2 bread",
        covers=("accept",),
        effect=Effect.HANDS_OVER,
        params=(
            Count(),
            Carried(),
            Asked(alone=True),
            Person(gives_too=True),
        ),
    ),
    verb(
        "accept",
        barter.accept,
        "Accept somebody's open offer.",
        "person",
        bare=True,
        usage="accept the offer",
        effect=Effect.HANDS_OVER,
        params=(Named("person", required=False, suffix="offers"),),
    ),
    verb(
        "decline",
        barter.decline,
        "Turn down somebody's open offer.",
        "person",
        bare=True,
        usage="decline the offer",
        effect=Effect.NONE,
        params=(Named("person", required=False, suffix="offers"),),
    ),
    verb(
        "investigate",
        hints.check,
        "Search where a dwarf's hint points.",
        "item",
        bare=True,
        words="follow the hint, follow the hint about",
        usage="follow the hint about tin ore",
        effect=Effect.MOVES,
    ),
    verb(
        "lay",
        house.lay,
        "Lay walls of the house, with the stone carried.",
        bare=True,
        words="lay the walls",
        usage="lay the walls",
        effect=Effect.SETS_UP,
    ),
)
ALIASES = {
    "berries": ("food",),
    "bronze_armour": ("bronze armor",),
    "workbench": ("bench",),
    "corpse": ("body",),
    "house": ("hut", "cabin"),
}


def nouns(state: WorldState) -> list[Noun]:
    def noun(name: str, sort: str) -> Noun:
        in_sight = any(state.map.in_sight(thing.at) for thing in state.landmarks.of(name))
        return Noun(
            name, frozenset({sort}), (*ALIASES.get(name, ()), *["home"] * (name in state.memory.notes)), in_sight
        )

    return [
        noun("house", "structure"),
        Noun(f"{NEW}chest", frozenset({"container", "quarry"}), ("unopened chest", "treasure chest", "closed chest")),
        *(noun(kind, "container") for kind in UNDERFOOT),
        *(noun(name, "quarry") for name in leads.QUARRIES),
    ]
