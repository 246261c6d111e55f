"""Getting about many maps. A place is an area's id and a cell."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

from agent.core.option import Option
from agent.core.relations import COMPASS, Cell, Place
from agent.core.skill import DONE, End, Outcome, Skill, stopping
from agent.core.text import spoken
from agent.games.crossfire import describe
from agent.games.crossfire.handling import containers, looting, shopping
from agent.games.crossfire.moving import beds, exits, exploring, fixtures, journeys, obstacles, seeking, town
from agent.games.crossfire.naming import slug
from agent.games.crossfire.world import premises, routes
from agent.games.crossfire.world.atlas import apart
from agent.games.crossfire.world.creatures import HOSTILE_NATURES
from agent.games.crossfire.world.fixtures import KINDS, kind_in
from agent.games.crossfire.world.items import FOOD
from agent.games.crossfire.world.premises import SHOP
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles.adapters.navigator import TileNavigator
from agent.games.tiles.placing import no_spot, spots
from agent.language.intent import Intent
from agent.language.nouns import ME
from agent.rpg.capabilities import Being
from agent.rpg.deeds import by_parts, cannot, deed


class CrossfireNavigator(TileNavigator):
    state: CrossfireState

    def beings(self) -> list[Being]:
        return [self.state.as_being(thing) for thing in self.state.in_sight]

    def cells_of(self, name: str) -> list[Cell]:
        """Of the exits, fixtures and goods of that name in this area."""
        state = self.state
        fixed = [it.at for it in state.fixtures(name)] if kind_in(name) else []
        if name == obstacles.SHUT_GATE and (gate := obstacles.shut_gate(state)):
            return [gate]
        goods = looting.lying_about(state).get(name) or containers.in_sight(state).get(name, [])
        return [*(exit.at for exit in exits.exits_called(state, name)), *fixed, *goods]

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

    def called(self, place: Place) -> str:
        area = self.state.atlas.areas.get(place.area)
        return area.name if area else ""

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
        if exits.is_place(state, noun) and not self._is_kind(noun):
            return journeys.enter(state, intent)
        if noun in COMPASS or intent.number("ordinal", 1) > 1:
            return journeys.walk(state, intent)
        if not self._is_kind(noun) and (place := self.locate(noun)):
            return journeys.go_to(state, intent, place)
        if self._is_monster(noun):
            return deed(lambda: self.search(noun, lambda: state.find(noun)))
        amiss = f"you are still looking for {spoken(noun)}"
        return deed(lambda: self._seek_out(intent), "it may have to be searched for", amiss=amiss)

    def _seek_out(self, intent: Intent) -> Skill:
        """What is no building by its name may be in this one, or turn up in the street."""
        state, name = self.state, intent.noun
        is_building = self._is_kind(name) or premises.is_public(state.rules, name) or town.is_known(state, name)
        if state.area.depth and not is_building:
            yield from seeking.look_through(state, lambda: self.locate(name))
            if place := self.locate(name):
                return (yield from self.travel(place))

        def has_turned_up() -> bool:
            return not is_building and any(self.cells_of(name)) and not town.is_known(state, name)

        outcome = yield from stopping(self._go_into(name), lambda: DONE if has_turned_up() else None)
        place = self.locate(name) if has_turned_up() else None
        return (yield from self.travel(place)) if place else outcome

    def _is_fixture(self, name: str) -> bool:
        return kind_in(name) not in ("", beds.BED) and not town.is_known(self.state, name)

    def _is_kind(self, name: str) -> bool:
        """Of place, such as "inn", that is not this or that one."""
        return name == beds.BED or premises.kind_called(self.state.rules, name) != ""

    def _is_monster(self, name: str) -> bool:
        state, kind = self.state, slug(name)
        if premises.is_public(state.rules, name) or exits.is_place(state, name):
            return False
        return kind in state.fight.haunts or state.bestiary.nature(kind) in HOSTILE_NATURES

    def _go_into(self, name: str) -> Skill:
        state = self.state
        if name == beds.BED:
            return beds.find(state)
        return shopping.go_to_shop(state, name) if shopping.is_shop_name(state, name) else town.go_into(state, name)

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
        state = self.state
        if name in state.memory.events.people:
            return seeking.search(state, name, until)
        if self._is_fixture(name):
            return fixtures.search(state, name)
        if self._is_monster(name):
            return seeking.hunt(state, name, until)
        if name == beds.BED or premises.is_public(state.rules, name):
            return self._go_into(name)
        return stopping(self._search_everywhere(name), lambda: DONE if until() else None)

    def _search_everywhere(self, name: str) -> Skill:
        """It may be somebody or something in this house, or in the streets, or a building."""
        state = self.state
        if state.area.depth and not town.is_known(state, name):
            yield from seeking.look_through(state, bool)
        return (yield from town.go_into(state, name))

    def has_found(self, name: str) -> bool:
        """A shop, an inn or the like is entered. Any other place may be unsafe, so its door is enough."""
        state = self.state
        if name == beds.BED:
            return state.at in state.survey.noted[name]
        if shopping.is_shop_name(state, name):
            return shopping.is_in_shop(state, name)
        if self._is_monster(name):
            return any(slug(name) in state.names_of(being) for being in state.in_sight)
        if name == state.area.id or town.is_inside(state, name):
            return True
        is_in_sight = any(cell in state.screen.cells for cell in self.cells_of(name)) or town.is_in_sight(state, name)
        return is_in_sight and not premises.is_public(state.rules, name)

    def can_find(self, name: str) -> bool:
        return name in self.state.memory.events.people or self._is_fixture(name)

    def is_reserved(self, name: str) -> bool:
        return slug(name) in (SHOP, FOOD, *KINDS, *self.state.pack) or exits.is_place(self.state, slug(name))
