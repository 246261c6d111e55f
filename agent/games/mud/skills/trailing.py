"""Finding a friend again: by the exit that they took, and by what the server tells of where they are."""

from collections.abc import Callable, Generator, Sequence

from agent.core.skill import DONE, End, Event, Outcome, Skill, stopping
from agent.games.mud.profile import fill
from agent.games.mud.skills import needs
from agent.games.mud.skills.seeking import pursue
from agent.games.mud.skills.walking import send, step, travel
from agent.games.mud.wire.company import PLAIN_NAME
from agent.games.mud.words import bare, group
from agent.games.mud.world.body import RESTED
from agent.games.mud.world.state import MudState
from agent.language.intent import Intent
from agent.rpg.fellowship import NO_TRAIL

MOST_STEPS = 6  # toward a room, before it is asked again where they are
MOST_TURNS = 30  # of a search for a room that is not on the map
Search = Callable[[str, Callable[[], object]], Skill]
Lines = Generator[str | None, Sequence[Event], list[str]]


def _ask(state: MudState, template: str, name: str = "") -> Lines:
    if not state.quirks.has(template):
        return []
    yield from send(state, fill(template, who=name), any_verb=True)
    if any(map(state.profile.hear.unknown.search, state.replies.last.lines)):
        state.quirks.note_unknown(template)
    return state.replies.last.lines


def _told(state: MudState, lines: list[str], form: str, name: str, part: str) -> str:
    rows = filter(None, map(getattr(state.profile.company, form).search, lines))
    return next((group(row, part) for row in rows if group(row, "name").lower() == name.lower()), "")


def trail(state: MudState, name: str, found: Callable[[], object], search: Search) -> Skill:
    if state.group.departures or state.fight.foe:  # the server may be leading the hero on; or it cannot leave yet
        yield None
        return DONE
    if state.body.tired:
        resting = needs.rest(state, Intent("rest")).skill()
        yield from stopping(resting, lambda: DONE if state.body.stats.get("moves", 0) >= RESTED else None)
        state.body.rested()
        return DONE
    if name in state.location.departures:
        if not (outcome := (yield from pursue(state, name))):
            state.location.departures.pop(name, None)
        return outcome
    if not PLAIN_NAME.fullmatch(name):
        return NO_TRAIL
    return (yield from _inquire(state, name, found, search))


def _inquire(state: MudState, name: str, found: Callable[[], object], search: Search) -> Skill:
    words, commands = state.profile.company, state.profile.commands
    room = bare(_told(state, (yield from _ask(state, words.where, name)), "whereabouts", name, "room"))
    if room == bare(state.room.name):
        yield commands.look
    if found():
        return DONE
    way = _told(state, (yield from _ask(state, words.scan)), "sighting", name, "way")
    if way and not state.ways.sounds_perilous(state.here, way) and (yield from step(state, way)):
        return DONE
    if room:
        return (yield from _make_for(state, room, found, search))
    playing = yield from _ask(state, commands.who)
    if len(playing) > 1 and not any(name.lower() in line.lower() for line in playing):
        return Outcome(End.REFUSED, f"{name} is not playing")
    return NO_TRAIL


def _make_for(state: MudState, room: str, found: Callable[[], object], search: Search) -> Skill:
    """Of several rooms of that name, the one that was seen longest ago."""
    namesakes = [key for key in state.ways.routes() if key != state.here and bare(state.places[key].name) == room]
    if namesakes:
        steps = iter(range(MOST_STEPS))
        goal = min(namesakes, key=lambda key: state.places[key].when)
        return (yield from travel(state, goal, lambda: found() or next(steps, None) is None))
    turns = iter(range(MOST_TURNS))
    searching = search(room, lambda: found() or bare(state.room.name) == room)
    outcome = yield from stopping(searching, lambda: DONE if next(turns, None) is None else None)
    return outcome or NO_TRAIL
