"""Commands as they are typed."""

from dataclasses import dataclass

from agent.core.option import Option
from agent.games.mud.skills import leads
from agent.games.mud.world.state import MudState
from agent.rpg.capabilities import Console


@dataclass
class MudConsole(Console):
    state: MudState

    def type(self, line: str) -> Option:
        return leads.type_in(self.state, line)
