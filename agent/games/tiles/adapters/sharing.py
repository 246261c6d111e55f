"""What the members of a party tell each other of a grid, and what their work takes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from agent.games.tiles.company import Bearing
from agent.games.tiles.crafting.recipe_tree import RecipeTree
from agent.games.tiles.map import Area
from agent.games.tiles.snapshot import Thing
from agent.games.tiles.state import WorldState
from agent.language.intent import Intent
from agent.rpg.capabilities import Sharing

PATH_TOLD = 12  # cells


@dataclass(frozen=True)
class Patch:
    """Ground, the tick at which each cell of it was seen, and what stood there."""

    area: Area
    glyphs: NDArray[np.uint8]
    seen: NDArray[np.int32]
    things: Sequence[Thing]


class TileSharing(Sharing):
    ledgers: Mapping[str, str] = {**Sharing.ledgers, "own": ".*", "dug": ".*", "rumours": ".*", "notes": "house"}

    def __init__(self, state: WorldState) -> None:
        self.state = state

    def findings(self, name: str, in_full: bool) -> Iterator[object]:
        state, tiles = self.state, self.state.map
        if in_full:
            things = state.landmarks.of(*state.landmarks.by_kind)
            yield Patch(np.s_[0 : tiles.size[0], 0 : tiles.size[1]], tiles.glyphs.copy(), tiles.seen.copy(), things)
        standing = [thing for thing in state.frame.things if state.landmarks.again(thing)]
        yield Patch(tiles.in_view, *tiles.in_sight_now(), standing)
        way = state.way_ahead
        path = (*way[:PATH_TOLD], *way[PATH_TOLD:][-1:])
        yield Bearing(name, state.frame.tick, state.at, path, state.company.claim, state.work.step)

    def take_in(self, finding: object) -> None:
        state = self.state
        if isinstance(finding, Bearing):
            state.company.mates[finding.name] = finding
        elif isinstance(finding, Patch):
            newer = state.map.hear(finding.area, finding.glyphs, finding.seen)
            state.landmarks.hear(finding.area, newer, finding.things, state.now)
        state.ways.forget()

    def makings(self) -> Mapping[str, frozenset[str]]:
        return self.state.rules.makings

    def lacks(self, intent: Intent) -> Mapping[str, int]:
        state, makings = self.state, self.makings().get(intent.noun)
        if not makings or intent.verb not in ("get", "gather", "make", "build"):
            return {}
        short = RecipeTree(state, intent.noun, state.has(intent.noun) + intent.number("count", 1)).short
        return {name: count for name, count in short.items() if name in makings and name in state.rules.items}
