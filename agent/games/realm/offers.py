"""Terms of trade, and the answer that every player's offer gets before it lapses."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from agent.core.option import Option, impossible
from agent.core.skill import DONE, Skill, attempt
from agent.core.text import spoken
from agent.games.realm import barter
from agent.games.realm.state import RealmState
from agent.games.tiles.crafting.pack import is_essential, listed
from agent.games.tiles.snapshot import Offer
from agent.language.intent import Intent
from agent.memory.ledger import codec

LAST_CALL, LAPSE = 22, 30  # ticks after which an offer is answered without the model, and the realm drops it
PREFIX = "price "  # of the notes that hold the terms


@dataclass(frozen=True)
class Price:
    """So many of an item, for so many of the payment. With no payment named, any goods of the same value will do."""

    count: int
    payment: str
    asking: int

    def wording(self, item: str) -> str:
        payment = f"{self.asking} {spoken(self.payment)}" if self.payment else "goods of equal value"
        return f"{self.count} {spoken(item)} for {payment}"

    def is_met(self, state: RealmState, item: str, offer: Offer) -> bool:
        if self.payment:
            return offer.give[self.payment] * self.count >= self.asking * offer.want[item]
        return state.market.worth(offer.give) >= state.market.worth(offer.want)


def prices(state: RealmState, item: str = "") -> list[tuple[str, Price]]:
    rows = [(key.split()[1], row) for key, row in state.memory.notes.items() if key.startswith(PREFIX)]
    return [(name, codec(Price).validate_json(row)) for name, row in rows if item in ("", name)]


def set_price(state: RealmState, intent: Intent) -> Option:
    item = intent.noun
    price = Price(intent.number("count", 1), intent.args.get("for", ""), intent.number("asking", 1))

    def skill() -> Skill:
        state.memory.notes.put(f"{PREFIX}{item} {price.payment}", codec(Price).dump_json(price).decode())
        yield None
        return DONE

    if item not in state.rules.items or price.payment == item:
        return impossible(intent, "a price is some of one item for some of another")
    for_sale = max(1, state.has(item) - state.must_keep(item))  # a reflex sells to whoever meets the price
    return Option("price", f"price {price.wording(item)}", intent, skill, spends={item: for_sale})


def close_shop(state: RealmState, intent: Intent) -> Option:
    def skill() -> Skill:
        for item, price in prices(state, intent.noun):
            state.memory.notes.drop(f"{PREFIX}{item} {price.payment}")
        yield None
        return DONE

    return Option("unprice", intent.order, intent, skill)


def by_the_terms(state: RealmState, offer: Offer) -> str | None:
    """Why the terms turn an offer down; nothing if they take it; None if they do not speak of it."""
    if len(offer.want) != 1:
        return None
    [item] = offer.want
    apt = [price for _, price in prices(state, item) if not price.payment or price.payment in offer.give]
    if any(price.is_met(state, item, offer) for price in apt):
        return ""
    return f"my price is {apt[0].wording(item)}" if apt else None


def _refuse(who: str, reason: str) -> Skill:
    outcome = yield from attempt(f"decline {who}")
    yield f"say No, thank you, {who}: {reason}."
    return outcome


def _verdict(state: RealmState, offer: Offer, decided_by: str) -> str | None:
    """As `by_the_terms`, whoever has the say."""
    market, deal = state.market, barter.accept(state, Intent("accept", offer.who))
    verdict = by_the_terms(state, offer)
    if verdict is None and decided_by == "none":
        return None
    short = {item: count for item, count in offer.want.items() if count > state.has(item) - state.must_keep(item)}
    if deal.withheld or short or not all(state.may("accept", noun) for noun in (offer.who, *deal.concerns)):
        return f"I have not {listed(short)} to spare" if short else "I cannot make that trade"
    if verdict is not None:
        return verdict
    last_call = state.frame.tick - market.first_seen.get(offer.who, 0) >= LAST_CALL
    if decided_by == "model" and not last_call:
        return None
    if decided_by == "model" and not deal.fulfils:
        return f"not just now{_what_would_do(state, offer)}"
    if any(is_essential(state, item, count) for item, count in offer.want.items()):
        return "I need that myself"
    return f"that is too little for it{_what_would_do(state, offer)}" if deal.advice else ""


def _what_would_do(state: RealmState, offer: Offer) -> str:
    """The least that would be no loss: of what was offered, and of something that the work lacks."""
    if not state.market.drawback(offer):
        return ""
    lacking = [item for item, count in state.work.needs.items() if state.has(item) < count]
    payments = []
    for item in dict.fromkeys((*offer.give, *lacking)):
        counts = range(1, state.you.capacity + 1) if item in state.rules.items and item not in offer.want else ()
        if count := next((it for it in counts if not state.market.objection(offer.want, {item: it})), 0):
            payments.append(listed({item: count}))
    return f"; I would take {' or '.join(payments[:2])}" if payments else ""


def _withdraw(state: RealmState, taker: int) -> Skill:
    state.market.abandoned = None
    yield f"decline {taker}"  # it is refused if the offer has been answered meanwhile, which is as good
    return DONE


def answers(state: RealmState, decided_by: str) -> Iterator[Option]:
    if (left_open := state.market.abandoned) and state.frame.tick - left_open[1] <= LAPSE:
        yield Option("withdraw", "withdraw the offer", Intent("decline"), partial(_withdraw, state, left_open[0]))
    for offer in state.frame.offers:
        if not state.market.is_players(offer) or (verdict := _verdict(state, offer, decided_by)) is None:
            continue
        if not verdict:
            yield barter.accept(state, Intent("accept", offer.who)).but(advice="")
        else:
            option = barter.decline(state, Intent("decline", offer.who))
            yield option.but(skill=partial(_refuse, offer.who, verdict))
