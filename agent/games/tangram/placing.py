"""From "right of blue" to coordinates.

The moving piece is shrunk to its origin and the others are grown by as much. What is left of the board is all
the places where the origin may go, so a slide is one line cut by that space, with no steps to take.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from shapely import LineString, MultiPoint, Point, box, union_all
from shapely.geometry.base import BaseGeometry
from shapely.ops import nearest_points

from agent.core.relations import HEADINGS
from agent.games.tangram.pieces import SIZE, Layout, Pose, Spot, outline

GAPS = 0.5, 1.0, 2.0  # the game counts touching as a collision; each nudge leaves the next gap
OTHER_GAPS = 3.0, 6.0  # for other spots, once nudging has failed
AWAY = 10  # another spot is at least this far from all that were refused
REACH = 20  # about how far apart two pieces' origins are, side by side
CENTRE = SIZE / 2, SIZE / 2
IN_PLACE = "in_place"


@dataclass(frozen=True)
class Wish:
    piece: str
    rotation: float
    relation: str = IN_PLACE  # or one of core.relations
    reference: str = ""
    other: str = ""


class FreeSpace:
    """Where the origin of the piece in a wish can go, leaving `gap` all round."""

    def __init__(self, wish: Wish, layout: Layout, gap: float) -> None:
        corners = outline(wish.piece, Pose((0, 0), wish.rotation))
        self.overlaps = {
            name: MultiPoint([(x - dx, y - dy) for x, y in outline(name, pose) for dx, dy in corners]).convex_hull
            for name, pose in layout.items()
            if name != wish.piece
        }
        self.taken = {name: overlap.buffer(gap, quad_segs=4) for name, overlap in self.overlaps.items()}
        left, bottom, right, top = MultiPoint(corners).bounds
        board = box(gap - left, gap - bottom, SIZE - gap - right, SIZE - gap - top)
        self.free = board.difference(union_all(list(self.taken.values())))

    def beside(self, name: str) -> BaseGeometry:
        return self.free.intersection(self.taken[name].buffer(0.05))

    def slide(self, reference: str, start: Spot, end: Spot) -> Spot | None:
        """The first clear spot on the way. Only a piece that lies between may keep it from the reference."""
        spot = _nearest(self.free.intersection(LineString([start, end])), start)
        if not spot:
            return None
        beyond = LineString([start, spot]).difference(self.taken[reference])
        return spot if beyond.length < 0.05 or any(map(beyond.intersects, self.overlaps.values())) else None


def tries(wish: Wish, layout: Layout) -> Iterator[tuple[Pose, bool]]:
    """Where to put the piece, and whether that is as wished: the best spot, then nudges, then other spots."""
    refused: list[Spot] = []
    for gap in GAPS:
        if found := _find(wish, layout, FreeSpace(wish, layout, gap)):
            refused.append(found[0])
            yield Pose(found[0], wish.rotation), found[1]
    for gap in OTHER_GAPS:
        elsewhere = FreeSpace(wish, layout, gap).free.difference(MultiPoint(refused).buffer(AWAY))
        if spot := _nearest(elsewhere, refused[0] if refused else CENTRE):
            refused.append(spot)
            yield Pose(spot, wish.rotation), False


def _find(wish: Wish, layout: Layout, space: FreeSpace) -> tuple[Spot, bool] | None:
    if not wish.reference:
        spot = _nearest(space.free, layout[wish.piece].origin if wish.piece in layout else CENTRE)
        return spot and (spot, True)
    start = layout[wish.reference].origin
    other = layout[wish.other].origin if wish.other else None
    beside = space.beside(wish.reference)
    if wish.relation in HEADINGS:
        dx, south = HEADINGS[wish.relation]
        dy = -south
        ideal = start[0] + dx * REACH, start[1] + dy * REACH
        ahead = [(start[0] + (dx + side * dy) * SIZE, start[1] + (dy - side * dx) * SIZE) for side in (-1, 0, 1)]
        that_side = beside.intersection(MultiPoint([start, *ahead]).convex_hull)
        slid = space.slide(wish.reference, start, ahead[1])
        spot = (other and _nearest(that_side, other)) or slid or _nearest(that_side, ideal)
    elif other:
        ideal = other
        spot = space.slide(wish.reference, start, other)
        if wish.relation != "between":
            spot = _nearest(beside.intersection(space.beside(wish.other)), CENTRE) or spot
    else:
        ideal = CENTRE
        spot = _nearest(beside, start)
    if spot:
        return spot, True
    spot = _nearest(beside, ideal) or _nearest(space.free, start)
    return spot and (spot, False)


def _nearest(area: BaseGeometry, to: Spot) -> Spot | None:
    if area.is_empty:
        return None
    point = nearest_points(area, Point(to))[0]
    return point.x, point.y
