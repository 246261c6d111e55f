"""Asking prices, buying and selling. Each goes to the likeliest shop, and searches for one if none is known."""

from collections.abc import Callable
from dataclasses import replace

from agent.core.option import Option, impossible
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.games.mud.skills import goods, kinds, partings, seeking, shops
from agent.games.mud.skills.kinds import Sought
from agent.games.mud.skills.options import NO_COMMAND, answers_to, held, namings, offer, pick, send_about
from agent.games.mud.skills.shops import Offer
from agent.games.mud.skills.walking import journey, travel
from agent.games.mud.words import bare, keyword
from agent.games.mud.world import money
from agent.games.mud.world.map import Thing
from agent.games.mud.world.refusals import ANYWHERE
from agent.games.mud.world.state import MudState
from agent.language.intent import Intent
from agent.rpg.deeds import cannot, deed

MOST_SHOPS = 8  # that are asked about one thing
MOST_OUTINGS = 3
MOST_QUOTED = 6
LIST_LASTS = 60.0  # seconds for which a price is not asked again
SEARCHED_FOR = 120.0
UNWANTED_FOR = 7200.0
GLUT = 0.4  # of the best price that a thing has fetched
GLUT_LASTS = 1800.0


def _reach(state: MudState, shop: Sought, is_needless: Callable[[], object] = bool) -> Skill:
    """The nearest that is known, or else the first that a search turns up."""

    def is_known() -> object:
        return is_needless() or state.ways.nearest(shop.is_in)

    for _ in range(MOST_OUTINGS):
        if is_known() or state.refusals.find(ANYWHERE, f"seeking {shop.name}"):
            break
        if (outcome := (yield from seeking.search(state, shop, is_known))).end is End.NO_PATH:
            break
        if not outcome:
            return outcome
    if is_needless():
        return DONE
    if key := state.ways.nearest(shop.is_in):
        return (yield from travel(state, key))
    state.refusals.bar(ANYWHERE, f"seeking {shop.name}", "none was found", SEARCHED_FOR)
    return Outcome(End.NO_PATH, f"no {shop.name} was found within safe reach")


def is_worth_seeking(state: MudState, shop: Sought) -> bool:
    return bool(state.ways.nearest(shop.is_in)) or not state.refusals.find(ANYWHERE, f"seeking {shop.name}")


# Prices


def _seller_of(state: MudState, name: str) -> Sought:
    """A shop that has yet to be asked, or one that has the thing and is out of reach."""
    words = state.profile.words

    def is_in(key: str) -> bool:
        if shops.is_unlisted(state, key):
            return key == state.here or shops.may_deal_in(state, key, name)
        has_it = any(shops.is_ware(state, name, ware) for ware in state.sites.get(key).wares or ())
        return has_it and key not in state.ways.routes(safe=True)

    return Sought(f"shop that sells {name}", is_in, shops.signs_for(state, name) or words.shops, words.towns)


def _ask_around(state: MudState, name: str, is_answered: Callable[[], object]) -> Skill:
    seller = _seller_of(state, name)
    if shops.is_unlisted(state, state.here):
        yield from shops.read_list(state)
    for _ in range(MOST_SHOPS):
        if not (outcome := (yield from _reach(state, seller, is_answered))) or is_answered():
            return outcome
        yield from shops.read_list(state)
    state.refusals.bar(ANYWHERE, f"seeking {seller.name}", "none was found", SEARCHED_FOR)
    return DONE if is_answered() else Outcome(End.NO_PATH, f"none of {MOST_SHOPS} shops sells {name}")


def browse(state: MudState, noun: str) -> Option:
    name = bare(spoken(noun)) or kinds.SHOP[0]
    if not state.profile.commands.wares:
        return cannot(NO_COMMAND)
    if name in (*kinds.SHOP, "shops", "stores"):
        new_shop = replace(kinds.sought(state, kinds.SHOP[0]), name="new shop")
        return _browse_in(state, replace(new_shop, is_in=lambda key: shops.is_unlisted(state, key)))
    if not _names_a_shop(state, name):
        return _ask_price(state, name)
    shop = kinds.sought(state, name)
    if (key := state.ways.nearest(shop.is_in)) and _is_list_fresh(state, key):
        return cannot(f"its wares are known: {shops.price_list(state, key)}", moot=True)
    return _browse_in(state, shop)


def _names_a_shop(state: MudState, name: str) -> bool:
    if shops.offers(state, name):
        return False
    is_room = any(bare(title) == name for title in state.map.index.named)
    return is_room or keyword(name) in (*state.profile.words.shops, *state.profile.words.inns)


def _browse_in(state: MudState, shop: Sought) -> Option:
    def skill() -> Skill:
        if not (outcome := (yield from _reach(state, shop))):
            return outcome
        listed = yield from shops.read_list(state)
        return Outcome(End.DONE, f"{bare(state.room.name)}: {listed.detail}")

    if not is_worth_seeking(state, shop):
        return cannot(f"no {shop.name} was found within safe reach", moot=True)
    return deed(skill, restful=True)


def _ask_price(state: MudState, name: str) -> Option:
    def skill() -> Skill:
        outcome = yield from _ask_around(state, name, lambda: shops.offers(state, name))
        quotes = [_quote(state, it) for it in shops.offers(state, name)[:MOST_QUOTED]]
        return Outcome(End.DONE, "; ".join(quotes)) if quotes else outcome

    if not (shops.offers(state, name) or is_worth_seeking(state, _seller_of(state, name))):
        return cannot(f"no shop within safe reach sells {name}")
    return deed(skill, restful=True)


def _quote(state: MudState, it: Offer) -> str:
    return f"{it.name} costs {money.in_words(state, it.price)} at {bare(state.map.place(it.shop).name)}"


def _is_list_fresh(state: MudState, key: str) -> bool:
    return any(abs(state.now - ware.when) < LIST_LASTS for ware in state.memory.journal.stock(key))


# Buying


def buy(state: MudState, intent: Intent) -> Option:
    """With no price known, it only asks around. The purchase is then a deed of its own, which the rules can judge."""
    commands, name, limit = state.profile.commands, bare(spoken(intent.noun)), intent.number("limit", 0)

    def fair() -> list[Offer]:
        return [it for it in shops.offers(state, name) if not _drawback(state, it, limit)]

    if not commands.buy:
        return impossible(intent, NO_COMMAND)
    if choices := fair():
        best = min(choices, key=lambda it: (not shops.is_buyable(state, it), it.shop != state.here))
        return _purchase(state, intent, best)
    is_mute = not commands.wares or (shops.is_shop(state, state.here) and not state.sites.get(state.here).wares)
    if is_mute and not limit:  # the keeper will know
        option = goods.exchange(state, intent, commands.buy, (Thing(name, "item"), namings(state, Thing(name, "item"))))
        return option.but(spends=money.coins(state))
    known, seller = shops.offers(state, name), _seller_of(state, name)
    if known and not state.ways.nearest(seller.is_in):
        return impossible(intent, _drawback(state, known[0], limit))
    if not (commands.wares and is_worth_seeking(state, seller)):
        return impossible(intent, f"no shop within safe reach lists {name}")

    def is_answered() -> object:
        return fair() or (shops.offers(state, name) and not state.ways.nearest(seller.is_in))

    return offer(intent, lambda: _ask_around(state, name, is_answered), "asks the shops for it", restful=True)


def _drawback(state: MudState, it: Offer, limit: int) -> str:
    if limit and it.price > limit:
        return f"{_quote(state, it)}, which is over the limit"
    if (level := state.appraisals.get(it.name).level) > state.body.level:
        return f"{it.name} is sold only from level {level}"
    return ""


def _purchase(state: MudState, intent: Intent, it: Offer) -> Option:
    commands, count = state.profile.commands, intent.number("count", 1)

    def skill() -> Skill:
        if _is_short(state, it.price):
            yield commands.vitals or None
        if _is_short(state, it.price):
            has = money.in_words(state, money.purse(state))
            return Outcome(End.REFUSED, f'{_quote(state, it)}, and you have {has}; "get" earns the money first')
        return (yield from journey(state, it.shop, deal))

    def deal() -> Skill:
        if "limit" in intent.args or not _is_list_fresh(state, it.shop):
            yield from shops.read_list(state)
        if (state.sites.get(it.shop).wares or {}).get(it.name) != it.price:  # so the choice is made afresh
            return Outcome(End.NO_PATH, f"{it.name} is no longer sold at that price")
        purse = money.purse(state)
        outcome = yield from goods.exchange(state, intent, commands.buy, ware_here(state, it.name), count).skill()
        yield commands.vitals or None
        if not outcome and money.purse(state) < purse:  # a pet or a service, which no pack lists
            goods.count_unlisted(state, intent.noun, max(1, round((purse - money.purse(state)) / max(1, it.price))))
            outcome = DONE
        if not outcome:
            state.refusals.bar(it.shop, f"buying {it.name}", outcome.detail)
        return outcome and Outcome(End.DONE, f"{it.name} for {money.in_words(state, it.price)} each")

    option = offer(intent, skill, f"for {it.price} in {state.map.place(it.shop).name}")
    option = option.but(spends=money.paid(state, count * it.price), price=count * it.price, concerns=(it.name,))
    return option.advise("you cannot afford it" if _is_short(state, it.price) else "", "you have more money")


def _is_short(state: MudState, price: int) -> bool:
    return bool(money.coins(state)) and money.purse(state) < price


def ware_here(state: MudState, name: str) -> goods.Named:
    """By words that no other ware answers to, if it has any. Else by its place among those that do."""
    stock = held(list(state.sites.get(state.here).wares or ()))
    thing, numbered = pick(state, stock, name)
    others = [other for other in stock if other != thing]
    own = [word for word in namings(state, thing) if not any(answers_to(other, word) for other in others)]
    return thing, own or numbered[:1]


# Selling


def buyer_of(state: MudState, name: str) -> Sought:
    def is_in(key: str) -> bool:
        return shops.may_buy(state, key, name) and shops.may_deal_in(state, key, name)

    words = state.profile.words
    return Sought(f"shop that buys {keyword(name)}", is_in, shops.signs_for(state, name) or words.shops, words.towns)


def may_fetch_money(state: MudState, name: str) -> bool:
    """A buyer is known, or may yet be found."""
    is_worth_a_search = shops.signs_for(state, name) and not state.refusals.find(ANYWHERE, "seeking buyers")
    return bool(is_worth_a_search or state.ways.nearest(buyer_of(state, name).is_in))


def seek_buyer(state: MudState, name: str) -> Option:
    buyer = buyer_of(state, name)

    def skill() -> Skill:
        outcome = yield from seeking.search(state, buyer, lambda: state.ways.nearest(buyer.is_in))
        is_cut_short = state.fight.foe or state.sites.get(state.here).roles == ("home",)  # by a recall
        if not (state.ways.nearest(buyer.is_in) or is_cut_short):
            state.refusals.bar(ANYWHERE, "seeking buyers", "none was found", GLUT_LASTS)
        return outcome

    return offer(Intent("find", "shop"), skill, f"that buys {name}", restful=True)


def _note_glut(state: MudState, name: str, price: int) -> None:
    """Some shops pay less for each that they have already. Then the next is offered elsewhere."""
    best = max(price, state.memory.counters.get(f"fetched {name}", 0))
    state.memory.counters.put(f"fetched {name}", best)
    if price < GLUT * best:
        state.refusals.bar(state.here, f"selling {keyword(name)}", "it has enough of them", GLUT_LASTS)


def sell(state: MudState, name: str, count: int) -> Option:
    """A shop that the hero is in is asked first, whatever its trade. An order goes on to the next if it declines."""
    commands, buyer = state.profile.commands, buyer_of(state, name)
    sale = partings.part_with(state, name, count, commands.sell)

    def deal(left: int) -> Skill:
        purse = money.purse(state)
        if not (outcome := (yield from partings.part_with(state, name, left, commands.sell).skill())):
            state.refusals.bar(state.here, f"selling {keyword(name)}", outcome.detail, UNWANTED_FOR)
        yield commands.vitals or None
        gain = money.purse(state) - purse
        if outcome and gain > 0:
            _note_glut(state, name, gain // left)
        return Outcome(End.DONE, f"for {money.in_words(state, gain)}") if outcome and gain > 0 else outcome

    def first_buyer() -> str:
        """With none known, whoever is here: a shop need not sound like one."""
        if shops.may_buy(state, state.here, name):
            return state.here
        return shops.buyer_for(state, name) or (state.here if state.location.creatures() else "")

    def skill() -> Skill:
        keeps = state.pack.owned()[name] - count
        outcome = yield from (travel(state, shop) if (shop := first_buyer()) else _reach(state, buyer))
        if not outcome:
            return outcome
        for _ in range(MOST_SHOPS):
            outcome = yield from deal(state.pack.owned()[name] - keeps)
            is_stuck = not state.pack.loose()[name]  # it would not come off
            may_go_on = state.is_ordered and not state.wants_money  # which has its own round of the shops
            if outcome or is_stuck or not (may_go_on and (yield from _reach(state, buyer))):
                break
        return outcome

    where = state.map.place(first_buyer()).name or "a shop that is yet to be found"
    return deed(skill, f"in {where}", spends=sale.spends).withhold(sale.withheld)


def value(state: MudState, intent: Intent) -> Option:
    """What a shop would pay for it."""
    name, buyer = intent.noun, buyer_of(state, intent.noun)

    def skill() -> Skill:
        for _ in range(MOST_SHOPS):
            if not (outcome := (yield from _reach(state, buyer))):
                return outcome
            yield from send_about(state, state.profile.commands.value, *pick(state, held(state.pack.carried), name))
            answer = goods.why_not(state, DONE)
            if any(map(str.isdigit, answer)):
                return Outcome(End.DONE, f"{bare(state.room.name)}: {answer}")
            state.refusals.bar(state.here, f"selling {keyword(name)}", answer, UNWANTED_FOR)
        return Outcome(End.NO_PATH, f"none of {MOST_SHOPS} shops would buy {name}")

    option = offer(intent, skill, restful=True)
    return option if state.pack.loose()[name] else option.withhold(f"no {name} is loose in the pack")
