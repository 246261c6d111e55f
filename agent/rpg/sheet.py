"""The hero in words, alike in every game. A game adds its scene."""

from collections.abc import Iterator, Sequence

from agent.core.game import Observation
from agent.core.state import Json
from agent.core.text import spoken
from agent.rpg import people, places
from agent.rpg.capabilities import Inventory, Item, Magic, Shops, Spell
from agent.rpg.hero import Hero

MOST_SPELLS = 16


def sheet(hero: Hero, scene: str) -> Observation:
    items = hero.inventory.items() if hero.has(Inventory) else ()
    character = _character(hero, items)
    return Observation(
        inventory={item.name: item.count for item in items},
        vitals=hero.body.vitals(),
        situation=" ".join((scene, *_in_words(hero, character))),
        places=places.in_words(hero),
        people=people.in_words(hero),
        sheet=character,
    )


def _character(hero: Hero, items: Sequence[Item]) -> Json:
    spells = hero.magic.spells() if hero.has(Magic) else ()
    return {
        "career": hero.body.career(),
        "money": hero.shops.in_words(hero.shops.purse()) if hero.has(Shops) else "",
        "gear": [_gear(item) for item in items if item.in_use],
        "spells": [_spell(spell) for spell in spells[:MOST_SPELLS]],
    }


def _in_words(hero: Hero, character: Json) -> Iterator[str]:
    if character["career"]:
        yield f"You are {character['career']}."
    if character["money"]:
        yield f"Money: {character['money']}{_rates(hero.shops)}."
    if character["gear"]:
        yield f"You use: {', '.join(character['gear'])}."
    if character["spells"]:
        yield f"Spells: {', '.join(character['spells'])}."


def _rates(shops: Shops) -> str:
    rates = [f"1 {name} is {worth}" for name, worth in shops.coins().items() if worth > 1]
    return f" in all ({', '.join(rates)})" if rates else ""


def _gear(item: Item) -> str:
    return f"{spoken(item.name)} ({item.figures})" if item.figures else spoken(item.name)


def _spell(spell: Spell) -> str:
    cost = f", {spell.cost} {spell.pool}" if spell.cost else ""
    return f"{spoken(spell.name)} ({spell.purpose}{cost})"
