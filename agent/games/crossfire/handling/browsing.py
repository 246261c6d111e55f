"""Learning wares and prices. The server tells a price only for what is underfoot, so the hero walks the shelves."""

import math
from collections.abc import Generator, Iterable, Sequence

from agent.core.option import Option
from agent.core.relations import Cell
from agent.core.skill import DONE, End, Event, Outcome, Skill
from agent.core.text import spoken
from agent.games.crossfire.handling import containers, shopping
from agent.games.crossfire.moving import exits, town
from agent.games.crossfire.moving.confining import in_this_area
from agent.games.crossfire.wire.frames import Item
from agent.games.crossfire.world import figures, items
from agent.games.crossfire.world.atlas import Area
from agent.games.crossfire.world.goods import look_of
from agent.games.crossfire.world.items import CURSED, FOOD, noun_of
from agent.games.crossfire.world.state import CrossfireState
from agent.games.crossfire.world.trade import Offer, Stock
from agent.games.tiles import moves
from agent.games.tiles.pathfinding import FAR
from agent.language.words import singular
from agent.memory.journal import Ware
from agent.rpg.deeds import cannot, deed

CLASSES = {
    "weapon": items.WEAPONS,
    "armour": items.MAIL,
    "armor": items.MAIL,
    "light": items.LIGHTS,
    "spellbook": items.SPELLBOOKS,
}
MOST_SHELVES = 400
MOST_STRAYS = 3  # over a mat, in one shop
PRICES_TOLD = 12


def _stem(word: str) -> str:
    return singular(word).removesuffix("e").replace("armour", "armor")


def is_sort_of(name: str, noun: str) -> bool:
    """A broadsword is a sword, but ring mail is no ring."""
    said = [_stem(word) for word in noun.split("_") if word != "of"]
    words, head = "_".join(map(_stem, name.split("_"))), _stem(items.sort_of(name))
    return all(word in words for word in said) and any(map(head.endswith, said))


def fits(item: Item, noun: str) -> bool:
    """The words of an order for goods that the hero may never have seen."""
    if noun == FOOD:
        return items.is_food(item) and item.type in items.MEALS
    return item.type in CLASSES.get(singular(noun), ()) or is_sort_of(noun_of(item), noun)


def is_ware(state: CrossfireState, noun: str, ware: Ware) -> bool:
    """The journal has only its name, which does not tell food or a weapon."""
    offers = (offer for offer in state.trade.offers(state.tick) if noun_of(offer.item) == ware.name)
    return ware.remark != "cursed" and (is_sort_of(ware.name, noun) or any(fits(it.item, noun) for it in offers))


def best_first(offers: Iterable[Offer], noun: str) -> list[Offer]:
    """Those that fit: by that very name before the rest, flawed ones last, and then the cheapest for what it gives."""

    def rank(offer: Offer) -> tuple[bool, bool, float]:
        name, nourishment = noun_of(offer.item), offer.figures.get("food", 1) if noun == FOOD else 1
        return name != noun, "_minus_" in name, offer.each / max(1, nourishment)

    fitting = (offer for offer in offers if fits(offer.item, noun) and not offer.item.flags & CURSED)
    return sorted(fitting, key=rank)


def _offer(state: CrossfireState, item: Item, cell: Cell) -> Offer | None:
    """Of something that has been examined."""
    replies = state.result_of(f"examine {item.tag}").replies
    price = shopping.price_in(replies)
    if not price:
        return None
    return Offer(item, cell, math.ceil(price / item.amount), figures.figures_in(replies), state.area.id)


def ask_price(state: CrossfireState, item: Item) -> Generator[str | None, Sequence[Event], Offer | None]:
    cell = state.at
    yield from state.send(f"examine {item.tag}")
    return _offer(state, item, cell)


def _skim(state: CrossfireState, stock: Stock) -> Skill:
    """Each stop costs a round trip, so it stops only for goods that look new, and walks on while prices are told."""
    familiar, passed, stopped_at = set[tuple[str, ...]](), set[Cell](), set[Cell]()

    def is_due(cell: Cell) -> bool:
        has_news = bool(stock.unasked(cell)) if cell in stock.trodden else cell not in passed
        return has_news and cell not in stopped_at and cell not in stock.shelves and not shopping.has_shelf(state, cell)

    for _ in range(MOST_SHELVES):
        if not (cell := state.ways.nearest_of(filter(is_due, shopping.shelves(state)))):
            break
        pile = tuple(state.lying_at(cell))
        if pile in familiar and cell not in stock.trodden:
            passed.add(cell)
            yield from moves.travel(state, cell)
            continue
        stopped_at.add(cell)
        familiar.add(pile)
        if not (yield from exits.step_onto(state, cell)):
            stock.shelves[cell] = []
            continue
        stock.trodden[cell] = state.goods.for_sale_underfoot
        for item in stock.unasked(cell):
            stock.asked[look_of(item)] = item
            yield f"examine {item.tag}"
    if state.is_ahead:
        yield None
    return DONE


def _note_skimmed(state: CrossfireState, stock: Stock) -> None:
    priced = {look: offer for look, item in stock.asked.items() if (offer := _offer(state, item, state.at))}
    for cell, goods in stock.trodden.items():
        if all(look_of(item) in priced for item in goods) and not shopping.has_shelf(state, cell):
            stock.shelves.setdefault(cell, [priced[look_of(it)]._replace(item=it, cell=cell) for it in goods])


def _price_shelf(state: CrossfireState, stock: Stock, cell: Cell) -> Skill:
    priced, shelf = {look_of(offer.item): offer for offer in stock.offers}, []

    def price(wares: list[Item]) -> Skill:
        for item in wares:
            if offer := priced.get(look_of(item)) or (yield from ask_price(state, item)):
                shelf.append(offer._replace(item=item, cell=cell))
        return DONE

    if (yield from exits.step_onto(state, cell)):
        yield from price(state.goods.for_sale_underfoot)
        yield from containers.in_shelves(state, price)
    stock.shelves[cell] = shelf
    return DONE


def _walk_shelves(state: CrossfireState, stock: Stock) -> Skill:
    yield from _skim(state, stock)
    _note_skimmed(state, stock)
    for _ in range(MOST_SHELVES):
        cell = state.ways.nearest_of(cell for cell in shopping.shelves(state) if cell not in stock.shelves)
        if not cell:
            break
        yield from _price_shelf(state, stock, cell)
    return DONE


def write_down(state: CrossfireState, stock: Stock) -> None:
    """Of several with one name, the journal keeps the cheapest."""
    journal, area = state.memory.journal, state.area
    for ware in journal.stock(area.id):
        journal.forget_ware(area.id, ware.name)
    for offer in sorted(stock.offers, key=lambda offer: -offer.each):
        remark = "cursed" if offer.item.flags & CURSED else figures.in_words(offer.figures)
        place = state.place_of(offer.cell)
        journal.note_ware(Ware(noun_of(offer.item), offer.each, spoken(area.id), place, state.clock, remark))


def take_stock(state: CrossfireState) -> Generator[str | None, Sequence[Event], Stock]:
    """Of the shop that the hero is in. If it is cut short, the next goes on from there."""
    state.trade.forget_old(state.tick)
    stock = state.trade.stocks.setdefault(state.area.path, Stock(state.tick))
    for _ in range(0 if stock.is_whole else MOST_STRAYS):
        state.count_attempt()
        outcome = yield from in_this_area(state, _walk_shelves(state, stock))
        if outcome and stock.offers:
            break
        is_porch = bool(outcome)  # with furniture enough to look like shelves
        if not (yield from shopping.cross_mat(state) if is_porch else shopping.go_among_shelves(state)):
            break
    stock.is_whole = True
    write_down(state, stock)
    return stock


def _prices(offers: Iterable[Offer]) -> str:
    cheapest: dict[str, int] = {}
    for offer in offers:
        cheapest.setdefault(items.with_signs(noun_of(offer.item)), offer.each)
    told = ", ".join(f"{name} {each}" for name, each in list(cheapest.items())[:PRICES_TOLD])
    untold = len(cheapest) - PRICES_TOLD
    return f"in silver: {told}, and {untold} more in the journal" if untold > 0 else f"in silver: {told}"


def _price_list(offers: list[Offer]) -> Outcome:
    if not offers:
        return Outcome(End.DONE, "nothing is for sale there")
    return Outcome(
        End.DONE, f"at {spoken(offers[0].shop)}, {_prices(it for it in offers if it.shop == offers[0].shop)}"
    )


def _cheapest_first(stock: Stock) -> list[Offer]:
    return sorted(stock.offers, key=lambda offer: offer.each)


def is_browsed(state: CrossfireState, area: Area) -> bool:
    return state.trade.stock(area.path, state.tick) is not None


def round_for(state: CrossfireState, noun: str, most: float = math.inf) -> shopping.Round:
    """Of the shops that have such a thing for that much, or may have."""

    def has_it(area: Area) -> bool | None:
        if stock := state.trade.stock(area.path, state.tick):
            return any(offer.each <= most for offer in best_first(stock.offers, noun))
        wares = state.memory.journal.stock(area.id)
        return True if any(is_sort_of(ware.name, noun) and ware.price <= most for ware in wares) else None

    return shopping.Round(state, noun, known=has_it)


def _browse_next(state: CrossfireState, name: str) -> Skill:
    shops = shopping.Round(state, name=name, known=lambda area: False if is_browsed(state, area) else None)
    if not (outcome := (yield from shops.next_shop())):
        state.trade.note_vain_search(name, state.tick)
        return outcome if name or not state.trade.stocks else Outcome(End.DONE, "no other shop was found")
    return _price_list(_cheapest_first((yield from take_stock(state))))


def _find_price(state: CrossfireState, noun: str) -> Skill:
    shops = round_for(state, noun)
    if state.area.is_shop and (yield from shopping.go_among_shelves(state)):
        stock = yield from take_stock(state)
        if here := best_first(stock.offers, noun):
            return _price_list(here)
    while not (offers := best_first(state.trade.offers(state.tick), noun)):
        if not (yield from shops.next_shop()):
            state.trade.note_vain_search(noun, state.tick)
            return Outcome(End.REFUSED, none_for_sale(state, noun))
        yield from take_stock(state)
    yield None
    return _price_list(offers)


def none_for_sale(state: CrossfireState, noun: str) -> str:
    shops = dict.fromkeys(spoken(offer.shop) for offer in state.trade.offers(state.tick))
    return f"no {spoken(noun)} is for sale at {' or '.join(shops)}" if shops else shopping.NO_SHOP.detail


def _recite(offers: list[Offer]) -> Skill:
    yield None
    return _price_list(offers)


def _stock_called(state: CrossfireState, name: str) -> Stock | None:
    doubt, fronts = town.called(state, name), town.fronts_by_path(state)
    areas = (area for area in state.atlas.areas.values() if area.id == name or doubt(fronts[area.path], area) < FAR)
    return next(filter(None, (state.trade.stock(area.path, state.tick) for area in areas)), None)


def browse(state: CrossfireState, name: str) -> Option:
    name = "" if shopping.is_any(state, name) else name
    is_ware = name and not shopping.is_shop_name(state, name) and not exits.is_place(state, name)
    if state.trade.was_sought_in_vain(name, state.tick) and not best_first(state.trade.offers(state.tick), name):
        return cannot(none_for_sale(state, name) if is_ware else "no shop is left to try", moot=not name)
    if is_ware:
        return deed(lambda: _find_price(state, name), "at the shops that are likely to have it")
    if name and (stock := _stock_called(state, name)):
        return deed(lambda: _recite(_cheapest_first(stock)), "its prices are known")
    return deed(lambda: _browse_next(state, name), "walk the shelves and ask each price")
