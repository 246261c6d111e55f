"""The frames of docs/protocol.md as the client reads them. Nothing gets past here unchecked."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, TypeAdapter, ValidationError

from agent.core.errors import Garbled
from agent.core.text import one_line

PROTOCOL = 1
LARGEST_SIDE = 2048

Word = Annotated[str, StringConstraints(max_length=40, pattern=r"^[\w' -]*$")]  # safe in a command
Prose = Annotated[str, AfterValidator(lambda text: one_line(text, 300))]
Count = Annotated[int, Field(ge=0, lt=2**31)]
Goods = Annotated[dict[Word, Count], Field(max_length=200)]
Axis = Annotated[int, Field(ge=-LARGEST_SIDE, le=LARGEST_SIDE)]
Side = Annotated[int, Field(gt=0, le=LARGEST_SIDE)]
Facing = Literal["north", "east", "south", "west"]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True)


class Hello(Part):
    type: Literal["hello"]
    protocol: int
    game: Word = ""
    world: Prose
    size: tuple[Side, Side]
    legend: dict[Annotated[str, StringConstraints(pattern=r"^[!-~]$")], Word]
    tick_seconds: Annotated[float, Field(ge=0, le=3600)] = 0.45
    sync: bool = False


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


class Offer(Part):
    who: Word = Field(alias="from")
    give: Goods
    want: Goods


class Tick(Part):
    type: Literal["tick"]
    tick: Count
    ack: Count
    daylight: Annotated[float, Field(ge=0, le=1)] = 1
    you: You
    view: Window
    things: Annotated[tuple[Thing, ...], Field(max_length=1000)] = ()
    offers: Annotated[tuple[Offer, ...], Field(max_length=100)] = ()
    # Read one by one, so that an odd one spoils no frame.
    events: Annotated[tuple[Any, ...], Field(max_length=1000)] = ()


class Notice(Part):
    type: Literal["error", "end"]
    code: Word = ""
    reason: Prose = ""


class Report(Part):
    """One event. Each type uses a few of these fields."""

    type: Word
    who: Word = Field("", alias="from")
    partner: Word = Field("", alias="with")
    by: Word = ""
    target: Word = ""
    target_id: Count = 0
    kind: Word = ""
    name: Word = ""
    item: Word = ""
    how: Word = ""
    code: Word = ""
    recipe: Word = ""
    damage: Count = 0
    command: Prose = ""
    reason: Prose = ""
    cause: Prose = ""
    text: Prose = ""
    items: Goods = Field(default_factory=dict)
    missing: Goods = Field(default_factory=dict)
    gave: Goods = Field(default_factory=dict)
    got: Goods = Field(default_factory=dict)


Frame = Hello | Tick | Notice
_FRAME: TypeAdapter[Frame] = TypeAdapter(Annotated[Frame, Field(discriminator="type")])


def read_frame(line: str) -> Frame:
    try:
        frame = _FRAME.validate_json(line)
    except ValueError:
        raise Garbled from None
    if isinstance(frame, Tick) and len(set(map(len, frame.view.rows))) > 1:
        raise Garbled
    return frame


def read_report(event: Any) -> Report | None:
    try:
        return Report.model_validate(event)
    except ValidationError:
        return None
