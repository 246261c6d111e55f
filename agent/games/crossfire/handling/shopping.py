"""Finding a shop, and selling, which is done by dropping."""

import re
from collections.abc import Collection

from agent.core.option import Option
from agent.core.relations import Cell
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.games.crossfire.handling import containers, dropping, looting
from agent.games.crossfire.moving.confining import in_this_area
from agent.games.crossfire.moving.exits import step_onto, take_exit
from agent.games.crossfire.wire.frames import Item
from agent.games.crossfire.world import items, pack, routes
from agent.games.crossfire.world.items import COINS, UNPAID, noun_of
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles import exploring
from agent.games.tiles.pathfinding import FAR
from agent.rpg.deeds import cannot, deed

SHOP = "shop"  # the noun for any
GENERAL = "gene"  # as in the names of general stores and their pictures
SHOP_FRONT = re.compile(r"store|market|shop(?!_mat)")
PRICE = re.compile(r"(?:It|They) would cost you (.*)")
OFFER = re.compile(r"You are offered (.*)")
RECEIPT = re.compile(r"You receive (.*?) for ")
COIN_COUNT = re.compile(rf"(\d+|an?|one) ({'|'.join(COINS)})")
WELL_STOCKED = 5  # cells with goods
LONGEST_SEARCH = 40  # exits and outings
SHOPS_TRIED = 3
WARES_NAMED = 10
NO_SHOP = Outcome(End.REFUSED, "no shop was found")
# In steps.
GENERAL_STORE_COST, WRONG_TRADE_COST, DOUBTFUL_FRONT_COST = 100, 300, 60


def unpaid(state: CrossfireState) -> list[Item]:
    return [item for item in state.goods.carried if item.flags & UNPAID]


def shelves(state: CrossfireState) -> list[Cell]:
    """The cells with goods that can be reached without crossing a mat."""
    stocked = (cell for cell, look in state.survey.scenery.items() if not look.endswith(";"))
    return [cell for cell in stocked if state.ways.can_walk_to(cell)] if state.area.is_shop else []


def cross_mat(state: CrossfireState) -> Skill:
    mats = {exit.at: exit for exit in state.area.exits.values() if exit.is_mat}
    mat = state.ways.nearest_of(mats)
    return (yield from take_exit(state, mats[mat])) if mat else Outcome(End.NO_PATH, "no mat can be reached")


def _nearest_shop(state: CrossfireState, trade: str, tried: Collection[str]) -> routes.Trip | None:
    """Known to be one, or looking like one. A general store stands in for any trade."""

    def cost(trip: routes.Trip) -> float:
        exit, area = trip.exit, trip.area
        is_shop = SHOP_FRONT.search(exit.picture) if exit else area.is_shop and area.id not in tried
        if not is_shop:
            return FAR
        name = f"{exit.name} {exit.picture}".lower() if exit else area.name.lower()
        doubt = DOUBTFUL_FRONT_COST if exit and "store" not in exit.picture else 0
        if trade not in name:
            doubt += GENERAL_STORE_COST if GENERAL in name else WRONG_TRADE_COST
        return trip.cost + doubt

    best = min(routes.trips(state), key=cost)
    is_town_known = state.area.depth or not exploring.unexplored(state)
    return best if cost(best) < (FAR if is_town_known else WRONG_TRADE_COST) else None


def reach_shop(state: CrossfireState, trade: str = GENERAL, tried: Collection[str] = ()) -> Skill:
    for _ in range(LONGEST_SEARCH):
        is_there = state.area.is_shop and state.area.id not in tried
        if is_there and len(shelves(state)) >= WELL_STOCKED:
            return DONE
        way = _nearest_shop(state, trade, tried) or routes.way_home(state)
        if is_there:
            yield from cross_mat(state)
        elif way and way.first:
            yield from take_exit(state, way.first)
        else:
            yield from in_this_area(state, exploring.roam(state))
        yield None
    return NO_SHOP


def price_in(replies: list[str], wording: re.Pattern[str] = PRICE) -> int | None:
    """In silver. An item's name, which a player may have given it, never begins a line."""
    quoted = next(filter(None, map(wording.match, replies)), None)
    coins = COIN_COUNT.findall(quoted[1]) if quoted else []
    return sum((int(count) if count.isdecimal() else 1) * COINS[coin] for count, coin in coins) or None


def _sell_lot(state: CrossfireState, lot: Item, takings: list[int]) -> Skill:
    """Without an offer, to drop it would only be to lose it."""
    result = yield from state.send(f"examine {lot.tag}")
    if lot.tag in state.goods.items and any(reply.startswith("You identify") for reply in result.replies):
        result = yield from state.send(f"examine {lot.tag}")  # it has said nothing of the price
    stack, at = state.goods.items.get(lot.tag), state.at
    if not stack or (price_in(result.replies, OFFER) or 0) * lot.amount < stack.amount:
        return DONE
    lot = stack._replace(amount=min(lot.amount, stack.amount))
    result = yield from state.send(dropping.put_down(lot))
    if receipt := price_in(result.replies, RECEIPT):
        takings.append(receipt)
    elif result.gained[noun_of(lot)] < 0 and (yield from step_onto(state, at)):
        for item in [it for it in state.goods.underfoot if it.name == lot.name and not it.flags & UNPAID][:1]:
            yield from looting.pick_up(state, item._replace(amount=lot.amount))
    return DONE


def _sell(state: CrossfireState, lots: list[Item], is_whole: bool) -> Skill:
    state.trade.set_out(state.tick)
    if not (outcome := (yield from reach_shop(state))):
        return outcome
    yield from step_onto(state, state.ways.nearest_of(shelves(state)) or state.at)
    yield from containers.shut_all(state)
    takings: list[int] = []
    for lot in lots:
        if not (outcome := (yield from in_this_area(state, _sell_lot(state, lot, takings)))):
            return outcome
    if not takings:
        return Outcome(End.REFUSED, "the shop offers nothing for it")
    sold = f"sold {len(takings)} {'lot' if len(takings) == 1 else 'lots'} for {sum(takings)} silver"
    if len(takings) < len(lots):
        return Outcome(End.REFUSED if is_whole else End.DONE, f"{sold}; the shop offers nothing for the rest")
    return Outcome(End.DONE, sold)


def _unsaleable(item: Item) -> str:
    if items.is_lent(item):
        return "no shop pays for starting gear"
    if item.flags & UNPAID:
        return "it has not been paid for"
    return "no shop buys money" if item.type == items.MONEY else ""


def _selling(state: CrossfireState, lots: list[Item], is_whole: bool) -> Option:
    kinds = list(dict.fromkeys(map(noun_of, lots)))
    why = f"at a shop: {spoken(', '.join(kinds[:WARES_NAMED]))}"
    if len(kinds) > WARES_NAMED:
        why += f", and {len(kinds) - WARES_NAMED} more"
    return deed(lambda: _sell(state, lots, is_whole), why, spends=pack.tally(state, lots))


def sell(state: CrossfireState, lots: list[Item]) -> Option:
    reason = next(filter(None, map(_unsaleable, lots)), "")
    return cannot(reason) if reason else _selling(state, lots, is_whole=True)


def unwanted(state: CrossfireState) -> list[Item]:
    return [item for item in pack.unneeded(state) if state.may("sell", noun_of(item))]


def sell_unwanted(state: CrossfireState) -> Option:
    """Only what is carried now, and none of what may be picked up on the way."""
    lots = unwanted(state)
    return (
        _selling(state, lots, is_whole=False) if lots else cannot("you carry nothing that you do not need", moot=True)
    )
