"""Looking a few ticks ahead, by the game's known rules, for the moves that keep zombies and arrows off."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from agent.core.relations import STEPS, Cell, shifted, steps_between
from agent.games.crafter.state import CrafterState

HORIZON = 5  # ticks
REACH = 5  # steps; a zombie that is further off can wait
ALONG, ACROSS = 0.8, 0.2  # a zombie closes the longer distance, or else the shorter
SLIGHT = 0.06  # a chance that is not worth following up
WAIT, DIG, WALL = "wait", "gather", "build wall"

Odds = dict[Cell, float]  # of where one zombie is, so long as it has not struck


class Moment(NamedTuple):
    tick: int
    at: Cell
    facing: Cell
    stones: int
    changed: dict[Cell, bool]  # whether a cell that was dug or walled is now open
    zombies: list[Odds]


def _sign(number: int) -> int:
    return max(-1, min(1, number))


@lru_cache(4096)
def _strides(zombie: Cell, hero: Cell) -> list[tuple[Cell, float]]:
    """The cells that it tries to step on, each with its chance."""
    (x, y), dx, dy = zombie, hero[0] - zombie[0], hero[1] - zombie[1]
    steps = (x + _sign(dx), y), (x, y + _sign(dy))
    shares = (ALONG, ACROSS) if abs(dx) > abs(dy) else (ACROSS, ALONG)
    return [(zombie if cell == hero else cell, share) for cell, share in zip(steps, shares, strict=True)]


class Footwork:
    """Risks are counted in blows. A zombie next to the hero has just struck, so only the others count."""

    def __init__(self, state: CrafterState) -> None:
        self._state = state
        zombies = [{foe.at: 1.0} for foe in state.chasers if 1 < state.distance(foe) <= REACH]
        self._flights = [state.line(arrow.at, STEPS[arrow.facing or ""], HORIZON) for arrow in state.missiles]
        self._standing = [being.at for being in state.beings if not being.facing and {being.at: 1} not in zombies]
        self._open: dict[Cell, bool] = {}
        self._now = Moment(0, state.at, STEPS[state.you.facing], state.walls, {}, zombies)
        self._masonry = state.masonry(1)
        self._risks: dict[str, float] = {}
        self.worst = len(zombies) + len([flight for flight in self._flights if flight])  # the risk if all of them hit

    def _is_open(self, moment: Moment, cell: Cell) -> bool:
        if cell not in self._open:
            state = self._state
            self._open[cell] = state.map.walkable(cell) and not (state.landmarks.solid[cell] or cell in self._standing)
        return moment.changed.get(cell, self._open[cell])

    def _taken(self, moment: Moment, cell: Cell) -> bool:
        if not moment.tick:
            return self._state.occupied(cell)
        return any(odds.get(cell, 0) > 0.5 for odds in moment.zombies)

    def moves(self, moment: Moment | None = None) -> Iterator[str]:
        moment, state = moment or self._now, self._state
        yield WAIT
        for point, step in STEPS.items():
            cell = shifted(moment.at, step)
            ground = state.map.terrain(cell)
            if ground and not ground.deadly and (step != moment.facing or self._is_open(moment, cell)):
                yield point
        faced = shifted(moment.at, moment.facing)
        ground = state.map.terrain(faced)
        if not ground or self._taken(moment, faced):
            return
        if self._is_open(moment, faced):
            if moment.stones:
                yield WALL
        elif not ground.walk and state.blows(ground):
            yield DIG

    def _after(self, moment: Moment, move: str) -> tuple[Moment, float]:
        tick, at, facing, stones, changed, zombies = moment
        faced = shifted(at, facing)
        if move in STEPS:
            facing = STEPS[move]
            faced = shifted(at, facing)
            at = faced if self._is_open(moment, faced) and not self._taken(moment, faced) else at
        elif move == WALL:
            stones, changed = stones - 1, {**changed, faced: False}
        elif move == DIG and (ground := self._state.map.terrain(faced)) and not ground.walk and ground.gives:
            changed = {**changed, faced: True}
            if self._masonry == {ground.gives: 1}:
                stones += 1
        moment = Moment(tick + 1, at, facing, stones, changed, [])
        risk = 0.0
        for flight in self._flights:
            if flight[tick : tick + 1] == [at] and all(changed.get(cell, True) for cell in flight[:tick]):
                risk += 1
        for odds in zombies:
            moved = self._chase(moment, odds)
            struck = [cell for cell in moved if steps_between(cell, at) <= 1]
            risk += sum(map(moved.pop, struck))
            moment.zombies.append(moved)
        return moment, risk

    def _chase(self, moment: Moment, odds: Odds) -> Odds:
        moved: Odds = {}
        for origin, chance in odds.items():
            if chance >= SLIGHT / 2:
                for cell, share in _strides(origin, moment.at):
                    to = cell if self._is_open(moment, cell) else origin
                    moved[to] = moved.get(to, 0) + chance * share
        return moved

    def _least(self, moment: Moment, bound: float) -> float:
        """The least risk from here on, or `bound` if it is no less."""
        left = HORIZON - moment.tick
        in_reach = (steps_between(cell, moment.at) <= left + 1 for odds in moment.zombies for cell in odds)
        if not left or not (any(in_reach) or any(moment.at in flight[moment.tick :] for flight in self._flights)):
            return 0
        futures = sorted((self._after(moment, move) for move in self.moves(moment)), key=self._promise)
        for future, risk in futures[:3]:
            if risk < bound - SLIGHT:
                bound = min(bound, risk + self._least(future, bound - risk))
        return bound

    @staticmethod
    def _promise(future: tuple[Moment, float]) -> float:
        moment, risk = future
        near = (chance / steps_between(cell, moment.at) for odds in moment.zombies for cell, chance in odds.items())
        return risk + sum(near) / 2

    def risk(self, move: str) -> float:
        """Of this move, if the best ones follow it."""
        if move not in self._risks:
            future, risk = self._after(self._now, move)
            self._risks[move] = risk + self._least(future, 3)
        return self._risks[move]

    def risk_standing(self, *moves: str) -> float:
        """Of these moves, if the hero then stands still. One that cannot be made is infinitely risky."""
        moment, total = self._now, 0.0
        for move in (*moves, *[WAIT] * (HORIZON - len(moves))):
            if move != WAIT and move not in self.moves(moment):
                return float("inf")
            moment, risk = self._after(moment, move)
            total += risk
        return total
