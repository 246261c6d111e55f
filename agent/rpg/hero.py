"""The hero as the shared verbs know it: its capabilities, its memory, and the rules that bind it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from agent.language.standing_rules import StandingRule
from agent.memory import Memory
from agent.rpg.capabilities import (
    Being,
    Body,
    Combat,
    Console,
    Inventory,
    Item,
    Magic,
    Missiles,
    Navigator,
    Sharing,
    Shops,
    Social,
    Spell,
)
from agent.rpg.fellowship import Fellowship, Grouping

ABSENT: Any = None  # a verb that needs it is not offered, so nothing asks


@dataclass(frozen=True)
class Hero:
    memory: Memory
    rules: Sequence[StandingRule]
    navigator: Navigator
    body: Body
    combat: Combat
    inventory: Inventory = ABSENT
    social: Social = ABSENT
    shops: Shops = ABSENT
    magic: Magic = ABSENT
    missiles: Missiles = ABSENT
    fellowship: Fellowship = ABSENT
    grouping: Grouping = ABSENT
    console: Console = ABSENT
    sharing: Sharing = field(default_factory=Sharing)

    def has(self, capability: type) -> bool:
        return any(isinstance(part, capability) for part in vars(self).values())

    def item(self, name: str) -> Item | None:
        return self.inventory.item(name)

    def count(self, name: str) -> int:
        item = self.item(name)
        return item.count if item else 0

    def spells(self) -> Sequence[Spell]:
        return self.magic.spells() if self.has(Magic) else ()

    def spell(self, name: str) -> Spell | None:
        return next((spell for spell in self.spells() if spell.name == name), None)

    def beings(self, noun: str) -> list[Being]:
        return [being for being in self.navigator.beings() if being.is_called(noun)]
