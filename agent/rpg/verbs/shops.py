"""Money: earning it, asking prices, buying and selling."""

from dataclasses import replace

from agent.core.option import Option
from agent.core.text import spoken
from agent.language.effect import Effect
from agent.language.intent import Intent, Pins
from agent.language.params import Container, Count, Limit, Named, Ordinal, Sum
from agent.language.standing_rules import SAVINGS
from agent.language.verbs import Verb
from agent.memory.journal import Ware
from agent.rpg.capabilities import Inventory, Shops
from agent.rpg.deeds import as_option_for, by_parts, cannot
from agent.rpg.hero import Hero
from agent.rpg.verbs.parting import part_with, part_with_each

ALL_SHOPS = 12
LONGEST_EARNING = 3600  # seconds with no money coming in


def sell(hero: Hero, intent: Intent) -> Option:
    """With nothing named, what the hero has no use for."""
    if intent.noun:
        return part_with(hero, intent, hero.shops.sell)
    if intent.args:
        return cannot('name the goods, or say "sell what you don\'t need"')
    return hero.shops.sell_unwanted() or part_with_each(hero, intent, hero.shops.unwanted(), hero.shops.sell)


def browse(hero: Hero, intent: Intent) -> Option:
    """A round of the shops is over when none is left."""
    option = hero.shops.browse(intent.noun)
    if "count" not in intent.args:
        return option
    return option.but(moot=True, pins=Pins(count=ALL_SHOPS) if intent.wants_all else option.pins)


def earn(hero: Hero, intent: Intent) -> Option:
    return by_parts(hero.shops.earnings, patience=LONGEST_EARNING)


def get(hero: Hero, intent: Intent) -> Option:
    """What lies about is taken. Anything else is bought, and the money for it is earned first."""
    taking = replace(intent, verb="take").without("limit")
    option = as_option_for(taking, hero.inventory.take(taking))
    is_at_hand = not (option.withheld or option.amiss)
    if is_at_hand or not intent.noun or intent.wants_all or {"from", "ordinal"} & intent.args.keys():
        return option
    offer = cheapest(hero, intent.noun)
    if offer and offer.price > intent.number("limit", offer.price):
        return cannot(f"the cheapest {spoken(offer.name)} costs {hero.shops.in_words(offer.price)}, at {offer.shop}")
    is_meant = intent.anyway or "limit" in intent.args
    if offer and not is_meant and offer.price - hero.shops.purse() > hero.shops.most_earned:
        price, purse = hero.shops.in_words(offer.price), hero.shops.in_words(hero.shops.purse())
        return cannot(f'it costs {price} at {offer.shop}, and you have {purse}; add "anyway" to earn that much')
    return by_parts(lambda: _toward_buying(hero, intent, offer), patience=LONGEST_EARNING)


def cheapest(hero: Hero, name: str) -> Ware | None:
    journal = hero.memory.journal
    offers = journal.offers(name) or [ware for ware in journal.wares.values() if hero.shops.is_ware(name, ware)]
    return min(offers, key=lambda ware: ware.price, default=None)


def _toward_buying(hero: Hero, intent: Intent, offer: Ware | None) -> list[Option]:
    savings = max((rule.count for rule in hero.rules if rule.verb == SAVINGS), default=0)
    if offer and hero.shops.purse() - savings < offer.price * intent.number("count", 1):
        return hero.shops.earnings()
    browsing = as_option_for(Intent("browse", intent.noun), hero.shops.browse(intent.noun))
    if not offer and not browsing.withheld:
        return [browsing]
    buying = Intent("buy", intent.noun, {"count": "1", **intent.args})  # with a number, the whole purse may go
    return [as_option_for(buying, hero.shops.buy(buying))]


VERBS = (
    Verb(
        "buy",
        "Go to a shop and buy. The limit is on the price of one, in the smallest coin.",
        needs=(Shops, Inventory),
        params=(Count(takes_all=False), Named("ware item", seeks=True), Limit()),
        effect=Effect.BUYS,
        option=lambda hero, intent: hero.shops.buy(intent),
        words="purchase",
        usage="buy 2 ITEM for at most 50",
    ),
    Verb(
        "sell",
        "Go to a shop and sell.",
        needs=(Shops, Inventory),
        params=(Count(the_is_all=True), Named("item", required=False, at_hand=True)),
        effect=Effect.SELLS,
        option=sell,
        words="sell what you dont need, sell what you do not need, sell everything you dont need, sell junk, "
        "sell the junk, sell loot, sell the loot, sell spare things",
        usage="sell 2 ITEM; sell what you don't need",
    ),
    Verb(
        "browse",
        "Learn the wares and prices of a shop, or the price of a thing.",
        needs=(Shops,),
        params=(Count(), Named("place ware item", required=False, seeks=True)),
        effect=Effect.MOVES,
        option=browse,
        repeats=True,
        usage="browse SHOP; browse 3 shops; ask the price of ITEM",
    ),
    Verb(
        "earn",
        "Hunt, loot and sell until the purse has grown by a sum, in the smallest coin.",
        needs=(Shops,),
        params=(Sum(),),
        effect=Effect.GAINS,
        option=earn,
        counter=lambda hero, intent: hero.shops.purse(),
        counts="sum",
        usage="earn 150 gold",
    ),
    Verb(
        "get",
        "Pick a thing up; or else buy it, and earn the money first.",
        needs=(Shops, Inventory),
        params=(
            Count(the_is_all=True, bare_is_all=True, alone=True, in_all=True),
            Ordinal(),
            Named("item ware", at_hand=True, seeks=True),
            Container("from"),
            Limit(),
        ),
        effect=Effect.GAINS,
        option=get,
        usage="get ITEM",
        covers=("take", "buy"),
    ),
)
