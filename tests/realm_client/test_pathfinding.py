"""The pathfinding, on seeded random ground, against the plainest way to the same answers."""

from itertools import pairwise

import numpy as np
import pytest

from agent.core.relations import COMPASS, STEPS, shifted
from agent.games.tiles.pathfinding import FAR, DistanceMap, Searcher, count_around, least_beside, surrounds

CORNER = 5, 9


def relaxed(costs, origin, steps):
    distance = np.full(costs.shape, FAR)
    distance[origin] = 0
    while True:
        padded = np.pad(distance, 1, constant_values=FAR)
        beside = np.min([np.roll(padded, step, (0, 1))[1:-1, 1:-1] for step in steps], axis=0)
        better = np.minimum(distance, np.where(costs > 0, beside + costs, FAR))
        if (better == distance).all():
            return distance, beside
        distance = better


@pytest.mark.parametrize("steps", [STEPS.values(), COMPASS.values()], ids=["straight", "diagonal"])
@pytest.mark.parametrize("seed", range(4))
def test_a_searcher_that_is_used_again_and_again_finds_the_cheapest_ways(seed, steps):
    rng, searcher = np.random.default_rng(seed), Searcher(diagonal=len(steps) == 8)
    for turn in range(40):
        if turn % 4 == 0:
            costs = rng.choice([0, 1, 1, 4], rng.integers(1, 45, 2)).astype(np.int32)
            origin = tuple(rng.integers(costs.shape).tolist())
        goal = tuple(rng.integers(costs.shape).tolist())
        if turn % 4 == 2:  # the hero stands, and one cell changes
            costs[goal] = not costs[goal]
        area = tuple(slice(start, start + size) for start, size in zip(CORNER, costs.shape, strict=True))
        start, end = (tuple(np.add(cell, CORNER).tolist()) for cell in (origin, goal))
        distances = DistanceMap(area, costs.copy(), start, searcher)
        distance, beside = relaxed(costs, origin, steps)
        for up_to in (False, True) if goal != origin else (False,):
            least = (beside if up_to else distance)[goal]
            for way in (distances.way(end, up_to), distances.path(end, up_to)):
                assert (way is None) == (least >= FAR)
                if way is not None:
                    assert sum(map(distances.price, way)) == least
                    assert all(shifted(to, at, -1) in steps for at, to in pairwise([start, *way]))
                    assert shifted(end, [start, *way][-1], -1) in (steps if up_to else [(0, 0)])
        assert (distances.distance == distance).all()
        assert (least_beside(distance, FAR, searcher.diagonal) == beside).all()
        assert (surrounds(costs == 4) == (count_around(costs == 4, 1) > 0)).all()
