"""The state in words for a model, with space told in relations, and as data for the page."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np

from agent.core.public import fields
from agent.core.relations import STEPS, steps_between, within
from agent.core.rulebook import Recipe
from agent.core.text import spoken
from agent.games.tiles.crafting.pack import listed
from agent.games.tiles.learning.guide import of_ground
from agent.games.tiles.map import CHUNK, UNKNOWN
from agent.games.tiles.places import EDGES, locate
from agent.games.tiles.snapshot import Thing
from agent.games.tiles.state import START, WorldState
from agent.games.tiles.targets import called
from agent.memory.ledger import Ledger

MOST_TOLD = 6
VEIN = 3  # cells, within which more of it belongs to the same vein
OF_A_KIND = {"lake": 2, "pond": 1, "river": 1, "forest": 2, "cave": 1, "cave_mouth": 3}  # features told
SIGHTING = ("kind", "name", "id", "items", "busy")


def _described(state: WorldState, thing: Thing) -> str:
    name = called(thing).removeprefix("the ")
    if thing.kind == "chest" and len(chests := state.numbered_chests()) > 1:
        name = next((spoken(number) for number, chest in chests.items() if chest is thing), name)
    if state.owns(thing):
        name = f"your {name}"
    if thing.name and thing.kind != "corpse":
        name += f" the {thing.kind}"
    if thing.burning:
        name += " (burning)"
    elif thing.items is not None and thing.kind in state.rules.containers and not thing.items:
        name += " (empty)"
    elif thing.items:
        name += f" ({listed(dict(list(thing.items.items())[:3]))})"
    neighbours = (
        other
        for other in state.landmarks.of(*(kind for kind in state.rules.structures if kind not in (thing.kind, "wall")))
        if within(other.at, thing.at, 1)
    )
    beside = next((f", beside {called(other)}" for other in neighbours), "")
    return f"{name} {state.where(thing.at)}{beside}"


def sights(state: WorldState) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """What is in sight and what is remembered: the nearest of each kind."""
    nearest = [min(things.values(), key=state.distance) for things in state.landmarks.by_kind.values() if things]
    sees = [_described(state, being) for being in state.beings[:4]]
    knows: list[str] = []
    for thing in sorted(nearest, key=state.distance):
        (sees if state.map.in_sight(thing.at) else knows).append(_described(state, thing))
    for item, terrain in sorted(state.sources.items(), key=lambda source: -state.value(source[0])):
        if state.value(item) > 2 and (found := state.ways.nearest(terrain)):
            size = np.count_nonzero(state.geography.mask(state.map.around(found[0], VEIN), (terrain,)))
            (sees if state.map.in_sight(found[0]) else knows).append(
                f"{spoken(terrain)} of {size}, {state.where(found[0])}"
            )
    return tuple(sees[:MOST_TOLD]), tuple(knows[:MOST_TOLD])


def places_in_words(state: WorldState) -> Iterator[str]:
    """Each begins with words by which a step can name it."""
    if house := locate(state, "house"):
        yield f"house {state.where(house)}"
    own = sorted(filter(state.owns, state.landmarks.of(*state.rules.structures)), key=state.distance)
    yield from [_described(state, thing) for thing in own if thing.kind != "wall"][:MOST_TOLD]
    if walls := [thing for thing in own if thing.kind == "wall"]:
        yield f"{len(walls)} walls of yours, the nearest {state.where(walls[0].at)}"
    yield from _land(state)
    yield ", ".join(
        f"{spoken(edge)} {steps_between(state.at, locate(state, edge) or state.at)} steps" for edge in EDGES
    )
    yield _unexplored(state)


def _land(state: WorldState) -> Iterator[str]:
    told: Counter[str] = Counter()
    near = [(feature.nearest(state.at), feature) for feature in state.geography.features(state.at)]
    for cell, feature in sorted(near, key=lambda pair: steps_between(state.at, pair[0])):
        told[feature.kind] += 1
        if told[feature.kind] <= OF_A_KIND[feature.kind]:
            shut = feature.kind == "cave_mouth" and all(state.landmarks.solid[it] for it in feature.cells)
            extent = "1 cell" if len(feature.cells) == 1 else f"{len(feature.cells)} cells"
            size = "walled up" if shut else extent
            yield f"{spoken(feature.name)} ({size}) {state.where(cell)}"


def _unexplored(state: WorldState) -> str:
    unknown, (x, y) = state.map.glyphs == UNKNOWN, state.at
    sides = unknown[:, :y], unknown[x + 1 :], unknown[:, y + 1 :], unknown[:x]
    shares = (
        f"{point} {np.count_nonzero(side) / max(1, side.size):.0%}" for point, side in zip(STEPS, sides, strict=True)
    )
    return f"unexplored: {', '.join(shares)}"


def recipe_line(name: str, recipe: Recipe) -> str:
    parts = [f"{count} {item}" if count > 1 else item for item, count in recipe.needs.items()]
    made = f"{recipe.makes} {name}" if recipe.makes > 1 else name
    return f"{made}={'+'.join([*parts, recipe.mould] if recipe.mould else parts) or '?'}"


def recipe_lines(state: WorldState) -> Iterator[str]:
    """Grouped by station, and as the hero believes them to be."""
    recipes = {name: recipe for name in state.rules.recipes if (recipe := state.recipe(name))}
    for at in Counter(recipe.at for recipe in recipes.values()):
        where = f"at the {' and '.join(at)}" if at else "by hand"
        lines = (recipe_line(name, recipe) for name, recipe in recipes.items() if recipe.at == at)
        yield f"{where}: {', '.join(lines)}"
    if state.beliefs.doubted:
        grounds = (f"{spoken(name)} {of_ground(state.rules.terrain[name])}" for name in state.sources.values())
        yield f"this world's rules are its own, and you learn them as you go: {'; '.join(grounds)}"


class Viewing:
    """docs/api.md describes the view. The parts that come from memory are copied only when they have changed."""

    def __init__(self) -> None:
        self._copies: dict[str, tuple[int, dict[str, Any]]] = {}

    def _copy(self, name: str, ledger: Ledger[Any]) -> dict[str, Any]:
        version, rows = self._copies.get(name, (-1, {}))
        if version != ledger.version:
            rows = {key: _plain(row) for key, row in ledger.items()}
            self._copies[name] = ledger.version, rows
        return rows

    def view(self, state: WorldState) -> dict[str, Any]:
        cells, frame = state.memory.cells, state.frame
        return {
            "kind": "grid",
            "world": state.memory.world,
            "size": state.map.size,
            "legend": state.map.legend,
            "chunk": CHUNK,
            "ground": self._copy("ground", cells.ground),
            "seen": self._copy("seen", cells.seen),
            "places": self._copy("places", cells.places),
            "sight": frame.view.model_dump(),
            "you": frame.you.model_dump(exclude={"pack", "milestones"}),
            "beings": {str(being.id): being.model_dump(exclude_defaults=True) for being in state.beings},
            "offers": [offer.model_dump() for offer in frame.offers],
            "named_places": [
                {"name": name, "x": it.cell[0], "y": it.cell[1]}
                for name, it in cells.names.items()
                if it.cell and name != START
            ],
            "path": state.path[1:] if state.path[:1] == [state.at] else list(state.path),
            "target": state.target,
        }


def _plain(row: Any) -> Any:
    return (
        {"when": row.when, "things": [fields(thing, *SIGHTING) for thing in row.things]}
        if hasattr(row, "things")
        else row
    )
