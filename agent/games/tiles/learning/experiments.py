"""Finding rules out by trying. An experiment is made once in the same circumstances, and only when there is doubt."""

from collections.abc import Iterator

import numpy as np

from agent.core.option import Option, impossible
from agent.core.relations import Cell, bearing
from agent.core.rulebook import Recipe
from agent.core.skill import DONE, End, Outcome, Skill, attempt
from agent.core.text import spoken
from agent.games.tiles.combat import fight_with, winnable
from agent.games.tiles.crafting.gathering import MOST_BLOWS
from agent.games.tiles.crafting.goods import examine
from agent.games.tiles.crafting.making import cast, lacking, raise_at
from agent.games.tiles.crafting.obtaining import SEARCH, STEP, WALK
from agent.games.tiles.crafting.recipe_tree import RecipeTree
from agent.games.tiles.crafting.room import make_room
from agent.games.tiles.crafting.stations import absent, reach_stations
from agent.games.tiles.learning.beliefs import NAME
from agent.games.tiles.learning.guessing import untried_grounds
from agent.games.tiles.moves import NO_PATH, toward, travel
from agent.games.tiles.placing import spots
from agent.games.tiles.searching import search_for
from agent.games.tiles.state import WorldState
from agent.language.effect import Effect
from agent.language.intent import Intent

# Scores, before the walk is taken off: the more it may unlock, the higher.
AT_ONCE = STEP + 35  # it costs one tick, and may change the whole tree
AT_A_STATION = STEP + 12
STRANGE_GROUND = STEP + 8
FAMILIAR_GROUND = SEARCH + 20  # a hole is seldom filled by ground that the first guess describes
IN_PASSING = 8  # steps that mere curiosity is worth
A_BATCH = 4  # things that a recipe may make at once
EXPANSE = 4  # cells of the 25 around, from which ground is worth the risk of a step onto it


def experiments(state: WorldState, tree: RecipeTree) -> Iterator[Option]:
    """One difference is put right as it comes. From the second on, or with a hole, the hero checks ahead."""
    beliefs = state.beliefs
    if beliefs.doubted and (tree.holes or beliefs.tried or beliefs.differences > 1):
        options = (*_on_items(state), *_on_recipes(state, tree), *_on_grounds(state, tree), *_on_foes(state, tree))
        yield from (option for option in options if not (option.withheld or option.advice))


def foraging(state: WorldState) -> Iterator[Option]:
    """For a hungry hero who knows of no ground that gives food."""
    if state.beliefs.doubted:
        options = (*_on_items(state), *(try_ground(state, Intent("probe", name)) for name, _ in untried_grounds(state)))
        yield from (option for option in options if not (option.withheld or option.advice))


def _once(state: WorldState, option: Option, key: str, circumstances: str) -> Option:
    """Whatever the server answers is a result, a refusal too."""

    def skill() -> Skill:
        outcome = yield from option.skill()
        if outcome.end is End.NO_PATH:
            return outcome
        state.beliefs.tried.put(key, circumstances)
        return Outcome(End.DONE, outcome.detail)

    experiment = option.but(skill=skill, restful=True)
    if state.beliefs.tried.get(key) == circumstances:
        return experiment.advise("it has been tried", "something has changed")
    return experiment


def _after_walk(option: Option, score: float, why: str) -> Option:
    """An option's own score is minus the length of its walk."""
    return option.but(score=score + max(-30, option.score * WALK), why=why)


# Items


def _on_items(state: WorldState) -> Iterator[Option]:
    for item in state.pack:
        if not state.beliefs.proven("items", item, "value"):
            option = examine(state, Intent("examine", item)).but(score=AT_ONCE, why="to learn what it is good for")
            yield _once(state, option, f"examine {item}", "")


def _on_foes(state: WorldState, tree: RecipeTree) -> Iterator[Option]:
    """Nobody who has a name is fought out of curiosity."""
    holes = [name for name in tree.holes if state.beliefs.denied("recipes", name)]
    for beast in state.beings if holes else ():
        known = state.beliefs.proven("creatures", beast.kind, "drops") or state.counted(f"slain {beast.kind}")
        if beast.kind in state.rules.creatures and not (known or beast.name) and winnable(state, beast):
            yield fight_with(state, beast).but(score=STRANGE_GROUND, why=f"it may drop {spoken(holes[0])}")


# Recipes


def _on_recipes(state: WorldState, tree: RecipeTree) -> Iterator[Option]:
    beliefs = state.beliefs
    for name in tree.short:
        settled = beliefs.proven("recipes", name, "needs") or beliefs.denied("recipes", name)
        if name not in state.sources and not settled:
            option = try_making(state, Intent("test", name))
            yield _after_walk(option, AT_A_STATION if option.score else AT_ONCE, "to learn what it takes")


def _try(state: WorldState, verb: str, name: str) -> Skill:
    """A hero who happens to carry all that it takes is refused only for want of room, which teaches nothing."""
    events = yield f"{verb} {name}"
    refusal = next((event for event in events if event.kind == "refused"), None)
    code = refusal and refusal.data.get("code")
    if code == "blocked" and (spot := next(spots(state, Intent("build", name), building=True), None)):
        return (yield from raise_at(state, name, spot))
    if code == "pack_full" and (yield from make_room(state, A_BATCH)):
        return (yield from attempt(f"{verb} {name}"))
    return Outcome(End.NO_PATH if code == "blocked" else End.REFUSED, refusal.text) if refusal else DONE


def try_making(state: WorldState, intent: Intent) -> Option:
    """At its stations if they stand. Else here, which still tells whether there is a recipe, and where it is made."""
    name = intent.noun
    if not NAME.fullmatch(name):
        return impossible(intent, "nothing could be called that")
    recipe = state.recipe(name) or Recipe(needs={})
    verb = "build" if name in state.rules.structures else "craft"
    is_cast = verb == "craft" and state.rules.is_cast(recipe)
    bare = recipe.model_copy(update={"needs": {}})  # with only the mould in it, a smelter tells all that is missing
    unready = is_cast and (lacking(state, bare) or not state.beliefs.proven("recipes", name, "at"))
    ready = recipe.at and not absent(state, recipe.at) and not unready
    bench = state.find(recipe.at[0]) if ready else None

    def skill() -> Skill:
        if bench and is_cast:
            return (yield from cast(state, name, bare, bench))
        if bench and not (outcome := (yield from reach_stations(state, recipe.at, bench))):
            return outcome
        return (yield from _try(state, verb, name))

    option = Option(f"test_{name}", intent.order, intent, skill, score=-state.distance(bench) if bench else 0)
    if all(state.has(item) >= count for item, count in recipe.needs.items()) and not is_cast:  # it may well succeed
        option = option.but(spends=recipe.needs)
    if verb == "build":
        option = option.but(effect=Effect.SETS_UP)
    if is_cast and bench and (bench.burning or name in (bench.items or ())):
        return option.withhold(f"the {spoken(bench.kind)} is in use")
    is_known = name in state.rules.recipes and (recipe.needs or verb == "build")
    if is_known and not is_cast and not lacking(state, recipe):
        option = option.advise("you can simply make it")
    if bench:
        return _once(state, option, f"make {name} there", " ".join([verb, *recipe.at, recipe.mould or ""]))
    return _once(state, option, f"make {name}", verb)


# Ground


def _on_grounds(state: WorldState, tree: RecipeTree) -> Iterator[Option]:
    beliefs, untried = state.beliefs, dict(untried_grounds(state))
    holes = [name for name in tree.holes if beliefs.denied("recipes", name)]
    needed = {state.sources[item] for item in tree.short if item in state.sources}
    for name, ground in state.rules.terrain.items():
        strange = name not in beliefs.guess.terrain
        equipped = state.is_equipped_for(ground)
        if name not in untried and not (strange and _may_bear(state, name)):
            continue
        if not equipped and beliefs.proven("terrain", name, "tools"):
            continue
        if name in needed and not equipped and not state.rules.obtainable.intersection(ground.tools):
            why, pressing = "to learn which tool it takes", True
        else:
            pressing = bool(holes) and name in untried and name not in needed
            why = f"it may give {spoken(holes[0])}" if pressing else "to learn what it is"
        likely = strange or name in needed
        if pressing and not state.knows_of(name):
            yield search_for(state, name).but(score=SEARCH + (1 if likely else -2.5), why=why)
        elif pressing or (likely and state.knows_of(name)):
            option = try_ground(state, Intent("probe", name))
            if pressing and not likely:
                yield option.but(score=max(SEARCH - 2, FAMILIAR_GROUND + option.score), why=why)
            elif pressing or -option.score <= IN_PASSING:
                yield _after_walk(option, STRANGE_GROUND, why)


def _may_bear(state: WorldState, name: str) -> bool:
    """Whether it gives nothing, and has yet to be stepped on."""
    ground, beliefs = state.rules.terrain[name], state.beliefs
    barren = beliefs.proven("terrain", name, "gives") and not ground.gives
    return barren and not (ground.walk or ground.deadly or beliefs.proven("terrain", name, "walk"))


def _tools(state: WorldState) -> str:
    return " ".join(sorted(state.rules.tools.intersection(state.pack)))


def _strike(state: WorldState, name: str, cell: Cell) -> Skill:
    known = state.beliefs.samples.get(name)
    for _ in range(MOST_BLOWS):
        if not (outcome := (yield from make_room(state))):
            return outcome
        if not (outcome := (yield from travel(state, cell, beside=True))):  # a fight may have drawn the hero off
            return outcome
        carried = dict(state.pack)
        if not (outcome := (yield from toward(state, "gather", cell))):
            return outcome
        if state.pack != carried or state.map.name_at(cell) != name or state.beliefs.samples.get(name) != known:
            break
    return DONE


def try_ground(state: WorldState, intent: Intent) -> Option:
    name = intent.noun
    found, stepping = state.ways.nearest(name), name in state.rules.terrain and _may_bear(state, name)

    def skill() -> Skill:
        if not found or not (yield from travel(state, found[0], beside=True)) or state.map.name_at(found[0]) != name:
            return NO_PATH
        state.target = cell = found[0]
        return (yield from attempt(bearing(state.at, cell)) if stepping else _strike(state, name, cell))

    option = Option(f"probe_{name}", intent.order, intent, skill, score=-found[1] if found else 0)
    if not found:
        return option.withhold(f"you know of no way to any {spoken(name)}", "some is seen")
    if stepping:
        option = option.but(effect=Effect.UNKNOWN)  # it may be deadly
        alike = np.count_nonzero(state.map.glyphs[state.map.around(found[0], 2)] == state.map.codes[name])
        if alike < EXPANSE:
            option = option.advise("it may be deadly, and is easily walked round")
    return _once(state, option, f"probe {name}", "a step" if stepping else _tools(state))
