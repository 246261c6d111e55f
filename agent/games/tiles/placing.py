"""From "east of the smelter" to a cell: start at the reference, and move along the relation until the spot will do."""

from collections.abc import Iterator

import numpy as np

from agent.core.relations import COMPASS, HEADINGS, Cell, shifted, steps_between, within
from agent.core.text import spoken
from agent.games.tiles.pathfinding import FAR, DistanceMap
from agent.games.tiles.places import locate
from agent.games.tiles.snapshot import Thing
from agent.games.tiles.state import WorldState
from agent.language.intent import Intent

FURTHEST = 8
ROOMY = 40  # cells that the hero must still be able to walk to


def anchor(state: WorldState, name: str, intent: Intent) -> Cell | None:
    if name == "me":
        return intent.cell or state.at
    return locate(state, name)


def _around(centre: Cell) -> list[Cell]:
    span = range(-4, 5)
    cells = [shifted(centre, (dx, dy)) for dx in span for dy in span if dx or dy]
    return sorted(cells, key=lambda cell: (cell[0] - centre[0]) ** 2 + (cell[1] - centre[1]) ** 2)


def _between(a: Cell, b: Cell) -> list[Cell]:
    """The line from one to the other, from its middle outward."""
    length = max(abs(a[0] - b[0]), abs(a[1] - b[1]))
    along = sorted(range(1, length), key=lambda i: abs(2 * i - length))
    return [(round(a[0] + (b[0] - a[0]) * i / length), round(a[1] + (b[1] - a[1]) * i / length)) for i in along]


def _candidates(state: WorldState, intent: Intent) -> list[Cell]:
    relation, reference = intent.args.get("relation", "next_to"), intent.args.get("reference", "me")
    origin = anchor(state, reference, intent)
    if origin is None:
        return []
    if relation in HEADINGS:
        return [shifted(origin, HEADINGS[relation], steps) for steps in range(1, FURTHEST + 1)]
    if relation != "between":
        return _around(origin)
    other = intent.args.get("other", "me")
    second = state.find_all(other)[1:] if other == reference else []  # "between the walls"
    end = second[0].at if second else anchor(state, other, intent)
    return _between(origin, end) if end else []


def _passable(state: WorldState, cell: Cell) -> bool:
    return state.map.walkable(cell) and not state.landmarks.solid[cell]


def is_free(state: WorldState, cell: Cell) -> bool:
    refused = state.memory.scarcity.find(f"cell:{cell[0]},{cell[1]}", state.now)
    return state.map.walkable(cell) and not (state.landmarks.at(cell) or state.occupied(cell) or refused)


def is_gap(state: WorldState, cell: Cell) -> bool:
    """Whether the open ground around a cell is in more than one piece, so that filling it may close a way."""
    ring = [_passable(state, shifted(cell, step)) for step in COMPASS.values()]
    sides = range(0, len(ring), 2)  # the corners lie between them
    pieces = [side for side in sides if ring[side] and not (ring[side - 1] and ring[side - 2])]
    return len(pieces) > 1


def walls_in(state: WorldState, cell: Cell) -> bool:
    if not is_gap(state, cell) or steps_between(state.at, cell) > 2 * FURTHEST:
        return False
    area = state.map.around(state.at, 2 * FURTHEST)
    costs = (state.map.walks[state.map.glyphs[area]] & ~state.landmarks.solid[area]).astype(np.int32)
    costs[cell[0] - area[0].start, cell[1] - area[1].start] = 0
    return cell == state.at or bool(
        np.count_nonzero(DistanceMap(area, costs, state.at, state.ways.searcher).distance < FAR) < ROOMY
    )


def can_bear(state: WorldState, kind: str, cell: Cell) -> bool:
    """As it is, or once it has been dug out."""
    ground = state.map.terrain(cell)
    is_dug_out = ground and state.blows(ground) and state.takes(kind, ground.leaves or "")
    return (state.takes(kind, state.map.name_at(cell)) or bool(is_dug_out)) and not state.landmarks.solid[cell]


def berths(state: WorldState, kind: str, partner: Thing | None) -> Iterator[Cell]:
    """Cells for a structure, free or to be dug out: near the hero, or within one reach with a partner."""
    distances = next(state.ways.distance_maps())
    benches = [shifted(partner.at, side) for side in COMPASS.values()] if partner else [state.at]
    benches = [cell for cell in benches if all(cell) and distances.cost(cell) < FAR]
    for cell in _around(partner.at if partner else state.at)[:24]:
        ground = state.map.terrain(cell)
        if not (ground and can_bear(state, kind, cell)) or state.ways.barred[cell]:
            continue
        workable = not partner or any(bench != cell and within(bench, cell, 1) for bench in benches)
        if workable and (state.has_tool or not (ground.walk and walls_in(state, cell))):
            yield cell


def spots(state: WorldState, intent: Intent, building: bool = False) -> Iterator[Cell]:
    """Free cells that fit the intent's relation and can be reached, the best first; then those to be dug out."""
    cells = _candidates(state, intent)
    if building and "relation" not in intent.args:
        cells.sort(key=lambda cell: steps_between(state.at, cell) > 1)
    for cell in cells:
        if not is_free(state, cell) or (building and walls_in(state, cell)):
            continue
        if building and "relation" not in intent.args and is_gap(state, cell):
            continue  # nobody asked for a passage to be blocked
        if state.ways.route(cell, beside=building) is not None:
            yield cell
    is_anywhere = building and state.work.step and "relation" not in intent.args
    if is_anywhere and is_free(state, state.at) and not is_gap(state, state.at):
        yield state.at  # the end of a tunnel
    if is_anywhere or (building and "relation" in intent.args):
        yield from (
            cell for cell in cells if _clearable(state, cell) and state.ways.route(cell, beside=True) is not None
        )


def _clearable(state: WorldState, cell: Cell) -> bool:
    ground = state.map.terrain(cell)
    return bool(
        ground and not ground.walk and ground.leaves and state.blows(ground) and state.rules.terrain[ground.leaves].walk
    )


def unknown_landmark(state: WorldState, intent: Intent) -> str:
    named = (intent.args[role] for role in ("reference", "other") if role in intent.args)
    return next((name for name in named if not anchor(state, name, intent)), "")


def no_spot(state: WorldState, intent: Intent) -> str:
    name = unknown_landmark(state, intent)
    return f"you know of no {spoken(name)}" if name else "there is no free spot there"
