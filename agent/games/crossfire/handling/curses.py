"""Having the pack checked for curses, at an altar in a shop whose name offers that."""

import math
import re

from agent.core.option import Option, impossible
from agent.core.skill import End, Outcome, Skill
from agent.core.text import spoken
from agent.games.crossfire.handling import dropping, shopping
from agent.games.crossfire.moving.confining import in_this_area
from agent.games.crossfire.moving.exits import step_onto
from agent.games.crossfire.wire.frames import Item
from agent.games.crossfire.world import pack
from agent.games.crossfire.world.items import CURSED, coin_value, noun_of
from agent.games.crossfire.world.state import CrossfireState
from agent.language.intent import Intent

OFFER = re.compile(r"detect curse\D*(?P<fee>\d{1,6}) (?P<coin>[sgp])", re.IGNORECASE)
COIN_VALUES = {"s": 1, "g": 10, "p": 50}
MOST_FEE = 50  # silver
NO_ALTAR = Outcome(End.NO_PATH, f"no altar was found that detects curses for {MOST_FEE} silver or less")
CHECK_GAP, VAIN_GAP = 1000, 15_000  # ticks before the autopilot thinks of it again


def _payment(coins: Item, fee: int) -> Item:
    return coins._replace(amount=math.ceil(fee / coin_value(coins)))


def _purse(state: CrossfireState) -> Item | None:
    """The smallest coins of which there are enough; those that a rule keeps come last."""
    small = sorted((item for item in state.goods.carried if 0 < coin_value(item) <= MOST_FEE), key=coin_value)
    enough = (it for it in (*pack.unkept(state, small), *small) if it.amount * coin_value(it) >= MOST_FEE)
    return next(enough, None)


def _fee_here(state: CrossfireState) -> int:
    """An item that can be picked up may have been named by a player."""
    offers = (OFFER.search(item.name) for item in state.goods.underfoot if item.weight < 0)
    offer = next(filter(None, offers), None)
    return int(offer["fee"]) * COIN_VALUES[offer["coin"].lower()] if offer else 0


def _pay_altar(state: CrossfireState, coins: Item) -> Skill:
    altars = {cell for cell in state.survey.scenery if any("altar" in it for it in state.survey.pictures_at(cell))}
    while cell := state.ways.nearest_of(altars):
        altars.remove(cell)
        if not (yield from step_onto(state, cell)) or not 0 < (fee := _fee_here(state)) <= MOST_FEE:
            continue
        checked = state.goods.carried
        result = yield from state.send(dropping.put_down(_payment(coins, fee)))
        if not result.replies or "casts detect curse" not in result.replies[-1]:  # or the spell was blocked
            state.trade.put_off_curse_check(state.tick + VAIN_GAP)
            return result.refusal
        state.goods.note_checked(checked)
        cursed = [spoken(noun_of(item)) for item in state.goods.carried if item.flags & CURSED]
        return Outcome(End.DONE, f"cursed: {', '.join(cursed)}" if cursed else "nothing is cursed")
    return NO_ALTAR


def _check(state: CrossfireState, coins: Item) -> Skill:
    state.trade.put_off_curse_check(state.tick + CHECK_GAP)
    state.count_attempt()
    tried: list[str] = []
    while len(tried) < shopping.SHOPS_TRIED and (yield from shopping.reach_shop(state, shopping.GENERAL, tried)):
        tried.append(state.area.id)
        outcome = yield from in_this_area(state, _pay_altar(state, coins))
        if outcome is NO_ALTAR and (yield from shopping.cross_mat(state)):  # it may stand in the porch
            outcome = yield from in_this_area(state, _pay_altar(state, coins))
        if outcome is not NO_ALTAR:
            return outcome
    state.trade.put_off_curse_check(state.tick + VAIN_GAP)
    return NO_ALTAR


def check(state: CrossfireState, intent: Intent) -> Option:
    coins = _purse(state)
    if all(item.flags & CURSED or state.goods.is_uncursed(item) for item in state.goods.carried):
        return impossible(intent, "nothing that you carry is in doubt").but(moot=True)
    if not coins:
        return impossible(intent, f"it may cost {MOST_FEE} silver, in coins of one kind")
    why = "for curses, at a shop's altar, so that unknown gear can be tried on"
    spends = pack.tally(state, [_payment(coins, MOST_FEE)])
    return Option("check", intent.order, intent, lambda: _check(state, coins), why, spends=spends)
