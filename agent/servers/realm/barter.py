"""Talk, gifts and trade: the heroes' commands, and how a dwarf answers over the next ticks."""

from dataclasses import dataclass
from math import ceil

from agent.core.relations import steps_between, whereabouts, within
from agent.servers.realm import dialogue
from agent.servers.realm.inventory import lacking, listed, move, require, total
from agent.servers.realm.paths import face
from agent.servers.realm.state import RealmState
from agent.servers.realm.things import TALKING_DISTANCE, Being, Creature, Goods, Hero, Offer, Refused

OFFER_TICKS = 30
MOST_ROUNDING = 1.25  # rounding a price up must not make an honest dwarf a cheat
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


def talk(realm: RealmState, hero: Hero, who: str) -> None:
    dwarf = _partner(realm, hero, who)
    if not isinstance(dwarf, Creature):
        raise Refused("not_allowed", f"{dwarf.name} is a player. Try: say TEXT")
    for delay, what in ((1, "greet"), (3, "chat"), (5, "propose")):
        _schedule(realm, dwarf, hero, delay, what)


def give(realm: RealmState, hero: Hero, goods: Goods, who: str) -> None:
    taker = _partner(realm, hero, who)
    require(hero, goods)
    if isinstance(taker, Hero):
        realm.require_room(taker, total(goods))
    move(goods, hero, taker)
    realm.tell(taker, {"type": "got", "items": goods, "how": "gift", "from": hero.name})
    if isinstance(taker, Creature):
        _schedule(realm, taker, hero, 1, "thank")


def offer(realm: RealmState, hero: Hero, who: str, goods: Goods, price: Goods) -> None:
    taker = _partner(realm, hero, who)
    if goods.keys() == price.keys():
        raise Refused("not_allowed", "Offer one kind of thing for another.")
    require(hero, goods)
    realm.require_room(hero, total(price) - total(goods))
    post(realm, hero, taker, goods, price)
    if isinstance(taker, Creature):
        _schedule(realm, taker, hero, realm.random.randint(2, 4), "answer")


def accept(realm: RealmState, hero: Hero, who: str) -> None:
    maker = _partner(realm, hero, who)
    deal = _open_offer(realm, maker, hero)
    if not deal:
        raise Refused("nothing_there", f"You have no offer from {maker.called}.")
    if deal.switched or deal.expires == realm.now + OFFER_TICKS:  # no frame has shown an offer of this very tick
        deal.switched = False
        raise Refused("not_allowed", f"{maker.called} has changed the offer. To take it as it now is, accept again.")
    require(hero, deal.want)
    realm.require_room(hero, total(deal.give) - total(deal.want))
    if isinstance(maker, Hero):
        realm.require_room(maker, total(deal.want) - total(deal.give))
    if lacking(maker.items, deal.give):
        _refuse_offer(realm, deal, maker, hero, "no_stock", deal.give)
    else:
        _exchange(realm, deal, maker, hero)


def decline(realm: RealmState, hero: Hero, who: str) -> None:
    """Their offer, or the hero's own to them."""
    for deal in realm.offers:
        other = realm.being(deal.maker if deal.taker == hero.id else deal.taker)
        if other and hero.id in (deal.maker, deal.taker) and who in (str(other.id), other.name.lower()):
            _refuse_offer(realm, deal, hero, other, "no", deal.want if deal.taker == hero.id else deal.give)
            return
    raise Refused("nothing_there", f"You have no offer from {who}.")


def post(realm: RealmState, maker: Being, taker: Being, give: Goods, want: Goods) -> None:
    """Open an offer, which replaces any between the two."""
    old = _open_offer(realm, maker, taker)
    worse = old and (old.switched or lacking(give, old.give) or lacking(old.want, want))
    realm.offers = [deal for deal in realm.offers if {deal.maker, deal.taker} != {maker.id, taker.id}]
    switched = bool(worse) and isinstance(maker, Hero)
    realm.offers.append(Offer(maker.id, taker.id, give, want, realm.now + OFFER_TICKS, switched))
    if isinstance(maker, Creature):
        maker.idle_until = max(maker.idle_until, realm.now + OFFER_TICKS)


def converse(realm: RealmState, dwarf: Creature) -> None:
    """Do what has come due on the dwarf's agenda."""
    due = [entry for entry in dwarf.agenda if entry[0] <= realm.now]
    dwarf.agenda = [entry for entry in dwarf.agenda if entry[0] > realm.now]
    for _, what, number in due:
        hero = realm.being(number)
        if isinstance(hero, Hero) and hero in realm.listeners(dwarf.at):
            face(dwarf, hero.at)
            dwarf.idle_until = max(dwarf.idle_until, realm.now + ATTENTION_TICKS)
            REPLIES[what](realm, dwarf, hero)


def _partner(realm: RealmState, hero: Hero, who: str) -> Being:
    """A player or trader close enough to deal with. Voices carry round corners."""
    named = [
        being
        for being in realm.around(hero.at, max(realm.sight(hero), TALKING_DISTANCE))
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


def _schedule(realm: RealmState, dwarf: Creature, hero: Hero, delay: int, what: str) -> None:
    if all(entry[1:] != (what, hero.id) for entry in dwarf.agenda):
        dwarf.agenda.append((realm.now + delay, what, hero.id))
    dwarf.idle_until = max(dwarf.idle_until, realm.now + ATTENTION_TICKS)
    dwarf.quiet_until = max(dwarf.quiet_until, realm.now + OFFER_TICKS)


def _open_offer(realm: RealmState, maker: Being, taker: Being) -> Offer | None:
    return next((deal for deal in realm.offers if (deal.maker, deal.taker) == (maker.id, taker.id)), None)


def _exchange(realm: RealmState, deal: Offer, maker: Being, taker: Being) -> None:
    realm.offers.remove(deal)
    move(deal.give, maker, taker)
    move(deal.want, taker, maker)
    for one, other, gave, got in ((maker, taker, deal.give, deal.want), (taker, maker, deal.want, deal.give)):
        realm.tell(one, {"type": "traded", "with": other.called, "gave": gave, "got": got})
        realm.grant_milestones(one, "trade", next(iter(got)))
        if isinstance(one, Creature):
            dialogue.remark(realm, one, "deal", other)


def _refuse_offer(realm: RealmState, deal: Offer, by: Being, to: Being, code: str, asked: Goods, **words: str) -> None:
    realm.offers.remove(deal)
    realm.tell(to, {"type": "declined", "from": by.called, "code": code, "item": next(iter(asked))})
    if isinstance(by, Creature):
        dialogue.remark(realm, by, code, to, **words)
    if isinstance(to, Creature):
        dialogue.remark(realm, to, "spurned", by)


def _worth(realm: RealmState, goods: Goods) -> int:
    return sum(realm.rules.items[item].value * count for item, count in goods.items())


def _asking_price(realm: RealmState, dwarf: Creature, wares: Goods, payment: str) -> int:
    """How many of one item the dwarf wants for its wares."""
    return ceil(round(_worth(realm, wares) * TEMPERS[dwarf.temper].margin / realm.rules.items[payment].value, 6))


def _greet(realm: RealmState, dwarf: Creature, hero: Hero) -> None:
    dialogue.remark(realm, dwarf, dwarf.temper, hero)
    realm.tell(hero, {"type": "wares", "from": dwarf.name, "items": dict(dwarf.items)})


def _chat(realm: RealmState, dwarf: Creature, hero: Hero) -> None:
    dialogue.chat(realm, dwarf, hero, TEMPERS[dwarf.temper].hints)


def _thank(realm: RealmState, dwarf: Creature, hero: Hero) -> None:
    dialogue.remark(realm, dwarf, "thanks", hero)
    dialogue.chat(realm, dwarf, hero, 1)


def _propose(realm: RealmState, dwarf: Creature, hero: Hero) -> None:
    spare = {item: count for item, count in hero.items.items() if item not in hero.worn}
    pairs = [(ware, payment) for ware in dwarf.items for payment in spare if ware != payment]
    if not pairs or _open_offer(realm, dwarf, hero) or _open_offer(realm, hero, dwarf):
        return
    temper, items = TEMPERS[dwarf.temper], realm.rules.items
    if realm.random.random() < temper.swindles:  # all of the hero's best, for clay or the cheapest ware
        ware, payment = max(pairs, key=lambda pair: (items[pair[1]].value, pair[0] == "clay", -items[pair[0]].value))
        deals = [({ware: min(dwarf.items[ware], 3)}, {payment: spare[payment]})]
    else:
        deals = []
        for ware, payment in pairs:
            for count in range(1, min(dwarf.items[ware], 4) + 1):
                wares = {ware: count}
                price = {payment: _asking_price(realm, dwarf, wares, payment)}
                honest = _worth(realm, price) <= _worth(realm, wares) * (temper.margin * MOST_ROUNDING)
                if honest and not lacking(spare, price):
                    deals.append((wares, price))
    deals = [(wares, price) for wares, price in deals if _worth(realm, price) >= _worth(realm, wares) * 0.8]
    if deals:
        wares, price = realm.random.choice(deals)
        post(realm, dwarf, hero, wares, price)
        dialogue.remark(realm, dwarf, "offer", hero, give=listed(wares), want=listed(price))


def _answer(realm: RealmState, dwarf: Creature, hero: Hero) -> None:
    deal = _open_offer(realm, hero, dwarf)
    if not deal:
        return
    payment = next(iter(deal.give))
    price = {payment: _asking_price(realm, dwarf, deal.want, payment)}
    if lacking(dwarf.items, deal.want):
        _refuse_offer(realm, deal, dwarf, hero, "no_stock", deal.want)
    elif lacking(hero.items, deal.give) or total(deal.want) - total(deal.give) > realm.room(hero):
        _refuse_offer(realm, deal, dwarf, hero, "no", deal.want)
    elif deal.give[payment] >= price[payment]:
        _exchange(realm, deal, hero, dwarf)
    elif lacking(hero.items, price):
        _refuse_offer(realm, deal, dwarf, hero, "too_little", deal.want, want=listed(price))
    else:
        post(realm, dwarf, hero, deal.want, price)
        dialogue.remark(realm, dwarf, "counter", hero, give=listed(deal.want), want=listed(price))


REPLIES = {"greet": _greet, "chat": _chat, "propose": _propose, "answer": _answer, "thank": _thank}
