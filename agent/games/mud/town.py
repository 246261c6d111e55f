"""The autopilot's dealings: provisions, better gear, and what to do with loot."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from agent.core.option import Option, impossible
from agent.core.skill import Skill
from agent.core.text import spoken
from agent.games.mud import identifying
from agent.games.mud.adapters import shared
from agent.games.mud.skills import containers, gear, needs, prowling, shops, trading
from agent.games.mud.skills.goods import is_a
from agent.games.mud.skills.shops import Offer
from agent.games.mud.words import bare, keyword
from agent.games.mud.world import money
from agent.games.mud.world.refusals import ANYWHERE, FOR_EVER
from agent.games.mud.world.state import MudState
from agent.language.intent import Intent
from agent.rpg.deeds import as_option_for, by_parts

MEALS_IN_STORE = 4
TRIFLE = 0.06  # of the purse
SELL_FROM = 6  # spare things, for which a walk to a shop pays
EARN_FROM = 3  # and when money is the aim
NEAR = 25  # steps, for an errand
NEARLY_FULL = 0.9
SAVINGS = 50  # in the smallest coin, kept for food and light
COMFORTABLE = 200  # in the smallest coin
WARY_FOR = 3600.0  # seconds
CLEARLY_BETTER = 1  # in merit, since a guess costs money
Steps = Iterator[Option]


def is_near(state: MudState, key: str) -> bool:
    return bool(key) and state.ways.routes(safe=True).steps(key) <= NEAR


def _buy(state: MudState, name: str) -> Steps:
    if name:
        yield trading.buy(state, Intent("buy", name))


def groceries(state: MudState) -> Steps:
    yield from _buy(state, _ration(state))


def _ration(state: MudState, here: bool = False) -> str:
    """The dearest food that is a trifle to the purse, since it is likely to fill for longest. Else the cheapest."""
    foods = state.profile.words.foods
    cheapest = shops.cheapest(state, foods, here)
    offers = [it for it in shops.on_sale(state) if is_a(it.name, foods) and shops.is_buyable(state, it)]
    shop = state.here if here else next((it.shop for it in offers if it.name == cheapest), "")
    trifles = [it for it in offers if it.shop == shop and it.price <= TRIFLE * money.purse(state)]
    return max(trifles, key=lambda it: it.price).name if trifles else cheapest


def appraising(state: MudState) -> Steps:
    """Gear that it has found, before that is tried on. Of scrolls it uses only those that it has found too."""
    for name in gear.upgrades(state):
        if state.pack.spoils[name] and identifying.is_unknown(state, name):
            option = identifying.identify(state, Intent("identify", name))
            if not (option.withheld or option.parts) and all(state.pack.spoils[scroll] for scroll in option.spends):
                yield option


def watering(state: MudState) -> Steps:
    if state.profile.commands.fill and needs.water_in(state, state.here):
        untried = [name for name in containers.flasks(state) if not state.refusals.find(ANYWHERE, f"fill {name}")]
        yield from (containers.fill_up(state, Intent("fill", name)) for name in untried)


def selling(state: MudState) -> Steps:
    """In a shop that the hero happens to be in."""
    if state.profile.commands.wares and shops.is_unlisted(state, state.here):
        yield shops.wares(state, Intent("list"))
    if shops.is_shop(state, state.here):
        wanted = [name for name in gear.spare(state) if shops.may_buy(state, state.here, name)]
        yield from (_sale(state, name) for name in wanted)


def _is_unassayed(state: MudState, name: str) -> bool:
    is_weapon = is_a(name, state.profile.words.weapons)
    is_new = not state.refusals.find(ANYWHERE, f"assay {name}")
    return bool(state.profile.commands.appraise) and is_weapon and is_new and identifying.is_unknown(state, name)


def _sale(state: MudState, name: str) -> Option:
    """A shop tells the figures only of what it stocks. So a found weapon is sold, and bought back if it proves good."""
    sale = shared(state, Intent("sell", name))

    def skill() -> Skill:
        if outcome := (yield from sale.skill()):
            state.refusals.bar(ANYWHERE, f"assay {name}", "it has been tried", WARY_FOR)
            yield from shops.read_list(state)
        return outcome

    return sale.but(skill=skill) if _is_unassayed(state, name) else sale


def assaying(state: MudState) -> Steps:
    """Worth a walk: a better weapon shortens every fight."""
    if money.purse(state) < COMFORTABLE:
        return
    for name in gear.spare(state):
        shop = shops.buyer_for(state, name) if _is_unassayed(state, name) else ""
        if is_near(state, shop) and shops.may_deal_in(state, shop, name):
            yield _sale(state, name)


def shopping(state: MudState) -> Steps:
    """In a shop that the hero happens to be in."""
    words = state.profile.words
    if not shops.is_shop(state, state.here) or is_laden(state):
        return
    if len(needs.food(state)) < MEALS_IN_STORE:
        yield from _buy(state, _ration(state, here=True))
    if _needs_light(state):
        yield from _buy(state, shops.cheapest(state, words.lights, here=True))
    if _needs_flask(state):
        yield from _buy(state, shops.cheapest(state, words.flasks, here=True))
    for name in state.sites.get(state.here).wares or ():  # also what is too dear as yet, and what is in use
        is_gear = is_a(name, (*words.weapons, *words.garments))
        if is_gear and state.profile.commands.appraise and identifying.is_unknown(state, name):
            yield identifying.identify(state, Intent("identify", name))
    yield from (_outfit(state, ware) for ware in _worth_buying(state) if ware.shop == state.here)


def _needs_light(state: MudState) -> bool:
    lights = state.profile.words.lights
    return not gear.has_light(state) and not any(is_a(name, lights) for name in state.pack.loose())


def _needs_flask(state: MudState) -> bool:
    return bool(state.profile.commands.fill) and money.purse(state) > 2 * SAVINGS and not containers.flasks(state)


def outfitting(state: MudState) -> Steps:
    """Worth a walk when the hero is well."""
    if is_laden(state):
        return
    if _needs_light(state):
        yield from _buy(state, shops.cheapest(state, state.profile.words.lights))
    if _needs_flask(state):
        yield from _buy(state, shops.cheapest(state, state.profile.words.flasks))
    if not needs.food(state) and money.purse(state) >= COMFORTABLE:
        yield from groceries(state)
    yield from (_outfit(state, ware) for ware in _worth_buying(state) if is_near(state, ware.shop))


def _affordable_gear(state: MudState) -> list[Offer]:
    words, means = state.profile.words, money.purse(state) - SAVINGS
    wares = [ware for ware in shops.on_sale(state) if ware.price <= means and _is_untried(state, ware.name)]
    wearable = [ware for ware in wares if is_a(ware.name, (*words.weapons, *words.garments))]
    return [ware for ware in wearable if shops.is_buyable(state, ware)]


def _is_untried(state: MudState, name: str) -> bool:
    return not (state.pack.owned()[name] or state.refusals.find(ANYWHERE, f"outfit {name}"))


def _is_gain(state: MudState, name: str) -> bool:
    kind, worn = gear.kind_of(state, name), gear.rival(state, name)
    if kind == "weapon" and any(gear.is_better(state, spare, name) for spare in gear.reserve(state)):
        return False
    is_stuck = state.refusals.find(ANYWHERE, f"replace {kind}")
    return not worn or (not is_stuck and gear.is_better(state, name, worn, CLEARLY_BETTER))


def _better_gear(state: MudState) -> list[Offer]:
    """A weapon first, and of each kind the best."""

    def rank(ware: Offer) -> tuple[bool, float, float]:
        power = state.appraisals.get(ware.name).power or 0
        merit = gear.training(state, ware.name) + power if power else gear.merit(state, ware.name)
        return gear.kind_of(state, ware.name) == "weapon", merit, -ware.price

    return sorted((ware for ware in _affordable_gear(state) if _is_gain(state, ware.name)), key=rank, reverse=True)


def _worth_buying(state: MudState) -> list[Offer]:
    """Armour only with what is left over from saving for a weapon, which does more for the money."""
    if not (wares := _better_gear(state)):
        return []
    weapons = [it for it in shops.on_sale(state) if gear.kind_of(state, it.name) == "weapon"]
    usable = [it for it in weapons if state.appraisals.get(it.name).level <= state.body.level]
    wanted = [it.price for it in usable if _is_gain(state, it.name) and _is_untried(state, it.name)]
    left_over = money.purse(state) - (min(wanted, default=0) if weapons else prowling.RICH)
    return [it for it in wares if it in weapons or it.price <= left_over]


def _outfit(state: MudState, ware: Offer) -> Option:
    """It is put on at once. What does not prove better is sold again, and never bought twice."""
    name, buying = ware.name, trading.buy(state, Intent("buy", ware.name))

    def skill() -> Skill:
        if outcome := (yield from buying.skill()):
            state.refusals.bar(ANYWHERE, f"outfit {name}", "it has been bought before", FOR_EVER)
        if not outcome or not state.pack.loose()[name]:  # another ware may have answered to its word
            return outcome
        state.pack.note_spoils(Counter([name]), "")
        yield from gear.upgrade(state, Intent("upgrade", name)).skill()
        if state.pack.in_use()[name]:  # so it is worth buying again, if it is lost
            state.refusals.bar(ANYWHERE, f"outfit {name}", "it has just been bought")
        elif not state.pack.is_full:
            state.refusals.bar(ANYWHERE, f"replace {gear.kind_of(state, name)}", "it was money wasted", WARY_FOR)
        return outcome

    return buying.but(skill=skill, why=f"{buying.why}; it looks better than what is in use")


def outfit(state: MudState, intent: Intent) -> Option:
    """One thing of a kind, such as armour or a sword. With none named, any gear."""
    said, limit = bare(spoken(intent.noun)), intent.number("limit", 0)
    kinds = ("weapon", "armour") if said in ("", "gear", "equipment") else (said,)

    def choices() -> list[Offer]:
        wares = [it for it in _better_gear(state) if any(shops.is_ware(state, kind, it.name) for kind in kinds)]
        return [it for it in wares if not limit or it.price <= limit]

    if best := choices():
        return _outfit(state, best[0])
    asking = [trading.browse(state, kind) for kind in kinds if not shops.offers(state, kind)]
    if parts := [as_option_for(Intent("browse", said), it) for it in asking if not it.withheld]:
        return as_option_for(intent, by_parts(lambda: parts))
    return impossible(intent, "no known shop sells anything better that you can afford and use")


def is_laden(state: MudState) -> bool:
    held, most = state.body.load() or (0, 1)
    return state.pack.is_full or held >= NEARLY_FULL * most


def _saleable(state: MudState) -> list[str]:
    return [name for name in gear.spare(state) if is_near(state, shops.buyer_for(state, name))]


def unloading(state: MudState) -> Steps:
    """Before a full pack keeps it from coins and food. What no shop nearby would buy goes first."""
    if not is_laden(state) or state.fight.foe:
        return
    saleable = _saleable(state)
    for name in gear.spare(state):
        if name not in saleable:
            yield _discard(state, name)
    yield from (shared(state, Intent("sell", name)) for name in saleable)


def lightening(state: MudState) -> Steps:
    """When levels are the aim. With money in hand, a walk to the shops costs more than junk would fetch."""
    is_cramped = state.pack.is_cramped and not state.body.load()
    if is_laden(state) and money.purse(state) < COMFORTABLE:
        yield from unloading(state)
    elif (is_laden(state) or is_cramped) and not state.fight.foe:
        spare = gear.spare(state)
        junk = [name for name in spare if is_laden(state) or not _is_unassayed(state, name)]
        yield from (_discard(state, name, spare[name]) for name in sorted(junk, key=partial(_promise, state)))


def _promise(state: MudState, name: str) -> tuple[bool, float]:
    return _is_unassayed(state, name), gear.merit(state, name)


def _discard(state: MudState, name: str, count: int = 1) -> Option:
    """It is only loot, so it may vanish. It is not picked up again."""
    dropping = shared(state, Intent("drop", name, {"count": str(count)} if count > 1 else {}))

    def skill() -> Skill:
        state.refusals.bar(ANYWHERE, f"glean {keyword(name)}", "it was dropped as junk", WARY_FOR)
        state.refusals.bar(state.here, "gleaning", "junk was dropped here")  # it may lie under another name
        return dropping.skill()

    return dropping.but(skill=skill, irreversible="", why="the pack is nearly full")


def peddling(state: MudState) -> Steps:
    """Worth a walk when the hero is well, and poor."""
    saleable = _saleable(state) if money.purse(state) < COMFORTABLE else []
    starving = "hungry" in state.body.conditions and not shops.cheapest(state, state.profile.words.foods)
    if sum(state.pack.loose()[name] for name in saleable) >= SELL_FROM or (saleable and starving):
        yield shared(state, Intent("sell", saleable[0]))


def cashing_in(state: MudState) -> Steps:
    """When money is the aim, a buyer is worth one outing now and then."""
    spare = gear.spare(state)
    if sum(spare.values()) < EARN_FROM or prowling.is_prey_near(state):
        return
    names = [name for name in spare if trading.may_fetch_money(state, name)]
    unplaced = [name for name in names if not state.ways.nearest(trading.buyer_of(state, name).is_in)]
    yield from (shared(state, Intent("sell", name)) for name in names if name not in unplaced)
    yield from (trading.seek_buyer(state, name) for name in unplaced[:1])
