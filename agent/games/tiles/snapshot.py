"""One moment of a tile world, as any game hands it to `WorldState`."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

LARGEST_SIDE = 2048

Word = Annotated[str, StringConstraints(max_length=40, pattern=r"^[\w' -]*$")]  # safe in a command
Count = Annotated[int, Field(ge=0, lt=2**31)]
Goods = Annotated[dict[Word, Count], Field(max_length=200)]
Axis = Annotated[int, Field(ge=-LARGEST_SIDE, le=LARGEST_SIDE)]
Facing = Literal["north", "east", "south", "west"]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True)


class You(Part):
    name: Word
    at: tuple[Axis, Axis]
    facing: Facing
    health: Count
    max_health: Count
    food: Count
    max_food: Count
    drink: Count = 0
    energy: Count = 0
    asleep: bool = False
    pack: Goods
    capacity: Count
    worn: tuple[Word, ...] = ()
    milestones: Goods = {}


class Window(Part):
    at: tuple[Axis, Axis]
    rows: Annotated[
        list[Annotated[str, StringConstraints(max_length=64, pattern=r"^[ -~]+$")]], Field(min_length=1, max_length=64)
    ]

    @model_validator(mode="after")
    def _rectangular(self) -> Self:
        if len(set(map(len, self.rows))) > 1:
            raise ValueError("the rows differ in length")
        return self


class Thing(Part):
    id: Count
    kind: Word
    at: tuple[Axis, Axis]
    name: Word = ""
    facing: Facing | None = None
    health: Count = 0
    max_health: Count = 0
    items: Goods | None = None
    burning: Count = 0
    ripe: bool = False

    @property
    def noun(self) -> str:
        """Its kind, as prompts and orders have it."""
        return self.kind


class Offer(Part):
    who: Word = Field(alias="from")
    give: Goods
    want: Goods


class Snapshot(Part):
    tick: Count
    daylight: Annotated[float, Field(ge=0, le=1)] | None = None  # in a world that has nights
    you: You
    view: Window
    things: Annotated[tuple[Thing, ...], Field(max_length=1000)] = ()
    offers: Annotated[tuple[Offer, ...], Field(max_length=100)] = ()
