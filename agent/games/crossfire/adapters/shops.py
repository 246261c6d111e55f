"""Shops, which are maps with goods on the floor."""

from collections.abc import Callable, Iterable

from agent.core.option import Option
from agent.games.crossfire.handling import browsing, buying, selling
from agent.games.crossfire.world import pack
from agent.games.crossfire.world.goods import counts
from agent.games.crossfire.world.state import CrossfireState
from agent.language.intent import Intent
from agent.memory.journal import Ware
from agent.rpg.capabilities import Item, Shops

Earning = Callable[[CrossfireState], Iterable[Option]]  # the policy, which is itself made of the shared verbs


class CrossfireShops(Shops):
    most_earned = 2000  # which takes a new hero half an hour

    def __init__(self, state: CrossfireState, earning: Earning) -> None:
        self.state = state
        self._earning = earning

    def coins(self) -> dict[str, int]:
        return {"silver": 1, "gold": 10, "platinum": 50}

    def purse(self) -> int:
        return self.state.goods.money

    def browse(self, name: str) -> Option:
        return browsing.browse(self.state, name)

    def is_ware(self, name: str, ware: Ware) -> bool:
        return browsing.is_ware(self.state, name, ware)

    def earnings(self) -> list[Option]:
        return list(self._earning(self.state))

    def buy(self, intent: Intent) -> Option:
        return buying.buy(self.state, intent)

    def sell(self, item: Item, count: int) -> Option:
        return selling.sell(self.state, pack.meant(self.state, item.name, count))

    def unwanted(self) -> dict[str, int]:
        return counts(selling.unwanted(self.state))

    def sell_unwanted(self) -> Option:
        return selling.sell_unwanted(self.state)
