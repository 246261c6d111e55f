"""Buying: goods are picked up unpaid, and paid for on the mat."""

import math
import re
from dataclasses import dataclass

from agent.core.option import Option
from agent.core.relations import Cell
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.games.crossfire.handling import dropping, looting, shopping
from agent.games.crossfire.moving.confining import in_this_area
from agent.games.crossfire.moving.exits import step_onto
from agent.games.crossfire.wire.frames import Item
from agent.games.crossfire.world import items, pack
from agent.games.crossfire.world.items import FOOD, UNPAID, coin_value, noun_of
from agent.games.crossfire.world.state import CrossfireState
from agent.language.intent import Intent

PLURAL = re.compile("(?<=...)i?e?s$")
SHELVES_TRIED = 40
MEALS_BOUGHT = 3  # by a hungry hero with none


@dataclass(frozen=True)
class Purchase:
    noun: str
    wanted: int
    needed: int
    budget: int  # silver
    limit: str  # what sets the budget


def _coins(state: CrossfireState) -> list[Item]:
    """In the order in which the server takes them."""
    return sorted(filter(coin_value, state.goods.carried), key=coin_value)


def coins_for(state: CrossfireState, price: int) -> list[Item]:
    lots = []
    for coins in _coins(state):
        lots += pack.first([coins], math.ceil(price / coin_value(coins)))
        price -= coins.amount * coin_value(coins)
    return lots


def free_money(state: CrossfireState) -> int:
    """What can be paid before the server would come to coins that a rule keeps."""
    money = 0
    for coins in _coins(state):
        free = pack.total(pack.unkept(state, [coins]))
        money += free * coin_value(coins)
        if free < coins.amount:
            break
    return money


def bill(state: CrossfireState) -> list[Item]:
    """The coins for the unpaid goods. Where no price was asked, that may be all."""
    prices = (state.trade.prices.get(item.name, state.goods.money) * item.amount for item in shopping.unpaid(state))
    return coins_for(state, sum(prices))


def fits(item: Item, noun: str) -> bool:
    """The words of an order for goods that the hero may never have seen."""
    if noun == FOOD:
        return items.is_food(item) and item.type in items.MEALS
    return all(PLURAL.sub("", word) in noun_of(item) for word in noun.split("_"))


def _is_it(item: Item, noun: str) -> bool:
    return bool(item.flags & UNPAID) and not item.flags & items.CURSED and fits(item, noun)


def _picked(state: CrossfireState, noun: str) -> list[Item]:
    return [item for item in state.goods.carried if _is_it(item, noun)]


def _pick_from_shelves(state: CrossfireState, purchase: Purchase) -> Skill:
    noun = purchase.noun

    def looks_it(cell: Cell) -> bool:
        return any(word[:4] in picture for word in noun.split("_") for picture in state.survey.items_at(cell))

    untried, reason = set(shopping.shelves(state)), f"no {spoken(noun)} was found for sale"
    for _ in range(SHELVES_TRIED):
        picked = _picked(state, noun)
        wanted = purchase.wanted - pack.total(picked)
        purse = purchase.budget - sum(state.trade.prices.get(item.name, 0) * item.amount for item in picked)
        if wanted <= 0 or not (
            cell := state.ways.nearest_of(filter(looks_it, untried)) or state.ways.nearest_of(untried)
        ):
            break
        untried.remove(cell)
        yield from step_onto(state, cell)
        item = next((item for item in state.goods.underfoot if _is_it(item, noun)), None)
        if not item or not (price := shopping.price_in((yield from state.send(f"examine {item.tag}")).replies)):
            continue
        each = math.ceil(price / item.amount)
        reason = f"it costs {each} silver, {purchase.limit}"
        if (amount := min(wanted, item.amount, purse // each)) > 0:
            state.trade.note_price(item, each)
            if not (outcome := (yield from looting.pick_up(state, item._replace(amount=amount)))):
                reason = outcome.detail
    return DONE if _picked(state, noun) else Outcome(End.REFUSED, reason)


def settle_up(state: CrossfireState) -> Skill:
    """Pay, and put back what cannot be paid for."""
    money = state.goods.money
    crossing = yield from shopping.cross_mat(state)
    left = shopping.unpaid(state)
    for item in left:
        yield dropping.put_down(item)
    if left:
        return Outcome(End.REFUSED, "it could not be paid for" if crossing else f"{crossing.detail}; it was put back")
    return Outcome(End.DONE, f"paid {money - state.goods.money} silver")


def _buy(state: CrossfireState, purchase: Purchase) -> Skill:
    state.trade.set_out(state.tick)
    for item in shopping.unpaid(state):
        if not (_is_it(item, purchase.noun) and item.name in state.trade.prices):  # it would be paid for too
            yield dropping.put_down(item)
    if not shopping.unpaid(state):
        state.trade.forget_prices()
    tried: list[str] = []
    outcome = shopping.NO_SHOP
    while len(tried) < shopping.SHOPS_TRIED and (yield from shopping.reach_shop(state, purchase.noun[:4], tried)):
        tried.append(state.area.id)
        picking = yield from in_this_area(state, _pick_from_shelves(state, purchase))
        if got := pack.total(shopping.unpaid(state)):
            outcome = yield from settle_up(state)
            short = Outcome(End.REFUSED, f"only {got} could be found and afforded; {outcome.detail}")
            return short if outcome and got < purchase.needed else outcome
        if not outcome.detail.startswith("it costs"):  # which says more than that the next shop had none
            outcome = picking
    return outcome


def _purchase(state: CrossfireState, intent: Intent) -> Purchase:
    """Over half of the money goes only for a number that the order gives, on "anyway", or against hunger."""
    money, free = state.goods.money, free_money(state)
    is_starving = intent.noun == FOOD and state.body.is_hungry and not pack.food(state)
    budget, limit = money, f"and you have {money}"
    if not (is_starving or "count" in intent.args or intent.anyway):
        budget, limit = money // 2, f'over half of your {money}; add "anyway" to spend that'
    if 0 < free < budget:
        budget, limit = free, f"and a standing rule keeps all but {free} of your money"
    wanted = intent.number("count", MEALS_BOUGHT if is_starving else 1)
    return Purchase(intent.noun, wanted, intent.number("count", 1), budget, limit)


def buy(state: CrossfireState, intent: Intent) -> Option:
    purchase = _purchase(state, intent)
    why = f"at a shop, for at most {purchase.budget} of your {state.goods.money} silver"
    option = Option(f"buy_{intent.noun}", intent.order, intent, lambda: _buy(state, purchase), why)
    option = option.but(spends=pack.tally(state, coins_for(state, purchase.budget)))
    return option if state.goods.money else option.withhold("you have no money")


def pay(state: CrossfireState, intent: Intent) -> Option:
    why = "for the unpaid goods, or put them back"
    option = Option("pay", intent.order, intent, lambda: settle_up(state), why)
    option = option.but(spends=pack.tally(state, bill(state)))
    return option if shopping.unpaid(state) else option.withhold("nothing is unpaid").but(moot=True)
