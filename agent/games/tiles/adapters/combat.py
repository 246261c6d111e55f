"""Fighting on a grid."""

from agent.core.option import Option
from agent.core.relations import Cell, Place
from agent.games.tiles import combat, searching
from agent.games.tiles.snapshot import Thing
from agent.games.tiles.state import WorldState
from agent.language.intent import Intent
from agent.rpg.capabilities import Combat


class TileCombat(Combat):
    sally = 7

    def __init__(self, state: WorldState) -> None:
        self.state = state

    def attack(self, intent: Intent) -> Option:
        return searching.hunt(self.state, intent)

    def repel(self, post: Place) -> Option | None:
        state = self.state
        for foe in state.foes:
            if self.threatens(foe, post.cell or state.at) and self.can_beat(foe) and self._can_get_at(foe):
                return self.fight_with(foe)
        return None

    def threatens(self, foe: Thing, post: Cell) -> bool:
        return self.state.steps(foe.at, post) <= self.sally

    def can_beat(self, foe: Thing) -> bool:
        return combat.winnable(self.state, foe) and self.state.may("fight", foe.kind)

    def fight_with(self, foe: Thing) -> Option:
        return combat.fight_with(self.state, foe)

    def _can_get_at(self, foe: Thing) -> bool:
        """On foot: one behind a wall is left alone."""
        path = self.state.ways.route(foe.at, beside=True)
        return path is not None and len(path) <= self.sally and all(map(self.state.map.walkable, path))

    def flee(self) -> Option:
        return combat.flee(self.state, Intent("flee"))

    def kills(self, kind: str) -> int:
        return self.state.counted(f"slain {kind}".strip())
