"""The one search over rooms, areas and whatever else is joined by ways."""

import heapq
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Generic, TypeVar

Node = TypeVar("Node", bound=Hashable)
Way = TypeVar("Way")


@dataclass(frozen=True, slots=True)
class Route(Generic[Node, Way]):
    end: Node
    cost: float
    first: Way | None  # the way to take from the start; None at the start itself
    last: Way | None  # the way by which it arrives


def routes(start: Node, ways_from: Callable[[Node], Iterable[tuple[Way, Node, float]]]) -> Iterator[Route[Node, Way]]:
    """The cheapest route to each node, cheapest first. It goes only as far as it is read.

    `ways_from` gives each way out of a node, with where it leads and what it costs. Ties go to the way given first.
    """
    order, reached = count(), set()
    waiting: list[tuple[float, int, Node, Way | None, Way | None]] = [(0, next(order), start, None, None)]
    while waiting:
        cost, _, node, first, last = heapq.heappop(waiting)
        if node in reached:
            continue
        reached.add(node)
        yield Route(node, cost, first, last)
        for way, beyond, price in ways_from(node):
            if beyond not in reached:
                heapq.heappush(waiting, (cost + price, next(order), beyond, way if first is None else first, way))
