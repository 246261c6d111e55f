"""Finding a friend again: by the exit that they took, and by what the server tells of where they are."""

from collections.abc import Callable, Generator, Sequence

from agent.core.skill import DONE, End, Event, Outcome, Skill, stopping
from agent.games.mud.profile import fill
from agent.games.mud.skills import needs
from agent.games.mud.skills.seeking import pursue
from agent.games.mud.skills.walking import look_ahead, send, step, travel
from agent.games.mud.wire.company import PLAIN_NAME
from agent.games.mud.words import bare, content_words, group
from agent.games.mud.world.body import RESTED
from agent.games.mud.world.group import Hunt
from agent.games.mud.world.map import Exit
from agent.games.mud.world.state import MudState
from agent.language.intent import Intent
from agent.rpg.fellowship import NO_TRAIL

MOST_STEPS = 6  # toward a room, before it is asked again where they are
FAR_OFF = 3  # steps from where they were last seen, for a room of which that is not known
WARM = 20.0  # seconds after the last sign of them, in which the next rooms are scanned first
SIGNPOSTED = 30  # steps that an exit is worth, if it leads to a room of the right name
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


def trail(state: MudState, name: str, found: Callable[[], object]) -> Skill:
    if state.may_be_led or state.fight.foe:
        yield None
        return DONE
    if state.body.tired:
        resting = needs.rest(state, Intent("rest")).skill()
        yield from stopping(resting, lambda: DONE if state.body.stats.get("moves", 0) >= RESTED else None)
        state.body.rested()
        return DONE
    if name in state.location.departures:
        hunt = _hunt(state, name)
        if outcome := (yield from pursue(state, name)):
            hunt.trail_end, hunt.warm_until = state.here, state.now + WARM
        else:
            state.location.departures.pop(name, None)
        return outcome
    if not PLAIN_NAME.fullmatch(name):
        return NO_TRAIL
    return (yield from _inquire(state, name, found))


def _hunt(state: MudState, name: str) -> Hunt:
    person = state.memory.events.people.get(name)
    hunt = state.group.hunt_since(person.when if person else 0)
    hunt.trail_end = hunt.trail_end or (person.at.area if person else "")
    return hunt


def _go_by_sight(state: MudState, hunt: Hunt, name: str) -> Skill:
    way = _told(state, (yield from _ask(state, state.profile.company.scan)), "sighting", name, "way")
    if not way or state.ways.sounds_perilous(state.here, way) or not (yield from step(state, way)):
        return NO_TRAIL
    hunt.trail_end, hunt.warm_until = state.here, state.now + WARM
    return DONE


def _inquire(state: MudState, name: str, found: Callable[[], object]) -> Skill:
    """`where` answers only within one area, so its silence tells the hero that it has strayed."""
    words, commands, hunt = state.profile.company, state.profile.commands, _hunt(state, name)
    is_warm = state.now < hunt.warm_until
    if is_warm and (yield from _go_by_sight(state, hunt, name)):
        return DONE
    room = bare(_told(state, (yield from _ask(state, words.where, name)), "whereabouts", name, "room"))
    if room == bare(state.room.name):
        yield commands.look
    if found():
        return DONE
    if room:
        hunt.answered_in = state.here
        return (yield from _make_for(state, hunt, room, found))
    if hunt.answered_in not in ("", state.here):
        back, hunt.answered_in = hunt.answered_in, ""
        hunt.astray.add(state.here)
        return (yield from travel(state, back, found)) or NO_TRAIL
    if not is_warm and (yield from _go_by_sight(state, hunt, name)):
        return DONE
    playing = yield from _ask(state, commands.who)
    if len(playing) > 1 and not any(name.lower() in line.lower() for line in playing):
        return Outcome(End.REFUSED, f"{name} is not playing")
    return NO_TRAIL


def _make_for(state: MudState, hunt: Hunt, room: str, found: Callable[[], object]) -> Skill:
    """A room of that name that has not been looked into; or else outward from the end of their trail."""
    hunt.depths.setdefault(state.here, 0 if state.here == hunt.trail_end else FAR_OFF)
    routes, steps = state.ways.routes(), iter(range(MOST_STEPS))
    namesakes = [key for key in routes if bare(state.places[key].name) == room]
    unsearched = [key for key in (*namesakes, hunt.trail_end) if key in routes and key not in hunt.depths]
    if unsearched:
        return (yield from travel(state, unsearched[0], lambda: found() or next(steps, None) is None))
    yield from look_ahead(state)
    leads = [lead for lead in state.ways.frontier() if lead.room not in hunt.astray]
    if not (lead := min(leads, key=lambda lead: _distance(state, hunt, room, lead), default=None)):
        hunt.depths.clear()
        return NO_TRAIL
    if (yield from travel(state, lead.room, found)) and not found() and (yield from step(state, lead.way)):
        hunt.depths.setdefault(state.here, hunt.depths.get(lead.room, FAR_OFF) + 1)
    return DONE


def _distance(state: MudState, hunt: Hunt, room: str, lead: Exit) -> int:
    beyond, wanted = state.ways.beyond(*lead), content_words(room)
    steps = state.ways.routes(safe=True).steps(lead.room) + 2 * hunt.depths.get(lead.room, FAR_OFF)
    if wanted <= beyond:
        return steps - SIGNPOSTED
    is_dead_end = beyond & set(state.profile.words.shops) or state.map.way_back(*lead)
    return steps + 2 * FAR_OFF if is_dead_end else steps
