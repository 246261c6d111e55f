"""Fighting, fleeing and resting."""

from itertools import cycle, islice

from agent.core.intent import Intent
from agent.core.option import Option, impossible
from agent.core.skill import DONE, End, Outcome, Skill
from agent.games.mud.goods import Missing, pick
from agent.games.mud.manners import objection
from agent.games.mud.map import Thing
from agent.games.mud.moves import send, step
from agent.games.mud.profile import fill
from agent.games.mud.state import MudState
from agent.games.mud.words import bare, slug

FLEE_BELOW = 0.35
REST_BELOW = 0.6
BLIND_WOUNDS = 3  # blows after which a hero who cannot see its health leaves
ROUND = 2.0
LONGEST_FIGHT = 240.0
LONGEST_HUNT = 120.0
LONGEST_REST = 180.0
GAUGE_EVERY = 5.0
FRESH = 0.25  # the share of its moves with which a hero gets up again


def pause(state: MudState, seconds: float) -> Skill:
    until = state.now + seconds
    while state.now < until:
        yield None
    return DONE


def in_danger(state: MudState) -> bool:
    """Whether to leave the fight now. A hero that may not hit back does not stay to be hit."""
    if not state.wounds:
        return False
    if not state.chose_fight and not any(bare(foe.name) == bare(state.foe) for foe in state.things("creature")):
        return True
    if "health" not in state.stats:
        return state.wounds >= BLIND_WOUNDS
    return state.share("health") < FLEE_BELOW or state.stats["health"] <= state.hardest_blow


def prey(state: MudState) -> list[Thing]:
    """Creatures here that nobody is fighting, and that are not known to be too strong."""
    return [thing for thing in state.things("creature") if not thing.busy and state.easy.get(bare(thing.name), True)]


def fight(state: MudState, intent: Intent, wary: bool = False) -> Option:
    """A wary hero first asks the server whether the fight is an easy one."""
    commands = state.profile.commands
    name = intent.noun or state.foe or next((thing.name for thing in prey(state)), "creature")
    foe, words = pick(state, state.things("creature", "thing", "person"), name, intent.number("ordinal", 1))
    attacks = [fill(commands.attack, thing=word) for word in words]
    allowed = [attack for attack in attacks if not objection(state, attack)]
    kind = bare(foe.name)

    def skill() -> Skill:
        if wary and kind not in state.easy:
            heard = yield from _size_up(state, fill(commands.size_up, thing=words[0], name=foe.name))
            state.easy[kind] = bool(heard)
            if not heard:
                return Outcome(End.DONE, "it is too strong, so it was left alone")
        outcome = yield from _duel(state, foe, allowed, LONGEST_HUNT if wary else LONGEST_FIGHT)
        if outcome.end is End.TIMED_OUT:  # creatures of one name may differ, and so belie a verdict
            state.easy[kind] = False
            yield from flee(state, Intent("flee")).skill()
        more = intent.number("count", 1) - 1
        if outcome and more:
            try:
                return (yield from fight(state, intent.having({"count": str(more)})).skill())
            except Missing as missing:
                return Outcome(End.NO_PATH, str(missing))
        return outcome

    verdicts = {True: "an easy fight", False: "too strong", None: "sized up first" if wary else "strength unknown"}
    why = verdicts[state.easy.get(kind)]
    option = Option(f"fight_{slug(kind)}", f"fight {foe.name}", Intent("fight", kind, intent.args), skill, why)
    if not commands.attack:
        return option.withhold("this server has no command for it")
    if _engaged(state) and kind != bare(state.foe):
        return option.withhold(f"the fight with {state.foe} comes first")
    return option if allowed else option.withhold(objection(state, attacks[0]))


def _engaged(state: MudState) -> bool:
    """The hero's blows go on by themselves, and the server would refuse another attack."""
    return bool(state.foe and state.chose_fight and state.profile.dialect.rounds)


def _size_up(state: MudState, command: str) -> Skill:
    yield from send(state, command)
    return DONE if state.profile.hear.easy.search(state.reply) else Outcome(End.REFUSED)


def _duel(state: MudState, foe: Thing, attacks: list[str], seconds: float) -> Skill:
    kills, room, until = state.kills, state.here, state.now + seconds
    outcome = Outcome(End.REFUSED, "it may not be attacked")
    for attack in attacks:
        if _engaged(state):
            break
        state.chose_fight = True
        if (outcome := (yield from send(state, attack))) or state.foe:
            break
    if not (outcome or state.foe):
        state.calm()
        yield state.profile.commands.look
        return outcome
    if state.kills == kills and state.here == room:
        state.clash(foe.name)
    while state.foe and state.now < until:
        if state.profile.dialect.rounds:
            yield None
        elif (yield from send(state, attack)):
            yield from pause(state, ROUND)
        else:
            state.calm()
    if state.kills > kills:
        return DONE
    return Outcome(End.TIMED_OUT, "it would not die") if state.foe else Outcome(End.NO_PATH, "the fight broke off")


def flee(state: MudState, intent: Intent) -> Option:
    """`flee` often fails and some servers let one walk off, so both are tried."""
    command = state.profile.commands.flee

    def skill() -> Skill:
        origin = state.here
        ways = [way for way in state.exits() if not state.lack(origin, way)]
        tries = [move for way in ways or [""] for move in (command if state.foe else "", way) if move]
        held = False  # the server has refused to let the hero walk off
        for move in islice(cycle(tries), 16):
            move = command if held else move
            outcome = yield from (send(state, move) if move == command else step(state, move))
            held |= bool(command and state.foe and move != command and not outcome)
            if state.here != origin or (move == command and not state.foe):
                return DONE
        return Outcome(End.NO_PATH, "there is no getting away")

    why = f"{state.foe} attacks" if state.wounds else f"it ends the fight with {state.foe}" * bool(state.foe)
    return Option("flee", "run from this room", intent, skill, why, score=100)


def rest(state: MudState, intent: Intent) -> Option:
    commands = state.profile.commands

    def skill() -> Skill:
        until = state.now + LONGEST_REST
        if commands.rest and not state.lying:
            yield commands.rest
        while state.now < until and not state.foe:
            yield from pause(state, GAUGE_EVERY if "moves" in state.stats or not state.tired else 30)
            if commands.vitals:
                yield commands.vitals
            if state.share("health") > 0.9 and state.share("moves") >= FRESH:
                break
        state.tired = False
        return DONE

    if state.foe:
        return impossible(intent, "not in a fight")
    return Option("rest", "rest", intent, skill, "too tired to walk" if state.tired else "to heal", restful=True)
