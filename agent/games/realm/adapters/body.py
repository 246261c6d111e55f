"""The realm's pack has a limit, which is shown among the vitals."""

from agent.games.tiles.adapters.body import TileBody


class RealmBody(TileBody):
    def vitals(self) -> dict[str, tuple[int, int]]:
        capacity = self.state.you.capacity
        return super().vitals() | {"pack": (capacity - self.state.room, capacity)}
