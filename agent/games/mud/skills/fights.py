"""Sizing up, fighting and fleeing."""

from itertools import cycle, islice

from agent.core.option import Option, impossible
from agent.core.skill import DONE, End, Outcome, Skill
from agent.games.mud.commands.manners import objection, player_hit
from agent.games.mud.profile import fill
from agent.games.mud.skills import tactics
from agent.games.mud.skills.goods import is_a
from agent.games.mud.skills.options import NO_COMMAND, offer, pick, send_about
from agent.games.mud.skills.walking import pause, send, step
from agent.games.mud.words import mid_sentence
from agent.games.mud.world.bestiary import key_of
from agent.games.mud.world.fight import GRUDGE
from agent.games.mud.world.map import Thing
from agent.games.mud.world.state import MudState
from agent.language.effect import Effect
from agent.language.intent import Intent

EASY = 0.2  # of its health, that a fight may cost and still need no spells
FLEE_BELOW = 0.3
WARY_BELOW = 0.6  # from here on, it keeps enough health for some failed tries to flee
BLOWS_IN_RESERVE = 2.5
NEARLY_DEAD = 0.15  # a foe's health at which finishing it is safer than turning away
BLIND_WOUNDS = 3  # blows after which a hero who cannot see its health leaves
OUTCLASSED = 4  # levels
LINGERING = 1.5  # seconds
ROUND = 2.0
LONGEST_FIGHT = 240.0
MOST_ESCAPES = 16
MOST_CHASES = 5
UNSEEN_HEALTH = 20  # where the server shows none
BROKEN_OFF = Outcome(End.NO_PATH, "the fight broke off")


def cost_of(state: MudState, key: str) -> float | None:
    return state.bestiary.cost(key, state.body.level, state.body.stats.get("max_health", UNSEEN_HEALTH))


def is_easy(state: MudState, foe: Thing) -> bool:
    cost = cost_of(state, key_of(foe))
    return cost is not None and cost <= EASY * state.body.stats.get("max_health", UNSEEN_HEALTH)


def in_danger(state: MudState) -> bool:
    """Whether to leave the fight now. Fleeing costs experience, so a fight that can be won is seen through."""
    fight = state.fight
    if not fight.wounds or state.body.is_down:
        return False
    if not fight.chosen and (not fight.target or fight.target.kind != "creature" or _outclassed(state)):
        return True
    if "health" not in state.body.stats:
        return fight.wounds >= BLIND_WOUNDS
    health, share = state.body.stats["health"], state.body.share("health")
    if health <= fight.hardest_blow:
        return True
    if fight.foe_health is not None and fight.foe_health <= NEARLY_DEAD and health > 2 * fight.hardest_blow:
        return False
    is_losing = health <= max(BLOWS_IN_RESERVE * fight.hardest_blow, fight.damage_to_come())
    return share < FLEE_BELOW or (share < WARY_BELOW and is_losing)


def is_stalked(state: MudState) -> bool:
    """What has attacked before is here, with no telling its strength. A hero who is passing need not turn back."""
    location, fight = state.location, state.fight
    lingering = state.now - location.furnished_at > LINGERING and not (fight.foe or fight.chosen or location.heading)
    unbeaten = [thing for thing in location.creatures() if not state.bestiary.get(key_of(thing)).wins]
    return lingering and _blind(state) and any(fight.is_hostile(thing.name) for thing in unbeaten)


def _outclassed(state: MudState) -> bool:
    """The attacker is known to be far stronger, or its strength is unknown and the hero is hurt or blind to blows."""
    known = state.bestiary.get(key_of(state.fight.target)) if state.fight.target else None
    if not known or known.wins:
        return False
    if known.level is None:
        return _blind(state) or state.body.share("health") < WARY_BELOW
    return known.level > state.body.level + OUTCLASSED


def gives_verdicts(state: MudState) -> bool:
    return state.quirks.has(state.profile.commands.size_up)


def _blind(state: MudState) -> bool:
    return not gives_verdicts(state) and not state.body.prompt_has_health


def _foe(state: MudState, intent: Intent) -> tuple[Thing, list[str]]:
    here = state.location.things("creature", "thing", "person")
    free = (thing.name for thing in state.location.things("creature") if not thing.busy)
    name = intent.noun or (state.fight.target.name if state.fight.target else state.fight.foe) or next(free, "creature")
    return pick(state, here, name, intent.number("ordinal", 1))


def consider(state: MudState, intent: Intent) -> Option:
    foe, words = _foe(state, intent)
    template, hear = state.profile.commands.size_up, state.profile.hear

    def skill() -> Skill:
        state.location.sized.add(foe.name)
        for _ in range(2):  # other text may have been taken for the reply
            outcome = yield from send_about(state, template, foe, words)
            levels = state.profile.hear.verdict_in(" ".join(filter(None, state.replies.last.lines)))
            is_protected = any(map(hear.protected.search, state.replies.last.lines))
            if levels is not None or is_protected or not outcome:
                break
        if hear.unknown.search(outcome.detail):
            state.quirks.note_unknown(template)
            return outcome
        is_unread = levels is None and outcome and not is_protected
        if is_unread and state.profile.learning.enabled and is_a(foe.name, state.profile.words.meek):
            levels = 0
        if levels is None:
            yield state.profile.commands.look
            if any(key_of(thing) == key_of(foe) for thing in state.room.things):
                state.bestiary.note(key_of(foe), unreachable=True)
            return Outcome(End.DONE, outcome.detail or "the server gave no verdict")
        level = max(1, state.body.level + levels) if state.profile.learning.enabled else state.body.level + levels
        known = state.bestiary.get(key_of(foe))
        if state.profile.dialect.namesakes_differ and level > (known.level or level) + 1:  # those beaten were others
            state.bestiary.note(key_of(foe), wins=0, cost=None)
        state.bestiary.note(key_of(foe), level=level, sized_at=state.body.level, unreachable=False)
        return Outcome(End.DONE, _verdict(state, foe))

    option = offer(intent, skill, "asks the server how a fight would go", restful=True)
    return option if template else option.withhold(NO_COMMAND)


def _verdict(state: MudState, foe: Thing) -> str:
    known, cost = state.bestiary.get(key_of(foe)), cost_of(state, key_of(foe))
    if cost is None:
        return "strength unknown" if known.level is None else "too strong"
    likely = f"likely to cost {cost:.0f} health"
    return f"{likely}, beaten {known.wins} times" if known.wins else likely


def fight(state: MudState, intent: Intent, beside: str = "") -> Option:
    foe, words = _foe(state, intent)
    template = state.profile.commands.attack
    allowed = [word for word in words if not objection(state, fill(template, thing=word))]
    if foe.kind != "person":
        allowed = [word for word in allowed if not player_hit(state, fill(template, thing=word))] or allowed
    hits_player = foe.kind == "person" or any(player_hit(state, fill(template, thing=word)) for word in allowed)

    def skill() -> Skill:
        outcome = yield from _duel(state, foe, allowed)
        for _ in range(MOST_CHASES):
            if outcome.end is not End.NO_PATH or not (yield from _chase(state, foe)):
                break
            outcome = yield from _duel(state, foe, allowed)
        if outcome.end is End.TIMED_OUT:
            state.bestiary.note(key_of(foe), unreachable=True)
            yield from flee(state).skill()
        return outcome

    option = offer(Intent("fight", foe.noun, intent.args), skill, _verdict(state, foe))
    if hits_player:
        option = option.but(effect=Effect.ATTACKS_PLAYER)
    if not template:
        return option.withhold(NO_COMMAND)
    if _engaged(state) and not state.fight.is_foe(foe.name):
        return option.withhold(f"the fight with {mid_sentence(state.fight.foe)} comes first")
    is_a_friends = any(foe in state.location.foes_of(name) for name in (beside, *state.memory.friends.names))
    if foe.busy and not (state.fight.is_foe(foe.name) or is_a_friends):
        return option.withhold("somebody else is fighting it")
    return option if allowed else option.withhold(objection(state, fill(template, thing=words[0])))


def _chase(state: MudState, foe: Thing) -> Skill:
    """After a creature that has fled, if the hero is well and knows the room beyond to be safe."""
    way = state.location.departures.get(foe.noun, "")
    beyond = state.map.place(state.here).exits.get(way)
    is_safe = beyond and not state.ways.is_dangerous(beyond) and state.body.share("health") >= WARY_BELOW
    if foe.kind != "person" and is_safe and (yield from step(state, way)):
        namesakes = [thing for thing in state.location.creatures() if thing.noun == foe.noun]
        if namesakes and not any(thing.busy for thing in namesakes) and not _is_watched(state):
            return DONE
    return Outcome(End.NO_PATH)


def _is_watched(state: MudState) -> bool:
    return any(is_a(thing.name, state.profile.words.guards) for thing in state.location.creatures())


def _engaged(state: MudState) -> bool:
    """The hero's blows go on by themselves, and the server would refuse another attack."""
    return bool(state.fight.foe and state.fight.chosen and state.profile.dialect.rounds)


def _duel(state: MudState, foe: Thing, words: list[str]) -> Skill:
    commands, kills, room, until = state.profile.commands, state.fight.kills, state.here, state.now + LONGEST_FIGHT
    if not _engaged(state):
        state.fight.choose(foe)
        outcome = yield from send_about(state, commands.attack, foe, words)
        if state.fight.kills > kills:
            return DONE
        protected = any(map(state.profile.hear.protected.search, state.replies.last.lines))
        if (protected or not outcome) and not state.fight.foe:
            refusal = Outcome(End.REFUSED, outcome.detail or state.replies.last.text)
            state.fight.break_off()
            if protected and "room" in refusal.detail:
                state.sites.set_role(room, "peaceful")
            elif protected:
                state.bestiary.note(key_of(foe), unreachable=True)
            yield commands.look
            return refusal
        if state.here == room and state.fight.chosen:
            state.fight.clash(state.fight.foe or foe.name)
    while state.fight.foe and state.now < until:
        if state.profile.dialect.rounds:
            yield from tactics.strike(state, is_easy(state, foe))
        elif (yield from send_about(state, commands.attack, foe, words[:1])):
            yield from pause(state, ROUND)
        else:
            state.fight.break_off()
    if state.fight.kills > kills:
        return DONE
    if state.fight.foe:
        return Outcome(End.TIMED_OUT, "it would not die")
    yield commands.look
    return BROKEN_OFF


def _ways_out(state: MudState) -> list[str]:
    """The best first: away from known danger, and towards home, since the foe may give chase."""
    exits, routes = state.map.place(state.here).exits, state.ways.routes()
    homeward = [routes.first_way(key) for key in routes.near() if "home" in state.sites.get(key).roles]

    def rank(way: str) -> tuple[bool, bool, bool]:
        beyond = exits[way] or state.map.way_back(state.here, way)
        return state.ways.is_dangerous(beyond), way not in homeward, not beyond

    return sorted((way for way in exits if not state.refusals.find(state.here, way)), key=rank)


def flee(state: MudState) -> Option:
    """`flee` often fails and some servers let one walk off, so both are tried."""
    intent, fight = Intent("flee"), state.fight
    if not (state.location.exits() or state.profile.commands.flee):
        return impossible(intent, "there is no way out")
    option = offer(intent, lambda: _escape(state)).but(score=100)
    if not fight.foe:
        return option
    why = f"{fight.foe} attacks" if fight.wounds else f"it ends the fight with {fight.foe}"
    return option.but(why=why, effect=Effect.ATTACKS)


def _escape(state: MudState) -> Skill:
    command, fight = state.profile.commands.flee, state.fight
    origin, ways = state.here, _ways_out(state)
    if not fight.foe:  # it is leaving somebody alone, and should not come straight back
        state.sites.note(origin, shunned_until=state.now + GRUDGE, danger="it ran from here")
    tries = [move for way in ways or [""] for move in (command if fight.foe else "", way) if move]
    is_held = state.body.prompt_has_health  # such servers let nobody walk out of a fight
    for move in islice(cycle(tries), MOST_ESCAPES):
        if move != command and not (is_held and fight.foe and state.quirks.has(command)):
            if not (yield from step(state, move)) and fight.foe:
                is_held = True
        elif fight.foe:
            outcome = yield from send(state, command)
            if state.profile.hear.unknown.search(outcome.detail):
                state.quirks.note_unknown(command)
            if state.here == origin and not fight.foe:  # no room was shown, or the fight was over already
                yield state.profile.commands.look
            state.ways.trace_flight(origin)
        if state.here != origin:
            return DONE
    return Outcome(End.NO_PATH, "there is no getting away")
