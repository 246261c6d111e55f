"""What the members of a party tell each other of rooms. Each numbers them in the order that it has met them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from agent.core.relations import Place
from agent.games.mud.words import DIRECTIONS
from agent.games.mud.world.bestiary import Creature
from agent.games.mud.world.map import DARK, MOST_TWINS, Exit, Room
from agent.games.mud.world.refusals import DEADLY, FOR_EVER
from agent.games.mud.world.sites import Site
from agent.games.mud.world.state import MudState
from agent.memory.cells import PlaceRecord
from agent.rpg.capabilities import Sharing
from agent.rpg.charts import Chart, Forgotten, Terms

PERSONAL_ROLES = ("home", "corpse")


@dataclass(frozen=True)
class RoomChart(Chart):
    room: PlaceRecord
    site: Site
    entrances: Sequence[Exit]
    traps: Sequence[str]  # exits that kill
    is_unique: bool  # no other that they know has its name and text

    @property
    def has_servers_key(self) -> bool:
        """Which is the same for all. Any other is its name and a number."""
        return self.area.rpartition(" ")[0] not in (self.room.name, DARK)


@dataclass(frozen=True)
class Verdicts:
    creatures: Mapping[str, Creature]


@dataclass
class MudSharing(Sharing):
    state: MudState
    ledgers = {**Sharing.ledgers, "figures": ".*"}  # noqa: RUF012
    counts_shared_kills = True

    @property
    def hunts_together(self) -> bool:
        return self.state.profile.levelling.together

    def findings(self, name: str, in_full: bool) -> Iterator[object]:
        ledger = self.state.bestiary.creatures
        news = ledger.news()
        if creatures := {key: creature for key, creature in (ledger if in_full else news).items() if creature}:
            yield Verdicts(creatures)

    def take_in(self, finding: object) -> None:
        """What a fight costs is each one's own affair."""
        bestiary = self.state.bestiary
        for key, theirs in finding.creatures.items() if isinstance(finding, Verdicts) else ():
            own = bestiary.get(key)
            sized = theirs if own.level is None and theirs.sized_at == self.state.body.level else own
            merged = replace(own, level=sized.level, sized_at=sized.sized_at)
            merged = replace(merged, attacks=own.attacks or theirs.attacks, helps=own.helps or theirs.helps)
            if merged != own:
                bestiary.creatures.adopt(key, merged)

    def charts(self, in_full: bool) -> Iterator[Chart]:
        state = self.state
        rooms, lacks = state.places.news(), state.memory.scarcity.lacks.news()
        trapped = [key.rpartition(" > ")[0] for key, lack in lacks.items() if lack and lack.reason.endswith(DEADLY)]
        for key in dict.fromkeys([*rooms, *state.sites.all.news(), *trapped, *(state.places if in_full else ())]):
            if room := state.places.get(key):
                entrances = [Exit(*exit) for exit in state.map.index.entrances.get(key, ())]
                is_unique = len(state.map.index.worded[room.name, room.text]) == 1
                traps = [way for way in room.exits if self._is_trap(key, way)]
                yield RoomChart(key, room, state.sites.get(key), entrances, traps, is_unique)
            elif key in rooms:
                yield Forgotten(key)

    def _is_trap(self, key: str, way: str) -> bool:
        lack = self.state.refusals.find(key, way)
        return bool(lack and lack.reason.endswith(DEADLY))

    def is_on_map(self, place: Place) -> bool:
        return place.area in self.state.places

    def recognise(self, chart: Chart, terms: Terms) -> Place | None:
        assert isinstance(chart, RoomChart)
        record, rooms = chart.room, self.state.map
        room = Room(record.name, record.text, list(record.exits))
        key = chart.area if chart.has_servers_key else self._key_for(chart, room, terms)
        if key and key not in rooms.places:
            things = tuple(thing for thing in record.things if thing.kind != "person")
            rooms.put(key, replace(record, things=things, exits=dict.fromkeys(record.exits, "")))
        return Place(key) if key else None

    def _key_for(self, chart: RoomChart, room: Room, terms: Terms) -> str:
        """As if the hero had walked in by the same way. With no way that it knows, only a room like no other."""
        rooms, alike = self.state.map, self.state.map.alike(room)
        ways_in = [Exit(origin, way) for theirs, way in chart.entrances if (origin := terms.area(theirs))]
        walked = {exit: beyond for exit in ways_in if (beyond := rooms.place(exit.room).exits.get(exit.way))}
        if walked:
            return next((key for exit, key in walked.items() if rooms.key_for(room, *exit) == key), "")
        if len(alike) == 1 and room.name != DARK and self._is_the_only(chart, alike[0], terms):
            return alike[0]
        if ways_in:
            return self._key_beyond(ways_in[0], room, len(alike), terms)
        is_new = not alike and room.name != DARK and (chart.is_unique or not chart.entrances)
        return rooms.new_key(room.name) if is_new else ""

    def _is_the_only(self, chart: RoomChart, key: str, terms: Terms) -> bool:
        return chart.is_unique and not terms.is_taken(key) and not self._leads_apart(chart, key, terms)

    def _key_beyond(self, exit: Exit, room: Room, twins: int, terms: Terms) -> str:
        """In doubt it is a new one: a room that is on the map twice leads nobody astray."""
        rooms = self.state.map
        key = rooms.key_for(room, *exit)
        is_beside = exit.room in rooms.place(key).exits.values()
        is_reckoned = exit.way in DIRECTIONS and 1 < twins <= MOST_TWINS
        return key if (is_beside or is_reckoned) and not terms.is_taken(key) else rooms.new_key(room.name)

    def _leads_apart(self, chart: RoomChart, key: str, terms: Terms) -> bool:
        """Each may know another of two twins. Then their exits differ, or lead to different rooms."""
        rooms, theirs = self.state.map, chart.room.exits
        own = rooms.place(key).exits
        if not (theirs.keys() <= own.keys() or own.keys() <= theirs.keys()):
            return True
        onward = dict(rooms.onward(key))
        return any(terms.area(theirs.get(way, "")) not in ("", beyond) for way, beyond in onward.items())

    def copy(self, chart: Chart, terms: Terms) -> None:
        """The exits that the hero has walked stand as they are."""
        assert isinstance(chart, RoomChart)
        state, key = self.state, terms.area(chart.area)
        for way, theirs in chart.room.exits.items():
            if (beyond := terms.area(theirs)) and not state.map.place(key).exits.get(way):
                state.map.link(key, way, beyond)
        for theirs, way in chart.entrances:
            if (origin := terms.area(theirs)) and way not in dict(state.map.onward(origin)):
                state.map.link(origin, way, key)
        for way in chart.traps:
            state.refusals.bar(key, way, DEADLY, FOR_EVER)
        self._copy_site(key, chart.site, is_later=chart.room.when > state.map.place(key).when)

    def _copy_site(self, key: str, theirs: Site, is_later: bool) -> None:
        sites = self.state.sites
        own = sites.get(key)
        roles = [role for role in theirs.roles if role not in (*PERSONAL_ROLES, *own.roles)]
        is_worse = theirs.shunned_below > own.shunned_below or theirs.shunned_until > own.shunned_until
        sites.note(
            key,
            roles=(*own.roles, *roles),
            wares=theirs.wares if own.wares is None or (is_later and theirs.wares) else own.wares,
            beyond=own.beyond or theirs.beyond,
            teacher=own.teacher or theirs.teacher,
            shunned_below=max(own.shunned_below, theirs.shunned_below),
            shunned_until=max(own.shunned_until, theirs.shunned_until),
            danger=theirs.danger if is_worse else own.danger,
        )
        if theirs.prey and key != self.state.here and (is_later or not own.prey):
            sites.note(key, prey=theirs.prey, numbers=theirs.numbers, emptied=theirs.emptied, wait=theirs.wait)
