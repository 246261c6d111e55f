"""Spells by the server's lists, and teachers by their rooms."""

from dataclasses import dataclass

from agent.core.option import Option
from agent.games.mud.adapters.navigator import MudNavigator
from agent.games.mud.skills import casting, devices, training
from agent.games.mud.world.spellbook import purpose_of
from agent.games.mud.world.state import MudState
from agent.rpg.capabilities import Being, Item, Magic, Purpose, Spell


@dataclass
class MudMagic(Magic):
    state: MudState

    def spells(self) -> list[Spell]:
        """Where the server does not say which skills are spells, their names must."""
        state, book = self.state, self.state.spellbook
        known = [name for name, grade in (state.body.skills or {}).items() if grade]
        spells = [Spell(name, purpose_of(state.profile.magic, name), book.costs.get(name, 0)) for name in known]
        if book.names:
            return [spell for spell in spells if spell.name in book.names]
        return [spell for spell in spells if spell.purpose is not Purpose.OTHER]

    def cast(self, spell: Spell, target: Being | Item | None) -> Option:
        return casting.cast(self.state, spell.name, target)

    def learn(self, name: str) -> Option:
        return training.learn(self.state, name, lambda until: MudNavigator(self.state).search("trainer", until))

    def use(self, item: Item, target: Being | Item | None) -> Option:
        return devices.use(self.state, item.name, target)
