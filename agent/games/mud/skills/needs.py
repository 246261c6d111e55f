"""The body's needs: rest, food, drink, and coming back from a death."""

from agent.core.option import Option, impossible
from agent.core.skill import DONE, End, Outcome, Skill
from agent.games.mud.skills import goods, partings, walking
from agent.games.mud.skills.goods import is_a
from agent.games.mud.skills.options import NO_COMMAND, held, offer, pick, send_about
from agent.games.mud.skills.walking import journey, pause, send
from agent.games.mud.words import bare, keyword
from agent.games.mud.world.body import GAUGES
from agent.games.mud.world.refusals import ANYWHERE
from agent.games.mud.world.state import OUTFITTING, MudState
from agent.games.mud.world.ticks import JITTER
from agent.language.intent import Intent
from agent.rpg.deeds import cannot, deed

HEALED = 0.9
REST_BELOW = 0.6
CHARGED = 0.6  # the share of its mana with which a hero wakes
FRESH = 0.25  # the share of its moves with which a hero gets up again
NAP_WITHIN = 12.0  # seconds before a tick
LONGEST_REST = 180.0
GAUGE_EVERY = 6.0
BLIND_REST = 30.0  # where the server shows no moves
QUENCHED_FOR = 600.0
DIGESTING, BETWEEN_BITES = 600.0, 90.0  # seconds for which an order to eat waits for room


def rest(state: MudState, intent: Intent, moves: float = FRESH, health: float = HEALED) -> Option:
    """Until health, mana and legs are back. Sleep is faster, but the hero sees and hears nothing meanwhile."""
    commands = state.profile.commands
    command = commands.sleep if intent.verb == "sleep" and commands.sleep else commands.rest
    mana = CHARGED if intent.verb == "sleep" else HEALED

    def skill() -> Skill:
        until, needs = state.now + LONGEST_REST, set(state.body.conditions)
        if command:
            yield command
        while state.now < until and not state.fight.foe and state.body.conditions <= needs:
            yield from pause(state, GAUGE_EVERY if "moves" in state.body.stats or not state.body.tired else BLIND_REST)
            if commands.vitals and not (state.fight.foe or state.body.is_reported):
                yield commands.vitals
            if _is_rested(state, health, mana, moves):
                break
        state.body.rested()
        return DONE

    if state.fight.foe:
        return impossible(intent, "not in a fight")
    return offer(intent, skill, "too tired to walk" if state.body.tired else "to heal", restful=True)


def _is_rested(state: MudState, health: float, mana: float, moves: float) -> bool:
    body = state.body
    return body.share("health") >= health and body.share("mana") >= mana and body.share("moves") >= moves


def is_nap_due(state: MudState) -> bool:
    """Some seconds of sleep at a tick bring as much as all the sleep between two."""
    body = state.body
    is_worn = min(map(body.share, GAUGES)) < HEALED
    is_threatened = state.fight.foe or any(state.fight.is_hostile(thing.name) for thing in state.location.creatures())
    return is_worn and body.ticks.until_next(state.now) < NAP_WITHIN and not is_threatened


def nap(state: MudState) -> Option:
    command, ticks = state.profile.commands.sleep, state.body.ticks

    def skill() -> Skill:
        last, until = ticks.last, state.now + min(NAP_WITHIN, ticks.until_next(state.now)) + JITTER
        if not state.body.lying:
            yield command
        while state.now < until and ticks.last == last and not state.fight.foe:
            yield None
        return DONE

    option = offer(Intent("sleep"), skill, "a tick is due", restful=True)
    return option if command else option.withhold(NO_COMMAND)


def stand(state: MudState, intent: Intent) -> Option:
    return offer(intent, lambda: walking.stand(state), restful=True)


def food(state: MudState) -> list[str]:
    names = [name for name in state.pack.loose().elements() if is_a(name, state.profile.words.foods)]
    return [name for name in names if not state.refusals.find(ANYWHERE, f"eat {name}")]


def eat(state: MudState, name: str, count: int) -> Option:
    option = partings.part_with(state, name, count, state.profile.commands.eat)

    def bite() -> Skill:
        outcome = yield from option.skill()
        if "too full" in outcome.detail:
            state.refusals.bar(ANYWHERE, "eating", outcome.detail, BETWEEN_BITES)
        return outcome

    def skill() -> Skill:
        outcome, until = (yield from bite()), state.now + DIGESTING
        while "too full" in outcome.detail and not outcome and state.is_ordered and not state.for_stranger:
            if state.now > until or state.fight.foe:
                break
            yield from pause(state, BETWEEN_BITES)
            outcome = yield from bite()
        if not outcome:
            state.refusals.bar(ANYWHERE, f"eat {bare(name)}", outcome.detail, QUENCHED_FOR)
        state.body.relieve("hungry")  # the server will say so again, if it still holds
        return outcome

    return option.but(skill=skill, restful=True)


def water_in(state: MudState, key: str) -> str:
    """The name of a spring in that room, if it has one."""
    springs = (thing.name for thing in state.map.place(key).things if is_a(thing.name, state.profile.words.springs))
    return "" if state.refusals.find(key, "drinking") else next(springs, "")


def flask(state: MudState) -> str:
    names = (name for name in state.pack.loose() if is_a(name, state.profile.words.flasks))
    return next((name for name in names if not state.refusals.find(ANYWHERE, f"drink {name}")), "")


def drink(state: MudState, source: str) -> Option:
    """From what is named, else from a spring here, a flask, or the nearest spring."""
    template = state.profile.commands.drink
    name = source or water_in(state, state.here) or flask(state)
    spring = state.here if name else state.ways.nearest(lambda key: water_in(state, key))
    name = name or water_in(state, spring)

    def sip() -> Skill:
        among = [*state.location.items(), *held(state.pack.carried)]
        outcome = Outcome(End.NO_PATH, f"there is no {bare(name)} to be seen")
        if any(bare(thing.name) == bare(name) for thing in among):
            outcome = yield from send_about(state, template, *pick(state, among, name))
        if not outcome:
            room, deed = (ANYWHERE, f"drink {bare(name)}") if bare(name) in state.pack.loose() else (spring, "drinking")
            if "thirsty" not in state.body.conditions:  # the hero may just be full
                room, deed = ANYWHERE, "drinking"
            state.refusals.bar(room, deed, outcome.detail, QUENCHED_FOR)
            return outcome
        state.body.relieve("thirsty")
        state.refusals.bar(ANYWHERE, "drinking", "it has just drunk", QUENCHED_FOR)
        return DONE

    if not (template and name):
        return cannot("no water is known" if template else NO_COMMAND)
    return deed(lambda: journey(state, spring, sip), f"from {name}", restful=True)


def revive(state: MudState, intent: Intent) -> Option:
    """Where the dead walk as ghosts."""
    commands = state.profile.commands

    def skill() -> Skill:
        yield from pause(state, GAUGE_EVERY)
        for command in commands.revive:
            if (yield from send(state, command)):
                break
        state.body.relieve("ghost")
        yield commands.vitals or None
        return (yield from goods.stocktake(state))

    return offer(intent, skill, restful=True) if commands.revive else impossible(intent, NO_COMMAND)


def own_corpse(state: MudState) -> str:
    """Its room, if that is safe to go to."""
    return state.ways.nearest_with_role("corpse")


def reclaim(state: MudState, intent: Intent) -> Option:
    """Fetch the gear from the hero's corpse; with none in safe reach, go to who has given it gear before."""
    commands, corpse = state.profile.commands, own_corpse(state)
    outfitter = state.ways.nearest_with_role("outfitter")

    def search() -> Skill:
        state.sites.set_role(corpse, "corpse", holds=False)
        lying = [thing.name for thing in state.location.items() if keyword(thing.name) == "corpse"]
        if name := next((name for name in lying if state.name.lower() in name.lower()), ""):
            before = state.pack.loose()
            outcome = yield from goods.loot(state, Intent("loot", name)).skill()
            may_hold_more = state.pack.loose() != before  # the pack may not have taken it all
            state.sites.set_role(corpse, "corpse", holds=may_hold_more)
            return outcome
        return Outcome(End.NO_PATH, "the corpse is gone")

    def wait_for_gear() -> Skill:
        state.refusals.bar(outfitter, "outfitting", "it has been asked for", QUENCHED_FOR)
        yield from pause(state, OUTFITTING)
        return (yield from goods.stocktake(state, worn=True, room=False))

    if outfitter and not state.pack.worn and not state.refusals.find(outfitter, "outfitting"):
        why = f"gear was handed out in {state.places[outfitter].name}"
        return offer(intent, lambda: journey(state, outfitter, wait_for_gear), why, restful=True)
    if corpse and commands.loot:
        why = f"from the corpse in {state.places[corpse].name}"
        return offer(intent, lambda: journey(state, corpse, search), why, restful=True)
    return impossible(intent, "no corpse of the hero's is within safe reach")
