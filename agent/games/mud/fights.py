"""Fighting, fleeing and resting."""

from itertools import cycle, islice

from agent.core.intent import Intent
from agent.core.option import Option, impossible
from agent.core.skill import DONE, End, Outcome, Skill
from agent.games.mud.atlas import Thing
from agent.games.mud.goods import Missing, pick
from agent.games.mud.manners import objection
from agent.games.mud.moves import send, step
from agent.games.mud.profile import fill
from agent.games.mud.scene import Scene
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


def pause(scene: Scene, seconds: float) -> Skill:
    until = scene.now + seconds
    while scene.now < until:
        yield None
    return DONE


def in_danger(scene: Scene) -> bool:
    """Whether to leave the fight now. A hero that may not hit back does not stay to be hit."""
    if not scene.wounds:
        return False
    if not scene.chose_fight and not any(bare(foe.name) == bare(scene.foe) for foe in scene.things("creature")):
        return True
    if "health" not in scene.stats:
        return scene.wounds >= BLIND_WOUNDS
    return scene.share("health") < FLEE_BELOW or scene.stats["health"] <= scene.hardest_blow


def prey(scene: Scene) -> list[Thing]:
    """Creatures here that nobody is fighting, and that are not known to be too strong."""
    return [thing for thing in scene.things("creature") if not thing.busy and scene.easy.get(bare(thing.name), True)]


def fight(scene: Scene, intent: Intent, wary: bool = False) -> Option:
    """A wary hero first asks the server whether the fight is an easy one."""
    commands = scene.profile.commands
    name = intent.noun or scene.foe or next((thing.name for thing in prey(scene)), "creature")
    foe, words = pick(scene, scene.things("creature", "thing", "person"), name, intent.number("ordinal", 1))
    attacks = [fill(commands.attack, thing=word) for word in words]
    allowed = [attack for attack in attacks if not objection(scene, attack)]
    kind = bare(foe.name)

    def skill() -> Skill:
        if wary and kind not in scene.easy:
            heard = yield from _size_up(scene, fill(commands.size_up, thing=words[0], name=foe.name))
            scene.easy[kind] = bool(heard)
            if not heard:
                return Outcome(End.DONE, "it is too strong, so it was left alone")
        outcome = yield from _duel(scene, foe, allowed, LONGEST_HUNT if wary else LONGEST_FIGHT)
        if outcome.end is End.TIMED_OUT:  # creatures of one name may differ, and so belie a verdict
            scene.easy[kind] = False
            yield from flee(scene, Intent("flee")).skill()
        more = intent.number("count", 1) - 1
        if outcome and more:
            try:
                return (yield from fight(scene, intent.having({"count": str(more)})).skill())
            except Missing as missing:
                return Outcome(End.NO_PATH, str(missing))
        return outcome

    verdicts = {True: "an easy fight", False: "too strong", None: "sized up first" if wary else "strength unknown"}
    why = verdicts[scene.easy.get(kind)]
    option = Option(f"fight_{slug(kind)}", f"fight {foe.name}", Intent("fight", kind, intent.args), skill, why)
    if not commands.attack:
        return option.withhold("this server has no command for it")
    if _engaged(scene) and kind != bare(scene.foe):
        return option.withhold(f"the fight with {scene.foe} comes first")
    return option if allowed else option.withhold(objection(scene, attacks[0]))


def _engaged(scene: Scene) -> bool:
    """The hero's blows go on by themselves, and the server would refuse another attack."""
    return bool(scene.foe and scene.chose_fight and scene.profile.dialect.rounds)


def _size_up(scene: Scene, command: str) -> Skill:
    yield from send(scene, command)
    return DONE if scene.profile.hear.easy.search(scene.reply) else Outcome(End.REFUSED)


def _duel(scene: Scene, foe: Thing, attacks: list[str], seconds: float) -> Skill:
    kills, room, until = scene.kills, scene.here, scene.now + seconds
    outcome = Outcome(End.REFUSED, "it may not be attacked")
    for attack in attacks:
        if _engaged(scene):
            break
        scene.chose_fight = True
        if (outcome := (yield from send(scene, attack))) or scene.foe:
            break
    if not (outcome or scene.foe):
        scene.calm()
        yield scene.profile.commands.look
        return outcome
    if scene.kills == kills and scene.here == room:
        scene.clash(foe.name)
    while scene.foe and scene.now < until:
        if scene.profile.dialect.rounds:
            yield None
        elif (yield from send(scene, attack)):
            yield from pause(scene, ROUND)
        else:
            scene.calm()
    if scene.kills > kills:
        return DONE
    return Outcome(End.TIMED_OUT, "it would not die") if scene.foe else Outcome(End.NO_PATH, "the fight broke off")


def flee(scene: Scene, intent: Intent) -> Option:
    """`flee` often fails and some servers let one walk off, so both are tried."""
    command = scene.profile.commands.flee

    def skill() -> Skill:
        origin = scene.here
        ways = [way for way in scene.exits() if not scene.lack(origin, way)]
        tries = [move for way in ways or [""] for move in (command if scene.foe else "", way) if move]
        held = False  # the server has refused to let the hero walk off
        for move in islice(cycle(tries), 16):
            move = command if held else move
            outcome = yield from (send(scene, move) if move == command else step(scene, move))
            held |= bool(command and scene.foe and move != command and not outcome)
            if scene.here != origin or (move == command and not scene.foe):
                return DONE
        return Outcome(End.NO_PATH, "there is no getting away")

    why = f"{scene.foe} attacks" if scene.wounds else f"it ends the fight with {scene.foe}" * bool(scene.foe)
    return Option("flee", "run from this room", intent, skill, why, score=100)


def rest(scene: Scene, intent: Intent) -> Option:
    commands = scene.profile.commands

    def skill() -> Skill:
        until = scene.now + LONGEST_REST
        if commands.rest and not scene.lying:
            yield commands.rest
        while scene.now < until and not scene.foe:
            yield from pause(scene, GAUGE_EVERY if "moves" in scene.stats or not scene.tired else 30)
            if commands.vitals:
                yield commands.vitals
            if scene.share("health") > 0.9 and scene.share("moves") >= FRESH:
                break
        scene.tired = False
        return DONE

    if scene.foe:
        return impossible(intent, "not in a fight")
    return Option("rest", "rest", intent, skill, "too tired to walk" if scene.tired else "to heal", restful=True)
