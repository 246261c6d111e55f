"""Finding a shop, selling by dropping, and buying: goods are picked up unpaid, and paid for on the mat."""

import re
from collections.abc import Callable, Collection

from agent.core.option import Option, impossible
from agent.core.relations import Cell
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.games.crossfire import goods, routes
from agent.games.crossfire.exits import in_this_area, step_onto, take_exit
from agent.games.crossfire.frames import Item
from agent.games.crossfire.hero import COINS, UNPAID, slug
from agent.games.crossfire.state import CrossfireState
from agent.games.tiles import exploring
from agent.games.tiles.pathfinding import FAR
from agent.language.intent import Intent

SHOP, SPARE, FOOD = "shop", "spare", "food"  # nouns
GENERAL = "gene"  # as in the names of general stores and their pictures
SHOP_FRONT = re.compile(r"store|market|shop(?!_mat)")
PLURAL = re.compile("(?<=...)i?e?s$")
PRICE = re.compile(r"would cost you (.*)")
COIN_COUNT = re.compile(rf"(\d+|an?|one) ({'|'.join(COINS)})")
WELL_STOCKED = 5  # cells with goods
LONGEST_SEARCH = 40  # exits and outings
SHOPS_TRIED, SHELVES_TRIED = 3, 40
MEALS_BOUGHT = 3
WARES_NAMED = 10
# In steps.
WRONG_TRADE_COST, DOUBTFUL_FRONT_COST = 100, 60


def unpaid(state: CrossfireState) -> list[Item]:
    return [item for item in state.hero.pack if item.flags & UNPAID]


def shelves(state: CrossfireState) -> list[Cell]:
    """The cells with goods that can be reached without crossing a mat."""
    stocked = (cell for cell, look in state.survey.scenery.items() if not look.endswith(";"))
    return [cell for cell in stocked if state.whole.cost(cell) < FAR] if state.area.is_shop else []


def _cross_mat(state: CrossfireState) -> Skill:
    mats = {exit.at: exit for exit in state.area.exits.values() if "shop_mat" in exit.picture}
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


def _reach_shop(state: CrossfireState, trade: str, tried: Collection[str] = ()) -> Skill:
    for _ in range(LONGEST_SEARCH):
        is_there = state.area.is_shop and state.area.id not in tried
        if is_there and len(shelves(state)) >= WELL_STOCKED:
            return DONE
        way = _nearest_shop(state, trade, tried) or routes.way_home(state)
        if is_there:
            yield from _cross_mat(state)
        elif way and way.first:
            yield from take_exit(state, way.first)
        else:
            yield from in_this_area(state, exploring.roam(state))
        yield None
    return Outcome(End.NO_PATH, "no shop was found")


def go_shopping(state: CrossfireState, intent: Intent) -> Option:
    return Option(
        "go_shop", intent.order, intent, lambda: _reach_shop(state, GENERAL), "the nearest, a general one if known"
    )


def _sell(state: CrossfireState, wares: Callable[[], list[Item]], amount: int) -> Skill:
    state.shopped = state.tick
    if not (outcome := (yield from _reach_shop(state, GENERAL))):
        return outcome
    yield from step_onto(state, state.nearest_of(shelves(state)) or state.at)
    money, sold = state.hero.money, 0
    for item in wares():
        yield f"examine {item.tag}"
        if any("You are offered" in reply for reply in state.replies):  # anywhere else, dropping it would lose it
            yield goods.put_down(item, amount)
            sold += item not in state.hero.pack
    if not sold:
        return Outcome(End.REFUSED, "the shop offers nothing for it")
    return Outcome(End.DONE, f"sold {sold} {'lot' if sold == 1 else 'lots'} for {state.hero.money - money} silver")


def sell(state: CrossfireState, intent: Intent) -> Option:
    noun = intent.noun or SPARE

    def wares() -> list[Item]:
        return goods.spare(state) if noun == SPARE else [item for item in state.hero.pack if slug(item.name) == noun]

    if not wares():
        lack = "nothing that you do not need" if noun == SPARE else f"no {spoken(noun)}"
        return impossible(intent, f"you carry {lack}").but(moot=noun == SPARE)
    names = tuple(slug(item.name) for item in wares())
    kinds = list(dict.fromkeys(names))
    more = f", and {len(kinds) - WARES_NAMED} more" * (len(kinds) > WARES_NAMED)
    why = f"at a shop: {spoken(', '.join(kinds[:WARES_NAMED]))}{more}"
    return Option(
        f"sell_{noun}", intent.order, intent, lambda: _sell(state, wares, intent.number("count", 0)), why, spends=names
    )


def price_in(replies: list[str]) -> int | None:
    """In silver."""
    quoted = next(filter(None, map(PRICE.search, replies)), None)
    coins = COIN_COUNT.findall(quoted[1]) if quoted else []
    return sum((int(count) if count.isdecimal() else 1) * COINS[coin] for count, coin in coins) or None


def _pick_from_shelves(state: CrossfireState, noun: str, wanted: int) -> Skill:
    def is_it(item: Item) -> bool:
        if noun == FOOD:
            return goods.is_food(item) and item.type in goods.MEALS
        return all(PLURAL.sub("", word) in slug(item.name) for word in noun.split("_"))

    def looks_it(cell: Cell) -> bool:
        return any(word[:4] in picture for word in noun.split("_") for picture in state.survey.items_at(cell))

    purse, untried, reason = state.hero.money, set(shelves(state)), f"no {spoken(noun)} was found for sale"
    for _ in range(SHELVES_TRIED):
        if wanted <= 0 or not (cell := state.nearest_of(filter(looks_it, untried)) or state.nearest_of(untried)):
            break
        untried.remove(cell)
        yield from step_onto(state, cell)
        for item in [item for item in state.hero.underfoot if item.flags & UNPAID and is_it(item)][:1]:
            yield f"examine {item.tag}"
            each = -(-(price_in(state.replies) or FAR) // item.amount)
            reason = f"it costs {each} silver, and you have {state.hero.money}"
            if amount := min(wanted, item.amount, purse // each):
                yield goods.pick_up(state, item, amount)
                wanted, purse = wanted - amount, purse - amount * each
    return DONE if unpaid(state) else Outcome(End.REFUSED, reason)


def settle_up(state: CrossfireState) -> Skill:
    """Pay, and put back what cannot be paid for."""
    money = state.hero.money
    yield from _cross_mat(state)
    left = unpaid(state)
    for item in left:
        yield goods.put_down(item)
    return (
        Outcome(End.REFUSED, "it could not be paid for")
        if left
        else Outcome(End.DONE, f"paid {money - state.hero.money} silver")
    )


def _buy(state: CrossfireState, noun: str, wanted: int, needed: int) -> Skill:
    state.shopped = state.tick
    tried: list[str] = []
    outcome = Outcome(End.NO_PATH, "no shop was found")
    while len(tried) < SHOPS_TRIED and (yield from _reach_shop(state, noun[:4], tried)):
        tried.append(state.area.id)
        outcome = yield from in_this_area(state, _pick_from_shelves(state, noun, wanted))
        if got := sum(item.amount for item in unpaid(state)):
            outcome = yield from settle_up(state)
            short = Outcome(End.REFUSED, f"only {got} could be found and afforded; {outcome.detail}")
            return short if outcome and got < needed else outcome
    return outcome


def buy(state: CrossfireState, intent: Intent) -> Option:
    needed = intent.number("count", 1)
    wanted = intent.number("count", MEALS_BOUGHT if intent.noun == FOOD else 1)
    why = f"at a shop; you have {state.hero.money} silver"
    option = Option(f"buy_{intent.noun}", intent.order, intent, lambda: _buy(state, intent.noun, wanted, needed), why)
    return option if state.hero.money else option.withhold("you have no money")


def pay(state: CrossfireState, intent: Intent) -> Option:
    option = Option("pay", intent.order, intent, lambda: settle_up(state), "for the unpaid goods, or put them back")
    return option if unpaid(state) else option.withhold("nothing is unpaid").but(moot=True)
