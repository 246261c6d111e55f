"""Paying the fee that an altar or a table has in its name, by dropping coins on it. It gives no change."""

import re

from agent.core.option import Option, impossible
from agent.core.skill import End, Outcome, Skill
from agent.core.text import spoken
from agent.games.crossfire.handling import buying, dropping
from agent.games.crossfire.moving import fixtures
from agent.games.crossfire.moving.confining import in_this_area
from agent.games.crossfire.moving.exits import step_onto
from agent.games.crossfire.naming import quoted
from agent.games.crossfire.world import pack
from agent.games.crossfire.world.fixtures import Fixture
from agent.games.crossfire.world.items import coin_value
from agent.games.crossfire.world.state import CrossfireState
from agent.language.intent import Intent
from agent.rpg.deeds import as_option_for, deed

FEE = re.compile(r"(?P<fee>\d{1,6}) (?P<coin>[sgp])(p\b|ilver|old|lat)", re.IGNORECASE)
COIN_VALUES = {"s": 1, "g": 10, "p": 50}
MOST_OVERPAID = 50  # silver


def fee_in(name: str) -> int:
    offer = FEE.search(name)
    return int(offer["fee"]) * COIN_VALUES[offer["coin"].lower()] if offer else 0


def fee_here(state: CrossfireState, words: str = "") -> int:
    """An item that can be picked up may have been named by a player."""
    fixed = (item.name for item in state.goods.underfoot if item.weight < 0)
    return next((fee_in(name) for name in fixed if words in name.lower() and fee_in(name)), 0)


def spending(state: CrossfireState, most: int) -> dict[str, int]:
    """What may go, for the rules to judge."""
    return pack.tally(state, buying.coins_for(state, min(most, buying.free_money(state) or state.goods.money)))


def pay_here(state: CrossfireState, fee: int) -> Skill:
    """The outcome has the server's answer to the last coins."""
    lots = buying.coins_for(state, fee)
    if fee > (free := buying.free_money(state)):
        return Outcome(End.REFUSED, f"it costs {fee} silver, and you can spend {free}")
    if sum(lot.amount * coin_value(lot) for lot in lots) >= fee + MOST_OVERPAID:
        return Outcome(End.REFUSED, f"it costs {fee} silver, and gives no change for your large coins")
    lying = {item.tag for item in state.goods.underfoot}
    for lot in lots:
        result = yield from state.send(dropping.put_down(lot))
    spurned = [item for item in state.goods.underfoot if coin_value(item) and item.tag not in lying]
    for coins in spurned:
        yield f"move {state.goods.tag} {coins.tag} {coins.amount}"
    return result.refusal if spurned and not result.reason else Outcome(End.DONE, result.reason)


def _pay_at(state: CrossfireState, fixture: Fixture, most: int) -> Skill:
    if not (outcome := (yield from step_onto(state, fixture.at))):
        return outcome
    if not (fee := fee_here(state)):
        return Outcome(End.REFUSED, f"the {spoken(fixture.kind)} names no fee")
    if fee > most:
        return Outcome(End.REFUSED, f'it costs {fee} silver; add "for at most {fee}" to pay that')
    outcome = yield from pay_here(state, fee)
    return outcome and Outcome(End.DONE, f"paid {fee} silver: {quoted(outcome.detail)}")


def pay(state: CrossfireState, intent: Intent) -> Option:
    """With no limit, it parts with at most half of its money."""
    if not intent.noun:
        return buying.pay(state, intent)
    if not state.goods.money:
        return impossible(intent, "you have no money")
    if not (found := fixtures.within_reach(state, intent.noun)):
        return fixtures.after_search(state, intent)
    fixture = next((it for it in found if fee_in(it.name)), found[0])
    most = intent.number("limit", state.goods.money // 2)
    spends = spending(state, min(most, fee_in(fixture.name) or most))
    paying = deed(lambda: in_this_area(state, _pay_at(state, fixture, most)), state.where(fixture.at), spends=spends)
    return as_option_for(intent, paying)
