"""A shop is a room that has listed its wares."""

from dataclasses import dataclass

from agent.core.option import Option
from agent.games.mud.skills import gear, shops
from agent.games.mud.world import money
from agent.games.mud.world.state import MudState
from agent.language.intent import Intent
from agent.rpg.capabilities import Item, Shops


@dataclass
class MudShops(Shops):
    state: MudState

    def coins(self) -> dict[str, int]:
        return {"silver": 1, "gold": money.SILVER_TO_GOLD} if "silver" in self.state.body.stats else {"gold": 1}

    def purse(self) -> int:
        return money.purse(self.state)

    def buy(self, intent: Intent) -> Option:
        return shops.buy(self.state, intent)

    def sell(self, item: Item, count: int) -> Option:
        return shops.sell(self.state, item.name, count)

    def unwanted(self) -> dict[str, int]:
        spoils = self.state.pack.loose() & self.state.pack.spoils
        return {name: spoils[name] for name in gear.spare(self.state)}
