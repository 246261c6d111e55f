"""The skills under every other: sending a command, taking an exit through its door, and walking a route."""

import re
from collections.abc import Callable

from agent.core.skill import DONE, End, Outcome, Skill, attempt
from agent.games.mud.commands.deeds import deed_of
from agent.games.mud.commands.manners import objection
from agent.games.mud.profile import fill
from agent.games.mud.words import keyword
from agent.games.mud.world.refusals import LASTING, PASSING
from agent.games.mud.world.state import MudState
from agent.language.effect import Effect

MOST_STEPS = 200
MOST_RETRIES = 4
MOST_TOLL = 8  # moves for one step: a greater fall had other causes
A_MOMENT, SPARE, LONGEST_WAIT = 2.0, 0.5, 31.0
BREATHER, LONGEST_HALT = 6.0, 300.0
FIT_TO_WALK = 0.25  # of its moves
DURATION = re.compile(r"(\d{1,4}(?:\.\d+)?) ?(?:more )?(?:s\b|sec|(min))", re.IGNORECASE)


def pause(state: MudState, seconds: float) -> Skill:
    until = state.now + seconds
    while state.now < until:
        yield None
    return DONE


def stand(state: MudState) -> Skill:
    rises = state.profile.commands.rise
    for rise in rises[-1:] if state.body.lying and state.body.is_awake else rises:
        yield from attempt(rise)
    state.body.get_up()
    return DONE


def send(state: MudState, command: str, may_part: bool = False, any_verb: bool = False) -> Skill:
    """One command, if manners allow it, by a hero who is on its feet. After "wait a moment" it is sent again."""
    if reason := objection(state, command, may_part, any_verb):
        return Outcome(End.REFUSED, reason)
    if state.body.lying:
        yield from stand(state)
    shown, outcome = state.location.shown, (yield from attempt(command))
    if not outcome and state.body.lying:  # knocked down, or laid to rest by the server
        yield from stand(state)
        outcome = yield from attempt(command)
    for _ in range(MOST_RETRIES):
        if not 0 < (wait := delay(state, outcome)) <= LONGEST_WAIT or state.fight.foe:
            break
        yield from pause(state, wait)
        was_only_put_off = state.location.shown != shown and not state.location.underway
        if state.location.way(command) and was_only_put_off:
            return DONE
        if may_part or deed_of(state.profile, command).effect is Effect.BUYS:  # so it might be done twice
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
    has_key = any(keyword(name) in state.profile.words.keys for name in (*state.pack.loose(), *state.pack.worn))
    locked = state.profile.hear.locked.search(outcome.detail)
    may_unlock = locked and has_key and not state.for_stranger
    if may_unlock and (outcome := (yield from work_door(state, commands.unlock, way, door))):
        outcome = yield from work_door(state, commands.open, way, door)
    return outcome


def _take_exit(state: MudState, way: str) -> Skill:
    """Some servers list an exit, and know it only with a verb."""
    origin, with_verb = state.here, fill(state.profile.commands.go, way=way)
    outcome = yield from send(state, with_verb if state.quirks.needs_go else way)
    is_unknown = not outcome and state.profile.hear.unknown.search(outcome.detail) and way in (state.room.exits or ())
    if is_unknown and state.location.way(with_verb) and not state.quirks.needs_go:
        outcome = yield from send(state, with_verb)
        if state.here != origin:
            state.quirks.needs_go = True
            state.refusals.lift(origin, way)
    return outcome


def step(state: MudState, way: str) -> Skill:
    """Take one exit. It is done when another room is seen, whichever that is and however late."""
    origin, shown, moves = state.here, state.location.shown, state.body.stats.get("moves", 0)
    outcome = yield from _take_exit(state, way)
    if outcome and state.replies.last.is_disputed and state.here == origin and not state.fight.foe:
        outcome = yield from _take_exit(state, way)
    shut = None if outcome else state.profile.hear.closed.search(outcome.detail)
    if shut and (outcome := (yield from open_door(state, way, keyword(shut.groupdict().get("door") or "door")))):
        state.refusals.lift_all(state.here)
        outcome = yield from _take_exit(state, way)
    said = outcome.detail or state.replies.last.text[:120]
    while outcome and state.location.underway and state.now < state.location.underway.due and not state.fight.foe:
        yield None
    if state.here != origin:
        if 0 < (toll := moves - state.body.stats.get("moves", 0)) <= MOST_TOLL:
            state.sites.note(state.here, toll=toll)
        return DONE
    if state.replies.last.is_missing or (state.replies.last.is_disputed and outcome):
        return Outcome(End.TIMED_OUT, "the server did not answer")
    if wait := delay(state, outcome):
        state.refusals.note(origin, way, said, max(wait, PASSING))
    elif not (state.body.tired or state.body.lying or state.fight.foe):
        guessed = state.room.exits is not None and way not in state.room.exits
        if guessed and not shut and state.location.shown == shown:
            state.map.forget_exit(origin, way)
        if not state.refusals.find(origin, way):  # words that the profile does not know may have meant "not now"
            is_lasting = shut or state.refusals.was_noted(origin, way) or not said
            state.refusals.note(origin, way, said or "it led nowhere", LASTING if is_lasting else PASSING)
    return Outcome(End.REFUSED, said or f"{way} led nowhere")


def look_ahead(state: MudState) -> Skill:
    """Ask where the exits lead, once in a room that has untried ones. A name can warn, or promise."""
    command, row = state.profile.commands.exits, state.profile.room.exit_row
    untried = [way for way, beyond in state.map.place(state.here).exits.items() if not beyond]
    if state.quirks.has(command) and len(untried) > 1 and state.sites.get(state.here).beyond is None:
        yield from send(state, command)
        rows = [found.groupdict() for line in state.replies.last.lines if (found := row.search(line))]
        state.sites.note(state.here, beyond={told["exit"].lower(): (told.get("name") or "")[:80] for told in rows})
        if any(map(state.profile.hear.unknown.search, state.replies.last.lines)):
            state.quirks.note_unknown(command)
    return DONE


def travel(state: MudState, goal: str, until: Callable[[], object] = bool) -> Skill:
    """The route is made afresh at each step, so a fall or a shut door is only a detour. It is a safe one if any is."""
    ways, outcome = state.ways, DONE
    for steps in range(MOST_STEPS + (ways.routes().steps(goal) if goal in ways.routes() else 0)):
        if state.here == goal or (steps and until()):
            return DONE
        routes = ways.routes(safe=state.for_stranger or goal in ways.routes(safe=True))
        if goal not in routes:
            return Outcome(End.NO_PATH, outcome.detail or "no known way leads there")
        outcome = yield from step(state, routes.first_way(goal))
        is_held_up = not outcome and (state.body.tired or state.fight.foe)
        if is_held_up and not (state.is_ordered and (yield from recover(state))):
            return outcome
    return Outcome(End.TIMED_OUT)


def recover(state: MudState) -> Skill:
    """Wait for the end of a fight, which the reflexes see to, and rest tired legs."""
    body, commands, until = state.body, state.profile.commands, state.now + LONGEST_HALT
    while state.fight.foe and state.now < until:
        yield None
    if body.tired and not state.fight.foe:
        is_needed = state.memory.friends.company.names or state.location.things("person")  # a sleeper hears nothing
        yield (commands.rest if is_needed else commands.sleep or commands.rest) or None
        while state.now < until and not state.fight.foe:
            yield from pause(state, BREATHER if "moves" in body.stats else LONGEST_WAIT)
            yield commands.vitals or None
            if body.share("moves") >= FIT_TO_WALK:
                body.rested()
                break
    if state.fight.foe or body.tired:
        return Outcome(End.REFUSED, f"{state.fight.foe} attacks" if state.fight.foe else "too tired to walk")
    return DONE


def journey(state: MudState, goal: str, then: Callable[[], Skill]) -> Skill:
    outcome = yield from travel(state, goal)
    return (yield from then()) if outcome else outcome
