"""Going from one area to another: through an exit, by a way back that does not show, or on a whole journey."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import product

from agent.core.option import Option, impossible
from agent.core.relations import COMPASS, Cell, bearing, shifted
from agent.core.skill import DONE, End, Event, Outcome, Skill
from agent.core.text import spoken
from agent.games.crossfire import routes
from agent.games.crossfire.atlas import Exit, key_of
from agent.games.crossfire.creatures import apart
from agent.games.crossfire.hero import slug
from agent.games.crossfire.items import BED
from agent.games.crossfire.lore import ROLE_BY_TYPE
from agent.games.crossfire.pictures import stem
from agent.games.crossfire.state import CrossfireState
from agent.games.tiles import moves
from agent.games.tiles.pathfinding import FAR
from agent.language.effect import Effect
from agent.language.intent import Intent

LONGEST_JOURNEY = 40  # exits
MOST_RETURNS = 12  # to one cell, in one skill
SEARCH_REACH = 4
SLOW_EXIT = 6  # ticks that a teleporter may take
NO_WAY_OUT = 'no way out is known; "probe" looks for one'
STRAYED = Outcome(End.NO_PATH, "the hero has come to another place")


def in_this_area(
    state: CrossfireState, skill: Skill, otherwise: Outcome = STRAYED, until: Callable[[], object] = bool
) -> Skill:
    """Any step may turn out to be an exit, and a skill's cells mean nothing beyond it."""
    arrivals = state.arrivals
    heard: Sequence[Event] | None = None
    trodden = Counter[Cell]()
    try:
        while state.arrivals == arrivals and not until():
            if trodden[at := state.at] > MOST_RETURNS:
                return Outcome(End.TIMED_OUT, "it was going in circles")
            heard = yield (next(skill) if heard is None else skill.send(heard))
            trodden[state.at] += state.at != at
    except StopIteration as ended:
        outcome: Outcome = ended.value
        return outcome
    return otherwise


def step_onto(state: CrossfireState, cell: Cell) -> Skill:
    """Also onto one that no way leads through."""
    for _ in range(8):
        if state.at == cell:
            return DONE
        if not (outcome := (yield from moves.travel(state, cell, beside=True))):
            return outcome
        yield None if state.occupied(cell) and not state.trapped else bearing(state.at, cell)
        if state.survey.terrain.get(cell) in ("wall", "gate"):
            break
        if state.map.walkable(cell) and state.survey.terrain.get(cell) != "trigger":
            return (yield from moves.travel(state, cell))
    return DONE if state.at == cell else moves.NO_PATH


def use_underfoot(state: CrossfireState, *roles: str) -> Skill:
    """By its tag, since a bare `apply` takes whatever lies on top. An invisible exit has none, but works by
    itself unless the hero has arrived on it."""
    underfoot = state.hero.underfoot
    by_type = [item for item in underfoot if ROLE_BY_TYPE.get(item.type) in roles]
    by_look = [item for item in underfoot if state.lore.role(state.pictures.name(item.face)) in roles]
    if fixed := by_type or by_look:
        yield f"apply {fixed[0].tag}"
    elif state.at == state.area.entrance and all(item.weight < 0 and item.type != BED for item in underfoot):
        yield "apply"
    return DONE if fixed else Outcome(End.REFUSED, f"no {roles[0]} is there")


def _try_exit(state: CrossfireState, exit: Exit) -> Skill:
    for cell in sorted(exit.cells, key=state.cost_to)[:3]:
        stood_there = state.at == cell
        if not (yield from step_onto(state, cell)):
            continue
        yield from use_underfoot(state, "exit")
        for _ in range(SLOW_EXIT if len(exit.cells) == 1 else 0):
            yield None
        if stood_there and (aside := state.nearest_of(c for c in _around(cell) if state.map.walkable(c))):
            yield from step_onto(state, aside)
            yield from step_onto(state, cell)
    return Outcome(End.NO_PATH, "it leads nowhere")


def _around(cell: Cell) -> list[Cell]:
    return [shifted(cell, step) for step in sorted(COMPASS.values(), key=all)]


def _search_near(state: CrossfireState, exit: Exit) -> Skill:
    """Try the cells about the place of arrival: doors and what is behind them, dead ends, floor, and then walls."""
    if not (outcome := (yield from step_onto(state, exit.at))):
        return outcome
    yield from use_underfoot(state, "exit", "door")
    terrain, reach = state.survey.terrain, SEARCH_REACH + exit.failures
    elsewhere = (it for it in state.area.exits.values() if it.to not in ("", exit.to))
    tried, known = {exit.at, *(cell for it in elsewhere for cell in it.cells)}, set(terrain)

    def is_worth_trying(cell: Cell) -> bool:
        kind = terrain.get(cell, "gate")
        is_near = kind != "wall" or apart(cell, exit.at) == 1
        return kind not in ("trigger", "gate", "hazard") and is_near and state.cost_to(cell) <= 5 * reach

    def doubt(cell: Cell) -> float:
        is_dead_end = sum(not state.map.walkable(beside) for beside in _around(cell)) >= 5
        signs = (
            2 * (terrain[cell] in ("door", "exit")) + is_dead_end + (cell not in known) - 2 * (terrain[cell] == "wall")
        )
        return apart(cell, state.at) + apart(cell, exit.at) / 2 - 2 * signs

    square = [shifted(exit.at, (dx, dy)) for dx, dy in product(range(-reach, reach + 1), repeat=2)]
    while untried := [cell for cell in square if cell not in tried and is_worth_trying(cell)]:
        tried.add(cell := min(untried, key=doubt))
        if (yield from step_onto(state, cell)):
            yield from use_underfoot(state, "exit", "door")
    return Outcome(End.NO_PATH, "no way out was found there")


def take_exit(state: CrossfireState, exit: Exit) -> Skill:
    trying = _search_near(state, exit) if exit.by == "search" else _try_exit(state, exit)
    origin = state.area.id
    outcome = yield from in_this_area(state, trying, DONE)
    is_astray = exit.by == "search" and state.area.id != exit.to
    if (is_astray or not outcome) and (area := state.atlas.areas.get(origin)):
        exit = area.exits.get(exit.key, exit)
        state.atlas.put_exit(origin, replace(exit, failures=exit.failures + 1 + (is_astray and not outcome)))
        state.lessons += 1
    return outcome and Outcome(End.DONE, f"it led to {state.area.name}")


def _go_through(state: CrossfireState, exit: Exit) -> Skill:
    """Something else may move the hero while it is on its way there."""
    outcome = yield from take_exit(state, exit)
    if outcome and state.left_by and exit.by != "search" and min(apart(it, state.left_by) for it in exit.cells) > 2:
        return Outcome(End.NO_PATH, f"before it got there, the hero came to {state.area.name}")
    return outcome


def is_mat(exit: Exit) -> bool:
    return "shop_mat" in exit.picture


def effect_of(state: CrossfireState, exit: Exit) -> Effect:
    """It is only a walk if it is known to lead to a safe place, with a way back."""
    beyond = state.atlas.areas.get(exit.to)
    if not beyond:
        return Effect.MOVES if is_mat(exit) else Effect.UNKNOWN
    ways_back = (it for it in beyond.exits.values() if it.to == state.area.id and it.by != "search" and not it.failures)
    is_safe = not routes.is_unsafe(state, beyond) and (not beyond.depth or exit.by == "search" or any(ways_back))
    return Effect.MOVES if is_safe or is_mat(exit) else Effect.UNKNOWN


def journey(state: CrossfireState, next_trip: Callable[[], routes.Trip | None]) -> Skill:
    for _ in range(LONGEST_JOURNEY):
        trip = next_trip()
        if not trip:
            return Outcome(End.NO_PATH, "no way there is known")
        if not trip.first:
            return DONE
        yield from take_exit(state, trip.first)
        yield None
    return Outcome(End.TIMED_OUT)


def noun_of(state: CrossfireState, exit: Exit) -> str:
    return "way_back" if exit.by == "search" else slug(exit.name or stem(exit.picture)) or "hidden_exit"


def exits_called(state: CrossfireState, noun: str) -> list[Exit]:
    """The nearest first. One that was ordered by its picture may have been found to have a name since."""
    exits = state.area.exits.values()
    named = [exit for exit in exits if noun_of(state, exit) == noun]
    named = named or [exit for exit in exits if exit.picture and slug(stem(exit.picture)) == noun]
    return sorted(named, key=lambda exit: min(map(state.cost_to, exit.cells)))


def entering(state: CrossfireState, exit: Exit) -> Option:
    noun = noun_of(state, exit)
    ordinal = [each.key for each in exits_called(state, noun)].index(exit.key) + 1
    return enter(state, Intent("enter", noun, {"ordinal": str(ordinal)} if ordinal > 1 else {}))


def enter(state: CrossfireState, intent: Intent) -> Option:
    ordinal = intent.number("ordinal", 1)
    found = exits_called(state, intent.noun)[ordinal - 1 : ordinal]
    if not found:
        return _travel_to(state, intent) if ordinal == 1 else moves.missing(state, intent, intent.noun)
    exit, beyond = found[0], state.atlas.areas.get(found[0].to)
    why = f"{state.where(exit.at)}, {f'to {beyond.name}' if beyond else 'not yet tried'}"
    option_id = f"enter_{intent.noun}" + f"_{ordinal}" * (ordinal > 1)
    option = Option(
        option_id, intent.order, intent, lambda: _go_through(state, exit), why, effect=effect_of(state, exit)
    )
    return option if min(map(state.cost_to, exit.cells)) < FAR else option.withhold("no way there is known")


def _way_outward(state: CrossfireState) -> routes.Trip | None:
    return routes.way_home(state) or routes.way_out(state)


def _get_out(state: CrossfireState, path: str) -> Skill:
    """A mat or a teleporter leads only to another part of the same map."""
    for _ in range(LONGEST_JOURNEY):
        trip = _way_outward(state)
        if not (trip and trip.first):
            return Outcome(End.NO_PATH, NO_WAY_OUT)
        outcome = yield from take_exit(state, trip.first)
        if not outcome or state.area.path != path:
            return outcome
    return Outcome(End.TIMED_OUT, f"the hero is still in {state.area.name}")


def leave(state: CrossfireState, intent: Intent) -> Option:
    if not state.area.depth:
        return impossible(intent, "this is where all ways lead back to")
    trip, path = _way_outward(state), state.area.path
    if not (trip and trip.first):
        return impossible(intent, NO_WAY_OUT)
    return Option("leave", "leave", intent, lambda: _get_out(state, path), f"for {trip.area.name}")


def _nameless(state: CrossfireState) -> Cell | None:
    exits = (exit.at for exit in state.area.exits.values() if exit.picture and not exit.name)
    return state.nearest_of(cell for cell in exits if ("tour", cell) not in state.handled)


def _is_named(state: CrossfireState, cell: Cell) -> bool:
    exit = state.area.exits.get(key_of(cell))
    return not exit or bool(exit.name)


def _read_names(state: CrossfireState) -> Skill:
    """In the dark, a name shows only underfoot."""
    while cell := _nameless(state):
        state.handled.add(("tour", cell))
        state.lessons += 1
        yield from moves.travel(state, cell, until=partial(_is_named, state, cell))
    return DONE


def tour(state: CrossfireState, intent: Intent) -> Option:
    option = Option("tour", "tour", intent, lambda: _read_names(state), "walk past the exits here to learn their names")
    if not _nameless(state):
        return option.withhold("every exit within reach has been looked at").but(moot=True)
    return staying(state, option, tour)


def _travel_to(state: CrossfireState, intent: Intent) -> Option:
    """To the area of that name, or through the untried exit of that name in another."""
    noun = intent.noun

    def next_trip() -> routes.Trip | None:
        areas = {noun} | {exit.to for exit in named_exits(state) if slug(exit.name) == noun}
        ending_there = (
            it for it in routes.trips(state) if (slug(it.exit.name) == noun if it.exit else it.area.id in areas)
        )
        return next(ending_there, None)

    option = Option(f"{intent.verb}_{noun}", intent.order, intent, lambda: journey(state, next_trip))
    return option if next_trip() else option.withhold(f"no way to {spoken(noun)} is known")


def named_exits(state: CrossfireState) -> list[Exit]:
    """Of all areas."""
    return [exit for area in state.atlas.areas.values() for exit in area.exits.values() if exit.name]


def is_place(state: CrossfireState, noun: str) -> bool:
    """An exit or an area."""
    if exits_called(state, noun) or noun in state.atlas.areas:
        return True
    return any(slug(exit.name) == noun for exit in named_exits(state))


def go(state: CrossfireState, intent: Intent) -> Option:
    """Through an exit, to another area, or to something in this one."""
    if is_place(state, intent.noun):
        return enter(state, intent)
    return staying(state, moves.go(state, intent), go)


def go_back(state: CrossfireState, intent: Intent) -> Option:
    """To a cell of an area, which may be another."""
    area, cell = intent.args["area"], (intent.number("x", -1), intent.number("y", -1))

    def skill() -> Skill:
        if not (outcome := (yield from journey(state, lambda: routes.way_to(state, area)))):
            return outcome
        return (yield from in_this_area(state, moves.travel(state, cell)))

    option = Option("go_back", "go back", intent, skill)
    return option if routes.way_to(state, area) else option.withhold(f"no way to {spoken(area)} is known")


def staying(
    state: CrossfireState,
    option: Option,
    resolve: Callable[[CrossfireState, Intent], Option],
    strayed: Outcome = STRAYED,
) -> Option:
    """An option that belongs to this area. If it leads over a hidden exit, the hero comes back and does it anew."""

    def skill() -> Skill:
        area, retreats = state.area, state.retreats.total()
        outcome = yield from in_this_area(state, option.skill(), strayed)
        was_driven_out = state.retreats.total() != retreats or routes.is_unsafe(
            state, state.atlas.areas.get(area.id, area)
        )
        if outcome is not strayed or was_driven_out or not routes.has_found_trigger(state, area):
            return outcome
        if not (yield from journey(state, lambda: routes.way_to(state, area.id))):
            return outcome
        again = resolve(state, option.intent.without("id"))
        return Outcome(End.NO_PATH, again.withheld) if again.withheld else (yield from again.skill())

    return option.but(skill=skill)
