"""Deciding the next turn while earlier ones are on their way to a far server.

Only steps, blows, rests, looting and asking a price are gone on from, and only while no outcome can do harm.
A step and a blow are one command: a blow at somebody who has died is a step, and the step after a blocked one sets out
from another cell.
"""

import re
from collections.abc import Container, Iterator, Sequence

from agent.core.relations import COMPASS, Cell, shifted
from agent.games.crossfire.commands import SELF_ACTING
from agent.games.crossfire.handling import shopping
from agent.games.crossfire.moving import exits
from agent.games.crossfire.senses.turns import Turn
from agent.games.crossfire.world.atlas import apart
from agent.games.crossfire.world.items import UNPAID
from agent.games.crossfire.world.state import CrossfireState
from agent.language.effect import Effect

OPEN, DOORS, SOLID, RISKY = ("floor", "exit"), ("door", "barrier"), ("wall", "gate"), ("hazard", "trigger")
DEVICES = re.compile(rf"{SELF_ACTING.pattern}|button|plate|trap|pit|rune|mover")


def leads_on(state: CrossfireState, turn: Turn, earlier: Sequence[Turn]) -> bool:
    """Whether its skill has no need to hear how it went. The last step of a walk that was ordered is waited for."""
    if turn.command == "rest":
        return all(it.command == "rest" for it in earlier)
    if turn.typed:
        return False
    if turn.item and turn.item.flags & UNPAID:
        return turn.command.startswith("examine")
    if not turn.ahead:
        return turn.command.startswith(f"move {state.goods.tag} ") and not state.work.step
    if turn.creature or state.survey.terrain.get(turn.ahead) in DOORS:
        return True
    if state.path[:1] != [turn.ahead] or not (goal := state.target):
        return False
    goes_farther = goal != turn.ahead and state.map.walkable(goal) and not state.occupied(goal)
    return len(state.path) > 1 or goes_farther or not state.work.step


def foresee(state: CrossfireState, turns: Sequence[Turn], bumped: Container[Cell]) -> Cell | None:
    """Where these will most likely leave the hero. None if it had better wait and see."""
    terrain, at = state.survey.terrain, turns[0].origin
    possible = {at}
    for turn in turns:
        if not turn.step:
            continue
        ahead = shifted(at, turn.step)
        possible |= {to for cell in possible if terrain.get(to := shifted(cell, turn.step)) not in SOLID}
        is_taken = turn.creature if turn is turns[0] else state.tracker.at(ahead)  # the first may have slain it
        if _is_open(state, ahead, bumped) and not is_taken:
            at = ahead
    if not (last_step := turns[-1].step):
        return at if len(possible) == 1 else None
    is_by_the_edge = shifted(at, last_step) not in terrain  # where exits that do not show lie in rows
    is_blow = turns[-1].creature or terrain.get(shifted(at, last_step)) in DOORS
    overrun = {shifted(cell, last_step) for cell in possible} if is_blow else ()
    if is_by_the_edge or any(_is_untried(state, cell) for cell in overrun):
        return None
    return at if _is_harmless(state, at, possible, is_walking=not any(turn.creature for turn in turns)) else None


def _is_open(state: CrossfireState, cell: Cell, bumped: Container[Cell]) -> bool:
    """Some doors are only pictures, though a shut one may look the same."""
    terrain = state.survey.terrain.get(cell)
    if terrain == "door":
        return cell not in bumped and all(map(state.lore.has_been_passed, state.survey.pictures_at(cell)))
    return terrain in OPEN


def _is_untried(state: CrossfireState, cell: Cell) -> bool:
    """Open ground with something on it that has never been stepped on, and may be a teleporter or a button."""
    creature = state.tracker.at(cell)
    fixtures = [it for it in state.survey.pictures_at(cell)[1:] if not (creature and creature.picture == it)]
    names = (state.names.told(picture) for picture in fixtures if not state.lore.has_been_passed(picture))
    return state.survey.terrain.get(cell) in OPEN and any(not name or DEVICES.search(name) for name in names)


def _is_harmless(state: CrossfireState, at: Cell, possible: set[Cell], is_walking: bool) -> bool:
    """Whichever way the next step goes."""
    around = {it for cell in possible for it in _around(cell)}
    is_by_danger = any(_is_risky(state, cell, is_walking) for cell in around)
    to_be_spared = (being for being in state.beings if not state.fight.can_cut_through(being))
    is_by_somebody = any(being.at in possible or apart(being.at, at) <= 1 for being in to_be_spared)
    return not (is_by_danger or is_by_somebody)


def _is_risky(state: CrossfireState, cell: Cell, is_walking: bool) -> bool:
    """A walk seldom strays, so it may pass close by an exit that is known to be safe."""
    terrain = state.survey.terrain.get(cell)
    exit = state.survey.exit_at(cell) if terrain in ("exit", "trigger") else None
    if is_walking and exit and exits.effect_of(state, exit) is Effect.MOVES and not shopping.unpaid(state):
        return False
    return terrain in RISKY or bool(exit and (exit.is_mat or SELF_ACTING.search(exit.picture)))


def _around(cell: Cell) -> Iterator[Cell]:
    return (shifted(cell, step) for step in COMPASS.values())
