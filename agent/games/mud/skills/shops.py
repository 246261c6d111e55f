"""What is known of shops: which rooms are ones, what they sell, and which may sell or buy a thing."""

from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from agent.core.option import Option
from agent.core.skill import End, Outcome, Skill
from agent.games.mud.skills.goods import is_a, is_name_for, why_not
from agent.games.mud.skills.options import answers_to, one_command
from agent.games.mud.skills.walking import send
from agent.games.mud.words import content_words, keyword, singular
from agent.games.mud.world.map import Thing
from agent.games.mud.world.money import purse
from agent.games.mud.world.state import MudState
from agent.language.intent import Intent
from agent.language.standing_rules import spendable


class Offer(NamedTuple):
    name: str
    shop: str  # its key
    price: int


def signboard(state: MudState, key: str) -> frozenset[str]:
    """The words in a room's name, and in those of whoever is in it."""
    place = state.map.place(key)
    names = [thing.name for thing in place.things if thing.kind in ("creature", "thing")]
    lines = [thing.line for thing in state.location.creatures()] if key == state.here else []
    return _words_on(place.name, (*names, *lines), state.profile.words.ways)


@lru_cache(maxsize=2048)
def _words_on(title: str, others: tuple[str, ...], ways: tuple[str, ...]) -> frozenset[str]:
    return frozenset(content_words(" ".join(others if keyword(title) in ways else (title, *others))))


def is_shop(state: MudState, key: str) -> bool:
    return "shop" in state.sites.get(key).roles


def sounds_like_shop(state: MudState, key: str) -> bool:
    """Until it has been asked."""
    is_unasked = state.sites.get(key).wares is None
    return is_shop(state, key) or (is_unasked and not signboard(state, key).isdisjoint(state.profile.words.shops))


def is_unlisted(state: MudState, key: str) -> bool:
    """One that listed nothing may only have been shut."""
    return sounds_like_shop(state, key) and not (state.sites.get(key).wares or state.refusals.find(key, "listing"))


def read_list(state: MudState) -> Skill:
    """The reader takes in the rows."""
    outcome = yield from send(state, state.profile.commands.wares)
    site = state.sites.get(state.here)
    if site.wares and any(map(state.profile.hear.ware_row.search, state.replies.last.lines)):
        return Outcome(End.DONE, price_list(state, state.here))
    reason = why_not(state, outcome)
    state.refusals.bar(state.here, "listing", reason)
    if not site.wares:
        state.sites.set_role(state.here, "shop", holds=bool(outcome) and sounds_like_shop(state, state.here))
        state.sites.note(state.here, wares={})
    return Outcome(End.DONE, reason)


def wares(state: MudState, intent: Intent) -> Option:
    def skill() -> Skill:
        told = (yield from read_list(state)).detail
        return Outcome(End.DONE if is_shop(state, state.here) else End.REFUSED, told)

    return one_command(state, intent, state.profile.commands.wares).but(skill=skill, restful=True)


def price_list(state: MudState, key: str, most: int | None = None) -> str:
    prices = state.sites.get(key).wares or {}
    return ", ".join(f"{name} ({_terms(state, name, price)})" for name, price in islice(prices.items(), most))


def _terms(state: MudState, name: str, price: int) -> str:
    level = state.appraisals.get(name).level
    return f"{price}, from level {level}" if level > state.body.level else str(price)


def on_sale(state: MudState) -> list[Offer]:
    """Within safe reach, the nearest first."""
    shops = state.ways.routes(safe=True).near()
    return [Offer(name, key, price) for key in shops for name, price in (state.sites.get(key).wares or {}).items()]


def is_ware(state: MudState, said: str, ware: str) -> bool:
    """Whether it would do for somebody who asks for "a lantern", "a loaf of bread" or "food"."""
    words = state.profile.words
    if nouns := words.of_kind(singular(said)):
        return is_a(ware, nouns)
    portion, _, stuff = said.partition(" of ")
    return is_name_for(said, ware) or (singular(portion) in words.portions and is_name_for(stuff, ware))


def offers(state: MudState, said: str) -> list[Offer]:
    """The cheapest first. Those of that very name, if there are any."""
    fitting = [offer for offer in on_sale(state) if is_ware(state, said, offer.name)]
    return sorted([offer for offer in fitting if offer.name == said] or fitting, key=lambda offer: offer.price)


def is_buyable(state: MudState, offer: Offer) -> bool:
    """By the hero as it is now."""
    is_usable = state.appraisals.get(offer.name).level <= state.body.level
    is_affordable = offer.price <= spendable(state.rules, purse(state))
    return is_usable and is_affordable and not state.refusals.find(offer.shop, f"buying {offer.name}")


def cheapest(state: MudState, nouns: tuple[str, ...], here: bool = False) -> str:
    """The ware of that kind which the hero can best afford, if any."""
    within_reach = [offer for offer in on_sale(state) if offer.shop == state.here or not here]
    fitting = [offer for offer in within_reach if is_a(offer.name, nouns) and is_buyable(state, offer)]
    return min(fitting, key=lambda offer: offer.price).name if fitting else ""


def cost_here(state: MudState, words: str, count: int, nth: int = 1) -> tuple[str, int]:
    """The ware that this shop would sell by those words, and its cost. With no telling which, that of the dearest."""
    prices = state.sites.get(state.here).wares or {}
    fitting = [name for name in prices if all(answers_to(Thing(name, "item"), word) for word in words.split())]
    if words and 0 < nth <= len(fitting):
        name = words if words in prices and nth == 1 else fitting[nth - 1]
        return name, count * prices[name]
    return words, min(count * max(prices.values()), purse(state)) if prices else purse(state)


def signs_for(state: MudState, name: str) -> set[str]:
    """Of the trades that deal in such a thing."""
    words, heads = state.profile.words, (keyword(name), keyword(name.partition(" of ")[2]))
    nouns = [*heads, *map(singular, heads), *words.of_kind(singular(name))[:1]]

    def is_such(goods: str) -> bool:
        return any(is_a(noun, words.of_kind(goods) or [goods]) for noun in nouns)

    return {sign for trade in words.trades if any(map(is_such, trade.sells)) for sign in trade.signs}


def may_deal_in(state: MudState, key: str, name: str) -> bool:
    """A shop of that trade, or of none that is known. For a thing of no known trade, any."""
    board, signs = signboard(state, key), signs_for(state, name)
    is_of_a_trade = any(board.intersection(trade.signs) for trade in state.profile.words.trades)
    return not (signs and is_of_a_trade) or bool(board & signs)


def may_buy(state: MudState, key: str, name: str) -> bool:
    return sounds_like_shop(state, key) and not state.refusals.find(key, f"selling {keyword(name)}")


def buyer_for(state: MudState, name: str) -> str:
    """The nearest shop that has not turned such a thing down: one that may deal in it, or else any."""
    dealer = state.ways.nearest(lambda key: may_buy(state, key, name) and may_deal_in(state, key, name))
    return dealer or state.ways.nearest(lambda key: may_buy(state, key, name))
