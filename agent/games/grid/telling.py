"""The scene in words for a model, with space told in relations, and as data for the page."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from agent.core.relations import within
from agent.core.rulebook import Recipe
from agent.core.text import spoken
from agent.games.grid.atlas import CHUNK
from agent.games.grid.frames import Thing
from agent.games.grid.moves import called
from agent.games.grid.pack import listed
from agent.games.grid.scene import Scene
from agent.memory.ledger import Ledger

MOST_TOLD = 6


def _described(scene: Scene, thing: Thing) -> str:
    name = called(thing).removeprefix("the ")
    if thing.name and thing.kind != "corpse":
        name += f" the {thing.kind}"
    if thing.burning:
        name += " (burning)"
    elif thing.items:
        name += f" ({listed(dict(list(thing.items.items())[:3]))})"
    neighbours = (
        other
        for other in scene.landmarks.of(*(kind for kind in scene.rules.structures if kind not in (thing.kind, "wall")))
        if within(other.at, thing.at, 1)
    )
    beside = next((f", beside {called(other)}" for other in neighbours), "")
    return f"{name} {scene.where(thing.at)}{beside}"


def sights(scene: Scene) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """What is in sight and what is remembered: the nearest of each kind."""
    nearest = [min(things.values(), key=scene.distance) for things in scene.landmarks.by_kind.values() if things]
    sees = [_described(scene, being) for being in scene.beings[:4]]
    knows: list[str] = []
    for thing in sorted(nearest, key=scene.distance):
        (sees if scene.atlas.in_sight(thing.at) else knows).append(_described(scene, thing))
    for item, terrain in sorted(scene.sources.items(), key=lambda source: -scene.value(source[0])):
        if scene.value(item) > 2 and (found := scene.nearest(terrain)):
            (sees if scene.atlas.in_sight(found[0]) else knows).append(f"{spoken(terrain)} {scene.where(found[0])}")
    return tuple(sees[:MOST_TOLD]), tuple(knows[:MOST_TOLD])


def recipe_lines(scene: Scene) -> Iterator[str]:
    """Grouped by station, and as the server has corrected them."""

    def line(name: str, recipe: Recipe) -> str:
        parts = [f"{count} {item}" if count > 1 else item for item, count in recipe.needs.items()]
        made = f"{recipe.makes} {name}" if recipe.makes > 1 else name
        return f"{made}={'+'.join([*parts, recipe.mould] if recipe.mould else parts)}"

    recipes = {name: recipe for name in scene.rules.recipes if (recipe := scene.recipe(name))}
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

    def view(self, scene: Scene) -> dict[str, Any]:
        cells, frame = scene.memory.cells, scene.frame
        return {
            "kind": "grid",
            "world": scene.memory.world,
            "size": scene.atlas.size,
            "legend": scene.atlas.legend,
            "chunk": CHUNK,
            "ground": self._copy("ground", cells.ground),
            "seen": self._copy("seen", cells.seen),
            "places": self._copy("places", cells.places),
            "sight": frame.view.model_dump(),
            "you": frame.you.model_dump(exclude={"pack", "milestones"}),
            "beings": {str(being.id): being.model_dump(exclude_defaults=True) for being in scene.beings},
            "offers": [offer.model_dump() for offer in frame.offers],
            "path": scene.path[scene.path[0] == scene.at :] if scene.path else [],
            "target": scene.target,
        }


def _plain(row: Any) -> Any:
    return {"when": row.when, "things": [vars(thing) for thing in row.things]} if hasattr(row, "things") else row
