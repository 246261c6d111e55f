"""Getting about: exits, routes, doors, exploring and the way out of a trap."""

from agent.core.intent import Intent
from agent.core.option import WAIT, Option, impossible
from agent.core.skill import DONE, End, Outcome, Skill, attempt, linger
from agent.games.mud import goods
from agent.games.mud.map import Thing
from agent.games.mud.options import NO_COMMAND, offer
from agent.games.mud.profile import fill
from agent.games.mud.state import MudState
from agent.games.mud.walking import MOST_STEPS, open_door, send, step, travel, work_door
from agent.games.mud.words import DIRECTIONS, bare, directions_in, steps

FOLLOW_TURNS = 120
GROPES = 6


def explore(state: MudState, intent: Intent) -> Option:
    def frontier() -> list[tuple[str, str]]:
        return [(key, way) for key, way in state.frontier() if intent.noun in ("", way)]

    def skill() -> Skill:
        tries = state.tries
        for _ in range(MOST_STEPS):
            if state.tries > tries or state.tired or state.foe or not (untried := frontier()):
                return DONE
            key, way = untried[0]
            yield from step(state, state.routes(safe=True)[key].first or way)
        return Outcome(End.TIMED_OUT)

    if not (untried := frontier()):
        return impossible(intent, "every exit within reach has been tried", "a new one is found")
    key, way = untried[0]
    where = "here" if key == state.here else f"of {state.places[key].name}, {steps(state.routes()[key].steps)}"
    return offer(intent, skill, f'takes the untried exit "{way}" {where}; {len(untried)} in all')


def leave(state: MudState, way: str) -> Option:
    known = state.place(state.here).exits.get(way) or state.map.ways_back().get((state.here, way), "")
    why = f"to {state.places[known].name}" if known in state.places else "untried"
    why += f" ({state.sites.get(known).danger})" * state.is_dangerous(known)
    option = offer(Intent("go", way), lambda: step(state, way), why, restful=True)
    lack = state.lack(state.here, way)
    return option.withhold(lack.reason, lack.until) if lack else option


def _namesakes(state: MudState, name: str) -> list[str]:
    """Rooms of that name, the nearest first."""
    return [key for key in state.routes() if bare(state.places[key].name) == bare(name)]


def visit(state: MudState, key: str, why: str = "") -> Option:
    name = state.places[key].name
    nth = _namesakes(state, name).index(key) + 1
    intent = Intent("go", bare(name), {"ordinal": str(nth)} if nth > 1 else {})
    notes = ", ".join(filter(None, (steps(state.routes()[key].steps), why)))
    return offer(intent, lambda: travel(state, key), notes, restful=True)


def go(state: MudState, intent: Intent) -> Option:
    """Through an exit, else to the nearest room of that name, or that held a thing of that name."""
    if way := state.way(intent.noun):
        return leave(state, way)
    if intent.noun in state.routes():  # the page names a room by its key
        return visit(state, intent.noun)
    name = bare(intent.noun)
    holding = (key for key in state.routes() if any(bare(thing.name) == name for thing in state.places[key].things))
    rooms = _namesakes(state, name)[intent.number("ordinal", 1) - 1 :] or list(holding)
    return visit(state, rooms[0]) if rooms else impossible(intent, "no known way leads there")


def stroll(state: MudState, intent: Intent) -> Option:
    """A room that was never left by an exit may be a trap."""
    others = [key for key in state.routes(safe=True) if key != state.here and any(state.places[key].exits.values())]
    if not others:
        return WAIT
    key = min(others, key=lambda key: state.places[key].when)

    def skill() -> Skill:
        outcome = yield from travel(state, key)
        yield from linger(8)  # a guest with nothing to do does not run
        return outcome

    return offer(intent, skill, f"to {state.places[key].name}, the room seen longest ago", restful=True)


def follow(state: MudState, intent: Intent) -> Option:
    def skill() -> Skill:
        for _ in range(FOLLOW_TURNS):
            for event in (yield None):
                if event.kind == "left" and bare(event.who) == bare(intent.noun) and state.way(event.data["way"]):
                    yield from step(state, event.data["way"])
        return DONE

    if not any(bare(thing.name) == bare(intent.noun) for thing in state.room.things):
        return impossible(intent, "they are not here")
    return offer(intent, skill, restful=True)


def door(state: MudState, intent: Intent) -> Option:
    """Open, close, lock or unlock the door of an exit, a door by its name, or a container."""
    template = getattr(state.profile.commands, intent.verb)
    way = intent.noun if intent.noun in DIRECTIONS else next(iter(directions_in(intent.noun)), "")
    if not template:
        return impossible(intent, NO_COMMAND)
    if not way:
        return goods.handle(state, intent, template)

    def skill() -> Skill:
        outcome = yield from (open_door(state, way) if intent.verb == "open" else work_door(state, template, way))
        if outcome:
            state.lift_refusals()
            yield state.profile.commands.look
        return outcome

    return offer(intent, skill)


def trapped(state: MudState) -> bool:
    return len(state.routes()) < 2 and not state.frontier()


def recall(state: MudState, intent: Intent) -> Option:
    """Get out of a place that no exit leads out of."""
    commands = state.profile.commands
    gropes = state.dark and commands.search and commands.light and not state.lack(state.here, "groping")

    def skill() -> Skill:
        origin = state.here
        if gropes:
            state.bar(origin, "groping", "it has been tried")
            yield from _make_light(state)
            if not trapped(state):
                return DONE
        for command in commands.rescue:
            if (yield from send(state, command)) and state.here == origin:
                yield commands.look
            if state.here != origin:
                state.sites.set_role(state.here, "home")
                yield commands.inventory or None
                return DONE
        return Outcome(End.NO_PATH, "nothing leads out of here")

    why = f"by {' or '.join(commands.rescue)}" if commands.rescue else "gropes about for a light"
    option = offer(intent, skill, why, restful=True).but(score=20)
    return option if commands.rescue or gropes else option.withhold("the profile has no harmless command for it")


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
