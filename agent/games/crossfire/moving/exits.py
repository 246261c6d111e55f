"""Going from one area to the next: through an exit, or by a way back that does not show."""

from dataclasses import replace
from itertools import product

from agent.core.relations import COMPASS, Cell, bearing, shifted
from agent.core.skill import DONE, End, Outcome, Skill
from agent.games.crossfire.moving.confining import in_this_area
from agent.games.crossfire.naming import slug
from agent.games.crossfire.world import items, routes
from agent.games.crossfire.world.atlas import Exit, apart
from agent.games.crossfire.world.lore import ROLE_BY_TYPE
from agent.games.crossfire.world.names import EXIT, guess
from agent.games.crossfire.world.pictures import noun_for
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles import moves
from agent.language.effect import Effect

SEARCH_REACH = 4
SLOW_EXIT = 12  # ticks that a teleporter may take: the usual one works once in ten
DEAD_END = 5  # of the eight cells around, that cannot be walked on


def step_onto(state: CrossfireState, cell: Cell) -> Skill:
    """Also onto one that no way leads through."""
    for _ in range(8):
        if state.at == cell and state.is_ahead:
            yield None  # what lies underfoot has yet to be told
        if state.at == cell:
            return DONE
        if not (outcome := (yield from moves.travel(state, cell, beside=True))):
            return outcome
        yield None if state.occupied(cell) and not state.visit.trapped else bearing(state.at, cell)
        if state.survey.terrain.get(cell) in ("wall", "gate"):
            break
        if state.map.walkable(cell) and state.survey.terrain.get(cell) != "trigger":
            outcome = yield from moves.travel(state, cell)
            if not (outcome and state.is_ahead):
                return outcome
    return DONE if state.at == cell else moves.NO_PATH


def use_underfoot(state: CrossfireState, *roles: str) -> Skill:
    """By its tag, since a bare `apply` takes whatever lies on top. An invisible exit has none, but works by
    itself unless the hero has arrived on it."""
    underfoot = state.goods.underfoot
    by_type = [item for item in underfoot if ROLE_BY_TYPE.get(item.type) in roles]
    by_look = [item for item in underfoot if state.lore.role(state.pictures.name(item.face)) in roles]
    if fixed := by_type or by_look:
        yield f"apply {fixed[0].tag}"
    elif state.at == state.area.entrance and all(item.weight < 0 and item.type != items.BED for item in underfoot):
        yield "apply"
    return DONE if fixed else Outcome(End.REFUSED, f"no {roles[0]} is there")


def wait_on_exit(state: CrossfireState) -> Skill:
    """A teleporter takes its time, and does nothing while anything else lies on it."""
    for _ in range(SLOW_EXIT):
        yield None
    loose = (lot for lot in state.goods.underfoot if lot.weight >= 0 and not lot.flags & items.UNPAID)
    litter = [lot for lot in loose if state.may("take", items.noun_of(lot))]
    if litter and routes.is_shut_in(state):
        for lot in litter:
            yield state.goods.taking(lot)
        for _ in range(SLOW_EXIT):
            yield None
    return DONE


def _try_exit(state: CrossfireState, exit: Exit) -> Skill:
    for cell in sorted(exit.cells, key=state.ways.cost_to)[:3]:
        stood_there = state.at == cell
        if not (yield from step_onto(state, cell)):
            continue
        yield from use_underfoot(state, "exit")
        if len(exit.cells) == 1:
            yield from wait_on_exit(state)
        if stood_there and (aside := state.ways.nearest_of(c for c in _around(cell) if state.map.walkable(c))):
            yield from step_onto(state, aside)
            yield from step_onto(state, cell)
    return Outcome(End.NO_PATH, state.balk() or "it leads nowhere")


def _around(cell: Cell) -> list[Cell]:
    """The diagonals last."""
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
        return kind not in ("trigger", "gate", "hazard") and is_near and state.ways.cost_to(cell) <= 5 * reach

    def doubt(cell: Cell) -> float:
        signs = 2 if terrain[cell] in ("door", "exit") else 0
        if terrain[cell] == "wall":
            signs -= 2
        if len([beside for beside in _around(cell) if not state.map.walkable(beside)]) >= DEAD_END:
            signs += 1
        if cell not in known:
            signs += 1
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
        failures = 2 if is_astray and not outcome else 1
        state.atlas.put_exit(origin, replace(exit, failures=exit.failures + failures))
        state.count_attempt()
    return outcome and Outcome(End.DONE, f"it led to {state.area.title}")


def go_through(state: CrossfireState, exit: Exit) -> Skill:
    """Something else may move the hero while it is on its way there."""
    outcome = yield from take_exit(state, exit)
    if (
        outcome
        and state.location.left_by
        and exit.by != "search"
        and min(apart(it, state.location.left_by) for it in exit.cells) > 2
    ):
        return Outcome(End.NO_PATH, f"before it got there, the hero came to {state.area.title}")
    return outcome


def effect_of(state: CrossfireState, exit: Exit) -> Effect:
    """It is only a walk if it is known to lead to a safe place, with a way back."""
    beyond = state.atlas.areas.get(exit.to)
    if not beyond:
        return Effect.MOVES if exit.is_mat else Effect.UNKNOWN
    ways_back = (it for it in beyond.exits.values() if it.to == state.area.id and it.by != "search" and not it.failures)
    is_safe = not routes.is_unsafe(state, beyond) and (not beyond.depth or exit.by == "search" or any(ways_back))
    return Effect.MOVES if is_safe or exit.is_mat else Effect.UNKNOWN


def noun_of(exit: Exit) -> str:
    if exit.by == "search":
        return "way_back"
    return slug(exit.name) or by_its_look(exit)


def by_its_look(exit: Exit) -> str:
    return slug(guess(exit.picture, EXIT)) if exit.picture else "hidden_exit"


def exits_called(state: CrossfireState, noun: str) -> list[Exit]:
    """The nearest first. One that was ordered by its picture may have been found to have a name since."""
    exits = state.area.exits.values()
    named = [exit for exit in exits if noun_of(exit) == noun]
    named = named or [exit for exit in exits if exit.picture and noun in (by_its_look(exit), noun_for(exit.picture))]
    return sorted(named, key=lambda exit: min(map(state.ways.cost_to, exit.cells)))


def named_exits(state: CrossfireState) -> list[Exit]:
    """Of all areas."""
    return [exit for area in state.atlas.areas.values() for exit in area.exits.values() if exit.name]


def is_place(state: CrossfireState, noun: str) -> bool:
    """An exit or an area."""
    if exits_called(state, noun) or noun in state.atlas.areas:
        return True
    return any(slug(exit.name) == noun for exit in named_exits(state))
