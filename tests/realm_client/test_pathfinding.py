"""The pathfinding, on seeded random ground, against the plainest way to the same answers."""

from itertools import pairwise

import numpy as np
import pytest

from agent.core.relations import steps_between
from agent.games.tiles.pathfinding import FAR, DistanceMap, Searcher, count_around, least_beside, surrounds

CORNER = 5, 9


def relaxed(costs, origin):
    distance = np.full(costs.shape, FAR)
    distance[origin] = 0
    while True:
        padded = np.pad(distance, 1, constant_values=FAR)
        beside = np.min([padded[2:, 1:-1], padded[:-2, 1:-1], padded[1:-1, 2:], padded[1:-1, :-2]], axis=0)
        better = np.minimum(distance, np.where(costs > 0, beside + costs, FAR))
        if (better == distance).all():
            return distance, beside
        distance = better


@pytest.mark.parametrize("seed", range(4))
def test_a_searcher_that_is_used_again_and_again_finds_the_cheapest_ways(seed):
    rng, searcher = np.random.default_rng(seed), Searcher()
    for turn in range(40):
        if turn % 4 == 0:
            costs = rng.choice([0, 1, 1, 4], rng.integers(1, 45, 2)).astype(np.int32)
            origin = tuple(rng.integers(costs.shape).tolist())
        goal = tuple(rng.integers(costs.shape).tolist())
        if turn % 4 == 2:  # the hero stands, and one cell changes
            costs[goal] = not costs[goal]
        area = tuple(slice(start, start + size) for start, size in zip(CORNER, costs.shape, strict=True))
        start, end = (tuple(np.add(cell, CORNER).tolist()) for cell in (origin, goal))
        distances, (distance, beside) = DistanceMap(area, costs.copy(), start, searcher), relaxed(costs, origin)
        for up_to in (False, True) if goal != origin else (False,):
            least = (beside if up_to else distance)[goal]
            for way in (distances.way(end, up_to), distances.path(end, up_to)):
                assert (way is None) == (least >= FAR)
                if way is not None:
                    assert sum(map(distances.price, way)) == least
                    assert all(steps_between(*pair) == 1 for pair in pairwise([start, *way]))
                    assert steps_between([start, *way][-1], end) == up_to
        assert (distances.distance == distance).all()
        assert (least_beside(distance, FAR) == beside).all()
        assert (surrounds(costs == 4) == (count_around(costs == 4, 1) > 0)).all()
