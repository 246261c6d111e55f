"""Getting about: exits, routes, doors, exploring and the way out of a trap."""

from collections.abc import Iterator
from itertools import islice

from agent.core.option import WAIT, Option, impossible
from agent.core.skill import DONE, End, Outcome, Skill, attempt, linger
from agent.games.mud import goods
from agent.games.mud.map import Thing
from agent.games.mud.options import NO_COMMAND, offer
from agent.games.mud.profile import fill
from agent.games.mud.routes import Routes
from agent.games.mud.state import DEADLY, FOR_EVER, MudState
from agent.games.mud.walking import MOST_STEPS, open_door, send, step, travel, work_door
from agent.games.mud.words import DIRECTIONS, bare, directions_in, steps
from agent.language.effect import Effect
from agent.language.intent import Intent

FOLLOW_TURNS = 120
GROPES = 6


def explore(state: MudState, intent: Intent) -> Option:
    def skill() -> Skill:
        tries = state.tries
        for _ in range(MOST_STEPS):
            if state.tries > tries or not (untried := state.frontier(intent.noun)):
                return DONE
            if state.tired or state.foe:
                return Outcome(End.REFUSED, f"{state.foe} attacks" if state.foe else "too tired to walk")
            key, way = untried[0]
            yield from step(state, state.routes(safe=True)[key].first or way)
        return Outcome(End.TIMED_OUT)

    if not (untried := state.frontier(intent.noun)):
        return impossible(intent, "every exit within reach has been tried", "a new one is found")
    key, way = untried[0]
    where = "here" if key == state.here else f"of {state.places[key].name}, {steps(state.routes()[key].steps)}"
    return offer(intent, skill, f'takes the untried exit "{way}" {where}')


def leave(state: MudState, way: str) -> Option:
    """An earlier refusal keeps the exit off the menu. Whoever names it may try it again."""
    known = state.place(state.here).exits.get(way) or state.map.way_back(state.here, way)
    why = f"to {state.places[known].name}" if known in state.places else "untried"
    if state.is_dangerous(known):
        why += f" ({state.sites.get(known).danger})"
    option = offer(Intent("go", way), lambda: step(state, way), why, restful=True)
    lack = state.lack(state.here, way)
    if (lack and lack.reason.endswith(DEADLY)) or state.sites.get(known).shunned_below == FOR_EVER:
        return option.but(irreversible=f"going {way} has killed the hero before")
    if state.is_dangerous(known) or state.beyond(state.here, way) & set(state.profile.words.perils):
        option = option.but(effect=Effect.ATTACKS)
    return option.advise(lack.reason, lack.until) if lack else option


def _namesakes(state: MudState, routes: Routes, name: str) -> Iterator[str]:
    """Rooms of that name, the nearest first."""
    return (key for key in routes if bare(state.places[key].name) == bare(name))


def visit(state: MudState, key: str, why: str = "") -> Option:
    """`key` must be within reach, at least if refusals are doubted."""
    name, routes = state.places[key].name, state.routes()
    if key not in routes:
        routes = state.routes_despite_refusals()
    nth = next(nth for nth, other in enumerate(_namesakes(state, routes, name), 1) if other == key)
    intent = Intent("go", bare(name), {"ordinal": str(nth)} if nth > 1 else {})
    notes = ", ".join(filter(None, (steps(routes[key].steps), why)))

    def skill() -> Skill:
        for room, way in routes.exits_to(key):
            state.lift_refusal(room, way)
        return (yield from travel(state, key))

    option = offer(intent, skill, notes, restful=True)
    is_risky = key in state.routes() and key not in state.routes(safe=True)
    return option.but(effect=Effect.ATTACKS) if is_risky else option


def go(state: MudState, intent: Intent) -> Option:
    """Through an exit, else to the nearest room of that name, or to a thing of that name."""
    if way := state.way(intent.noun):
        return leave(state, way)
    if "back" in intent.args and state.now < state.sites.get(intent.noun).shunned_until:
        return impossible(intent, "the hero has just fled from there")
    for routes in (state.routes(), state.routes_despite_refusals()):
        if intent.noun in state.places and intent.noun in routes:  # the page names a room by its key
            return visit(state, intent.noun)
        if room := next(
            islice(_namesakes(state, routes, intent.noun), max(1, intent.number("ordinal", 1)) - 1, None), ""
        ):
            return visit(state, room)
        if room := next((key for key in routes if _holds(state, key, intent.noun)), ""):
            return _approach(state, intent, room)
    is_about = bare(intent.noun) in state.players
    return impossible(intent, "they have gone, and it is not known where" if is_about else "no known way leads there")


def _holds(state: MudState, key: str, name: str) -> bool:
    things = state.room.things if key == state.here else state.places[key].things
    return any(bare(thing.name) == bare(name) for thing in things)


def _approach(state: MudState, intent: Intent, room: str) -> Option:
    """To where somebody or something was last seen. It is done only if they are still there."""
    walk = visit(state, room)

    def skill() -> Skill:
        if state.here == room:
            yield state.profile.commands.look
        elif not (outcome := (yield from walk.skill())):
            return outcome
        if _holds(state, state.here, intent.noun):
            return DONE
        return Outcome(End.NO_PATH, f"{bare(intent.noun)} is no longer in {state.room.name}")

    return offer(intent, skill, walk.why, restful=True).but(effect=walk.effect)


def stroll(state: MudState, intent: Intent) -> Option:
    """A room that was never left by an exit may be a trap."""
    near = state.routes(safe=True).near()
    others = [key for key in near if key != state.here and any(state.places[key].exits.values())]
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
                    exit_option = leave(state, state.way(event.data["way"]))
                    if exit_option.irreversible or (exit_option.effect and state.for_stranger):
                        return Outcome(End.REFUSED, f"it is dangerous to go {event.data['way']}")
                    yield from exit_option.skill()
        return DONE if _holds(state, state.here, intent.noun) else Outcome(End.NO_PATH, "they are out of sight")

    if not _holds(state, state.here, intent.noun):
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
    return len(state.routes().near(2)) < 2 and not state.frontier()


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
