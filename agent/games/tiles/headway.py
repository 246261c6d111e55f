"""Whether a walk is getting anywhere, and what stands in its way."""

from agent.core.relations import Cell, steps_between
from agent.core.text import spoken
from agent.games.tiles.landmarks import UNDERFOOT
from agent.games.tiles.state import WorldState


class Headway:
    """A walk through unknown land is given up once it has come no nearer for so many ticks."""

    def __init__(self, state: WorldState, patience: int) -> None:
        self._state = state
        self._patience = patience
        self._least: int | None = None
        self._gained = state.frame.tick

    def is_lost(self, left: int) -> bool:
        if self._least is None or left < self._least:
            self._least, self._gained = left, self._state.frame.tick
        return self._state.frame.tick - self._gained > self._patience


def obstacle_at(state: WorldState, cell: Cell) -> str:
    if not state.map.holds(cell):
        return "the edge of the world"
    if being := next((being for being in state.beings if being.at == cell), None):
        return being.name or f"a {spoken(being.noun)}"
    if thing := next((thing for thing in state.landmarks.at(cell) if thing.kind not in UNDERFOOT), None):
        return f"a {spoken(thing.kind)}"
    return spoken(state.map.name_at(cell)) if state.map.known(cell) and not state.map.walkable(cell) else ""


def in_the_way(state: WorldState, goal: Cell) -> str:
    """The first obstacle on the straight way, as a clause."""
    x, y = state.at
    for _ in range(steps_between(state.at, goal)):
        if abs(goal[0] - x) > abs(goal[1] - y):
            x += 1 if goal[0] > x else -1
        else:
            y += 1 if goal[1] > y else -1
        if obstacle := obstacle_at(state, (x, y)):
            return f"{obstacle} is in the way"
    return "no way on is known"
