"""Whom to fight and when to run. The blows and the running themselves are the shared tile code's."""

from collections.abc import Callable, Iterable

from agent.core.option import Option
from agent.core.relations import bearing
from agent.core.skill import DONE, End, Outcome, Skill
from agent.games.crossfire.moving.confining import in_this_area
from agent.games.crossfire.moving.exits import take_exit
from agent.games.crossfire.ranged import archery, casting, firing, tactics
from agent.games.crossfire.world import routes
from agent.games.crossfire.world.atlas import apart
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles import combat
from agent.games.tiles.snapshot import Thing
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.rpg.deeds import deed

HUNTING_REACH = 60  # steps
NEAR, CROWD_REACH, FEAR_REACH = 3, 5, 7  # steps
CROWD = 0.3  # the share of its health that those within that reach would cost
GUARD = 0.7  # the same, for the strong ones around its prey
TRIFLE = 15  # health: a foe that costs more to kill is strong
SWARM = 8  # foes that are near
RING = 5  # foes within reach, who will soon leave no way to run
POCKET = 3  # the same, through whom the way out is best cut
LOW, SHAKEN, RESTED, HEALED = 0.5, 0.7, 0.85, 0.97  # of full health
RECENT = 8  # ticks
WAY_OUT_REACH = 40
LAST_STAND = 4  # blows, when cornered, before looking again for a way to run
RETREATS_ALLOWED = 3  # from one area, at one level


def worth(state: CrossfireState, being: Thing) -> float:
    """Experience for each tick that it would take."""
    reward = state.fight.reward(being)
    if state.bestiary.nature(being.kind) == "generator":
        reward *= 2
    return reward / (state.ways.cost_to(being.at) + state.bestiary[being.kind].effort)


def _within(state: CrossfireState, steps: int) -> list[Thing]:
    return [foe for foe in state.foes if state.distance(foe) <= steps]


def _price_of(state: CrossfireState, foes: list[Thing]) -> float:
    return sum(map(state.fight.price, foes))


def _is_crowded(state: CrossfireState) -> bool:
    around = _within(state, CROWD_REACH)
    return len(around) >= SWARM or _price_of(state, around) > CROWD * state.you.health


def _is_guarded(state: CrossfireState, prey: Thing) -> bool:
    """By foes that are too strong together, though each alone may be fair game."""
    around = [foe for foe in state.foes if apart(foe.at, prey.at) <= NEAR and state.fight.price(foe) > TRIFLE]
    return state.distance(prey) > 1 and len(around) > 1 and _price_of(state, around) > GUARD * state.you.health


def best_prey(state: CrossfireState) -> Thing | None:
    """A crowd is fought from its edge, or it would close in behind the hero."""
    prey = [being for being in state.beings[:30] if state.fight.is_prey(being)]
    reachable = [being for being in prey if state.ways.cost_to(being.at) <= HUNTING_REACH]
    worthwhile = [being for being in reachable if worth(state, being) >= state.least_rate]
    ranked = sorted(worthwhile, key=lambda being: -worth(state, being))
    if _is_crowded(state):
        ranked.sort(key=state.distance)
    unguarded = (being for being in ranked if not _is_guarded(state, being))
    return next((being for being in unguarded if not tactics.is_beneath(state, being)), None)


def _most_urgent(state: CrossfireState, foes: Iterable[Thing]) -> Thing | None:
    """One that does far more harm than the rest, else the one that is wounded already, else the soonest rid of.

    On a far server it strikes them in turn, since a blow that follows a killing one is wasted.
    """
    hit = state.fight.last_hit()

    def urgency(foe: Thing) -> tuple[bool, bool, bool, float]:
        price, effort = state.fight.price(foe), state.bestiary[foe.kind].effort
        return price > TRIFLE, foe.at not in state.fight.struck, bool(hit and foe.at == hit.at), price / effort**2

    return max(foes, key=urgency, default=None)


def attacker(state: CrossfireState) -> Thing | None:
    """Of those within reach that can be beaten."""
    return _most_urgent(state, filter(state.fight.is_prey, _within(state, 1)))


def threat(state: CrossfireState) -> Thing | None:
    """The attacker, unless it is best ignored."""
    foe = attacker(state)
    return None if foe and tactics.is_beneath(state, foe) else foe


def blow_at(state: CrossfireState, foe: Thing) -> str:
    """The next command against a foe within reach."""
    arm = tactics.arm_against(state, foe)
    shot = firing.next_command(state, arm, foe) if arm else None
    return shot or archery.rearming(state) or f"attack {bearing(state.at, foe.at)}"


def in_the_way(state: CrossfireState) -> Thing | None:
    ahead = (foe for foe in state.foes if foe.at in state.path[:1] and state.distance(foe) == 1)
    return next(filter(state.fight.can_cut_through, ahead), None)


def clearing_shot(state: CrossfireState) -> str | None:
    """In place of the blow that the next step would be. With a bow in hand, that would only be a punch."""
    foe = in_the_way(state)
    arm = tactics.clearing_arm(state, foe) if foe else None
    if not foe:
        return None
    return firing.next_command(state, arm, foe) if arm else archery.rearming(state)


def _in_turn(state: CrossfireState, skill: Skill) -> Skill:
    """Unless the foe has been named, a blow goes to one that has none coming."""

    def swap(command: str | None) -> str | None:
        is_blow = command and command.startswith("attack ") and state.target in state.fight.struck
        other = attacker(state) if is_blow and not state.work.step else None
        return f"attack {bearing(state.at, other.at)}" if other and other.at not in state.fight.struck else command

    return _swapping(skill, swap)


def _swapping(skill: Skill, swap: Callable[[str | None], str | None]) -> Skill:
    try:
        command = next(skill)
        while True:
            command = skill.send((yield swap(command)))
    except StopIteration as ended:
        outcome: Outcome = ended.value
        return outcome


def effect_on(state: CrossfireState, foe: Thing) -> Effect:
    return Effect.ATTACKS_PLAYER if state.fight.may_be_player(foe) else Effect.ATTACKS


def fighting(state: CrossfireState, foe: Thing) -> Option:
    known = state.bestiary[foe.kind].in_words
    slaying = combat.fight_with(state, foe)

    was_crowded = _is_crowded(state)

    def is_over() -> bool:
        """A foe is easily lost in a crowd of its like, and may turn out to be peaceful, or to lie behind a crowd."""
        seen = state.being(foe.id)
        if not seen or not state.fight.is_hostile(seen):
            return True
        return not (was_crowded or state.work.step) and state.distance(seen) > 1 and _is_crowded(state)

    def has_mana_again() -> bool:
        return state.body.is_mage and bool(tactics.arm_against(state, state.being(foe.id) or foe))

    def strike() -> Skill:
        yield from archery.rearm(state)
        return (yield from _in_turn(state, slaying.skill()))

    def attack() -> Skill:
        if not (arm := tactics.arm_against(state, foe)):
            return (yield from in_this_area(state, strike(), DONE, has_mana_again))
        if outcome := (yield from firing.volley(state, arm, foe)):
            return outcome
        if state.body.is_mage and not state.fight.shots.is_covered(foe.id, state.tick):
            state.fight.shots.note_covered(foe.id, state.tick)  # it comes to blows only if it is asked again
            return Outcome(End.DONE, outcome.detail)
        return (yield from strike())

    def skill() -> Skill:
        return in_this_area(state, attack(), DONE, is_over)

    option = slaying.but(skill=skill, why=f"{state.where(foe.at)}, {known}", restful=True)
    option = option.but(effect=effect_on(state, foe), concerns=state.names_of(foe))
    return option.advise("it is too strong") if state.fight.is_too_strong(foe) else option


def is_outclassed(state: CrossfireState) -> bool:
    """What lives here casts spells or drains, and it would be too late to leave once it had struck."""
    return state.area.depth > 0 and any(map(state.fight.is_fearsome, _within(state, FEAR_REACH)))


def is_in_peril(state: CrossfireState) -> bool:
    you, hurt = state.you, state.fight.hurt_lately(RECENT)
    if not state.foes and not (state.area.depth and you.food):  # there is no running from poison or hunger
        return False
    near, beside = _within(state, NEAR), _within(state, 1)
    outmatched = hurt > 0 and any(map(state.fight.is_too_strong, near))
    low = you.health < LOW * you.max_health and bool(hurt or near)
    outnumbered = hurt > 0 and _price_of(state, near) * max(1, len(beside) / 2) > you.health
    swarmed = hurt > 0 and len(near) >= SWARM and you.health < SHAKEN * you.max_health
    hemmed_in = hurt > 0 and len(beside) >= RING and _is_wounded(state, RESTED)
    spent = len([foe for foe in near if state.fight.is_dangerous(foe)]) > 1 and hurt > 0 and tactics.is_drained(state)
    return outmatched or outnumbered or swarmed or hemmed_in or spent or low or hurt > you.health


def _is_wounded(state: CrossfireState, share: float) -> bool:
    return state.you.health < share * state.you.max_health and state.you.food > 0


def is_shaken(state: CrossfireState) -> bool:
    return _is_wounded(state, SHAKEN)


def needs_rest(state: CrossfireState) -> bool:
    """One who fights from afar can heal on its way."""
    return _is_wounded(state, SHAKEN if tactics.battle_spells(state) else RESTED) or tactics.is_drained(state)


def _retreat(state: CrossfireState) -> Skill:
    area, trip = state.area, routes.way_out(state)
    state.location.note_retreat()
    outmatched = is_outclassed(state) or any(map(state.fight.is_too_strong, _within(state, NEAR)))
    if area.depth and (outmatched or state.location.retreats[area.id] > RETREATS_ALLOWED):
        state.atlas.change(area.id, unsafe_below=max(area.unsafe_below, state.body["level"] + 1))
    has_no_room = len(_within(state, 1)) >= POCKET
    is_best_left = area.depth and trip and (trip.cost <= WAY_OUT_REACH or outmatched or has_no_room or not state.foes)
    if is_best_left and trip and trip.first and (yield from take_exit(state, trip.first)):
        return DONE
    tick = state.tick
    if not (yield from in_this_area(state, combat.flee(state, Intent("flee")).skill(), DONE)) or state.tick == tick:
        for _ in range(LAST_STAND):
            yield _blow_at_any(state) or "rest"
    return DONE


def _blow_at_any(state: CrossfireState) -> str | None:
    beside = [foe for foe in _within(state, 1) if state.may("fight", foe.noun)]
    foe = _most_urgent(state, [foe for foe in beside if not state.fight.is_fearsome(foe)] or beside)
    return blow_at(state, foe) if foe else None


def _hitting_back(state: CrossfireState, skill: Skill) -> Skill:
    """A turn on which the way is blocked is not wasted."""
    return _swapping(skill, lambda command: clearing_shot(state) or command or _blow_at_any(state))


def flee(state: CrossfireState) -> Option:
    why = "out of this place, if the way is short"
    option = deed(lambda: _hitting_back(state, _retreat(state)), why, restful=True)
    is_threatened = state.foes or state.shunned or state.fight.hurt_lately(RECENT)
    return option if is_threatened else option.withhold("no foe is in sight").but(moot=True)


def _recover(state: CrossfireState) -> Skill:
    yield "rest"
    while (_is_wounded(state, HEALED) or casting.wants_power(state)) and not threat(state):
        state.visit.excuse_tick()
        yield casting.recovering(state) or "rest"
    if threat(state):
        return Outcome(End.DONE, "a foe has cut it short")
    return DONE if state.you.food > 0 else Outcome(End.DONE, "a starving hero does not heal")


def rest(state: CrossfireState) -> Option:
    return deed(
        lambda: _recover(state), "until healed, and mana is back" if state.body.spells else "until healed", restful=True
    )
