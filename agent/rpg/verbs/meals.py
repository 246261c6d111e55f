"""Eating and drinking."""

from collections.abc import Sequence
from dataclasses import replace

from agent.core.option import Option
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.params import Container, Count, Named
from agent.language.standing_rules import forbidding
from agent.language.verbs import Verb
from agent.rpg.capabilities import Inventory, Item
from agent.rpg.deeds import as_option_for, cannot
from agent.rpg.hero import Hero
from agent.rpg.verbs.parting import part_with


def eat(hero: Hero, intent: Intent) -> Option:
    if not intent.noun:
        foods = [item for item in hero.inventory.items() if item.is_food]
        return _first_allowed(hero, intent, foods) or cannot("you carry no food", "you have some")
    return part_with(hero, intent, lambda item, count: hero.inventory.eat(replace(item, count=count))).but(restful=True)


def _first_allowed(hero: Hero, intent: Intent, foods: Sequence[Item]) -> Option | None:
    """If the rules forbid them all, the first is given, so that its rule is named as the cause."""
    meals = [as_option_for(meal, eat(hero, meal)) for meal in (Intent(intent.verb, item.name) for item in foods)]
    counts = {name: hero.count(name) for meal in meals for name in meal.spends}
    allowed = [meal for meal in meals if not forbidding(hero.rules, meal, counts)]
    return next(iter(allowed or meals), None)


def drink(hero: Hero, intent: Intent) -> Option:
    item = hero.item(intent.noun)
    if not intent.noun and "from" not in intent.args:
        item = next((item for item in hero.inventory.items() if item.is_drink), None)
    source = intent.args.get("from", "" if item else intent.noun)
    return hero.inventory.drink(item, source).but(restful=True)


VERBS = (
    Verb(
        "eat",
        "Eat something.",
        needs=(Inventory,),
        params=(Count(), Named("item", required=False, at_hand=True)),
        effect=Effect.CONSUMES,
        option=eat,
        usage="eat ITEM",
    ),
    Verb(
        "drink",
        "Drink from something carried, or from the nearest spring.",
        needs=(Inventory,),
        params=(Count(takes_all=False), Named("item", required=False, at_hand=True), Container("from")),
        effect=Effect.CONSUMES,
        option=drink,
        repeats=True,
        words="drink water",
    ),
)
