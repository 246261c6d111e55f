"""Buying: goods are picked up unpaid, and paid for on the mat."""

import math
from dataclasses import dataclass

from agent.core.option import Option
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.games.crossfire import describe
from agent.games.crossfire.handling import browsing, containers, dropping, looting, shopping
from agent.games.crossfire.moving.confining import in_this_area
from agent.games.crossfire.moving.exits import step_onto
from agent.games.crossfire.wire.frames import Item
from agent.games.crossfire.world import items, pack
from agent.games.crossfire.world.goods import counts, look_of
from agent.games.crossfire.world.items import FOOD, UNPAID, coin_value
from agent.games.crossfire.world.state import CrossfireState
from agent.games.crossfire.world.trade import Offer, Stock
from agent.language.intent import Intent
from agent.language.standing_rules import spendable

NO_LIMIT = 10**15
MEALS_BOUGHT = 3  # by a hungry hero with none


@dataclass(frozen=True)
class Purchase:
    noun: str
    wanted: int
    needed: int
    most: int  # silver, for one
    budget: int  # in all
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
    return min(money, spendable(state.standing_rules, state.goods.money))


def owed(state: CrossfireState) -> int:
    """For the unpaid goods. Where no price was asked, that may be all."""
    return sum(state.trade.prices.get(item.name, state.goods.money) * item.amount for item in shopping.unpaid(state))


def bill(state: CrossfireState) -> list[Item]:
    return coins_for(state, owed(state))


def _is_it(item: Item, noun: str) -> bool:
    return bool(item.flags & UNPAID) and not item.flags & items.CURSED and browsing.fits(item, noun)


def _pick(state: CrossfireState, offer: Offer, wanted: int, purse: int, most: int) -> Skill:
    """The price is asked again, since the shelf may have changed."""

    def alike(wares: list[Item]) -> Item | None:
        return next((item for item in wares if look_of(item) == look_of(offer.item)), None)

    def pick_from(wares: list[Item]) -> Skill:
        item = alike(wares)
        asked = (yield from browsing.ask_price(state, item)) if item else None
        if not item or not asked:
            state.trade.note_taken(state.area.path, offer, offer.item.amount)
            return Outcome(End.REFUSED, "it is no longer on the shelf")
        amount = min(wanted, item.amount, purse // asked.each)
        if asked.each > most or amount <= 0:
            return Outcome(End.REFUSED, f"it now costs {asked.each} silver")
        state.trade.note_price(item, asked.each)
        if outcome := (yield from looting.pick_up(state, item._replace(amount=amount))):
            state.trade.note_taken(state.area.path, offer, amount)
        return outcome

    if not (outcome := (yield from step_onto(state, offer.cell))):
        return outcome
    if shopping.has_shelf(state, offer.cell) and not alike(state.goods.for_sale_underfoot):
        return (yield from containers.in_shelves(state, pick_from))
    return (yield from pick_from(state.goods.for_sale_underfoot))


def _pick_from_shelves(state: CrossfireState, purchase: Purchase, stock: Stock) -> Skill:
    outcome = DONE
    for offer in browsing.best_first(stock.offers, purchase.noun):
        picked = shopping.unpaid(state)
        wanted = purchase.wanted - pack.total(picked)
        purse = purchase.budget - sum(state.trade.prices.get(item.name, 0) * item.amount for item in picked)
        if wanted > 0 and offer.each <= min(purse, purchase.most):
            outcome = yield from _pick(state, offer, wanted, purse, purchase.most)
    return outcome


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


def _put_back_all_but(state: CrossfireState, noun: str) -> Skill:
    """Or they would be paid for too."""
    for item in shopping.unpaid(state):
        if not (noun and _is_it(item, noun) and item.name in state.trade.prices):
            yield dropping.put_down(item)
    if not shopping.unpaid(state):
        state.trade.forget_prices()
    return DONE


def _pay_for(state: CrossfireState) -> Skill:
    goods = describe.goods_in_words(counts(shopping.unpaid(state)))
    if stock := state.trade.stock(state.area.path, state.tick):
        browsing.write_down(state, stock)
    outcome = yield from settle_up(state)
    return outcome and Outcome(End.DONE, f"{outcome.detail} for {goods}")


def _why_not(state: CrossfireState, purchase: Purchase) -> str:
    offers = browsing.best_first(state.trade.offers(state.tick), purchase.noun)
    if not offers:
        return browsing.none_for_sale(state, purchase.noun)
    offer = min(offers, key=lambda offer: offer.each)
    limit = f"over the limit of {purchase.most}" if offer.each > purchase.most else purchase.limit
    return f"at {spoken(offer.shop)} it costs {offer.each} silver, {limit}"


def _buy(state: CrossfireState, purchase: Purchase) -> Skill:
    state.trade.set_out(state.tick)
    yield from _put_back_all_but(state, purchase.noun)
    shops, picking = browsing.round_for(state, purchase.noun, min(purchase.budget, purchase.most)), DONE
    while not shopping.unpaid(state) and (yield from shops.next_shop()):
        stock = yield from browsing.take_stock(state)
        picking = yield from in_this_area(state, _pick_from_shelves(state, purchase, stock))
    if not (got := pack.total(shopping.unpaid(state))):
        return Outcome(End.REFUSED, picking.detail or _why_not(state, purchase))
    state.trade.note_bought(purchase.noun, shopping.unpaid(state)[0])
    outcome = yield from _pay_for(state)
    short = Outcome(End.REFUSED, f"only {got} could be found and afforded; {outcome.detail}")
    return short if outcome and got < purchase.needed else outcome


def buy_offer(state: CrossfireState, offer: Offer) -> Skill:
    """One, in the shop that the hero is in."""
    yield from _put_back_all_but(state, "")
    if not (outcome := (yield from shopping.go_among_shelves(state))):
        return outcome
    outcome = yield from in_this_area(state, _pick(state, offer, 1, offer.each, offer.each))
    return (yield from _pay_for(state)) if outcome else outcome


def _purchase(state: CrossfireState, intent: Intent) -> Purchase:
    """Over half of the money goes only for a number or a limit that the order gives, on "anyway", or against hunger."""
    money, free = state.goods.money, free_money(state)
    is_starving = intent.noun == FOOD and state.body.is_hungry and not pack.food(state)
    wanted, most = intent.number("count", MEALS_BOUGHT if is_starving else 1), intent.number("limit", NO_LIMIT)
    budget, limit = min(money, wanted * most), f"and you have {money}"
    if not (is_starving or {"count", "limit"} & intent.args.keys() or intent.anyway):
        budget, limit = money // 2, f'over half of your {money}; add "anyway" to spend that'
    if 0 < free < budget:
        budget, limit = free, f"and a standing rule keeps all but {free} of your money"
    return Purchase(intent.noun, wanted, intent.number("count", 1), most, budget, limit)


def buy(state: CrossfireState, intent: Intent) -> Option:
    purchase = _purchase(state, intent)
    why = f"at a shop, for at most {purchase.budget} of your {state.goods.money} silver"
    option = Option(f"buy_{intent.noun}", intent.order, intent, lambda: _buy(state, purchase), why)
    option = option.but(spends=pack.tally(state, coins_for(state, purchase.budget)), price=purchase.budget)
    return option if state.goods.money else option.withhold(f'you have no money; "get {spoken(intent.noun)}" earns it')


def pay(state: CrossfireState, intent: Intent) -> Option:
    why = "for the unpaid goods, or put them back"
    option = Option("pay", intent.order, intent, lambda: settle_up(state), why)
    option = option.but(spends=pack.tally(state, bill(state)), price=owed(state))
    return option if shopping.unpaid(state) else option.withhold("nothing is unpaid").but(moot=True)
