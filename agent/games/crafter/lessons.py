"""What Crafter teaches, and the experiments that it allows. It never says why a deed has failed."""

from collections.abc import Iterator, Sequence
from functools import partial

from agent.core.option import Option
from agent.core.relations import STEPS
from agent.core.skill import DONE, Skill
from agent.games.crafter.state import CrafterState
from agent.games.protocol.frames import Report
from agent.games.tiles.crafting.recipe_tree import RecipeTree
from agent.games.tiles.learning import elimination
from agent.games.tiles.learning.experiments import struck_in_vain, try_ground
from agent.games.tiles.learning.guessing import untried_grounds
from agent.games.tiles.learning.learner import Learner
from agent.games.tiles.state import WorldState
from agent.language.effect import Effect
from agent.language.intent import Intent

IN_PASSING = 8  # steps that an untried ground is worth


def study_failure(learner: Learner, command: str, reports: Sequence[Report]) -> None:
    """A deed that should have worked and did not. `command` is what the hero did on this very tick."""
    state, before = learner.state, learner.before
    verb, *words = command.lower().split() or [""]
    aside = words and words[-1] in STEPS and words.pop() != state.you.facing
    if aside or before.you.asleep:
        return
    name, refusal = "_".join(words), next((report.reason for report in reports if report.type == "refused"), "")
    clear = not any(thing.at == state.faced for thing in before.things)
    ground = state.rules.terrain.get(learner.ground)
    if verb in ("gather", "attack") and clear and ground and ground.gives and ground.leaves != learner.ground:
        if state.map.name_at(state.faced) == learner.ground and not refusal:
            struck_in_vain(state, learner.ground)
            if state.blows(ground):
                learner.needs_tool("", "your blow did nothing")
    elif refusal and name in state.beliefs.guess.recipes:
        crafting = verb == "craft" and 0 not in state.at  # no station is found from the first row or column
        if crafting or (verb == "build" and clear and _takes(state, name, learner.ground)):
            elimination.refused(state, name, elimination.means_in(state, before), refusal)


def _takes(state: WorldState, kind: str, terrain: str) -> bool:
    """Whether the ground is fit to build it on."""
    ground, structure = state.rules.terrain.get(terrain), state.rules.structures.get(kind)
    if not (ground and structure):
        return False
    return terrain in structure.on if structure.on else ground.bridge == kind or (ground.walk and not ground.deadly)


def _press(command: str) -> Skill:
    """A refusal is a result too."""
    yield command
    return DONE


def _on_recipes(state: CrafterState, tree: RecipeTree | None) -> Iterator[Option]:
    """A try costs one tick, so it is made with any pack that has not been refused. Walls are tried before the night."""
    means = elimination.means_in(state, state.frame)
    clear = not (state.occupied(state.faced) or state.landmarks.at(state.faced)) and state.map.walkable(state.faced)
    for name in dict.fromkeys([*(tree.short if tree else ()), "wall"]):
        guess = state.beliefs.guess.recipes.get(name)
        if not guess or state.beliefs.proven("recipes", name, "needs") or elimination.ruled_out(state, name, means):
            continue
        if name in state.rules.structures:
            wasteful = name != "wall" and (state.recipe(name) == guess or name == "plant")
            verb, able = "build", clear and (state.has_tool or name != "wall") and not wasteful
        else:
            verb, able = "craft", means.keys() >= set(guess.at) and 0 not in state.at
        if able and means:
            intent = Intent("test", name)
            option = Option(f"test_{name}", intent.order, intent, partial(_press, f"{verb} {name}"))
            yield option.but(why="to learn what it takes", effect=Effect.SETS_UP if verb == "build" else None)


def _on_grounds(state: CrafterState) -> Iterator[Option]:
    """Ground that seems to take a better tool is tried if that tool is refused, and barren ground only when stuck."""
    beliefs = state.beliefs
    baffled = any(beliefs.differs("recipes", tool) and not state.has(tool) for tool in beliefs.guess.tools)
    unplaced = any(item not in state.sources for item in state.uncollected)
    pressing = unplaced or not all(map(state.recipe, state.beliefs.guess.recipes))
    for name, ground in untried_grounds(state):
        promising = ground.gives and not ground.walk and (baffled or state.blows(ground))
        if (promising or (pressing and not ground.bridge)) and state.knows_of(name):
            option = try_ground(state, Intent("probe", name)).but(why="to learn what it gives")
            if not (option.withheld or option.advice) and (pressing or -option.score <= IN_PASSING):
                yield option


def experiments(state: CrafterState, tree: RecipeTree | None) -> Iterator[Option]:
    """Each is scored by its walk."""
    if state.beliefs.doubted and not state.unsettled:
        yield from _on_recipes(state, tree)
        yield from _on_grounds(state)
