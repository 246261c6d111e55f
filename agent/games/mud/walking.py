"""The skills under every other: sending a command, taking an exit through its door, and walking a route."""

import re
from collections.abc import Callable

from agent.core.skill import DONE, End, Outcome, Skill, attempt
from agent.games.mud.deeds import deed_of
from agent.games.mud.manners import objection
from agent.games.mud.profile import fill
from agent.games.mud.state import LASTING, PASSING, MudState
from agent.games.mud.words import keyword
from agent.language.effect import Effect

MOST_STEPS = 200
MOST_RETRIES = 4
A_MOMENT, SPARE, LONGEST_WAIT = 2.0, 0.5, 31.0
DURATION = re.compile(r"(\d{1,4}(?:\.\d+)?) ?(?:more )?(?:s\b|sec|(min))", re.IGNORECASE)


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
    """One command, if manners allow it, by a hero who is on its feet. After "wait a moment" it is sent again."""
    if reason := objection(state, command, may_part, any_verb):
        return Outcome(End.REFUSED, reason)
    if state.lying:
        yield from stand(state)
    shown, outcome = state.shown, (yield from attempt(command))
    if not outcome and state.lying:  # knocked down, or laid to rest by the server
        yield from stand(state)
        outcome = yield from attempt(command)
    for _ in range(MOST_RETRIES):
        if not 0 < (wait := delay(state, outcome)) <= LONGEST_WAIT or state.foe:
            break
        yield from pause(state, wait)
        if state.way(command) and state.shown != shown and not state.underway:  # it had only been put off
            return DONE
        if may_part or deed_of(state.profile, command).effect in (Effect.BUYS, Effect.SELLS):  # or twice
            break
        outcome = yield from attempt(command)
    return outcome


def delay(state: MudState, outcome: Outcome) -> float:
    """The seconds after which a refusal will have passed. None will, if it is 0."""
    if outcome or not state.profile.hear.passing.search(outcome.detail):
        return 0
    told = DURATION.search(outcome.detail)
    return float(told[1]) * (60 if told[2] else 1) + SPARE if told else A_MOMENT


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
    """Take one exit. It is done when another room is seen, whichever that is and however late."""
    origin, shown = state.here, state.shown
    outcome = yield from send(state, way)
    if outcome and state.disputed and state.here == origin and not state.foe:
        outcome = yield from send(state, way)
    shut = None if outcome else state.profile.hear.closed.search(outcome.detail)
    if shut and (outcome := (yield from open_door(state, way, keyword(shut.groupdict().get("door") or "door")))):
        state.lift_refusals()
        outcome = yield from send(state, way)
    said = outcome.detail or state.reply[:120]
    while outcome and state.underway and state.now < state.underway.due and not state.foe:
        yield None
    if state.here != origin:
        return DONE
    if state.unanswered or (state.disputed and outcome):
        return Outcome(End.TIMED_OUT, "the server did not answer")
    if wait := delay(state, outcome):
        state.refused(origin, way, said, max(wait, PASSING))
    elif not (state.tired or state.lying or state.foe):
        guessed = state.room.exits is not None and way not in state.room.exits
        if guessed and not shut and state.shown == shown:
            state.map.forget_exit(origin, way)
        if not state.lack(origin, way):  # words that the profile does not know may have meant "not now"
            is_lasting = shut or state.was_refused(origin, way) or not said
            state.refused(origin, way, said or "it led nowhere", LASTING if is_lasting else PASSING)
    return Outcome(End.REFUSED, said or f"{way} led nowhere")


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
