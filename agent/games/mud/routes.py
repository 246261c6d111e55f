"""The ways from one room to all others. They are found only as far as somebody asks, so a great map costs no more."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count, islice

HORIZON = 400  # the nearest rooms, among which the hero looks for whatever it needs


@dataclass(frozen=True)
class Route:
    steps: int
    first: str  # the exit to take from here
    last: tuple[str, str] = "", ""  # the room before its end, and the exit from that


class Routes(Mapping[str, Route]):
    """By the key of each room within reach, the nearest first."""

    def __init__(self, origin: str, onward: Callable[[str], Iterable[tuple[str, str]]]) -> None:
        """`onward` gives the exits of a room that may be taken, each with the room beyond."""
        self._onward = onward
        self._found = {origin: Route(0, "")} if origin else {}
        self._keys = list(self._found)
        self._unsearched = deque(self._found)

    def _search_on(self) -> None:
        key = self._unsearched.popleft()
        route = self._found[key]
        for way, beyond in self._onward(key):
            if beyond not in self._found:
                self._found[beyond] = Route(route.steps + 1, route.first or way, (key, way))
                self._keys.append(beyond)
                self._unsearched.append(beyond)

    def __getitem__(self, key: str) -> Route:
        while key not in self._found and self._unsearched:
            self._search_on()
        return self._found[key]

    def __iter__(self) -> Iterator[str]:
        for at in count():
            while at == len(self._keys) and self._unsearched:
                self._search_on()
            if at == len(self._keys):
                return
            yield self._keys[at]

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def near(self, most: int = HORIZON) -> dict[str, Route]:
        return {key: self._found[key] for key in islice(self, most)}

    def exits_to(self, key: str) -> list[tuple[str, str]]:
        """Each room on the way, with the exit to take from it."""
        exits = []
        while self[key].steps:
            exits.append(self[key].last)
            key = self[key].last[0]
        return exits[::-1]
