"""The realm as a `World`: seats, joining, and the order of a tick."""

from collections import deque
from dataclasses import dataclass, field
from itertools import count

from agent.core.errors import Problem
from agent.core.rulebook import Rulebook
from agent.core.text import HERO_NAME, one_line
from agent.servers.realm import commands, crafts, creatures, heroes, landscape, renewal
from agent.servers.realm.frames import tick_frame
from agent.servers.realm.land import Land
from agent.servers.realm.things import Hero, Refused
from agent.servers.world import PROTOCOL, Frame, error

SIZES = range(48, 513)
MAX_PLAYERS = 64
MAX_CHARACTERS = 1000  # past that, the one longest away is forgotten
MAX_QUEUED = 8
MAX_COMMAND = 240  # characters
SAYINGS, SAYING_TICKS = 5, 10  # at most so many in so long
DEEDS = ("gather", "make", "build", "slay", "eat", "trade", "loot")


@dataclass
class Seat:
    hero: Hero
    queue: deque[str] = field(default_factory=deque)
    ack: int = 0
    spoke: deque[int] = field(default_factory=lambda: deque(maxlen=SAYINGS))  # at which ticks


class Realm(Land):
    def __init__(self, rules: Rulebook, seed: int, size: int = 96, world_id: str = "") -> None:
        """A host passes a fresh `world_id`. The default follows the seed, so that a replay is exact."""
        _check(rules, size)
        super().__init__(rules, seed, size)
        self.world_id = world_id or f"realm-{seed}-{size}"
        self.seats: dict[int, Seat] = {}  # those that have joined
        self._seat_numbers = count(1)
        landscape.shape(self)
        renewal.populate(self)

    def hello(self) -> Frame:
        return {
            "type": "hello",
            "protocol": PROTOCOL,
            "game": "realm",
            "world": self.world_id,
            "size": [self.size, self.size],
            "legend": {ground.glyph: name for name, ground in self.rules.terrain.items()},
            "help": commands.HELP,
        }

    def connect(self) -> int:
        return next(self._seat_numbers)

    def hear(self, seat: int, line: str) -> list[Frame]:
        line = one_line(line, MAX_COMMAND)
        if not line:
            return []
        verb, _, rest = line.partition(" ")
        sitter = self.seats.get(seat)
        if not sitter:
            return [self._join(seat, rest) if verb.lower() == "join" else error("join_first", "First send: join NAME")]
        if verb.lower() == "say":
            self._say(sitter, line, rest)
        elif len(sitter.queue) < MAX_QUEUED:
            sitter.queue.append(line)
        else:
            sitter.ack += 1
            self._refuse(sitter.hero, line, Refused("too_fast", f"{MAX_QUEUED} actions are waiting already."))
        return []

    def disconnect(self, seat: int) -> None:
        if sitter := self.seats.pop(seat, None):
            hero = self.players.pop(sitter.hero.id)
            hero.last_seen, hero.events = self.now, []
            if hero.health:
                self.lift(hero)

    def waiting(self) -> bool:
        return any(not sitter.queue for sitter in self.seats.values())

    def tick(self) -> dict[int, Frame]:
        self.now += 1
        sitters = list(self.seats.values())
        first = self.now % max(len(sitters), 1)  # nobody always wins a race
        for sitter in sitters[first:] + sitters[:first]:
            if sitter.queue:
                sitter.ack += 1
                line = sitter.queue.popleft()
                try:
                    commands.carry_out(self, sitter.hero, line)
                except Refused as refusal:
                    self._refuse(sitter.hero, line, refusal)
            heroes.live(self, sitter.hero)
        creatures.stir(self)  # after the heroes, so that a hint fits the frame that carries it
        crafts.burn(self)
        renewal.renew(self)
        return {seat: tick_frame(self, sitter.hero, sitter.ack) for seat, sitter in self.seats.items()}

    def _join(self, seat: int, name: str) -> Frame:
        key = name.lower()
        if not HERO_NAME.fullmatch(name):
            return error("bad_name", "A name is a letter, then up to 19 letters or digits.")
        if key == "player" or key in self.rules.creatures:
            return error("bad_name", f"{name} is a kind of being. Choose another name.")
        if any(being.name.lower() == key for being in (*self.players.values(), *self.creatures.values())):
            return error("name_taken", f"{name} is in the realm already. Choose another name.")
        if len(self.seats) >= MAX_PLAYERS:
            return error("full", f"The realm holds {MAX_PLAYERS} players. Try again later.")
        if key not in self.characters:
            if len(self.characters) >= MAX_CHARACTERS:
                away = (hero for hero in self.characters.values() if hero.id not in self.players)
                del self.characters[min(away, key=lambda hero: hero.last_seen).name.lower()]
            self.characters[key] = heroes.create(self, name)
        hero = self.characters[key]
        self.players[hero.id], self.seats[seat] = hero, Seat(hero)
        if hero.health:
            heroes.arrive(self, hero)
        return tick_frame(self, hero, 0)

    def _say(self, sitter: Seat, line: str, text: str) -> None:
        if not text:
            self._refuse(sitter.hero, line, Refused("unknown", "Try: say TEXT"))
        elif not sitter.hero.health:
            self._refuse(sitter.hero, line, Refused("dead", "The dead do not speak."))
        elif len(sitter.spoke) == SAYINGS and self.now - sitter.spoke[0] < SAYING_TICKS:
            self._refuse(sitter.hero, line, Refused("too_fast", f"Say at most {SAYINGS} in {SAYING_TICKS} ticks."))
        else:
            sitter.spoke.append(self.now)
            self.say(sitter.hero, text)

    def _refuse(self, hero: Hero, line: str, refusal: Refused) -> None:
        self.tell(hero, {"type": "refused", "command": line, **refusal.fields})


def _check(rules: Rulebook, size: int) -> None:
    if size not in SIZES:
        raise Problem(f"A realm cannot be {size} cells wide. Choose from {SIZES[0]} to {SIZES[-1]}.")
    needed = {"terrain": landscape.TERRAIN, "creatures": ("goblin", "dwarf"), "structures": ("chest",)}
    for table, names in needed.items():
        for name in names:
            if name not in getattr(rules, table):
                raise Problem(f"The rulebook lacks '{name}', which every realm has. Add it under [{table}].")
    for name in landscape.WALKED:
        if not rules.terrain[name].walk or rules.terrain[name].deadly:
            raise Problem(f"Nobody could walk on the rulebook's {name}. Give it walk = true, and no deadly.")
    for name, earned_by in rules.milestones.items():
        words = earned_by.lower().split()
        if len(words) not in (1, 2) or words[0] not in DEEDS:
            raise Problem(f"The milestone {name} names no deed. Write one of {', '.join(DEEDS)}, then a noun or none.")
