"""Friend and foe, judged by what each has done, and the latest blows."""

import re
from collections import deque
from collections.abc import Collection
from typing import TYPE_CHECKING, NamedTuple

from agent.core.relations import Cell, Place
from agent.games.crossfire.world.creatures import FEARSOME, HOPELESS, HOSTILE_NATURES
from agent.games.crossfire.world.shots import Shots
from agent.games.tiles.snapshot import Thing
from agent.memory import Memory

if TYPE_CHECKING:
    from agent.games.crossfire.world.state import CrossfireState

FAIR_SHARE = 0.7  # of full health, which one kill may cost
DANGEROUS = 0.08  # of the health that is left, for one kill
PLAYER_LOOKS = re.compile("thief|wiz|player|half_?orc|wraithp")  # like monsters, but a player can have them


class Blow(NamedTuple):
    tick: int
    at: Cell
    kind: str  # hit, kill or hurt; or gain, of experience
    amount: int


class Fight:
    def __init__(self, state: "CrossfireState", memory: Memory) -> None:
        self.foes: list[Thing] = []  # those in sight that can strike
        self.strikes: deque[Blow] = deque(maxlen=12)
        self.shots = Shots()
        self.struck: Collection[Cell] = ()  # by blows that are still on their way to a far server
        self.haunts = memory.add_ledger("haunts", Place, 300)  # by kind, a spot in the area where it was last seen
        self._state = state

    def arrive(self) -> None:
        self.strikes.clear()
        self.shots.arrive()

    def see(self) -> None:
        state = self._state
        hostile = [being for being in state.in_sight if self.is_hostile(being)]
        self.foes = [being for being in hostile if state.bestiary.nature(being.kind) != "generator"]
        if state.area.is_barren and not hostile and any(map(self._is_resident, state.in_sight)):
            state.visit.note_resident()
        for being in hostile:
            if self.haunts.get(being.noun, Place()).area != state.area.id:
                self.haunts.put(being.noun, state.place_of(being.at))
            if state.you.max_health < (daunt := self._daunt(being)) < (state.area.daunt or FEARSOME):
                state.atlas.change(state.area.id, daunt=daunt)

    def _is_resident(self, being: Thing) -> bool:
        """Of a house that has never shown a foe."""
        state = self._state
        is_haunted = any(place.area == state.area.id for place in self.haunts.values())
        return not is_haunted and being.noun != "player" and not state.area.earned

    def note(self, kind: str, at: Cell, amount: int = 0) -> None:
        self.strikes.append(Blow(self._state.tick, at, kind, amount))

    def note_in_flight(self, cells: Collection[Cell]) -> None:
        self.struck = cells

    def last_hit(self) -> Blow | None:
        return next((blow for blow in reversed(self.strikes) if blow.kind == "hit"), None)

    def hurt_lately(self, ticks: int) -> int:
        since = self._state.tick - ticks
        return sum(blow.amount for blow in self.strikes if blow.kind == "hurt" and blow.tick > since)

    def is_hostile(self, being: Thing) -> bool:
        creature = self._state.tracker.creatures.get(being.id)
        if not creature or creature.peaceful or self._state.comrades.looking_like(creature, self._state):
            return False
        return creature.has_struck or self._state.bestiary.nature(being.kind) in HOSTILE_NATURES

    def may_be_player(self, being: Thing) -> bool:
        """The wire does not mark players, so whoever does not look like a monster may be one."""
        state = self._state
        is_monster = state.bestiary.nature(being.kind) in HOSTILE_NATURES and not PLAYER_LOOKS.search(being.kind)
        return not is_monster or state.as_being(being).is_player

    def may_shoot(self, being: Thing) -> bool:
        """A shot, unlike a blow, is not held back by the server."""
        return self.is_hostile(being) and not self.may_be_player(being) and self._state.may("fight", being.noun)

    def is_too_strong(self, being: Thing) -> bool:
        state = self._state
        record, daunt = state.bestiary[being.kind], self._daunt(being)
        looks_it = daunt > state.you.max_health and not record.kills
        hurts_too_much = record.price > FAIR_SHARE * state.you.max_health
        return looks_it or hurts_too_much or record.effort > HOPELESS + daunt

    def is_dangerous(self, being: Thing) -> bool:
        """Hand to hand. So is a kind that has never been beaten."""
        record = self._state.bestiary[being.kind]
        return not record.kills or record.price > DANGEROUS * self._state.you.health

    def _daunt(self, being: Thing) -> int:
        state = self._state
        return state.bestiary.daunt(being.kind, is_big=len(state.tracker.creatures[being.id].cells) > 1)

    def is_prey(self, being: Thing) -> bool:
        return self.is_hostile(being) and not self.is_too_strong(being) and self._state.may("fight", being.noun)

    def can_cut_through(self, being: Thing) -> bool:
        if self._state.visit.trapped:
            return self.is_hostile(being) and self._state.may("fight", being.noun)
        return self.is_prey(being)

    def stance(self, being: Thing) -> str:
        if not self.is_hostile(being):
            return "peaceful"
        return "dreaded" if self.is_too_strong(being) else "hostile"
