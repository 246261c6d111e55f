"""The seven pieces. The board runs 0-100 on both axes with y up, and a positive rotation is clockwise."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

Spot = tuple[float, float]

SIZE = 100
PIXELS = 3.37, 3.22  # in one unit: units are not square, so pieces turn in pixels


@dataclass(frozen=True)
class Piece:
    """Measured in pixels from its origin, at rotation 0."""

    shape: str
    corners: tuple[Spot, ...]
    marker: Spot = (0, 0)  # the game reports this point, but a `play` places the origin
    points: int | None = None  # where a triangle's right angle points, in degrees clockwise from up


# Largest first, which is the order in which the autopilot plays them.
PIECES = {
    "red": Piece("large triangle", ((0, 25.6), (-51.2, -25.6), (51.2, -25.6)), (-0.25, -4), 0),
    "cream": Piece("large triangle", ((0.08, 25.68), (-51.12, -25.52), (51.28, -25.52)), (0, -3.25), 0),
    "blue": Piece("medium triangle", ((-18.1, 0), (18.1, 36.2), (18.1, -36.2)), (3.01, -1.24), 270),
    "purple": Piece("square", ((-17.85, 18.92), (18.92, 18.92), (18.07, -16.78), (-18.28, -17.16))),
    "brown": Piece("parallelogram", ((-12.8, 12.8), (38.4, 12.8), (12.8, -12.8), (-38.4, -12.8))),
    "green": Piece("small triangle", ((0, 12.8), (-25.6, -12.8), (25.6, -12.8)), points=0),
    "yellow": Piece("small triangle", ((0, 16), (-25.6, -9.6), (25.6, -9.6)), points=0),
}


@dataclass(frozen=True)
class Pose:
    origin: Spot
    rotation: float


Layout = Mapping[str, Pose]  # the pieces on the board


def turned(pixels: Spot, rotation: float) -> Spot:
    """An offset within a piece, as units on the board."""
    (x, y), sin, cos = pixels, math.sin(math.radians(rotation)), math.cos(math.radians(rotation))
    return (x * cos + y * sin) / PIXELS[0], (y * cos - x * sin) / PIXELS[1]


def outline(name: str, pose: Pose) -> list[Spot]:
    offsets = (turned(corner, pose.rotation) for corner in PIECES[name].corners)
    return [(pose.origin[0] + x, pose.origin[1] + y) for x, y in offsets]
