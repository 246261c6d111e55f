"""A recording's format: JSON lines in a row of gzip members, called segments. docs/lab.md describes the lines.

Each segment begins with a whole picture, so any moment can be read without unpacking what came before.
"""

import zlib
from collections.abc import Iterator
from typing import Annotated, Any, BinaryIO, Literal

from pydantic import BaseModel, Field

FORMAT = "questling recording"
VERSION = 1
SUFFIX = ".jsonl.gz"
GZIP = 31  # zlib's name for it
MAX_SEGMENT_BYTES = 32_000_000  # unpacked; far more than is ever written
CHUNK = 1024  # small, since damage costs the whole of the chunk that it is in

Seconds = Annotated[float, Field(ge=0, le=10**10)]


class Header(BaseModel):
    format: Literal["questling recording"]
    version: int
    name: str = ""
    game: str = ""
    started: Seconds | None = None  # on the wall clock; an episode has none
    decided_by: str = ""


class FeedEvent(BaseModel):
    """As much of a feed entry as readers rely on."""

    number: int
    kind: str
    text: str
    who: str = ""
    data: dict[str, Any] = {}


class Standing(BaseModel):
    """How the run stands. It is written apart from the pictures, so that it outlasts them."""

    status: str = ""
    leader: str = ""  # the last of model, order and autopilot to be in charge
    aim: str = ""
    carried: int = 0  # things, all kinds together
    outage: str = ""  # why no model can be had


def read_segments(file: BinaryIO, offset: int = 0) -> Iterator[tuple[int, list[bytes]]]:
    """Each segment from `offset` on: where it begins, and its whole lines. Damage or a cut ends the row."""
    while True:
        file.seek(offset)
        decompressor, text = zlib.decompressobj(GZIP), bytearray()
        try:
            while not decompressor.eof and len(text) < MAX_SEGMENT_BYTES and (chunk := file.read(CHUNK)):
                text += decompressor.decompress(chunk)
        except zlib.error:
            pass
        following = file.tell() - len(decompressor.unused_data)
        yield offset, bytes(text).split(b"\n")[:-1]
        if not decompressor.eof:
            return
        offset = following
