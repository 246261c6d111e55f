"""Going where an order says, through as many areas as it takes."""

from collections.abc import Callable
from dataclasses import replace

from agent.core.option import Option, impossible
from agent.core.relations import COMPASS, Place
from agent.core.skill import DONE, End, Outcome, Skill, stopping
from agent.core.text import spoken
from agent.games.crossfire.moving import exits
from agent.games.crossfire.moving.confining import STRAYED, in_this_area
from agent.games.crossfire.naming import slug
from agent.games.crossfire.world import routes
from agent.games.crossfire.world.atlas import Exit
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles import journeys as walks
from agent.games.tiles.pathfinding import FAR
from agent.games.tiles.targets import missing
from agent.language.intent import Intent

LONGEST_JOURNEY = 40  # exits
MOST_STRAYS = 3
NO_WAY = Outcome(End.NO_PATH, "no way there is known")
NO_WAY_OUT = 'no way out is known; "probe" looks for one'


def journey(state: CrossfireState, next_trip: Callable[[], routes.Trip | None]) -> Skill:
    for _ in range(LONGEST_JOURNEY):
        trip = next_trip()
        if not trip:
            return NO_WAY
        if not trip.first:
            return DONE
        yield from exits.take_exit(state, trip.first)
        yield None
    return Outcome(End.TIMED_OUT)


def way_to(state: CrossfireState, place: Place) -> routes.Trip | None:
    """A part of this area that cannot be walked to, such as a shop beyond its mat, is reached by an exit too."""
    ways = routes.ways_to(state, place.area or state.area.id)
    nearest = next(ways, None)
    is_cut_off = place.cell and state.map.walkable(place.cell) and state.ways.cost_to(place.cell) >= FAR
    return next(ways, nearest) if nearest and not nearest.first and is_cut_off else nearest


def _travel(state: CrossfireState, place: Place) -> Skill:
    for _ in range(MOST_STRAYS):
        if not (outcome := (yield from journey(state, lambda: way_to(state, place)))):
            return outcome
        outcome = yield from in_this_area(state, walks.travel_near(state, place.cell or state.at))
        if outcome is not STRAYED:
            return outcome
    return STRAYED


def travel(state: CrossfireState, place: Place, until: Callable[[], object] = bool) -> Skill:
    return stopping(_travel(state, place), lambda: DONE if until() else None)


def go_to(state: CrossfireState, intent: Intent, place: Place) -> Option:
    def skill() -> Skill:
        if not (outcome := (yield from travel(state, place))):
            return outcome
        return (yield from in_this_area(state, walks.go_to(state, intent, place.cell or state.at).skill()))

    option = Option(f"go_{intent.noun or 'back'}", intent.order if intent.noun else "go back", intent, skill)
    return option if way_to(state, place) else option.withhold(f"no way to {spoken(place.area)} is known")


def walk(state: CrossfireState, intent: Intent) -> Option:
    """To something in this area, or to the spot that the step is pinned to."""
    place = intent.place
    if place and (intent.noun not in COMPASS or place.area not in ("", state.area.id)):
        return go_to(state, intent, place)
    return staying(state, walks.go(state, intent), walk)


def returning(state: CrossfireState, skill: Skill, again: Callable[[], Skill], strayed: Outcome = STRAYED) -> Skill:
    """If the skill leads over a hidden exit, the hero comes back and does it anew."""
    area, retreats = state.area, state.location.retreats.total()
    outcome = yield from in_this_area(state, skill, strayed)
    if outcome is not strayed or not routes.has_found_trigger(state, area):
        return outcome
    has_fled = state.location.retreats.total() != retreats
    if has_fled or routes.is_unsafe(state, state.atlas.areas[area.id]):
        return outcome
    if not (yield from journey(state, lambda: routes.way_to(state, area.id))):
        return outcome
    return (yield from again())


def staying(
    state: CrossfireState,
    option: Option,
    resolve: Callable[[CrossfireState, Intent], Option],
    strayed: Outcome = STRAYED,
) -> Option:
    """An option that belongs to this area."""

    def again() -> Skill:
        anew = resolve(state, replace(option.intent, target=0))
        return Outcome(End.NO_PATH, anew.withheld) if anew.withheld else (yield from anew.skill())

    return option.but(skill=lambda: returning(state, option.skill(), again, strayed))


def entering(state: CrossfireState, exit: Exit) -> Option:
    noun = exits.noun_of(exit)
    ordinal = [each.key for each in exits.exits_called(state, noun)].index(exit.key) + 1
    return enter(state, Intent("enter", noun, {"ordinal": str(ordinal)} if ordinal > 1 else {}))


def enter(state: CrossfireState, intent: Intent) -> Option:
    ordinal = intent.number("ordinal", 1)
    found = exits.exits_called(state, intent.noun)[ordinal - 1 : ordinal]
    if not found:
        return _enter_from_afar(state, intent) if ordinal == 1 else missing(state, intent, intent.noun)
    exit, beyond = found[0], state.atlas.areas.get(found[0].to)
    option = Option(
        f"enter_{intent.noun}" if ordinal == 1 else f"enter_{intent.noun}_{ordinal}",
        intent.order,
        intent,
        lambda: exits.go_through(state, exit),
        f"{state.where(exit.at)}, {f'to {spoken(beyond.id)}' if beyond else 'not yet tried'}",
        effect=exits.effect_of(state, exit),
    )
    if min(map(state.ways.cost_to, exit.cells)) < FAR:
        return option
    if exit.to != state.area.id and routes.way_to(state, exit.to):  # it lies beyond a shop's mat
        return option.but(skill=lambda: journey(state, lambda: routes.way_to(state, exit.to)))
    return option.withhold(NO_WAY.detail)


def _enter_from_afar(state: CrossfireState, intent: Intent) -> Option:
    """The area of that name, or the untried exit of that name in another."""
    noun = intent.noun

    def next_trip() -> routes.Trip | None:
        areas = {noun} | {exit.to for exit in exits.named_exits(state) if slug(exit.name) == noun}
        trips = routes.trips(state)
        return next((it for it in trips if (slug(it.exit.name) == noun if it.exit else it.area.id in areas)), None)

    if place := state.memory.cells.names.get(noun):
        return go_to(state, intent, place)
    option = Option(f"{intent.verb}_{noun}", intent.order, intent, lambda: journey(state, next_trip))
    return option if next_trip() else option.withhold(f"no way to {spoken(noun)} is known")


def _way_outward(state: CrossfireState) -> routes.Trip | None:
    return routes.way_home(state) or routes.way_out(state)


def _get_out(state: CrossfireState, path: str) -> Skill:
    """A mat or a teleporter leads only to another part of the same map."""
    for _ in range(LONGEST_JOURNEY):
        trip = _way_outward(state)
        if not (trip and trip.first):
            return Outcome(End.NO_PATH, NO_WAY_OUT)
        outcome = yield from exits.take_exit(state, trip.first)
        if not outcome or state.area.path != path:
            return outcome
    return Outcome(End.TIMED_OUT, f"the hero is still in {state.area.title}")


def leave(state: CrossfireState, intent: Intent) -> Option:
    if not state.area.depth:
        return impossible(intent, "this is where all ways lead back to").but(moot=True)
    trip, path = _way_outward(state), state.area.path
    if not (trip and trip.first):
        return impossible(intent, NO_WAY_OUT)
    return Option("leave", "leave", intent, lambda: _get_out(state, path), f"for {spoken(trip.area.id)}")
