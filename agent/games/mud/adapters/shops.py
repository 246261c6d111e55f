"""A shop is a room that has listed its wares."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from agent.core.option import Option
from agent.core.text import spoken
from agent.games.mud.skills import gear, shops, trading
from agent.games.mud.world import money
from agent.games.mud.world.state import MudState
from agent.language.intent import Intent
from agent.memory.journal import Ware
from agent.rpg.capabilities import Item, Shops

Livelihood = Callable[[MudState], Iterable[Option]]


@dataclass
class MudShops(Shops):
    state: MudState
    livelihood: Livelihood

    def coins(self) -> dict[str, int]:
        stats = self.state.body.stats  # goal.txt is read before the score
        has_silver = "silver" in stats if "gold" in stats else self.state.profile.dialect.silver
        return {"silver": 1, "gold": money.SILVER_TO_GOLD} if has_silver else {"gold": 1}

    def purse(self) -> int:
        return money.purse(self.state)

    def is_ware(self, name: str, ware: Ware) -> bool:
        is_usable = self.state.appraisals.get(ware.name).level <= self.state.body.level
        return is_usable and shops.is_ware(self.state, spoken(name), ware.name)

    def browse(self, name: str) -> Option:
        return trading.browse(self.state, name)

    def earnings(self) -> list[Option]:
        return list(self.livelihood(self.state))

    def buy(self, intent: Intent) -> Option:
        return trading.buy(self.state, intent)

    def sell(self, item: Item, count: int) -> Option:
        return trading.sell(self.state, item.name, count)

    def unwanted(self) -> dict[str, int]:
        return gear.spare(self.state)
