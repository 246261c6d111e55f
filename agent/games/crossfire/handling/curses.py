"""Having things identified or checked for curses, at an altar in a shop whose name offers that."""

import re
from typing import NamedTuple

from agent.core.option import Option, impossible
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.games.crossfire.handling import fees, shopping
from agent.games.crossfire.moving.confining import in_this_area
from agent.games.crossfire.moving.exits import step_onto
from agent.games.crossfire.naming import quoted, slug
from agent.games.crossfire.wire.frames import Item
from agent.games.crossfire.world import pack
from agent.games.crossfire.world.items import CURSED, UNIDENTIFIED, noun_of
from agent.games.crossfire.world.state import CrossfireState
from agent.language.intent import Intent
from agent.rpg.deeds import as_option_for, deed

ALTARS = re.compile("altar|^conv")  # pictures
IDENTIFIED = re.compile("You have(?! nothing) ")
DETECTED = re.compile(r"casts detect curse\W*$")  # or the spell was blocked
CHECK_GAP, VAIN_GAP = 1000, 15_000  # ticks before the autopilot thinks of it again


class Service(NamedTuple):
    words: str  # in the name of its altar
    most_fee: int  # silver
    absent: str


DETECTION = Service("detect curse", 50, "no altar was found that detects curses for 50 silver or less")
IDENTIFICATION = Service("identify", 250, "no table was found that identifies for 250 silver or less")


def _step_onto_altar(state: CrossfireState, service: Service) -> Skill:
    altars = {cell for cell in state.survey.scenery if any(map(ALTARS.search, state.survey.pictures_at(cell)))}
    while cell := state.ways.nearest_of(altars):
        altars.remove(cell)
        if (yield from step_onto(state, cell)) and 0 < fees.fee_here(state, service.words) <= service.most_fee:
            return DONE
    return Outcome(End.NO_PATH, service.absent)


def _reach_altar(state: CrossfireState, service: Service) -> Skill:
    shops = shopping.Round(state, slug(service.words))
    while (yield from shops.next_shop()):
        outcome = yield from in_this_area(state, _step_onto_altar(state, service))
        if not outcome and (yield from shopping.cross_mat(state)):  # it may stand in the porch
            outcome = yield from in_this_area(state, _step_onto_altar(state, service))
        if outcome:
            return outcome
    return Outcome(End.NO_PATH, service.absent)


def _pay_for(state: CrossfireState, service: Service) -> Skill:
    return fees.pay_here(state, fees.fee_here(state, service.words))


def _check(state: CrossfireState) -> Skill:
    state.trade.put_off_curse_check(state.tick + CHECK_GAP)
    state.count_attempt()
    if outcome := (yield from _reach_altar(state, DETECTION)):
        checked = state.goods.carried
        outcome = yield from _pay_for(state, DETECTION)
        if outcome and DETECTED.search(outcome.detail):
            state.goods.note_checked(checked)
            cursed = [spoken(noun_of(item)) for item in state.goods.carried if item.flags & CURSED]
            return Outcome(End.DONE, f"cursed: {', '.join(cursed)}" if cursed else "nothing is cursed")
    state.trade.put_off_curse_check(state.tick + VAIN_GAP)
    return Outcome(End.REFUSED, outcome.detail) if outcome else outcome


def _identify(state: CrossfireState, item: Item) -> Skill:
    """The hero's own skills are tried first, which costs nothing."""
    result = yield from state.send(f"examine {item.tag}")
    if told := next((reply for reply in result.replies if reply.startswith("You identify")), ""):
        return Outcome(End.DONE, quoted(told))
    if not state.goods.money:
        return Outcome(End.REFUSED, "your own skills cannot tell, and you have no money for a shop's table")
    if not (outcome := (yield from _reach_altar(state, IDENTIFICATION))):
        return outcome
    yield f"mark {item.name}"
    outcome = yield from _pay_for(state, IDENTIFICATION)
    if outcome and IDENTIFIED.search(outcome.detail):
        return Outcome(End.DONE, quoted(outcome.detail))
    return Outcome(End.REFUSED, outcome.detail)


def identify(state: CrossfireState, intent: Intent) -> Option:
    carried = pack.named(state, intent.noun)
    item = next((item for item in carried if item.flags & UNIDENTIFIED), None)
    if not carried:
        return impossible(intent, f"you carry no {spoken(intent.noun)}")
    if not item:
        return impossible(intent, "it is identified already").but(moot=True)
    spends = fees.spending(state, IDENTIFICATION.most_fee)
    return as_option_for(intent, deed(lambda: _identify(state, item), "at a shop's table", spends=spends))


def check(state: CrossfireState, intent: Intent) -> Option:
    if all(item.flags & CURSED or state.goods.is_uncursed(item) for item in state.goods.carried):
        return impossible(intent, "nothing that you carry is in doubt").but(moot=True)
    if state.goods.money < DETECTION.most_fee:
        return impossible(intent, f"it may cost {DETECTION.most_fee} silver")
    why = "for curses, at a shop's altar, so that unknown gear can be tried on"
    spends = fees.spending(state, DETECTION.most_fee)
    return Option("check", intent.order, intent, lambda: _check(state), why, spends=spends)
