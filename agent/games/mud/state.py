"""All that the hero knows of the moment: the room, the body, the fight. Skills read it; the server's words write it."""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterator
from dataclasses import replace

from agent.core.skill import Event
from agent.games.mud.belongings import Belongings
from agent.games.mud.bestiary import Bestiary, Creature, key_of
from agent.games.mud.map import DARK, Room, RoomMap, Thing, Underway
from agent.games.mud.profile import Profile, fill
from agent.games.mud.routes import HORIZON, Routes
from agent.games.mud.sites import Site, Sites
from agent.games.mud.words import ARTICLE, DIRECTIONS, SHORT, bare, content_words, keywords, mid_sentence
from agent.memory import Memory
from agent.memory.cells import PlaceRecord
from agent.memory.scarcity import Lack

LASTING = 900.0  # seconds for which a refusal is believed
PASSING = 20.0
REFUSAL = "refused by the server"  # marks a ban that a change in the room lifts
DEADLY = "it kills"
FIGHT_FADES = 8.0  # a fight in which nothing has been heard for so long is over
GRUDGE = 240.0  # seconds for which a room is shunned after fleeing from it
OUTFITTING = 6.0  # seconds that a helper is given to hand out gear
FOR_EVER = 10**6  # a level
RESTED = 20  # moves
MOST_DIGITS = 12  # of a gauge or a blow: a far greater number would overflow `share`
FIGHTING = re.compile("fighting you", re.IGNORECASE)
PLAYER_FIGHTING = re.compile(r" here, fighting you\W*$", re.IGNORECASE)  # and not in a title
MARKS = {"rooms": (5, 10, 25, 60, 100, 250, 1000), "kills": (1, 5, 25, 100)}


class MudState:
    def __init__(self, name: str, profile: Profile, memory: Memory) -> None:
        self.name = name
        self.profile = profile
        self.memory = memory
        self.map = RoomMap(memory.cells.places, profile.dialect.fixed_text, profile.dialect.hidden_doors)
        self.places = memory.cells.places
        self.bestiary = Bestiary(memory.add_ledger("creatures", Creature, 2000))
        self.sites = Sites(memory.add_ledger("sites", Site, 5000))
        self.now = 0.0

        self.here = ""
        self.room = Room("")
        self.heading = ""  # the exit just taken, until a room is shown
        self.underway: Underway | None = None
        self.shown = 0  # how many rooms have been shown
        self.shown_at = 0.0
        self.furnished = 0.0  # when its things last changed
        self.players: dict[str, None] = {}  # the last hundred met
        self.reply = ""  # to the hero's last command, less what was understood
        self.answer: list[str] = []  # all the lines that followed that command
        self.unanswered = False  # the server has ignored it
        self.disputed = False  # it was refused, in words that a player may have written
        self.glimpsed: list[str] = []  # items that the last close look listed
        self.curious = False  # the reply to the next command is worth the model's attention
        self.readings: dict[str, str] = {}  # such replies by their commands, which outlast the stream of events
        self.greeted = "", 0.0  # where and when the hero last met a creature, or one spoke

        self.stats: dict[str, int] = {}  # health, moves, level and the like, some with a max_ beside them
        self.gauged = self.health_told = -1.0  # when the moves and the health were last told
        self.prompt_has_health = False
        self.earned: tuple[float, int] | None = None  # since when experience has been counted, and how much
        self.conditions: set[str] = set()  # hungry, thirsty, ghost, warned
        self.skills: dict[str, int] | None = None  # how well each is known, from 0 to 100
        self.carried: list[str] | None = None
        self.equipment: list[tuple[str, str]] = []  # each name with its slot
        self.spoils: Counter[str] = Counter()  # what the hero has picked up itself, and so may sell
        self.belongings = Belongings()
        self.lying = False
        self.tired = False
        self.for_stranger = False  # the step under way is a stranger's errand

        self.foe = ""
        self.target: Thing | None = None  # the foe as the room lists it
        self.chose_fight = False
        self.wounds = 0  # blows aimed at the hero in this fight
        self.damage = self.hardest_blow = 0
        self.foe_health: float | None = None
        self.fight_began = 0.0
        self.attackers: deque[str] = deque(maxlen=20)  # some servers list a creature as they do a stone
        self.kills = 0
        self.last_kill = 0.0
        self.unlooted = "", ""  # the room and the name of the last kill, until its corpse has been searched
        self.tries = 0  # of exits and leads that were new
        self._clash = 0.0

        self.numbered = bool(profile.dialect.nth)
        self.hazard: Callable[[str], str] = lambda command: ""  # why a command would harm the server
        self._routes: dict[bool, tuple[object, Routes]] = {}

    # Rooms

    def see(self, room: Room) -> Iterator[Event]:
        origin, way, known = self.here, self.heading, len(self.places)
        self.tries += bool(way and not self.place(origin).exits.get(way))
        room = replace(room, things=[self._as_known(thing) for thing in room.things])
        key = self.map.key_for(room, origin, way)
        before = self.place(key)
        self.map.enter(room, origin, way, self.now, key)
        fled_from = self.foe if self.wounds and origin and key != origin else ""
        if origin and key != origin:
            self.end_fight("lost" if self.wounds else "")
        has_new_exit = key == origin and set(room.exits or ()) - set(self.room.exits or ())
        self.here, self.room, self.heading = key, room, ""
        self.shown, self.shown_at, self.furnished = self.shown + 1, self.now, self.now
        if has_new_exit or _scenery(before) != _scenery(self.places[key]):
            self.lift_refusals()
        if "warned" in self.conditions:
            self.conditions.remove("warned")
            self.sites.note(key, shunned_below=self.level + 3, danger="the server warned of it")
        near_home = "home" in (*self.sites.get(key).roles, *self.sites.get(origin).roles)
        if near_home and self.things("creature") and not self.may_be_outfitted:
            self.greeted = key, self.now
        for thing in room.things:
            self._meet(thing)
            if (PLAYER_FIGHTING if thing.kind == "person" else FIGHTING).search(thing.line):
                self.attacked_by(thing.name)
        if fled_from:
            yield Event("fled", f"Fled from {mid_sentence(fled_from)} to {room.name}")
        if len(self.places) > known:
            yield Event("room", f"Found {room.name}")
            yield from self.marks("rooms", len(self.places))

    def _as_known(self, thing: Thing) -> Thing:
        known = self.bestiary.get(key_of(thing))
        sized = thing.kind == "thing" and (known.level is not None or (known.attacks and self.profile.dialect.rounds))
        return replace(thing, kind="creature") if sized else thing

    def marks(self, what: str, count: int) -> list[Event]:
        return [Event("milestone", f"{what}_{count}")] if count in MARKS[what] else []

    def exits(self) -> list[str]:
        return list(self.place(self.here).exits)

    def place(self, key: str) -> PlaceRecord:
        """A blank one before the hero is anywhere."""
        return self.places.get(key, PlaceRecord("", 0))

    def way(self, command: str) -> str:
        """The exit that a command takes, if it is a move."""
        command = SHORT.get(command.lower(), command.lower())
        return next((way for way in (*self.exits(), *DIRECTIONS) if way.lower() == command), "")

    @property
    def dark(self) -> bool:
        return self.room.name == DARK

    def is_dangerous(self, key: str) -> bool:
        """Where there are no levels to outgrow a danger by, only a deadly trap counts."""
        if not self.has_levels:
            return self.sites.get(key).shunned_below == FOR_EVER
        return self.sites.is_dangerous(key, self.level, self.now)

    def routes(self, safe: bool = False) -> Routes:
        versions = self.places.version, self.memory.scarcity.lacks.version, self.sites.all.version
        moment = self.here, versions, self.now // PASSING
        if safe not in self._routes or self._routes[safe][0] != moment:
            shunned = self.is_dangerous if safe else lambda key: False
            self._routes[safe] = moment, self.map.routes(self.here, self.lack, shunned)
        return self._routes[safe][1]

    def routes_despite_refusals(self) -> Routes:
        return self.map.routes(self.here, lambda key, way: (lack := self.lack(key, way)) and lack.evidence != REFUSAL)

    def beyond(self, key: str, way: str) -> set[str]:
        """The words in the name of the room that an exit leads to, where the server has told it."""
        return content_words((self.sites.get(key).beyond or {}).get(way, ""))

    def untried(self, key: str) -> list[str]:
        perils = set(self.profile.words.perils)
        unknown = [way for way, beyond in self.places[key].exits.items() if beyond not in self.places]
        return [way for way in unknown if not self.lack(key, way) and not self.beyond(key, way) & perils]

    def frontier(self, way: str = "") -> list[tuple[str, str]]:
        """Untried exits within safe reach, each with its room: the nearest first, and likely ways back last of all."""
        onward: list[tuple[str, str]] = []
        back: list[tuple[str, str]] = []
        for searched, key in enumerate(self.routes(safe=True)):
            if onward and searched >= HORIZON:
                break
            for name in self.untried(key):
                if way in ("", name):
                    (back if self.map.way_back(key, name) else onward).append((key, name))
        return onward + back

    # Refusals

    def lack(self, room: str, command: str) -> Lack | None:
        return self.memory.scarcity.find(f"{room} > {command}", self.now)

    def bar(self, room: str, command: str, reason: str, seconds: float = LASTING) -> None:
        lack = Lack(f"{command}: {reason}", "a while has passed", self.now + seconds)
        self.memory.scarcity.lacks.put(f"{room} > {command}", lack)

    def refused(self, room: str, command: str, words: str, seconds: float = LASTING) -> None:
        known = self.lack(room, command)
        if not known or known.evidence == REFUSAL:
            lack = Lack(f"{command}: {words}", "something here has changed", self.now + seconds, REFUSAL)
            self.memory.scarcity.lacks.put(f"{room} > {command}", lack)

    def was_refused(self, room: str, command: str) -> bool:
        """Also if that is no longer believed."""
        return f"{room} > {command}" in self.memory.scarcity.lacks

    def lift_refusal(self, room: str, command: str) -> None:
        if (lack := self.lack(room, command)) and lack.evidence == REFUSAL:
            self.memory.scarcity.lacks.drop(f"{room} > {command}")

    def lift_refusals(self) -> None:
        lacks = self.memory.scarcity.lacks
        for key in [key for key, lack in lacks.items() if lack.evidence == REFUSAL]:
            if key.startswith(f"{self.here} > "):
                lacks.drop(key)

    # Things

    def things(self, *kinds: str) -> list[Thing]:
        return [thing for thing in self.room.things if thing.kind in kinds]

    def hostile(self, name: str) -> bool:
        return bare(name) in self.attackers

    def named_in(self, text: str, kinds: tuple[str, ...] = ("creature", "thing")) -> Thing | None:
        """The thing here that the text most likely speaks of. A room and a fight seldom use the same name."""
        words = content_words(text)

        def likeness(thing: Thing) -> int:
            return 2 * len(words & content_words(thing.name)) + len(words & content_words(thing.line))

        likeliest = max(self.things(*kinds), key=likeness, default=None)
        return likeliest if likeliest and likeness(likeliest) else None

    def is_creature(self, name: str) -> bool:
        """One that came by its bare name was taken for a player, until the room listed it in full."""
        listed = any(thing.name.startswith(f"{name} the ") for thing in self.things("creature"))
        return listed or (name.lower() not in self.players and bool(self.named_in(name) and self.room.things))

    def is_npc(self, speaker: str) -> bool:
        return bool(ARTICLE.match(speaker)) or self.is_creature(speaker)

    def add(self, thing: Thing) -> None:
        self._meet(thing)
        self.furnish([*self.room.things, thing])

    def remove(self, name: str) -> None:
        things = self.room.things
        same = (thing for thing in things if bare(thing.name) == bare(name))
        if gone := next(same, None) or (name.lower() not in self.players and self.named_in(name, ("creature",))):
            at = things.index(gone)
            self.furnish(things[:at] + things[at + 1 :])

    def furnish(self, things: list[Thing]) -> None:
        self.room, self.furnished = replace(self.room, things=things[-100:]), self.now

    def _meet(self, thing: Thing) -> None:
        if thing.kind == "person":
            self.players = dict.fromkeys([*self.players, thing.name.lower()][-100:])

    def pack(self) -> Counter[str]:
        return Counter(map(bare, self.carried or ()))

    @property
    def worn(self) -> list[str]:
        return [name for name, _ in self.equipment]

    def carry(self, names: list[str]) -> Iterator[Event]:
        known, before = self.carried is not None, self.pack() + Counter(map(bare, self.worn))
        earlier, self.carried = self.pack(), names
        if (lost := earlier - self.pack()) and "carried" not in self.belongings.handled:
            yield Event("loss", f"No longer has {', '.join(lost)}", important=True)
        self.belongings.handled.discard("carried")
        if known and (gained := self.pack() - before):
            self.lift_refusals()
            yield Event("gain", f"Got {', '.join(gained)}", data={"items": dict(gained)})

    @property
    def may_be_outfitted(self) -> bool:
        """Some worlds have a helper who greets a bare newcomer and dresses them, without another word."""
        return bool(self.greeted[0]) and not self.equipment and self.now - self.greeted[1] < OUTFITTING

    def wear(self, equipment: list[tuple[str, str]]) -> list[Event]:
        if self.may_be_outfitted and len(equipment) > len(self.carried or ()):
            self.sites.set_role(self.greeted[0], "outfitter")
        before, self.equipment = Counter(map(bare, self.worn)), equipment
        lost = self.belongings.note_gear(before, Counter(map(bare, self.worn)), self.now)
        return [Event("loss", f"No longer uses {', '.join(lost)}", important=True)] if lost else []

    def namings(self, thing: Thing, ordinal: int = 1, twins: int = 1) -> list[str]:
        """What to call a thing in a command, the likeliest first."""
        dialect = self.profile.dialect
        words = [self.bestiary.get(key_of(thing)).keyword, *thing.words, *keywords(thing.name, thing.line)]
        form = dialect.nth if ordinal > 1 else dialect.first if twins > 1 else "{word}"
        words = [bare(thing.name)] if dialect.whole_names else words
        return [fill(form, word=word, n=ordinal) for word in dict.fromkeys(words) if word]

    # The body

    def note(self, stats: dict[str, int]) -> None:
        stats = {name: value for name, value in stats.items() if abs(value) < 10**MOST_DIGITS}
        if "health" in stats:
            blow = self.stats.get("health", 0) - stats["health"] if self.foe or self.target else 0
            self.damage += max(0, blow)
            self.hardest_blow, self.health_told = max(self.hardest_blow, blow), self.now
        if "experience" in stats:
            since, earned = self.earned or (self.now, 0)
            before = self.stats.get("experience") or stats["experience"]  # some raise a first 0 to a starting sum
            self.earned = since, earned + stats["experience"] - before
        self.stats |= stats
        self.gauged = self.now if "moves" in stats else self.gauged
        self.tired &= stats.get("moves", 0) < RESTED
        for name in ("health", "mana", "moves"):
            if name in stats and f"max_{name}" not in stats:  # many prompts give no most
                self.stats[f"max_{name}"] = max(stats[name], self.stats.get(f"max_{name}", 0))

    @property
    def has_levels(self) -> bool:
        return "experience" in self.stats or "level" in self.stats

    @property
    def level(self) -> int:
        return max(1, self.stats.get("level", 1))

    def share(self, name: str) -> float:
        """How full a gauge is. One that the server does not show counts as full."""
        most = self.stats.get(f"max_{name}", 0)
        return self.stats.get(name, most) / most if most > 0 else 1

    # The fight

    def clash(self, foe: str) -> None:
        if not self.foe:
            self.fight_began = self.now
            self.target = self.target or (None if foe.lower() in self.players else self.named_in(foe))
        self.foe, self._clash = foe, self.now

    def is_foe(self, text: str) -> bool:
        names = f"{self.foe} {self.target.name} {self.target.line}" if self.target else self.foe
        return bool(content_words(text) & content_words(names))

    def attacked_by(self, name: str) -> None:
        attacker = None if name.lower() in self.players else self.named_in(name)
        if not attacker and ARTICLE.match(name) and not self.is_foe(name):  # it came unseen, as while the hero slept
            self.add(attacker := Thing(name, "creature"))
        if attacker and not (self.foe or self.chose_fight):
            self.bestiary.note(key_of(attacker), attacks=True)
        elif attacker and not self.is_foe(name):
            self.bestiary.note(key_of(attacker), helps=True)
        if not self.hostile(name):
            self.attackers.append(bare(name))
        self.clash(self.foe or name)
        self.wounds += 1

    def end_fight(self, result: str) -> None:
        """`result` is won, lost, or empty where it broke off."""
        if self.target:
            self.bestiary.record(key_of(self.target), result, self.damage, self.level)
        if result == "lost" and self.target:
            self.sites.note(self.here, shunned_until=self.now + GRUDGE, danger=f"fled from {self.foe}")
            if not self.chose_fight:
                self.sites.note(self.here, shunned_below=self.level + 1)
        self.foe, self.target, self.foe_health, self.chose_fight = "", None, None, False
        self.wounds = self.damage = self.hardest_blow = 0

    def die(self) -> None:
        """A death without a foe, just after a move, was a trap."""
        here, chosen, foe = self.here, self.chose_fight, self.foe or (self.target and self.target.name)
        self.end_fight("lost")
        if foe:
            self.sites.note(here, shunned_below=self.level + 2 * (not chosen), danger=f"killed by {foe}")
            self.sites.set_role(here, "corpse")
            if not chosen:
                self.sites.shun_around(here, self.map, self.level)
        elif self.heading:
            self.bar(here, self.heading, DEADLY, FOR_EVER)
        else:
            self.sites.note(here, shunned_below=FOR_EVER, danger="died on entering it")
            self.sites.shun_around(here, self.map, self.level)
        self.here, self.heading, self.underway, self.unlooted = "", "", None, ("", "")
        self.room = Room("a place not yet seen")
        self.lying, self.carried, self.equipment = False, None, []
        self.conditions -= {"hungry", "thirsty"}
        self.belongings.knocked_off = []

    def age(self, now: float) -> None:
        self.now = now
        if self.foe and now - self._clash > FIGHT_FADES:
            self.end_fight("")


def _scenery(place: PlaceRecord) -> object:
    """What must change for a refusal to be doubted. Creatures come and go all the time."""
    return place.text, set(place.exits), [thing.name for thing in place.things if thing.kind in ("item", "thing")]
