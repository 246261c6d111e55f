"""The body's needs: rest, food, drink, and coming back from a death."""

from agent.core.option import Option, impossible
from agent.core.skill import DONE, End, Outcome, Skill
from agent.games.mud import goods, partings, walking
from agent.games.mud.goods import ANYWHERE, is_a
from agent.games.mud.options import NO_COMMAND, held, offer, pick, send_about
from agent.games.mud.state import OUTFITTING, MudState
from agent.games.mud.walking import journey, nearest, nearest_with_role, pause, send
from agent.games.mud.words import bare, keyword
from agent.language.intent import Intent

HEALED = 0.9
FRESH = 0.25  # the share of its moves with which a hero gets up again
LONGEST_REST = 180.0
GAUGE_EVERY = 6.0
BLIND_REST = 30.0  # where the server shows no moves
QUENCHED_FOR = 600.0


def rest(state: MudState, intent: Intent) -> Option:
    """Until healed and able to walk. Sleep heals faster, but the hero sees and hears nothing meanwhile."""
    commands = state.profile.commands
    command = commands.sleep if intent.verb == "sleep" and commands.sleep else commands.rest

    def skill() -> Skill:
        until, needs = state.now + LONGEST_REST, set(state.conditions)
        if command:
            yield command
        while state.now < until and not state.foe and state.conditions <= needs:
            yield from pause(state, GAUGE_EVERY if "moves" in state.stats or not state.tired else BLIND_REST)
            if commands.vitals and not state.foe:
                yield commands.vitals
            if state.share("health") >= HEALED and state.share("moves") >= FRESH:
                break
        state.tired = False
        return DONE

    if state.foe:
        return impossible(intent, "not in a fight")
    return offer(intent, skill, "too tired to walk" if state.tired else "to heal", restful=True)


def stand(state: MudState, intent: Intent) -> Option:
    return offer(intent, lambda: walking.stand(state), restful=True)


def food(state: MudState) -> list[str]:
    """What a rule keeps comes last."""
    pack = state.pack()
    names = [name for name in pack.elements() if is_a(name, state.profile.words.foods)]
    edible = [name for name in names if not state.lack(ANYWHERE, f"eat {name}")]
    return sorted(edible, key=lambda name: not state.belongings.has_free(name, pack[name]))


def eat(state: MudState, intent: Intent) -> Option:
    name = intent.noun or next(iter(food(state)), "food")
    option = partings.part_with(state, intent, state.profile.commands.eat, name)

    def skill() -> Skill:
        if not (outcome := (yield from option.skill())):
            state.bar(ANYWHERE, f"eat {bare(name)}", outcome.detail, QUENCHED_FOR)
        state.conditions.discard("hungry")  # the server will say so again, if it still holds
        return outcome

    return option.but(skill=skill, restful=True)


def water_in(state: MudState, key: str) -> str:
    """The name of a spring in that room, if it has one."""
    springs = (thing.name for thing in state.place(key).things if is_a(thing.name, state.profile.words.springs))
    return "" if state.lack(key, "drinking") else next(springs, "")


def flask(state: MudState) -> str:
    names = (name for name in state.pack() if is_a(name, state.profile.words.flasks))
    return next((name for name in names if not state.lack(ANYWHERE, f"drink {name}")), "")


def drink(state: MudState, intent: Intent) -> Option:
    """From what is named, else from a spring here, a flask, or the nearest spring."""
    template = state.profile.commands.drink
    name = intent.noun or intent.args.get("from") or water_in(state, state.here) or flask(state)
    spring = state.here if name else nearest(state, lambda key: water_in(state, key))
    name = name or water_in(state, spring)

    def sip() -> Skill:
        among = [*state.things("item", "thing"), *held(state.carried)]
        outcome = Outcome(End.NO_PATH, f"there is no {bare(name)} to be seen")
        if any(bare(thing.name) == bare(name) for thing in among):
            outcome = yield from send_about(state, template, *pick(state, among, name))
        if not outcome:
            room, deed = (ANYWHERE, f"drink {bare(name)}") if bare(name) in state.pack() else (spring, "drinking")
            if "thirsty" not in state.conditions:  # the hero may just be full
                room, deed = ANYWHERE, "drinking"
            state.bar(room, deed, outcome.detail, QUENCHED_FOR)
            return outcome
        state.conditions.discard("thirsty")
        state.bar(ANYWHERE, "drinking", "it has just drunk", QUENCHED_FOR)
        return DONE

    if not (template and name):
        return impossible(intent, "no water is known" if template else NO_COMMAND)
    return offer(intent, lambda: journey(state, spring, sip), f"from {name}", restful=True)


def revive(state: MudState, intent: Intent) -> Option:
    """Where the dead walk as ghosts."""
    commands = state.profile.commands

    def skill() -> Skill:
        yield from pause(state, GAUGE_EVERY)
        for command in commands.revive:
            if (yield from send(state, command)):
                break
        state.conditions.discard("ghost")
        yield commands.vitals or None
        return (yield from goods.stocktake(state))

    return offer(intent, skill, restful=True).withhold(NO_COMMAND * (not commands.revive))


def own_corpse(state: MudState) -> str:
    """Its room, if that is safe to go to."""
    return nearest_with_role(state, "corpse")


def reclaim(state: MudState, intent: Intent) -> Option:
    """Fetch the gear from the hero's corpse; with none in safe reach, go to who has given it gear before."""
    commands, corpse = state.profile.commands, own_corpse(state)
    outfitter = nearest_with_role(state, "outfitter")

    def search() -> Skill:
        state.sites.set_role(corpse, "corpse", holds=False)
        lying = [thing.name for thing in state.things("item", "thing") if keyword(thing.name) == "corpse"]
        if name := next((name for name in lying if state.name.lower() in name.lower()), ""):
            before = state.pack()
            outcome = yield from goods.loot(state, Intent("loot", name)).skill()
            state.sites.set_role(corpse, "corpse", holds=state.pack() != before)  # the pack may not have held it all
            return outcome
        return Outcome(End.NO_PATH, "the corpse is gone")

    def wait_for_gear() -> Skill:
        state.bar(outfitter, "outfitting", "it has been asked for", QUENCHED_FOR)
        yield from pause(state, OUTFITTING)
        return (yield from goods.stocktake(state, worn=True, room=False))

    if outfitter and not state.worn and not state.lack(outfitter, "outfitting"):
        why = f"gear was handed out in {state.places[outfitter].name}"
        return offer(intent, lambda: journey(state, outfitter, wait_for_gear), why, restful=True)
    if corpse and commands.loot:
        why = f"from the corpse in {state.places[corpse].name}"
        return offer(intent, lambda: journey(state, corpse, search), why, restful=True)
    return impossible(intent, "no corpse of the hero's is within safe reach")
