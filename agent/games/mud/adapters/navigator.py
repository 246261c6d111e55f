"""A place is a room, by its key on the map."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from agent.core.option import Option
from agent.core.relations import Place
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.games.mud.skills import goods, kinds, moves, seeking
from agent.games.mud.words import bare, steps
from agent.games.mud.world.map import Thing
from agent.games.mud.world.state import MudState
from agent.language.intent import Intent
from agent.language.nouns import ME
from agent.rpg.capabilities import Being, Navigator
from agent.rpg.deeds import cannot

LANDMARKS = {"home": "the start", "shop": "a shop", "guild": "a guild", "gym": "a trainer", "corpse": "your corpse"}
MOST_LANDMARKS = 6
NAMED_ROOMS = 200  # the nearest, which an order can name


class Creature(Being):
    """It answers to any name that would do for it, and to its kind."""

    @property
    def is_player(self) -> bool:
        return False

    def is_called(self, noun: str) -> bool:
        said = bare(spoken(noun))
        return said in self.also or (said != "player" and goods.is_name_for(said, self.name))


@dataclass
class MudNavigator(Navigator):
    state: MudState

    def here(self) -> Place:
        return Place(self.state.here)

    def beings(self) -> list[Being]:
        """Some servers list a creature as they do a stone, or a gate that is also an exit."""
        location = self.state.location
        unsure = [thing for thing in location.things("thing") if not location.way(thing.noun)]
        return [self._being(thing) for thing in (*location.things("person", "creature"), *unsure)]

    def _being(self, thing: Thing) -> Being:
        state = self.state
        if thing.kind == "person":
            return state.location.being(thing)
        return Creature(thing.noun, thing.noun, self.here(), also=kinds.callings(state, state.here, thing))

    def locate(self, name: str) -> Place | None:
        state, routes = self.state, self.state.ways.routes()
        if person := state.memory.events.people.get(name):
            key = person.at.area
            has_looked_since = key == state.here or state.map.place(key).when > person.when
            return person.at if moves.holds(state, key, name) or not has_looked_since else None
        key = moves.room_called(state, routes, name) or moves.room_holding(state, routes, name)
        key = key or moves.room_with(state, name)
        return Place(key) if key else None

    def has_found(self, name: str) -> bool:
        return bool(kinds.sought(self.state, name).is_in(self.state.here))

    def steps_to(self, place: Place) -> float:
        routes = self.state.ways.routes()
        return routes.steps(place.area) if place.area in routes else math.inf

    def where(self, place: Place) -> str:
        routes, room = self.state.ways.routes(), self.state.places.get(place.area)
        if not room:
            return "in a room that is off the map"
        if place.area == self.state.here:
            return "here"
        return f"{steps(routes.steps(place.area)) if place.area in routes.near() else 'far off'}, in {room.name}"

    def called(self, place: Place) -> str:
        return self.state.map.place(place.area).name

    def landmarks(self) -> Iterator[str]:
        state, routes = self.state, self.state.ways.routes()
        roles = {key: [LANDMARKS[it] for it in site.roles if it in LANDMARKS] for key, site in state.sites.marked()}
        for key in [key for key in routes.near(NAMED_ROOMS) if roles.get(key)][:MOST_LANDMARKS]:
            yield f"{bare(state.places[key].name)} {steps(routes.steps(key))} ({', '.join(roles[key])})"

    def travel(self, place: Place, until: Callable[[], object] = bool) -> Skill:
        return moves.walk_to(self.state, place.area, until)

    def approach(self, being: Being) -> Skill:
        if moves.holds(self.state, self.state.here, being.name):
            return DONE
        return (yield from seeking.pursue(self.state, being.name))

    def go_up_to(self, being: Being) -> Skill:
        """They may have left unannounced."""
        yield self.state.profile.commands.look
        if moves.holds(self.state, self.state.here, being.name):
            return DONE
        return Outcome(End.NO_PATH, f"{being.name} is no longer in {self.state.room.name}")

    def go(self, intent: Intent) -> Option:
        relation, reference = intent.args.get("relation"), intent.args.get("reference", "")
        if not relation:
            return moves.go(self.state, intent)
        if relation != "next_to" or intent.noun:
            return cannot("a room has no such spots; name a room, an exit, or something in a room")
        named = self.here() if reference == ME else self.state.memory.cells.names.get(reference)
        return moves.go(self.state, Intent("go", place=named) if named else Intent("go", reference))

    def explore(self, intent: Intent) -> Option:
        return moves.explore(self.state, intent)

    def search(self, name: str, until: Callable[[], object]) -> Skill:
        return seeking.search(self.state, kinds.sought(self.state, name), until)

    def can_find(self, name: str) -> bool:
        return bool(name) and not self.is_reserved(name) and name not in self.state.memory.cells.names

    def is_reserved(self, name: str) -> bool:
        return bool(self.state.location.way(name)) or self.state.location.is_player(name) or name == ME

    def round_of(self, place: Place) -> list[Place]:
        """Into each safe room next to it, and back."""
        ways = self.state.ways
        beside = [key for _, key in self.state.map.onward(place.area) if not ways.is_dangerous(key)]
        leading_back = [key for key in beside if place.area in dict(self.state.map.onward(key)).values()]
        return [place, *(stop for key in leading_back for stop in (Place(key), place))]
