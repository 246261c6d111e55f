"""The game's frames as it really sends them, which is not as its API page says."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, FiniteFloat, ValidationError, WrapValidator

from agent.games.tangram.pieces import PIECES, Layout, Pose, turned

Name = Annotated[str, Field(pattern=f"(?i)^({'|'.join(PIECES)})$"), AfterValidator(str.lower)]
Coordinate = Annotated[float, Field(ge=-1000, le=1000)]


def _pair(text: Any) -> Any:
    """Godot writes a point as the string "(38, 30)"."""
    return [part.strip() for part in text.strip("() ").split(",")] if isinstance(text, str) else text


def _or_nothing(value: Any, check: Any) -> Any:
    try:
        return check(value)
    except ValidationError:
        return ""


class Position(BaseModel):
    position: Annotated[tuple[Coordinate, Coordinate], BeforeValidator(_pair)]


class Spare(BaseModel):
    rotation: FiniteFloat


class Placed(Spare):
    position: Position
    collisions: list[str] = []


class Table(BaseModel):
    on_board: dict[Name, Placed] = {}
    off_board: dict[Name, Spare] = {}

    def layout(self) -> Layout:
        poses = {}
        for name, placed in self.on_board.items():
            (x, y), (dx, dy) = placed.position.position, turned(PIECES[name].marker, placed.rotation)
            poses[name] = Pose((x - dx, y - dy), placed.rotation % 360)
        return poses


class Envelope(BaseModel):
    """What can be used of a frame even when its board is broken."""

    type: str
    message: str = ""


class Scene(BaseModel):
    objective: str = ""
    state: Table
    # A broken picture must cost neither the turn nor the call to the model.
    board_img: Annotated[str, Field(pattern=r"^iVBOR[A-Za-z0-9+/]*={0,2}$"), WrapValidator(_or_nothing)] = ""
