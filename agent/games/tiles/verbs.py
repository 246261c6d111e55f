"""The registry of verbs that any tile world can pick from, and the nouns that they take."""

from collections.abc import Mapping
from functools import partial

from agent.core.relations import COMPASS
from agent.core.text import spoken
from agent.games.tiles import combat, experiments, exploring, moves, obtaining, places, searching, tracing, watch
from agent.games.tiles.state import NEW, STRANGER, WorldState
from agent.language.effect import Effect
from agent.language.nouns import Noun
from agent.language.params import (
    Awaited,
    Container,
    Count,
    Named,
    NewName,
    Ordinal,
    Paces,
    Spot,
    Tool,
)
from agent.language.verbs import Verb, verb

PLACE = "relation reference other"
ALIASES = {
    "water": ("shore", "coast", "coastline", "shoreline", "bank", "beach"),
    "bedrock": ("edge", "edge of the map", "border"),
    "player": ("somebody", "someone", "customer", "visitor"),
}
ON_SCREEN = {"north": ("up",), "east": ("right",), "south": ("down",), "west": ("left",)}

GO = verb(
    "go",
    searching.seeking(moves.go),
    "Walk to something, or some steps in a direction.",
    "direction place structure person creature container item",
    f"count ordinal {PLACE}",
    usage="go to the lake; go north 5 steps",
    forbiddable=False,
    effect=Effect.MOVES,
    params=(
        Paces(),
        Ordinal(),
        Named("direction place structure person creature container item", takes_me=True),
        Spot(alone=True),
    ),
)
EXPLORE = verb(
    "explore",
    exploring.explore,
    "Look for unknown ground.",
    "direction",
    bare=True,
    usage="explore east",
    covers=("search", "find"),
    effect=Effect.MOVES,
)
FIND = verb(
    "find",
    searching.search,
    "Search until somebody or something is in sight, or a kind of land is known.",
    "creature person structure place",
    counter=searching.found,
    counts="",
    usage="find a dwarf",
    covers=("search",),
    effect=Effect.MOVES,
)
SEARCH = verb(
    "search",
    searching.search,
    "Explore until a raw material is known.",
    "item place creature person quarry",
    counter=searching.found,
    counts="",
    words="search for",
    usage="search for coal",
    covers=("find",),
    effect=Effect.MOVES,
)
FOLLOW = verb(
    "follow",
    searching.seeking(moves.follow),
    "Stay close to somebody.",
    "person creature",
    "ordinal",
    usage="follow the dwarf",
    effect=Effect.MOVES,
    params=(
        Ordinal(),
        Named("person creature", at_hand=True, takes_me=True),
    ),
)
FIGHT = verb(
    "fight",
    searching.hunt,
    "Attack a creature or a person, searching if none is in sight.",
    "creature person",
    "ordinal with count",
    bare=True,
    counter=combat.slain,
    usage="kill 3 goblins",
    effect=Effect.ATTACKS,
    params=(
        Count(a_is_one=True),
        Ordinal(),
        Named("creature person", required=False, at_hand=True),
        Tool(),
    ),
)
FLEE = verb("flee", combat.flee, "Run from danger.", bare=True, usage="run away", effect=Effect.MOVES)
REST = verb("rest", combat.rest, "Rest and heal.", bare=True, effect=Effect.NONE)
PAUSE = verb(
    "wait",
    watch.wait,
    "Do nothing for a moment.",
    bare=True,
    usage="wait here",
    forbiddable=False,
    effect=Effect.NONE,
    params=(Awaited(),),
)


NAME = verb(
    "name",
    places.name_place,
    "Give the spot where the hero stands a name.",
    "place",
    usage="name this place camp",
    effect=Effect.SETS_UP,
    params=(NewName(),),
)
GUARD = verb(
    "guard",
    searching.seeking(watch.guard),
    "Stay at a place, and fight the foes that come near.",
    "place structure",
    PLACE,
    bare=True,
    words="defend, protect, stand guard, stand guard at, keep watch, keep watch at, watch, watch over, guard here",
    usage="guard the cave mouth",
    endless=True,
    effect=Effect.ATTACKS,
)
PATROL = verb(
    "patrol",
    searching.seeking(watch.patrol),
    "Walk between two places, or round one, and fight the foes on the way.",
    "place structure",
    PLACE,
    bare=True,
    words="patrol around, patrol round, patrol here",
    usage="patrol between the start and the forest",
    endless=True,
    effect=Effect.ATTACKS,
    params=(
        Named("place structure", required=False),
        Spot(loose=True),
    ),
)
TRACE = verb(
    "trace",
    tracing.trace,
    "Follow a shore, a forest, a cave or the map's edge until all of it is seen.",
    "place",
    words="follow, walk along, go along, map, chart, walk around, go around, walk round, explore along, explore",
    usage="follow the shore",
    effect=Effect.MOVES,
)
TRY = verb(
    "test",
    experiments.try_making,
    "Try to make something, to hear what the server says that it takes.",
    "item structure",
    words="test the recipe for",
    usage="test the recipe for bread",
    effect=Effect.CONSUMES,
)
PROBE = verb(
    "probe",
    experiments.try_ground,
    "Try a kind of ground, to see what it gives or whether it can be walked on.",
    "ground",
    usage="probe the mud",
    effect=Effect.GAINS,
)


def getting(leads: obtaining.Leads) -> tuple[Verb, ...]:
    """For a world with recipes. Each fetches all that it takes."""
    obtain, construct = partial(obtaining.obtain, leads=leads), partial(obtaining.construct, leads=leads)
    counted = partial(verb, counter=obtaining.owned)
    return (
        counted(
            "get",
            obtain,
            "Get an item by any means.",
            "item",
            "count from had",
            usage="get 5 coal",
            covers=("gather", "take", "make"),
            effect=Effect.GAINS,
            params=(
                Count(in_all=True, alone=True),
                Named("item"),
                Container("from"),
            ),
        ),
        counted(
            "gather",
            obtain,
            "Chop, dig, pick or mine a raw material.",
            "item",
            "count had",
            usage="chop 10 wood",
            effect=Effect.GAINS,
            params=(
                Count(in_all=True, a_is_one=True),
                Named("item"),
            ),
        ),
        counted(
            "make",
            obtain,
            "Craft or cast an item.",
            "item",
            "count had",
            usage="make a stone sword",
            effect=Effect.CRAFTS,
        ),
        counted(
            "build",
            construct,
            "Build a structure.",
            "structure",
            f"count {PLACE}",
            usage="build a wall east of me",
            effect=Effect.SETS_UP,
            params=(
                Count(),
                Named("structure"),
                Spot(loose=True),
            ),
        ),
    )


def nouns_of(state: WorldState, spellings: Mapping[str, tuple[str, ...]]) -> list[Noun]:
    rules = state.rules
    near = [
        thing
        for things in state.landmarks.by_kind.values()
        for thing in things.values()
        if state.map.in_sight(thing.at)
    ]
    at_hand = {
        *state.pack,
        *(thing.kind for thing in (*near, *state.beings)),
        *(item for thing in near for item in thing.items or ()),
    }

    def noun(name: str, *sorts: str, aliases: tuple[str, ...] = ()) -> Noun:
        mold = (spoken(name).replace("mould", "mold"),) if "mould" in name else ()
        bulk = "item" in sorts and name not in rules.gear
        return Noun(
            name,
            frozenset(sorts),
            (*aliases, *mold, *spellings.get(name, ()), *ALIASES.get(name, ())),
            name in at_hand,
            bulk,
        )

    def item_noun(name: str) -> Noun:
        sorts = ("item", "food") if name in rules.items and rules.items[name].food else ("item",)
        return noun(name, *sorts, aliases=(spoken(state.sources[name]),) if name in state.sources else ())

    people = state.memory.events.people
    folk = ["player", *(kind for kind, creature in rules.creatures.items() if creature.trades)]
    items = dict.fromkeys([*rules.items, *state.pack])
    return [
        *map(item_noun, items),
        *(noun(kind, "structure", *["container"] * built.container) for kind, built in rules.structures.items()),
        *(noun(kind, "creature", *["person"] * it.trades) for kind, it in rules.creatures.items()),
        *(Noun(name, frozenset({"person"}), at_hand=bool(state.being(it.id))) for name, it in people.items()),
        *(noun(name, "person") for name in (STRANGER, "player", *(NEW + kind for kind in folk))),
        *places.nouns(state),
        *(noun(name, "place") for name, ground in rules.terrain.items() if not ground.gives and not ground.walk),
        *(Noun(name, frozenset({"ground"})) for name in rules.terrain),
        *(noun(point, "direction", aliases=ON_SCREEN.get(point, ())) for point in COMPASS),
    ]
