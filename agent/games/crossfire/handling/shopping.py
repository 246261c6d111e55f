"""Choosing a shop, and getting among its shelves."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from agent.core.relations import Cell
from agent.core.skill import DONE, End, Outcome, Skill
from agent.games.crossfire.handling import containers
from agent.games.crossfire.moving import town
from agent.games.crossfire.moving.confining import in_this_area
from agent.games.crossfire.moving.exits import take_exit
from agent.games.crossfire.moving.journeys import journey
from agent.games.crossfire.wire.frames import Item
from agent.games.crossfire.world import premises, routes
from agent.games.crossfire.world.atlas import Area
from agent.games.crossfire.world.items import COINS, UNPAID
from agent.games.crossfire.world.premises import GENERAL, SHOP, Front
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles.exploring import roam, unexplored
from agent.games.tiles.pathfinding import FAR

PRICE = re.compile(r"(?:It|They) would cost you (.*)")
COIN_COUNT = re.compile(rf"(\d+|an?|one) ({'|'.join(COINS)})")
WELL_STOCKED = 5  # cells with goods
SHOPS_TRIED, DOORS_TRIED = 3, 6
LOOKS_AROUND = 12  # for the shelves of one shop
NO_SHOP = Outcome(End.REFUSED, "no shop was found")
# Doubts, in steps.
MAY_HAVE_IT, OTHER_TRADE, NO_TRADE = town.LIKELY, 300, 400


def unpaid(state: CrossfireState) -> list[Item]:
    return [item for item in state.goods.carried if item.flags & UNPAID]


def price_in(replies: list[str], wording: re.Pattern[str] = PRICE) -> int | None:
    """In silver. An item's name, which a player may have given it, never begins a line."""
    quoted = next(filter(None, map(wording.match, replies)), None)
    coins = COIN_COUNT.findall(quoted[1]) if quoted else []
    return sum((int(count) if count.isdecimal() else 1) * COINS[coin] for count, coin in coins) or None


def has_shelf(state: CrossfireState, cell: Cell) -> bool:
    """A container that stands on the floor of the shop itself."""
    look = state.survey.scenery[cell]
    return "shop_" in look and any(map(containers.PICTURES.search, state.survey.pictures_at(cell)))


def shelves(state: CrossfireState) -> list[Cell]:
    """The cells with goods that can be reached without crossing a mat."""
    stocked = (cell for cell, look in state.survey.scenery.items() if not look.endswith(";") or has_shelf(state, cell))
    return [cell for cell in stocked if state.ways.can_walk_to(cell)] if state.area.is_shop else []


def cross_mat(state: CrossfireState) -> Skill:
    mats = {exit.at: exit for exit in state.area.exits.values() if exit.is_mat}
    mat = state.ways.nearest_of(mats)
    return (yield from take_exit(state, mats[mat])) if mat else Outcome(End.NO_PATH, "no mat can be reached")


def go_among_shelves(state: CrossfireState) -> Skill:
    """The way out may not show, and then the hero steps on it and has to come back."""
    shop = state.area
    for _ in range(LOOKS_AROUND):
        if state.area.path != shop.path and not (yield from journey(state, lambda: routes.way_to(state, shop.id))):
            break
        if len(shelves(state)) >= WELL_STOCKED:
            return DONE
        if (yield from cross_mat(state)):
            state.atlas.change(state.area.id, is_shop=True)
        elif state.area.path != shop.path:
            continue
        elif not (unexplored(state) and (yield from in_this_area(state, roam(state), DONE))):
            break
        yield None
    return NO_SHOP


@dataclass
class Round:
    """Of the shops, the likeliest first. With neither goods nor a name, any will do."""

    state: CrossfireState
    goods: str = ""
    name: str = ""
    known: Callable[[Area], bool | None] = lambda area: None  # whether one is worth the visit, if that is known
    tried: list[str] = field(default_factory=list)  # paths
    shops: int = 0  # of those, the ones that had shelves

    def _doubt_of_trade(self, fronts: Sequence[Front], is_shop: bool) -> float:
        rules = self.state.rules
        trades, wanted = premises.trades_of(rules, fronts), premises.trades_for(rules, self.goods)
        if not trades and not is_shop:
            return NO_TRADE
        if not self.goods or trades & (wanted or {GENERAL}):
            return 0
        if not trades or GENERAL in trades:
            return MAY_HAVE_IT
        return FAR if wanted else OTHER_TRADE

    def doubt(self, fronts: Sequence[Front], area: Area | None) -> float:
        rules, is_shop = self.state.rules, bool(area and area.is_shop)
        if area and (area.path in self.tried or not (is_shop or (area.depth and area.unexplored))):
            return FAR
        if self.name:
            return FAR if area and self.known(area) is False else premises.doubt(rules, self.name, fronts)
        if area and (is_worth_it := self.known(area)) is not None:
            return 0 if is_worth_it else FAR
        if not is_shop and premises.doubt(rules, SHOP, fronts) >= FAR:
            return FAR
        return self._doubt_of_trade(fronts, is_shop)

    def _knows_the_right_trade(self) -> bool:
        """Then the town is not searched for another of it. A name counts for more than a picture."""
        rules = self.state.rules
        fronts = [Front(it.name) if it.name else it for it in town.known_fronts(self.state)]
        if self.name:
            return any(premises.doubt(rules, self.name, [front]) < FAR for front in fronts)
        shops = (front for front in fronts if premises.doubt(rules, SHOP, [front]) < FAR)
        return bool(self.goods) and any(self._doubt_of_trade([front], is_shop=False) == 0 for front in shops)

    def next_shop(self, most: int = SHOPS_TRIED) -> Skill:
        state = self.state
        while self.shops < most and len(self.tried) < DOORS_TRIED:
            if not (yield from town.reach(state, self.doubt, OTHER_TRADE if self._knows_the_right_trade() else 0)):
                break
            self.tried.append(state.area.path)
            if (yield from go_among_shelves(state)):
                self.shops += 1
                return DONE
        return NO_SHOP


def is_in_shop(state: CrossfireState, name: str) -> bool:
    return len(shelves(state)) >= WELL_STOCKED and (is_any(state, name) or town.is_inside(state, name))


def is_any(state: CrossfireState, name: str) -> bool:
    return premises.kind_called(state.rules, name.removesuffix("s")) == SHOP


def is_shop_name(state: CrossfireState, name: str) -> bool:
    return SHOP in premises.kinds_in(state.rules, name)


def go_to_shop(state: CrossfireState, name: str) -> Skill:
    outcome = yield from Round(state, name="" if is_any(state, name) else name).next_shop()
    return outcome and Outcome(End.DONE, f"in {state.area.title}")
