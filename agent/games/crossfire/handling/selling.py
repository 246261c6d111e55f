"""Selling, which is done by dropping, and getting rid of what no shop will have."""

import re

from agent.core.option import Option
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.games.crossfire.handling import containers, dropping, looting, shopping
from agent.games.crossfire.handling.shopping import price_in
from agent.games.crossfire.moving import town
from agent.games.crossfire.moving.confining import in_this_area
from agent.games.crossfire.moving.exits import step_onto
from agent.games.crossfire.wire.frames import Item
from agent.games.crossfire.world import items, pack
from agent.games.crossfire.world.items import UNPAID, noun_of
from agent.games.crossfire.world.premises import GENERAL, SHOP
from agent.games.crossfire.world.state import CrossfireState
from agent.rpg.deeds import cannot, deed

OFFER = re.compile(r"You are offered (.*)")
RECEIPT = re.compile(r"You receive (.*?) for ")
WARES_NAMED = 10
LADEN = 0.5  # of the weight limit, past which the server slows the hero


def _sell_lot(state: CrossfireState, lot: Item, takings: list[int]) -> Skill:
    """Without an offer, to drop it would only be to lose it."""
    result = yield from state.send(f"examine {lot.tag}")
    if lot.tag in state.goods.items and any(reply.startswith("You identify") for reply in result.replies):
        result = yield from state.send(f"examine {lot.tag}")  # it has said nothing of the price
    stack, at = state.goods.items.get(lot.tag), state.at
    if not stack:
        return DONE
    if (price_in(result.replies, OFFER) or 0) * lot.amount < stack.amount:
        if town.is_inside(state, GENERAL):  # another shop may only not deal in such things
            state.trade.note_worthless(stack)
        return DONE
    lot = stack._replace(amount=min(lot.amount, stack.amount))
    result = yield from state.send(dropping.put_down(lot))
    if receipt := price_in(result.replies, RECEIPT):
        takings.append(receipt)
    elif result.gained[noun_of(lot)] < 0 and (yield from step_onto(state, at)):
        for item in [it for it in state.goods.underfoot if it.name == lot.name and not it.flags & UNPAID][:1]:
            yield from looting.pick_up(state, item._replace(amount=lot.amount))
    return DONE


def _sell_here(state: CrossfireState, lots: list[Item], takings: list[int]) -> Skill:
    yield from step_onto(state, state.ways.nearest_of(shopping.shelves(state)) or state.at)
    yield from containers.shut_all(state)
    for lot in lots:
        yield from _sell_lot(state, lot, takings)
    return DONE


def _offer(state: CrossfireState, lots: list[Item], takings: list[int], starts_here: bool) -> Skill:
    """At a general store, which deals in everything, unless the shop where the hero is takes something first."""
    shops, outcome = shopping.Round(state, GENERAL), shopping.NO_SHOP
    if starts_here and (yield from shopping.go_among_shelves(state)):
        shops.tried.append(state.area.path)
        outcome = yield from in_this_area(state, _sell_here(state, lots, takings))
        if takings or town.is_inside(state, GENERAL):
            return outcome
    is_found = yield from shops.next_shop()
    state.trade.note_offered(lots)
    return (yield from in_this_area(state, _sell_here(state, lots, takings))) if is_found else outcome


def _sell(state: CrossfireState, lots: list[Item], is_whole: bool) -> Skill:
    """A hero who is in a shop, and is told what to sell, may have been sent there for that."""
    state.trade.set_out(state.tick)
    takings: list[int] = []
    if not (outcome := (yield from _offer(state, lots, takings, is_whole and town.is_inside(state, SHOP)))):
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


def valuables(state: CrossfireState) -> list[Item]:
    lots = (item for item in unwanted(state) if item.name not in state.trade.worthless)
    return [item for item in lots if items.is_valuable(item)]


def junk(state: CrossfireState) -> Item | None:
    """What is best dropped here: what no shop would buy, or the heaviest that is not needed once the load tells."""
    if state.area.is_shop:
        return None
    is_laden = items.weight(state.goods.carried) > LADEN * state.body["weight_limit"] > 0
    lots = (it for it in pack.unneeded(state) if it.name in state.trade.worthless or is_laden)
    return next((lot for lot in lots if not items.is_valuable(lot) and state.may("drop", noun_of(lot))), None)
