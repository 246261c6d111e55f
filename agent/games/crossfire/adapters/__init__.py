"""Crossfire's capabilities."""

from agent.games.crossfire.adapters.body import CrossfireBody
from agent.games.crossfire.adapters.combat import CrossfireCombat
from agent.games.crossfire.adapters.console import CrossfireConsole
from agent.games.crossfire.adapters.fellowship import CrossfireFellowship, CrossfireGrouping
from agent.games.crossfire.adapters.inventory import CrossfireInventory
from agent.games.crossfire.adapters.magic import CrossfireMagic
from agent.games.crossfire.adapters.missiles import CrossfireMissiles
from agent.games.crossfire.adapters.navigator import CrossfireNavigator
from agent.games.crossfire.adapters.sharing import CrossfireSharing
from agent.games.crossfire.adapters.shops import CrossfireShops, Earning
from agent.games.crossfire.adapters.social import CrossfireSocial
from agent.games.crossfire.world.state import CrossfireState
from agent.rpg.hero import Hero


def hero_of(state: CrossfireState, earning: Earning = lambda state: ()) -> Hero:
    return Hero(
        state.memory,
        state.standing_rules,
        CrossfireNavigator(state),
        CrossfireBody(state),
        CrossfireCombat(state),
        CrossfireInventory(state),
        CrossfireSocial(state),
        CrossfireShops(state, earning),
        CrossfireMagic(state),
        CrossfireMissiles(state),
        CrossfireFellowship(state),
        CrossfireGrouping(state),
        CrossfireConsole(state),
        sharing=CrossfireSharing(state),
    )
