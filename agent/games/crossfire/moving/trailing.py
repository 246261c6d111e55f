"""Finding a friend again: by where they were last seen, and by the map that the server says they are on."""

import re
from collections.abc import Callable

from agent.core.relations import COMPASS, Cell, Place, bearing, shifted, steps_between
from agent.core.skill import DONE, End, Outcome, Skill, linger, stopping
from agent.games.crossfire.moving import journeys
from agent.games.crossfire.moving.confining import in_this_area
from agent.games.crossfire.moving.exits import step_onto, take_exit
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
FEW_EXITS = 3
SETTLING = 2  # ticks
IN_A_GRID = re.compile(r"_(\d{1,3})_(\d{1,3})$")
TELLING = re.compile(r"\b(?!the|house|shop|store|temple|tower|stair)[a-z]{3,}")  # a word that few exits share
RANDOM = "/random/"  # the folder of dungeons that are made as they are entered
NO_WAY = Outcome(End.REFUSED, "no way to their map is known")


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
    if is_here:
        return (yield from _across_country(state, paths.get(state.name, ""), path))
    return (yield from _to_their_map(state, track, path))


def _is_of(area: Area, path: str) -> bool:
    """An outdoor area has the path of the folder that holds its maps."""
    return area.path in (path, path.rpartition("/")[0])


def _past_the_end(state: CrossfireState, track: Track, end: Cell, is_here: bool) -> Skill:
    """An exit that works by itself is never seen stood on, and some cannot be seen at all."""
    ahead = shifted(end, track.heading)

    def gap(exit: Exit) -> tuple[int, int]:
        return min(apart(cell, end) for cell in exit.cells), min(apart(cell, ahead) for cell in exit.cells)

    shown = sorted((exit for exit in state.area.exits.values() if exit.by != "search"), key=gap)
    if is_here:  # but they may have stepped on a shop's mat
        mats = [exit for exit in shown if exit.is_mat and ahead in exit.cells]
        return (
            yield from take_exit(state, mats[0]) if mats else in_this_area(state, _walk_on(state, track, end), DONE)
        )
    arrivals = state.location.arrivals
    for reach in range(1, AT_HAND + 1):
        if shown and gap(shown[0])[0] <= reach and (yield from take_exit(state, shown[0])):
            break
        yield from in_this_area(state, _tread_about(state, track, end, reach), DONE)
        if state.location.arrivals != arrivals:
            break
    return DONE


def _walk_on(state: CrossfireState, track: Track, end: Cell) -> Skill:
    yield from step_onto(state, end)
    for _ in range(BEYOND):
        ahead = shifted(state.at, track.heading)
        if ahead == state.at or not state.map.walkable(ahead) or not (yield from step_onto(state, ahead)):
            break
    return DONE


def _tread_about(state: CrossfireState, track: Track, end: Cell, reach: int) -> Skill:
    """For an exit that cannot be seen: the cells about the end of the track, those ahead of it first."""
    ahead, span = shifted(end, track.heading, reach), range(-reach, reach + 1)
    cells = [cell for cell in (shifted(end, (dx, dy)) for dx in span for dy in span) if state.map.walkable(cell)]
    while untrodden := [cell for cell in cells if cell not in track.trodden and not state.survey.exit_at(cell)]:
        cell = min(untrodden, key=lambda cell: steps_between(cell, ahead) + apart(cell, state.at))
        track.trodden.add(cell)
        yield from step_onto(state, cell)
    return (yield from linger(SETTLING))


def _across_country(state: CrossfireState, own: str, theirs: str) -> Skill:
    """Outdoor maps are named by their place in a grid."""
    here, there = IN_A_GRID.search(own), IN_A_GRID.search(theirs)
    if not (here and there) or here[0] == there[0]:
        return NO_TRAIL
    way = COMPASS[bearing((int(here[1]), int(here[2])), (int(there[1]), int(there[2])))]
    cells = (cell for cell in state.screen.cells if state.map.walkable(cell) and state.ways.cost_to(cell) < FAR)
    farthest = max(cells, key=lambda cell: cell[0] * way[0] + cell[1] * way[1], default=state.at)
    if apart(farthest, state.at) <= AT_HAND:
        return NO_TRAIL
    return (yield from in_this_area(state, moves.travel(state, farthest), DONE)) or NO_TRAIL


def _to_their_map(state: CrossfireState, track: Track, path: str) -> Skill:
    """If it is not known, the hero tries the likely exits from where it last saw them."""
    known = [area.id for area in state.atlas.areas.values() if _is_of(area, path) and routes.way_to(state, area.id)]
    if known:
        return (yield from _journey(state, known[0])) or NO_WAY
    is_near = state.area.path.rpartition("/")[0] == path.rpartition("/")[0] or path.startswith(RANDOM)
    way_out = routes.way_out(state)
    if state.area.depth and not is_near and way_out and way_out.first:  # they are in no other part of this building
        track.is_followed = True
        return (yield from take_exit(state, way_out.first)) or NO_WAY
    is_away = track.place.area != state.area.id and routes.way_to(state, track.place.area)
    if is_away and not track.is_followed:
        return (yield from _journey(state, track.place.area)) or NO_WAY
    if len(track.tried) < MOST_EXITS and (exit := _likely_exit(state, track, path)):
        track.tried.add(state.place_of(exit.at))
        yield from take_exit(state, exit)
        return (yield from linger(SETTLING))
    if state.area.depth and not state.foes and (cell := unexplored(state)):
        return (yield from in_this_area(state, moves.travel(state, cell), DONE))
    return NO_WAY


def _journey(state: CrossfireState, area: str) -> Skill:
    return journeys.journey(state, lambda: routes.way_to(state, area))


def _likely_exit(state: CrossfireState, track: Track, path: str) -> Exit | None:
    """By its name, or near the end of their track. A town has too many others to try, and some are deadly."""

    def cost(exit: Exit) -> float:
        return min(map(state.ways.cost_to, exit.cells))

    exits = [it for it in state.area.exits.values() if not it.to and state.place_of(it.at) not in track.tried]
    exits, file = [exit for exit in exits if cost(exit) < FAR], path.rpartition("/")[2].lower()
    named = [exit for exit in exits if any(word in file for word in TELLING.findall(exit.name.lower()))]
    if not named and (end := track.place.cell) and track.place.area == state.area.id:
        named = [exit for exit in exits if any(apart(cell, end) <= 2 * AT_HAND for cell in exit.cells)]
    return min(named or (exits if state.area.depth and len(exits) <= FEW_EXITS else ()), key=cost, default=None)
