"""The stock game with two patches, neither of which changes its odds; and a way to play it by other rules."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

import crafter

from agent.core.rulebook import Rulebook

_TABLES_IN_USE = threading.Lock()
NIGHT_NOISE = (63, 49)  # the numbers that drawing a dark picture takes from the world's random source


class Replayable(crafter.Env):  # type: ignore[misc]
    """The stock game despawns from a set that is ordered by memory address, so that a seed does not replay."""

    def _balance_chunk(self, chunk: Any, objs: Any) -> None:
        super()._balance_chunk(chunk, sorted(objs, key=lambda creature: tuple(creature.pos)))


class Undrawn(Replayable):
    """Draws no picture, but uses up the random numbers that drawing would."""

    def _obs(self) -> None:
        if self._world.daylight < 0.5:
            self._world.random.uniform(32, 127, NIGHT_NOISE)


def tables_of(rules: Rulebook) -> dict[str, Any]:
    """The game's own tables, with the book's yields, tools and recipes in them."""
    collect, place, make = (deepcopy(getattr(crafter.constants, name)) for name in ("collect", "place", "make"))
    for name, ground in rules.terrain.items():
        if ground.gives:
            collect[name] |= {"receive": {ground.gives: 1}, "require": dict.fromkeys(ground.tools[:1], 1)}
    for name, recipe in rules.recipes.items():
        if name in make:
            make[name] |= {"uses": recipe.needs, "nearby": recipe.at}
        else:
            place[rules.structures[name].becomes or name]["uses"] = recipe.needs
    return {"collect": collect, "place": place, "make": make}


@contextmanager
def played_by(tables: dict[str, Any]) -> Iterator[None]:
    """The game keeps its tables in a module, so they are lent to it for one step at a time."""
    with _TABLES_IN_USE:
        stock = {name: getattr(crafter.constants, name) for name in tables}
        vars(crafter.constants).update(tables)
        try:
            yield
        finally:
            vars(crafter.constants).update(stock)
