"""The hero's dealings with shops in this run. The journal keeps the wares and prices for longer."""

from dataclasses import dataclass, field
from typing import NamedTuple

from agent.core.relations import Cell
from agent.games.crossfire.wire.frames import Item
from agent.games.crossfire.world.figures import Figures
from agent.games.crossfire.world.goods import look_of
from agent.games.tiles.pathfinding import FAR

STOCK_TICKS = 30_000  # for which a shop is taken to keep its stock
MOST_BOUGHT = 20
VAIN_TICKS = 2500  # for which a search for a shop that has failed is not made again


class Offer(NamedTuple):
    item: Item
    cell: Cell
    each: int  # silver
    figures: Figures
    shop: str  # the area


@dataclass
class Stock:
    began: int  # the tick
    shelves: dict[Cell, list[Offer]] = field(default_factory=dict)  # those that have been looked at
    trodden: dict[Cell, list[Item]] = field(default_factory=dict)  # the goods that were underfoot there
    asked: dict[str, Item] = field(default_factory=dict)  # one of each look, whose price has been asked
    is_whole: bool = False

    def unasked(self, cell: Cell) -> list[Item]:
        by_look = {look_of(item): item for item in self.trodden.get(cell, ())}
        return [item for look, item in by_look.items() if look not in self.asked]

    @property
    def offers(self) -> list[Offer]:
        return [offer for shelf in self.shelves.values() for offer in shelf]


class Trade:
    def __init__(self) -> None:
        self.shopped = -FAR  # the tick of the last errand
        self.prices: dict[str, int] = {}  # of one of each of the goods that are being bought, by name
        self.next_curse_check = 0  # the tick before which the autopilot makes none
        self.next_upgrade = self.next_arrows = 0
        self.bought: dict[str, str] = {}  # the name of the last goods that were bought as "a sword", by that noun
        self.offered: set[int] = set()  # the tags of what was last taken to a shop to be sold
        self.worthless: set[str] = set()  # the names of what a general store would not buy
        self.stocks: dict[str, Stock] = {}  # by the shop's path
        self._sought_in_vain: dict[str, int] = {}

    def set_out(self, tick: int) -> None:
        self.shopped = tick

    def note_bought(self, noun: str, item: Item) -> None:
        self.bought = dict([*self.bought.items(), (noun, item.name)][-MOST_BOUGHT:])

    def note_offered(self, lots: list[Item]) -> None:
        self.offered = {lot.tag for lot in lots}

    def forget_old(self, tick: int) -> None:
        self.stocks = {path: stock for path, stock in self.stocks.items() if tick - stock.began < STOCK_TICKS}
        self._sought_in_vain = {name: when for name, when in self._sought_in_vain.items() if tick - when < VAIN_TICKS}

    def stock(self, path: str, tick: int) -> Stock | None:
        """If all of it is known."""
        stock = self.stocks.get(path)
        return stock if stock and stock.is_whole and tick - stock.began < STOCK_TICKS else None

    def is_taking_stock(self, path: str) -> bool:
        return path in self.stocks and not self.stocks[path].is_whole

    def note_underfoot(self, path: str, cell: Cell, goods: list[Item]) -> None:
        if goods and self.is_taking_stock(path):
            self.stocks[path].trodden[cell] = goods

    def offers(self, tick: int) -> list[Offer]:
        return [offer for path in self.stocks if (stock := self.stock(path, tick)) for offer in stock.offers]

    def note_taken(self, path: str, offer: Offer, amount: int) -> None:
        shelf = self.stocks[path].shelves.get(offer.cell, []) if path in self.stocks else []
        if offer in shelf:
            shelf.remove(offer)
            if offer.item.amount > amount:
                shelf.append(offer._replace(item=offer.item._replace(amount=offer.item.amount - amount)))

    def note_vain_search(self, name: str, tick: int) -> None:
        self._sought_in_vain[name] = tick

    def was_sought_in_vain(self, name: str, tick: int) -> bool:
        return tick - self._sought_in_vain.get(name, -FAR) < VAIN_TICKS

    def note_price(self, item: Item, each: int) -> None:
        self.prices[item.name] = max(each, self.prices.get(item.name, 0))

    def forget_prices(self) -> None:
        self.prices.clear()

    def note_worthless(self, item: Item) -> None:
        self.worthless.add(item.name)

    def put_off_curse_check(self, until: int) -> None:
        self.next_curse_check = until

    def put_off_arrows(self, until: int) -> None:
        self.next_arrows = until

    def put_off_upgrade(self, until: int) -> None:
        self.next_upgrade = until
