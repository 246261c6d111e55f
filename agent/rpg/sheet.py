"""The hero in words, alike in every game. A game adds its scene."""

from collections.abc import Iterator

from agent.core.game import Observation
from agent.core.text import spoken
from agent.rpg import people, places
from agent.rpg.capabilities import Inventory, Item, Magic, Shops, Spell
from agent.rpg.hero import Hero

MOST_SPELLS = 16


def sheet(hero: Hero, scene: str) -> Observation:
    items = hero.inventory.items() if hero.has(Inventory) else ()
    return Observation(
        inventory={item.name: item.count for item in items},
        vitals=hero.body.vitals(),
        situation=" ".join((scene, *_character(hero, [item for item in items if item.in_use]))),
        places=places.in_words(hero),
        people=people.in_words(hero),
    )


def _character(hero: Hero, gear: list[Item]) -> Iterator[str]:
    if career := hero.body.career():
        yield f"You are {career}."
    if hero.has(Shops):
        yield f"Money: {_purse(hero.shops)}."
    if gear:
        yield f"You use: {', '.join(map(_gear, gear))}."
    if hero.has(Magic) and (spells := hero.magic.spells()):
        yield f"Spells: {', '.join(map(_spell, spells[:MOST_SPELLS]))}."


def _purse(shops: Shops) -> str:
    rates = [f"1 {name} is {worth}" for name, worth in shops.coins().items() if worth > 1]
    money = shops.in_words(shops.purse())
    return f"{money} in all ({', '.join(rates)})" if rates else money


def _gear(item: Item) -> str:
    return f"{spoken(item.name)} ({item.figures})" if item.figures else spoken(item.name)


def _spell(spell: Spell) -> str:
    cost = f", {spell.cost} {spell.pool}" if spell.cost else ""
    return f"{spoken(spell.name)} ({spell.purpose}{cost})"
