"""Getting about: exits, routes, doors, exploring and the way out of a trap."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from agent.core.option import WAIT, Option, impossible
from agent.core.skill import DONE, End, Outcome, Skill, attempt, linger
from agent.games.mud.profile import fill
from agent.games.mud.skills import containers, goods, kinds
from agent.games.mud.skills.options import NO_COMMAND, offer
from agent.games.mud.skills.walking import MOST_STEPS, open_door, recover, send, step, travel, work_door
from agent.games.mud.words import DIRECTIONS, bare, directions_in, keyword, steps
from agent.games.mud.world.refusals import DEADLY, FOR_EVER
from agent.games.mud.world.state import MudState
from agent.games.mud.world.ways import Routes
from agent.language.effect import Effect
from agent.language.intent import Intent

GROPES = 6


def explore(state: MudState, intent: Intent) -> Option:
    def skill() -> Skill:
        tries = state.location.tries
        for _ in range(MOST_STEPS):
            if state.location.tries > tries or not (untried := state.ways.frontier(intent.noun)):
                return DONE
            if state.is_ordered:
                yield from recover(state)
            if state.body.tired or state.fight.foe:
                return Outcome(End.REFUSED, f"{state.fight.foe} attacks" if state.fight.foe else "too tired to walk")
            key, way = untried[0]
            yield from step(state, state.ways.routes(safe=True).first_way(key) or way)
        return Outcome(End.TIMED_OUT)

    if not (untried := state.ways.frontier(intent.noun)):
        return impossible(intent, "every exit within reach has been tried", "a new one is found")
    key, way = untried[0]
    where = "here" if key == state.here else f"of {state.places[key].name}, {steps(state.ways.routes().steps(key))}"
    return offer(intent, skill, f'takes the untried exit "{way}" {where}')


def leave(state: MudState, way: str) -> Option:
    """An earlier refusal keeps the exit off the menu. Whoever names it may try it again."""
    known = state.map.place(state.here).exits.get(way) or state.map.way_back(state.here, way)
    why = f"to {state.places[known].name}" if known in state.places else "untried"
    if state.ways.is_dangerous(known):
        why += f" ({state.sites.get(known).danger})"
    option = offer(Intent("go", way), lambda: step(state, way), why, restful=True)
    lack = state.refusals.find(state.here, way)
    if (lack and lack.reason.endswith(DEADLY)) or state.sites.get(known).shunned_below == FOR_EVER:
        return option.but(irreversible=f"going {way} has killed the hero before")
    if state.ways.is_dangerous(known) or state.ways.sounds_perilous(state.here, way):
        option = option.but(effect=Effect.ATTACKS)
    return option.advise(lack.reason, lack.until) if lack else option


def _namesakes(state: MudState, routes: Routes, name: str) -> Iterator[str]:
    """Rooms of that name, the nearest first."""
    return (key for key in routes if bare(state.places[key].name) == bare(name))


def walk_to(state: MudState, key: str, until: Callable[[], object] = bool) -> Skill:
    """Where only a refusal stands in the way, that exit is tried again."""
    if key not in state.ways.routes() and key in (routes := state.ways.routes_despite_refusals()):
        for room, way in routes.exits_to(key):
            state.refusals.lift(room, way)
    return (yield from travel(state, key, until))


def visit(state: MudState, key: str, why: str = "") -> Option:
    """`key` must be within reach, at least if refusals are doubted."""
    name, routes = state.places[key].name, state.ways.routes()
    if key not in routes:
        routes = state.ways.routes_despite_refusals()
    nth = next(nth for nth, other in enumerate(_namesakes(state, routes, name), 1) if other == key)
    intent = Intent("go", bare(name), {"ordinal": str(nth)} if nth > 1 else {})
    notes = ", ".join(filter(None, (steps(routes.steps(key)), why)))
    option = offer(intent, lambda: walk_to(state, key), notes, restful=True)
    is_risky = key in state.ways.routes() and key not in state.ways.routes(safe=True)
    return option.but(effect=Effect.ATTACKS) if is_risky else option


def go(state: MudState, intent: Intent) -> Option:
    """Through an exit, else to the nearest room of that name, or to a thing of that name."""
    if way := state.location.way(intent.noun):
        return leave(state, way)
    comes_back = not intent.noun
    if intent.place and comes_back and state.now < state.sites.get(intent.place.area).shunned_until:
        return impossible(intent, "the hero has just fled from there")
    name = intent.place.area if intent.place else intent.noun
    for routes in (state.ways.routes(), state.ways.routes_despite_refusals()):
        if room := room_called(state, routes, name, intent.number("ordinal", 1)):
            return visit(state, room)
        if room := room_holding(state, routes, name):
            return _approach(state, intent, room)
    if "ordinal" not in intent.args and not intent.place and (room := room_with(state, name)):
        return visit(state, room)
    return impossible(intent, "no known way leads there")


def room_with(state: MudState, name: str) -> str:
    """The nearest that is of that kind, or holds such a thing."""
    return state.ways.nearest(kinds.sought(state, name).is_in) if name else ""


def room_called(state: MudState, routes: Routes, name: str, ordinal: int = 1) -> str:
    if name in state.places:  # the page names a room by its key
        return name if name in routes else ""
    return next(islice(_namesakes(state, routes, name), max(1, ordinal) - 1, None), "")


def room_holding(state: MudState, rooms: Iterable[str], name: str) -> str:
    return next((key for key in rooms if holds(state, key, name)), "")


def holds(state: MudState, key: str, name: str) -> bool:
    things = state.room.things if key == state.here else state.map.place(key).things
    return any(bare(thing.name) == bare(name) for thing in things)


def _approach(state: MudState, intent: Intent, room: str) -> Option:
    """To where somebody or something was last seen. It is done only if they are still there."""
    walk = visit(state, room)

    def skill() -> Skill:
        if state.here == room:
            yield state.profile.commands.look
        elif not (outcome := (yield from walk.skill())):
            return outcome
        if holds(state, state.here, intent.noun):
            return DONE
        return Outcome(End.NO_PATH, f"{bare(intent.noun)} is no longer in {state.room.name}")

    return offer(intent, skill, walk.why, restful=True).but(effect=walk.effect)


def stroll(state: MudState, intent: Intent) -> Option:
    """A room that was never left by an exit may be a trap."""
    near = state.ways.routes(safe=True).near()
    others = [key for key in near if key != state.here and any(state.places[key].exits.values())]
    if not others:
        return WAIT
    key = min(others, key=lambda key: state.places[key].when)

    def skill() -> Skill:
        outcome = yield from travel(state, key)
        yield from linger(8)  # a guest with nothing to do does not run
        return outcome

    return offer(intent, skill, f"to {state.places[key].name}, the room seen longest ago", restful=True)


def door(state: MudState, intent: Intent) -> Option:
    """Open, close, lock or unlock the door of an exit, a door by its name, or a container."""
    template = getattr(state.profile.commands, intent.verb)
    way = intent.noun if intent.noun in DIRECTIONS else next(iter(directions_in(intent.noun)), "")
    if not template:
        return impossible(intent, NO_COMMAND)
    if not way:
        option = goods.handle(state, intent, template)
        return containers.unlocking(state, intent.noun, option) if intent.verb == "open" else option

    def skill() -> Skill:
        outcome = yield from (open_door(state, way) if intent.verb == "open" else work_door(state, template, way))
        if outcome:
            state.refusals.lift_all(state.here)
            yield state.profile.commands.look
        return outcome

    return offer(intent, skill)


def trapped(state: MudState) -> bool:
    return len(state.ways.routes().near(2)) < 2 and not state.ways.frontier()


def recall(state: MudState, intent: Intent) -> Option:
    """Get out of a place that no exit leads out of."""
    commands = state.profile.commands
    can_grope = commands.search and commands.light and not state.refusals.find(state.here, "groping")
    gropes = state.location.dark and can_grope

    def skill() -> Skill:
        origin = state.here
        if gropes:
            state.refusals.bar(origin, "groping", "it has been tried")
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
    commands, before = state.profile.commands, state.pack.loose()
    for _ in range(GROPES):
        if state.pack.loose() != before or not (yield from send(state, commands.search)):
            break
        yield commands.inventory or None
    found = next(iter(state.pack.loose() - before), "")
    word = bare(found) if state.profile.dialect.whole_names else keyword(found)
    yield from send(state, fill(commands.light, thing=word).strip())
    return (yield from attempt(commands.look))
