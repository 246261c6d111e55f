"""The aim of gaining levels, as one list of priorities."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, islice

from agent.core.option import WAIT, Option
from agent.core.skill import Skill
from agent.games.mud import town
from agent.games.mud.adapters import shared
from agent.games.mud.profile import fill
from agent.games.mud.skills import gear, hunting, moves, needs, prowling, tactics, training
from agent.games.mud.skills.earning import spoils
from agent.games.mud.skills.options import Missing
from agent.games.mud.world.map import HORIZON
from agent.games.mud.world.refusals import ANYWHERE
from agent.games.mud.world.state import MudState
from agent.language.intent import Intent

LEAST_MOVES = 6
RETREAT = 5  # steps, since what attacked may wander after the hero
NAP = 0.15  # of its moves, after which it looks again whether prey is due
UP_AGAIN = 0.75  # of its health, where the rest will come in naps
HEAL_BELOW = 0.7
SIPS = 3  # at a spring
VENTURE_ABOVE = 0.4
Steps = Iterator[Option]
Priority = Callable[[MudState], Steps]


def retreat(state: MudState) -> Steps:
    """From a dangerous room: towards home, lest the danger cut the hero off, or else by the shortest way."""
    ways = state.ways
    if ways.is_dangerous(state.here):
        home = ways.nearest_with_role("home", safe=False)
        homeward = [exit_.room for exit_ in ways.routes().exits_to(home)[: RETREAT + 1]] if home else []
        refuges = (key for key in chain(reversed(homeward), ways.routes()) if not ways.is_dangerous(key))
        yield from (moves.visit(state, key, "this room is dangerous") for key in islice(refuges, 1))


def dressing(state: MudState) -> Steps:
    if state.profile.commands.wield and not state.pack.is_full:  # what comes off needs room
        yield from (gear.upgrade(state, Intent("upgrade", name)) for name in gear.upgrades(state))


def meals(state: MudState) -> Steps:
    if "hungry" in state.body.conditions and needs.food(state):
        yield shared(state, Intent("eat"))
    elif "hungry" in state.body.conditions:
        yield from _casting(state, tactics.spell(state, state.profile.levelling.food_spells))
    thirsty = "thirsty" in state.body.conditions
    passing_water = needs.water_in(state, state.here) and not state.refusals.find(ANYWHERE, "drinking")
    if passing_water or (thirsty and (needs.flask(state) or needs.water_in(state, state.here))):
        yield _drinking(state)


def _drinking(state: MudState) -> Option:
    """Its fill, at a spring: the next may be far off."""
    option = shared(state, Intent("drink"))

    def skill() -> Skill:
        outcome = yield from option.skill()
        for _ in range(SIPS - 1):
            if not (outcome and needs.water_in(state, state.here) and (yield from option.skill())):
                break
        return outcome

    return option.but(skill=skill)


def lessons(state: MudState) -> Steps:
    wanted = training.wanted(state)
    if wanted and town.is_near(state, training.teacher(state, "guild")):
        yield training.practise(state, Intent("practise", wanted[0]))
    if training.can_train(state) and town.is_near(state, training.teacher(state, "gym")):
        yield training.train(state, Intent("train"))
    if state.profile.commands.advance and state.fight.kills and not state.refusals.find(ANYWHERE, "advance"):
        yield training.advance(state, Intent("advance"))


def healing(state: MudState) -> Steps:
    has_spare_mana = state.body.share("mana") >= tactics.SPARE_ABOVE
    if state.body.share("health") < (needs.HEALED if has_spare_mana else HEAL_BELOW):
        yield from _casting(state, tactics.spell(state, state.profile.levelling.healing_spells))


def warding(state: MudState) -> Steps:
    """With mana to spare. A ward outlasts many fights."""
    if state.body.share("mana") >= tactics.SPARE_ABOVE:
        yield from _casting(state, tactics.lapsed_ward(state))


def _casting(state: MudState, name: str) -> Steps:
    if name and not state.refusals.find(state.here, fill(state.profile.commands.cast, spell=name, thing="").strip()):
        yield shared(state, Intent("cast", name))


def errands(state: MudState) -> Steps:
    """Worth a walk: hunger and thirst slow all healing."""
    if "thirsty" in state.body.conditions:
        yield _drinking(state)
    if "hungry" in state.body.conditions:
        yield from town.groceries(state)
    if state.body.conditions & {"hungry", "thirsty"} and state.body.share("health") >= VENTURE_ABOVE:
        yield from _way_home(state)
        if prowling.is_searching_town(state):
            yield prowling.prowl(state, Intent("prowl"))
    if not state.pack.worn or (needs.own_corpse(state) and state.body.share("health") >= needs.HEALED):
        yield needs.reclaim(state, Intent("reclaim"))


def napping(state: MudState) -> Steps:
    if prowling.may_nap(state):
        yield needs.nap(state)


def resting(state: MudState) -> Steps:
    """Also beside prey that would be too much as the hero is now."""
    health = state.body.share("health")
    enough = UP_AGAIN if state.body.ticks.period else needs.HEALED
    if health < needs.REST_BELOW or hunting.awaits_health(state) or (tactics.is_spent(state) and hunting.prey(state)):
        yield from _sleep(state, health=min(1, max(enough, health + NAP / 2)))


def _sleep(state: MudState, fresh: float = needs.FRESH, health: float = needs.HEALED) -> Steps:
    if (refuge := prowling.refuge(state)) and not hunting.prey(state):
        yield moves.visit(state, refuge, "this is no place to sleep")
    posture = "rest" if prowling.is_near_pursuer(state, state.here) else "sleep"
    yield needs.rest(state, Intent(posture), fresh, health)


def roaming(state: MudState) -> Steps:
    """With no prey due and no new room near, it waits a while, and then tries its luck from home."""
    prowl = prowling.prowl(state, Intent("prowl"))
    yield prowl
    if not prowl.withheld:
        return
    if min(state.body.share("health"), state.body.share("moves")) < needs.HEALED:
        yield from _sleep(state, min(needs.HEALED, state.body.share("moves") + NAP))
    if state.location.dark:
        yield moves.explore(state, Intent("explore"))
    if not state.ways.nearest_with_role("home", safe=False):  # else a trickle of prey would keep it there for good
        yield from _way_home(state)
    if state.now - state.fight.last_kill < hunting.LEAN_TIME:
        yield WAIT
    yield from _way_home(state)
    ways, safe = state.ways, state.ways.routes(safe=True)
    beyond_danger = (key for key in ways.routes().near() if key not in safe and not ways.is_dangerous(key))
    if state.now - state.fight.last_kill > 2 * hunting.LEAN_TIME:
        yield from (moves.visit(state, key, "danger has hemmed the hero in") for key in islice(beyond_danger, 1))
    yield moves.stroll(state, Intent("stroll"))


def _way_home(state: MudState) -> Steps:
    """Where danger or a one-way exit has cut the hero off."""
    if len(state.ways.routes(safe=True).near()) == HORIZON:  # so much ground is no trap
        return
    if not (home := state.ways.nearest_with_role("home", safe=False)):
        yield moves.recall(state, Intent("recall"))
    elif not state.ways.nearest_with_role("home"):
        yield moves.visit(state, home, "nothing is left here")


def too_tired(state: MudState) -> Steps:
    if state.body.tired or state.body.stats.get("moves", LEAST_MOVES) < LEAST_MOVES:
        yield needs.rest(state, Intent("sleep"))


PRIORITIES: tuple[Priority, ...] = (
    retreat,
    napping,
    spoils,
    town.appraising,
    dressing,
    meals,
    town.watering,
    town.selling,
    town.lightening,
    town.shopping,
    healing,
    warding,
    hunting.here,
    too_tired,
    errands,
    lessons,
    resting,
    town.assaying,
    town.outfitting,
    town.peddling,
    roaming,
)
FOR_MONEY: dict[Priority, Priority] = {town.peddling: town.cashing_in, town.lightening: town.unloading}


def steps(state: MudState) -> Steps:
    for priority in PRIORITIES:
        yield from priority(state)


def livelihood(state: MudState) -> Steps:
    """The same life for the sake of money: it spends only on food, and sells sooner."""
    priorities = [FOR_MONEY.get(priority, priority) for priority in PRIORITIES]
    for priority in priorities:
        if priority not in (town.shopping, town.outfitting, town.assaying):
            with suppress(Missing):
                options = [it for it in priority(state) if not (it.withheld or it.parts)]
                yield from (option.but(score=0) for option in options)


def on_the_spot(state: MudState) -> Steps:
    """For a companion, who must not wander off."""
    if state.fight.foe:
        return
    if needs.own_corpse(state) and "corpse" in state.sites.get(state.here).roles:
        yield needs.reclaim(state, Intent("reclaim"))
    yield from dressing(state)
    yield from meals(state)
    if (wanted := training.wanted(state)) and training.teacher(state, "guild") == state.here:
        cures = [name for name in wanted if name in state.profile.levelling.healing_spells]
        yield training.practise(state, Intent("practise", (cures or wanted)[0]))
