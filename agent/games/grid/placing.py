"""From "east of the smelter" to a cell: start at the reference, and move along the relation until the spot will do."""

from collections.abc import Iterator

import numpy as np

from agent.core.intent import Intent
from agent.core.relations import COMPASS, HEADINGS, Cell, shifted, steps_between, within
from agent.core.text import spoken
from agent.games.grid.flood import FAR, Flood
from agent.games.grid.frames import Thing
from agent.games.grid.scene import Scene

FURTHEST = 8
ROOMY = 40  # cells that the hero must still be able to walk to


def _anchor(scene: Scene, name: str, intent: Intent) -> Cell | None:
    if name == "me":
        return intent.number("x", scene.at[0]), intent.number("y", scene.at[1])
    if thing := scene.find(name):
        return thing.at
    found = scene.nearest(scene.sources.get(name, name))
    return found[0] if found else None


def _around(centre: Cell) -> list[Cell]:
    span = range(-4, 5)
    cells = [shifted(centre, (dx, dy)) for dx in span for dy in span if dx or dy]
    return sorted(cells, key=lambda cell: (cell[0] - centre[0]) ** 2 + (cell[1] - centre[1]) ** 2)


def _between(a: Cell, b: Cell) -> list[Cell]:
    """The line from one to the other, from its middle outward."""
    length = max(abs(a[0] - b[0]), abs(a[1] - b[1]))
    along = sorted(range(1, length), key=lambda i: abs(2 * i - length))
    return [(round(a[0] + (b[0] - a[0]) * i / length), round(a[1] + (b[1] - a[1]) * i / length)) for i in along]


def _candidates(scene: Scene, intent: Intent) -> list[Cell]:
    relation, reference = intent.args.get("relation", "next_to"), intent.args.get("reference", "me")
    anchor = _anchor(scene, reference, intent)
    if anchor is None:
        return []
    if relation in HEADINGS:
        return [shifted(anchor, HEADINGS[relation], steps) for steps in range(1, FURTHEST + 1)]
    if relation != "between":
        return _around(anchor)
    other = intent.args.get("other", "me")
    second = scene.find(other, 2) if other == reference else None  # "between the walls"
    end = second.at if second else _anchor(scene, other, intent)
    return _between(anchor, end) if end else []


def _passable(scene: Scene, cell: Cell) -> bool:
    return scene.atlas.walkable(cell) and not scene.landmarks.solid[cell]


def is_free(scene: Scene, cell: Cell) -> bool:
    refused = scene.memory.scarcity.find(f"cell:{cell[0]},{cell[1]}", scene.now)
    return scene.atlas.walkable(cell) and not (scene.landmarks.at(cell) or scene.occupied(cell) or refused)


def is_gap(scene: Scene, cell: Cell) -> bool:
    """Whether the open ground around a cell is in more than one piece, so that filling it may close a way."""
    ring = [_passable(scene, shifted(cell, step)) for step in COMPASS.values()]
    return sum(ring[side] and not (ring[side - 1] and ring[side - 2]) for side in range(0, 8, 2)) > 1


def walls_in(scene: Scene, cell: Cell) -> bool:
    if not is_gap(scene, cell) or steps_between(scene.at, cell) > 2 * FURTHEST:
        return False
    area = scene.atlas.around(scene.at, 2 * FURTHEST)
    costs = (scene.atlas.walks[scene.atlas.glyphs[area]] & ~scene.landmarks.solid[area]).astype(np.int32)
    costs[cell[0] - area[0].start, cell[1] - area[1].start] = 0
    return cell == scene.at or bool(
        np.count_nonzero(Flood(area, costs, scene.at, scene.searcher).distance < FAR) < ROOMY
    )


def berths(scene: Scene, kind: str, partner: Thing | None) -> Iterator[Cell]:
    """Cells for a structure, free or to be dug out: near the hero, or within one reach with a partner."""
    flood, takes = next(scene.floods()), [scene.rules.terrain[name] for name in scene.rules.structures[kind].on]
    benches = [shifted(partner.at, side) for side in COMPASS.values()] if partner else [scene.at]
    benches = [cell for cell in benches if all(cell) and flood.cost(cell) < FAR]
    for cell in _around(partner.at if partner else scene.at)[:24]:
        ground = scene.atlas.terrain(cell)
        if not ground or ground.bridge or flood.price(cell) >= FAR or (takes and ground not in takes):
            continue
        workable = not partner or any(bench != cell and within(bench, cell, 1) for bench in benches)
        if workable and (scene.has_tool or not (ground.walk and walls_in(scene, cell))):
            yield cell


def spots(scene: Scene, intent: Intent, building: bool = False) -> Iterator[Cell]:
    """Free cells that fit the intent's relation and can be reached, the best first; then those to be dug out."""
    cells = _candidates(scene, intent)
    if building and "relation" not in intent.args:
        cells.sort(key=lambda cell: steps_between(scene.at, cell) > 1)
    for cell in cells:
        if not is_free(scene, cell) or (building and walls_in(scene, cell)):
            continue
        if building and "relation" not in intent.args and is_gap(scene, cell):
            continue  # nobody asked for a passage to be blocked
        if scene.route(cell, beside=building) is not None:
            yield cell
    if building and "relation" in intent.args:
        yield from (cell for cell in cells if _clearable(scene, cell) and scene.route(cell, beside=True) is not None)


def _clearable(scene: Scene, cell: Cell) -> bool:
    ground = scene.atlas.terrain(cell)
    return bool(
        ground and not ground.walk and ground.leaves and scene.blows(ground) and scene.rules.terrain[ground.leaves].walk
    )


def unknown_landmark(scene: Scene, intent: Intent) -> str:
    named = (intent.args[role] for role in ("reference", "other") if role in intent.args)
    return next((name for name in named if not _anchor(scene, name, intent)), "")


def no_spot(scene: Scene, intent: Intent) -> str:
    name = unknown_landmark(scene, intent)
    return f"you know of no {spoken(name)}" if name else "there is no free spot there"
