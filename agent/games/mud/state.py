"""All that the hero knows of the moment: the room, the body, the fight. Skills read it; the server's words write it."""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from dataclasses import replace

from agent.core.skill import Event
from agent.games.mud.map import DARK, Room, RoomMap, Route, Thing
from agent.games.mud.profile import Profile, fill
from agent.games.mud.words import DIRECTIONS, SHORT, bare, keyword
from agent.memory import Memory
from agent.memory.cells import Place
from agent.memory.scarcity import Lack

LASTING = 900.0  # seconds for which a refusal is believed
PASSING = 20.0
FIGHT_FADES = 8.0  # a fight in which nothing has been heard for so long is over
RESTED = 20  # moves
MOST_DIGITS = 12  # of a gauge or a blow: a far greater number would overflow `share`
MARKS = {"rooms": (5, 10, 25, 60, 100, 250, 1000), "kills": (1, 5, 25, 100)}


class MudState:
    def __init__(self, name: str, profile: Profile, memory: Memory) -> None:
        self.name = name
        self.profile = profile
        self.memory = memory
        self.map = RoomMap(memory.cells.places)
        self.places = memory.cells.places
        self.now = 0.0

        self.here = ""
        self.room = Room("")
        self.heading = ""  # the exit just taken, until a room is shown
        self.shown = 0  # how many rooms have been shown
        self.players: dict[str, None] = {}  # the last hundred met
        self.reply = ""  # to the hero's last command
        self.glimpsed: list[str] = []  # items that the last close look listed
        self.curious = False  # the reply to the next command is worth the model's attention
        self.learned: deque[str] = deque(maxlen=2)  # such replies, which outlast the stream of events

        self.stats: dict[str, int] = {}  # health, moves, level and the like, some with a max_ beside them
        self.gauged = 0.0  # when the moves were last told
        self.carried: list[str] | None = None
        self.worn: list[str] = []
        self.lying = False
        self.tired = False

        self.foe = ""
        self.chose_fight = False
        self.wounds = 0  # blows aimed at the hero in this fight
        self.hardest_blow = 0
        self.attackers: deque[str] = deque(maxlen=20)  # some servers list a creature as they do a stone
        self.kills = 0
        self.easy: dict[str, bool] = {}  # the server's verdict on each kind of creature
        self.tries = 0  # of exits and leads that were new
        self._clash = 0.0

        self.numbered = bool(profile.dialect.nth)
        self.hazard: Callable[[str], str] = lambda command: ""  # why a command would harm the server
        self._survey: tuple[object, dict[str, Route], list[tuple[str, str]]] = None, {}, []

    # Rooms

    def see(self, room: Room) -> Iterator[Event]:
        origin, way, known = self.here, self.heading, len(self.places)
        self.tries += bool(way and not self.place(origin).exits.get(way))
        self.here, self.room, self.heading = self.map.enter(room, origin, way, self.now), room, ""
        self.shown += 1
        for thing in room.things:
            self._meet(thing)
        if self.here != origin:
            self.calm()
        if len(self.places) > known:
            yield Event("room", f"Found {room.name}")
            yield from self.marks("rooms", len(self.places))

    def marks(self, what: str, count: int) -> list[Event]:
        return [Event("milestone", f"{what}_{count}")] if count in MARKS[what] else []

    def exits(self) -> list[str]:
        return list(self.place(self.here).exits)

    def place(self, key: str) -> Place:
        """A blank one before the hero is anywhere."""
        return self.places.get(key, Place("", 0))

    def way(self, command: str) -> str:
        """The exit that a command takes, if it is a move."""
        command = SHORT.get(command.lower(), command.lower())
        return next((way for way in (*self.exits(), *DIRECTIONS) if way.lower() == command), "")

    @property
    def dark(self) -> bool:
        return self.room.name == DARK

    def routes(self) -> dict[str, Route]:
        return self._surveyed()[0]

    def frontier(self) -> list[tuple[str, str]]:
        """Untried exits within reach, each with its room: the nearest first, and likely ways back last of all."""
        return self._surveyed()[1]

    def _surveyed(self) -> tuple[dict[str, Route], list[tuple[str, str]]]:
        moment = self.here, self.places.version, self.memory.scarcity.lacks.version, self.now // PASSING
        if self._survey[0] != moment:
            routes, likely = self.map.routes(self.here, self.lack), self.map.ways_back()
            untried = [
                (key, way)
                for key in routes
                for way, beyond in self.places[key].exits.items()
                if beyond not in self.places and not self.lack(key, way)
            ]
            self._survey = moment, routes, sorted(untried, key=lambda edge: edge in likely)
        return self._survey[1:]

    # Refusals

    def lack(self, room: str, command: str) -> Lack | None:
        return self.memory.scarcity.find(f"{room} > {command}", self.now)

    def bar(self, room: str, command: str, reason: str, seconds: float = LASTING) -> None:
        lack = Lack(f"{command}: {reason}", "a while has passed", self.now + seconds)
        self.memory.scarcity.lacks.put(f"{room} > {command}", lack)

    # Things

    def things(self, *kinds: str) -> list[Thing]:
        return [thing for thing in self.room.things if thing.kind in kinds]

    def hostile(self, name: str) -> bool:
        return bare(name) in self.attackers

    def add(self, thing: Thing) -> None:
        self._meet(thing)
        self.furnish([*self.room.things, thing])

    def remove(self, name: str) -> None:
        things = self.room.things
        if gone := next((thing for thing in things if bare(thing.name) == bare(name)), None):
            at = things.index(gone)
            self.furnish(things[:at] + things[at + 1 :])

    def furnish(self, things: list[Thing]) -> None:
        self.room = replace(self.room, things=things[-100:])

    def _meet(self, thing: Thing) -> None:
        if thing.kind == "person":
            self.players = dict.fromkeys([*self.players, thing.name.lower()][-100:])

    def pack(self) -> Counter[str]:
        return Counter(map(bare, self.carried or ()))

    def carry(self, names: list[str]) -> Iterator[Event]:
        known, before = self.carried is not None, self.pack() + Counter(map(bare, self.worn))
        self.carried = names
        if known and (gained := self.pack() - before):
            yield Event("gain", f"Got {', '.join(gained)}", data={"items": dict(gained)})

    def namings(self, thing: Thing, ordinal: int = 1, twins: int = 1) -> list[str]:
        """What to call a thing in a command, the likeliest first."""
        dialect = self.profile.dialect
        words = [bare(thing.name)] if dialect.whole_names else [*thing.words, keyword(thing.name)]
        form = dialect.nth if ordinal > 1 else dialect.first if twins > 1 else "{word}"
        return [fill(form, word=word, n=ordinal) for word in dict.fromkeys(words) if word]

    # The body

    def note(self, stats: dict[str, int]) -> None:
        stats = {name: value for name, value in stats.items() if abs(value) < 10**MOST_DIGITS}
        self.stats |= stats
        self.gauged = self.now if "moves" in stats else self.gauged
        self.tired &= stats.get("moves", 0) < RESTED
        for name in ("health", "moves"):
            if name in stats and f"max_{name}" not in stats:  # many prompts give no most
                self.stats[f"max_{name}"] = max(stats[name], self.stats.get(f"max_{name}", 0))

    def share(self, name: str) -> float:
        """How full a gauge is. One that the server does not show counts as full."""
        most = self.stats.get(f"max_{name}", 0)
        return self.stats.get(name, most) / most if most > 0 else 1

    def clash(self, foe: str) -> None:
        self.foe, self._clash = foe, self.now

    def calm(self) -> None:
        self.foe, self.chose_fight, self.wounds, self.hardest_blow = "", False, 0, 0

    def age(self, now: float) -> None:
        self.now = now
        if self.foe and now - self._clash > FIGHT_FADES:
            self.calm()
