"""Health, hunger and rest, as a tile world's frames show them."""

from agent.core.option import Option
from agent.games.tiles import combat
from agent.games.tiles.state import WorldState
from agent.language.intent import Intent
from agent.rpg.capabilities import Body

DARK = 0.4  # daylight


class TileBody(Body):
    def __init__(self, state: WorldState) -> None:
        self.state = state

    def vitals(self) -> dict[str, tuple[int, int]]:
        you = self.state.you
        return {"health": (you.health, you.max_health), "food": (you.food, you.max_food)}

    def gauge(self, name: str) -> tuple[float, float] | None:
        daylight = self.state.frame.daylight
        if name == "night" and daylight is not None:
            return (1, 1) if daylight < DARK else (0, 1)
        return super().gauge(name)

    def is_fit(self) -> bool:
        return combat.fit(self.state)

    def rest(self, intent: Intent) -> Option:
        return combat.rest(self.state, intent)
