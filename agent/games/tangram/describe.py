"""The board in words: relations, and never coordinates."""

from shapely import Polygon

from agent.core.relations import bearing
from agent.core.text import spoken
from agent.games.tangram.pieces import PIECES, SIZE, Layout, outline
from agent.games.tangram.placing import IN_PLACE, Wish

TOUCHING = 2.0  # units
POINTING = "up", "up-right", "right", "down-right", "down", "down-left", "left", "up-left"
SIDES = {"north": "above", "east": "right_of", "south": "below", "west": "left_of"}
THIRDS = (
    ("bottom left", "bottom", "bottom right"),
    ("left", "centre", "right"),
    ("top left", "top", "top right"),
)


def relation_of(point: str) -> str:
    """The word on a board for a point of the compass."""
    return SIDES.get(point, f"{point}_of")


def looks(name: str, rotation: float) -> str:
    piece = PIECES[name]
    pointing = "" if piece.points is None else f", pointing {POINTING[round((piece.points + rotation) / 45) % 8]}"
    return f"{piece.shape}, rotation {rotation % 360:.0f}{pointing}"


def board_in_words(layout: Layout) -> tuple[str, ...]:
    shapes = {name: Polygon(outline(name, pose)) for name, pose in layout.items()}
    # The shared compass has y growing south.
    cells = {name: (round(pose.origin[0]), -round(pose.origin[1])) for name, pose in layout.items()}
    lines = []
    for name, pose in layout.items():
        column, row = (min(2, max(0, int(3 * along / SIZE))) for along in pose.origin)
        parts = [f"{name} ({looks(name, pose.rotation)}) at the {THIRDS[row][column]}"]
        gaps = sorted((shapes[name].distance(shapes[other]), other) for other in layout if other != name)
        for gap, other in [pair for pair in gaps if pair[0] <= TOUCHING] or gaps[:1]:
            relation = spoken(relation_of(bearing(cells[other], cells[name])))
            distance = "touching" if gap <= TOUCHING else f"{gap:.0f} apart"
            parts.append(f"{relation} {other} ({distance})")
        lines.append(", ".join(parts))
    return tuple(lines)


def wish_in_words(wish: Wish, layout: Layout) -> str:
    if wish.relation == IN_PLACE:
        where = "where it is" if wish.piece in layout else "in the middle"
    else:
        where = f"{spoken(wish.relation)} {' and '.join(filter(None, (wish.reference, wish.other)))}"
    return f"{wish.piece} {where}, turned {wish.rotation:.0f}"
