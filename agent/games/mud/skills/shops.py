"""Shops: what they list, buying and selling."""

from agent.core.option import Option, impossible
from agent.core.skill import End, Outcome, Skill
from agent.core.text import one_line
from agent.games.mud.skills import goods, partings
from agent.games.mud.skills.goods import is_a
from agent.games.mud.skills.options import NO_COMMAND, answers_to, namings, offer, one_command
from agent.games.mud.skills.walking import journey, send
from agent.games.mud.words import bare, content_words, keyword
from agent.games.mud.world import money
from agent.games.mud.world.map import Thing
from agent.games.mud.world.money import purse
from agent.games.mud.world.state import MudState
from agent.language.intent import Intent
from agent.rpg.deeds import deed

MOST_WARES = 60
UNWANTED_FOR = 7200.0


def may_be_shop(state: MudState) -> bool:
    """By the room's name, or the lines of those in it."""
    told = " ".join([state.room.name, *(thing.line or thing.name for thing in state.location.creatures())])
    return bool(content_words(told) & set(state.profile.words.shops))


def is_shop(state: MudState, key: str) -> bool:
    return "shop" in state.sites.get(key).roles


def nearest_shop(state: MudState) -> str:
    """One that has listed its wares, or is named like one."""
    names = set(state.profile.words.shops)
    return state.ways.nearest(lambda key: is_shop(state, key) or names & content_words(state.places[key].name))


def wares(state: MudState, intent: Intent) -> Option:
    commands, row = state.profile.commands, state.profile.hear.ware_row

    def skill() -> Skill:
        outcome = yield from send(state, commands.wares)
        rows = [found for line in state.replies.last.lines if (found := row.search(line))][:MOST_WARES]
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
    for key in state.ways.routes(safe=True).near():
        for name, price in (state.sites.get(key).wares or {}).items():
            found.setdefault(name, (key, price))
    return found


def cheapest(state: MudState, nouns: tuple[str, ...], here: bool = False) -> str:
    """The ware of that kind which the hero can best afford, if any."""
    prices = {
        name: price
        for name, (key, price) in on_sale(state).items()
        if is_a(name, nouns) and (key == state.here or not here) and not state.refusals.find(key, f"buying {name}")
    }
    return min((name for name in prices if prices[name] <= purse(state)), key=prices.__getitem__, default="")


def cost_here(state: MudState, words: str, count: int) -> tuple[str, dict[str, int]]:
    """The ware that this shop would sell by those words, and its cost. With no telling which, that of the dearest."""
    prices = state.sites.get(state.here).wares or {}
    fitting = [name for name in prices if all(answers_to(Thing(name, "item"), word) for word in words.split())]
    if fitting and words:
        name = words if words in prices else fitting[0]
        return name, money.paid(state, count * prices[name])
    return words, money.paid(state, min(count * max(prices.values()), purse(state))) if prices else money.coins(state)


def buy(state: MudState, intent: Intent) -> Option:
    commands, name, count = state.profile.commands, bare(intent.noun), intent.number("count", 1)
    shop, price = on_sale(state).get(name, (state.here, 0))
    thing = Thing(name, "item")

    def deal() -> Skill:
        words = _words_for(state, thing)
        outcome = yield from goods.exchange(state, intent, commands.buy, (thing, words), count).skill()
        if not outcome:
            state.refusals.bar(shop, f"buying {name}", outcome.detail)
        yield commands.vitals or None
        return outcome

    if not commands.buy:
        return impossible(intent, NO_COMMAND)
    if price:
        why, cost = f"for {price} in {state.map.place(shop).name}", money.paid(state, count * price)
        return offer(intent, lambda: journey(state, shop, deal), why).but(spends=cost)
    if commands.wares and state.sites.get(shop).wares is None:  # the price comes first
        return offer(intent, deal).but(parts=lambda: [wares(state, Intent("list"))])
    return offer(intent, deal).but(spends=cost_here(state, name, count)[1])


def _words_for(state: MudState, ware: Thing) -> list[str]:
    """None that would buy another ware, if it has others."""
    words = namings(state, ware)
    wanted = cost_here(state, ware.name, 1)[0]
    return [word for word in words if cost_here(state, word, 1)[0] in (wanted, word)] or words[:1]


def buyer_for(state: MudState, name: str) -> str:
    """The nearest shop that has not yet turned down such a thing."""
    selling = f"selling {keyword(name)}"
    return state.ways.nearest(lambda key: is_shop(state, key) and not state.refusals.find(key, selling))


def sell(state: MudState, name: str, count: int) -> Option:
    commands = state.profile.commands
    sale = partings.part_with(state, name, count, commands.sell)
    shop = state.here if may_be_shop(state) else buyer_for(state, name) or state.here

    def deal() -> Skill:
        if not (outcome := (yield from sale.skill())):
            state.refusals.bar(shop, f"selling {keyword(name)}", outcome.detail, UNWANTED_FOR)
        yield commands.vitals or None
        return outcome

    option = deed(lambda: journey(state, shop, deal), f"in {state.map.place(shop).name}")
    return option.but(spends=sale.spends).withhold(sale.withheld)
