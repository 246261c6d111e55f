"""Hunting, and the reflexes of a fight: step out of an arrow's way, and strike what is next to you."""

from collections.abc import Iterator
from functools import partial

from agent.core.option import Option
from agent.core.relations import STEPS, Cell, shifted, steps_between
from agent.core.skill import Skill, attempt
from agent.games.crafter.footwork import DIG, SLIGHT, WAIT, WALL, Footwork
from agent.games.crafter.prospecting import prospect, quarry_of
from agent.games.crafter.state import CrafterState
from agent.games.crafter.ways import sides
from agent.games.tiles import combat
from agent.games.tiles.combat import fight_with
from agent.games.tiles.moves import toward, travel, turn_to
from agent.games.tiles.pathfinding import FAR
from agent.games.tiles.snapshot import Thing
from agent.language.intent import Intent

WARM = 16  # steps; a trail that is further off is only a hint for the search
STURDY = 7  # health
PATIENCE = 6  # evasions in quick succession
SHIELDED = 0.3  # the risk that is left behind a wall worth building


def trail(state: CrafterState, kind: str) -> tuple[Cell, int] | None:
    """Where the nearest creature of a kind is or was, and the cost of getting there."""
    spots = list(state.haunts.get(kind, ())) or [being.at for being in state.all(kind)]
    for distances in state.ways.distance_maps() if spots else ():
        cost, spot = min((min(map(distances.cost, sides(spot))), spot) for spot in spots)
        if cost < FAR:
            return spot, cost
    return None


def hunt(state: CrafterState, kind: str) -> Option:
    """Fight one that is in sight, go back to where one was, or search."""
    found = trail(state, kind)
    intent, seen = Intent("fight", kind), state.all(kind)
    if not found or (found[1] > WARM and not seen):
        option = prospect(state, quarry_of(state, kind), intent, lambda: not seen and state.all(kind))
    elif prey := next((being for being in seen if being.at == found[0]), None):
        option = fight_with(state, prey).but(why=state.where(prey.at))
    else:
        spot = found[0]
        why = f"one was {state.where(spot)}"
        option = Option("", "", intent, lambda: travel(state, spot, True, lambda: spot not in state.haunts[kind]), why)
    return option.but(id=f"hunt_{kind}", label=f"hunt {kind}", intent=intent)


def fight(state: CrafterState, intent: Intent) -> Option:
    any_one = intent.noun in state.rules.creatures and "ordinal" not in intent.args and not intent.wants_all
    return hunt(state, intent.noun) if any_one else combat.fight(state, intent)


def _tolerance(state: CrafterState) -> float:
    """The risk worth running. A zombie always lands its first blow, but a fit hero is quicker rid of it that way."""
    you, zombies = state.you, state.chasers
    closing = len([zombie for zombie in zombies if 1 < state.distance(zombie) <= 4])
    weary = len([tick for tick in state.evasions if state.frame.tick - tick < 5 * PATIENCE]) >= PATIENCE
    left = you.health - 2 * len(zombies)  # if they are all fought
    if closing and (left >= 3 or (weary and left >= 1)) and not state.missiles:
        return (closing if weary else 1) + 2 * SLIGHT
    return 0.3 if you.health > 4 else 0.1


def _evasion(state: CrafterState, footwork: Footwork) -> str:
    """The safest move. Of those as safe, one that leads to a wall in the zombie's way, or else along the path."""
    risks = {move: footwork.risk(move) for move in footwork.moves()}
    ahead = next((cell for cell in state.path[:3] if steps_between(cell, state.at) == 1), state.target or state.at)

    def merit(move: str) -> tuple[float, bool, int]:
        shield = (move,) if move == WALL else (move, WALL)
        walls = state.chasers and footwork.risk_standing(*shield) < SHIELDED
        return round(risks[move] * 5), not walls, steps_between(shifted(state.at, STEPS.get(move, (0, 0))), ahead)

    return min(risks, key=merit)


def vetted(state: CrafterState, command: str | None) -> str | None:
    """The command, unless it runs a risk that another move avoids."""
    if not state.unsettled or state.you.asleep:
        return command
    footwork, tolerance = Footwork(state), _tolerance(state)
    move = next((move for move in (*STEPS, DIG, WALL) if (command or "").startswith(move)), WAIT)
    if footwork.worst <= tolerance or footwork.risk(move) <= tolerance:
        return command
    safer = _evasion(state, footwork)
    if footwork.risk(safer) > footwork.risk(move) - 0.15:
        return command
    state.evasions.append(state.frame.tick)
    return None if safer == WAIT else safer


def _blow(state: CrafterState, foe: Thing) -> Skill:
    return toward(state, "attack", foe.at) if state.faced == foe.at else turn_to(state, foe.at)


def reflexes(state: CrafterState) -> Iterator[Option]:
    """Each lasts one tick, since the next may call for another."""
    if not state.unsettled or state.you.asleep:
        return
    next_to = [foe for foe in state.foes if state.distance(foe) == 1]
    # The menu's steps look out for themselves, but orders do not. Running from a zombie that has caught up is no use.
    unwatched = next_to or state.frame.tick - state.vetted_at > 1
    if unwatched and all(foe not in state.chasers for foe in next_to) and (escape := vetted(state, None)):
        yield Option("dodge", "keep out of harm's way", Intent("flee"), partial(attempt, escape))
    if next_to:
        foe = min(next_to, key=lambda foe: foe.at != state.faced)
        yield Option("strike", f"strike the {foe.kind}", Intent("fight", foe.kind), lambda: _blow(state, foe))
    elif chaser := next(iter(state.chasers), None):
        is_unwanted = state.you.health < STURDY or (state.curfew and chaser.kind not in state.undone("slay"))
        footwork = Footwork(state) if is_unwanted else None
        if footwork and footwork.risk_standing(WALL) < SHIELDED and footwork.risk_standing() > 1 - SHIELDED:
            wall, skill = Intent("build", "wall"), partial(toward, state, WALL, state.faced)
            yield Option("bar_the_way", f"wall off the {chaser.kind}", wall, skill, spends=state.masonry(1))
