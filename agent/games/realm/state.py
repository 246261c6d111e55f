"""The realm's state: a tile world with a market."""

from functools import cached_property

from agent.games.realm.market import Market
from agent.games.tiles.state import WorldState


class RealmState(WorldState):
    @cached_property
    def market(self) -> Market:
        return Market(self)
