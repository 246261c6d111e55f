"""The frames of docs/protocol.md as the client reads them. Nothing gets past here unchecked."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, StringConstraints, TypeAdapter, ValidationError

from agent.core.errors import Garbled
from agent.core.text import one_line
from agent.games.tiles.snapshot import LARGEST_SIDE, Count, Goods, Part, Snapshot, Word

PROTOCOL = 1

Prose = Annotated[str, AfterValidator(lambda text: one_line(text, 300))]
Side = Annotated[int, Field(gt=0, le=LARGEST_SIDE)]


class Hello(Part):
    type: Literal["hello"]
    protocol: int
    game: Word = ""
    world: Prose
    size: tuple[Side, Side]
    legend: dict[Annotated[str, StringConstraints(pattern=r"^[!-~]$")], Word]
    tick_seconds: Annotated[float, Field(ge=0, le=3600)] = 0.45
    sync: bool = False


class Tick(Snapshot):
    type: Literal["tick"]
    ack: Count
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
