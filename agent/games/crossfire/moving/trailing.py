"""Finding a friend again: by where they were last seen, and by the map that the server says they are on."""

from collections.abc import Callable

from agent.core.relations import Cell, Place, shifted
from agent.core.skill import DONE, End, Outcome, Skill, linger, stopping
from agent.games.crossfire.moving import journeys
from agent.games.crossfire.moving.confining import in_this_area
from agent.games.crossfire.moving.exits import step_onto, take_exit, use_underfoot
from agent.games.crossfire.senses.looks import PLAYING
from agent.games.crossfire.world import routes
from agent.games.crossfire.world.atlas import Area, Exit, apart
from agent.games.crossfire.world.comrades import Track
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles import moves
from agent.games.tiles.exploring import unexplored
from agent.games.tiles.pathfinding import FAR
from agent.rpg.fellowship import NO_TRAIL

BEYOND = 8  # steps past the end of a track
AT_HAND = 2  # steps from its end, for the exit that they took
MOST_EXITS = 8  # that are tried blindly, after one loss
SETTLING = 2  # ticks


def trail(state: CrossfireState, name: str, found: Callable[[], object]) -> Skill:
    return stopping(_trail(state, name), lambda: DONE if found() else None)


def _trail(state: CrossfireState, name: str) -> Skill:
    person = state.memory.events.people.get(name)
    track = state.comrades.tracks.setdefault(name, Track(person.at if person else Place(), is_followed=not person))
    end = track.place.cell if track.place.area == state.area.id and not track.is_followed else None
    if end and apart(state.at, end) > AT_HAND:
        yield from in_this_area(state, moves.travel(state, end, until=lambda: apart(state.at, end) <= AT_HAND))
    listing = (yield from state.send("who")).replies[1:]  # after a heading
    paths = {player["name"]: player["map"] or "" for player in filter(None, map(PLAYING.match, listing))}
    if name not in paths:
        state.comrades.note_leaving(name)
        return Outcome(End.REFUSED, f"{name} is not playing") if paths else NO_TRAIL
    state.comrades.note_playing(name)
    path = paths[name]
    is_here = not path or _is_of(state.area, path)
    if end and track.place.area == state.area.id:
        yield from _past_the_end(state, track, end, is_here)
        track.is_followed = True
        return (yield from linger(SETTLING))
    return NO_TRAIL if is_here else (yield from _to_their_map(state, track, path))


def _is_of(area: Area, path: str) -> bool:
    """An outdoor area has the path of the folder that holds its maps."""
    return area.path in (path, path.rpartition("/")[0])


def _past_the_end(state: CrossfireState, track: Track, end: Cell, is_here: bool) -> Skill:
    """An exit that works by itself is never seen stood on, and some cannot be seen at all."""
    ahead = shifted(end, track.heading)

    def gap(exit: Exit) -> tuple[int, int]:
        return min(apart(cell, end) for cell in exit.cells), min(apart(cell, ahead) for cell in exit.cells)

    shown = [exit for exit in state.area.exits.values() if exit.by != "search" and gap(exit)[0] <= AT_HAND]
    if is_here:  # but they may have stepped on a shop's mat
        shown = [exit for exit in shown if exit.is_mat and ahead in exit.cells]
    for exit in sorted(shown, key=gap)[:1]:
        if (yield from take_exit(state, exit)):
            return DONE
    return (yield from in_this_area(state, _walk_on(state, end, track.heading, is_here), DONE))


def _walk_on(state: CrossfireState, end: Cell, heading: Cell, is_here: bool) -> Skill:
    yield from step_onto(state, end)
    if not is_here:
        yield from use_underfoot(state, "exit", "door")
    for _ in range(BEYOND if is_here else AT_HAND):
        ahead = shifted(state.at, heading)
        is_open = state.map.walkable(ahead) or not is_here
        if ahead == state.at or not is_open or not (yield from step_onto(state, ahead)):
            break
    return (yield from linger(SETTLING))


def _to_their_map(state: CrossfireState, track: Track, path: str) -> Skill:
    known = [area for area in state.atlas.areas.values() if _is_of(area, path) and routes.way_to(state, area.id)]
    if known:
        return (yield from journeys.journey(state, lambda: routes.way_to(state, known[0].id))) or NO_TRAIL
    if not track.is_followed and track.place.area != state.area.id and routes.way_to(state, track.place.area):
        if (yield from journeys.journey(state, lambda: routes.way_to(state, track.place.area))):
            return DONE
        track.is_followed = True
    if len(track.tried) >= MOST_EXITS:
        return Outcome(End.REFUSED, "no way to their map is known")
    untried = [it for it in state.area.exits.values() if not it.to and state.place_of(it.at) not in track.tried]
    if exit := min((it for it in untried if _cost(state, it) < FAR), key=lambda it: _cost(state, it), default=None):
        track.tried.add(state.place_of(exit.at))
        yield from take_exit(state, exit)
        return (yield from linger(SETTLING))
    if cell := unexplored(state):
        return (yield from in_this_area(state, moves.travel(state, cell), DONE))
    way_out = routes.way_out(state)
    if not (track.tried and way_out and way_out.first):
        return Outcome(End.REFUSED, "no way to their map is known")
    return (yield from take_exit(state, way_out.first))


def _cost(state: CrossfireState, exit: Exit) -> float:
    return min(map(state.ways.cost_to, exit.cells))
