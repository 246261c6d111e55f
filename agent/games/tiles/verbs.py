"""The verbs of worlds with raw materials and recipes."""

from functools import partial

from agent.games.tiles import searching, tracing
from agent.games.tiles.crafting import obtaining
from agent.games.tiles.learning import experiments
from agent.language.effect import Effect
from agent.language.params import Container, Count, Named, Spot
from agent.language.verbs import Verb

SEARCH = Verb(
    "search",
    "Explore until a raw material is known.",
    params=(Named("item place creature person quarry", takes_me=True),),
    effect=Effect.MOVES,
    option=searching.search,
    counter=searching.found,
    counts="",
    words="search for",
    usage="search for coal",
    covers=("find",),
)
TRACE = Verb(
    "trace",
    "Follow a shore, a forest, a cave or the map's edge until all of it is seen.",
    params=(Named("place"),),
    effect=Effect.MOVES,
    option=tracing.trace,
    words="follow, walk along, go along, map, chart, walk around, go around, walk round, explore along, explore",
    usage="follow the shore",
)
TRY = Verb(
    "test",
    "Try to make something, to hear what the server says that it takes.",
    params=(Named("item structure"),),
    effect=Effect.CONSUMES,
    option=experiments.try_making,
    words="test the recipe for",
    usage="test the recipe for bread",
)
PROBE = Verb(
    "probe",
    "Try a kind of ground, to see what it gives or whether it can be walked on.",
    params=(Named("ground"),),
    effect=Effect.GAINS,
    option=experiments.try_ground,
    usage="probe the mud",
)


def getting(leads: obtaining.Leads) -> tuple[Verb, ...]:
    """Get, gather, make and build. Each fetches all that it takes."""
    fetching = partial(Verb, option=partial(obtaining.obtain, leads=leads), counter=obtaining.owned)
    return (
        fetching(
            "get",
            "Get an item by any means.",
            params=(Count(in_all=True, alone=True), Named("item"), Container("from")),
            effect=Effect.GAINS,
            usage="get 5 coal",
            covers=("gather", "take", "make"),
        ),
        fetching(
            "gather",
            "Chop, dig, pick or mine a raw material.",
            params=(Count(in_all=True, a_is_one=True), Named("item")),
            effect=Effect.GAINS,
            usage="chop 10 wood",
        ),
        fetching(
            "make",
            "Craft or cast an item.",
            params=(Count(in_all=True), Named("item")),
            effect=Effect.CRAFTS,
            usage="make a stone sword",
        ),
        fetching(
            "build",
            "Build a structure.",
            params=(Count(), Named("structure"), Spot(loose=True)),
            effect=Effect.SETS_UP,
            option=partial(obtaining.construct, leads=leads),
            usage="build a wall east of me",
        ),
    )
