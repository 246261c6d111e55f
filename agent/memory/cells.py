"""Cell memory: each cell or room seen, what was in it, and what others say of places not yet seen."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from agent.core.relations import Place
from agent.memory.ledger import Ledger

CELL = r"-?\d+,-?\d+"
Glyphs = Annotated[str, Field(pattern=r"^[\x00-\x7f]*$")]


@dataclass(frozen=True)
class Sighting:
    kind: str
    name: str = ""
    id: int = 0
    items: Mapping[str, int] | None = None  # None: never looked inside
    busy: bool = False


@dataclass(frozen=True)
class PlaceRecord:
    """A room, or a cell that holds something of note."""

    name: str
    when: float
    things: tuple[Sighting, ...] = ()
    exits: Mapping[str, str] = field(default_factory=dict)  # to the key of the place beyond; "" until it is tried
    text: str = ""


@dataclass(frozen=True)
class Rumour:
    """Hearsay, with where the hero stood and faced on hearing it. What the words left open is empty."""

    who: str
    text: str
    when: float
    at: tuple[int, int]
    facing: str
    subject: str = ""
    heading: str = ""
    distance: int = 0


class Cells:
    def __init__(self) -> None:
        self.places = Ledger(PlaceRecord, 5000)
        self.rumours = Ledger(Rumour, 12)
        self.names = Ledger(Place, 40)  # those that the hero has named
        self.own = Ledger(str, 1000)  # what it has built, by cell
        self.dug = Ledger(tuple[int, int], 3000)  # cells that it has cleared
        # A grid's ground, in square chunks: a glyph for each cell, and the tick at which it was last seen.
        self.ground = Ledger(Glyphs, 16_384, CELL)
        self.seen = Ledger(tuple[int, ...], 16_384, CELL)
