"""Crafting at a station, building on a cell, and casting in a smelter."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice

import numpy as np

from agent.core.intent import Intent
from agent.core.option import Option, impossible
from agent.core.relations import COMPASS, Cell, steps_between, within
from agent.core.rulebook import Recipe
from agent.core.skill import DONE, End, Outcome, Skill, attempt
from agent.core.text import spoken
from agent.games.grid.flood import FAR, surrounds
from agent.games.grid.frames import Thing
from agent.games.grid.moves import NO_PATH, approach, missing, run_up, step, toward, travel, turn_to
from agent.games.grid.pack import listed, make_room
from agent.games.grid.placing import berths, spots, walls_in
from agent.games.grid.scene import Scene

SPOTS_TRIED = 4
LONGEST_SHUFFLE = 40  # ticks spent getting into place to build
CHEAP = 5  # a station of this value is built anew, rather than walked back to from further than TOO_FAR
TOO_FAR = 36
RELATIONS = ("next_to", *(f"{point}_of" for point in COMPASS if "_" not in point))


def station(scene: Scene, kind: str) -> Thing | None:
    """The one to work at: the nearest that is worth the walk."""
    if not (nearest := scene.find(kind)):
        return None
    recipe = scene.rules.recipes.get(kind)
    cheap = recipe and sum(scene.value(item) * count for item, count in recipe.needs.items()) <= CHEAP
    furthest = scene.rules.structures[kind].walk or (TOO_FAR if cheap else FAR)
    return nearest if scene.distance(nearest) <= furthest else None


def in_the_fire(scene: Scene, name: str, recipe: Recipe) -> bool:
    """Whether a casting of it is being made, or lies ready."""
    smelter = station(scene, recipe.at[0]) if scene.rules.is_cast(recipe) else None
    inside = (smelter and smelter.items) or {}
    return bool(smelter and (name in inside or (smelter.burning and recipe.mould in inside)))


def charge(recipe: Recipe) -> dict[str, int]:
    """All that must be at hand. The mould comes last, since the last one put in decides what is cast."""
    return recipe.needs | ({recipe.mould: 1} if recipe.mould else {})


def lacking(scene: Scene, recipe: Recipe) -> dict[str, int]:
    smelter = station(scene, recipe.at[0]) if scene.rules.is_cast(recipe) else None
    inside = (smelter and smelter.items) or {}
    short = {item: count - scene.has(item) - inside.get(item, 0) for item, count in charge(recipe).items()}
    return {item: count for item, count in short.items() if count > 0}


def _checked(scene: Scene, option: Option, recipe: Recipe) -> Option:
    if lack := scene.memory.scarcity.find(f"make:{option.intent.noun}", scene.now):
        return option.withhold(lack.reason, lack.until)
    if short := lacking(scene, recipe):
        return option.withhold(f"you lack {listed(short)}", "you have that")
    for kind in recipe.at:
        if not station(scene, kind):
            return option.withhold(f"it takes a {spoken(kind)}", "one is built")
    return option


def _among(scene: Scene, kinds: tuple[str, ...]) -> Skill:
    """Go to a cell that has a station of each kind within reach."""
    flood = next(scene.floods())
    xs, ys = flood.offsets((0, 0))
    fits = (xs > 0) & (ys > 0)  # Crafter finds no station from its first row or column
    for kind in kinds:
        stands = np.zeros(scene.atlas.size, np.bool_)
        for thing in scene.landmarks.of(kind):
            stands[thing.at] = True
        fits = fits & surrounds(stands[flood.area])
    found = flood.least(fits, flood.distance)
    return (yield from travel(scene, found[0])) if found else NO_PATH


def _craft(scene: Scene, name: str, total: int, bench: Thing | None) -> Skill:
    while scene.has(name) < total and (recipe := scene.recipe(name)) and not lacking(scene, recipe):
        had, grows = scene.has(name), recipe.makes - sum(recipe.needs.values())
        at_hand = all(any(within(scene.at, it.at, 1) for it in scene.landmarks.of(kind)) for kind in recipe.at)
        if bench and (len(recipe.at) > 1 or 0 in scene.at) and not (at_hand and all(scene.at)):
            outcome = yield from _among(scene, recipe.at)
        elif bench and not at_hand:
            outcome = yield from approach(scene, bench)
        elif scene.room < grows:
            outcome = yield from make_room(scene, grows, besides=name)
        elif (outcome := (yield from attempt(f"craft {name}"))) and scene.has(name) <= had:
            return Outcome(End.REFUSED, "nothing came of it")
        if not outcome:
            return outcome
    return DONE


def _tend(scene: Scene, name: str, recipe: Recipe, smelter: Thing) -> Skill:
    """The next thing that the smelter needs. Its own state says what that is, so the work can be left at any point."""
    inside: Mapping[str, int] = smelter.items or {}
    wanted = charge(recipe)
    if smelter.burning:
        yield None
        return DONE
    if name in inside or any(item not in wanted for item in inside):
        if scene.room < sum(inside.values()):
            return (yield from make_room(scene, sum(inside.values())))
        return (yield from attempt(f"take all from {smelter.id}"))
    if short := lacking(scene, recipe):
        return Outcome(End.REFUSED, f"you lack {listed(short)}")
    for item, count in wanted.items():
        if inside.get(item, 0) < count:
            return (yield from attempt(f"put {count - inside.get(item, 0)} {item} in {smelter.id}"))
    return (yield from attempt(f"light {smelter.id}"))


def _cast(scene: Scene, name: str, recipe: Recipe, smelter: Thing) -> Skill:
    had = scene.has(name)
    for _ in range(recipe.ticks * 4 + 40):
        if scene.has(name) > had:
            return DONE
        now = scene.landmarks.again(smelter)
        near = now and within(scene.at, smelter.at, 1)
        if not (outcome := (yield from _tend(scene, name, recipe, now) if now and near else approach(scene, smelter))):
            return outcome
    return Outcome(End.TIMED_OUT, "the smelter does not finish")


def craft(scene: Scene, intent: Intent) -> Option:
    """One step of making: only from what is carried, at stations that stand."""
    name = intent.noun
    recipe = scene.recipe(name)
    if not recipe:
        return impossible(intent, f"no recipe for {spoken(name)} is known")
    bench = station(scene, recipe.at[0]) if recipe.at else None
    total = scene.has(name) + intent.number("count", 1)
    cast = scene.rules.is_cast(recipe)
    deed = "cast" if cast else "craft"
    option = Option(
        f"{deed}_{name}",
        f"{deed} {spoken(name)}",
        intent,
        lambda: _cast(scene, name, recipe, bench) if cast and bench else _craft(scene, name, total, bench),
        f"{spoken(bench.kind)} {scene.where(bench.at)}" if bench else "",
        score=-scene.distance(bench) if bench else 0,
        spends=tuple(recipe.needs),
    )
    return option if in_the_fire(scene, name, recipe) else _checked(scene, option, recipe)


def raise_at(scene: Scene, kind: str, cell: Cell) -> Skill:
    if not (outcome := (yield from travel(scene, cell, beside=True))):
        return outcome
    for _ in range(LONGEST_SHUFFLE):
        if not scene.atlas.walkable(cell) and not (outcome := (yield from step(scene, cell))):
            return outcome
    if scene.occupied(cell) or scene.landmarks.at(cell) or walls_in(scene, cell):
        return Outcome(End.REFUSED, "the spot will not do")
    return (yield from toward(scene, f"build {kind}", cell))


def set_down(scene: Scene, kind: str, sites: Callable[[], Iterable[Cell]]) -> Skill:
    """Build on whichever site is quickest to face and to clear."""
    for _ in range(LONGEST_SHUFFLE):
        free = (cell for cell in sites() if not scene.occupied(cell))
        efforts = [(run_up(scene, cell)[0] + (not scene.atlas.walkable(cell)), cell) for cell in free]
        if not efforts or min(efforts)[0] >= FAR:
            return Outcome(End.NO_PATH, "there is no free spot there")
        cell = scene.target = min(efforts)[1]
        ground = scene.atlas.terrain(cell)
        if scene.faced == cell and ground and (ground.walk or ground.bridge == kind):
            return (yield from toward(scene, f"build {kind}", cell))
        if not (outcome := (yield from toward(scene, "gather", cell) if scene.faced == cell else turn_to(scene, cell))):
            return outcome
    return Outcome(End.TIMED_OUT)


def _build(scene: Scene, intent: Intent) -> Skill:
    """If the server refuses a spot, move on along the relation, a few times."""
    if not scene.rules.hero.turns and "relation" not in intent.args:
        together = (recipe.at for recipe in scene.rules.recipes.values() if intent.noun in recipe.at)
        partners = (station(scene, kind) for kinds in together for kind in kinds if kind != intent.noun)
        partner = next(filter(None, partners), None)
        return (yield from set_down(scene, intent.noun, lambda: berths(scene, intent.noun, partner)))
    outcome = Outcome(End.NO_PATH, "there is no free spot there")
    for cell in islice(spots(scene, intent, building=True), SPOTS_TRIED):
        outcome = yield from raise_at(scene, intent.noun, cell)
        recipe = scene.recipe(intent.noun)
        if outcome or not recipe or lacking(scene, recipe):
            break
    return outcome


def erect(scene: Scene, intent: Intent) -> Option:
    """One structure, from what is carried."""
    kind = intent.noun
    recipe = scene.recipe(kind)
    if not recipe or kind not in scene.rules.structures:
        return impossible(intent, f"{spoken(kind)} cannot be built")
    references = ("me", *(name for name in scene.rules.structures if scene.landmarks.by_kind.get(name)))
    option = Option(
        f"build_{kind}",
        f"build a {spoken(kind)}",
        intent,
        lambda: _build(scene, intent),
        spends=tuple(recipe.needs),
        params={"relation": RELATIONS, "reference": references},
    )
    return _checked(scene, option, recipe)


def dismantle(scene: Scene, intent: Intent) -> Option:
    thing = scene.find(intent.noun, intent.number("ordinal", 1))
    if not thing:
        return missing(intent, intent.noun)

    def skill() -> Skill:
        if steps_between(scene.at, thing.at) != 1 and not (outcome := (yield from travel(scene, thing.at, True))):
            return outcome
        return (yield from toward(scene, "dismantle", thing.at))

    return Option(f"dismantle_{thing.kind}", f"take down the {spoken(thing.kind)}", intent, skill)
