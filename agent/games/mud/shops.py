"""Shops: what they list, buying and selling."""

from agent.core.intent import Intent
from agent.core.option import Option, impossible
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import one_line
from agent.games.mud import goods
from agent.games.mud.goods import is_a
from agent.games.mud.map import Thing
from agent.games.mud.options import NO_COMMAND, namings, offer, one_command, pick
from agent.games.mud.state import MudState
from agent.games.mud.walking import journey, nearest, send
from agent.games.mud.words import bare, content_words, keyword

MOST_WARES = 60
UNWANTED_FOR = 7200.0


def may_be_shop(state: MudState) -> bool:
    """By the room's name, or the lines of those in it."""
    told = " ".join([state.room.name, *(thing.line or thing.name for thing in state.things("creature", "thing"))])
    return bool(content_words(told) & set(state.profile.words.shops))


def is_shop(state: MudState, key: str) -> bool:
    return "shop" in state.sites.get(key).roles


def wares(state: MudState, intent: Intent) -> Option:
    commands, row = state.profile.commands, state.profile.hear.ware_row

    def skill() -> Skill:
        outcome = yield from send(state, commands.wares)
        rows = [found for line in state.answer if (found := row.search(line))][:MOST_WARES]
        prices = {bare(one_line(found["name"], 80)): int(found["price"]) for found in rows}
        state.sites.note(state.here, wares=prices)
        state.sites.set_role(state.here, "shop", holds=bool(prices or outcome))
        if prices:
            return Outcome(End.DONE, ", ".join(f"{name} {price}" for name, price in prices.items()))
        return Outcome(End.DONE, outcome.detail or "nothing is for sale here")

    return one_command(state, intent, commands.wares).but(skill=skill, restful=True)


def on_sale(state: MudState) -> dict[str, tuple[str, int]]:
    """Each ware with the nearest shop that has it, and its price."""
    found: dict[str, tuple[str, int]] = {}
    for key in state.routes(safe=True):
        for name, price in (state.sites.get(key).wares or {}).items():
            found.setdefault(name, (key, price))
    return found


def cheapest(state: MudState, nouns: tuple[str, ...], here: bool = False) -> str:
    """The ware of that kind which the hero can best afford, if any."""
    prices = {
        name: price
        for name, (key, price) in on_sale(state).items()
        if is_a(name, nouns) and (key == state.here or not here) and not state.lack(key, f"buying {name}")
    }
    return min((name for name in prices if prices[name] <= purse(state)), key=prices.__getitem__, default="")


def purse(state: MudState) -> int:
    """Where there is silver, prices are in it."""
    gold = state.stats.get("gold", 0)
    return 100 * gold + state.stats["silver"] if "silver" in state.stats else gold


def buy(state: MudState, intent: Intent) -> Option:
    commands, name = state.profile.commands, bare(intent.noun)
    shop, price = on_sale(state).get(name, (state.here, 0))
    thing = Thing(name, "item")

    def deal() -> Skill:
        count = intent.number("count", 1)
        outcome = yield from goods.exchange(state, intent, commands.buy, (thing, namings(state, thing)), count).skill()
        if not outcome:
            state.bar(shop, f"buying {name}", outcome.detail)
        yield commands.vitals or None
        return outcome

    if not commands.buy:
        return impossible(intent, NO_COMMAND)
    return offer(intent, lambda: journey(state, shop, deal), f"for {price} in {state.place(shop).name}" * bool(price))


def buyer_for(state: MudState, name: str) -> str:
    """The nearest shop that has not yet turned down such a thing."""
    return nearest(state, lambda key: is_shop(state, key) and not state.lack(key, f"selling {keyword(name)}"))


def sell(state: MudState, intent: Intent) -> Option:
    commands, name, among = state.profile.commands, bare(intent.noun), goods.owned(state, intent.noun)
    pick(state, among, name)
    shop = state.here if may_be_shop(state) else buyer_for(state, name) or state.here

    def deal() -> Skill:
        named = pick(state, among, name)
        outcome = yield from goods.exchange(state, intent, commands.sell, named, goods.times(intent, among)).skill()
        if not outcome:
            state.bar(shop, f"selling {keyword(name)}", outcome.detail, UNWANTED_FOR)
            return outcome
        yield commands.vitals or None
        return DONE

    if not commands.sell:
        return impossible(intent, NO_COMMAND)
    return offer(intent, lambda: journey(state, shop, deal), f"in {state.place(shop).name}").but(spends=(name,))
