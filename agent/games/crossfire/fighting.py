"""Whom to fight and when to run. The blows and the running themselves are the shared tile code's."""

import re

from agent.core.option import Option, impossible
from agent.core.relations import bearing
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.games.crossfire import routes
from agent.games.crossfire.exits import in_this_area, take_exit
from agent.games.crossfire.state import CrossfireState
from agent.games.tiles import combat, moves
from agent.games.tiles.snapshot import Thing
from agent.language.effect import Effect
from agent.language.intent import Intent

HUNTING_REACH = 60  # steps
WORTHWHILE = 0.25  # experience for a tick spent
NEAR = 3  # steps
SWARM = 8  # foes that are near
RING = 5  # foes within reach, who will soon leave no way to run
LOW, SHAKEN, RESTED = 0.5, 0.7, 0.85  # of full health
RECENT = 8  # ticks
WAY_OUT_REACH = 40
LAST_STAND = 4  # blows, when cornered, before looking again for a way to run
RETREATS_ALLOWED = 3  # from one area, at one level
PLAYER_LOOKS = re.compile("thief|wiz")  # of monsters, and of classes that a player can have


def worth(state: CrossfireState, being: Thing) -> float:
    """Experience for each tick that it would take."""
    record = state.bestiary[being.kind]
    breeds = state.bestiary.nature(being.kind) == "generator"
    return record.reward * (1 + breeds) / (state.cost_to(being.at) + record.effort)


def best_prey(state: CrossfireState) -> Thing | None:
    prey = [being for being in state.beings[:30] if state.is_prey(being)]
    reachable = [being for being in prey if state.cost_to(being.at) <= HUNTING_REACH]
    best = max(reachable, key=lambda being: worth(state, being), default=None)
    return best if best and worth(state, best) >= WORTHWHILE else None


def attacker(state: CrossfireState) -> Thing | None:
    """Of those within reach that can be beaten, the one that is wounded already, else the most harmful."""
    wounded = next((blow.at for blow in reversed(state.strikes) if blow.kind == "hit"), None)
    beside = [foe for foe in state.foes if state.distance(foe) <= 1 and state.is_prey(foe)]
    return max(beside, key=lambda foe: (foe.at == wounded, state.bestiary[foe.kind].price), default=None)


def blow_at(state: CrossfireState, foe: Thing) -> str:
    return f"attack {bearing(state.at, foe.at)}"


def effect_on(state: CrossfireState, foe: Thing) -> Effect:
    """The wire does not mark players, so whoever does not look like a monster may be one."""
    is_monster = state.bestiary.nature(foe.kind) in ("monster", "dreaded", "generator")
    return Effect.ATTACKS if is_monster and not PLAYER_LOOKS.search(foe.kind) else Effect.ATTACKS_PLAYER


def fighting(state: CrossfireState, foe: Thing) -> Option:
    record = state.bestiary[foe.kind]
    known = f"{record.reward:.0f} experience for {record.price:.0f} health" if record.kills else "never yet beaten"
    slaying = combat.fight_with(state, foe)

    def is_over() -> bool:
        """A foe is easily lost in a crowd of its like, and may turn out to be peaceful."""
        seen = state.being(foe.id)
        return not seen or not state.is_hostile(seen)

    def skill() -> Skill:
        return in_this_area(state, slaying.skill(), DONE, is_over)

    option = slaying.but(skill=skill, why=f"{state.where(foe.at)}, {known}", restful=True, effect=effect_on(state, foe))
    return option.advise("it is too strong") if state.is_too_strong(foe) else option


def fight(state: CrossfireState, intent: Intent) -> Option:
    named = [being for being in state.beings if intent.noun in (being.kind, state.own_name(being))]
    foe = moves.chosen(named if intent.noun else state.foes, intent)
    if foe and not state.is_hostile(foe):
        return impossible(intent, f"the {spoken(foe.kind)} has done no harm, and the peaceful are never attacked")
    if intent.args.get("count") == "all":
        each = intent.without("count", "ordinal")
        return combat.fight(state, intent).but(parts=lambda: [it for it in [fight(state, each)] if not it.withheld])
    return fighting(state, foe).but(intent=intent) if foe else combat.fight(state, intent)


def is_in_peril(state: CrossfireState) -> bool:
    you, hurt = state.you, state.hurt_lately(RECENT)
    if not state.foes and not (state.area.depth and you.food):  # there is no running from poison or hunger
        return False
    near = [foe for foe in state.foes if state.distance(foe) <= NEAR]
    outmatched = hurt > 0 and any(map(state.is_too_strong, near))
    low = you.health < LOW * you.max_health and bool(hurt or near)
    outnumbered = hurt > 0 and sum(state.bestiary[foe.kind].price for foe in near) > you.health
    swarmed = hurt > 0 and len(near) >= SWARM and you.health < SHAKEN * you.max_health
    hemmed_in = hurt > 0 and sum(state.distance(foe) <= 1 for foe in near) >= RING and needs_rest(state)
    return outmatched or outnumbered or swarmed or hemmed_in or low or hurt > you.health


def needs_rest(state: CrossfireState) -> bool:
    return state.you.health < RESTED * state.you.max_health and state.you.food > 0


def _retreat(state: CrossfireState) -> Skill:
    area, trip = state.area, routes.way_out(state)
    state.retreats[area.id] += 1
    outmatched = any(state.is_too_strong(foe) for foe in state.foes if state.distance(foe) <= NEAR)
    if area.depth and (outmatched or state.retreats[area.id] > RETREATS_ALLOWED):
        state.atlas.change(area.id, unsafe_below=max(area.unsafe_below, state.hero["level"] + 1))
    is_best_left = area.depth and trip and (trip.cost <= WAY_OUT_REACH or outmatched or not state.foes)
    if is_best_left and trip and trip.first and (yield from take_exit(state, trip.first)):
        return DONE
    tick = state.tick
    if not (yield from in_this_area(state, combat.flee(state, Intent("flee")).skill(), DONE)) or state.tick == tick:
        for _ in range(LAST_STAND):
            yield _blow_at_any(state) or "rest"
    return DONE


def _blow_at_any(state: CrossfireState) -> str | None:
    beside = (foe for foe in state.foes if state.distance(foe) <= 1 and state.may("fight", foe.kind))
    foe = attacker(state) or next(beside, None)
    return blow_at(state, foe) if foe else None


def _hitting_back(state: CrossfireState, skill: Skill) -> Skill:
    """A turn on which the way is blocked is not wasted."""
    try:
        command = next(skill)
        while True:
            command = skill.send((yield command or _blow_at_any(state)))
    except StopIteration as ended:
        outcome: Outcome = ended.value
        return outcome


def flee(state: CrossfireState, intent: Intent) -> Option:
    why = "out of this place, if the way is short"
    option = Option("flee", "flee", intent, lambda: _hitting_back(state, _retreat(state)), why, restful=True)
    is_threatened = state.foes or state.shunned or state.hurt_lately(RECENT)
    return option if is_threatened else option.withhold("no foe is in sight").but(moot=True)


def _recover(state: CrossfireState) -> Skill:
    yield "rest"
    while state.you.health < state.you.max_health * 0.97 and state.you.food > 0 and not attacker(state):
        state.idle -= 1  # the area is not to blame
        yield "rest"
    if attacker(state):
        return Outcome(End.DONE, "a foe has cut it short")
    return DONE if state.you.food > 0 else Outcome(End.DONE, "a starving hero does not heal")


def rest(state: CrossfireState, intent: Intent) -> Option:
    return Option("rest", "rest", intent, lambda: _recover(state), "until healed", restful=True)
