"""A place means something only to the hero who made it. Charts let another tell which of its own places is meant."""

from dataclasses import dataclass
from typing import ClassVar, Protocol

from agent.core.relations import Place


@dataclass(frozen=True)
class Chart:
    """What a hero knows of a room or an area, in its own terms."""

    area: str
    effort: ClassVar[int] = 1  # of taking it in, beside that of a room


@dataclass(frozen=True)
class Detail(Chart):
    """A part of an area, by which it is not recognised."""

    part: str


@dataclass(frozen=True)
class Forgotten(Chart):
    """Its key may be given to another."""


class Terms(Protocol):
    """Another member's places, as the hero would put them. What is asked for in vain is offered again once known."""

    def place(self, theirs: Place) -> Place | None: ...

    def area(self, theirs: str) -> str: ...

    def is_taken(self, own_area: str) -> bool:
        """Whether it has been matched with one of theirs."""
