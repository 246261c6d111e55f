"""Getting about many maps. A place is an area's id and a cell."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

from agent.core.option import Option
from agent.core.relations import Cell, Place
from agent.core.skill import End, Outcome, Skill
from agent.core.text import spoken
from agent.games.crossfire import describe
from agent.games.crossfire.handling import containers, looting, shopping
from agent.games.crossfire.handling.shopping import SHOP
from agent.games.crossfire.moving import exits, exploring, journeys, seeking
from agent.games.crossfire.naming import slug
from agent.games.crossfire.world import routes
from agent.games.crossfire.world.atlas import apart
from agent.games.crossfire.world.items import FOOD
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles.adapters.navigator import TileNavigator
from agent.games.tiles.placing import no_spot, spots
from agent.language.intent import Intent
from agent.language.nouns import ME
from agent.rpg.capabilities import Being
from agent.rpg.deeds import by_parts, cannot, deed

FIXTURES = ("lever", "sign")


class CrossfireNavigator(TileNavigator):
    state: CrossfireState

    def beings(self) -> list[Being]:
        return [self.state.as_being(thing) for thing in self.state.in_sight]

    def cells_of(self, name: str) -> list[Cell]:
        """Of the exits, fixtures and goods of that name in this area."""
        state = self.state
        fixtures = state.survey.noted[name] if name in FIXTURES else ()
        goods = looting.lying_about(state).get(name) or containers.in_sight(state).get(name, [])
        return [*(exit.at for exit in exits.exits_called(state, name)), *fixtures, *goods]

    def locate(self, name: str) -> Place | None:
        state = self.state
        if area := state.atlas.areas.get(name):
            return Place(area.id, area.entrance)
        if thing := state.find(name):
            return state.place_of(thing.at)
        if name in state.memory.events.people:
            return seeking.last_seen(state, name)
        if cells := self.cells_of(name):
            return state.place_of(state.ways.nearest_of(cells) or cells[0])
        return next(self._elsewhere(name), None)

    def _elsewhere(self, name: str) -> Iterator[Place]:
        state = self.state
        haunt = state.fight.haunts.get(name)
        for trip in routes.trips(state):
            area = trip.area
            if name == SHOP and area.is_shop:
                yield Place(area.id, area.entrance)
            if trip.exit or area.id == state.area.id:
                continue
            yield from (Place(area.id, exit.at) for exit in area.exits.values() if slug(exit.name) == name)
            if haunt and haunt.area == area.id:
                yield haunt
            if f"{area.id}/{name}" in state.journal.folk:
                yield Place(area.id, area.entrance)

    def _is_here(self, place: Place) -> bool:
        return place.area in ("", self.state.area.id)

    def steps_to(self, place: Place) -> float:
        if self._is_here(place):
            return super().steps_to(place)
        trip = routes.way_to(self.state, place.area)
        return trip.cost + apart(trip.area.entrance, place.cell or trip.area.entrance) if trip else math.inf

    def where(self, place: Place) -> str:
        return super().where(place) if self._is_here(place) else f"in {spoken(place.area)}"

    def landmarks(self) -> Iterator[str]:
        return describe.areas(self.state)

    def travel(self, place: Place, until: Callable[[], object] = bool) -> Skill:
        return journeys.travel(self.state, place, until)

    def approach(self, being: Being) -> Skill:
        return seeking.approach(self.state, being, self.reach)

    def go_up_to(self, being: Being) -> Skill:
        outcome = yield from seeking.approach(self.state, being, 1)
        is_guessed = (seen := self.state.being(being.id)) and self.state.may_be(seen)
        return Outcome(End.DONE, "by their looks; no name can be made out here") if outcome and is_guessed else outcome

    def go(self, intent: Intent) -> Option:
        state, noun = self.state, intent.noun
        if intent.place or state.find(noun):
            return journeys.walk(state, intent)
        if "relation" in intent.args:
            return self._go_by(intent)
        if noun == SHOP:
            return deed(lambda: shopping.reach_shop(state), "the nearest, a general one if known")
        if exits.is_place(state, noun):
            return journeys.enter(state, intent)
        place = self.locate(noun) if intent.number("ordinal", 1) == 1 else None
        return journeys.go_to(state, intent, place) if place else journeys.walk(state, intent)

    def _go_by(self, intent: Intent) -> Option:
        """To a spot that is told by its relation to something, which may be in another area."""
        state, name = self.state, intent.args["reference"]
        place = state.memory.cells.names.get(name) or self.locate(name)
        if not place or state.find(name):
            return journeys.walk(state, intent)
        if not self._is_here(place):
            return by_parts(lambda: [journeys.go_to(state, Intent("go", name), place)])
        spot = next(spots(state, replace(intent.having({"reference": ME}), place=place)), None)
        return journeys.go_to(state, intent, state.place_of(spot)) if spot else cannot(no_spot(state, intent))

    def explore(self, intent: Intent) -> Option:
        return exploring.explore(self.state, intent)

    def search(self, name: str, until: Callable[[], object]) -> Skill:
        return shopping.reach_shop(self.state) if name == SHOP else seeking.search(self.state, name, until)

    def has_found(self, name: str) -> bool:
        state = self.state
        if name == SHOP:
            return state.area.is_shop
        return name == state.area.id or any(cell in state.screen.cells for cell in self.cells_of(name))

    def can_find(self, name: str) -> bool:
        return name in self.state.memory.events.people

    def is_reserved(self, name: str) -> bool:
        return slug(name) in (SHOP, FOOD, *FIXTURES, *self.state.pack) or exits.is_place(self.state, slug(name))
