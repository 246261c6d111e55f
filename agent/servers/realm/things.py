"""Everything that has a place on the map, as plain data that can be saved."""

from dataclasses import dataclass, field
from typing import Any, Literal

from agent.core.relations import Cell

Goods = dict[str, int]
Event = dict[str, Any]
Facing = Literal["north", "east", "south", "west"]

UNDERFOOT = ("pile", "corpse")  # all other things block the way
REACH = 1
TALKING_DISTANCE = 3


class Refused(Exception):
    """An action that cannot be done. Nothing has changed, and the player is told why."""

    def __init__(self, code: str, reason: str, **details: object) -> None:
        self.fields = {"code": code, "reason": reason, **details}


@dataclass(eq=False, kw_only=True)
class Thing:
    id: int
    kind: str
    at: Cell
    name: str = ""
    items: Goods = field(default_factory=dict)  # a being's pack, or the contents

    @property
    def called(self) -> str:
        return self.name or self.kind


@dataclass(eq=False, kw_only=True)
class Fixture(Thing):
    """A structure, a pile or a corpse."""

    owner: str = ""  # who built it
    rots: int = 0  # the tick at which it is gone; 0 is never
    casting: str = ""  # the recipe that burns inside
    ready: int = 0  # the tick at which the fire goes out
    makers: dict[str, str] = field(default_factory=dict)  # casting: who lit the fire


@dataclass(eq=False, kw_only=True)
class Being(Thing):
    health: int
    max_health: int
    facing: Facing = "south"


@dataclass(eq=False, kw_only=True)
class Hero(Being):
    food: int
    worn: list[str] = field(default_factory=list)
    milestones: dict[str, int] = field(default_factory=dict)
    age: int = 0  # ticks played, by which hunger comes
    mending: int = 0  # toward the next point of health
    working: Cell | None = None
    blows: int = 0  # struck at that cell so far
    returns: int = 0  # while dead, the tick of the respawn
    last_seen: int = 0
    events: list[Event] = field(default_factory=list)  # for the next frame


@dataclass(eq=False, kw_only=True)
class Creature(Being):
    home: Cell
    route: list[Cell] = field(default_factory=list)  # the next step comes last
    idle_until: int = 0
    stuck: int = 0  # turns for which somebody has stood in its way
    foe: int = 0
    gives_up: int = 0  # the tick at which it leaves the foe alone
    calm_until: int = 0
    next_blow: int = 0
    temper: str = ""
    vein: Cell | None = None  # what a dwarf is mining
    blows: int = 0
    quiet_until: int = 0
    agenda: list[tuple[int, str, int]] = field(default_factory=list)  # when, what and for whom


@dataclass(eq=False)
class Offer:
    """The maker would hand over `give` for `want`."""

    maker: int
    taker: int
    give: Goods
    want: Goods
    expires: int
    switched: bool = False  # it took the place of a better one, for which an `accept` may be on its way
