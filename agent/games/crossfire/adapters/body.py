"""Health, food and load. The wire shows dark cells, but not whether it is night."""

from agent.core.option import Option
from agent.games.crossfire import fighting
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles.adapters.body import TileBody
from agent.language.intent import Intent

FULL_LOAD = 0.9  # of the server's limit, which picking up can only come near
KILOGRAM = 1000


class CrossfireBody(TileBody):
    state: CrossfireState

    def vitals(self) -> dict[str, tuple[int, int]]:
        body = self.state.body
        most = int(body["weight_limit"] * FULL_LOAD) // KILOGRAM
        load = {"pack": (min(body.weight // KILOGRAM, most), most)} if most else {}
        return super().vitals() | load

    def is_fit(self) -> bool:
        return not fighting.needs_rest(self.state)

    def rest(self, intent: Intent) -> Option:
        return fighting.rest(self.state)
