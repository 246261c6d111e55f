"""Buying gear that is better, by the server's figures, than what is in use; and a first spell to fight with."""

import math
from collections.abc import Iterable

from agent.core.option import Option
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.games.crossfire.handling import browsing, buying, gear, shopping
from agent.games.crossfire.moving import town
from agent.games.crossfire.ranged import archery, arms, casting, tactics
from agent.games.crossfire.ranged.spells import nature_of, spell_in
from agent.games.crossfire.wire.frames import Item
from agent.games.crossfire.world import figures, items, pack, premises
from agent.games.crossfire.world.atlas import Area
from agent.games.crossfire.world.items import APPLIED, CURSED, noun_of
from agent.games.crossfire.world.state import CrossfireState
from agent.games.crossfire.world.trade import Offer
from agent.language.intent import Intent

GEAR, BOW, SPELLBOOK = "gear", "bow", "spellbook"  # the nouns for any
TRADES, OTHER_TRADES = ("armour", "weapon"), ("bow", "book", "magic")
WORTH_BUYING = 0.04  # in prowess
MEAL_MONEY = 250  # silver, which is left unless the order sets a limit
WORTH_A_TRIP = 350  # silver to spare
UPGRADE_GAP, ARMING_GAP = 4000, 600  # ticks
WORTH_A_BOW = 0.15
FEWEST_ARROWS = 50  # with which the money goes to a bow before more of them
WORTH_A_LOOK = {BOW: 300, SPELLBOOK: 50}  # silver
WITHIN_MEANS = 500  # more
MOST_BOUGHT = 6  # in one shop


def _is_meant(offer: Offer, noun: str) -> bool:
    if noun in ("", GEAR):
        return items.is_gear(offer.item)
    return offer.item.type in items.ARMOUR if noun in ("armour", "armor") else browsing.fits(offer.item, noun)


def _gain_of_bow(state: CrossfireState, offer: Offer) -> float:
    """Not of a crossbow, for which the hero has no bolts."""
    held = max((archery.strength_of(state, bow.item) for bow in archery.bows(state) if bow.item), default=0)
    gain = math.log(max(1, archery.strength_of(state, offer.item, offer.figures)) / max(1, held))
    return gain if gain >= WORTH_A_BOW and offer.item.type != arms.CROSSBOW else 0


def _gain_of_book(state: CrossfireState, offer: Offer) -> float:
    spell, is_known = spell_in(offer.item.name), any(name.endswith(" level") for name in offer.figures)
    is_readable = is_known and not figures.skill_lacked(offer.figures, state.body.skills)
    is_new = all(known.name != spell for known in state.body.spells.values())
    is_gifted = tactics.is_gifted(state, "grace" if "praying level" in offer.figures else "mana")
    return 1 if is_readable and is_new and is_gifted and nature_of(spell).kills else 0


def _gain(state: CrossfireState, offer: Offer) -> float:
    item = offer.item
    if item.flags & CURSED or offer.figures.get("item power", 0) > state.body["level"]:
        return 0
    if item.type in items.BOWS:
        return _gain_of_bow(state, offer)
    if item.type in items.SPELLBOOKS:
        return _gain_of_book(state, offer)
    is_fit = items.is_gear(item) and not state.goods.was_tried(item) and not gear.is_too_heavy(state, item)
    return (gear.gain_of(state, item, offer.figures) or 0) if is_fit else 0


def _best(state: CrossfireState, offers: Iterable[Offer], noun: str, budget: float) -> Offer | None:
    """A great gain counts for more than a low price."""
    gains = [(_gain(state, offer), offer) for offer in offers if offer.each <= budget and _is_meant(offer, noun)]
    worthwhile = [(gain / offer.each**0.25, offer) for gain, offer in gains if gain >= WORTH_BUYING]
    return max(worthwhile, key=lambda pair: pair[0])[1] if worthwhile else None


def _spare_money(state: CrossfireState) -> int:
    return min(buying.free_money(state), state.goods.money - MEAL_MONEY)


def _take_up(state: CrossfireState, item: Item) -> Skill:
    if item.type in items.SPELLBOOKS:
        return (yield from casting.study(state, item))
    if item.type in items.BOWS:
        yield f"examine {item.tag}"
        return Outcome(End.DONE, "it is the strongest")
    return (yield from gear.try_on(state, item))


def _buy_and_wear(state: CrossfireState, offer: Offer, worn: list[str]) -> Skill:
    if not (outcome := (yield from buying.buy_offer(state, offer))):
        return outcome
    bought = (it for it in state.goods.carried if it.name == offer.item.name and not it.flags & APPLIED)
    if item := next((it for it in bought if it.weight == offer.item.weight), None):
        verdict = yield from _take_up(state, item)
        worn.append(f"{spoken(noun_of(item))} for {offer.each} silver ({verdict.detail})")
    return DONE


def _upgrade(state: CrossfireState, noun: str, limit: int) -> Skill:
    money, spells, worn = state.goods.money, len(state.body.spells), list[str]()

    def has_learned() -> bool:
        return len(state.body.spells) > spells

    def best(offers: Iterable[Offer]) -> Offer | None:
        left = min(buying.free_money(state), limit - (money - state.goods.money)) if limit else _spare_money(state)
        return None if has_learned() else _best(state, offers, noun, left)

    def has_better(area: Area) -> bool | None:
        stock = state.trade.stock(area.path, state.tick)
        return bool(best(stock.offers)) if stock else None

    state.trade.put_off_upgrade(state.tick + UPGRADE_GAP)
    for trade in [it for it in (*TRADES, *OTHER_TRADES) if it in premises.trades_for(state.rules, noun)] or TRADES:
        if has_learned() or not (yield from shopping.Round(state, name=f"{trade} shop", known=has_better).next_shop()):
            continue
        stock = yield from browsing.take_stock(state)
        for _ in range(MOST_BOUGHT):
            if not (offer := best(stock.offers)) or not (yield from _buy_and_wear(state, offer, worn)):
                break
    if noun in WORTH_A_LOOK and any(_is_meant(offer, noun) for offer in state.trade.offers(state.tick)):
        state.trade.put_off_upgrade(state.tick + ARMING_GAP)  # with the prices known, it comes back only to buy
    if not worn and not state.trade.stocks:
        return shopping.NO_SHOP
    return Outcome(End.DONE, f"bought {', '.join(worn)}" if worn else "nothing better is for sale at that price")


def upgrade(state: CrossfireState, intent: Intent) -> Option:
    limit = intent.number("limit", 0)
    budget = min(limit, buying.free_money(state)) if limit else _spare_money(state)
    why = f"buy and wear what is better by the server's figures, for at most {budget} silver in all"
    option = Option(
        f"upgrade_{intent.noun}".strip("_"),
        intent.order,
        intent,
        lambda: _upgrade(state, intent.noun, limit),
        why,
        spends=pack.tally(state, buying.coins_for(state, budget)),
        price=budget,
    )
    return option if budget > 0 else option.withhold("you have no money to spare")


def _is_gear_due(state: CrossfireState) -> bool:
    if state.body.is_mage or state.is_archer:  # the figures are weighed for fighting hand to hand
        return False
    if _spare_money(state) < WORTH_A_TRIP:
        return False
    offers = [offer for offer in state.trade.offers(state.tick) if items.is_gear(offer.item)]
    if offers:
        return bool(_best(state, offers, GEAR, _spare_money(state)))
    return all(town.is_known(state, f"{trade} shop") for trade in TRADES)


def _arm_wanted(state: CrossfireState) -> str:
    if tactics.lacks_spell(state):
        return "" if casting.unread_book(state) else SPELLBOOK
    bows = archery.bows(state) if tactics.lives_by_the_bow(state) else []
    return BOW if bows and pack.total(arms.missiles_for(state, bows[0])) >= FEWEST_ARROWS else ""


def is_saving(state: CrossfireState) -> bool:
    """For a book or a bow that it has seen, and may soon afford."""
    noun = _arm_wanted(state)
    most = state.goods.money + WITHIN_MEANS if noun == BOW else math.inf
    return bool(noun and _best(state, state.trade.offers(state.tick), noun, most))


def due(state: CrossfireState) -> Intent | None:
    """Something better is known to be for sale, or the shops for it have not been looked into."""
    money = buying.free_money(state)
    if state.tick < state.trade.next_upgrade or not money:
        return None
    if not (noun := _arm_wanted(state)):
        return Intent("upgrade") if _is_gear_due(state) else None
    offers = [offer for offer in state.trade.offers(state.tick) if _is_meant(offer, noun)]
    is_due = _best(state, offers, noun, money) if offers else money >= WORTH_A_LOOK[noun]
    return Intent("upgrade", noun, {"limit": str(money)}) if is_due else None
