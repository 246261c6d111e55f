"""Recipes that a server refuses without a reason. Each refusal rules out a pack, and the hero brings a fuller one.

Once a try works, what has left the pack is the recipe.
"""

from collections.abc import Iterator, Mapping

from agent.core.relations import within
from agent.core.rulebook import Recipe
from agent.games.tiles.learning.beliefs import ASSUMED, REFUSED
from agent.games.tiles.snapshot import Snapshot
from agent.games.tiles.state import WorldState

FAILURES = "failures"  # a table of our own: by recipe, the fullest means with which it was refused
MOST_KEPT = 12
COMMON, PRECIOUS = 3, 20  # values
# The packs that are tried in turn: how much of each sort of material, over and above the first guess.
SPARES = (
    {"common": 2},
    {"common": 3, "scarce": 1},
    {"common": 5, "scarce": 2, "slow": 1},
    {"common": 9, "scarce": 4, "slow": 3, "precious": 1},
)

Means = Mapping[str, int]  # goods carried, and stations in reach


def _stations(state: WorldState) -> list[str]:
    return list(dict.fromkeys(kind for recipe in state.beliefs.guess.recipes.values() for kind in recipe.at))


def means_in(state: WorldState, frame: Snapshot) -> dict[str, int]:
    near = [thing.kind for thing in frame.things if within(thing.at, frame.you.at, 1)]
    return dict(frame.you.pack) | {kind: 1 for kind in _stations(state) if kind in near}


def _failures(state: WorldState, name: str) -> list[Means]:
    belief = state.beliefs.get(FAILURES, name, "means")
    return belief.value if belief else []


def _covers(ample: Means, scant: Means) -> bool:
    return all(ample.get(name, 0) >= count for name, count in scant.items())


def ruled_out(state: WorldState, name: str, means: Means) -> bool:
    return any(_covers(failed, means) for failed in _failures(state, name))


def refused(state: WorldState, name: str, means: Means, reason: str) -> None:
    if not (state.beliefs.proven("recipes", name, "needs") or ruled_out(state, name, means)):
        others = [failed for failed in _failures(state, name) if not _covers(means, failed)]
        state.beliefs.hold(FAILURES, name, REFUSED, reason, means=[*others, dict(means)][-MOST_KEPT:])


def _means_of(recipe: Recipe) -> Means:
    return recipe.needs | dict.fromkeys(recipe.at, 1)


def _sort_of(state: WorldState, item: str) -> str:
    """It is as rare as its ground, and that is told by what the first guess says lies there."""
    terrain = state.sources[item]
    guessed = state.beliefs.guess.terrain.get(terrain, state.rules.terrain[terrain])
    if guessed.leaves == terrain:  # ground that is never spent gives only now and then
        return "slow"
    value = state.value(guessed.gives or item)
    return "common" if value <= COMMON else "scarce" if value < PRECIOUS else "precious"


def _candidates(state: WorldState, name: str) -> Iterator[Recipe]:
    """The first guess; then more and more of all that the hero can gather, at every station that it can build."""
    guess, rules = state.beliefs.guess.recipes[name], state.rules
    if rules.without(name).issuperset(_means_of(guess)):
        yield guess
    at_hand = [item for item, terrain in state.sources.items() if state.blows(rules.terrain[terrain])]
    stations = [kind for kind in _stations(state) if (it := state.recipe(kind)) and it.needs.keys() <= set(at_hand)]
    for spares in SPARES:
        counts = {item: guess.needs.get(item, 0) + spares.get(_sort_of(state, item), 0) for item in at_hand}
        needs = {item: min(count, rules.hero.stack) for item, count in counts.items() if count}
        at = dict.fromkeys([*guess.at, *(stations if guess.at and "slow" in spares else ())])
        if needs:
            yield guess.model_copy(update={"needs": needs, "at": tuple(at)})


def suppose(state: WorldState) -> None:
    """Believe of each recipe in doubt the humblest that is not ruled out. With none left, it waits for better tools."""
    beliefs = state.beliefs
    for name, guess in beliefs.guess.recipes.items():
        if beliefs.proven("recipes", name, "needs") or (state.recipe(name) == guess and _stands(state, name)):
            continue
        recipe = next((it for it in _candidates(state, name) if not ruled_out(state, name, _means_of(it))), None)
        fields = {"needs": recipe.needs, "at": list(recipe.at)} if recipe else {}
        beliefs.hold("recipes", name, ASSUMED, "the least that has not been refused", exists=bool(recipe), **fields)
        state.revise()


def _stands(state: WorldState, name: str) -> bool:
    """Whether the first guess is neither refused, nor made of what takes the thing itself."""
    means = _means_of(state.beliefs.guess.recipes[name])
    return not ruled_out(state, name, means) and state.rules.without(name).issuperset(means)
