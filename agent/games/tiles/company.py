"""The other members of a party on a grid: where each is bound, and the cell that each has claimed."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import cos, sin, tau

import numpy as np

from agent.core.relations import Cell
from agent.games.tiles.map import Mask
from agent.games.tiles.pathfinding import FAR, DistanceMap
from agent.language.intent import Intent

CLEARING = 3  # ticks, about, for one cell
FORGOTTEN_AFTER = 10  # ticks with no word


@dataclass(frozen=True, order=True)
class Claim:
    """The earlier wins, and then the first by name."""

    tick: int  # at which it is due there
    name: str
    cell: Cell
    kind: str = ""  # the station that is about to be built near it
    count: int = 1  # how many such cells it wants, from there on


@dataclass(frozen=True)
class Bearing:
    name: str
    tick: int
    at: Cell
    path: tuple[Cell, ...]
    claim: Claim | None
    step: Intent | None


class Company:
    def __init__(self) -> None:
        self.mates: dict[str, Bearing] = {}
        self.claim: Claim | None = None
        self.held_up: tuple[int, list[Cell]] = -1, []  # the last tick at which somebody stood in the way, and the way

    def forget_the_silent(self, tick: int) -> None:
        self.mates = {name: mate for name, mate in self.mates.items() if abs(tick - mate.tick) <= FORGOTTEN_AFTER}

    @contextmanager
    def claiming(self, claim: Claim) -> Iterator[None]:
        self.claim = claim
        try:
            yield
        finally:
            self.claim = None

    def prior_claims(self) -> list[Claim]:
        """Those to which the hero must give way."""
        claims = (mate.claim for mate in self.mates.values() if mate.claim)
        return [claim for claim in claims if not self.claim or claim < self.claim]

    def leave_theirs(self, free: Mask, distances: DistanceMap, tick: int, is_massive: bool) -> None:
        """Strike out the cells that another will have cleared before the hero could get to them.

        Of a massive terrain only the face is seen. There is more behind it, however much the others want.
        """
        for claim in self.prior_claims():
            if claim.kind or not (distances.holds(claim.cell) and free[distances.local(claim.cell)]):
                continue
            xs, ys = distances.offsets(claim.cell)
            apart = np.where(free, abs(xs) + abs(ys), FAR)
            wanted = 1 if is_massive else claim.count
            nearest = np.unravel_index(np.argsort(apart, axis=None, kind="stable")[:wanted], apart.shape)
            turns = max(0, claim.tick - tick) + np.arange(len(nearest[0])) * CLEARING
            free[nearest] &= distances.beside[nearest] < apart[nearest] + turns

    def course(self, name: str) -> tuple[float, float] | None:
        """The way in which the hero leans when it explores, so that the party fans out."""
        if not self.mates:
            return None
        names = sorted([name, *self.mates])
        angle = tau * names.index(name) / len(names)
        return cos(angle), sin(angle)

    def has_right_of_way(self, cell: Cell, over: str) -> bool:
        """Whether a member who is on the move there comes earlier by name."""
        return any(mate.path and mate.name < over and cell in (mate.at, mate.path[0]) for mate in self.mates.values())

    def hands_at(self, step: Intent | None) -> int:
        """How many are at that very step, the hero included."""
        return 1 + sum(1 for mate in self.mates.values() if step and mate.step == step)

    def is_taken(self, cell: Cell) -> bool:
        return any(claim.cell == cell and not claim.kind for claim in self.prior_claims())
