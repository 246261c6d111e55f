"""Crafter's registry of verbs."""

from dataclasses import replace

from agent.core.option import Option
from agent.games.crafter import garden, prospecting, shelter, upkeep
from agent.games.crafter.aims import leads
from agent.games.crafter.state import CrafterState
from agent.games.tiles import sustenance, verbs
from agent.games.tiles.crafting import obtaining
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.params import Named
from agent.language.verbs import Verb
from agent.rpg.capabilities import Body, Combat, Navigator
from agent.rpg.game import registry


def build(state: CrafterState, intent: Intent) -> Option:
    """The first plant goes in a nook, if all is ready for that."""
    if intent == Intent("build", "plant") and not state.plant and not (option := garden.sow(state)).withheld:
        return option
    return obtaining.construct(state, intent, leads)


GET, GATHER, MAKE, BUILD = verbs.getting(leads)

OWN = (
    replace(verbs.SEARCH, option=prospecting.search, counter=prospecting.found),
    GET,
    GATHER,
    MAKE,
    replace(BUILD, option=build),
    verbs.TRACE,
    replace(verbs.TRY, usage="test the recipe for a stone sword"),
    replace(verbs.PROBE, usage="probe the coal"),
    # No food or drink is ever carried, so these two are not the shared verbs.
    Verb(
        "drink",
        "Go to water and drink.",
        params=(Named("place", required=False),),
        effect=Effect.GAINS,
        option=upkeep.replenish,
    ),
    Verb(
        "eat",
        "Hunt a cow, or pick the ripe plant.",
        params=(Named("creature structure", required=False),),
        effect=Effect.ATTACKS,
        option=upkeep.replenish,
        counter=sustenance.meals,
    ),
    Verb(
        "shelter",
        "Dig in and close the gap.",
        effect=Effect.SETS_UP,
        option=shelter.shelter,
        words="dig in, take shelter",
    ),
    Verb(
        "fence",
        "Wall in the plant.",
        effect=Effect.SETS_UP,
        option=garden.fence,
        words="wall in the plant",
        usage="wall in the plant",
    ),
)
VERBS = registry(
    (Navigator, Body, Combat),
    OWN,
    go="go to the lake; go north 5 steps",
    find="find a cow",
    follow="follow the cow",
    guard="guard the cave mouth",
    patrol="patrol between the start and the forest",
    fight="kill 2 zombies",
    rest="sleep",
)
