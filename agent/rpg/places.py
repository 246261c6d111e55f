"""Where a name leads: to a place that the hero has named, a person, or whatever the game knows by it."""

from agent.core.relations import Place
from agent.language.nouns import Noun
from agent.rpg.hero import Hero


def named(hero: Hero, name: str) -> Place | None:
    return hero.memory.cells.names.get(name)


def of_member(hero: Hero, name: str) -> Place | None:
    """Where another member of the party says that it is."""
    person = hero.memory.events.people.get(name)
    return person.at if person and name in hero.memory.friends.tidings else None


def locate(hero: Hero, name: str) -> Place | None:
    if place := named(hero, name):
        return place
    if beings := hero.beings(name):
        return beings[0].place
    if place := hero.navigator.locate(name):
        return place
    person = hero.memory.events.people.get(name)
    return person.at if person else None


def is_at(hero: Hero, place: Place) -> bool:
    return hero.navigator.steps_to(place) <= hero.navigator.reach


def nouns(hero: Hero) -> list[Noun]:
    return [Noun(name, frozenset({"place"})) for name in hero.memory.cells.names]


def in_words(hero: Hero) -> tuple[str, ...]:
    names = hero.memory.cells.names
    return (*(f"{name} {hero.navigator.where(names[name])}" for name in names), *hero.navigator.landmarks())
