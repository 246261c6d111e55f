"""Where Crafter's capabilities differ from those of any tile world."""

from agent.core.option import Option
from agent.games.crafter import fighting, garden, prospecting, shelter
from agent.games.crafter.state import AWAKE_WITHIN, CrafterState
from agent.games.tiles.adapters.body import TileBody
from agent.games.tiles.adapters.combat import TileCombat
from agent.games.tiles.adapters.navigator import TileNavigator
from agent.language.effect import Effect
from agent.language.intent import Intent


class CrafterNavigator(TileNavigator):
    state: CrafterState

    def go(self, intent: Intent) -> Option:
        plant = self.state.plant
        if intent.noun == "plant" and plant and self.state.distance(plant) > AWAKE_WITHIN:
            return garden.revisit(self.state, plant)
        return super().go(intent)

    def explore(self, intent: Intent) -> Option:
        return prospecting.explore(self.state, intent)


class CrafterBody(TileBody):
    state: CrafterState

    def vitals(self) -> dict[str, tuple[int, int]]:
        you, most = self.state.you, self.state.rules.hero.stack
        return super().vitals() | {"drink": (you.drink, most), "energy": (you.energy, most)}

    def rest(self, intent: Intent) -> Option:
        option = shelter.sleep(self.state, intent)
        return option.but(effect=option.effect or Effect.SETS_UP)  # it digs in first


class CrafterCombat(TileCombat):
    state: CrafterState

    def attack(self, intent: Intent) -> Option:
        return fighting.fight(self.state, intent)
