"""Food and drink that are taken on the spot, from whatever the hero believes to restore them."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from agent.core.option import Option, best_first
from agent.core.relations import Cell
from agent.core.rulebook import Terrain
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.games.tiles.combat import cut_short
from agent.games.tiles.crafting.obtaining import next_steps
from agent.games.tiles.crafting.recipe_tree import RecipeTree
from agent.games.tiles.learning.trials import uncovering
from agent.games.tiles.moves import toward, travel
from agent.games.tiles.state import WorldState
from agent.language.intent import Intent

VERBS = {"drink": "drink", "food": "eat"}
A_WOUND = 15  # steps that a point of health is worth
AT_EASE, IN_NEED = 7, 3  # the least health that a harmful meal may leave
DIRE = 1  # the level of a vital at which it is in need


class Supply(NamedTuple):
    option: Option
    source: tuple[Cell, int] | None = None  # where, and the walk; None if it has to be searched for
    drawback: int = 0  # in steps


def edible(state: WorldState) -> list[str]:
    """The creatures and the plants."""
    tables = state.rules.creatures, state.rules.structures
    return [kind for rows in tables for kind in rows if rows[kind].restores.get("food", 0) > 0]


def meals(state: WorldState, intent: Intent) -> int | None:
    """Only kills can be counted."""
    prey = [kind for kind in edible(state) if kind in state.rules.creatures]
    is_counted = prey and intent.noun not in state.rules.structures
    return sum(state.counted(f"slain {kind}") for kind in prey) if is_counted else None


def drawback(restores: Mapping[str, int]) -> int:
    return A_WOUND * max(0, -restores.get("health", 0))


def too_dear(state: WorldState, vital: str, name: str, restores: Mapping[str, int]) -> str:
    """Why it is not worth what it costs just now."""
    level, harm = getattr(state.you, vital), -restores.get("health", 0)
    if harm > 0 and state.you.health - harm < (IN_NEED if level <= DIRE else AT_EASE):
        return f"the {spoken(name)} costs {harm} health"
    for other in VERBS:
        if (change := restores.get(other, 0)) < 0 and getattr(state.you, other) + change <= level:
            return f"the {spoken(name)} costs {-change} {other}"
    return ""


def _take(state: WorldState, vital: str, name: str, full: int) -> Skill:
    """At least once, even with no room for it."""
    for _ in range(state.rules.hero.stack + 1):
        if not (found := state.ways.nearest(name)):
            return Outcome(End.NO_PATH, f"no {spoken(name)} is within reach")
        outcome = (yield from travel(state, found[0], beside=True)) and (yield from toward(state, "gather", found[0]))
        ground = state.rules.terrain[name]
        if not outcome or getattr(state.you, vital) >= full:
            return outcome
        if ground.restores.get(vital, 0) <= 0 or not state.is_equipped_for(ground):
            return Outcome(End.REPLACED, f"the {spoken(name)} does not restore your {vital}")
        if reason := too_dear(state, vital, name, ground.restores):
            return cut_short(state, reason)
    return cut_short(state, f"your {vital} is still low") if getattr(state.you, vital) < full else DONE


def _equipping(state: WorldState, ground: Terrain) -> Option | None:
    """The next step toward something that it may be worked with."""
    trees = (RecipeTree(state, tool, 1) for tool in ground.tools if tool in state.rules.obtainable)
    steps = (step for tree in trees for step in best_first(next_steps(state, tree, lambda *_: iter(()), brief=True)))
    return next((step for step in steps if not step.withheld and step.intent.verb != "search"), None)


def from_grounds(state: WorldState, vital: str, full: int) -> Iterator[tuple[str, Supply | None]]:
    """Each ground that restores it, with None if that has yet to be found."""
    for name, ground in state.rules.terrain.items():
        if ground.restores.get(vital, 0) <= 0:
            continue
        found = state.ways.nearest(name)
        if not state.is_equipped_for(ground):
            if step := _equipping(state, ground):
                yield name, Supply(step, None, drawback(ground.restores))
        elif found:
            verb, skill = VERBS[vital], lambda name=name: _take(state, vital, name, full)
            option = Option(verb, verb, Intent(verb), skill, state.where(found[0]), restful=True)
            reason = too_dear(state, vital, name, ground.restores)
            yield name, Supply(option.advise(reason, "you can afford it"), found, drawback(ground.restores))
        elif probe := uncovering(state, name):
            yield name, Supply(probe, (state.at, int(-probe.score)), drawback(ground.restores))
        else:
            yield name, None
