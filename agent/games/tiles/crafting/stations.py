"""Where work is done: the station to go to, and the place where several must stand together."""

import numpy as np

from agent.core.option import Option
from agent.core.relations import COMPASS, STEPS, Cell, shifted, within
from agent.core.skill import DONE, Skill, linger
from agent.games.tiles.moves import NO_PATH, approach, travel
from agent.games.tiles.pathfinding import FAR, surrounds
from agent.games.tiles.placing import is_gap
from agent.games.tiles.snapshot import Thing
from agent.games.tiles.state import WorldState

CHEAP = 5  # a station of this value is built anew, rather than walked back to from further than TOO_FAR
TOO_FAR = 36
NOTICE = 2  # ticks
DEARER = 3  # times as far is walked to a station that has not been had at the expected price


def station(state: WorldState, kind: str) -> Thing | None:
    """The one to work at: the nearest that is worth the walk."""
    if not (nearest := state.find(kind)):
        return None
    recipe = state.rules.recipes.get(kind)
    cheap = recipe and sum(state.value(item) * count for item, count in recipe.needs.items()) <= CHEAP
    walk = state.rules.structures[kind].walk * (DEARER if state.beliefs.differs("recipes", kind) else 1)
    furthest = walk or (TOO_FAR if cheap else FAR)
    return nearest if state.distance(nearest) <= furthest else None


def is_open(state: WorldState, cell: Cell) -> bool:
    return state.map.walkable(cell) and not state.landmarks.solid[cell]


def sites_by(state: WorldState, cell: Cell) -> list[Cell]:
    """Cells within reach of it that are free or can be cleared. Those that would block no way come first."""
    around = (shifted(cell, side) for side in COMPASS.values())
    sites = [it for it in around if state.map.holds(it) and state.ways.costs(False)[state.map.glyphs[it]]]
    sites = [it for it in sites if not state.landmarks.at(it)]
    return sorted(sites, key=lambda it: (is_open(state, it) and is_gap(state, it), state.steps(cell, it) == 1))


def workplace(state: WorldState, kinds: tuple[str, ...]) -> tuple[Cell, list[str]] | None:
    """The cell with the most of these stations in reach and with room for the rest; and the rest."""
    standing, places = state.landmarks.of(*kinds), []
    for cell in dict.fromkeys(shifted(thing.at, side) for thing in standing for side in COMPASS.values()):
        if is_open(state, cell) and any(is_open(state, shifted(cell, step)) for step in STEPS.values()):
            near = {thing.kind for thing in standing if within(cell, thing.at, 1)}
            rest = [kind for kind in kinds if kind not in near]
            if not rest or len(sites_by(state, cell)) > len(rest):
                places.append((cell, rest))
    return min(places, key=lambda place: (len(place[1]), state.steps(state.at, place[0])), default=None)


def absent(state: WorldState, kinds: tuple[str, ...]) -> list[str]:
    """Those that must still be built. A station with a `walk` of its own is built wherever it is needed."""
    if len(kinds) < 2 or any(state.rules.structures[kind].walk for kind in kinds):
        return [kind for kind in kinds if not station(state, kind)]
    place = workplace(state, kinds)
    return place[1] if place else list(kinds)


def _among(state: WorldState, kinds: tuple[str, ...]) -> Skill:
    """Go to a cell that has a station of each kind within reach."""
    for distances in state.ways.distance_maps():
        xs, ys = distances.offsets((0, 0))
        fits = (xs > 0) & (ys > 0)  # Crafter finds no station from its first row or column
        for kind in kinds:
            stands = np.zeros(state.map.size, np.bool_)
            for thing in state.landmarks.of(kind):
                stands[thing.at] = True
            fits = fits & surrounds(stands[distances.area])
        if found := distances.least(fits, distances.distance):
            return (yield from travel(state, found[0]))
    return NO_PATH


def reach_stations(state: WorldState, kinds: tuple[str, ...], bench: Thing) -> Skill:
    in_reach = all(any(within(state.at, it.at, 1) for it in state.landmarks.of(kind)) for kind in kinds)
    on_the_rim = 0 in state.at
    if in_reach and not on_the_rim:
        return DONE
    return (yield from _among(state, kinds) if len(kinds) > 1 or on_the_rim else approach(state, bench))


def unless_another_does(state: WorldState, building: Option) -> Option:
    """In a party, a station is announced before it is built, so that those who are near build one between them."""
    kind = building.intent.noun
    if not state.company.mates or (state.work.step and state.work.step.noun == kind):
        return building

    def is_anothers() -> bool:
        claims = state.company.prior_claims()
        return any(claim.kind == kind and state.steps(claim.cell, state.at) <= TOO_FAR for claim in claims)

    def skill() -> Skill:
        standing = len(state.landmarks.of(kind))
        with state.claiming(state.at, kind):
            yield from linger(NOTICE)
            while is_anothers():
                yield None
            if len(state.landmarks.of(kind)) > standing:
                return DONE
            return (yield from building.skill())

    return building.but(skill=skill)
