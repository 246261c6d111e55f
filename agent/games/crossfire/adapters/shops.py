"""Shops, which are maps with goods on the floor."""

from agent.core.option import Option
from agent.games.crossfire.handling import buying, shopping
from agent.games.crossfire.world import pack
from agent.games.crossfire.world.goods import counts
from agent.games.crossfire.world.state import CrossfireState
from agent.language.intent import Intent
from agent.rpg.capabilities import Item, Shops


class CrossfireShops(Shops):
    def __init__(self, state: CrossfireState) -> None:
        self.state = state

    def coins(self) -> dict[str, int]:
        return {"silver": 1, "gold": 10, "platinum": 50}

    def purse(self) -> int:
        return self.state.goods.money

    def buy(self, intent: Intent) -> Option:
        return buying.buy(self.state, intent)

    def sell(self, item: Item, count: int) -> Option:
        return shopping.sell(self.state, pack.meant(self.state, item.name, count))

    def unwanted(self) -> dict[str, int]:
        return counts(shopping.unwanted(self.state))

    def sell_unwanted(self) -> Option:
        return shopping.sell_unwanted(self.state)
