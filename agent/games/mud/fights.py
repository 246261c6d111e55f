"""Sizing up, fighting and fleeing."""

from itertools import cycle, islice

from agent.core.option import Option, impossible
from agent.core.skill import DONE, End, Outcome, Skill
from agent.games.mud import training
from agent.games.mud.bestiary import key_of
from agent.games.mud.manners import objection, player_hit
from agent.games.mud.map import Thing
from agent.games.mud.options import NO_COMMAND, offer, pick, send_about
from agent.games.mud.profile import fill
from agent.games.mud.state import GRUDGE, MudState
from agent.games.mud.walking import pause, send, step
from agent.games.mud.words import bare, mid_sentence
from agent.language.effect import Effect
from agent.language.intent import Intent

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
UNSEEN_HEALTH = 20  # where the server shows none


def cost_of(state: MudState, key: str) -> float | None:
    return state.bestiary.cost(key, state.level, state.stats.get("max_health", UNSEEN_HEALTH))


def in_danger(state: MudState) -> bool:
    """Whether to leave the fight now. Fleeing costs experience, so a fight that can be won is seen through."""
    if not state.wounds:
        return False
    if not state.chose_fight and (not state.target or state.target.kind != "creature" or _outclassed(state)):
        return True
    if "health" not in state.stats:
        return state.wounds >= BLIND_WOUNDS
    health, share = state.stats["health"], state.share("health")
    if health <= state.hardest_blow:
        return True
    if state.foe_health is not None and state.foe_health <= NEARLY_DEAD and health > 2 * state.hardest_blow:
        return False
    return share < FLEE_BELOW or (share < WARY_BELOW and health <= BLOWS_IN_RESERVE * state.hardest_blow)


def is_stalked(state: MudState) -> bool:
    """What has attacked before is here, with no telling its strength. A hero who is passing need not turn back."""
    lingering = state.now - state.furnished > LINGERING and not (state.foe or state.chose_fight or state.heading)
    unbeaten = [thing for thing in state.things("creature", "thing") if not state.bestiary.get(key_of(thing)).wins]
    return lingering and _blind(state) and any(state.hostile(thing.name) for thing in unbeaten)


def _outclassed(state: MudState) -> bool:
    """The attacker is known to be far stronger, or its strength cannot be told and its blows are not reported."""
    known = state.bestiary.get(key_of(state.target)) if state.target else None
    if not known or known.wins:
        return False
    return known.level > state.level + OUTCLASSED if known.level is not None else _blind(state)


def _blind(state: MudState) -> bool:
    no_verdicts = not state.profile.commands.size_up or "no consider" in state.conditions
    return no_verdicts and not state.prompt_has_health


def _foe(state: MudState, intent: Intent) -> tuple[Thing, list[str]]:
    here = state.things("creature", "thing", "person")
    free = (thing.name for thing in state.things("creature") if not thing.busy)
    name = intent.noun or (state.target.name if state.target else state.foe) or next(free, "creature")
    return pick(state, here, name, intent.number("ordinal", 1))


def consider(state: MudState, intent: Intent) -> Option:
    foe, words = _foe(state, intent)
    template, hear = state.profile.commands.size_up, state.profile.hear

    def skill() -> Skill:
        for _ in range(2):  # other text may have been taken for the reply
            outcome = yield from send_about(state, template, foe, words)
            levels = hear.verdict_in(" ".join(filter(None, state.answer)))
            if levels is not None or not outcome:
                break
        if hear.unknown.search(outcome.detail):
            state.conditions.add("no consider")
            return outcome
        if levels is None:
            yield state.profile.commands.look
            if any(key_of(thing) == key_of(foe) for thing in state.room.things):
                state.bestiary.note(key_of(foe), unreachable=True)
            return Outcome(End.DONE, outcome.detail or "the server gave no verdict")
        state.bestiary.note(key_of(foe), level=state.level + levels, sized_at=state.level, unreachable=False)
        return Outcome(End.DONE, _verdict(state, foe))

    option = offer(intent, skill, "asks the server how a fight would go", restful=True)
    return option if template else option.withhold(NO_COMMAND)


def _verdict(state: MudState, foe: Thing) -> str:
    known, cost = state.bestiary.get(key_of(foe)), cost_of(state, key_of(foe))
    if cost is None:
        return "strength unknown" if known.level is None else "too strong"
    return f"likely to cost {cost:.0f} health" + f", beaten {known.wins} times" * bool(known.wins)


def fight(state: MudState, intent: Intent) -> Option:
    foe, words = _foe(state, intent)
    template = state.profile.commands.attack
    allowed = [word for word in words if not objection(state, fill(template, thing=word))]
    if foe.kind != "person":
        allowed = [word for word in allowed if not player_hit(state, fill(template, thing=word))] or allowed
    hits_player = foe.kind == "person" or any(player_hit(state, fill(template, thing=word)) for word in allowed)

    def skill() -> Skill:
        outcome = yield from _duel(state, foe, allowed)
        if outcome.end is End.TIMED_OUT:
            state.bestiary.note(key_of(foe), unreachable=True)
            yield from flee(state, Intent("flee")).skill()
        return outcome

    option = offer(Intent("fight", bare(foe.name), intent.args), skill, _verdict(state, foe))
    if hits_player:
        option = option.but(effect=Effect.ATTACKS_PLAYER)
    if not template:
        return option.withhold(NO_COMMAND)
    if _engaged(state) and not state.is_foe(foe.name):
        return option.withhold(f"the fight with {mid_sentence(state.foe)} comes first")
    if foe.busy and not state.is_foe(foe.name):
        return option.withhold("somebody else is fighting it")
    return option if allowed else option.withhold(objection(state, fill(template, thing=words[0])))


def _engaged(state: MudState) -> bool:
    """The hero's blows go on by themselves, and the server would refuse another attack."""
    return bool(state.foe and state.chose_fight and state.profile.dialect.rounds)


def _duel(state: MudState, foe: Thing, words: list[str]) -> Skill:
    commands, kills, room, until = state.profile.commands, state.kills, state.here, state.now + LONGEST_FIGHT
    if not _engaged(state):
        state.chose_fight, state.target = True, state.target or foe
        outcome = yield from send_about(state, commands.attack, foe, words)
        if state.kills > kills:
            return DONE
        protected = any(map(state.profile.hear.protected.search, state.answer))
        if (protected or not outcome) and not state.foe:
            refusal = Outcome(End.REFUSED, outcome.detail or state.reply)
            state.end_fight("")
            if protected and "room" in refusal.detail:
                state.sites.set_role(room, "peaceful")
            elif protected:
                state.bestiary.note(key_of(foe), unreachable=True)
            yield commands.look
            return refusal
        if state.here == room and state.chose_fight:
            state.clash(state.foe or foe.name)
    while state.foe and state.now < until:
        if state.profile.dialect.rounds:
            yield from training.strike(state)
        elif (yield from send_about(state, commands.attack, foe, words[:1])):
            yield from pause(state, ROUND)
        else:
            state.end_fight("")
    if state.kills > kills:
        return DONE
    if state.foe:
        return Outcome(End.TIMED_OUT, "it would not die")
    yield commands.look
    return Outcome(End.NO_PATH, "the fight broke off")


def _ways_out(state: MudState) -> list[str]:
    """The best first: away from known danger, and towards home, since the foe may give chase."""
    exits, near = state.place(state.here).exits, state.routes().near()
    homeward = [route.first for key, route in near.items() if "home" in state.sites.get(key).roles]

    def rank(way: str) -> tuple[bool, bool, bool]:
        beyond = exits[way] or state.map.way_back(state.here, way)
        return state.is_dangerous(beyond), way not in homeward, not beyond

    return sorted((way for way in exits if not state.lack(state.here, way)), key=rank)


def flee(state: MudState, intent: Intent) -> Option:
    """`flee` often fails and some servers let one walk off, so both are tried."""
    command = state.profile.commands.flee

    def skill() -> Skill:
        origin, ways = state.here, _ways_out(state)
        if not state.foe:  # it is leaving somebody alone, and should not come straight back
            state.sites.note(origin, shunned_until=state.now + GRUDGE, danger="it ran from here")
        tries = [move for way in ways or [""] for move in (command if state.foe else "", way) if move]
        held = state.prompt_has_health and bool(state.foe and command)  # such servers let nobody walk off
        for move in islice(cycle(tries), MOST_ESCAPES):
            move = command if held and "no flee" not in state.conditions else move
            outcome = yield from (send(state, move) if move == command else step(state, move))
            if move == command and state.profile.hear.unknown.search(outcome.detail):
                state.conditions.add("no flee")
            held |= bool(command and state.foe and move != command and not outcome)
            if state.here != origin or (move == command and not state.foe):
                return DONE
        return Outcome(End.NO_PATH, "there is no getting away")

    if not (state.exits() or command):
        return impossible(intent, "there is no way out")
    why = f"{state.foe} attacks" if state.wounds else f"it ends the fight with {state.foe}" * bool(state.foe)
    return offer(intent, skill, why).but(score=100, effect=Effect.ATTACKS if state.foe else None)
