"""Hunting, and the reflexes of a fight: step out of an arrow's way, and strike what is next to you."""

from collections.abc import Iterator
from dataclasses import replace

from agent.core.intent import Intent
from agent.core.option import Option
from agent.core.relations import STEPS, Cell, bearing, shifted, steps_between
from agent.core.skill import Skill, attempt, linger
from agent.games.crafter.prospecting import Quarry, prospect
from agent.games.crafter.wilds import Wilds, sides
from agent.games.grid.combat import fight_with
from agent.games.grid.flood import FAR
from agent.games.grid.frames import Thing
from agent.games.grid.moves import toward, travel, turn_to

PASTURES = {"cow": "grass", "zombie": "grass", "skeleton": "path"}
WARM = 16  # steps; a trail that is further off is only a hint for the search
FORESIGHT = 3  # ticks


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
        option = prospect(scene, Quarry(kind, PASTURES[kind], roams=True))
    elif prey := next((being for being in seen if being.at == found[0]), None):
        option = replace(fight_with(scene, prey), why=scene.where(prey.at))
    else:
        spot = found[0]
        why = f"one was {scene.where(spot)}"
        option = Option("", "", intent, lambda: travel(scene, spot, True, lambda: spot not in scene.haunts[kind]), why)
    return replace(option, id=f"hunt_{kind}", label=f"hunt a {kind}", intent=intent)


def _flights(scene: Wilds) -> list[list[Cell]]:
    """For each arrow, the cell that it will strike on each of the next ticks."""
    return [scene.line(arrow.at, STEPS[arrow.facing], FORESIGHT) for arrow in scene.all("arrow") if arrow.facing]


def _footholds(scene: Wilds, cell: Cell) -> list[Cell]:
    return [
        side
        for side in sides(cell)
        if scene.atlas.walkable(side) and not (scene.landmarks.solid[side] or scene.occupied(side))
    ]


def _doomed(scene: Wilds, flights: list[list[Cell]], cell: Cell, tick: int = 0) -> bool:
    """Whether a hero who is on this cell after so many ticks will be hit, whatever it does next."""
    if any(flight[tick : tick + 1] == [cell] for flight in flights):
        return True
    if tick + 1 == FORESIGHT:
        return False
    blocked = [flight[tick] for flight in flights if len(flight) > tick]
    return all(_doomed(scene, flights, to, tick + 1) for to in (cell, *_footholds(scene, cell)) if to not in blocked)


def _dodge(scene: Wilds) -> Option | None:
    flights = _flights(scene)
    coming = [flight for flight in flights if scene.at in flight]
    intent = Intent("flee")
    if not coming:
        crossing = any(
            steps_between(flight[0], scene.at) == 1 and flight[0] == scene.faced for flight in flights if flight
        )
        return Option("dodge", "let an arrow pass", intent, linger) if crossing else None
    safe = [cell for cell in _footholds(scene, scene.at) if not _doomed(scene, flights, cell)]
    aside = [cell for cell in safe if not any(cell in flight for flight in flights)]
    shielded = scene.has("stone") and any(scene.faced in flight[: flight.index(scene.at)] for flight in coming)
    ahead = [cell for cell in aside if bearing(scene.at, cell) == bearing(scene.at, scene.target or scene.at)]
    if shielded and not aside and not scene.occupied(scene.faced):
        return Option("dodge", "block an arrow", intent, lambda: toward(scene, "build wall", scene.faced))
    if not safe:
        return None
    cell = min(
        ahead or aside or safe, key=lambda cell: sum(steps_between(cell, foe.at) <= 2 for foe in scene.all("zombie"))
    )
    return Option("dodge", "dodge an arrow", intent, lambda: attempt(bearing(scene.at, cell)))


def _menace(scene: Wilds, cell: Cell) -> int:
    """How many zombies could strike this cell on the next tick."""
    reach = [cell, *_footholds(scene, cell), scene.at]
    reach = [near for near in reach if steps_between(near, cell) <= 1]
    return sum(any(steps_between(zombie.at, near) == 1 for near in reach) for zombie in scene.all("zombie"))


def _escape(scene: Wilds) -> Option | None:
    """A zombie always lands its first blow, so a hero who cannot afford those must keep out of reach."""
    closing = [zombie for zombie in scene.all("zombie") if scene.distance(zombie) <= 3]
    if scene.you.health > 2 * len(closing) + 2 * (len(closing) > 1) or not _menace(scene, scene.at):
        return None
    if scene.has("stone") and not scene.occupied(scene.faced) and scene.shut_in(plug=scene.faced):
        return None
    flights = _flights(scene)
    clear = [to for to in _footholds(scene, scene.at) if not _menace(scene, to) and not _doomed(scene, flights, to)]

    def prospects(cell: Cell) -> tuple[int, int]:
        onward = sum(not _menace(scene, to) for to in _footholds(scene, cell))
        return -min(onward, 2), steps_between(cell, scene.target or cell)

    if not clear:
        return None
    return Option(
        "flee", "keep out of reach", Intent("flee"), lambda: attempt(bearing(scene.at, min(clear, key=prospects)))
    )


def _blow(scene: Wilds, foe: Thing) -> Skill:
    return toward(scene, "attack", foe.at) if scene.faced == foe.at else turn_to(scene, foe.at)


def reflexes(scene: Wilds) -> Iterator[Option]:
    """Each lasts one tick, since the next may call for another."""
    if not scene.unsettled or scene.you.asleep:
        return
    if dodge := _dodge(scene):
        yield dodge
    if escape := _escape(scene):
        yield escape
    next_to = [foe for foe in scene.foes if scene.distance(foe) == 1]
    if foe := min(next_to, key=lambda foe: foe.at != scene.faced, default=None):
        yield Option("strike", f"strike the {foe.kind}", Intent("fight", foe.kind), lambda: _blow(scene, foe))
    elif scene.has("stone") and scene.atlas.walkable(scene.faced) and not scene.occupied(scene.faced):
        beyond = shifted(scene.at, STEPS[scene.you.facing], 2)
        wary = not scene.lacks("defeat_zombie") or scene.you.health < 5
        if wary and not scene.landmarks.solid[scene.faced] and any(z.at == beyond for z in scene.all("zombie")):
            wall = Intent("build", "wall")
            yield Option("bar_the_way", "wall off the zombie", wall, lambda: toward(scene, "build wall", scene.faced))
