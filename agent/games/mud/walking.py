"""The skills under every other: sending a command, taking an exit through its door, and walking a route."""

from collections.abc import Callable

from agent.core.skill import DONE, End, Outcome, Skill, attempt
from agent.games.mud.manners import objection
from agent.games.mud.profile import fill
from agent.games.mud.state import MudState
from agent.games.mud.words import keyword

MOST_STEPS = 200


def pause(state: MudState, seconds: float) -> Skill:
    until = state.now + seconds
    while state.now < until:
        yield None
    return DONE


def stand(state: MudState) -> Skill:
    for rise in state.profile.commands.rise:
        yield from attempt(rise)
    state.lying = False
    return DONE


def send(state: MudState, command: str, may_part: bool = False, any_verb: bool = False) -> Skill:
    """One command, if manners allow it, by a hero who is on its feet."""
    if reason := objection(state, command, may_part, any_verb):
        return Outcome(End.REFUSED, reason)
    if state.lying:
        yield from stand(state)
    outcome = yield from attempt(command)
    if not outcome and state.lying:  # knocked down, or laid to rest by the server
        yield from stand(state)
        outcome = yield from attempt(command)
    return outcome


def work_door(state: MudState, template: str, way: str, door: str = "door") -> Skill:
    """Open, close, lock or unlock the door of an exit. Servers differ in how they want it named."""
    hear, outcome = state.profile.hear, Outcome(End.REFUSED, "this server has no command for it")
    for naming in state.profile.commands.door if template else ():
        outcome = yield from send(state, fill(template, thing=fill(naming, door=door, way=way)))
        if outcome or hear.locked.search(outcome.detail):
            break
    return outcome


def open_door(state: MudState, way: str, door: str = "door") -> Skill:
    commands = state.profile.commands
    outcome = yield from work_door(state, commands.open, way, door)
    has_key = any(keyword(name) in state.profile.words.keys for name in (*state.pack(), *state.worn))
    locked = state.profile.hear.locked.search(outcome.detail)
    may_unlock = locked and has_key and not state.for_stranger
    if may_unlock and (outcome := (yield from work_door(state, commands.unlock, way, door))):
        outcome = yield from work_door(state, commands.open, way, door)
    return outcome


def step(state: MudState, way: str) -> Skill:
    """Take one exit. It is done when another room is seen, whichever that is."""
    origin, shown = state.here, state.shown
    outcome = yield from send(state, way)
    shut = None if outcome else state.profile.hear.closed.search(outcome.detail)
    if shut and (outcome := (yield from open_door(state, way, keyword(shut.groupdict().get("door") or "door")))):
        state.lift_refusals()
        outcome = yield from send(state, way)
    if state.here != origin:
        return DONE
    if not (state.tired or state.lying or state.foe or state.unanswered):
        guessed = state.room.exits is not None and way not in state.room.exits
        if guessed and not shut and state.shown == shown:
            state.map.forget_exit(origin, way)
        if not state.lack(origin, way):
            state.bar(origin, way, outcome.detail or "it led nowhere")
    return Outcome(End.REFUSED, outcome.detail or f"{way} led nowhere")


def look_ahead(state: MudState) -> Skill:
    """Ask where the exits lead, once in a room that has untried ones. A name can warn, or promise."""
    command, row = state.profile.commands.exits, state.profile.room.exit_row
    untried = sum(not beyond for beyond in state.place(state.here).exits.values())
    if command and untried > 1 and state.sites.get(state.here).beyond is None and "no exits" not in state.conditions:
        yield from send(state, command)
        rows = [found.groupdict() for line in state.answer if (found := row.search(line))]
        state.sites.note(state.here, beyond={told["exit"].lower(): (told.get("name") or "")[:80] for told in rows})
        if any(map(state.profile.hear.unknown.search, state.answer)):
            state.conditions.add("no exits")
    return DONE


def travel(state: MudState, goal: str, until: Callable[[], object] = lambda: False) -> Skill:
    """The route is made afresh at each step, so a fall or a shut door is only a detour. It is a safe one if any is."""
    outcome, first = DONE, state.routes().get(goal)
    for steps in range(MOST_STEPS + (first.steps if first else 0)):
        if state.here == goal or (steps and until()):
            return DONE
        route = state.routes(safe=True).get(goal) or (not state.for_stranger and state.routes().get(goal))
        if not route:
            return Outcome(End.NO_PATH, outcome.detail or "no known way leads there")
        outcome = yield from step(state, route.first)
        if not outcome and (state.tired or state.foe):
            return outcome
    return Outcome(End.TIMED_OUT)


def journey(state: MudState, goal: str, then: Callable[[], Skill]) -> Skill:
    outcome = yield from travel(state, goal)
    return (yield from then()) if outcome else outcome


def nearest(state: MudState, wanted: Callable[[str], object]) -> str:
    """The key of a room within safe reach and not too far, or nothing."""
    return next(filter(wanted, state.routes(safe=True).near()), "")


def nearest_with_role(state: MudState, role: str, safe: bool = True) -> str:
    """However far it is."""
    keys = set(state.sites.with_role(role))
    return next((key for key in state.routes(safe) if key in keys), "") if keys else ""
