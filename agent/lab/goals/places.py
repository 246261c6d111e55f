"""The places that a check can name, found on the server's true map."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice, product

from agent.core.relations import Cell, shifted, within
from agent.lab.goals.geography import regions, terrain_cells
from agent.lab.goals.scenario import Scenario
from agent.servers.realm.paths import beside, flood

MOUTH_RADIUS = 6  # cells round a wall in which a cave and the open air must both be found
LEAST_CAVE, LEAST_OUTSIDE = 6, 10  # cells on either side, so that a walled niche is no cave
ROOM_SIZES = range(4, 101)
LEAST_WALLS, MOST_DOORS = 7, 2


def cells(realm: Scenario, place: str) -> set[Cell]:
    """One of PLACES, a terrain, a kind of structure that the hero has built, or somebody's name."""
    if place in PLACES:
        return set(PLACES[place](realm))
    if place in realm.rules.terrain:
        return terrain_cells(realm, place)
    if place in realm.rules.structures:
        return {thing.at for thing in realm.own(place)}
    return {player.at for player in realm.players.values() if player.name.lower() == place}


def is_near(cell: Cell, area: Iterable[Cell], reach: int) -> bool:
    return any(within(cell, other, reach) for other in area)


def _walled_cave_mouths(realm: Scenario) -> Iterator[Cell]:
    """The hero's walls that stand between a cave and the open air, with no way round nearby."""
    walls = cells(realm, "wall")
    cave, outside = realm.geography.caves, realm.geography.outdoors
    span = range(-MOUTH_RADIUS, MOUTH_RADIUS + 1)
    for wall in walls:
        nearby = {shifted(wall, step) for step in product(span, span)}
        ground = set(filter(realm.passable, nearby))
        joined_but_for_walls = set(flood(wall, (ground | (walls & nearby)).__contains__))
        sides = list(regions(ground & joined_but_for_walls))
        shuts_a_cave = any(len(side & cave) >= LEAST_CAVE and len(side & outside) < LEAST_OUTSIDE for side in sides)
        if shuts_a_cave and any(len(side & outside) >= LEAST_OUTSIDE for side in sides):
            yield wall


def _houses(realm: Scenario) -> Iterator[Cell]:
    """The floor of each room that is closed but for a door or two, mostly by the hero's walls."""
    walls = cells(realm, "wall")

    def solid(cell: Cell) -> bool:
        return cell in walls or not realm.ground(cell).walk

    def is_door(cell: Cell) -> bool:
        north, east, south, west = beside(cell)
        posts = [pair for pair in ((north, south), (east, west)) if all(map(solid, pair))]
        return not solid(cell) and any(walls.intersection(pair) for pair in posts)

    def is_floor(cell: Cell) -> bool:
        return not solid(cell) and not is_door(cell)

    unvisited = set(filter(is_floor, (side for wall in walls for side in beside(wall))))
    while unvisited:
        room = set(islice(flood(min(unvisited), is_floor), ROOM_SIZES.stop))
        unvisited -= room
        border = {side for cell in room for side in beside(cell)} - room
        walled = len(border & walls) >= max(LEAST_WALLS, len(border) / 2)
        doors = [cell for cell in border if is_door(cell)]
        if len(room) in ROOM_SIZES and walled and len(doors) <= MOST_DOORS:
            yield from room


PLACES: dict[str, Callable[[Scenario], Iterable[Cell]]] = {
    "start": lambda realm: [] if realm.respawned else [realm.start],
    "lake": lambda realm: realm.geography.lakes,
    "cave": lambda realm: realm.geography.caves,
    "walled_cave_mouth": _walled_cave_mouths,
    "house": _houses,
    "north_edge": lambda realm: [(along, 0) for along in range(realm.size)],
    "south_edge": lambda realm: [(along, realm.size - 1) for along in range(realm.size)],
    "west_edge": lambda realm: [(0, along) for along in range(realm.size)],
    "east_edge": lambda realm: [(realm.size - 1, along) for along in range(realm.size)],
}
