"""What the server has told of goods: the level that each calls for, and what it does."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from agent.memory.ledger import Ledger


@dataclass(frozen=True)
class Figures:
    level: int = 0
    damage: float | None = None  # on average
    armour: float | None = None

    @property
    def power(self) -> float | None:
        return self.armour if self.damage is None else self.damage

    def __str__(self) -> str:
        return ", ".join(f"{name} {value:g}" for name, value in asdict(self).items() if value)


class Appraisals:
    def __init__(self, figures: Ledger[Figures]) -> None:
        self._figures = figures

    def get(self, name: str) -> Figures:
        return self._figures.get(name, Figures())

    def note(self, name: str, **facts: Any) -> None:
        if (figures := replace(self.get(name), **facts)) != self.get(name):
            self._figures.put(name, figures)
