"""Where the hero is, the step that it is taking, and who and what is with it."""

from collections.abc import Callable
from dataclasses import replace

from agent.core.relations import Place
from agent.games.mud.words import ARTICLE, DIRECTIONS, SHORT, bare, content_words
from agent.games.mud.world.map import DARK, Room, RoomMap, Thing, Underway
from agent.memory import Memory
from agent.rpg.capabilities import Being
from agent.rpg.people import meet

MOST_THINGS = MOST_PLAYERS = 100
MOST_VOUCHED = 200


class Location:
    def __init__(self, rooms: RoomMap, memory: Memory, clock: Callable[[], float], go: str = "") -> None:
        self._go = go.partition("{")[0]  # the words that may stand before an exit
        self._map = rooms
        self._memory = memory
        self._clock = clock
        self.key = ""
        self.room = Room("")
        self.heading = ""  # the exit just taken, until a room is shown
        self.underway: Underway | None = None
        self.shown = 0  # how many rooms have been shown
        self.shown_at = 0.0
        self.furnished_at = 0.0  # when its things last changed
        self.tries = 0  # of exits and leads that were new
        self.players: dict[str, str] = {}  # the last met: each name in lower case, and as the server spells it
        self.vouched: dict[str, str] = {}  # the kind that the server itself gave each name, which is in lower case
        self.are_beings_reported = False  # GMCP tells who comes
        self.sized: set[str] = set()  # the names of those sized up here, since the last was killed or left
        self.departures: dict[str, str] = {}  # the exit by which each has left this room

    # Moving

    @property
    def dark(self) -> bool:
        return self.room.name == DARK

    def exits(self) -> list[str]:
        return list(self._map.place(self.key).exits)

    def way(self, command: str) -> str:
        """The exit that a command takes, if it is a move."""
        command = command.lower().removeprefix(self._go)
        command = SHORT.get(command, command)
        return next((way for way in (*self.exits(), *DIRECTIONS) if way.lower() == command), "")

    def head(self, way: str) -> None:
        self.heading = way

    def expect(self, step: Underway | None) -> None:
        self.underway = step

    def halt(self) -> None:
        self.heading, self.underway = "", None

    def count_try(self) -> None:
        self.tries += 1

    def enter(self, key: str, room: Room) -> None:
        if key != self.key:
            self.departures, self.sized = {}, set()
        if self.heading:
            self.halt()
        self.key, self.room = key, room
        self.shown += 1
        self.shown_at = self.furnished_at = self._clock()
        self._meet(room.things)

    def lose(self) -> None:
        self.key, self.room, self.departures = "", Room("a place not yet seen"), {}
        self.halt()

    # Company

    def things(self, *kinds: str) -> list[Thing]:
        return [thing for thing in self.room.things if thing.kind in kinds]

    def creatures(self) -> list[Thing]:
        """With whatever may be one."""
        return self.things("creature", "thing")

    def items(self) -> list[Thing]:
        """With whatever may be one."""
        return self.things("item", "thing")

    def being(self, thing: Thing) -> Being:
        is_player = thing.kind == "person"
        kind = "player" if is_player else thing.noun
        return Being(thing.noun, kind, Place(self.key), is_person=is_player, also=(bare(thing.name),))

    def foes_of(self, player: str) -> list[Thing]:
        """The creatures that the room has listed as fighting them."""
        return [it for it in self.things("creature") if it.busy and it.line.endswith(f"fighting {player}", 0, -1)]

    def vouch(self, name: str, kind: str) -> None:
        self.vouched.pop(name.lower(), None)
        self.vouched = dict([*self.vouched.items(), (name.lower(), kind)][-MOST_VOUCHED:])
        if kind == "creature" and self.is_player(name):
            del self.players[name.lower()]
            self._memory.events.people.drop(name)

    def is_vouched_creature(self, name: str) -> bool:
        return self.vouched.get(name.lower()) == "creature" and not self.is_player(name.partition(" ")[0])

    def is_player(self, name: str) -> bool:
        return name.lower() in self.players

    def named_in(self, text: str, kinds: tuple[str, ...] = ("creature", "thing")) -> Thing | None:
        """The thing here that the text most likely speaks of. A room and a fight seldom use the same name."""
        words = content_words(text)

        def likeness(thing: Thing) -> int:
            return 2 * len(words & content_words(thing.name)) + len(words & content_words(thing.line))

        likeliest = max(self.things(*kinds), key=likeness, default=None)
        return likeliest if likeliest and likeness(likeliest) else None

    def is_creature(self, name: str) -> bool:
        return self._is_listed_as_creature(name) or (not self.is_player(name) and bool(self.named_in(name)))

    def _is_listed_as_creature(self, name: str) -> bool:
        """One that came by its bare name was taken for a player, until the room listed it in full."""
        return any(thing.name.startswith(f"{name} the ") for thing in self.things("creature"))

    def is_npc(self, speaker: str) -> bool:
        return bool(ARTICLE.match(speaker)) or self.is_vouched_creature(speaker) or self.is_creature(speaker)

    def add(self, thing: Thing) -> None:
        self.furnish([*self.room.things, thing])
        self._meet([thing])

    def remove(self, name: str, way: str = "") -> None:
        things = self.room.things
        gone = next((thing for thing in things if bare(thing.name) == bare(name)), None)
        if not gone and not self.is_player(name):
            gone = self.named_in(name, ("creature",))
        if not gone:
            return
        at = things.index(gone)
        self.sized.discard(gone.name)
        self.furnish(things[:at] + things[at + 1 :])
        if self.way(way):
            self.departures[gone.noun] = self.way(way)

    def replace_all(self, kind: str, things: list[Thing]) -> None:
        """Those that were known keep their lines."""
        known = {thing.name.lower(): thing for thing in self.things(kind)}
        others = [thing for thing in self.room.things if thing.kind != kind]
        self.furnish([*others, *(known.get(thing.name.lower(), thing) for thing in things)])
        self._meet(things)

    def furnish(self, things: list[Thing]) -> None:
        self.room, self.furnished_at = replace(self.room, things=things[-MOST_THINGS:]), self._clock()

    def _meet(self, things: list[Thing]) -> None:
        for thing in things:
            self.departures.pop(thing.noun, None)
            if thing.kind == "person":
                self.players = dict([*self.players.items(), (thing.name.lower(), thing.name)][-MOST_PLAYERS:])
            elif self._is_listed_as_creature(name := thing.name.partition(" ")[0]):
                self._memory.events.people.drop(name)
        meet(self._memory, map(self.being, things), self._clock())
