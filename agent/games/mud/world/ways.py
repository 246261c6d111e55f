"""The ways from the hero's room. They are found only as far as somebody asks, so a great map costs no more."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count, islice

from agent.games.mud.profile import Profile
from agent.games.mud.words import OPPOSITE, content_words
from agent.games.mud.world.body import Body
from agent.games.mud.world.location import Location
from agent.games.mud.world.map import HORIZON, Exit, RoomMap
from agent.games.mud.world.refusals import FOR_EVER, PASSING, Refusals
from agent.games.mud.world.sites import Sites
from agent.rpg import graph

Route = graph.Route[str, Exit]


class Routes(Mapping[str, Route]):
    """By the key of each room within reach, the nearest first."""

    def __init__(self, search: Iterable[Route]) -> None:
        self._search = iter(search)
        self._found: dict[str, Route] = {}
        self._keys: list[str] = []

    def _find_another(self) -> bool:
        if route := next(self._search, None):
            self._found[route.end] = route
            self._keys.append(route.end)
        return route is not None

    def __getitem__(self, key: str) -> Route:
        while key not in self._found and self._find_another():
            pass
        return self._found[key]

    def __iter__(self) -> Iterator[str]:
        for at in count():
            if at == len(self._keys) and not self._find_another():
                return
            yield self._keys[at]

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def near(self, most: int = HORIZON) -> list[str]:
        while len(self._keys) < most and self._find_another():
            pass
        return self._keys[:most]

    def steps(self, key: str) -> int:
        return int(self[key].cost)

    def first_way(self, key: str) -> str:
        first = self[key].first
        return first.way if first else ""

    def exits_to(self, key: str) -> list[Exit]:
        exits = []
        while last := self[key].last:
            exits.append(last)
            key = last.room
        return exits[::-1]


class Ways:
    def __init__(
        self,
        profile: Profile,
        rooms: RoomMap,
        sites: Sites,
        refusals: Refusals,
        location: Location,
        body: Body,
        clock: Callable[[], float],
    ) -> None:
        self._perils = set(profile.words.perils)
        self._map = rooms
        self._sites = sites
        self._refusals = refusals
        self._location = location
        self._body = body
        self._clock = clock
        self._routes: dict[bool, tuple[object, Routes]] = {}

    def is_dangerous(self, key: str) -> bool:
        """Where there are no levels to outgrow a danger by, only a deadly trap counts."""
        if not self._body.has_levels:
            return self._sites.get(key).shunned_below == FOR_EVER
        return self._sites.is_dangerous(key, self._body.level, self._clock())

    def routes(self, safe: bool = False) -> Routes:
        versions = self._map.places.version, self._refusals.version, self._sites.all.version
        moment = self._location.key, versions, self._clock() // PASSING
        if safe not in self._routes or self._routes[safe][0] != moment:
            self._routes[safe] = moment, self._search(self._refusals.find, safe)
        return self._routes[safe][1]

    def routes_despite_refusals(self) -> Routes:
        return self._search(self._refusals.is_firm, safe=False)

    def _search(self, is_barred: Callable[[str, str], object], safe: bool) -> Routes:
        def open_exits(key: str) -> Iterator[tuple[Exit, str, float]]:
            for way, beyond in self._map.onward(key):
                if not (is_barred(key, way) or (safe and self.is_dangerous(beyond))):
                    yield Exit(key, way), beyond, 1

        here = self._location.key
        return Routes(graph.routes(here, open_exits) if here in self._map.places else ())

    def nearest(self, wanted: Callable[[str], object]) -> str:
        """The key of a room within safe reach and not too far, or nothing."""
        return next(filter(wanted, islice(self.routes(safe=True), HORIZON)), "")

    def nearest_with_role(self, role: str, safe: bool = True) -> str:
        """However far it is."""
        keys = set(self._sites.with_role(role))
        return next((key for key in self.routes(safe) if key in keys), "") if keys else ""

    def beyond(self, key: str, way: str) -> set[str]:
        """The words in the name of the room that an exit leads to, where the server has told it."""
        names = self._sites.get(key).beyond
        return content_words(names.get(way, "")) if names else set()

    def trace_flight(self, origin: str) -> None:
        """The server does not say which exit a flight took. If only one fits, the map need not be cut in two."""
        key = self._location.key
        if key == origin or key in dict(self._map.onward(origin)).values():
            return
        open_ends = [way for way in self._unmapped(origin) if OPPOSITE.get(way) in self._unmapped(key)]
        named = [way for way in open_ends if self.beyond(origin, way) == content_words(self._location.room.name)]
        if len(ways := named or open_ends) == 1:
            self._map.link(origin, ways[0], key)

    def _unmapped(self, key: str) -> set[str]:
        return set(self._map.place(key).exits) - dict(self._map.onward(key)).keys()

    def sounds_perilous(self, key: str, way: str) -> bool:
        return not self._perils.isdisjoint(self.beyond(key, way))

    def untried(self, key: str) -> list[str]:
        places = self._map.places
        unknown = [way for way, beyond in places[key].exits.items() if beyond not in places]
        return [way for way in unknown if not self._refusals.find(key, way) and not self.sounds_perilous(key, way)]

    def frontier(self, way: str = "") -> list[Exit]:
        """Untried exits within safe reach: the nearest first, and likely ways back last of all."""
        onward: list[Exit] = []
        back: list[Exit] = []
        for searched, key in enumerate(self.routes(safe=True)):
            if onward and searched >= HORIZON:
                break
            for name in self.untried(key):
                if way in ("", name):
                    (back if self._map.way_back(key, name) else onward).append(Exit(key, name))
        return onward + back
