"""The shape of rules/crossfire.toml: a tile rulebook with no recipes, and the words by which pictures are guessed."""

import re
from collections.abc import Callable
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Literal

from pydantic import Field

from agent.core.files import RULES
from agent.core.rulebook import Amount, Creature, Hero, Item, Name, Recipe, Row, Rulebook, Structure
from agent.core.text import read_toml


class Walker(Hero):
    """The server tells the rest."""

    health: Amount = 1
    food: Amount = 1
    pack: Amount = 1
    sight: Amount = 12
    hearing: Amount = 1
    damage: Amount = 1
    hunger_ticks: Amount = 1
    heal_ticks: Amount = 1


class Character(Row):
    race: Name
    profession: Name = Field(alias="class")
    start: Name
    priorities: tuple[Literal["Str", "Dex", "Con", "Int", "Wis", "Pow", "Cha"], ...]


class Premises(Row):
    also: tuple[str, ...] = ()
    named: re.Pattern[str]
    looks: re.Pattern[str] | None = None
    sells: re.Pattern[str] | None = None


class Rules(Rulebook):
    hero: Walker
    character: Character
    costs: dict[Name, Amount]
    scenery: dict[Name, re.Pattern[str]]
    creatures_by_name: dict[Name, re.Pattern[str]]
    daunting: dict[re.Pattern[str], int] = Field(default_factory=dict)
    appeal: dict[re.Pattern[str], int]
    places: dict[Name, Premises] = Field(default_factory=dict)
    summit: tuple[Name, ...] = ()
    items: dict[Name, Item] = Field(default_factory=dict)
    structures: dict[Name, Structure] = Field(default_factory=dict)
    recipes: dict[Name, Recipe] = Field(default_factory=dict)
    creatures: dict[Name, Creature] = Field(default_factory=dict)

    @cached_property
    def glyphs(self) -> dict[str, str]:
        return {name: terrain.glyph for name, terrain in self.terrain.items()}

    @cached_property
    def legend(self) -> dict[str, str]:
        return {glyph: name for name, glyph in self.glyphs.items()}

    @cached_property
    def doubt(self) -> Callable[[str], int]:
        """Gives the steps by which a place of some name seems farther than it is, to a hero who wants a fight."""
        return lru_cache(4096)(lambda name: sum(steps for it, steps in self.appeal.items() if it.search(name.lower())))


def load_rules(path: Path | None = None) -> Rules:
    rules = read_toml(path or RULES / "crossfire.toml", Rules)
    if path and not rules.places:  # without them no shop could be found
        return rules.model_copy(update={"places": load_rules().places})
    return rules


def guesser(patterns: dict[str, re.Pattern[str]]) -> Callable[[str], str]:
    """Gives the first role whose pattern is found in a name."""
    return lru_cache(4096)(lambda name: next((role for role, it in patterns.items() if it.search(name)), ""))
