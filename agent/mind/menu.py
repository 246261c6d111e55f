"""Turns a game's options into the menu, by passing each through the standing rules and the memories."""

from collections.abc import Iterable

from agent.core.game import Game
from agent.core.option import WAIT, Menu, Option
from agent.core.vows import bound
from agent.memory import Memory

MENU_SIZE = 18
WITHHELD_SHOWN = 16


class Steward:
    """Keeps the menu. It is drawn up again only after `stale` is called."""

    def __init__(self, game: Game, memory: Memory, direct: bool) -> None:
        self.game = game
        self.memory = memory
        self.direct = direct
        self._now = 0.0
        self._all: list[Option] | None = None
        self._steps: list[Option] | None = None

    def stale(self, now: float) -> None:
        self._now = now
        self._all = self._steps = None

    def vet(self, option: Option, loops: bool = True) -> Option:
        option = self.memory.scarcity.vet(bound(option, self.game.vows), self._now)
        return self.memory.actions.vet(option, self._now) if loops else option

    def _ranked(self, options: Iterable[Option]) -> list[Option]:
        best_first: dict[str, Option] = {}
        for option in sorted(options, key=lambda option: -option.score):
            if option.id not in best_first:
                best_first[option.id] = self.vet(option)
        return list(best_first.values())

    def everything(self) -> list[Option]:
        if self._all is None:
            self._all = self._ranked(self._keys() if self.direct else self.game.options())
        return self._all

    def menu(self) -> Menu:
        offered = tuple(option for option in self.everything() if not option.withheld)
        withheld = tuple(option for option in self.everything() if option.withheld)
        return Menu(offered[:MENU_SIZE] or (WAIT,), withheld[:WITHHELD_SHOWN])

    def find(self, option_id: str) -> Option | None:
        """By its id, also if it has slipped off the short menu or is withheld."""
        likely = [] if self.direct else self._next_steps()  # far quicker to draw up
        step = next((step for step in likely if step.id == option_id), None)
        return step or next((option for option in (*self.everything(), WAIT) if option.id == option_id), None)

    def _next_steps(self) -> list[Option]:
        if self._steps is None:
            self._steps = self._ranked(self.game.steps())
        return self._steps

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
