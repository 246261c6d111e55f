"""What the hero might do next, and what it does unasked."""

from collections.abc import Iterator

from agent.core.option import Option
from agent.core.skill import DONE, End, Outcome, Skill, attempt
from agent.games.crossfire import (
    buying,
    curses,
    exits,
    fighting,
    gear,
    goods,
    items,
    looting,
    obstacles,
    pack,
    probing,
    routes,
    shopping,
    talking,
)
from agent.games.crossfire.arrivals import PATIENCE, PAYING
from agent.games.crossfire.state import CrossfireState
from agent.games.tiles import combat, exploring
from agent.language.intent import Intent

SHOPPING_GAP = 1500  # ticks
MEAL_MONEY = 250  # silver
WORTH_A_CHECK = 2  # pieces of gear that may be better, but may be cursed
LISTED = 4  # exits, and kinds of people


def reflexes(state: CrossfireState) -> Iterator[Option]:
    yield from (fighting.flee(state, Intent("flee")).but(score=option.score) for option in combat.keep_away(state))
    if fighting.is_in_peril(state):
        yield fighting.flee(state, Intent("flee")).but(score=90)
    if state.you.food < goods.HUNGRY and pack.larder(state):
        yield goods.eat(state, Intent("eat")).but(score=80)
    if (foe := fighting.attacker(state)) and state.hurt_lately(fighting.RECENT):
        blow = fighting.blow_at(state, foe)
        yield fighting.fighting(state, foe).but(score=70, skill=lambda: attempt(blow))


def explore(state: CrossfireState, intent: Intent) -> Option:
    def skill() -> Skill:
        lessons = state.lessons
        outcome = yield from exploring.roam(
            state, intent.noun, found=lambda: not was_hunting and fighting.best_prey(state)
        )
        return DONE if state.lessons > lessons else outcome  # finding a way shut is exploring too

    was_hunting = bool(fighting.best_prey(state))
    option = exploring.explore(state, intent).but(skill=skill)
    if not intent.noun and not exploring.unexplored(state):
        option = option.but(why="all that can be reached here has been seen")
    return exits.staying(state, option, explore, strayed=Outcome(End.DONE, "it led to another place"))


def _second_chance(state: CrossfireState, unexplored: bool) -> Option:
    option = explore(state, Intent("explore"))

    def skill() -> Skill:
        if routes.way_home(state):  # a hero without one must tire of endless ground, and turn back
            state.idle = 0
        state.patrolling = not unexplored
        state.atlas.change(state.area.id, returns=state.area.returns + 1)
        return option.skill()

    return option.but(skill=skill, why="nowhere else promises more")


def _errands(state: CrossfireState) -> Iterator[Option]:
    if shopping.unpaid(state):
        yield buying.pay(state, Intent("pay"))
    is_near_shops = state.area.is_shop or not state.area.depth
    if is_near_shops and state.tick >= state.next_curse_check and len(gear.doubtful_gear(state)) >= WORTH_A_CHECK:
        yield curses.check(state, Intent("check"))
    if state.tick - state.shopped < SHOPPING_GAP or not routes.way_home(state):
        return
    is_starving = state.you.food < goods.HUNGRY and not pack.food(state)
    is_laden = not state.area.depth and items.weight(pack.unneeded(state)) > looting.MOST_SPARE
    if is_starving and state.hero.money >= MEAL_MONEY:
        yield buying.buy(state, Intent("buy", items.FOOD))
    elif is_starving or is_laden:
        yield shopping.sell(state, Intent("sell", shopping.SPARE))


def adventuring(state: CrossfireState, now: float) -> Iterator[Option]:
    """The autopilot's whole policy, the most pressing first."""
    is_welcome = not routes.is_unsafe(state, state.area) and not state.area.is_shop
    prey = fighting.best_prey(state)
    if fighting.needs_rest(state) and not fighting.attacker(state) and (is_welcome or not state.foes):
        yield fighting.rest(state, Intent("rest"))
    if obstacles.gate_may_shut(state) and not fighting.attacker(state):
        yield fighting.rest(state, Intent("rest")).but(why="to see whether the gate stays open")
    if prey and is_welcome and state.idle < 3 * PATIENCE:
        yield fighting.fighting(state, prey)
    if is_welcome and (foe := fighting.attacker(state)):
        yield fighting.fighting(state, foe)
    if gear.untried_gear(state):
        yield gear.compare(state, Intent("compare"))
    yield from _errands(state)
    if is_welcome and state.idle < PATIENCE and (state.area.earned or not pack.food(state)):
        yield looting.take(state, Intent("take"))
    unexplored = bool(exploring.unexplored(state))
    is_keen = is_welcome and state.idle < PATIENCE
    if is_keen and (unexplored or state.patrolling):
        yield explore(state, Intent("explore"))
    may_hold_prey = is_keen and state.area.earned >= PAYING and obstacles.shut_gate(state)
    if may_hold_prey and obstacles.untried(state, "lever") and not routes.is_shut_in(state):
        yield obstacles.operate(state, Intent("pull", "lever"))
    if probing.is_hopeless(state):
        yield probing.log_out(state, Intent("logout"))
    trip = routes.best_trip(state, now, unexplored)
    if trip.first:
        yield exits.entering(state, trip.first)
    elif unexplored or (routes.way_out(state) and routes.way_home(state)):
        yield _second_chance(state, unexplored)
    yield probing.probe(state, Intent("probe"))


def sidelines(state: CrossfireState) -> Iterator[Option]:
    """What a model may want beside that."""
    for kind in list(dict.fromkeys(person.kind for person in talking.folk(state)))[:LISTED]:
        yield talking.talk(state, Intent("talk", kind))  # a name may come at any time, and the id must outlast that
    yield talking.say(state, Intent("say", args={"text": talking.GREETING}))
    for verb, role in (("read", "sign"), ("pull", "lever")):
        if obstacles.untouched(state, role):
            yield obstacles.operate(state, Intent(verb, role))
    yield explore(state, Intent("explore"))
    for exit in sorted(state.area.exits.values(), key=lambda exit: state.cost_to(exit.at))[:LISTED]:
        yield exits.entering(state, exit)
    yield exits.tour(state, Intent("tour"))
    yield exits.leave(state, Intent("leave"))
    yield shopping.sell(state, Intent("sell", shopping.SPARE))
    if gear.doubtful_gear(state):
        yield curses.check(state, Intent("check"))
    meal = buying.buy(state, Intent("buy", items.FOOD))
    yield meal.advise("you are fed, and carry food") if state.you.food >= goods.HUNGRY and pack.food(state) else meal
