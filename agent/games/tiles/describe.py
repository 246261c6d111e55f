"""The state in words for a model, with space told in relations, and as data for the page."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from agent.core.public import fields
from agent.core.relations import within
from agent.core.rulebook import Recipe
from agent.core.text import spoken
from agent.games.tiles.map import CHUNK
from agent.games.tiles.moves import called
from agent.games.tiles.pack import listed
from agent.games.tiles.snapshot import Thing
from agent.games.tiles.state import WorldState
from agent.memory.ledger import Ledger

MOST_TOLD = 6
SIGHTING = ("kind", "name", "id", "items", "busy")


def _described(state: WorldState, thing: Thing) -> str:
    name = called(thing).removeprefix("the ")
    if thing.name and thing.kind != "corpse":
        name += f" the {thing.kind}"
    if thing.burning:
        name += " (burning)"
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
        if state.value(item) > 2 and (found := state.nearest(terrain)):
            (sees if state.map.in_sight(found[0]) else knows).append(f"{spoken(terrain)} {state.where(found[0])}")
    return tuple(sees[:MOST_TOLD]), tuple(knows[:MOST_TOLD])


def recipe_lines(state: WorldState) -> Iterator[str]:
    """Grouped by station, and as the server has corrected them."""

    def line(name: str, recipe: Recipe) -> str:
        parts = [f"{count} {item}" if count > 1 else item for item, count in recipe.needs.items()]
        made = f"{recipe.makes} {name}" if recipe.makes > 1 else name
        return f"{made}={'+'.join([*parts, recipe.mould] if recipe.mould else parts)}"

    recipes = {name: recipe for name in state.rules.recipes if (recipe := state.recipe(name))}
    for at in Counter(recipe.at for recipe in recipes.values()):
        where = f"at the {' and '.join(at)}" if at else "by hand"
        yield f"{where}: {', '.join(line(name, recipe) for name, recipe in recipes.items() if recipe.at == at)}"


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
            "path": state.path[state.path[0] == state.at :] if state.path else [],
            "target": state.target,
        }


def _plain(row: Any) -> Any:
    return (
        {"when": row.when, "things": [fields(thing, *SIGHTING) for thing in row.things]}
        if hasattr(row, "things")
        else row
    )
