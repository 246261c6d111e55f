"""Makes the map of a seed: hills with caves, water, forests, one network of ways, then the veins."""

from itertools import islice

import numpy as np
from numpy.typing import NDArray
from tcod.noise import Implementation, Noise
from tcod.path import dijkstra2d, hillclimb2d, maxarray

from agent.core.relations import Cell, steps_between, within
from agent.servers.realm.paths import beside, flood
from agent.servers.realm.state import Mask, RealmState

WALKED = ("grass", "floor", "mud")
TERRAIN = (*WALKED, "water", "bedrock", "tree", "bush", "clay_bank", "rock", "coal_vein", "copper_vein", "tin_vein")
CARVED = {"rock": "floor", "water": "mud", "tree": "grass", "bush": "grass"}  # what a way makes of each obstacle
# Clusters of three or four cells. Like all counts, these are for 96 x 96 cells.
SEAMS = {"coal_vein": 22, "copper_vein": 16}
TIN_BURIED = (0, 2, 0, 0)  # for each cluster, the cells of rock that hide it
SAFE_DISTANCE = 22  # from the start to the nearest lair
UNREACHED = np.iinfo(np.int32).max


def scaled(realm: RealmState, count: int) -> int:
    """In proportion to the area, but some never become none."""
    return max(1, round(count * (realm.size / 96) ** 2)) if count else 0


def generate(realm: RealmState) -> None:
    hills = _paint_terrain(realm)
    _choose_start(realm, hills)
    _connect_regions(realm)
    _lay_clay(realm)
    depth = _distance(_is(realm, "grass"), _is(realm, *WALKED))
    _lay_veins(realm, depth)
    _choose_spawn_points(realm, depth)


def cells_of(mask: Mask) -> list[Cell]:
    ys, xs = mask.nonzero()
    return list(zip(xs.tolist(), ys.tolist(), strict=True))


def _is(realm: RealmState, *terrains: str) -> Mask:
    by_glyph = np.zeros(256, bool)
    by_glyph[[ord(realm.rules.terrain[name].glyph) for name in terrains]] = True
    return by_glyph.take(realm.terrain)


def _fill(realm: RealmState, mask: Mask, terrain: str) -> None:
    realm.terrain[1:-1, 1:-1][mask[1:-1, 1:-1]] = ord(realm.rules.terrain[terrain].glyph)


def _touching(mask: Mask) -> Mask:
    return np.asarray(np.any([np.roll(mask, shift, axis) for shift in (1, -1) for axis in (0, 1)], axis=0))


def _noise(realm: RealmState, span: float, octaves: int = 2) -> NDArray[np.float32]:
    """Smooth chance between -1 and 1, with features about `span` cells across."""
    noise = Noise(2, implementation=Implementation.FBM, octaves=octaves, seed=realm.random.getrandbits(31))
    x, y = (np.arange(realm.size) / span + realm.random.uniform(0, 100) for _ in "xy")
    return noise.sample_ogrid([x, y])


def _white_noise(realm: RealmState) -> NDArray[np.float64]:
    return np.frombuffer(realm.random.randbytes(realm.size**2), np.uint8).reshape(realm.size, -1) / 256


def _distance(sources: Mask, cost: NDArray[np.generic]) -> NDArray[np.int32]:
    distance = maxarray(sources.shape)
    distance[sources] = 0
    dijkstra2d(distance, cost.astype(np.int32), 1, None, out=distance)
    return distance


def _paint_terrain(realm: RealmState) -> Mask:
    realm.terrain[:] = ord(realm.rules.terrain["bedrock"].glyph)
    everywhere = np.ones_like(realm.occupied)
    height = _noise(realm, 75, 1) + 0.3 * _noise(realm, 24, 2)
    hills: Mask = height > np.quantile(height, 0.66)
    _fill(realm, everywhere, "grass")

    damp, white_noise = _noise(realm, 30), _white_noise(realm)
    _fill(realm, white_noise < np.clip(0.1 + damp * 0.8, 0.012, 0.42), "tree")
    for name, ground in realm.rules.terrain.items():
        if name not in TERRAIN and not ground.tools:  # a rulebook's own additions
            _fill(realm, _white_noise(realm) < 0.006, name)

    water = (height < np.quantile(height, 0.06)) | _contour(_noise(realm, 110, 1) + 0.16 * _noise(realm, 22), 1.0)
    water &= ~hills
    _fill(realm, _touching(water), "grass")
    _fill(realm, _touching(water) & (_noise(realm, 9) > -0.1), "mud")
    _fill(realm, water, "water")

    _fill(realm, hills, "rock")
    meadow = _is(realm, "grass")
    shade = abs(damp + 0.05) + 12 * _white_noise(realm)  # berries like the edge of a wood
    _fill(realm, meadow & (shade < np.quantile(shade[meadow], 0.014)), "bush")
    inward = _distance(~hills, everywhere)
    tunnels = _contour(_noise(realm, 26), 0.8) & hills
    halls = (_noise(realm, 11) > 0.55) & (inward > 3)
    _fill(realm, tunnels | halls, "floor")
    return hills


def _contour(field: NDArray[np.floating], half_width: float) -> Mask:
    """A winding band of even width."""
    return np.asarray(abs(field - np.median(field)) < half_width * np.hypot(*np.gradient(field)))


def _choose_start(realm: RealmState, hills: Mask) -> None:
    """A meadow well away from the hills, and as central as may be."""
    everywhere = np.ones_like(hills)
    y, x = np.indices(hills.shape) - realm.size // 2
    from_hills = np.minimum(_distance(hills, everywhere), 16)
    openness = np.minimum(_distance(~_is(realm, "grass"), everywhere), 4)
    merit = 3 * from_hills + 8 * openness - np.hypot(x, y)
    realm.start = cells_of(merit == merit.max())[0]
    sx, sy = realm.start
    _fill(realm, np.hypot(x + realm.size // 2 - sx, y + realm.size // 2 - sy) < 3.5, "grass")


def _connect_regions(realm: RealmState) -> None:
    """Leave one network of ways: fill in the crannies, and cut a tunnel, ford or trail to every other part."""
    origin = np.zeros_like(realm.occupied)
    origin[realm.start[1], realm.start[0]] = True
    walked = _is(realm, *WALKED)
    cut_off = cells_of(walked & (_distance(origin, walked) >= UNREACHED))
    unseen, parts = set(cut_off), [realm.start]
    for cell in cut_off:
        if cell in unseen:
            part = list(flood(cell, unseen.__contains__))
            unseen.difference_update(part)
            if len(part) >= 6:
                parts.append(cell)
                continue
            for cranny in part:
                realm.paint(cranny, {"floor": "rock", "grass": "tree", "mud": "water"}[realm.terrain_at(cranny)])
    walked = _is(realm, *WALKED)
    cost = np.where(walked, 1, 10 + _white_noise(realm) * 30)
    cost[_is(realm, "bedrock")] = 0  # no way through
    distance = _distance(origin, cost)
    # The extra goals add fords and cave mouths where the way round is long.
    goals = parts + realm.random.sample(cells_of(walked), scaled(realm, 30))
    for x, y in goals:
        way = hillclimb2d(distance, (y, x), True, False)
        for row, column in way[~walked[way[:, 0], way[:, 1]]].tolist():
            if (terrain := realm.terrain_at((column, row))) not in WALKED:
                realm.paint((column, row), CARVED.get(terrain, "grass"))


def _lay_clay(realm: RealmState) -> None:
    """Clay takes the place of shallow water, so it closes no way."""
    shallows = _is(realm, "water") & _touching(_is(realm, *WALKED))
    richness = _noise(realm, 7)
    _fill(realm, shallows & (richness >= np.quantile(richness[shallows], 0.78)), "clay_bank")


def _lay_veins(realm: RealmState, depth: NDArray[np.int32]) -> None:
    def is_rock(cell: Cell) -> bool:
        return realm.terrain_at(cell) == "rock"

    def cluster(cell: Cell, terrain: str, admits: Mask) -> None:
        grown = flood(cell, lambda other: is_rock(other) and admits[other[1], other[0]])
        for other in list(islice(grown, realm.random.randint(3, 4))):
            realm.paint(other, terrain)

    rock = _is(realm, "rock")
    cover = _distance(_is(realm, *WALKED), np.ones_like(rock)) - 1  # cells of rock to dig through
    floor = _is(realm, "floor")
    deep = floor & (depth >= np.quantile(depth[floor], 0.5))
    from_deep = _distance(deep, rock) - 1
    laid: list[Cell] = []
    for number in range(max(scaled(realm, len(TIN_BURIED)), len(TIN_BURIED))):
        buried = TIN_BURIED[number % len(TIN_BURIED)]
        admits = rock & (cover >= min(buried, 1)) & (cover <= 2)
        sites = cells_of(_is(realm, "rock") & (from_deep == buried) & (cover == buried) & _touching(admits))
        choices = realm.random.sample(sites, min(len(sites), 4))
        if choices:
            laid.append(max(choices, key=lambda cell: min((steps_between(cell, c) for c in laid), default=0)))
            cluster(laid[-1], "tin_vein", admits)

    faces = cells_of(rock & (cover == 0))
    extra = {name: 8 for name, ground in realm.rules.terrain.items() if name not in TERRAIN and ground.tools}
    for terrain, count in (SEAMS | extra).items():
        for cell in realm.random.choices(faces, k=max(scaled(realm, count), 8)):
            if is_rock(cell):
                cluster(cell, terrain, rock)


def _choose_spawn_points(realm: RealmState, depth: NDArray[np.int32]) -> None:
    def some(cells: list[Cell]) -> list[Cell]:
        return realm.random.sample(cells, min(len(cells), scaled(realm, 80)))

    floor = _is(realm, "floor")
    caves = cells_of(floor)
    from_caves = _distance(floor, _is(realm, *WALKED))
    near_caves = cells_of(from_caves <= 3)
    wilds = [cell for cell in near_caves if not within(cell, realm.start, SAFE_DISTANCE)]
    realm.haunts = {
        "lair": some(wilds or [max(caves, key=lambda cell: steps_between(cell, realm.start))]),
        "camp": some(cells_of((from_caves <= 4) & (depth <= 16))),
        "nook": some([cell for cell in caves if not all(map(realm.passable, beside(cell)))]),
        "meadow": some(cells_of(_is(realm, "grass"))),
    }
