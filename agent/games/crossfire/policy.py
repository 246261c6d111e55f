"""What the hero does unasked: its reflexes, the autopilot's priorities, and what else a model is offered."""

from collections.abc import Iterator

from agent.core.option import Option
from agent.core.skill import DONE, Skill, attempt, stopping
from agent.games.crossfire import fighting
from agent.games.crossfire.adapters import hero_of
from agent.games.crossfire.adapters.social import GREETING
from agent.games.crossfire.handling import buying, curses, gear, looting, outfitting, selling, shopping
from agent.games.crossfire.moving import beds, exploring, journeys, obstacles, probing
from agent.games.crossfire.ranged import archery, casting, tactics
from agent.games.crossfire.world import items, pack, routes
from agent.games.crossfire.world.atlas import PAYING
from agent.games.crossfire.world.location import PATIENCE
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles import combat
from agent.games.tiles.exploring import unexplored
from agent.language.intent import Intent
from agent.rpg.verbs import option_for

SHOPPING_GAP, ARROW_GAP = 1500, 600  # ticks
WORTH_A_SALE, WORTH_ARROWS = 8, 2  # lots of valuables
WELL_OFF = 3000  # silver, with which it lays in food before it is hungry
FEWEST_MEALS, PROVISIONS = 3, Intent("buy", items.FOOD, {"count": "10"})
AT_HAND = 3  # steps, within which arrows come before the next foe
WORTH_A_CHECK = 2  # pieces of gear that may be better, but may be cursed
LISTED = 4  # exits, and kinds of people


def _shared(state: CrossfireState, verb: str, noun: str = "", **args: str) -> Option:
    return option_for(hero_of(state), Intent(verb, noun, args))


def reflexes(state: CrossfireState) -> Iterator[Option]:
    yield from (_shared(state, "flee").but(score=option.score) for option in combat.keep_away(state))
    if potion := tactics.remedy(state):
        yield _shared(state, "use", items.noun_of(potion)).but(score=95)
    if fighting.is_in_peril(state):
        yield _shared(state, "flee").but(score=90)
    if state.body.is_hungry and pack.larder(state):
        yield _shared(state, "eat").but(score=80)
    if (foe := fighting.attacker(state)) and state.fight.hurt_lately(fighting.RECENT):
        blow = fighting.blow_at(state, foe)
        yield fighting.fighting(state, foe).but(score=70, skill=lambda: attempt(blow))
    if (foe := fighting.in_the_way(state)) and (shot := fighting.clearing_shot(state)):
        yield fighting.fighting(state, foe).but(score=50, skill=lambda: attempt(shot))


def _exploring(state: CrossfireState) -> Option:
    """It ends with the hero's patience in an empty house. A feeble hero would also spend minutes on weak walls."""
    option = _shared(state, "explore")

    def has_had_enough() -> bool:
        is_tiresome = state.area.is_barren or (state.body.is_feeble and state.area.depth > 0)
        return is_tiresome and state.visit.idle >= PATIENCE

    return option.but(skill=lambda: stopping(option.skill(), lambda: DONE if has_had_enough() else None))


def _second_chance(state: CrossfireState, is_all_seen: bool) -> Option:
    option = _shared(state, "explore")

    def skill() -> Skill:
        if routes.way_home(state):  # a hero without one must tire of endless ground, and turn back
            state.visit.renew_patience()
        state.visit.patrol(is_all_seen)
        state.atlas.change(state.area.id, returns=state.area.returns + 1)
        return option.skill()

    return option.but(skill=skill, why="nowhere else promises more")


def _meals(state: CrossfireState) -> int:
    """Flesh hardly nourishes."""
    return pack.total(lot for lot in pack.food(state) if lot.type in items.MEALS)


def _is_starving(state: CrossfireState) -> bool:
    return state.body.is_hungry and not pack.food(state)


def _shopping(state: CrossfireState) -> Iterator[Option]:
    """Who needs money for arrows or a book sells sooner, and before it buys."""
    is_near_shops, since = state.area.is_shop or not state.area.depth, state.tick - state.trade.shopped
    if _is_starving(state) and since >= SHOPPING_GAP and routes.way_home(state):
        yield (
            _shared(state, "buy", items.FOOD) if state.goods.money >= outfitting.MEAL_MONEY else _shared(state, "sell")
        )
    if not is_near_shops:
        return
    needs_money = tactics.is_short_of_arrows(state) or outfitting.is_saving(state)
    unoffered = [lot for lot in selling.valuables(state) if lot.tag not in state.trade.offered]
    is_laden = items.weight(pack.unneeded(state)) > looting.MOST_SPARE
    if since >= SHOPPING_GAP and (is_laden or len(unoffered) >= (WORTH_ARROWS if needs_money else WORTH_A_SALE)):
        yield _shared(state, "sell")
    if upgrade := outfitting.due(state):
        yield outfitting.upgrade(state, upgrade)
    is_well_off = state.goods.money >= WELL_OFF and not needs_money
    if is_well_off and since >= SHOPPING_GAP and _meals(state) < FEWEST_MEALS:
        yield option_for(hero_of(state), PROVISIONS)
    may_restock = state.tick >= state.trade.next_arrows and not state.area.depth and not outfitting.is_saving(state)
    if may_restock and (arrows := tactics.arrows_to_buy(state)):
        yield _buying_arrows(state, arrows)


def _buying_arrows(state: CrossfireState, count: int) -> Option:
    option = _shared(state, "buy", "arrow", count=str(count), limit=str(tactics.DEAREST_ARROW))

    def skill() -> Skill:
        shopped = state.trade.shopped
        state.trade.put_off_arrows(state.tick + ARROW_GAP)
        outcome = yield from option.skill()
        state.trade.set_out(shopped)  # that is no reason to put off a sale
        return outcome

    return option.but(skill=skill)


def _errands(state: CrossfireState) -> Iterator[Option]:
    if shopping.unpaid(state):
        yield buying.pay(state, Intent("pay"))
    may_check = (state.area.is_shop or not state.area.depth) and state.tick >= state.trade.next_curse_check
    if may_check and not state.is_archer and len(gear.doubtful_gear(state)) >= WORTH_A_CHECK:
        yield curses.check(state, Intent("check"))
    if junk := selling.junk(state):
        yield _shared(state, "drop", items.noun_of(junk), count=str(junk.amount))
    yield from _shopping(state)


def _warily(state: CrossfireState, option: Option) -> Option:
    """It ends on meeting something fearsome, or once traps and poison have worn the hero down."""
    was_shaken = fighting.is_shaken(state)

    def must_stop() -> bool:
        is_worn = fighting.is_shaken(state) and not was_shaken and not fighting.threat(state)
        return is_worn or fighting.is_outclassed(state)

    return option.but(skill=lambda: stopping(option.skill(), lambda: DONE if must_stop() else None))


def adventuring(state: CrossfireState) -> Iterator[Option]:
    """The autopilot's whole policy, the most pressing first."""
    is_welcome = not routes.is_unsafe(state, state.area) and not state.area.is_shop
    if is_welcome and fighting.is_outclassed(state):
        yield _shared(state, "flee")
    is_keen = is_welcome and state.visit.idle < PATIENCE
    prey, attacker = fighting.best_prey(state), fighting.threat(state)
    if (book := casting.unread_book(state)) and not attacker:
        yield _shared(state, "learn", items.noun_of(book))
    if fighting.needs_rest(state) and not attacker and (is_welcome or not state.foes):
        yield _shared(state, "rest")
    if obstacles.gate_may_shut(state) and not attacker:
        yield _shared(state, "rest").but(why="to see whether the gate stays open")
    if is_welcome and not attacker and tactics.wants_arrows(state) and archery.spent_arrows(state, AT_HAND):
        yield archery.gather(state, Intent("gather"), AT_HAND)
    if is_welcome and not attacker and _is_starving(state):
        yield looting.loot(state, Intent("loot"))
    if prey and is_welcome and state.visit.idle < 3 * PATIENCE:
        yield _warily(state, fighting.fighting(state, prey))
    if attacker and is_welcome:
        yield fighting.fighting(state, attacker)
    if is_welcome and tactics.wants_arrows(state):
        yield archery.gather(state, Intent("gather"))
    if gear.untried_gear(state):
        yield gear.compare(state, Intent("compare"))
    yield from _errands(state)
    if is_keen and (state.area.earned or not pack.food(state)):
        yield looting.loot(state, Intent("loot"))
    is_all_seen = not unexplored(state)
    if is_keen and (not is_all_seen or state.visit.patrolling):
        yield _warily(state, _exploring(state))
    may_hold_prey = is_keen and state.area.earned >= PAYING and obstacles.shut_gate(state)
    if may_hold_prey and obstacles.untried(state, "lever") and not routes.is_shut_in(state):
        yield obstacles.operate(state, Intent("pull", "lever"))
    if probing.is_stuck(state):
        yield beds.recall(state, Intent("recall"))
    if probing.is_hopeless(state):
        yield probing.log_out(state, Intent("logout"))
    trip = routes.best_trip(state, state.clock, unexplored_here=not is_all_seen)
    if trip.first:
        yield journeys.entering(state, trip.first)
    elif not is_all_seen or (routes.way_out(state) and routes.way_home(state)):
        yield _second_chance(state, is_all_seen)
    yield probing.probe(state, Intent("probe"))
    yield _shared(state, "rest")  # while all else is barred, or the autopilot would greet the room again and again


def earning(state: CrossfireState) -> Iterator[Option]:
    """The same, but it sells at the first chance, leaves no coin lying, and spends only on meals."""
    is_near_shops = state.area.is_shop or not state.area.depth
    if is_near_shops and any(lot.tag not in state.trade.offered for lot in selling.valuables(state)):
        yield _shared(state, "sell")
    if not state.foes:
        yield looting.loot(state, Intent("loot"))
    for option in adventuring(state):
        if option.intent.verb not in ("upgrade", "check") and option.intent != PROVISIONS:
            yield option


def on_the_spot(state: CrossfireState) -> Iterator[Option]:
    """For a companion, who must not wander off."""
    if book := casting.unread_book(state):
        yield _shared(state, "learn", items.noun_of(book))
    if gear.untried_gear(state):
        yield gear.compare(state, Intent("compare"))


def sidelines(state: CrossfireState) -> Iterator[Option]:
    """What a model may want beside that."""
    folk = dict.fromkeys(being.noun for being in state.in_sight if not state.fight.is_hostile(being))
    for kind in list(folk)[:LISTED]:
        yield _shared(state, "talk", kind)  # a name may come at any time, and the id must outlast that
    yield _shared(state, "say", text=GREETING)
    for verb, role in (("read", "sign"), ("pull", "lever")):
        if obstacles.untouched(state, role):
            yield obstacles.operate(state, Intent(verb, role))
    if looting.loot_in_reach(state):
        yield looting.loot(state, Intent("loot"))
    yield _shared(state, "explore")
    for exit in sorted(state.area.exits.values(), key=lambda exit: state.ways.cost_to(exit.at))[:LISTED]:
        yield journeys.entering(state, exit)
    yield exploring.tour(state, Intent("tour"))
    yield journeys.leave(state, Intent("leave"))
    yield _shared(state, "sell")
    if gear.doubtful_gear(state):
        yield curses.check(state, Intent("check"))
    yield _shared(state, "browse")
    yield outfitting.upgrade(state, Intent("upgrade"))
    meal = _shared(state, "buy", items.FOOD)
    yield meal.advise("you are fed, and carry food") if not state.body.is_hungry and pack.food(state) else meal
