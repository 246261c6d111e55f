"""What dropping, stowing, giving and selling share: which goods, and how many."""

from collections.abc import Callable, Mapping

from agent.core.option import Option
from agent.core.text import spoken
from agent.language.intent import Intent, Pins
from agent.language.standing_rules import kept
from agent.rpg.capabilities import Item, Shops
from agent.rpg.deeds import as_option_for, by_parts, cannot
from agent.rpg.hero import Hero

Means = Callable[[Item, int], Option]


def part_with(hero: Hero, intent: Intent, means: Means) -> Option:
    if not intent.noun and not intent.wants_all:  # the API can post an intent that no parser has checked
        return cannot("nothing is named")
    if not intent.noun:
        loose = {item.name: free_of(hero, item) for item in hero.inventory.items() if not item.in_use}
        if intent.verb == "put":  # neither the bag itself nor the purse
            coins = hero.shops.coins() if hero.has(Shops) else {}
            loose = {name: count for name, count in loose.items() if name not in (intent.args.get("to"), *coins)}
        return part_with_each(hero, intent, loose, means)
    item = hero.item(intent.noun)
    if not item:
        return cannot(f"you carry no {spoken(intent.noun)}", "you have some", moot=intent.wants_all)
    count = (free_of(hero, item) or item.count) if intent.wants_all else intent.number("count", 1)
    if item.count < count:
        return cannot(f"you carry {item.count} {spoken(item.name)}", "you have more")
    option = _spending(means(item, count), item, count)
    return option.but(pins=Pins(count=count)) if intent.wants_all else option


def or_fetched(hero: Hero, intent: Intent, option: Option) -> Option:
    """Where there are shops, nothing is bought unasked."""
    missing = 0 if intent.wants_all else intent.number("count", 1) - hero.count(intent.noun)
    if missing <= 0 or not intent.noun:
        return option
    return option.but(lacks=Intent("take" if hero.has(Shops) else "get", intent.noun, {"count": str(missing)}))


def part_with_each(hero: Hero, intent: Intent, goods: Mapping[str, int], means: Means) -> Option:
    """Each kind is a part of its own, so that one which cannot go does not hold back the rest."""
    items = [(item, count) for name, count in goods.items() if count and (item := hero.item(name))]
    parts = [
        as_option_for(Intent(intent.verb, item.name, intent.args), _spending(means(item, count), item, count))
        for item, count in items
    ]
    loss = next((part.irreversible for part in parts if part.irreversible), "")
    return by_parts(lambda: parts, spends={item.name: count for item, count in items}, irreversible=loss)


def free_of(hero: Hero, item: Item) -> int:
    """All is all that no rule holds back."""
    return max(0, item.count - kept(hero.rules, item.name, item.count))


def _spending(option: Option, item: Item, count: int) -> Option:
    return option.but(spends={item.name: count, **{name: option.spent(name) for name in option.spends}})
