"""The realm as a `World`: seats, joining, and the order of a tick."""

from collections import deque
from dataclasses import dataclass, field
from itertools import count

from agent.core.errors import Problem
from agent.core.rulebook import Rulebook
from agent.core.text import HERO_NAME, one_line
from agent.servers.claims import Claims
from agent.servers.realm import commands, crafting, creatures, heroes, mapgen, spawning
from agent.servers.realm.frames import tick_frame
from agent.servers.realm.state import RealmState
from agent.servers.realm.things import Hero, Refused
from agent.servers.world import JOIN_FIRST, MAX_COMMAND, MAX_QUEUED, Frame, error, hello_frame

SIZES = range(48, 513)
MAX_PLAYERS = 64
MAX_CHARACTERS = 1000  # past that, the unclaimed one that is longest away is forgotten
SAYINGS, SAYING_TICKS = 5, 10  # at most so many in so long
DEEDS = ("gather", "make", "build", "slay", "eat", "trade", "loot")


@dataclass
class Player:
    hero: Hero
    queue: deque[str] = field(default_factory=deque)
    ack: int = 0
    spoke: deque[int] = field(default_factory=lambda: deque(maxlen=SAYINGS))  # at which ticks


class Realm(RealmState):
    def __init__(self, rules: Rulebook, seed: int, size: int = 96, world_id: str = "") -> None:
        """A host passes a fresh `world_id`. The default follows the seed, so that a replay is exact."""
        _check(rules, size)
        super().__init__(rules, seed, size)
        self.world_id = world_id or f"realm-{seed}-{size}"
        self.claims = Claims(self.world_id)
        self.seats: dict[int, Player] = {}  # those that have joined
        self.visited = False  # since it was made or loaded
        self._seat_numbers = count(1)
        mapgen.generate(self)
        spawning.populate(self)

    def hello(self) -> Frame:
        return hello_frame("realm", self.world_id, self.size, self.rules, commands.HELP)

    def connect(self) -> int:
        return next(self._seat_numbers)

    def hear(self, seat: int, line: str) -> list[Frame]:
        line = one_line(line, MAX_COMMAND)
        if not line:
            return []
        verb, _, rest = line.partition(" ")
        player = self.seats.get(seat)
        if not player:
            return [self._join(seat, rest) if verb.lower() == "join" else error("join_first", JOIN_FIRST)]
        if verb.lower() == "join":
            line = verb  # its refusal must not repeat a secret
        if verb.lower() == "say":
            self._say(player, line, rest)
        elif len(player.queue) < MAX_QUEUED:
            player.queue.append(line)
        else:
            player.ack += 1
            self._refuse(player.hero, line, Refused("too_fast", f"{MAX_QUEUED} actions are waiting already."))
        return []

    def disconnect(self, seat: int) -> None:
        if player := self.seats.pop(seat, None):
            hero = self.players.pop(player.hero.id)
            hero.last_seen, hero.events = self.now, []
            if hero.health:
                self.lift(hero)

    def waiting(self) -> bool:
        return any(not player.queue for player in self.seats.values())

    def tick(self) -> dict[int, Frame]:
        self.now += 1
        players = list(self.seats.values())
        first = self.now % max(len(players), 1)  # nobody always wins a race
        for player in players[first:] + players[:first]:
            if player.queue:
                player.ack += 1
                line = player.queue.popleft()
                try:
                    commands.execute(self, player.hero, line)
                except Refused as refusal:
                    self._refuse(player.hero, line, refusal)
            heroes.update(self, player.hero)
        creatures.take_turns(self)  # after the heroes, so that a hint fits the frame that carries it
        crafting.burn(self)
        spawning.renew(self)
        return {seat: tick_frame(self, player.hero, player.ack) for seat, player in self.seats.items()}

    def _join(self, seat: int, words: str) -> Frame:
        name, _, secret = words.partition(" ")
        key = name.lower()
        if not HERO_NAME.fullmatch(name):
            return error("bad_name", "A name is a letter, then up to 19 letters or digits.")
        if key == "player" or key in self.rules.creatures:
            return error("bad_name", f"{name} is a kind of being. Choose another name.")
        if any(being.name.lower() == key for being in (*self.players.values(), *self.creatures.values())):
            return error("name_taken", f"{name} is in the realm already. Choose another name.")
        if refusal := self.claims.refusal(name, secret):
            return refusal
        if len(self.seats) >= MAX_PLAYERS:
            return error("full", f"The realm holds {MAX_PLAYERS} players. Try again later.")
        if key not in self.characters:
            if len(self.characters) >= MAX_CHARACTERS:
                away = (hero for hero in self.characters.values() if hero.id not in self.players)
                unclaimed = (hero for hero in away if hero.name not in self.claims)
                del self.characters[min(unclaimed, key=lambda hero: hero.last_seen).name.lower()]
            self.characters[key] = heroes.create(self, name)
        self.claims.add(name, secret)
        self.visited = True
        hero = self.characters[key]
        self.players[hero.id], self.seats[seat] = hero, Player(hero)
        if hero.health:
            heroes.arrive(self, hero)
        return tick_frame(self, hero, 0)

    def _say(self, player: Player, line: str, text: str) -> None:
        if not text:
            self._refuse(player.hero, line, Refused("unknown", "Try: say TEXT"))
        elif not player.hero.health:
            self._refuse(player.hero, line, Refused("dead", "The dead do not speak."))
        elif len(player.spoke) == SAYINGS and self.now - player.spoke[0] < SAYING_TICKS:
            self._refuse(player.hero, line, Refused("too_fast", f"Say at most {SAYINGS} in {SAYING_TICKS} ticks."))
        else:
            player.spoke.append(self.now)
            self.say(player.hero, text)

    def _refuse(self, hero: Hero, line: str, refusal: Refused) -> None:
        self.tell(hero, {"type": "refused", "command": line, **refusal.fields})


def _check(rules: Rulebook, size: int) -> None:
    if size not in SIZES:
        raise Problem(f"A realm cannot be {size} cells wide. Choose from {SIZES[0]} to {SIZES[-1]}.")
    needed = {"terrain": mapgen.TERRAIN, "creatures": ("goblin", "dwarf"), "structures": ("chest",)}
    for table, names in needed.items():
        for name in names:
            if name not in getattr(rules, table):
                raise Problem(f"The rulebook lacks '{name}', which every realm has. Add it under [{table}].")
    for name in mapgen.WALKED:
        if not rules.terrain[name].walk or rules.terrain[name].deadly:
            raise Problem(f"Nobody could walk on the rulebook's {name}. Give it walk = true, and no deadly.")
    for name, earned_by in rules.milestones.items():
        words = earned_by.lower().split()
        if len(words) not in (1, 2) or words[0] not in DEEDS:
            raise Problem(f"The milestone {name} names no deed. Write one of {', '.join(DEEDS)}, then a noun or none.")
