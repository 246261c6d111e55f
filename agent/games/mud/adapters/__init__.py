"""A world of rooms as the shared verbs know it."""

from agent.core.option import Option
from agent.games.mud.adapters.body import MudBody
from agent.games.mud.adapters.combat import MudCombat
from agent.games.mud.adapters.console import MudConsole
from agent.games.mud.adapters.fellowship import MudFellowship, MudGrouping
from agent.games.mud.adapters.inventory import MudInventory
from agent.games.mud.adapters.magic import MudMagic
from agent.games.mud.adapters.navigator import MudNavigator
from agent.games.mud.adapters.sharing import MudSharing
from agent.games.mud.adapters.shops import Livelihood, MudShops
from agent.games.mud.adapters.social import MudSocial
from agent.games.mud.world.state import MudState
from agent.language.intent import Intent
from agent.rpg.hero import Hero
from agent.rpg.verbs import option_for


def hero_of(state: MudState, livelihood: Livelihood = lambda state: ()) -> Hero:
    """`livelihood` is the autopilot's, which is itself built on the shared verbs."""
    adapters = MudNavigator(state), MudBody(state), MudCombat(state)
    dealings = MudInventory(state), MudSocial(state), MudShops(state, livelihood)
    return Hero(
        state.memory,
        state.rules,
        *adapters,
        *dealings,
        magic=MudMagic(state),
        fellowship=MudFellowship(state),
        grouping=MudGrouping(state),
        console=MudConsole(state),
        sharing=MudSharing(state),
    )


def shared(state: MudState, intent: Intent) -> Option:
    return option_for(hero_of(state), intent)
