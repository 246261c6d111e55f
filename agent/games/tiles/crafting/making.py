"""Crafting at a station, building on a cell, and casting in a smelter."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice

from agent.core.option import Option, impossible
from agent.core.relations import COMPASS, Cell, steps_between, within
from agent.core.rulebook import Recipe
from agent.core.skill import DONE, End, Outcome, Skill, attempt
from agent.core.text import spoken
from agent.games.tiles.crafting.pack import listed
from agent.games.tiles.crafting.room import make_room
from agent.games.tiles.crafting.stations import absent, reach_stations, sites_by, station, workplace
from agent.games.tiles.learning.guessing import mould_unknown, open_minded
from agent.games.tiles.moves import approach, run_up, step, toward, travel, turn_to
from agent.games.tiles.pathfinding import FAR
from agent.games.tiles.placing import berths, can_bear, spots, walls_in
from agent.games.tiles.snapshot import Thing
from agent.games.tiles.state import WorldState
from agent.games.tiles.targets import chosen, missing
from agent.language.effect import Effect
from agent.language.intent import Intent

SPOTS_TRIED = 4
LONGEST_FIRE = 50  # ticks, where the recipe says no more
LONGEST_SHUFFLE = 40  # ticks spent getting into place to build
RELATIONS = ("next_to", *(f"{point}_of" for point in COMPASS if "_" not in point))


def in_the_fire(state: WorldState, name: str, recipe: Recipe) -> bool:
    """Whether a casting of it is being made, or lies ready."""
    smelter = station(state, recipe.at[0]) if state.rules.is_cast(recipe) else None
    inside = (smelter and smelter.items) or {}
    return bool(smelter and (name in inside or (smelter.burning and recipe.mould in inside)))


def charge(recipe: Recipe) -> dict[str, int]:
    """All that must be at hand. The mould comes last, since the last one put in decides what is cast."""
    return recipe.needs | ({recipe.mould: 1} if recipe.mould else {})


def lacking(state: WorldState, recipe: Recipe) -> dict[str, int]:
    smelter = station(state, recipe.at[0]) if state.rules.is_cast(recipe) else None
    inside = (smelter and smelter.items) or {}
    held_back = {item: state.must_keep(item) for item in recipe.needs}
    at_hand = {item: state.has(item) - held_back.get(item, 0) + inside.get(item, 0) for item in charge(recipe)}
    short = {item: count - at_hand[item] for item, count in charge(recipe).items()}
    return {item: count for item, count in short.items() if count > 0}


def why_short(state: WorldState, recipe: Recipe) -> str:
    """What is lacking, with the rule that holds back some of it."""
    short = lacking(state, recipe)
    if kept := next((item for item in short if item in recipe.needs and state.must_keep(item)), ""):
        return f"you lack {listed(short)} beyond what you are to keep ({state.rule_against('make', kept)})"
    return f"you lack {listed(short)}"


def used_up(state: WorldState, recipe: Recipe, batches: int) -> dict[str, int]:
    """What so many batches use up, or as many of them as there are makings for."""
    affordable = [(state.has(item) - state.must_keep(item)) // count for item, count in recipe.needs.items()]
    batches = max(1, min([batches, *affordable]))
    return {item: count * batches for item, count in recipe.needs.items()}


def _still_to_load(recipe: Recipe, smelter: Thing | None) -> dict[str, int]:
    inside = (smelter and smelter.items) or {}
    if inside.keys() - charge(recipe).keys():  # it is emptied first
        return recipe.needs
    return {item: count - inside.get(item, 0) for item, count in recipe.needs.items() if count > inside.get(item, 0)}


def _checked(state: WorldState, option: Option, recipe: Recipe) -> Option:
    if lack := state.memory.scarcity.find(f"make:{option.intent.noun}", state.now):
        return option.withhold(lack.reason, lack.until)
    if mould_unknown(state, option.intent.noun):
        return option.withhold("you know of no mould that casts it", "you hear of one")
    if lacking(state, recipe):
        return option.withhold(why_short(state, recipe), "you have that")
    if kinds := absent(state, recipe.at):
        return option.withhold(f"it takes a {spoken(kinds[0])}", "one is built")
    return option


def _craft(state: WorldState, name: str, total: int, bench: Thing | None) -> Skill:
    while state.has(name) < total:
        if not (recipe := state.recipe(name)) or lacking(state, recipe):
            return Outcome(End.REPLACED, why_short(state, recipe) if recipe else "it is made otherwise")
        if bench and not (outcome := (yield from reach_stations(state, recipe.at, bench))):
            return outcome
        if not (outcome := (yield from make_room(state, recipe.makes - sum(recipe.needs.values()), besides=name))):
            return outcome
        had = state.has(name)
        if not (outcome := (yield from attempt(f"craft {name}"))):
            return outcome
        if state.has(name) <= had:
            return Outcome(End.REFUSED, "nothing came of it")
    return DONE


def _tend(state: WorldState, name: str, recipe: Recipe, smelter: Thing) -> Skill:
    """The next thing that the smelter needs. Its own state says what that is, so the work can be left at any point."""
    inside: Mapping[str, int] = smelter.items or {}
    wanted = charge(recipe)
    if smelter.burning:
        yield None
        return DONE
    if name in inside or any(item not in wanted for item in inside):
        if state.room < sum(inside.values()):
            return (yield from make_room(state, sum(inside.values()), max(inside, key=state.value)))
        return (yield from attempt(f"take all from {smelter.id}"))
    if lacking(state, recipe):
        return Outcome(End.REFUSED, why_short(state, recipe))
    for item, count in wanted.items():
        if inside.get(item, 0) < count:
            return (yield from attempt(f"put {count - inside.get(item, 0)} {item} in {smelter.id}"))
    return (yield from attempt(f"light {smelter.id}"))


def _holds(state: WorldState, smelter: Thing, name: str) -> bool:
    now = state.landmarks.again(smelter)
    return bool(now and name in (now.items or ()))


def cast(state: WorldState, name: str, recipe: Recipe, smelter: Thing) -> Skill:
    with state.claiming(smelter.at):
        if state.company.is_taken(smelter.at):
            while state.company.is_taken(smelter.at):
                yield None
            return Outcome(End.DONE, "waited for the smelter")
        return (yield from _cast(state, name, recipe, smelter))


def _cast(state: WorldState, name: str, recipe: Recipe, smelter: Thing) -> Skill:
    had, believed = state.has(name), state.recipe(name)
    if len(recipe.at) > 1 and not (outcome := (yield from reach_stations(state, recipe.at, smelter))):
        return outcome
    for _ in range(max(recipe.ticks, LONGEST_FIRE) * 4):
        if state.has(name) > had or state.company.is_taken(smelter.at):
            return DONE
        if state.recipe(name) != believed and not _holds(state, smelter, name):
            return Outcome(End.REPLACED, "it is made otherwise")
        now = state.landmarks.again(smelter)
        near = now and within(state.at, smelter.at, 1)
        if not (outcome := (yield from _tend(state, name, recipe, now) if now and near else approach(state, smelter))):
            return outcome
    return Outcome(End.TIMED_OUT, "the smelter does not finish")


def craft(state: WorldState, intent: Intent) -> Option:
    """One step of making: only from what is carried, at stations that stand."""
    name = intent.noun
    recipe = state.recipe(name)
    if not recipe:
        return impossible(intent, f"no recipe for {spoken(name)} is known")
    bench = (station(state, recipe.at[0]) or state.find(recipe.at[0])) if recipe.at else None
    total = state.has(name) + intent.number("count", 1)
    is_cast = state.rules.is_cast(recipe)
    deed = "cast" if is_cast else "craft"
    option = Option(
        f"{deed}_{name}",
        intent.order.replace("make", deed, 1),
        intent,
        lambda: open_minded(
            state, cast(state, name, recipe, bench) if is_cast and bench else _craft(state, name, total, bench)
        ),
        f"{spoken(bench.kind)} {state.where(bench.at)}" if bench else "",
        score=-state.distance(bench) if bench else 0,
        spends=used_up(state, recipe, -(-intent.number("count", 1) // recipe.makes)),
        effect=Effect.CRAFTS,
    )
    if in_the_fire(state, name, recipe):
        return option.but(spends={}, effect=Effect.UNPACKS)
    if is_cast:
        option = option.but(spends=_still_to_load(recipe, bench), effect=Effect.STORES)
    return _checked(state, option, recipe)


def raise_at(state: WorldState, kind: str, cell: Cell) -> Skill:
    if not (outcome := (yield from travel(state, cell, beside=True))):
        return outcome
    for _ in range(LONGEST_SHUFFLE):
        if not state.map.walkable(cell) and not (outcome := (yield from step(state, cell))):
            return outcome
    if state.occupied(cell) or state.landmarks.at(cell) or walls_in(state, cell):
        return Outcome(End.REFUSED, "the spot will not do")
    return (yield from toward(state, f"build {kind}", cell))


def _effort(state: WorldState, cell: Cell) -> int:
    """Ticks to face a cell and clear it."""
    walk = run_up(state, cell)[0]
    return walk if state.map.walkable(cell) else walk + 1


def set_down(state: WorldState, kind: str, sites: Callable[[], Iterable[Cell]]) -> Skill:
    """Build on whichever site is quickest to face and to clear."""
    for _ in range(LONGEST_SHUFFLE):
        free = (cell for cell in sites() if can_bear(state, kind, cell) and not state.occupied(cell))
        efforts = [(_effort(state, cell), cell) for cell in free]
        if not efforts or min(efforts)[0] >= FAR:
            return Outcome(End.NO_PATH, "there is no free spot there")
        cell = state.target = min(efforts)[1]
        if state.faced == cell and state.takes(kind, state.map.name_at(cell)):
            return (yield from toward(state, f"build {kind}", cell))
        if not (outcome := (yield from toward(state, "gather", cell) if state.faced == cell else turn_to(state, cell))):
            return outcome
    return Outcome(End.TIMED_OUT)


def _sites(state: WorldState, intent: Intent, stay: bool) -> Iterable[Cell]:
    """Unless it is told where: beside the stations with which it will be needed."""
    if "relation" not in intent.args:
        if stay:
            return (cell for cell in sites_by(state, state.at) if steps_between(state.at, cell) == 1)
        for name, recipe in state.rules.recipes.items():
            shared = len(recipe.at) > 1 and intent.noun in recipe.at and name in state.work.needs
            if shared and (place := workplace(state, recipe.at)) and intent.noun in place[1]:
                return sites_by(state, place[0])
    return spots(state, intent, building=True)


def _build_nearby(state: WorldState, kind: str) -> Skill:
    """For a hero who cannot turn. The sites are chosen once, or they would move with every step toward them."""
    together = (recipe.at for recipe in state.rules.recipes.values() if kind in recipe.at)
    partners = (station(state, other) for kinds in together for other in kinds if other != kind)
    if not (sites := list(berths(state, kind, next(filter(None, partners), None)))):
        grounds = filter(None, map(state.ways.nearest, state.rules.structures[kind].on))
        if nearest := min(grounds, key=lambda found: found[1], default=None):
            yield from travel(state, nearest[0], beside=True)
        sites = list(berths(state, kind, None))
    return (yield from set_down(state, kind, lambda: sites))


def _build(state: WorldState, intent: Intent) -> Skill:
    """If the server refuses a spot, move on along the relation, a few times."""
    if not state.rules.hero.turns and "relation" not in intent.args:
        return (yield from _build_nearby(state, intent.noun))
    believed = state.recipe(intent.noun)
    bench = state.find(believed.at[0]) if believed and believed.at else None
    if believed and bench and not (outcome := (yield from reach_stations(state, believed.at, bench))):
        return outcome
    outcome = Outcome(End.NO_PATH, "there is no free spot there")
    for cell in islice(_sites(state, intent, stay=bool(bench)), SPOTS_TRIED):
        outcome = yield from raise_at(state, intent.noun, cell)
        recipe = state.recipe(intent.noun)
        if outcome or not recipe or recipe != believed or lacking(state, recipe):
            break
    return outcome


def erect(state: WorldState, intent: Intent) -> Option:
    """One structure, from what is carried."""
    kind = intent.noun
    recipe = state.recipe(kind)
    if not recipe or kind not in state.rules.structures:
        return impossible(intent, f"{spoken(kind)} cannot be built")
    references = ("me", *(name for name in state.rules.structures if state.landmarks.by_kind.get(name)))
    option = Option(
        f"build_{kind}",
        intent.order if intent.args else f"build a {spoken(kind)}",
        intent,
        lambda: open_minded(state, _build(state, intent)),
        spends=used_up(state, recipe, intent.number("count", 1)),
        effect=Effect.SETS_UP,
        params={"relation": RELATIONS, "reference": references},
    )
    return _checked(state, option, recipe)


def dismantle(state: WorldState, intent: Intent) -> Option:
    thing = chosen(state.find_all(intent.noun), intent)
    if not thing:
        return missing(state, intent, intent.noun)

    def skill() -> Skill:
        if steps_between(state.at, thing.at) != 1 and not (outcome := (yield from travel(state, thing.at, True))):
            return outcome
        if not (now := state.landmarks.again(thing)):
            return Outcome(End.NO_PATH, f"the {spoken(thing.kind)} is gone")
        if (loss := spillage(now)) and not intent.anyway:  # what it holds shows only from close by
            return Outcome(End.REFUSED, f'{loss}; add "anyway" to do it')
        return (yield from toward(state, "dismantle", thing.at))

    return Option(f"dismantle_{thing.kind}", intent.order, intent, skill, irreversible=spillage(thing))


def spillage(thing: Thing) -> str:
    """What taking it down would throw away."""
    return f"the {listed(thing.items)} in the {spoken(thing.kind)} would be left out to rot" if thing.items else ""
