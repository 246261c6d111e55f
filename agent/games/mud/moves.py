"""Getting about: single steps, routes, exploring and the way out of a trap."""

from collections.abc import Callable

from agent.core.intent import Intent
from agent.core.option import WAIT, Option, impossible
from agent.core.skill import DONE, End, Outcome, Skill, attempt, linger
from agent.games.mud.manners import objection
from agent.games.mud.map import Thing
from agent.games.mud.profile import fill
from agent.games.mud.state import MudState
from agent.games.mud.words import bare, slug, steps

MOST_STEPS = 200
FOLLOW_TURNS = 120
GROPES = 6


def send(state: MudState, command: str, by_operator: bool = False) -> Skill:
    """One command, if manners allow it, by a hero who is on its feet."""
    if state.lying:
        for rise in state.profile.commands.rise:
            yield from attempt(rise)
        state.lying = False
    if reason := objection(state, command, by_operator):
        return Outcome(End.REFUSED, reason)
    return (yield from attempt(command))


def step(state: MudState, way: str) -> Skill:
    """Take one exit. It is done when another room is seen, whichever that is."""
    commands, origin = state.profile.commands, state.here
    outcome = yield from send(state, way)
    if not outcome and commands.open and state.profile.hear.closed.search(outcome.detail):
        yield from send(state, fill(commands.open, thing=way))
        if outcome := (yield from send(state, way)):
            state.memory.scarcity.lacks.drop(f"{origin} > {way}")
    if state.here != origin:
        return DONE
    if not (state.tired or state.lying or state.foe or state.lack(origin, way)):
        state.bar(origin, way, outcome.detail or "it led nowhere")
    return Outcome(End.REFUSED, outcome.detail or f"{way} led nowhere")


def travel(state: MudState, goal: str) -> Skill:
    """The route is made afresh at each step, so a fall or a shut door is only a detour."""
    for _ in range(MOST_STEPS):
        if state.here == goal:
            return DONE
        if goal not in state.routes():
            return Outcome(End.NO_PATH, "no known way leads there")
        outcome = yield from step(state, state.routes()[goal].first)
        if not outcome and (state.tired or state.foe):
            return outcome
    return Outcome(End.TIMED_OUT)


def journey(state: MudState, goal: str, then: Callable[[], Skill]) -> Skill:
    outcome = yield from travel(state, goal)
    return (yield from then()) if outcome else outcome


def explore(state: MudState, intent: Intent) -> Option:
    def frontier() -> list[tuple[str, str]]:
        return [(key, way) for key, way in state.frontier() if intent.noun in ("", way)]

    def skill() -> Skill:
        tries = state.tries
        for _ in range(MOST_STEPS):
            if state.tries > tries or state.tired or state.foe or not frontier():
                return DONE
            key, way = frontier()[0]
            yield from step(state, state.routes()[key].first or way)
        return Outcome(End.TIMED_OUT)

    if not frontier():
        return impossible(intent, "every exit within reach has been tried", "a new one is found")
    key, way = frontier()[0]
    where = "here" if key == state.here else f"of {state.places[key].name}, {steps(state.routes()[key].steps)}"
    return Option("explore", f'take the untried exit "{way}" {where}', intent, skill, f"{len(frontier())} in all")


def leave(state: MudState, way: str, count: int = 1) -> Option:
    def skill() -> Skill:
        outcome = DONE
        for _ in range(min(count, MOST_STEPS)):
            if not (outcome := (yield from step(state, way))):
                break
        return outcome

    known = state.place(state.here).exits.get(way) or state.map.ways_back().get((state.here, way), "")
    why = f"to {state.places[known].name}" if known in state.places else "untried"
    option = Option(f"go_{slug(way)}", f'go "{way}"', Intent("go", way), skill, why, restful=True)
    lack = state.lack(state.here, way)
    return option.withhold(lack.reason, lack.until) if lack else option


def visit(state: MudState, key: str, why: str = "") -> Option:
    name, far = state.places[key].name, steps(state.routes()[key].steps)
    intent = Intent("go", name)
    return Option(f"visit_{slug(name)}", f"go to {name}, {far}", intent, lambda: travel(state, key), why, restful=True)


def go(state: MudState, intent: Intent) -> Option:
    """Through an exit, else to the nearest room of that name, or that held a thing of that name."""
    if way := state.way(intent.noun):
        return leave(state, way, intent.number("count", 1))
    if intent.noun in state.routes():  # the page names a room by its key
        return visit(state, intent.noun)
    name = bare(intent.noun)
    for key in state.routes():
        place = state.places[key]
        if name in (bare(place.name), *(bare(thing.name) for thing in place.things)):
            return visit(state, key)
    return impossible(intent, "no known way leads there")


def wander(state: MudState) -> Option:
    """A room that was never left by an exit may be a trap."""
    others = [key for key in state.routes() if key != state.here and any(state.places[key].exits.values())]
    if not others:
        return WAIT
    key = min(others, key=lambda key: state.places[key].when)

    def skill() -> Skill:
        outcome = yield from travel(state, key)
        yield from linger(8)  # a guest with nothing to do does not run
        return outcome

    label = f"stroll to {state.places[key].name}"
    return Option("wander", label, Intent("explore"), skill, "the room seen longest ago", restful=True)


def follow(state: MudState, intent: Intent) -> Option:
    def skill() -> Skill:
        for _ in range(FOLLOW_TURNS):
            for event in (yield None):
                if event.kind == "left" and bare(event.who) == bare(intent.noun) and state.way(event.data["way"]):
                    yield from step(state, event.data["way"])
        return DONE

    if not any(bare(thing.name) == bare(intent.noun) for thing in state.room.things):
        return impossible(intent, "they are not here")
    return Option(f"follow_{slug(intent.noun)}", f"follow {intent.noun}", intent, skill, restful=True)


def trapped(state: MudState) -> bool:
    return len(state.routes()) < 2 and not state.frontier()


def escape(state: MudState) -> Option:
    commands = state.profile.commands

    def skill() -> Skill:
        if state.dark and commands.search and commands.light:
            yield from _make_light(state)
            if not trapped(state):
                return DONE
        origin = state.here
        for command in commands.rescue:
            if (yield from send(state, command)) and state.here == origin:
                yield commands.look
            if state.here != origin:
                yield commands.inventory or None
                return DONE
        return Outcome(End.NO_PATH, "nothing leads out of here")

    label = f"get out by {' or '.join(commands.rescue)}"
    option = Option("escape", label, Intent("escape"), skill, "no exit leads on", score=20, restful=True)
    return option if commands.rescue else option.withhold("the profile has no command for it")


def _make_light(state: MudState) -> Skill:
    """Grope about until something is found, and try whether it burns."""
    commands, before = state.profile.commands, state.pack()
    for _ in range(GROPES):
        if state.pack() != before or not (yield from send(state, commands.search)):
            break
        yield commands.inventory or None
    found = [word for name in state.pack() - before for word in state.namings(Thing(name, "item"))]
    yield from send(state, fill(commands.light, thing=next(iter(found), "")).strip())
    return (yield from attempt(commands.look))
