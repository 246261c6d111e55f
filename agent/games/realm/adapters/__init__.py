"""The realm's capabilities."""

from agent.games.realm.adapters.body import RealmBody
from agent.games.realm.adapters.console import RealmConsole
from agent.games.realm.adapters.inventory import RealmInventory
from agent.games.realm.adapters.social import RealmSocial
from agent.games.realm.state import RealmState
from agent.games.tiles.adapters.combat import TileCombat
from agent.games.tiles.adapters.fellowship import TileFellowship
from agent.games.tiles.adapters.navigator import TileNavigator
from agent.games.tiles.adapters.sharing import TileSharing
from agent.rpg.hero import Hero


def hero_of(state: RealmState) -> Hero:
    return Hero(
        state.memory,
        state.standing_rules,
        TileNavigator(state),
        RealmBody(state),
        TileCombat(state),
        RealmInventory(state),
        RealmSocial(state),
        fellowship=TileFellowship(state),
        console=RealmConsole(state),
        sharing=TileSharing(state),
    )
