"""The hero in words, alike in every game. A game adds its scene."""

from agent.core.game import Observation
from agent.core.text import spoken
from agent.rpg import people, places
from agent.rpg.capabilities import Inventory
from agent.rpg.hero import Hero


def sheet(hero: Hero, scene: str) -> Observation:
    items = hero.inventory.items() if hero.has(Inventory) else ()
    in_use = ", ".join(spoken(item.name) for item in items if item.in_use)
    return Observation(
        inventory={item.name: item.count for item in items},
        vitals=hero.body.vitals(),
        situation=f"{scene} You use: {in_use}." if in_use else scene,
        places=places.in_words(hero),
        people=people.in_words(hero),
    )
