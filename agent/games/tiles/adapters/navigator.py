"""Getting about a grid."""

from collections.abc import Callable, Iterable

from agent.core.option import Option
from agent.core.relations import STEPS, Place, shifted
from agent.core.skill import Skill
from agent.games.tiles import describe, exploring, journeys, places, searching
from agent.games.tiles.geography import SMALLEST
from agent.games.tiles.moves import chase
from agent.games.tiles.snapshot import Thing
from agent.games.tiles.state import NEW, STRANGER, WorldState
from agent.language.intent import Intent
from agent.rpg.capabilities import Being, Navigator

BEAT = 5  # steps out from the middle of a round


class TileNavigator(Navigator):
    reach = 2

    def __init__(self, state: WorldState) -> None:
        self.state = state

    def here(self) -> Place:
        return self.state.place_of(self.state.at)

    def beings(self) -> list[Being]:
        return [self.state.as_being(thing) for thing in self.state.beings]

    def locate(self, name: str) -> Place | None:
        cell = places.locate(self.state, name)
        return self.state.place_of(cell) if cell else None

    def steps_to(self, place: Place) -> float:
        return self.state.steps(self.state.at, place.cell or self.state.at)

    def where(self, place: Place) -> str:
        return self.state.where(place.cell or self.state.at)

    def landmarks(self) -> Iterable[str]:
        return describe.places_in_words(self.state)

    def travel(self, place: Place, until: Callable[[], object] = bool) -> Skill:
        return journeys.travel_near(self.state, place.cell or self.state.at, until)

    def approach(self, being: Being) -> Skill:
        return chase(self.state, self.thing(being), self.reach)

    def go_up_to(self, being: Being) -> Skill:
        return chase(self.state, self.thing(being))

    def thing(self, being: Being) -> Thing:
        """As it is now, or else as it was last seen."""
        name, cell = being.name if being.is_person else "", being.place.cell or self.state.at
        return self.state.being(being.id) or Thing.model_construct(id=being.id, kind=being.kind, at=cell, name=name)

    def go(self, intent: Intent) -> Option:
        return journeys.go(self.state, intent)

    def explore(self, intent: Intent) -> Option:
        return exploring.explore(self.state, intent)

    def search(self, name: str, until: Callable[[], object]) -> Skill:
        return searching.outing(self.state, name, until, searching.quarry_of(self.state, name).near)

    def has_found(self, name: str) -> bool:
        return searching.is_found(self.state, name)

    def can_find(self, name: str) -> bool:
        is_person = name in self.state.memory.events.people or name == STRANGER
        return is_person or name.startswith(NEW) or name in (*SMALLEST, "water")

    def is_reserved(self, name: str) -> bool:
        rules = self.state.rules
        return name.replace(" ", "_") in (*rules.items, *rules.structures, *rules.creatures, *rules.terrain)

    def round_of(self, place: Place) -> list[Place]:
        middle = place.cell or self.state.at
        return [Place(place.area, shifted(middle, step, BEAT)) for step in STEPS.values()]
