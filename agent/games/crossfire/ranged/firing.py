"""Readying an arm, taking aim, and firing it."""

import re
from collections.abc import Iterable

from agent.core.relations import Cell
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.games.crossfire.ranged import arms, lines
from agent.games.crossfire.ranged.arms import Arm
from agent.games.crossfire.ranged.spells import STRAIGHT, Shape
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles import moves
from agent.games.tiles.snapshot import Thing

# The server says nothing when a shot goes off.
FUMBLED = re.compile(r"You (fumble|bungle)|confused state")
BALKED = re.compile(
    r"blocks (your|the magic)|is unholy|ignores your|is denied|enough (mana|skill)|(need|lack) the skill|is useless"
    r"|You have no |goes poof|nothing happens|is in the way|is broken|unable to|already fully healed"
)
MOST_READYING = 8  # commands, which is enough to go through all that the slot can hold
LONGEST_STALK = 80  # ticks without a shot
BURN_TICKS = 6  # for which a spell that spreads goes on doing harm
MOST_SHOTS = 100
NO_SHOT = Outcome(End.NO_PATH, "there is no clear shot")
GONE = Outcome(End.NO_PATH, "it is gone")


def complaint(replies: Iterable[str]) -> str:
    return next((words for words in replies if FUMBLED.search(words) or BALKED.search(words)), "")


def trigger(way: Cell) -> str:
    return f"{lines.WORDS[way]} f"


def next_command(state: CrossfireState, arm: Arm, foe: Thing) -> str | None:
    """None if the foe cannot be shot from here."""
    way = lines.aim(state, arm.shape or STRAIGHT, foe.at)
    return arms.readying(state, arm) or trigger(way) if way else None


def ready(state: CrossfireState, arm: Arm) -> Skill:
    for _ in range(MOST_READYING):
        if not (command := arms.readying(state, arm)):
            return DONE
        result = yield from state.send(command)
        if command != arms.NEXT_ARM and arms.readying(state, arm) == command:
            return result.refusal
    state.fight.shots.note_balk(arm.name, state.tick)
    return Outcome(End.REFUSED, f"the {spoken(arm.name)} cannot be readied")


def objection(state: CrossfireState, target: Thing) -> str:
    """To aiming anything harmful at it."""
    name = target.name or f"the {spoken(target.noun)}"
    if state.fight.may_be_player(target):
        return f"{name} may be a player, at whom nothing harmful is ever aimed"
    if not state.fight.is_hostile(target):
        return f"{name} has done no harm, and the peaceful are never attacked"
    return state.rule_against("fight", target.noun)


def endangered(state: CrossfireState, arm: Arm, way: Cell) -> str:
    """Why it must not be fired that way."""
    spared = lines.bystander(state, arm.shape, state.at, way) if arm.shape else None
    return f"it might harm {spared.name or f'the {spoken(spared.noun)}'}" if spared else ""


def fire(state: CrossfireState, arm: Arm, way: Cell) -> Skill:
    """Every shot of a skill passes here, and is checked against the latest picture."""
    if not (outcome := (yield from ready(state, arm))):
        return outcome
    scroll = arm.item if arm.is_scroll else None
    if scroll:
        yield f"face {lines.WORDS[way]}"
    if reason := endangered(state, arm, way):
        return Outcome(End.REFUSED, reason)
    result = yield from state.send(f"apply {scroll.tag}" if scroll else trigger(way))
    if words := complaint(result.replies):
        return Outcome(End.REFUSED, words)
    return result.refusal if scroll and not any(result.gained.values()) else DONE


def shoot_once(state: CrossfireState, arm: Arm, target: Thing) -> Skill:
    shape = arm.shape or STRAIGHT
    yield from _back_off(state, shape, target)
    for _ in range(LONGEST_STALK):
        if not (foe := state.being(target.id)):
            return GONE
        if foe.at not in state.screen.cells:
            outcome = yield from _step_toward(state, foe.at, beside=True)
        elif way := lines.aim(state, shape, foe.at):
            if not arms.readying(state, arm):
                return (yield from _let_fly(state, arm, way, foe))
            outcome = yield from ready(state, arm)  # after which it aims again
        elif stand := lines.best_stand(state, shape, foe.at):
            outcome = yield from _step_toward(state, stand)
        elif shape.nearest == 1 and state.distance(foe) > 1:  # through the crowd around it
            outcome = yield from _step_toward(state, foe.at, beside=True)
        else:
            reason = endangered(state, arm, lines.way_to(state.at, foe.at) or lines.SELF)
            return Outcome(End.NO_PATH, f"{NO_SHOT.detail}: {reason}") if reason else NO_SHOT
        if not outcome:
            return outcome
    return NO_SHOT


def _is_pressed(state: CrossfireState) -> bool:
    return any(state.distance(foe) <= 1 and state.fight.is_dangerous(foe) for foe in state.foes)


def _back_off(state: CrossfireState, shape: Shape, target: Thing) -> Skill:
    """Most foes are slow, and one that has to follow cannot strike."""
    for _ in range(lines.DETOUR):
        foe = state.being(target.id)
        stand = lines.best_stand(state, shape, foe.at) if foe and _is_pressed(state) else None
        if not stand or lines.is_in_reach_of_foes(state, stand) or state.ways.cost_to(stand) > lines.DETOUR:
            break
        yield from _step_toward(state, stand)
    return DONE


def _let_fly(state: CrossfireState, arm: Arm, way: Cell, foe: Thing) -> Skill:
    """It is done when the shot has had time to land, so that the next is not wasted on the dead."""
    state.target = foe.at
    outcome = yield from fire(state, arm, way)
    if outcome and arm.is_bow:
        if state.distance(foe) > 1:
            shot = state.tick
            yield from state.send("rest")  # the server answers once the next arrow is nocked
            state.fight.shots.note_nocking(arm.name, state.tick - shot)
    elif outcome:
        burning = BURN_TICKS if arm.shape and arm.shape.is_wide else 0
        for _ in range(state.distance(foe) - 2 + burning):
            yield "rest"
    return outcome


def _step_toward(state: CrossfireState, cell: Cell, beside: bool = False) -> Skill:
    path = state.ways.route(cell, beside)
    if not path:
        return NO_SHOT
    state.path, state.target = path, cell
    yield from moves.step(state, path[0])
    return DONE


def volley(state: CrossfireState, arm: Arm, foe: Thing) -> Skill:
    """Until somebody has fallen, the foe is gone, or nothing is left to fire."""
    kills = state.counted("slain")
    for _ in range(MOST_SHOTS):
        outcome = yield from shoot_once(state, arm, foe)
        if outcome is GONE or state.counted("slain") > kills:
            return DONE
        if not outcome and not FUMBLED.search(outcome.detail):
            return outcome
        if not arms.can_pay(state, arm):
            return Outcome(End.DONE, "nothing is left to shoot")
        if arms.is_futile(state, arm, foe):
            break
    return Outcome(End.REFUSED, f"the {spoken(arm.name)} does it too little harm")
