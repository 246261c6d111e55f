"""All that the hero knows, by its parts. Here are only the happenings that change several of them at once."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from agent.core.skill import Event
from agent.games.mud.profile import Profile
from agent.games.mud.words import mid_sentence
from agent.games.mud.world.advice import Advice
from agent.games.mud.world.bestiary import Bestiary, Creature, key_of
from agent.games.mud.world.body import Body
from agent.games.mud.world.fight import Fight
from agent.games.mud.world.figures import Appraisals, Figures
from agent.games.mud.world.group import Group
from agent.games.mud.world.location import Location
from agent.games.mud.world.map import Room, RoomMap, Thing
from agent.games.mud.world.pack import Pack
from agent.games.mud.world.quirks import Quirks
from agent.games.mud.world.refusals import DEADLY, FOR_EVER, Refusals
from agent.games.mud.world.replies import Replies
from agent.games.mud.world.sites import Site, Sites
from agent.games.mud.world.spellbook import Spellbook
from agent.games.mud.world.ways import Ways
from agent.language.standing_rules import StandingRule
from agent.memory import Memory
from agent.memory.cells import PlaceRecord

TOO_NEAR_FOR = 60.0  # seconds
OUTFITTING = 6.0  # seconds that a helper is given to hand out gear
MILESTONES = {"rooms": (5, 10, 25, 60, 100, 250, 1000), "kills": (1, 5, 25, 100)}


def milestones(what: str, count: int) -> list[Event]:
    return [Event("milestone", f"{what}_{count}")] if count in MILESTONES[what] else []


class MudState:
    def __init__(self, name: str, profile: Profile, memory: Memory) -> None:
        def clock() -> float:
            return self.now

        self.name = name
        self.profile = profile
        self.quirks = Quirks(profile)
        self.memory = memory
        self.now = 0.0
        self.rules: tuple[StandingRule, ...] = ()
        self.is_ordered = False  # somebody has spelled out the step under way
        self.wants_money = False  # that step is to earn some
        self.for_stranger = False  # the step under way is a stranger's errand

        self.places = memory.cells.places
        self.map = RoomMap(self.places, profile.dialect.fixed_text, profile.dialect.hidden_doors)
        self.sites = Sites(memory.add_ledger("sites", Site, 5000))
        self.bestiary = Bestiary(memory.add_ledger("creatures", Creature, 2000))
        self.appraisals = Appraisals(memory.add_ledger("figures", Figures, 2000))
        self.refusals = Refusals(memory.scarcity, clock)

        self.location = Location(self.map, memory, clock, profile.commands.go if profile.learning.enabled else "")
        self.body = Body(clock)
        self.spellbook = Spellbook()
        self.pack = Pack()
        self.fight = Fight(self.location, self.body, self.bestiary, self.sites, clock)
        self.replies = Replies()
        self.advice = Advice(clock)
        self.group = Group()
        self.ways = Ways(profile, self.map, self.sites, self.refusals, self.location, self.body, clock)
        self._greeted = "", 0.0  # where and when the hero last met a creature, or one spoke
        self._is_warned = False  # of the room that is shown next

    @property
    def here(self) -> str:
        return self.location.key

    @property
    def room(self) -> Room:
        return self.location.room

    @property
    def may_be_led(self) -> bool:
        """The player whom it follows has left, and the server has yet to say that the hero went too."""
        return bool(self.group.departures) and not self.body.lying

    def age(self, now: float) -> None:
        self.now = now
        self.fight.fade()

    def see(self, room: Room) -> Iterator[Event]:
        origin, way, known = self.here, self.location.heading, len(self.places)
        if way and not self.map.place(origin).exits.get(way):
            self.location.count_try()
        room = replace(room, things=[self._as_known(thing) for thing in room.things])
        key = self.map.key_for(room, origin, way)
        before = self.map.place(key)
        self.map.enter(room, origin, way, self.now, key)
        if origin and key != origin:
            if is_fleeing := self.fight.wounds and self.fight.foe:
                yield Event("fled", f"Fled from {mid_sentence(self.fight.foe)} to {room.name}")
            self.fight.escape()
            if is_fleeing and self.sites.get(origin).shunned_below > self.body.level:
                self.sites.note(key, shunned_until=self.now + TOO_NEAR_FOR, danger="it is next to an attacker")
        has_new_exit = key == origin and set(room.exits or ()) - set(self.room.exits or ())
        self.location.enter(key, room)
        if has_new_exit or _scenery(before) != _scenery(self.places[key]):
            self.refusals.lift_all(key)
        if self._is_warned:
            self._is_warned = False
            self.sites.note(key, shunned_below=self.body.level + 3, danger="the server warned of it")
        near_home = "home" in (*self.sites.get(key).roles, *self.sites.get(origin).roles)
        if near_home and self.location.things("creature") and not self.may_be_outfitted:
            self.note_greeting()
        self.fight.note_listing()
        if len(self.places) > known:
            yield Event("room", f"Found {room.name}", data={"words": room.text})
            yield from milestones("rooms", len(self.places))

    def _as_known(self, thing: Thing) -> Thing:
        known = self.bestiary.get(key_of(thing))
        sized = thing.kind == "thing" and (known.level is not None or (known.attacks and self.profile.dialect.rounds))
        return replace(thing, kind="creature") if sized else thing

    def note_warning(self) -> None:
        self._is_warned = True

    def note_greeting(self) -> None:
        self._greeted = self.here, self.now

    @property
    def may_be_outfitted(self) -> bool:
        """Some worlds have a helper who greets a bare newcomer and dresses them, without another word."""
        room, when = self._greeted
        return bool(room) and not self.pack.equipment and self.now - when < OUTFITTING

    def carry(self, names: list[str]) -> list[Event]:
        events = self.pack.carry(names)
        if any(event.kind == "gain" for event in events):
            self.refusals.lift_all(self.here)
        return events

    def wear(self, equipment: list[tuple[str, str]]) -> list[Event]:
        if self.may_be_outfitted and len(equipment) > len(self.pack.carried or ()):
            self.sites.set_role(self._greeted[0], "outfitter")
        return self.pack.wear(equipment, self.now)

    def note(self, stats: Mapping[str, int]) -> None:
        before = self.body.stats.get("health")
        self.body.note(stats)
        if before is not None:
            self.fight.note_blow(before - self.body.stats["health"])

    def die(self) -> None:
        """A death without a foe, just after a move, was a trap."""
        fight, here, level = self.fight, self.here, self.body.level
        chosen, foe = fight.is_own_fault, fight.foe or (fight.target and fight.target.name)
        fight.lose()
        if foe:
            self.sites.note(here, shunned_below=level if chosen else level + 2, danger=f"killed by {foe}")
            self.sites.set_role(here, "corpse")
            if not chosen:
                self.sites.shun_around(here, self.map, level)
        elif self.location.heading:
            self.refusals.bar(here, self.location.heading, DEADLY, FOR_EVER)
        else:
            self.sites.note(here, shunned_below=FOR_EVER, danger="died on entering it")
            self.sites.shun_around(here, self.map, level)
        self.location.lose()
        self._lose_all()

    def wake_from_death(self, room: str, foe: str) -> None:
        """For one that is told of when the fight is over, or the hero has been moved on."""
        self.sites.note(room, shunned_below=self.body.level, danger=f"killed by {foe}")
        self.sites.set_role(room, "corpse")
        self._lose_all()

    def _lose_all(self) -> None:
        self.fight.forget_corpse()
        self.advice.leave_behind()
        self.pack.lose_all()
        self.group.forget()
        self.spellbook.lose_wards()
        self.body.get_up()
        self.body.relieve("hungry", "thirsty")


def _scenery(place: PlaceRecord) -> object:
    """What must change for a refusal to be doubted. Creatures come and go all the time."""
    return place.text, set(place.exits), [thing.name for thing in place.things if thing.kind in ("item", "thing")]
