"""The frames of Dark Pawns, in all versions. What a version leaves out is None, and what it adds is ignored."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from agent.core.text import one_line
from agent.games.mud.words import plain

Name = Annotated[str, AfterValidator(lambda text: one_line(plain(text), 120))]


class Frame(BaseModel):
    type: str
    data: dict[str, Any] | None = None
    seq: int | None = None  # only later servers count their frames
    summary: str = ""


class Player(BaseModel):
    name: Name = ""
    health: int | None = None
    max_health: int | None = None
    level: int | None = None
    moves: int | None = Field(None, alias="move")
    max_moves: int | None = Field(None, alias="max_move")


class Chamber(BaseModel):
    vnum: int
    name: Name
    description: str = ""
    exits: list[Name] | None = None
    players: list[Name] | None = None
    mobs: list[Name] | None = None
    items: list[Name] | None = None


class State(BaseModel):
    player: Player
    room: Chamber


class Entity(BaseModel):
    name: Name
    target_string: Name = ""
    fighting: bool = False


class Fight(BaseModel):
    fighting: bool = True
    target: Name = ""


class Vars(BaseModel):
    model_config = ConfigDict(alias_generator=str.upper)

    health: int | None = None
    max_health: int | None = None
    level: int | None = None
    experience: int | None = Field(None, alias="EXP")
    moves: int | None = Field(None, alias="MOVE")
    max_moves: int | None = Field(None, alias="MAX_MOVE")
    room_vnum: int | None = None
    room_exits: list[Name] | None = None
    room_mobs: list[Entity] | None = None
    room_items: list[Entity] | None = None
    inventory: list[Entity] | None = None
    equipment: dict[str, Entity] | None = None
    fighting: bool | Fight | None = None


class Choice(BaseModel):
    key: Name
    label: Name = ""


class Question(BaseModel):
    stage: Name
    prompt: str = ""
    options: dict[Name, Name] | list[Choice] | None = None


VARIABLES = [field.alias for field in Vars.model_fields.values()]


def numbers(frame: Player | Vars) -> dict[str, int]:
    return {name: value for name, value in frame if type(value) is int and name != "room_vnum"}
