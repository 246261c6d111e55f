"""Buying gear that is better, by the server's figures, than what is in use."""

from collections.abc import Iterable

from agent.core.option import Option
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.games.crossfire.handling import browsing, buying, gear, shopping
from agent.games.crossfire.moving import town
from agent.games.crossfire.world import items, pack, premises
from agent.games.crossfire.world.atlas import Area
from agent.games.crossfire.world.items import APPLIED, CURSED, noun_of
from agent.games.crossfire.world.state import CrossfireState
from agent.games.crossfire.world.trade import Offer
from agent.language.intent import Intent

GEAR = "gear"  # the noun for any
TRADES = ("armour", "weapon")
WORTH_BUYING = 0.04  # in prowess
MEAL_MONEY = 250  # silver, which is left unless the order sets a limit
WORTH_A_TRIP = 350  # silver to spare
UPGRADE_GAP = 4000  # ticks
MOST_BOUGHT = 6  # in one shop


def _is_meant(offer: Offer, noun: str) -> bool:
    if noun in ("", GEAR):
        return items.is_gear(offer.item)
    return offer.item.type in items.ARMOUR if noun in ("armour", "armor") else browsing.fits(offer.item, noun)


def _best(state: CrossfireState, offers: Iterable[Offer], noun: str, budget: int) -> Offer | None:
    """A great gain counts for more than a low price."""

    def is_for_the_hero(offer: Offer) -> bool:
        is_usable = not offer.item.flags & CURSED and offer.figures.get("item power", 0) <= state.body["level"]
        is_unfit = state.goods.was_tried(offer.item) or gear.is_too_heavy(state, offer.item)
        return is_usable and items.is_gear(offer.item) and not is_unfit

    meant = (it for it in offers if it.each <= budget and _is_meant(it, noun) and is_for_the_hero(it))
    gains = [(gear.gain_of(state, offer.item, offer.figures) or 0, offer) for offer in meant]
    worthwhile = [(gain / offer.each**0.25, offer) for gain, offer in gains if gain >= WORTH_BUYING]
    return max(worthwhile, key=lambda pair: pair[0])[1] if worthwhile else None


def _spare_money(state: CrossfireState) -> int:
    return min(buying.free_money(state), state.goods.money - MEAL_MONEY)


def _buy_and_wear(state: CrossfireState, offer: Offer, worn: list[str]) -> Skill:
    if not (outcome := (yield from buying.buy_offer(state, offer))):
        return outcome
    bought = (it for it in state.goods.carried if it.name == offer.item.name and not it.flags & APPLIED)
    if item := next((it for it in bought if it.weight == offer.item.weight), None):
        verdict = yield from gear.try_on(state, item)
        worn.append(f"{spoken(noun_of(item))} for {offer.each} silver ({verdict.detail})")
    return DONE


def _upgrade(state: CrossfireState, noun: str, limit: int) -> Skill:
    money, worn = state.goods.money, list[str]()

    def best(offers: Iterable[Offer]) -> Offer | None:
        left = min(buying.free_money(state), limit - (money - state.goods.money)) if limit else _spare_money(state)
        return _best(state, offers, noun, left)

    def has_better(area: Area) -> bool | None:
        stock = state.trade.stock(area.path, state.tick)
        return bool(best(stock.offers)) if stock else None

    state.trade.put_off_upgrade(state.tick + UPGRADE_GAP)
    for trade in [it for it in TRADES if it in premises.trades_for(state.rules, noun)] or TRADES:
        if not (yield from shopping.Round(state, name=f"{trade} shop", known=has_better).next_shop()):
            continue
        stock = yield from browsing.take_stock(state)
        for _ in range(MOST_BOUGHT):
            if not (offer := best(stock.offers)) or not (yield from _buy_and_wear(state, offer, worn)):
                break
    if not worn and not state.trade.stocks:
        return shopping.NO_SHOP
    return Outcome(End.DONE, f"bought {', '.join(worn)}" if worn else "nothing better is for sale at that price")


def upgrade(state: CrossfireState, intent: Intent) -> Option:
    limit = intent.number("limit", 0)
    budget = min(limit, buying.free_money(state)) if limit else _spare_money(state)
    why = f"buy and wear what is better by the server's figures, for at most {budget} silver in all"
    option = Option(
        f"upgrade_{intent.noun}".strip("_"),
        intent.order,
        intent,
        lambda: _upgrade(state, intent.noun, limit),
        why,
        spends=pack.tally(state, buying.coins_for(state, budget)),
        price=budget,
    )
    return option if budget > 0 else option.withhold("you have no money to spare")


def is_due(state: CrossfireState) -> bool:
    """Something better is known to be for sale, or the shops for it are known and have not been looked into."""
    if state.body.is_mage or state.is_archer:  # the figures are weighed for fighting hand to hand
        return False
    if state.tick < state.trade.next_upgrade or _spare_money(state) < WORTH_A_TRIP:
        return False
    offers = [offer for offer in state.trade.offers(state.tick) if items.is_gear(offer.item)]
    if offers:
        return bool(_best(state, offers, GEAR, _spare_money(state)))
    return all(town.is_known(state, f"{trade} shop") for trade in TRADES)
