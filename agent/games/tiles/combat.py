"""Fighting, fleeing and resting, and the reckoning of which to do."""

import math

import numpy as np

from agent.core.option import Option
from agent.core.relations import Cell
from agent.core.skill import DONE, End, Outcome, Skill, attempt
from agent.games.tiles.moves import NO_PATH, chase, faces, step, toward, turn_to
from agent.games.tiles.snapshot import Thing
from agent.games.tiles.state import WorldState
from agent.games.tiles.targets import chosen, missing, naming, tag
from agent.games.tiles.ways import BERTH
from agent.language.effect import Effect
from agent.language.intent import Intent

MARGIN = 4  # health that a fight must be expected to leave
FRAY = 4  # steps, from which others join in a fight
STALKING = 4  # steps from which a hero who cannot turn lines up its approach
FIT = 0.7  # the share of its health with which a hero seeks a fight
SAFE_AFTER = 6  # ticks with no foe in sight


def _comrades(state: WorldState, foe: Thing) -> list[Thing]:
    """The members of its party who are near enough to join in."""
    friends = state.memory.friends
    members = [being for being in state.beings if being.name in friends.tidings and being.name in friends.company.names]
    return [member for member in members if state.steps(member.at, foe.at) <= FRAY]


def winnable(state: WorldState, foe: Thing) -> bool:
    """Whether the hero can expect to outlast this foe and those around it."""
    rules = state.rules
    # Gear with no slot works from the pack.
    worn = [stats for item, stats in rules.items.items() if (item in state.you.worn if stats.slot else state.has(item))]
    damage = max([rules.hero.damage, *(item.damage for item in worn)])
    armour = sum(item.armour for item in worn)
    damage += rules.hero.damage * len(_comrades(state, foe))
    ticks = harm = 0.0
    for other in [foe, *(other for other in state.foes if other is not foe and state.distance(other) <= FRAY)]:
        stats = rules.creatures.get(other.kind)
        ticks += -(-other.health // damage)
        harm += ticks * (max(1, stats.damage - armour) / stats.strikes if stats else damage)
    return state.you.health - harm >= MARGIN


def fit(state: WorldState) -> bool:
    return state.you.health >= state.you.max_health * FIT


def _slay(state: WorldState, foe: Thing) -> Skill:
    for _ in range(100):
        foe = state.being(foe.id) or foe
        outcome = yield from chase(state, foe, 1 if state.rules.hero.turns else STALKING, lambda: not fit(state))
        if foe.id in state.fallen:
            return DONE
        if not outcome:
            return outcome
        foe = state.being(foe.id) or foe
        state.target, tick = foe.at, state.frame.tick
        if faces(state, foe.at):
            yield from toward(state, "attack", foe.at)
        elif (yield from turn_to(state, foe.at)) is NO_PATH and state.frame.tick == tick:
            return NO_PATH
    return Outcome(End.TIMED_OUT)


def _targets(state: WorldState, noun: str) -> list[Thing]:
    return [being for being in state.beings if noun in (being.kind, being.noun, being.name)] if noun else state.foes


def _violence(targets: list[Thing]) -> Effect:
    return Effect.ATTACKS_PLAYER if any(target.kind == "player" for target in targets) else Effect.ATTACKS


def fight_with(state: WorldState, foe: Thing) -> Option:
    noun = foe.name or foe.noun
    return fight(state, naming("fight", noun, _targets(state, noun), foe))


def fight(state: WorldState, intent: Intent) -> Option:
    """One foe that is in sight; or, for "all", one after another."""
    foe = chosen(_targets(state, intent.noun), intent)
    if intent.wants_all:
        each = intent.without("count", "ordinal")
        parts = lambda: [fight(state, each)] if _targets(state, intent.noun) else []  # noqa: E731
        effect = _violence(_targets(state, intent.noun))
        return Option("fight_all", intent.order, intent, parts=parts, effect=effect)
    if not foe:
        return missing(state, intent, intent.noun or "foe")
    why = f"{state.where(foe.at)}, health {foe.health}"
    option = Option(f"fight_{tag(foe)}", intent.order, intent, lambda: _slay(state, foe), why)
    return option.but(concerns=(foe.noun, foe.name), effect=_violence([foe]))


def _refuge(state: WorldState, threats: list[Cell]) -> list[Cell] | None:
    """The way to the cell that gains most on the threats, by ground that needs no digging."""
    distances = next(state.ways.distance_maps())
    xs, ys = distances.offsets(state.at)
    steps = np.maximum if state.rules.hero.diagonal else np.add
    apart = np.min([steps(abs(xs + state.at[0] - x), abs(ys + state.at[1] - y)) for x, y in threats], axis=0)
    ahead = (distances.distance > 0) & (distances.distance < apart) & state.map.walks[state.map.glyphs[distances.area]]
    found = distances.least(ahead, distances.distance - 2 * apart)
    return distances.path(found[0], beside=False) if found else None


def _threats(state: WorldState) -> list[Cell]:
    return [being.at for being in (*state.foes, *state.shunned)]


def cut_short(state: WorldState, cause: str) -> Outcome:
    """How a deed ends that has not done all that it promised. A reflex must stay free to try again at once."""
    if not state.work.step:
        return Outcome(End.REPLACED, cause)
    lasts = state.work.step.is_bounded  # so it is simply done again
    return Outcome(End.DONE if lasts else End.REFUSED, cause)


def _run(state: WorldState) -> Skill:
    threats, calm = _threats(state), 0
    for _ in range(80):
        calm = 0 if _threats(state) else calm + 1
        threats = _threats(state) or threats
        if calm > SAFE_AFTER or not threats:
            break
        if not (path := _refuge(state, threats)):
            return DONE if calm else Outcome(End.NO_PATH, "cornered")
        state.path, state.target = path, path[-1]
        yield from step(state, path[0])
    return cut_short(state, "a foe is still in sight") if _threats(state) else DONE


def flee(state: WorldState, intent: Intent) -> Option:
    option = Option("flee", "run away", intent, lambda: _run(state), restful=True)
    return option if _threats(state) else option.withhold("no foe is in sight").but(moot=True)


def keep_away(state: WorldState) -> list[Option]:
    """The reflex of a rule such as "avoid goblins"."""
    for being in state.shunned:
        if state.distance(being) <= BERTH + 1:
            return [flee(state, Intent("flee")).but(score=math.inf)]
    return []


def _rested(state: WorldState) -> Outcome:
    you = state.you
    if you.health >= you.max_health:
        return DONE
    cause = "a foe is in sight" if state.foes else "healing is slow"
    if not you.food:
        cause = "you are too hungry to heal"
    return cut_short(state, f"{cause}, and your health is {you.health} of {you.max_health}")


def rest(state: WorldState, intent: Intent) -> Option:
    def skill() -> Skill:
        for tick in range(120):
            if tick >= 6 and (state.you.health >= state.you.max_health or state.foes or not state.you.food):
                break
            if not (outcome := (yield from attempt("rest"))):
                return outcome
        return _rested(state)

    return Option("rest", "rest", intent, skill, "to heal", restful=True, effect=Effect.NONE)
