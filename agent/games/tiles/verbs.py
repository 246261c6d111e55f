"""The registry of verbs that any tile world can pick from, and the nouns that they take."""

from collections.abc import Mapping
from functools import partial

from agent.core.intent import Noun, Verb, verb
from agent.core.option import WAIT
from agent.core.relations import COMPASS
from agent.core.text import spoken
from agent.games.tiles import combat, exploring, moves, obtaining, searching
from agent.games.tiles.state import WorldState

PLACE = "relation reference other"
ON_SCREEN = {"north": ("up",), "east": ("right",), "south": ("down",), "west": ("left",)}

GO = verb(
    "go",
    moves.go,
    "Walk to something, or some steps in a direction.",
    "direction place structure person creature container item",
    f"count ordinal {PLACE}",
    usage="go to the water; go north 5 steps",
    forbiddable=False,
)
EXPLORE = verb(
    "explore",
    exploring.explore,
    "Look for unknown ground.",
    "direction",
    bare=True,
    usage="explore east",
    covers=("search", "find"),
)
FIND = verb(
    "find",
    searching.search,
    "Search until somebody or something is in sight.",
    "creature person structure place",
    counter=searching.found,
    counts="",
    usage="find a dwarf",
    covers=("search",),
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
)
FOLLOW = verb("follow", moves.follow, "Stay close to somebody.", "person creature", "ordinal", usage="follow the dwarf")
FIGHT = verb(
    "fight",
    searching.hunt,
    "Attack a creature or a person, searching if none is in sight.",
    "creature person",
    "ordinal with count",
    bare=True,
    counter=combat.slain,
    usage="kill 3 goblins",
)
FLEE = verb("flee", combat.flee, "Run from danger.", bare=True, usage="run away")
REST = verb("rest", combat.rest, "Rest and heal.", bare=True)
PAUSE = verb(
    "wait",
    lambda state, intent: WAIT,
    "Do nothing for a moment.",
    bare=True,
    usage="wait here",
    forbiddable=False,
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
        ),
        counted("gather", obtain, "Chop, dig, pick or mine a raw material.", "item", "count had", usage="chop 10 wood"),
        counted("make", obtain, "Craft or cast an item.", "item", "count had", usage="make a stone sword"),
        counted(
            "build", construct, "Build a structure.", "structure", f"count {PLACE}", usage="build a wall east of me"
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
        return Noun(name, frozenset(sorts), (*aliases, *mold, *spellings.get(name, ())), name in at_hand, bulk)

    items = dict.fromkeys([*rules.items, *state.pack])
    return [
        *(
            noun(item, "item", aliases=(spoken(state.sources[item]),) if item in state.sources else ())
            for item in items
        ),
        *(noun(kind, "structure", *["container"] * built.container) for kind, built in rules.structures.items()),
        *(noun(kind, "creature", *["person"] * it.trades) for kind, it in rules.creatures.items()),
        *(
            Noun(name, frozenset({"person"}), at_hand=bool(state.being(person.id)))
            for name, person in state.met.items()
        ),
        *(noun(name, "place") for name, ground in rules.terrain.items() if not ground.gives and not ground.walk),
        *(noun(point, "direction", aliases=ON_SCREEN.get(point, ())) for point in COMPASS),
    ]
