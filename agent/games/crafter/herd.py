"""Where a cow is likely to be. Cows are few and hardly respawn, so a hungry hero cannot afford to search blindly."""

import numpy as np

from agent.core.relations import STEPS, Cell, shifted
from agent.games.tiles.map import UNKNOWN, TileMap
from agent.games.tiles.snapshot import Thing

UNSEEN = 0.008  # the odds of a cow on a cell that was never seen
A_WHILE = 4  # ticks
CALVING = 2e-5  # added to those of a cell of grass in that time
DRIFT = 0.35  # the share of the odds that passes to each next cell
STIRRING = 13  # cells from the hero, beyond which the world is frozen


class Herd:
    kind = "cow"

    def __init__(self, size: tuple[int, int]) -> None:
        self.odds = np.full(size, UNSEEN)  # of a cow that is not in sight
        self._in_sight: dict[int, Cell] = {}

    def see(self, tiles: TileMap, hero: Cell, cows: list[Thing], tick: int) -> None:
        if tick % A_WHILE == 0:
            self._wander(tiles, hero)
        before, self._in_sight = self._in_sight, {cow.id: cow.at for cow in cows}
        for number, (x, y) in self._in_sight.items():
            if number not in before:  # most likely the one that was expected there
                around = self.odds[max(0, x - 2) : x + 3, max(0, y - 2) : y + 3]
                around.clip(max=UNSEEN, out=around)
        for number, cell in before.items():
            near = (cell, *(shifted(cell, step) for step in STEPS.values()))
            hidden = (spot for spot in near if tiles.holds(spot) and not tiles.in_sight(spot))
            if number not in self._in_sight and (spot := next(hidden, None)):
                self.odds[spot] += 1
        self.odds[tiles.in_view] = 0

    def _wander(self, tiles: TileMap, hero: Cell) -> None:
        area = tiles.around(hero, STIRRING)
        odds, glyphs = self.odds[area].copy(), tiles.glyphs[area]
        roamed = tiles.walks.take(glyphs) | (glyphs == UNKNOWN)
        for _ in range(2):  # across, then down; whole rows are much quicker to work on than parts of them
            flow = DRIFT * (odds[1:] - odds[:-1]) * (roamed[1:] & roamed[:-1])
            odds[1:] -= flow
            odds[:-1] += flow
            odds, roamed = odds.T.copy(), roamed.T.copy()
        self.odds[area] = odds
        self.odds[tiles.glyphs == tiles.codes["grass"]] += CALVING
