"""Finding a shop, and selling, which is done by dropping."""

import re
from collections.abc import Collection

from agent.core.option import Option, impossible
from agent.core.relations import Cell
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.games.crossfire import goods, items, looting, pack, routes
from agent.games.crossfire.exits import in_this_area, is_mat, step_onto, take_exit
from agent.games.crossfire.frames import Item
from agent.games.crossfire.items import COINS, UNPAID, noun_of
from agent.games.crossfire.state import CrossfireState
from agent.games.tiles import exploring
from agent.games.tiles.pathfinding import FAR
from agent.language.intent import Intent

SHOP, SPARE = "shop", "spare"  # nouns
GENERAL = "gene"  # as in the names of general stores and their pictures
SHOP_FRONT = re.compile(r"store|market|shop(?!_mat)")
PRICE = re.compile(r"(?:It|They) would cost you (.*)")
OFFER = re.compile(r"You are offered (.*)")
RECEIPT = re.compile(r"You receive (.*?) for ")
COIN_COUNT = re.compile(rf"(\d+|an?|one) ({'|'.join(COINS)})")
WELL_STOCKED = 5  # cells with goods
LONGEST_SEARCH = 40  # exits and outings
SHOPS_TRIED = 3
WARES_NAMED = 10
# In steps.
WRONG_TRADE_COST, DOUBTFUL_FRONT_COST = 100, 60


def unpaid(state: CrossfireState) -> list[Item]:
    return [item for item in state.hero.pack if item.flags & UNPAID]


def shelves(state: CrossfireState) -> list[Cell]:
    """The cells with goods that can be reached without crossing a mat."""
    stocked = (cell for cell, look in state.survey.scenery.items() if not look.endswith(";"))
    return [cell for cell in stocked if state.whole.cost(cell) < FAR] if state.area.is_shop else []


def cross_mat(state: CrossfireState) -> Skill:
    mats = {exit.at: exit for exit in state.area.exits.values() if is_mat(exit)}
    mat = state.nearest_of(mats)
    return (yield from take_exit(state, mats[mat])) if mat else Outcome(End.NO_PATH, "no mat can be reached")


def _nearest_shop(state: CrossfireState, trade: str, tried: Collection[str]) -> routes.Trip | None:
    """Known to be one, or looking like one. A general store stands in for any trade."""

    def cost(trip: routes.Trip) -> float:
        name = f"{trip.exit.name} {trip.exit.picture}".lower() if trip.exit else trip.area.name.lower()
        is_shop = SHOP_FRONT.search(trip.exit.picture) if trip.exit else trip.area.is_shop and trip.area.id not in tried
        is_doubtful = trip.exit is not None and "store" not in trip.exit.picture
        misfit = 0 if trade in name else 1 if GENERAL in name else 3
        return trip.cost + WRONG_TRADE_COST * misfit + DOUBTFUL_FRONT_COST * is_doubtful if is_shop else FAR

    best = min(routes.trips(state), key=cost)
    is_town_known = state.area.depth or not exploring.unexplored(state)
    return best if cost(best) < (FAR if is_town_known else 3 * WRONG_TRADE_COST) else None


def reach_shop(state: CrossfireState, trade: str, tried: Collection[str] = ()) -> Skill:
    for _ in range(LONGEST_SEARCH):
        is_there = state.area.is_shop and state.area.id not in tried
        if is_there and len(shelves(state)) >= WELL_STOCKED:
            return DONE
        way = _nearest_shop(state, trade, tried) or routes.way_home(state)
        if is_there:
            yield from cross_mat(state)
        elif way and way.first:
            yield from take_exit(state, way.first)
        else:
            yield from in_this_area(state, exploring.roam(state))
        yield None
    return Outcome(End.NO_PATH, "no shop was found")


def go_shopping(state: CrossfireState, intent: Intent) -> Option:
    return Option(
        "go_shop", intent.order, intent, lambda: reach_shop(state, GENERAL), "the nearest, a general one if known"
    )


def price_in(replies: list[str], wording: re.Pattern[str] = PRICE) -> int | None:
    """In silver. An item's name, which a player may have given it, never begins a line."""
    quoted = next(filter(None, map(wording.match, replies)), None)
    coins = COIN_COUNT.findall(quoted[1]) if quoted else []
    return sum((int(count) if count.isdecimal() else 1) * COINS[coin] for count, coin in coins) or None


def _sell_lot(state: CrossfireState, lot: Item, takings: list[int]) -> Skill:
    """Without an offer, to drop it would only be to lose it."""
    result = yield from state.send(f"examine {lot.tag}")
    if lot.tag in state.hero.items and any(reply.startswith("You identify") for reply in result.replies):
        result = yield from state.send(f"examine {lot.tag}")  # it has said nothing of the price
    stack, at = state.hero.items.get(lot.tag), state.at
    if not stack or (price_in(result.replies, OFFER) or 0) * lot.amount < stack.amount:
        return DONE
    lot = stack._replace(amount=min(lot.amount, stack.amount))
    result = yield from state.send(goods.put_down(lot))
    if receipt := price_in(result.replies, RECEIPT):
        takings.append(receipt)
    elif result.gained[noun_of(lot)] < 0 and (yield from step_onto(state, at)):
        for item in [it for it in state.hero.underfoot if it.name == lot.name and not it.flags & UNPAID][:1]:
            yield looting.pick_up(state, item, lot.amount)
    return DONE


def _sell(state: CrossfireState, lots: list[Item], is_whole: bool) -> Skill:
    state.shopped = state.tick
    if not (outcome := (yield from reach_shop(state, GENERAL))):
        return outcome
    yield from step_onto(state, state.nearest_of(shelves(state)) or state.at)
    takings: list[int] = []
    for lot in lots:
        if not (outcome := (yield from in_this_area(state, _sell_lot(state, lot, takings)))):
            return outcome
    if not takings:
        return Outcome(End.REFUSED, "the shop offers nothing for it")
    sold = f"sold {len(takings)} {'lot' if len(takings) == 1 else 'lots'} for {sum(takings)} silver"
    if len(takings) < len(lots):
        return Outcome(End.REFUSED if is_whole else End.DONE, f"{sold}; the shop offers nothing for the rest")
    return Outcome(End.DONE, sold)


def _unsaleable(item: Item) -> str:
    if items.is_lent(item):
        return "no shop pays for starting gear"
    if item.flags & UNPAID:
        return "it has not been paid for"
    return "no shop buys money" if item.type == items.MONEY else ""


def sell(state: CrossfireState, intent: Intent) -> Option:
    """Only what is carried now, and none of what may be picked up on the way."""
    noun = intent.noun or SPARE
    stacks = pack.named(state, noun)
    if noun == SPARE:
        stacks = [item for item in pack.unneeded(state) if state.may("sell", noun_of(item))]
    if noun == SPARE and not stacks:
        return impossible(intent, "you carry nothing that you do not need").but(moot=True)
    if noun == SPARE and intent.args.get("count", "all") != "all":
        return impossible(intent, "a number needs the name of what to sell")
    wares = [item for item in stacks if not _unsaleable(item)]
    if stacks and not wares:
        return impossible(intent, _unsaleable(stacks[0]))
    if lack := pack.shortfall(wares, intent, "goods"):
        return impossible(intent, lack)
    lots = pack.counted_out(wares, intent, otherwise=wares)
    kinds = list(dict.fromkeys(map(noun_of, lots)))
    why = f"at a shop: {spoken(', '.join(kinds[:WARES_NAMED]))}"
    if len(kinds) > WARES_NAMED:
        why += f", and {len(kinds) - WARES_NAMED} more"
    option = Option(f"sell_{noun}", intent.order, intent, lambda: _sell(state, lots, noun != SPARE), why)
    return option.but(spends=pack.tally(state, lots))
