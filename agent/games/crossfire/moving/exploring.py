"""Getting to know an area: its ground, and the names of its exits."""

from functools import partial

from agent.core.option import Option
from agent.core.relations import Cell
from agent.core.skill import DONE, End, Outcome, Skill
from agent.games.crossfire.fighting import best_prey
from agent.games.crossfire.moving.journeys import staying
from agent.games.crossfire.world.atlas import Exit, key_of
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles import exploring, moves
from agent.games.tiles.pathfinding import FAR
from agent.language.intent import Intent


def explore(state: CrossfireState, intent: Intent) -> Option:
    was_hunting = bool(best_prey(state))

    def has_found_prey() -> object:
        return not was_hunting and best_prey(state)

    def skill() -> Skill:
        attempts = state.attempts
        revisit = bool(intent.noun) or not exploring.unexplored(state)  # else it ends with the last of the unknown
        outcome = yield from exploring.roam(state, intent.noun, found=has_found_prey, revisit=revisit)
        return DONE if state.attempts > attempts else outcome  # finding a way shut is exploring too

    option = exploring.explore(state, intent).but(skill=skill)
    if not intent.noun and not exploring.unexplored(state):
        option = option.but(why="all that can be reached here has been seen")
    return staying(state, option, explore, strayed=Outcome(End.DONE, "it led to another place"))


def nameless_exits(state: CrossfireState) -> list[Exit]:
    """Those within reach that have not been looked at."""
    nameless = (exit for exit in state.area.exits.values() if exit.picture and not exit.name)
    return [it for it in nameless if ("tour", it.at) not in state.visit.handled and state.ways.cost_to(it.at) < FAR]


def nameless_exit(state: CrossfireState) -> Cell | None:
    return state.ways.nearest_of(exit.at for exit in nameless_exits(state))


def _is_named(state: CrossfireState, cell: Cell) -> bool:
    exit = state.area.exits.get(key_of(cell))
    return not exit or bool(exit.name)


def read_name(state: CrossfireState, cell: Cell) -> Skill:
    """In the dark, a name shows only underfoot."""
    state.visit.mark("tour", cell)
    state.count_attempt()
    return (yield from moves.travel(state, cell, until=partial(_is_named, state, cell)))


def _read_names(state: CrossfireState) -> Skill:
    while cell := nameless_exit(state):
        yield from read_name(state, cell)
    return DONE


def tour(state: CrossfireState, intent: Intent) -> Option:
    option = Option("tour", "tour", intent, lambda: _read_names(state), "walk past the exits here to learn their names")
    if not nameless_exit(state):
        return option.withhold("every exit within reach has been looked at").but(moot=True)
    return staying(state, option, tour)
