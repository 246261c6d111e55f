"""Turns a game's options into the menu, by passing each through the standing rules and the memories."""

from collections.abc import Iterable, Iterator
from itertools import tee

from agent.core.game import Game
from agent.core.option import WAIT, Menu, Option, best_first
from agent.core.standing_rules import bound
from agent.memory import Memory

MENU_SIZE = 18
WITHHELD_SHOWN = 16


class MenuBuilder:
    """Keeps the menu. It is drawn up again only after `stale` is called."""

    def __init__(self, game: Game, memory: Memory, direct: bool) -> None:
        self.game = game
        self.memory = memory
        self.direct = direct
        self._now = 0.0
        self._all: list[Option] | None = None
        self._steps: Iterator[Option] | None = None

    def stale(self, now: float) -> None:
        self._now = now
        self._all = self._steps = None

    def vet(self, option: Option, loops: bool = True) -> Option:
        option = self.memory.scarcity.vet(bound(option, self.game.standing_rules), self._now)
        return self.memory.actions.vet(option, self._now) if loops else option

    def _vetted(self, options: Iterable[Option]) -> Iterator[Option]:
        """The first of each id."""
        ids = set()
        for option in options:
            if option.id not in ids:
                ids.add(option.id)
                yield self.vet(option)

    def everything(self) -> list[Option]:
        if self._all is None:
            self._all = list(self._vetted(best_first(self._keys() if self.direct else self.game.options())))
        return self._all

    def menu(self) -> Menu:
        offered = tuple(option for option in self.everything() if not option.withheld)
        withheld = tuple(option for option in self.everything() if option.withheld)
        return Menu(offered[:MENU_SIZE] or (WAIT,), withheld[:WITHHELD_SHOWN])

    def find(self, option_id: str) -> Option | None:
        """By its id, also if it has slipped off the short menu or is withheld."""
        likely = () if self.direct else self._next_steps()  # far quicker to draw up
        step = next((step for step in likely if step.id == option_id), None)
        return step or next((option for option in (*self.everything(), WAIT) if option.id == option_id), None)

    def _next_steps(self) -> Iterator[Option]:
        """Each is drawn up once, and only if it is asked for."""
        self._steps, steps = tee(self._steps or self._vetted(self.game.steps()))
        return steps

    def best_step(self) -> Option | None:
        return next((option for option in self._next_steps() if not option.withheld), None)

    def _keys(self) -> list[Option]:
        """The key that the best skill would press comes first, so that direct control is a fair baseline."""
        step = self.best_step()
        advised = next(step.skill(), None) if step else None
        keys = [option for option in self.game.presses() if option.label != advised]
        if step and advised:
            keys.append(self.game.command(advised).but(score=100, why=f"to {step.label}", restful=True))
        return keys
