"""The frames of docs/protocol.md as the client reads them. Nothing gets past here unchecked."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, StringConstraints, TypeAdapter, ValidationError
from pydantic_core import from_json

from agent.core.errors import Garbled
from agent.core.text import first_complaint, one_line
from agent.games.protocol.repair import ROUNDS, even_rows, repair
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
    claims: bool = False


class Tick(Snapshot):
    type: Literal["tick"]
    ack: Count
    # Read one by one, so that an odd one spoils no frame.
    events: Annotated[tuple[Any, ...], Field(max_length=1000)] = ()


class RepairedTick(Tick):
    flaw: str


class Notice(Part):
    type: Literal["error", "end"]
    code: Word = ""
    reason: Prose = ""
    claimed_on: Count = 0
    proof: Prose = ""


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
    at: tuple[int, int] = (0, 0)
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


def read_frame(line: str, last: Snapshot | None = None) -> Frame:
    """Raises Garbled, with the cause if the line was meant as a tick. `last` fills in for what a tick lacks."""
    try:
        return _FRAME.validate_json(line)
    except ValueError:
        return _repaired(line, last)


def _repaired(line: str, last: Snapshot | None) -> Tick:
    try:
        frame = from_json(line)
    except (ValueError, TypeError):
        raise Garbled("it is not JSON" if '"tick"' in line else "") from None
    if not isinstance(frame, dict) or frame.get("type") != "tick":
        raise Garbled
    even_rows(frame)
    flaw = ""
    for _ in range(ROUNDS):
        try:
            tick = Tick.model_validate(frame)
        except ValidationError as error:
            flaw = flaw or first_complaint(error)
            if not repair(frame, error, last):
                break
        else:
            return RepairedTick.model_construct(**dict(tick), flaw=flaw or "view.rows: some cells have no glyph")
    raise Garbled(flaw)


def read_report(event: Any) -> Report | None:
    try:
        return Report.model_validate(event)
    except ValidationError:
        return None
