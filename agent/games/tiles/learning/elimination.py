"""Recipes that fail without a reason. Each failure rules out a pack, and the hero brings a fuller one.

Once a try works, what has left the pack is the recipe.
"""

from collections.abc import Iterator, Mapping

from agent.core.relations import within
from agent.core.rulebook import Recipe
from agent.games.tiles.learning.beliefs import ASSUMED, SEEN
from agent.games.tiles.snapshot import Snapshot
from agent.games.tiles.state import WorldState

FAILURES = "failures"  # a table of our own: by recipe, the fullest means with which it has failed
FAILED = "nothing came of a try"
MOST_KEPT = 12
PLENTY = 30  # cells, from which a ground is common whatever it gives
COMMON, PRECIOUS = 3, 20  # values
# The packs that are tried in turn: how much of each sort of material, over and above the first guess.
SPARES = (
    {"common": 2},
    {"common": 3, "scarce": 1},
    {"common": 5, "scarce": 2, "slow": 1},
    {"common": 9, "scarce": 4, "slow": 3, "precious": 2},
    {"common": 9, "scarce": 9, "slow": 3, "precious": 4},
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


def failed(state: WorldState, name: str, means: Means, ground: str = "") -> None:
    """Nothing came of a try. `ground` is what it was to be built on."""
    beliefs, recipe = state.beliefs, state.recipe(name)
    if recipe and beliefs.proven("recipes", name, "needs"):
        if _covers(means, _means_of(recipe)):
            _doubt_the_proven(state, name, means, ground)
    elif not ruled_out(state, name, means):
        others = [failed for failed in _failures(state, name) if not _covers(means, failed)]
        beliefs.hold(FAILURES, name, SEEN, FAILED, means=[*others, dict(means)][-MOST_KEPT:])
        beliefs.doubted |= not beliefs.fixed and not _stands(state, name)


def _doubt_the_proven(state: WorldState, name: str, means: Means, ground: str) -> None:
    """It has worked before. So it is the ground, or a station that then stood by; or else the rules have changed."""
    beliefs, absent = state.beliefs, [kind for kind in _stations(state) if kind not in means]
    other_grounds = [it for it in state.rules.structures[name].on if it != ground] if ground else []
    if other_grounds:
        beliefs.hold("structures", name, SEEN, FAILED, on=other_grounds)
    elif absent and not ground:
        beliefs.hold("recipes", name, SEEN, FAILED, at=_stations(state))
    else:
        for key in (f"recipes.{name}.needs", f"recipes.{name}.at", f"recipes.{name}.exists", f"structures.{name}.on"):
            beliefs.held.drop(key)


def _means_of(recipe: Recipe) -> Means:
    return recipe.needs | dict.fromkeys(recipe.at, 1)


def _sort_of(state: WorldState, item: str) -> str:
    """It is as rare as its ground, and that is told by what the first guess says lies there."""
    terrain = state.sources[item]
    guessed = state.beliefs.guess.terrain.get(terrain, state.rules.terrain[terrain])
    if state.rules.terrain[terrain].chance < 1 / COMMON:
        return "slow"
    if state.map.counts[state.map.codes[terrain]] >= PLENTY:
        return "common"
    value = state.value(guessed.gives or item)
    return "common" if value <= COMMON else "scarce" if value < PRECIOUS else "precious"


def gatherable(state: WorldState) -> list[str]:
    """From ground that has been seen, with what is carried."""
    seen = {item: state.rules.terrain[name] for item, name in state.sources.items() if state.knows_of(name)}
    return [item for item, ground in seen.items() if state.blows(ground)]


def _candidates(state: WorldState, name: str) -> Iterator[Recipe]:
    """The first guess; the same at more stations, or of another material; then more and more of all at hand."""
    guess, rules = state.beliefs.guess.recipes[name], state.rules
    if rules.without(name).issuperset(_means_of(guess)):
        yield guess
    # What the first guess names is searched for, before packs are filled with whatever lies about.
    named = [item for item in guess.needs if item in state.sources and state.blows(rules.terrain[state.sources[item]])]
    at_hand = list(dict.fromkeys([*gatherable(state), *named]))
    stations = [kind for kind in _stations(state) if (it := state.recipe(kind)) and it.needs.keys() <= set(at_hand)]
    if guess.at and guess.needs.keys() <= set(at_hand):
        yield guess.model_copy(update={"at": tuple(dict.fromkeys([*guess.at, *stations]))})
    for item in sorted(at_hand, key=state.has, reverse=True) if len(guess.needs) == 1 else ():
        if _sort_of(state, item) != "slow":
            yield guess.model_copy(update={"needs": {item: sum(guess.needs.values())}})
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
        beliefs.hold("recipes", name, ASSUMED, "the least that has not failed", exists=bool(recipe), **fields)
        state.revise()


def is_supposed(state: WorldState, name: str) -> bool:
    """Whether its recipe is only the next thing to try."""
    beliefs = state.beliefs
    return state.recipe(name) != beliefs.guess.recipes[name] and not beliefs.proven("recipes", name, "needs")


def _stands(state: WorldState, name: str) -> bool:
    """Whether the first guess has not failed, and is not made of what takes the thing itself."""
    means = _means_of(state.beliefs.guess.recipes[name])
    return not ruled_out(state, name, means) and state.rules.without(name).issuperset(means)
