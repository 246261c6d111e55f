"""Hunting, and the reflexes of a fight: step out of an arrow's way, and strike what is next to you."""

from collections.abc import Iterator
from functools import partial

from agent.core.intent import Intent
from agent.core.option import Option
from agent.core.relations import STEPS, Cell, shifted, steps_between
from agent.core.skill import Skill, attempt
from agent.games.crafter.footwork import DIG, SLIGHT, WAIT, WALL, Footwork
from agent.games.crafter.prospecting import Quarry, prospect
from agent.games.crafter.wilds import Wilds, sides
from agent.games.grid.combat import fight_with
from agent.games.grid.flood import FAR
from agent.games.grid.frames import Thing
from agent.games.grid.moves import toward, travel, turn_to

PASTURES = {"cow": "grass", "zombie": "grass", "skeleton": "path"}
WARM = 16  # steps; a trail that is further off is only a hint for the search
STURDY = 7  # health
PATIENCE = 6  # evasions in quick succession
SHIELDED = 0.3  # the risk that is left behind a wall worth building


def trail(scene: Wilds, kind: str) -> tuple[Cell, int] | None:
    """Where the nearest creature of a kind is or was, and the cost of getting there."""
    spots = list(scene.haunts.get(kind, ())) or [being.at for being in scene.all(kind)]
    for flood in scene.floods() if spots else ():
        cost, spot = min((min(map(flood.cost, sides(spot))), spot) for spot in spots)
        if cost < FAR:
            return spot, cost
    return None


def hunt(scene: Wilds, kind: str) -> Option:
    """Fight one that is in sight, go back to where one was, or search."""
    found = trail(scene, kind)
    intent, seen = Intent("fight", kind), scene.all(kind)
    if not found or (found[1] > WARM and not seen):
        option = prospect(scene, Quarry(kind, PASTURES[kind], roams=True), lambda: not seen and scene.all(kind))
    elif prey := next((being for being in seen if being.at == found[0]), None):
        option = fight_with(scene, prey).but(why=scene.where(prey.at))
    else:
        spot = found[0]
        why = f"one was {scene.where(spot)}"
        option = Option("", "", intent, lambda: travel(scene, spot, True, lambda: spot not in scene.haunts[kind]), why)
    return option.but(id=f"hunt_{kind}", label=f"hunt a {kind}", intent=intent)


def _tolerance(scene: Wilds) -> float:
    """The risk worth running. A zombie always lands its first blow, but a fit hero is quicker rid of it that way."""
    you, zombies = scene.you, scene.all("zombie")
    closing = sum(1 < scene.distance(zombie) <= 4 for zombie in zombies)
    weary = sum(scene.frame.tick - tick < 5 * PATIENCE for tick in scene.evasions) >= PATIENCE
    left = you.health - 2 * len(zombies)  # if they are all fought
    if closing and (left >= 3 or (weary and left >= 1)) and not scene.all("arrow"):
        return (closing if weary else 1) + 2 * SLIGHT
    return 0.3 if you.health > 4 else 0.1


def _evasion(scene: Wilds, footwork: Footwork) -> str:
    """The safest move. Of those as safe, one that leads to a wall in the zombie's way, or else along the path."""
    risks = {move: footwork.risk(move) for move in footwork.moves()}
    ahead = next((cell for cell in scene.path[:3] if steps_between(cell, scene.at) == 1), scene.target or scene.at)

    def merit(move: str) -> tuple[float, bool, int]:
        shield = (move,) if move == WALL else (move, WALL)
        walls = scene.all("zombie") and footwork.risk_standing(*shield) < SHIELDED
        return round(risks[move] * 5), not walls, steps_between(shifted(scene.at, STEPS.get(move, (0, 0))), ahead)

    return min(risks, key=merit)


def vetted(scene: Wilds, command: str | None) -> str | None:
    """The command, unless it runs a risk that another move avoids."""
    if not scene.unsettled or scene.you.asleep:
        return command
    footwork, tolerance = Footwork(scene), _tolerance(scene)
    move = next((move for move in (*STEPS, DIG, WALL) if (command or "").startswith(move)), WAIT)
    if footwork.worst <= tolerance or footwork.risk(move) <= tolerance:
        return command
    safer = _evasion(scene, footwork)
    if footwork.risk(safer) > footwork.risk(move) - 0.15:
        return command
    scene.evasions.append(scene.frame.tick)
    return None if safer == WAIT else safer


def _blow(scene: Wilds, foe: Thing) -> Skill:
    return toward(scene, "attack", foe.at) if scene.faced == foe.at else turn_to(scene, foe.at)


def reflexes(scene: Wilds) -> Iterator[Option]:
    """Each lasts one tick, since the next may call for another."""
    if not scene.unsettled or scene.you.asleep:
        return
    next_to = [foe for foe in scene.foes if scene.distance(foe) == 1]
    # The menu's steps look out for themselves, but orders do not. Running from a zombie that has caught up is no use.
    unwatched = next_to or scene.frame.tick - scene.vetted_at > 1
    if unwatched and all(foe.kind != "zombie" for foe in next_to) and (escape := vetted(scene, None)):
        yield Option("dodge", "keep out of harm's way", Intent("flee"), partial(attempt, escape))
    if next_to:
        foe = min(next_to, key=lambda foe: foe.at != scene.faced)
        yield Option("strike", f"strike the {foe.kind}", Intent("fight", foe.kind), lambda: _blow(scene, foe))
    elif scene.all("zombie") and (scene.you.health < STURDY or (scene.curfew and not scene.lacks("defeat_zombie"))):
        footwork = Footwork(scene)
        if footwork.risk_standing(WALL) < SHIELDED and footwork.risk_standing() > 1 - SHIELDED:
            wall = Intent("build", "wall")
            yield Option("bar_the_way", "wall off the zombie", wall, lambda: toward(scene, WALL, scene.faced))
