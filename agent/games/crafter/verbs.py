"""Crafter's registry of verbs."""

from dataclasses import replace

from agent.core.option import Option
from agent.games.crafter import fighting, garden, prospecting, shelter, upkeep
from agent.games.crafter.aims import leads
from agent.games.crafter.state import AWAKE_WITHIN, CrafterState
from agent.games.tiles import moves, obtaining, searching, verbs
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.verbs import verb


def go(state: CrafterState, intent: Intent) -> Option:
    afar = intent.noun == "plant" and state.plant and state.distance(state.plant) > AWAKE_WITHIN
    return garden.revisit(state, state.plant) if afar and state.plant else moves.go(state, intent)


def build(state: CrafterState, intent: Intent) -> Option:
    """The first plant goes in a nook, if all is ready for that."""
    if intent == Intent("build", "plant") and not state.plant and not (option := garden.sow(state)).withheld:
        return option
    return obtaining.construct(state, intent, leads)


GET, GATHER, MAKE, BUILD = verbs.getting(leads)

VERBS = (
    replace(verbs.GO, option=searching.seeking(go)),
    replace(verbs.EXPLORE, option=prospecting.explore),
    replace(verbs.FIND, usage="find a cow"),
    replace(verbs.SEARCH, option=prospecting.search, counter=prospecting.found),
    GET,
    GATHER,
    MAKE,
    replace(BUILD, option=build),
    replace(verbs.FOLLOW, usage="follow the cow"),
    replace(verbs.FIGHT, option=fighting.fight, usage="kill 2 zombies"),
    verbs.FLEE,
    verbs.PAUSE,
    verbs.NAME,
    verbs.GUARD,
    verbs.PATROL,
    verbs.TRACE,
    replace(verbs.TRY, usage="test the recipe for a stone sword"),
    replace(verbs.PROBE, usage="probe the coal"),
    verb("rest", shelter.sleep, "Sleep in a closed shelter.", bare=True, usage="sleep", effect=Effect.SETS_UP),
    verb("drink", upkeep.go_and_drink, "Go to water and drink.", "place", bare=True, effect=Effect.GAINS),
    verb(
        "eat",
        upkeep.dine,
        "Hunt a cow, or pick the ripe plant.",
        "creature structure",
        bare=True,
        counter=upkeep.meals,
        effect=Effect.ATTACKS,
    ),
    verb(
        "shelter",
        shelter.shelter,
        "Dig in and close the gap.",
        bare=True,
        words="dig in, take shelter",
        effect=Effect.SETS_UP,
    ),
    verb(
        "fence",
        garden.fence,
        "Wall in the plant.",
        bare=True,
        words="wall in the plant",
        usage="wall in the plant",
        effect=Effect.SETS_UP,
    ),
)
