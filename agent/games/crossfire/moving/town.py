"""Finding a building by its name or its kind: among those known, then street by street and door by door."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from agent.core.option import Option
from agent.core.relations import Cell
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.games.crossfire.moving import exits, exploring, journeys
from agent.games.crossfire.moving.confining import in_this_area
from agent.games.crossfire.world import premises, routes
from agent.games.crossfire.world.atlas import Area, Exit, apart
from agent.games.crossfire.world.premises import Front
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles.exploring import roam, unexplored
from agent.games.tiles.pathfinding import FAR
from agent.language.intent import Intent
from agent.rpg.deeds import as_option_for, deed

# Of a place's being the one, in steps; FAR rules it out. An exit that has never been taken has no area.
Doubt = Callable[[Sequence[Front], Area | None], float]

LIKELY = 100  # the doubt up to which a place is tried before the rest of the town is known
MOST_OUTINGS = 50  # since open country has no end
MOST_LEGS = 300
# Steps by which a door that looks right seems nearer, and other doors and unknown streets seem farther.
BY_ITS_LOOK, NO_SHOP_FRONT, UNSEEN = 6, 15, 5


def front_of(exit: Exit) -> Front:
    return Front(exit.name, exit.picture)


def fronts_by_path(state: CrossfireState) -> dict[str, list[Front]]:
    """A map goes by its own name, and by those of the ways in from the street."""
    areas, fronts = state.atlas.areas, defaultdict[str, list[Front]](list)
    for area in areas.values():
        fronts[area.path].append(Front(area.title))
        for exit in () if area.depth else area.exits.values():
            if exit.picture and (beyond := areas.get(exit.to)) and beyond.depth:
                fronts[beyond.path].append(front_of(exit))
    return fronts


def known_fronts(state: CrossfireState) -> list[Front]:
    """Of all the streets."""
    streets = (area for area in state.atlas.areas.values() if not area.depth)
    return [front_of(exit) for area in streets for exit in area.exits.values() if exit.picture]


def _likeliest(state: CrossfireState, doubt: Doubt, most_doubt: float) -> routes.Trip | None:
    fronts = fronts_by_path(state)

    def doubt_of(trip: routes.Trip) -> float:
        return doubt([front_of(trip.exit)], None) if trip.exit else doubt(fronts[trip.area.path], trip.area)

    costs = [(trip.cost + it, trip) for trip in routes.trips(state) if (it := doubt_of(trip)) <= most_doubt]
    return min(costs, key=lambda pair: pair[0])[1] if costs else None


def _door_to_read(state: CrossfireState, sought: str, origin: Cell) -> Cell | None:
    """The search spreads out from where it began. Most shops show as such."""

    def remoteness(cell: Cell) -> float:
        return apart(origin, cell) + apart(state.at, cell) / 2

    is_shop, doors = premises.SHOP in premises.kinds_in(state.rules, sought), {}
    other_door = NO_SHOP_FRONT if is_shop else 0
    for exit in exploring.nameless_exits(state):
        look = exits.by_its_look(exit).rpartition("_")[2]
        looks_right = look in sought or (is_shop and premises.kind_called(state.rules, look) == premises.SHOP)
        doors[exit.at] = remoteness(exit.at) + (-BY_ITS_LOOK if looks_right else other_door)
    door, street = min(doors, key=doors.__getitem__, default=None), unexplored(state)
    return None if door and street and doors[door] > remoteness(street) + UNSEEN else door


def reach(state: CrossfireState, doubt: Doubt, settle_for: float = 0, sought: str = premises.SHOP) -> Skill:
    """Get inside. With `settle_for`, a known place of up to that doubt will do, and none is searched for."""
    most_doubt, outings = settle_for or LIKELY, 0
    origins: dict[str, Cell] = {}
    for _ in range(MOST_LEGS):
        if doubt(fronts_by_path(state)[state.area.path], state.area) < FAR:
            return DONE
        if (trip := _likeliest(state, doubt, most_doubt)) and trip.first:
            yield from exits.take_exit(state, trip.first)
        elif most_doubt > LIKELY:
            break
        elif (home := routes.way_home(state)) and home.first:
            yield from exits.take_exit(state, home.first)
        elif door := _door_to_read(state, sought, origins.setdefault(state.area.id, state.at)):
            yield from in_this_area(state, exploring.read_name(state, door))
        elif outings < MOST_OUTINGS and unexplored(state):
            outings += 1
            yield from in_this_area(state, roam(state))
        elif cell := exploring.nameless_exit(state):
            yield from in_this_area(state, exploring.read_name(state, cell))
        else:
            most_doubt = FAR - 1
        yield None
    return Outcome(End.NO_PATH, "none was found")


def called(state: CrossfireState, noun: str) -> Doubt:
    def doubt(fronts: Sequence[Front], area: Area | None) -> float:
        return FAR if area and not area.depth else premises.doubt(state.rules, noun, fronts)

    return doubt


def is_inside(state: CrossfireState, noun: str) -> bool:
    return called(state, noun)(fronts_by_path(state)[state.area.path], state.area) < FAR


def is_known(state: CrossfireState, noun: str) -> bool:
    return any(premises.doubt(state.rules, noun, [front]) < FAR for front in known_fronts(state))


def is_in_sight(state: CrossfireState, noun: str) -> bool:
    shown = (exit for exit in state.area.exits.values() if exit.at in state.screen.cells)
    return any(premises.doubt(state.rules, noun, [front_of(exit)]) < FAR for exit in shown)


def go_into(state: CrossfireState, noun: str) -> Skill:
    if not (yield from reach(state, called(state, noun), sought=noun)):
        return Outcome(End.NO_PATH, f"no {spoken(noun)} was found in the streets that can be reached")
    return Outcome(End.DONE, f"in {state.area.title}")


def enter(state: CrossfireState, intent: Intent) -> Option:
    """By a name that is known, or else by one that has to be searched for."""
    noun = intent.noun
    if exits.is_place(state, noun) or noun in state.memory.cells.names or "ordinal" in intent.args:
        return journeys.enter(state, intent)
    return as_option_for(intent, deed(lambda: go_into(state, noun), "it may have to be searched for"))
