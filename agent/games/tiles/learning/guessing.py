"""Guesses that fill the holes which evidence leaves. All are held as assumed, so the server can overturn them."""

from collections.abc import Iterable, Iterator

from agent.core.rulebook import Terrain
from agent.core.skill import End, Outcome, Skill
from agent.core.text import spoken
from agent.games.tiles.learning.beliefs import ASSUMED, NAME, NAMES, REFUSED, SEEN
from agent.games.tiles.state import WorldState

MOULD = "mould"
MOULD_WORDS = (MOULD, "mold", "form", "cast", "die")
NO_MOULD = "none"


def open_minded(state: WorldState, skill: Skill) -> Skill:
    """A refusal that has taught something is no failure: the next try will be another."""
    revision = state.beliefs.revision
    outcome = yield from skill
    taught = outcome.end is End.REFUSED and state.beliefs.revision != revision
    return Outcome(End.REPLACED, outcome.detail) if taught else outcome


def untried_grounds(state: WorldState) -> Iterator[tuple[str, Terrain]]:
    for name, ground in state.rules.terrain.items():
        if name in state.map.codes and not state.beliefs.proven("terrain", name, "gives"):
            yield name, ground


def _is_new(state: WorldState, name: str) -> bool:
    guess = state.beliefs.guess
    return name not in (*guess.items, *guess.structures, *state.beliefs.renamed.values())


def _rename(state: WorldState, old: str, new: str, source: str) -> bool:
    fresh = bool(NAME.fullmatch(new)) and _is_new(state, new)
    if renamable := fresh and not _is_new(state, old) and old not in state.beliefs.renamed:
        state.beliefs.hold(NAMES, old, ASSUMED, source, now=new)
    return renamable


def stands_in(state: WorldState, name: str, expected: Iterable[str]) -> bool:
    """The server has named something. If just one that was expected is not to be had here, this is its new name."""
    beliefs = state.beliefs
    if name in beliefs.renamed:
        beliefs.hold(NAMES, name, SEEN, "the server still calls something so", now="")
    gone = [
        old
        for old in expected
        if old not in (*state.sources, *state.pack, *beliefs.renamed)
        and (beliefs.denied("recipes", old) or beliefs.denied("structures", old))
    ]
    return len(gone) == 1 and _rename(state, gone[0], name, f"the server asks for {spoken(name)} in its place")


def other_yield(state: WorldState, terrain: str, item: str) -> None:
    """A ground has given what was not expected: another's goods, so they have swapped, or the same by a new name."""
    expected, other = state.rules.terrain[terrain].gives, state.sources.get(item)
    stands_in(state, item, ())
    if not expected or state.beliefs.proven("terrain", terrain, "gives"):
        return
    source = f"the {spoken(terrain)} gives {spoken(item)}, not {spoken(expected)}"
    if other:
        state.beliefs.hold("terrain", other, ASSUMED, source, gives=expected)
    else:
        _rename(state, expected, item, source)


def rule_out(state: WorldState, castings: Iterable[str]) -> None:
    """These are not cast with the mould that they were believed to be."""
    for name in castings:
        state.beliefs.tried.put(_casting(name, state.rules.recipes[name].mould), REFUSED)
        state.beliefs.doubted = True


def _casting(name: str, mould: str | None) -> str:
    return f"cast {name} in {mould or NO_MOULD}"


def mould_unknown(state: WorldState, name: str) -> bool:
    """Whether the one that it is believed to take has been ruled out, and no other is left to try."""
    recipe, beliefs = state.rules.recipes[name], state.beliefs
    ruled_out = _casting(name, recipe.mould) in beliefs.tried and not beliefs.proven("recipes", name, MOULD)
    return ruled_out and state.rules.is_cast(recipe)


def fill_holes(state: WorldState) -> None:
    _match_grounds(state)
    for name, recipe in state.rules.recipes.items():
        if state.rules.is_cast(recipe) and name in state.rules.items:
            _choose_mould(state, name)


def _words(name: str) -> set[str]:
    return {word.removesuffix("s") for word in name.split("_")}


def _match_grounds(state: WorldState) -> None:
    """Tin ore is likely to lie in a tin vein, and a tin vein where other veins do."""
    rules, beliefs = state.rules, state.beliefs
    holes = [item for item in rules.items if item not in state.sources and beliefs.denied("recipes", item)]
    for name, ground in untried_grounds(state):
        if name in beliefs.guess.terrain:
            continue
        alike = [item for item in holes if _words(item) & _words(name)]
        if alike and not ground.gives:
            beliefs.hold("terrain", name, ASSUMED, "by its name", gives=alike[0])
            holes.remove(alike[0])
        kin = [it for other, it in rules.terrain.items() if other.split("_")[-1] == name.split("_")[-1] and it.within]
        if kin and not ground.within:
            beliefs.hold("terrain", name, ASSUMED, "by its name", within=kin[0].within)


def _choose_mould(state: WorldState, name: str) -> None:
    """No refusal says which mould a casting needs, so names are tried: its own words, then those of what it is for."""
    beliefs, recipes = state.beliefs, state.rules.recipes

    def possible(mould: str) -> bool:
        unmade = beliefs.denied("recipes", mould) and not state.has(mould) and mould not in state.sources
        return not unmade and _casting(name, mould) not in beliefs.tried

    if beliefs.proven("recipes", name, MOULD) or possible(recipes[name].mould or NO_MOULD):
        return
    users = [other for other, recipe in recipes.items() if name in recipe.needs]
    stems = [word for each in (name, *users) for word in (*reversed(each.split("_")), each)]
    named = [guess for word in MOULD_WORDS for guess in (*(f"{stem}_{word}" for stem in stems), word)]
    known = [item for item in state.rules.items if _words(item) & set(MOULD_WORDS) and not _is_material(state, item)]
    unused = [item for item in state.pack if not _is_material(state, item)]
    candidates = [*named, NO_MOULD, *known, *unused]
    if mould := next(filter(possible, candidates), None):
        beliefs.hold("recipes", name, ASSUMED, "by its name", mould=None if mould == NO_MOULD else mould)


def _is_material(state: WorldState, item: str) -> bool:
    return any(item in recipe.needs for recipe in state.rules.recipes.values())
