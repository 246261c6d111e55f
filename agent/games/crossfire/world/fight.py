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
PRICE_BY_LOOKS, REWARD_BY_LOOKS = 0.4, 2  # for each point of the health that it takes to try a kind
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

    def is_fearsome(self, being: Thing) -> bool:
        """Of a kind that no hero of this sort grows a match for."""
        return self._daunt(being) == FEARSOME and self.is_too_strong(being)

    def price(self, being: Thing) -> float:
        """The health that killing it will cost. Until one has been killed, its looks count too."""
        record = self._state.bestiary[being.kind]
        return record.price if record.kills else max(record.price, PRICE_BY_LOOKS * self._daunt(being))

    def reward(self, being: Thing) -> float:
        record = self._state.bestiary[being.kind]
        return record.reward if record.kills else max(record.reward, REWARD_BY_LOOKS * self._daunt(being))

    def blame(self, kind: str, harm: float) -> None:
        """Up to a limit, or the blows that the hero runs from would keep it from ever trying again."""
        state = self._state
        if state.bestiary[kind].price <= state.you.max_health:
            state.bestiary.add(kind, harm=harm)

    def likeliest_to_hurt(self, foes: list[Thing]) -> list[Thing]:
        """Or the blows of a troll would be put down to the ants around it."""
        return [foe for foe in foes if self._daunt(foe)] or foes

    def is_dangerous(self, being: Thing) -> bool:
        """Hand to hand. So is a kind that has never been beaten."""
        record = self._state.bestiary[being.kind]
        return not record.kills or record.price > DANGEROUS * self._state.you.health

    def _daunt(self, being: Thing) -> int:
        creature = self._state.tracker.creatures.get(being.id)
        return self._state.bestiary.daunt(being.kind, is_big=bool(creature and len(creature.cells) > 1))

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
