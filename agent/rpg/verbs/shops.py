"""Buying and selling for money."""

from agent.core.option import Option
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.params import Count, Named
from agent.language.verbs import Verb
from agent.rpg.capabilities import Inventory, Shops
from agent.rpg.deeds import cannot
from agent.rpg.hero import Hero
from agent.rpg.verbs.parting import part_with, part_with_each


def sell(hero: Hero, intent: Intent) -> Option:
    """With nothing named, what the hero has no use for."""
    if intent.noun:
        return part_with(hero, intent, hero.shops.sell)
    if intent.args:
        return cannot('name the goods, or say "sell what you don\'t need"')
    return hero.shops.sell_unwanted() or part_with_each(hero, intent, hero.shops.unwanted(), hero.shops.sell)


VERBS = (
    Verb(
        "buy",
        "Go to a shop and buy.",
        needs=(Shops, Inventory),
        params=(Count(takes_all=False), Named("ware item", seeks=True)),
        effect=Effect.BUYS,
        option=lambda hero, intent: hero.shops.buy(intent),
        words="purchase",
        usage="buy 2 ITEM",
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
)
