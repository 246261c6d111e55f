"""Choosing fights, and where to look for the next: prey that is due back, or new rooms near what is known to suit."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, partial

from agent.core.option import Option, impossible
from agent.core.skill import DONE, Skill
from agent.games.mud.skills import containers, fights, gear, needs, newcomer, shops, tactics, training
from agent.games.mud.skills.goods import is_a
from agent.games.mud.skills.options import offer
from agent.games.mud.skills.walking import look_ahead, step, travel
from agent.games.mud.words import bare, content_words, steps
from agent.games.mud.world import money
from agent.games.mud.world.bestiary import MOST_ABOVE, key_of
from agent.games.mud.world.map import DARK, Thing
from agent.games.mud.world.sites import NEAR_A_KILLER
from agent.games.mud.world.state import MudState
from agent.language.intent import Intent
from agent.rpg import graph

RESERVE = 0.35  # of its health, that a fight should leave the hero
GANG = 2  # one who joins in strikes through two fights
WORTH_PER_LEVEL = 1.7  # how much more experience each level of a foe brings
TRIFLE = 0.04  # of the worth of the strongest foe that the hero can bear: less is left in peace
PAYING = 0.6  # of the hero's rate of earning, below which a fight is not worth its time
OVERHEAD = 4  # seconds, to begin a fight and search the corpse
GOOD_LOOT = 20  # in the smallest coin: a foe that carries so much is worth 1, when money is the aim
UNSEARCHED = 0.3  # the worth then of one whose corpse has never been searched
FOR_LATER = 0.15  # what experience counts for then: richer prey is stronger
FIGHT_STEPS = 4  # a fight takes as long as so many steps
SECOND_LOOK = 1.0  # the worth of a creature that the hero may have grown to beat
NEW_ROOM = 0.25  # the worth of one at a good place
FADING = 0.92  # of that, for each step further from one
WALKING = 0.3  # what a step to an untried exit weighs, against a step further from a good place
LEAST_WORTH = 0.004  # for each step: a walk that promises less is not made
NEAR_PREY = 0.2  # for each step: this much comes before a walk to the shops
THRIFT = 0.015  # so much more is asked by a hero with no moves left, which would do better to rest
MENACE_STAYS = 60.0  # seconds
LEAN_TIME = 150.0  # seconds without a kill, after which any walk is worth making
# How many steps from a good place each kind of room counts as lying.
DISTANCES = {"novice": 0, "prey": 2, "errand": 5, "home": 3}
GOOD_PREY = 0.4  # in worth
SEASONED = 4  # the level from which a teacher and a better weapon are worth a search
A_MEAL = 10  # in the smallest coin
RICH = 500  # in the smallest coin
TOWN = 10  # how far a new hero goes; it ventures further with its level, and in lean times
ERRAND = 3  # fewer steps, for a guild or a shop that the hero is in need of
REFUGE_WITHIN = 8  # steps
DOOR = 3  # more steps
TWIN = 2  # more steps for each room that looks the same, as in a maze
DEPTHS = 8  # more steps, for a way down or into what sounds grim


@dataclass(frozen=True)
class Prospect:
    worth: float  # for each step that it takes
    room: str
    way: str  # an untried exit to take from it, if any
    why: str


def bearable(state: MudState, key: str, health: float | None = None) -> bool:
    """Whether a fight would leave enough of that much health, or of all that the hero can have."""
    most, cost = state.body.stats.get("max_health", fights.UNSEEN_HEALTH), fights.cost_of(state, key)
    health = most if health is None else health
    if cost is not None and cost <= health - RESERVE * most:
        return True
    # One lost fight may have been bad luck. With nothing else to be had, an equal gets another try.
    known, starved = state.bestiary.get(key), state.now - state.fight.last_kill > 2 * LEAN_TIME
    is_equal = known.level is not None and known.level <= state.body.level and not known.unreachable
    return starved and is_equal and health >= needs.HEALED * most


def worth(state: MudState, key: str) -> float:
    """In experience, or in loot when money is the aim."""
    level = state.bestiary.get(key).level
    if level is None or not bearable(state, key) or state.bestiary.get(key).poisons:  # poison stops healing for long
        return 0
    if not (state.wants_money or _is_destitute(state)):
        return 0 if _is_waste_of_time(state, key) else _teaching(state, level)
    loot = state.bestiary.get(key).loot
    untried = UNSEARCHED if loot is None and level <= state.body.level else 0
    return max(untried, (loot or 0) / GOOD_LOOT, FOR_LATER * _teaching(state, level))


def _is_destitute(state: MudState) -> bool:
    """Hunger slows all healing, so the price of a meal is worth more than any experience."""
    return "hungry" in state.body.conditions and money.purse(state) < A_MEAL and not needs.food(state)


def _teaching(state: MudState, level: int) -> float:
    """Beside that of the strongest foe that the hero could bear; or of an equal, where only its level counts."""
    if state.profile.levelling.reward_by == "level":
        return (max(1, level) / max(2, state.body.level)) ** 2
    most = state.body.stats.get("max_health", fights.UNSEEN_HEALTH)
    strongest = state.bestiary.strongest_bearable(state.body.level, most, (1 - RESERVE) * most)
    if state.profile.learning.enabled:  # a strange world may have nothing between its weakest and its next
        strongest = max(min(strongest, state.body.level), state.bestiary.strongest_known(strongest))
    return WORTH_PER_LEVEL ** min(0, level - strongest)


def _is_waste_of_time(state: MudState, key: str) -> bool:
    """It pays far less than the hero has lately earned, with all its walks and rests."""
    known = state.bestiary.get(key)
    is_timed = known.reward and known.timed_at >= state.body.level - 1
    return bool(is_timed) and known.reward < PAYING * state.fight.earning_rate() * (known.seconds + OVERHEAD)


def candidates(state: MudState) -> list[Thing]:
    """Creatures here that nobody is fighting. One with a proper name may be a player, or somebody's friend."""
    if fights.gives_verdicts(state):
        things = [thing for thing in state.location.creatures() if not newcomer.is_somebody(state, thing)]
    else:
        things = [thing for thing in state.location.things("creature") if newcomer.is_worth_a_try(state, thing)]
    return [thing for thing in things if not thing.busy]


def prey(state: MudState) -> list[Thing]:
    """The best first. None where guards, or others who join fights, would make it too hard."""
    if "peaceful" in state.sites.get(state.here).roles:
        return []
    things = [thing for thing in candidates(state) if worth(state, key_of(thing)) >= TRIFLE]
    unguarded = [thing for thing in things if not _guarded(state, thing)]
    return sorted(unguarded, key=lambda thing: -worth(state, key_of(thing)))


def _guarded(state: MudState, prey: Thing) -> bool:
    onlookers = [thing for thing in state.location.things("creature") if thing is not prey]
    guards = state.profile.words.guards
    helpers = [key_of(one) for one in onlookers if is_a(one.name, guards) or state.bestiary.get(key_of(one)).helps]
    if not all(bearable(state, one) for one in helpers):
        return True
    most = state.body.stats.get("max_health", fights.UNSEEN_HEALTH)
    from_helpers = GANG * sum(fights.cost_of(state, one) or 0 for one in helpers)
    return bool(helpers) and not bearable(state, key_of(prey), most - from_helpers)


def unsized(state: MudState) -> list[Thing]:
    return [thing for thing in candidates(state) if state.bestiary.needs_sizing(key_of(thing), state.body.level)]


def intent_for(state: MudState, verb: str, thing: Thing) -> Intent:
    namesakes = [other for other in state.location.creatures() if bare(other.name) == bare(thing.name)]
    nth = namesakes.index(thing) + 1
    return Intent(verb, bare(thing.name), {"ordinal": str(nth)} if nth > 1 else {})


def here(state: MudState) -> Iterator[Option]:
    """Size up whatever is new, then fight the best that present health allows."""
    for thing in (*unsized(state), *newcomer.to_size_again(state, prey(state))):
        yield fights.consider(state, intent_for(state, "consider", thing))
    for thing in prey(state):
        lacks_mana = tactics.is_spent(state) and not fights.is_easy(state, thing)
        if bearable(state, key_of(thing), state.body.stats.get("health")) and not lacks_mana:
            yield fights.fight(state, intent_for(state, "fight", thing))


def survey(state: MudState) -> None:
    """Note the prey here, and what the hero may grow to beat. Without verdicts, the meek count as equals."""
    if not fights.gives_verdicts(state):
        for thing in unsized(state):
            state.bestiary.note(key_of(thing), level=state.body.level, sized_at=state.body.level)
    if any(_is_menace(state, thing) for thing in state.location.creatures()) and not state.fight.foe:
        until = max(state.sites.get(state.here).shunned_until, state.now + MENACE_STAYS)
        state.sites.note(state.here, shunned_until=until, danger="something there has attacked before")
    if state.here:
        game = [*prey(state), *unsized(state)]
        if (foe := state.fight.target) and foe not in game and worth(state, key_of(foe)):  # it has attacked at sight
            game.append(foe)
        for_later = [thing for thing in candidates(state) if thing not in game and not bearable(state, key_of(thing))]
        seen, has_prey = [key_of(thing) for thing in (*game, *for_later)], bool(game or state.fight.foe)
        state.sites.visited(state.here, seen, has_prey, state.now, state.profile.levelling.prey_returns)


def _is_menace(state: MudState, thing: Thing) -> bool:
    known = state.bestiary.get(key_of(thing))
    return known.attacks and not known.wins and (known.level or 0) > state.body.level + fights.OUTCLASSED


def _ill_famed(state: MudState) -> set[str]:
    """The names of rooms that are beyond the hero as yet. Others of such a name are likely to be in the same parts."""
    shunned = [(key, site) for key, site in state.sites.marked() if site.shunned_below > state.body.level]
    if state.profile.learning.enabled:  # the next street may be the only hunting ground that is known
        shunned = [(key, site) for key, site in shunned if site.danger != NEAR_A_KILLER]
    return {state.map.place(key).name for key, _ in shunned}


def _well_famed(state: MudState) -> set[str]:
    """The names of rooms with good prey. In a strange world that outweighs a grim name, or rooms that look alike."""
    rooms = state.ways.routes(safe=True).near() if state.profile.learning.enabled else ()
    return {state.places[key].name for key in rooms if _kind_of_room(state, key) == "prey"}


def _is_overwhelming(state: MudState, key: str) -> bool:
    return (state.bestiary.get(key).level or 0) > state.body.level + MOST_ABOVE


def refuge(state: MudState) -> str:
    """A better room to sleep in, if one is near. What could kill at a blow need not have shown its temper yet."""
    ill_famed, routes = _ill_famed(state), state.ways.routes(safe=True)

    def is_quiet(key: str) -> bool:
        site = state.sites.get(key)
        present = [key_of(thing) for thing in state.location.creatures()] if key == state.here else site.prey
        is_haunted = state.places[key].name in ill_famed or any(_is_overwhelming(state, one) for one in present)
        return not is_haunted or bool(site.roles)

    if state.here not in routes or is_quiet(state.here):
        return ""
    near = (key for key in routes.near() if routes.steps(key) <= REFUGE_WITHIN)
    return next(filter(is_quiet, near), "")


def may_hold_prey(state: MudState, key: str) -> bool:
    site = state.sites.get(key)
    wanted = (worth(state, one) or state.bestiary.needs_sizing(one, state.body.level) for one in site.prey)
    return site.emptied is None and any(wanted)


def _lure(state: MudState, key: str) -> float:
    if (value := worth(state, key)) >= TRIFLE:
        return value
    return SECOND_LOOK if state.bestiary.may_be_outgrown(key, state.body.level) else 0


def _haunts(state: MudState) -> Iterator[Prospect]:
    """Each with the prey on the way to it, since steps may be as scarce as health."""
    routes, worths = state.ways.routes(safe=True), cache(partial(_lure, state))
    gains, tolls = {state.here: 0.0}, {state.here: 0}
    ill_famed = _ill_famed(state)
    for key in routes.near()[1:]:
        site, last = state.sites.get(key), routes[key].last
        before = last.room if last else state.here
        gains[key], tolls[key] = gains[before], tolls[before] + site.toll
        if site.prey and state.places[key].name not in ill_famed and (due := site.due(state.now)):
            gain = due * sum(number * worths(one) for one, number in site.expected.items())
            gains[key] += gain
            if gain:
                yield Prospect(gains[key] / (tolls[key] + FIGHT_STEPS), key, "", "prey is due")


def is_prey_near(state: MudState) -> bool:
    return any(prospect.worth >= NEAR_PREY for prospect in _haunts(state))


def seeks_provisions(state: MudState) -> bool:
    """The hero is in want, and knows of nowhere to get what it lacks."""
    sold = any(is_a(ware.name, state.profile.words.foods) for ware in shops.on_sale(state))
    starving = "hungry" in state.body.conditions and not (needs.food(state) or sold)
    parched = "thirsty" in state.body.conditions and not state.ways.nearest(lambda key: needs.water_in(state, key))
    return starving or (parched and not needs.flask(state))


def seeks_outfit(state: MudState) -> bool:
    """A seasoned hero has money, and knows of no shop with a weapon, or with the flask that it lacks."""
    if state.body.level < SEASONED or money.purse(state) < RICH:
        return False
    words, wares = state.profile.words, shops.on_sale(state)
    lacks_flask = state.profile.commands.fill and not containers.flasks(state)
    kinds = [words.weapons, words.flasks] if lacks_flask else [words.weapons]
    return not all(any(is_a(ware.name, nouns) for ware in wares) for nouns in kinds)


def _kind_of(state: MudState, told: set[str]) -> str:
    """What the words that name a room make of it."""
    words = state.profile.words
    if told & set(words.novice):
        return "novice"
    teacher = told & set(words.guilds) and training.seeks_teacher(state)
    shop = told & set(words.shops) and (seeks_provisions(state) or seeks_outfit(state))
    return "errand" if teacher or shop else ""


def _kind_of_room(state: MudState, key: str) -> str:
    place = state.places[key]
    names = [thing.name for thing in place.things if thing.kind != "item"]
    inhabitants = content_words(" ".join([*names, *state.sites.get(key).prey]))
    kind = _kind_of(state, content_words(place.name) | (inhabitants & set(state.profile.words.novice)))
    if not kind and "home" in state.sites.get(key).roles:
        return "home"
    return kind or ("prey" if any(worth(state, one) >= GOOD_PREY for one in state.sites.get(key).prey) else "")


def _distances(state: MudState, in_town: bool) -> dict[str, int]:
    """From each room to the nearest good place. Worlds are built with the gentle parts around their start."""
    rooms = state.ways.routes(safe=True).near()
    far = {key: DISTANCES[kind] for key in rooms if (kind := _kind_of_room(state, key))}
    if in_town:
        far = {key: distance for key, distance in far.items() if distance >= DISTANCES["home"]}
    far = far or dict.fromkeys([state.here], DISTANCES["home"])
    known = set(rooms)

    def onward(key: str) -> Iterator[tuple[str, str, float]]:
        """The search starts from nowhere, which leads to each good place."""
        if not key:
            return (("", good, distance) for good, distance in far.items())
        return ((way, beyond, 1) for way, beyond in state.map.onward(key) if beyond in known)

    return {route.end: int(route.cost) for route in graph.routes("", onward) if route.end}


def _untried_exits(state: MudState, far: dict[str, int], in_town: bool) -> Iterator[tuple[int, str, str]]:
    """Each with how far from a good place it counts as leading, and its room."""
    words, lit, twins = state.profile.words, gear.has_light(state), state.map.index.texts
    ill_famed, well_famed = _ill_famed(state), _well_famed(state)
    for key, way in state.ways.frontier():
        place, site, beyond = state.places[key], state.sites.get(key), state.ways.beyond(key, way)
        leads_into_dark = {"too", "dark"} <= beyond and not lit
        if state.map.way_back(key, way) or place.name == DARK or leads_into_dark:
            continue
        distance = far.get(key, DISTANCES["home"] + state.ways.routes(safe=True).steps(key)) + 1
        told = beyond if place.name in well_famed else beyond | content_words(place.name)
        is_grim = distance >= DISTANCES["home"] and (way == "down" or told & set(words.depths))
        if is_grim:
            distance += DEPTHS
        if place.name in ill_famed:
            distance += DEPTHS
        is_wild = not (in_town or site.roles) and far.get(key, distance) >= DISTANCES["prey"]  # teachers are mighty too
        if is_wild and any(_is_overwhelming(state, one) for one in site.prey):
            distance += DOOR
        distance += site.toll - 1
        if place.name not in well_famed:
            distance += TWIN * (twins[place.text] - 1)
        promise = _kind_of(state, beyond - set(words.novice) if in_town else beyond)
        if promise == "errand":
            distance -= ERRAND
        distance = min(distance, DISTANCES.get(promise, distance))
        if site.beyond and not beyond:  # an unlisted door, behind which anything may be
            distance += DOOR
        elif "home" in site.roles and way != "down":  # what a newcomer needs is often next to where they start
            distance = 0
        if state.refusals.was_noted(key, way):  # a lock is seldom gone at the next try
            distance += DEPTHS
        yield distance, key, way


def _new_room(state: MudState, in_town: bool) -> Iterator[Prospect]:
    """The best one, if any: near a good place, and then near the hero."""
    far, routes = _distances(state, in_town), state.ways.routes(safe=True)
    choices = list(_untried_exits(state, far, in_town))
    if gear.has_light(state):
        unlit = [key for key in routes.near() if state.places[key].name == DARK and key != state.here]
        choices += [(far.get(key, 0), key, "") for key in unlit if not state.refusals.find(key, "lighting")]
    lean_minutes = (state.now - state.fight.last_kill) / 60
    reach = TOWN if in_town else TOWN + 2 * state.body.level + lean_minutes
    if choices := [choice for choice in choices if choice[0] <= reach]:
        distance, key, way = min(choices, key=lambda choice: choice[0] + WALKING * routes.steps(choice[1]))
        why = f'its exit "{way}" is untried' if way else "it can be lit now"
        vigour = state.body.share("moves") ** 2  # a weary hero keeps to what it knows
        promise = NEW_ROOM * FADING**distance * vigour
        yield Prospect(promise / (FIGHT_STEPS + routes.steps(key) / 2), key, way, why)


def _search_of_town(state: MudState) -> Prospect | None:
    if seeks_provisions(state):
        sought = "food and water"
    elif state.wants_money:
        return None
    elif training.seeks_first_spell(state) or (state.body.level >= SEASONED and training.seeks_teacher(state)):
        sought = "a guild"
    elif seeks_outfit(state):
        sought = "a weapon or a flask"
    else:
        return None
    prospect = next(_new_room(state, in_town=True), None)
    return prospect and replace(prospect, why=f"in search of {sought}; {prospect.why}")


def is_searching_town(state: MudState) -> bool:
    return _search_of_town(state) is not None


def _best_prospect(state: MudState) -> Prospect | None:
    least = LEAST_WORTH if state.now - state.fight.last_kill < LEAN_TIME else 0
    least += THRIFT * max(0, needs.HEALED - state.body.share("moves"))
    prospects = [one for one in (*_haunts(state), *_new_room(state, in_town=False)) if one.worth > least]
    return max(prospects, key=lambda prospect: prospect.worth, default=None)


def prowl(state: MudState, intent: Intent) -> Option:
    if (best := _search_of_town(state) or _best_prospect(state)) is None:
        return impossible(intent, "no prey is due, and no new room is near")

    def skill() -> Skill:
        if not state.sites.get(state.here).beyond and best.room == state.here:
            yield from look_ahead(state)
            if state.ways.beyond(best.room, best.way):
                return DONE  # to choose again, knowing more
        outcome = yield from travel(state, best.room, until=lambda: unsized(state) or prey(state))
        if state.here == best.room and state.location.dark:
            state.refusals.bar(best.room, "lighting", "it stays dark")
        if outcome and state.here == best.room and best.way:
            yield from step(state, best.way)
        if not state.fight.foe:
            yield from look_ahead(state)
        return DONE  # a way that proved wrong has mended the map, and the next choice will be another

    where = f"{state.places[best.room].name}, {steps(state.ways.routes(safe=True).steps(best.room))}"
    return offer(intent, skill, f"to {where}: {best.why}", restful=True)
