"""Where to look for the next fight: prey that is due back, or new rooms near what is known to suit."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, partial

from agent.core.option import Option, impossible
from agent.core.skill import DONE, Skill
from agent.games.mud.skills import containers, gear, needs, shops, training
from agent.games.mud.skills.goods import is_a
from agent.games.mud.skills.hunting import LEAN_TIME, TRIFLE, prey, unsized, worth
from agent.games.mud.skills.options import offer
from agent.games.mud.skills.walking import look_ahead, step, travel
from agent.games.mud.words import content_words, steps
from agent.games.mud.world import money
from agent.games.mud.world.bestiary import MOST_ABOVE, key_of
from agent.games.mud.world.fight import GRUDGE
from agent.games.mud.world.map import DARK
from agent.games.mud.world.sites import NEAR_A_KILLER
from agent.games.mud.world.state import MudState
from agent.language.intent import Intent
from agent.rpg import graph

FIGHT_STEPS = 4  # a fight takes as long as so many steps
SECOND_LOOK = 1.0  # the worth of a creature that the hero may have grown to beat
NEW_ROOM = 0.35  # the worth of one at a good place
FADING = 0.92  # of that, for each step further from one
WALKING = 0.3  # what a step to an untried exit weighs, against a step further from a good place
LEAST_WORTH = 0.004  # for each step: a walk that promises less is not made
NEAR_PREY = 0.2  # for each step: this much comes before a walk to the shops
THRIFT = 0.05  # so much more is asked by a hero with no moves left, which would do better to rest
# How many steps from a good place each kind of room counts as lying.
DISTANCES = {"novice": 0, "prey": 2, "errand": 5, "home": 3}
GOOD_PREY = 0.4  # in worth
SEASONED = 4  # the level from which a teacher and a better weapon are worth a search
OUTGROWN = 6  # the level from which a place for newcomers is like any other
RICH = 500  # in the smallest coin
TOWN = 10  # how far a new hero goes; it ventures further with its level, and in lean times
BOLDER = 2  # steps further for each level
ERRAND = 3  # fewer steps, for a guild or a shop that the hero is in need of
REFUGE_WITHIN = 8  # steps
PURSUIT = 3  # steps
DOOR = 3  # more steps
TWIN = 2  # more steps for each room that looks the same, as in a maze
DEPTHS = 8  # more steps, for a way down or into what sounds grim


@dataclass(frozen=True)
class Prospect:
    worth: float  # for each step that it takes
    room: str
    way: str  # an untried exit to take from it, if any
    why: str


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
        return (not is_haunted or bool(site.roles)) and not is_near_pursuer(state, key)

    if state.here not in routes or is_quiet(state.here):
        return ""
    near = (key for key in routes.near() if routes.steps(key) <= REFUGE_WITHIN)
    return next(filter(is_quiet, near), "")


def is_near_pursuer(state: MudState, key: str) -> bool:
    """What the hero has just run from may wander after it, and a sleeper takes double blows."""
    room, when = state.fight.fled
    if state.now - when > GRUDGE or room not in state.places or "home" in state.sites.get(key).roles:
        return False
    steps = {room: 0}
    for near, _, far in state.map.spread(room):
        if steps[near] >= PURSUIT:
            break
        steps[far] = steps[near] + 1
    return key in steps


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
    if told & set(words.novice) and state.body.level < OUTGROWN:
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
    deterrent = DEPTHS + BOLDER * (state.body.level - 1)  # which the hero does not outgrow
    for key, way in state.ways.frontier():
        place, site, beyond = state.places[key], state.sites.get(key), state.ways.beyond(key, way)
        leads_into_dark = {"too", "dark"} <= beyond and not lit
        if state.map.way_back(key, way) or place.name == DARK or leads_into_dark:
            continue
        distance = far.get(key, DISTANCES["home"] + state.ways.routes(safe=True).steps(key)) + 1
        told = beyond if place.name in well_famed else beyond | content_words(place.name)
        is_grim = distance >= DISTANCES["home"] and (way == "down" or told & set(words.depths))
        if is_grim:
            distance += deterrent
        if place.name in ill_famed:
            distance += deterrent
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
            distance += deterrent
        yield distance, key, way


def _new_room(state: MudState, in_town: bool) -> Iterator[Prospect]:
    """The best one, if any: near a good place, and then near the hero."""
    far, routes = _distances(state, in_town), state.ways.routes(safe=True)
    choices = list(_untried_exits(state, far, in_town))
    if gear.has_light(state):
        unlit = [key for key in routes.near() if state.places[key].name == DARK and key != state.here]
        choices += [(far.get(key, 0), key, "") for key in unlit if not state.refusals.find(key, "lighting")]
    lean_minutes = (state.now - state.fight.last_kill) / 60
    reach = TOWN if in_town else TOWN + BOLDER * state.body.level + lean_minutes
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


def _has_cause_to_halt(state: MudState) -> bool:
    return bool(unsized(state) or prey(state)) or may_nap(state)


def may_nap(state: MudState) -> bool:
    return needs.is_nap_due(state) and not is_near_pursuer(state, state.here)


def prowl(state: MudState, intent: Intent) -> Option:
    if (best := _search_of_town(state) or _best_prospect(state)) is None:
        return impossible(intent, "no prey is due, and no new room is near")

    def skill() -> Skill:
        if not state.sites.get(state.here).beyond and best.room == state.here:
            yield from look_ahead(state)
            if state.ways.beyond(best.room, best.way):
                return DONE  # to choose again, knowing more
        if prey(state):  # something forbids the fight, so it must not lure the hero straight back
            state.sites.note(state.here, emptied=state.now)
        outcome = yield from travel(state, best.room, until=lambda: _has_cause_to_halt(state))
        if state.here == best.room and state.location.dark:
            state.refusals.bar(best.room, "lighting", "it stays dark")
        if outcome and state.here == best.room and best.way:
            yield from step(state, best.way)
        if not state.fight.foe:
            yield from look_ahead(state)
        return DONE  # a way that proved wrong has mended the map, and the next choice will be another

    where = f"{state.places[best.room].name}, {steps(state.ways.routes(safe=True).steps(best.room))}"
    return offer(intent, skill, f"to {where}: {best.why}", restful=True)
