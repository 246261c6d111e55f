"""Having things identified or checked for curses, at an altar in a shop whose name offers that."""

import math
import re
from typing import NamedTuple

from agent.core.option import Option, impossible
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.games.crossfire.handling import dropping, shopping
from agent.games.crossfire.moving.confining import in_this_area
from agent.games.crossfire.moving.exits import step_onto
from agent.games.crossfire.naming import quoted, slug
from agent.games.crossfire.wire.frames import Item
from agent.games.crossfire.world import pack
from agent.games.crossfire.world.items import CURSED, UNIDENTIFIED, coin_value, noun_of
from agent.games.crossfire.world.state import CrossfireState
from agent.language.intent import Intent
from agent.rpg.deeds import as_option_for, deed

FEE = re.compile(r"(?P<fee>\d{1,6}) (?P<coin>[sgp])", re.IGNORECASE)
COIN_VALUES = {"s": 1, "g": 10, "p": 50}
ALTARS = re.compile("altar|^conv")  # pictures
IDENTIFIED = re.compile("You (identify|have(?! nothing)) ")
CHECK_GAP, VAIN_GAP = 1000, 15_000  # ticks before the autopilot thinks of it again


class Service(NamedTuple):
    words: str  # in the name of its altar
    most_fee: int  # silver
    absent: str


DETECTION = Service("detect curse", 50, "no altar was found that detects curses for 50 silver or less")
IDENTIFICATION = Service("identify", 250, "no table was found that identifies for 250 silver or less")


def _payment(coins: Item, fee: int) -> Item:
    return coins._replace(amount=math.ceil(fee / coin_value(coins)))


def _purse(state: CrossfireState, fee: int) -> Item | None:
    """The smallest coins of which there are enough; those that a rule keeps come last."""
    small = sorted((item for item in state.goods.carried if 0 < coin_value(item) <= fee), key=coin_value)
    enough = (it for it in (*pack.unkept(state, small), *small) if it.amount * coin_value(it) >= fee)
    return next(enough, None)


def _fee_here(state: CrossfireState, service: Service) -> int:
    """An item that can be picked up may have been named by a player."""
    fixed = (item.name for item in state.goods.underfoot if item.weight < 0)
    offer = next(filter(None, (FEE.search(name) for name in fixed if service.words in name.lower())), None)
    fee = int(offer["fee"]) * COIN_VALUES[offer["coin"].lower()] if offer else 0
    return fee if fee <= service.most_fee else 0


def _step_onto_altar(state: CrossfireState, service: Service) -> Skill:
    altars = {cell for cell in state.survey.scenery if any(map(ALTARS.search, state.survey.pictures_at(cell)))}
    while cell := state.ways.nearest_of(altars):
        altars.remove(cell)
        if (yield from step_onto(state, cell)) and _fee_here(state, service):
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


def _check(state: CrossfireState, coins: Item) -> Skill:
    state.trade.put_off_curse_check(state.tick + CHECK_GAP)
    state.count_attempt()
    if outcome := (yield from _reach_altar(state, DETECTION)):
        checked = state.goods.carried
        result = yield from state.send(dropping.put_down(_payment(coins, _fee_here(state, DETECTION))))
        outcome = result.refusal
        if result.replies and "casts detect curse" in result.replies[-1]:  # or the spell was blocked
            state.goods.note_checked(checked)
            cursed = [spoken(noun_of(item)) for item in state.goods.carried if item.flags & CURSED]
            return Outcome(End.DONE, f"cursed: {', '.join(cursed)}" if cursed else "nothing is cursed")
    state.trade.put_off_curse_check(state.tick + VAIN_GAP)
    return outcome


def _identify(state: CrossfireState, item: Item, coins: Item) -> Skill:
    """The hero's own skills are tried first, which costs nothing."""
    result = yield from state.send(f"examine {item.tag}")
    if not any(reply.startswith("You identify") for reply in result.replies):
        if not (outcome := (yield from _reach_altar(state, IDENTIFICATION))):
            return outcome
        yield f"mark {item.name}"
        result = yield from state.send(dropping.put_down(_payment(coins, _fee_here(state, IDENTIFICATION))))
    told = [reply for reply in result.replies if IDENTIFIED.match(reply)]
    return Outcome(End.DONE, quoted(told[0])) if told else result.refusal


def identify(state: CrossfireState, intent: Intent) -> Option:
    carried = pack.named(state, intent.noun)
    item = next((item for item in carried if item.flags & UNIDENTIFIED), None)
    coins = _purse(state, IDENTIFICATION.most_fee)
    if not carried:
        return impossible(intent, f"you carry no {spoken(intent.noun)}")
    if not item:
        return impossible(intent, "it is identified already").but(moot=True)
    if not coins:
        return impossible(intent, f"it may cost {IDENTIFICATION.most_fee} silver, in coins of one kind")
    spends = pack.tally(state, [_payment(coins, IDENTIFICATION.most_fee)])
    return as_option_for(intent, deed(lambda: _identify(state, item, coins), "at a shop's table", spends=spends))


def check(state: CrossfireState, intent: Intent) -> Option:
    coins = _purse(state, DETECTION.most_fee)
    if all(item.flags & CURSED or state.goods.is_uncursed(item) for item in state.goods.carried):
        return impossible(intent, "nothing that you carry is in doubt").but(moot=True)
    if not coins:
        return impossible(intent, f"it may cost {DETECTION.most_fee} silver, in coins of one kind")
    why = "for curses, at a shop's altar, so that unknown gear can be tried on"
    spends = pack.tally(state, [_payment(coins, DETECTION.most_fee)])
    return Option("check", intent.order, intent, lambda: _check(state, coins), why, spends=spends)
