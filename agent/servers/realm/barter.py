"""Talk, gifts and trade: the heroes' commands, and how a dwarf answers over the next ticks."""

from dataclasses import dataclass
from math import ceil

from agent.core.relations import steps_between, whereabouts, within
from agent.servers.realm import gossip
from agent.servers.realm.land import Land
from agent.servers.realm.things import (
    TALKING_DISTANCE,
    Being,
    Creature,
    Goods,
    Hero,
    Offer,
    Refused,
    lacking,
    listed,
    move,
    require,
    total,
)
from agent.servers.realm.ways import face

OFFER_TICKS = 30
ATTENTION_TICKS = 14  # for which a dwarf stands still after the last word


@dataclass(frozen=True)
class Temper:
    margin: float  # the worth that it wants for each unit of worth that it gives
    swindles: float  # the chance that its own offer asks for all of the hero's best
    hints: float  # the chance of a hint when talked to


TEMPERS = {
    "fair": Temper(1.0, 0.0, 0.85),
    "greedy": Temper(1.5, 0.75, 0.6),
    "generous": Temper(0.8, 0.0, 1.0),
    "shrewd": Temper(1.2, 0.25, 0.75),
}


def talk(land: Land, hero: Hero, who: str) -> None:
    dwarf = _partner(land, hero, who)
    if not isinstance(dwarf, Creature):
        raise Refused("not_allowed", f"{dwarf.name} is a player. Try: say TEXT")
    for delay, what in ((1, "greet"), (3, "chat"), (5, "propose")):
        _plan(land, dwarf, hero, delay, what)


def give(land: Land, hero: Hero, goods: Goods, who: str) -> None:
    taker = _partner(land, hero, who)
    require(hero, goods)
    if isinstance(taker, Hero):
        land.require_room(taker, total(goods))
    move(goods, hero, taker)
    land.tell(taker, {"type": "got", "items": goods, "how": "gift", "from": hero.name})
    if isinstance(taker, Creature):
        _plan(land, taker, hero, 1, "thank")


def offer(land: Land, hero: Hero, who: str, goods: Goods, price: Goods) -> None:
    taker = _partner(land, hero, who)
    if goods.keys() == price.keys():
        raise Refused("not_allowed", "Offer one kind of thing for another.")
    require(hero, goods)
    land.require_room(hero, total(price) - total(goods))
    post(land, hero, taker, goods, price)
    if isinstance(taker, Creature):
        _plan(land, taker, hero, land.random.randint(2, 4), "answer")


def accept(land: Land, hero: Hero, who: str) -> None:
    maker = _partner(land, hero, who)
    deal = _open_offer(land, maker, hero)
    require(hero, deal.want)
    land.require_room(hero, total(deal.give) - total(deal.want))
    if isinstance(maker, Hero):
        land.require_room(maker, total(deal.want) - total(deal.give))
    if lacking(maker.items, deal.give):
        _turn_down(land, deal, maker, hero, "no_stock", deal.give)
    else:
        _exchange(land, deal, maker, hero)


def decline(land: Land, hero: Hero, who: str) -> None:
    for deal in land.offers:
        maker = land.being(deal.maker)
        if maker and deal.taker == hero.id and who in (str(maker.id), maker.name.lower()):
            _turn_down(land, deal, hero, maker, "no", deal.want)
            return
    raise Refused("nothing_there", f"You have no offer from {who}.")


def post(land: Land, maker: Being, taker: Being, give: Goods, want: Goods) -> None:
    """Open an offer, which replaces any between the two."""
    land.offers = [deal for deal in land.offers if {deal.maker, deal.taker} != {maker.id, taker.id}]
    land.offers.append(Offer(maker.id, taker.id, give, want, land.now + OFFER_TICKS))
    if isinstance(maker, Creature):
        maker.idle_until = max(maker.idle_until, land.now + OFFER_TICKS)


def converse(land: Land, dwarf: Creature) -> None:
    """Do what has come due on the dwarf's agenda."""
    due = [entry for entry in dwarf.agenda if entry[0] <= land.now]
    dwarf.agenda = [entry for entry in dwarf.agenda if entry[0] > land.now]
    for _, what, number in due:
        hero = land.being(number)
        if isinstance(hero, Hero) and hero in land.hearers(dwarf.at):
            face(dwarf, hero.at)
            dwarf.idle_until = max(dwarf.idle_until, land.now + ATTENTION_TICKS)
            REPLIES[what](land, dwarf, hero)


def _partner(land: Land, hero: Hero, who: str) -> Being:
    """A player or trader close enough to deal with. Voices carry round corners."""
    named = [
        being
        for being in land.around(hero.at, max(land.sight(hero), TALKING_DISTANCE))
        if isinstance(being, Being) and being is not hero and who in (str(being.id), being.name.lower(), being.kind)
    ]
    if not named:
        raise Refused("nothing_there", f"There is no {who} near you.")
    other = min(named, key=lambda being: steps_between(hero.at, being.at))
    if not within(hero.at, other.at, TALKING_DISTANCE):
        raise Refused("too_far", f"{other.called} is {whereabouts(hero.at, other.at)}.")
    if isinstance(other, Creature) and (not other.temper or other.foe == hero.id):
        raise Refused("not_allowed", f"{other.called.capitalize()} will not deal with you.")
    return other


def _plan(land: Land, dwarf: Creature, hero: Hero, delay: int, what: str) -> None:
    if all(entry[1:] != (what, hero.id) for entry in dwarf.agenda):
        dwarf.agenda.append((land.now + delay, what, hero.id))
    dwarf.idle_until = max(dwarf.idle_until, land.now + ATTENTION_TICKS)
    dwarf.quiet_until = max(dwarf.quiet_until, land.now + OFFER_TICKS)


def _open_offer(land: Land, maker: Being, taker: Being) -> Offer:
    for deal in land.offers:
        if (deal.maker, deal.taker) == (maker.id, taker.id):
            return deal
    raise Refused("nothing_there", f"You have no offer from {maker.called}.")


def _exchange(land: Land, deal: Offer, maker: Being, taker: Being) -> None:
    land.offers.remove(deal)
    move(deal.give, maker, taker)
    move(deal.want, taker, maker)
    for one, other, gave, got in ((maker, taker, deal.give, deal.want), (taker, maker, deal.want, deal.give)):
        land.tell(one, {"type": "traded", "with": other.called, "gave": gave, "got": got})
        land.credit(one, "trade", next(iter(got)))
        if isinstance(one, Creature):
            gossip.remark(land, one, "deal", other)


def _turn_down(land: Land, deal: Offer, by: Being, to: Being, code: str, asked: Goods) -> None:
    land.offers.remove(deal)
    land.tell(to, {"type": "declined", "from": by.called, "code": code, "item": next(iter(asked))})
    if isinstance(by, Creature):
        gossip.remark(land, by, code, to)
    if isinstance(to, Creature):
        gossip.remark(land, to, "spurned", by)


def _worth(land: Land, goods: Goods) -> int:
    return sum(land.rules.items[item].value * count for item, count in goods.items())


def _asking(land: Land, dwarf: Creature, wares: Goods, coin: str) -> int:
    """How many of one item the dwarf wants for its wares."""
    return ceil(round(_worth(land, wares) * TEMPERS[dwarf.temper].margin / land.rules.items[coin].value, 6))


def _greet(land: Land, dwarf: Creature, hero: Hero) -> None:
    gossip.remark(land, dwarf, dwarf.temper, hero)
    land.tell(hero, {"type": "wares", "from": dwarf.name, "items": dict(dwarf.items)})


def _chat(land: Land, dwarf: Creature, hero: Hero) -> None:
    gossip.chat(land, dwarf, hero, TEMPERS[dwarf.temper].hints)


def _thank(land: Land, dwarf: Creature, hero: Hero) -> None:
    gossip.remark(land, dwarf, "thanks", hero)
    gossip.chat(land, dwarf, hero, 1)


def _propose(land: Land, dwarf: Creature, hero: Hero) -> None:
    spare = {item: count for item, count in hero.items.items() if item not in hero.worn}
    pairs = [(ware, coin) for ware in dwarf.items for coin in spare if ware != coin]
    if not pairs or any({deal.maker, deal.taker} == {dwarf.id, hero.id} for deal in land.offers):
        return
    if land.random.random() < TEMPERS[dwarf.temper].swindles:
        items = land.rules.items
        ware, coin = max(pairs, key=lambda pair: (items[pair[1]].value, pair[0] == "clay", -items[pair[0]].value))
        deals = [({ware: min(dwarf.items[ware], 3)}, {coin: spare[coin]})]
    else:
        lots = [({ware: n}, coin) for ware, coin in pairs for n in range(1, min(dwarf.items[ware], 4) + 1)]
        deals = [(wares, {coin: _asking(land, dwarf, wares, coin)}) for wares, coin in lots]
        most = TEMPERS[dwarf.temper].margin * 1.25  # rounding up must not make an honest dwarf a cheat
        deals = [(w, p) for w, p in deals if not lacking(spare, p) and _worth(land, p) <= _worth(land, w) * most]
    deals = [(wares, price) for wares, price in deals if _worth(land, price) >= _worth(land, wares) * 0.8]
    if deals:
        wares, price = land.random.choice(deals)
        post(land, dwarf, hero, wares, price)
        gossip.remark(land, dwarf, "offer", hero, give=listed(wares), want=listed(price))


def _answer(land: Land, dwarf: Creature, hero: Hero) -> None:
    deal = next((deal for deal in land.offers if (deal.maker, deal.taker) == (hero.id, dwarf.id)), None)
    if not deal:
        return
    coin = next(iter(deal.give))
    price = {coin: _asking(land, dwarf, deal.want, coin)}
    if lacking(dwarf.items, deal.want):
        _turn_down(land, deal, dwarf, hero, "no_stock", deal.want)
    elif lacking(hero.items, deal.give) or total(deal.want) - total(deal.give) > land.room(hero):
        _turn_down(land, deal, dwarf, hero, "no", deal.want)
    elif deal.give[coin] >= price[coin]:
        _exchange(land, deal, hero, dwarf)
    elif lacking(hero.items, price):
        _turn_down(land, deal, dwarf, hero, "too_little", deal.want)
    else:
        post(land, dwarf, hero, deal.want, price)
        gossip.remark(land, dwarf, "counter", hero, give=listed(deal.want), want=listed(price))


REPLIES = {"greet": _greet, "chat": _chat, "propose": _propose, "answer": _answer, "thank": _thank}
