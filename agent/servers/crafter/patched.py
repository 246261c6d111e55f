"""The stock game with two patches, neither of which changes its odds."""

from typing import Any

import crafter

NIGHT_NOISE = (63, 49)  # the numbers that drawing a dark picture takes from the world's random source


class Replayable(crafter.Env):  # type: ignore[misc]
    """The stock game despawns from a set that is ordered by memory address, so that a seed does not replay."""

    def _balance_chunk(self, chunk: Any, objs: Any) -> None:
        super()._balance_chunk(chunk, sorted(objs, key=lambda creature: tuple(creature.pos)))


class Undrawn(Replayable):
    """Draws no picture, but uses up the random numbers that drawing would."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed=seed)
        self._sem_view = lambda: None  # the whole map, which nobody is shown

    def _obs(self) -> None:
        if self._world.daylight < 0.5:
            self._world.random.uniform(32, 127, NIGHT_NOISE)
