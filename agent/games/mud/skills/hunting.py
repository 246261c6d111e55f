"""Choosing fights: what the hero can bear, and what is worth its while."""

from collections.abc import Iterator

from agent.core.option import Option
from agent.core.skill import End, Outcome, Skill
from agent.games.mud.skills import fights, needs, newcomer, tactics
from agent.games.mud.skills.goods import is_a
from agent.games.mud.words import bare
from agent.games.mud.world import money
from agent.games.mud.world.bestiary import key_of
from agent.games.mud.world.map import Thing
from agent.games.mud.world.state import MudState
from agent.language.intent import Intent
from agent.language.standing_rules import forbidding

RESERVE = 0.35  # of its health, that a fight should leave the hero
GANG = 2  # one who joins in strikes through two fights
WORTH_PER_LEVEL = 1.7  # how much more experience each level of a foe brings
TRIFLE = 0.04  # of the worth of the strongest foe that the hero can bear: less is left in peace
PAYING = 0.6  # of the hero's rate of earning, below which a fight is not worth its time
OVERHEAD = 4  # seconds, to begin a fight and search the corpse
GOOD_LOOT = 20  # in the smallest coin: a foe that carries so much is worth 1, when money is the aim
UNSEARCHED = 0.3  # the worth then of one whose corpse has never been searched
FOR_LATER = 0.15  # what experience counts for then: richer prey is stronger
A_MEAL = 10  # in the smallest coin
MENACE_STAYS = 60.0  # seconds
LEAN_TIME = 150.0  # seconds without a kill, after which any walk is worth making


def bearable(state: MudState, key: str, health: float | None = None) -> bool:
    """Whether a fight would leave enough of that much health, or of all that the hero can have."""
    most, cost = state.body.stats.get("max_health", fights.UNSEEN_HEALTH), fights.cost_of(state, key)
    health = most if health is None else health
    if cost is not None and cost <= health - RESERVE * most:
        return True
    # One lost fight may have been bad luck. With nothing else to be had, an equal gets another try.
    known, starved = state.bestiary.get(key), state.now - state.fight.last_kill > 2 * LEAN_TIME
    is_equal = known.level is not None and known.level <= state.body.level and not known.unreachable
    return starved and is_equal and health >= needs.HEALED * most


def worth(state: MudState, key: str) -> float:
    """In experience, or in loot when money is the aim."""
    level = state.bestiary.get(key).level
    if level is None or not bearable(state, key) or state.bestiary.get(key).poisons:  # poison stops healing for long
        return 0
    if not (state.wants_money or _is_destitute(state)):
        return 0 if _is_waste_of_time(state, key) else _teaching(state, level)
    loot = state.bestiary.get(key).loot
    untried = UNSEARCHED if loot is None and level <= state.body.level else 0
    return max(untried, (loot or 0) / GOOD_LOOT, FOR_LATER * _teaching(state, level))


def _is_destitute(state: MudState) -> bool:
    """Hunger slows all healing, so the price of a meal is worth more than any experience."""
    return "hungry" in state.body.conditions and money.purse(state) < A_MEAL and not needs.food(state)


def _teaching(state: MudState, level: int) -> float:
    """Beside that of the strongest foe that the hero could bear; or of an equal, where only its level counts."""
    if state.profile.levelling.reward_by == "level":
        return (max(1, level) / max(2, state.body.level)) ** 2
    most = state.body.stats.get("max_health", fights.UNSEEN_HEALTH)
    strongest = state.bestiary.strongest_bearable(state.body.level, most, (1 - RESERVE) * most)
    if state.profile.learning.enabled:  # a strange world may have nothing between its weakest and its next
        strongest = max(min(strongest, state.body.level), state.bestiary.strongest_known(strongest))
    return WORTH_PER_LEVEL ** min(0, level - strongest)


def _is_waste_of_time(state: MudState, key: str) -> bool:
    """It pays far less than the hero has lately earned, with all its walks and rests."""
    known = state.bestiary.get(key)
    is_timed = known.reward and known.timed_at >= state.body.level - 1
    return bool(is_timed) and known.reward < PAYING * state.fight.earning_rate() * (known.seconds + OVERHEAD)


def candidates(state: MudState) -> list[Thing]:
    """Creatures here that nobody is fighting. One with a proper name may be a player, or somebody's friend."""
    if fights.gives_verdicts(state):
        things = [thing for thing in state.location.creatures() if not newcomer.is_somebody(state, thing)]
    else:
        things = [thing for thing in state.location.things("creature") if newcomer.is_worth_a_try(state, thing)]
    return [thing for thing in things if not (thing.busy or _is_spared(state, thing))]


def _is_spared(state: MudState, thing: Thing) -> bool:
    return bool(forbidding(state.rules, Option("", "", Intent("fight", thing.noun)), {}))


def prey(state: MudState) -> list[Thing]:
    """The best first. None where guards, or others who join fights, would make it too hard."""
    if "peaceful" in state.sites.get(state.here).roles:
        return []
    things = [thing for thing in candidates(state) if worth(state, key_of(thing)) >= TRIFLE]
    unguarded = [thing for thing in things if not _guarded(state, thing)]
    return sorted(unguarded, key=lambda thing: -worth(state, key_of(thing)))


def _guarded(state: MudState, prey: Thing, health: float | None = None) -> bool:
    onlookers = [thing for thing in state.location.things("creature") if thing is not prey]
    guards = state.profile.words.guards
    helpers = [key_of(one) for one in onlookers if is_a(one.name, guards) or state.bestiary.get(key_of(one)).helps]
    if not all(bearable(state, one) for one in helpers):
        return True
    most = state.body.stats.get("max_health", fights.UNSEEN_HEALTH)
    health = most if health is None else health
    from_helpers = GANG * sum(fights.cost_of(state, one) or 0 for one in helpers)
    return bool(helpers) and not bearable(state, key_of(prey), health - from_helpers)


def unsized(state: MudState) -> list[Thing]:
    return [thing for thing in candidates(state) if state.bestiary.needs_sizing(key_of(thing), state.body.level)]


def intent_for(state: MudState, verb: str, thing: Thing) -> Intent:
    namesakes = [other for other in state.location.creatures() if bare(other.name) == bare(thing.name)]
    nth = namesakes.index(thing) + 1
    return Intent(verb, bare(thing.name), {"ordinal": str(nth)} if nth > 1 else {})


def here(state: MudState) -> Iterator[Option]:
    """Size up whatever is new, then fight the best that present health allows."""
    for thing in (*unsized(state), *newcomer.to_size_again(state, prey(state))):
        yield fights.consider(state, intent_for(state, "consider", thing))
    for thing in prey(state):
        lacks_mana = tactics.is_spent(state) and not fights.is_easy(state, thing)
        if _is_fit_for(state, thing) and not lacks_mana:
            yield _bout(fights.fight(state, intent_for(state, "fight", thing)))


def _bout(fight: Option) -> Option:
    """One that either side runs from is no failure to be shunned: the foe keeps its wounds."""

    def skill() -> Skill:
        outcome = yield from fight.skill()
        return Outcome(End.REPLACED, outcome.detail) if outcome is fights.BROKEN_OFF else outcome

    return fight.but(skill=skill)


def _is_fit_for(state: MudState, prey: Thing) -> bool:
    health = state.body.stats.get("health")
    return bearable(state, key_of(prey), health) and not _guarded(state, prey, health)


def awaits_health(state: MudState) -> bool:
    """There is prey here that would be too much as the hero is now."""
    return not all(_is_fit_for(state, thing) for thing in prey(state))


def survey(state: MudState) -> None:
    """Note the prey here, and what the hero may grow to beat. Without verdicts, the meek count as equals."""
    if not fights.gives_verdicts(state):
        for thing in unsized(state):
            state.bestiary.note(key_of(thing), level=state.body.level, sized_at=state.body.level)
    if any(_is_menace(state, thing) for thing in state.location.creatures()) and not state.fight.foe:
        until = max(state.sites.get(state.here).shunned_until, state.now + MENACE_STAYS)
        state.sites.note(state.here, shunned_until=until, danger="something there has attacked before")
    if state.here:
        game = [*prey(state), *unsized(state)]
        if (foe := state.fight.target) and foe not in game and worth(state, key_of(foe)):  # it has attacked at sight
            game.append(foe)
        for_later = [thing for thing in candidates(state) if thing not in game and not bearable(state, key_of(thing))]
        seen, has_prey = [key_of(thing) for thing in (*game, *for_later)], bool(game or state.fight.foe)
        state.sites.visited(state.here, seen, has_prey, state.now, state.profile.levelling.prey_returns)


def _is_menace(state: MudState, thing: Thing) -> bool:
    known = state.bestiary.get(key_of(thing))
    return known.attacks and not known.wins and (known.level or 0) > state.body.level + fights.OUTCLASSED


def may_hold_prey(state: MudState, key: str) -> bool:
    site = state.sites.get(key)
    wanted = (worth(state, one) or state.bestiary.needs_sizing(one, state.body.level) for one in site.prey)
    return site.emptied is None and any(wanted)
