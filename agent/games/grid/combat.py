"""Fighting, fleeing and resting, and the reckoning of which to do."""

import numpy as np

from agent.core.intent import Intent
from agent.core.option import Option, impossible
from agent.core.relations import Cell
from agent.core.skill import DONE, End, Outcome, Skill, attempt
from agent.core.text import spoken
from agent.games.grid.frames import Thing
from agent.games.grid.moves import NO_PATH, called, chase, faces, missing, step, tag, toward, turn_to
from agent.games.grid.scene import Scene

MARGIN = 4  # health that a fight must be expected to leave
STALKING = 4  # steps from which a hero who cannot turn lines up its approach
SAFE_AFTER = 6  # ticks with no foe in sight


def winnable(scene: Scene, foe: Thing) -> bool:
    """Whether the hero can expect to outlast this foe and those around it."""
    rules = scene.rules
    # Gear with no slot works from the pack.
    worn = [stats for item, stats in rules.items.items() if (item in scene.you.worn if stats.slot else scene.has(item))]
    damage = max([rules.hero.damage, *(item.damage for item in worn)])
    armour = sum(item.armour for item in worn)
    ticks = harm = 0.0
    for other in [foe, *(other for other in scene.foes if other is not foe and scene.distance(other) <= 4)]:
        stats = rules.creatures.get(other.kind)
        ticks += -(-other.health // damage)
        harm += ticks * (max(1, stats.damage - armour) / stats.strikes if stats else damage)
    return scene.you.health - harm >= MARGIN


def _slay(scene: Scene, foe: Thing, weapon: str) -> Skill:
    if weapon and weapon not in scene.you.worn and not (outcome := (yield from attempt(f"equip {weapon}"))):
        return outcome
    for _ in range(100):
        foe = scene.being(foe.id) or foe
        outcome = yield from chase(scene, foe, 1 if scene.rules.hero.turns else STALKING)
        if foe.id in scene.fallen:
            return DONE
        if not outcome:
            return outcome
        foe = scene.being(foe.id) or foe
        scene.target, tick = foe.at, scene.frame.tick
        if faces(scene, foe.at):
            yield from toward(scene, "attack", foe.at)
        elif (yield from turn_to(scene, foe.at)) is NO_PATH and scene.frame.tick == tick:
            return NO_PATH
    return Outcome(End.TIMED_OUT)


def fight_with(scene: Scene, foe: Thing, weapon: str = "") -> Option:
    intent = Intent("fight", foe.name or foe.kind)
    why = f"{scene.where(foe.at)}, health {foe.health}"
    option = Option(f"fight_{tag(foe)}", f"fight {called(foe)}", intent, lambda: _slay(scene, foe, weapon), why)
    reason = scene.forbidden("fight", foe.kind)  # a rule about dwarves covers Borin
    return option.withhold(reason, "the rule is lifted") if reason else option


def fight(scene: Scene, intent: Intent) -> Option:
    weapon, ordinal = intent.args.get("with", ""), intent.number("ordinal", 1)
    foes = [being for being in scene.beings if intent.noun in (being.kind, being.name)] if intent.noun else scene.foes
    if weapon and not scene.has(weapon):
        return impossible(intent, f"you carry no {spoken(weapon)}")
    if not 0 < ordinal <= len(foes):
        return missing(intent, intent.noun or "foe")
    weapon = weapon if weapon in scene.rules.items and scene.rules.items[weapon].slot else ""
    first = fight_with(scene, foes[ordinal - 1], weapon)

    def skill() -> Skill:
        outcome = yield from first.skill()
        for _ in range(len(foes) - 1 if intent.args.get("count") == "all" else intent.number("count", 1) - 1):
            foe = next((being for being in scene.beings if being.kind == foes[0].kind), None)
            if not (outcome and foe):
                return outcome and Outcome(End.NO_PATH, f"no other {foes[0].kind} is in sight")
            outcome = yield from _slay(scene, foe, weapon)
        return outcome

    return Option(first.id, first.label, intent, skill, first.why, withheld=first.withheld)


def _refuge(scene: Scene, threats: list[Cell]) -> list[Cell] | None:
    """The way to the cell that gains most on the threats, by ground that needs no digging."""
    flood = next(scene.floods())
    xs, ys = flood.offsets(scene.at)
    apart = np.min([abs(xs + scene.at[0] - x) + abs(ys + scene.at[1] - y) for x, y in threats], axis=0)
    ahead = (flood.distance > 0) & (flood.distance < apart) & scene.atlas.walks[scene.atlas.glyphs[flood.area]]
    found = flood.least(ahead, flood.distance - 2 * apart)
    return flood.path(found[0], beside=False) if found else None


def _run(scene: Scene) -> Skill:
    threats, calm = [foe.at for foe in scene.foes], 0
    for _ in range(80):
        calm = 0 if scene.foes else calm + 1
        threats = [foe.at for foe in scene.foes] or threats
        if calm > SAFE_AFTER or not threats:
            break
        if not (path := _refuge(scene, threats)):
            return DONE if calm else Outcome(End.NO_PATH, "cornered")
        scene.path, scene.target = path, path[-1]
        yield from step(scene, path[0])
    return DONE


def flee(scene: Scene, intent: Intent) -> Option:
    option = Option("flee", "run from danger", intent, lambda: _run(scene), restful=True)
    return option if scene.foes else option.withhold("no foe is in sight")


def rest(scene: Scene, intent: Intent) -> Option:
    def skill() -> Skill:
        for tick in range(120):
            if tick >= 6 and (scene.you.health >= scene.you.max_health or scene.foes or not scene.you.food):
                break
            if not (outcome := (yield from attempt("rest"))):
                return outcome
        return DONE

    return Option("rest", "rest and heal", intent, skill, restful=True)
