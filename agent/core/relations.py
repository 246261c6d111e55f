"""The words for space that models, operators and games share. North is up, and y grows south."""

import math
from dataclasses import dataclass

Cell = tuple[int, int]

STEPS: dict[str, Cell] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
COMPASS: dict[str, Cell] = {
    "north": (0, -1),
    "north_east": (1, -1),
    "east": (1, 0),
    "south_east": (1, 1),
    "south": (0, 1),
    "south_west": (-1, 1),
    "west": (-1, 0),
    "north_west": (-1, -1),
}
# Quarter turns clockwise from the way somebody faces.
SIDES = {"ahead": 0, "right": 1, "behind": 2, "left": 3}

# Relations that have a direction, as seen on a map or a board.
HEADINGS: dict[str, Cell] = {f"{name}_of": step for name, step in COMPASS.items()} | {
    "above": (0, -1),
    "right_of": (1, 0),
    "below": (0, 1),
    "left_of": (-1, 0),
}
RELATIONS = (*HEADINGS, "next_to", "between")


@dataclass(frozen=True)
class Place:
    """A room; or a cell, on one of a world's maps if it has several."""

    area: str = ""
    cell: Cell | None = None


def side_of(facing: str, side: str) -> str:
    """The compass point at one side of somebody who faces `facing`."""
    points = list(STEPS)
    return points[(points.index(facing) + SIDES[side]) % 4]


def bearing(origin: Cell, target: Cell) -> str:
    """The nearest of the eight compass points."""
    angle = math.atan2(target[0] - origin[0], origin[1] - target[1])
    return list(COMPASS)[round(angle / (math.pi / 4)) % 8]


def steps_between(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def within(a: Cell, b: Cell, reach: int) -> bool:
    """Whether two cells are at most `reach` apart on both axes."""
    return abs(a[0] - b[0]) <= reach and abs(a[1] - b[1]) <= reach


def shifted(cell: Cell, step: Cell, times: int = 1) -> Cell:
    return cell[0] + step[0] * times, cell[1] + step[1] * times


def whereabouts(origin: Cell, target: Cell) -> str:
    """Such as "6 steps north-east"."""
    steps = steps_between(origin, target)
    if not steps:
        return "here"
    return f"{steps} step{'s' if steps > 1 else ''} {bearing(origin, target).replace('_', '-')}"
